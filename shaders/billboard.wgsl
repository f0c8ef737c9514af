// A billboard is a sprite that faces the eye, made ready to paint. Its rows fall into bands, each of which has one row of
// texels and one light. So a column has one colour for a band, however many pixels high that is.

// Whether sprites are billboards in this frame. If their light differs across them, or their texels are blended, they are
// painted as any span is.
fn has_billboards() -> bool {
    return (view.flashlight == 0) & (view.finish != SMOOTH);
}

fn billboard_place(index: i32, quarter: i32) -> vec2i {
    return vec2i((index & (BILLBOARD_ROW - 1)) * 4 + quarter, i32(u32(index) / u32(BILLBOARD_ROW)));
}

fn billboard_at(index: i32) -> Billboard {
    let a = textureLoad(billboards, billboard_place(index, 0));
    let b = textureLoad(billboards, billboard_place(index, 1));
    let c = textureLoad(billboards, billboard_place(index, 2));
    let d = textureLoad(billboards, billboard_place(index, 3));
    return Billboard(a.x, a.y, a.z, a.w, b.xy, b.zw, c.x, c.y, c.z, c.w, d.xyz, d.w);
}

fn put_billboard(index: i32, board: Billboard) {
    textureStore(billboards_out, billboard_place(index, 0), vec4i(board.columns, board.rows, board.depth, board.unused));
    textureStore(billboards_out, billboard_place(index, 1), vec4i(board.uv, board.uv_step));
    textureStore(billboards_out, billboard_place(index, 2), vec4i(board.start, board.width, board.band_bits, board.share_rate));
    textureStore(billboards_out, billboard_place(index, 3), vec4i(board.light, board.mist));
}

fn halves(pair: i32) -> vec2i {
    return vec2i(pair & FRACTION, pair >> 16u);
}

fn strongest(rgb: vec3i) -> i32 {
    return max(max(rgb.r, rgb.g), rgb.b);
}

fn billboard_knot(span: Span, y: i32) -> Knot {
    return fogged(within_headroom(upright_knot(Column(), span, y), i32(about(span.texture, HEADROOM))));
}

fn light_word(knot: Knot) -> i32 {
    return i32(pack_light((knot.light + 128) >> vec3u(8u)));
}

// A sprite's place across its picture in a column.
fn across(sprite: Sprite, side: i32) -> i32 {
    return clamp(sprite.span.u + mul16(side, sprite.u_rate), 0, FRACTION);
}

// That of a sprite that has its light.
fn billboard_of(sprite: Sprite) -> Billboard {
    let span = sprite.span;
    let level = level_at(table_entry(span.texture, span.footprint));
    let top = billboard_knot(span, span.top);
    let middle = billboard_knot(span, (span.top + span.bottom - 1) >> 1u);
    let bottom = billboard_knot(span, span.bottom - 1);
    let first = vec2i(across(sprite, column_tangent(sprite.left)), top.uv.y) * level.size;
    let last = vec2i(across(sprite, column_tangent(sprite.right - 1)), bottom.uv.y) * level.size;
    let way = max(last - first, vec2i(0));
    let steps = max(vec2i(sprite.right - sprite.left, span.bottom - span.top) - 1, vec2i(1));
    let change = 2 * strongest(max(abs(middle.light - top.light), abs(bottom.light - middle.light)));
    let bands = 1 + quotient(change, FAINTEST_STEP + (strongest(middle.light) >> UNSEEN_STEP_BITS));
    return Billboard(
        sprite.left | (sprite.right << 16u),
        span.top | (span.bottom << 16u),
        span.near,
        0,
        first,
        vec2i(quotient(way.x, steps.x), quotient(way.y, steps.y)),
        level.start,
        level.size.x,
        firstLeadingBit(clamp(quotient(way.y, bands), 1, ONE)),
        div16(ONE, way.y),
        vec3i(light_word(top), light_word(middle), light_word(bottom)),
        shares_of(top).w,
    );
}

// Where the atlas has the first texel of the billboard's column.
fn texel_column(board: Billboard, x: i32) -> i32 {
    return board.start + ((board.uv.x + (x - halves(board.columns).x) * board.uv_step.x) >> 16u);
}

// The band of each of some rows.
fn bands_at(board: Billboard, y: vec4i) -> vec4i {
    return (board.uv.y + (y - halves(board.rows).x) * board.uv_step.y) >> vec4u(u32(board.band_bits));
}

fn band_at(board: Billboard, y: i32) -> i32 {
    return bands_at(board, vec4i(y)).x;
}

// A band's texel in one column, lit and in its fog.
fn band_colour(board: Billboard, column: i32, band: i32, fog: vec3i) -> u32 {
    let middle = (band << u32(board.band_bits)) + ((1 << u32(board.band_bits)) >> 1u);
    let texel = atlas_word(column + (middle >> 16u) * board.width);
    let share = clamp(mul16(middle - board.uv.y, board.share_rate), 0, FRACTION);
    let light = as_shares(vec4i(light_between(board.light, share), 0)).rgb;
    return pixel_of(seen_through(texel, light, board.mist, fog)) | (texel & 0xff000000u);
}

// Lays some rows of a column over the frame, one by one. There is at least one.
fn paint_billboard(board: Billboard, x: i32, top: i32, bottom: i32) {
    var y = top;
    loop {
        let colour = band_colour(board, texel_column(board, x), band_at(board, y), view.fog);
        lay_over(pixel_at(x, y), channels(colour), i32(colour >> 24u));
        y++;
        if y >= bottom {
            break;
        }
    }
}
