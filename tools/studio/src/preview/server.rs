//! The preview process. It opens the game, so the mods run here, and a crash of theirs loses no work.

use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::Project;
use embercast_game::Game;
use embercast_packs::{Home, Selection};
use embercast_renderer::PictureSize;
use embercast_scene::Scene;
use embercast_sim::{Camera, Rules, Sim, Stage, Start};
use embercast_view::{Moment, Viewer};
use embercast_world::{Problems, Room, Spaces, limits, units};
use gameplay_api::{Fixed, Vec3};

use super::library;
use super::messages::{Declared, Eye, Footing, Load, Loaded, Note, Pose, REPLY, Reply, Request, View};
use super::mirror::Mirror;
use crate::room::rooms;
use crate::text::{Keys, Toml};

/// Answers a studio on standard input and output, until it goes. `stock` is the folder of the stock mods' libraries.
pub fn serve<E: Display>(
    stock: Option<&Path>,
    mut draw: impl FnMut(&Scene, PictureSize) -> Result<Vec<u32>, E>,
) -> io::Result<()> {
    let mut server = Server { stock, ..Server::default() };
    for line in io::stdin().lock().lines() {
        let (reply, pixels) = match serde_json::from_str(&line?)? {
            Request::Load(load) => (Reply::Loaded(Box::new(server.load(&load))), Vec::new()),
            Request::Footing(eye) => (Reply::Footing(server.footing(eye)), Vec::new()),
            Request::Draw(view) => server
                .frame(&view, &mut draw)
                .unwrap_or_else(|why| (Reply::NoFrame(why.to_string()), Vec::new())),
        };
        let mut bytes = [&b"\n"[..], REPLY, &serde_json::to_vec(&reply)?, b"\n"].concat();
        bytes.extend(pixels.iter().flat_map(|pixel| pixel.to_be_bytes()));
        let mut out = io::stdout().lock();
        out.write_all(&bytes).and_then(|()| out.flush())?;
    }
    Ok(())
}

/// Why the viewport is empty.
#[derive(Debug, thiserror::Error)]
enum NoFrame<E> {
    #[error("The room can't be shown yet.")]
    NoRoom,
    #[error("The viewport has no area.")]
    NoArea,
    #[error("{room} has no cutscene `{name}` yet.")]
    NoCutscene { room: String, name: String },
    #[error("{0}")]
    Renderer(E),
}

/// The last version of a room that could be played.
struct Shown {
    file: PathBuf,
    sim: Sim,
    viewer: Viewer,
    /// What its art and cells were made from: all but its lights and camera paths.
    scenery: Option<Keys>,
}

#[derive(Default)]
struct Server<'a> {
    stock: Option<&'a Path>,
    mirror: Mirror,
    game: Option<Game>,
    mods: Vec<PathBuf>,
    shown: Option<Shown>,
    /// Why the room, as it was last loaded, can't be played.
    notes: Vec<Note>,
    declared: Declared,
    art_is_sent: bool,
}

