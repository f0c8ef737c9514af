//! `cargo xtask art`: paints the stock textures and sprites into `assets/`.
//!
//! The art is a pure function of this code. Textures are height fields lit by [`relief`], furnishings are
//! solids drawn by [`solid`], and whatever is posed or held is a jointed [`model`]. The engine multiplies
//! them all by its own light, so they are painted bright.

mod arms;
mod beacons;
mod broad;
mod effects;
mod elements;
mod figures;
mod finery;
mod fixtures;
mod furniture;
mod halls;
mod household;
mod joinery;
mod lights;
mod marks;
mod masonry;
mod materials;
mod math;
mod model;
mod monuments;
mod noise;
mod openings;
mod ornament;
mod packing;
mod pickups;
mod picture;
mod plants;
mod props;
mod relief;
mod sky;
mod smithy;
mod solid;
#[cfg(test)]
mod tests;
mod wilds;
mod works;

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::Context;

use arms::views;
use materials::{GOLD, SILVER};
use math::{V2, rgb};
use packing::{Fidelity, write};
use picture::Picture;
use relief::{ONE_CELL, Surface};

type Texture = (&'static str, fn(V2) -> Surface);

const SKIES: [(&str, &sky::Hour); 3] = [("sky", &sky::DUSK), ("night", &sky::NIGHT), ("dawn", &sky::DAWN)];

/// Textures that repeat once a cell, on both axes.
const TILED: &[Texture] = &[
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

const VARIED: &[Varied] = &[("masonry", 3, broad::masonry), ("boards", 3, broad::boards)];

/// A texture's name, the cells that it spans across and down, and its painter.
type Spanning = (&'static str, [usize; 2], fn(V2) -> Surface);

const SPANNING: &[Spanning] =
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
    ("portal", elements::portal),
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
];

/// A sprite's name, one of its animations, its number of frames, and the painter of a frame.
type Animation = (&'static str, &'static str, u8, fn(u8) -> Picture);

/// Sprites that look the same from every side.
const SPRITES: &[Animation] = &[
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
    ("fence", "idle", 1, |_| household::fence()),
    ("bullet_hole", "idle", 4, |n| effects::sprite(16, |p| marks::bullet(p, n))),
    ("scratch", "idle", 2, |n| effects::sprite(28, |p| marks::scratch(p, n))),
    ("scorch", "idle", 1, |_| effects::sprite(96, marks::scorch)),
    ("body_shadow", "idle", 8, |n| effects::sprite(48, |p| marks::shadow(p, n, 8))),
    ("key", "idle", 1, |_| pickups::key(GOLD, rgb(0xe82838), 3.0)),
    ("key", "silver", 1, |_| pickups::key(SILVER, rgb(0x2878f0), 1.0)),
    ("medkit", "idle", 1, |_| pickups::medkit()),
    ("ammo", "idle", 1, |_| pickups::ammo()),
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
    ("pistol_view", "attack", 4, |n| views::pistol(Some(n.into()))),
    ("shotgun_view", "idle", 1, |_| views::shotgun(None)),
    ("shotgun_view", "attack", 5, |n| views::shotgun(Some(n.into()))),
];

/// Sprites that are posed, and drawn from several sides.
const FIGURES: &[(&str, figures::Figure, &[figures::Animation])] = &[
    ("guard", figures::guard, figures::ENEMY),
    ("biter", figures::biter, figures::ENEMY),
    ("thrower", figures::thrower, figures::ENEMY),
    ("boss", figures::golem, figures::ENEMY),
    ("warden", figures::warden, &[figures::IDLE]),
    ("archivist", figures::archivist, &[figures::IDLE]),
];

fn share(n: u8, of: u8) -> f32 {
    f32::from(n) / f32::from(of)
}

type Painter = Box<dyn Fn() -> Picture + Sync>;

/// A picture in a folder, and if it `glows` its mask: each with its path.
fn with_mask(
    folder: &str,
    file: &str,
    glows: bool,
    paint: impl Fn() -> Picture + Copy + Sync + 'static,
) -> Vec<(String, Painter)> {
    let mut both: Vec<(String, Painter)> = vec![(format!("{folder}/{file}"), Box::new(paint))];
    if glows {
        both.push((format!("{folder}/glow/{file}"), Box::new(move || paint().glow_mask())));
    }
    both
}

fn variant_names(name: &str, count: u32) -> impl Iterator<Item = String> {
    (1..=count).map(move |nth| if nth == 1 { name.to_owned() } else { format!("{name}_{nth}") })
}

/// The text of each texture's own file, by its path from the top of the checkout.
fn descriptions() -> BTreeMap<PathBuf, String> {
    let varied = VARIED.iter().map(|&(name, count, _)| {
        let others: Vec<String> = variant_names(name, count).skip(1).collect();
        (name, format!("variants = {others:?}\n"))
    });
    let spanning = SPANNING.iter().map(|&(name, cells, _)| (name, format!("cells = {cells:?}\n")));
    varied.chain(spanning).map(|(name, text)| (format!("assets/textures/{name}.toml").into(), text)).collect()
}

/// The painter of every picture, by its path from the top of the checkout.
fn painters() -> BTreeMap<PathBuf, Painter> {
    let mut all = BTreeMap::new();
    let mut add = |name: String, painter: Painter| all.insert(format!("assets/{name}.webp").into(), painter);
    for (name, hour) in SKIES {
        add(format!("textures/{name}"), Box::new(|| hour.sky()));
    }
    let cell = relief::texels_in(ONE_CELL);
    for &(name, surface) in TILED.iter().filter(|(name, _)| !LIQUIDS.contains(name)) {
        add(format!("textures/normal/{name}"), Box::new(move || relief::normals(cell, surface)));
    }
    for &(name, count, surface) in VARIED {
        for (variant, file) in (0..).zip(variant_names(name, count)) {
            let paint = move |p| surface(p, variant);
            add(format!("textures/normal/{file}"), Box::new(move || relief::normals(cell, paint)));
            add(format!("textures/{file}"), Box::new(move || relief::render(paint)));
        }
    }
    for &(name, cells, surface) in SPANNING {
        let size = relief::texels_in(cells);
        add(format!("textures/normal/{name}"), Box::new(move || relief::normals(size, surface)));
        add(format!("textures/{name}"), Box::new(move || relief::render_sized(size, surface)));
    }
    let mut pictures = with_mask("textures", "platform_side", true, household::platform_side);
    for &(name, surface) in TILED.iter().chain(STRETCHED) {
        let glows = GLOWING.contains(&name);
        pictures.extend(with_mask("textures", name, glows, move || relief::render(surface)));
        for n in (1..LIQUID_FRAMES).filter(|_| LIQUIDS.contains(&name)) {
            let frame = move || relief::render(|p| surface(elements::swell(p, share(n, LIQUID_FRAMES))));
            pictures.extend(with_mask(&format!("textures/{name}"), &n.to_string(), glows, frame));
        }
    }
    for &(name, frames, surface) in MOVING {
        for n in 0..frames {
            let (folder, file) = if n == 0 {
                ("textures".into(), name.into())
            } else {
                (format!("textures/{name}"), n.to_string())
            };
            let frame = move || relief::render(|p| surface(p, share(n, frames)));
            pictures.extend(with_mask(&folder, &file, GLOWING.contains(&name), frame));
        }
    }
    for &(name, animation, frames, painter) in SPRITES {
        for n in 0..frames {
            let (folder, file) = (format!("sprites/{name}"), format!("{animation}_{n}"));
            pictures.extend(with_mask(&folder, &file, GLOWING.contains(&name), move || painter(n)));
        }
    }
    for (name, painter) in pictures {
        add(name, painter);
    }
    for &(name, figure, animations) in FIGURES {
        for &(animation, sides, actions) in animations {
            for (n, &action) in actions.iter().enumerate() {
                for side in 0..sides {
                    let suffix = if sides > 1 { format!("_{side}") } else { String::new() };
                    let painter = move || figures::draw(figure, action, share(side, sides));
                    add(format!("sprites/{name}/{animation}_{n}{suffix}"), Box::new(painter));
                }
            }
        }
    }
    all
}

/// Writes every stock picture under `root`, the top of the checkout.
pub(crate) fn run(root: &Path) -> anyhow::Result<()> {
    let painters = painters();
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let paint_from = |first: usize| {
        painters.iter().skip(first).step_by(threads).try_for_each(|(name, painter)| {
            let path = root.join(name);
            write(&path, &painter().to_image(), Fidelity::of(name))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || paint_from(first))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    for (name, text) in descriptions() {
        let path = root.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Painted {} pictures into {}.", painters.len(), root.join("assets").display());
    Ok(())
}
