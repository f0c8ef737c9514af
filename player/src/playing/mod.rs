//! All that a player's frame does, but for putting its pixels on a display. A window runs it, and so do `bench` and a web page.

mod compiling;
mod host;
mod pads;
mod renderers;
mod scale;
mod screenshot;
mod stretch;

use std::time::Duration;

use anyhow::Result;
use embercast_game::Reloader;
use embercast_pad::Pads;
use embercast_renderer::PictureSize;
use embercast_scene::Scene;
use embercast_session::Session;
use embercast_system::background::{Priority, Task};
use glam::UVec2;
pub use host::ProgramHost;
pub use renderers::{Renderer, Renderers};
use scale::AdaptiveScale;
pub use scale::FrameTime;
pub use stretch::Stretcher;

use crate::laps::Laps;
use crate::output::say;

/// A scene to draw at `size`, stretched over a window that is `whole`.
#[derive(Clone, Copy, Debug)]
pub struct Showing<'a> {
    /// What there is to see.
    pub scene: &'a Scene,
    /// The size that it is laid out for.
    pub size: PictureSize,
    /// The window's.
    pub whole: UVec2,
}

/// What draws a frame and shows it. With laps, it times each stage.
pub type Show<'a> = &'a mut dyn FnMut(Showing<'_>, Option<&mut Laps>) -> Result<()>;

/// A session, with the devices and the files that it follows.
pub struct Playing {
    /// The game.
    pub session: Session,
    /// Where a thumb holds the stick of a touch screen: right and up, no longer than 1.
    pub thumb: [f32; 2],
    reloader: Reloader,
    pads: Pads,
    scale: AdaptiveScale,
    /// The screenshot that is being written. It gives what to tell the player.
    screenshot: Option<Task<String>>,
    /// Those of the frame in hand.
    laps: Laps,
}

fn scaled(whole: UVec2, scale: f32) -> Option<PictureSize> {
    let scaled = |length: u32| (length as f32 * scale).ceil() as u32;
    PictureSize::for_window(scaled(whole.x), scaled(whole.y))
}

impl Playing {
    /// `reloader` watches the session's game.
    pub fn new(session: Session, reloader: Reloader) -> Self {
        let scale = AdaptiveScale::default();
        Self {
            session,
            thumb: [0.0; 2],
            reloader,
            pads: Pads::new(),
            scale,
            screenshot: None,
            laps: Laps::start(),
        }
    }

    /// Starts a frame: follows the pads and the game's files, and runs the ticks that are due by `now`.
    pub fn advance(&mut self, now: Duration) {
        self.laps = Laps::start();
        pads::follow_pads(&mut self.pads, self.thumb, &mut self.session);
        self.follow_files();
        self.session.advance(now);
        self.laps.end("ticks");
    }

    /// Carries the game over into its files as they now are, or shows why it can't be.
    fn follow_files(&mut self) {
        let session = &mut self.session;
        if session.take_reload_wish() {
            self.reloader.request();
        }
        if let Some((game, sim)) = self.reloader.poll(session.game(), session.sim()) {
            session.tell("Reloaded.");
            session.replace(game, sim);
        }
        session.warn(self.reloader.error());
    }

    /// The share of the window's width and height that the next frame is drawn at.
    pub fn render_scale(&self) -> f32 {
        self.session.render_scale() * if self.session.adapts_scale() { self.scale.share() } else { 1.0 }
    }

    /// Has the frame shown, and gives whether it was. A window with no area, such as a minimised one, waits.
    pub fn show(&mut self, whole: UVec2, show: Show<'_>) -> Result<bool> {
        let Some(size) = scaled(whole, self.render_scale()) else { return Ok(false) };
        if self.screenshot.is_none() && self.session.take_screenshot_wish() {
            let size = scaled(whole, self.session.render_scale()).unwrap_or(size);
            let scene = self.session.scene(size.into()).clone();
            let take = move || match screenshot::take(&scene, size) {
                Ok(file) => format!("Saved {}", file.display()),
                Err(error) => format!("The screenshot wasn't saved: {error:#}"),
            };
            self.screenshot = Some(self.session.background().start(Priority::Usual, take));
        }
        let is_timed = self.session.times().is_some();
        let scene = self.session.scene(size.into());
        self.laps.end("scene");
        show(Showing { scene, size, whole }, is_timed.then_some(&mut self.laps))?;
        self.laps.end("show");
        self.session.timed(&self.laps.ended);
        Ok(true)
    }

    /// Notes how long a frame that was shown took, for the render scale to follow.
    pub fn note(&mut self, frame: FrameTime) {
        if self.session.adapts_scale() && !self.session.is_still() {
            self.scale.note(frame);
        }
    }

    /// Ends a frame, and hands work to the background.
    pub fn rest(&mut self) {
        self.session.rest();
        if let Some(words) = self.screenshot.as_mut().and_then(Task::take) {
            self.screenshot = None;
            self.session.tell(&words);
            say(words);
        }
    }

    /// Writes what is still unwritten. It fails if that does, or if a replay went out of step.
    pub fn finish(&mut self) -> Result<()> {
        if let Some(words) = self.screenshot.as_mut().and_then(Task::wait) {
            say(words);
        }
        Ok(self.session.finish()?)
    }
}
