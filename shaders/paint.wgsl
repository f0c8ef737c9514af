// Paint: the pixels of one span, from knot to knot.

// Whether anything may be seen through that is not upright.
fn hangs_planes(finish: i32) -> bool {
    return finish >= WET || SHAPED || MARKED;
}

fn knot_at(column: Column, span: Span, y: i32, headroom: i32, upright: bool, finish: i32) -> Knot {
    var knot: Knot;
    if !upright && is_plane(span) {
        let point = plane_point(column, span, y);
        knot = plane_knot(column, y, point, light_at(span, point.xy, span.light_high & LAYER));
        if SHAPED || MARKED {
            knot = fitted(knot, span);
        }
    } else {
        knot = upright_knot(column, span, y);
    }
    knot = within_headroom(knot, headroom);
    if finish != PLAIN {
        knot = fogged(knot);
    }
    return knot;
}

// `offset` leads from a texture to its normal map.
fn smooth_texel(uv: vec2u, level: Level, span: Span, offset: i32) -> u32 {
    if view.sharp != 0 {
        return atlas_word(texel_address(uv, level) + offset);
    }
    let at = texel_addresses(uv, level, span) + offset;
    return filtered(uv, level, vec4u(atlas_word(at.x), atlas_word(at.y), atlas_word(at.z), atlas_word(at.w)));
}

// What is the same for all the pixels of a ramp.
struct Brush {
    level: Level,
    // How far the texture's normal map lies from it, and where the light comes from.
    relief: i32,
    slant: vec2i,
    glows: u32,
    // A software adapter would fetch these again for each pixel.
    fog: vec3i,
    top_pixel: i32,
    strip: i32,
}

// The texel at a ramp's first row.
fn texel_at(brush: Brush, ramp: Ramp, span: Span, finish: i32) -> u32 {
    if finish == SMOOTH {
        return smooth_texel(ramp.uv, brush.level, span, 0);
    }
    return atlas_word(texel_address(ramp.uv, brush.level));
}

// The colour that the texel has there, and as w its opacity.
fn colour_at(brush: Brush, ramp: Ramp, texel: u32, span: Span, see_through: bool, finish: i32) -> vec4i {
    var light = ramp.light.rgb;
    if finish == SMOOTH && brush.relief != 0 {
        light = with_relief(light, smooth_texel(ramp.uv, brush.level, span, brush.relief), brush.slant);
    }
    var rgb = lit(channels(texel), light);
    if finish != PLAIN && see_through {
        rgb = seen_through(texel, light, ramp.light.w, brush.fog);
    } else if finish != PLAIN {
        rgb = opaque(texel, light, ramp.light.w, brush.fog, brush.glows);
    }
    return vec4i(rgb, i32(texel >> 24u));
}

fn put_colour(brush: Brush, y: i32, colour: vec4i, see_through: bool) {
    let pixel = brush.top_pixel + y * brush.strip;
    if see_through {
        lay_over(pixel, colour.rgb, colour.a);
    } else {
        frame[pixel] = pixel_of(colour.rgb);
    }
}

// Paints a ramp's rows. Unless each takes several texels, it goes two at a time, so that it waits for both texels at once.
fn paint_ramp(brush: Brush, ramp: Ramp, span: Span, top: i32, bottom: i32, see_through: bool, finish: i32) {
    let at_a_time = select(2, 1, finish == SMOOTH);
    var y = top;
    loop {
        let upper = ramp_after(ramp, y - top);
        let lower = ramp_after(upper, 1);
        let upper_texel = texel_at(brush, upper, span, finish);
        let lower_texel = texel_at(brush, lower, span, finish);
        let upper_colour = colour_at(brush, upper, upper_texel, span, see_through, finish);
        let lower_colour = colour_at(brush, lower, lower_texel, span, see_through, finish);
        put_colour(brush, y, upper_colour, see_through);
        if at_a_time == 2 && y + 1 < bottom {
            put_colour(brush, y + 1, lower_colour, see_through);
        }
        y += at_a_time;
        if y >= bottom {
            break;
        }
    }
}

// Paints a span's rows from `top` to just above `bottom`. There is at least one.
fn paint(x: i32, column: Column, span: Span, top: i32, bottom: i32, see_through: bool, finish: i32) {
    let relief = select(0, relief_of(span), finish == SMOOTH);
    var brush = Brush(Level(), relief, vec2i(0), about(span.texture, GLOWS), view.fog, pixel_at(x, 0), view.strip);
    let headroom = i32(about(span.texture, HEADROOM));
    // This is known when the shader is compiled. All of an upright has one size of its texture.
    let upright = see_through && !hangs_planes(finish);
    let of_plane = !upright && is_plane(span);
    if upright {
        brush.level = level_at(table_entry(span.texture, span.footprint));
    }
    var y = top;
    // Only what is seen through starts between two knots, where something hides the rest of it.
    var first = select(top, max(top & -stride_at(top, of_plane), span.top), see_through);
    var a = knot_at(column, span, first, headroom, upright, finish);
    loop {
        let next = (y | (stride_at(y, of_plane) - 1)) + 1;
        let end = min(next, bottom);
        let knot_row = min(next, span.bottom - 1);
        let b = knot_at(column, span, knot_row, headroom, upright, finish);
        let per_row = quotient(ONE, max(knot_row - first, 1));
        var ramp = ramp_between(a, b, per_row);
        if see_through {
            ramp = ramp_after(ramp, y - first);
        }
        if !upright {
            brush.level = level_at(table_entry(span.texture, select(span.footprint, plane_footprint(a, b, per_row), of_plane)));
        }
        if relief != 0 {
            brush.slant = slant_at(column, span, first);
        }
        paint_ramp(brush, ramp, span, y, end, see_through, finish);
        y = end;
        a = b;
        first = y;
        if y >= bottom {
            break;
        }
    }
}
