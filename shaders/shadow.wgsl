// Shadow: walks a ray from a point to a light, at three heights at once.

// Whether a cell's leaf lies between two points.
fn leaf_between(cell: Cell, start: vec2i, end: vec2i) -> bool {
    let leaf = leaf_of(cell);
    let a = select((start - cell.corner).yx, start - cell.corner, leaf.x != 0) - vec2i(leaf.z, 0);
    let b = select((end - cell.corner).yx, end - cell.corner, leaf.x != 0) - vec2i(leaf.z, 0);
    let along = a.y + mul16(b.y - a.y, min(div16(abs(a.x), abs(b.x - a.x)), ONE));
    let open = select(0, cell.open, is_door(cell));
    let on_leaf = (along >= open - DOOR_OVERLAP) & (along <= ONE + DOOR_OVERLAP);
    return (open < FRACTION) & ((a.x < 0) != (b.x < 0)) & on_leaf;
}

// What a shadow ray finds.
struct Sight {
    // 1 for each of its three heights from which the light can be seen.
    seen: vec3i,
    // For each, what the glass on the way makes of white, as a pixel.
    tints: vec3u,
}

// What is left of a colour after a pixel's has tinted it.
fn tinted(rgb: vec3i, tint: u32) -> vec3i {
    return (rgb * (channels(tint) + (channels(tint) >> vec3u(7u)))) >> vec3u(8u);
}

// Counts another's rays too. A height keeps the tint of the last that finds the light.
fn with_sight(all: Sight, other: Sight) -> Sight {
    return Sight(all.seen + other.seen, select(all.tints, other.tints, other.seen != vec3i(0)));
}

// The column of a pane that a ray passes.
struct Pane {
    texture: i32,
    u: i32,
    low: i32,
    high: i32,
}

// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(tint: u32, pane: Pane, z: i32) -> u32 {
    let uv = vec2i(pane.u, clamp(ratio(pane.high - z, max(pane.high - pane.low, 0)), 0, FRACTION));
    let texel = atlas_word(texel_address(vec2u(uv) << vec2u(16u), level_at(pane.texture * TABLE_WORDS + 2 * PATTERN_POWER)));
    let rgb = channels(texel);
    let peak = strongest(rgb);
    let taken = vec3u((peak - rgb) * min(2 * i32(texel >> 24u), 255)) / u32(max(peak, 1));
    return pixel_of(tinted(255 - vec3i(taken), tint));
}

fn through_pane(tints: vec3u, pane: Pane, z: vec3i) -> vec3u {
    var passed = tints;
    var heights = z;
    var count = 0;
    // A loop, so that a software adapter pays for one, and not for three, where there is no pane.
    loop {
        passed = vec3u(passed.yz, through_glass(passed.x, pane, heights.x));
        heights = heights.yzx;
        count++;
        if count == 3 {
            break;
        }
    }
    return passed;
}

// Takes from a sight what a space's prisms stop, and tints it by those of glass.
fn past_prisms(first: i32, start: vec2i, heights: vec3i, light: vec3i, before: Sight) -> Sight {
    let offset = light.xy - start;
    var sight = before;
    var at = first;
    // The inner loop stops at each prism of glass, as that of `follow` does.
    while at != 0 {
        var glass = Prism();
        var struck = Struck();
        for (; at != 0 && all(struck.rays == vec3i(0)); at = entry_at(at).next) {
            glass = prism_at(entry_at(at).prism);
            if has_flag(glass, CASTS_SHADOW) {
                struck = struck_by(glass, start, offset, heights, vec3i(light.z));
            }
            if !has_flag(glass, SEEN_THROUGH) {
                sight.seen &= 1 - struck.rays;
                struck.rays = vec3i(0);
            }
        }
        if any(struck.rays != vec3i(0)) {
            let side = side_of(glass, struck.cut.side);
            let pane = Pane(side.texture, u_at(side, start + scale2(offset, max(struck.cut.enter, 0))), glass.bottom, glass.summit);
            sight.tints = select(sight.tints, through_pane(sight.tints, pane, struck.heights), struck.rays != vec3i(0));
        }
    }
    return sight;
}

