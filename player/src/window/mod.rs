//! The game's window. Each frame gathers input, runs the ticks that are due, and draws: three separate steps.

mod controls;
mod host;
mod pointer;
mod screen;
mod screenshot;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use controls::Wheel;
use embercast_game::{Control, Session, Setting};
use embercast_pad::Pads;
use embercast_renderer::PictureSize;
pub(crate) use host::ProgramHost;
use pointer::Pointer;
use screen::{Frame, Screen};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use crate::devices::DeviceArgs;
use crate::laps::Laps;
use crate::output::{self, say};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// From one frame to the next while nothing moves.
const IDLE_FRAME: Duration = Duration::from_millis(50);
/// The most frames that are started in one of the display's, where nothing else holds them back.
const FRAMES_IN_A_REFRESH: u32 = 8;
/// In millihertz. A display that says that it is slower than any is taken for a usual one.
const SLOWEST_DISPLAY: u32 = 24_000;
const USUAL_DISPLAY: u32 = 60_000;
/// A click this soon after focus came is the one that brought the window forward, and does nothing in the game.
const RAISING_CLICK: Duration = Duration::from_millis(150);

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) size: Option<PictureSize>,
    pub(crate) device: DeviceArgs,
}

/// The connection to the display.
pub(crate) fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        tracing::debug!("{error}");
        anyhow!("no window can be opened; is there a display?")
    })
}

/// Plays until the window is closed. `between` runs before each frame's ticks.
pub(crate) fn play(
    events: EventLoop<()>,
    session: &mut Session,
    options: Options,
    between: &mut dyn FnMut(&mut Session),
) -> Result<()> {
    let opened = Instant::now();
    let mut app = App {
        session,
        between,
        options,
        shown: None,
        pointer: Pointer::default(),
        wheel: Wheel::default(),
        pads: Pads::new(),
        opened,
        focused_at: opened,
        outcome: Ok(()),
    };
    events.run_app(&mut app).context("the window failed")?;
    app.outcome
}

struct OpenWindow {
    screen: Screen,
    window: Arc<Window>,
    /// From one of the display's frames to the next.
    refresh: Duration,
    /// What was last asked for.
    full_screen: bool,
}

struct App<'a> {
    session: &'a mut Session,
    between: &'a mut dyn FnMut(&mut Session),
    options: Options,
    shown: Option<OpenWindow>,
    pointer: Pointer,
    wheel: Wheel,
    pads: Pads,
    opened: Instant,
    focused_at: Instant,
    outcome: Result<()>,
}

fn icon_of(project: &embercast_files::Project) -> Option<Icon> {
    let picture = embercast_game::icon(project).inspect_err(|problem| say(problem)).ok()??;
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= SLOWEST_DISPLAY).unwrap_or(USUAL_DISPLAY)
}

/// Logs how things stand after a frame, for tests of the window to follow.
fn trace_frame(session: &Session, held: bool, PhysicalSize { width, height }: PhysicalSize<u32>) {
    let sim = session.sim();
    let [x, y, z] = output::cells(sim.player().at());
    let [menu, row] = session.menu().unwrap_or_default();
    let tick = sim.ticks();
    let state = sim.state().name();
    let facing = sim.camera().facing.0;
    let flashlight = sim.flashlight();
    tracing::trace!(tick, state, x, y, z, facing, flashlight, held, width, height, menu, row, "frame");
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let asked = self.options.size.map(|size| Size::from(PhysicalSize::new(size.width(), size.height())));
        let full_screen = self.session.settings().is_on(Setting::FullScreen);
        let attributes = Window::default_attributes()
            .with_title(self.session.game().project().title.replace(char::is_control, " "))
            .with_window_icon(icon_of(self.session.game().project()))
            .with_inner_size(asked.unwrap_or(USUAL_SIZE.into()))
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        // Desktops group windows by this, and on Wayland find the icon by it.
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes = {
            let id = &self.session.game().project().id;
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, id, id)
        };
        let window = Arc::new(events.create_window(attributes).context("the window can't be opened")?);
        let screen = Screen::new(window.clone(), self.options.device.clone())?;
        window.request_redraw();
        self.shown = Some(OpenWindow { screen, refresh: refresh_of(&window), window, full_screen });
        Ok(())
    }

    /// With `found`, it was down before the window had focus.
    fn control(&mut self, control: Option<Control>, state: ElementState, found: bool) {
        match control {
            Some(control) if !state.is_pressed() => self.session.release(control),
            Some(control) if found => self.session.found_held(control),
            Some(control) => self.session.press(control),
            None => {}
        }
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let session = &mut *self.session;
        let started = Instant::now();
        let mut laps = Laps::start();
        controls::follow_pads(&mut self.pads, session);
        (self.between)(session);
        session.advance(self.opened.elapsed());
        laps.end("ticks");
        if session.wants_quit() {
            events.exit();
        }
        let Some(OpenWindow { screen, window, refresh, full_screen }) = &mut self.shown else {
            return Ok(());
        };
        screen.vsync = session.settings().is_on(Setting::Vsync);
        if std::mem::replace(full_screen, session.settings().is_on(Setting::FullScreen)) != *full_screen {
            window.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        }
        self.pointer.hold(window, session.wants_mouse());

        // A window with no area, such as a minimised one, waits.
        let whole = window.inner_size();
        let scale = session.render_scale();
        let scaled = |length: u32| (length as f32 * scale).ceil() as u32;
        let size = PictureSize::for_window(scaled(whole.width), scaled(whole.height));
        if let Some(size) = size {
            let wanted = session.take_screenshot_wish();
            let timed = session.times().is_some();
            let scene = session.scene(size.into());
            laps.end("scene");
            screen.show(Frame { scene, size, whole }, timed.then_some(&mut laps))?;
            laps.end("show");
            if wanted {
                let taken = screenshot::take(scene, size).map(|file| format!("Saved {}", file.display()));
                let words = taken.unwrap_or_else(|error| format!("The screenshot wasn't saved: {error:#}"));
                session.tell(&words);
                say(words);
            }
            session.timed(&laps.ended);
        }
        trace_frame(session, self.pointer.is_held(), whole);

        // Where showing a frame waits for the display, this only keeps a hidden window from spinning.
        let pace =
            if screen.keeps_time() || !screen.vsync { *refresh / FRAMES_IN_A_REFRESH } else { *refresh };
        let pace = if session.is_still() || size.is_none() { IDLE_FRAME } else { pace };
        events.set_control_flow(ControlFlow::WaitUntil(started + pace));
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
            WindowEvent::Focused(focused) => {
                self.focused_at = Instant::now();
                self.session.set_focused(focused);
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                self.control(controls::of_key(key), state, is_synthetic || repeat);
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.control(controls::of_button(button), state, self.focused_at.elapsed() < RAISING_CLICK);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notch = self.wheel.turn(delta);
                [ElementState::Pressed, ElementState::Released]
                    .into_iter()
                    .for_each(|state| self.control(notch, state, false));
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(whole) = self
                    .shown
                    .as_ref()
                    .map(|shown| shown.window.inner_size())
                    .filter(|_| !self.pointer.is_held())
                {
                    self.session.cursor_moved([
                        position.x as f32 / whole.width as f32,
                        position.y as f32 / whole.height as f32,
                    ]);
                }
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
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.pointer.is_held()
        {
            self.session.mouse_moved(right, down);
        }
    }

    /// A surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}
