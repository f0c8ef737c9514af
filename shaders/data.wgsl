// What the stages hand to each other. Each struct's twin in renderer/src/data.rs documents its fields.
//
// Mesa's software adapter runs both sides of every `if`, and all of a loop's body in the turn that leaves it. So in these
// files a loop with much in it has its test at the end. Its GL driver loses a value that was read from a
// buffer in a loop's last turn, unless an `if` or a second `break` lies between that and the loop's end.
//
// The time that SwiftShader takes to compile a loop doubles with each branch in a row, and `&&` and `||` are branches. So in
// the largest loops, conditions are joined with `&` and `|`.

// Whether a pass must deal with storeys, prisms, and textures that are not one to a cell.
override SHAPED: bool;
// Whether it must deal with decals other than shadows.
override MARKED: bool;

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
    slot_shift: u32,
    slot_rows: i32,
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
    tier_shift: u32,
    storeys: i32,
    stacked: i32,
    shaped: i32,
    sharp: i32,
    horizon: vec2i,
    strip: i32,
    laid_rows: i32,
    cores: i32,
    last_bin: i32,
}

struct Shelf {
    first: i32,
    spans: i32,
    panes: i32,
    columns: i32,
}

struct Round {
    left: i32,
    right: i32,
    rows: i32,
    items: i32,
    opens: i32,
    repeats: i32,
    closes: i32,
    more: i32,
    shelves: array<Shelf, MOST_TILES_ACROSS>,
}

struct Light {
    at: vec3i,
    inverse_radius: i32,
    colour: vec3i,
    radius: i32,
    clearing: vec4i,
    storey: i32,
    in_the_open: bool,
}

struct Job {
    corner: vec2i,
    wanted: vec2u,
    first: i32,
    count: i32,
    slot: i32,
    source: i32,
    storey: i32,
    tier: i32,
    lowest: i32,
    tiers: i32,
}

struct PackedLight {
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
    pane_rows: i32,
}

// What the rays found, in quarters of 16 bytes. `rays.wgsl` says how they lie.
struct Rays {
    columns: array<array<vec4i, MAX_COLUMNS>, 2>,
    spans: array<vec4i>,
}

struct Sprite {
    at: vec3i,
    height: i32,
    across: vec2i,
    width: i32,
    placing: i32,
    left: i32,
    right: i32,
    u_rate: i32,
    air_low: i32,
    air_high: i32,
    storey: i32,
    ledge: i32,
    nearest: i32,
    span: Span,
}

// A sprite is read 16 bytes at a time, which a software adapter does far faster than word by word.
fn sprite_at(index: i32) -> Sprite {
    let a = sprites[index][0];
    let b = sprites[index][1];
    let c = sprites[index][2];
    let d = sprites[index][3];
    let span = span_of(sprites[index][4], sprites[index][5], sprites[index][6], sprites[index][7]);
    return Sprite(a.xyz, a.w, b.xy, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w, span);
}

fn span_of(a: vec4i, b: vec4i, c: vec4i, d: vec4i) -> Span {
    return Span(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w);
}

struct Billboard {
    columns: i32,
    rows: i32,
    depth: i32,
    scale: i32,
    uv: vec2i,
    uv_step: vec2i,
    start: i32,
    size: i32,
    stripe_bits: i32,
    half_stripe: i32,
    light: vec3i,
    haze: i32,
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

struct Progress {
    sprites: i32,
    panes: i32,
    rows: i32,
}

struct Touches {
    slats: array<vec4u, 2>,
    blocks: vec4u,
}

struct Bin {
    touches: array<Touches, TILE_WORDS>,
    busy: array<array<i32, SLATS>, 2>,
    other_slats: u32,
    block_slats: u32,
    pane_slats: u32,
    count: i32,
    billboards: i32,
    first_copy: i32,
    items: array<i32, ROUND_IN_TILE>,
    progress: array<Progress, TILE>,
}

// The workgroups of a pass over one list of slats, and how many of those there are.
struct Busy {
    groups: atomic<u32>,
    rows: u32,
    cores: u32,
    slats: atomic<u32>,
}

// What a round counts, from nothing.
struct Tallies {
    lists: array<Busy, 2>,
    // The billboards that have been copied for bins.
    copies: atomic<i32>,
}

// Where a table has one of the texels of a record, if each record has so many. No record runs on into the next row.
fn record_place(index: i32, texels: i32, texel: i32) -> vec2i {
    let first = index * texels;
    return vec2i((first & (RECORD_ROW - 1)) + texel, i32(u32(first) / u32(RECORD_ROW)));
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
@group(0) @binding(7) var lights: texture_storage_2d<rgba32sint, read>;
@group(0) @binding(8) var<storage, read_write> baked: array<PackedLight>;
@group(0) @binding(9) var<storage, read_write> rays: Rays;
@group(0) @binding(10) var<storage, read_write> sprites: array<array<vec4i, 8>>;
@group(0) @binding(11) var<storage, read> quads: array<Quad>;
@group(0) @binding(12) var<storage, read_write> bins: array<Bin>;
@group(0) @binding(13) var<storage, read_write> frame: array<u32>;
@group(0) @binding(14) var<storage, read> finished_frame: array<u32>;
@group(0) @binding(15) var<storage, read_write> direct: array<PackedLight>;
@group(0) @binding(16) var stacks: texture_storage_2d<r32uint, read>;
@group(0) @binding(17) var<storage, read> prisms: array<i32>;
@group(0) @binding(18) var<uniform> this_round: Round;
@group(0) @binding(19) var<storage, read_write> tallies: Tallies;
// A round has two tables of billboards: one for each sprite, and the bins' copies. The host says which a pass gets.
@group(0) @binding(20) var billboards: texture_storage_2d<rgba32sint, read>;
@group(0) @binding(21) var billboards_out: texture_storage_2d<rgba32sint, write>;
