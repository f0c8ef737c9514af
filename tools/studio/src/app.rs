//! The studio's window: the welcome page or an open project, and the ways from one project to another.

use std::path::Path;
use std::rc::Rc;

use egui::{CentralPanel, ColorImage, Context, Pos2, RichText, Ui, ViewportBuilder, ViewportCommand};

use crate::dialogs::{self, Answer};
use crate::document::settings_file;
use crate::editor::Editor;
use crate::editor::lens::Lens;
use crate::error::brief;
use crate::fonts::LentFonts;
use crate::panels;
use crate::preferences::Preferences;
use crate::room::{Cell, rooms};
use crate::text::{Address, Data};
use crate::wish::{Leaving, Starting, Template, Wish};
use crate::{Setup, menus, theme};

/// Seconds from one look at the layout and the project's fonts to the next.
const ROUND: f64 = 1.0;

/// The editor.
pub struct Studio {
    setup: Rc<Setup>,
    editor: Option<Editor>,
    preferences: Preferences,
    fonts: LentFonts,
    last_round: f64,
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
        Self {
            preferences: Preferences::read(&setup.folder),
            setup: Rc::new(setup),
            editor: None,
            fonts: LentFonts::default(),
            last_round: f64::MIN,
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
        self.preferences.note_opened(editor.document.game());
        editor.viewing.is_still = self.preferences.layout.is_still;
        self.editor = Some(editor);
        Ok(())
    }

    /// Shows it in a window, until that is closed.
    pub fn run(self) -> Result<(), eframe::Error> {
        let layout = &self.preferences.layout;
        let viewport = ViewportBuilder::default()
            .with_min_inner_size([800.0, 500.0])
            .with_clamp_size_to_monitor_size(true);
        let viewport = viewport.with_inner_size(layout.window).with_maximized(layout.is_maximized);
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
                editor.preview.listen(&context, &mut editor.log);
                let wish = menus::show(ui, editor, &self.preferences.recent, is_asking);
                CentralPanel::no_frame()
                    .show(ui, |ui| panels::show(ui, &mut self.preferences.layout.dock, editor));
                dialogs::show(&context, editor);
                editor.follow(&context);
                wish
            }
            None => CentralPanel::default_margins().show(ui, |ui| self.welcome(ui)).inner,
        };
        if wish.is_some()
            || context.time() - self.last_round >= ROUND
            || context.input(|input| input.viewport().close_requested())
        {
            self.go_round(&context);
        }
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
            Some(Wish::ResetLayout) => self.preferences.layout.dock = panels::layout(),
            None => {}
        }
        self.leave(&context);
    }

    fn go_round(&mut self, context: &Context) {
        let Some(editor) = &self.editor else { return };
        self.last_round = context.time();
        self.fonts.follow(context, editor.document.root());
        let layout = &mut self.preferences.layout;
        layout.is_still = editor.viewing.is_still;
        layout.is_maximized = context.input(|input| input.viewport().maximized).unwrap_or(false);
        if !layout.is_maximized {
            layout.window = (context.content_rect().size() * context.zoom_factor()).into();
        }
        self.preferences.keep_layout();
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
            for path in
                self.preferences.recent.iter().filter(|path| ui.link(path.to_string_lossy()).clicked())
            {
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
            Leaving::New { folder, template } => {
                let name = if let Template::Game(name) = template { Some(name) } else { None };
                let opened = embercast_modkit::start_project(&folder, name).and_then(|_| self.open(&folder));
                opened.map(|()| self.editor.iter_mut().for_each(|editor| adapt(editor, template)))
            }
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
                || editor.preview.is_settled(&editor.document) && editor.is_idle()
        })
    }

    /// What the viewport shows.
    pub fn viewport(&self) -> Option<&ColorImage> {
        Some(&self.editor.as_ref()?.preview.viewport.frame.as_ref()?.image)
    }

    /// What the screen panel shows.
    pub fn screen(&self) -> Option<&ColorImage> {
        Some(&self.editor.as_ref()?.preview.screen.frame.as_ref()?.image)
    }

    /// Where on the screen the viewport shows a place of the room, which is given in cells.
    pub fn in_the_viewport(&self, place: [f64; 3]) -> Option<Pos2> {
        Lens::Within(self.editor.as_ref()?.perspective?).show(place)
    }

    /// Where on the screen the grid shows a place of the room, which is given in cells.
    pub fn on_the_grid(&self, place: [f64; 2]) -> Option<Pos2> {
        Some(self.editor.as_ref()?.map.view?.to_screen(place))
    }
}

/// Makes a project that has just been written into one of the templates that only the studio has.
fn adapt(editor: &mut Editor, template: Template) {
    const FIRST_ROOM: Cell = [20, 16];
    let file = settings_file(editor.document.texts()).unwrap_or_default();
    editor.edit("start", None, |draft| match template {
        Template::Game(_) => Ok(()),
        Template::Shrine { peaceful } => {
            draft.toml(&file, |toml| toml.set(&Address::of("peaceful"), &Data::Flag(peaceful)))
        }
        Template::Empty => {
            draft.texts.retain(|path, _| *path == file);
            rooms::add(draft, "first", FIRST_ROOM)?;
            rooms::move_start(draft, |_| true, "first")
        }
    });
    editor.save();
    editor.document.forget_history();
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
