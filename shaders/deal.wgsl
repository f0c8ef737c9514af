// Which part of the picture a workgroup has.
//
// Mesa's software adapter gives each core one run of a pass's workgroups, and what is dear to draw lies close together.
// So neighbouring parts are dealt like cards into hands, one for each core. A workgroup's z is its hand.

// A workgroup's part, among those of its row. The last few may be past the end of what there is to do.
fn dealt(group: vec3u) -> i32 {
    // Each row starts with the next hand, so that the short hands are not always the same.
    return i32(group.x) * view.hands + i32((group.y + group.z) % u32(view.hands));
}

// A thread's column, in a pass over the columns of a round.
fn dealt_column(group: vec3u, thread: u32) -> i32 {
    return this_round.left + dealt(group) * TILE + i32(thread);
}
