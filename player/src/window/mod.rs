//! The game in a window. Each frame gathers input, runs the ticks that are due, and draws: three separate steps.

mod host;
mod output;
mod pads;
mod screenshot;

use std::time::Duration;

use anyhow::Result;
use embercast_files::Project;
use embercast_game::settings::{Control, Setting};
use embercast_pad::Pads;
use embercast_renderer::PictureSize;
use embercast_session::Session;
use embercast_system::clock::Stopwatch;
use embercast_window::{
    Application, Display, Event, Icon, Motion, NextFrame, Window, WindowError, WindowOptions, WindowSize,
};
pub(crate) use host::ProgramHost;
use output::{Presenter, Showing};

use crate::devices::DeviceArgs;
use crate::laps::Laps;
use crate::output::{cells, say};

/// From one frame to the next while nothing moves.
const IDLE_FRAME: Duration = Duration::from_millis(50);
/// The most frames that are started in one of the display's, where nothing else holds them back.
const FRAMES_IN_A_REFRESH: u32 = 8;

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) size: Option<PictureSize>,
    pub(crate) device: DeviceArgs,
}

pub(crate) fn connect() -> Result<Display, WindowError> {
    Display::connect().inspect_err(|error| tracing::debug!("{error:?}"))
}

/// Plays until the window is closed. `between` runs before each frame's ticks.
pub(crate) fn play(
    display: Display,
    session: &mut Session,
    options: Options,
    between: &mut dyn FnMut(&mut Session),
) -> Result<()> {
    let full_screen = session.settings().is_on(Setting::FullScreen);
    let project = session.game().project();
    let window = WindowOptions {
        id: project.id.clone(),
        title: project.title.clone(),
        icon: icon_of(project),
        size: options.size.map(|size| WindowSize { width: size.width(), height: size.height() }),
        full_screen,
    };
    let mut app =
        App { session, between, device: options.device, pads: Pads::new(), opened: Stopwatch::start() };
    display.run(window, &mut app)
}

struct App<'a> {
    session: &'a mut Session,
    between: &'a mut dyn FnMut(&mut Session),
    device: DeviceArgs,
    pads: Pads,
    opened: Stopwatch,
}

fn icon_of(project: &Project) -> Option<Icon> {
    let picture = embercast_game::icon(project).inspect_err(|problem| say(problem)).ok()??;
    let size = WindowSize { width: picture.width(), height: picture.height() };
    Some(Icon { size, rgba: picture.into_raw() })
}

/// Logs how things stand after a frame, for tests of the window to follow.
fn trace_frame(session: &Session, held: bool, WindowSize { width, height }: WindowSize) {
    if !tracing::enabled!(tracing::Level::TRACE) {
        return;
    }
    let sim = session.sim();
    let [x, y, z] = cells(sim.player().at());
    let [menu, row] = session.menu().unwrap_or_default();
    let tick = sim.ticks();
    let state = sim.state().name();
    let facing = sim.camera().facing.0;
    let flashlight = sim.flashlight();
    tracing::trace!(tick, state, x, y, z, facing, flashlight, held, width, height, menu, row, "frame");
}

impl Application for App<'_> {
    type Error = anyhow::Error;
    type Surface = Presenter;

    fn open(&mut self, window: &Window) -> Result<Presenter> {
        Presenter::new(window, self.device.clone())
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Control(name, motion) => {
                let Some(control) = Control::named(&name) else { return };
                match motion {
                    Motion::Pressed => self.session.press(control),
                    Motion::Held => self.session.found_held(control),
                    Motion::Released => self.session.release(control),
                }
            }
            Event::Cursor(at) => self.session.cursor_moved(at),
            Event::Mouse { right, down } => self.session.mouse_moved(right, down),
            Event::Focus(focused) => self.session.set_focused(focused),
        }
    }

    fn unseen(&mut self, window: &mut Window) {
        pads::follow_pads(&mut self.pads, self.session);
        self.session.advance(self.opened.elapsed());
        window.hold_mouse(self.session.wants_mouse());
        tracing::trace!(
            tick = self.session.sim().ticks(),
            state = self.session.sim().state().name(),
            "unseen"
        );
    }

    fn frame(&mut self, window: &mut Window, presenter: &mut Presenter) -> Result<NextFrame> {
        let session = &mut *self.session;
        let mut laps = Laps::start();
        pads::follow_pads(&mut self.pads, session);
        (self.between)(session);
        session.advance(self.opened.elapsed());
        laps.end("ticks");
        presenter.vsync = session.settings().is_on(Setting::Vsync);
        window.set_vsync(presenter.vsync);
        window.set_full_screen(session.settings().is_on(Setting::FullScreen));
        window.hold_mouse(session.wants_mouse());

        // A window with no area, such as a minimised one, waits.
        let whole = window.size();
        let scale = session.render_scale();
        let scaled = |length: u32| (length as f32 * scale).ceil() as u32;
        let size = PictureSize::for_window(scaled(whole.width), scaled(whole.height));
        if let Some(size) = size {
            let wanted = session.take_screenshot_wish();
            let timed = session.times().is_some();
            let scene = session.scene(size.into());
            laps.end("scene");
            presenter.show(window, Showing { scene, size, whole }, timed.then_some(&mut laps))?;
            laps.end("show");
            if wanted {
                let taken = screenshot::take(scene, size).map(|file| format!("Saved {}", file.display()));
                let words = taken.unwrap_or_else(|error| format!("The screenshot wasn't saved: {error:#}"));
                session.tell(&words);
                say(words);
            }
            session.timed(&laps.ended);
        }
        trace_frame(session, window.holds_mouse(), whole);

        Ok(if session.wants_quit() {
            NextFrame::Never
        } else if session.is_still() || size.is_none() {
            NextFrame::After(IDLE_FRAME)
        } else if presenter.keeps_time() || !presenter.vsync {
            // Where showing a frame waits for the display, this only keeps a hidden window from spinning.
            NextFrame::After(window.refresh() / FRAMES_IN_A_REFRESH)
        } else {
            NextFrame::After(window.refresh())
        })
    }
}
