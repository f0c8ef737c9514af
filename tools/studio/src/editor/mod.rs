//! One open project: its document, what is selected in it, and the state of each panel.

mod gestures;
pub(crate) mod handles;
pub(crate) mod importing;
pub(crate) mod lens;
pub(crate) mod map;
mod painting;
mod placing;
pub(crate) mod pointer;
mod question;
mod raising;
mod running;
mod selecting;
mod selection;
mod shown;
mod tabs;
pub(crate) mod testing;
pub(crate) mod tools;
mod viewing;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, Id};
use embercast_world::{Problem, folded};
pub(crate) use question::{Dialog, Export, Question, Target};
use running::Running;
pub(crate) use selection::Selection;
pub(crate) use shown::Shown;
use tabs::{Browser, Code, Screen};
pub(crate) use tabs::{OF_A_MOD, Shelf, Tab};
use viewing::Viewing;

use crate::Setup;
use crate::document::{Changes, Document, Draft, Recovery};
use crate::error::{EditError, brief};
use crate::jobs::Log;
use crate::preview::{Eye, Preview};
use crate::room::solids::Solids;
use crate::room::{Sheet, legend, rooms};
use crate::text::{Address, Toml};

/// Seconds from one look at the disk, and one recovery copy, to the next.
const ROUND: f64 = 1.0;
const MOVING_CELLS: &str = "move cells";
const SAVED: &str = "Saved.";

/// What the edits of one drag have in common, so that they are one step.
fn drag_gesture() -> Option<Id> {
    Some(Id::unique("drag"))
}

/// What a shortcut asks for that would cut a drag in two, and so waits for its end.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chore {
    Save,
    Undo,
    Redo,
}

pub(crate) struct Editor {
    pub(crate) setup: Rc<Setup>,
    pub(crate) document: Document,
    pub(crate) recovery: Recovery,
    /// What an earlier run left unsaved, until the user has said what is to become of it.
    pub(crate) recovered: Option<Changes>,
    last_round: f64,
    pub(crate) preview: Preview,
    pub(crate) running: Running,
    pub(crate) log: Log,
    /// The last thing said, and whether it was a complaint.
    pub(crate) status: (String, bool),
    pub(crate) dialog: Option<Dialog>,
    /// A panel to bring to the front.
    pub(crate) wanted_tab: Option<Tab>,
    /// The file of the room that is shown.
    pub(crate) room: PathBuf,
    shown: Option<Rc<Shown>>,
    /// For each room, the entries that the studio has added to its legends.
    added_entries: BTreeMap<PathBuf, HashSet<Address>>,
    /// The one that the grid shows.
    pub(crate) storey: usize,
    pub(crate) selection: Selection,
    /// The pointer, while it is over the grid or the viewport.
    pub(crate) hovered: Option<pointer::Pointer>,
    drag: Option<gestures::Drag>,
    pub(crate) chores: Vec<Chore>,
    raising: Option<raising::Raising>,
    pub(crate) viewing: Viewing,
    /// How the viewport last showed the room.
    pub(crate) perspective: Option<lens::Perspective>,
    pub(crate) testing: testing::Testing,
    pub(crate) screen: Screen,
    pub(crate) picker: crate::picker::Picker,
    pub(crate) eye: Eye,
    pub(crate) map: map::Map,
    pub(crate) tools: tools::Tools,
    pub(crate) browser: Browser,
    pub(crate) code: Code,
    pub(crate) api_search: String,
}

