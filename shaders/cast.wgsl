// Cast: a thread walks one column's ray through the grid, front to back, and writes the spans that it sees.
//
// The rows still to be filled form one window. Floors and steps narrow it from below, ceilings from above.

struct Caster {
    x: i32,
    column: Column,
    top: i32,
    bottom: i32,
}

var<private> caster: Caster;

// A span with the frame of its texture that shows now.
fn animated(surface: Span) -> Span {
    var span = surface;
    span.texture += i32(u32(view.frame) % max(about(span.texture, FRAMES), 1u));
    return span;
}

// How a span enters the window: it fills it from the top, it fills it from the bottom, or it is seen through.
const UPPER = 0;
const LOWER = 1;
const PANE = 2;

// Adds those of a surface's rows that are in the window.
fn add_span(way: i32, top: i32, bottom: i32, surface: Span) {
    var span = animated(surface);
    span.top = max(top, caster.top);
    span.bottom = min(bottom, caster.bottom);
    if span.top >= span.bottom {
        return;
    }
    let column = caster.column;
    let opaque = select(this_round.spans - 1 - (column.spans - column.uppers), column.uppers, way == UPPER);
    rays.spans[ray_index(caster.x, select(opaque, this_round.spans + column.panes, way == PANE))] = span;
    caster.column.spans += i32(way != PANE);
    caster.column.uppers += i32(way == UPPER);
    caster.column.panes += i32(way == PANE);
    caster.top = select(caster.top, span.bottom, way == UPPER);
    caster.bottom = select(caster.bottom, span.top, way == LOWER);
}

// Where a ray meets a cell's edge or a door's leaf.
struct Hit {
    point: vec2i,
    normal: vec2i,
    depth: i32,
    footprint: i32,
}

// `slant` is how many times wider than head-on a pixel falls on the surface.
fn hit_at(point: vec2i, normal: vec2i, depth: i32, slant: i32) -> Hit {
    return Hit(point, normal, depth, mul16(pixel_width(depth), clamp(slant >> 1u, ONE, 8 * ONE)));
}

fn plane_span(kind: i32, texture: i32, near: i32, far: i32, base: i32, rate: i32) -> Span {
    // Rounding must not carry a point of the plane over the edge, into another cell's light.
    let inset = min((far >> 12u) + 2, (far - near) >> 1u);
    let start = near + min(inset, (near >> 12u) + 2);
    return Span(0, 0, kind, texture, start, far - inset, base - view.eye.z, rate, 0, 0, 0, 0, 0, 0, 0, 0);
}

fn floor_span(cell: Cell, near: i32, far: i32) -> Span {
    let rate = mul16(cell.rise, dot(cell.uphill, caster.column.direction));
    return plane_span(FLOOR, cell.floor, near, far, floor_at(cell, view.eye.xy), rate);
}

