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

// A tile's first pixel and the one past its last.
fn tile_bounds(tile: vec2i) -> vec4i {
    return vec4i(tile * TILE, min((tile + 1) * TILE, view.size));
}

// A bit for each sprite or quad that has rows in this workgroup's row of tiles.
var<workgroup> few: array<u32, MAX_IN_VIEW / 32>;

// A sprite's or a quad's first pixel and the one past its last.
fn covers(index: i32, of_sprites: bool) -> vec4i {
    if of_sprites {
        let sprite = &sprites[index];
        return vec4i((*sprite).left, (*sprite).span.top, (*sprite).right, (*sprite).span.bottom);
    }
    return vec4i(quads[index].at, quads[index].end);
}

// The workgroup's threads first find the few in their row together. Then each looks only at those for its own tile.
fn fill_bin(tile: vec2i, thread: i32, all: i32, of_sprites: bool) {
    let bounds = tile_bounds(tile);
    for (var first = thread * 32; first < all; first += 64 * 32) {
        var bits = 0u;
        for (var index = first; index < min(first + 32, all); index++) {
            let rows = covers(index, of_sprites).yw;
            bits |= u32(rows.x < bounds.w && rows.y > bounds.y) << u32(index - first);
        }
        few[first >> 5u] = bits;
    }
    workgroupBarrier();
    if tile.x >= view.tiles_across {
        return;
    }
    var reach = 0;
    for (var x = bounds.x; of_sprites && x < bounds.z; x++) {
        reach = max(reach, rays[x].column.reach);
    }
    let bin = tile.y * view.tiles_across + tile.x;
    var count = 0;
    for (var first = 0; first < all; first += 32) {
        for (var bits = few[first >> 5u]; bits != 0u && count < MAX_IN_TILE; bits &= bits - 1u) {
            let index = first + i32(firstTrailingBit(bits));
            let columns = covers(index, of_sprites).xz;
            if columns.x < bounds.z && columns.y > bounds.x && (!of_sprites || sprites[index].span.near < reach) {
                bins[bin].items[count] = index;
                count++;
            }
        }
    }
    bins[bin].count = count;
}

@compute @workgroup_size(64)
fn bin_sprites(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), view.sprites, true);
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), view.quads, false);
}
