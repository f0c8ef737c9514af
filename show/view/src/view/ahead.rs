//! Loads what a room shows on another thread, so that a viewer has nothing left to do when it comes to that room.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use embercast_game::Game;
use embercast_scene::{Scene, Sheet};
use embercast_sim::{Mentioned, Sim};
use embercast_world::Problems;

use super::corpses::Corpses;
use super::ground::Ground;
use super::scenery::Scenery;
use super::shadows::SHADOW;
use super::{Look, Moment, Pictures, Viewer};

/// So many of a game's small sprites are loaded for every room. All the stock ones are among them.
const MOST_SMALL_SPRITES: usize = 64;

/// What another thread needs of a viewer, to load a room for it.
#[derive(Debug)]
pub struct RoomLoader {
    pictures: Pictures,
    look: Look,
    held: BTreeSet<String>,
    /// The glyphs so far, for the room's renderer to take in too.
    sheet: Arc<Sheet>,
}

/// A room with its art loaded.
#[derive(Debug)]
pub struct ReadyRoom {
    pictures: Pictures,
    scenery: Scenery,
    scene: Scene,
    ground: Ground,
    corpses: Corpses,
}

impl RoomLoader {
    /// Loads all that the room of this game shows now, and the sprites that it is likely to.
    pub fn load(self, game: &Game, sim: &Sim) -> ReadyRoom {
        let mut viewer = Viewer { look: self.look, ..Viewer::with_pictures(game, sim, self.pictures) };
        viewer.scene(sim, Moment::Tick, None);
        let stage = sim.stage();
        let mentions = stage.mentions().iter().filter(|mention| mention.what == Mentioned::Sprite);
        let of_screens = stage.rules().screens().sprites.iter().map(|sprite| sprite.name.as_str());
        let likely = [SHADOW].into_iter().chain(sim.hand().map(|hand| hand.sprite)).chain(of_screens);
        let carried = viewer.sprites_of_screens(sim);
        let likely = likely.chain(self.held.iter().chain(&carried).map(String::as_str));
        let likely = likely.chain(stage.sprites()).chain(mentions.map(|mention| mention.name.as_str()));
        // What only a mod's code names, such as the mark of a shot, is known to no room.
        let likely = likely.chain(game.art().small_sprites().take(MOST_SMALL_SPRITES));
        viewer.scenery.load_ahead(likely, &mut viewer.pictures.cache);
        viewer.scene.overlay.sheet = self.sheet;
        viewer.scene.art = viewer.scenery.scene.art.clone();
        let Viewer { pictures, scenery, scene, ground, corpses, .. } = viewer;
        ReadyRoom { pictures, scenery, scene, ground, corpses }
    }
}

impl ReadyRoom {
    /// Its first scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The files that its pictures are from.
    pub fn picture_files(&self) -> impl Iterator<Item = PathBuf> {
        self.scenery.art.loader.files_asked_for()
    }
}

impl Viewer {
    /// What loads another room, or more of this one, with the pictures that have been decoded so far.
    pub fn room_loader(&self) -> RoomLoader {
        let Pictures { files, cache, .. } = &self.pictures;
        RoomLoader {
            pictures: Pictures { files: files.clone(), cache: cache.clone(), problems: Problems::default() },
            look: self.look,
            held: self.held.clone(),
            sheet: self.lettering.sheet(),
        }
    }

    /// Shows the present room as it has been loaded. `ready` gets what was shown before, which takes time to drop.
    pub fn take_up(&mut self, ready: &mut ReadyRoom) {
        if std::mem::take(&mut self.is_stale) {
            self.pictures.problems.extend(std::mem::take(&mut ready.pictures.problems));
        }
        std::mem::swap(&mut self.pictures.cache, &mut ready.pictures.cache);
        std::mem::swap(&mut self.scenery, &mut ready.scenery);
        std::mem::swap(&mut self.scene, &mut ready.scene);
        std::mem::swap(&mut self.corpses, &mut ready.corpses);
        self.ground.swap_pictures(&mut ready.ground);
    }
}
