// The colour of a span's pixel.
//
// Perspective and light are worked out exactly at knots: a span's first and last rows, and every row that is a
// multiple of `view.stride`. A ramp joins two knots, and each pixel on it costs one texel and three products.

struct Knot {
    uv: vec2i,
    light: vec3i,
    footprint: i32,
    // How much fog lies before it, as a depth, and the share of it that shows through that.
    depth: i32,
    clear: i32,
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
    return Knot(point.xy, seen_by(mapped, column.side, row_tangent(y), point.z), pixel_width(point.z), point.z, ONE);
}

// A knot of a plane that has its own way of laying its texture, or gives its own light.
fn fitted(knot: Knot, plane: Span) -> Knot {
    var own = knot;
    if plane.footprint != 0 {
        own.uv = vec2i(plane.u, plane.v) + scale2(vec2i(plane.lean, plane.v_rate), knot.depth);
        own.light = select(knot.light, vec3i(ONE), (plane.light_high & UNLIT) != 0);
        own.footprint = mul16(knot.footprint, plane.footprint);
    }
    return own;
}

fn upright_knot(column: Column, span: Span, y: i32) -> Knot {
    let up = row_tangent(y);
    let share = clamp(span.base + mul16(up, span.rate), 0, FRACTION);
    let height = span.v + mul16(up, span.v_rate);
    let v = select(FRACTION - clamp(height, 0, FRACTION), -1 - height, span.kind == TILED);
    let mapped = light_between(light_of(span), share);
    let light = select(seen_by(mapped, column.side, up, span.near), mapped, span.kind >= GLOWING);
    let depth = select(span.near, v * SKY_FOG, span.kind == SKY);
    return Knot(vec2i(span.u, v), light, span.footprint, depth, ONE);
}

// A knot whose light above ONE rolls off toward its texture's headroom, so that pale texels keep their detail.
//
// An excess of e in the strongest channel becomes headroom × (1 - q⁸), where q = 1 - e ÷ 4, unless that is more.
// All three are dimmed by one factor, so the light keeps its hue. It also pales by half of what it loses, as on film,
// or a warm flash would make a white floor darker.
fn within_headroom(knot: Knot, headroom: i32) -> Knot {
    let peak = max(max(knot.light.r, knot.light.g), max(knot.light.b, ONE));
    let q = max(4096 - ((peak - ONE) >> 6u), 0);
    let q2 = (q * q) >> 12u;
    // (1 - q⁸) ÷ e is (1 + q)(1 + q²)(1 + q⁴) ÷ 4.
    let per_excess = ((((4096 + q) * (4096 + q2)) >> 12u) * (4096 + ((q2 * q2) >> 12u))) >> 14u;
    let lost = max(4096 - ((headroom * per_excess) >> 8u), 0);
    let top = peak - (((peak - ONE) * lost) >> 12u);
    let factor = quotient(top << 12u, peak);
    var kept = knot;
    kept.light = top - (((peak - knot.light) * ((factor * (4096 + factor)) >> 13u)) >> vec3u(12u));
    return kept;
}

// A knot whose light is dimmed by the fog before it.
fn fogged(knot: Knot) -> Knot {
    let left = max(view.fog_start - (((min(knot.depth, view.fog_reach) >> 4u) * view.fog_rate) >> 12u), 0) >> 1u;
    let clear = (left * left) >> 14u;
    return Knot(knot.uv, (knot.light * (clear >> 4u)) >> vec3u(12u), knot.footprint, knot.depth, clear);
}

fn is_plane(span: Span) -> bool {
    return span.kind <= CEILING;
}

struct Ramp {
    uv: vec2i,
    uv_step: vec2i,
    light: vec3i,
    light_step: vec3i,
    clear: i32,
    clear_step: i32,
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
    let light_step = scale3(b.light - a.light, per_row);
    let clear_step = ((b.clear - a.clear) * (per_row >> 2u)) >> 14u;
    return Ramp(a.uv, scale2(b.uv - a.uv, per_row), a.light, light_step, a.clear, clear_step, 0, vec2i(0));
}

