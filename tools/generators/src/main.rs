//! Makes the art and the sounds in `assets/`, from code. `cargo xtask art` and `cargo xtask sound` run it.

mod art;
mod sound;

use std::path::Path;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((made, names)) if made == "art" => art::run(checkout(), names),
        Some((made, [])) if made == "sound" => sound::run(checkout()),
        _ => bail!("say what to make: `art [NAME]...` or `sound`"),
    }
}

fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
