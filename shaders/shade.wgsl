// Shade: a thread paints the spans in some rows of one column.
//
// Each finish has an entry point of its own, so that what it leaves out costs nothing.

// The first row that a workgroup paints, and the one after its last.
fn painted_rows(group: vec3u) -> vec2i {
    let top = i32(group.y) * this_round.rows;
    return vec2i(top, min(top + this_round.rows, view.size.y));
}

fn shade_column(group: vec3u, thread: u32, finish: i32) {
    let x = thread_column(group, thread);
    if x >= this_round.right {
        return;
    }
    let rows = painted_rows(group);
    let top = rows.x;
    let bottom = rows.y;
    take_column(x);
    let column = column_at(x);
    var number = span_holding(column, top);
    loop {
        let span = span_at(place_of(column, number));
        paint(x, column, span, max(span.top, top), min(span.bottom, bottom), false, finish);
        number++;
        if span.bottom >= bottom {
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
    for (var y = rows.x; y < rows.y; y++) {
        frame[pixel_at(x, y)] = 0x404040u;
    }
}
