//! A project's text files while they are edited, and the history of those edits.

mod disk;
mod imports;
mod recovery;
mod stored;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use disk::{Stamp, stamp};
use egui::Id;
use embercast_world::folded;
pub(crate) use imports::Imported;
pub(crate) use recovery::Recovery;
use stored::Stored;

use crate::error::EditError;
use crate::text::Toml;

/// The oldest steps are forgotten when the history's texts come to more than this.
const HISTORY_BYTES: usize = 512 << 20;

/// Each file's text, by its path in the project.
pub(crate) type Texts = BTreeMap<PathBuf, Arc<str>>;
/// New texts for some files. A file with none is removed.
pub(crate) type Changes = Vec<(PathBuf, Option<Arc<str>>)>;

/// One thing to undo.
#[derive(Debug)]
struct UndoStep {
    label: String,
    before: Changes,
    after: Changes,
    /// The pictures, sounds and fonts that it put in the project's folder.
    imported: Vec<Imported>,
}

#[derive(Debug, Default)]
pub(crate) struct Document {
    root: PathBuf,
    /// The one file, if it is a room outside any project.
    lone: Option<PathBuf>,
    texts: Texts,
    /// Each file as it was last read or written.
    saved: BTreeMap<PathBuf, Stored>,
    /// Each file as it was last read: what gives a save its encoding and its line ends.
    styles: BTreeMap<PathBuf, Stored>,
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    /// Files that have changed both here and outside.
    conflicts: BTreeSet<PathBuf>,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
    /// The drag or the typing that made the last step, while it goes on.
    gesture: Option<Id>,
    revision: u64,
}

/// The files, while one edit changes them.
#[derive(Debug)]
pub(crate) struct Draft {
    pub(crate) texts: Texts,
}

impl Draft {
    pub(crate) fn toml<T>(
        &mut self,
        path: &Path,
        edit: impl FnOnce(&mut Toml) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        let named = |why: EditError| EditError::InFile(path.to_owned(), Box::new(why));
        let text = self.texts.get(path).ok_or_else(|| named(EditError::Gone("file")))?;
        let mut toml = Toml::parse(text).map_err(named)?;
        let result = edit(&mut toml).map_err(named)?;
        self.texts.insert(path.to_owned(), toml.text().into());
        Ok(result)
    }

    pub(crate) fn rooms(&self) -> Vec<PathBuf> {
        self.texts.keys().filter(|path| is_in(path, "rooms")).cloned().collect()
    }

    /// Adds a file, unless there is one of its name in any letter case.
    pub(crate) fn create(&mut self, path: PathBuf, text: Arc<str>) -> Result<(), EditError> {
        let lower = |path: &Path| path.to_string_lossy().to_lowercase();
        if self.texts.keys().any(|other| lower(other) == lower(&path)) {
            return Err(EditError::FileExists(path));
        }
        self.texts.insert(path, text);
        Ok(())
    }
}

/// Whether a file is directly in the project's folder called `folder`.
pub(crate) fn is_in(path: &Path, folder: &str) -> bool {
    path.parent().is_some_and(|parent| parent.as_os_str().eq_ignore_ascii_case(folder))
}

pub(crate) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gob"))
}

/// The project's `game.toml`.
pub(crate) fn settings_file(texts: &Texts) -> Option<PathBuf> {
    texts.keys().find(|path| path.as_os_str().eq_ignore_ascii_case("game.toml")).cloned()
}

impl Document {
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn lone(&self) -> Option<&Path> {
        self.lone.as_deref()
    }

    /// What a command would call it.
    pub(crate) fn game(&self) -> PathBuf {
        self.lone.as_ref().map_or(self.root.clone(), |file| self.root.join(file))
    }

    pub(crate) fn texts(&self) -> &Texts {
        &self.texts
    }

    pub(crate) fn rooms(&self) -> Vec<PathBuf> {
        self.texts.keys().filter(|path| self.lone() == Some(path) || is_in(path, "rooms")).cloned().collect()
    }

    /// The id of the room that `game.toml` starts in, folded.
    pub(crate) fn start(&self) -> Option<String> {
        let settings = Toml::parse(&self.texts[&settings_file(&self.texts)?]).ok()?;
        settings.data().text_of("start").map(folded)
    }

