//! The studio's window: the welcome page or an open project, and the ways from one project to another.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{CentralPanel, ColorImage, Context, Pos2, RichText, Ui, ViewportBuilder, ViewportCommand};
use egui_dock::DockState;
use embercast_files::{read_bytes, write_file};
use embercast_world::limits;

use crate::dialogs::{self, Answer};
use crate::document::settings_file;
use crate::editor::{Editor, Tab};
use crate::error::brief;
use crate::panels;
use crate::text::{Address, Data};
use crate::wish::{Leaving, Starting, Wish};
use crate::{Setup, menus, theme};

const RECENT_FILE: &str = "recent.json";
const MOST_RECENT: usize = 10;

/// The editor.
pub struct Studio {
    setup: Rc<Setup>,
    editor: Option<Editor>,
    dock: DockState<Tab>,
    recent: Vec<PathBuf>,
    starting: Option<Starting>,
    /// What waits for an answer about unsaved work.
    leaving: Option<Leaving>,
    may_close: bool,
    /// Why the last project could not be opened or made.
    error: String,
    /// Empty until the first frame.
    title: String,
}

impl Studio {
    /// A studio that shows its welcome page.
    pub fn new(setup: Setup) -> Self {
        let recent = read_bytes(&setup.folder.join(RECENT_FILE), limits::TEXT_BYTES).ok();
        Self {
            recent: recent.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default(),
            setup: Rc::new(setup),
            editor: None,
            dock: panels::layout(),
            starting: None,
            leaving: None,
            may_close: false,
            error: String::new(),
            title: String::new(),
        }
    }

    /// Opens a project or a room in place of the open one, which stays if that fails.
    pub fn open(&mut self, path: &Path) -> Result<(), embercast_world::Problem> {
        let mut editor = Editor::open(self.setup.clone(), path)?;
        if let Some(left) = self.editor.take() {
            left.recovery.discard();
            editor.recovered.take_if(|_| left.document.game() == editor.document.game());
        }
        let game = editor.document.game();
        self.recent.retain(|known| *known != game);
        self.recent.insert(0, game);
        self.recent.truncate(MOST_RECENT);
        // The list is a convenience, and no reason to refuse a project.
        _ = std::fs::create_dir_all(&self.setup.folder);
        _ = serde_json::to_vec(&self.recent)
            .map(|list| write_file(&self.setup.folder.join(RECENT_FILE), &list, b"["));
        self.editor = Some(editor);
        Ok(())
    }

