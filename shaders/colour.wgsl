// The arithmetic of a pixel.

// Where the frame has a pixel. It is kept in strips of a few columns, so that a thread's rows lie close together.
fn pixel_at(x: i32, y: i32) -> i32 {
    return (x & -view.strip) * view.size.y + y * view.strip + (x & (view.strip - 1));
}

fn channels(pixel: u32) -> vec3i {
    return vec3i(vec3u(pixel >> 16u, pixel >> 8u, pixel) & vec3u(255u));
}

fn strongest(rgb: vec3i) -> i32 {
    return max(max(rgb.r, rgb.g), rgb.b);
}

fn pixel_of(rgb: vec3i) -> u32 {
    let fitted = min(rgb << vec3u(16u, 8u, 0u), vec3i(0xff0000, 0xff00, 0xff));
    return u32(fitted.r | fitted.g | fitted.b);
}

// Some share of a number, rounded.
fn times(number: i32, share: i32) -> i32 {
    return (number * share + WHOLE / 2) >> SHARE_BITS;
}

// A number of 255 as a share.
fn share_of(byte: i32) -> i32 {
    return (byte * 257) >> (16u - SHARE_BITS);
}

fn lit(colour: vec3i, light: vec3i) -> vec3i {
    return (colour * light + WHOLE / 2) >> vec3u(SHARE_BITS);
}

// Lays a colour that is already multiplied by its opacity, of 255, over a pixel of the frame. That is read only where it
// shows through, and written only where it changes.
fn lay_over(pixel: i32, rgb: vec3i, opacity: i32) {
    let changes = (rgb.r | rgb.g | rgb.b | opacity) != 0;
    var below = 0u;
    if changes && opacity != 255 {
        below = frame[pixel];
    }
    if changes {
        frame[pixel] = pixel_of(rgb + lit(channels(below), vec3i(share_of(255 - opacity))));
    }
}

// A texel of a wall or a floor, with fog and glow. In one that glows, what the opacity lacks is the least light that it has.
fn opaque(texel: u32, light: vec3i, mist: i32, fog: vec3i, glows: u32) -> vec3i {
    let glow = times(share_of(i32((~texel & glows) >> 24u)), WHOLE - mist);
    return lit(channels(texel), max(light, vec3i(glow))) + lit(fog, vec3i(mist));
}

// A texel that is seen through, with fog.
fn seen_through(texel: u32, light: vec3i, mist: i32, fog: vec3i) -> vec3i {
    return lit(channels(texel), light) + lit(fog, vec3i(times(share_of(i32(texel >> 24u)), mist)));
}
