//! Fixed-point numbers and vectors, which give the same bits on every machine.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use fixed::{Wrapping, types::I16F16};
use serde::{Deserialize, Serialize, Serializer};

use super::TICKS_PER_SECOND;

/// 16 whole and 16 fractional bits. It wraps, so overflow is the same in debug and release.
pub type Fx = Wrapping<I16F16>;

/// A fixed-point literal, converted at compile time.
macro_rules! fx {
    ($number:literal) => {
        const { fixed::Wrapping(fixed::types::I16F16::lit(stringify!($number))) }
    };
}
pub(crate) use fx;

/// `part / whole`, for a `whole` that is not zero.
pub fn ratio(part: i32, whole: i32) -> Fx {
    Fx::from_bits(((i64::from(part) << Fx::FRAC_NBITS) / i64::from(whole)) as i32)
}

pub fn lerp(from: Fx, to: Fx, amount: Fx) -> Fx {
    from + (to - from) * amount
}

/// One tick's share of a rate per second.
pub fn per_tick(per_second: Fx) -> Fx {
    per_second / TICKS_PER_SECOND as i32
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "[Fx; 3]")]
pub struct FxVec {
    pub x: Fx,
    pub y: Fx,
    pub z: Fx,
}

impl FxVec {
    pub const ZERO: Self = Self::splat(fx!(0));
    pub const UP: Self = Self::new(fx!(0), fx!(1), fx!(0));

    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    pub const fn splat(value: Fx) -> Self {
        Self::new(value, value, value)
    }

    pub fn dot(self, other: Self) -> Fx {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// In 64 bits, so that a long vector does not wrap.
    fn length_squared(self) -> u64 {
        let square = |axis: Fx| u64::from(axis.to_bits().unsigned_abs()).pow(2);
        square(self.x) + square(self.y) + square(self.z)
    }

    pub fn length(self) -> Fx {
        Fx::from_bits(self.length_squared().isqrt() as i32)
    }

    /// Like comparing [`FxVec::length`], without the root.
    pub fn is_shorter_than(self, length: Fx) -> bool {
        self.length_squared() < Self::new(length, fx!(0), fx!(0)).length_squared()
    }

    /// The unit vector, or `None` for the zero vector.
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > fx!(0)).then(|| self.map(|axis| axis / length))
    }

    pub fn clamp(self, low: Self, high: Self) -> Self {
        self.zip(low, Ord::max).zip(high, Ord::min)
    }

    pub fn lerp(self, to: Self, amount: Fx) -> Self {
        self + (to - self) * amount
    }

    pub fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }

    pub fn zip(self, other: Self, join: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }
}

impl From<[Fx; 3]> for FxVec {
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self { x, y, z }
    }
}

// Written out rather than derived, so that it is inlined: most of a snapshot's time is spent here.
impl Serialize for FxVec {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y, self.z).serialize(serializer)
    }
}

impl Add for FxVec {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for FxVec {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<Fx> for FxVec {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        self.map(|axis| axis * factor)
    }
}

impl AddAssign for FxVec {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for FxVec {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_exact_even_when_its_square_is_out_of_range() {
        assert_eq!(FxVec::new(fx!(3000), fx!(-4000), fx!(0)).length(), fx!(5000));
    }

    #[test]
    fn zero_has_no_direction() {
        assert_eq!(FxVec::ZERO.direction(), None);
        assert_eq!((FxVec::UP * fx!(7)).direction(), Some(FxVec::UP));
    }

    #[test]
    fn overflow_wraps_in_every_profile() {
        assert_eq!(fx!(32767) + fx!(1), fx!(-32768));
    }
}
