// The shape of the world, and where it lands in the picture.

// A space: a cell, with the ceiling that the storeys over it leave it.
struct Cell {
    corner: vec2i,
    shape: i32,
    open: i32,
    // `has_sky` and `is_framed` read it. Some GPUs keep each `bool` in two of a few registers that all threads share.
    flags: i32,
    uphill: vec2i,
    low: i32,
    high: i32,
    rise: i32,
    face: i32,
    side: i32,
    floor: i32,
    ceiling: i32,
    // Its own storey, and the last that it reaches.
    storey: i32,
    top_storey: i32,
    // The heights that are its own and no other storey's: -FAR and FAR where it is the lowest and the highest.
    start: i32,
    end: i32,
    // The address of the list of its prisms, or 0.
    prisms: i32,
}

fn has_sky(cell: Cell) -> bool {
    return (cell.flags & 8) != 0;
}

fn is_framed(cell: Cell) -> bool {
    return (cell.flags & 64) != 0;
}

fn in_grid(at: vec2i) -> bool {
    return all(vec2u(at) < vec2u(view.grid));
}

// The words of a storey's space that every ray reads, in half 0, or the others, in half 1.
fn cell_words(at: vec2i, storey: i32, half: i32) -> vec4i {
    var part = vec2i(half, 0);
    if SHAPED {
        part += vec2i(2 * (storey & ((1 << STOREY_ROW_BITS) - 1)), storey >> STOREY_ROW_BITS);
    }
    return vec4i(textureLoad(grid, part * view.grid + clamp(at, vec2i(0), view.grid - 1)));
}

// The space that a storey has at a place. Outside the grid is a wall, with the `side` texture of the cell next to it.
fn cell_at(at: vec2i, storey: i32) -> Cell {
    let words = cell_words(at, storey, 0);
    let low = words & vec4i(0xffff);
    let high = vec4i(vec4u(words) >> vec4u(16u));
    let quarter = (low.x >> 4u) & 3;
    let inside = in_grid(at);
    var cell = Cell(
        at * ONE,
        select(WALL, low.x & 7, inside),
        (low.x >> 8u) * 257,
        low.x,
        vec2i(i32(quarter == 0) - i32(quarter == 2), i32(quarter == 1) - i32(quarter == 3)),
        (words.y << 16u) >> (16u - HEIGHT_SHIFT),
        (words.y >> 16u) << HEIGHT_SHIFT,
        low.z << HEIGHT_SHIFT,
        select(high.x, high.z, inside),
        high.x,
        low.w,
        high.w,
        0,
        0,
        -FAR,
        FAR,
        0,
    );
    if SHAPED {
        let more = cell_words(at, storey, 1);
        cell.storey = more.x & 255;
        cell.top_storey = (more.x >> 8u) & 255;
        cell.start = select((more.y << 16u) >> (16u - HEIGHT_SHIFT), -FAR, cell.storey == 0);
        cell.end = select((more.y >> 16u) << HEIGHT_SHIFT, FAR, (more.y >> 16u) == 0x7fff);
        if inside {
            cell.prisms = prisms[(cell.storey * view.grid.y + at.y) * view.grid.x + at.x];
        }
    }
    return cell;
}

fn cell_under(point: vec2i, storey: i32) -> Cell {
    return cell_at(point >> vec2u(16u), storey);
}

// The space at a place that has some height. The search starts from a storey that is likely to have it.
fn cell_round(at: vec2i, height: i32, likely: i32) -> Cell {
    var storey = likely;
    var rising = 1;
    loop {
        let cell = cell_at(at, storey);
        rising &= i32(height >= cell.end);
        if !SHAPED || ((rising == 0) & (height >= cell.start)) {
            return cell;
        }
        storey = select(cell.storey - 1, cell.top_storey + 1, rising != 0);
    }
    return Cell();
}

