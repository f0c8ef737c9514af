//! Turns one map's two planes into a room.

use std::ops::RangeInclusive;

use embercast_sim::Skill;
use embercast_world::{Room, limits};

use super::assets::{Assets, Face};
use super::enemies::{Death, PlacedEnemy};
use super::maps::{Map, room_id};
use super::objects::{self, Object, Use};
use super::palette;
use super::routes::{Routes, Way};
use crate::drawing::Drawing;
use crate::keys::{self, Key, Keys};
use crate::room_file::{Role, RoomFile, Thing};

const WALLS: RangeInclusive<u16> = 1..=89;
const EXIT_WALL: u16 = 21;
/// In pairs, one for each way that a door may hang.
const DOORS: RangeInclusive<u16> = 90..=101;
const UNUSED_GROUND: RangeInclusive<u16> = 102..=105;
const DEAF_FLOOR: u16 = 106;
const SECRET_EXIT_FLOOR: u16 = 107;

/// Facing north, and on clockwise.
const STARTS: RangeInclusive<u16> = 19..=22;
/// Pointing east, and on anticlockwise.
const ARROWS: RangeInclusive<u16> = 90..=97;
const ARROW_MARKS: [&str; 8] = ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"];
const SECRET_WALL: u16 = 98;
const END_OF_EPISODE: u16 = 99;

/// The keys for the doors' locks, in the order of their codes. No object gives the last two.
const LOCKS: [&str; 4] = ["gold", "silver", "third", "fourth"];
/// The ambient light of a map that has no lamp, and of one that has plenty. Even there many rooms have none, and
/// must be fit to play. It is cool, so that the lamps look warm.
const AMBIENTS: [[usize; 3]; 2] = [[0xd0, 0xd0, 0xd8], [0x84, 0x8c, 0xa4]];
/// A map has plenty of lamps if it has one for so many open cells.
const CELLS_TO_A_LAMP: usize = 30;

/// Whether the player can stand in a cell with this code in plane 0.
fn is_open(ground: u16) -> bool {
    !WALLS.contains(&ground) && !DOORS.contains(&ground)
}

pub(super) struct Level<'a, 'p> {
    map: &'a Map,
    routes: &'a Routes,
    skill: Skill,
    assets: &'a mut Assets<'p>,
    things: Vec<Thing>,
    lamps: usize,
    /// Whether an exit's switch can be reached from the east or the west, as the games ask.
    has_usable_switch: bool,
    /// The actions that take away the keys that this map gives: each floor has its own.
    taking_keys: String,
}

impl<'a, 'p> Level<'a, 'p> {
    pub(super) fn new(map: &'a Map, routes: &'a Routes, skill: Skill, assets: &'a mut Assets<'p>) -> Self {
        let key_from = |code: u16| {
            let drops = PlacedEnemy::of(code, routes.edition)
                .is_some_and(|posted| posted.enemy.death == Death::DropsKey);
            Object::of(if drops { Object::GOLD_KEY } else { code }, routes.edition).map(|object| object.does)
        };
        let given = LOCKS
            .into_iter()
            .filter(|key| map.things.iter().any(|code| key_from(*code) == Some(Use::Key(key))));
        let taking_keys = given.map(|key| format!("take_key({key}), ")).collect();
        let is_usable =
            |cell: usize| map.ground[cell] == EXIT_WALL && !floors_beside(map, cell, false).is_empty();
        let has_usable_switch = (0..map.ground.len()).any(is_usable);
        Self { map, routes, skill, assets, things: Vec::new(), lamps: 0, has_usable_switch, taking_keys }
    }

    pub(super) fn room(mut self, title: &str) -> RoomFile {
        let map = self.map;
        let [mut grid, mut objects, mut enemies] = [(); 3].map(|()| Drawing::new(map.width));
        for cell in 0..map.ground.len() {
            let (keys, marks) = self.ground(cell);
            grid.push(keys, marks);
            let (object, enemy) = self.contents(cell);
            for (layer, placed) in [(&mut objects, object), (&mut enemies, enemy)] {
                let (keys, marks) = placed.unwrap_or_default();
                layer.push(keys, &marks);
            }
        }
        self.add_start(&grid);
        let mut settings = Keys::default();
        settings.extend((!map.name.is_empty()).then(|| Key::new("name", &map.name)));
        RoomFile {
            storeys: Vec::new(),
            heading: format!("Imported from {title}."),
            settings: settings.with("lighting", "lit").with("ambient", self.ambient()),
            grid,
            layers: vec![("Objects", objects), ("Enemies, and the arrows that patrols follow", enemies)],
            things: self.things,
        }
    }

