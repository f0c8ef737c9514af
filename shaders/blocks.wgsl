// Blocks: where a slat has no panes, a thread lays all its billboards over one column, a block of rows at a time. It holds
// the block in registers, so a round reads and writes each pixel once, however many billboards cover it. The CPU has no twin
// of this: it paints one billboard at a time, as `paint_billboard` does.

// Its pixels from the top down. An array that is indexed in a loop would be kept in memory.
struct Block {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

const DOWN = vec4i(0, 1, 2, 3);

// The row after the last that the picture has of the block that starts at `top`.
fn block_end(top: i32) -> i32 {
    return min(top + BLOCK, view.size.y);
}

// For rows below the picture it reads the last again.
fn read_pixel(x: i32, y: i32) -> u32 {
    return frame[pixel_at(x, min(y, view.size.y - 1))];
}

fn read_four(x: i32, top: i32) -> vec4u {
    return vec4u(read_pixel(x, top), read_pixel(x, top + 1), read_pixel(x, top + 2), read_pixel(x, top + 3));
}

fn read_block(at: vec2i) -> Block {
    return Block(read_four(at.x, at.y), read_four(at.x, at.y + 4), read_four(at.x, at.y + 8), read_four(at.x, at.y + 12));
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

fn write_block(at: vec2i, block: Block) {
    write_four(at.x, at.y, block.a);
    write_four(at.x, at.y + 4, block.b);
    write_four(at.x, at.y + 8, block.c);
    write_four(at.x, at.y + 12, block.d);
}

// Lays colours over those of four pixels whose bits, from `first` on, are set in `shown`.
fn four_over(colours: vec4u, below: vec4u, shown: u32, first: u32) -> vec4u {
    let bits = vec4u(1u, 2u, 4u, 8u) << vec4u(first);
    return select(below, colours_over(colours, below), (vec4u(shown) & bits) != vec4u(0u));
}

// Lays colours over the rows of a block that have a bit in `shown`.
fn block_over(colours: Block, below: Block, shown: u32) -> Block {
    return Block(
        four_over(colours.a, below.a, shown, 0u),
        four_over(colours.b, below.b, shown, 4u),
        four_over(colours.c, below.c, shown, 8u),
        four_over(colours.d, below.d, shown, 12u),
    );
}

// Some colours, with a billboard's own in those that it has of some rows of the block that starts at a pixel.
fn with_colours(before: Block, board: Billboard, at: vec2i, wanted: vec2i) -> Block {
    let column = column_of(board, at.x);
    let rows = halves(board.rows);
    let step = board.uv_step.y;
    let places_a = place_at(board, at.y) + DOWN * step;
    let places_b = places_a + 4 * step;
    let places_c = places_a + 8 * step;
    let places_d = places_a + 12 * step;
    let stripe = 1 << u32(board.stripe_bits);
    let last = place_at(board, clamp(wanted.y, rows.x + 1, rows.y) - 1);
    var place = place_at(board, clamp(wanted.x, rows.x, rows.y - 1));
    var colours = before;
    // Each stripe's colour goes to its own rows and to all below them, until the next stripe's does.
    loop {
        let colour = vec4u(stripe_colour(board, column, place));
        let start = vec4i(place & -stripe);
        colours.a = select(colours.a, colour, places_a >= start);
        colours.b = select(colours.b, colour, places_b >= start);
        colours.c = select(colours.c, colour, places_c >= start);
        colours.d = select(colours.d, colour, places_d >= start);
        // Stripes that are lower than a pixel may be missed by every row.
        place += max(stripe, step);
        if (place & -stripe) > last {
            break;
        }
    }
    return colours;
}

// A bit for each row of the block that starts at `top` that is among some rows.
fn row_bits(rows: vec2i, top: i32) -> u32 {
    let first = clamp(rows.x - top, 0, BLOCK);
    return (1u << u32(clamp(rows.y - top, first, BLOCK))) - (1u << u32(first));
}

// What may hide billboards in some of a block's rows: a span, and perhaps an upright just above it, as a wall is over a floor.
struct Hiders {
    rows: vec2i,
    span: Span,
    eye_row: i32,
    upright_rows: u32,
    upright_depth: i32,
}

// A bit for each of those rows in which a billboard shows, in the block that starts at a pixel.
fn shown_rows(board: Billboard, hiders: Hiders, at: vec2i) -> u32 {
    let columns = halves(board.columns);
    let before_span = row_bits(rows_behind_sprite(hiders.span, hiders.eye_row, board.depth, board.scale), at.y);
    let before_upright = select(0u, hiders.upright_rows, board.depth < hiders.upright_depth);
    let own = select(0u, row_bits(halves(board.rows), at.y), (at.x >= columns.x) & (at.x < columns.y));
    return own & (before_span | before_upright);
}

// A bit for each of 32 of a bin's billboards that touches a column's slat.
fn in_slat(bin: i32, word: i32, x: i32) -> u32 {
    return bins[bin].touches[word].slats[slat_of(x) >> 2u][slat_of(x) & 3u];
}

// Lays the billboards that touch a block over the rows that some hiders have in it, from back to front.
fn with_billboards(start: Block, hiders: Hiders, at: vec2i, bin: i32, first_copy: i32, last_word: i32) -> Block {
    var block = start;
    var colours = Block();
    var word = last_word;
    loop {
        var bits = in_slat(bin, word, at.x) & bins[bin].touches[word].blocks[u32(at.y & (TILE - 1)) / u32(BLOCK)];
        loop {
            // If none of these touches the block, the first has a turn that changes nothing.
            let bit = firstLeadingBit(bits | 1u);
            let board = billboard_at(first_copy + word * 32 + i32(bit));
            colours = with_colours(colours, board, at, hiders.rows);
            block = block_over(colours, block, shown_rows(board, hiders, at));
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

// A bit for each block of a column that a billboard touches in the column's slat.
fn touched_blocks(bin: i32, last_word: i32, x: i32) -> u32 {
    var touched = vec4u(0u);
    var word = last_word;
    loop {
        touched |= bins[bin].touches[word].blocks & vec4u(in_slat(bin, word, x));
        word--;
        if word < 0 {
            break;
        }
    }
    return dot(vec4u(touched != vec4u(0u)), vec4u(1u, 2u, 4u, 8u));
}

// A column's spans, as they are read from the top down.
struct Descent {
    span: Span,
    // The number of the next, and the first row whose hiders are yet to be found.
    next: i32,
    y: i32,
}

// Reads on to the hiders of the next rows of the block that starts at `top`.
fn next_hiders(descent: ptr<function, Descent>, column: Column, top: i32) -> Hiders {
    let first = descent.y;
    var upright = Span();
    loop {
        if descent.span.bottom <= descent.y {
            descent.span = span_at(place_of(column, descent.next));
            descent.next++;
        }
        descent.y = max(descent.y, descent.span.bottom);
        // Spans that end above the block are passed over.
        if (descent.y >= block_end(top)) | ((descent.y > first) & (is_plane(descent.span) | (upright.bottom > first))) {
            break;
        }
        upright = descent.span;
    }
    let rows = vec2i(first, min(descent.y, block_end(top)));
    return Hiders(rows, descent.span, eye_row(), row_bits(vec2i(upright.top, upright.bottom), top), upright.far);
}

@compute @workgroup_size(TILE)
fn lay_billboards(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let task = task_of(BLOCK_LIST, group, thread);
    if task.bin < 0 || task.x < this_round.left || task.x >= this_round.right {
        return;
    }
    let rows = laid_rows(task, group.y);
    let last_word = (bins[task.bin].billboards - 1) >> 5u;
    var blocks = touched_blocks(task.bin, last_word, task.x) & parts_between(rows.x, rows.y, BLOCK);
    if (rows.x >= rows.y) | (blocks == 0u) {
        return;
    }
    take_column(task.x);
    let column = column_at(task.x);
    let first_copy = bins[task.bin].first_copy;
    var descent = Descent();
    descent.next = span_holding(column, task.rows.x + i32(firstTrailingBit(blocks)) * BLOCK);
    loop {
        let at = vec2i(task.x, task.rows.x + i32(firstTrailingBit(blocks)) * BLOCK);
        var block = read_block(at);
        descent.y = at.y;
        loop {
            block = with_billboards(block, next_hiders(&descent, column, at.y), at, task.bin, first_copy, last_word);
            if descent.y >= block_end(at.y) {
                break;
            }
        }
        write_block(at, block);
        blocks &= blocks - 1u;
        if blocks == 0u {
            break;
        }
    }
}