fn within(z: vec3i, low: i32, high: i32) -> vec3i {
    return vec3i(z >= vec3i(low)) & vec3i(z <= vec3i(high));
}

fn in_clearing(at: vec2i, clearing: vec4i) -> bool {
    return all(at >= clearing.xy) && all(at <= clearing.zw);
}

// What some rays have found, and 1 for each that has gone its own way.
struct Followed {
    sight: Sight,
    parted: vec3i,
}

// Follows the `wanted` rays from a storey's space for as long as they share their spaces with the first of them.
fn follow(storey: i32, start: vec2i, heights: vec3i, light: Light, wanted: vec3i) -> Followed {
    let offset = light.at.xy - start;
    let size = abs(offset);
    let step = select(vec2i(1), vec2i(-1), offset < vec2i(0));
    var at = start >> vec2u(16u);
    var left = abs((light.at.xy >> vec2u(16u)) - at);
    var gap = select(ONE - (start & vec2i(FRACTION)), start & vec2i(FRACTION), offset < vec2i(0));
    // Below zero, the next line that the ray crosses is one of constant x.
    var turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    var here = cell_at(at, storey);
    var sight = Sight(wanted, vec3u(CLEAR));
    var parted = vec3i(0);
    // The inner loop stops at each pane, and at each space with prisms. Mesa's software adapter runs both sides of every
    // `if`, so dealing with those in there would be paid for at every step.
    var more = true;
    loop {
        if SHAPED {
            sight = past_prisms(here.prisms, start, heights, light.at, sight);
        }
        var pane = Pane();
        var glazed = false;
        var z = heights;
        loop {
            let stopped = here.shape == WALL || (has_leaf(here) && leaf_between(here, start, light.at.xy));
            if stopped || (SHAPED && all(sight.seen == vec3i(0))) {
                return Followed(Sight(), parted);
            }
            if in_clearing(at, light.clearing) {
                more = false;
                break;
            }
            let across_x = left.y == 0 || (left.x != 0 && turn < 0);
            let axis = select(vec2i(0, 1), vec2i(1, 0), across_x);
            at += axis * step;
            left -= axis;
            turn += select(-size.x, size.y, across_x);
            var next = cell_at(at, here.storey);
            if here.shape == GLASS || !level_with(here, next) {
                let share = min(div16(dot(gap, axis), dot(size, axis)), ONE);
                let point = start + scale2(offset, share);
                z = heights + scale3(light.at.z - heights, share);
                sight.seen &= within(z, floor_at(here, point), roof_of(here));
                if SHAPED {
                    let first = select(select(z.z, z.y, sight.seen.y != 0), z.x, sight.seen.x != 0);
                    next = cell_round(at, first, next.storey);
                    let elsewhere = sight.seen & vec3i(z != vec3i(first)) & (1 - within(z, next.start, next.end - 1));
                    parted |= elsewhere;
                    sight.seen -= elsewhere;
                }
                sight.seen &= within(z, floor_at(next, point), roof_of(next));
                glazed = here.shape == GLASS && (next.shape != GLASS || next.face != here.face);
                pane = Pane(here.face, dot(point, -perp(axis * step)), here.low, here.high);
            }
            gap += axis * ONE;
            here = next;
            if glazed || here.prisms != 0 {
                break;
            }
        }
        if glazed {
            sight.tints = through_pane(sight.tints, pane, z);
        }
        if !more {
            break;
        }
    }
    sight.seen *= i32(here.storey == light.storey);
    return Followed(sight, parted);
}

fn trace(storey: i32, start: vec2i, heights: vec3i, light: Light) -> Sight {
    var all = Sight();
    var wanted = vec3i(1);
    loop {
        let followed = follow(storey, start, heights, light, wanted);
        all = with_sight(all, followed.sight);
        wanted = followed.parted;
        if !SHAPED || (wanted.x | wanted.y | wanted.z) == 0 {
            break;
        }
    }
    return all;
}
