//! The questions of which project to make, or to open.

use std::path::{Path, PathBuf};

use egui::{Context, ScrollArea, Ui};
use embercast_files::Folder;

use super::{ask, line};
use crate::wish::{Leaving, Starting, Template};

const CHOOSING: &str = "Choose a folder";

pub(crate) fn starting(context: &Context, question: &mut Option<Starting>, error: &str) -> Option<Leaving> {
    let Starting { path, template, picker } = question.as_mut()?;
    if let Some(chosen) = picker.take(context, CHOOSING).pop() {
        // A new project goes inside the folder that was chosen, unless that is empty.
        let goes_inside = template.is_some() && !embercast_files::is_vacant(&chosen).unwrap_or(false);
        let name = Path::new(&*path).file_name().filter(|_| goes_inside);
        *path = name.map_or(chosen.clone(), |name| chosen.join(name)).to_string_lossy().into();
    }
    let (title, verb) =
        if template.is_some() { ("Start a project", "Create") } else { ("Open a project", "Open") };
    let answer = ask(context, title, error, &[verb, "Cancel"], |ui| {
        line(ui, "Folder", path);
        if ui.button("Browse…").clicked() {
            picker.folder(CHOOSING, Path::new(&*path));
        }
        let Some(chosen) = template else { return browse(ui, path) };
        ui.add_space(6.0);
        for template in Template::all() {
            ui.horizontal(|ui| {
                ui.radio_value(chosen, template, template.name());
                ui.weak(template.about());
            });
        }
    })?;
    let folder = PathBuf::from(&*path);
    let leaving =
        template.map_or(Leaving::Open(folder.clone()), |template| Leaving::New { folder, template });
    question.take_if(|_| answer > 0).is_none().then_some(leaving)
}

/// The folders in the one at `path`, to click through.
fn browse(ui: &mut Ui, path: &mut String) {
    let here = PathBuf::from(&*path);
    ScrollArea::vertical().max_height(220.0).auto_shrink(false).show(ui, |ui| {
        let inner =
            Folder::Disk(here.clone()).list("").into_iter().map(|name| (name.clone(), here.join(name)));
        let up = here.parent().map(|parent| (PathBuf::from(".."), parent.to_owned()));
        for (name, folder) in up.into_iter().chain(inner).filter(|(_, folder)| folder.is_dir()) {
            let mark = if folder.join("game.toml").exists() { "  (a project)" } else { "" };
            if ui.selectable_label(false, format!("{}{mark}", name.display())).clicked() {
                *path = folder.to_string_lossy().into();
            }
        }
    });
}
