//! The forms of the questions about files: where an export goes, and what added files are to be.

use std::path::Path;

use egui::{DragValue, ScrollArea, TextEdit, Ui};
use embercast_files::SpriteFrames;
use embercast_world::limits::TEXTURE_EDGE;

use super::line;
use crate::editor::importing::{Import, Role};
use crate::editor::{Editor, Export, Target};

const CHOOSING_OUTPUT: &str = "Choose an empty folder to export to";
const CHOOSING_RELEASE: &str = "Choose a release of Embercast";
const MOST_SIDES: u32 = 16;

pub(super) fn export(ui: &mut Ui, editor: &mut Editor, export: &mut Export) {
    for (purpose, field) in [(CHOOSING_OUTPUT, &mut export.output), (CHOOSING_RELEASE, &mut export.archive)] {
        if let Some(chosen) = editor.picker.take(ui.ctx(), purpose).pop() {
            *field = chosen.to_string_lossy().into();
        }
    }
    let before = export.target;
    ui.horizontal(|ui| {
        for target in Target::ALL {
            ui.radio_value(&mut export.target, target, target.name());
        }
    });
    if export.target != before {
        export.archive.clear();
        // A folder on Windows can't say that a program may be run.
        export.zipped = cfg!(windows) && !matches!(export.target, Target::HERE | Target::Web);
        if export.output == before.usual_output(&editor.document) {
            export.output = export.target.usual_output(&editor.document);
        }
    }
    line(ui, "Folder", &mut export.output);
    ui.horizontal(|ui| {
        if ui.button("Browse…").clicked() {
            editor.picker.folder(CHOOSING_OUTPUT, Path::new(&export.output));
        }
        ui.checkbox(&mut export.zipped, "As one zip file");
    });
    ui.add_space(6.0);
    let label = match export.target {
        Target::HERE | Target::Web => {
            "Another release of Embercast to take the engine from (optional)".into()
        }
        Target::System(system) => format!("The release of Embercast for {system}"),
    };
    line(ui, &label, &mut export.archive);
    if ui.button("Choose a release…").clicked() {
        editor.picker.files(CHOOSING_RELEASE, "Releases", &["zip"]);
    }
}

pub(super) fn imports(ui: &mut Ui, imports: &mut [Import]) {
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for import in imports {
            ui.push_id(import.file.clone(), |ui| one(ui, import));
            ui.separator();
        }
    });
}

fn one(ui: &mut Ui, import: &mut Import) {
    let file = import.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    ui.horizontal(|ui| {
        ui.monospace(&file);
        ui.add(TextEdit::singleline(&mut import.name)).accessible_name(format!("Name of {file}"));
    });
    ui.horizontal(|ui| match import.role {
        Role::Sound | Role::Font => _ = ui.weak(format!("{:?}", import.role)),
        _ => {
            for (role, label) in
                [(Role::Texture, "A texture"), (Role::Sprite, "A sprite"), (Role::Sheet, "A sheet of frames")]
            {
                ui.radio_value(&mut import.role, role, label);
            }
        }
    });
    let number = |ui: &mut Ui, label: &str, number: &mut u32, most: u32| {
        let label = ui.label(label);
        ui.add(DragValue::new(number).range(1..=most)).labelled_by(label.id).changed()
    };
    ui.horizontal_wrapped(|ui| {
        if import.role == Role::Sheet {
            number(ui, "Frame width", &mut import.frame[0], TEXTURE_EDGE);
            number(ui, "Frame height", &mut import.frame[1], TEXTURE_EDGE);
            number(ui, "Sides", &mut import.sides, MOST_SIDES);
        }
        let mut texels = import.texels_per_cell.unwrap_or(SpriteFrames::TEXELS_PER_CELL);
        if matches!(import.role, Role::Sprite | Role::Sheet)
            && number(ui, "Pixels to a cell", &mut texels, TEXTURE_EDGE)
        {
            import.texels_per_cell = Some(texels);
        }
    });
}
