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

// Fills the window from its top down to a row.
fn fill_down_to(row: i32, surface: Span) {
    var span = animated(surface);
    span.top = caster.top;
    span.bottom = min(row, caster.bottom);
    if span.top < span.bottom {
        rays[caster.x].spans[caster.column.uppers] = span;
        caster.column.uppers++;
        caster.column.spans++;
        caster.top = span.bottom;
    }
}

// Fills the window from its bottom up to a row.
fn fill_up_to(row: i32, surface: Span) {
    var span = animated(surface);
    span.top = max(row, caster.top);
    span.bottom = caster.bottom;
    if span.top < span.bottom {
        rays[caster.x].spans[MAX_SPANS - 1 - (caster.column.spans - caster.column.uppers)] = span;
        caster.column.spans++;
        caster.bottom = span.top;
    }
}

// Hangs something that is seen through in the window, without narrowing it.
fn hang_pane(top: i32, bottom: i32, surface: Span) {
    var span = animated(surface);
    span.top = max(top, caster.top);
    span.bottom = min(bottom, caster.bottom);
    if span.top < span.bottom && caster.column.panes < MAX_PANES {
        rays[caster.x].panes[caster.column.panes] = span;
        caster.column.panes++;
    }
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
    return Span(0, 0, kind, texture, start, far - inset, base - view.eye.z, rate, 0, 0, array(0u, 0u, 0u), 0);
}

fn floor_span(cell: Cell, near: i32, far: i32) -> Span {
    let rate = mul16(cell.rise, dot(cell.uphill, caster.column.direction));
    return plane_span(FLOOR, cell.floor, near, far, floor_at(cell, view.eye.xy), rate);
}

// An upright surface from `low` to `high`. It is lit as if it faced along `normal`.
fn upright_span(hit: Hit, probe: Probe, low: i32, high: i32, normal: vec2i) -> Span {
    let height = max(high - low, THINNEST);
    let right = vec2i(hit.normal.y, -hit.normal.x);
    let along = dot(hit.point, right) & FRACTION;
    let lean = dot(probe.lean.xy, right);
    let base = ratio(view.eye.z - low, height);
    let light = light_upright(probe, low, height, normal);
    return Span(0, 0, TILED, 0, hit.depth, hit.depth, base, div16(hit.depth, height), along, hit.footprint, light, lean);
}

fn covered(surface: Span, kind: i32, texture: i32) -> Span {
    var span = surface;
    span.kind = kind;
    span.texture = texture;
    return span;
}

fn glowing(surface: Span, light: i32) -> Span {
    var span = covered(surface, GLOWING, surface.texture);
    span.light = even_light(light);
    return span;
}

// The sky is a cylinder around the eye, so it is the same at any depth.
fn sky_span() -> Span {
    let side = caster.column.side;
    let length = root((ONE + mul16(side, side)) << 8u) << 4u;
    var span = Span();
    span.base = div16(SKY_FOOT, SKY_HEIGHT);
    span.rate = div16(ONE, mul16(length, SKY_HEIGHT));
    span.u = (view.facing + angle_of(side)) & FRACTION;
    span.footprint = pixel_width(ONE / 6);
    return covered(glowing(span, AS_PAINTED), SKY, view.sky);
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
    let sill_row = row_below(sill, hit.depth);
    let lintel_row = row_below(next.high, hit.depth);

    // A door that is one light cell is dark while it is shut, so its leaf takes the light of the cell in front.
    let in_front = select(light_cell_width() >> 1u, ONE * 3 / 4, at_leaf && view.detail_shift == 0u);
    let probe = probe_at(clamp(hit.point, here.corner, here.corner + FRACTION) + hit.normal * in_front);
    var face = upright_span(hit, probe, foot, here.high, hit.normal * ONE);
    let wall = select(next.face, here.side, here.framed && !at_leaf);
    face = covered(face, select(TILED, PANEL, on_leaf), select(next.side, wall, closed));
    face.u = select(face.u, max(FRACTION - past_edge, 0), on_leaf);
    face.lean = select(face.lean, -through_door(here, probe.lean.xy).y, on_leaf);

    if step {
        fill_up_to(sill_row, face);
    }
    if here.sky && (closed || !next.sky) {
        let skyline = select(max(here.high, next.high), here.high, closed);
        fill_down_to(row_below(skyline, hit.depth), at_depth(sky, hit.depth));
    }
    if closed || lintel {
        fill_down_to(select(lintel_row, FAR, closed), face);
    }
    if pane {
        var span = covered(upright_span(hit, probe, sill, next.high, vec2i(0)), PANEL, next.face);
        if next.shape == PORTAL {
            span = glowing(span, AS_PAINTED);
        }
        hang_pane(lintel_row, sill_row, span);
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
        let last = &rays[caster.x].panes[caster.column.panes - 1];
        if (*last).kind == sheet.kind && (*last).base == sheet.base && ((*last).top == bottom || (*last).bottom == top) {
            (*last).top = min((*last).top, top);
            (*last).bottom = max((*last).bottom, bottom);
            (*last).far = sheet.far;
            return;
        }
    }
    hang_pane(top, bottom, sheet);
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

    while caster.top < caster.bottom && caster.column.spans + SPANS_PER_STEP <= MAX_SPANS {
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
        fill_up_to(row_below(floor_at(here, hit.point), depth), floor_span(here, near, depth));
        if !here.sky {
            fill_down_to(row_below(here.high, depth), plane_span(CEILING, here.ceiling, near, depth, here.high, 0));
        }
        meet(here, next, hit, sky);
        caster.column.reach = depth;
        here = next;
    }
}

@compute @workgroup_size(64)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let x = i32(id.x);
    if x >= view.size.x {
        return;
    }
    let side = column_tangent(x);
    let direction = view.forward + scale2(vec2i(-view.forward.y, view.forward.x), side);
    caster = Caster(x, Column(direction, side, 0, 0, 0, 0, 0), 0, view.size.y);
    if in_grid(view.eye.xy >> vec2u(16u)) {
        walk();
    }
    fill_down_to(FAR, at_depth(glowing(Span(), 0), caster.column.reach));
    rays[x].column = caster.column;
}
