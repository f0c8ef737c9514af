//! One screen's file: whose it is, and which earlier files it replaces.

use std::sync::Arc;

use embercast_script::{Catalog, Program, RoomChecker, RoomNeeds};
use embercast_world::reader::read_toml;
use embercast_world::{Problem, Problems, Source, name_of};

use crate::Screen;
use crate::press::is_word;
use crate::read::{Addition, FileReader, Noted};
use crate::theme::Theme;

/// A screen's file.
#[derive(Clone, Copy, Debug)]
pub struct ScreenFile<'a> {
    /// Its name and its text.
    pub source: &'a Arc<Source>,
    /// The place in the catalog of the mod that carries it; none for a project's, or one that games fall back on.
    pub owner: Option<usize>,
    /// Whether it is a project's.
    pub is_of_project: bool,
    /// Whether its mod is built into the program.
    pub is_built_in: bool,
}

impl ScreenFile<'_> {
    pub(crate) fn is_fallback(&self) -> bool {
        self.owner.is_none() && !self.is_of_project
    }

    /// Whether its maker knows of the other: it is a project's, or its mod is the other's or needs that.
    pub(crate) fn knows(&self, other: &Self, catalog: &Catalog) -> bool {
        let needs = |(own, other): (usize, usize)| catalog.mods[own].sees.contains(&other);
        self.is_of_project || other.is_fallback() || self.owner.zip(other.owner).is_some_and(needs)
    }
}

/// One file, before it is known what the others say.
pub(crate) struct ReadFile<'a> {
    pub(crate) file: ScreenFile<'a>,
    /// Whether it is built in, or is one of those that games fall back on, whoever carries it.
    is_stock: bool,
    pub(crate) screen: Screen,
    pub(crate) addition: Option<Addition>,
    pub(crate) noted: Noted,
    pub(crate) needs: RoomNeeds,
}

impl<'a> ReadFile<'a> {
    /// Its colours and its styles go into `theme`, and so outlive it if it is replaced.
    pub(crate) fn new(
        file: &ScreenFile<'a>,
        is_stock: bool,
        earlier: &[Self],
        program: &Program,
        catalog: &Catalog,
        theme: &mut Theme,
    ) -> Result<Self, Problems> {
        let source = file.source;
        let name = name_of(source.path());
        if !is_word(&name) {
            let message = "a screen's name is its file's; start that with a letter, and use only letters, digits, `_` and `-`";
            return Err(Problem::in_file(source.path(), message).into());
        }
        // Files of one name may stand side by side, and their unnamed buttons must be told apart.
        let is_namesake =
            |old: &&Self| old.screen.name == name && !old.is_stock && !file.knows(&old.file, catalog);
        let button_stem = match earlier.iter().filter(is_namesake).count() {
            0 => name.clone(),
            namesakes => format!("{name}-{}", namesakes + 1),
        };
        let checker = RoomChecker::for_file(program, catalog, source, file.owner);
        let mut reader = FileReader::new(&name, button_stem, source, checker);
        let read = read_toml(source, |top| Some(reader.screen(top, theme)));
        let (needs, mut problems) = reader.checker.finish();
        match problems.keep(read) {
            Some((screen, addition)) => {
                problems.or(Self { file: *file, is_stock, screen, addition, noted: reader.noted, needs })
            }
            None => Err(problems),
        }
    }

    /// Whether it takes the place of an earlier file. Mods that know nothing of each other can both add under one name.
    pub(crate) fn replaces(&self, old: &Self, catalog: &Catalog) -> bool {
        // One that adds to the screen of its own name can't mean to replace that.
        let adds_to_namesake = self.addition.as_ref().is_some_and(|it| *it.screen == self.screen.name);
        let are_whole = self.addition.is_none() && old.addition.is_none();
        self.screen.name == old.screen.name
            && !adds_to_namesake
            && (are_whole || self.file.knows(&old.file, catalog))
    }

    /// A warning, if it replaces a screen that its maker can't have meant to.
    pub(crate) fn clash_with(&self, old: &Self, catalog: &Catalog) -> Option<Problem> {
        (!old.is_stock && !self.file.knows(&old.file, catalog)).then(|| {
            let message = format!(
                "this replaces {}, of a mod that this one does not need; give one of them another name",
                old.file.source.path().display()
            );
            Problem::in_file(self.file.source.path(), message)
        })
    }
}
