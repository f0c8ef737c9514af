//! The game's window. Each frame gathers input, runs the ticks that are due, and draws: three separate steps.

mod keys;
mod pointer;
mod screen;
mod screenshot;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use embercast_game::{Game, Moment, Viewer};
use embercast_renderer::PictureSize;
use embercast_sim::{Clock, Latch, Sim, State};
use keys::{Control, Keys};
use pointer::Pointer;
use screen::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use crate::devices::DeviceArgs;
use crate::output::{self, say};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// How fast the keys turn and tilt the view.
const DEGREES_PER_SECOND: (f64, f64) = (150.0, 70.0);
/// From one frame to the next while nothing moves.
const IDLE_FRAME: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) size: Option<PictureSize>,
    pub(crate) fullscreen: bool,
    pub(crate) device: DeviceArgs,
}

/// Plays until the window is closed, and gives the game as it then is.
pub(crate) fn play(game: &Game, sim: Sim, options: Options) -> Result<Sim> {
    let events = EventLoop::new().map_err(|error| {
        tracing::debug!("{error}");
        anyhow!("no window can be opened; is there a display? `embercast shot` and `embercast sim` need none")
    })?;
    let mut app = App {
        viewer: Viewer::new(game, &sim),
        game,
        sim,
        options,
        shown: None,
        keys: Keys::default(),
        pointer: Pointer::default(),
        latch: Latch::default(),
        clock: Clock::default(),
        opened: Instant::now(),
        last_frame: Instant::now(),
        wants_screenshot: false,
        outcome: Ok(()),
    };
    events.run_app(&mut app).context("the window failed")?;
    app.outcome.map(|()| app.sim)
}

struct Shown {
    screen: Screen,
    window: Arc<Window>,
    /// From one of the display's frames to the next.
    refresh: Duration,
}

struct App<'a> {
    game: &'a Game,
    sim: Sim,
    viewer: Viewer,
    options: Options,
    shown: Option<Shown>,
    keys: Keys,
    pointer: Pointer,
    latch: Latch,
    clock: Clock,
    opened: Instant,
    last_frame: Instant,
    wants_screenshot: bool,
    outcome: Result<()>,
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= 24_000).unwrap_or(60_000)
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let asked = self.options.size.map(|size| Size::from(PhysicalSize::new(size.width(), size.height())));
        let attributes = Window::default_attributes()
            .with_title(self.game.project().title.replace(char::is_control, " "))
            .with_inner_size(asked.unwrap_or(USUAL_SIZE.into()))
            .with_fullscreen(self.options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(events.create_window(attributes).context("the window can't be opened")?);
        let screen = Screen::new(window.clone(), self.options.device.clone())?;
        window.request_redraw();
        self.shown = Some(Shown { screen, refresh: refresh_of(&window), window });
        Ok(())
    }

    fn control(&mut self, events: &ActiveEventLoop, control: Control, state: ElementState, found: bool) {
        if !state.is_pressed() {
            self.keys.release(control, &mut self.latch);
        } else if self.keys.press(control, found, &mut self.latch)
            && let (Control::Key(key), Some(shown)) = (control, &self.shown)
        {
            match key {
                KeyCode::KeyQ if matches!(self.sim.state(), State::Paused | State::Dead) => events.exit(),
                KeyCode::F10 if cfg!(debug_assertions) => shown.screen.lose_device(),
                KeyCode::F11 => {
                    shown.window.set_fullscreen(
                        shown.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                    );
                }
                KeyCode::F12 => self.wants_screenshot = true,
                _ => {}
            }
        }
    }

    fn focus(&mut self, focused: bool) {
        self.sim.set_focused(focused);
        self.clock.forget();
        if !focused {
            self.keys.release_all(&mut self.latch);
        }
    }

    fn run_ticks(&mut self, now: Instant) {
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).min(IDLE_FRAME).as_secs_f64();
        let (turn, look) = self.keys.aim();
        self.pointer.aim(
            turn * DEGREES_PER_SECOND.0 * seconds,
            look * DEGREES_PER_SECOND.1 * seconds,
            &mut self.latch,
        );
        for _ in 0..self.clock.advance(now - self.opened) {
            self.viewer.tick(self.game, &mut self.sim, &self.latch.take());
            if self.sim.broke_time() {
                self.sim.fault().into_iter().for_each(say);
                self.clock.forget();
                break;
            }
        }
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        self.run_ticks(Instant::now());
        let Some(Shown { screen, window, refresh }) = &mut self.shown else { return Ok(()) };
        let (state, whole) = (self.sim.state(), window.inner_size());
        let live = matches!(state, State::Playing | State::Transition);
        self.pointer.hold(window, live);
        // A window with no area, such as a minimised one, waits.
        let size = PictureSize::for_window(whole.width, whole.height);
        if let Some(size) = size {
            let moment = if live {
                Moment::Between { blend: self.clock.blend(), waiting: *self.latch.waiting() }
            } else {
                Moment::Tick
            };
            let scene = self.viewer.scene(&self.sim, moment, Some(size.into()));
            screen.show(scene, size, whole)?;
            if std::mem::take(&mut self.wants_screenshot) {
                match screenshot::take(scene, size) {
                    Ok(file) => say(format_args!("Saved {}", file.display())),
                    Err(error) => say(format_args!("The screenshot wasn't saved: {error:#}")),
                }
            }
        }
        let [x, y, z] = output::cells(self.sim.player().at());
        let (tick, facing, held) = (self.sim.ticks(), self.sim.camera().facing.0, self.pointer.is_held());
        let (width, height, flashlight) = (whole.width, whole.height, self.sim.flashlight());
        tracing::trace!(tick, state = %state.name(), x, y, z, facing, flashlight, held, width, height, "frame");

        // Where showing a frame waits for the display, this only keeps a hidden window from spinning.
        let pace = if screen.keeps_time() { *refresh / 4 } else { *refresh };
        let pace = if live && size.is_some() { pace } else { IDLE_FRAME };
        events.set_control_flow(ControlFlow::WaitUntil(self.last_frame + pace));
        Ok(())
    }

    fn stop_on(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            let opened = self.open(events);
            self.stop_on(events, opened);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(shown)) = (cause, &self.shown) {
            events.set_control_flow(ControlFlow::Wait);
            shown.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(focused) => self.focus(focused),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                self.control(events, Control::Key(key), state, is_synthetic || repeat);
            }
            WindowEvent::MouseInput { button, state, .. } => {
                // The click that brings the window forward does nothing in the game.
                self.control(events, Control::Button(button), state, !self.pointer.is_held());
            }
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::Occluded(false) => {
                if let Some(shown) = &mut self.shown {
                    shown.refresh = refresh_of(&shown.window);
                    shown.window.request_redraw();
                }
            }
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.frame(events);
                self.stop_on(events, drawn);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.pointer.moved(delta, &mut self.latch);
        }
    }

    /// A surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}
