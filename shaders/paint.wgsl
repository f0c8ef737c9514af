// The colour of a span's pixel.
//
// Perspective and light are worked out exactly at knots: a span's first and last rows, and every row that is a
// multiple of `view.stride`. A ramp joins two knots, and each pixel on it costs one texel and three products.

struct Knot {
    uv: vec2i,
    light: vec3i,
    footprint: i32,
}

// What is left of ONE at a depth, squared, fading to nothing at `reach` cells.
fn fade(depth: i32, reach: u32) -> i32 {
    let left = max(ONE - i32(u32(depth) / reach), 0) >> 1u;
    return (left * left) >> 14u;
}

// The flashlight is held at the eye, so whatever is seen is out of its shadow.
fn flashlight(side: i32, up: i32, depth: i32) -> vec3i {
    let off_centre = min(abs(vec2i(side, up - view.pitch)), vec2i(ONE)) >> vec2u(2u);
    let cone = max(ONE - (dot(off_centre, off_centre) >> 12u) * FLASHLIGHT_FOCUS, 0) >> 1u;
    let strength = (((cone * cone) >> 15u) * (fade(depth, FLASHLIGHT_REACH) >> 1u)) >> 14u;
    return (vec3i(20, 19, 16) * (strength * view.flashlight)) >> vec3u(4u);
}

// What a surface at some depth is lit by, given what the light map holds for it.
fn seen_by(mapped: vec3i, side: i32, up: i32, depth: i32) -> vec3i {
    let classic = ONE / 8 + ((fade(depth, CLASSIC_REACH) * 7) >> 3u);
    return select(mapped + flashlight(side, up, depth), vec3i(classic), view.classic != 0);
}

// The point of a plane that a row shows, with its depth as z.
fn plane_point(column: Column, span: Span, y: i32) -> vec3i {
    let depth = min(max(div16(abs(span.base), abs(row_tangent(y) - span.rate)), span.near), span.far);
    return vec3i(view.eye.xy + scale2(column.direction, depth), depth);
}

// `mapped` is what the light map holds for the point.
fn plane_knot(column: Column, y: i32, point: vec3i, mapped: vec3i) -> Knot {
    return Knot(point.xy, seen_by(mapped, column.side, row_tangent(y), point.z), pixel_width(point.z));
}

fn upright_knot(column: Column, span: Span, y: i32) -> Knot {
    let up = row_tangent(y);
    let share = clamp(span.base + mul16(up, span.rate), 0, FRACTION);
    let v = select(FRACTION - share, -1 - view.eye.z - mul16(up, span.near), span.kind == TILED);
    let mapped = light_between(span.light, share);
    let light = select(seen_by(mapped, column.side, up, span.near), mapped, span.kind == GLOWING);
    return Knot(vec2i(span.u, v), light, span.footprint);
}

fn is_plane(span: Span) -> bool {
    return span.kind <= CEILING;
}

struct Ramp {
    uv: vec2i,
    uv_step: vec2i,
    light: vec3i,
    light_step: vec3i,
    // One size of the texture: its first texel in the atlas, its width and its height.
    start: i32,
    size: vec2i,
}

fn atlas_word(address: i32) -> u32 {
    let at = vec2i(address & ((1 << ATLAS_ROW_BITS) - 1), (address & ((1 << ATLAS_PAGE_BITS) - 1)) >> ATLAS_ROW_BITS);
    return textureLoad(atlas, at, address >> ATLAS_PAGE_BITS).x;
}

// The ramp from one knot to the next, so many rows below it. It has no texture yet.
fn ramp_between(a: Knot, b: Knot, rows: i32) -> Ramp {
    let per_row = quotient(ONE, max(rows, 1));
    return Ramp(a.uv, scale2(b.uv - a.uv, per_row), a.light, scale3(b.light - a.light, per_row), 0, vec2i(0));
}

// Where the atlas's table tells which size of a span's texture suits a ramp that starts at a knot.
fn table_entry(ramp: Ramp, span: Span, a: Knot) -> i32 {
    // A floor is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
    let squeezed = select(0, max(abs(ramp.uv_step.x), abs(ramp.uv_step.y)) >> 1u, is_plane(span));
    let power = firstLeadingBit(max(max(a.footprint, squeezed), 1));
    return (span.texture * FOOTPRINTS + min(power, FOOTPRINTS - 1)) * 2;
}

// A ramp, with the texture that the table's two words describe.
fn textured(ramp: Ramp, start: u32, size: u32) -> Ramp {
    return Ramp(ramp.uv, ramp.uv_step, ramp.light, ramp.light_step, i32(start), vec2i(i32(size) & FRACTION, i32(size) >> 16u));
}

fn next_row(ramp: Ramp) -> Ramp {
    return Ramp(ramp.uv + ramp.uv_step, ramp.uv_step, ramp.light + ramp.light_step, ramp.light_step, ramp.start, ramp.size);
}

fn texel_address(ramp: Ramp) -> i32 {
    let texel = ((ramp.uv & vec2i(FRACTION)) * ramp.size) >> vec2u(16u);
    return ramp.start + texel.y * ramp.size.x + texel.x;
}

fn channels(pixel: u32) -> vec3i {
    return vec3i(vec3u(pixel >> 16u, pixel >> 8u, pixel) & vec3u(255u));
}

fn pixel_of(rgb: vec3i) -> u32 {
    let fitted = min(rgb, vec3i(255));
    return u32((fitted.r << 16u) | (fitted.g << 8u) | fitted.b);
}

fn lit(texel: u32, light: vec3i) -> vec3i {
    return (channels(texel) * light + ONE / 2) >> vec3u(16u);
}

// A colour that is already multiplied by its opacity, of 255, laid over a pixel.
fn over(rgb: vec3i, opacity: i32, below: u32) -> u32 {
    return pixel_of(rgb + ((channels(below) * ((255 - opacity) * 257) + ONE / 2) >> vec3u(16u)));
}