// Where the atlas's table tells which size of a span's texture suits a ramp that starts at a knot.
fn table_entry(ramp: Ramp, span: Span, a: Knot) -> i32 {
    // A floor is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
    let squeezed = select(0, max(abs(ramp.uv_step.x), abs(ramp.uv_step.y)) >> 1u, is_plane(span));
    let power = firstLeadingBit(max(max(a.footprint, squeezed), 1));
    return span.texture * TABLE_WORDS + min(power, FOOTPRINTS - 1) * 2;
}

// A ramp, with the texture that the table's two words describe.
fn textured(ramp: Ramp, start: u32, size: u32) -> Ramp {
    var done = ramp;
    done.start = i32(start);
    done.size = vec2i(i32(size) & FRACTION, i32(size) >> 16u);
    return done;
}

fn next_row(ramp: Ramp) -> Ramp {
    var next = ramp;
    next.uv += ramp.uv_step;
    next.light += ramp.light_step;
    next.clear += ramp.clear_step;
    return next;
}

fn texel_address(ramp: Ramp) -> i32 {
    let texel = ((ramp.uv & vec2i(FRACTION)) * ramp.size) >> vec2u(16u);
    return ramp.start + texel.y * ramp.size.x + texel.x;
}

// A ramp's place in 256ths of a texel, from the middle of the first.
fn fine_texel(ramp: Ramp) -> vec2i {
    return (((ramp.uv & vec2i(FRACTION)) * ramp.size) >> vec2u(8u)) - 128;
}

// The four texels around a ramp's place, row by row. Past its edge, only a texture that repeats starts again.
fn texel_addresses(ramp: Ramp, span: Span) -> vec4i {
    let at = fine_texel(ramp) >> vec2u(8u);
    let last = ramp.size - 1;
    let repeats = span.kind <= TILED;
    let before = select(at, select(vec2i(0), last, repeats), at < vec2i(0));
    let after = select(at + 1, select(last, vec2i(0), repeats), at >= last);
    let rows = ramp.start + vec2i(before.y, after.y) * ramp.size.x;
    return vec4i(rows.x + before.x, rows.x + after.x, rows.y + before.x, rows.y + after.x);
}

// Some 256ths of the way from one texel to another. It works on two channels at a time.
fn between_texels(a: u32, b: u32, share: u32) -> u32 {
    let even = (a & 0xff00ffu) * (256u - share) + (b & 0xff00ffu) * share + 0x800080u;
    let odd = ((a >> 8u) & 0xff00ffu) * (256u - share) + ((b >> 8u) & 0xff00ffu) * share + 0x800080u;
    return ((even >> 8u) & 0xff00ffu) | (odd & 0xff00ff00u);
}

fn filtered(ramp: Ramp, texels: vec4u) -> u32 {
    let share = vec2u(fine_texel(ramp) & vec2i(255));
    let upper = between_texels(texels.x, texels.y, share.x);
    return between_texels(upper, between_texels(texels.z, texels.w, share.x), share.y);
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

// `lit`, with fog and glow. In a texel that is not seen through, what the opacity lacks is the least light that it has.
fn richly_lit(texel: u32, ramp: Ramp, fog: vec3i, see_through: bool) -> vec3i {
    let cover = i32((texel >> 24u) + (texel >> 31u));
    var light = ramp.light;
    var mist = ONE - ramp.clear;
    if see_through {
        mist = (mist * cover) >> 8u;
    } else {
        light = max(light, vec3i(((256 - cover) * ramp.clear) >> 8u));
    }
    return (channels(texel) * light + fog * mist + ONE / 2) >> vec3u(16u);
}

// A colour that is already multiplied by its opacity, of 255, laid over a pixel.
fn over(rgb: vec3i, opacity: i32, below: u32) -> u32 {
    return pixel_of(rgb + ((channels(below) * ((255 - opacity) * 257) + ONE / 2) >> vec3u(16u)));
}
