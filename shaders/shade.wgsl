// Shade: a thread paints the spans in some rows of one column.
//
// Each finish has an entry point of its own, so that what it leaves out costs nothing.

struct Rows {
    top: i32,
    // The one after the last.
    bottom: i32,
}

// Those that a workgroup paints.
fn painted_rows(group: vec3u) -> Rows {
    let top = i32(group.y) * this_round.rows;
    return Rows(top, min(top + this_round.rows, view.size.y));
}

fn shade_column(group: vec3u, thread: u32, finish: i32) {
    let x = thread_column(group, thread);
    if x >= this_round.right {
        return;
    }
    let rows = painted_rows(group);
    take_column(x);
    let column = column_at(x);
    var number = span_holding(column, rows.top);
    loop {
        let span = span_at(place_of(column, number));
        paint(x, column, span, max(span.top, rows.top), min(span.bottom, rows.bottom), false, finish);
        number++;
        if span.bottom >= rows.bottom {
            break;
        }
    }
}

@compute @workgroup_size(TILE)
fn shade_plain(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    shade_column(group, thread, PLAIN);
}

@compute @workgroup_size(TILE)
fn shade_rich(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    shade_column(group, thread, RICH);
}

@compute @workgroup_size(TILE)
fn shade_smooth(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    shade_column(group, thread, SMOOTH);
}

// The least that any frame costs: the same threads, writing one constant to every pixel.
@compute @workgroup_size(TILE)
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let x = thread_column(group, thread);
    if x >= this_round.right {
        return;
    }
    let rows = painted_rows(group);
    for (var y = rows.top; y < rows.bottom; y++) {
        frame[pixel_at(x, y)] = 0x404040u;
    }
}
