// The light map: baked and moving light together, in the form that shading reads.
//
// A word has three channels of 10 bits, and two bits that say which neighbours it may be smoothed with.
// Smoothing leaves the others out, so no light crosses a wall or a door.

fn pack_light(rgb: vec3i) -> u32 {
    let fitted = clamp(rgb, vec3i(0), vec3i(CHANNEL));
    return u32(fitted.r | (fitted.g << 10u) | (fitted.b << 20u));
}

fn light_of(span: Span) -> vec3i {
    return vec3i(span.light_low, span.light_middle, span.light_high);
}

fn with_light(surface: Span, light: vec3i) -> Span {
    var span = surface;
    span.light_low = light.x;
    span.light_middle = light.y;
    span.light_high = light.z;
    return span;
}

// An upright's light, where it is white and the same all the way up.
fn even_light(level: i32) -> vec3i {
    return vec3i(i32(pack_light(vec3i(level))));
}

fn unpack_light(word: u32) -> vec3i {
    return vec3i(vec3u(word, word >> 10u, word >> 20u)) & vec3i(CHANNEL);
}

// Dims the three channels alike, so that bright light keeps its hue.
fn roll_off(rgb: vec3i) -> vec3i {
    let peak = max(strongest(rgb), KNEE);
    return scale3(rgb, div16(2 * KNEE - quotient(KNEE * KNEE, peak), peak));
}

// A thread's light cell. Eight threads that run in step get a block of 4 × 2, which fewer lights reach than reach a row.
fn compact(thread: vec2u) -> vec2i {
    return vec2i(vec2u((thread.x & 3u) + 4u * (thread.y & 1u), (thread.y & 6u) + (thread.x >> 2u)));
}

// Adds moving lights to a copy of a slot, when there are too many for one job.
@compute @workgroup_size(PATCH, PATCH)
fn carry_light(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + vec2i(id.xy);
    let cell = baked[cell_index(job.source, at)];
    baked[cell_index(job.slot, at)] = pack_sum(add_lights(unpack_sum(cell), at, job, 1), i32(cell.ceiling.y >> 16u));
}

@compute @workgroup_size(PATCH, PATCH)
fn map_light(@builtin(global_invocation_id) id: vec3u) {
    let job = jobs[id.z];
    let at = job.corner + compact(id.xy);
    let place = map_place(job.slot, at);
    let cell = baked[cell_index(job.source, at)];
    let sum = add_lights(unpack_sum(cell), at, job, 1);
    let floor = cell.ceiling.y & (JOINS_EAST | JOINS_SOUTH);
    let ceiling = (cell.ceiling.y << 2u) & (JOINS_EAST | JOINS_SOUTH);
    let lean = scale2(sum.lean, div16(AS_PAINTED, max(brightness(sum.middle), max(rough_length(sum.lean), 1))));
    let leaning = vec3i(lean + UPRIGHT, rough_length(lean));
    textureStore(light_map_out, place, FLOOR, vec4u(pack_light(roll_off(sum.floor)) | floor));
    textureStore(light_map_out, place, CEILING, vec4u(pack_light(roll_off(sum.ceiling)) | ceiling));
    textureStore(light_map_out, place, MIDDLE, vec4u(pack_light(roll_off(sum.middle)) | (floor & ceiling)));
    textureStore(light_map_out, place, LEAN, vec4u(pack_light(leaning) | (floor & ceiling)));
}

// A point in 256ths of a light cell.
fn fine(point: vec2i) -> vec2i {
    return point >> vec2u(8u - view.detail_shift);
}

// The light cell that a point is in, and as zw the diagonal neighbour that it is nearest to.
fn nearest_light_cells(point: vec2i) -> vec4i {
    let at = clamp(fine(point) >> vec2u(8u), vec2i(0), light_cells() - 1);
    return vec4i(at, clamp(at + ((fine(point) >> vec2u(6u)) & vec2i(2)) - 1, vec2i(0), light_cells() - 1));
}

// What a point's own light cell, the one beside that, the one ahead of it and the diagonal one count for, by their
// words. If all are joined, the sum is ONE.
fn weights_at(point: vec2i, words: vec4u) -> vec4i {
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
    return vec4i(
        near.x * near.y,
        select(0, far.x * near.y, to_beside),
        select(0, near.x * far.y, to_ahead),
        select(0, far.x * far.y, by_beside | by_ahead),
    );
}

fn weighted(words: vec4u, weights: vec4i) -> vec3i {
    return unpack_light(words.x) * weights.x + unpack_light(words.y) * weights.y
        + unpack_light(words.z) * weights.z + unpack_light(words.w) * weights.w;
}

// The light at a point of a plane, smoothed between four light cells. AS_PAINTED becomes ONE.
fn light_at(plane: Span, point: vec2i, layer: i32) -> vec3i {
    let words = tapped(places_in(point, select(0, plane.light_low, SHAPED), NO_TIER + select(0, plane.light_middle, SHAPED)), layer);
    let weights = weights_at(point, words);
    let inverse = quotient(1 << 28u, weights.x + weights.y + weights.z + weights.w);
    return ((weighted(words, weights) >> vec3u(10u)) * inverse) >> vec3u(10u);
}

// The light at some share of the way along a curve through three lights. AS_PAINTED becomes ONE.
fn curve_at(first: vec3i, middle: vec3i, last: vec3i, share: i32) -> vec3i {
    let k = share >> 4u;
    let bulge = (k * (4096 - k)) >> 11u;
    return max(first * (4096 - k - bulge) + middle * (2 * bulge) + last * (k - bulge), vec3i(0)) >> vec3u(4u);
}

// The same for three words: at the bottom, the middle and the top.
fn light_between(light: vec3i, share: i32) -> vec3i {
    return curve_at(unpack_light(u32(light.x)), unpack_light(u32(light.y)), unpack_light(u32(light.z)), share);
}