impl Editor {
    pub(crate) fn open(setup: Rc<Setup>, path: &Path) -> Result<Self, Problem> {
        let (document, mut unread) = Document::open(path)?;
        let recovery = Recovery::of(&document, &setup.folder);
        let start = document.start();
        let all = document.rooms();
        let real = embercast_disk::real_path(path).ok();
        let named = all.iter().find(|room| real == Some(document.root().join(room)));
        let room = named.or(all.iter().find(|room| Some(folded(&rooms::id(room))) == start)).or(all.first());
        let mut editor = Self {
            room: room.cloned().unwrap_or_default(),
            recovered: unread.keep(recovery.left()).flatten(),
            setup,
            document,
            recovery,
            last_round: f64::MIN,
            preview: Preview::default(),
            running: Running::default(),
            log: Log::default(),
            status: Default::default(),
            dialog: None,
            wanted_tab: None,
            shown: None,
            added_entries: BTreeMap::new(),
            storey: 0,
            selection: Selection::Room,
            hovered: None,
            drag: None,
            chores: Vec::new(),
            raising: None,
            viewing: Viewing::default(),
            perspective: None,
            testing: testing::Testing::default(),
            screen: Screen::default(),
            picker: crate::picker::Picker::default(),
            eye: Eye::Start,
            map: map::Map::default(),
            tools: tools::Tools::default(),
            browser: Browser::default(),
            code: Code::default(),
            api_search: String::new(),
        };
        editor.say(format!("Opened {}.", editor.document.game().display()));
        unread.iter().for_each(|problem| editor.complain(brief(problem)));
        Ok(editor)
    }

    pub(crate) fn say(&mut self, message: String) {
        self.log.say(&message);
        self.status = (message, false);
    }

    pub(crate) fn complain(&mut self, message: String) {
        if self.status.0 != message {
            self.log.say(&format!("error: {message}"));
        }
        self.status = (message, true);
    }

    /// What is done once a frame, after the panels.
    pub(crate) fn follow(&mut self, context: &Context) {
        let is_typing = context.memory(|memory| memory.focused()) == self.document.gesture();
        self.raising.take_if(|raising| !raising.goes_on(context.time(), context.pointer_hover_pos()));
        if !is_typing && self.raising.is_none() && !context.input(|input| input.pointer.any_down()) {
            self.drag = None;
            self.document.end_gesture();
        }
        if !context.input(|input| input.pointer.any_down()) {
            for chore in std::mem::take(&mut self.chores) {
                match chore {
                    Chore::Save => _ = self.save(),
                    Chore::Undo => self.revisit(false),
                    Chore::Redo => self.revisit(true),
                }
                context.request_repaint();
            }
        }
        if context.time() - self.last_round >= ROUND && self.recovered.is_none() {
            self.last_round = context.time();
            let mut problems = self.document.look_outside();
            problems.keep(self.recovery.keep(&self.document));
            problems.iter().for_each(|problem| self.complain(brief(problem)));
            self.preview.look_again = true;
        }
        if self.status.0 == SAVED && !self.document.unsaved().is_empty() {
            self.status.0.clear();
        }
        if !self.document.texts().contains_key(&self.room) {
            self.show_room(self.document.rooms().into_iter().next().unwrap_or_default());
        }
        match self.preview.played.take() {
            Some(Ok(message)) => self.say(message),
            Some(Err(message)) => self.complain(message),
            None => {}
        }
        self.preview.ask(context, &self.setup, &self.document, &self.room);
        self.follow_jobs(context);
        self.follow_tests(context);
        self.follow_files(context);
        let wait = if self.is_idle() { ROUND } else { ROUND / 10.0 };
        context.request_repaint_after(Duration::from_secs_f64(wait));
    }

    /// Whether no check, build, export or test is under way or due.
    pub(crate) fn is_idle(&self) -> bool {
        self.running.is_idle(self.preview.version) && self.testing.is_idle()
    }

    /// Tells whether all is now on disk.
    pub(crate) fn save(&mut self) -> bool {
        let had_changes = !self.document.unsaved().is_empty();
        let saved = self.document.save();
        match &saved {
            Ok(()) if had_changes => self.say(SAVED.into()),
            Ok(()) => {}
            Err(problem) => self.complain(format!("Not saved. {}", brief(problem))),
        }
        _ = self.recovery.keep(&self.document).map_err(|problem| self.complain(brief(&problem)));
        saved.is_ok()
    }

    pub(crate) fn show_room(&mut self, room: PathBuf) {
        if room != self.room {
            self.room = room;
            self.eye = Eye::Start;
            self.map = map::Map::default();
            self.shown = None;
            self.storey = 0;
        }
        self.selection = Selection::Room;
    }

