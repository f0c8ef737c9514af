//! Runs a recording to its end with nothing drawn, as `embercast sim --replay` does.

use anyhow::Result;
use embercast_game::Game;
use embercast_player::commands::no_fault;
use embercast_sim::{Input, InputFile, Rooms, Sim};
use wasm_bindgen::prelude::*;

use crate::{exported, read_recording, thrown};

/// A recording that is being run.
#[wasm_bindgen]
pub struct Replay {
    game: Game,
    sim: Sim,
    file: InputFile,
    inputs: Box<dyn Iterator<Item = Input>>,
    played: u64,
}

impl Replay {
    fn open(path: &str) -> Result<Self> {
        let game = exported().open()?;
        let (file, start) = read_recording(&game, path)?;
        let sim = game.begin(&start)?;
        file.verify(0, &sim)?;
        Ok(Self { game, sim, inputs: Box::new(file.inputs()), file, played: 0 })
    }
}

#[wasm_bindgen]
impl Replay {
    /// Starts on the recording at a path.
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str) -> Result<Self, JsError> {
        Self::open(path).map_err(thrown)
    }

    /// Runs at most so many ticks. It fails at a hash that is not the recording's.
    pub fn run(&mut self, ticks: usize) -> Result<(), JsError> {
        for input in self.inputs.by_ref().take(ticks) {
            self.game.tick(&mut self.sim, &input);
            self.played += 1;
            no_fault(&self.sim).map_err(thrown)?;
            self.file.verify(self.played, &self.sim).map_err(thrown)?;
        }
        Ok(())
    }

    /// The ticks that have been run.
    #[wasm_bindgen(getter)]
    pub fn played(&self) -> f64 {
        self.played as f64
    }

    /// The ticks in all.
    #[wasm_bindgen(getter)]
    pub fn ticks(&self) -> f64 {
        self.file.ticks() as f64
    }

    /// The hash of the state of play.
    #[wasm_bindgen(getter)]
    pub fn hash(&self) -> String {
        format!("{:016x}", self.sim.hash())
    }
}
