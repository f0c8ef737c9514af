// The spans of floors, ceilings, the sky, and all that stands upright.

// Something that a ray meets at a point, and that stands from `low` to `high`.
struct Upright {
    way: i32,
    kind: i32,
    texture: i32,
    point: vec2i,
    depth: i32,
    footprint: i32,
    low: i32,
    high: i32,
    // Its first row, and the one after its last.
    rows: vec2i,
    // If it is tiled, this may be any number of cells.
    u: i32,
    // A step of one cell along its texture, and one the way that it faces: zero if the light's direction is nothing to it.
    right: vec2i,
    normal: vec2i,
    // Where it takes its light from.
    lit_at: vec2i,
}

fn at_depth(surface: Span, depth: i32) -> Span {
    var span = surface;
    span.near = depth;
    span.far = depth;
    return span;
}

// `slant` is how many times wider than head-on a pixel falls on an upright.
fn footprint_at(depth: i32, slant: i32) -> i32 {
    return mul16(pixel_width(depth), clamp(slant >> 1u, ONE, 8 * ONE));
}

// The share of a texture that a cell covers, across it and down it.
fn spread_of(texture: i32) -> vec2i {
    if !SHAPED {
        return vec2i(ONE);
    }
    let word = about(texture, SPREAD);
    return ONE - vec2i(vec2u(word & 0xffffu, word >> 16u));
}

// A plane whose texture starts at `origin`. A step east or south covers so much of its width, and of its height.
fn laid(plane: Span, origin: vec2i, across: vec2i, down: vec2i, scale: i32) -> Span {
    var span = plane;
    span.u = dot16(view.eye.xy - origin, across);
    span.v = dot16(view.eye.xy - origin, down);
    span.lean = dot16(caster.column.direction, across);
    span.v_rate = dot16(caster.column.direction, down);
    span.footprint = scale;
    return span;
}

// A level plane, or one that is `base + rate × depth` high, in the light of a storey's floors or ceilings.
fn plane_span(kind: i32, texture: i32, depths: vec2i, base: i32, rate: i32, storey: i32) -> Span {
    // Rounding must not carry a point of the plane over the edge, into another cell's light.
    let inset = min((depths.y >> 12u) + 2, (depths.y - depths.x) >> 1u);
    let start = depths.x + min(inset, (depths.x >> 12u) + 2);
    let span = Span(0, 0, kind, texture, start, depths.y - inset, base - view.eye.z, rate, 0, 0, 0, 0, storey, 0, kind, 0);
    let spread = spread_of(texture);
    if all(spread == vec2i(ONE)) {
        return span;
    }
    return laid(span, vec2i(0), vec2i(spread.x, 0), vec2i(0, spread.y), min(spread.x, spread.y));
}

fn floor_span(cell: Cell, depths: vec2i) -> Span {
    let rate = mul16(cell.rise, dot(cell.uphill, caster.column.direction));
    var span = plane_span(FLOOR, cell.floor, depths, floor_at(cell, view.eye.xy), rate, cell.storey);
    span.light_high |= select(0, SLOPING, cell.rise != 0);
    return span;
}

fn ceiling_span(cell: Cell, depths: vec2i) -> Span {
    return plane_span(CEILING, cell.ceiling, depths, cell.high, 0, cell.top_storey);
}

// The sky is a cylinder around the eye, so it is the same at any depth.
fn sky_span() -> Span {
    let side = caster.column.side;
    let length = root((ONE + mul16(side, side)) << 8u) << 4u;
    var span = Span();
    span.v = div16(SKY_FOOT, SKY_HEIGHT);
    span.v_rate = div16(ONE, mul16(length, SKY_HEIGHT));
    span.u = (view.facing + angle_of(side)) & FRACTION;
    span.footprint = pixel_width(ONE / 6);
    span.kind = SKY;
    span.texture = view.sky;
    return with_light(span, even_light(AS_PAINTED));
}