    /// The room that is open, or why its text makes no grid.
    pub(crate) fn shown(&mut self) -> Result<Rc<Shown>, EditError> {
        let text = self.document.texts().get(&self.room).ok_or(EditError::Gone("room"))?;
        let shown = match self.shown.as_ref().filter(|shown| shown.sheet.text == *text) {
            Some(known) => known.clone(),
            None => Rc::new(Shown::read(text.clone(), self.shown.as_deref())?),
        };
        self.storey = self.storey.min(shown.sheet.top());
        Ok(self.shown.insert(shown).clone())
    }

    /// The room as a panel last read it.
    pub(crate) fn last_sheet(&self) -> Option<&Sheet> {
        self.shown.as_ref().map(|shown| &shown.sheet)
    }

    /// Makes an edit, or says why not.
    pub(crate) fn edit<T>(
        &mut self,
        label: &str,
        gesture: Option<Id>,
        edit: impl FnOnce(&mut Draft) -> Result<T, EditError>,
    ) -> Option<T> {
        self.document.edit(label, gesture, edit).map_err(|why| self.complain(why.to_string())).ok()
    }

    pub(crate) fn edit_room<T>(
        &mut self,
        label: &str,
        gesture: Option<Id>,
        edit: impl FnOnce(&mut Toml) -> Result<T, EditError>,
    ) -> Option<T> {
        self.edit_room_and(label, gesture, edit, |_, _| Ok(()))
    }

    /// An edit of the room, and then one of other files, which is told the first one's result.
    ///
    /// An entry that the studio has added to a legend goes again with its last cell, unless a script may want it.
    pub(crate) fn edit_room_and<T>(
        &mut self,
        label: &str,
        gesture: Option<Id>,
        edit: impl FnOnce(&mut Toml) -> Result<T, EditError>,
        then: impl FnOnce(&mut Draft, &T) -> Result<(), EditError>,
    ) -> Option<T> {
        let room = self.room.clone();
        let mut added = self.added_entries.remove(&room).unwrap_or_default();
        let sets_cells = self.document.texts().values().any(|text| text.contains("set_cell"));
        let result = self.edit(label, gesture, |draft| {
            let result = draft.toml(&room, |toml| {
                let before = legend::entries(&toml.data());
                let result = edit(toml)?;
                let new = legend::entries(&toml.data()).into_iter().filter(|entry| !before.contains(entry));
                // The plain ground and the plain wall give a storey its look, even where no cell has them.
                added.extend(new.filter(|entry| ![".", "#"].contains(&entry.name(entry.0.len() - 1))));
                legend::prune(toml, |entry| !sets_cells && added.contains(entry))?;
                Ok(result)
            })?;
            then(draft, &result).map(|()| result)
        });
        self.added_entries.insert(room, added);
        result
    }

    /// An edit of the room that is refused if the game could read the room before it, and can't after it.
    fn edit_soundly<T>(
        &mut self,
        label: &str,
        gesture: Option<Id>,
        edit: impl FnOnce(&mut Toml) -> Result<T, EditError>,
    ) -> Option<T> {
        let was_sound = self.shown().is_ok_and(|room| room.is_sound);
        self.edit_room(label, gesture, |toml| {
            let result = edit(toml)?;
            if was_sound {
                Solids::read(toml.text()).map_err(EditError::Unsound)?;
            }
            Ok(result)
        })
    }

    /// Undoes or redoes a step, and shows a room that it changed.
    pub(crate) fn revisit(&mut self, forward: bool) {
        let Some(label) = self.document.next_steps()[usize::from(forward)].map(str::to_owned) else { return };
        let changed = if forward { self.document.redo() } else { self.document.undo() }.unwrap_or_default();
        self.status = (format!("{} {label}.", if forward { "Redid" } else { "Undid" }), false);
        self.raising = None;
        // Cells that have gone back are no longer where the selection is.
        if label == MOVING_CELLS && self.selection.patch().is_some() {
            self.selection = Selection::Room;
        }
        self.preview.look_again = true;
        let mut rooms = self.document.rooms();
        rooms.retain(|room| changed.contains(room));
        if let Some(room) = rooms.first().filter(|_| !rooms.contains(&self.room)) {
            self.show_room(room.clone());
        }
    }
}
