//! The inspector: all about one entity, with its box and its areas drawn over the world.

use embercast_sim::{EntityView, Sim};
use embercast_world::scene::{self, Camera};
use embercast_world::{Colour, units};
use gameplay_api::{Fixed, Vec3};
use glam::{BVec3, Vec2};

use super::controls::{Binding, Intent};
use crate::canvas::{ACCENT, Canvas, DIM, PANEL, Rect, TEXT};

const WIDTH: f32 = 400.0;
const ACTIVE: Colour = Colour::hex(0xff5040);
const PASSIVE: Colour = Colour::hex(0x50d0ff);

/// The open inspector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inspector {
    /// The entity's id.
    picked: u32,
    /// Whether ticks wait to be asked for.
    pub(super) holds: bool,
}

impl Inspector {
    pub(super) fn new(sim: &Sim) -> Self {
        let mut inspector = Self { picked: 0, holds: false };
        inspector.pick(sim);
        inspector
    }

    /// Picks what the player is looking at, or else the player.
    pub(super) fn pick(&mut self, sim: &Sim) {
        self.picked = sim.aimed_at().unwrap_or(sim.player()).id();
    }

    /// Picks the entity with the next id up, or the next down, round and round.
    pub(super) fn cycle(&mut self, sim: &Sim, up: bool) {
        let gap = |id: &u32| {
            if up { id.wrapping_sub(self.picked) } else { self.picked.wrapping_sub(*id) }.wrapping_sub(1)
        };
        self.picked =
            sim.entities().chain([sim.player()]).map(EntityView::id).min_by_key(gap).unwrap_or(self.picked);
    }

    /// What it shows of its entity, a line to each thing.
    pub(super) fn text(&self, sim: &Sim) -> String {
        sim.entity(self.picked)
            .map_or("That entity has gone.".into(), |entity| sim.inspect(entity).to_string())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, camera: &Camera, sim: &Sim, bindings: &[Binding]) {
        if let Some(entity) = sim.entity(self.picked) {
            let (half, height) = entity.size();
            let corners = [Vec3::new(-half, -half, Fixed::ZERO), Vec3::new(half, half, height)];
            outline(canvas, camera, corners.map(|corner| entity.at() + corner), TEXT);
            for area in sim.inspect(entity).areas {
                outline(canvas, camera, [area.min, area.max], if area.active { ACTIVE } else { PASSIVE });
            }
        }
        let key = |intent: Intent| {
            bindings.iter().find(|it| it.intent == intent).map_or(String::new(), |it| it.shown(false))
        };
        let [pick, next, previous, hold, step] =
            [Intent::Pick, Intent::NextEntity, Intent::PreviousEntity, Intent::Hold, Intent::Step].map(key);
        let status = format!("Tick {}{}", sim.ticks(), if self.holds { ", paused" } else { "" });
        let help = format!("{pick}: pick.  {previous}, {next}: another.\n{hold}: pause.  {step}: one tick.");
        let text = self.text(sim);
        let lines = text.lines().count() + 4;
        let pitch = ((canvas.size.y - 140.0) / lines as f32).clamp(11.0, 19.0);
        let panel =
            Rect::new(canvas.middle().end().x - WIDTH - 16.0, 16.0, WIDTH, pitch * lines as f32 + 20.0);
        canvas.panel(panel, PANEL);
        canvas.panel(Rect { size: panel.size.with_y(2.0), ..panel }, ACCENT);
        let about = text.lines().enumerate().map(|(row, line)| (line, if row < 2 { ACCENT } else { TEXT }));
        let all = [(&*status, DIM)]
            .into_iter()
            .chain(about)
            .chain([("", DIM)])
            .chain(help.lines().map(|line| (line, DIM)));
        for (row, (line, tint)) in all.enumerate() {
            let at = panel.at + Vec2::new(14.0, 12.0 + pitch * row as f32);
            canvas.fitted(line, Rect { at, size: Vec2::new(WIDTH - 24.0, pitch - 3.0) }, tint);
        }
    }
}

/// Dots along the edges of a box, as far as they are in front of the camera.
fn outline(canvas: &mut Canvas<'_>, camera: &Camera, corners: [Vec3; 2], tint: Colour) {
    const DOTS: u8 = 16;
    const RADIUS: f32 = 2.0;
    let [min, max] = corners.map(|corner| (scene::place(corner) - camera.at).as_vec3() / scene::ONE as f32);
    let [facing, view] =
        [camera.facing, camera.field_of_view].map(|angle| units::to_degrees(angle).to_radians() as f32);
    let (ahead, focal) = (Vec2::from_angle(facing), canvas.size.y / 2.0 / (view / 2.0).tan());
    let corner =
        |bits: u8| glam::Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
    for (from, axis) in
        (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(from, axis)| from & axis == 0)
    {
        for point in
            (0..=DOTS).map(|dot| corner(from).lerp(corner(from | axis), f32::from(dot) / f32::from(DOTS)))
        {
            let (depth, aside) = (point.truncate().dot(ahead), point.truncate().dot(ahead.perp()));
            if depth > 0.3 {
                let tangents =
                    Vec2::new(aside / depth, camera.pitch as f32 / scene::ONE as f32 - point.z / depth);
                let off_centre = tangents * focal;
                if (off_centre.abs() + RADIUS).cmplt(canvas.size / 2.0).all() {
                    canvas.dot(canvas.size / 2.0 + off_centre, RADIUS, tint);
                }
            }
        }
    }
}
