// Bake: adds lights, with their shadows, into light cells. A thread has one light cell of one job's patch.

// A light cell while lights are added to it. `lean` points toward them, weighted by what each gives.
struct Sum {
    floor: vec3i,
    middle: vec3i,
    ceiling: vec3i,
    lean: vec2i,
}

fn unpack_rgb(words: vec2u) -> vec3i {
    return vec3i(vec3u(words.x, words.x >> 16u, words.y) & vec3u(0xffffu));
}

fn pack_rgb(rgb: vec3i, spare: i32) -> vec2u {
    return vec2u(vec2i(rgb.r | (rgb.g << 16u), rgb.b | (spare << 16u)));
}

fn unpack_sum(cell: LightCell) -> Sum {
    let lean = vec2i(vec2u(cell.floor.y, cell.middle.y)) >> vec2u(16u);
    return Sum(unpack_rgb(cell.floor), unpack_rgb(cell.middle), unpack_rgb(cell.ceiling), lean);
}

fn pack_sum(sum: Sum, joins: i32) -> LightCell {
    return LightCell(pack_rgb(sum.floor, sum.lean.x), pack_rgb(sum.middle, sum.lean.y), pack_rgb(sum.ceiling, joins));
}

fn light_cell_width() -> i32 {
    return ONE >> view.detail_shift;
}

fn light_cell_middle(at: vec2i) -> vec2i {
    return at * light_cell_width() + (light_cell_width() >> 1u);
}

// The three heights at which a point of a cell is lit: floor, middle and ceiling.
fn heights_at(cell: Cell, point: vec2i) -> vec3i {
    let floor = floor_at(cell, point);
    return vec3i(floor + CLEARANCE, (floor + cell.high) >> 1u, cell.high - CLEARANCE);
}

// Whether a door's leaf lies between two points.
fn leaf_between(door: Cell, start: vec2i, end: vec2i) -> bool {
    let a = through_door(door, start - door.corner) - vec2i(ONE / 2, 0);
    let b = through_door(door, end - door.corner) - vec2i(ONE / 2, 0);
    let along = a.y + mul16(b.y - a.y, min(div16(abs(a.x), abs(b.x - a.x)), ONE));
    let on_leaf = along >= door.open - DOOR_OVERLAP && along <= ONE + DOOR_OVERLAP;
    return door.open < FRACTION && (a.x < 0) != (b.x < 0) && on_leaf;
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

// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(tint: u32, pane: Cell, u: i32, z: i32) -> u32 {
    var ramp = textured(Ramp(), about(pane.face, 2 * PATTERN_POWER), about(pane.face, 2 * PATTERN_POWER + 1));
    ramp.uv = vec2i(u, clamp(ratio(pane.high - z, max(pane.high - pane.low, 0)), 0, FRACTION));
    let texel = atlas_word(texel_address(ramp));
    let rgb = channels(texel);
    let peak = max(max(rgb.r, rgb.g), rgb.b);
    let taken = vec3u((peak - rgb) * min(2 * i32(texel >> 24u), 255)) / u32(max(peak, 1));
    return pixel_of(tinted(255 - vec3i(taken), tint));
}

fn trace(start: vec2i, heights: vec3i, light: vec3i) -> Sight {
    let offset = light.xy - start;
    let size = abs(offset);
    let step = select(vec2i(1), vec2i(-1), offset < vec2i(0));
    var at = start >> vec2u(16u);
    var left = abs((light.xy >> vec2u(16u)) - at);
    var gap = select(ONE - (start & vec2i(FRACTION)), start & vec2i(FRACTION), offset < vec2i(0));
    // Below zero, the next line that the ray crosses is one of constant x.
    var turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    var here = cell_at(at);
    var seen = vec3i(1);
    var tints = vec3u(0xffffffu);
    // The inner loop stops at each pane. Mesa's software adapter runs both sides of every `if`, so tinting in there
    // would be paid for at every step.
    var more = true;
    while more {
        var pane = here;
        var u = 0;
        var z = heights;
        loop {
            if here.shape == WALL || (is_door(here) && leaf_between(here, start, light.xy)) {
                return Sight();
            }
            if all(left == vec2i(0)) {
                more = false;
                break;
            }
            let across_x = left.y == 0 || (left.x != 0 && turn < 0);
            let axis = select(vec2i(0, 1), vec2i(1, 0), across_x);
            at += axis * step;
            left -= axis;
            turn += select(-size.x, size.y, across_x);
            let next = cell_at(at);
            let glazed = here.shape == GLASS && (next.shape != GLASS || next.face != here.face);
            if glazed || !level_with(here, next) {
                let share = min(div16(dot(gap, axis), dot(size, axis)), ONE);
                let point = start + scale2(offset, share);
                z = heights + scale3(light.z - heights, share);
                let sill = max(floor_at(here, point), floor_at(next, point));
                seen &= vec3i(z >= vec3i(sill)) & vec3i(z <= vec3i(min(roof_of(here), roof_of(next))));
                u = dot(point, vec2i(axis.y * step.y, -axis.x * step.x));
            }
            gap += axis * ONE;
            pane = here;
            here = next;
            if glazed {
                break;
            }
        }
        if more {
            tints = vec3u(
                through_glass(tints.x, pane, u, z.x),
                through_glass(tints.y, pane, u, z.y),
                through_glass(tints.z, pane, u, z.z),
            );
        }
    }
    return Sight(seen * i32(light.z >= floor_at(here, light.xy) && light.z <= roof_of(here)), tints);
}

