// Cast: a thread walks one column's ray through the grid, front to back, and writes the spans that it sees.

// How a ray crosses the grid's lines.
struct Course {
    step: vec2i,
    // The depth from one line of constant x to the next, and from one of constant y.
    stride: vec2i,
    // The depths at which it crosses the first of each.
    first: vec2i,
}

fn course_of(direction: vec2i) -> Course {
    let back = direction < vec2i(0);
    let stride = vec2i(div16(ONE, abs(direction.x)), div16(ONE, abs(direction.y)));
    let inside = view.eye.xy & vec2i(FRACTION);
    let gap = select(ONE - inside, inside, back);
    let first = vec2i(mul16(gap.x, stride.x), mul16(gap.y, stride.y));
    return Course(select(vec2i(1), vec2i(-1), back), stride, select(first, vec2i(FAR), direction == vec2i(0)));
}

// Whether a ray can pass from one cell to the next with nothing to draw between them.
fn alike(a: Cell, b: Cell) -> bool {
    let plain = ((a.shape | b.shape) == OPEN) & level_with(a, b) & (a.high == b.high);
    let bare = ((a.prisms | b.prisms) == 0) & (a.storey == b.storey) & (a.top_storey == b.top_storey);
    return plain & bare & (a.floor == b.floor) & (a.ceiling == b.ceiling) & (water_of(a) == water_of(b));
}

// Draws what the window sees of a space's water, floor and ceiling, or of the prisms in their place, up to a point.
fn add_planes(here: Cell, found: Among, point: vec2i, depth: i32) {
    let depths = vec2i(window.near, depth);
    let floor = floor_at(here, point);
    let is_over_one = SHAPED && ((found.under.entry != 0) & (found.under.level > floor));
    let is_under_one = SHAPED && ((found.over.entry != 0) & (found.over.level < roof_of(here)));
    let low = select(here.low, found.under.level, is_over_one);
    let roof = select(roof_of(here), found.over.level, is_under_one);
    let water = water_of(here);
    if (water > low) & (water < roof) {
        hang_water(here, water, depths);
    }
    let glass = found.glass;
    if SHAPED && ((glass.entry != 0) & (glass.level > low) & (glass.level < roof)) {
        add_sheet(cap_span(here, glass, select(CEILING, FLOOR, glass.level < view.eye.z), depths), glass.level, depths);
    }
    var below = floor_span(here, depths);
    if is_over_one {
        below = cap_span(here, found.under, FLOOR, depths);
    }
    add_span(LOWER, row_below(select(floor, low, is_over_one), depth), FAR, below);
    var above = ceiling_span(here, depths);
    if is_under_one {
        above = cap_span(here, found.over, CEILING, depths);
    }
    if roof != FAR {
        add_span(UPPER, 0, row_below(roof, depth), above);
    }
    caster.column.reach = max(caster.column.reach, depth);
    if depth > window.near {
        window.near = depth;
        window.last = -1;
    }
}

// Follows the window until it has no rows left.
fn walk(course: Course, sky: Span) {
    let step = course.step;
    let stride = course.stride;
    var at = window.at;
    // The depths at which the ray next crosses a line of constant x, and one of constant y.
    var crossing = course.first + stride * abs(at - (view.eye.xy >> vec2u(16u)));
    var here = cell_at(at, window.storey);

    loop {
        let exit = min(crossing.x, crossing.y);
        let leaf = leaf_of(here);
        var axis = leaf.xy;
        var depth = dot(crossing, axis) - mul16(dot(stride, axis), select(ONE - leaf.z, leaf.z, dot(step, axis) < 0));
        let at_leaf = has_leaf(here) & (depth > window.near) & (depth < exit);
        var found = Among();
        if SHAPED && here.prisms != 0 {
            found = among(here, exit, select(exit, depth - 1, at_leaf));
        }
        var next = here;
        var line = here.corner + leaf.z;
        if found.has_event {
            axis = vec2i(0);
            depth = found.event;
        } else if !at_leaf {
            loop {
                axis = select(vec2i(0, 1), vec2i(1, 0), crossing.x < crossing.y);
                depth = dot(crossing, axis);
                crossing += stride * axis;
                at += step * axis;
                here = next;
                next = cell_at(at, here.storey);
                if !alike(here, next) {
                    break;
                }
            }
            line = max(here.corner, next.corner);
        }
        let reached = clamp(view.eye.xy + scale2(caster.column.direction, depth), here.corner + 1, here.corner + FRACTION);
        let point = select(reached, line, axis == vec2i(1));
        add_planes(here, found, point, depth);
        window.at = here.corner >> vec2u(16u);
        var face = Face();
        if found.has_event & (found.starting != 0) {
            window.last = found.number;
            face = meet_prism(here, found.starting, found.cut);
        }
        if SHAPED && (!found.has_event & !at_leaf) {
            next = space_beyond(here, next, depth);
            window = Window(window.top, window.bottom, at, next.storey, window.near, depth, -1, found.in_glass);
        }
        meet(here, next, Hit(point, -step * axis, depth, footprint_at(depth, dot(stride, axis))), sky, found.has_event, face);
        here = next;
        if window.top >= window.bottom {
            break;
        }
    }
}

@compute @workgroup_size(TILE)
fn cast_rays(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let x = thread_column(group, thread);
    if x >= this_round.right {
        return;
    }
    let side = column_tangent(x);
    let direction = view.forward + scale2(perp(view.forward), side);
    let home = view.eye.xy >> vec2u(16u);
    take_column(x);
    caster = Caster(Column(direction, side, 0, 0, 0, 0, 0), 0, 0);
    window = Window(0, view.size.y, home, cell_round(home, view.eye.z, 0).storey, 0, 0, -1, 0);
    if in_grid(home) {
        let course = course_of(direction);
        let sky = sky_span();
        loop {
            walk(course, sky);
            if !SHAPED || !resume() {
                break;
            }
        }
    }
    // Rows that are still open need a place too.
    caster.overflowed |= i32(SHAPED & (window.top < window.bottom) & (caster.column.spans >= shelf.spans));
    if SHAPED && caster.overflowed != 0 {
        // It is left blank, and its `reach` tells the host.
        caster.column = Column(direction, side, -1, 0, 0, 0, 0);
        window.top = 0;
        window.bottom = view.size.y;
    }
    var nothing = Span();
    nothing.kind = GLOWING;
    add_span(UPPER, 0, FAR, nothing);
    caster.column.pane_rows = rows_of_panes();
    put_column(x, caster.column);
}
