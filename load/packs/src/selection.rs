//! Works out which mods a game is played with, and in what order they are offered for loading.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk as disk;
use embercast_files::{ModFiles, Project};
use embercast_loader::{Identity, is_sandboxed};
use embercast_sim::Mods;
use embercast_world::{Problem, Problems, unknown};

use crate::chosen::in_project;
use crate::{Chosen, Fingerprint, Home, ModFolder, NamedBy};

/// The mods that a game is to be played with, besides the stock ones.
#[derive(Clone, Debug)]
pub struct Selection {
    chosen: Vec<Chosen>,
    /// The ids of the stock mods that the project goes without.
    left_out: Vec<String>,
}

impl Selection {
    /// The mods that a project names or holds, those of its menu if `with_menu`, and those that are `asked` for:
    /// each a library, a mod's folder or an installed mod's id.
    ///
    /// A mod that is given by its path, or is in the project, takes the place of the installed one with its id.
    pub fn find(
        home: &Home,
        project: Option<&Project>,
        with_menu: bool,
        asked: &[PathBuf],
    ) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let installed_ids = home.ids();
        let mut left_out = problems.keep(left_out(project)).unwrap_or_default();
        let own =
            project.and_then(Project::root).map_or(Vec::new(), |root| in_project(home, root, &mut problems));
        let mut stock = embercast_loader::stock();
        for on_request in embercast_loader::stock_on_request() {
            let id = &on_request.id;
            let is_taken = installed_ids.contains(id) || own.iter().any(|other| other.id() == id);
            if !is_taken && asked.iter().any(|name| name == Path::new(id) && !disk::exists(name)) {
                left_out.retain(|other| other != id);
            }
            if !left_out.contains(id) {
                stock.push(on_request);
            }
        }
        let is_stock = |id: &str| stock.iter().any(|stock| stock.id == id);
        let as_id = |name: &'_ Path| {
            let id = name.to_str().map(str::to_lowercase).filter(|id| Identity::check_id(id).is_ok());
            id.filter(|id| installed_ids.contains(id) || !disk::exists(name))
        };
        let by_path = asked.iter().filter(|name| as_id(name).is_none());
        let by_path: Vec<Chosen> =
            by_path.filter_map(|path| problems.keep(Chosen::at(home, path, NamedBy::Argument))).collect();
        let is_given = |id: &str| is_stock(id) || own.iter().chain(&by_path).any(|given| given.id() == id);
        let installed = |id: &str, named_by| {
            home.installed(id)
                .map(|folder| folder.and_then(|folder| Chosen::in_folder(home, folder, named_by)))
        };

        let mut chosen = Vec::new();
        if let Some((project, settings)) =
            project.and_then(|project| Some((project, project.source.as_ref()?)))
        {
            for id in project.mods.iter().filter(|id| !is_given(id)) {
                let found = installed(id, NamedBy::Settings).unwrap_or_else(|why| {
                    Err(settings
                        .problem(id.span.clone(), format!("{why}\n`embercast mod add` installs a mod"))
                        .into())
                });
                chosen.extend(problems.keep(found));
            }
        }
        chosen.extend(own.iter().cloned());
        let on = project.filter(|_| with_menu).and_then(|project| problems.keep(home.turned_on(&project.id)));
        for id in on.iter().flatten().filter(|id| !is_given(id)) {
            // One that was deleted by hand has left the menu, where it could not be turned off.
            chosen.extend(installed(id, NamedBy::Menu).ok().and_then(|found| problems.keep(found)));
        }
        let mut paths = by_path.iter().cloned();
        for name in asked {
            match as_id(name) {
                None => chosen.extend(paths.next()),
                Some(id) if is_given(&id) => {}
                Some(id) => {
                    chosen.extend(problems.keep(installed(&id, NamedBy::Argument).unwrap_or_else(|why| {
                        Err(Problem::in_file(name, format!("there is no such file, and this is an {why}"))
                            .into())
                    })))
                }
            }
        }
        problems.or(Self { chosen: once_each(chosen), left_out })
    }

    /// Adds the installed mods that these need, and those that they need in turn.
    pub fn add_needs(&mut self, home: &Home) -> Result<(), Problems> {
        let mut next = 0;
        while let Some(chosen) = self.chosen.get(next).cloned() {
            for need in chosen.folder.iter().flat_map(|folder| &folder.identity.needs) {
                if self.chosen.iter().all(|other| other.id() != need.id)
                    && let Ok(folder) = home.installed(&need.id)
                {
                    self.chosen.push(Chosen::in_folder(home, folder?, chosen.named_by)?);
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// The mods, in the order in which they load where no need says otherwise.
    pub fn mods(&self) -> &[Chosen] {
        &self.chosen
    }

    /// Has the native library run, in each mod of the project's or of `--mod` that has a sandboxed one too.
    pub fn trust_native(&mut self) {
        for chosen in &mut self.chosen {
            if matches!(chosen.named_by, NamedBy::Project | NamedBy::Argument) {
                chosen.library = chosen.libraries.native.clone().or(chosen.library.take());
            }
        }
    }

    /// The project's native libraries that would run, and that the user has not trusted as they now are.
    pub fn untrusted(&self, home: &Home) -> Result<Vec<Fingerprint>, Problems> {
        let own = self.chosen.iter().filter(|chosen| chosen.named_by == NamedBy::Project);
        let mut untrusted = Vec::new();
        for library in
            own.filter_map(|chosen| chosen.library.as_deref()).filter(|library| !is_sandboxed(library))
        {
            let library = Fingerprint::of(library)?;
            if !home.trusts(&library)? {
                untrusted.push(library);
            }
        }
        Ok(untrusted)
    }

    /// Loads the stock mods, from the folder `stock` or built in, and then these. Also gives the folders of their
    /// art, the last mod's first.
    ///
    /// This runs every library's code, trusted or not: settle [`untrusted`](Self::untrusted) first.
    pub fn load(&self, stock: Option<&Path>) -> Result<(Arc<Mods>, Vec<ModFiles>), Problems> {
        let sources = self.chosen.iter().map(Chosen::source).collect::<Result<Vec<_>, _>>()?;
        let mods =
            embercast_loader::load_sources(stock, |id| !self.left_out.iter().any(|it| it == id), sources)
                .map_err(Problem::from)?;
        let folder_of = |id: &str| {
            self.chosen
                .iter()
                .filter_map(|chosen| chosen.folder.as_ref())
                .find(|folder| folder.identity.id == id)
        };
        let art = mods
            .list()
            .iter()
            .rev()
            .filter_map(|info| folder_of(&info.id))
            .map(ModFolder::for_game)
            .collect();
        Ok((mods, art))
    }
}

/// A mod that is named twice keeps its first place. Naming one with `--mod` is as good as trusting it, and naming one of
/// its libraries chooses that.
fn once_each(all: Vec<Chosen>) -> Vec<Chosen> {
    let mut kept: Vec<Chosen> = Vec::new();
    for chosen in all {
        match kept.iter_mut().find(|earlier| earlier.is_same_as(&chosen)) {
            Some(earlier) if chosen.named_by == NamedBy::Argument => *earlier = chosen,
            Some(_) => {}
            None => kept.push(chosen),
        }
    }
    kept
}

/// The ids of the stock mods that a project's `stock` does not list; with no list, of those that must be asked for.
fn left_out(project: Option<&Project>) -> Result<Vec<String>, Problems> {
    let on_request = embercast_loader::stock_on_request();
    let Some((listed, source)) =
        project.and_then(|project| project.stock.as_ref().zip(project.source.as_ref()))
    else {
        return Ok(on_request.into_iter().map(|identity| identity.id).collect());
    };
    let stock: Vec<Identity> = embercast_loader::stock().into_iter().chain(on_request).collect();
    let is_listed = |id: &str| listed.iter().any(|name| name.value == id);
    let mut problems = Problems::default();
    for name in listed {
        let message = match stock.iter().find(|identity| identity.id == name.value) {
            None => Some(unknown("stock mod", name, stock.iter().map(|identity| identity.id.as_str()))),
            Some(identity) => {
                let missing = identity.needs.iter().find(|need| !is_listed(&need.id));
                missing.map(|need| format!("`{}` needs `{}`; add that to `stock`", name.value, need.id))
            }
        };
        problems.extend(message.map(|message| source.problem(name.span.clone(), message)));
    }
    problems.or(stock.iter().map(|identity| identity.id.clone()).filter(|id| !is_listed(id)).collect())
}
