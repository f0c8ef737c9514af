//! The keys of a screen's file.

use serde_json::Value;

use super::table::Holds::{Expression, Flag, Named, Number, Other, Tables, Text, Texts, Whole, Word};
use super::table::{Holds, Table, document, joined, row};

pub(super) const INTRODUCTION: &str = "\
# The keys of a screen

[Screens](screens.md) explains how these work together. Lengths are in points, and the picture is at least 720 points
each way. A colour is `\"#rrggbb\"`, `\"#rrggbbaa\"`, or a name from a `[color]` table. `colour` is read as `color`, and
`center` as `centre`.
";

const ITEM: &str = "An item";
const LOOK: &str = "The look";
const VARIANT: &str = "A variant";

const CONDITION: Holds = Expression("A condition");
const POINTS: Holds = Number(0.0, 10_000.0);
const LENGTH: Holds = Expression("Points, a share such as `\"50%\"`, or `\"auto\"`");
const SIDES: Holds = Other("A number, `[x, y]` or `[top, right, bottom, left]`");
const COLOUR: Holds = Text("A colour");
const ANCHORS: [&str; 11] = [
    "top_left",
    "top",
    "top_right",
    "left",
    "centre",
    "center",
    "right",
    "bottom_left",
    "bottom",
    "bottom_right",
    "fill",
];

pub(super) fn tables() -> [Table; 5] {
    [file(), item(), button(), look(), variant()]
}

pub(super) fn schema() -> Value {
    let [file, item, button, look, variant] = &tables();
    let others =
        [(ITEM, joined(&[item, button, look])), (LOOK, joined(&[look])), (VARIANT, joined(&[variant, look]))];
    document(joined(&[file]), others)
}

fn file() -> Table {
    let rows = vec![
        row("format", Whole(1, 1), "1", "The version of the file's format."),
        row("pause", Flag, "`false`", "Whether the game stands still while the screen is open."),
        row(
            "key",
            Text("An [input action](scripting.md#input)"),
            "None",
            "What opens and closes the screen, even while it pauses the game.",
        ),
        row(
            "back",
            Flag,
            "`true`",
            "Whether Escape, the right button and a pad's East close it. If not, they pause the game.",
        ),
        row("on_close", Texts("Actions"), "None", "What runs at the end of the tick in which it closes."),
        row("if", CONDITION, "Always", "The screen shows only while this holds."),
        row("add_to", Text("A screen"), "None", "The screen that this file's items go into."),
        row(
            "after",
            Text("An item's `name`"),
            "They go last",
            "The item there that they follow. It needs `add_to`.",
        ),
        row("item", Tables(ITEM), "None", "What the screen shows."),
        row("color", Other("A table of colours"), "None", "Colours by name, which all screens share."),
        row(
            "style",
            Named(LOOK),
            "None",
            "Styles by name, which all screens share. A later file changes one key by key.",
        ),
    ];
    Table { title: "The file", about: "These stand at the top of a file in `screens`.", rows }
}

fn item() -> Table {
    let rows = vec![
        row(
            "text",
            Text("Text"),
            "None",
            "Words, with any expression in braces. `{controls.jump}` is a control's name.",
        ),
        row("plural", Text("Text"), "The `text`", "The words for when the first number in them is not one."),
        row(
            "picture",
            Text("A sprite"),
            "None",
            "It plays its `idle` frames and keeps its shape. Its name may have values in braces. With no size, a texel is a point.",
        ),
        row("bar", Expression("An expression"), "None", "The number that a bar shows."),
        row("most", Expression("An expression"), "1", "The number at which the bar is full."),
        row(
            "map",
            Word(&["seen", "all"]),
            "None",
            "The player's storey from above, with north up and him in the middle. A hole shows the floor under it, darker.",
        ),
        row("zoom", Expression("An expression"), "12", "The edge of the map's cells, in points."),
        row("thumbnail", Flag, "`false`", "Whether it shows the picture of the selected save."),
        row("include", Text("A screen"), "None", "That screen's items come before this item's own children."),
        row("item", Tables(ITEM), "None", "Its children."),
        row("if", CONDITION, "Always", "While this does not hold, the item is left out and takes no room."),
        row(
            "each",
            Text("A list or a map"),
            "It shows once",
            "The item is repeated for each element. `index` counts them from 1.",
        ),
        row(
            "as",
            Text("A word"),
            "`\"it\"`",
            "What the element is called. Of a map the element is the key, and `value` is its value.",
        ),
        row(
            "at",
            Text("An entity or a place"),
            "None",
            "The item is drawn over that in the world, or on the map if its parent is one. An entity's place is the top of its `body`.",
        ),
        row("opacity", Expression("An expression"), "1", "From 0 to 1, for the item and its children."),
        row(
            "style",
            Texts("A style, or a list of them"),
            "None",
            "A name may have values in braces, and then one that is no style's is passed over.",
        ),
        row("when", Tables(VARIANT), "None", "Other looks, each for while a condition holds."),
        row("name", Text("A word"), "None", "What `after` and input files call it."),
    ];
    let about = "An item shows at most one of `text`, `picture`, `bar`, `map` and `thumbnail`. It may also have the keys of \
                 [a button](#a-button) and of [the look](#the-look).";
    Table { title: ITEM, about, rows }
}

