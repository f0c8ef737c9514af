// The light map: baked and moving light together, in the form that shading reads.
//
// A word has three channels of 10 bits, and two bits that say which neighbours it may be smoothed with.
// Smoothing leaves the others out, so no light crosses a wall or a door.

fn pack_light(rgb: vec3i) -> u32 {
    let fitted = clamp(rgb, vec3i(0), vec3i(CHANNEL));
    return u32(fitted.r | (fitted.g << 10u) | (fitted.b << 20u));
}

// An upright's light, where it is white and the same all the way up.
fn even_light(level: i32) -> array<u32, 3> {
    let word = pack_light(vec3i(level));
    return array(word, word, word);
}

fn unpack_light(word: u32) -> vec3i {
    return vec3i(vec3u(word, word >> 10u, word >> 20u)) & vec3i(CHANNEL);
}

// Dims the three channels alike, so that bright light keeps its hue.
fn roll_off(rgb: vec3i) -> vec3i {
    let peak = max(max(rgb.r, rgb.g), max(rgb.b, KNEE));
    return scale3(rgb, div16(2 * KNEE - quotient(KNEE * KNEE, peak), peak));
}

@compute @workgroup_size(PATCH, PATCH)
fn map_light(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    if any(at >= light_cells()) {
        return;
    }
    let cell = baked[at.y * light_cells().x + at.x];
    let sum = add_lights(unpack_sum(cell), at, job, 1);
    let floor = cell.ceiling.y & (JOINS_EAST | JOINS_SOUTH);
    let ceiling = (cell.ceiling.y << 2u) & (JOINS_EAST | JOINS_SOUTH);
    let lean = scale2(sum.lean, div16(AS_PAINTED, max(brightness(sum.middle), max(rough_length(sum.lean), 1))));
    let leaning = vec3i(lean + UPRIGHT, rough_length(lean));
    textureStore(light_map_out, at, FLOOR, vec4u(pack_light(roll_off(sum.floor)) | floor));
    textureStore(light_map_out, at, CEILING, vec4u(pack_light(roll_off(sum.ceiling)) | ceiling));
    textureStore(light_map_out, at, MIDDLE, vec4u(pack_light(roll_off(sum.middle)) | (floor & ceiling)));
    textureStore(light_map_out, at, LEAN, vec4u(pack_light(leaning) | (floor & ceiling)));
}

// A point in 256ths of a light cell.
fn fine(point: vec2i) -> vec2i {
    return point >> vec2u(8u - view.detail_shift);
}

// From one layer of the light map, the four light cells nearest to a point: its own, the one beside that,
// the one ahead of it, and the diagonal one.
fn light_words(point: vec2i, layer: i32) -> vec4u {
    let at = clamp(fine(point) >> vec2u(8u), vec2i(0), light_cells() - 1);
    let other = clamp(at + ((fine(point) >> vec2u(6u)) & vec2i(2)) - 1, vec2i(0), light_cells() - 1);
    return vec4u(
        textureLoad(light_map, at, layer).x,
        textureLoad(light_map, vec2i(other.x, at.y), layer).x,
        textureLoad(light_map, vec2i(at.x, other.y), layer).x,
        textureLoad(light_map, other, layer).x,
    );
}

// The light at a point, smoothed between those four. AS_PAINTED becomes ONE.
fn smoothed(point: vec2i, words: vec4u) -> vec3i {
    let own = words.x;
    let beside = words.y;
    let ahead = words.z;
    let diagonal = words.w;
    let from_middle = (fine(point) & vec2i(255)) - 128;
    let back = from_middle < vec2i(0);
    let to_beside = (select(own, beside, back.x) & JOINS_EAST) != 0u;
    let to_ahead = (select(own, ahead, back.y) & JOINS_SOUTH) != 0u;
    let by_beside = to_beside & ((select(beside, diagonal, back.y) & JOINS_SOUTH) != 0u);
    let by_ahead = to_ahead & ((select(ahead, diagonal, back.x) & JOINS_EAST) != 0u);
    let far = abs(from_middle);
    let near = 256 - far;
    let weights = vec4i(
        near.x * near.y,
        select(0, far.x * near.y, to_beside),
        select(0, near.x * far.y, to_ahead),
        select(0, far.x * far.y, by_beside | by_ahead),
    );
    let sum = unpack_light(own) * weights.x + unpack_light(beside) * weights.y
        + unpack_light(ahead) * weights.z + unpack_light(diagonal) * weights.w;
    let inverse = quotient(1 << 28u, weights.x + weights.y + weights.z + weights.w);
    return ((sum >> vec3u(10u)) * inverse) >> vec3u(10u);
}

fn light_at(point: vec2i, layer: i32) -> vec3i {
    return smoothed(point, light_words(point, layer));
}

// The light at some share of the way up a curve through three lights: at the bottom, the middle and the top.
fn light_between(light: array<u32, 3>, share: i32) -> vec3i {
    let k = share >> 4u;
    let bulge = (k * (4096 - k)) >> 11u;
    let sum = unpack_light(light[0]) * (4096 - k - bulge) + unpack_light(light[1]) * (2 * bulge)
        + unpack_light(light[2]) * (k - bulge);
    return max(sum, vec3i(0)) >> vec3u(4u);
}

// The light that stands over a point of the floor.
struct Probe {
    light: array<u32, 3>,
    lean: vec3i,
    low: i32,
    height: i32,
}

fn whole_light(point: vec2i, layer: i32) -> vec3i {
    return (light_at(point, layer) + 128) >> vec3u(8u);
}

fn probe_at(point: vec2i) -> Probe {
    if view.classic != 0 {
        return Probe();
    }
    let cell = cell_under(point);
    let low = floor_at(cell, point);
    let light = array(
        pack_light(whole_light(point, FLOOR)),
        pack_light(whole_light(point, MIDDLE)),
        pack_light(whole_light(point, CEILING)),
    );
    let lean = whole_light(point, LEAN) - vec3i(UPRIGHT, UPRIGHT, 0);
    return Probe(light, lean, low, max(cell.high - low, THINNEST));
}

// A surface is brighter for facing the light, and darker for being grazed by it. `normal` may be short, for less of both.
fn gain_of(probe: Probe, normal: vec2i) -> i32 {
    let facing = dot(probe.lean.xy, normal) >> 8u;
    let grazed = (probe.lean.z * rough_length(normal)) >> 8u;
    return ONE + ((5 * facing - 3 * grazed) >> 3u);
}

fn probed(probe: Probe, height: i32, gain: i32) -> u32 {
    let share = clamp(ratio(height - probe.low, probe.height), 0, ONE);
    return pack_light((scale3(light_between(probe.light, share), gain) + 128) >> vec3u(8u));
}

// The light at the bottom, the middle and the top of something upright.
fn light_upright(probe: Probe, low: i32, height: i32, normal: vec2i) -> array<u32, 3> {
    let gain = gain_of(probe, normal);
    return array(probed(probe, low, gain), probed(probe, low + (height >> 1u), gain), probed(probe, low + height, gain));
}
