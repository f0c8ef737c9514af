// Overlay: a thread lays a screen tile's quads over some rows of one column of it, from back to front.

fn lay_quad(quad: Quad, at: vec2i) {
    let place = (quad.start + (at - quad.at) * quad.step) >> vec2u(16u);
    var texel: u32;
    if quad.row == 0 {
        texel = textureLoad(sheet, place).x;
    } else {
        texel = atlas_word(quad.first + place.y * quad.row + place.x);
    }
    let tint = channels(quad.tint);
    let opacity = times(i32(texel >> 24u), share_of(i32(quad.tint >> 24u)));
    lay_over(pixel_at(at.x, at.y), lit(channels(texel), vec3i(share_of(tint.r), share_of(tint.g), share_of(tint.b))), opacity);
}

@compute @workgroup_size(TILE)
fn overlay(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let task = task_of(BLOCK_LIST, group, thread);
    if task.bin < 0 {
        return;
    }
    let rows = laid_rows(task, group.y);
    for (var item = bins[task.bin].count - 1; item >= 0; item--) {
        let quad = quads[bins[task.bin].items[item]];
        let bottom = select(0, min(quad.end.y, rows.y), task.x >= quad.at.x && task.x < quad.end.x);
        for (var y = max(quad.at.y, rows.x); y < bottom; y++) {
            lay_quad(quad, vec2i(task.x, y));
        }
    }
}
