// Blocks: where a slat has no panes, a thread lays all its billboards over one column, a block of rows at a time. It holds
// the block in registers, so each pixel of the frame is read once and written once, however many billboards cover it.

// Four pixels, one under another.
struct Quartet {
    r: vec4i,
    g: vec4i,
    b: vec4i,
}

// An array that is indexed in a loop would be kept in memory.
struct Block {
    a: Quartet,
    b: Quartet,
    c: Quartet,
    d: Quartet,
}

const DOWN = vec4i(0, 1, 2, 3);

fn quartet_of(pixels: vec4u) -> Quartet {
    return Quartet(vec4i(pixels >> vec4u(16u)) & vec4i(255), vec4i(pixels >> vec4u(8u)) & vec4i(255), vec4i(pixels) & vec4i(255));
}

// For rows below the picture it reads the last again.
fn read_quartet(x: i32, top: i32) -> Quartet {
    let y = min(top + DOWN, vec4i(view.size.y - 1));
    return quartet_of(vec4u(frame[pixel_at(x, y.x)], frame[pixel_at(x, y.y)], frame[pixel_at(x, y.z)], frame[pixel_at(x, y.w)]));
}

fn write_pixel(x: i32, y: i32, pixel: i32) {
    if y < view.size.y {
        frame[pixel_at(x, y)] = u32(pixel);
    }
}

fn write_quartet(x: i32, top: i32, quartet: Quartet) {
    let pixels = (quartet.r << vec4u(16u)) | (quartet.g << vec4u(8u)) | quartet.b;
    write_pixel(x, top, pixels.x);
    write_pixel(x, top + 1, pixels.y);
    write_pixel(x, top + 2, pixels.z);
    write_pixel(x, top + 3, pixels.w);
}

fn channel_over(colour: vec4i, below: vec4i, kept: vec4i) -> vec4i {
    return min(colour + ((below * kept + WHOLE / 2) >> vec4u(SHARE_BITS)), vec4i(255));
}

// `lay_over`, for those of four rows from `top` that are shown.
fn quartet_over(colours: vec4u, below: Quartet, top: i32, shown: vec2i) -> Quartet {
    let laid = select(vec4u(0u), colours, vec4u(top + DOWN - shown.x) < vec4u(u32(shown.y - shown.x)));
    let over = quartet_of(laid);
    let kept = (vec4i(~laid >> vec4u(24u)) * 257) >> vec4u(16u - SHARE_BITS);
    return Quartet(channel_over(over.r, below.r, kept), channel_over(over.g, below.g, kept), channel_over(over.b, below.b, kept));
}

// A block with a billboard laid over some of its rows. There is at least one.
fn with_billboard(below: Block, board: Billboard, at: vec2i, shown: vec2i, fog: vec3i) -> Block {
    let column = texel_column(board, at.x);
    let last = band_at(board, shown.y - 1);
    var a = vec4u(0u);
    var b = vec4u(0u);
    var c = vec4u(0u);
    var d = vec4u(0u);
    var y = shown.x;
    var band = band_at(board, y);
    // Each band's colour goes to its own rows and to all below them, until the next band's does.
    loop {
        let colour = vec4u(band_colour(board, column, band, fog));
        a = select(a, colour, bands_at(board, at.y + DOWN) >= vec4i(band));
        b = select(b, colour, bands_at(board, at.y + 4 + DOWN) >= vec4i(band));
        c = select(c, colour, bands_at(board, at.y + 8 + DOWN) >= vec4i(band));
        d = select(d, colour, bands_at(board, at.y + 12 + DOWN) >= vec4i(band));
        if band >= last {
            break;
        }
        // Bands that are lower than a pixel may be missed by every row.
        y++;
        band = max(band + 1, band_at(board, y));
    }
    return Block(
        quartet_over(a, below.a, at.y, shown),
        quartet_over(b, below.b, at.y + 4, shown),
        quartet_over(c, below.c, at.y + 8, shown),
        quartet_over(d, below.d, at.y + 12, shown),
    );
}

// A bit for each of 32 billboards in a bin that touches a column's slat, for each block of the tile.
fn touching(bin: i32, word: i32, x: i32) -> vec4u {
    return bins[bin].touches[word].blocks & vec4u(bins[bin].touches[word].slats[slat_of(x) >> 2u][slat_of(x) & 3u]);
}

// Lays the billboards that touch a block over the rows that one span has in it, from back to front.
fn over_span(start: Block, span: Span, at: vec2i, bin: i32, last_word: i32) -> Block {
    let fog = view.fog;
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
            let behind = rows_behind(span, board.depth);
            let shown = vec2i(max(max(behind.x, rows.x), at.y), min(min(behind.y, rows.y), at.y + BLOCK));
            if (bits != 0u) & (at.x >= columns.x) & (at.x < columns.y) & (shown.x < shown.y) {
                block = with_billboard(block, board, at, shown, fog);
            }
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
    var block = Block(read_quartet(at.x, at.y), read_quartet(at.x, at.y + 4), read_quartet(at.x, at.y + 8), read_quartet(at.x, at.y + 12));
    var number = span_holding(column, at.y);
    loop {
        let span = span_at(place_of(column, number));
        block = over_span(block, span, at, bin, last_word);
        number++;
        if span.bottom >= min(at.y + BLOCK, view.size.y) {
            break;
        }
    }
    write_quartet(at.x, at.y, block.a);
    write_quartet(at.x, at.y + 4, block.b);
    write_quartet(at.x, at.y + 8, block.c);
    write_quartet(at.x, at.y + 12, block.d);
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
