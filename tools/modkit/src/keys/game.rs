//! The keys of `game.toml`.

use embercast_game::settings::{SPECS, Setting, Spec};
use embercast_world::limits;
use embercast_world::schema::sequences::{CUTSCENE, DIALOGUE};
use serde_json::{Value, json};

use super::room;
use super::table::{Holds, Row, Table, document, joined, row};

pub(super) const INTRODUCTION: &str = "\
# The keys of a game

[Rooms and projects](rooms.md#gametoml) shows a whole `game.toml`. Mods add tables of their own to it, such as
[`[weapons]`](combat.md#weapons), and the [API catalogue](api.md) lists those.
";

pub(super) fn tables() -> [Table; 2] {
    [game(), settings()]
}

pub(super) fn schema() -> Value {
    let mut top = joined(&[&game()]);
    for (key, section) in [("dialogue", &DIALOGUE), ("cutscene", &CUTSCENE)] {
        top["properties"][key]["additionalProperties"] = super::table::reference(section.title);
    }
    // Any other table is a mod's.
    top["additionalProperties"] = json!({ "type": "object" });
    let settings = settings();
    document(top, room::shared_tables().into_iter().chain([(settings.title, joined(&[&settings]))]))
}

fn game() -> Table {
    use Holds::{Flag, Other, Text, Texts, Whole};
    let rows = vec![
        row("format", Whole(1, 1), "1", "The version of the file's format."),
        row(
            "id",
            Text("A name"),
            "`\"game\"`",
            "What saves, recordings and the exported program call the game.",
        ),
        row("title", Text("Text"), "The `id`", "What players call the game."),
        row(
            "start",
            Text("A room"),
            "The only room",
            "The room that play starts in. A game of several rooms must set it.",
        ),
        row("music", Text("A sound"), "None", "What plays on the title screen."),
        row("peaceful", Flag, "`false`", "Whether the game has no weapons, and nothing in it attacks."),
        row("stock", Texts("A list of names"), "All but `crawler`", "The stock mods that load."),
        row("mods", Texts("A list of names"), "None", "The installed mods that the game needs."),
        row(
            "hud",
            Texts("A list of names"),
            "What the mods choose",
            "The player's numbers that the HUD shows, in order.",
        ),
        row("pixel_art", Flag, "`false`", "Whether texels stay sharp at the highest quality."),
        row(
            "texels_per_cell",
            Whole(1, limits::TEXTURE_EDGE.into()),
            "128",
            "How many texels of the project's own sprites make a cell.",
        ),
        row(
            "player",
            Other("A table"),
            "The script's values",
            "First values for the variables of the kind `hero`.",
        ),
        row(
            "titles",
            Other("A table of texts"),
            "Their names",
            "What players call keys, kinds and tile types.",
        ),
        row(
            "dialogue",
            Other("Named [dialogues](room-keys.md#a-dialogue)"),
            "None",
            "Dialogues that every room has.",
        ),
        row(
            "cutscene",
            Other("Named [cutscenes](room-keys.md#a-cutscene)"),
            "None",
            "Cutscenes that every room has.",
        ),
        row(
            "settings",
            Holds::Table("Settings"),
            "The engine's defaults",
            "What the player's settings are until he changes them.",
        ),
    ];
    Table { title: "The game", about: "These stand at the top of the file.", rows }
}

fn setting(spec: &Spec) -> Row {
    let (holds, unset) = match spec.range {
        None => (Holds::Flag, format!("`{}`", spec.default != 0)),
        Some(_) if !spec.names.is_empty() => {
            (Holds::Word(spec.names), format!("`\"{}\"`", spec.names[spec.default as usize]))
        }
        Some(range) => (Holds::Number(range.least.into(), range.most.into()), spec.default.to_string()),
    };
    let help = match spec.setting {
        Setting::FieldOfView => "The degrees that the view spans from top to bottom.",
        Setting::Brightness => "In percent. Over 100 it lights the dark, and under 100 it dims the world.",
        Setting::Quality => "How much [the picture](picture.md#quality) may cost.",
        Setting::RenderScale => "The world's size, in percent of the window's. Menus are drawn in full.",
        Setting::AdaptScale => {
            "Whether [the scale falls](play.md#the-render-scale) while frames are slow. A player's own `render_scale` turns it off."
        }
        Setting::FullScreen => "Whether the game fills the screen.",
        Setting::Volume => "The loudness of all sound, in percent.",
        Setting::Effects => "The loudness of effects, in percent.",
        Setting::Music => "The loudness of music, in percent.",
        Setting::Sensitivity => "How fast the mouse turns the view, in percent.",
        Setting::PadSensitivity => "How fast a stick turns the view, in percent.",
        Setting::DeadZone => "The percentage of a stick's travel that does nothing.",
        _ => spec.help,
    };
    row(spec.key, holds, &unset, help)
}

fn settings() -> Table {
    let others = [
        row(
            "language",
            Holds::Text("A code, such as `\"de\"`"),
            "The system's",
            "One of the game's [languages](words.md#choosing-a-language).",
        ),
        row(
            "controls",
            Holds::Other("A table"),
            "What the mods declare",
            "For each input action, a control or a list of them.",
        ),
    ];
    Table {
        title: "Settings",
        about: "These are the keys of `[settings]`. A player's own [files of settings](play.md#settings) have the same keys.",
        rows: SPECS.iter().map(setting).chain(others).collect(),
    }
}
