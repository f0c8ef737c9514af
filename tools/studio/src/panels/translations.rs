//! The translations panel: what each language lacks, with a field to type each in.

use std::path::{Path, PathBuf};

use egui::{Button, Id, Key, Label, ScrollArea, TextEdit, Ui, vec2};
use embercast_words::Translation;
use embercast_world::{Problems, Source, stem_of};

use crate::document::is_in;
use crate::editor::{Editor, Question};
use crate::error::EditError;
use crate::preview::{Translated, Untranslated};
use crate::theme;

const ROW: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    editor.preview.wants_languages = true;
    let known = editor.preview.languages.clone();
    let languages = known.clone().and_then(Result::ok).unwrap_or_default();
    let chosen = languages.iter().find(|it| it.code == editor.browser.language).or(languages.first());
    ui.horizontal_wrapped(|ui| {
        for Translated { code, texts, missing } in &languages {
            let label = format!("{code}: {} of {texts} missing", missing.len());
            if ui.selectable_label(chosen.is_some_and(|it| it.code == *code), label).clicked() {
                editor.browser.language.clone_from(code);
                editor.browser.typed.clear();
            }
        }
        if ui.add_enabled(editor.document.lone().is_none(), Button::new("Add language…")).clicked() {
            editor.dialog = Some(Question::AddLanguage(String::new()).into());
        }
    });
    match (known, chosen) {
        (None, _) => _ = ui.weak("Gathering the texts…"),
        (Some(Err(why)), _) => {
            _ = ui.colored_label(theme::BAD, format!("The texts can't be gathered: {why}"))
        }
        (_, None) => _ = ui.weak("This game has no translation yet."),
        (_, Some(language)) if language.missing.is_empty() => _ = ui.label("Every text is translated."),
        (_, Some(language)) => missing(ui, editor, language),
    }
}

/// The project's file for a language, whether or not it is there.
fn file_of(editor: &Editor, code: &str) -> PathBuf {
    let is_it = |file: &&PathBuf| {
        is_in(file, "lang") && stem_of(file).replace('-', "_").eq_ignore_ascii_case(&code.replace('-', "_"))
    };
    editor
        .document
        .texts()
        .keys()
        .find(is_it)
        .cloned()
        .unwrap_or(Path::new("lang").join(format!("{code}.po")))
}

fn missing(ui: &mut Ui, editor: &mut Editor, language: &Translated) {
    let file = file_of(editor, &language.code);
    let text = editor.document.texts().get(&file).cloned().unwrap_or(embercast_words::EMPTY_PO.into());
    let forms = Translation::read(&Source::new("", &*text), &mut Problems::default()).plural_forms();
    let field = |text: &Untranslated| Id::unique(("translation", &text.text));
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, language.missing.len(), |ui, shown| {
        for number in shown {
            let missing = &language.missing[number];
            let count = if missing.plural.is_some() { forms } else { 1 };
            if ui.horizontal(|ui| row(ui, editor, missing, count, field(missing))).inner {
                translate(editor, &file, missing);
                if let Some(next) = language.missing.get(number + 1) {
                    ui.memory_mut(|memory| memory.request_focus(field(next).with(0)));
                }
            }
        }
    });
}

/// Tells whether its translation has been entered.
fn row(ui: &mut Ui, editor: &mut Editor, missing: &Untranslated, forms: usize, id: Id) -> bool {
    let width = ui.available_width();
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let original = ui.allocate_ui_with_layout(vec2(width * 0.45, ROW), layout, |ui| {
        ui.set_min_size(vec2(width * 0.45, ROW));
        ui.add(Label::new(missing.text.replace('\n', " ")).truncate().sense(egui::Sense::click()))
    });
    if let Some((file, line)) = missing.place.clone().filter(|_| original.inner.clicked()) {
        editor.show_code(file, line);
    }
    let typed = editor.browser.typed.entry(missing.text.clone()).or_default();
    typed.resize(forms, String::new());
    let mut is_left = false;
    for (number, form) in typed.iter_mut().enumerate() {
        let hint = if forms > 1 { format!("plural form {number}") } else { "its translation".into() };
        let field = TextEdit::singleline(form)
            .id(id.with(number))
            .hint_text(hint)
            .desired_width(width * 0.5 / forms as f32);
        let name = if forms > 1 {
            format!("Form {number} of {}", missing.text)
        } else {
            format!("Translation of {}", missing.text)
        };
        is_left |= ui.add(field).accessible_name(name).lost_focus();
    }
    is_left && typed.iter().all(|form| !form.is_empty()) && !ui.input(|input| input.key_pressed(Key::Escape))
}

fn translate(editor: &mut Editor, file: &Path, missing: &Untranslated) {
    let forms = editor.browser.typed.get(&missing.text).cloned().unwrap_or_default();
    let is_on_disk = editor.document.root().join(file).exists();
    editor.edit("translate", None, |draft| {
        let old = match draft.texts.get(file) {
            Some(text) => text,
            None if is_on_disk => {
                return Err(EditError::NotUtf8(file.to_path_buf()));
            }
            None => embercast_words::EMPTY_PO,
        };
        let new = embercast_words::with_translation(old, &missing.text, missing.plural.as_deref(), &forms);
        draft.texts.insert(file.to_owned(), new.into());
        Ok(())
    });
}
