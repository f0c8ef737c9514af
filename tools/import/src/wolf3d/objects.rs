//! The things that stand in a map: what each is, and the light that the lamps give.

use super::files::Edition;

pub(super) const FIRST: u16 = 23;
pub(super) const SPEAR_OF_DESTINY: u16 = 74;
pub(super) const CORPSE: u16 = 124;
/// An object's sprite has its code less this.
const SPRITE_OFFSET: usize = 21;

/// What an object does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Scenery,
    Solid,
    Key(&'static str),
    Health(u32),
    Ammo(u32),
    /// An automatic weapon, with its place among the four from 0, and the ticks from shot to shot.
    Gun {
        place: usize,
        ticks: u32,
    },
    Treasure(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Object {
    /// The name of its kind, and of its sprite. No stock kind or sprite has it.
    pub(super) name: &'static str,
    pub(super) does: Use,
    /// The number of its sprite, if this game has one.
    pub(super) sprite: Option<usize>,
}

/// The light of a lamp. Lengths are in cells.
pub(super) struct Lamp {
    pub(super) colour: &'static str,
    pub(super) height: f64,
    pub(super) radius: f64,
    pub(super) intensity: f64,
}

/// From code 23 on.
const OBJECTS: [(&str, Use); 51] = [
    ("puddle", Use::Scenery),
    ("green_barrel", Use::Solid),
    ("dining_table", Use::Solid),
    ("floor_lamp", Use::Solid),
    ("chandelier", Use::Scenery),
    ("hanged_man", Use::Solid),
    ("dog_food", Use::Health(4)),
    ("white_pillar", Use::Solid),
    ("potted_tree", Use::Solid),
    ("flat_skeleton", Use::Scenery),
    ("sink", Use::Solid),
    ("potted_plant", Use::Solid),
    ("blue_urn", Use::Solid),
    ("bare_table", Use::Solid),
    ("ceiling_lamp", Use::Scenery),
    ("utensils", Use::Scenery),
    ("armour_stand", Use::Solid),
    ("empty_cage", Use::Solid),
    ("skeleton_cage", Use::Solid),
    ("bone_pile", Use::Scenery),
    ("gold_key", Use::Key("gold")),
    ("silver_key", Use::Key("silver")),
    ("bunk", Use::Solid),
    ("basket", Use::Scenery),
    ("meal", Use::Health(10)),
    ("first_aid", Use::Health(25)),
    ("clip", Use::Ammo(8)),
    ("machine_gun", Use::Gun { place: 2, ticks: 10 }),
    ("chain_gun", Use::Gun { place: 3, ticks: 5 }),
    ("jewelled_cross", Use::Treasure(100)),
    ("gold_chalice", Use::Treasure(500)),
    ("jewel_chest", Use::Treasure(1000)),
    ("royal_crown", Use::Treasure(5000)),
    ("extra_life", Use::Health(100)),
    ("bloody_bones", Use::Health(1)),
    ("wooden_barrel", Use::Solid),
    ("full_well", Use::Solid),
    ("dry_well", Use::Solid),
    ("blood_pool", Use::Health(1)),
    ("flagpole", Use::Solid),
    ("hanging_sign", Use::Solid),
    ("litter_1", Use::Scenery),
    ("litter_2", Use::Scenery),
    ("litter_3", Use::Scenery),
    ("pans", Use::Scenery),
    ("stove", Use::Solid),
    ("spear_rack", Use::Solid),
    ("vines", Use::Scenery),
    ("marble_pillar", Use::Solid),
    ("ammo_box", Use::Ammo(25)),
    ("truck", Use::Solid),
];

/// Where Spear of Destiny differs.
const SPEAR_OBJECTS: [(u16, &str, Use); 8] = [
    (33, "remains_1", Use::Solid),
    (38, "remains_2", Use::Solid),
    (45, "remains_3", Use::Solid),
    (63, "red_lamp", Use::Scenery),
    (67, "remains_4", Use::Solid),
    (68, "remains_5", Use::Solid),
    (69, "remains_6", Use::Solid),
    (SPEAR_OF_DESTINY, "spear_of_destiny", Use::Scenery),
];

impl Object {
    pub(super) const GOLD_KEY: u16 = 43;
    pub(super) const CLIP: u16 = 49;

    pub(super) fn of(code: u16, edition: Edition) -> Option<Self> {
        if code == CORPSE {
            let sprite = Some(super::enemies::corpse_sprite(edition));
            return Some(Self { name: "dead_soldier", does: Use::Scenery, sprite });
        }
        let own = SPEAR_OBJECTS.iter().find(|(known, ..)| *known == code && edition == Edition::Spear);
        let (name, does) = match own {
            Some(&(_, name, does)) => (name, does),
            None => *OBJECTS.get(usize::from(code.checked_sub(FIRST)?))?,
        };
        let sprite = usize::from(code) - SPRITE_OFFSET;
        Some(Self {
            name,
            does,
            sprite: Some(sprite).filter(|sprite| *sprite < super::enemies::first_sprite(edition)),
        })
    }

    pub(super) fn lamp(self) -> Option<Lamp> {
        Some(match self.name {
            "floor_lamp" => Lamp { colour: "#ffb060", height: 0.6, radius: 5.0, intensity: 1.2 },
            "chandelier" => Lamp { colour: "#ffb860", height: 0.7, radius: 7.0, intensity: 1.1 },
            "ceiling_lamp" => Lamp { colour: "#f8f088", height: 0.8, radius: 4.0, intensity: 1.05 },
            "red_lamp" => Lamp { colour: "#ff5038", height: 0.8, radius: 5.0, intensity: 1.3 },
            _ => return None,
        })
    }

    /// Whether it is a lamp that hangs. The games paint a pool of light under those, where a real one now falls.
    pub(super) fn has_painted_light(self) -> bool {
        self.lamp().is_some() && self.does == Use::Scenery
    }

    /// The characters that suit it in a grid, the best first.
    pub(super) fn marks(self) -> String {
        let symbols = match self.does {
            _ if self.lamp().is_some() => "*",
            Use::Key(_) => "kK",
            Use::Health(_) => "+",
            Use::Treasure(_) => "$£¥¢",
            Use::Gun { .. } => "!",
            Use::Scenery | Use::Solid | Use::Ammo(_) => "",
        };
        let initials = self.name.rsplit('_').filter_map(|word| word.chars().next());
        symbols.chars().chain(initials.flat_map(|letter| [letter, letter.to_ascii_uppercase()])).collect()
    }
}
