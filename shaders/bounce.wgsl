// Bounce: finishes a light cell from the direct light around it. Nearby surfaces pass on their light, in their own
// colours, and corners darken. A thread has one light cell of one job's patch.

// What lies round a light cell.
struct Gathered {
    // The light that floors, ceilings and walls pass on, of 256 × 256.
    floors: vec3i,
    ceilings: vec3i,
    walls: vec3i,
    // What the walls would make of white, of 256.
    albedo: vec3i,
}

// One step of a bounce ray: half a cell, in one of eight directions, none of them along the grid.
fn bounce_step(ray: i32) -> vec2i {
    let step = select(vec2i(30274, 12540), vec2i(12540, 30274), (ray & 1) != 0);
    return step * vec2i(1 - (ray & 2), 1 - ((ray & 4) >> 1u));
}

// The ambient light is left out: it is what the room's author wants, bounces and all.
fn reflected(light: vec3i, texture: i32) -> vec3i {
    return (light - view.ambient) * channels(about(texture, ALBEDO));
}

fn stops_bounce(cell: Cell) -> bool {
    return cell.shape == WALL || has_leaf(cell);
}

// The texture that a step at some height runs into, or -1.
fn struck(here: Cell, next: Cell, start: vec2i, end: vec2i, height: i32) -> i32 {
    if has_leaf(here) && leaf_between(here, start, end) {
        return here.face;
    }
    if next.shape == WALL || (has_leaf(next) && leaf_between(next, start, end)) {
        return next.face;
    }
    if floor_at(next, end) > height || roof_of(next) < height {
        return next.side;
    }
    if all(here.corner != next.corner) {
        let beside = cell_under(vec2i(end.x, start.y));
        let ahead = cell_under(vec2i(start.x, end.y));
        return select(select(-1, ahead.face, stops_bounce(ahead)), beside.face, stops_bounce(beside));
    }
    return -1;
}

fn direct_at(point: vec2i) -> Sum {
    let at = point >> vec2u(16u - view.detail_shift);
    return unpack_sum(direct[cell_index(base_slot(at), at)]);
}

// What lies along eight rays. What a ray strikes counts for all the steps that are left.
fn gather(cell: Cell, middle: vec2i) -> Gathered {
    let height = heights_at(cell, middle, NO_TIER).y;
    var found = Gathered();
    for (var ray = 0; ray < 8; ray++) {
        let step = bounce_step(ray);
        var here = cell;
        var point = middle;
        for (var left = BOUNCE_STEPS; left > 0; left--) {
            let next = cell_under(point + step);
            let texture = struck(here, next, point, point + step, height);
            if texture >= 0 {
                let albedo = channels(about(texture, ALBEDO)) * left;
                found.walls += (direct_at(point).middle - view.ambient) * albedo;
                found.albedo += albedo;
                break;
            }
            point += step;
            here = next;
            let light = direct_at(point);
            found.floors += reflected(light.floor, here.floor);
            found.ceilings += reflected(light.ceiling, here.ceiling) * i32(!here.sky);
        }
    }
    return found;
}

// What a light cell gets of the light that was gathered round it.
fn bounced(light: vec3i) -> vec3i {
    return scale3(light, view.bounce / (8 * BOUNCE_STEPS)) >> vec3u(8u);
}

fn with_bounce(sum: Sum, found: Gathered) -> Sum {
    let rising = bounced(found.floors + found.walls);
    let falling = bounced(found.ceilings + found.walls);
    return Sum(
        min(sum.floor + falling, vec3i(BRIGHTEST)),
        min(sum.middle + ((rising + falling) >> vec3u(1u)), vec3i(BRIGHTEST)),
        min(sum.ceiling + rising, vec3i(BRIGHTEST)),
        sum.lean,
    );
}

// 1 if the neighbour one way makes a corner with a cell's floor, and 1 if it makes one with its ceiling.
fn hems(cell: Cell, point: vec2i, way: vec2i) -> vec2i {
    let other = cell_under(point + way * ONE);
    let edge = clamp(point, other.corner, other.corner + ONE);
    let step = floor_at(other, edge) - floor_at(cell, edge) > CORNER_STEP;
    let lintel = cell.high - roof_of(other) > CORNER_STEP;
    return vec2i(i32(other.shape == WALL || step), i32((other.shape == WALL || lintel) && !cell.sky));
}

// The share of its light that a point loses at the floor, between floor and ceiling, and at the ceiling.
// Floors and ceilings darken within half a cell of a wall, and walls where two of them meet.
fn corner_losses(cell: Cell, point: vec2i) -> vec3i {
    let from_middle = point - cell.corner - ONE / 2;
    let way = sign(from_middle);
    let near = 2 * abs(from_middle);
    let both = mul16(near.x, near.y);
    let beside = hems(cell, point, vec2i(way.x, 0));
    let ahead = hems(cell, point, vec2i(0, way.y));
    let jutting = hems(cell, point, way) * (1 - beside) * (1 - ahead);
    let shade = beside * near.x + ahead * near.y + (jutting - beside * ahead) * both;
    return scale3(vec3i(shade.x, beside.x * ahead.x * both, shade.y), view.corners);
}

