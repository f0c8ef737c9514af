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
    return (cell.shape == WALL) | has_leaf(cell);
}

// The texture of a prism, in either of two spaces, that stops a level step at some height; or -1.
fn prism_between(a: Cell, b: Cell, start: vec2i, end: vec2i, height: i32) -> i32 {
    var at = select(a.prisms, b.prisms, a.prisms == 0);
    var then = select(b.prisms, 0, a.prisms == 0);
    var found = -1;
    while SHAPED && at != 0 && found < 0 {
        let entry = entry_at(at);
        let prism = prism_at(entry.prism);
        let struck = struck_by(prism, start, end - start, vec3i(height), vec3i(height));
        if stops_light(prism) && struck.rays.x != 0 {
            found = side_of(prism, struck.cut.side).texture;
        }
        at = select(entry.next, then, entry.next == 0);
        then = select(then, 0, entry.next == 0);
    }
    return found;
}

// The texture that a step at some height runs into, or -1.
fn struck(here: Cell, next: Cell, start: vec2i, end: vec2i, height: i32) -> i32 {
    var found = prism_between(here, next, start, end, height);
    found = select(found, next.side, (found < 0) & ((floor_at(next, end) > height) | (roof_of(next) < height)));
    found = select(found, next.face, (next.shape == WALL) | (has_leaf(next) && leaf_between(next, start, end)));
    found = select(found, here.face, has_leaf(here) && leaf_between(here, start, end));
    if (found < 0) & all(here.corner != next.corner) {
        let beside = cell_round(vec2i(end.x, start.y) >> vec2u(16u), height, here.storey);
        let ahead = cell_round(vec2i(start.x, end.y) >> vec2u(16u), height, here.storey);
        let between = prism_between(beside, ahead, start, end, height);
        found = select(select(between, ahead.face, stops_bounce(ahead)), beside.face, stops_bounce(beside));
    }
    return found;
}

fn direct_at(point: vec2i, storey: i32) -> Sum {
    let at = point >> vec2u(16u - view.detail_shift);
    return unpack_sum(direct[cell_index(slot_of(at, storey, NO_TIER), at)]);
}

// A light cell of a job.
struct Site {
    at: vec2i,
    middle: vec2i,
    cell: Cell,
    // The job's ledge, or NO_TIER.
    level: i32,
    spot: Spot,
    // Whether it is a part of a ledge's patch that is of no use, and so keeps its direct light.
    is_idle: bool,
}

fn site_of(job: Job, at: vec2i) -> Site {
    let middle = light_cell_middle(at);
    let cell = cell_under(middle, job.storey);
    let level = select(NO_TIER, job.tier, SHAPED);
    return Site(at, middle, cell, level, spot_of(cell, middle, level), is_ledge(job.tier) && !is_wanted(job, at));
}

