//! Tells of changes in some folders.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use notify::{Config, Event, PollWatcher, RecommendedWatcher, RecursiveMode};

use crate::Change;

/// How often folders are read on a system that can't tell of changes.
const POLLING: Duration = Duration::from_millis(500);

/// Watches folders, but not the folders inside them.
pub struct Watcher {
    source: Option<Box<dyn notify::Watcher>>,
    sender: Sender<notify::Result<Event>>,
    receiver: Receiver<notify::Result<Event>>,
}

impl Default for Watcher {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { source: None, sender, receiver }
    }
}

impl Watcher {
    /// Watches these from now on. A folder may have been replaced by another of its name, so each is watched anew.
    pub fn watch(&mut self, folders: &BTreeSet<PathBuf>) {
        self.source = if folders.is_empty() {
            None
        } else {
            self.start::<RecommendedWatcher>(folders).or_else(|| self.start::<PollWatcher>(folders))
        };
    }

    /// What has happened since the last call.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let events = self.receiver.try_iter().flatten().filter(|event| !event.kind.is_access());
        events.map(|event| if event.need_rescan() { Change::Unknown } else { Change::Paths(event.paths) })
    }

    fn start<W: notify::Watcher + 'static>(
        &self,
        folders: &BTreeSet<PathBuf>,
    ) -> Option<Box<dyn notify::Watcher>> {
        let mut watcher = W::new(self.sender.clone(), Config::default().with_poll_interval(POLLING)).ok()?;
        let is_watched =
            |folder: &PathBuf| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok() || !folder.exists();
        folders.iter().all(is_watched).then(|| Box::new(watcher) as Box<dyn notify::Watcher>)
    }
}
