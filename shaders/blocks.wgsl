// Blocks: where a slat has no panes, a thread lays all its billboards over one column, a block of rows at a time. It holds
// the block in registers, so each pixel of the frame is read once and written once, however many billboards cover it.

// Its pixels from the top down. An array that is indexed in a loop would be kept in memory.
struct Block {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

const DOWN = vec4i(0, 1, 2, 3);

// For rows below the picture it reads the last again.
fn read_four(x: i32, top: i32) -> vec4u {
    let y = min(top + DOWN, vec4i(view.size.y - 1));
    return vec4u(frame[pixel_at(x, y.x)], frame[pixel_at(x, y.y)], frame[pixel_at(x, y.z)], frame[pixel_at(x, y.w)]);
}

fn write_pixel(x: i32, y: i32, pixel: u32) {
    if y < view.size.y {
        frame[pixel_at(x, y)] = pixel;
    }
}

fn write_four(x: i32, top: i32, pixels: vec4u) {
    write_pixel(x, top, pixels.x);
    write_pixel(x, top + 1, pixels.y);
    write_pixel(x, top + 2, pixels.z);
    write_pixel(x, top + 3, pixels.w);
}

// Lays colours over those of four pixels whose bits, from `first` on, are set in `shown`.
fn four_over(colours: vec4u, below: vec4u, shown: u32, first: u32) -> vec4u {
    let bits = vec4u(1u, 2u, 4u, 8u) << vec4u(first);
    return select(below, colours_over(colours, below), (vec4u(shown) & bits) != vec4u(0u));
}

// A block with a billboard laid over some of its rows.
fn with_billboard(below: Block, board: Billboard, at: vec2i, shown: vec2i) -> Block {
    let palette = palette_of(board, at.x);
    let rows = halves(board.rows);
    let end = min(rows.y, at.y + BLOCK);
    let last = band_at(board, end - 1);
    let places_a = board.uv.y + (at.y - rows.x) * board.uv_step.y + DOWN * board.uv_step.y;
    let places_b = places_a + 4 * board.uv_step.y;
    let places_c = places_a + 8 * board.uv_step.y;
    let places_d = places_a + 12 * board.uv_step.y;
    var a = vec4u(0u);
    var b = vec4u(0u);
    var c = vec4u(0u);
    var d = vec4u(0u);
    var y = max(rows.x, at.y);
    var band = band_at(board, y);
    // Each band's colour goes to its own rows and to all below them, until the next band's does.
    loop {
        let colour = vec4u(band_colour(board, palette, band));
        let start = vec4i(band << u32(board.band_bits));
        a = select(a, colour, places_a >= start);
        b = select(b, colour, places_b >= start);
        c = select(c, colour, places_c >= start);
        d = select(d, colour, places_d >= start);
        y++;
        // Bands that are lower than a pixel may be missed by every row.
        band = max(band + 1, band_at(board, y));
        if (band > last) | (y >= end) {
            break;
        }
    }
    let within = vec2u(clamp(vec2i(shown.x, max(shown.x, shown.y)) - at.y, vec2i(0), vec2i(BLOCK)));
    let bits = (1u << within.y) - (1u << within.x);
    return Block(four_over(a, below.a, bits, 0u), four_over(b, below.b, bits, 4u), four_over(c, below.c, bits, 8u), four_over(d, below.d, bits, 12u));
}

// A bit for each of 32 billboards in a bin that touches a column's slat, for each block of the tile.
fn touching(bin: i32, word: i32, x: i32) -> vec4u {
    return bins[bin].touches[word].blocks & vec4u(bins[bin].touches[word].slats[slat_of(x) >> 2u][slat_of(x) & 3u]);
}

// Lays the billboards that touch a block over the rows that one span has in it, from back to front.
fn over_span(start: Block, span: Span, at: vec2i, bin: i32, last_word: i32) -> Block {
    let number = u32(at.y & (TILE - 1)) / u32(BLOCK);
    var block = start;
    var word = last_word;
    loop {
        var bits = touching(bin, word, at.x)[number];
        loop {
            let bit = firstLeadingBit(bits | 1u);
            let board = billboard_at(bins[bin].items[word * 32 + i32(bit)]);
            let columns = halves(board.columns);
            let rows = halves(board.rows);
            let behind = rows_behind_sprite(span, board.depth, board.nearness);
            let covers = (bits != 0u) & (at.x >= columns.x) & (at.x < columns.y);
            let shown = vec2i(max(behind.x, rows.x), select(0, min(behind.y, rows.y), covers));
            block = with_billboard(block, board, at, shown);
            bits &= ~(1u << bit);
            if bits == 0u {
                break;
            }
        }
        word--;
        if word < 0 {
            break;
        }
    }
    return block;
}

fn lay_block(at: vec2i, column: Column, bin: i32, last_word: i32) {
    var block = Block(read_four(at.x, at.y), read_four(at.x, at.y + 4), read_four(at.x, at.y + 8), read_four(at.x, at.y + 12));
    var number = span_holding(column, at.y);
    loop {
        let span = span_at(place_of(column, number));
        block = over_span(block, span, at, bin, last_word);
        number++;
        if span.bottom >= min(at.y + BLOCK, view.size.y) {
            break;
        }
    }
    write_four(at.x, at.y, block.a);
    write_four(at.x, at.y + 4, block.b);
    write_four(at.x, at.y + 8, block.c);
    write_four(at.x, at.y + 12, block.d);
}

@compute @workgroup_size(TILE)
fn lay_billboards(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let task = task_of(BILLBOARD_LIST, group.x, thread);
    if task.bin < 0 || task.x < this_round.left || task.x >= this_round.right {
        return;
    }
    take_column(task.x);
    let column = column_at(task.x);
    let last_word = (bins[task.bin].billboards - 1) >> 5u;
    var touched = vec4u(0u);
    for (var word = 0; word <= last_word; word++) {
        touched |= touching(task.bin, word, task.x);
    }
    var blocks = dot(vec4u(touched != vec4u(0u)), vec4u(1u, 2u, 4u, 8u));
    loop {
        lay_block(vec2i(task.x, task.rows.x + i32(firstTrailingBit(blocks)) * BLOCK), column, task.bin, last_word);
        blocks &= blocks - 1u;
        if blocks == 0u {
            break;
        }
    }
}
