// The numbers that both renderers use. The build writes each one into the WGSL under the same name.

shared! {
    /// 1, with 16 bits after the point. As a length, one cell.
    ONE: i32 = 1 << 16;
    /// The bits after the point.
    FRACTION: i32 = ONE - 1;
    /// Where a quotient saturates: farther than any ray goes, with room left to add.
    FAR: i32 = (1 << 30) - 1;
    /// From a scene cell's steps of height to a length.
    HEIGHT_SHIFT: u32 = 6;
    /// From `View::half_pixel`, which has 26 bits after the point, to 16.
    PIXEL_SHIFT: u32 = 10;
    /// No row or column has a tangent beyond this.
    STEEPEST: i32 = 8 * ONE;
    /// The bits after the point in a sprite's scale: the pixels that a cell spans at its depth.
    SCALE_BITS: u32 = 6;
    /// Where a scale saturates, so that its product with a height in the room fits.
    LARGEST_SCALE: i32 = 1 << 23;

    /// A cell with nothing in it.
    OPEN: i32 = 0;
    /// A block.
    WALL: i32 = 1;
    /// A block that is seen through.
    GLASS: i32 = 2;
    /// A glowing veil.
    PORTAL: i32 = 3;
    /// A door that one passes east or west.
    DOOR_EAST_WEST: i32 = 4;
    /// A door that one passes north or south.
    DOOR_NORTH_SOUTH: i32 = 5;
    /// A part of a sliding wall. Light passes its sides, but not its face.
    SLIDING: i32 = 6;

    /// A prism's flag: it is seen through.
    SEEN_THROUGH: i32 = 1;
    /// A prism's flag: each side shows its picture once.
    STRETCHED: i32 = 2;
    /// A prism's flag: it shades or tints light.
    CASTS_SHADOW: i32 = 4;
    /// A prism's flag: no light changes it.
    SHINES: i32 = 8;
    /// Words that a prism has before its sides.
    PRISM_WORDS: i32 = 17;
    /// Words that each side has.
    SIDE_WORDS: i32 = 7;
    /// The panes that a column keeps where there are storeys or prisms. They are the nearest.
    MOST_PANES: i32 = ROUND_PANES - 1;
    /// A GPU's grid has two to this power storeys side by side.
    STOREY_ROW_BITS: u32 = 2;

    /// A span of floor, and the light map's layer for floors and the bottoms of tiers.
    FLOOR: i32 = 0;
    /// A span of ceiling, and the light map's layer for ceilings and the tops of tiers.
    CEILING: i32 = 1;
    /// An upright span whose texture repeats every cell.
    TILED: i32 = 2;
    /// An upright span with its texture stretched over it once: a door, a pane or a sprite.
    PANEL: i32 = 3;
    /// A panel that no light changes: a portal's veil, or a sprite's glow.
    GLOWING: i32 = 4;
    /// A glowing panel that is at no depth.
    SKY: i32 = 5;
    /// The light map's layer for half way between those two.
    MIDDLE: i32 = 2;
    /// The light map's layer for where the light comes from.
    LEAN: i32 = 3;
    /// Layers in the light map.
    LIGHT_LAYERS: u32 = 4;
    /// The bits of a plane's `light_high` that are its layer of the light map.
    LAYER: i32 = 3;
    /// A plane's flag, in `light_high`: it is not level.
    SLOPING: i32 = 4;
    /// A plane's flag, in `light_high`: no light changes it.
    UNLIT: i32 = 8;

    /// A sprite that faces the camera.
    FACING: i32 = 0;
    /// A body's shadow: it faces the camera too, and shows only on the floor.
    SHADOW: i32 = 1;
    /// A decal on what is upright.
    ON_WALL: i32 = 2;
    /// A decal on a floor or a top.
    ON_FLOOR: i32 = 3;
    /// A decal on a ceiling or an underside.
    ON_CEILING: i32 = 4;
    /// How far a surface may be from a decal's plane.
    DECAL_REACH: i32 = ONE / 32;

    /// The finish of a frame in which a pixel is a texel times its light.
    PLAIN: i32 = 0;
    /// The finish of a frame with fog or glowing surfaces.
    RICH: i32 = 1;
    /// The rich finish, with water: the only thing that is seen through and not upright.
    WET: i32 = 2;
    /// The wet finish, with each pixel mixed from four texels, and normal maps.
    SMOOTH: i32 = 3;

    /// The bits after the point in the light on a pixel, and in any other share of a colour.
    SHARE_BITS: u32 = 13;
    /// The share that is all of a colour.
    WHOLE: i32 = 1 << SHARE_BITS;
    /// The most light on a pixel: just under four times `WHOLE`, so that a processor multiplies it in 16 bits.
    MOST_LIGHT: i32 = 0x7fff;
    /// The most rows from one knot to the next. Over more, the rounding of a ramp's light would show.
    LONGEST_STRIDE: i32 = 32;
    /// A billboard's places are in such units that its picture is from two to this power across, up to twice that. So
    /// they are the same for a picture and for its half-sized copy.
    PLACE_BITS: i32 = 29;
    /// A billboard's light changes by at most one part in two to this power from one stripe to the next, and by `FAINTEST_STEP`.
    UNSEEN_STEP_BITS: u32 = 6;
    /// The light that makes white one level brighter.
    FAINTEST_STEP: i32 = ONE / 256;

    /// Columns in the widest picture.
    MAX_COLUMNS: i32 = 7680;
    /// Pixels along the edge of a screen tile.
    TILE: i32 = 64;
    /// The columns in a slat: the part of a tile that a GPU lays sprites or quads over, if it has any.
    SLAT: i32 = 8;
    /// The slats in a tile.
    SLATS: i32 = TILE / SLAT;
    /// The rows in a block: the part of a tile's column that a GPU holds in registers while it lays billboards over it.
    BLOCK: i32 = TILE / 4;
    /// The number of the list of slats that have anything to paint straight onto the frame.
    PAINT_LIST: i32 = 0;
    /// That of the list of slats whose billboards or quads are laid block by block.
    BLOCK_LIST: i32 = 1;
    /// The texels in a row of a GPU's table of lights, or of billboards.
    RECORD_ROW: i32 = 256;
    /// The bit that is set for a light in the open, in the word of its record that has its blue.
    IN_THE_OPEN: i32 = 1 << 16;
    /// How far up in that word its storey is.
    STOREY_SHIFT: u32 = 24;
    /// Screen tiles across the widest picture.
    MOST_TILES_ACROSS: i32 = MAX_COLUMNS / TILE;
    /// Sprites, or overlay quads, that a GPU lays over a screen tile in one round. More take more rounds, since
    /// Mesa ends a thread's loops after 65,535 turns in all.
    ROUND_IN_TILE: i32 = 255;
    /// The words that have a bit for each of those.
    TILE_WORDS: i32 = ROUND_IN_TILE / 32 + 1;
    /// Sprites, or overlay quads, in one round.
    ROUND_IN_VIEW: i32 = 16384;
    /// Panes that a GPU lays over a column in one round.
    ROUND_PANES: i32 = 128;
    /// The least height that a texture or a light's profile is stretched over.
    THINNEST: i32 = ONE / 64;

    /// Two to this power light cells lie along the edge of a patch, the unit in which light is baked.
    PATCH_BITS: u32 = 3;
    /// Light cells along the edge of a patch.
    PATCH: i32 = 1 << PATCH_BITS;
    /// Air that is higher than this is lit tier by tier.
    TALL: i32 = ONE * 5 / 4;
    /// In place of a tier: a whole cell, from its floor to its ceiling.
    NO_TIER: i32 = -1024;
    /// The ledges that a cell may have. Each is the top and the underside of some of its prisms, with light of its
    /// own. In place of a tier, the first is `NO_TIER + 1`.
    LEDGES: i32 = 3;
    /// How far over a ledge the light is taken for what stands on it.
    OVER_LEDGE: i32 = ONE / 4;
    /// In place of a slot: the ambient light.
    NO_SLOT: i32 = -1;
    /// How far above a floor, or below a ceiling, what bounces from it has faded to nothing.
    BOUNCE_HEIGHT: i32 = 3 * ONE;
    /// Rays from a light cell to a baked light. A moving light gets one.
    SHADOW_RAYS: i32 = 4;
    /// How far a shadow ray starts from the floor or the ceiling.
    CLEARANCE: i32 = ONE / 64;
    /// How far a door's shadow reaches past its leaf, so that rounding leaves no crack.
    DOOR_OVERLAP: i32 = ONE / 256;
    /// Places along each of a light cell's eight bounce rays.
    BOUNCE_STEPS: i32 = 4;
    /// No bounce ray is this many cells long.
    BOUNCE_REACH: i32 = 2;
    /// The footprint's power of two at which a window's pattern is cast: an eighth of its width.
    PATTERN_POWER: i32 = 13;
    /// The tint that changes nothing.
    CLEAR: u32 = 0xffffff;
    /// The lowest step that makes a dark corner.
    CORNER_STEP: i32 = ONE / 10;
    /// The highest step across which light is smoothed.
    SMOOTH_STEP: i32 = ONE * 3 / 10;
    /// The light that shows a texture as it was painted.
    AS_PAINTED: i32 = 256;
    /// Where a light cell saturates.
    BRIGHTEST: i32 = 0xffff;
    /// Light above this rolls off, toward twice as much.
    KNEE: i32 = 512;
    /// One channel of a word of the light map, which has three of 10 bits.
    CHANNEL: i32 = 1023;
    /// In the light map: light is smoothed between this light cell and the one east of it.
    JOINS_EAST: u32 = 1 << 30;
    /// In the light map: light is smoothed between this light cell and the one south of it.
    JOINS_SOUTH: u32 = 1 << 31;
    /// In the light map's lean: no lean.
    UPRIGHT: i32 = 512;
    /// A sprite is a round thing drawn flat, so the light's direction matters less to it than to a wall.
    SPRITE_RELIEF: i32 = ONE / 2;

    /// How far below the horizon, as a tangent, the sky's picture starts.
    SKY_FOOT: i32 = ONE / 20;
    /// The tangent that the sky's picture spans from bottom to top.
    SKY_HEIGHT: i32 = ONE * 33 / 20;
    /// The cells of fog that lie before the sky's foot. There is none before its top.
    SKY_FOG: i32 = 12;
    /// The distance, in cells, at which a classic room is at its darkest.
    CLASSIC_REACH: u32 = 32;
    /// The distance, in cells, at which the flashlight has faded to nothing.
    FLASHLIGHT_REACH: u32 = 16;
    /// One over the square of the tangent of the flashlight's half angle.
    FLASHLIGHT_FOCUS: i32 = 5;

    /// Entries that the atlas's table has for each texture: one for each power of two of a footprint.
    FOOTPRINTS: i32 = 16;
    /// Where a texture's mean colour is, among its words of the table.
    ALBEDO: i32 = 2 * FOOTPRINTS;
    /// Where the distance is from each of its texels to that of its normal map: 0 if it has none.
    RELIEF: i32 = ALBEDO + 1;
    /// Where its count of frames is. The later ones are the textures that follow it.
    FRAMES: i32 = ALBEDO + 2;
    /// Where its headroom is: how much more light than `AS_PAINTED` it can show.
    HEADROOM: i32 = ALBEDO + 3;
    /// Where it has the share of itself that a cell covers, across in the low half and down in the high: each as
    /// what it lacks of `ONE`.
    SPREAD: i32 = ALBEDO + 4;
    /// Where it has all bits set if parts of it glow on a wall or a floor, and none if not.
    GLOWS: i32 = ALBEDO + 5;
    /// Where its empty margins are, in a word for each footprint: 256ths at the left, top, right and bottom.
    MARGINS: i32 = ALBEDO + 6;
    /// Words that the table has for each texture.
    TABLE_WORDS: i32 = MARGINS + FOOTPRINTS;
    /// A row of the atlas, or of the table of slots, has two to this power words.
    ATLAS_ROW_BITS: u32 = 11;
    /// A page of the atlas has two to this power texels.
    ATLAS_PAGE_BITS: u32 = 19;
}
