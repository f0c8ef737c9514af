// Knots: the rows of a span at which perspective and light are worked out exactly.
//
// They are its first and last rows, and every row that is a multiple of a stride.

struct Knot {
    uv: vec2i,
    light: vec3i,
    footprint: i32,
    // How much fog lies before it, as a depth, and the share of it that shows through that.
    depth: i32,
    clear: i32,
}

// The rows from one knot to the next, at a row.
//
// Only a plane has perspective down a column, and it has little once it is away from the horizon.
fn stride_at(y: i32, of_plane: bool) -> i32 {
    let is_far = y < view.horizon.x || y >= view.horizon.y;
    return min(view.stride << (u32(is_far) + u32(!of_plane)), LONGEST_STRIDE);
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
    let height = abs(span.base);
    let steepness = max(abs(row_tangent(y) - span.rate), (height >> 13u) + 1);
    let depth = min(max(mul16(height, quotient(0x7fffffff, steepness)) << 1u, span.near), span.far);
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
    let peak = max(strongest(knot.light), ONE);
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
