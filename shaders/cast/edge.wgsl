// What stands where a ray leaves a space, and the water that it crosses on the way.

// Where a ray meets a cell's edge or a door's leaf.
struct Hit {
    point: vec2i,
    // A step of 1 along an axis.
    normal: vec2i,
    depth: i32,
    footprint: i32,
}

// Of the spaces beyond an edge, the one that the window's top row comes to. The rows that come to lower ones wait.
fn space_beyond(here: Cell, beside: Cell, depth: i32) -> Cell {
    var next = beside;
    var rising = 1;
    loop {
        rising &= i32(next.end < roof_of(here)) & i32(row_below(next.end, depth) > window.top);
        let row = select(FAR, row_below(next.start, depth), next.start > here.low);
        if (rising == 0) & (row > window.top) {
            if row < window.bottom {
                cut_window(row);
            }
            break;
        }
        next = cell_at(next.corner >> vec2u(16u), select(next.storey - 1, next.top_storey + 1, rising != 0));
    }
    return next;
}

// What may stand at a hit, in the order in which it is added. Each is a bit.
const STEP = 1u;
const FACE = 2u;
const GLAZING = 4u;
const POOL_SIDE = 8u;
const PRISM_SIDE = 16u;

// Draws what stands where the ray leaves `here` for `next`. At a door's leaf they are the same cell. If the ray is
// `at_prism` instead, it draws that one's `face`.
fn meet(here: Cell, next: Cell, hit: Hit, sky: Span, at_prism: bool, face: Face) {
    let at_leaf = all(here.corner == next.corner);
    let past_edge = through_door(here, hit.point - here.corner).y - here.open;
    let on_leaf = at_leaf & is_door(here) & (here.open < FRACTION) & (past_edge >= 0);
    let closed = select(walled_at(next, hit.point), on_leaf | (here.shape == SLIDING), at_leaf);
    let foot = floor_at(here, hit.point);
    let sill = floor_at(next, hit.point);
    // Over a space that has a storey on it there is more of the building, and no sky.
    let built_on = next.end != FAR;
    let step = !closed & (sill > foot);
    let lintel = !closed & !has_sky(next) & ((next.high < here.high) | (has_sky(here) & built_on));
    let pane = ((next.shape == GLASS) | (next.shape == PORTAL)) & ((next.shape != here.shape) | (next.face != here.face));
    let waters = vec2i(water_of(here), water_of(next));
    let pool = vec2i(max(min(waters.x, waters.y), max(foot, sill)), max(waters.x, waters.y));
    let sill_row = row_below(sill, hit.depth);
    let lintel_row = row_below(next.high, hit.depth);

    // A sliding wall that is one light cell may be dark, so its face takes the light of the cell in front.
    let in_front = select(light_cell_width() >> 1u, ONE * 3 / 4, at_leaf & (view.detail_shift == 0u));
    let right = -perp(hit.normal);
    let own = face_of(next, hit.normal, -1);
    let next_face = select(own, next.face, own < 0);
    let side = Upright(
        LOWER,
        TILED,
        select(own, next.side, own < 0),
        hit.point,
        hit.depth,
        hit.footprint,
        foot,
        sill,
        vec2i(sill_row, FAR),
        dot(hit.point, right),
        right * ONE,
        hit.normal * ONE,
        hit.point + hit.normal * in_front,
    );

    if !at_prism & has_sky(here) & !built_on & (closed | !has_sky(next)) {
        let skyline = row_below(select(max(here.high, next.high), here.high, closed), hit.depth);
        add_span(UPPER, 0, min(skyline, select(FAR, sill_row, step)), at_depth(sky, hit.depth));
    }
    // One loop adds them all, since a software adapter pays for every copy of it, taken or not.
    var left = (u32(step) * STEP) | (u32(closed || lintel) * FACE) | (u32(pane) * GLAZING);
    left |= u32(!closed & (pool.x < pool.y)) * POOL_SIDE;
    left = select(left, PRISM_SIDE, at_prism);
    var front = side;
    front.way = UPPER;
    front.kind = select(TILED, PANEL, on_leaf);
    front.texture = select(side.texture, select(next_face, here.side, is_framed(here) & !at_leaf), closed);
    front.high = here.high;
    front.rows = vec2i(0, select(lintel_row, FAR, closed));
    front.u = select(side.u, max(FRACTION - past_edge, 0), on_leaf);
    front.right = select(side.right, -through_door(here, vec2i(0, ONE)), on_leaf);
    let glazing_kind = select(PANEL, GLOWING, next.shape == PORTAL);
    loop {
        let part = left & ~(left - 1u);
        left -= part;
        var upright = side;
        var lit_in = here;
        if part == FACE {
            upright = front;
        } else if part == GLAZING {
            upright = hung(side, glazing_kind, next_face, vec2i(sill, next.high), vec2i(lintel_row, sill_row));
            upright.u &= FRACTION;
        } else if part == POOL_SIDE {
            upright = hung(side, TILED, view.water, pool, vec2i(row_below(pool.y, hit.depth), row_below(pool.x, hit.depth)));
        } else if SHAPED && part == PRISM_SIDE {
            upright = face.upright;
            lit_in = face.lit_in;
        }
        if part != 0u {
            add_upright(lit_in, upright);
        }
        if left == 0u {
            break;
        }
    }
}

// A pane, where a side is.
fn hung(side: Upright, kind: i32, texture: i32, heights: vec2i, rows: vec2i) -> Upright {
    return Upright(PANE, kind, texture, side.point, side.depth, side.footprint, heights.x, heights.y, rows, side.u, side.right, vec2i(0), side.lit_at);
}

// Hangs the surface of a cell's water, between two depths, where its floor is under it.
fn hang_water(cell: Cell, level: i32, depths: vec2i) {
    let bed = floor_span(cell, depths);
    if (bed.rate == 0) & (level <= view.eye.z + bed.base) {
        return;
    }
    let shore = min(max(ratio((level - view.eye.z - bed.base) * sign(bed.rate), abs(bed.rate)), depths.x), depths.y);
    let wet = vec2i(select(depths.x, shore, bed.rate < 0), select(depths.y, shore, bed.rate > 0));
    add_sheet(plane_span(select(CEILING, FLOOR, level < view.eye.z), view.water, wet, level, 0, cell.storey), level, wet);
}
