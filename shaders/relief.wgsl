// Relief: normal maps, which only the smooth finish has. A texel is brighter for tilting toward the light.
//
// A slant is where the light comes from, across and down a texture, of 256. It is found once for each ramp.

// `mapped` is what the light map's lean holds for a point of the plane.
fn plane_slant(mapped: vec3i) -> vec2i {
    return ((mapped.xy + 128) >> vec2u(8u)) - UPRIGHT;
}

// The light is taken to come from above if it is brighter there than below.
fn upright_slant(span: Span, y: i32) -> vec2i {
    let share = clamp(span.base + mul16(row_tangent(y), span.rate), 0, ONE);
    let above = dot(light_between(light_of(span), min(share + ONE / 4, ONE)), vec3i(1));
    let below = dot(light_between(light_of(span), max(share - ONE / 4, 0)), vec3i(1));
    return vec2i(span.lean, clamp(ratio(below - above, below + above) >> 6u, -256, 256));
}

// A light, changed by a texel of a normal map, in which green is up.
fn with_relief(light: vec3i, normal: u32, slant: vec2i) -> vec3i {
    let tilt = (channels(normal).xy - 128) * vec2i(1, -1);
    let gain = clamp(256 + (dot(tilt, slant) >> 7u), 64, 448);
    return min((light * gain + 256) >> vec3u(9u), vec3i(MOST_LIGHT >> 1u)) << vec3u(1u);
}

// How far a span's normal map lies from its texture, or 0 if it has none or the light has no direction.
fn relief_of(span: Span) -> i32 {
    return select(0, i32(about(span.texture, RELIEF)), view.classic == 0 && span.kind < GLOWING);
}

fn slant_at(column: Column, span: Span, y: i32) -> vec2i {
    if is_plane(span) {
        return plane_slant(light_at(span, plane_point(column, span, y).xy, LEAN));
    }
    return upright_slant(span, y);
}