// The texture that a cell has for the side that faces along `normal`, or else `usual`.
fn face_of(cell: Cell, normal: vec2i, usual: i32) -> i32 {
    let at = cell.corner >> vec2u(16u);
    if !SHAPED || !in_grid(at) {
        return usual;
    }
    let words = cell_words(at, cell.storey, 1);
    let own = (select(words.z, words.w, normal.x + normal.y < 0) >> select(16u, 0u, normal.x != 0)) & 0xffff;
    return select(own, usual, own == 0xffff);
}

// The height of the floor's plane at a point, which need not be in the cell.
fn floor_at(cell: Cell, point: vec2i) -> i32 {
    let from_middle = (point - cell.corner - ONE / 2) * cell.uphill;
    return cell.low + mul16(cell.rise, from_middle.x + from_middle.y + ONE / 2);
}

// The height of a cell's water. In a dry cell it is below every floor.
fn water_of(cell: Cell) -> i32 {
    if view.water < 0 {
        return -FAR;
    }
    return (cell_words(cell.corner >> vec2u(16u), cell.storey, 1).x >> 16u) << HEIGHT_SHIFT;
}

// One of the words that the atlas's table has about a texture as a whole.
fn about(texture: i32, word: i32) -> u32 {
    return atlas_word(texture * TABLE_WORDS + word);
}

// What a shadow ray must pass under.
fn roof_of(cell: Cell) -> i32 {
    return select(cell.high, FAR, has_sky(cell));
}

// A sliding wall's face counts as one.
fn has_leaf(cell: Cell) -> bool {
    return cell.shape >= DOOR_EAST_WEST;
}

fn is_door(cell: Cell) -> bool {
    return (cell.shape == DOOR_EAST_WEST) | (cell.shape == DOOR_NORTH_SOUTH);
}

// Whether a point of a cell is inside its wall, whole or sliding.
fn walled_at(cell: Cell, point: vec2i) -> bool {
    let along = dot(point - cell.corner - ONE / 2, cell.uphill) + ONE / 2;
    return (cell.shape == WALL) | ((cell.shape == SLIDING) & (along >= cell.open));
}

// A door's leaf or a sliding wall's face: the axis that it lies across, and as z how far along that it is.
fn leaf_of(cell: Cell) -> vec3i {
    let slid = select(cell.open, ONE - cell.open, cell.uphill.x + cell.uphill.y < 0);
    return select(vec3i(through_door(cell, vec2i(1, 0)), ONE / 2), vec3i(abs(cell.uphill), slid), cell.shape == SLIDING);
}

// A vector as a door sees it: x leads through the doorway, and y along the leaf.
fn through_door(door: Cell, a: vec2i) -> vec2i {
    return select(a.yx, a, door.shape == DOOR_EAST_WEST);
}

fn level_with(a: Cell, b: Cell) -> bool {
    return (a.low == b.low) & (roof_of(a) == roof_of(b)) & ((a.rise | b.rise) == 0);
}

// How far up the middle of a row looks, as a tangent.
fn row_tangent(y: i32) -> i32 {
    return view.pitch + (((view.size.y - 1 - 2 * y) * view.half_pixel) >> PIXEL_SHIFT);
}

// How far right the middle of a column looks, as a tangent.
fn column_tangent(x: i32) -> i32 {
    return ((2 * x + 1 - view.size.x) * view.half_pixel) >> PIXEL_SHIFT;
}

// The first row whose middle is below a height, at some depth. It may be off the picture.
fn row_below(height: i32, depth: i32) -> i32 {
    let tangent = clamp(ratio(height - view.eye.z, depth), -STEEPEST, STEEPEST);
    return (middle_row() - mul16(tangent - view.pitch, view.focal)) >> 8u;
}

// The middle of the picture, in 256ths of a row. It is moved so that rounding down gives the first row whose middle is lower.
fn middle_row() -> i32 {
    return view.size.y * 128 + 127;
}

// How much of a surface that faces the eye one pixel covers, at some depth.
fn pixel_width(depth: i32) -> i32 {
    return mul16(depth, view.half_pixel >> 3u) >> 6u;
}
