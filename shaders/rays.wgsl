// Where the rays' columns and spans are kept. Neighbouring threads read and write neighbouring words.
//
// The columns of each screen tile have a shelf. A column has `Shelf.spans` places there for spans, and then `Shelf.panes`
// for panes, from near to far. The upper spans fill theirs from the start and the lower ones from the end, each from near to far.

// The shelf of the thread's column, and how far along it that is.
var<private> shelf: Shelf;
var<private> along_shelf: i32;

fn take_column(x: i32) {
    shelf = this_round.shelves[u32(x) / u32(TILE)];
    along_shelf = min(x & (TILE - 1), x - this_round.left);
}

fn column_at(x: i32) -> Column {
    let a = rays.columns[0][x];
    let b = rays.columns[1][x];
    return Column(a.xy, a.z, a.w, b.x, b.y, b.z, b.w);
}

fn put_column(x: i32, column: Column) {
    rays.columns[0][x] = vec4i(column.direction, column.side, column.reach);
    rays.columns[1][x] = vec4i(column.spans, column.uppers, column.panes, column.pane_rows);
}

// Where the thread's column has a quarter of the span in one of its places.
fn quarter_at(place: i32, quarter: i32) -> i32 {
    return shelf.first + (place * 4 + quarter) * shelf.columns + along_shelf;
}

// The first row of the span in a place, and the row after its last.
fn rows_at(place: i32) -> vec2i {
    return rays.spans[quarter_at(place, 0)].xy;
}

fn span_at(place: i32) -> Span {
    let a = rays.spans[quarter_at(place, 0)];
    let b = rays.spans[quarter_at(place, 1)];
    let c = rays.spans[quarter_at(place, 2)];
    let d = rays.spans[quarter_at(place, 3)];
    return span_of(a, b, c, d);
}

fn put_span(place: i32, span: Span) {
    rays.spans[quarter_at(place, 0)] = vec4i(span.top, span.bottom, span.kind, span.texture);
    rays.spans[quarter_at(place, 1)] = vec4i(span.near, span.far, span.base, span.rate);
    rays.spans[quarter_at(place, 2)] = vec4i(span.u, span.v, span.v_rate, span.footprint);
    rays.spans[quarter_at(place, 3)] = vec4i(span.light_low, span.light_middle, span.light_high, span.lean);
}

// The place of a column's span, by its number from the top.
fn place_of(column: Column, number: i32) -> i32 {
    return select(number + shelf.spans - column.spans, number, number < column.uppers);
}

// The number, from the top, of the span that holds a row.
fn span_holding(column: Column, y: i32) -> i32 {
    var first = 0;
    var last = column.spans - 1;
    while first < last {
        let middle = (first + last) >> 1u;
        if rows_at(place_of(column, middle)).y > y {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}
