// Shadow: walks a ray from a point to a light, at three heights at once.

// Whether a cell's leaf lies between two points.
fn leaf_between(cell: Cell, start: vec2i, end: vec2i) -> bool {
    let leaf = leaf_of(cell);
    let a = select((start - cell.corner).yx, start - cell.corner, leaf.x != 0) - vec2i(leaf.z, 0);
    let b = select((end - cell.corner).yx, end - cell.corner, leaf.x != 0) - vec2i(leaf.z, 0);
    let along = a.y + mul16(b.y - a.y, min(div16(abs(a.x), abs(b.x - a.x)), ONE));
    let open = select(0, cell.open, is_door(cell));
    let on_leaf = along >= open - DOOR_OVERLAP && along <= ONE + DOOR_OVERLAP;
    return open < FRACTION && (a.x < 0) != (b.x < 0) && on_leaf;
}

// What a shadow ray finds.
struct Sight {
    // 1 for each of its three heights from which the light can be seen.
    seen: vec3i,
    // For each, what the glass on the way makes of white, as a pixel.
    tints: vec3u,
}

// What is left of a colour after a pixel's has tinted it.
fn tinted(rgb: vec3i, tint: u32) -> vec3i {
    return (rgb * (channels(tint) + (channels(tint) >> vec3u(7u)))) >> vec3u(8u);
}

// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(tint: u32, pane: Cell, u: i32, z: i32) -> u32 {
    var ramp = textured(Ramp(), about(pane.face, 2 * PATTERN_POWER), about(pane.face, 2 * PATTERN_POWER + 1));
    ramp.uv = vec2i(u, clamp(ratio(pane.high - z, max(pane.high - pane.low, 0)), 0, FRACTION));
    let texel = atlas_word(texel_address(ramp));
    let rgb = channels(texel);
    let peak = max(max(rgb.r, rgb.g), rgb.b);
    let taken = vec3u((peak - rgb) * min(2 * i32(texel >> 24u), 255)) / u32(max(peak, 1));
    return pixel_of(tinted(255 - vec3i(taken), tint));
}

fn in_clearing(at: vec2i, clearing: vec4i) -> bool {
    return all(at >= clearing.xy) && all(at <= clearing.zw);
}

fn trace(start: vec2i, heights: vec3i, light: vec3i, clearing: vec4i) -> Sight {
    let offset = light.xy - start;
    let size = abs(offset);
    let step = select(vec2i(1), vec2i(-1), offset < vec2i(0));
    var at = start >> vec2u(16u);
    var left = abs((light.xy >> vec2u(16u)) - at);
    var gap = select(ONE - (start & vec2i(FRACTION)), start & vec2i(FRACTION), offset < vec2i(0));
    // Below zero, the next line that the ray crosses is one of constant x.
    var turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    var here = cell_at(at);
    var seen = vec3i(1);
    var tints = vec3u(CLEAR);
    // The inner loop stops at each pane. Mesa's software adapter runs both sides of every `if`, so tinting in there
    // would be paid for at every step.
    var more = true;
    while more {
        var pane = here;
        var u = 0;
        var z = heights;
        loop {
            if here.shape == WALL || (has_leaf(here) && leaf_between(here, start, light.xy)) {
                return Sight();
            }
            if in_clearing(at, clearing) {
                more = false;
                break;
            }
            let across_x = left.y == 0 || (left.x != 0 && turn < 0);
            let axis = select(vec2i(0, 1), vec2i(1, 0), across_x);
            at += axis * step;
            left -= axis;
            turn += select(-size.x, size.y, across_x);
            let next = cell_at(at);
            let glazed = here.shape == GLASS && (next.shape != GLASS || next.face != here.face);
            if glazed || !level_with(here, next) {
                let share = min(div16(dot(gap, axis), dot(size, axis)), ONE);
                let point = start + scale2(offset, share);
                z = heights + scale3(light.z - heights, share);
                let sill = max(floor_at(here, point), floor_at(next, point));
                seen &= vec3i(z >= vec3i(sill)) & vec3i(z <= vec3i(min(roof_of(here), roof_of(next))));
                u = dot(point, vec2i(axis.y * step.y, -axis.x * step.x));
            }
            gap += axis * ONE;
            pane = here;
            here = next;
            if glazed {
                break;
            }
        }
        if more {
            tints = vec3u(
                through_glass(tints.x, pane, u, z.x),
                through_glass(tints.y, pane, u, z.y),
                through_glass(tints.z, pane, u, z.z),
            );
        }
    }
    return Sight(seen * i32(has_room_for(here, light)), tints);
}
