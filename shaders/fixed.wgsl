// Fixed-point arithmetic in 32 bits. The Rust twin gets the same answers from wider types.

// a × b, rounded down.
fn mul16(a: i32, b: i32) -> i32 {
    let low = b & FRACTION;
    return a * (b >> 16u) + (a >> 16u) * low + i32((u32(a & FRACTION) * u32(low)) >> 16u);
}

// `mul16`, for numbers that are not negative and whose product is under 2³².
fn mul_small(a: i32, b: i32) -> i32 {
    return i32((u32(a) * u32(b)) >> 16u);
}

// `mul16`, for numbers from 0 to just under ONE.
fn mul_fractions(a: i32, b: i32) -> i32 {
    return mul_small(a, b);
}

// `mul16`, for numbers from 0 to ONE.
fn mul_shares(a: i32, b: i32) -> i32 {
    return select(mul_fractions(a, b), b, a == ONE);
}

fn scale2(a: vec2i, b: i32) -> vec2i {
    return vec2i(mul16(a.x, b), mul16(a.y, b));
}

fn scale3(a: vec3i, b: i32) -> vec3i {
    return vec3i(mul16(a.x, b), mul16(a.y, b), mul16(a.z, b));
}

fn dot16(a: vec2i, b: vec2i) -> i32 {
    return mul16(a.x, b.x) + mul16(a.y, b.y);
}

// A vector turned a quarter to the right.
fn perp(a: vec2i) -> vec2i {
    return vec2i(-a.y, a.x);
}

// The whole part of a ÷ b, where a ≥ 0 and b > 0.
fn quotient(a: i32, b: i32) -> i32 {
    return i32(u32(a) / u32(b));
}

// The top half of a × b, where a is at most 2³¹.
fn high_product(a: u32, b: u32) -> u32 {
    let middle = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    return (a >> 16u) * (b >> 16u) + (middle >> 16u) + (((a & 0xffffu) * (b >> 16u) + (middle & 0xffffu)) >> 16u);
}

// A quotient and its remainder, from a guess that is right or one too small.
fn settled(guess: u32, top: u32, bottom: u32) -> vec2u {
    let rest = top - guess * bottom;
    return select(vec2u(guess, rest), vec2u(guess + 1u, rest - bottom), rest >= bottom);
}

// a ÷ b, where neither is negative, rounded down and at most FAR. A divisor of 256 or more loses 8 bits.
// It is long division in three steps. Dividing is slow, so one inverse gives the guess for each.
fn div16(a: i32, b: i32) -> i32 {
    let lost = select(0u, 8u, b >= 256 * ONE);
    let top = u32(a) >> lost;
    let bottom = max(u32(b) >> lost, 1u);
    let inverse = 0xffffffffu / bottom;
    let whole = settled(high_product(top, inverse), top, bottom);
    let high = settled((whole.y * inverse) >> 24u, whole.y << 8u, bottom);
    let low = settled((high.y * inverse) >> 24u, high.y << 8u, bottom);
    return select(i32((whole.x << 16u) | (high.x << 8u) | low.x), FAR, whole.x > u32(FAR >> 16u));
}

// `div16(ONE, b)`, for b from a quarter to 256. Any GPU's division of floats is near enough to be put right in one step.
fn inverse_of(b: i32) -> i32 {
    let guess = i32(4294967296.0 / f32(b));
    // The 2³² that is divided wraps to 0.
    let rest = -guess * b;
    return guess + i32(rest >= b) - i32(rest < 0);
}

// a ÷ b, where b isn't negative, rounded toward zero.
fn ratio(a: i32, b: i32) -> i32 {
    return sign(a) * div16(abs(a), b);
}

// The whole part of the square root of a, where a ≥ 0.
fn root(a: i32) -> i32 {
    var found = 0u;
    for (var bit = 1u << 15u; bit != 0u; bit >>= 1u) {
        let tried = found | bit;
        found = select(found, tried, tried * tried <= u32(a));
    }
    return i32(found);
}

// A vector's length, from 3% too short to 7% too long.
fn rough_length(a: vec2i) -> i32 {
    let size = abs(a);
    return max(size.x, size.y) + ((min(size.x, size.y) * 3) >> 3u);
}

// The angle with this tangent, in 65,536 steps to a turn, within 20 steps.
fn angle_of(tangent: i32) -> i32 {
    let steep = abs(tangent) > ONE;
    let t = select(abs(tangent), div16(ONE, abs(tangent)), steep);
    let shallow = mul16(t, 8192 + mul16(ONE - t, 2552 + mul16(t, 692)));
    return sign(tangent) * select(shallow, 16384 - shallow, steep);
}
