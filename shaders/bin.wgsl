// Bin: lights each sprite, and lists for each screen tile the sprites or quads that touch it, front to back.
//
// The host cuts a frame into rounds, so that no list overflows.

@compute @workgroup_size(64)
fn light_sprites(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) >= this_round.items {
        return;
    }
    var sprite = sprite_at(i32(id.x));
    // A decal takes the light of what it lies on.
    if sprite.placing < ON_WALL {
        let light = select(sprite_light(sprite), even_light(AS_PAINTED), sprite.span.kind == GLOWING);
        // The last quarter of its span.
        sprites[id.x][7] = vec4i(light, sprite.span.lean);
        sprite.span = with_light(sprite.span, light);
    }
    put_billboard(i32(id.x), billboard_of(sprite));
}

// Which of its tile's slats has a column.
fn slat_of(x: i32) -> u32 {
    return u32(x & (TILE - 1)) / u32(SLAT);
}

// A thread's share of a pass over a list of slats.
struct Task {
    // It is -1 if there is none.
    bin: i32,
    x: i32,
    // The first row, and the one after the last.
    rows: vec2i,
}

fn task_of(list: i32, group: vec3u, thread: u32) -> Task {
    // A list is kept in the bins, a workgroup's slats to each.
    let keeper = part_of(group);
    let listed = bins[min(keeper, view.last_bin)].busy[list][thread / u32(SLAT)];
    let slat = select(-1, listed, keeper <= view.last_bin);
    let bin = quotient(max(slat, 0), SLATS);
    let row = quotient(bin, view.tiles_across);
    let x = (slat - row * view.tiles_across * SLATS) * SLAT + (i32(thread) & (SLAT - 1));
    return Task(select(bin, -1, slat < 0), x, tile_bounds(vec2i(0, row)).yw);
}

// A pass over BLOCK_LIST may have several rows of workgroups. These are the rows of a task that one of those lays.
fn laid_rows(task: Task, group_row: u32) -> vec2i {
    let top = task.rows.x + i32(group_row) * view.laid_rows;
    return vec2i(top, min(top + view.laid_rows, task.rows.y));
}

// A tile's first pixel and the one past its last.
fn tile_bounds(tile: vec2i) -> vec4i {
    return vec4i(tile * TILE, min((tile + 1) * TILE, view.size));
}

// A bit for each sprite or quad that has rows in this workgroup's row of tiles.
var<workgroup> few: array<u32, ROUND_IN_VIEW / 32>;
// No item from this one on has a bit.
var<workgroup> end_of_few: atomic<i32>;

// What a bin needs to know of a sprite or a quad.
struct Item {
    // Its first pixel and the one past its last.
    covers: vec4i,
    // It shows in no column whose ray ends before this depth.
    nearest: i32,
    is_billboard: bool,
}

fn item_at(index: i32, of_sprites: bool) -> Item {
    if of_sprites {
        let board = billboard_at(index);
        return Item(pixels_of(board), board.depth, board.scale != 0);
    }
    return Item(vec4i(quads[index].at, quads[index].end), -1, false);
}

// Those of 32 items from `first` that have a bit, and may show in a tile whose rays reach so far.
fn showing(first: i32, bits: u32, bounds: vec4i, reach: i32, of_sprites: bool) -> u32 {
    var shown = 0u;
    for (var left = bits; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let item = item_at(first + i32(bit), of_sprites);
        shown |= u32((item.covers.x < bounds.z) & (item.covers.z > bounds.x) & (item.nearest < reach)) << bit;
    }
    return shown;
}

// A bit for each of a tile's parts, of so many pixels, from that which has `first` to that which has the pixel before `end`.
fn parts_between(first: i32, end: i32, part: i32) -> u32 {
    return (2u << (u32((end - 1) & (TILE - 1)) / u32(part))) - (1u << (u32(first & (TILE - 1)) / u32(part)));
}

// The part of a tile that some pixels have: a bit for each of its slats, and one for each of its blocks.
fn slats_and_blocks(covers: vec4i, bounds: vec4i) -> vec2u {
    let part = vec4i(max(covers.xy, bounds.xy), min(covers.zw, bounds.zw));
    return vec2u(parts_between(part.x, part.z, SLAT), parts_between(part.y, part.w, BLOCK));
}

