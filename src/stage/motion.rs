//! From the rules' ticks to motion that looks smooth.

use macroquad::math::Vec3;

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
    position: Vec3,
    error: Vec3,
}

impl Corrections {
    const KEPT_EACH_TICK: f32 = 0.75;

    /// Call it after each tick with where each thing was before that tick, and where it is now.
    pub fn observe(&mut self, things: impl Iterator<Item = (Id, Vec3, Vec3)>) {
        let mut next = std::mem::take(&mut self.spare);
        next.clear();
        next.extend(things.map(|(id, previous, position)| {
            let error =
                self.track(id).map_or(Vec3::ZERO, |old| old.error + old.position - previous);
            Track { id, position, error: error * Self::KEPT_EACH_TICK }
        }));
        next.sort_unstable_by_key(|track| track.id);
        self.spare = std::mem::replace(&mut self.tracks, next);
    }

    /// What to add to a thing's position when drawing it. Zero unless a rollback moved it.
    pub fn offset(&self, id: Id, blend: f32) -> Vec3 {
        let fading = blend + (1.0 - blend) / Self::KEPT_EACH_TICK;
        self.track(id).map_or(Vec3::ZERO, |track| track.error * fading)
    }

    fn track(&self, id: Id) -> Option<&Track> {
        self.tracks
            .binary_search_by_key(&id, |track| track.id)
            .ok()
            .map(|index| &self.tracks[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing;

    #[test]
    fn a_jump_starts_where_the_thing_was_shown_and_then_fades() {
        let id = testing::sim(&testing::setup()).world_mut().in_order::<()>()[0].0;
        let mut corrections = Corrections::default();
        let mut tick = |from: f32| {
            corrections.observe([(id, Vec3::X * from, Vec3::X * (from + 1.0))].into_iter());
            corrections.offset(id, 0.0).x
        };
        assert_eq!([tick(0.0), tick(1.0)], [0.0, 0.0]);
        assert!((tick(5.0) + 3.0).abs() < 1e-5);
        assert!((6..26).map(|from| tick(from as f32)).last().unwrap().abs() < 0.02);
    }
}
