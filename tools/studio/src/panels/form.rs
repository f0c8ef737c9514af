//! Shows a list of fields as rows of widgets, and tells which value the user has changed.

use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Align, Button, CollapsingHeader, DragValue, Id, Key, Label, Layout, PopupCloseBehavior, Response,
    RichText, ScrollArea, TextEdit, Ui, vec2,
};
use embercast_world::Colour;

use super::completion::Completion;
use crate::editor::Editor;
use crate::error::EditError;
use crate::room::shapes::BLOCKS;
use crate::room::things::degrees;
use crate::text::{Address, Data, Toml};

const ROW: f32 = 20.0;
/// The width of the button that resets a row, and of one that opens its choices.
const BUTTON: f32 = 24.0;

/// What a field holds. A number or a flag has the value that it takes when it is not set.
#[derive(Clone, Debug)]
pub(super) enum Holds {
    /// Any text, with these to choose from.
    Text(Vec<String>),
    /// A condition or some actions, whose names are completed.
    Code,
    /// A list of some of `all`, in the order in which they were ticked.
    Names {
        all: Vec<String>,
        usual: Vec<String>,
    },
    /// One of these numbers.
    Among(&'static [f64], f64),
    Number {
        usual: f64,
        least: f64,
        most: f64,
        step: f64,
    },
    Flag(bool),
    Colour(String),
    Direction,
    /// Two or three numbers.
    Vector(Vec<f64>),
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) label: String,
    /// The keys that lead to it, from the table that the form shows.
    pub(super) path: Vec<String>,
    pub(super) help: String,
    pub(super) holds: Holds,
    /// What an empty text stands for. A number that has one shows it until it is set.
    pub(super) hint: String,
    /// Whether it may be left out.
    pub(super) optional: bool,
}

impl Field {
    fn value_in<'a>(&self, table: &'a Data) -> Option<&'a Data> {
        self.path.iter().try_fold(table, |table, key| table.get(key))
    }
}

pub(super) struct Change {
    pub(super) path: Vec<String>,
    pub(super) value: Option<Data>,
    /// The widget, which is the gesture while it is dragged or typed in.
    pub(super) widget: Id,
}

impl Change {
    /// Writes it into the table at `owner`. A table on the way that is left empty goes.
    pub(super) fn write(&self, toml: &mut Toml, owner: &Address) -> Result<(), EditError> {
        let address = self.path.iter().fold(owner.clone(), |address, key| address.key(key));
        // A height is written either as `z` or as a third number of `at`.
        if self.path == ["z"] && toml.get(&owner.key("at").index(2)).is_some() {
            toml.remove(&owner.key("at").index(2))?;
        }
        // Fog may be written as its colour alone.
        if let Some(colour @ Data::Text(_)) =
            toml.get(&owner.key("fog")).filter(|_| self.path == ["fog", "distance"])
        {
            toml.set(&owner.key("fog"), &Data::table([("color", colour)]))?;
        }
        toml.put(&address, self.value.as_ref())?;
        for table in (owner.0.len() + 1..address.0.len()).rev().map(|steps| address.start(steps)) {
            if toml.get(&table) == Some(Data::table([])) {
                toml.remove(&table)?;
            }
        }
        Ok(())
    }
}

pub(super) fn show(ui: &mut Ui, editor: &Editor, fields: &[Field], table: &Data) -> Option<Change> {
    let mut change = None;
    for field in fields {
        let value = field.value_in(table);
        let changed =
            ui.push_id(&field.path, |ui| ui.horizontal(|ui| row(ui, editor, field, value)).inner).inner;
        change = changed.map(|(value, widget)| Change { path: field.path.clone(), value, widget }).or(change);
    }
    change
}

fn row(ui: &mut Ui, editor: &Editor, field: &Field, value: Option<&Data>) -> Option<(Option<Data>, Id)> {
    let width = ui.available_width();
    let name =
        if value.is_some() { RichText::new(&field.label).strong() } else { RichText::new(&field.label) };
    let column = |ui: &mut Ui, width: f32, add: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(width);
            add(ui);
        });
    };
    let mut label = Id::NULL;
    let mut change = None;
    column(ui, width * 0.36, &mut |ui| {
        let shown = ui.add(Label::new(name.clone()).truncate());
        label = if field.help.is_empty() { shown } else { shown.on_hover_text(&field.help) }.id;
    });
    column(ui, width * 0.64 - BUTTON - 14.0, &mut |ui| change = widget(ui, editor, field, value, label));
    if field.optional && value.is_some() {
        let reset = ui
            .add(Button::new("×").frame_when_inactive(false))
            .accessible_name(format!("Reset {}", field.label));
        if reset.clicked() {
            return Some((None, reset.id));
        }
    }
    change
}

