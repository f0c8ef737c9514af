// Spot: where a light cell's light is taken. That is its middle, unless a prism stands there.

// The middle of a light cell, four places half way to its corners, and four in those.
const PLACES = 9;

struct Spot {
    point: vec2i,
    heights: vec3i,
    flags: i32,
}

// Light can reach it.
const IN_AIR = 1;
// Its heights are settled by prisms, and so don't follow the floor.
const LEVEL = 2;
// A prism is so near that shadow rays must all start from the very point.
const HEMMED_IN = 4;

fn is(spot: Spot, flag: i32) -> bool {
    return (spot.flags & flag) != 0;
}

// What the prisms at a point make of three heights.
struct Freed {
    // Each that is inside one is moved onto it or under it, where there is room.
    heights: vec3i,
    // How many were inside one.
    buried: i32,
    // How near is the nearest that has any of the heights.
    gap: i32,
}

fn freed(cell: Cell, point: vec2i, heights: vec3i) -> Freed {
    var found = Freed(heights, 0, FAR);
    var buried = vec3i(0);
    for (var at = cell.prisms; at != 0; at = entry_at(at).next) {
        let prism = prism_at(entry_at(at).prism);
        let within = spanned(prism, heights);
        if !stops_light(prism) || all(within == vec3i(0)) {
            continue;
        }
        let gap = gap_to(prism, point);
        found.gap = min(found.gap, gap);
        if gap < 0 {
            let over = prism.top + CLEARANCE;
            let under = max(prism.bottom - CLEARANCE, floor_at(cell, point) + CLEARANCE);
            found.heights += within * (select(under, over, over < roof_of(cell)) - found.heights);
            buried |= within;
        }
    }
    found.buried = buried.x + buried.y + buried.z;
    return found;
}

// A spot with the heights of a ledge's light: on it, a little over it, and under it.
fn on_ledge(cell: Cell, plain: Spot, ledge: i32) -> Spot {
    var spot = plain;
    for (var at = cell.prisms; at != 0 && !is(spot, IN_AIR); at = entry_at(at).next) {
        if entry_at(at).ledge == ledge {
            let prism = prism_at(entry_at(at).prism);
            let heights = vec3i(prism.top + CLEARANCE, prism.top + OVER_LEDGE, prism.bottom - CLEARANCE);
            spot.heights = min(max(heights, vec3i(cell.low + CLEARANCE)), vec3i(roof_of(cell) - CLEARANCE));
            spot.flags = IN_AIR | LEVEL;
        }
    }
    return spot;
}

fn is_ledge(tier: i32) -> bool {
    return SHAPED && tier > NO_TIER && tier <= NO_TIER + LEDGES;
}

// It takes the first place at which the fewest of its heights are inside a prism.
fn among_prisms(cell: Cell, plain: Spot, tier: i32) -> Spot {
    var spot = plain;
    if is_ledge(tier) {
        spot = on_ledge(cell, plain, tier - NO_TIER);
    }
    let width = light_cell_width();
    var best = spot;
    var fewest = FAR;
    for (var place = 0; place < PLACES && fewest > 0 && is(spot, IN_AIR); place++) {
        let distance = select(select(0, width / 4, place > 0), width / 2 - width / 32, place > 4);
        let point = spot.point + vec2i(1 - 2 * (place & 1), 1 - (place & 2)) * distance;
        let found = freed(cell, point, select(heights_at(cell, point, tier), spot.heights, is(spot, LEVEL)));
        if found.buried < fewest {
            fewest = found.buried;
            let level = select(spot.flags & LEVEL, LEVEL, found.buried > 0);
            best = Spot(point, found.heights, IN_AIR | level | select(0, HEMMED_IN, place > 0 || found.gap < width / 2));
        }
    }
    return best;
}

// For the light cell of a space that has this middle.
fn spot_of(cell: Cell, middle: vec2i, tier: i32) -> Spot {
    let own = select(tier, NO_TIER, is_ledge(tier));
    let spot = Spot(middle, heights_at(cell, middle, own), select(0, IN_AIR, has_air(cell, own) && own == tier));
    if !SHAPED || cell.prisms == 0 || !has_air(cell, own) {
        return spot;
    }
    return among_prisms(cell, spot, tier);
}
