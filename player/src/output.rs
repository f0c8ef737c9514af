//! Results for standard output, messages and progress for standard error, and pictures for files.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use embercast_renderer::{Comparison, PictureSize, Tally};
use embercast_world::units;
use gameplay_api::Vec3;
use image::ImageEncoder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Prints a result. A reader that has seen enough and gone is no error.
pub fn print(result: impl Display) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{}", as_text(result)) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("the result can't be written")
        }
        _ => Ok(()),
    }
}

/// Prints a message. If that fails there is nowhere left to say so.
pub fn say(message: impl Display) {
    _ = writeln!(std::io::stderr().lock(), "{}", as_text(message));
}

/// Spells out the characters that would steer a terminal, as JSON does. A stranger's mod may have chosen the words.
fn as_text(words: impl Display) -> String {
    let mut text = String::new();
    for letter in words.to_string().replace("\r\n", "\n").chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            text += &format!("\\u{:04x}", u32::from(letter));
        } else {
            text.push(letter);
        }
    }
    text
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn progress(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_message(doing).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// `count` of something, with the plural's `s` where it needs one.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// What was compared at each stage and how much of it differed, as a JSON object.
pub fn tallies(found: &Comparison) -> Value {
    let tally = |it: Tally| json!({"compared": it.compared, "different": it.different});
    json!({"bake": tally(found.bake), "rays": tally(found.rays), "pixels": tally(found.pixels)})
}

/// A place, in cells.
pub fn cells(at: Vec3) -> [f64; 3] {
    [at.x, at.y, at.z].map(units::to_cells)
}

pub(crate) fn write_png(path: &Path, size: PictureSize, pixels: &[u32]) -> Result<()> {
    let rgb = |pixel: &u32| {
        let [_, r, g, b] = pixel.to_be_bytes();
        [r, g, b]
    };
    let bytes: Vec<u8> = pixels.iter().flat_map(rgb).collect();
    let mut file = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder.write_image(&bytes, size.width(), size.height(), image::ExtendedColorType::Rgb8)?;
    Ok(embercast_files::write_file(path, &file, PNG_SIGNATURE)?)
}

/// A picture's name has another format's ending.
#[derive(Debug, thiserror::Error)]
#[error("pictures are written as PNG; end the name in .png")]
pub struct NotPng;

/// For clap: the name of a picture to write.
pub fn png_path(text: &str) -> Result<std::path::PathBuf, NotPng> {
    match Path::new(text).extension() {
        Some(ending) if !ending.eq_ignore_ascii_case("png") => Err(NotPng),
        _ => Ok(text.into()),
    }
}
