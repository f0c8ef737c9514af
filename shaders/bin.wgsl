// Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.

@compute @workgroup_size(64)
fn light_sprites(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) >= view.sprites {
        return;
    }
    if sprites[id.x].span.kind == GLOWING {
        sprites[id.x].span.light = even_light(AS_PAINTED);
        return;
    }
    let at = sprites[id.x].at;
    let normal = scale2(-view.forward, SPRITE_RELIEF);
    sprites[id.x].span.light = light_upright(probe_at(at.xy), at.z, sprites[id.x].height, normal);
}

// A tile's first pixel and the one past its last. Tiles past the picture's end are empty.
fn tile_bounds(tile: i32) -> vec4i {
    let row = quotient(tile, view.tiles_across);
    let start = vec2i(tile - row * view.tiles_across, row) * TILE;
    return vec4i(start, min(start + TILE, view.size));
}

fn overlap(a: vec4i, b: vec4i) -> bool {
    return all(max(a.xy, b.xy) < min(a.zw, b.zw));
}

@compute @workgroup_size(64)
fn bin_sprites(@builtin(global_invocation_id) id: vec3u) {
    let bounds = tile_bounds(i32(id.x));
    if bounds.y >= view.size.y {
        return;
    }
    var reach = 0;
    for (var x = bounds.x; x < bounds.z; x++) {
        reach = max(reach, rays[x].column.reach);
    }
    var count = 0;
    for (var index = 0; index < view.sprites && count < MAX_IN_TILE; index++) {
        let sprite = &sprites[index];
        let covers = vec4i((*sprite).left, (*sprite).span.top, (*sprite).right, (*sprite).span.bottom);
        if overlap(bounds, covers) && (*sprite).span.near < reach {
            bins[id.x].items[count] = index;
            count++;
        }
    }
    bins[id.x].count = count;
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u) {
    let bounds = tile_bounds(i32(id.x));
    if bounds.y >= view.size.y {
        return;
    }
    var count = 0;
    for (var index = 0; index < view.quads && count < MAX_IN_TILE; index++) {
        if overlap(bounds, vec4i(quads[index].at, quads[index].end)) {
            bins[id.x].items[count] = index;
            count++;
        }
    }
    bins[id.x].count = count;
}
