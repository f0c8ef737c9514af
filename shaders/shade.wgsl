// Shade: a thread paints one column of one screen tile. The spans come first, then panes and sprites from back to front.

fn span_slot(column: Column, index: i32) -> i32 {
    return select(index + MAX_SPANS - column.spans, index, index < column.uppers);
}

// The number, from the top, of the span that holds a row.
fn span_holding(x: i32, column: Column, y: i32) -> i32 {
    var first = 0;
    var last = column.spans - 1;
    while first < last {
        let middle = (first + last) >> 1u;
        if rays[x].spans[span_slot(column, middle)].bottom > y {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

fn knot_at(column: Column, span: Span, y: i32, upright: bool) -> Knot {
    if !upright && is_plane(span) {
        let point = plane_point(column, span, y);
        return plane_knot(column, y, point, light_at(point.xy, span.kind & CEILING));
    }
    return upright_knot(column, span, y);
}

// Paints a span's rows from `top` to just above `bottom`. What is see-through is always upright.
fn paint(x: i32, column: Column, span: Span, top: i32, bottom: i32, see_through: bool) {
    var y = top;
    var a = knot_at(column, span, y, see_through);
    while y < bottom {
        let end = min((y | (view.stride - 1)) + 1, bottom);
        let knot_row = min(end, span.bottom - 1);
        let b = knot_at(column, span, knot_row, see_through);
        var ramp = ramp_between(a, b, knot_row - y);
        let entry = table_entry(ramp, span, a);
        ramp = textured(ramp, atlas_word(entry), atlas_word(entry + 1));
        loop {
            let texel = atlas_word(texel_address(ramp));
            let rgb = lit(texel, ramp.light);
            let pixel = y * view.size.x + x;
            if see_through {
                frame[pixel] = over(rgb, i32(texel >> 24u), frame[pixel]);
            } else {
                frame[pixel] = pixel_of(rgb);
            }
            ramp = next_row(ramp);
            y++;
            if y >= end {
                break;
            }
        }
        a = b;
    }
}

// The rows of a span that lie behind a depth.
fn rows_behind(span: Span, depth: i32) -> vec2i {
    var rows = vec2i(span.top, select(span.top, span.bottom, depth < span.far));
    if depth > span.near && depth < span.far {
        let row = row_below(view.eye.z + span.base + mul16(span.rate, depth), depth);
        rows = select(vec2i(max(row, span.top), span.bottom), vec2i(span.top, min(row, span.bottom)), span.kind == FLOOR);
    }
    return rows;
}

// A sprite's slice of a column, cut to the rows of this tile in which nothing is in front of it.
// Depth rises from a column's top to its far end and then falls, so those rows are all in one piece.
fn slice_of(sprite: Sprite, x: i32, column: Column, first: i32, bottom: i32) -> Span {
    var shown = vec2i(FAR, 0);
    var more = x >= sprite.left && x < sprite.right;
    for (var index = first; more; index++) {
        let span = rays[x].spans[span_slot(column, index)];
        let rows = rows_behind(span, sprite.span.near);
        if rows.x < rows.y {
            shown = vec2i(min(shown.x, rows.x), rows.y);
        }
        more = span.bottom < bottom;
    }
    var slice = sprite.span;
    slice.top = max(slice.top, shown.x);
    slice.bottom = min(slice.bottom, shown.y);
    slice.u = clamp(slice.u + mul16(column.side, sprite.u_rate), 0, FRACTION);
    return slice;
}

@compute @workgroup_size(TILE)
fn shade(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let x = i32(id.x);
    if x >= view.size.x {
        return;
    }
    let top = i32(tile.y) * TILE;
    let bottom = min(top + TILE, view.size.y);
    let column = rays[x].column;
    let first = span_holding(x, column, top);
    for (var index = first; ; index++) {
        let span = rays[x].spans[span_slot(column, index)];
        paint(x, column, span, max(span.top, top), min(span.bottom, bottom), false);
        if span.bottom >= bottom {
            break;
        }
    }

    let bin = i32(tile.y) * view.tiles_across + i32(tile.x);
    var sprites_left = select(0, bins[bin].count, view.sprites > 0);
    var panes_left = column.panes;
    while sprites_left + panes_left > 0 {
        let sprite = bins[bin].items[max(sprites_left - 1, 0)];
        let pane = max(panes_left - 1, 0);
        var span: Span;
        if panes_left == 0 || (sprites_left > 0 && sprites[sprite].span.near > rays[x].panes[pane].near) {
            span = slice_of(sprites[sprite], x, column, first, bottom);
            sprites_left--;
        } else {
            span = rays[x].panes[pane];
            panes_left--;
        }
        if max(span.top, top) < min(span.bottom, bottom) {
            paint(x, column, span, max(span.top, top), min(span.bottom, bottom), true);
        }
    }
}

// The least that any frame costs: the same threads as `shade`, writing one constant to every pixel.
@compute @workgroup_size(TILE)
fn fill(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let x = i32(id.x);
    if x >= view.size.x {
        return;
    }
    let top = i32(tile.y) * TILE;
    for (var y = top; y < min(top + TILE, view.size.y); y++) {
        frame[y * view.size.x + x] = 0x404040u;
    }
}