fn widget(
    ui: &mut Ui,
    editor: &Editor,
    field: &Field,
    value: Option<&Data>,
    label: Id,
) -> Option<(Option<Data>, Id)> {
    let changed = |response: Response, value: Data| response.changed().then_some((Some(value), response.id));
    let number = value.and_then(Data::number);
    match &field.holds {
        Holds::Number { usual, .. } if value.is_none() && !field.hint.is_empty() => {
            unset(ui, field, (*usual).into())
        }
        Holds::Vector(usual) if value.is_none() && !field.hint.is_empty() => {
            unset(ui, field, Data::List(usual.iter().copied().map(Data::Number).collect()))
        }
        Holds::Text(choices) => text(ui, field, value, choices, label),
        Holds::Code => code(ui, editor, field, value, label),
        Holds::Names { all, usual } => names(ui, field, value, all, usual),
        Holds::Among(choices, usual) => choices.iter().fold(None, |change, choice| {
            let button = ui.selectable_label(number.unwrap_or(*usual) == *choice, choice.to_string());
            button.clicked().then_some((Some((*choice).into()), button.id)).or(change)
        }),
        Holds::Number { usual, least, most, step } => {
            let mut number = number.unwrap_or(*usual);
            let response = drag(ui, &mut number, *least..=*most, *step, ui.available_width());
            changed(response.labelled_by(label), number.into())
        }
        Holds::Flag(usual) => {
            let mut on = number.map_or(*usual, |number| number != 0.0);
            let response = ui.checkbox(&mut on, "").accessible_name(&field.label);
            response.changed().then_some(((on != *usual).then_some(Data::Flag(on)), response.id))
        }
        Holds::Colour(usual) => {
            let mut rgb =
                Colour::parse(value.and_then(Data::text).unwrap_or(usual)).unwrap_or(Colour::WHITE).rgb;
            let response =
                ui.color_edit_button_srgb(&mut rgb).accessible_name(format!("Choose {}", field.label));
            let picked =
                changed(response, Data::Text(format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2])));
            text(ui, &Field { hint: usual.clone(), ..field.clone() }, value, &[], label).or(picked)
        }
        Holds::Direction => {
            let mut angle = value.and_then(degrees).unwrap_or(0.0);
            let response = drag(ui, &mut angle, -360.0..=720.0, 1.0, ui.available_width() - BUTTON - 6.0);
            let words = ["east", "south", "west", "north"].map(String::from);
            menu(ui, field, &words).or(changed(response.labelled_by(label), angle.rem_euclid(360.0).into()))
        }
        Holds::Vector(usual) => {
            let mut parts: Vec<f64> =
                value.map_or(usual.clone(), |it| it.items().iter().filter_map(Data::number).collect());
            parts.resize(parts.len().max(usual.len()), 0.0);
            let width = (ui.available_width() + 6.0) / parts.len() as f32 - 6.0;
            let dragged = parts.iter_mut().zip(["x", "y", "z"]).map(|(part, axis)| {
                drag(ui, part, -32767.0..=32767.0, 0.01, width)
                    .accessible_name(format!("{} {axis}", field.label))
            });
            let response = dragged.fold(None, |found, it| if it.changed() { Some(it) } else { found })?;
            changed(response, Data::List(parts.into_iter().map(Data::Number).collect()))
        }
    }
}

/// Stands for a value that has no fixed default. A click sets it to `first`, to be changed from there.
fn unset(ui: &mut Ui, field: &Field, first: Data) -> Option<(Option<Data>, Id)> {
    let button = ui.add_sized([ui.available_width(), ROW], Button::new(RichText::new(&field.hint).weak()));
    let button = button.accessible_name(format!("{} is set {}", field.label, field.hint));
    button.clicked().then_some((Some(first), button.id))
}

/// A number that is only looked at stays as it was written, even outside its range.
fn drag(
    ui: &mut Ui,
    number: &mut f64,
    range: std::ops::RangeInclusive<f64>,
    step: f64,
    width: f32,
) -> Response {
    let before = *number;
    let decimals = if step >= 1.0 { 0 } else { 3 };
    let widget = DragValue::new(number)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(step.min(0.5))
        .max_decimals(decimals);
    let response = ui.add_sized(
        [width, ROW],
        widget.custom_formatter(|number, _| ((number * 1e4).round() / 1e4).to_string()),
    );
    *number = if step >= 1.0 && *number != before { number.round() } else { *number };
    response
}

