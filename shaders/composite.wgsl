// Composite: a thread lays decals over one column of one screen tile, and then panes and sprites from back to front. Only
// the slats that have any get threads. Billboards that are not among panes are left to `lay_billboards`.

// The rows of a span that lie behind a depth. If it is a plane, it passes that depth at `row`.
fn rows_past(span: Span, depth: i32, row: i32) -> vec2i {
    let cut = select(vec2i(max(row, span.top), span.bottom), vec2i(span.top, min(row, span.bottom)), span.kind == FLOOR);
    return select(vec2i(span.top), select(vec2i(span.top, span.bottom), cut, depth > span.near), depth < span.far);
}

// The rows of a span that lie behind a depth.
fn rows_behind(span: Span, depth: i32) -> vec2i {
    return rows_past(span, depth, row_below(view.eye.z + span.base + mul16(span.rate, depth), depth));
}

// The row of the eye's height, with SCALE_BITS after the point.
fn eye_row() -> i32 {
    return (middle_row() + mul16(view.pitch, view.focal)) >> (8u - SCALE_BITS);
}

// The pixels that a cell spans at some depth, with SCALE_BITS after the point.
fn scale_at(depth: i32) -> i32 {
    return clamp(div16(view.focal, depth) >> (8u - SCALE_BITS), 1, LARGEST_SCALE);
}

// The rows of a span that lie behind a sprite. With its scale at hand, this needs no division.
fn rows_behind_sprite(span: Span, eye_row: i32, depth: i32, scale: i32) -> vec2i {
    return rows_past(span, depth, (eye_row - mul16(span.base + mul16(span.rate, depth), scale)) >> SCALE_BITS);
}

// A part of a sprite, the rows in which it shows, and the number of the span from which to look for its next part: -1 if
// it has none.
struct Slice {
    span: Span,
    shown: vec2i,
    next: i32,
}

// A run of this tile's rows in which a sprite shows, from those of one span on. There are several where a floor or a
// prism is before its middle. A decal has a part for each span.
fn slice_of(sprite: Sprite, column: Column, first: i32, bottom: i32) -> Slice {
    let is_decal = MARKED && sprite.placing >= ON_WALL;
    var run = vec2i(FAR, 0);
    var next = first;
    let scale = scale_at(sprite.span.near);
    var span: Span;
    loop {
        span = span_at(place_of(column, next));
        let lain_on = select(vec2i(0), vec2i(span.top, span.bottom), lies_on(sprite, span));
        let rows = select(rows_behind_sprite(span, eye_row(), sprite.span.near, scale), lain_on, sprite.placing == SHADOW);
        let apart = rows.x < rows.y && run.x < run.y && run.y < rows.x;
        run = select(run, vec2i(min(run.x, rows.x), rows.y), rows.x < rows.y && !apart);
        next = select(select(-1, next + 1, span.bottom < bottom), next, apart);
        // With a plain `break`, Mesa's GL driver would lose `span`.
        continuing {
            break if apart || next < 0 || is_decal;
        }
    }
    var slice = sprite.span;
    let shown = select(run, vec2i(slice.top, slice.bottom), is_decal);
    slice.u = across(sprite, column.side);
    if is_decal && sprite.placing == ON_WALL {
        slice = wall_piece(sprite, column, span);
    } else if is_decal {
        slice = plane_piece(sprite, column, span);
    }
    return Slice(slice, shown, next);
}

// A pane without some of its farthest rows.
fn rest_of(pane: Span, done: i32) -> Span {
    var rest = pane;
    rest.top += select(0, done, pane.kind == FLOOR);
    rest.bottom -= select(done, 0, pane.kind == FLOOR);
    return rest;
}

// Whether a column has nothing more to paint in this round, which leaves so many of its panes to a later one.
fn is_done(left: Progress, spared: i32) -> bool {
    let ended = left.sprites == 0 && (left.panes == 0 || this_round.closes == 0);
    return ended || (spared > 0 && left.panes == spared);
}

