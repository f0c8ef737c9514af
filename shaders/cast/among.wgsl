// A window's way among the prisms of one space.
//
// It goes from event to event: the depths at which a prism starts, and at which one that it is over or under ends.

// A prism that the ray passes over, under or through. Its entry is 0 if there is none.
struct Passed {
    entry: i32,
    // The height of the top or the underside that matters.
    level: i32,
    leave: i32,
}

// What the prisms do to a window, from its depth on.
struct Among {
    // The highest that is under it, the lowest that is over it, and one of glass whose top or underside shows.
    under: Passed,
    over: Passed,
    glass: Passed,
    // Whether an event comes in time, and its depth.
    has_event: bool,
    event: i32,
    // The entry of the prism that starts there, or 0; its number in the list, and where the ray meets it.
    starting: i32,
    number: i32,
    cut: Cut,
    // 1 if it leaves the space inside glass.
    in_glass: i32,
}

fn height_at(y: i32, depth: i32) -> i32 {
    return view.eye.z + mul16(row_tangent(y), depth);
}

// The ray leaves the space at the depth `exit`, and no event after `latest` counts.
fn among(here: Cell, exit: i32, latest: i32) -> Among {
    let near = window.near;
    let highest = max(height_at(window.top - 1, near), height_at(window.top - 1, exit));
    let lowest = min(height_at(window.bottom, near), height_at(window.bottom, exit));
    let middle = height_at((window.top + window.bottom - 1) >> 1u, near);
    var found = Among();
    found.event = latest + 1;
    var number = -1;
    for (var at = here.prisms; at != 0; at = entry_at(at).next) {
        number++;
        let prism = prism_at(entry_at(at).prism);
        if (prism.top < lowest) | (prism.bottom > highest) {
            continue;
        }
        let cut = cut_of(prism, view.eye.xy, caster.column.direction);
        let has_the_eye = (cut.enter <= 0) & (prism.bottom <= view.eye.z) & (view.eye.z <= prism.top);
        let is_sheet = prism.sides == 2;
        let missed = select(cut.leave < window.entered, (cut.enter < window.entered) | (cut.enter >= exit), is_sheet);
        if (cut.side < 0) | missed | has_the_eye {
            continue;
        }
        let enter = max(cut.enter, window.entered);
        if (enter > near) | ((enter == near) & (number > window.last)) {
            if enter < found.event {
                found.event = enter;
                found.starting = at;
                found.number = number;
                found.cut = cut;
            }
        } else if is_sheet | (cut.leave <= near) {
            continue;
        } else if has_flag(prism, SEEN_THROUGH) {
            found.in_glass |= i32(cut.leave >= exit);
            let cap = select(prism.bottom, prism.top, prism.top < view.eye.z);
            let shows = ((prism.top < view.eye.z) | (prism.bottom > view.eye.z)) & (cap > here.low) & (cap < roof_of(here));
            if shows & (found.glass.entry == 0) {
                found.glass = Passed(at, cap, cut.leave);
            }
        } else if middle > ((prism.bottom + prism.top) >> 1u) {
            if (found.under.entry == 0) | (prism.top > found.under.level) {
                found.under = Passed(at, prism.top, cut.leave);
            }
        } else if (found.over.entry == 0) | (prism.bottom < found.over.level) {
            found.over = Passed(at, prism.bottom, cut.leave);
        }
    }
    let ending = min(end_of(found.under), min(end_of(found.over), end_of(found.glass)));
    if ending < min(found.event, exit) {
        found.event = ending;
        found.starting = 0;
    }
    found.has_event = found.event <= latest;
    return found;
}

fn end_of(passed: Passed) -> i32 {
    return select(passed.leave, FAR, passed.entry == 0);
}