    /// A number that changes whenever a text does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_unsaved(&self, path: &Path) -> bool {
        self.texts.get(path) != self.saved.get(path).map(|saved| &saved.text)
    }

    /// What a save would write and remove.
    pub(crate) fn unsaved(&self) -> Changes {
        let paths: BTreeSet<&PathBuf> = self.texts.keys().chain(self.saved.keys()).collect();
        let unsaved = paths.into_iter().filter(|path| self.is_unsaved(path));
        unsaved.map(|path| (path.clone(), self.texts.get(path).cloned())).collect()
    }

    /// Makes one edit, or with an error none.
    ///
    /// While a `gesture` goes on, each of its edits takes the place of the last and starts from the same files. So a
    /// drag is one step, and leaves no trace of the values that it passed through.
    pub(crate) fn edit<T>(
        &mut self,
        label: &str,
        gesture: Option<Id>,
        edit: impl FnOnce(&mut Draft) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        let goes_on = gesture.is_some() && gesture == self.gesture;
        let mut start = self.texts.clone();
        if let Some(last) = self.done.last().filter(|_| goes_on) {
            apply(&mut start, &last.before);
        }
        let mut draft = Draft { texts: start.clone() };
        let result = edit(&mut draft)?;
        if draft.texts == self.texts {
            return Ok(result);
        }
        if goes_on {
            self.done.pop();
        }
        let paths: BTreeSet<&PathBuf> = start.keys().chain(draft.texts.keys()).collect();
        let changed = paths.iter().copied().filter(|path| start.get(*path) != draft.texts.get(*path));
        let of =
            |texts: &Texts| changed.clone().map(|path| (path.clone(), texts.get(path).cloned())).collect();
        let step = UndoStep {
            label: label.to_owned(),
            before: of(&start),
            after: of(&draft.texts),
            imported: Vec::new(),
        };
        self.gesture = gesture.filter(|_| !step.after.is_empty());
        self.done.extend(Some(step).filter(|step| !step.after.is_empty()));
        self.undone.clear();
        self.texts = draft.texts;
        self.revision += 1;
        self.forget_the_oldest();
        Ok(result)
    }

    /// Makes one edit that gives files new texts.
    pub(crate) fn replace(&mut self, label: &str, gesture: Option<Id>, changes: &Changes) {
        _ = self.edit(label, gesture, |draft| {
            apply(&mut draft.texts, changes);
            Ok(())
        });
    }

    /// Puts some files in the project's folder at once, and adds some new texts, as one step. It adds all or nothing.
    pub(crate) fn import(&mut self, files: Vec<Imported>, texts: Texts) -> Result<(), EditError> {
        let mut draft = Draft { texts: self.texts.clone() };
        texts.iter().try_for_each(|(path, text)| draft.create(path.clone(), text.clone()))?;
        for (done, file) in files.iter().enumerate() {
            file.put(&self.root)
                .inspect_err(|_| files[..done].iter().for_each(|it| it.take_away(&self.root)))?;
        }
        let before = texts.keys().map(|path| (path.clone(), None)).collect();
        let after: Changes = texts.into_iter().map(|(path, text)| (path, Some(text))).collect();
        self.revisit(&after);
        self.done.push(UndoStep { label: "add files".into(), before, after, imported: files });
        self.undone.clear();
        Ok(())
    }

    /// Makes the files as they now are the first that undo can go back to.
    pub(crate) fn forget_history(&mut self) {
        self.done.clear();
    }

    fn forget_the_oldest(&mut self) {
        let mut bytes = 0;
        let is_too_much = |step: &UndoStep| {
            bytes += step.before.iter().flat_map(|(_, text)| text).map(|text| text.len()).sum::<usize>();
            bytes > HISTORY_BYTES
        };
        if let Some(first_kept) = self.done.iter().rposition(is_too_much) {
            self.done.drain(..first_kept);
        }
    }

    pub(crate) fn gesture(&self) -> Option<Id> {
        self.gesture
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// What undo and redo would do.
    pub(crate) fn next_steps(&self) -> [Option<&str>; 2] {
        [&self.done, &self.undone].map(|steps| steps.last().map(|step| &*step.label))
    }

    /// Takes back the last step, and gives the files that it had changed.
    pub(crate) fn undo(&mut self) -> Option<Vec<PathBuf>> {
        let step = self.done.pop()?;
        let paths = self.revisit(&step.before);
        step.imported.iter().for_each(|file| file.take_away(&self.root));
        self.undone.push(step);
        Some(paths)
    }

    pub(crate) fn redo(&mut self) -> Option<Vec<PathBuf>> {
        let step = self.undone.pop()?;
        let paths = self.revisit(&step.after);
        // A file that can't be put back is reported by the check, if anything uses it.
        step.imported.iter().for_each(|file| _ = file.put(&self.root));
        self.done.push(step);
        Some(paths)
    }

    fn revisit(&mut self, changes: &Changes) -> Vec<PathBuf> {
        apply(&mut self.texts, changes);
        self.gesture = None;
        self.revision += 1;
        changes.iter().map(|(path, _)| path.clone()).collect()
    }
}

fn apply(texts: &mut Texts, changes: &Changes) {
    for (path, text) in changes {
        match text {
            Some(text) => texts.insert(path.clone(), text.clone()),
            None => texts.remove(path),
        };
    }
}