fn glowing(surface: Span, light: i32) -> Span {
    var span = with_light(surface, even_light(light));
    span.kind = GLOWING;
    return span;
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

fn at_depth(surface: Span, depth: i32) -> Span {
    var span = surface;
    span.near = depth;
    span.far = depth;
    return span;
}

// Whether a ray can pass from one cell to the next with nothing to draw between them.
fn alike(a: Cell, b: Cell) -> bool {
    let plain = (a.shape | b.shape) == OPEN && level_with(a, b) && a.high == b.high;
    return plain && a.floor == b.floor && a.ceiling == b.ceiling && water_of(a) == water_of(b);
}

// Something that stands at a hit, from `low` to `high`.
struct Upright {
    way: i32,
    kind: i32,
    texture: i32,
    low: i32,
    high: i32,
    // Its first row, and the one after its last.
    rows: vec2i,
    u: i32,
    // The way that its texture runs, and the way that it faces: zero if the light's direction is nothing to it.
    right: vec2i,
    normal: vec2i,
}

// Adds an upright that is lit from the side of `here`, with a span for each tier of light that it shows.
fn add_upright(here: Cell, hit: Hit, lit_at: vec2i, upright: Upright) {
    let rows = vec2i(max(upright.rows.x, caster.top), min(upright.rows.y, caster.bottom));
    if rows.x >= rows.y {
        return;
    }
    var span = Span();
    span.kind = upright.kind;
    span.texture = upright.texture;
    span.u = upright.u;
    span.footprint = hit.footprint;
    span = at_depth(span, hit.depth);
    let height = max(upright.high - upright.low, THINNEST);
    span.v = select(ratio(view.eye.z - upright.low, height), view.eye.z, upright.kind == TILED);
    span.v_rate = select(div16(hit.depth, height), hit.depth, upright.kind == TILED);

    let summit = select(here.high, max(here.high, upright.high), here.sky);
    let foot = floor_at(here, hit.point);
    let tiers = select(tiers_between(here.low, summit), vec2i(NO_TIER), here.shape == WALL || upright.kind == GLOWING);
    let highest = clamp((view.eye.z + mul16(row_tangent(rows.x), hit.depth)) >> view.tier_shift, tiers.x, tiers.y);
    let lowest = clamp((view.eye.z + mul16(row_tangent(rows.y - 1), hit.depth)) >> view.tier_shift, tiers.x, tiers.y);
    var count = 0;
    loop {
        let tier = select(highest - count, lowest + count, upright.way == LOWER);
        let low = select(tier << view.tier_shift, foot, tier == NO_TIER);
        let extent = select(1 << view.tier_shift, max(here.high - foot, THINNEST), tier == NO_TIER);
        let facing = facing_at(lit_at, upright.normal, tier, tiers);
        span.base = ratio(view.eye.z - low, extent);
        span.rate = div16(hit.depth, extent);
        span.lean = dot(facing.lean, upright.right);
        span = with_light(span, select(facing.light, even_light(AS_PAINTED), upright.kind == GLOWING));
        let top = select(max(row_below(low + extent, hit.depth), rows.x), rows.x, tier == highest);
        let bottom = select(min(row_below(low, hit.depth), rows.y), rows.y, tier == lowest);
        add_span(upright.way, top, bottom, span);
        count++;
        if count > highest - lowest {
            break;
        }
    }
}

// What may stand at a hit, in the order in which it is added. Each is a bit.
const STEP = 1u;
const FACE = 2u;
const GLAZING = 4u;
const POOL_SIDE = 8u;

// Draws what stands where the ray leaves `here` for `next`. At a door's leaf they are the same cell.
fn meet(here: Cell, next: Cell, hit: Hit, sky: Span) {
    let at_leaf = all(here.corner == next.corner);
    let past_edge = through_door(here, hit.point - here.corner).y - here.open;
    let on_leaf = at_leaf && is_door(here) && here.open < FRACTION && past_edge >= 0;
    let closed = select(walled_at(next, hit.point), on_leaf || here.shape == SLIDING, at_leaf);
    let foot = floor_at(here, hit.point);
    let sill = floor_at(next, hit.point);
    let step = !closed && sill > foot;
    let lintel = !closed && !next.sky && next.high < here.high;
    let pane = (next.shape == GLASS || next.shape == PORTAL) && (next.shape != here.shape || next.face != here.face);
    let waters = vec2i(water_of(here), water_of(next));
    let pool = vec2i(max(min(waters.x, waters.y), max(foot, sill)), max(waters.x, waters.y));
    let sill_row = row_below(sill, hit.depth);
    let lintel_row = row_below(next.high, hit.depth);

    // A sliding wall that is one light cell may be dark, so its face takes the light of the cell in front.
    let in_front = select(light_cell_width() >> 1u, ONE * 3 / 4, at_leaf && view.detail_shift == 0u);
    let lit_at = hit.point + hit.normal * in_front;
    let right = vec2i(hit.normal.y, -hit.normal.x);
    let wall = select(next.face, here.side, here.framed && !at_leaf);
    let along = dot(hit.point, right) & FRACTION;

    if here.sky && (closed || !next.sky) {
        let skyline = row_below(select(max(here.high, next.high), here.high, closed), hit.depth);
        add_span(UPPER, 0, min(skyline, select(FAR, sill_row, step)), at_depth(sky, hit.depth));
    }
    // One loop adds them all, since a software adapter pays for every copy of it, taken or not.
    var left = u32(step) * STEP | u32(closed || lintel) * FACE | u32(pane) * GLAZING | u32(!closed && pool.x < pool.y) * POOL_SIDE;
    while left != 0u {
        let part = left & ~(left - 1u);
        left -= part;
        var upright = Upright(LOWER, TILED, next.side, foot, sill, vec2i(sill_row, FAR), along, right, hit.normal * ONE);
        if part == FACE {
            upright.way = UPPER;
            upright.kind = select(TILED, PANEL, on_leaf);
            upright.texture = select(next.side, wall, closed);
            upright.high = here.high;
            upright.rows = vec2i(0, select(lintel_row, FAR, closed));
            upright.u = select(along, max(FRACTION - past_edge, 0), on_leaf);
            upright.right = select(right, -through_door(here, vec2i(0, 1)), on_leaf);
        } else if part == GLAZING {
            let kind = select(PANEL, GLOWING, next.shape == PORTAL);
            upright = Upright(PANE, kind, next.face, sill, next.high, vec2i(lintel_row, sill_row), along, right, vec2i(0));
        } else if part == POOL_SIDE {
            let rows = vec2i(row_below(pool.y, hit.depth), row_below(pool.x, hit.depth));
            upright = Upright(PANE, TILED, view.water, pool.x, pool.y, rows, along, right, vec2i(0));
        }
        add_upright(here, hit, lit_at, upright);
    }
}

// Hangs the surface of a cell's water, between two depths, where its floor is under it.
fn hang_water(cell: Cell, near: i32, far: i32) {
    let level = water_of(cell);
    if level <= cell.low || level >= roof_of(cell) {
        return;
    }
    let bed = floor_span(cell, near, far);
    let shore = clamp(ratio((level - view.eye.z - bed.base) * sign(bed.rate), abs(bed.rate)), near, far);
    let start = select(near, shore, bed.rate < 0);
    let end = select(far, shore, bed.rate > 0);
    let rows = vec2i(row_below(level, start), row_below(level, end));
    let top = max(min(rows.x, rows.y), caster.top);
    let bottom = min(max(rows.x, rows.y), caster.bottom);
    if top >= bottom || (bed.rate == 0 && level <= view.eye.z + bed.base) {
        return;
    }
    let sheet = plane_span(select(CEILING, FLOOR, level < view.eye.z), view.water, start, end, level, 0);
    // One pool is one pane, however uneven its bed.
    if caster.column.panes > 0 {
        let last = &rays.spans[ray_index(caster.x, this_round.spans + caster.column.panes - 1)];
        if (*last).kind == sheet.kind && (*last).base == sheet.base && ((*last).top == bottom || (*last).bottom == top) {
            (*last).top = min((*last).top, top);
            (*last).bottom = max((*last).bottom, bottom);
            (*last).far = sheet.far;
            return;
        }
    }
    add_span(PANE, top, bottom, sheet);
}

fn walk() {
    let direction = caster.column.direction;
    let back = direction < vec2i(0);
    let step = select(vec2i(1), vec2i(-1), back);
    let stride = vec2i(div16(ONE, abs(direction.x)), div16(ONE, abs(direction.y)));
    let within = view.eye.xy & vec2i(FRACTION);
    let gap = select(ONE - within, within, back);
    // The depths at which the ray next crosses a line of constant x, and one of constant y.
    var crossing = select(vec2i(mul16(gap.x, stride.x), mul16(gap.y, stride.y)), vec2i(FAR), direction == vec2i(0));
    let sky = sky_span();
    var at = view.eye.xy >> vec2u(16u);
    var here = cell_at(at);

    while caster.top < caster.bottom {
        let near = caster.column.reach;
        var next = here;
        let leaf = leaf_of(here);
        var axis = leaf.xy;
        var depth = dot(crossing, axis) - mul16(dot(stride, axis), select(ONE - leaf.z, leaf.z, dot(step, axis) < 0));
        var line = here.corner + leaf.z;
        if !has_leaf(here) || depth <= near || depth >= min(crossing.x, crossing.y) {
            loop {
                axis = select(vec2i(0, 1), vec2i(1, 0), crossing.x < crossing.y);
                depth = dot(crossing, axis);
                crossing += stride * axis;
                at += step * axis;
                here = next;
                next = cell_at(at);
                if !alike(here, next) {
                    break;
                }
            }
            line = max(here.corner, next.corner);
        }
        let reached = clamp(view.eye.xy + scale2(direction, depth), here.corner + 1, here.corner + FRACTION);
        let hit = hit_at(select(reached, line, axis == vec2i(1)), -step * axis, depth, dot(stride, axis));
        hang_water(here, near, depth);
        add_span(LOWER, row_below(floor_at(here, hit.point), depth), FAR, floor_span(here, near, depth));
        if !here.sky {
            add_span(UPPER, 0, row_below(here.high, depth), plane_span(CEILING, here.ceiling, near, depth, here.high, 0));
        }
        meet(here, next, hit, sky);
        caster.column.reach = depth;
        here = next;
    }
}

@compute @workgroup_size(64)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let x = this_round.left + i32(id.x);
    if x >= this_round.right {
        return;
    }
    let side = column_tangent(x);
    let direction = view.forward + scale2(vec2i(-view.forward.y, view.forward.x), side);
    caster = Caster(x, Column(direction, side, 0, 0, 0, 0, 0), 0, view.size.y);
    if in_grid(view.eye.xy >> vec2u(16u)) {
        walk();
    }
    add_span(UPPER, 0, FAR, at_depth(glowing(Span(), 0), caster.column.reach));
    rays.columns[x] = caster.column;
}
