//! Times how long an edit takes to show with its light, through the same code and process as the window uses.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::Context;
use embercast_world::Problem;

use crate::Setup;
use crate::editor::Editor;
use crate::error::EditError;
use crate::preview::View;
use crate::room::solids::{Facing, Part, Surface};
use crate::room::{Cells, keys, surfaces, things};
use crate::text::{Address, Toml};

/// The room's edge, and that of each of its halls with the wall between them, in cells.
const EDGE: usize = 64;
const HALL: usize = 8;
const SAMPLES: u32 = 31;
const POLL: Duration = Duration::from_micros(100);

/// Each is given a number, and differs from the last one that it made.
type Edit = fn(&mut Toml, u32) -> Result<(), EditError>;

const FLOOR: Surface = Surface { storey: 0, cell: [4, 3], part: Part::Floor, facing: Facing::Up };
const WALL: Surface = Surface { storey: 0, cell: [8, 3], part: Part::Block, facing: Facing::Side(2) };

const EDITS: [(&str, Edit); 5] = [
    ("nothing", |_, _| Ok(())),
    ("floor", |toml, turn| surfaces::raise(toml, &[FLOOR], if turn % 2 == 0 { 0.125 } else { -0.125 })),
    ("wall", |toml, turn| {
        let wall = keys::keys([("wall", "brick".into())]);
        Cells::paint(toml, 0, [[5, 5]], |_| if turn % 2 == 0 { wall.clone() } else { Default::default() })
    }),
    ("texture", |toml, turn| surfaces::paint(toml, &[WALL], ["brick", "plaster"][turn as usize % 2])),
    ("light", |toml, turn| {
        things::move_to(toml, &Address::of("light").index(0), [4.5, 3.0 + f64::from(turn % 8) / 4.0])
    }),
];

/// Halls with a door in each wall, a flickering light and a barrel.
fn room() -> String {
    let mark = |x: usize, y: usize| match [x % HALL, y % HALL] {
        _ if x == 0 || y == 0 => '#',
        [0, along] | [along, 0] => {
            if along == HALL / 2 {
                'D'
            } else {
                '#'
            }
        }
        _ => '.',
    };
    let grid: String = (0..EDGE).flat_map(|y| (0..EDGE).map(move |x| mark(x, y)).chain(['\n'])).collect();
    let mut text = format!("grid = '''\n{grid}'''\n\n[spawn.start]\nat = [1.5, 4.5]\n");
    for (x, y) in (0..EDGE)
        .step_by(HALL)
        .flat_map(|y| (0..EDGE).step_by(HALL).map(move |x| (x + HALL / 2, y + HALL / 2)))
    {
        text += &format!("\n[[light]]\nat = [{x}.5, {y}.5]\nradius = 7\nflicker = 0.2\n");
        text += &format!("\n[[entity]]\nkind = \"barrel\"\nat = [{}.5, {}.5]\n", x + 2, y + 2);
    }
    text
}

/// For each sort of edit in a room of 64 × 64 cells, the times from making it to having its frame of this size.
///
/// The row `nothing` is a frame with no edit. The room is written into `folder`, and the first time of each row only
/// warms things up.
pub fn time_edits(
    setup: Setup,
    folder: &Path,
    size: [u32; 2],
) -> Result<Vec<(&'static str, Vec<Duration>)>, Problem> {
    let file = folder.join("halls.toml");
    embercast_files::write_file(&file, room().as_bytes(), b"")?;
    let mut editor = Editor::open(Rc::new(setup), &file)?;
    let context = Context::default();
    let mut rows = Vec::new();
    for (name, edit) in EDITS {
        let mut times = Vec::new();
        for turn in 0..SAMPLES {
            let start = Instant::now();
            editor.edit_room(name, None, |toml| edit(toml, turn));
            editor.preview.viewport.wanted = Some(View { size, tick: turn + 1, ..View::default() });
            // The panels read the room after each edit, before the preview is asked.
            _ = editor.shown();
            loop {
                editor.preview.ask(&context, &editor.setup, &editor.document, &editor.room);
                editor.preview.listen(&context, &mut editor.log);
                if let Some(why) = editor.preview.stopped.clone().or(editor
                    .preview
                    .notes
                    .first()
                    .map(|it| it.message.clone()))
                {
                    return Err(Problem::in_file(file, why));
                }
                let has_frame =
                    editor.preview.viewport.frame.as_ref().is_some_and(|it| it.view.tick == turn + 1);
                if has_frame && editor.preview.is_settled(&editor.document) {
                    break;
                }
                std::thread::sleep(POLL);
            }
            times.push(start.elapsed());
            // With no window to take them, the frames would pile up.
            context.tex_manager().write().take_delta().clear();
        }
        rows.push((name, times));
    }
    Ok(rows)
}
