//! The saves that a player has of one game.

use std::path::{Path, PathBuf};

use embercast_world::Problem;

use super::save::Save;
use super::settings::file_name_of;

/// How many slots the player saves to himself.
const OWN_SLOTS: u8 = 8;

/// A place for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The one that a key saves to.
    Quick,
    /// The one that the game saves to by itself.
    Auto,
    /// The autosave before the last.
    Earlier,
    /// From 1.
    Own(u8),
}

impl Slot {
    /// Those that the player saves to himself.
    pub fn own() -> impl Iterator<Item = Self> {
        (1..=OWN_SLOTS).map(Self::Own)
    }

    /// Every slot, in the order of a menu.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Quick, Self::Auto, Self::Earlier].into_iter().chain(Self::own())
    }

    /// What players call it.
    pub fn label(self) -> String {
        match self {
            Self::Quick => "Quick save".into(),
            Self::Auto => "Autosave".into(),
            Self::Earlier => "Earlier autosave".into(),
            Self::Own(number) => format!("Slot {number}"),
        }
    }
}

/// A folder of saves, unless the player has no home for one.
#[derive(Clone, Debug)]
pub struct Slots(Option<PathBuf>);

impl Slots {
    /// The folder of the game with this id, inside that for all games.
    pub fn new(all_games: Option<&Path>, game: &str) -> Self {
        Self(all_games.map(|folder| folder.join(file_name_of(game))))
    }

    /// A slot's file.
    pub fn path(&self, slot: Slot) -> Result<PathBuf, Problem> {
        let folder = self
            .0
            .as_ref()
            .ok_or_else(|| Problem::in_file("saves", "there is no home folder to keep them in"))?;
        Ok(folder.join(slot.label().to_lowercase().replace(' ', "-")).with_extension("save"))
    }

    /// What a slot holds, unless it is empty.
    pub fn read(&self, slot: Slot) -> Option<Result<Save, Problem>> {
        self.path(slot).ok().filter(|path| embercast_disk::exists(path)).map(|path| Save::read(&path))
    }

    /// The slot that was last saved to, of those that can be read.
    pub fn latest(&self) -> Option<(Slot, Save)> {
        Slot::all()
            .filter_map(|slot| Some((slot, self.read(slot)?.ok()?)))
            .max_by_key(|(_, save)| save.summary.time)
    }

    /// An autosave first copies the last one, so that no failure leaves fewer saves than there were.
    pub fn write(&self, slot: Slot, save: &Save) -> Result<(), Problem> {
        let path = self.path(slot)?;
        embercast_files::make_folder_for(&path)?;
        if let Some(Ok(last)) = self.read(slot).filter(|_| slot == Slot::Auto) {
            last.write(&self.path(Slot::Earlier)?)?;
        }
        save.write(&path)
    }
}
