//! The game as it is played in a page.

mod input;
mod saves;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use embercast_audio::Mixer;
use embercast_disk::places;
use embercast_game::Reloader;
use embercast_game::settings::Setting;
use embercast_player::commands::sim::report;
use embercast_player::laps::Laps;
use embercast_player::playing::{FrameTime, Playing, ProgramHost, Renderer, Renderers, Showing};
use embercast_renderer::GpuRenderer;
use embercast_session::{Launch, Session};
use embercast_sim::Start;
use glam::UVec2;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::canvas::{CpuCanvas, GpuCanvas};
use crate::host::PageHost;
use crate::{Device, exported, read_recording, thrown};

/// A game that is being played. At first the CPU draws it.
#[wasm_bindgen]
pub struct Play {
    playing: Playing,
    renderers: Renderers,
    cpu_canvas: CpuCanvas,
    gpu_canvas: Option<GpuCanvas>,
    off_screen: Rc<RefCell<Option<GpuCanvas>>>,
}

/// A page counts time in milliseconds.
fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

impl Play {
    fn open(sound_rate: u32, language: Option<String>, recording: Option<String>) -> Result<Self> {
        let mut game = exported().open()?;
        // A link may name a language that the game has since lost.
        if let Some(language) = language.and_then(|code| game.languages().find(&code).ok()) {
            game.languages_mut().ask_for(language);
        }
        let (replay, start) = recording.map(|path| read_recording(&game, &path)).transpose()?.unzip();
        let seed = embercast_system::clock::since_1970().as_micros() as u64;
        let start = start.unwrap_or(Start { seed, ..Start::default() });
        let sim = game.begin(&start)?;
        let launch = Launch {
            start,
            title: replay.is_none(),
            replay,
            settings: places::settings().map(|folder| folder.join("settings.toml")),
            saves: places::data("saves"),
            mixer: Some(Mixer::offline(sound_rate)),
            standalone: true,
            ..Launch::default()
        };
        let renderers = Renderers::default();
        let off_screen = Rc::default();
        let host = PageHost { program: ProgramHost(renderers.clone()), off_screen: Rc::clone(&off_screen) };
        let session = Session::new(game, sim, launch, Box::new(host))?;
        let reloader = Reloader::new(session.game(), session.sim(), || exported().reopen());
        let playing = Playing::new(session, reloader);
        Ok(Self { playing, renderers, cpu_canvas: CpuCanvas::default(), gpu_canvas: None, off_screen })
    }
}

#[wasm_bindgen]
impl Play {
    /// Starts at the title, or else plays the `recording` that is at this path.
    #[wasm_bindgen(constructor)]
    pub fn new(
        sound_rate: u32,
        language: Option<String>,
        recording: Option<String>,
    ) -> Result<Self, JsError> {
        Self::open(sound_rate, language, recording).map_err(thrown)
    }

    /// Has a GPU draw from now on: frames on `shown`, and the pictures of saves on `unseen`.
    #[wasm_bindgen(js_name = useGpu)]
    pub fn use_gpu(
        &mut self,
        device: &Device,
        shown: HtmlCanvasElement,
        unseen: HtmlCanvasElement,
    ) -> Result<(), JsError> {
        let shown = GpuCanvas::new(device, shown).map_err(thrown)?;
        self.off_screen.replace(Some(GpuCanvas::new(device, unseen).map_err(thrown)?));
        self.gpu_canvas = Some(shown);
        self.renderers.switch_to(Some(GpuRenderer::new(&device.gpu)));
        Ok(())
    }

    /// Has the CPU draw from now on.
    #[wasm_bindgen(js_name = useCpu)]
    pub fn use_cpu(&mut self) {
        self.renderers.switch_to(None);
        self.gpu_canvas = None;
        self.off_screen.take();
    }

    /// Runs the ticks that are due by `now`, and draws for a page of so many pixels. It fails only if the GPU does.
    pub fn frame(&mut self, now: f64, width: u32, height: u32) -> Result<(), JsError> {
        self.playing.advance(time(now));
        let mut show = |Showing { scene, size, .. }: Showing<'_>, laps: Option<&mut Laps>| {
            match (&mut *self.renderers.shown(), &mut self.gpu_canvas) {
                (Renderer::Gpu(renderer), Some(canvas)) => canvas.show(renderer, scene, size, laps)?,
                (Renderer::Cpu(renderer), _) => self.cpu_canvas.show(renderer, scene, size, laps),
                (Renderer::Gpu(_), None) => {}
            }
            Ok(())
        };
        let shown = self.playing.show(UVec2::new(width, height), &mut show);
        self.playing.rest();
        shown.map(drop).map_err(thrown)
    }

    /// Notes what a frame cost, for the render scale to follow. `waited` says that it held a wait for the display.
    pub fn note(&mut self, took: f64, period: f64, waited: bool) {
        self.playing.note(FrameTime { took: time(took), period: time(period), waited });
    }

    /// The next so many moments of sound, each as a left and a right sample.
    pub fn mix(&mut self, frames: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * frames];
        if let Some(mixer) = self.playing.session.mixer() {
            mixer.render(&mut samples);
        }
        samples
    }

    /// Whether the player is on his way to another room.
    #[wasm_bindgen(getter, js_name = isLeaving)]
    pub fn is_leaving(&self) -> bool {
        self.playing.session.sim().ticks_to_crossing().is_some()
    }

    /// Whether he has chosen to quit.
    #[wasm_bindgen(getter, js_name = wantsQuit)]
    pub fn wants_quit(&self) -> bool {
        self.playing.session.wants_quit()
    }

    /// Whether the game is to fill the screen.
    #[wasm_bindgen(js_name = wantsFullScreen)]
    pub fn wants_full_screen(&mut self) -> bool {
        self.playing.session.settings().is_on(Setting::FullScreen)
    }

    /// Tells it whether it does.
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(&mut self, fills: bool) {
        self.playing.session.settings().set_for_now(Setting::FullScreen, fills.into());
    }

    /// The state of play as `embercast sim --json` gives it, with the open `menu` and its selected `row`, the `notice` that
    /// shows, and the render `scale`.
    pub fn state(&mut self) -> String {
        let scale = self.playing.render_scale();
        let session = &mut self.playing.session;
        let settings = session.settings().clone();
        let mut state = report(session.game(), session.sim(), &settings);
        let (menu, row) = session.menu().map(|[menu, row]| (menu, row)).unzip();
        state["menu"] = json!(menu);
        state["row"] = json!(row);
        state["notice"] = json!(session.notice());
        state["scale"] = json!(scale);
        state.to_string()
    }
}