fn button() -> Table {
    let rows = vec![
        row("do", Texts("Actions"), "None", "What a press runs, as the player."),
        row("menu", Text("A [command](screens.md#buttons)"), "None", "What a press has the engine do."),
        row(
            "enabled",
            CONDITION,
            "Always",
            "While this does not hold, the button can be selected but not pressed.",
        ),
        row(
            "shortcut",
            Texts("A control or an input action, or a list of them"),
            "None",
            "Each of these presses the button.",
        ),
        row("first", Flag, "The first that is enabled", "Whether it is selected when the screen opens."),
        row("help", Text("Text"), "None", "What `{focus.help}` is while it is selected."),
        row("ask", Text("Text"), "None", "A question that is asked before the press counts."),
        row("warning", Text("Text"), "None", "What a yes costs. It needs `ask`."),
        row("ask_if", CONDITION, "Always", "When the question is asked. It needs `ask`."),
    ];
    Table { title: "A button", about: "An item with `do` or `menu` is a button.", rows }
}

fn look() -> Table {
    let rows = vec![
        row(
            "anchor",
            Word(&ANCHORS),
            "`\"top_left\"`, and none for a child",
            "Where it goes in the picture, or over its parent. Items of one anchor stand one below another, except at `centre` and `fill`.",
        ),
        row("offset", Other("`[right, down]`"), "`[0, 0]`", "How far it is moved from there."),
        row("direction", Word(&["column", "row"]), "`\"column\"`", "How its children follow one another."),
        row("columns", Whole(1, 64), "No grid", "How many equal columns its children fill."),
        row("wrap", Flag, "`false`", "Whether children that don't fit start another row or column."),
        row(
            "scroll",
            Flag,
            "`false`",
            "Whether children that are too tall scroll. Give it or its parent a `height` or a `max_height`.",
        ),
        row("gap", POINTS, "0", "The space between its children."),
        row(
            "align",
            Word(&["start", "centre", "center", "end", "stretch"]),
            "`\"stretch\"`",
            "Where its children stand across the direction.",
        ),
        row(
            "justify",
            Word(&["start", "centre", "center", "end", "between"]),
            "`\"start\"`",
            "Where they stand along it.",
        ),
        row("width", LENGTH, "`\"auto\"`", "Its width. A share is of its parent's."),
        row("height", LENGTH, "`\"auto\"`", "Its height."),
        row("min_width", LENGTH, "`\"auto\"`", "The least width."),
        row("min_height", LENGTH, "`\"auto\"`", "The least height."),
        row("max_width", LENGTH, "`\"auto\"`", "The greatest width."),
        row("max_height", LENGTH, "`\"auto\"`", "The greatest height."),
        row("grow", POINTS, "0", "Its share of the room that its parent has left."),
        row("padding", SIDES, "0", "The space inside its border."),
        row("border", SIDES, "0", "The width of its border."),
        row("margin", SIDES, "0", "The space outside its border."),
        row("fill", COLOUR, "None", "Its background, or a bar's empty part."),
        row("border_color", COLOUR, "None", "The colour of its border."),
        row(
            "fade",
            Word(&["left", "right", "up", "down", "none"]),
            "`\"none\"`",
            "The side toward which the fill fades away.",
        ),
        row("round", POINTS, "0", "The radius of its corners."),
        row("panel", Text("A sprite"), "None", "A picture that is stretched over it in nine parts."),
        row(
            "slice",
            POINTS,
            "0",
            "The texels at each edge of the panel that don't stretch. They are drawn as wide as `border`, or else a point to a texel.",
        ),
        row("tint", COLOUR, "White", "What its picture and its panel are multiplied by."),
        row(
            "color",
            COLOUR,
            "Its parent's",
            "That of its text, of a bar's full part, and of the player on a map.",
        ),
        row(
            "size",
            Number(4.0, 300.0),
            "Its parent's",
            "The height of its letters. Those of 18 can still be read at 640 × 360.",
        ),
        row("bold", Flag, "Its parent's", "Whether its letters are thicker."),
        row("shadow", Flag, "Its parent's", "Whether they have a shadow."),
        row("caps", Flag, "Its parent's", "Whether they are capitals."),
        row(
            "text_align",
            Word(&["start", "centre", "center", "end"]),
            "Its parent's, or where its language starts",
            "Where its lines of text stand.",
        ),
        row("through_walls", Flag, "`false`", "Whether an item with `at` shows behind a wall or a floor."),
        row(
            "focus",
            Holds::Table(LOOK),
            "No change",
            "How a button looks while it is selected. It takes the keys from `fill` to `text_align`.",
        ),
        row(
            "disabled",
            Holds::Table(LOOK),
            "No change",
            "How a button looks while it can't be pressed, with the same keys.",
        ),
    ];
    Table { title: LOOK, about: "An item has these keys, and so does a `[style.NAME]` table.", rows }
}

fn variant() -> Table {
    let rows = vec![row("if", CONDITION, "It must be set", "When the variant applies.")];
    Table {
        title: VARIANT,
        about: "Each of an item's `when` has this key, and any of [the look](#the-look).",
        rows,
    }
}