fn darkened(sum: Sum, lost: vec3i) -> Sum {
    return Sum(
        scale3(sum.floor, ONE - lost.x),
        scale3(sum.middle, ONE - lost.y),
        scale3(sum.ceiling, ONE - lost.z),
        scale2(sum.lean, ONE - lost.y),
    );
}

// The share of a floor's or a ceiling's bounce that arrives so far from it. None grazes the surface itself.
fn arriving(distance: i32) -> i32 {
    return max(min(distance, (BOUNCE_HEIGHT - distance) >> 1u), 0);
}

// One height of a tier, with its bounce. The walls nearby are taken to be lit there as it is itself.
fn bounce_between(light: vec3i, found: Gathered, above_floor: i32, below_ceiling: i32) -> vec3i {
    let planes = scale3(found.floors, arriving(above_floor)) + scale3(found.ceilings, arriving(below_ceiling));
    return min(light + bounced(planes + (light - view.ambient) * found.albedo), vec3i(BRIGHTEST));
}

// What one height of a tier loses to corners.
fn loss_between(lost: vec3i, above_floor: i32, below_ceiling: i32) -> i32 {
    let low = lost.y + mul16(lost.x - lost.y, clamp(ONE - 2 * above_floor, 0, ONE));
    return low + mul16(lost.z - low, clamp(ONE - 2 * below_ceiling, 0, ONE));
}

fn finished_tier(sum: Sum, cell: Cell, point: vec2i, tier: i32, found: Gathered, lost: vec3i) -> Sum {
    let heights = heights_at(cell, point, tier);
    let up = heights - floor_at(cell, point) - CLEARANCE;
    let down = cell.high - CLEARANCE - heights;
    let lit = Sum(
        bounce_between(sum.floor, found, up.x, down.x),
        bounce_between(sum.middle, found, up.y, down.y),
        bounce_between(sum.ceiling, found, up.z, down.z),
        sum.lean,
    );
    return darkened(lit, vec3i(loss_between(lost, up.x, down.x), loss_between(lost, up.y, down.y), loss_between(lost, up.z, down.z)));
}

// Whether the bottom, and whether the top, of a tier or a cell runs on from a light cell to the next along `axis`.
fn joins(at: vec2i, axis: vec2i, tier: i32) -> vec2<bool> {
    let start = light_cell_middle(at);
    let end = light_cell_middle(at + axis);
    let a = cell_under(start);
    let b = cell_under(end);
    let edge = (start + end) >> vec2u(1u);
    let open = max(floor_at(a, edge), floor_at(b, edge)) < min(roof_of(a), roof_of(b));
    let parted = all(a.corner == b.corner) && has_leaf(a) && leaf_between(a, start, end);
    let steps = abs(heights_at(a, edge, tier).xz - heights_at(b, edge, tier).xz);
    return select(vec2(false), steps <= vec2i(SMOOTH_STEP), has_air(a, tier) && has_air(b, tier) && open && !parted);
}

// The bottom's two bits of the light map, and below them the top's, in half a word.
fn join_bits(at: vec2i, tier: i32) -> i32 {
    let east = select(vec2u(0u), vec2u(JOINS_EAST), joins(at, vec2i(1, 0), tier));
    let bits = east | select(vec2u(0u), vec2u(JOINS_SOUTH), joins(at, vec2i(0, 1), tier));
    return i32((bits.x | (bits.y >> 2u)) >> 16u);
}

@compute @workgroup_size(PATCH, PATCH)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    let point = light_cell_middle(at);
    let cell = cell_under(point);
    var found = Gathered();
    var lost = vec3i(0);
    if view.bounce > 0 && cell.shape != WALL {
        found = gather(cell, point);
    }
    if view.corners > 0 && cell.shape != WALL {
        lost = corner_losses(cell, point);
    }
    baked[cell_index(job.slot, at)] = pack_sum(darkened(with_bounce(direct_at(point), found), lost), join_bits(at, NO_TIER));
    for (var tier = job.tier; tier < job.tier + job.tiers; tier++) {
        let index = cell_index(job.source + tier - job.tier, at);
        var cell_of_tier = direct[index];
        if has_air(cell, tier) && is_wanted(job, at, tier) {
            cell_of_tier = pack_sum(finished_tier(unpack_sum(cell_of_tier), cell, point, tier, found, lost), join_bits(at, tier));
        }
        baked[index] = cell_of_tier;
    }
}