// A prism's top or its underside, between two depths.
fn cap_span(here: Cell, passed: Passed, kind: i32, depths: vec2i) -> Span {
    let entry = entry_at(passed.entry);
    let prism = prism_at(entry.prism);
    var span = plane_span(kind, prism.cap, depths, passed.level, 0, here.storey);
    if has_flag(prism, STRETCHED) {
        span = laid(span, prism.origin, prism.across, prism.down, prism.scale);
    }
    if (entry.ledge != 0) & (here.shape != WALL) {
        span.light_middle = entry.ledge;
        return span;
    }
    // It takes the nearest of the three lights that the air has there.
    let tiers = tiers_in(here, prism.top);
    let tier = clamp(passed.level >> view.tier_shift, tiers.x, tiers.y);
    var share = ratio(passed.level - here.low, max(here.high - here.low, THINNEST));
    if tier != NO_TIER {
        share = (passed.level - (tier << view.tier_shift)) >> (view.tier_shift - 16u);
    }
    span.light_middle = tier - NO_TIER;
    span.light_high = select(select(CEILING, MIDDLE, share < ONE * 3 / 4), FLOOR, share < ONE / 4);
    return span;
}

struct Lit {
    at: vec2i,
    space: Cell,
}

// Where a point of a prism's side takes its light from, and the space there. That is in front of the light cells that
// the prism shades itself, or else as near to it as there is air.
fn lit_from(here: Cell, prism: Prism, side: Side, point: vec3i) -> Lit {
    var lit = Lit(point.xy, here);
    var found = !has_flag(prism, CASTS_SHADOW);
    for (var attempt = 0; attempt < 2 && !found; attempt++) {
        let lit_at = point.xy + scale2(side.normal, select(CLEARANCE, (light_cell_width() * 3) >> 2u, attempt == 0));
        let space = cell_round(lit_at >> vec2u(16u), point.z, here.storey);
        found = (space.shape != WALL) & ((attempt > 0) | ((point.z >= space.low) & (point.z <= roof_of(space))));
        if found {
            lit = Lit(lit_at, space);
        }
    }
    return lit;
}

// A prism's side, and the space that lights it.
struct Face {
    upright: Upright,
    lit_in: Cell,
}

// The side of a prism that starts at the window's depth. If that is across the window's middle, it cuts it.
fn meet_prism(here: Cell, entry: i32, cut: Cut) -> Face {
    let prism = prism_at(entry_at(entry).prism);
    let depth = window.near;
    let rows = vec2i(row_below(prism.top, depth), row_below(prism.bottom, depth));
    let glass = has_flag(prism, SEEN_THROUGH);
    if glass & (window.in_glass != 0) & (cut.enter < window.entered) {
        return Face();
    }
    if !glass & (rows.x > window.top) & (rows.y < window.bottom) {
        cut_window(rows.y);
    }
    let direction = caster.column.direction;
    let point = clamp(view.eye.xy + scale2(direction, depth), here.corner, here.corner + FRACTION);
    // A ray that comes into the cell near its corner may have crossed the wrong side's line, just outside it.
    var number = cut.side;
    if cut.enter < window.entered {
        number = nearest_side(prism, point, direction, number);
    }
    let side = side_of(prism, number);
    var u = u_at(side, point);
    var footprint = footprint_at(depth, div16(ONE, abs(dot16(direction, side.normal))));
    if has_flag(prism, STRETCHED) {
        u = clamp(u, 0, FRACTION);
        footprint = mul16(footprint, min(abs(side.u_rate), div16(ONE, prism.summit - prism.bottom)));
    } else if glass {
        u &= FRACTION;
    }
    let height = height_at((max(rows.x, window.top) + min(rows.y, window.bottom) - 1) >> 1u, depth);
    let lit = lit_from(here, prism, side, vec3i(point, clamp(height, prism.bottom, prism.top)));
    let way = select(select(UPPER, LOWER, rows.x > window.top), PANE, glass);
    let kind = select(select(TILED, PANEL, glass | has_flag(prism, STRETCHED)), GLOWING, has_flag(prism, SHINES));
    let right = -perp(side.normal) * sign(side.u_rate);
    let normal = select(side.normal, vec2i(0), glass);
    return Face(Upright(way, kind, side.texture, point, depth, footprint, prism.bottom, prism.summit, rows, u, right, normal, lit.at), lit.space);
}
