// Which part of the picture a workgroup has.
//
// Mesa's software adapter cuts a pass's list of workgroups into one piece for each core, and what is dear to draw lies
// close together. So the cores' parts of the picture are interleaved, and a workgroup's z stands for its core.

// A workgroup's part, among those of its row. The last few may be past the end of what there is to do.
fn part_of(group: vec3u) -> i32 {
    // Each row starts with another core, so that no core always has the parts that are past the end.
    return i32(group.x) * view.cores + i32((group.y + group.z) % u32(view.cores));
}

// A thread's column, in a pass over the columns of a round.
fn thread_column(group: vec3u, thread: u32) -> i32 {
    return this_round.left + part_of(group) * TILE + i32(thread);
}
