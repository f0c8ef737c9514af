//! The connection to the display, and the loop that hands a window's events to an application.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::input::{Wheel, button_name, key_name};
use crate::sight::{OVERDUE, Sight};
use crate::{Event, Motion, Window, WindowError, WindowOptions};

/// A click this soon after focus came is the one that brought the window forward.
const RAISING_CLICK: Duration = Duration::from_millis(150);

/// What runs in a window.
pub trait Application {
    /// What ends it early.
    type Error: From<WindowError>;
    /// What it draws on. That is dropped before the window is.
    type Surface;

    /// Called once, when the window is there.
    fn open(&mut self, window: &Window) -> Result<Self::Surface, Self::Error>;

    /// Called for each thing that the user does.
    fn event(&mut self, event: Event);

    /// Called when a frame is due.
    fn frame(&mut self, window: &mut Window, surface: &mut Self::Surface) -> Result<NextFrame, Self::Error>;

    /// Called ten times a second in place of frames, while the system wants none. Drawing now could wait for ever.
    fn unseen(&mut self, window: &mut Window);
}

/// What follows a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextFrame {
    /// Another, this long after the start of this one.
    After(Duration),
    /// None: the window closes.
    Never,
}

/// The connection to the display.
#[derive(Debug)]
pub struct Display(EventLoop<()>);

impl Display {
    /// Connects. A process can do so once.
    pub fn connect() -> Result<Self, WindowError> {
        let events = EventLoop::new().map_err(|error| WindowError::NoDisplay(error.to_string()))?;
        crate::close_windows_on_quit();
        Ok(Self(events))
    }

    /// Opens a window, and runs `application` in it until it is closed.
    pub fn run<A: Application>(self, options: WindowOptions, application: &mut A) -> Result<(), A::Error> {
        let mut handler = Handler {
            application,
            unopened: Some(options),
            shown: None,
            wheel: Wheel::default(),
            focused_at: Instant::now(),
            sight: Sight::default(),
            awaits_frame: false,
            outcome: Ok(()),
        };
        self.0.run_app(&mut handler).map_err(|error| WindowError::Failed(error.to_string()))?;
        handler.outcome
    }
}

struct Handler<'a, A: Application> {
    application: &'a mut A,
    unopened: Option<WindowOptions>,
    shown: Option<(A::Surface, Window)>,
    wheel: Wheel,
    focused_at: Instant,
    sight: Sight,
    /// A frame is due, and the system has been asked for it.
    awaits_frame: bool,
    outcome: Result<(), A::Error>,
}

impl<A: Application> Handler<'_, A> {
    fn open(&mut self, events: &ActiveEventLoop, options: WindowOptions) -> Result<(), A::Error> {
        let window = Window::open(events, options)?;
        let surface = self.application.open(&window)?;
        window.inner.request_redraw();
        self.shown = Some((surface, window));
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), A::Error> {
        let Some((surface, window)) = &mut self.shown else { return Ok(()) };
        let started = Instant::now();
        self.awaits_frame = false;
        if let Some(attended) = self.sight.frame_came() {
            self.application.event(Event::Focus(attended));
        }
        if let Some([right, down]) = window.pointer.overdue() {
            self.application.event(Event::Mouse { right, down });
        }
        match self.application.frame(window, surface)? {
            NextFrame::After(pace) => events.set_control_flow(ControlFlow::WaitUntil(started + pace)),
            NextFrame::Never => events.exit(),
        }
        Ok(())
    }

    fn stop_on(&mut self, events: &ActiveEventLoop, result: Result<(), A::Error>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl<A: Application> ApplicationHandler for Handler<'_, A> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(options) = self.unopened.take() {
            let opened = self.open(events, options);
            self.stop_on(events, opened);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        let (StartCause::ResumeTimeReached { .. }, Some((_, window))) = (cause, &mut self.shown) else {
            return;
        };
        if std::mem::replace(&mut self.awaits_frame, true) {
            if let Some(attended) = self.sight.frame_is_overdue() {
                self.application.event(Event::Focus(attended));
            }
            self.application.unseen(window);
        }
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + OVERDUE));
        window.inner.request_redraw();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((_, window)) = &mut self.shown else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(focused) => {
                self.focused_at = Instant::now();
                if let Some(attended) = self.sight.focus(focused) {
                    self.application.event(Event::Focus(attended));
                }
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                self.application
                    .event(Event::Control(key_name(key), Motion::of(state, is_synthetic || repeat)));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let motion = Motion::of(state, self.focused_at.elapsed() < RAISING_CLICK);
                self.application.event(Event::Control(button_name(button), motion));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                if let Some(notch) = self.wheel.turn(delta) {
                    self.application.event(Event::Control(notch.into(), Motion::Pressed));
                    self.application.event(Event::Control(notch.into(), Motion::Released));
                }
            }
            WindowEvent::CursorMoved { position, .. } if window.holds_mouse() => {
                if let Some([right, down]) = window.pointer.cursor_moved(&window.inner, position.into()) {
                    self.application.event(Event::Mouse { right, down });
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let whole = window.size();
                let across = position.x as f32 / whole.width as f32;
                let down = position.y as f32 / whole.height as f32;
                self.application.event(Event::Cursor([across, down]));
            }
            WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::Occluded(false) => {
                window.moved();
                window.inner.request_redraw();
            }
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.frame(events);
                self.stop_on(events, drawn);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && let Some((_, window)) = &mut self.shown
            && let Some([right, down]) = window.pointer.reported(delta.into())
        {
            self.application.event(Event::Mouse { right, down });
        }
    }

    /// A surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}
