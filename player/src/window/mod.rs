//! The game in a window. Each frame gathers input, runs the ticks that are due, and draws: three separate steps.

mod output;
mod stand_in;

use std::time::Duration;

use anyhow::Result;
use embercast_files::Project;
use embercast_game::settings::{Control, Setting};
use embercast_renderer::PictureSize;
use embercast_system::clock::Stopwatch;
use embercast_window::{
    Application, Display, Event, Icon, Motion, NextFrame, Window, WindowError, WindowOptions, WindowSize,
};
use glam::UVec2;
use output::Presenter;

use crate::devices::DeviceArgs;
use crate::output::{cells, say};
use crate::playing::{FrameTime, Playing, Renderers};

/// From one frame to the next while nothing moves.
const IDLE_FRAME: Duration = Duration::from_millis(50);
/// The most frames that are started in one of the display's, where nothing else holds them back.
const FRAMES_IN_A_REFRESH: u32 = 8;

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) size: Option<PictureSize>,
    pub(crate) device: DeviceArgs,
    /// Those that the session's host has.
    pub(crate) renderers: Renderers,
}

pub(crate) fn connect() -> Result<Display, WindowError> {
    Display::connect().inspect_err(|error| tracing::debug!("{error:?}"))
}

/// Plays until the window is closed.
pub(crate) fn play(display: Display, playing: &mut Playing, options: Options) -> Result<()> {
    let session = &mut playing.session;
    let full_screen = session.settings().is_on(Setting::FullScreen);
    let project = session.game().project();
    let window = WindowOptions {
        id: project.id.clone(),
        title: project.title.clone(),
        icon: icon_of(project),
        size: options.size.map(|size| WindowSize { width: size.width(), height: size.height() }),
        full_screen,
    };
    let mut app = App { playing, options, opened: Stopwatch::start() };
    display.run(window, &mut app)
}

struct App<'a> {
    playing: &'a mut Playing,
    options: Options,
    opened: Stopwatch,
}

fn icon_of(project: &Project) -> Option<Icon> {
    let picture = embercast_game::icon(project).inspect_err(|problem| say(problem)).ok()??;
    let size = WindowSize { width: picture.width(), height: picture.height() };
    Some(Icon { size, rgba: picture.into_raw() })
}

/// Logs how things stand after a frame, for tests of the window to follow.
fn trace_frame(playing: &Playing, held: bool, WindowSize { width, height }: WindowSize) {
    if !tracing::enabled!(tracing::Level::TRACE) {
        return;
    }
    let session = &playing.session;
    let sim = session.sim();
    let [x, y, z] = cells(sim.player().at());
    let [menu, row] = session.menu().unwrap_or_default();
    let tick = sim.ticks();
    let state = sim.state().name();
    let facing = sim.camera().facing.0;
    let flashlight = sim.flashlight();
    let scale = playing.render_scale();
    tracing::trace!(tick, state, x, y, z, facing, flashlight, held, width, height, scale, menu, row, "frame");
}

impl Application for App<'_> {
    type Error = anyhow::Error;
    type Surface = Presenter;

    fn open(&mut self, window: &Window) -> Result<Presenter> {
        Presenter::new(window, self.options.device.clone(), self.options.renderers.clone())
    }

    fn event(&mut self, event: Event) {
        let session = &mut self.playing.session;
        match event {
            Event::Control(name, motion) => {
                let Some(control) = Control::named(&name) else { return };
                match motion {
                    Motion::Pressed => session.press(control),
                    Motion::Held => session.found_held(control),
                    Motion::Released => session.release(control),
                }
            }
            Event::Cursor(at) => session.cursor_moved(at),
            Event::Mouse { right, down } => session.mouse_moved(right, down),
            Event::Focus(focused) => session.set_focused(focused),
        }
    }

    fn unseen(&mut self, window: &mut Window) {
        self.playing.advance(self.opened.elapsed());
        self.playing.rest();
        let session = &self.playing.session;
        window.hold_mouse(session.wants_mouse());
        tracing::trace!(tick = session.sim().ticks(), state = session.sim().state().name(), "unseen");
    }

    fn frame(&mut self, window: &mut Window, presenter: &mut Presenter) -> Result<NextFrame> {
        let started = Stopwatch::start();
        self.playing.advance(self.opened.elapsed());
        let session = &mut self.playing.session;
        presenter.vsync = session.settings().is_on(Setting::Vsync);
        window.set_vsync(presenter.vsync);
        window.set_full_screen(session.settings().is_on(Setting::FullScreen));
        window.hold_mouse(session.wants_mouse());

        let whole = window.size();
        let is_shown = self.playing.show(UVec2::new(whole.width, whole.height), &mut |frame, laps| {
            presenter.show(window, frame, laps)
        })?;
        if is_shown {
            let waited = presenter.may_wait();
            self.playing.note(FrameTime { took: started.elapsed(), period: window.refresh(), waited });
        }
        self.playing.rest();
        trace_frame(self.playing, window.holds_mouse(), whole);

        let session = &self.playing.session;
        Ok(if session.wants_quit() {
            NextFrame::Never
        } else if session.is_still() || !is_shown {
            NextFrame::After(IDLE_FRAME)
        } else if presenter.keeps_time() || !presenter.vsync {
            // Where showing a frame waits for the display, this only keeps a hidden window from spinning.
            NextFrame::After(window.refresh() / FRAMES_IN_A_REFRESH)
        } else {
            NextFrame::After(window.refresh())
        })
    }
}
