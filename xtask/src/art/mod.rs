//! `cargo xtask art`: paints the stock textures and sprites into `assets/`.
//!
//! The art is a pure function of this code. Textures are height fields lit by [`relief`], and most sprites
//! are solids drawn by [`solid`]. The engine multiplies both by its own light, so they are painted bright.

mod elements;
mod joinery;
mod lights;
mod masonry;
mod materials;
mod math;
mod monuments;
mod noise;
mod openings;
mod ornament;
mod picture;
mod plants;
mod props;
mod relief;
mod sky;
mod smithy;
mod solid;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use math::V2;
use picture::Picture;
use relief::Surface;

type Texture = (&'static str, fn(V2) -> Surface);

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
];

/// Textures that are stretched once over an opening.
const STRETCHED: &[Texture] = &[
    ("door", openings::door),
    ("gate", openings::gate),
    ("glass", openings::glass),
    ("stained", openings::stained),
    ("bars", openings::bars),
    ("portal", elements::portal),
];

/// A sprite's name, one of its animations, and the painter of that animation's frames.
type Animation = (&'static str, &'static str, fn() -> Vec<Picture>);

const SPRITES: &[Animation] = &[
    ("prop", "idle", || vec![props::urn()]),
    ("barrel", "idle", || vec![props::barrel()]),
    ("crate", "idle", || vec![props::wooden_crate()]),
    ("anvil", "idle", || vec![props::anvil()]),
    ("shell", "idle", || vec![props::shell(0.0)]),
    ("shell", "spin", || picture::cycle(4, |phase| props::shell(phase / 6.0))),
    ("platform", "idle", || vec![props::platform()]),
    ("rope", "idle", || vec![props::rope()]),
    ("chain", "idle", || vec![props::chain()]),
    ("brazier", "idle", lights::brazier),
    ("torch", "idle", lights::torch),
    ("lantern", "idle", || vec![lights::lantern()]),
    ("crystal", "idle", || vec![lights::crystal()]),
    ("wisp", "idle", lights::wisp),
    ("statue", "idle", || vec![monuments::statue()]),
    ("doorway", "idle", || vec![monuments::doorway()]),
    ("tree", "idle", || vec![plants::tree()]),
    ("bush", "idle", || vec![plants::bush()]),
];

/// Writes every stock picture under `root`, the top of the checkout.
pub(crate) fn run(root: &Path) -> anyhow::Result<()> {
    let pictures = paint();
    for (name, image) in &pictures {
        let path = root.join(name);
        write(&path, image).with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Painted {} pictures into {}.", pictures.len(), root.join("assets").display());
    Ok(())
}

/// Every picture, with its path from the top of the checkout.
fn paint() -> Vec<(PathBuf, DynamicImage)> {
    let textures = TILED.iter().chain(STRETCHED).map(|&(name, painter)| (name, relief::render(painter)));
    let textures = textures.chain([("sky", sky::sky())]);
    let textures = textures.map(|(name, picture)| (format!("assets/textures/{name}.png"), picture));
    let sprites = SPRITES.iter().flat_map(|&(name, animation, painter)| {
        let frames = painter().into_iter().enumerate();
        frames.map(move |(n, picture)| (format!("assets/sprites/{name}/{animation}_{n}.png"), picture))
    });
    textures.chain(sprites).map(|(path, picture)| (path.into(), picture.to_image())).collect()
}

fn write(path: &Path, image: &DynamicImage) -> anyhow::Result<()> {
    let mut png = Vec::new();
    image.write_with_encoder(PngEncoder::new_with_quality(
        &mut png,
        CompressionType::Best,
        FilterType::Adaptive,
    ))?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(fs::write(path, png)?)
}
