//! The stock mod for dungeon crawlers: steps from cell to cell, quarter turns, monsters that move when the player
//! does, and mazes from the seed. A game has it only if it asks for it.
#![deny(clippy::float_arithmetic)]

mod crawl;
mod maze;
mod stride;

use gameplay_api::sdk::Registry;

gameplay_api::entry!(id: "crawler", version: env!("CARGO_PKG_VERSION"), needs: "base", declare: declare);

fn declare(registry: &mut Registry) {
    registry.storeys();
    registry.controller::<crawl::Crawl>();
    registry.controller::<stride::Stride>();
    registry.function::<stride::CanStride>();
    registry.function::<stride::StrideTo>();
    registry.function::<stride::Destination>();
    registry.function::<maze::DigMaze>();
    registry.script("crawler.gob", include_str!("../scripts/crawler.gob"));
}
