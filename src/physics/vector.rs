//! Vectors, matrices and rotations.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize, Serializer};

use super::real::{Product, Real, operators, real};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "[Real; 3]")]
pub struct Vector {
    pub x: Real,
    pub y: Real,
    pub z: Real,
}

#[inline(always)]
pub const fn vector(x: Real, y: Real, z: Real) -> Vector {
    Vector { x, y, z }
}

impl Vector {
    pub const ZERO: Self = Self::splat(Real::ZERO);
    pub const X: Self = Self { x: Real::ONE, ..Self::ZERO };
    pub const Y: Self = Self { y: Real::ONE, ..Self::ZERO };
    pub const Z: Self = Self { z: Real::ONE, ..Self::ZERO };

    #[inline(always)]
    pub const fn splat(value: Real) -> Self {
        vector(value, value, value)
    }

    #[inline(always)]
    pub fn to_array(self) -> [Real; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product, not yet rounded.
    #[inline(always)]
    pub fn times(self, other: Self) -> Product {
        self.x.times(other.x) + self.y.times(other.y) + self.z.times(other.z)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Real {
        self.times(other).round()
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        vector(
            (self.y.times(other.z) - self.z.times(other.y)).round(),
            (self.z.times(other.x) - self.x.times(other.z)).round(),
            (self.x.times(other.y) - self.y.times(other.x)).round(),
        )
    }

    /// For a vector shorter than 181, whose square is in range.
    pub fn length(self) -> Real {
        self.times(self).root()
    }

    /// At least the length and at most √3 times it, with no product and no root.
    #[inline(always)]
    pub fn taxicab_length(self) -> Real {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// The unit vector, or `None` for one too short to have a direction.
    pub fn direction(self) -> Option<Self> {
        // At this size the square is in range, and loses no bits.
        let size = self.taxicab_length();
        let scaled = (size > real!(0.00001)).then(|| self / size)?;
        Some(scaled / scaled.length())
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        vector(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        vector(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        vector(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// The nearest point of the box from `-limits` to `limits`.
    #[inline(always)]
    pub fn limited(self, limits: Self) -> Self {
        self.min(limits).max(-limits)
    }

    /// On each axis. Safe for any bits at all.
    pub fn is_within(self, limit: Real) -> bool {
        self.to_array().iter().all(|axis| axis.is_within(limit))
    }
}

operators! {
    Vector Add::add Vector: |a, b| vector(a.x + b.x, a.y + b.y, a.z + b.z);
    Vector Sub::sub Vector: |a, b| vector(a.x - b.x, a.y - b.y, a.z - b.z);
    Vector Mul::mul Real: |a, b| vector(a.x * b, a.y * b, a.z * b);
    Vector Mul::mul i64: |a, b| vector(a.x * b, a.y * b, a.z * b);
    Vector Div::div Real: |a, b| vector(a.x / b, a.y / b, a.z / b);
    Vector Div::div i64: |a, b| vector(a.x / b, a.y / b, a.z / b);
}

impl Neg for Vector {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        vector(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<[Real; 3]> for Vector {
    #[inline(always)]
    fn from([x, y, z]: [Real; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Serialize for Vector {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y, self.z).serialize(serializer)
    }
}

/// Three columns. As a rotation, they are a body's own axes as the world sees them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Matrix(pub [Vector; 3]);

impl Matrix {
    /// The sum of the columns, each times its part of `weights`.
    #[inline(always)]
    pub fn apply(&self, weights: Vector) -> Vector {
        self.transposed().project(weights)
    }

    /// The dot product with each column. For a rotation, this undoes [`Matrix::apply`].
    #[inline(always)]
    pub fn project(&self, onto: Vector) -> Vector {
        vector(self.0[0].dot(onto), self.0[1].dot(onto), self.0[2].dot(onto))
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let [a, b, c] = self.0;
        Self([vector(a.x, b.x, c.x), vector(a.y, b.y, c.y), vector(a.z, b.z, c.z)])
    }

    #[inline(always)]
    pub fn abs(&self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    /// Each column times its part of `factors`.
    #[inline(always)]
    pub fn scaled(&self, factors: Vector) -> Self {
        Self([self.0[0] * factors.x, self.0[1] * factors.y, self.0[2] * factors.z])
    }

    /// For a matrix that equals its transpose.
    #[inline(always)]
    pub fn symmetric_times(&self, factor: Real) -> Self {
        let [x, y, z] = self.0;
        let (x, yy, yz) = (x * factor, y.y * factor, y.z * factor);
        Self([x, vector(x.y, yy, yz), vector(x.z, yz, z.z * factor)])
    }

    /// `normal`, and two unit vectors that make a right-handed frame with it.
    ///
    /// They are where Z and X go under the shortest rotation from Y to the normal, which takes one
    /// division and no root. For a normal that points down, it starts from -Y.
    #[inline(always)]
    pub fn around(normal: Vector) -> Self {
        let Vector { x, y, z } = normal;
        let scale = Real::ONE / (Real::ONE + y.abs());
        let (xz, one) = (x * z * scale, Real::ONE);
        let first = vector(-xz.signed_like(y), -z, (one - z * z * scale).signed_like(y));
        let second = vector(one - x * x * scale, -x.signed_like(y), -xz);
        Self([normal, first, second])
    }
}

/// A unit quaternion: an axis times the sine of half the angle, and the cosine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rotation(pub Vector, pub Real);

impl Rotation {
    pub const NONE: Self = Self(Vector::ZERO, Real::ONE);

    /// Anticlockwise, as seen from the tip of the unit vector `axis`.
    pub fn about(axis: Vector, degrees: Real) -> Self {
        let (sin, cos) = Real::sin_cos(degrees / 2);
        Self(axis * sin, cos)
    }

    #[inline(always)]
    pub fn matrix(self) -> Matrix {
        let Self(Vector { x, y, z }, w) = self;
        let twice = |sum: Product| (sum + sum).round();
        let [xx, yy, zz] = [x.times(x), y.times(y), z.times(z)];
        let [xy, yz, zx] = [x.times(y), y.times(z), z.times(x)];
        let [wx, wy, wz] = [w.times(x), w.times(y), w.times(z)];
        Matrix([
            vector(Real::ONE - twice(yy + zz), twice(xy + wz), twice(zx - wy)),
            vector(twice(xy - wz), Real::ONE - twice(zz + xx), twice(yz + wx)),
            vector(twice(zx + wy), twice(yz - wx), Real::ONE - twice(xx + yy)),
        ])
    }

    /// Turned further about `turn`, by its length in radians, which is under 1.
    #[inline(always)]
    pub fn turned(self, turn: Vector) -> Self {
        // sin(θ/2) ≈ θ/2 - θ³/48, and cos(θ/2) ≈ 1 - θ²/8.
        let squared = turn.dot(turn);
        let Self(axis, w) =
            Self(turn * (real!(0.5) - squared / 48), Real::ONE - squared / 8).after(self);
        // One step of Newton's method for 1/√n, from the guess 1, keeps the length at 1.
        let scale = real!(1.5) - (axis.times(axis) + w.times(w)).round() / 2;
        Self(axis * scale, w * scale)
    }

    /// `first`, and then this one.
    #[inline(always)]
    pub fn after(self, first: Self) -> Self {
        let (Self(a, a_w), Self(b, b_w)) = (self, first);
        Self(a.cross(b) + a * b_w + b * a_w, (a_w.times(b_w) - a.times(b)).round())
    }

    /// Safe for any bits at all.
    pub fn is_unit(self) -> bool {
        let Self(axis, w) = self;
        (axis.is_within(real!(2)) && w.is_within(real!(2)))
            && (axis.dot(axis) + w * w - Real::ONE).is_within(real!(0.001))
    }
}
