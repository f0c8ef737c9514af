//! Sprites of the keep's furnishings.

use super::math::repeat;
use super::math::{V3, ease, rgb, sin, v2, v3};
use super::noise::blend;
use super::picture::Picture;
use super::solid::{Stuff, View, drum, egg, hoop};

pub(super) fn urn() -> Picture {
    View::above([44, 62], 10.0).render(|p: V3| {
        let belly = blend(
            egg(p - v3(0.0, 31.0, 0.0), v3(18.5, 16.0, 18.5)),
            egg(p - v3(0.0, 20.0, 0.0), v3(12.5, 17.0, 12.5)),
            4.0,
        );
        let body = blend(blend(belly, drum(p, 7.5, 40.0, 56.0), 5.0), drum(p, 10.0, 0.0, 3.0), 4.0);
        let pot = blend(body, hoop(p, 9.5, 56.0, 2.1), 2.0).max(-drum(p, 6.5, 40.0, 70.0));
        let handle = v2((v2(p.x.abs() - 13.5, p.y - 46.0)).length() - 6.0, p.z).length() - 1.6;
        let band = (p.y - 32.0).abs();
        let zigzag = (p.y - 32.0 + 2.8 - 11.2 * repeat(p.plan().angle() * 12.0, 1.0).abs()).abs();
        let clay = rgb(0xb87850) * (0.8 + 0.2 * ease(0.0, 22.0, p.y) + 0.025 * sin(p.y / 3.0));
        let slip = if (band < 5.0 && zigzag < 1.1) || (band - 6.6).abs() < 0.6 {
            rgb(0xe0c898)
        } else if band < 5.0 || (p.y - 50.0).abs() < 1.0 || (p.y - 12.0).abs() < 0.8 {
            rgb(0x543c38)
        } else {
            clay
        };
        Stuff::Glaze(slip).at(pot).and(Stuff::Glaze(clay).at(handle))
    })
}
