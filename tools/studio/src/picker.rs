//! The system's own dialog for choosing files. It runs beside the studio's frames, so the window stays alive.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Poll, Waker};
use std::time::Duration;

use egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

/// How often an open dialog is asked whether it has an answer.
const POLL: Duration = Duration::from_millis(100);

type Answer = Pin<Box<dyn Future<Output = Vec<FileHandle>>>>;

#[derive(Default)]
pub(crate) struct Picker {
    /// With what it was opened for.
    open: Option<(&'static str, Answer)>,
}

impl Picker {
    pub(crate) fn files(&mut self, purpose: &'static str, called: &str, endings: &[&str]) {
        // Some dialogs match endings in one letter case only.
        let endings: Vec<String> =
            endings.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]).collect();
        let picked = AsyncFileDialog::new().set_title(purpose).add_filter(called, &endings).pick_files();
        self.open = Some((purpose, Box::pin(async { picked.await.unwrap_or_default() })));
    }

    pub(crate) fn folder(&mut self, purpose: &'static str, start: &Path) {
        let start = start.ancestors().find(|folder| folder.is_dir()).unwrap_or(start);
        let picked = AsyncFileDialog::new().set_title(purpose).set_directory(start).pick_folder();
        self.open = Some((purpose, Box::pin(async { Vec::from_iter(picked.await) })));
    }

    /// What was chosen, in the one frame in which the dialog for this purpose ends.
    pub(crate) fn take(&mut self, context: &Context, purpose: &str) -> Vec<PathBuf> {
        let Some((_, answer)) = self.open.as_mut().filter(|(own, _)| *own == purpose) else {
            return Vec::new();
        };
        let Poll::Ready(picked) = answer.as_mut().poll(&mut std::task::Context::from_waker(Waker::noop()))
        else {
            context.request_repaint_after(POLL);
            return Vec::new();
        };
        self.open = None;
        picked.iter().map(|file| file.path().to_owned()).collect()
    }
}
