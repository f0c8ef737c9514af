//! The fields of a room, and of each thing in it that can be selected.

use embercast_world::limits;

use super::form::{Field, Holds};
use super::variables::Variables;
use crate::editor::Editor;
use crate::preview::Declaration;
use crate::room::{SHAPES, Sheet, rooms};
use crate::text::{Data, Toml};

/// A heading, and its fields.
pub(super) type Group = (&'static str, Vec<Field>);

/// The heading that starts folded.
pub(super) const FROM_MODS: &str = "Controller fields";
const WIRING: &str = "Wiring";

pub(super) fn field(key: &str, holds: Holds, help: &str) -> Field {
    let label = key[..1].to_uppercase() + &key[1..];
    Field { label, path: vec![key.into()], help: help.into(), holds, hint: String::new(), optional: true }
}

pub(super) fn needed(field: Field) -> Field {
    Field { optional: false, ..field }
}

pub(super) fn text(key: &str, help: &str) -> Field {
    choice(key, [""; 0], help)
}

pub(super) fn choice(key: &str, choices: impl IntoIterator<Item = impl ToString>, help: &str) -> Field {
    field(key, Holds::Text(choices.into_iter().map(|it| it.to_string()).collect()), help)
}

fn number(key: &str, usual: f64, [least, most]: [i32; 2], step: f64, help: &str) -> Field {
    field(key, Holds::Number { usual, least: least.into(), most: most.into(), step }, help)
}

fn height(key: &str, usual: f64, help: &str) -> Field {
    number(key, usual, [-limits::HEIGHT, limits::HEIGHT], 0.01, help)
}

/// With no height of its own, a thing is so far above its cell's floor.
fn place(sheet: &Sheet, thing: &Data, above: f64) -> Vec<Field> {
    let at = |axis: usize| thing.list("at").get(axis).and_then(Data::number);
    let cell = sheet.cells.get([0, 1].map(|axis| at(axis).unwrap_or(-1.0).floor() as i32));
    let floor = cell.and_then(|keys| keys.get("low")?.number()).unwrap_or(0.0);
    vec![
        needed(field("at", Holds::Vector(vec![0.0; 2]), "Column and row, in cells")),
        height("z", at(2).unwrap_or(floor + above), "Height, in cells"),
    ]
}

fn facing() -> Field {
    field("facing", Holds::Direction, "Degrees clockwise from east")
}

fn wiring() -> Vec<Field> {
    let hinted = |field, hint: &str| Field { hint: hint.into(), ..field };
    vec![
        hinted(text("if", "What must hold, in the script language"), "always"),
        hinted(text("do", "Actions, such as open(vault), flag.friend = 1"), "nothing"),
    ]
}

fn is_wired(table: &Data) -> bool {
    table.get("do").is_some() || table.get("if").is_some()
}

/// The groups for a kind's or a tile type's `vars` and wiring.
fn declared(editor: &Editor, sheet: &Sheet, declaration: Option<&Declaration>, table: &Data) -> Vec<Group> {
    // Wiring that is written always shows, so that it can be taken off a thing that has no use for it.
    let shows_wiring = is_wired(table) || declaration.is_some_and(|it| it.acts);
    let wiring = (WIRING, if shows_wiring { wiring() } else { Vec::new() });
    let Some(declaration) = declaration else { return vec![wiring] };
    let entities = entity_names(sheet);
    let variables =
        Variables { preview: &editor.preview, declaration, table, place: &["vars"], entities: &entities };
    vec![wiring, ("Variables", variables.fields(true)), (FROM_MODS, variables.fields(false))]
}

fn entity_names(sheet: &Sheet) -> Vec<&str> {
    sheet.data.list("entity").iter().filter_map(|entity| entity.text_of("name")).collect()
}

fn keys_field() -> Field {
    choice("key", ["gold", "silver"], "A door's lock, or which key this is")
}

pub(super) fn room(editor: &Editor, sheet: &Sheet) -> Vec<Group> {
    let room = vec![text("name", "What players call the room"), choice("music", &editor.preview.sounds, "")];
    let light = vec![
        Field {
            hint: "lit, if it has light".into(),
            ..choice("lighting", ["lit", "classic"], "Classic only darkens with distance")
        },
        field("ambient", Holds::Colour("#30303a"), "The light that reaches everywhere"),
        field("detail", Holds::Among(&[1.0, 2.0, 4.0, 8.0], 4.0), "Light cells along a cell's edge"),
        number("bounce", 0.5, [0, 1], 0.01, "The share of their light that surfaces pass on"),
        number("corners", 0.4, [0, 1], 0.01, "How much darker corners are"),
        number("glow", 1.0, [0, 16], 0.01, "How strongly glowing textures light the room"),
        choice("sky", editor.preview.textures.keys(), "What shows above open cells"),
    ];
    let within = |table: &str, label: &str, field: Field| Field {
        label: label.into(),
        path: [vec![table.into()], field.path].concat(),
        ..field
    };
    let distance = |usual, help| number("distance", usual, [1, limits::FOG_DISTANCE], 0.1, help);
    let colour = Holds::Colour("#808890");
    let fog = match sheet.data.get("fog").and_then(Data::keys) {
        Some(_) => within("fog", "Fog", field("color", colour, "")),
        None => field("fog", colour, "There is none until this or its distance is set"),
    };
    let air =
        vec![fog, within("fog", "Fog distance", distance(32.0, "Where only the fog is left, in cells"))];
    let surface = choice("surface", editor.preview.textures.keys(), "A texture or a colour");
    let water = vec![
        within("water", "Surface", Field { hint: "water".into(), ..surface }),
        within("water", "Murk", field("color", Holds::Colour("#12404e"), "The fog under water")),
        within("water", "Murk distance", distance(12.0, "Where only the murk is left, in cells")),
    ];
    vec![("General", room), ("Light and sky", light), ("Air", air), ("Water", water)]
}

pub(super) fn cell(editor: &Editor, sheet: &Sheet, keys: &Data) -> Vec<Group> {
    let texture = |key: &str, help| choice(key, editor.preview.textures.keys(), help);
    let mut shape = Vec::new();
    match SHAPES.into_iter().find(|shape| keys.get(shape).is_some()) {
        Some("portal") => {
            let all = editor.document.rooms();
            let to = all.iter().find(|room| {
                keys.text_of("portal").is_some_and(|to| to.eq_ignore_ascii_case(&rooms::id(room)))
            });
            let spawns =
                to.and_then(|room| Toml::parse(&editor.document.texts()[room]).ok()).map(|toml| toml.data());
            let rooms = choice("portal", all.iter().map(|room| rooms::id(room)), "The room that it leads to");
            shape.push(Field { label: "Leads to".into(), ..needed(rooms) });
            let spawns = spawns.iter().flat_map(|room| room.named("spawn")).map(|(name, _)| name);
            shape.push(Field { hint: "start".into(), ..choice("spawn", spawns, "Where the player arrives") });
        }
        Some(key) => {
            shape.push(Field {
                label: "Texture".into(),
                hint: "usual".into(),
                ..needed(texture(key, "A name, or a colour"))
            });
            shape.extend(
                (key == "wall").then(|| field("push", Holds::Flag(false), "A secret that slides away")),
            );
            shape.extend((key == "door").then(keys_field));
            shape.extend((key == "door").then(|| texture("frame", "The walls on either side of it")));
            shape.extend(
                (key == "door").then(|| field("manual", Holds::Flag(true), "Whether `use` opens it")),
            );
        }
        None => {}
    }
    let surfaces = vec![
        texture("floor", ""),
        texture("ceiling", "`sky` opens it"),
        texture("side", "The faces of steps"),
        texture("decal", "A picture over its wall, or else its floor"),
    ];
    let heights = vec![
        height("low", 0.0, "The floor's height, in cells"),
        height("high", 1.0, "The ceiling's height"),
        choice("slope", ["north", "east", "south", "west"], "The side toward which the floor climbs"),
        height("rise", 0.0, "How far it climbs"),
        height("water", 0.0, "The height of the water's surface"),
    ];
    let declarations = &editor.preview.declared;
    let mut behaviour = vec![
        choice("tile", declarations.tiles.keys(), "A tile type"),
        facing(),
        text("name", "What actions call it"),
    ];
    behaviour.extend(
        keys.get("entity").map(|_| choice("entity", declarations.kinds.keys(), "What stands in its middle")),
    );
    let has = |key: &str| keys.get(key).is_some_and(|value| *value != Data::Flag(false));
    let is_solid = has("wall") || has("glass");
    // With a `do` or an `if`, a cell that is nothing else is a switch or a trigger.
    let implied = match () {
        () if has("door") => Some("door"),
        () if has("push") => Some("secret"),
        () if is_solid => Some("switch"),
        () if has("portal") || has("entity") => None,
        () => Some("trigger"),
    };
    let tile = keys.text_of("tile").or(implied).and_then(|tile| declarations.tiles.get(&tile.to_lowercase()));
    let declaration = tile.or_else(|| declarations.kinds.get(&keys.text_of("entity")?.to_lowercase()));
    let own = vec![("Shape", shape), ("Surfaces", surfaces), ("Heights", heights), ("Behaviour", behaviour)];
    let mut declared = declared(editor, sheet, declaration, keys);
    let is_plain = !has("tile") && matches!(implied, Some("switch" | "trigger")) && !is_wired(keys);
    if is_plain {
        declared.retain(|(heading, _)| *heading == WIRING);
    }
    [own, declared].concat()
}

pub(super) fn entity(editor: &Editor, sheet: &Sheet, entity: &Data) -> Vec<Group> {
    let (kinds, names) = (&editor.preview.declared.kinds, entity_names(sheet));
    let kind = entity.text_of("kind").unwrap_or_default().to_lowercase();
    let declaration = kinds.get(&kind);
    let health = declaration.map_or(0.0, |it| it.health);
    let mut general = vec![
        needed(choice("kind", kinds.keys(), "")),
        text("name", "What links and actions call it"),
        choice("sprite", editor.preview.sprites.keys(), "In place of its kind's"),
        number("health", health, [0, i32::MAX], 1.0, "In place of its kind's"),
        choice("link", &names, "The entity that it is attached to"),
    ];
    let is_key = declaration.is_some_and(|it| it.variables.iter().any(|variable| variable.name == "key"));
    general.extend((is_key || entity.get("key").is_some()).then(keys_field));
    let transform =
        [place(sheet, entity, 0.0), vec![facing(), number("scale", 1.0, [0, limits::SCALE], 0.01, "")]]
            .concat();
    [vec![("General", general), ("Transform", transform)], declared(editor, sheet, declaration, entity)]
        .concat()
}

pub(super) fn light(sheet: &Sheet, thing: &Data) -> Vec<Group> {
    let light = vec![
        field("color", Holds::Colour("#ffffff"), ""),
        number("radius", 6.0, [0, limits::LIGHT_RADIUS], 0.05, "Where it has faded to nothing, in cells"),
        number("intensity", 1.0, [0, limits::LIGHT_INTENSITY], 0.01, ""),
        number("flicker", 0.0, [0, 1], 0.01, "The share of it that wavers"),
        number("pulse", 0.0, [0, 3600], 0.05, "Seconds from one swell to the next"),
        text("name", "What actions call it"),
    ];
    vec![("General", light), ("Transform", place(sheet, thing, 0.75))]
}

pub(super) fn particles(editor: &Editor, sheet: &Sheet, thing: &Data) -> Vec<Group> {
    let source = vec![
        Field { hint: "ember".into(), ..choice("sprite", editor.preview.sprites.keys(), "What each is") },
        number("count", 12.0, [1, 256], 1.0, "How many at once"),
        field(
            "seconds",
            Holds::Number { usual: 2.0, least: 0.1, most: 3600.0, step: 0.01 },
            "How long each lives",
        ),
        height("rise", 1.0, "Cells that it climbs in that time"),
        number("spread", 0.15, [0, 16], 0.01, "Cells from its place that it may start"),
    ];
    vec![("General", source), ("Transform", place(sheet, thing, 0.0))]
}

pub(super) fn spawn(sheet: &Sheet, thing: &Data) -> Vec<Group> {
    vec![("Transform", [place(sheet, thing, 0.0), vec![facing()]].concat())]
}

pub(super) fn cutscene() -> Vec<Group> {
    let flags = vec![
        field("smooth", Holds::Flag(false), "The camera curves through its marks"),
        field("stay", Holds::Flag(false), "The player stays where he was"),
    ];
    vec![("General", flags), (WIRING, wiring())]
}

pub(super) fn mark(editor: &Editor, sheet: &Sheet, thing: &Data) -> Vec<Group> {
    let mark = vec![
        needed(number("tick", 0.0, [0, limits::CUTSCENE_TICKS as i32], 1.0, "60 to a second")),
        text("caption", "What shows until the next mark"),
        choice("sound", &editor.preview.sounds, ""),
        number("fade", 0.0, [0, 1], 0.01, "How dark the picture is"),
    ];
    let look = number("look", 0.0, [-limits::PITCH, limits::PITCH], 1.0, "Degrees upward");
    vec![
        ("General", mark),
        ("Transform", [place(sheet, thing, 0.0), vec![facing(), look]].concat()),
        (WIRING, wiring()),
    ]
}

pub(super) fn dialogue() -> Vec<Group> {
    vec![("General", vec![text("speaker", "")]), (WIRING, wiring())]
}

/// A page or a choice.
pub(super) fn line(is_page: bool) -> Vec<Field> {
    let speaker = is_page.then(|| text("speaker", "In place of the dialogue's"));
    let hint = if is_page { "What is said" } else { "What the player answers" };
    [Field { hint: hint.into(), ..needed(text("text", "")) }]
        .into_iter()
        .chain(speaker)
        .chain(wiring())
        .collect()
}
