// Present: stretches the finished frame over a window's surface, and keeps its bytes as they are.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}

// One triangle that covers the surface.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let share = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return Corner(vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0), share);
}

fn finished_colour(share: vec2f) -> vec3f {
    let at = min(vec2i(share * vec2f(view.size)), view.size - 1);
    return vec3f(channels(finished_frame[pixel_at(at.x, at.y)])) / 255.0;
}

@fragment
fn present(corner: Corner) -> @location(0) vec4f {
    return vec4f(finished_colour(corner.share), 1.0);
}

// An sRGB surface encodes what it is given, so it is given the bytes decoded.
@fragment
fn present_srgb(corner: Corner) -> @location(0) vec4f {
    let encoded = finished_colour(corner.share);
    return vec4f(select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045)), 1.0);
}
