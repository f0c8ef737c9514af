//! The recording that is being made of a game, and the one that is being replayed in it.

use std::path::{Path, PathBuf};

use embercast_files::write_file;
use embercast_sim::{Input, InputFile, Recorder, Sim};
use embercast_system::background::{Background, Priority, Task};
use embercast_world::Problem;

/// Ticks from one writing of a recording to the next, so that a crash loses little of it.
const WRITE_EVERY: u64 = 1800;

pub(crate) struct Recording {
    pub(crate) file: PathBuf,
    recorder: Recorder,
    /// The tick at which it was last written, or began to be.
    written_at: u64,
    writing: Option<Task<Result<(), Problem>>>,
}

impl Recording {
    /// Writes its start at once, so that a file which can't be written is found before anything is played.
    pub(crate) fn start(file: PathBuf, recorder: Recorder, sim: &Sim) -> Result<Self, Problem> {
        let mut recording = Self { file, recorder, written_at: sim.ticks(), writing: None };
        recording.write(sim)?;
        Ok(recording)
    }

    /// Notes the tick that has just run.
    pub(crate) fn add(&mut self, input: &Input, sim: &Sim) {
        self.recorder.add(input, sim);
    }

    /// Has it written in the background when that is due, and gives how the last such writing went.
    pub(crate) fn follow(&mut self, sim: &Sim, background: &Background) -> Result<(), Problem> {
        if self.writing.is_none() && sim.ticks() >= self.written_at + WRITE_EVERY {
            self.written_at = sim.ticks();
            let file = self.file.clone();
            let text = self.recorder.text(sim);
            self.writing = Some(background.start(Priority::Usual, move || write(&file, &text)));
        }
        let Some(written) = self.writing.as_mut().and_then(Task::take) else { return Ok(()) };
        self.writing = None;
        written
    }

    /// Writes it as far as it has come.
    pub(crate) fn write(&mut self, sim: &Sim) -> Result<(), Problem> {
        // An earlier text must not land on top of this one.
        self.writing.take().and_then(|mut task| task.wait());
        write(&self.file, &self.recorder.text(sim))
    }
}

fn write(file: &Path, text: &str) -> Result<(), Problem> {
    write_file(file, text.as_bytes(), Recorder::SIGNATURE.as_bytes())
}

/// It gives the ticks' input in place of the player, until it ends or goes out of step.
#[derive(Default)]
pub(crate) struct Replay {
    running: Option<(InputFile, Box<dyn Iterator<Item = Input>>)>,
    out_of_step: Option<Problem>,
    /// Whether its input counts as the player's own.
    stands_in: bool,
}

impl Replay {
    pub(crate) fn start(file: Option<InputFile>, sim: &Sim) -> Result<Self, Problem> {
        let Some(file) = file else { return Ok(Self::default()) };
        file.verify(0, sim)?;
        Ok(Self { running: Some((file.clone(), Box::new(file.inputs()))), ..Self::default() })
    }

    pub(crate) fn standing_in(inputs: Box<dyn Iterator<Item = Input>>) -> Self {
        Self { running: Some((InputFile::default(), inputs)), out_of_step: None, stands_in: true }
    }

    /// To watch a recording must not replace the player's autosaves.
    pub(crate) fn allows_saves(&self) -> bool {
        self.stands_in || !self.is_running()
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
