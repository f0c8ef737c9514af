// Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.
//
// The host cuts a frame into rounds, so that no list overflows.

@compute @workgroup_size(64)
fn light_sprites(@builtin(global_invocation_id) id: vec3u) {
    // A decal takes the light of what it lies on.
    if i32(id.x) >= this_round.items || sprites[id.x].placing >= ON_WALL {
        return;
    }
    var light = even_light(AS_PAINTED);
    if sprites[id.x].span.kind != GLOWING {
        light = sprite_light(sprites[id.x]);
    }
    sprites[id.x].span.light_low = light.x;
    sprites[id.x].span.light_middle = light.y;
    sprites[id.x].span.light_high = light.z;
}

// A tile's first pixel and the one past its last.
fn tile_bounds(tile: vec2i) -> vec4i {
    return vec4i(tile * TILE, min((tile + 1) * TILE, view.size));
}

// A bit for each sprite or quad that has rows in this workgroup's row of tiles.
var<workgroup> few: array<u32, ROUND_IN_VIEW / 32>;

// A sprite's or a quad's first pixel and the one past its last.
fn covers(index: i32, of_sprites: bool) -> vec4i {
    if of_sprites {
        let sprite = &sprites[index];
        return vec4i((*sprite).left, (*sprite).span.top, (*sprite).right, (*sprite).span.bottom);
    }
    return vec4i(quads[index].at, quads[index].end);
}

// The workgroup's threads first find the few in their row together. Then each looks only at those for its own tile.
fn fill_bin(tile: vec2i, thread: i32, of_sprites: bool) {
    let all = this_round.items;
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
    for (var x = max(bounds.x, this_round.left); of_sprites && x < min(bounds.z, this_round.right); x++) {
        reach = max(reach, rays.columns[x].reach);
    }
    let bin = tile.y * view.tiles_across + tile.x;
    var count = 0;
    for (var first = 0; first < all; first += 32) {
        for (var bits = few[first >> 5u]; bits != 0u; bits &= bits - 1u) {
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
    fill_bin(vec2i(id.xy), i32(thread), true);
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), false);
}
