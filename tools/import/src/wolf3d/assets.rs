//! Gathers the textures and kinds that the rooms use, and writes their pictures, sounds and scripts.

use std::collections::{BTreeMap, BTreeSet};

use embercast_files::SpriteFrames;
use toml_edit::Value;

use super::enemies::{Death, Enemy};
use super::files::Edition;
use super::maps::room_id;
use super::objects::{Object, Use};
use super::pages::{EDGE, PageError, Pages, Picture};
use super::sounds;
use crate::draft::{Draft, crisp_zoom};

/// The ticks for which a beaten boss lies there before the episode ends.
const VICTORY_TICKS: u32 = 150;
/// The ticks for which each frame of a death shows.
const DIE_TICKS: u32 = 10;
/// The ammunition in a gun that is picked up.
const GUN_ROUNDS: u32 = 6;
/// The number of the first sprite of the weapons in the player's hand.
const WOLFENSTEIN_WEAPONS: usize = 416;
const SPEAR_WEAPONS: usize = 401;
/// Texels along the edge of a weapon in the player's hand, which make it three quarters as tall as the view.
const HELD_EDGE: u32 = 768;

/// A sprite's pictures, by the stems of their files.
type Frames = Result<Vec<(String, Picture)>, PageError>;

/// The face of a wall or a door.
#[derive(Clone, Copy, Debug)]
pub(super) enum Face {
    Wall(u16),
    /// The side of the lift's wall that has the switch on it.
    Switch(u16),
    Door,
    /// The walls on either side of any door.
    DoorFrame,
    LiftDoor,
    LockedDoor,
}

pub(super) struct Assets<'a> {
    edition: Edition,
    pages: Pages<'a>,
    pub(super) draft: Draft,
    /// Whether the data has each texture that was asked for.
    textures: BTreeMap<String, bool>,
    /// Each kind's text, by its name.
    kinds: BTreeMap<String, String>,
    /// The names of the sounds that the data has.
    sounds: BTreeSet<String>,
}

impl<'a> Assets<'a> {
    /// Starts with all the sounds, so that a maker may use those too that no kind does.
    pub(super) fn new(edition: Edition, pages: Pages<'a>, mut draft: Draft) -> Self {
        let mut sounds = BTreeSet::new();
        for (number, sound) in pages.sounds().into_iter().enumerate() {
            let name = sounds::name(edition, number);
            match sound {
                Ok(samples) if samples.is_empty() => {}
                Ok(samples) => {
                    draft.parts.push((format!("sounds/{name}.wav"), sounds::wav(&samples)));
                    draft.report.sounds += 1;
                    sounds.insert(name);
                }
                Err(why) => draft.report.leave_out(format!("sound {name}"), why.to_string()),
            }
        }
        Self { edition, pages, draft, textures: BTreeMap::new(), kinds: BTreeMap::new(), sounds }
    }

    /// The member that sets a variable to a sound, if the data has that.
    fn sound(&self, variable: &str, name: &str) -> Option<String> {
        self.sounds.contains(name).then(|| format!("{variable} = \"{name}\""))
    }

    fn use_stock(&mut self, what: String, why: PageError) {
        self.draft.report.leave_out(what, format!("{why}, so a stock one is used"));
    }

    /// A face's texture, or `true` for the stock one. The darker pages are not used, since the light shades walls.
    pub(super) fn texture(&mut self, face: Face) -> Value {
        let name = match face {
            Face::Wall(code) => format!("wall{code:02}"),
            Face::Switch(_) => "lift_switch".to_owned(),
            Face::Door => "steel_door".to_owned(),
            Face::DoorFrame => "door_frame".to_owned(),
            Face::LiftDoor => "lift_door".to_owned(),
            Face::LockedDoor => "locked_door".to_owned(),
        };
        if !self.textures.contains_key(&name) {
            let picture = match face {
                Face::Wall(code) => self.pages.wall(2 * usize::from(code - 1)),
                Face::Switch(code) => self.pages.wall(2 * usize::from(code - 1) + 1),
                Face::Door => self.pages.door(0),
                Face::DoorFrame => self.pages.door(2),
                Face::LiftDoor => self.pages.door(4),
                Face::LockedDoor => self.pages.door(6),
            };
            let edge = EDGE as u32 * crisp_zoom(EDGE as u32, EDGE as u32);
            match &picture {
                Ok(picture) => self
                    .draft
                    .add_picture(format!("textures/{name}.png"), &picture.scaled(edge, self.edition)),
                Err(why) => self.use_stock(format!("texture {name}"), *why),
            }
            self.textures.insert(name.clone(), picture.is_ok());
        }
        match face {
            _ if self.textures[&name] => name.into(),
            // The way out must not look like any other wall.
            Face::Switch(_) => "runes".into(),
            _ => true.into(),
        }
    }

