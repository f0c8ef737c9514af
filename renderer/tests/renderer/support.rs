//! Small scenes written as text, and pictures of them.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use embercast_renderer::{CpuRenderer, Gpu, GpuRenderer, Painter, Parity, PictureSize};
use embercast_scene::{
    Art, Camera, Cell, Colour, Corner, Fit, Light, Matter, ONE, Prism, Scene, Shape, Sprite, Texture,
    TextureId, Water,
};
use gameplay_api::Angle;
use glam::{DVec2, DVec3, UVec2, UVec3};

pub(crate) const WALL: u32 = 0xff0000;
pub(crate) const FLOOR: u32 = 0x00ff00;
pub(crate) const CEILING: u32 = 0x0000ff;
pub(crate) const SIDE: u32 = 0xffff00;
pub(crate) const DOOR: u32 = 0xff00ff;
pub(crate) const SKY: u32 = 0x00ffff;
pub(crate) const SPRITE: u32 = 0xffffff;
const COLOURS: [u32; 7] = [WALL, FLOOR, CEILING, SIDE, DOOR, SKY, SPRITE];
/// Black, and half opaque.
const PANE: TextureId = TextureId(COLOURS.len() as u16);

pub(crate) fn texture(colour: u32) -> TextureId {
    TextureId(COLOURS.iter().position(|known| *known == colour).unwrap() as u16)
}

/// Those that this system has with no GPU, the usual one first.
pub(crate) const BACKENDS: &[wgpu::Backends] = if cfg!(windows) {
    &[wgpu::Backends::DX12]
} else if cfg!(target_os = "macos") {
    &[wgpu::Backends::METAL]
} else {
    &[wgpu::Backends::VULKAN, wgpu::Backends::GL]
};

/// Runs `test` on each. GL has one context, so tests take turns.
pub(crate) fn on_each_backend(mut test: impl FnMut(&Gpu)) {
    static GPUS: LazyLock<Vec<Gpu>> = LazyLock::new(|| BACKENDS.iter().copied().map(open).collect());
    let _turn = take_turn();
    GPUS.iter().for_each(&mut test);
}

/// The picture that both renderers agree on, on each back end.
pub(crate) fn agreed(scene: &Scene, size: PictureSize) -> Picture {
    let picture = Picture::of(scene, size);
    on_each_backend(|gpu| {
        let adapter = Gpu::describe(&gpu.info());
        let mut renderer = GpuRenderer::new(gpu);
        let found = Parity::of(renderer.another()).compare(scene, size).unwrap();
        assert_eq!(found.first_difference(), None, "{adapter}: {found:?}");
        // Parity submits each stage by itself, and a game doesn't.
        renderer.draw(scene, size).unwrap();
        assert!(renderer.read_frame().unwrap() == picture.pixels, "{adapter}, with its stages together");
    });
    picture
}

pub(crate) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub(crate) fn open(backends: wgpu::Backends) -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = Gpu::choose(Gpu::adapters(&instance, None), None);
    Gpu::open(
        &adapter.unwrap_or_else(|error| panic!("{backends:?}: {error}; `cargo xtask test` sets one up")),
    )
    .unwrap()
}

pub(crate) fn size(width: u32, height: u32) -> PictureSize {
    PictureSize::new(width, height).unwrap()
}

pub(crate) fn at(x: f64, y: f64, z: f64) -> glam::IVec3 {
    (DVec3::new(x, y, z) * f64::from(ONE)).round().as_ivec3()
}

pub(crate) fn angle(degrees: f64) -> Angle {
    Angle((degrees.rem_euclid(360.0) / 360.0 * 65_536.0).round() as u32 as u16)
}

pub(crate) fn steps(cells: f64) -> i16 {
    (cells * f64::from(Cell::HEIGHT_STEPS)) as i16
}

pub(crate) fn white_light(x: f64, y: f64, z: f64, radius: i32) -> Light {
    Light { at: at(x, y, z), radius: radius * ONE, colour: UVec3::splat(256) }
}

pub(crate) fn sprite(x: f64, y: f64, z: f64, width: f64, height: f64) -> Sprite {
    Sprite {
        at: at(x, y, z),
        size: (DVec2::new(width, height) * f64::from(ONE)).as_ivec2(),
        texture: texture(SPRITE),
    }
}

fn cell(mark: char) -> Cell {
    let open = Cell {
        face: texture(WALL),
        side: texture(SIDE),
        floor: texture(FLOOR),
        ceiling: texture(CEILING),
        ..Cell::default()
    };
    match mark {
        '.' => open,
        '#' => Cell { shape: Shape::Wall, ..open },
        '=' => Cell { shape: Shape::Glass, face: PANE, ..open },
        'O' => Cell { shape: Shape::Portal, face: texture(SKY), ..open },
        '|' => Cell { shape: Shape::DoorEastWest, face: texture(DOOR), ..open },
        '-' => Cell { shape: Shape::DoorNorthSouth, face: texture(DOOR), ..open },
        '^' => Cell { low: steps(0.25), ..open },
        '/' => Cell { rise: steps(0.25) as u16, ..open },
        'v' => Cell { high: steps(0.75), ..open },
        '~' => Cell { water: steps(0.25), ..open },
        '_' => Cell { shape: Shape::Hole, ..open },
        's' => Cell { sky: true, ..open },
        _ => panic!("no cell is written {mark}"),
    }
}