// The square of a distance, against a light's radius.
fn reach_squared(distance: i32, light: Light) -> i32 {
    let share = min(mul16(abs(distance), light.inverse_radius), ONE);
    return mul16(share, share);
}

// A bright core, and a long tail that meets zero at the radius without an edge.
fn falloff(reach_squared: i32) -> i32 {
    let t = max(ONE - reach_squared, 0);
    let t2 = mul16(t, t);
    let t4 = mul16(t2, t2);
    let t8 = mul16(t4, t4);
    return mul16(t2, (3 * ONE + 2 * t4 + 3 * mul16(t8, t8)) >> 3u);
}

// Where a shadow ray starts, in eighths of a light cell from its middle: a grid turned so that no two share a line.
fn ray_offset(ray: i32) -> vec2i {
    return select(vec2i(-3, -1), vec2i(1, -3), (ray & 1) != 0) * (1 - (ray & 2));
}

fn brighter(sum: vec3i, colour: vec3i, strength: i32) -> vec3i {
    return min(sum + ((colour * strength + ONE / 2) >> vec3u(16u)), vec3i(BRIGHTEST));
}

// A door that is one light cell can't be lit on one side only, so it is lit as far as it is open.
fn admitted(cell: Cell) -> i32 {
    return select(ONE, cell.open, is_door(cell) && view.detail_shift == 0u);
}

fn add_light(sum: Sum, at: vec2i, light: Light, ray_count: i32) -> Sum {
    let point = light_cell_middle(at);
    let cell = cell_under(point);
    let offset = light.at.xy - point;
    let flat = reach_squared(offset.x, light) + reach_squared(offset.y, light);
    if flat >= ONE {
        return sum;
    }
    var seen = vec3i(0);
    var tints = vec3u(0u);
    for (var ray = 0; ray < ray_count; ray++) {
        let start = point + ray_offset(ray) * select(0, light_cell_width() >> 3u, ray_count > 1);
        let sight = trace(start, heights_at(cell, start), light.at);
        seen += sight.seen;
        tints = select(tints, sight.tints, sight.seen != vec3i(0));
    }
    if all(seen == vec3i(0)) {
        return sum;
    }
    let share = quotient(admitted(cell), ray_count);
    let rise = light.at.z - heights_at(cell, point);
    let floor = mul16(falloff(flat + reach_squared(rise.x, light)), seen.x * share);
    let middle = mul16(falloff(flat + reach_squared(rise.y, light)), seen.y * share);
    let ceiling = mul16(falloff(flat + reach_squared(rise.z, light)), seen.z * share);
    let colour = tinted(light.colour, tints.y);
    let weight = mul16(brightness(colour), middle);
    let lean = scale2(scale2(offset, div16(ONE, rough_length(offset) + ONE / 4)), weight);
    return Sum(
        brighter(sum.floor, tinted(light.colour, tints.x), floor),
        brighter(sum.middle, colour, middle),
        brighter(sum.ceiling, tinted(light.colour, tints.z), ceiling),
        clamp(sum.lean + lean, vec2i(-0x7fff), vec2i(0x7fff)),
    );
}

// Half the mean of the channels, so that a saturated light cell's lean still fits 16 bits.
fn brightness(rgb: vec3i) -> i32 {
    return mul16(rgb.r + rgb.g + rgb.b, ONE / 6);
}

fn add_lights(before: Sum, at: vec2i, job: Job, ray_count: i32) -> Sum {
    var sum = before;
    for (var index = job.first; index < job.first + job.count; index++) {
        sum = add_light(sum, at, lights[index], ray_count);
    }
    return sum;
}

fn light_cells() -> vec2i {
    return view.grid << vec2u(view.detail_shift);
}

@compute @workgroup_size(PATCH, PATCH)
fn bake(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    if any(at >= light_cells()) {
        return;
    }
    let index = at.y * light_cells().x + at.x;
    var sum = Sum(view.ambient, view.ambient, view.ambient, vec2i(0));
    if job.fresh == 0 {
        sum = unpack_sum(direct[index]);
    }
    direct[index] = pack_sum(add_lights(sum, at, job, SHADOW_RAYS), 0);
}
