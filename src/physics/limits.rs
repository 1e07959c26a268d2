//! The bounds that keep every product under 32,768.
//!
//! Masses differ by a factor of a million, so none is ever multiplied with a [`Real`]. A contact
//! measures its impulses against its own two masses, which makes them speeds: see
//! [`constraint`](super::constraint). The largest products that are left:
//!
//! | Product | At most |
//! |---|---|
//! | The square of a distance between two bodies that may touch | 23² |
//! | A body's inverse inertia for a mass of 1, 12 / (0.2² + 0.2²) | 150 |
//! | That, times the square of a contact's arm across the body's thinnest section | 150 × 3² |
//! | The spin from a blow at the speed v, k·r·v / (1 + k·r²) for that inertia k | √150 / 2 × 333 |
//! | The speed of the furthest corner, summed over a tick's substeps | 3 × 3 × (48 + 48) |

use super::{Real, real};

/// Of a box's width, height and depth, and of a sphere's diameter.
pub const MIN_SIZE: Real = real!(0.2);
pub const MAX_SIZE: Real = real!(12);
/// Masses are whole numbers, in any unit, from 1 to this.
pub const MAX_MASS: u32 = 1 << 27;

/// A body's centre stops this far from the origin, on each axis.
pub const MAX_POSITION: Real = real!(64);
/// On each axis.
pub const MAX_SPEED: Real = real!(48);
/// In radians a second, about each axis. A long body is held to less, so that its ends keep to
/// [`MAX_SPEED`].
pub const MAX_SPIN: Real = real!(24);
/// What one point of a contact can push with in one substep, as a change of the pair's speed.
pub const MAX_IMPULSE: Real = real!(128);