impl Server<'_> {
    fn load(&mut self, load: &Load) -> Loaded {
        let mut loaded = Loaded { installed: Home::of_user().ids(), ..Loaded::default() };
        if let Err(problems) = self.update(load, &mut loaded) {
            self.notes = problems.iter().map(Note::from).collect();
            loaded.changed = self.shown.take_if(|shown| shown.file != load.room).is_some();
        }
        Loaded { notes: self.notes.clone(), mods: self.mods.clone(), ..loaded }
    }

    fn update(&mut self, load: &Load, loaded: &mut Loaded) -> Result<(), Problems> {
        let changed = self.mirror.follow(load)?;
        let is_text =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending == "toml" || ending == "gob");
        self.art_is_sent &= changed.iter().all(is_text);
        if self.game.is_none() || changed.iter().any(|path| *path != load.room) {
            self.game = None;
            self.shown.iter_mut().for_each(|shown| shown.scenery = None);
            self.game = Some(self.open(load, loaded)?);
        } else if changed.is_empty() && self.shown.as_ref().is_some_and(|shown| shown.file == load.room) {
            return Ok(());
        }
        let Some(game) = &self.game else { return Ok(()) };
        if !std::mem::replace(&mut self.art_is_sent, true) {
            loaded.art = Some(library::art(game));
        }
        let source = embercast_files::read_source(&load.mirror.join(&load.room), limits::TEXT_BYTES)?;
        let room = Arc::new(Room::parse(&source)?);
        let mut scenery = Toml::parse(source.text()).ok().and_then(|toml| toml.data().keys().cloned());
        scenery.iter_mut().for_each(|keys| keys.retain(|key, _| key != "light" && key != "cutscene"));
        let is_alike = |shown: &&mut Shown| {
            // A room's first light makes it lit.
            let is_lit_alike = shown.sim.stage().room().lighting == room.lighting;
            shown.file == load.room && is_lit_alike && scenery.is_some() && shown.scenery == scenery
        };
        match self.shown.as_mut().filter(is_alike) {
            // No picture is decoded again, and the renderer bakes only around the light that has moved.
            Some(shown) => {
                shown.sim =
                    Sim::new(&Stage::new(room, shown.sim.stage().rules().clone())?, &Start::default())?
            }
            None => {
                let rules =
                    Rules::for_project(game.mods(), &game.project().scripts(&room)?, &game.project().rules)?;
                let declared = library::declared(&rules);
                if declared != self.declared {
                    loaded.declared = Some(declared.clone());
                    self.declared = declared;
                }
                let sim = Sim::new(&game.stage(room)?, &Start::default())?;
                self.shown =
                    Some(Shown { file: load.room.clone(), viewer: Viewer::new(game, &sim)?, sim, scenery });
            }
        }
        loaded.changed = true;
        self.notes.clear();
        Ok(())
    }

    /// The game in the mirror, with the mods of the project itself if the user trusts them.
    fn open(&mut self, load: &Load, loaded: &mut Loaded) -> Result<Game, Problems> {
        let home = Home::of_user();
        self.mods = load.mods.clone();
        if !load.lone && !embercast_files::Folder::Disk(load.root.clone()).list("mods").is_empty() {
            let mut project = Project::open(&load.root)?;
            project.mods.clear();
            let mut own = Selection::find(&home, Some(&project), false, &[])?;
            if load.trust {
                own.trust_native();
            }
            let untrusted = if load.trust { Vec::new() } else { own.untrusted(&home)? };
            if untrusted.iter().any(|found| !load.agreed.contains(&found.library)) {
                loaded.untrusted = untrusted.into_iter().map(|found| found.library).collect();
                let why = "this project's libraries are not trusted, so it can't be previewed or played";
                return Err(embercast_world::Problem::in_file("mods", why).into());
            } else if !untrusted.is_empty() {
                home.trust(&untrusted)?;
            }
            self.mods.splice(..0, own.mods().iter().map(|chosen| chosen.path().to_owned()));
        }
        let path = if load.lone { load.mirror.join(&load.room) } else { load.mirror.clone() };
        Game::open_with(Some(&path), |project| {
            Selection::find(&home, Some(project), false, &self.mods)?.load(self.stock)
        })
    }

    fn footing(&self, eye: Pose) -> Footing {
        let trial = self.shown.as_ref().map(|shown| Sim::new(shown.sim.stage(), &Start::default()));
        let Some(Ok(mut sim)) = trial else { return Footing::Nowhere };
        let [x, y, z] = eye.at;
        let stage = sim.stage().clone();
        let grid = &stage.room().grid;
        let [east, south, up] = eye.at.map(units::from_cells);
        let storey = grid.cell_at(Vec3::new(east, south, up)).storey();
        let cells = grid.cells().map(|(cell, _)| cell).filter(|cell| cell.storey() == storey);
        let mut middles: Vec<[f64; 2]> =
            cells.map(|cell| [cell.x, cell.row()].map(|at| f64::from(at) + 0.5)).collect();
        let mut fits = |[x, y]: [f64; 2]| {
            let feet = grid.ground_on(units::from_cells(x), units::from_cells(y), storey);
            sim.place_player(feet.x, feet.y, Some(feet.z)).is_ok()
        };
        if fits([x, y]) {
            return Footing::There(eye, storey);
        }
        let distance = |middle: &[f64; 2]| (middle[0] - x).hypot(middle[1] - y);
        middles.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        match middles.into_iter().find(|middle| fits(*middle)) {
            Some([x, y]) => Footing::Nearby(Pose { at: [x, y, z], ..eye }, storey),
            None => Footing::Nowhere,
        }
    }

    fn frame<E: Display>(
        &mut self,
        view: &View,
        draw: impl FnOnce(&Scene, PictureSize) -> Result<Vec<u32>, E>,
    ) -> Result<(Reply, Vec<u32>), NoFrame<E>> {
        let Shown { sim, viewer, file, .. } = self.shown.as_mut().ok_or(NoFrame::NoRoom)?;
        let size = PictureSize::for_window(view.size[0], view.size[1]).ok_or(NoFrame::NoArea)?;
        let scene = match &view.eye {
            Eye::Start => viewer.scene(sim, Moment::Tick, None),
            Eye::Free(pose) => {
                let [x, y, z] = pose.at.map(units::from_cells);
                let [facing, pitch] = [pose.facing, pose.pitch.atan().to_degrees()].map(units::from_degrees);
                viewer.scene(
                    sim,
                    Moment::From(Camera { eye: Vec3 { x, y, z }, facing, pitch, jumped: true }),
                    None,
                )
            }
            Eye::Cutscene(name, tick) => {
                let cutscene = sim.stage().room().cutscenes.iter().find(|it| *it.name == name.to_lowercase());
                let cutscene = cutscene
                    .ok_or_else(|| NoFrame::NoCutscene { room: rooms::id(file), name: name.clone() })?;
                viewer.with_cutscene(sim, cutscene, *tick, size.into())
            }
        };
        let camera = scene.camera;
        let plain = |number: i32| units::to_number(Fixed(number));
        let at = camera.at.to_array().map(plain);
        let pose = Pose { at, facing: units::to_degrees(camera.facing), pitch: plain(camera.pitch) };
        Ok((
            Reply::Frame { pose, size: [size.width(), size.height()] },
            draw(scene, size).map_err(NoFrame::Renderer)?,
        ))
    }
}
