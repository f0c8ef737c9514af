// Decal: the part of a span that a decal lies on, with the decal's picture in place of the span's own.

// A point's distance from a decal's middle to the right of its picture, and down a picture that lies level.
fn on_axes(decal: Sprite, offset: vec2i) -> vec2i {
    let down = select(perp(decal.across), -perp(decal.across), decal.placing == ON_CEILING);
    return vec2i(dot16(offset, decal.across), dot16(offset, down));
}

// The depths between which a ray is within `half` of a line, if it starts so far from that and moves at some rate.
fn depths_within(start: i32, rate: i32, half: i32) -> vec2i {
    let before = select(-start, start, rate < 0);
    return vec2i(ratio(before - half, abs(rate)), ratio(before + half, abs(rate)));
}

// Whether a span is the floor, or the ceiling, that a decal or a shadow lies on.
fn lies_on(decal: Sprite, span: Span) -> bool {
    let depth = dot16(decal.at.xy - view.eye.xy, view.forward);
    let nearest = min(max(depth, span.near), span.far);
    let reach = (decal.height + select(decal.width, 0, decal.placing == SHADOW)) >> 1u;
    let is_near = span.kind == select(FLOOR, CEILING, decal.placing == ON_CEILING) && abs(nearest - depth) <= reach;
    let height = span.base + mul16(span.rate, nearest) + view.eye.z;
    let on_a_slope = select(0, min((decal.width + decal.height) >> 1u, ONE / 2), (span.light_high & SLOPING) != 0);
    return is_near && abs(height - decal.at.z) <= on_a_slope + DECAL_REACH;
}

fn count_behind(span: Span, depth: i32) -> i32 {
    let rows = rows_behind(span, depth);
    return max(rows.y - rows.x, 0);
}

// For a decal on a floor or a ceiling.
fn plane_piece(decal: Sprite, column: Column, span: Span) -> Span {
    if !lies_on(decal, span) {
        return Span();
    }
    let start = on_axes(decal, view.eye.xy - decal.at.xy);
    let rate = on_axes(decal, column.direction);
    // Rounding must not carry a pixel over the picture's edge, to where it starts again.
    let across = depths_within(start.x, rate.x, (decal.width >> 1u) - (decal.width >> 8u));
    let down = depths_within(start.y, rate.y, (decal.height >> 1u) - (decal.height >> 8u));
    let near = max(across.x, down.x);
    let far = min(across.y, down.y);
    let from_near = count_behind(span, near);
    let from_far = count_behind(span, far);
    var piece = span;
    piece.top = select(span.bottom - from_near, span.top + from_far, span.kind == FLOOR);
    piece.bottom = piece.top + max(from_near - from_far, 0);
    piece.texture = decal.span.texture;
    piece.near = max(near, span.near);
    piece.far = min(far, span.far);
    piece.u = mul16(start.x, decal.u_rate) + ONE / 2;
    piece.v = mul16(start.y, decal.span.v_rate) + ONE / 2;
    piece.lean = mul16(rate.x, decal.u_rate);
    piece.v_rate = mul16(rate.y, decal.span.v_rate);
    piece.footprint = min(decal.u_rate, decal.span.v_rate);
    piece.light_high |= select(0, UNLIT, decal.span.kind == GLOWING);
    return piece;
}

// For a decal on a wall.
fn wall_piece(decal: Sprite, column: Column, span: Span) -> Span {
    let offset = on_axes(decal, scale2(column.direction, span.near) + view.eye.xy - decal.at.xy);
    if (span.kind != TILED && span.kind != PANEL) || abs(offset.x) >= (decal.width >> 1u) || abs(offset.y) > DECAL_REACH {
        return Span();
    }
    let foot = decal.at.z - (decal.height >> 1u);
    var piece = with_light(span, select(light_of(span), even_light(AS_PAINTED), decal.span.kind == GLOWING));
    piece.top = max(row_below(foot + decal.height, span.near), span.top);
    piece.bottom = min(row_below(foot, span.near), span.bottom);
    piece.kind = decal.span.kind;
    piece.texture = decal.span.texture;
    piece.u = clamp(mul16(offset.x, decal.u_rate) + ONE / 2, 0, FRACTION);
    piece.v = mul16(view.eye.z - foot, decal.span.v_rate);
    piece.v_rate = mul16(span.near, decal.span.v_rate);
    piece.footprint = mul16(span.footprint, min(decal.u_rate, decal.span.v_rate));
    return piece;
}
