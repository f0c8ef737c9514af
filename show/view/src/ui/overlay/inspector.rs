//! The inspector: all about one entity, with its box and its areas drawn over the world.

use embercast_game::settings::{Hints, Intent};
use embercast_scene::Camera;
use embercast_sim::{EntityView, Sim};
use embercast_world::Colour;
use gameplay_api::{Fixed, Vec3};
use glam::{BVec3, Vec2};

use crate::ui::draw::{ACCENT, Canvas, DIM, Rect, TEXT};
use crate::ui::projection;

const WIDTH: f32 = 400.0;
/// From the picture's top right to the panel, and from that to its text.
const MARGIN: f32 = 16.0;
const PADDING: Vec2 = Vec2::new(14.0, 12.0);
/// What the lines leave free of the picture's height, for the HUD.
const SPARED: f32 = 140.0;
/// From one line to the next: closer where there are many. Their letters are smaller by the leading.
const PITCH: std::ops::RangeInclusive<f32> = 11.0..=19.0;
const LEADING: f32 = 3.0;
/// The first lines, which say what the entity is.
const TITLE_LINES: usize = 2;
const ACTIVE: Colour = Colour::hex(0xff5040);
const PASSIVE: Colour = Colour::hex(0x50d0ff);

/// The open inspector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inspector {
    /// The entity's id.
    picked: u32,
    /// Whether ticks wait to be asked for.
    pub holds: bool,
}

impl Inspector {
    pub(crate) fn new(sim: &Sim) -> Self {
        let mut inspector = Self { picked: 0, holds: false };
        inspector.pick(sim);
        inspector
    }

    /// Picks what the player is looking at, or else the player.
    pub(crate) fn pick(&mut self, sim: &Sim) {
        self.picked = sim.aimed_at().unwrap_or(sim.player()).id();
    }

    /// Picks the entity with the next id up, or the next down, round and round.
    pub(crate) fn cycle(&mut self, sim: &Sim, up: bool) {
        let gap = |id: &u32| {
            if up { id.wrapping_sub(self.picked) } else { self.picked.wrapping_sub(*id) }.wrapping_sub(1)
        };
        self.picked =
            sim.entities().chain([sim.player()]).map(EntityView::id).min_by_key(gap).unwrap_or(self.picked);
    }

    /// What it shows of its entity, a line to each thing.
    pub(crate) fn text(&self, sim: &Sim) -> String {
        sim.entity(self.picked)
            .map_or("That entity has gone.".into(), |entity| sim.inspect(entity).to_string())
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, camera: &Camera, sim: &Sim, hints: Hints<'_>) {
        if let Some(entity) = sim.entity(self.picked) {
            let (half, height) = entity.size();
            let corners = [Vec3::new(-half, -half, Fixed::ZERO), Vec3::new(half, half, height)];
            outline(canvas, camera, corners.map(|corner| entity.at() + corner), TEXT);
            for area in sim.inspect(entity).areas {
                outline(canvas, camera, [area.min, area.max], if area.active { ACTIVE } else { PASSIVE });
            }
        }
        let [pick, next, previous, hold, step] =
            [Intent::Pick, Intent::NextEntity, Intent::PreviousEntity, Intent::Hold, Intent::Step]
                .map(|intent| hints.control(intent).unwrap_or_else(|| "Not set".into()));
        let status = format!("Tick {}{}", sim.ticks(), if self.holds { ", paused" } else { "" });
        let help =
            format!("\n{pick}: pick.  {previous}, {next}: another.\n{hold}: pause.  {step}: one tick.");
        let text = self.text(sim);
        let mut lines = vec![(&*status, DIM)];
        lines.extend(
            text.lines().enumerate().map(|(row, line)| (line, if row < TITLE_LINES { ACCENT } else { TEXT })),
        );
        lines.extend(help.lines().map(|line| (line, DIM)));
        let pitch = ((canvas.size.y - SPARED) / lines.len() as f32).clamp(*PITCH.start(), *PITCH.end());
        let size = Vec2::new(WIDTH, pitch * lines.len() as f32 + 2.0 * PADDING.y - LEADING);
        let panel = Rect { at: Vec2::new(canvas.middle().end().x - WIDTH - MARGIN, MARGIN), size };
        canvas.boxed(panel);
        for (row, (line, tint)) in lines.into_iter().enumerate() {
            let at = panel.at + PADDING + Vec2::Y * pitch * row as f32;
            canvas.fitted(line, Rect { at, size: Vec2::new(WIDTH - 2.0 * PADDING.x, pitch - LEADING) }, tint);
        }
    }
}

/// Dots along the edges of a box, as far as they are in front of the camera.
fn outline(canvas: &mut Canvas<'_>, camera: &Camera, corners: [Vec3; 2], tint: Colour) {
    const DOTS: u8 = 16;
    const RADIUS: f32 = 2.0;
    let [min, max] = corners.map(|corner| projection::from_eye(camera, corner));
    let corner =
        |bits: u8| glam::Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
    for (from, axis) in
        (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(from, axis)| from & axis == 0)
    {
        for point in
            (0..=DOTS).map(|dot| corner(from).lerp(corner(from | axis), f32::from(dot) / f32::from(DOTS)))
        {
            if let Some(point) = projection::project(canvas.size, camera, point) {
                canvas.dot(point, RADIUS, tint);
            }
        }
    }
}
