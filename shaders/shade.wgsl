// Shade: a thread paints one column of one screen tile. The spans come first, then decals, then panes and sprites
// from back to front.
//
// Each finish has an entry point of its own, so that what it leaves out costs nothing.

// Where a column has a span, by its number from the top.
fn span_index(x: i32, column: Column, number: i32) -> i32 {
    return ray_index(x, select(number + this_round.spans - column.spans, number, number < column.uppers));
}

// The number, from the top, of the span that holds a row.
fn span_holding(x: i32, column: Column, y: i32) -> i32 {
    var first = 0;
    var last = column.spans - 1;
    while first < last {
        let middle = (first + last) >> 1u;
        if rays.spans[span_index(x, column, middle)].bottom > y {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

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

fn table_words(ramp: Ramp, span: Span, a: Knot) -> vec2u {
    let entry = table_entry(ramp, span, a);
    return vec2u(atlas_word(entry), atlas_word(entry + 1));
}

// `offset` leads from a texture to its normal map.
fn smooth_texel(ramp: Ramp, span: Span, offset: i32) -> u32 {
    if view.sharp != 0 {
        return atlas_word(texel_address(ramp) + offset);
    }
    let at = texel_addresses(ramp, span) + offset;
    return filtered(ramp, vec4u(atlas_word(at.x), atlas_word(at.y), atlas_word(at.z), atlas_word(at.w)));
}

// Paints a span's rows from `top` to just above `bottom`.
fn paint(x: i32, column: Column, span: Span, top: i32, bottom: i32, see_through: bool, finish: i32) {
    let relief = select(0, relief_of(span), finish == SMOOTH);
    // A software adapter would fetch these again for each pixel.
    let fog = view.fog;
    let width = view.size.x;
    let headroom = i32(about(span.texture, HEADROOM));
    var y = top;
    // This is known when the shader is compiled. All of an upright has one size of its texture.
    let upright = see_through && !hangs_planes(finish);
    var a = knot_at(column, span, y, headroom, upright, finish);
    var size = table_words(Ramp(), span, a);
    while y < bottom {
        let end = min((y | (view.stride - 1)) + 1, bottom);
        let knot_row = min(end, span.bottom - 1);
        let b = knot_at(column, span, knot_row, headroom, upright, finish);
        var ramp = ramp_between(a, b, knot_row - y);
        if !upright {
            size = table_words(ramp, span, a);
        }
        ramp = textured(ramp, size.x, size.y);
        var slant = vec2i(0);
        if relief != 0 {
            slant = slant_at(column, span, y);
        }
        loop {
            var texel: u32;
            var shown = ramp;
            if finish == SMOOTH {
                texel = smooth_texel(ramp, span, 0);
                if relief != 0 {
                    shown = with_relief(ramp, smooth_texel(ramp, span, relief), slant);
                }
            } else {
                texel = atlas_word(texel_address(ramp));
            }
            let rgb = select(richly_lit(texel, shown, fog, see_through), lit(texel, ramp.light), finish == PLAIN);
            let pixel = y * width + x;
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

// A part of a sprite, and the number of the span from which to look for its next part: -1 if it has none.
struct Slice {
    span: Span,
    next: i32,
}

// A run of this tile's rows in which a sprite shows, from those of one span on. There are several where a floor or a
// prism is before its middle. A decal has a part for each span.
fn slice_of(sprite: Sprite, x: i32, column: Column, first: i32, bottom: i32) -> Slice {
    let is_decal = MARKED && sprite.placing >= ON_WALL;
    var run = vec2i(FAR, 0);
    var next = first;
    var span: Span;
    // It has no `break`, since Mesa's GL driver gets one wrong here.
    var more = true;
    while more {
        span = rays.spans[span_index(x, column, next)];
        let lain_on = select(vec2i(0), vec2i(span.top, span.bottom), lies_on(sprite, span));
        let rows = select(rows_behind(span, sprite.span.near), lain_on, sprite.placing == SHADOW);
        let apart = rows.x < rows.y && run.x < run.y && run.y < rows.x;
        run = select(run, vec2i(min(run.x, rows.x), rows.y), rows.x < rows.y && !apart);
        next = select(select(-1, next + 1, span.bottom < bottom), next, apart);
        more = !apart && next >= 0 && !is_decal;
    }
    var slice = sprite.span;
    slice.top = max(slice.top, run.x);
    slice.bottom = min(slice.bottom, run.y);
    slice.u = clamp(slice.u + mul16(column.side, sprite.u_rate), 0, FRACTION);
    if is_decal && sprite.placing == ON_WALL {
        slice = wall_piece(sprite, column, span);
    } else if is_decal {
        slice = plane_piece(sprite, column, span);
    }
    return Slice(slice, next);
}

// A pane without some of its farthest rows.
fn rest_of(pane: Span, done: i32) -> Span {
    var rest = pane;
    rest.top += select(0, done, pane.kind == FLOOR);
    rest.bottom -= select(done, 0, pane.kind == FLOOR);
    return rest;
}

// Lays the round's sprites over a column of a tile, from back to front, and with them the panes that they are among.
fn composite(x: i32, column: Column, first: i32, rows: vec2i, bin: i32, start: Progress, finish: i32) -> Progress {
    var left = start;
    // The first span that the sprite in hand has yet to be laid over.
    var next = first;
    // A round that runs out of panes is repeated.
    let spared = max(left.panes - ROUND_PANES, 0);
    while left.sprites > 0 || (left.panes > 0 && this_round.closes != 0) {
        // Most of a crowded tile's sprites miss any one column, and this passes them far faster than a whole turn.
        var sprite = 0;
        for (; left.sprites > 0; left.sprites--) {
            sprite = bins[bin].items[left.sprites - 1];
            if x >= sprites[sprite].left && x < sprites[sprite].right {
                break;
            }
        }
        let ended = left.sprites == 0 && (left.panes == 0 || this_round.closes == 0);
        if ended || (spared > 0 && left.panes == spared) {
            break;
        }
        let pane = ray_index(x, this_round.spans + max(left.panes - 1, 0));
        let depth = select(-FAR, select(FAR, sprites[sprite].span.near, sprites[sprite].placing == FACING), left.sprites > 0);
        let is_elsewhere = rays.spans[pane].bottom <= rows.x || rays.spans[pane].top >= rows.y;
        var span = Span();
        if left.panes > 0 && (rays.spans[pane].near >= depth || is_elsewhere) {
            span = rest_of(rays.spans[pane], left.rows);
            left.panes--;
            left.rows = 0;
        } else {
            if hangs_planes(finish) && left.panes > 0 {
                span = rest_of(rays.spans[pane], left.rows);
                let behind = rows_behind(span, depth);
                span.top = behind.x;
                span.bottom = behind.y;
            }
            if span.top < span.bottom {
                left.rows += span.bottom - span.top;
            } else {
                let slice = slice_of(sprites[sprite], x, column, next, rows.y);
                span = slice.span;
                next = select(slice.next, first, slice.next < 0);
                left.sprites -= i32(slice.next < 0);
            }
        }
        if max(span.top, rows.x) < min(span.bottom, rows.y) {
            paint(x, column, span, max(span.top, rows.x), min(span.bottom, rows.y), true, finish);
        }
    }
    return left;
}

fn shade_column(thread: vec3u, finish: i32) {
    let x = this_round.left + i32(thread.x);
    if x >= this_round.right {
        return;
    }
    let top = i32(thread.y) * TILE;
    let bottom = min(top + TILE, view.size.y);
    let column = rays.columns[x];
    let first = span_holding(x, column, top);
    for (var index = first; this_round.opens != 0; index++) {
        let span = rays.spans[span_index(x, column, index)];
        paint(x, column, span, max(span.top, top), min(span.bottom, bottom), false, finish);
        if span.bottom >= bottom {
            break;
        }
    }

    let bin = i32(thread.y) * view.tiles_across + x / TILE;
    var left = Progress(0, column.panes, 0);
    if this_round.opens == 0 {
        left = bins[bin].progress[x & (TILE - 1)];
    }
    if this_round.repeats == 0 {
        left.sprites = select(0, bins[bin].count, this_round.items > 0);
    }
    left = composite(x, column, first, vec2i(top, bottom), bin, left, finish);
    if this_round.more != 0 {
        bins[bin].progress[x & (TILE - 1)] = left;
    }
}

@compute @workgroup_size(TILE)
fn shade_plain(@builtin(global_invocation_id) id: vec3u) {
    shade_column(id, PLAIN);
}

@compute @workgroup_size(TILE)
fn shade_rich(@builtin(global_invocation_id) id: vec3u) {
    shade_column(id, RICH);
}

@compute @workgroup_size(TILE)
fn shade_wet(@builtin(global_invocation_id) id: vec3u) {
    shade_column(id, WET);
}

@compute @workgroup_size(TILE)
fn shade_smooth(@builtin(global_invocation_id) id: vec3u) {
    shade_column(id, SMOOTH);
}

// The least that any frame costs: the same threads as in shading, writing one constant to every pixel.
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
