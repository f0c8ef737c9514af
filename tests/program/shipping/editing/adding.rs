//! Files that are dropped on the window, and the previews of sprites and sounds.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{FontId, Key};
use image::{Rgba, RgbaImage};

use super::{User, in_the_hall, saved};
use crate::kit::{Machine, assert_has};

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(machine: &Machine, user: &mut User, file: impl AsRef<Path>) {
    user.0.input_mut().dropped_files.push(Arc::new(Dropped(machine.path(file))));
    user.0.run_steps(4);
}

fn in_the_repository(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

#[test]
fn a_dropped_picture_becomes_a_texture_that_shows_and_is_undone() {
    let (machine, mut user) = in_the_hall("");
    RgbaImage::from_pixel(16, 16, Rgba([0, 255, 0, 255])).save(machine.path("Green Wall.PNG")).unwrap();
    drop_file(&machine, &mut user, "Green Wall.PNG");
    user.click("Add");
    user.settle();
    user.click("green_wall");
    user.point(&[[9.0, 4.5, 0.5]]);
    let picture = user.picture();
    let middle = picture[(picture.width() / 2, picture.height() / 2)];
    assert!(middle.g() > 60 && middle.r() < 10, "{middle:?}");
    assert_has(&saved(&machine, &mut user), "green_wall");

    drop_file(&machine, &mut user, "Green Wall.PNG");
    user.click("Add");
    user.assert_sees(&["already"]);
    user.click("Cancel");
    user.command(Key::Z);
    user.command(Key::Z);
    assert!(!machine.path("game/textures/green_wall.png").exists());
    drop_file(&machine, &mut user, "moves.input");
    user.assert_sees(&["this is no picture, sound or font"]);
}

#[test]
fn a_dropped_sheet_plays_its_frames_and_a_stock_sprite_shows_its_sides() {
    let (machine, mut user) = in_the_hall("");
    let sheet = RgbaImage::from_fn(48, 16, |x, y| Rgba([x as u8 * 5, 0, 0, if y < 2 { 0 } else { 255 }]));
    sheet.save(machine.path("flame.png")).unwrap();
    drop_file(&machine, &mut user, "flame.png");
    user.click("Add");
    user.settle();
    user.click("flame");
    user.wait_until(|user| user.sees("Frame 3 of 3"));
    user.wait_until(|user| user.sees("Frame 1 of 3"));
    user.command(Key::S);
    assert_eq!(machine.text("game/sprites/flame.toml"), "frame = [16, 16]\n");

    user.click("Entities");
    user.click("guard");
    user.wait_until(|user| user.sees("walk"));
    user.click("walk");
    user.wait_until(|user| user.sees("Seen from side") && user.sees("Frame 2 of"));
}

#[test]
fn a_dropped_sound_plays() {
    const RATE: u32 = 8000;
    let (machine, mut user) = in_the_hall("");
    let samples = vec![128; RATE as usize * 3 / 2];
    let words = [16, 0x1_0001, RATE, RATE, 0x8_0001].map(u32::to_le_bytes).concat();
    let sizes = [samples.len() + 36, samples.len()].map(|size| (size as u32).to_le_bytes());
    machine.write(
        "gong.wav",
        [b"RIFF", &sizes[0][..], b"WAVEfmt ", &words, b"data", &sizes[1], &samples].concat(),
    );
    drop_file(&machine, &mut user, "gong.wav");
    user.click("Add");
    user.settle();
    user.click("gong");
    user.wait_until(|user| user.sees("Playing gong, which lasts 1.5 seconds."));
}

#[test]
fn a_dropped_font_is_lent_to_the_window_and_a_broken_one_is_refused() {
    let (machine, mut user) = in_the_hall("");
    machine.write("torn.ttf", "no font");
    drop_file(&machine, &mut user, "torn.ttf");
    user.click("Add");
    user.assert_sees(&["not a whole TrueType or OpenType font"]);
    user.click("Cancel");
    drop_file(&machine, &mut user, in_the_repository("assets/game/fonts/lamplighter.ttf"));
    user.click("Add");
    let family = FontId::default().family;
    let is_lent = |fonts: &egui::epaint::text::FontsView<'_>| {
        fonts.definitions().families[&family].iter().any(|name| name.ends_with("lamplighter.ttf"))
    };
    user.wait_until(|user| user.0.ctx.fonts(is_lent));
}
