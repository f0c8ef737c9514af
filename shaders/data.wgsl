// What the stages hand to each other. Each struct's twin in renderer/src/data.rs documents its fields.

struct View {
    size: vec2i,
    grid: vec2i,
    eye: vec3i,
    facing: i32,
    forward: vec2i,
    pitch: i32,
    half_pixel: i32,
    ambient: vec3i,
    focal: i32,
    detail_shift: u32,
    stride: i32,
    classic: i32,
    flashlight: i32,
    sky: i32,
    sprites: i32,
    quads: i32,
    tiles_across: i32,
    fog: vec3i,
    fog_reach: i32,
    fog_rate: i32,
    fog_start: i32,
    water: i32,
    frame: i32,
    finish: i32,
    bounce: i32,
    corners: i32,
    unused: i32,
}

struct Light {
    at: vec3i,
    inverse_radius: i32,
    colour: vec3i,
    radius: i32,
    clearing: vec4i,
}

struct Job {
    corner: vec2i,
    first: i32,
    count: i32,
    fresh: i32,
    unused: i32,
}

struct LightCell {
    floor: vec2u,
    middle: vec2u,
    ceiling: vec2u,
}

struct Column {
    direction: vec2i,
    side: i32,
    reach: i32,
    spans: i32,
    uppers: i32,
    panes: i32,
    unused: i32,
}

struct Span {
    top: i32,
    bottom: i32,
    kind: i32,
    texture: i32,
    near: i32,
    far: i32,
    base: i32,
    rate: i32,
    u: i32,
    footprint: i32,
    light: array<u32, 3>,
    lean: i32,
}

// The upper spans fill `spans` from the start and the lower ones from the end, each from near to far.
struct Ray {
    column: Column,
    spans: array<Span, MAX_SPANS>,
    panes: array<Span, MAX_PANES>,
}

struct Sprite {
    at: vec3i,
    height: i32,
    left: i32,
    right: i32,
    u_rate: i32,
    span: Span,
    unused: array<i32, 3>,
}

struct Quad {
    at: vec2i,
    end: vec2i,
    start: vec2i,
    step: vec2i,
    tint: u32,
    first: i32,
    row: i32,
    unused: i32,
}

struct Bin {
    count: i32,
    items: array<i32, MAX_IN_TILE>,
}

// No stage uses more than four storage buffers and four textures, which is all that a small device allows.
// The textures are storage ones because those have no levels: Mesa's software adapter reads them far faster.
@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var grid: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(2) var atlas: texture_storage_2d_array<r32uint, read>;
@group(0) @binding(3) var sheet: texture_storage_2d<r32uint, read>;
@group(0) @binding(4) var light_map: texture_storage_2d_array<r32uint, read>;
@group(0) @binding(5) var light_map_out: texture_storage_2d_array<r32uint, write>;
@group(0) @binding(6) var<storage, read> jobs: array<Job>;
@group(0) @binding(7) var<storage, read> lights: array<Light>;
@group(0) @binding(8) var<storage, read_write> baked: array<LightCell>;
@group(0) @binding(9) var<storage, read_write> rays: array<Ray>;
@group(0) @binding(10) var<storage, read_write> sprites: array<Sprite>;
@group(0) @binding(11) var<storage, read> quads: array<Quad>;
@group(0) @binding(12) var<storage, read_write> bins: array<Bin>;
@group(0) @binding(13) var<storage, read_write> frame: array<u32>;
@group(0) @binding(14) var<storage, read> finished_frame: array<u32>;
@group(0) @binding(15) var<storage, read_write> direct: array<LightCell>;
@group(0) @binding(16) var waters: texture_storage_2d<r32uint, read>;
