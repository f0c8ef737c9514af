//! Fixed-point lengths, angles and positions. Integers only, so every machine gets the same answer.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A 16.16 fixed-point number. As a length it counts units, 64 to a cell.
///
/// Arithmetic saturates, and products round toward zero, so a result never depends on its sign.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(pub i32);

impl Fixed {
    /// How many bits lie after the point.
    pub const FRACTION_BITS: u32 = 16;
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// One; as a length, one unit.
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);
    /// The width of a cell.
    pub const CELL: Self = Self::from_int(64);

    /// A whole number.
    pub const fn from_int(whole: i32) -> Self {
        Self(whole.saturating_mul(Self::ONE.0))
    }

    /// `over / under`, rounded toward zero. `under` must not be zero.
    pub const fn ratio(over: i16, under: i16) -> Self {
        Self(Self::from_int(over as i32).0 / under as i32)
    }

    /// The nearest value to a wider 16.16 number.
    #[inline]
    pub fn saturate(raw: i64) -> Self {
        Self(raw.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// The size, without the sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The column or row that this coordinate lies in.
    #[inline]
    pub const fn cell(self) -> i32 {
        self.0 >> Self::CELL.0.ilog2()
    }

    /// -1, 0 or 1, by the sign.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// The square root, rounded down; 0 for anything below zero.
    pub fn sqrt(self) -> Self {
        Self((i64::from(self.0.max(0)) << Self::FRACTION_BITS).isqrt() as i32)
    }

    /// This, or `most` with this sign if that is nearer to zero.
    #[inline]
    pub fn limit(self, most: Self) -> Self {
        self.clamp(-most.abs(), most.abs())
    }

    /// The quotient, rounded toward zero, unless `divisor` is zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (i64::from(self.0) << Self::FRACTION_BITS).checked_div(divisor.0.into()).map(Self::saturate)
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::saturate(i64::from(self.0) * i64::from(other.0) / i64::from(Self::ONE.0))
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A direction, in 65,536 steps to a turn: 0 is east, and it grows clockwise seen from above.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

impl Angle {
    /// Toward greater x.
    pub const EAST: Self = Self(0);
    /// Toward greater y.
    pub const SOUTH: Self = Self(0x4000);
    /// Toward lesser x.
    pub const WEST: Self = Self(0x8000);
    /// Toward lesser y.
    pub const NORTH: Self = Self(0xc000);

    /// The y of a unit step in this direction, within 1/65536, and the same size in every quadrant.
    pub fn sin(self) -> Fixed {
        // The Taylor series of sin(x * pi / 2) from its x^11 term down, with 30 bits after the point.
        const TERMS: [i64; 6] = [-3_864, 172_272, -5_026_995, 85_569_306, -693_598_668, 1_686_629_713];
        let within_half = i64::from(self.0 % Self::WEST.0);
        let x = within_half.min(i64::from(Self::WEST.0) - within_half) << 16;
        let square = (x * x) >> 30;
        let sum = TERMS.iter().fold(0, |sum, term| term + ((sum * square) >> 30));
        let size = Fixed(((sum * x + (1 << 43)) >> 44) as i32);
        if self.0 < Self::WEST.0 { size } else { -size }
    }

    /// The x of a unit step in this direction.
    pub fn cos(self) -> Fixed {
        (self + Self::SOUTH).sin()
    }

    /// The nearest direction to so many degrees.
    pub fn from_degrees(degrees: Fixed) -> Self {
        Self(((i64::from(degrees.0) + 180 * i64::from(degrees.signum())) / 360) as u16)
    }

    /// In degrees, from 0 up to 360.
    pub const fn degrees(self) -> Fixed {
        Fixed(self.0 as i32 * 360)
    }

    /// As [`degrees`](Self::degrees), but a whole number if this is the nearest direction to one.
    pub fn round_degrees(self) -> Fixed {
        let whole = Fixed::from_int((self.degrees().0 + Fixed::ONE.0 / 2) >> Fixed::FRACTION_BITS);
        if Self::from_degrees(whole) == self { whole } else { self.degrees() }
    }

    /// In degrees, from -180 up to 180.
    pub const fn signed_degrees(self) -> Fixed {
        Fixed(self.0 as i16 as i32 * 360)
    }

    /// The nearest of east, south, west and north.
    pub const fn quarter(self) -> Self {
        Self(self.0.wrapping_add(Self::SOUTH.0 / 2) / Self::SOUTH.0 * Self::SOUTH.0)
    }

    /// A level step of this length in this direction.
    pub fn step(self, length: Fixed) -> Vec3 {
        Vec3::new(self.cos() * length, self.sin() * length, Fixed::ZERO)
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

/// A place or a velocity, in units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec3 {
    /// East.
    pub x: Fixed,
    /// South.
    pub y: Fixed,
    /// Up.
    pub z: Fixed,
}

impl Vec3 {
    /// The origin; standing still.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO, Fixed::ZERO);

    /// From its three parts.
    pub const fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x, y, z }
    }

    /// Straight up by `z`.
    pub const fn up(z: Fixed) -> Self {
        Self::new(Fixed::ZERO, Fixed::ZERO, z)
    }

    /// Without its height.
    #[inline]
    pub const fn level(self) -> Self {
        Self::new(self.x, self.y, Fixed::ZERO)
    }

    /// Its length, rounded down.
    pub fn length(self) -> Fixed {
        let squares: u64 =
            [self.x, self.y, self.z].iter().map(|p| u64::from(p.0.unsigned_abs()).pow(2)).sum();
        Fixed::saturate(squares.isqrt() as i64)
    }

    /// The same direction at another length. Zero has no direction, and stays zero.
    pub fn with_length(self, length: Fixed) -> Self {
        let own = i64::from(self.length().0.max(1));
        let scale = |part: Fixed| Fixed::saturate(i64::from(part.0) * i64::from(length.0) / own);
        Self::new(scale(self.x), scale(self.y), scale(self.z))
    }

    /// This, shortened if it is longer than `most`.
    #[inline]
    pub fn limit(self, most: Fixed) -> Self {
        if self.length() > most { self.with_length(most.max(Fixed::ZERO)) } else { self }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The direction that this points in, seen from above, within a step. Zero points east.
    pub fn heading(self) -> Angle {
        let x = i64::from(self.x.0).abs();
        let y = i64::from(self.y.0).abs();
        let small = x.min(y);
        let large = x.max(y);
        let mut octant = 0;
        for bit in (0..=13).rev().filter(|_| small > 0) {
            let tried = Angle(octant | 1 << bit);
            if tried.0 <= 0x2000 && i64::from(tried.sin().0) * large <= i64::from(tried.cos().0) * small {
                octant = tried.0;
            }
        }
        let quadrant = if y > x { Angle::SOUTH - Angle(octant) } else { Angle(octant) };
        let half = if self.x.0 < 0 { Angle::WEST - quadrant } else { quadrant };
        if self.y.0 < 0 { Angle::EAST - half } else { half }
    }

    /// The share of the way to `to`, from 0 to 1, at which a straight line is first inside the box from `min` to `max`.
    /// A line that only touches the box is never inside it.
    pub fn enters(self, to: Self, min: Self, max: Self) -> Option<Fixed> {
        let mut first = 0;
        let mut last = i64::from(Fixed::ONE.0);
        let axes = [[self.x, to.x, min.x, max.x], [self.y, to.y, min.y, max.y], [self.z, to.z, min.z, max.z]];
        for axis in axes {
            let [from, to, min, max] = axis.map(|part| i64::from(part.0));
            if from.max(to) <= min || from.min(to) >= max {
                return None;
            }
            if from != to {
                let [at_min, at_max] =
                    [min, max].map(|face| ((face - from) << Fixed::FRACTION_BITS) / (to - from));
                first = first.max(at_min.min(at_max));
                last = last.min(at_min.max(at_max));
            }
        }
        (first < last).then_some(Fixed::saturate(first))
    }

    /// The cell of the ground that this place lies in or over.
    #[inline]
    pub const fn cell(self) -> CellPos {
        CellPos { x: self.x.cell(), y: self.y.cell() }
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl Mul<Fixed> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, times: Fixed) -> Self {
        Self::new(self.x * times, self.y * times, self.z * times)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// A cell of the grid, on one of the room's storeys.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellPos {
    /// Its column, from 0 in the west.
    pub x: i32,
    /// Its row, from 0 in the north, plus 1024 for each storey that it is above the ground.
    pub y: i32,
}

impl CellPos {
    /// What each storey adds to `y`.
    const STOREY_ROWS: i32 = 1024;

    /// The cell in a column and a row of a storey. The ground is storey 0.
    #[inline]
    pub const fn new(x: i32, row: i32, storey: usize) -> Self {
        Self { x, y: row.wrapping_add((storey as i32).wrapping_mul(Self::STOREY_ROWS)) }
    }

    /// Its storey. A cell just beyond the north edge is on the same one as the edge.
    #[inline]
    pub const fn storey(self) -> usize {
        if self.y < 0 {
            0
        } else {
            (self.y as usize + Self::STOREY_ROWS as usize / 2) / Self::STOREY_ROWS as usize
        }
    }

    /// Its row within its storey, from 0 in the north.
    #[inline]
    pub const fn row(self) -> i32 {
        self.y.wrapping_sub((self.storey() as i32).wrapping_mul(Self::STOREY_ROWS))
    }

    /// The cell straight above or below it on a storey.
    #[inline]
    pub const fn on(self, storey: usize) -> Self {
        Self::new(self.x, self.row(), storey)
    }

    /// The next cell, across the side that is nearest to this direction.
    pub fn toward(self, way: Angle) -> Self {
        let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(way.quarter().0 / Angle::SOUTH.0)];
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y) }
    }

    /// The middle of the cell, at height 0.
    pub fn middle(self) -> Vec3 {
        let half = Fixed(Fixed::CELL.0 / 2);
        Vec3 { x: Fixed::CELL * self.x + half, y: Fixed::CELL * self.row() + half, z: Fixed::ZERO }
    }
}

impl core::fmt::Display for CellPos {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "[{}, {}]", self.x, self.row())?;
        match self.storey() {
            0 => Ok(()),
            storey => write!(out, " on storey {storey}"),
        }
    }
}
