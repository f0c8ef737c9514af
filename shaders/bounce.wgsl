// Bounce: finishes a light cell from the direct light around it. Nearby surfaces pass on their light, in their own
// colours, and corners darken. A thread has one light cell of one job's patch.

// Light on its way up from floors and down from ceilings, of 256 × 256. A wall's goes both ways.
struct Gathered {
    rising: vec3i,
    falling: vec3i,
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
    return unpack_sum(direct[at.y * light_cells().x + at.x]);
}

// What lies along one ray. What it strikes counts for all the steps that are left.
fn gather(cell: Cell, middle: vec2i, step: vec2i) -> Gathered {
    let height = heights_at(cell, middle).y;
    var found = Gathered();
    var here = cell;
    var point = middle;
    for (var left = BOUNCE_STEPS; left > 0; left--) {
        let next = cell_under(point + step);
        let texture = struck(here, next, point, point + step, height);
        if texture >= 0 {
            let wall = reflected(direct_at(point).middle, texture) * left;
            return Gathered(found.rising + wall, found.falling + wall);
        }
        point += step;
        here = next;
        let light = direct_at(point);
        found.rising += reflected(light.floor, here.floor);
        found.falling += reflected(light.ceiling, here.ceiling) * i32(!here.sky);
    }
    return found;
}

fn with_bounce(sum: Sum, cell: Cell, point: vec2i) -> Sum {
    var total = Gathered();
    for (var ray = 0; ray < 8; ray++) {
        let found = gather(cell, point, bounce_step(ray));
        total = Gathered(total.rising + found.rising, total.falling + found.falling);
    }
    let share = quotient(mul16(view.bounce, admitted(cell)), 8 * BOUNCE_STEPS);
    let rising = scale3(total.rising, share) >> vec3u(8u);
    let falling = scale3(total.falling, share) >> vec3u(8u);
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

// Floors and ceilings darken within half a cell of a wall, and walls where two of them meet.
fn with_corners(sum: Sum, cell: Cell, point: vec2i) -> Sum {
    let from_middle = point - cell.corner - ONE / 2;
    let way = sign(from_middle);
    let near = 2 * abs(from_middle);
    let both = mul16(near.x, near.y);
    let beside = hems(cell, point, vec2i(way.x, 0));
    let ahead = hems(cell, point, vec2i(0, way.y));
    let jutting = hems(cell, point, way) * (1 - beside) * (1 - ahead);
    let shade = beside * near.x + ahead * near.y + (jutting - beside * ahead) * both;
    let lost = scale3(vec3i(shade.x, beside.x * ahead.x * both, shade.y), view.corners);
    return Sum(
        scale3(sum.floor, ONE - lost.x),
        scale3(sum.middle, ONE - lost.y),
        scale3(sum.ceiling, ONE - lost.z),
        scale2(sum.lean, ONE - lost.y),
    );
}

// Whether the floor, and whether the ceiling, runs on from a light cell to the next along `axis`.
fn joins(at: vec2i, axis: vec2i) -> vec2<bool> {
    let start = light_cell_middle(at);
    let end = light_cell_middle(at + axis);
    let a = cell_under(start);
    let b = cell_under(end);
    let edge = (start + end) >> vec2u(1u);
    let floors = vec2i(floor_at(a, edge), floor_at(b, edge));
    let open = a.shape != WALL && b.shape != WALL && max(floors.x, floors.y) < min(roof_of(a), roof_of(b));
    let parted = all(a.corner == b.corner) && has_leaf(a) && leaf_between(a, start, end);
    let steps = abs(vec2i(floors.x - floors.y, a.high - b.high));
    return select(vec2(false), steps <= vec2i(SMOOTH_STEP), open && !parted);
}

// The floor's two bits of the light map, and below them the ceiling's, in half a word.
fn join_bits(at: vec2i) -> i32 {
    let east = select(vec2u(0u), vec2u(JOINS_EAST), joins(at, vec2i(1, 0)));
    let bits = east | select(vec2u(0u), vec2u(JOINS_SOUTH), joins(at, vec2i(0, 1)));
    return i32((bits.x | (bits.y >> 2u)) >> 16u);
}

@compute @workgroup_size(PATCH, PATCH)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    if any(at >= light_cells()) {
        return;
    }
    let point = light_cell_middle(at);
    let cell = cell_under(point);
    var sum = direct_at(point);
    if view.bounce > 0 && cell.shape != WALL {
        sum = with_bounce(sum, cell, point);
    }
    if view.corners > 0 && cell.shape != WALL {
        sum = with_corners(sum, cell, point);
    }
    baked[at.y * light_cells().x + at.x] = pack_sum(sum, join_bits(at));
}
