//! One open project: its document, what is selected in it, and the state of each panel.

pub(crate) mod map;
mod question;
mod running;
mod tabs;
pub(crate) mod tools;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, Id};
use embercast_world::Problem;
pub(crate) use question::{Dialog, Question};
use running::Running;
use tabs::{Browser, Code};
pub(crate) use tabs::{Shelf, Tab};

use crate::Setup;
use crate::document::{Changes, Document, Draft, Recovery, settings_file};
use crate::error::{EditError, brief};
use crate::jobs::Log;
use crate::preview::{Eye, Preview};
use crate::room::things::{Clip, Thing};
use crate::room::{Area, Cell, Sheet, rooms};
use crate::text::{Address, Toml};

/// Seconds from one look at the disk, and one recovery copy, to the next.
const ROUND: f64 = 1.0;
const SAVED: &str = "Saved.";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    Project,
    #[default]
    Room,
    Cells(Area),
    /// Something in the room's file.
    Item(Address),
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
    sheet: Option<Rc<Sheet>>,
    pub(crate) selection: Selection,
    clip: Option<Clip>,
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
        let settings =
            settings_file(document.texts()).and_then(|file| Toml::parse(&document.texts()[&file]).ok());
        let start = settings.and_then(|toml| Some(toml.data().text_of("start")?.to_lowercase()));
        let all = document.rooms();
        let real = embercast_disk::real_path(path).ok();
        let named = all.iter().find(|room| real == Some(document.root().join(room)));
        let room =
            named.or(all.iter().find(|room| Some(rooms::id(room).to_lowercase()) == start)).or(all.first());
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
            sheet: None,
            selection: Selection::Room,
            clip: None,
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
        if !is_typing && !context.input(|input| input.pointer.any_down()) {
            self.document.end_gesture();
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
        self.preview.update(context, &self.setup, &self.document, &self.room, &mut self.log);
        self.follow_jobs(context);
        let wait = if self.running.is_idle(self.preview.version) { ROUND } else { ROUND / 10.0 };
        context.request_repaint_after(Duration::from_secs_f64(wait));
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
        }
        self.selection = Selection::Room;
    }

    /// The room that is shown, or why its text makes no grid.
    pub(crate) fn sheet(&mut self) -> Result<Rc<Sheet>, EditError> {
        let text = self.document.texts().get(&self.room).ok_or(EditError::Gone("room"))?;
        let known = self.sheet.take().filter(|sheet| sheet.text == *text);
        let sheet = known.map_or_else(|| Sheet::read(text.clone()).map(Rc::new), Ok)?;
        Ok(self.sheet.insert(sheet).clone())
    }

    /// The room as a panel last read it.
    pub(crate) fn last_sheet(&self) -> Option<&Sheet> {
        self.sheet.as_deref()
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
        let room = self.room.clone();
        self.edit(label, gesture, |draft| draft.toml(&room, edit))
    }

    /// Undoes or redoes a step, and shows a room that it changed.
    pub(crate) fn revisit(&mut self, forward: bool) {
        let Some(label) = self.document.next_steps()[usize::from(forward)].map(str::to_owned) else { return };
        let changed = if forward { self.document.redo() } else { self.document.undo() }.unwrap_or_default();
        self.status = (format!("{} {label}.", if forward { "Redid" } else { "Undid" }), false);
        let mut rooms = self.document.rooms();
        rooms.retain(|room| changed.contains(room));
        if let Some(room) = rooms.first().filter(|_| !rooms.contains(&self.room)) {
            self.show_room(room.clone());
        }
    }

    pub(crate) fn selected_thing<'a>(&self, sheet: &'a Sheet) -> Option<&'a Thing> {
        sheet
            .things
            .iter()
            .find(|thing| matches!(&self.selection, Selection::Item(item) if *item == thing.address))
    }

    /// Tells whether there was something to copy.
    pub(crate) fn copy(&mut self) -> bool {
        let clip = self.sheet().ok().and_then(|sheet| match self.selection {
            Selection::Cells(area) => Some(Clip::of_area(&sheet, area)),
            _ => self.selected_thing(&sheet).map(Clip::of_thing),
        });
        clip.map(|clip| self.clip = Some(clip)).is_some()
    }

    /// Where a paste would go: under the pointer, or else on the selected cells.
    pub(crate) fn paste_corner(&self) -> Option<Cell> {
        let selected = if let Selection::Cells(area) = self.selection { Some(area.first) } else { None };
        self.map.hovered.or(selected).filter(|_| self.clip.is_some())
    }

    pub(crate) fn paste(&mut self) {
        if let Some((clip, corner)) = self.clip.clone().zip(self.paste_corner()) {
            self.edit_room("paste", None, |toml| clip.paste(toml, corner));
        }
    }

    pub(crate) fn delete(&mut self) {
        let (room, Ok(sheet)) = (self.room.clone(), self.sheet()) else { return };
        let deleted = match self.selection.clone() {
            Selection::Cells(area) => {
                self.edit_room("delete", None, |toml| Clip::of_area(&sheet, area).clear(toml))
            }
            Selection::Item(item) if item.name(0) == "spawn" => {
                self.edit("delete", None, |draft| rooms::delete_spawn(draft, &room, item.name(1)))
            }
            Selection::Item(item) => {
                // A cutscene goes with its last mark.
                let is_last_mark = sheet.data.at(&item.start(2)).is_some_and(|it| it.list("path").len() == 1);
                self.edit_room("delete", None, |toml| {
                    toml.remove(&if is_last_mark { item.start(2) } else { item })
                })
            }
            Selection::Project | Selection::Room => None,
        };
        if deleted.is_some() {
            self.selection = Selection::Room;
        }
    }
}
