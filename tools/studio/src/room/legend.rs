//! Takes out of a legend what the studio put there, once no cell uses it.

use super::cells::drawn_tables;
use crate::error::EditError;
use crate::text::{Address, Data, Toml};

/// Where each entry of each of a room's legends is.
pub(crate) fn entries(room: &Data) -> Vec<Address> {
    let of_table = |(owner, table): (Address, &Data)| -> Vec<Address> {
        table.named("legend").map(|(mark, _)| owner.key("legend").key(mark)).collect()
    };
    drawn_tables(room).into_iter().flat_map(of_table).collect()
}

/// Removes each entry that `may_go` and that no grid has.
pub(crate) fn prune(toml: &mut Toml, may_go: impl Fn(&Address) -> bool) -> Result<(), EditError> {
    let room = toml.data();
    let draws = |table: &Data, mark: &str| {
        table.list("grid").iter().filter_map(Data::text).any(|rows| rows.contains(mark))
    };
    for (owner, table) in drawn_tables(&room) {
        // Storeys have the room's legend too.
        let heirs = if owner.0.is_empty() { room.list("storey") } else { &[] };
        for (mark, _) in table.named("legend") {
            let entry = owner.key("legend").key(mark);
            let inherits =
                |heir: &Data| draws(heir, mark) && heir.named("legend").all(|(own, _)| own != mark);
            if may_go(&entry) && !draws(table, mark) && !heirs.iter().any(inherits) {
                toml.remove(&entry)?;
            }
        }
    }
    Ok(())
}
