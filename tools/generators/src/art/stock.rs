//! Lists the stock art, which every game can use and every export carries.

use super::arms::views;
use super::catalogue::{Animation, Catalogue, Shelf, Spanning, Texture, share};
use super::materials::{GOLD, SILVER};
use super::math::{V2, rgb};
use super::relief::{self, ONE_CELL, Surface};
use super::{
    beacons, broad, effects, elements, figures, finery, fixtures, furniture, halls, household, joinery,
    lights, marks, masonry, monuments, openings, ornament, pickups, plants, props, sky, smithy, wilds, works,
};

pub(super) const SKIES: [(&str, &sky::Hour); 3] =
    [("sky", &sky::DUSK), ("night", &sky::NIGHT), ("dawn", &sky::DAWN)];

/// Textures that repeat once a cell, on both axes.
pub(super) const TILED: &[Texture] = &[
    ("stone", masonry::stone),
    ("brick", masonry::brick),
    ("mossy", masonry::mossy),
    ("panel", joinery::panel),
    ("iron", smithy::plating),
    ("carved", ornament::carved),
    ("books", joinery::books),
    ("banner", joinery::banner),
    ("rock", masonry::rock),
    ("trim", masonry::trim),
    ("flagstone", masonry::flagstone),
    ("tiles", ornament::tiles),
    ("planks", joinery::planks),
    ("cobble", masonry::cobble),
    ("grass", masonry::grass),
    ("carpet", joinery::carpet),
    ("grate", smithy::grate),
    ("beams", joinery::beams),
    ("vault", ornament::vault),
    ("runes", ornament::runes),
    ("belt", smithy::belt),
    ("ice", elements::ice),
    ("lava", elements::lava),
    ("water", elements::water),
    ("plate", smithy::plate),
    ("crumble", masonry::crumble),
    ("breakable", masonry::breakable),
    ("ladder", smithy::ladder),
    ("spring", smithy::spring),
    ("sandstone", halls::sandstone),
    ("snow", halls::snow),
    ("forge", halls::forge),
    ("marble", halls::marble),
    ("crypt", halls::crypt),
    ("glacier", wilds::glacier),
    ("cliff", wilds::cliff),
    ("casks", works::casks),
    ("pipes", works::pipes),
    ("tread", works::tread),
    ("mosaic", finery::mosaic),
    ("parquet", finery::parquet),
    ("stars", finery::stars),
    ("lancet", finery::lancet),
    ("shingles", finery::shingles),
    ("cottage", finery::cottage),
    ("oak", household::oak),
    ("walnut", household::walnut),
    ("linen", household::linen),
    ("wallpaper", household::wallpaper),
];

