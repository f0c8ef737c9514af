// Probe: the light on what stands upright, at any height.
//
// A low cell has three lights, from its floor to its ceiling. A tall one has three in each tier.

// The light that stands over a point, in a low cell or in one tier.
struct Probe {
    light: array<vec3i, 3>,
    lean: vec3i,
}

// Where the light map has the four light cells nearest to a point, and the share of ONE that each has in its light.
struct Taps {
    places: array<vec2i, 4>,
    weights: vec4i,
}

fn place_in(at: vec2i, storey: i32, tier: i32) -> vec2i {
    if tier == NO_TIER && storey == 0 {
        return at;
    }
    return map_place(slot_of(at, storey, tier), at);
}

fn places_in(point: vec2i, storey: i32, tier: i32) -> array<vec2i, 4> {
    let near = nearest_light_cells(point);
    return array(
        place_in(near.xy, storey, tier),
        place_in(near.zy, storey, tier),
        place_in(near.xw, storey, tier),
        place_in(near.zw, storey, tier),
    );
}

fn tapped(places: array<vec2i, 4>, layer: i32) -> vec4u {
    return vec4u(
        textureLoad(light_map, places[0], layer).x,
        textureLoad(light_map, places[1], layer).x,
        textureLoad(light_map, places[2], layer).x,
        textureLoad(light_map, places[3], layer).x,
    );
}

fn blended(words: vec4u, weights: vec4i) -> vec3i {
    return (weighted(words, weights) + ONE / 2) >> vec3u(16u);
}

fn taps_at(point: vec2i, storey: i32, tier: i32) -> Taps {
    let places = places_in(point, storey, tier);
    let weights = weights_at(point, tapped(places, LEAN));
    let inverse = quotient(1 << 28u, weights.x + weights.y + weights.z + weights.w);
    return Taps(places, (weights * inverse) >> vec4u(12u));
}

fn lean_of(taps: Taps) -> vec3i {
    return blended(tapped(taps.places, LEAN), taps.weights) - vec3i(UPRIGHT, UPRIGHT, 0);
}

fn probe_at(point: vec2i, storey: i32, tier: i32) -> Probe {
    if view.classic != 0 {
        return Probe();
    }
    let taps = taps_at(point, storey, tier);
    let light = array(
        blended(tapped(taps.places, FLOOR), taps.weights),
        blended(tapped(taps.places, MIDDLE), taps.weights),
        blended(tapped(taps.places, CEILING), taps.weights),
    );
    return Probe(light, lean_of(taps));
}

// A surface is brighter for facing the light, and darker for being grazed by it. `normal` may be short, for less of both.
fn gain_of(lean: vec3i, normal: vec2i) -> i32 {
    let facing = dot(lean.xy, normal) >> 8u;
    let grazed = (lean.z * rough_length(normal)) >> 8u;
    return ONE + ((5 * facing - 3 * grazed) >> 3u);
}

fn gained(light: vec3i, gain: i32) -> i32 {
    return i32(pack_light((light * gain + ONE / 2) >> vec3u(16u)));
}

// The lowest and the highest tier of some heights. Both are NO_TIER if three lights will do for them all.
fn tiers_between(low: i32, high: i32) -> vec2i {
    let tall = view.tier_shift != 0u && high - low > TALL;
    return select(vec2i(NO_TIER), vec2i(low, high - 1) >> vec2u(view.tier_shift), tall);
}

// A tier's probe, as a surface sees it.
struct Facing {
    // Its three lights, as words of the light map.
    light: vec3i,
    lean: vec2i,
}

// Where two of `tiers` meet, the light's direction is the mean of theirs, so that no seam shows.
fn facing_at(point: vec2i, normal: vec2i, storey: i32, tier: i32, tiers: vec2i) -> Facing {
    let probe = probe_at(point, storey, tier);
    let gain = gain_of(probe.lean, normal);
    var below = gain;
    var above = gain;
    if tier > tiers.x {
        below = gain_of(lean_of(taps_at(point, storey, tier - 1)), normal);
    }
    if tier < tiers.y {
        above = gain_of(lean_of(taps_at(point, storey, tier + 1)), normal);
    }
    let light = vec3i(
        gained(probe.light[0], (below + gain) >> 1u),
        gained(probe.light[1], gain),
        gained(probe.light[2], (gain + above) >> 1u),
    );
    return Facing(light, probe.lean.xy);
}

fn word_between(light: vec3i, share: i32) -> i32 {
    return i32(pack_light((light_between(light, clamp(share, 0, ONE)) + 128) >> vec3u(8u)));
}

// The light at the foot, the middle and the top of a sprite.
fn sprite_light(sprite: Sprite) -> vec3i {
    let normal = scale2(-view.forward, SPRITE_RELIEF);
    let tiers = select(tiers_between(sprite.air_low, sprite.air_high), vec2i(NO_TIER + sprite.ledge), sprite.ledge != 0);
    var light = vec3i(0);
    var found = FAR;
    var facing = Facing();
    for (var part = 0; part < 3; part++) {
        let height = sprite.at.z + ((sprite.height * part) >> 1u);
        let tier = clamp(height >> view.tier_shift, tiers.x, tiers.y);
        if tier != found {
            facing = facing_at(sprite.at.xy, normal, sprite.storey, tier, tiers);
            found = tier;
        }
        var share = ratio(height - sprite.air_low, max(sprite.air_high - sprite.air_low, THINNEST));
        if sprite.ledge != 0 {
            share = ONE / 2;
        } else if tier != NO_TIER {
            share = (height - (tier << view.tier_shift)) >> (view.tier_shift - 16u);
        }
        light = vec3i(light.yz, word_between(facing.light, share));
    }
    return light;
}