// Lays the round's sprites over a column of a tile, from back to front, and with them the panes that they are among. It
// leaves out the first `skipped` of its bin.
fn composite(task: Task, column: Column, skipped: i32, start: Progress, finish: i32) -> Progress {
    let x = task.x;
    let rows = task.rows;
    let first = span_holding(column, rows.x);
    var left = start;
    // The first span that the sprite in hand has yet to be laid over.
    var next = first;
    // A round that runs out of panes is repeated.
    let spared = max(left.panes - ROUND_PANES, 0);
    loop {
        // Most of a crowded tile's sprites miss any one column, and this passes them far faster than a whole turn.
        var index = 0;
        for (; left.sprites > 0; left.sprites--) {
            index = bins[task.bin].items[skipped + left.sprites - 1];
            let tried = sprite_at(index);
            if x >= tried.left && x < tried.right {
                break;
            }
        }
        if is_done(left, spared) {
            break;
        }
        var sprite = Sprite();
        if left.sprites > 0 {
            sprite = sprite_at(index);
        }
        let depth = select(-FAR, select(FAR, sprite.span.near, sprite.placing == FACING), left.sprites > 0);
        var span = Span();
        if left.panes > 0 {
            span = span_at(shelf.spans + left.panes - 1);
        }
        let rest = rest_of(span, left.rows);
        var shown = vec2i(0);
        var is_billboard = false;
        if left.panes > 0 && (span.near >= depth || span.bottom <= rows.x || span.top >= rows.y) {
            shown = vec2i(rest.top, rest.bottom);
            left.panes--;
            left.rows = 0;
        } else {
            if hangs_planes(finish) && left.panes > 0 {
                shown = rows_behind(rest, depth);
            }
            if shown.x < shown.y {
                left.rows += shown.y - shown.x;
            } else {
                let slice = slice_of(sprite, column, next, rows.y);
                span = slice.span;
                shown = slice.shown;
                is_billboard = (finish != SMOOTH) & has_billboards() & (sprite.placing == FACING);
                next = select(slice.next, first, slice.next < 0);
                left.sprites -= i32(slice.next < 0);
            }
        }
        let top = max(max(span.top, shown.x), rows.x);
        let bottom = min(min(span.bottom, shown.y), rows.y);
        if (top < bottom) & is_billboard {
            paint_billboard(billboard_at(index), x, top, bottom);
        } else if top < bottom {
            paint(x, column, span, top, bottom, true, finish);
        }
        if is_done(left, spared) {
            break;
        }
    }
    return left;
}

fn composite_column(group: vec3u, thread: u32, finish: i32) {
    let task = task_of(PAINT_LIST, group, thread);
    let bin = task.bin;
    let x = task.x;
    if bin < 0 || x < this_round.left || x >= this_round.right {
        return;
    }
    take_column(x);
    let column = column_at(x);
    let has_panes = ((bins[bin].pane_slats >> slat_of(x)) & 1u) != 0u;
    var left = Progress(0, select(0, column.panes, has_panes), 0);
    // A slat with panes is in every round. Any other has nothing left over.
    if this_round.opens == 0 && has_panes {
        left = bins[bin].progress[x & (TILE - 1)];
    }
    let skipped = select(bins[bin].billboards, 0, has_panes);
    if this_round.repeats == 0 {
        left.sprites = bins[bin].count - skipped;
    }
    left = composite(task, column, skipped, left, finish);
    if this_round.more != 0 {
        bins[bin].progress[x & (TILE - 1)] = left;
    }
}

@compute @workgroup_size(TILE)
fn composite_plain(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    composite_column(group, thread, PLAIN);
}

@compute @workgroup_size(TILE)
fn composite_rich(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    composite_column(group, thread, RICH);
}

@compute @workgroup_size(TILE)
fn composite_wet(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    composite_column(group, thread, WET);
}

@compute @workgroup_size(TILE)
fn composite_smooth(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    composite_column(group, thread, SMOOTH);
}