/// A room in flat colours shown as painted, seen eastward from the middle of cell 1, 1. Spaces part its rows.
pub(crate) fn scene(grid: &str) -> Scene {
    let rows: Vec<&str> = grid.split_whitespace().collect();
    let colours = COLOURS.map(Colour::hex).into_iter().chain([Colour::hex(0).with_alpha(128)]);
    let art = Art { textures: colours.map(Texture::flat).map(Arc::new).collect(), ..Art::default() };
    let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
    Scene {
        sky: texture(SKY),
        bounce: 0,
        corners: 0,
        water: Water { surface: PANE, ..Water::default() },
        camera: Camera { at: at(1.5, 1.5, 0.5), facing: angle(0.0), ..Camera::default() },
        ..Scene::new(Arc::new(art), size, rows.concat().chars().map(cell).collect())
    }
}

/// Puts another storey on a scene, a cell and a half over the last.
pub(crate) fn add_storey(scene: &mut Scene, grid: &str) {
    let floor = steps(1.5) * scene.storeys() as i16;
    let raised = |cell: Cell| Cell {
        low: cell.low + floor,
        high: cell.high + floor,
        underside: floor - steps(0.125),
        ..cell
    };
    scene.cells.extend(grid.replace(' ', "").chars().map(cell).map(raised));
}

/// A solid, tiled prism that has the colour of walls on its sides and that of doors on its caps.
pub(crate) fn prism(corners: &[[f64; 2]], bottom: f64, top: f64) -> Prism {
    let corner = |[x, y]: &[f64; 2]| Corner {
        at: at(*x, *y, 0.0).truncate(),
        texture: texture(WALL),
        mirrored: false,
    };
    Prism {
        corners: corners.iter().map(corner).collect(),
        bottom: at(0.0, 0.0, bottom).z,
        top: at(0.0, 0.0, top).z,
        cap: texture(DOOR),
        matter: Matter::Solid,
        fit: Fit::Tiled,
        casts_shadow: true,
    }
}

pub(crate) fn block([west, north]: [f64; 2], [east, south]: [f64; 2], bottom: f64, top: f64) -> Prism {
    prism(&[[west, north], [east, north], [east, south], [west, south]], bottom, top)
}

/// Adds a picture to a scene's art.
pub(crate) fn add_texture(scene: &mut Scene, width: u32, texels: &[u32]) -> TextureId {
    let textures = &mut Arc::make_mut(&mut scene.art).textures;
    textures.push(Arc::new(Texture { width, height: texels.len() as u32 / width, texels: texels.to_vec() }));
    TextureId(textures.len() as u16 - 1)
}

/// Checks a pixel against a colour worked out by hand, to within 2 in each channel.
#[track_caller]
pub(crate) fn assert_near(pixel: u32, expected: [f64; 3]) {
    let [_, rgb @ ..] = pixel.to_be_bytes().map(f64::from);
    assert!(rgb.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2.0), "{rgb:?}, expected {expected:?}");
}

pub(crate) fn walled(width: usize, height: usize) -> String {
    let inside = format!("#{}# ", ".".repeat(width - 2)).repeat(height - 2);
    format!("{0} {inside}{0}", "#".repeat(width))
}

pub(crate) struct Picture {
    pub(crate) size: PictureSize,
    pub(crate) pixels: Vec<u32>,
}

impl Picture {
    pub(crate) fn of(scene: &Scene, size: PictureSize) -> Self {
        Self::by(&mut CpuRenderer::default(), scene, size)
    }

    pub(crate) fn by(renderer: &mut CpuRenderer, scene: &Scene, size: PictureSize) -> Self {
        let mut pixels = vec![0; size.pixels()];
        renderer.draw(scene, size, Painter::fastest(), &mut pixels);
        Self { size, pixels }
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> u32 {
        self.pixels[(y * self.size.width() + x) as usize]
    }

    /// A column's runs of one colour, each with its first row.
    pub(crate) fn column(&self, x: u32) -> Vec<(u32, u32)> {
        let mut runs: Vec<(u32, u32)> = (0..self.size.height()).map(|y| (self.pixel(x, y), y)).collect();
        runs.dedup_by_key(|(colour, _)| *colour);
        runs
    }

    /// The brightest channel of the pixel that shows a point, for a camera that looks east.
    pub(crate) fn level_at(&self, scene: &Scene, x: f64, y: f64, z: f64) -> u8 {
        let offset = (at(x, y, z) - scene.camera.at).as_dvec3();
        let pitch = f64::from(scene.camera.pitch) / f64::from(ONE);
        let column = f64::from(self.size.width()) / 2.0 + offset.y / offset.x * self.focal();
        let row = f64::from(self.size.height()) / 2.0 - (offset.z / offset.x - pitch) * self.focal();
        self.pixel(column as u32, row as u32).to_be_bytes().into_iter().max().unwrap()
    }

    /// The first row below a height, at some depth, for an eye at 0.5 with a 60° view.
    pub(crate) fn row_below(&self, height: f64, depth: f64) -> u32 {
        (f64::from(self.size.height()) / 2.0 - (height - 0.5) / depth * self.focal()).round() as u32
    }

    pub(crate) fn focal(&self) -> f64 {
        f64::from(self.size.height()) / 2.0 / 30f64.to_radians().tan()
    }
}
