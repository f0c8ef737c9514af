// Bake: adds lights, with their shadows, into light cells. A thread has one light cell of one job's patch.

// A light cell while lights are added to it. `lean` points toward them, weighted by what each gives.
struct Sum {
    floor: vec3i,
    middle: vec3i,
    ceiling: vec3i,
    lean: vec2i,
}

// This undoes `Light::record` in renderer/src/gpu/table.rs.
fn light_number(index: i32) -> Light {
    let a = textureLoad(lights, record_place(index, 2, 0));
    let b = textureLoad(lights, record_place(index, 2, 1));
    // Each byte is how far an edge is from the light's cell, with its sign.
    let clearing = (a.xyxy >> vec4u(16u)) + ((vec4i(b.w) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u));
    return Light(a.xyz, a.w, unpack_rgb(vec2u(b.xy)), b.z, clearing, b.y >> STOREY_SHIFT, (b.y & IN_THE_OPEN) != 0);
}

fn unpack_rgb(words: vec2u) -> vec3i {
    return vec3i(vec3u(words.x, words.x >> 16u, words.y) & vec3u(0xffffu));
}

fn pack_rgb(rgb: vec3i, spare: i32) -> vec2u {
    return vec2u(vec2i(rgb.r | (rgb.g << 16u), rgb.b | (spare << 16u)));
}

fn unpack_sum(cell: PackedLight) -> Sum {
    let lean = vec2i(vec2u(cell.floor.y, cell.middle.y)) >> vec2u(16u);
    return Sum(unpack_rgb(cell.floor), unpack_rgb(cell.middle), unpack_rgb(cell.ceiling), lean);
}

fn pack_sum(sum: Sum, joins: i32) -> PackedLight {
    return PackedLight(pack_rgb(sum.floor, sum.lean.x), pack_rgb(sum.middle, sum.lean.y), pack_rgb(sum.ceiling, joins));
}

// The square of a distance, against a light's radius.
fn reach_squared(distance: i32, light: Light) -> i32 {
    let share = mul_small(abs(distance), light.inverse_radius);
    return select(ONE, mul_fractions(share, share), abs(distance) < light.radius);
}

// A bright core, and a long tail that meets zero at the radius without an edge.
fn falloff(reach_squared: i32) -> i32 {
    let t = max(ONE - reach_squared, 0);
    let t2 = mul_fractions(t, t);
    let t4 = mul_fractions(t2, t2);
    let t8 = mul_fractions(t4, t4);
    return select(mul_fractions(t2, (3 * ONE + 2 * t4 + 3 * mul_fractions(t8, t8)) >> 3u), ONE, t == ONE);
}

// Where a shadow ray starts, in eighths of a light cell from its middle: a grid turned so that no two share a line.
fn ray_offset(ray: i32) -> vec2i {
    return select(vec2i(-3, -1), vec2i(1, -3), (ray & 1) != 0) * (1 - (ray & 2));
}

fn brighter(sum: vec3i, colour: vec3i, strength: i32) -> vec3i {
    return min(sum + ((colour * strength + ONE / 2) >> vec3u(16u)), vec3i(BRIGHTEST));
}

// The square of a light's distance along the ground, against its radius.
fn flat_reach(point: vec2i, light: Light) -> i32 {
    return reach_squared(light.at.x - point.x, light) + reach_squared(light.at.y - point.y, light);
}

// What one of a light cell's rays finds of a light. If it has only the one, that starts from its very point.
fn ray_sight(spot: Spot, cell: Cell, job: Job, light: Light, ray: i32, rays: i32) -> Sight {
    let start = spot.point + ray_offset(ray) * select(0, light_cell_width() >> 3u, rays > 1);
    let heights = select(heights_at(cell, start, job.tier), spot.heights, is(spot, LEVEL));
    return trace(job.storey, start, heights, light);
}

// How many of a light cell's rays find a light, and the tints of the last that does.
fn sight(spot: Spot, cell: Cell, job: Job, light: Light, ray_count: i32) -> Sight {
    let rays = select(ray_count, 1, is(spot, HEMMED_IN));
    var all = Sight();
    var ray = 0;
    loop {
        if ray < rays {
            all = with_sight(all, ray_sight(spot, cell, job, light, ray, rays));
        }
        ray++;
        if ray >= rays {
            break;
        }
    }
    all.seen *= select(1, ray_count, is(spot, HEMMED_IN));
    return all;
}

