// Corners: how much light is lost where a wall, a step or a prism meets a floor or a ceiling.

// The share of its light that a point loses to corners.
struct Losses {
    floor: i32,
    ceiling: i32,
    // What it loses where two walls or steps meet, up to the `crest` of the lower one.
    upright: i32,
    crest: i32,
}

// At some height that is far from the floor and the ceiling.
fn lost_between(lost: Losses, height: i32) -> i32 {
    return select(0, lost.upright, height < lost.crest);
}

// 1 if the neighbour one way makes a corner with a cell's floor, and 1 if it makes one with its ceiling. As z, how high
// the first goes.
fn hems(cell: Cell, point: vec2i, way: vec2i) -> vec3i {
    let at = (point >> vec2u(16u)) + way;
    let edge = clamp(point, at * ONE, at * ONE + ONE);
    let over_floor = floor_at(cell, edge) + CORNER_STEP;
    let under_ceiling = cell.high - CORNER_STEP;
    let low = cell_round(at, over_floor, cell.storey);
    var high = low;
    if SHAPED {
        high = cell_round(at, under_ceiling, cell.top_storey);
    }
    let step = (floor_at(low, edge) > over_floor) | ((low.end != FAR) & (low.high < over_floor));
    let lintel = (roof_of(high) < under_ceiling) | ((high.start != -FAR) & (high.low > under_ceiling));
    let crest = select(floor_at(low, edge), low.end, low.shape == WALL);
    return vec3i(i32((low.shape == WALL) | step), i32(((high.shape == WALL) | lintel) & !has_sky(cell)), crest);
}

// How deep a point is in the corner that some prisms make with its floor, and with its ceiling: up to ONE.
fn by_prisms(cell: Cell, point: vec2i, way: vec2i) -> vec2i {
    let heights = vec3i(floor_at(cell, point) + CORNER_STEP, cell.high - CORNER_STEP, 0);
    var deepest = vec2i(0);
    for (var beside = 0; beside < 4; beside++) {
        let first = cell_at((point >> vec2u(16u)) + way * vec2i(beside & 1, beside >> 1u), cell.storey).prisms;
        for (var at = first; at != 0; at = entry_at(at).next) {
            let prism = prism_at(entry_at(at).prism);
            if stops_light(prism) {
                let near = ONE - 2 * clamp(gap_to(prism, point), 0, ONE / 2);
                deepest = max(deepest, spanned(prism, heights).xy * mul16(near, prism.bulk));
            }
        }
    }
    return deepest * vec2i(1, i32(!has_sky(cell)));
}

// Floors and ceilings darken within half a cell of a wall, and walls where two of them meet.
fn corner_losses(cell: Cell, point: vec2i) -> Losses {
    let from_middle = point - cell.corner - ONE / 2;
    let way = sign(from_middle);
    let near = 2 * abs(from_middle);
    let both = mul16(near.x, near.y);
    let beside = hems(cell, point, vec2i(way.x, 0));
    let ahead = hems(cell, point, vec2i(0, way.y));
    let jutting = hems(cell, point, way).xy * (1 - beside.xy) * (1 - ahead.xy);
    var shade = beside.xy * near.x + ahead.xy * near.y + (jutting - beside.xy * ahead.xy) * both;
    if SHAPED {
        shade = max(shade, by_prisms(cell, point, way));
    }
    let lost = scale3(vec3i(shade, beside.x * ahead.x * both), view.corners);
    return Losses(lost.x, lost.y, lost.z, min(beside.z, ahead.z));
}
