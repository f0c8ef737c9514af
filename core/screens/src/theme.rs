//! Reads the keys that change a look, and keeps the colours and the styles that all screens share.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use embercast_world::reader::{Item, Table};
use embercast_world::{Colour, Name};

use crate::look::{Alignment, Anchor, Length, Look, Sides, Toward};

/// The longest length, and the tallest letters, in points.
const LONGEST: f64 = 10_000.0;
const LETTERS: std::ops::RangeInclusive<f64> = 4.0..=300.0;
const MOST_COLUMNS: i64 = 64;
const PERCENT: f32 = 100.0;

const ANCHORS: [(&str, Anchor); 11] = {
    use Alignment::{Centre, End, Start};
    [
        ("top_left", Anchor::TOP_LEFT),
        ("top", Anchor { x: Centre, y: Start }),
        ("top_right", Anchor { x: End, y: Start }),
        ("left", Anchor { x: Start, y: Centre }),
        ("centre", Anchor::CENTRE),
        ("center", Anchor::CENTRE),
        ("right", Anchor { x: End, y: Centre }),
        ("bottom_left", Anchor { x: Start, y: End }),
        ("bottom", Anchor { x: Centre, y: End }),
        ("bottom_right", Anchor { x: End, y: End }),
        ("fill", Anchor::FILL),
    ]
};
const PLACES: [(&str, Alignment); 4] = [
    ("start", Alignment::Start),
    ("centre", Alignment::Centre),
    ("center", Alignment::Centre),
    ("end", Alignment::End),
];
const FADES: [(&str, Option<Toward>); 5] = [
    ("left", Some(Toward::Left)),
    ("right", Some(Toward::Right)),
    ("up", Some(Toward::Up)),
    ("down", Some(Toward::Down)),
    ("none", None),
];

pub(crate) type Palette = BTreeMap<String, Colour>;
type Change = Arc<dyn Fn(&mut Look, &Palette) + Send + Sync>;

/// What one table says of a look. Colours are looked up when it is applied, since a later file may change them.
#[derive(Clone, Default)]
pub(crate) struct Changes(Vec<Change>);

impl fmt::Debug for Changes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} changes", self.0.len())
    }
}

/// The names in a file that only all the files together can vouch for.
#[derive(Debug, Default)]
pub(crate) struct Borrowed {
    pub(crate) colours: Vec<Name>,
    pub(crate) styles: Vec<Name>,
    pub(crate) screens: Vec<Name>,
    pub(crate) sprites: Vec<Name>,
}

impl Changes {
    pub(crate) fn read(table: &mut Table<'_>, borrowed: &mut Borrowed) -> Self {
        let mut changes = Self::default();
        changes.read_layout(table);
        changes.read_paint(table, borrowed);
        changes
    }

    fn read_layout(&mut self, table: &mut Table<'_>) {
        self.add(table.read("anchor", |it| it.choice(&ANCHORS)), |look, it| look.anchor = Some(it));
        self.add(table.read("offset", offset), |look, it| look.offset = it);
        let directions = [("column", false), ("row", true)];
        self.add(table.read("direction", |it| it.choice(&directions)), |look, it| look.is_row = it);
        self.add(table.read("columns", |it| it.whole(1..=MOST_COLUMNS)), |look, it| look.columns = it as u16);
        self.add(table.read("wrap", Item::flag), |look, it| look.wrap = it);
        self.add(table.read("scroll", Item::flag), |look, it| look.scroll = it);
        self.add(table.read("gap", points), |look, it| look.gap = it);
        self.add(table.read("padding", sides), |look, it| look.padding = it);
        self.add(table.read("margin", sides), |look, it| look.margin = it);
        self.add(table.read("width", length), |look, it| look.width = it);
        self.add(table.read("height", length), |look, it| look.height = it);
        self.add(table.read("min_width", length), |look, it| look.min_width = it);
        self.add(table.read("min_height", length), |look, it| look.min_height = it);
        self.add(table.read("max_width", length), |look, it| look.max_width = it);
        self.add(table.read("max_height", length), |look, it| look.max_height = it);
        self.add(table.read("grow", points), |look, it| look.grow = it);
        self.add(table.read("align", |it| alignment(it, "stretch")), |look, it| look.align = Some(it));
        self.add(table.read("justify", |it| alignment(it, "between")), |look, it| look.justify = Some(it));
        self.add(table.read("through_walls", Item::flag), |look, it| look.through_walls = it);
    }

    fn read_paint(&mut self, table: &mut Table<'_>, borrowed: &mut Borrowed) {
        self.add_colour(table.get("fill"), borrowed, |look| &mut look.fill);
        self.add_colour(either(table, "border_color", "border_colour"), borrowed, |look| {
            &mut look.border_colour
        });
        self.add_colour(table.get("tint"), borrowed, |look| &mut look.tint);
        self.add_colour(either(table, "color", "colour"), borrowed, |look| &mut look.ink.colour);
        self.add(table.read("fade", |it| it.choice(&FADES)), |look, it| look.fade = it);
        self.add(table.read("border", sides), |look, it| look.border = it);
        self.add(table.read("round", points), |look, it| look.round = it);
        let panel = table.read("panel", Item::name);
        borrowed.sprites.extend(panel.clone());
        self.add(panel, |look, it| look.panel = Some(it.value));
        self.add(table.read("slice", points), |look, it| look.slice = it);
        self.add(table.read("size", |it| it.number(LETTERS)), |look, it| look.ink.size = Some(it as f32));
        self.add(table.read("text_align", |it| it.choice(&PLACES)), |look, it| look.ink.align = Some(it));
        self.add(table.read("shadow", Item::flag), |look, it| look.ink.shadow = Some(it));
        self.add(table.read("bold", Item::flag), |look, it| look.ink.bold = Some(it));
        self.add(table.read("caps", Item::flag), |look, it| look.ink.caps = Some(it));
    }

