// A span's fields, from which the WGSL struct and both Rust ones are made. There are sixteen, a cache line's worth.

span! {
    /// Its first row.
    top,
    /// The row after its last.
    bottom,
    /// From [`FLOOR`] to [`SKY`].
    kind,
    /// Its texture's number.
    texture,
    /// The least depth.
    near,
    /// The greatest depth, which for an upright is the same.
    far,
    /// A plane is `base + rate × depth` above the eye.
    base,
    /// A row's share of the way from an upright's low light to its high one is `base + rate × tangent`.
    rate,
    /// An upright's place across its texture. A plane that has a `footprint` is at `u + lean × depth`.
    u,
    /// A row's place up an upright's texture is `v + v_rate × tangent`. Down such a plane's, it is `v + v_rate × depth`.
    v,
    /// See `v`.
    v_rate,
    /// The share of an upright's texture that a pixel spans. The share of a plane's that a cell spans, or 0 if it has
    /// one copy in each cell.
    footprint,
    /// An upright's light at a share of 0, as a word of the light map. The storey that has a plane's light.
    light_low,
    /// That at a half. The tier that has a plane's, less [`NO_TIER`].
    light_middle,
    /// That at 1. The [`LAYER`] that has a plane's, and its flags.
    light_high,
    /// How much of an upright's light comes from the right of its texture, less how much from the left, of 256.
    lean,
}
