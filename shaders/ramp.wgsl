// A ramp joins two knots. Each pixel on it costs one texel and three products.

struct Ramp {
    // Its place in the texture. All 32 bits are after the point.
    uv: vec2u,
    uv_step: vec2u,
    // Its light, and as w the share of a pixel that is fog.
    light: vec4i,
    light_step: vec4i,
}

// One size of a texture: its first texel in the atlas, its width and its height.
struct Level {
    start: i32,
    size: vec2i,
}

fn atlas_word(address: i32) -> u32 {
    let at = vec2i(address & ((1 << ATLAS_ROW_BITS) - 1), (address & ((1 << ATLAS_PAGE_BITS) - 1)) >> ATLAS_ROW_BITS);
    return textureLoad(atlas, at, address >> ATLAS_PAGE_BITS).x;
}

fn level_at(entry: i32) -> Level {
    let size = i32(atlas_word(entry + 1));
    return Level(i32(atlas_word(entry)), vec2i(size & FRACTION, size >> 16u));
}

// Where the atlas's table tells which size of a texture suits a footprint.
fn table_entry(texture: i32, footprint: i32) -> i32 {
    return texture * TABLE_WORDS + min(firstLeadingBit(max(footprint, 1)), FOOTPRINTS - 1) * 2;
}

// A plane is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
fn plane_footprint(a: Knot, b: Knot, per_row: i32) -> i32 {
    let way = abs(b.uv - a.uv);
    return max(a.footprint, mul16(max(way.x, way.y), per_row) >> 1u);
}

// A knot's light and its fog, as shares.
fn shares_of(knot: Knot) -> vec4i {
    let exact = vec4i(knot.light, ONE - knot.clear);
    return min((exact + (1 << (15u - SHARE_BITS))) >> vec4u(16u - SHARE_BITS), vec4i(MOST_LIGHT));
}

// The ramp from one knot to the next, where a row is some share of the way. The step of its light is rounded toward zero,
// so it never passes its end.
fn ramp_between(a: Knot, b: Knot, per_row: i32) -> Ramp {
    let part = (shares_of(b) - shares_of(a)) * per_row;
    let light_step = (part + ((part >> vec4u(31u)) & vec4i(FRACTION))) >> vec4u(16u);
    return Ramp(vec2u(a.uv) << vec2u(16u), vec2u((b.uv - a.uv) * per_row), shares_of(a), light_step);
}

// The ramp so many rows on.
fn ramp_after(ramp: Ramp, rows: i32) -> Ramp {
    return Ramp(ramp.uv + ramp.uv_step * u32(rows), ramp.uv_step, ramp.light + ramp.light_step * rows, ramp.light_step);
}

fn texel_address(uv: vec2u, level: Level) -> i32 {
    let texel = (vec2i(uv >> vec2u(16u)) * level.size) >> vec2u(16u);
    return level.start + texel.y * level.size.x + texel.x;
}

// A place in 256ths of a texel, from the middle of the first.
fn fine_texel(uv: vec2u, level: Level) -> vec2i {
    return ((vec2i(uv >> vec2u(16u)) * level.size) >> vec2u(8u)) - 128;
}

// The four texels around a place, row by row. Past its edge, only a texture that repeats starts again.
fn texel_addresses(uv: vec2u, level: Level, span: Span) -> vec4i {
    let at = fine_texel(uv, level) >> vec2u(8u);
    let last = level.size - 1;
    let repeats = span.kind <= TILED;
    let before = select(at, select(vec2i(0), last, repeats), at < vec2i(0));
    let after = select(at + 1, select(last, vec2i(0), repeats), at >= last);
    let rows = level.start + vec2i(before.y, after.y) * level.size.x;
    return vec4i(rows.x + before.x, rows.x + after.x, rows.y + before.x, rows.y + after.x);
}

// Some 256ths of the way from one texel to another. It works on two channels at a time.
fn between_texels(a: u32, b: u32, share: u32) -> u32 {
    let even = (a & 0xff00ffu) * (256u - share) + (b & 0xff00ffu) * share + 0x800080u;
    let odd = ((a >> 8u) & 0xff00ffu) * (256u - share) + ((b >> 8u) & 0xff00ffu) * share + 0x800080u;
    return ((even >> 8u) & 0xff00ffu) | (odd & 0xff00ff00u);
}

fn filtered(uv: vec2u, level: Level, texels: vec4u) -> u32 {
    let share = vec2u(fine_texel(uv, level) & vec2i(255));
    let upper = between_texels(texels.x, texels.y, share.x);
    return between_texels(upper, between_texels(texels.z, texels.w, share.x), share.y);
}