    fn add<T: Clone + Send + Sync + 'static>(&mut self, value: Option<T>, set: fn(&mut Look, T)) {
        if let Some(value) = value {
            self.0.push(Arc::new(move |look, _| set(look, value.clone())));
        }
    }

    fn add_colour(
        &mut self,
        item: Option<Item<'_>>,
        borrowed: &mut Borrowed,
        place: fn(&mut Look) -> &mut Option<Colour>,
    ) {
        let Some((item, name)) = item.and_then(|item| Some((item, item.name()?))) else { return };
        if !name.starts_with('#') {
            borrowed.colours.push(name.clone());
            self.0.push(Arc::new(move |look, palette| *place(look) = palette.get(&*name).copied()));
        } else if let Some(colour) = item.colour() {
            self.0.push(Arc::new(move |look, _| *place(look) = Some(colour)));
        }
    }

    pub(crate) fn apply(&self, look: &mut Look, palette: &Palette) {
        self.0.iter().for_each(|change| change(look, palette));
    }
}

/// A look, with what a button's becomes while it is selected, and while it can't be pressed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub(crate) plain: Changes,
    pub(crate) focus: Changes,
    pub(crate) disabled: Changes,
}

impl Style {
    pub(crate) fn read(table: &mut Table<'_>, borrowed: &mut Borrowed) -> Self {
        let plain = Changes::read(table, borrowed);
        let mut inner = |key| table.read(key, |item| item.table(|it| Some(Changes::read(it, borrowed))));
        let focus = inner("focus").unwrap_or_default();
        let disabled = inner("disabled").unwrap_or_default();
        Self { plain, focus, disabled }
    }
}

/// The colours and the styles of all files. A later file changes a style key by key.
#[derive(Debug, Default)]
pub(crate) struct Theme {
    pub(crate) palette: Palette,
    pub(crate) styles: BTreeMap<String, Style>,
}

impl Theme {
    pub(crate) fn read(&mut self, top: &mut Table<'_>, borrowed: &mut Borrowed) {
        for item in either(top, "color", "colour").into_iter().flat_map(Item::entries) {
            self.palette.extend(item.colour().map(|colour| (item.key_name().value, colour)));
        }
        for item in top.get("style").into_iter().flat_map(Item::entries) {
            let Some(new) = item.table(|table| Some(Style::read(table, borrowed))) else { continue };
            let style = self.styles.entry(item.key_name().value).or_default();
            style.plain.0.extend(new.plain.0);
            style.focus.0.extend(new.focus.0);
            style.disabled.0.extend(new.disabled.0);
        }
    }
}

/// A key that can be spelt in two ways.
fn either<'a>(table: &mut Table<'a>, usual: &'static str, other: &'static str) -> Option<Item<'a>> {
    match (table.get(usual), table.get(other)) {
        (Some(_), Some(again)) => again.refuse_at(again.key_span(), format!("`{usual}` is given twice")),
        (usual, other) => usual.or(other),
    }
}

fn points(item: Item<'_>) -> Option<f32> {
    item.number(0.0..=LONGEST).map(|points| points as f32)
}

fn length(item: Item<'_>) -> Option<Length> {
    let Some(text) = item.raw().as_str().map(str::trim) else { return points(item).map(Length::Points) };
    let percent = text.strip_suffix('%').and_then(|number| number.trim().parse::<f32>().ok());
    match percent {
        Some(percent) if (0.0..=PERCENT).contains(&percent) => Some(Length::Share(percent / PERCENT)),
        None if text.eq_ignore_ascii_case("auto") => Some(Length::Auto),
        _ => item.expected("a number of points without quotes, a share from \"0%\" to \"100%\", or \"auto\""),
    }
}

fn sides(item: Item<'_>) -> Option<Sides> {
    match item.list().map(points).collect::<Option<Vec<_>>>()?[..] {
        [all] => Some(Sides { top: all, right: all, bottom: all, left: all }),
        [x, y] => Some(Sides { top: y, right: x, bottom: y, left: x }),
        [top, right, bottom, left] => Some(Sides { top, right, bottom, left }),
        _ => item.expected("one number, `[x, y]` or `[top, right, bottom, left]`"),
    }
}

fn offset(item: Item<'_>) -> Option<[f32; 2]> {
    let part = |part: Item<'_>| part.number(-LONGEST..=LONGEST).map(|points| points as f32);
    let parts = item.list().map(part).collect::<Option<Vec<_>>>()?;
    parts.try_into().ok().or_else(|| item.expected("`[right, down]`"))
}

fn alignment(item: Item<'_>, across: &str) -> Option<Alignment> {
    item.choice(&[&PLACES[..], &[(across, Alignment::Across)]].concat())
}
