//! The recording that is being made of a game, and the one that is being replayed in it.

use std::path::PathBuf;

use embercast_files::write_file;
use embercast_sim::{Input, InputFile, Recorder, Sim};
use embercast_world::Problem;

/// Ticks from one writing of a recording to the next, so that a crash loses little of it.
const WRITE_EVERY: u64 = 1800;

pub(crate) struct Recording {
    pub(crate) file: PathBuf,
    recorder: Recorder,
}

impl Recording {
    /// Writes its start at once, so that a file which can't be written is found before anything is played.
    pub(crate) fn start(file: PathBuf, recorder: Recorder, sim: &Sim) -> Result<Self, Problem> {
        let recording = Self { file, recorder };
        recording.write(sim)?;
        Ok(recording)
    }

    /// Notes the tick that has just run.
    pub(crate) fn add(&mut self, input: &Input, sim: &Sim) -> Result<(), Problem> {
        self.recorder.add(input, sim);
        if sim.ticks().is_multiple_of(WRITE_EVERY) { self.write(sim) } else { Ok(()) }
    }

    /// Writes it as far as it has come.
    pub(crate) fn write(&self, sim: &Sim) -> Result<(), Problem> {
        write_file(&self.file, self.recorder.text(sim).as_bytes(), Recorder::SIGNATURE.as_bytes())
    }
}

/// It gives the ticks' input in place of the player, until it ends or goes out of step.
#[derive(Default)]
pub(crate) struct Replay {
    running: Option<(InputFile, Box<dyn Iterator<Item = Input>>)>,
    out_of_step: Option<Problem>,
}

impl Replay {
    pub(crate) fn start(file: Option<InputFile>, sim: &Sim) -> Result<Self, Problem> {
        let Some(file) = file else { return Ok(Self::default()) };
        file.verify(0, sim)?;
        Ok(Self { running: Some((file.clone(), Box::new(file.inputs()))), out_of_step: None })
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn stop(&mut self) {
        self.running = None;
    }

    /// With no more, it stops.
    pub(crate) fn next_input(&mut self) -> Option<Input> {
        let input = self.running.as_mut()?.1.next();
        if input.is_none() {
            self.stop();
        }
        input
    }

    /// Stops it if the tick that has just run is not the one that was recorded.
    pub(crate) fn verify(&mut self, sim: &Sim) -> Result<(), Problem> {
        let Some((file, _)) = &self.running else { return Ok(()) };
        file.verify(sim.ticks(), sim).inspect_err(|problem| {
            self.running = None;
            self.out_of_step = Some(problem.clone());
        })
    }

    /// Whether it has stayed in step.
    pub(crate) fn verdict(&mut self) -> Result<(), Problem> {
        self.out_of_step.take().map_or(Ok(()), Err)
    }
}
