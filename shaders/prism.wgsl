// Where a line meets a prism, and how far a point is from one. renderer/src/listing.rs documents the table's records.

struct Entry {
    prism: i32,
    next: i32,
    ledge: i32,
}

struct Prism {
    // Where the table has it.
    address: i32,
    bottom: i32,
    top: i32,
    middle: vec2i,
    radius: i32,
    flags: i32,
    sides: i32,
    summit: i32,
    bulk: i32,
    cap: i32,
    origin: vec2i,
    across: vec2i,
    down: vec2i,
    scale: i32,
}

struct Side {
    start: vec2i,
    normal: vec2i,
    u: i32,
    u_rate: i32,
    texture: i32,
}

fn pair_at(at: i32) -> vec2i {
    return vec2i(prisms[at], prisms[at + 1]);
}

fn entry_at(at: i32) -> Entry {
    return Entry(prisms[at], prisms[at + 1], prisms[at + 2]);
}

fn prism_at(at: i32) -> Prism {
    return Prism(
        at,
        prisms[at],
        prisms[at + 1],
        pair_at(at + 2),
        prisms[at + 4],
        prisms[at + 5],
        prisms[at + 6],
        prisms[at + 7],
        prisms[at + 8],
        prisms[at + 9],
        pair_at(at + 10),
        pair_at(at + 12),
        pair_at(at + 14),
        prisms[at + 16],
    );
}

fn side_of(prism: Prism, number: i32) -> Side {
    let at = prism.address + PRISM_WORDS + number * SIDE_WORDS;
    return Side(pair_at(at), pair_at(at + 2), prisms[at + 4], prisms[at + 5], prisms[at + 6]);
}

fn has_flag(prism: Prism, flag: i32) -> bool {
    return (prism.flags & flag) != 0;
}

fn stops_light(prism: Prism) -> bool {
    return (prism.flags & (CASTS_SHADOW | SEEN_THROUGH)) == CASTS_SHADOW;
}

// The part of a line that is over or under a prism, in lengths of the line's direction.
struct Cut {
    enter: i32,
    leave: i32,
    // The side by which it enters, or -1 if it misses.
    side: i32,
}

const MISSED = Cut(0, 0, -1);

// A line enters by the side that crosses it from its left to its right, and leaves by the one that crosses back.
fn cut_of(prism: Prism, origin: vec2i, direction: vec2i) -> Cut {
    let right = perp(direction);
    if abs(dot16(prism.middle - origin, right)) > mul16(prism.radius, abs(right.x) + abs(right.y)) + ONE / 256 {
        return MISSED;
    }
    var entering = -1;
    var leaving = -1;
    var before = prism.sides - 1;
    // How far to the line's right each side starts.
    var was = dot16(side_of(prism, before).start - origin, right);
    for (var number = 0; number < prism.sides; number++) {
        let now = dot16(side_of(prism, number).start - origin, right);
        entering = select(entering, before, (was & ~now) < 0);
        leaving = select(leaving, before, (now & ~was) < 0);
        before = number;
        was = now;
    }
    if entering < 0 {
        return MISSED;
    }
    let first = side_of(prism, entering);
    let last = side_of(prism, leaving);
    let enter = ratio(-dot16(first.start - origin, first.normal), max(-dot16(direction, first.normal), 0));
    let leave = ratio(dot16(last.start - origin, last.normal), max(dot16(direction, last.normal), 0));
    return Cut(enter, max(leave, enter), entering);
}

// What a prism does to three rays that lie over each other.
struct Struck {
    cut: Cut,
    // 1 for each that passes through it.
    rays: vec3i,
    // Their heights where they come to it.
    heights: vec3i,
}

// For rays that go from some heights over `start` to others, `offset` away.
fn struck_by(prism: Prism, start: vec2i, offset: vec2i, first: vec3i, last: vec3i) -> Struck {
    if all(min(first, last) >= vec3i(prism.top)) | all(max(first, last) <= vec3i(prism.bottom)) {
        return Struck();
    }
    let cut = cut_of(prism, start, offset);
    if (cut.side < 0) | (cut.leave < 0) | (cut.enter > ONE) {
        return Struck();
    }
    let heights = first + scale3(last - first, max(cut.enter, 0));
    let later = first + scale3(last - first, min(cut.leave, ONE));
    let rays = vec3i(min(heights, later) < vec3i(prism.top)) & vec3i(max(heights, later) > vec3i(prism.bottom));
    return Struck(cut, rays, heights);
}

// Of the sides that face a ray, the nearest to a point of it that is inside the outline; or `usual` if none does.
fn nearest_side(prism: Prism, point: vec2i, direction: vec2i, usual: i32) -> i32 {
    var nearest = usual;
    var greatest = -FAR;
    for (var number = 0; number < prism.sides; number++) {
        let side = side_of(prism, number);
        let outside = dot16(point - side.start, side.normal);
        if dot16(direction, side.normal) < 0 && outside >= greatest {
            nearest = number;
            greatest = outside;
        }
    }
    return nearest;
}

// About how far a point is outside a prism's outline, if that is under half a cell. Inside it is below zero.
fn gap_to(prism: Prism, point: vec2i) -> i32 {
    let offset = abs(point - prism.middle);
    var gap = max(offset.x, offset.y) - prism.radius;
    if gap >= ONE / 2 {
        return FAR;
    }
    for (var number = 0; number < prism.sides; number++) {
        let side = side_of(prism, number);
        gap = max(gap, dot16(point - side.start, side.normal));
    }
    return gap;
}

// 1 for each of three heights that is between a prism's underside and its top.
fn spanned(prism: Prism, heights: vec3i) -> vec3i {
    return vec3i(heights > vec3i(prism.bottom)) & vec3i(heights < vec3i(prism.top));
}

// Where a point of a side is across its texture, before that repeats.
fn u_at(side: Side, point: vec2i) -> i32 {
    return side.u + mul16(dot16(point - side.start, -perp(side.normal)), side.u_rate);
}
