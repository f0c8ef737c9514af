//! The small pictures that stand for things, in the grid, the viewport and the content browser.

use egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2, pos2};
use embercast_world::Colour;

use crate::preview::Picture;
use crate::room::things::{Sort, Thing};
use crate::theme;

/// All of a texture.
pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub(super) fn colour(text: &str) -> Option<Color32> {
    Colour::parse(text).map(|Colour { rgb: [r, g, b], .. }| Color32::from_rgb(r, g, b))
}

pub(super) fn heading(degrees: f64) -> Vec2 {
    Vec2::angled(degrees.to_radians() as f32)
}

/// Draws a picture as large as fits.
pub(super) fn fitted(painter: &Painter, picture: &Picture, within: Rect) {
    let size = picture.texture.size_vec2();
    let rect = Rect::from_center_size(within.center(), size * (within.size() / size).min_elem());
    painter.image(picture.texture.id(), rect, WHOLE, Color32::WHITE);
}

pub(super) fn entity(painter: &Painter, at: Pos2, radius: f32, picture: Option<&Picture>) {
    painter.circle(at, radius * 1.15, Color32::from_black_alpha(190), Stroke::new(1.0, theme::TEXT));
    if let Some(picture) = picture {
        fitted(painter, picture, Rect::from_center_size(at, Vec2::splat(radius * 2.0)));
    }
}

pub(super) fn light_colour(light: &Thing) -> Color32 {
    light.data.text_of("color").and_then(colour).unwrap_or(Color32::WHITE)
}

/// That of a sort of thing. A light's is a small sun of this colour.
pub(super) fn sort(painter: &Painter, sort: Sort, at: Pos2, radius: f32, colour: Color32) {
    match sort {
        Sort::Entity => entity(painter, at, radius, None),
        Sort::Light => {
            painter.circle(at, radius * 0.5, colour, Stroke::new(1.0, Color32::BLACK));
            for ray in (0..8).map(|eighth| heading(f64::from(eighth) * 45.0) * radius) {
                painter.line_segment([at + ray * 0.7, at + ray * 1.1], Stroke::new(1.2, colour));
            }
        }
        Sort::Particles => {
            for way in (0..3).map(|third| heading(f64::from(third) * 120.0 + 30.0)) {
                painter.circle_filled(at + way * radius * 0.6, radius * 0.25, theme::BAD);
            }
        }
        Sort::Spawn => _ = painter.circle(at, radius * 0.8, theme::GOOD, Stroke::new(1.0, Color32::BLACK)),
        Sort::Mark => {
            _ = painter.rect_filled(Rect::from_center_size(at, Vec2::splat(radius * 1.2)), 2, theme::PATH)
        }
    }
}
