//! From the rules' ticks to motion that looks smooth.

use macroquad::math::{Quat, Vec3};

use crate::sim::Id;
use crate::sim::math::FxVec;

pub fn to_vec3(vector: FxVec) -> Vec3 {
    Vec3::new(vector.x.to_num(), vector.y.to_num(), vector.z.to_num())
}

/// The share of the way to its goal that something covers in `seconds`, at any frame rate.
pub fn approach(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Place {
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        let position = self.position.lerp(other.position, share);
        Self { position, rotation: self.rotation.lerp(other.rotation, share) }
    }

    /// Shifted and turned by `error`.
    fn plus(self, error: Self) -> Self {
        Self { position: self.position + error.position, rotation: error.rotation * self.rotation }
    }

    /// The error that takes `other` here.
    fn minus(self, other: Self) -> Self {
        let rotation = (self.rotation * other.rotation.inverse()).normalize();
        Self { position: self.position - other.position, rotation }
    }
}

/// Hides the jump when a rollback moves something: it glides to its true place in a few ticks.
#[derive(Default)]
pub struct Corrections {
    /// Sorted by id.
    tracks: Vec<Track>,
    spare: Vec<Track>,
}

#[derive(Clone, Copy)]
struct Track {
    id: Id,
    /// Where it is drawn at the end of the tick.
    shown: Place,
    /// From its true place to where it was drawn as the tick began.
    error: Place,
}

impl Corrections {
    const LOST_EACH_TICK: f32 = 0.25;

    /// Call it after each tick with where each thing was before that tick, and where it is now.
    pub fn observe(&mut self, things: impl Iterator<Item = (Id, [Place; 2])>) {
        let mut next = std::mem::take(&mut self.spare);
        next.clear();
        next.extend(things.map(|(id, [before, now])| {
            let error = self.track(id).map_or_else(Place::default, |old| old.shown.minus(before));
            Track { id, shown: now.plus(Self::faded(error, 1.0)), error }
        }));
        next.sort_unstable_by_key(|track| track.id);
        self.spare = std::mem::replace(&mut self.tracks, next);
    }

    /// Where to draw a thing that is truly at `place`. That is the same unless a rollback moved it.
    pub fn ease(&self, id: Id, place: Place, blend: f32) -> Place {
        self.track(id).map_or(place, |track| place.plus(Self::faded(track.error, blend)))
    }

    fn faded(error: Place, blend: f32) -> Place {
        error.towards(Place::default(), Self::LOST_EACH_TICK * blend)
    }

    fn track(&self, id: Id) -> Option<&Track> {
        let index = self.tracks.binary_search_by_key(&id, |track| track.id).ok()?;
        Some(&self.tracks[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing;

    #[test]
    fn a_jump_starts_where_the_thing_was_shown_and_then_fades() {
        let id = testing::sim(&testing::setup()).world_mut().in_order::<()>()[0].0;
        let place = |step: u8| {
            let step = f32::from(step);
            Place { position: Vec3::X * step, rotation: Quat::from_rotation_y(0.2 * step) }
        };
        let mut corrections = Corrections::default();
        let mut is_shown_at = |from: u8, expected: u8| {
            corrections.observe([(id, [place(from), place(from + 1)])].into_iter());
            let error = corrections.ease(id, place(from), 0.0).minus(place(expected));
            [error.position.length() < 0.01, error.rotation.xyz().length() < 0.005]
        };
        assert_eq!([is_shown_at(0, 0), is_shown_at(1, 1), is_shown_at(5, 2)], [[true; 2]; 3]);
        assert_eq!(is_shown_at(6, 6), [false; 2]);
        assert_eq!((7..30).map(|from| is_shown_at(from, from)).last(), Some([true; 2]));
    }
}
