// The shape of the world, and where it lands in the picture.

struct Cell {
    corner: vec2i,
    shape: i32,
    open: i32,
    sky: bool,
    framed: bool,
    uphill: vec2i,
    low: i32,
    high: i32,
    rise: i32,
    face: i32,
    side: i32,
    floor: i32,
    ceiling: i32,
}

fn in_grid(at: vec2i) -> bool {
    return all(vec2u(at) < vec2u(view.grid));
}

// Outside the grid is a wall, with the `side` texture of the cell next to it.
fn cell_at(at: vec2i) -> Cell {
    let words = vec4i(textureLoad(grid, clamp(at, vec2i(0), view.grid - 1)));
    let low = words & vec4i(0xffff);
    let high = vec4i(vec4u(words) >> vec4u(16u));
    let quarter = (low.x >> 4u) & 3;
    let inside = in_grid(at);
    return Cell(
        at * ONE,
        select(WALL, low.x & 7, inside),
        (low.x >> 8u) * 257,
        (low.x & 8) != 0,
        (low.x & 64) != 0,
        vec2i(i32(quarter == 0) - i32(quarter == 2), i32(quarter == 1) - i32(quarter == 3)),
        (words.y << 16u) >> (16u - HEIGHT_SHIFT),
        (words.y >> 16u) << HEIGHT_SHIFT,
        low.z << HEIGHT_SHIFT,
        select(high.x, high.z, inside),
        high.x,
        low.w,
        high.w,
    );
}

fn cell_under(point: vec2i) -> Cell {
    return cell_at(point >> vec2u(16u));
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
    return i32(textureLoad(waters, clamp(cell.corner >> vec2u(16u), vec2i(0), view.grid - 1)).x) << HEIGHT_SHIFT;
}

// One of the words that the atlas's table has about a texture as a whole.
fn about(texture: i32, word: i32) -> u32 {
    return atlas_word(texture * TABLE_WORDS + word);
}

// What a shadow ray must pass under.
fn roof_of(cell: Cell) -> i32 {
    return select(cell.high, FAR, cell.sky);
}

// Whether a point is between a cell's floor and its roof.
fn has_room_for(cell: Cell, point: vec3i) -> bool {
    return point.z >= floor_at(cell, point.xy) && point.z <= roof_of(cell);
}

// A sliding wall's face counts as one.
fn has_leaf(cell: Cell) -> bool {
    return cell.shape >= DOOR_EAST_WEST;
}

fn is_door(cell: Cell) -> bool {
    return cell.shape == DOOR_EAST_WEST || cell.shape == DOOR_NORTH_SOUTH;
}

// Whether a point of a cell is inside its wall, whole or sliding.
fn walled_at(cell: Cell, point: vec2i) -> bool {
    let along = dot(point - cell.corner - ONE / 2, cell.uphill) + ONE / 2;
    return cell.shape == WALL || (cell.shape == SLIDING && along >= cell.open);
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
    return a.low == b.low && roof_of(a) == roof_of(b) && (a.rise | b.rise) == 0;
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
    return (view.size.y * 128 + 127 - mul16(tangent - view.pitch, view.focal)) >> 8u;
}

// How much of a surface that faces the eye one pixel covers, at some depth.
fn pixel_width(depth: i32) -> i32 {
    return mul16(depth, view.half_pixel >> 3u) >> 6u;
}
