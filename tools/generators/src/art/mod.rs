//! `cargo xtask art`: paints the stock textures and sprites into `assets/`, and the demo's into `assets/game/`.
//!
//! The art is a pure function of this code. Textures are height fields lit by [`relief`], furnishings are
//! solids drawn by [`solid`], and whatever is posed or held is a jointed [`model`]. The engine multiplies
//! them all by its own light, so they are painted bright.
//!
//! There is one size of texel. In a room, 128 make a cell. On the screen, 360 make its height, which is how
//! large a room's are from 2.4 cells away, and a whole number of pixels at 720, 1080 and 1440 lines.

mod arms;
mod beacons;
mod broad;
mod catalogue;
mod demo;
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
mod stock;
#[cfg(test)]
mod tests;
mod wilds;
mod works;

use std::panic::resume_unwind;
use std::path::Path;
use std::{fs, thread};

use anyhow::Context;

use catalogue::Catalogue;
use packing::{Fidelity, write};

fn catalogue() -> Catalogue {
    let mut all = Catalogue::default();
    stock::list(&mut all);
    demo::list(&mut all);
    all
}

/// Writes the art of these names under `root`, the top of the checkout. With no names it writes it all.
pub(crate) fn run(root: &Path, names: &[String]) -> anyhow::Result<()> {
    let Catalogue { pictures, documents } = catalogue().only(names)?;
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let paint_from = |first: usize| {
        let own = pictures.iter().skip(first).step_by(threads);
        own.flat_map(|(path, painter)| painter.images(path)).try_for_each(|(name, image)| {
            let path = root.join(&name);
            write(&path, &image, Fidelity::of(&name))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || paint_from(first))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    for (name, bytes) in documents {
        let path = root.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Painted {} pictures into {}.", pictures.len(), root.join("assets").display());
    Ok(())
}