fn text(
    ui: &mut Ui,
    field: &Field,
    value: Option<&Data>,
    choices: &[String],
    label: Id,
) -> Option<(Option<Data>, Id)> {
    let mut text = texts(value).join(", ");
    let width = ui.available_width() - if choices.is_empty() { 0.0 } else { BUTTON + 6.0 };
    let is_long = text.contains('\n') || field.path == ["text"];
    let edit = if is_long {
        TextEdit::multiline(&mut text).desired_rows(2)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(edit.desired_width(width).hint_text(field.hint.clone())).labelled_by(label);
    let value = match value {
        // A shape with no texture named is still that shape.
        _ if text.is_empty() && !field.optional && BLOCKS[..3].contains(&&*field.path[0]) => {
            Some(Data::Flag(true))
        }
        _ => (!text.is_empty() || !field.optional).then_some(Data::Text(text)),
    };
    menu(ui, field, choices).or(response.changed().then_some((value, response.id)))
}

fn code(
    ui: &mut Ui,
    editor: &Editor,
    field: &Field,
    value: Option<&Data>,
    label: Id,
) -> Option<(Option<Data>, Id)> {
    // A list of actions has a line for each.
    let is_list = matches!(value, Some(Data::List(_))) && texts(value).iter().all(|it| !it.contains('\n'));
    let mut text = texts(value).join(if is_list { "\n" } else { ", " });
    let has_lines = is_list || text.contains('\n');
    let id = ui.scope_id().with("code");
    let completion = Completion::before(ui, id);
    if !has_lines && ui.memory(|it| it.has_focus(id)) && ui.input(|input| input.key_pressed(Key::Enter)) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
    let edit = TextEdit::multiline(&mut text).id(id).desired_rows(1).desired_width(ui.available_width());
    let mut shown = edit.hint_text(field.hint.clone()).show(ui);
    let response = shown.response.response.clone().labelled_by(label);
    let is_finished = completion.after(ui, &mut shown, &mut text, |before| editor.suggest(before, false));
    let typed =
        if is_list { Data::List(text.split('\n').map(Data::from).collect()) } else { text.as_str().into() };
    (is_finished || response.changed()).then(|| ((!text.is_empty()).then_some(typed), id))
}

/// A text, or each of a list of them.
fn texts(value: Option<&Data>) -> Vec<&str> {
    value.into_iter().flat_map(Data::items).filter_map(Data::text).collect()
}

fn names(
    ui: &mut Ui,
    field: &Field,
    value: Option<&Data>,
    all: &[String],
    usual: &[String],
) -> Option<(Option<Data>, Id)> {
    let spelt = |name: &str| {
        all.iter().find(|known| known.eq_ignore_ascii_case(name)).cloned().unwrap_or(name.to_lowercase())
    };
    let written = |list: &Data| list.items().iter().filter_map(Data::text).map(spelt).collect();
    let mut chosen: Vec<String> = value.map_or_else(|| usual.to_vec(), written);
    // One that is listed but unknown can still be taken off.
    let offered: BTreeSet<String> = all.iter().chain(&chosen).cloned().collect();
    let summary = if chosen.is_empty() { field.hint.clone() } else { chosen.join(", ") };
    let button = Button::new(summary).truncate().min_size(vec2(ui.available_width(), ROW));
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, shown) = MenuButton::from_button(button).config(stays_open).ui(ui, |ui| {
        let list = ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            let is_clicked = |name: &String| ui.checkbox(&mut chosen.contains(name), name).clicked();
            offered.into_iter().filter(is_clicked).fold(None, |_, name| Some(name))
        });
        list.inner
    });
    let button = button.accessible_name(format!("Choose {}", field.label));
    let name = shown?.inner?;
    if chosen.extract_if(.., |known| *known == name).count() == 0 {
        chosen.push(name);
    }
    Some((Some(Data::List(chosen.into_iter().map(Data::Text).collect())), button.id))
}

fn menu(ui: &mut Ui, field: &Field, choices: &[String]) -> Option<(Option<Data>, Id)> {
    if choices.is_empty() {
        return None;
    }
    let (button, shown) = MenuButton::new("…").ui(ui, |ui| {
        let list = ScrollArea::vertical().max_height(320.0);
        list.show(ui, |ui| {
            choices.iter().filter(|choice| ui.button(*choice).clicked()).fold(None, |_, it| Some(it))
        })
        .inner
    });
    let button = button.accessible_name(format!("Choose {}", field.label));
    Some((Some(shown?.inner?.as_str().into()), button.id))
}

/// A heading, and its fields.
pub(super) type Group = (&'static str, Vec<Field>);

/// The heading that starts folded.
pub(super) const FROM_MODS: &str = "Controller fields";

/// Makes groups fit several tables: only what all of them have is left, and a value that differs among them says so.
pub(super) fn shared(mut each: Vec<(Vec<Group>, &Data)>) -> Vec<Group> {
    let Some((mut groups, first)) = each.pop() else { return Vec::new() };
    for (_, fields) in &mut groups {
        fields.retain(|field| {
            each.iter()
                .all(|(others, _)| others.iter().flat_map(|(_, own)| own).any(|it| it.path == field.path))
        });
        for field in fields {
            if each.iter().any(|(_, table)| field.value_in(table) != field.value_in(first)) {
                field.label += " (mixed)";
            }
        }
    }
    groups
}

pub(super) fn groups(ui: &mut Ui, editor: &Editor, groups: Vec<Group>, table: &Data) -> Option<Change> {
    groups.iter().filter(|(_, fields)| !fields.is_empty()).fold(None, |change, (heading, fields)| {
        let header = CollapsingHeader::new(*heading).default_open(*heading != FROM_MODS);
        header.show(ui, |ui| show(ui, editor, fields, table)).body_returned.flatten().or(change)
    })
}