/// A texture's name, its number of variants, and its painter, which takes one of those.
type Varied = (&'static str, u32, fn(V2, u32) -> Surface);

pub(super) const VARIED: &[Varied] = &[("masonry", 3, broad::masonry), ("boards", 3, broad::boards)];

pub(super) const SPANNING: &[Spanning] =
    &[("ashlar", broad::ASHLAR_CELLS, broad::ashlar), ("plaster", broad::PLASTER_CELLS, broad::plaster)];

/// Textures that are stretched once over an opening, or over the face of a box.
const STRETCHED: &[Texture] = &[
    ("door", openings::door),
    ("door_gold", |p| openings::locked(p, GOLD, 3.0)),
    ("door_silver", |p| openings::locked(p, SILVER, 1.0)),
    ("gate", openings::gate),
    ("glass", openings::glass),
    ("stained", openings::stained),
    ("bars", openings::bars),
    ("portal", openings::portal),
    ("scorch", elements::scorch),
    ("cracks", elements::cracks),
    ("bay", works::bay),
    ("crate_side", household::crate_side),
    ("crate_lid", household::crate_lid),
    ("platform_lid", household::platform_lid),
];

/// A texture's name, its number of frames, and its painter, which takes a phase from 0 up to 1.
type Moving = (&'static str, u8, fn(V2, f32) -> Surface);

/// At ten frames a second, the belts run at about the stock belt's speed.
const MOVING: &[Moving] = &[
    ("falls", 8, wilds::falls),
    ("gears", 8, works::gears),
    ("furnace", 8, works::furnace),
    ("belt_east", 6, |p, phase| works::conveyor(p, 0.0, phase)),
    ("belt_south", 6, |p, phase| works::conveyor(p, 0.25, phase)),
    ("belt_west", 6, |p, phase| works::conveyor(p, 0.5, phase)),
    ("belt_north", 6, |p, phase| works::conveyor(p, 0.75, phase)),
];

/// Textures that swell, and the frames that they take over it.
const LIQUIDS: &[&str] = &["water", "lava"];
const LIQUID_FRAMES: u8 = 16;

/// Textures and sprites that have masks of their glow.
const GLOWING: &[&str] = &[
    "lava",
    "forge",
    "runes",
    "grate",
    "brazier",
    "torch",
    "lantern",
    "crystal",
    "wisp",
    "statue",
    "doorway",
    "platform",
    "platform_lid",
    "platform_side",
    "switch",
    "key",
    "medkit",
    "fireball",
    "blast",
    "puff",
    "spark",
    "lancet",
    "furnace",
    "mushrooms",
    "candles",
    "chandelier",
    "orrery",
    "heart",
    "beacon",
    "waystone",
    "post",
    "valve",
    "crucible",
    "guard",
    "biter",
    "thrower",
    "boss",
    "warden",
];

/// Sprites that look the same from every side.
pub(super) const SPRITES: &[Animation] = &[
    ("prop", "idle", 1, |_| props::urn()),
    ("barrel", "idle", 1, |_| props::barrel()),
    ("crate", "idle", 1, |_| props::wooden_crate()),
    ("anvil", "idle", 1, |_| props::anvil()),
    ("shell", "idle", 1, |_| props::shell(0.0)),
    ("shell", "spin", 4, |n| props::shell(share(n, 4) / 6.0)),
    ("platform", "idle", 1, |_| props::platform()),
    ("rope", "idle", 1, |_| props::rope()),
    ("cord", "idle", 1, |_| props::cord()),
    ("paving", "idle", 1, |_| props::paving()),
    ("chain", "idle", 1, |_| props::chain()),
    ("brazier", "idle", 6, |n| lights::brazier(share(n, 6))),
    ("torch", "idle", 6, |n| lights::torch(share(n, 6))),
    ("lantern", "idle", 1, |_| lights::lantern()),
    ("crystal", "idle", 1, |_| lights::crystal()),
    ("wisp", "idle", 4, |n| lights::wisp(share(n, 4))),
    ("statue", "idle", 1, |_| monuments::statue()),
    ("doorway", "idle", 1, |_| monuments::doorway()),
    ("tree", "idle", 1, |_| plants::tree()),
    ("bush", "idle", 1, |_| plants::bush()),
    ("fir", "idle", 1, |_| wilds::fir(false)),
    ("snowy_fir", "idle", 1, |_| wilds::fir(true)),
    ("ice_spikes", "idle", 1, |_| wilds::spikes(false)),
    ("icicles", "idle", 1, |_| wilds::spikes(true)),
    ("mushrooms", "idle", 1, |_| wilds::mushrooms()),
    ("flowers", "idle", 1, |_| wilds::flowers()),
    ("snowflake", "idle", 1, |_| wilds::snowflake()),
    ("foam", "idle", 4, |n| wilds::foam(share(n, 4))),
    ("column", "idle", 1, |_| furniture::column()),
    ("candles", "idle", 4, |n| furniture::candles(share(n, 4))),
    ("chandelier", "idle", 4, |n| furniture::chandelier(share(n, 4))),
    ("orrery", "idle", 1, |_| furniture::orrery()),
    ("lectern", "idle", 1, |_| furniture::lectern()),
    ("sacks", "idle", 1, |_| furniture::sacks()),
    ("bones", "idle", 1, |_| furniture::bones()),
    ("heart", "idle", 6, |n| beacons::heart(share(n, 6))),
    ("beacon", "idle", 1, |_| beacons::beacon(None)),
    ("beacon", "on", 6, |n| beacons::beacon(Some(share(n, 6)))),
    ("waystone", "idle", 1, |_| beacons::waystone(false)),
    ("waystone", "on", 1, |_| beacons::waystone(true)),
    ("valve", "idle", 1, |_| beacons::valve(false)),
    ("valve", "on", 1, |_| beacons::valve(true)),
    ("post", "idle", 1, |_| beacons::post()),
    ("crucible", "idle", 1, |_| beacons::crucible()),
    ("dummy", "idle", 1, |_| fixtures::dummy(0.0)),
    ("dummy", "hurt", 1, |_| fixtures::dummy(0.3)),
    ("dummy", "dead", 1, |_| fixtures::dummy(1.0)),
    ("keg", "idle", 1, |_| fixtures::keg()),
    ("switch", "idle", 1, |_| fixtures::switch(false)),
    ("switch", "on", 1, |_| fixtures::switch(true)),
    ("switch", "wall", 1, |_| household::wall_switch(false)),
    ("switch", "wall_on", 1, |_| household::wall_switch(true)),
    ("rug", "idle", 1, |_| household::rug()),
    ("painting", "idle", 1, |_| household::painting()),
    ("banner", "idle", 1, |_| household::banner()),
    ("note", "idle", 1, |_| household::note()),
    ("fence", "idle", 1, |_| household::fence()),
    ("bullet_hole", "idle", 4, |n| effects::sprite(16, |p| marks::bullet(p, n))),
    ("scratch", "idle", 2, |n| effects::sprite(28, |p| marks::scratch(p, n))),
    ("scorch", "idle", 1, |_| effects::sprite(96, marks::scorch)),
    ("body_shadow", "idle", 8, |n| effects::sprite(48, |p| marks::shadow(p, n, 8))),
    ("key", "idle", 1, |_| pickups::key(GOLD, rgb(0xe82838), 3.0)),
    ("key", "silver", 1, |_| pickups::key(SILVER, rgb(0x2878f0), 1.0)),
    ("medkit", "idle", 1, |_| pickups::medkit()),
    ("ammo", "idle", 1, |_| pickups::ammo()),
    ("coin", "idle", 8, |n| pickups::coin(15.0, share(n, 8) / 2.0)),
    ("treasure", "idle", 1, |_| pickups::treasure()),
    ("knife", "idle", 1, |_| pickups::knife()),
    ("pistol", "idle", 1, |_| pickups::pistol()),
    ("shotgun", "idle", 1, |_| pickups::shotgun()),
    ("fireball", "idle", 3, |n| effects::sprite(36, |p| effects::fireball(p, share(n, 3)))),
    ("blast", "idle", 6, |n| effects::sprite(128, |p| effects::blast(p, share(n, 5)))),
    ("puff", "idle", 4, |n| effects::sprite(28, |p| effects::puff(p, share(n, 3)))),
    ("spark", "idle", 4, |n| effects::sprite(32, |p| effects::spark(p, share(n, 3)))),
    ("ember/additive", "idle", 4, |n| effects::sprite(6, |p| effects::speck(p, share(n, 4)))),
    ("knife_view", "idle", 1, |_| views::knife(None)),
    ("knife_view", "attack", 4, |n| views::knife(Some(n.into()))),
    ("pistol_view", "idle", 1, |_| views::pistol(None)),
    ("pistol_view", "attack", 6, |n| views::pistol(Some(n.into()))),
    ("shotgun_view", "idle", 1, |_| views::shotgun(None)),
    ("shotgun_view", "attack", 9, |n| views::shotgun(Some(n.into()))),
];

/// Sprites that are posed, and drawn from several sides.
pub(super) const FIGURES: &[(&str, figures::Figure, &[figures::Animation])] = &[
    ("guard", figures::guard, figures::ENEMY),
    ("biter", figures::biter, figures::ENEMY),
    ("thrower", figures::thrower, figures::ENEMY),
    ("boss", figures::golem, figures::ENEMY),
    ("warden", figures::warden, &[figures::IDLE]),
    ("archivist", figures::archivist, &[figures::IDLE]),
];

pub(super) fn variant_names(name: &str, count: u32) -> impl Iterator<Item = String> {
    (1..=count).map(move |nth| if nth == 1 { name.to_owned() } else { format!("{name}_{nth}") })
}

pub(super) fn list(catalogue: &mut Catalogue) {
    let mut shelf = catalogue.shelf("assets", GLOWING);
    list_textures(&mut shelf);
    list_moving_textures(&mut shelf);
    shelf.sprites(SPRITES);
    for &(name, figure, animations) in FIGURES {
        shelf.figure(name, figure, animations);
    }
    for weapon in ["knife", "pistol", "shotgun"] {
        shelf.document(&format!("sprites/{weapon}_view.toml"), views::DESCRIPTION);
    }
}

fn list_textures(shelf: &mut Shelf<'_>) {
    for (name, hour) in SKIES {
        shelf.picture(&format!("textures/{name}"), || hour.sky());
    }
    shelf.textures(TILED);
    shelf.textures(STRETCHED);
    shelf.spanning(SPANNING);
    shelf.picture("textures/platform_side", household::platform_side);
    let cell = relief::texels_in(ONE_CELL);
    for &(name, surface) in TILED.iter().filter(|(name, _)| !LIQUIDS.contains(name)) {
        shelf.normals(name, cell, surface);
    }
    for &(name, cells, surface) in SPANNING {
        shelf.normals(name, relief::texels_in(cells), surface);
    }
    for &(name, count, surface) in VARIED {
        for (variant, file) in (0..).zip(variant_names(name, count)) {
            let paint = move |p| surface(p, variant);
            shelf.normals(&file, cell, paint);
            shelf.picture(&format!("textures/{file}"), move || relief::render(paint));
        }
        let others: Vec<String> = variant_names(name, count).skip(1).collect();
        shelf.document(&format!("textures/{name}.toml"), format!("variants = {others:?}\n"));
    }
}

fn list_moving_textures(shelf: &mut Shelf<'_>) {
    for &(name, surface) in TILED.iter().filter(|(name, _)| LIQUIDS.contains(name)) {
        for n in 1..LIQUID_FRAMES {
            let frame = move || relief::render(|p| surface(elements::swell(p, share(n, LIQUID_FRAMES))));
            shelf.picture(&format!("textures/{name}/{n}"), frame);
        }
    }
    for &(name, frames, surface) in MOVING {
        for n in 0..frames {
            let file = if n == 0 { format!("textures/{name}") } else { format!("textures/{name}/{n}") };
            shelf.picture(&file, move || relief::render(|p| surface(p, share(n, frames))));
        }
    }
}
