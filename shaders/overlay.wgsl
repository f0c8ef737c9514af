// Overlay: a thread lays a screen tile's quads over one column of it, from back to front.

fn quad_over(quad: Quad, at: vec2i, below: u32) -> u32 {
    let place = (quad.start + (at - quad.at) * quad.step) >> vec2u(16u);
    var texel: u32;
    if quad.row == 0 {
        texel = textureLoad(sheet, place).x;
    } else {
        texel = atlas_word(quad.first + place.y * quad.row + place.x);
    }
    let opacity = (i32(texel >> 24u) * i32(quad.tint >> 24u) * 257 + ONE / 2) >> 16u;
    return over(lit(texel, channels(quad.tint) * 257), opacity, below);
}

@compute @workgroup_size(TILE)
fn overlay(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let x = i32(id.x);
    let top = i32(tile.y) * TILE;
    let bin = i32(tile.y) * view.tiles_across + i32(tile.x);
    for (var item = bins[bin].count - 1; item >= 0; item--) {
        let quad = quads[bins[bin].items[item]];
        let bottom = select(0, min(quad.end.y, top + TILE), x >= quad.at.x && x < quad.end.x);
        for (var y = max(quad.at.y, top); y < bottom; y++) {
            let pixel = y * view.size.x + x;
            frame[pixel] = quad_over(quad, vec2i(x, y), frame[pixel]);
        }
    }
}
