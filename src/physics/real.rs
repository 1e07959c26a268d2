//! The physics' number: fixed point with 24 fractional bits, which rounds.
//!
//! With 16 bits, or with products that are cut off and not rounded, the errors of each tick all lean
//! one way, and a tower walks until it falls.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use fixed::types::I40F24;
use serde::{Deserialize, Serialize, Serializer};

const FRACTION_BITS: u32 = 24;

/// A product must be under 32,768 when it is rounded, and so must a dividend. Then all fits 64 bits,
/// which is all that wasm can multiply. [`limits`](super::limits) sees to that.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Real(i64);

/// A literal, converted at compile time.
macro_rules! real {
    ($number:literal) => {
        const { $crate::physics::Real::parse(stringify!($number)) }
    };
}
pub(crate) use real;

/// A product that still has all its bits, so that a sum of them is rounded only once.
///
/// The terms of a sum may be out of range where they cancel, as they do for a thin rod that lies
/// across the axes. They wrap, and the sum is still exact.
#[derive(Clone, Copy)]
pub struct Product(Bits);

/// A debug build keeps the bits that would wrap, so that it can check each result.
#[cfg(debug_assertions)]
type Bits = i128;
#[cfg(not(debug_assertions))]
type Bits = i64;

// `inline(always)` throughout, as the browser's build optimises for size and the tests' hardly at all.
impl Real {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::whole(1);
    pub const PI: Self = Self(I40F24::PI.to_bits());

    pub const fn parse(literal: &str) -> Self {
        Self(I40F24::lit(literal).to_bits())
    }

    pub const fn whole(number: i64) -> Self {
        Self(number << FRACTION_BITS)
    }

    /// `part / whole`, for a positive `whole`.
    #[inline(always)]
    pub const fn ratio(part: i64, whole: i64) -> Self {
        Self((part << FRACTION_BITS) / whole)
    }

    pub const fn from_fixed(number: I40F24) -> Self {
        Self(number.to_bits())
    }

    pub const fn to_fixed(self) -> I40F24 {
        I40F24::from_bits(self.0)
    }

    /// This many times `count`, rounded down. It may be far larger than a product may.
    #[inline(always)]
    pub fn of(self, count: i64) -> i64 {
        (self.0 * count) >> FRACTION_BITS
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Product {
        Product((self.0 as Bits).wrapping_mul(other.0 as Bits))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        if self.0 > other.0 { self } else { other }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        if self.0 < other.0 { self } else { other }
    }

    /// Kept between `-limit` and `limit`.
    #[inline(always)]
    pub fn limited(self, limit: Self) -> Self {
        self.min(limit).max(-limit)
    }

    /// Negated if `other` is negative.
    #[inline(always)]
    pub fn signed_like(self, other: Self) -> Self {
        if other.0 < 0 { -self } else { self }
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 < 0
    }

    #[inline(always)]
    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Safe for any bits at all, such as a peer's.
    pub fn is_within(self, limit: Self) -> bool {
        (-limit.0..=limit.0).contains(&self.0)
    }

    /// The sine and cosine of an angle in degrees. Both are exact at right angles.
    pub fn sin_cos(degrees: Self) -> (Self, Self) {
        let right_angle = Self::whole(90).0;
        let radians = Self(degrees.0.rem_euclid(right_angle)) * Self::PI / 180;
        // Taylor's series, from the inside out: sin x = x (1 - x²/(2·3) (1 - x²/(4·5) (…))).
        let series = |first: i64| {
            let terms = (0..7).rev().map(|term| (first + 2 * term) * (first + 2 * term + 1));
            terms.fold(Self::ONE, |inner, divisor| Self::ONE - radians * radians * inner / divisor)
        };
        let (sin, cos) = (radians * series(2), series(1));
        match degrees.0.div_euclid(right_angle).rem_euclid(4) {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}

impl Product {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    fn bits(self) -> i64 {
        debug_assert!(self.0 as i64 as Bits == self.0, "a product is out of range");
        self.0 as i64
    }

    #[inline(always)]
    pub fn round(self) -> Real {
        Real((self.bits() + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS)
    }

    /// The square root, of a product that is not negative.
    pub fn root(self) -> Real {
        Real(self.bits().unsigned_abs().isqrt() as i64)
    }
}

impl PartialEq for Product {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl PartialOrd for Product {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.bits().cmp(&other.bits()))
    }
}

macro_rules! operators {
    ($($left:ident $name:ident::$method:ident $right:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl $name<$right> for $left {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                $result
            }
        }
    )*};
}
pub(super) use operators;

operators! {
    Real Add::add Real: |a, b| Self(a.0 + b.0);
    Real Sub::sub Real: |a, b| Self(a.0 - b.0);
    Real Mul::mul Real: |a, b| a.times(b).round();
    Real Mul::mul i64: |a, b| Self(a.0 * b);
    Real Div::div Real: |a, b| Self((a.0 << FRACTION_BITS) / b.0);
    Real Div::div i64: |a, b| Self(a.0 / b);
    Product Add::add Product: |a, b| Self(a.0.wrapping_add(b.0));
    Product Sub::sub Product: |a, b| Self(a.0.wrapping_sub(b.0));
}

impl Neg for Real {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Real {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Real {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_fixed().fmt(f)
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Real {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_i64(self.0)
        }
    }
}