// The tiers that light a space, as far as something in it that is so high.
fn tiers_in(cell: Cell, high: i32) -> vec2i {
    let summit = select(cell.high, max(cell.high, high), has_sky(cell));
    return select(tiers_between(cell.low, summit), vec2i(NO_TIER), cell.shape == WALL);
}

// Adds an upright that is lit from the space `here`, with a span for each tier of light that it shows.
fn add_upright(here: Cell, upright: Upright) {
    let rows = vec2i(max(upright.rows.x, window.top), min(upright.rows.y, window.bottom));
    if rows.x >= rows.y {
        return;
    }
    let depth = upright.depth;
    var span = at_depth(Span(), depth);
    span.kind = upright.kind;
    span.texture = upright.texture;
    if upright.kind == TILED {
        let spread = spread_of(upright.texture);
        span.u = mul16(upright.u, spread.x) & FRACTION;
        span.v = mul16(view.eye.z, spread.y);
        span.v_rate = mul16(depth, spread.y);
        span.footprint = mul16(upright.footprint, min(spread.x, spread.y));
    } else {
        let height = max(upright.high - upright.low, THINNEST);
        span.u = upright.u;
        span.v = ratio(view.eye.z - upright.low, height);
        span.v_rate = div16(depth, height);
        span.footprint = upright.footprint;
    }

    let foot = floor_at(here, upright.point);
    let tiers = select(tiers_in(here, upright.high), vec2i(NO_TIER), upright.kind == GLOWING);
    let highest = clamp((view.eye.z + mul16(row_tangent(rows.x), depth)) >> view.tier_shift, tiers.x, tiers.y);
    let lowest = clamp((view.eye.z + mul16(row_tangent(rows.y - 1), depth)) >> view.tier_shift, tiers.x, tiers.y);
    var count = 0;
    loop {
        let tier = select(highest - count, lowest + count, upright.way == LOWER);
        let low = select(tier << view.tier_shift, foot, tier == NO_TIER);
        let extent = select(1 << view.tier_shift, max(here.high - foot, THINNEST), tier == NO_TIER);
        let facing = facing_at(upright.lit_at, upright.normal, here.storey, tier, tiers);
        span.base = ratio(view.eye.z - low, extent);
        span.rate = div16(depth, extent);
        span.lean = dot(facing.lean, upright.right) >> 16u;
        span = with_light(span, select(facing.light, even_light(AS_PAINTED), upright.kind == GLOWING));
        let top = select(max(row_below(low + extent, depth), rows.x), rows.x, tier == highest);
        let bottom = select(min(row_below(low, depth), rows.y), rows.y, tier == lowest);
        add_span(upright.way, top, bottom, span);
        if SHAPED && upright.way == PANE {
            sort_panes();
        }
        count++;
        if count > highest - lowest {
            break;
        }
    }
}

// Hangs a level plane that is seen through, between two depths.
fn add_sheet(sheet: Span, level: i32, depths: vec2i) {
    let rows = vec2i(row_below(level, depths.x), row_below(level, depths.y));
    let top = max(min(rows.x, rows.y), window.top);
    let bottom = min(max(rows.x, rows.y), window.bottom);
    if top >= bottom {
        return;
    }
    // One pool is one pane, however uneven its bed.
    if caster.column.panes > 0 {
        let place = shelf.spans + caster.column.panes - 1;
        var last = span_at(place);
        let lies_alike = (last.kind == sheet.kind) & (last.texture == animated(sheet).texture) & (last.base == sheet.base);
        let adjoins = select(last.bottom == top, last.top == bottom, sheet.kind == FLOOR);
        if lies_alike && adjoins && (!SHAPED || all(light_of(last) == light_of(sheet))) {
            last.top = min(last.top, top);
            last.bottom = max(last.bottom, bottom);
            last.far = sheet.far;
            put_span(place, last);
            return;
        }
    }
    add_span(PANE, top, bottom, sheet);
    if SHAPED {
        sort_panes();
    }
}
