//! Both importers, on files of the tests' own making. What they write is opened, checked and played as a game.

mod encoder;
mod projects;
mod tiled_cells;
mod tiled_classes;
mod tiled_files;
mod tiled_objects;
mod tiled_storeys;
mod wolf3d_decoding;
mod wolf3d_mods;
mod wolf3d_rooms;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use embercast_game::Game;
use embercast_sim::Mods;
use embercast_world::{Cell, Paint, Problems, Room, units};
use gameplay_api::CellPos;
use image::{Rgba, RgbaImage};
use proptest::test_runner::{Config, RngSeed};

use crate::{Destination, Report, TiledOptions, import_tiled};

static STOCK: LazyLock<Arc<Mods>> = LazyLock::new(|| embercast_loader::load(None, &[]).unwrap());

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
/// The tiles of `sheet.png`, numbered from 1, each as the colours of its quarters in reading order.
const TILES: [[[u8; 4]; 4]; 4] =
    [[RED; 4], [GREEN; 4], [RED, GREEN, BLUE, WHITE], [BLUE, CLEAR, CLEAR, CLEAR]];

/// A scratch folder with `sheet.png` in it. Imports go to its folder `game`.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        let pixel = |x: u32, y: u32| Rgba(TILES[x as usize / 16][(y / 8 * 2 + x / 8 % 2) as usize]);
        RgbaImage::from_fn(64, 16, pixel).save(sandbox.path("sheet.png")).unwrap();
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file and folder in the sandbox, with what it holds.
    fn everything(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut found, mut folders) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
        while let Some(folder) = folders.pop() {
            for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                folders.extend(path.is_dir().then(|| path.clone()));
                found.insert(path.clone(), std::fs::read(path).ok());
            }
        }
        found
    }

    /// Imports a map that is in the sandbox. Whatever is imported must pass `check`.
    fn try_import(&self, map: &str, walls: &[&str], force: bool) -> Result<Report, Problems> {
        let destination = Destination { folder: &self.path("game"), force, progress: &|_| {} };
        let walls: Vec<String> = walls.iter().map(|name| name.to_string()).collect();
        let report =
            import_tiled(&self.path(map), &TiledOptions { walls, project: None }, &destination, open)?;
        self.check();
        Ok(report)
    }

    fn check(&self) {
        let problems = self.game().check().problems;
        assert!(problems.is_empty(), "{problems}");
    }

    /// Imports this text as `cellar.tmx`.
    fn import(&self, map: &str) -> (Room, Report) {
        self.write("cellar.tmx", map);
        let report =
            self.try_import("cellar.tmx", &[], false).unwrap_or_else(|problems| panic!("{problems}"));
        (self.room("cellar"), report)
    }

    /// What is said of a map that can't be imported. It must leave the sandbox as it was.
    fn refusal(&self, map: &str) -> String {
        self.write("cellar.tmx", map);
        let before = self.everything();
        let said = self.try_import("cellar.tmx", &[], false).unwrap_err().to_string();
        assert_eq!(self.everything(), before);
        said
    }

    fn game(&self) -> Game {
        open(&self.path("game")).unwrap()
    }

    fn room(&self, id: &str) -> Room {
        self.game().project().room(id).unwrap()
    }

    fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(&format!("game/{name}.png"))).unwrap().into_rgba8()
    }

    /// The colours of a texture's quarters, in reading order.
    fn quarters(&self, paint: &Paint) -> [[u8; 4]; 4] {
        let Paint::Texture(name) = paint else { panic!("{paint:?} is no texture") };
        let picture = self.picture(&format!("textures/{name}"));
        let (width, height) = picture.dimensions();
        [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| picture[(x * width / 4, y * height / 4)].0)
    }
}

fn open(project: &Path) -> Result<Game, Problems> {
    Game::open(Some(project), STOCK.clone())
}

/// A map with cells of 16 pixels and the tileset `sheet`, to which `tiles` is added.
fn map([width, height]: [usize; 2], tiles: &str, layers: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="sheet.png" width="64" height="16"/>{tiles}</tileset>
{layers}
</map>"#
    )
}

/// A tile layer, from rows that have spaces between them and commas between their tiles.
fn layer(attributes: &str, rows: &str) -> String {
    let (height, width) = (rows.split(' ').count(), rows.split(' ').next().unwrap().split(',').count());
    let tiles = rows.replace(' ', ",\n");
    format!(
        r#"<layer {attributes} width="{width}" height="{height}"><data encoding="csv">{tiles}</data></layer>"#
    )
}

/// Properties from words such as `low:float=0.25` and `key=gold`.
fn properties(words: &str) -> String {
    let property = |word: &str| {
        let (name, value) = word.split_once('=').unwrap();
        let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", words.split(' ').map(property).collect::<String>())
}

fn cell(room: &Room, x: i32, y: i32) -> &Cell {
    room.grid.get(CellPos { x, y }).unwrap()
}

/// A room's shapes, with spaces between its rows.
fn shapes(room: &Room) -> String {
    let mark = |(at, cell): (CellPos, &Cell)| {
        let mark = if cell.is_secret { '?' } else { cell.symbol() };
        (at.x == 0 && at.y > 0).then_some(' ').into_iter().chain([mark])
    };
    room.grid.cells().flat_map(mark).collect()
}

/// The start's column, row and degrees.
fn start(room: &Room) -> [f64; 3] {
    let start = room.start();
    [units::to_cells(start.at.x), units::to_cells(start.at.y), units::to_degrees(start.facing)]
}

/// Each entity's kind, column and row.
fn entities(room: &Room) -> Vec<(&str, f64, f64)> {
    room.entities.iter().map(|it| (it.kind.as_str(), units::to_cells(it.x), units::to_cells(it.y))).collect()
}

#[track_caller]
fn assert_lists(report: &Report, what: &str, why: &str) {
    let found = report.left_out.iter().any(|it| it.what.contains(what) && it.why.contains(why));
    assert!(found, "`{what}: {why}` is not in {:#?}", report.left_out);
}

#[track_caller]
fn assert_says(said: &str, part: &str) {
    assert!(said.contains(part), "`{part}` is not in: {said}");
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}