    fn ambient(&self) -> String {
        let open = self.map.ground.iter().filter(|code| is_open(**code)).count();
        let (lit, [bare, plenty]) = ((self.lamps * CELLS_TO_A_LAMP).min(open), AMBIENTS);
        let [red, green, blue] =
            [0, 1, 2].map(|channel| (bare[channel] * (open - lit) + plenty[channel] * lit) / open);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// A cell's keys in the room's own grid, and the characters that suit it.
    fn ground(&mut self, cell: usize) -> (Keys, &'static str) {
        let code = self.map.ground[cell];
        let keys = Keys::default();
        if WALLS.contains(&code) {
            let exit = self.exit_at(cell);
            let face = if exit.is_some() { Face::Switch(code) } else { Face::Wall(code) };
            let keys = keys.with("wall", self.assets.texture(face));
            return match exit {
                _ if self.map.things[cell] == SECRET_WALL => (keys.with("push", true), "?¿!¡"),
                Some(way) => (keys.with("do", self.leaving(way)), "EX"),
                None => (keys, "%&@WMHBNRZ8"),
            };
        }
        if DOORS.contains(&code) {
            let (face, lock, marks) = match usize::from(code - DOORS.start()) / 2 {
                0 => (Face::Door, None, "D"),
                lock @ 1..=4 => (Face::LockedDoor, Some(LOCKS[lock - 1]), &"GSTF"[lock - 1..lock]),
                _ => (Face::LiftDoor, None, "L"),
            };
            let mut keys = keys.with("door", self.assets.texture(face));
            let frame = self.assets.texture(Face::DoorFrame);
            keys.extend(frame.is_str().then(|| Key::new("frame", frame)));
            keys.extend(lock.map(|lock| Key::new("key", lock)));
            // An odd code is passed from north to south, which the walls beside most doors say already.
            let is_wall = |at: usize| self.map.ground.get(at).is_some_and(|code| WALLS.contains(code));
            let framed = is_wall(cell.wrapping_sub(1)) && is_wall(cell + 1);
            keys.extend((code % 2 == 1 && !framed).then(|| Key::new("facing", "south")));
            return (keys, marks);
        }
        if UNUSED_GROUND.contains(&code) {
            self.leave_out(format!("ground {code}"), cell, "the game has no such code");
        }
        let edition = self.routes.edition;
        let ceiling = palette::paint(edition, palette::ceiling(edition, self.map.slot));
        (keys.with("floor", palette::paint(edition, palette::FLOOR)).with("ceiling", ceiling), "")
    }

    /// The lift's walls all have one code, and those that the player faces from the east or west are its switch.
    fn exit_at(&self, cell: usize) -> Option<Way> {
        if self.map.ground[cell] != EXIT_WALL || self.map.things[cell] == SECRET_WALL {
            return None;
        }
        let floors = floors_beside(self.map, cell, !self.has_usable_switch);
        (!floors.is_empty())
            .then(|| if floors.contains(&SECRET_EXIT_FLOOR) { Way::SecretExit } else { Way::Exit })
    }

    /// The actions for a way out of this map.
    fn leaving(&self, way: Way) -> String {
        match self.routes.leads_to(self.map.slot, way) {
            Some(slot) => format!("{}travel({})", self.taking_keys, room_id(slot)),
            None => "win".to_owned(),
        }
    }

    /// What a cell adds to the objects' layer, and to the enemies'.
    fn contents(&mut self, cell: usize) -> (Option<Placed>, Option<Placed>) {
        let ground = self.map.ground[cell];
        let code = self.map.things[cell];
        let edition = self.routes.edition;
        let object = Object::of(code, edition);
        let placed = PlacedEnemy::of(code, edition);
        let is_scenery = object.is_some_and(|object| object.does == Use::Scenery);
        let why_not = match code {
            0 => None,
            SECRET_WALL => (!WALLS.contains(&ground)).then_some("it marks a secret, and there is no wall"),
            _ if WALLS.contains(&ground) => Some("it is inside a wall"),
            _ if DOORS.contains(&ground) && !is_scenery && code != END_OF_EPISODE => {
                Some("it is inside a door")
            }
            END_OF_EPISODE => {
                self.add_trigger(cell, Way::EndOfEpisode);
                None
            }
            _ if ARROWS.contains(&code) => {
                let eighths = code - ARROWS.start();
                let facing = keys::direction(-45.0 * f64::from(eighths));
                let keys = Keys::default().with("tile", "waypoint").with("facing", facing);
                return (None, Some((keys, ARROW_MARKS[usize::from(eighths)].to_owned())));
            }
            _ => match (object, placed) {
                (Some(object), _) => return (Some(self.object(cell, object)), None),
                (_, Some(placed)) if placed.skill > self.skill => None,
                (_, Some(placed)) => return (None, Some(self.enemy(cell, &placed))),
                _ => (!STARTS.contains(&code)).then_some("the game has no such code"),
            },
        };
        why_not.into_iter().for_each(|why| self.leave_out(format!("object {code}"), cell, why));
        (None, None)
    }

    fn object(&mut self, cell: usize, object: Object) -> Placed {
        self.assets.object(object);
        if let Some(lamp) = object.lamp() {
            let keys = Keys::default().with("color", lamp.colour).with("z", keys::number(lamp.height));
            let keys = keys
                .with("radius", keys::number(lamp.radius))
                .with("intensity", keys::number(lamp.intensity));
            self.lamps += 1;
            if self.lamps > limits::LIGHTS {
                let what = format!("the light of some lamps in {}", room_id(self.map.slot));
                self.assets.draft.report.leave_out(what, format!("the limit is {} lights", limits::LIGHTS));
            } else {
                self.add_thing(Role::Light, cell, keys);
            }
        }
        if self.map.things[cell] == objects::SPEAR_OF_DESTINY {
            self.add_trigger(cell, Way::Spear);
        }
        (Keys::default().with("entity", object.name), object.marks())
    }

    fn enemy(&mut self, cell: usize, placed: &PlacedEnemy) -> Placed {
        let PlacedEnemy { enemy, facing, patrols, .. } = *placed;
        self.assets.enemy(enemy);
        let mut keys = Keys::default().with("entity", enemy.name).with("facing", keys::direction(facing));
        if patrols {
            keys = keys.with("vars.patrols", true);
        }
        // A boss waits until it sees the player.
        if self.map.ground[cell] == DEAF_FLOOR || !enemy.is_troop() {
            keys = keys.with("vars.deaf", true);
        }
        if enemy.death == Death::EndsEpisode {
            let slot = self.routes.leads_to(self.map.slot, Way::EndOfEpisode);
            let actions = match slot {
                Some(slot) => {
                    format!("take_key({}), take_key({}), travel({})", LOCKS[0], LOCKS[1], room_id(slot))
                }
                None => "win".to_owned(),
            };
            keys = keys.with("vars.drops", self.assets.victory(slot, &actions));
        }
        // Each sort has its own letters, and capitals patrol.
        let marks = match enemy.name {
            "soldier" => "ghijklyz",
            "officer" => "opqr",
            "ss" => "stuvwx",
            "dog" => "dcef",
            "mutant" => "mnab",
            _ => "@&%",
        };
        (keys, if patrols { marks.to_uppercase() } else { marks.to_owned() })
    }

    fn add_trigger(&mut self, cell: usize, way: Way) {
        self.add_thing(
            Role::Entity,
            cell,
            Keys::default().with("kind", "trigger").with("do", self.leaving(way)),
        );
    }

    /// Of several starts the last counts, as in the games.
    fn add_start(&mut self, grid: &Drawing) {
        let Map { ground, things, slot, .. } = self.map;
        let marked =
            (0..ground.len()).rfind(|cell| STARTS.contains(&things[*cell]) && is_open(ground[*cell]));
        let facing = marked.map_or(0.0, |cell| 90.0 * f64::from(things[cell] - STARTS.start()) - 90.0);
        let cell = marked.unwrap_or_else(|| {
            let cell = grid.open_cells(|cell| is_vacant(self.map, cell))[0];
            let [x, y] = grid.middle(cell);
            self.assets
                .draft
                .report
                .note(format!("{} has no start, so the player starts at {x}, {y}.", room_id(*slot)));
            cell
        });
        self.add_thing(
            Role::Spawn(Room::START.into()),
            cell,
            Keys::default().with("facing", keys::direction(facing)),
        );
    }

    fn add_thing(&mut self, role: Role, cell: usize, keys: Keys) {
        let at = [cell % self.map.width, cell / self.map.width].map(|whole| whole as f64 + 0.5);
        self.things.push(Thing { label: String::new(), role, keys: keys.with("at", keys::place(at)) });
    }

    fn leave_out(&mut self, what: String, cell: usize, why: &str) {
        let Map { slot, width, .. } = *self.map;
        self.assets
            .draft
            .report
            .leave_out(format!("{what} in {} at ({}, {})", room_id(slot), cell % width, cell / width), why);
    }
}

/// A cell's keys in a layer, and the characters that suit it.
type Placed = (Keys, String);

/// Whether the player could start in this cell.
pub(super) fn is_vacant(map: &Map, cell: usize) -> bool {
    is_open(map.ground[cell]) && (map.things[cell] == 0 || STARTS.contains(&map.things[cell]))
}

/// The codes of the open cells east and west of `cell`, and if asked north and south too.
fn floors_beside(map: &Map, cell: usize, all_round: bool) -> Vec<u16> {
    let column = cell % map.width;
    let level = [(column > 0).then(|| cell - 1), (column + 1 < map.width).then_some(cell + 1)];
    let upright =
        [cell.checked_sub(map.width), Some(cell + map.width)].map(|other| other.filter(|_| all_round));
    let codes = level.into_iter().chain(upright).filter_map(|other| map.ground.get(other?).copied());
    codes.filter(|code| is_open(*code)).collect()
}
