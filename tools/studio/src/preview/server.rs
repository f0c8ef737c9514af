//! The preview process. It opens the game, so the mods run here, and a crash of theirs loses no work.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_audio::{Bus, Mixer};
use embercast_files::Project;
use embercast_game::Game;
use embercast_packs::{Home, Selection};
use embercast_renderer::PictureSize;
use embercast_scene::Scene;
use embercast_sim::{Camera, Rules, Sim, Start};
use embercast_view::{Moment, Viewer};
use embercast_world::{Problems, Room, limits, units};
use gameplay_api::{Fixed, Vec3};

use super::messages::{Declared, Eye, Footing, Load, Loaded, Note, Pose, REPLY, Reply, Request, View};
use super::mirror::Mirror;
use super::styling::{self, Cutter};
use super::{footing, library};
use crate::document::{is_in, is_script};
use crate::error::brief;
use crate::room::rooms;

const NO_GAME: &str = "the game can't be opened until its problems are mended";

/// Answers a studio on standard input and output, until it goes. `stock` is the folder of the stock mods' libraries.
pub fn serve<E: Display>(
    stock: Option<&Path>,
    mut draw: impl FnMut(&Scene, PictureSize) -> Result<Vec<u32>, E>,
) -> io::Result<()> {
    let mut server = Server { stock, ..Server::default() };
    for line in io::stdin().lock().lines() {
        let mut pixels = Vec::new();
        let game = server.game.as_ref();
        let reply = match serde_json::from_str(&line?)? {
            Request::Load(load) => Reply::Loaded(Box::new(server.load(&load))),
            Request::Footing(eye) => Reply::Footing(match &server.shown {
                Some(shown) => footing::near(shown.sim.stage(), eye),
                None => Footing::Nowhere,
            }),
            Request::Sprite(view) => {
                Reply::Sprite(game.and_then(|it| library::reel(it, &view)).unwrap_or_default())
            }
            Request::Sound(name) => Reply::Sound(server.play(&name)),
            Request::Languages => Reply::Languages(game.ok_or(NO_GAME.into()).and_then(library::languages)),
            Request::Draw(view) => match server.frame(&view, &mut draw) {
                Ok((reply, drawn)) => {
                    pixels = drawn;
                    reply
                }
                Err(why) => Reply::NoFrame(why.to_string()),
            },
        };
        for pixel in &mut pixels {
            let [_, red, green, blue] = pixel.to_be_bytes();
            *pixel = u32::from_ne_bytes([red, green, blue, u8::MAX]);
        }
        let mut out = io::stdout().lock();
        out.write_all(&[&b"\n"[..], REPLY, &serde_json::to_vec(&reply)?, b"\n"].concat())?;
        out.write_all(bytemuck::cast_slice(&pixels))?;
        out.flush()?;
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
    NoScreen(String),
    #[error("{0}")]
    Renderer(E),
}

/// The last version of a room that could be played.
struct Shown {
    file: PathBuf,
    sim: Sim,
    viewer: Viewer,
    /// Whether the pictures and the fonts that it has loaded are still the project's.
    has_present_art: bool,
    /// The code of the language that its screens are in. There is none once the game has been opened again.
    language: Option<String>,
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
    /// The scripts that a lone room named when that was made. There are none once the game has been opened again.
    declared_with: Option<Vec<String>>,
    art_is_sent: bool,
    cutter: Cutter,
    /// The sound device is opened when a sound is first asked for.
    mixer: Option<Mixer>,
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
        let is_art = |path: &PathBuf| {
            let is_other = ["rooms", "tests", "screens", "lang"].iter().any(|folder| is_in(path, folder));
            !(is_other || is_script(path) || *path == load.room)
        };
        if changed.iter().any(is_art) {
            self.art_is_sent = false;
            self.shown.iter_mut().for_each(|shown| shown.has_present_art = false);
        }
        if self.game.is_none() || changed.iter().any(|path| *path != load.room) {
            self.game = None;
            self.declared_with = None;
            self.shown.iter_mut().for_each(|shown| shown.language = None);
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
        let scripts: Vec<String> = room.scripts.iter().map(|script| script.value.clone()).collect();
        if self.declared_with.as_ref() != Some(&scripts) {
            let rules =
                Rules::for_project(game.mods(), &game.project().scripts(&room)?, &game.project().rules)?;
            let declared = library::declared(game, &rules);
            if declared != self.declared {
                loaded.declared = Some(declared.clone());
                self.declared = declared;
            }
            self.declared_with = Some(scripts);
        }
        let sim = Sim::new(&game.stage(room)?, &Start::default())?;
        let kept = self.shown.as_mut().filter(|shown| shown.file == load.room && shown.has_present_art);
        // No picture is decoded again, and the renderer bakes only round what has changed.
        let is_kept = kept.is_some_and(|shown| {
            shown.viewer.watch_edited(&sim);
            shown.sim = sim.clone();
            shown.viewer.take_problems().is_empty()
        });
        if !is_kept {
            let viewer = Viewer::new(game, &sim)?;
            self.shown =
                Some(Shown { file: load.room.clone(), viewer, sim, has_present_art: true, language: None });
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

    fn play(&mut self, name: &str) -> Result<String, String> {
        let clip = self.game.as_ref().ok_or(NO_GAME)?.sound(name).map_err(|problem| brief(&problem))?;
        let mixer = self.mixer.get_or_insert_with(Mixer::on_device);
        mixer.stop(Bus::Effects);
        mixer.play(&clip, Bus::Effects, None);
        let unheard = if mixer.found_device() { "" } else { " There is no sound device to hear it on." };
        Ok(format!("Playing {name}, which lasts {:.1} seconds.{unheard}", clip.duration().as_secs_f64()))
    }

    fn frame<E: Display>(
        &mut self,
        view: &View,
        draw: impl FnOnce(&Scene, PictureSize) -> Result<Vec<u32>, E>,
    ) -> Result<(Reply, Vec<u32>), NoFrame<E>> {
        let Shown { sim, viewer, file, language, .. } = self.shown.as_mut().ok_or(NoFrame::NoRoom)?;
        let size = PictureSize::for_window(view.size[0], view.size[1]).ok_or(NoFrame::NoArea)?;
        if let Some(game) = self.game.as_mut().filter(|_| view.screen.is_some() || language.is_none())
            && language.replace(view.language.clone()).as_ref() != Some(&view.language)
        {
            let wanted = game.languages().find(&view.language).unwrap_or_default();
            game.languages_mut().ask_for(wanted);
            viewer.take_words(game);
        }
        viewer.skip_to(view.tick);
        match &view.eye {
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
        if let Some(name) = &view.screen {
            let screens = sim.stage().rules().screens();
            screens.named(name).ok_or_else(|| NoFrame::NoScreen(screens.why_unknown(name)))?;
            viewer.draw_unplayed(sim, size.into(), Some(name));
        }
        let mut scene = Cow::Borrowed(viewer.last_scene(sim));
        if let Some(storey) = view.cut {
            self.cutter.cut(scene.to_mut(), sim.stage().room(), storey);
        }
        if view.unlit {
            styling::unlight(scene.to_mut());
        }
        let camera = scene.camera;
        let plain = |number: i32| units::to_number(Fixed(number));
        let at = camera.at.to_array().map(plain);
        let pose = Pose { at, facing: units::to_degrees(camera.facing), pitch: plain(camera.pitch) };
        Ok((
            Reply::Frame { pose, size: [size.width(), size.height()] },
            draw(&scene, size).map_err(NoFrame::Renderer)?,
        ))
    }
}
