// The rows of a column that are still to be filled.
//
// A window is a run of them, all of whose rays are in one space. Floors and steps narrow it from below, and ceilings from
// above. Whatever stands across its middle cuts it in two: the upper part is followed to its end, and then the lower.

struct Window {
    // Its first row, and the one after its last.
    top: i32,
    bottom: i32,
    // The place and the storey of its space.
    at: vec2i,
    storey: i32,
    // The depth that it has come to, and that at which it came into the space.
    near: i32,
    entered: i32,
    // Of the space's prisms that start at that very depth, the number of the last that it has met; or -1.
    last: i32,
    // 1 if it was inside a prism of glass as it came into the space.
    in_glass: i32,
}

struct Caster {
    column: Column,
    // How many windows wait their turn. Each is kept among the lower spans, in the place of those that it will have.
    waiting: i32,
    // 1 once it has found more than its shelf has places for. The host then casts the frame again.
    overflowed: i32,
}

var<private> caster: Caster;
var<private> window: Window;

// The kind of a span that is a waiting window.
const WAITING = -1;

// How a span enters the window: it fills it from the top, it fills it from the bottom, or it is seen through.
const UPPER = 0;
const LOWER = 1;
const PANE = 2;

// A span with the frame of its texture that shows now.
fn animated(surface: Span) -> Span {
    var span = surface;
    span.texture += i32(u32(view.frame) % max(about(span.texture, FRAMES), 1u));
    return span;
}

// The place of the lower span that is next to the window.
fn last_lower() -> i32 {
    return shelf.spans - (caster.column.spans - caster.column.uppers);
}

// Moves the last pane before those that are farther. If there are then too many, the farthest goes.
fn sort_panes() {
    var place = shelf.spans + caster.column.panes - 1;
    let last = span_at(place);
    for (; place > shelf.spans; place--) {
        let before = span_at(place - 1);
        if before.near <= last.near {
            break;
        }
        put_span(place, before);
        put_span(place - 1, last);
    }
    caster.column.panes = min(caster.column.panes, select(FAR, MOST_PANES, view.shaped != 0));
}

// Whether there is no place for one more. If so the window is shut, which ends the ray.
fn overflows(way: i32) -> bool {
    let is_full = select(caster.column.spans >= shelf.spans, caster.column.panes >= shelf.panes, way == PANE);
    caster.overflowed |= i32(is_full);
    window.top = select(window.top, window.bottom, is_full);
    return is_full;
}

// Adds those of a surface's rows that are in the window. Where there are storeys or prisms, a pane must then be sorted.
fn add_span(way: i32, top: i32, bottom: i32, surface: Span) {
    var span = animated(surface);
    span.top = max(top, window.top);
    span.bottom = min(bottom, window.bottom);
    if span.top >= span.bottom {
        return;
    }
    if SHAPED && overflows(way) {
        return;
    }
    let opaque = select(last_lower() - 1, caster.column.uppers, way == UPPER);
    put_span(select(opaque, shelf.spans + caster.column.panes, way == PANE), span);
    caster.column.spans += i32(way != PANE);
    caster.column.uppers += i32(way == UPPER);
    caster.column.panes += i32(way == PANE);
    window.top = select(window.top, span.bottom, way == UPPER);
    window.bottom = select(window.bottom, span.top, way == LOWER);
}

// Leaves the window's rows from one down for later.
fn cut_window(row: i32) {
    if overflows(LOWER) {
        return;
    }
    var kept = Span();
    kept.kind = WAITING;
    kept.top = row;
    kept.bottom = window.bottom;
    kept.u = window.at.x;
    kept.v = window.at.y;
    kept.texture = window.storey;
    kept.near = window.near;
    kept.far = window.entered;
    kept.base = window.last;
    kept.rate = window.in_glass;
    put_span(last_lower() - 1, kept);
    caster.column.spans++;
    caster.waiting++;
    window.bottom = row;
}

// Turns to the highest window that waits, and tells whether there is one. The spans over it become upper ones.
fn resume() -> bool {
    while (caster.waiting > 0) & (caster.overflowed == 0) {
        let kept = span_at(last_lower());
        if kept.kind == WAITING {
            window = Window(kept.top, kept.bottom, vec2i(kept.u, kept.v), kept.texture, kept.near, kept.far, kept.base, kept.rate);
            caster.column.spans--;
            caster.waiting--;
            return true;
        }
        put_span(caster.column.uppers, kept);
        caster.column.uppers++;
    }
    return false;
}

// The column's `pane_rows`.
fn rows_of_panes() -> i32 {
    var rows = vec2i(FRACTION, 0);
    for (var pane = 0; pane < caster.column.panes; pane++) {
        let own = rows_at(shelf.spans + pane);
        rows = vec2i(min(rows.x, own.x), max(rows.y, own.y));
    }
    return rows.x | (rows.y << 16u);
}