// A word for each of the lowest four of some bits, which has one bit if that is set.
fn spread(bits: u32, bit: u32) -> vec4u {
    return ((vec4u(bits) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u)) << vec4u(bit);
}

// Copies a bin's first items, which are billboards, side by side, and notes which parts of its tile each touches.
fn copy_billboards(tile: vec2i) {
    let bin = tile.y * view.tiles_across + tile.x;
    let count = bins[bin].billboards;
    let start = atomicAdd(&tallies.copies, count);
    bins[bin].first_copy = start;
    for (var first = 0; first < count; first += 32) {
        var touches = Touches();
        var number = first;
        loop {
            let board = billboard_at(bins[bin].items[number]);
            put_billboard(start + number, board);
            let parts = slats_and_blocks(pixels_of(board), tile_bounds(tile));
            let bit = u32(number - first);
            touches.slats[0] |= spread(parts.x, bit);
            touches.slats[1] |= spread(parts.x >> 4u, bit);
            touches.blocks |= spread(parts.y, bit);
            number++;
            if number >= min(first + 32, count) {
                break;
            }
        }
        bins[bin].touches[first >> 5u] = touches;
    }
}

// The workgroup's threads first find the few in their row together. Then each looks only at those for its own tile.
fn fill_bin(tile: vec2i, thread: i32, of_sprites: bool) {
    let all = this_round.items;
    let bounds = tile_bounds(tile);
    for (var first = thread * 32; first < all; first += 64 * 32) {
        var bits = 0u;
        for (var index = first; index < min(first + 32, all); index++) {
            let rows = item_at(index, of_sprites).covers.yw;
            bits |= u32(rows.x < bounds.w && rows.y > bounds.y) << u32(index - first);
        }
        few[first >> 5u] = bits;
        if bits != 0u {
            atomicMax(&end_of_few, first + 32);
        }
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
    var boards = 0;
    var block_slats = 0u;
    let end = atomicLoad(&end_of_few);
    for (var first = 0; first < end; first += 32) {
        for (var bits = showing(first, few[first >> 5u], bounds, reach, of_sprites); bits != 0u; bits &= bits - 1u) {
            let index = first + i32(firstTrailingBit(bits));
            let item = item_at(index, of_sprites);
            let in_slats = slats_and_blocks(item.covers, bounds).x;
            if item.is_billboard | !of_sprites {
                block_slats |= in_slats;
                boards += i32(of_sprites);
            } else {
                slats |= in_slats;
            }
            bins[bin].items[count] = index;
            count++;
        }
    }
    bins[bin].count = count;
    bins[bin].billboards = boards;
    bins[bin].other_slats = slats;
    bins[bin].block_slats = block_slats;
    bins[bin].pane_slats = pane_slats;
    for (var entry = 0; entry < SLATS; entry++) {
        bins[bin].busy[PAINT_LIST][entry] = -1;
        bins[bin].busy[BLOCK_LIST][entry] = -1;
    }
}

// Adds those of a bin's slats that have a bit to a list.
fn add_slats(list: i32, bin: i32, slats: u32) {
    var entry = atomicAdd(&tallies.lists[list].slats, countOneBits(slats));
    for (var left = slats; left != 0u; left &= left - 1u) {
        bins[entry / u32(SLATS)].busy[list][entry % u32(SLATS)] = bin * SLATS + i32(firstTrailingBit(left));
        entry++;
    }
    let in_all_cores = u32(SLATS * view.cores);
    atomicMax(&tallies.lists[list].groups, (entry + in_all_cores - 1u) / in_all_cores);
}

// Lists the slats that have anything to paint in this round, and counts the next passes' workgroups.
@compute @workgroup_size(64)
fn list_slats(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) >= view.tiles_across {
        return;
    }
    let bin = i32(id.y) * view.tiles_across + i32(id.x);
    add_slats(PAINT_LIST, bin, bins[bin].other_slats | bins[bin].pane_slats);
    add_slats(BLOCK_LIST, bin, bins[bin].block_slats & ~bins[bin].pane_slats);
}

@compute @workgroup_size(64)
fn bin_sprites(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), true);
    if i32(id.x) < view.tiles_across {
        copy_billboards(vec2i(id.xy));
    }
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    fill_bin(vec2i(id.xy), i32(thread), false);
}
