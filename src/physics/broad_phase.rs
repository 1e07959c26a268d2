//! Finds the pairs that may touch in this tick, by sweep and prune.

use serde::{Deserialize, Serialize};

use super::awake::{Awake, GROUND, TICK_RATE};
use super::contact::MARGIN;
use super::{Real, Shape, Vector, real};

/// A ball that covers more than this in a tick can knock a box through its neighbour.
const FAST: Real = real!(0.08);

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub low: Vector,
    pub high: Vector,
}

impl Bounds {
    #[inline(always)]
    pub fn around(centre: Vector, extent: Vector) -> Self {
        Self { low: centre - extent, high: centre + extent }
    }

    #[inline(always)]
    pub fn swept(self, way: Vector) -> Self {
        Self { low: self.low + way.min(Vector::ZERO), high: self.high + way.max(Vector::ZERO) }
    }

    #[inline(always)]
    pub fn grown(self, by: Real) -> Self {
        Self { low: self.low - Vector::splat(by), high: self.high + Vector::splat(by) }
    }

    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    // `&` and not `&&`, as no branch here could be predicted.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_below = |a: Vector, b: Vector| {
            !((b.x - a.x).is_negative() | (b.y - a.y).is_negative() | (b.z - a.z).is_negative())
        };
        is_below(self.low, other.high) & is_below(other.low, self.high)
    }
}

/// What a fast ball is about to hit may fly on at the ball's speed in the same tick, so it must
/// already know its own neighbours.
pub fn expect_knocks(awake: &mut [Awake]) {
    for ball in GROUND + 1..awake.len() {
        let Awake { solid, velocity, bounds, .. } = awake[ball];
        let way = velocity / TICK_RATE;
        if matches!(solid.shape, Shape::Box(_)) || way.taxicab_length() < FAST {
            continue;
        }
        let way = way.length();
        for (index, other) in awake.iter_mut().enumerate().skip(GROUND + 1) {
            if index != ball && other.play < way && other.bounds.overlaps(&bounds) {
                (other.bounds, other.play) = (other.bounds.grown(way - other.play), way);
            }
        }
    }
}

/// Places in `awake`, the lower first, and in order. The ground counts as a body.
pub fn pairs(awake: &[Awake]) -> Vec<[u16; 2]> {
    let Some(all) = awake[GROUND + 1..].iter().map(|it| it.bounds).reduce(Bounds::joined) else {
        return Vec::new();
    };
    // Along the axis on which the bodies are most spread out, each meets the fewest others.
    let spread = (all.high - all.low).to_array();
    let axis = (0..3).max_by_key(|&axis| spread[axis]).unwrap_or(0);
    let mut order: Vec<_> = (GROUND + 1..awake.len())
        .map(|index| (awake[index].bounds.low.to_array()[axis], index as u16))
        .collect();
    order.sort_unstable();
    let sorted: Vec<_> = order.iter().map(|&(_, it)| awake[usize::from(it)].bounds).collect();

    // Each pair as one number, which sorts fast.
    let key = |a: u16, b: u16| u32::from(a.min(b)) << 16 | u32::from(a.max(b));
    let mut keys = Vec::with_capacity(4 * awake.len());
    for (place, (bounds, &(_, index))) in sorted.iter().zip(&order).enumerate() {
        if bounds.low.y < MARGIN / 2 {
            keys.push(key(GROUND as u16, index));
        }
        let (end, mut later) = (bounds.high.to_array()[axis], place + 1);
        while later < order.len() && !(end - order[later].0).is_negative() {
            if bounds.overlaps(&sorted[later]) {
                keys.push(key(index, order[later].1));
            }
            later += 1;
        }
    }
    keys.sort_unstable();
    keys.into_iter().map(|key| [(key >> 16) as u16, key as u16]).collect()
}