    /// Shows it in a window, until that is closed.
    pub fn run(self) -> Result<(), eframe::Error> {
        let viewport =
            ViewportBuilder::default().with_inner_size([1600.0, 900.0]).with_min_inner_size([800.0, 500.0]);
        let mut options = eframe::NativeOptions { viewport, ..Default::default() };
        // Dithering would change the viewport's pixels.
        options.dithering = false;
        if cfg!(windows) {
            crate::adapter::take_one_that_opens(&mut options);
        }
        let start: eframe::AppCreator<'_> = Box::new(|_| {
            embercast_window::close_windows_on_quit();
            Ok(Box::new(self))
        });
        eframe::run_native("Embercast Studio", options, start)
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.name_the_window(&context);
        let is_asking = self.starting.is_some() || self.leaving.is_some();
        let mut wish = match &mut self.editor {
            Some(editor) => {
                let wish = menus::show(ui, editor, &self.recent, is_asking);
                CentralPanel::no_frame().show(ui, |ui| panels::show(ui, &mut self.dock, editor));
                dialogs::show(&context, editor);
                editor.follow(&context);
                wish
            }
            None => CentralPanel::default_margins().show(ui, |ui| self.welcome(ui)).inner,
        };
        if context.input(|input| input.viewport().close_requested()) && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            wish = Some(Wish::Leave(Leaving::Quit));
        }
        if self.leaving.is_none() {
            wish = dialogs::starting(&context, &mut self.starting, &self.error).map(Wish::Leave).or(wish);
        }
        match wish {
            Some(Wish::Leave(leaving)) => self.leaving = Some(leaving),
            Some(Wish::Ask(starting)) => {
                self.starting = Some(starting);
                self.error.clear();
            }
            Some(Wish::ResetLayout) => self.dock = panels::layout(),
            None => {}
        }
        self.leave(&context);
    }

    fn name_the_window(&mut self, context: &Context) {
        if self.title.is_empty() {
            theme::apply(context);
        }
        let project = self.editor.as_ref().map(|editor| {
            let mark = if editor.document.unsaved().is_empty() { "" } else { "*" };
            format!("{}{mark} - ", editor.document.game().file_name().unwrap_or_default().display())
        });
        let title = project.unwrap_or_default() + "Embercast Studio";
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn welcome(&self, ui: &mut Ui) -> Option<Wish> {
        let mut wish = None;
        ui.add_space(ui.available_height() / 4.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new("Embercast Studio").size(34.0).color(theme::SELECTED));
            ui.add_space(20.0);
            for (label, starting) in
                [("New project", Starting::new_project()), ("Open project", Starting::open())]
            {
                if ui.add_sized([240.0, 32.0], egui::Button::new(label)).clicked() {
                    wish = Some(Wish::Ask(starting));
                }
            }
            ui.add_space(20.0);
            for path in self.recent.iter().filter(|path| ui.link(path.to_string_lossy()).clicked()) {
                wish = Some(Wish::Leave(Leaving::Open(path.clone())));
            }
            ui.colored_label(theme::BAD, &self.error);
        });
        wish
    }

    /// Goes on with what the user wants, once nothing is unsaved or he has said that it may go.
    fn leave(&mut self, context: &Context) {
        // An export that was ended half way would leave its staged files behind.
        let is_exporting = self.editor.as_ref().is_some_and(|editor| editor.running.export.is_some());
        let Some(leaving) = self.leaving.take_if(|_| !is_exporting) else { return };
        if let Some(editor) = self.editor.as_mut().filter(|editor| !editor.document.unsaved().is_empty()) {
            match dialogs::unsaved(context, &editor.document) {
                None => return self.leaving = Some(leaving),
                Some(Answer::Save) if editor.save() => {}
                Some(Answer::Discard) => editor.recovery.discard(),
                Some(Answer::Save | Answer::Cancel) => return,
            }
        }
        let arrived = match leaving {
            Leaving::Quit => {
                self.editor
                    .iter()
                    .filter(|editor| editor.recovered.is_none())
                    .for_each(|it| it.recovery.discard());
                self.editor = None;
                self.may_close = true;
                return context.send_viewport_cmd(ViewportCommand::Close);
            }
            Leaving::Open(path) => self.open(&path),
            Leaving::New { folder, peaceful } => embercast_modkit::start_project(&folder, None)
                .and_then(|_| self.open(&folder))
                .map(|()| self.editor.iter_mut().for_each(|editor| set_peaceful(editor, peaceful))),
        };
        self.error = arrived.err().map_or(String::new(), |problem| brief(&problem));
        match &mut self.editor {
            _ if self.error.is_empty() => self.starting = None,
            Some(editor) => {
                editor.complain(self.error.clone());
                editor.recovery.renew();
            }
            None => {}
        }
    }

    /// Whether the preview, the problems, and any build or export have caught up with the last edit.
    pub fn is_settled(&self) -> bool {
        self.editor.as_ref().is_none_or(|editor| {
            editor.preview.stopped.is_some()
                || editor.preview.is_current(&editor.document)
                    && editor.running.is_idle(editor.preview.version)
        })
    }

    /// What the viewport shows.
    pub fn viewport(&self) -> Option<&ColorImage> {
        Some(&self.editor.as_ref()?.preview.frame.as_ref()?.image)
    }

    /// Where on the screen the grid shows a place of the room, which is given in cells.
    pub fn on_the_grid(&self, place: [f64; 2]) -> Option<Pos2> {
        Some(self.editor.as_ref()?.map.view?.to_screen(place))
    }
}

fn set_peaceful(editor: &mut Editor, peaceful: bool) {
    let file = settings_file(editor.document.texts()).unwrap_or_default();
    editor.edit("peaceful", None, |draft| {
        draft.toml(&file, |toml| toml.set(&Address::of("peaceful"), &Data::Flag(peaceful)))
    });
    editor.save();
    editor.document.forget_history();
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