// A light's colour as it comes to each of three heights.
struct Tinted {
    floor: vec3i,
    middle: vec3i,
    ceiling: vec3i,
}

// `seen` is the share of each height's rays that find the light.
fn add_light(sum: Sum, point: vec2i, heights: vec3i, light: Light, seen: vec3i, colours: Tinted) -> Sum {
    let offset = light.at.xy - point;
    let flat = flat_reach(point, light);
    let rise = light.at.z - heights;
    let floor = mul_shares(seen.x, falloff(flat + reach_squared(rise.x, light)));
    let middle = mul_shares(seen.y, falloff(flat + reach_squared(rise.y, light)));
    let ceiling = mul_shares(seen.z, falloff(flat + reach_squared(rise.z, light)));
    let weight = mul_small(brightness(colours.middle), middle);
    let lean = (scale2(offset, inverse_of(rough_length(offset) + ONE / 4)) * weight) >> vec2u(16u);
    return Sum(
        brighter(sum.floor, colours.floor, floor),
        brighter(sum.middle, colours.middle, middle),
        brighter(sum.ceiling, colours.ceiling, ceiling),
        clamp(sum.lean + lean, vec2i(-0x7fff), vec2i(0x7fff)),
    );
}

// Half the mean of the channels, so that a saturated light cell's lean still fits 16 bits.
fn brightness(rgb: vec3i) -> i32 {
    return mul_small(rgb.r + rgb.g + rgb.b, ONE / 6);
}

// Adds a light of which so many rays have found this between them.
fn add_sighted(sum: Sum, spot: Spot, light: Light, found: Sight, ray_count: i32) -> Sum {
    let tints = found.tints;
    let colours = Tinted(tinted(light.colour, tints.x), tinted(light.colour, tints.y), tinted(light.colour, tints.z));
    return add_light(sum, spot.point, spot.heights, light, found.seen * (ONE / ray_count), colours);
}

// Adds a light that nothing hides.
fn add_clear(sum: Sum, spot: Spot, light: Light) -> Sum {
    return add_light(sum, spot.point, spot.heights, light, vec3i(ONE), Tinted(light.colour, light.colour, light.colour));
}

// Whether a point needs no ray to a light.
fn is_clear_to(point: vec2i, light: Light) -> bool {
    return light.in_the_open && in_clearing(point >> vec2u(16u), light.clearing);
}

fn add_lights(before: Sum, at: vec2i, job: Job, ray_count: i32) -> Sum {
    let cell = cell_under(light_cell_middle(at), job.storey);
    let spot = spot_of(cell, light_cell_middle(at), job.tier);
    let point = spot.point;
    let dark = !is(spot, IN_AIR) || !is_wanted(job, at);
    var sum = before;
    let end = job.first + job.count;
    var index = select(job.first, end, dark);
    // The inner loop passes the lights that are out of reach, and adds those in whose clearing this is, which need no ray.
    loop {
        loop {
            let light = light_number(min(index, max(end - 1, 0)));
            let reaches = index < end && flat_reach(point, light) < ONE;
            let clear = is_clear_to(point, light);
            if reaches && !clear {
                break;
            }
            if reaches & (cell.storey == light.storey) {
                sum = add_clear(sum, spot, light);
            }
            index++;
            if index >= end {
                break;
            }
        }
        if index < end {
            let light = light_number(index);
            sum = add_sighted(sum, spot, light, sight(spot, cell, job, light, ray_count), ray_count);
        }
        index++;
        if index >= end {
            break;
        }
    }
    return sum;
}

// What a job adds its lights to.
fn light_before(job: Job, at: vec2i) -> Sum {
    if job.source == NO_SLOT {
        return Sum(view.ambient, view.ambient, view.ambient, vec2i(0));
    }
    return unpack_sum(direct[cell_index(job.source, at)]);
}

@compute @workgroup_size(PATCH, PATCH)
fn bake(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    direct[cell_index(job.slot, at)] = pack_sum(add_lights(light_before(job, at), at, job, SHADOW_RAYS), 0);
}
