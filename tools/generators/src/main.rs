//! Makes the stock art and sounds in `assets/`, from code. `cargo xtask art` and `cargo xtask sound` run it.

mod art;
mod sound;

use std::path::Path;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("art") => art::run(checkout()),
        Some("sound") => sound::run(checkout()),
        _ => bail!("say what to make: `art` or `sound`"),
    }
}

fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