    pub(super) fn object(&mut self, object: Object) {
        if self.kinds.contains_key(object.name) {
            return;
        }
        let amount = |amount: u32| vec![format!("amount = {amount}")];
        let (stock, mut members) = match object.does {
            Use::Scenery => ("prop", vec!["stops_secrets = false".to_owned()]),
            // Wide enough that nobody slips between two in a row.
            Use::Solid => ("obstacle", vec!["body 24 48".to_owned()]),
            Use::Key(name) => ("key", vec![format!("key = {name}")]),
            Use::Health(health) => ("medkit", amount(health)),
            Use::Ammo(rounds) => ("ammo", amount(rounds)),
            Use::Treasure(points) => ("treasure", amount(points)),
            Use::Gun { place, ticks } => {
                let slot = place + 1;
                let view = format!("{}_view", object.name);
                let mut members = amount(GUN_ROUNDS);
                members.extend([format!("weapon.slot = {slot}"), format!("weapon.ticks = {ticks}")]);
                members.push("weapon.automatic = true".to_owned());
                members.extend(self.held_weapon(&view, place).then(|| format!("weapon.sprite = {view}")));
                members.extend(self.sound("weapon.sound", &format!("{}_shot", object.name)));
                ("pistol", members)
            }
        };
        match object.does {
            Use::Health(1) => members.extend(self.sound("own_sound", "slurp")),
            Use::Gun { .. } => members.extend(self.sound("own_sound", &format!("{}_taken", object.name))),
            _ => {}
        }
        let mut picture = object.sprite.ok_or(PageError::Absent).and_then(|sprite| self.pages.sprite(sprite));
        picture.iter_mut().filter(|_| object.has_painted_light()).for_each(Picture::clear_lower_half);
        self.add_kind(object.name, stock, picture.map(|picture| vec![("idle_0".into(), picture)]), members);
    }

    pub(super) fn enemy(&mut self, enemy: &Enemy) {
        if self.kinds.contains_key(enemy.name) {
            return;
        }
        let dropped = match enemy.death {
            Death::DropsClip => Object::of(Object::CLIP, self.edition),
            Death::DropsKey => Object::of(Object::GOLD_KEY, self.edition),
            Death::Plain | Death::EndsEpisode => None,
        };
        if let Some(object) = dropped {
            self.object(object);
        }
        let health = enemy.health.map(|health| format!("health {health}"));
        let mut members: Vec<String> = health.into_iter().collect();
        members.extend(dropped.map(|object| format!("drops = {}", object.name)));
        if enemy.has_guns {
            members.push("weapon.projectile = \"\"".to_owned());
            members
                .push(self.sound("weapon.sound", "boss_shot").unwrap_or("weapon.sound = guard_shot".into()));
        }
        for (variable, occasion) in [("alert_sound", "alert"), ("die_sound", "die"), ("weapon.sound", "shot")]
        {
            members.extend(self.sound(variable, &format!("{}_{occasion}", enemy.name)));
        }
        let frames = self.decode(enemy.frames(self.edition));
        if frames.is_ok() {
            let shown: Vec<String> =
                (0..enemy.die.len()).map(|frame| format!("{frame} for {DIE_TICKS}")).collect();
            members.push(format!("animation die {{ show {} }}", shown.join(", ")));
        }
        self.add_kind(enemy.name, enemy.stock, frames, members);
    }

    /// Adds the sprite of a weapon in the player's hand, and says whether the data has it.
    pub(super) fn held_weapon(&mut self, sprite: &str, place: usize) -> bool {
        // The games raise a weapon before it fires. Here it fires at once, so that frame comes last.
        let order = [("idle_0", 0), ("attack_0", 2), ("attack_1", 3), ("attack_2", 4), ("attack_3", 1)];
        let knife = if self.edition == Edition::Spear { SPEAR_WEAPONS } else { WOLFENSTEIN_WEAPONS };
        let first = knife + place * order.len();
        let frames = self.decode(order.map(|(stem, frame)| (stem.to_owned(), first + frame)));
        self.add_sprite(sprite, frames, HELD_EDGE)
    }

    /// A sprite that lacked a frame would flicker or turn wrongly, so it is all there or not at all.
    fn decode(&self, frames: impl IntoIterator<Item = (String, usize)>) -> Frames {
        frames.into_iter().map(|(stem, sprite)| Ok((stem, self.pages.sprite(sprite)?))).collect()
    }

    /// The name of an unseen kind for a boss to drop, which leads on to the room in this slot, or else wins.
    pub(super) fn victory(&mut self, slot: Option<usize>, actions: &str) -> String {
        let name = slot.map_or("victory".to_owned(), |slot| format!("victory_to_{}", room_id(slot)));
        let text = format!(
            "kind {name} {{\n  ghost\n  restless\n  state wait {{}}\n  state over {{}}\n  \
             wait -> over on after {VICTORY_TICKS} ({actions})\n}}\n"
        );
        self.kinds.insert(name.clone(), text);
        name
    }

    /// Says whether there was anything to add.
    fn add_sprite(&mut self, name: &str, frames: Frames, edge: u32) -> bool {
        for (stem, picture) in frames.iter().flatten() {
            self.draft.add_picture(format!("sprites/{name}/{stem}.png"), &picture.scaled(edge, self.edition));
        }
        if let Err(why) = frames {
            self.use_stock(format!("sprite {name}"), why);
        }
        frames.is_ok()
    }

    fn add_kind(&mut self, name: &str, stock: &str, frames: Frames, members: Vec<String>) {
        let has_sprite = self.add_sprite(name, frames, SpriteFrames::TEXELS_PER_CELL);
        let sprite = has_sprite.then(|| format!("sprite {name}"));
        let members: String =
            sprite.into_iter().chain(members).map(|member| format!("  {member}\n")).collect();
        self.kinds.insert(name.to_owned(), format!("kind {name} : {stock} {{\n{members}}}\n"));
    }

    /// Each kind has a script of its own, so that one which has been edited keeps no new one out.
    pub(super) fn finish(mut self) -> Draft {
        let script =
            |(name, text): (String, String)| (format!("scripts/wolf3d/{name}.gob"), text.into_bytes());
        self.draft.parts.extend(self.kinds.into_iter().map(script));
        self.draft
    }
}