// What lies along one member's share of eight rays. What a ray strikes counts for all the steps that are left.
fn gather(site: Site, member: i32, members: i32) -> Gathered {
    let spot = site.spot;
    let height = spot.heights.y;
    var found = Gathered();
    if view.bounce <= 0 || !is(spot, IN_AIR) || site.is_idle {
        return found;
    }
    for (var ray = member; ray < 8; ray += members) {
        let step = bounce_step(ray);
        var here = site.cell;
        var point = spot.point;
        for (var left = BOUNCE_STEPS; left > 0; left--) {
            let next = cell_round((point + step) >> vec2u(16u), height, here.storey);
            let texture = struck(here, next, point, point + step, height);
            if texture >= 0 {
                let albedo = channels(about(texture, ALBEDO)) * left;
                found.walls += (direct_at(point, here.storey).middle - view.ambient) * albedo;
                found.albedo += albedo;
                break;
            }
            point += step;
            here = next;
            let light = direct_at(point, here.storey);
            found.floors += reflected(light.floor, here.floor);
            found.ceilings += reflected(light.ceiling, here.ceiling) * i32(!has_sky(here));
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
fn loss_between(lost: Losses, height: i32, above_floor: i32, below_ceiling: i32) -> i32 {
    let between = lost_between(lost, height);
    let low = between + mul16(lost.floor - between, clamp(ONE - 2 * above_floor, 0, ONE));
    return low + mul16(lost.ceiling - low, clamp(ONE - 2 * below_ceiling, 0, ONE));
}

fn finished_tier(sum: Sum, cell: Cell, point: vec2i, tier: i32, found: Gathered, lost: Losses) -> Sum {
    let heights = heights_at(cell, point, tier);
    let up = heights - floor_at(cell, point) - CLEARANCE;
    let down = cell.high - CLEARANCE - heights;
    let lit = Sum(
        bounce_between(sum.floor, found, up.x, down.x),
        bounce_between(sum.middle, found, up.y, down.y),
        bounce_between(sum.ceiling, found, up.z, down.z),
        sum.lean,
    );
    let shares = vec3i(
        loss_between(lost, heights.x, up.x, down.x),
        loss_between(lost, heights.y, up.y, down.y),
        loss_between(lost, heights.z, up.z, down.z),
    );
    return darkened(lit, shares);
}

// Whether the bottom, and whether the top, of a slot's light runs on from a light cell to the next along `axis`.
fn joins(a: Cell, own: Spot, middle: vec2i, axis: vec2i, storey: i32, tier: i32) -> vec2<bool> {
    let end = middle + axis * light_cell_width();
    let b = cell_under(end, storey);
    let other = spot_of(b, end, tier);
    let edge = (middle + end) >> vec2u(1u);
    let open = max(floor_at(a, edge), floor_at(b, edge)) < min(roof_of(a), roof_of(b));
    let parted = (all(a.corner == b.corner) & has_leaf(a)) && leaf_between(a, middle, end);
    let steps = select(heights_at(a, edge, tier), own.heights, is(own, LEVEL)) - select(heights_at(b, edge, tier), other.heights, is(other, LEVEL));
    let heights = (own.heights + other.heights) >> vec3u(1u);
    let low_is_clear = prism_between(a, b, own.point, other.point, heights.x) < 0;
    let high_is_clear = prism_between(a, b, own.point, other.point, heights.z) < 0;
    let smooth_enough = select(vec2(false), abs(steps.xz) <= vec2i(SMOOTH_STEP), vec2(low_is_clear, high_is_clear));
    return select(vec2(false), smooth_enough, is(own, IN_AIR) & is(other, IN_AIR) & open & !parted);
}

// The bottom's two bits of the light map, and below them the top's, in half a word.
fn join_bits(cell: Cell, spot: Spot, middle: vec2i, storey: i32, tier: i32) -> i32 {
    var bits = vec2u(0u);
    var south = 0;
    // A loop, so that the code is there once.
    loop {
        let joined = joins(cell, spot, middle, vec2i(1 - south, south), storey, tier);
        bits |= select(vec2u(0u), vec2u(select(JOINS_EAST, JOINS_SOUTH, south != 0)), joined);
        south++;
        if south == 2 {
            break;
        }
    }
    return i32((bits.x | (bits.y >> 2u)) >> 16u);
}

// Finishes a light cell's floor and ceiling, or a ledge, and then each of its tiers. Members take those in turn.
fn finish_site(job: Job, site: Site, found: Gathered, member: i32, members: i32) {
    let at = site.at;
    let middle = site.middle;
    let cell = site.cell;
    let spot = site.spot;
    let own = cell_index(job.slot, at);
    if site.is_idle {
        if member == 0 {
            baked[own] = direct[own];
        }
        return;
    }
    var lost = Losses();
    if view.corners > 0 && is(spot, IN_AIR) && site.level == NO_TIER {
        lost = corner_losses(cell, middle);
    }
    if member == members - 1 {
        let shares = vec3i(lost.floor, lost_between(lost, spot.heights.y), lost.ceiling);
        let sum = darkened(with_bounce(unpack_sum(direct[own]), found), shares);
        baked[own] = pack_sum(sum, join_bits(cell, spot, middle, job.storey, site.level));
    }
    for (var tier = job.lowest + member; tier < job.lowest + job.tiers; tier += members) {
        let index = cell_index(job.source + tier - job.lowest, at);
        var cell_of_tier = direct[index];
        if has_air(cell, tier) && is_wanted(job, at) {
            let joined = join_bits(cell, spot_of(cell, middle, tier), middle, job.storey, tier);
            cell_of_tier = pack_sum(finished_tier(unpack_sum(cell_of_tier), cell, middle, tier, found, lost), joined);
        }
        baked[index] = cell_of_tier;
    }
}

@compute @workgroup_size(PATCH, PATCH)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let site = site_of(job, job.corner + vec2i(id.xy));
    finish_site(job, site, gather(site, 0, 1), 0, 1);
}
