//! What a pair of neighbours remembers from one tick to the next. It is part of the match's state:
//! without its last impulses, a restored tower would sag, and then differ from a peer's.

use serde::{Deserialize, Serialize};

use super::awake::Awake;
use super::narrow_phase::{Corner, Patch};
use super::{Matrix, Real, Vector, real, vector};
use crate::sim::Id;

/// Surfaces this near get a contact even at rest.
pub const MARGIN: Real = real!(0.015);
/// How far a pair may move before its points are found again.
pub const SLACK: Real = real!(0.008);
pub const MAX_POINTS: usize = 4;

/// The contacts of all that is awake, in the order of their pairs. One entity holds it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contacts(pub(super) Vec<Contact>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contact {
    /// The lower id first, and `None` for the ground.
    pub pair: [Option<Id>; 2],
    /// How much further the two can move before this must be worked out again.
    pub slack: Real,
    pub manifold: Option<Manifold>,
}

/// Up to four points in one plane.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Manifold {
    /// From the first body towards the second.
    pub normal: Vector,
    /// From each body's centre to the middle of the contact, where friction acts.
    pub arms: [Vector; 2],
    pub points: [Point; MAX_POINTS],
    pub count: u8,
    /// The pair's reduced mass, which its impulses are measured against.
    pub mass: u32,
    /// The impulses of the last substep, along and about the world's axes.
    pub friction: Vector,
    pub torque: Vector,
    pub is_touching: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Point {
    /// From the middle, along the two tangents of [`Matrix::around`] the normal.
    pub place: [Real; 2],
    pub gap: Real,
    pub impulse: Real,
}

impl Contacts {
    /// Leaves one contact for each of `pairs`, in their order.
    pub(super) fn update(&mut self, awake: &[Awake], pairs: &[[u16; 2]]) {
        let bodies = |pair: &[u16; 2]| (&awake[usize::from(pair[0])], &awake[usize::from(pair[1])]);
        let ids = |pair| [bodies(pair).0.id, bodies(pair).1.id];
        if !self.0.iter().map(|contact| contact.pair).eq(pairs.iter().map(ids)) {
            let (old, mut next) =
                (std::mem::replace(&mut self.0, Vec::with_capacity(pairs.len())), 0);
            for pair in pairs.iter().map(ids) {
                while old.get(next).is_some_and(|it| it.pair < pair) {
                    next += 1;
                }
                match old.get(next).filter(|it| it.pair == pair) {
                    Some(known) => self.0.extend_from_slice(std::slice::from_ref(known)),
                    None => self.0.push(Contact { pair, slack: -Real::ONE, manifold: None }),
                }
            }
        }
        let mut patch = Patch::default();
        for (contact, (a, b)) in self.0.iter_mut().zip(pairs.iter().map(bodies)) {
            if contact.slack < a.approach(b) {
                patch.find(a, b);
                contact.take(&patch);
            }
        }
    }
}

impl Contact {
    fn take(&mut self, patch: &Patch) {
        if patch.corners().is_empty() {
            (self.slack, self.manifold) = ((patch.clearance - MARGIN).max(SLACK), None);
            return;
        }
        let (frame, old) = (Matrix::around(patch.normal), self.manifold);
        let new = self.manifold.insert(Manifold::default());
        new.outline(patch, &frame);
        // A contact that has turned far is another contact.
        if let Some(old) = old.as_ref().filter(|it| it.normal.dot(new.normal) > real!(0.9)) {
            new.inherit(old, &frame);
        }
        self.slack = SLACK;
    }
}

impl Manifold {
    #[inline(always)]
    pub fn points(&self) -> &[Point] {
        &self.points[..usize::from(self.count)]
    }

    #[inline(always)]
    fn outline(&mut self, patch: &Patch, frame: &Matrix) {
        let (mut corners, mut count) = ([Corner::default(); MAX_POINTS], patch.corners().len());
        match count <= MAX_POINTS {
            true => corners[..count].copy_from_slice(patch.corners()),
            false => (corners, count) = (four_widest(patch.corners(), patch.normal), MAX_POINTS),
        }
        let corners = &corners[..count];
        // A box that stands on one edge grips there, and not under its raised side.
        let nearest = corners.iter().fold(corners[0].gap, |least, it| least.min(it.gap));
        let (mut sum, mut near) = (Vector::ZERO, 0);
        for corner in corners.iter().filter(|it| it.gap < nearest.max(Real::ZERO) + MARGIN) {
            (sum, near) = (sum + corner.place, near + 1);
        }
        let middle = sum * [real!(1), real!(0.5), Real::ratio(1, 3), real!(0.25)][near - 1];
        (self.normal, self.count) = (patch.normal, count as u8);
        self.arms = [middle + patch.offset, middle];
        for (point, corner) in self.points.iter_mut().zip(corners) {
            let from_middle = corner.place - middle;
            point.place = [frame.0[1].dot(from_middle), frame.0[2].dot(from_middle)];
            point.gap = corner.gap;
        }
    }

    /// Each old point hands its impulse to the nearest new one, so the pair's whole load stays.
    #[inline(always)]
    fn inherit(&mut self, old: &Self, frame: &Matrix) {
        (self.mass, self.is_touching) = (old.mass, old.is_touching);
        if old.points().iter().all(|point| !point.impulse.is_positive()) {
            return;
        }
        (self.friction, self.torque) = (old.friction, old.torque);
        let (old_frame, shift) = (Matrix::around(old.normal), old.arms[1] - self.arms[1]);
        for Point { place, impulse, .. } in old.points() {
            let from_middle = shift + old_frame.apply(vector(Real::ZERO, place[0], place[1]));
            let [u, v] = [frame.0[1].dot(from_middle), frame.0[2].dot(from_middle)];
            let distance = |it: &Point| (it.place[0] - u).abs() + (it.place[1] - v).abs();
            let mut nearest = 0;
            for index in 1..usize::from(self.count) {
                if distance(&self.points[index]) < distance(&self.points[nearest]) {
                    nearest = index;
                }
            }
            self.points[nearest].impulse += *impulse;
        }
    }
}

/// The deepest corner, the one furthest from it, and the furthest to each side of the line
/// between them.
fn four_widest(corners: &[Corner], normal: Vector) -> [Corner; MAX_POINTS] {
    fn best(corners: &[Corner], score: impl Fn(&Corner) -> Real) -> Corner {
        let (mut best, mut best_score) = (corners[0], score(&corners[0]));
        for corner in &corners[1..] {
            if score(corner) > best_score {
                (best, best_score) = (*corner, score(corner));
            }
        }
        best
    }
    // Between corners that are about as deep, an outer one wins, and goes on winning.
    let deepest = best(corners, |it| (it.place.x + it.place.y + it.place.z) / 64 - it.gap);
    let furthest = best(corners, |it| (it.place - deepest.place).dot(it.place - deepest.place));
    let side = (furthest.place - deepest.place).cross(normal);
    let [left, right] = [1, -1].map(|sign| best(corners, |it| it.place.dot(side) * sign));
    [deepest, furthest, left, right]
}
