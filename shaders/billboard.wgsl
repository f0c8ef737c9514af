// A billboard is a sprite that faces the eye, made ready to paint. Its rows fall into stripes, each of which has one row of
// texels and one light. So a column has one colour for a stripe, however many pixels high that is.

// Whether sprites are billboards in this frame. If their light differs across them, or their texels are blended, they are
// painted as any span is.
fn has_billboards() -> bool {
    return (view.flashlight == 0) & (view.finish != SMOOTH);
}

fn billboard_at(index: i32) -> Billboard {
    let a = textureLoad(billboards, record_place(index, 4, 0));
    let b = textureLoad(billboards, record_place(index, 4, 1));
    let c = textureLoad(billboards, record_place(index, 4, 2));
    let d = textureLoad(billboards, record_place(index, 4, 3));
    return Billboard(a.x, a.y, a.z, a.w, b.xy, b.zw, c.x, c.y, c.z, c.w, d.xyz, d.w);
}

fn put_billboard(index: i32, board: Billboard) {
    textureStore(billboards_out, record_place(index, 4, 0), vec4i(board.columns, board.rows, board.depth, board.scale));
    textureStore(billboards_out, record_place(index, 4, 1), vec4i(board.uv, board.uv_step));
    textureStore(billboards_out, record_place(index, 4, 2), vec4i(board.start, board.size, board.stripe_bits, board.half_stripe));
    textureStore(billboards_out, record_place(index, 4, 3), vec4i(board.light, board.haze));
}

// Its first pixel and the one past its last.
fn pixels_of(board: Billboard) -> vec4i {
    return vec4i(halves(board.columns), halves(board.rows)).xzyw;
}

fn halves(pair: i32) -> vec2i {
    return vec2i(pair & FRACTION, pair >> 16u);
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

// The bits that a billboard's places have after the point, if its picture has this size.
fn texel_bits(size: vec2i) -> vec2u {
    return vec2u(PLACE_BITS - firstLeadingBit(size));
}

// A pixel's place in a sprite's picture, which has this size.
fn place_in_picture(sprite: Sprite, at: vec2i, size: vec2i) -> vec2i {
    let share = vec2i(across(sprite, column_tangent(at.x)), upright_knot(Column(), sprite.span, at.y).uv.y);
    return share * (size << (texel_bits(size) - 16u));
}

// That of a sprite that has its light. For a decal, or if there are no billboards, only the first four fields mean anything.
fn billboard_of(sprite: Sprite) -> Billboard {
    let span = sprite.span;
    let level = level_at(table_entry(span.texture, span.footprint));
    // All the parts of a sprite step from the corner of the whole, so that their texels meet.
    let corner = sprite.across & vec2i(FRACTION);
    let far_corner = (sprite.across >> vec2u(16u)) - 1;
    let first = place_in_picture(sprite, corner, level.size);
    let way = max(place_in_picture(sprite, far_corner, level.size) - first, vec2i(0));
    let steps = max(far_corner - corner, vec2i(1));
    let step = vec2i(quotient(way.x, steps.x), quotient(way.y, steps.y));
    let height = step.y * (span.bottom - 1 - span.top);
    let top = billboard_knot(span, span.top);
    let middle = billboard_knot(span, (span.top + span.bottom - 1) >> 1u);
    let bottom = billboard_knot(span, span.bottom - 1);
    let change = 2 * strongest(max(abs(middle.light - top.light), abs(bottom.light - middle.light)));
    let fewest_stripes = 1 + quotient(change, FAINTEST_STEP + (strongest(middle.light) >> UNSEEN_STEP_BITS));
    let stripe_bits = firstLeadingBit(clamp(quotient(height, fewest_stripes), 1, 1 << texel_bits(level.size).y));
    return Billboard(
        sprite.left | (sprite.right << 16u),
        span.top | (span.bottom << 16u),
        sprite.nearest,
        select(0, scale_at(span.near), sprite.placing == FACING && has_billboards()),
        first + (vec2i(sprite.left, span.top) - corner) * step,
        step,
        level.start,
        level.size.x | (level.size.y << 16u),
        stripe_bits,
        quotient(1 << 27u, (height >> u32(stripe_bits)) + 1),
        vec3i(light_word(top), light_word(middle), light_word(bottom)),
        i32(pixel_of(lit(view.fog, vec3i(shares_of(top).w)))),
    );
}

// A row's place down the billboard's picture.
fn place_at(board: Billboard, y: i32) -> i32 {
    return board.uv.y + (y - halves(board.rows).x) * board.uv_step.y;
}

// What all the stripes of a billboard's column are painted with.
struct BillboardColumn {
    // Where the atlas has the column's first texel.
    texels: i32,
    width: i32,
    row_bits: u32,
    // The light at its first row, its middle and its last.
    top: vec3i,
    middle: vec3i,
    bottom: vec3i,
    // The fog's colour, times the share of a pixel that is fog.
    haze: vec3i,
}

fn column_of(board: Billboard, x: i32) -> BillboardColumn {
    let size = halves(board.size);
    let haze = channels(u32(board.haze));
    return BillboardColumn(
        board.start + ((board.uv.x + (x - halves(board.columns).x) * board.uv_step.x) >> texel_bits(size).x),
        size.x,
        texel_bits(size).y,
        unpack_light(u32(board.light.x)),
        unpack_light(u32(board.light.y)),
        unpack_light(u32(board.light.z)),
        vec3i(share_of(haze.r), share_of(haze.g), share_of(haze.b)),
    );
}

// The texel of the stripe that has a place, lit and in its fog. Its top byte is how much shows through it, of 255.
fn stripe_colour(board: Billboard, column: BillboardColumn, place: i32) -> u32 {
    let texel = atlas_word(column.texels + (place >> column.row_bits) * column.width);
    let stripe = (place >> u32(board.stripe_bits)) - (board.uv.y >> u32(board.stripe_bits));
    let share = min(((2 * stripe + 1) * board.half_stripe) >> 12u, ONE);
    let light = min(curve_at(column.top, column.middle, column.bottom, share) >> vec3u(16u - SHARE_BITS), vec3i(MOST_LIGHT));
    let rgb = lit(channels(texel), light) + lit(vec3i(i32(texel >> 24u)), column.haze);
    return pixel_of(rgb) | (~texel & 0xff000000u);
}

// Lays four stripes' colours over four pixels. It works on red and blue at once, and rounds what shows through up, so that
// a texel of nothing leaves a pixel as it is. The CPU's `Coat::over` takes away the rest, rounded down, which is the same.
fn colours_over(colours: vec4u, below: vec4u) -> vec4u {
    const PAIR = vec4u(0xff00ffu);
    const GREEN = vec4u(0xff00u);
    let kept = colours >> vec4u(24u);
    let pair = ((((below & PAIR) * kept + PAIR) >> vec4u(8u)) & PAIR) + (colours & PAIR);
    let green = ((((below & GREEN) * kept + GREEN) >> vec4u(8u)) & GREEN) + (colours & GREEN);
    let carries = pair & vec4u(0x1000100u);
    return ((pair | (carries - (carries >> vec4u(8u)))) & PAIR) | min(green, GREEN);
}

// Lays some rows of a column over the frame, one by one. There is at least one.
fn paint_billboard(board: Billboard, x: i32, top: i32, bottom: i32) {
    let column = column_of(board, x);
    var y = top;
    loop {
        let colour = stripe_colour(board, column, place_at(board, y));
        frame[pixel_at(x, y)] = colours_over(vec4u(colour), vec4u(frame[pixel_at(x, y)])).x;
        y++;
        if y >= bottom {
            break;
        }
    }
}
