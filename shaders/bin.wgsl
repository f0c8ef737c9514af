// Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.
//
// The host cuts a frame into rounds, so that no list overflows.

@compute @workgroup_size(64)
fn light_sprites(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) >= this_round.items {
        return;
    }
    let sprite = sprite_at(i32(id.x));
    // A decal takes the light of what it lies on.
    if sprite.placing < ON_WALL {
        let light = select(sprite_light(sprite), even_light(AS_PAINTED), sprite.span.kind == GLOWING);
        // The last quarter of its span.
        sprites[id.x][7] = vec4i(light, sprite.span.lean);
    }
}

// Which of its tile's slats has a column.
fn slat_of(x: i32) -> u32 {
    return u32(x & (TILE - 1)) / u32(SLAT);
}

// A thread's share of a pass over the slats that have anything to paint.
struct Task {
    // It is -1 if there is none.
    bin: i32,
    x: i32,
    // The first row, and the one after the last.
    rows: vec2i,
}

fn task_of(group: u32, thread: u32) -> Task {
    let slat = bins[group].busy[thread / u32(SLAT)];
    let bin = quotient(max(slat, 0), SLATS);
    let row = quotient(bin, view.tiles_across);
    let x = (slat - row * view.tiles_across * SLATS) * SLAT + (i32(thread) & (SLAT - 1));
    return Task(select(bin, -1, slat < 0), x, tile_bounds(vec2i(0, row)).yw);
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
        let sprite = sprite_at(index);
        return vec4i(sprite.left, sprite.span.top, sprite.right, sprite.span.bottom);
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
    var pane_slats = 0u;
    for (var x = max(bounds.x, this_round.left); of_sprites && x < min(bounds.z, this_round.right); x++) {
        let column = column_at(x);
        reach = max(reach, column.reach);
        let has_panes = (column.pane_rows & FRACTION) < bounds.w && (column.pane_rows >> 16u) > bounds.y;
        pane_slats |= u32(has_panes) << slat_of(x);
    }
    let bin = tile.y * view.tiles_across + tile.x;
    var count = 0;
    var slats = 0u;
    for (var first = 0; first < all; first += 32) {
        for (var bits = few[first >> 5u]; bits != 0u; bits &= bits - 1u) {
            let index = first + i32(firstTrailingBit(bits));
            let columns = covers(index, of_sprites).xz;
            if columns.x < bounds.z && columns.y > bounds.x && (!of_sprites || sprite_at(index).nearest < reach) {
                bins[bin].items[count] = index;
                count++;
                slats |= (2u << slat_of(min(columns.y, bounds.z) - 1)) - (1u << slat_of(max(columns.x, bounds.x)));
            }
        }
    }
    bins[bin].count = count;
    bins[bin].slats = slats;
    bins[bin].pane_slats = pane_slats;
    for (var entry = 0; entry < SLATS; entry++) {
        bins[bin].busy[entry] = -1;
    }
}

// Lists the slats that have anything to paint in this round, and counts the next pass's workgroups.
@compute @workgroup_size(64)
fn list_slats(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) >= view.tiles_across {
        return;
    }
    let bin = i32(id.y) * view.tiles_across + i32(id.x);
    var slats = bins[bin].slats | bins[bin].pane_slats;
    var entry = atomicAdd(&busy.slats, countOneBits(slats));
    for (; slats != 0u; slats &= slats - 1u) {
        bins[entry / u32(SLATS)].busy[entry % u32(SLATS)] = bin * SLATS + i32(firstTrailingBit(slats));
        entry++;
    }
    atomicMax(&busy.groups, (entry + u32(SLATS) - 1u) / u32(SLATS));
}

@compute @workgroup_size(64)
fn bin_sprites(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), true);
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), false);
}
