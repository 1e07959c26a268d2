//! Where an aim puts the eye, the hand and the point looked at. The camera and the throw both come
//! from here, so the crosshair always matches the throw.

use super::level::Level;
use crate::games::throwing::charge::{AXIS_LIMIT, clamp_axis};
use crate::sim::Seat;
use crate::sim::math::{Fx, FxVec, fx, ratio};

/// How far the eye shifts at full aim.
pub const EYE_SHIFT: [Fx; 2] = [fx!(1.5), fx!(0.7)];
const EYE_HEIGHT: Fx = fx!(4.3);
const EYE_FROM_FRONT: Fx = fx!(3.5);
/// How far to each side the outermost of two throwers stands, and of more.
const PAIR_OFFSET: Fx = fx!(2);
const ROW_OFFSET: Fx = fx!(3);
/// Below the eye and to its right, so that the flight is seen as an arc.
const HAND_FROM_EYE: FxVec = FxVec::new(fx!(1), fx!(-1.5), fx!(-3.4));
/// How far past the stacks one can look. The room above allows for the drop of a throw.
const LOOK_BESIDE: Fx = fx!(0.4);
const LOOK_BELOW: Fx = fx!(1.6);
const LOOK_ABOVE: Fx = fx!(2.6);

/// Where one thrower stands, and how far they can look.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    eye: FxVec,
    look_centre: FxVec,
    look_reach: [Fx; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub eye: FxVec,
    pub hand: FxVec,
    /// The point under the crosshair, at the depth of the stacks.
    pub target: FxVec,
}

impl Stance {
    pub fn new(level: &Level, seat: Seat, seats: usize) -> Self {
        let (place, gaps) = (i32::from(u8::from(seat)), seats as i32 - 1);
        let x = match seats {
            1 => fx!(0),
            2 => PAIR_OFFSET * (2 * place - 1),
            _ => ROW_OFFSET * (2 * place - gaps) / gaps,
        };
        let (mut low, mut high) = level.bounds();
        low -= FxVec::new(LOOK_BESIDE, LOOK_BELOW, fx!(0));
        high += FxVec::new(LOOK_BESIDE, LOOK_ABOVE, fx!(0));
        let reach = (high - low) * fx!(0.5);
        Self {
            eye: FxVec::new(x, EYE_HEIGHT, level.arena.front - EYE_FROM_FRONT),
            look_centre: low + reach,
            look_reach: [reach.x, reach.y],
        }
    }

    pub fn sight(&self, axes: [i16; 2]) -> Sight {
        let [x, y] = axes.map(|axis| ratio(clamp_axis(axis.into()).into(), AXIS_LIMIT.into()));
        let shift = |[across, up]: [Fx; 2]| FxVec::new(across * x, up * y, fx!(0));
        let eye = self.eye + shift(EYE_SHIFT);
        Sight { eye, hand: eye + HAND_FROM_EYE, target: self.look_centre + shift(self.look_reach) }
    }

    /// The aim that looks at `target`'s x and y, or comes nearest.
    pub fn axes_towards(&self, target: FxVec) -> [i16; 2] {
        let offset = target - self.look_centre;
        [offset.x / self.look_reach[0], offset.y / self.look_reach[1]]
            .map(|share| (share.clamp(fx!(-1), fx!(1)) * i32::from(AXIS_LIMIT)).to_num())
    }
}
