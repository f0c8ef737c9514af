// Where light is kept. A slot holds a patch of light cells: a storey's floors and ceilings there, one of its ledges, or
// one tier of its air.
//
// The light map lays the slots out in rows. The first are those of the ground's floors and ceilings, each where its patch is.

fn light_cell_width() -> i32 {
    return ONE >> view.detail_shift;
}

fn light_cell_middle(at: vec2i) -> vec2i {
    return at * light_cell_width() + (light_cell_width() >> 1u);
}

fn light_cells() -> vec2i {
    return view.grid << vec2u(view.detail_shift);
}

// The slot with a light cell's floor and ceiling, on the ground.
fn base_slot(at: vec2i) -> i32 {
    return ((at.y >> PATCH_BITS) << view.slot_shift) + (at.x >> PATCH_BITS);
}

// The slot that a storey has for a light cell: that of a tier, of a ledge, or of its floors and ceilings.
fn slot_of(at: vec2i, storey: i32, tier: i32) -> i32 {
    if tier == NO_TIER && storey == 0 {
        return base_slot(at);
    }
    let count = (light_cells() + PATCH - 1) >> vec2u(PATCH_BITS);
    let word = 2 * ((storey * count.y + (at.y >> PATCH_BITS)) * count.x + (at.x >> PATCH_BITS)) + i32(tier > NO_TIER + LEDGES);
    return i32(textureLoad(stacks, vec2i(word & ((1 << ATLAS_ROW_BITS) - 1), word >> ATLAS_ROW_BITS)).x) + tier;
}

// Where a slot has a light cell, among all the light cells.
fn cell_index(slot: i32, at: vec2i) -> i32 {
    return slot * PATCH * PATCH + (at.y & (PATCH - 1)) * PATCH + (at.x & (PATCH - 1));
}

// Where a slot has a light cell, in the light map.
fn map_place(slot: i32, at: vec2i) -> vec2i {
    return vec2i(slot & ((1 << view.slot_shift) - 1), slot >> view.slot_shift) * PATCH + (at & vec2i(PATCH - 1));
}

// The three heights at which a point of a cell is lit: the bottom, the middle and the top of a tier, or of the cell.
fn heights_at(cell: Cell, point: vec2i, tier: i32) -> vec3i {
    let floor = floor_at(cell, point);
    if tier == NO_TIER {
        return vec3i(floor + CLEARANCE, (floor + cell.high) >> 1u, cell.high - CLEARANCE);
    }
    let heights = (2 * tier + vec3i(0, 1, 2)) << vec3u(view.tier_shift - 1u);
    return min(max(heights, vec3i(floor + CLEARANCE)), vec3i(roof_of(cell) - CLEARANCE));
}

// Whether there is any air in a tier of a cell, or in the cell.
fn has_air(cell: Cell, tier: i32) -> bool {
    let within = tier >= (cell.low >> view.tier_shift) && tier <= ((roof_of(cell) - 1) >> view.tier_shift);
    return cell.shape != WALL && (tier == NO_TIER || within);
}

// Whether a job has any use for one of its light cells.
fn is_wanted(job: Job, at: vec2i) -> bool {
    let bit = u32(cell_index(0, at));
    return ((select(job.wanted.x, job.wanted.y, bit >= 32u) >> (bit & 31u)) & 1u) != 0u;
}
