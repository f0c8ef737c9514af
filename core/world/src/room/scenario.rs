//! The `[test]` table that makes a room a scenario.

use gameplay_api::CellPos;

use crate::reader::Item;
use crate::schema::room as key;
use crate::{Grid, Located, Spaces};

/// What a scenario plays, what must hold at its end, and what must never happen on the way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// The text of an input file, in one piece or as a list of lines.
    pub input: Vec<Located<String>>,
    /// Conditions in the script language.
    pub expect: Vec<Located<String>>,
    /// Cells that must not be entered.
    pub forbidden_cells: Vec<Located<CellPos>>,
    /// States that must not be taken.
    pub forbidden_states: Vec<Located<String>>,
    /// Transitions that must not be taken, such as `walk -> fall`.
    pub forbidden_transitions: Vec<Located<String>>,
    /// If there are any, the states and transitions are forbidden only in these cells.
    pub within: Vec<Located<CellPos>>,
}

impl Scenario {
    pub(super) fn read(item: Item<'_>, grid: Option<&Grid>) -> Option<Self> {
        item.table(|test| {
            let forbidden = test.read(key::FORBID.name, |forbid| {
                forbid.table(|forbid| {
                    Some(Self {
                        forbidden_cells: forbid.each(key::CELLS.name, |cell| read_cell(cell, grid)),
                        forbidden_states: forbid.each(key::STATES.name, Item::located_text),
                        forbidden_transitions: forbid.each(key::TRANSITIONS.name, Item::located_text),
                        within: forbid.each(key::WITHIN.name, |cell| read_cell(cell, grid)),
                        ..Self::default()
                    })
                })
            });
            let expect = test.each(key::EXPECT.name, Item::located_text);
            let input = test.need(key::INPUT.name, "a test")?.list().filter_map(Item::located_text).collect();
            Some(Self { input, expect, ..forbidden.unwrap_or_default() })
        })
    }
}

fn read_cell(item: Item<'_>, grid: Option<&Grid>) -> Option<Located<CellPos>> {
    let (x, y, storey) = match item.list().collect::<Vec<_>>()[..] {
        [x, y] => (x, y, None),
        [x, y, storey] => (x, y, Some(storey)),
        _ => return item.expected("a list of cells, such as `[[5, 1], [5, 2]]`"),
    };
    let grid = grid?;
    let within = |item: Item<'_>, count: i32| item.whole(0..=i64::from(count) - 1).map(|index| index as i32);
    let storey = storey.map_or(Some(0), |storey| within(storey, grid.storeys() as i32))?;
    Some(item.located(CellPos::new(within(x, grid.width())?, within(y, grid.height())?, storey as usize)))
}
