//! An index of a replay: keyframes to seek from, and marks for the notable events.

use super::{Catalog, Runner};
use crate::sim::replay::Replay;
use crate::sim::{AnyEvent, MAX_SEATS, Seat, SetupError, Snapshot};

/// The first gap between keyframes, in ticks. It doubles whenever they exceed [`KEYFRAME_BYTES`].
const FIRST_STRIDE: u32 = 75;
const KEYFRAME_BYTES: usize = 24 << 20;
/// For each seat. A timeline has too few pixels to show more.
const MAX_MARKS: u32 = 2000;

/// The seat that caused an event, if the event deserves a mark.
type Highlight = fn(&AnyEvent) -> Option<Seat>;

pub struct Timeline {
    /// Plays the replay once, ahead of the viewer, to collect keyframes and marks.
    indexer: Runner,
    highlight: Highlight,
    length: u32,
    /// The worlds at each multiple of `stride`.
    keyframes: Vec<Snapshot>,
    stride: u32,
    bytes: usize,
    marks: [Vec<u32>; MAX_SEATS],
    /// Indexing met an error. The viewer reports it when its own playback gets there.
    has_failed: bool,
}

impl Timeline {
    pub fn new(
        catalog: &dyn Catalog,
        replay: Replay,
        highlight: Highlight,
    ) -> Result<Self, SetupError> {
        let (length, indexer) = (replay.ticks(), Runner::replaying(catalog, replay)?);
        let first = indexer.confirmed().snapshot().trimmed();
        let (bytes, keyframes) = (first.size(), vec![first]);
        let (marks, has_failed) = Default::default();
        Ok(Self {
            indexer,
            highlight,
            length,
            keyframes,
            stride: FIRST_STRIDE,
            bytes,
            marks,
            has_failed,
        })
    }

    /// Indexes up to `ticks` more. Returns whether any are left.
    pub fn survey(&mut self, ticks: u32) -> bool {
        for _ in 0..ticks {
            if self.has_failed {
                return false;
            }
            match self.indexer.tick() {
                Ok(true) => self.index_tick(),
                Ok(false) => return false,
                Err(_) => self.has_failed = true,
            }
        }
        true
    }

    fn index_tick(&mut self) {
        let tick = self.surveyed();
        for seat in self.indexer.events().iter().filter_map(self.highlight) {
            let marks = &mut self.marks[seat.index()];
            if marks.last().is_none_or(|last| tick - last > self.length / MAX_MARKS) {
                marks.push(tick);
            }
        }
        if !tick.is_multiple_of(self.stride) {
            return;
        }
        let keyframe = self.indexer.confirmed().snapshot().trimmed();
        self.bytes += keyframe.size();
        self.keyframes.push(keyframe);
        if self.bytes > KEYFRAME_BYTES {
            self.keyframes = self.keyframes.drain(..).step_by(2).collect();
            self.bytes = self.keyframes.iter().map(Snapshot::size).sum();
            self.stride *= 2;
        }
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    /// How many ticks are indexed, which is as far as a seek can go.
    pub fn surveyed(&self) -> u32 {
        self.indexer.confirmed().world().tick()
    }

    pub fn marks(&self, seat: Seat) -> &[u32] {
        &self.marks[seat.index()]
    }

    /// The memory that the index holds.
    pub fn bytes(&self) -> usize {
        self.bytes + self.marks.iter().map(|marks| size_of_val(&marks[..])).sum::<usize>()
    }

    /// Moves `runner`, which plays the same replay, as near to `tick` as has been surveyed.
    pub fn seek(&self, runner: &mut Runner, tick: u32) {
        let (tick, now) = (tick.min(self.surveyed()), runner.confirmed().world().tick());
        let keyframe = (tick / self.stride).min(self.keyframes.len() as u32 - 1);
        if !(keyframe * self.stride..=tick).contains(&now) {
            runner.jump(&self.keyframes[keyframe as usize]);
        }
        while runner.confirmed().world().tick() < tick && runner.tick() == Ok(true) {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Games;
    use crate::games;
    use crate::sim::{Checksum, Difficulty, Player, Setup};

    /// A match of two CPUs, and its checksum at each tick.
    fn recorded(game: &'static games::Game) -> (Replay, Vec<Checksum>) {
        let setup = game.built_in_levels().setup(0, vec![Player::cpu(Difficulty::Normal); 2], 3);
        let mut runner =
            Runner::local(&Games, Setup { tick_limit: Some(700), ..setup.unwrap() }).unwrap();
        let mut checksums = vec![runner.confirmed().checksum()];
        while runner.tick().unwrap() {
            checksums.push(runner.confirmed().checksum());
        }
        (runner.replay().clone(), checksums)
    }

    #[test]
    fn a_seek_from_anywhere_gives_the_world_that_was_played() {
        for game in games::ALL {
            let (replay, checksums) = recorded(game);
            let mut timeline = Timeline::new(&Games, replay.clone(), game.look.highlight).unwrap();
            let mut runner = Runner::replaying(&Games, replay).unwrap();
            assert!(timeline.survey(20));
            timeline.seek(&mut runner, 500);
            assert_eq!(runner.confirmed().checksum(), checksums[20]);
            while timeline.survey(100) {}
            let mut rng = fastrand::Rng::with_seed(1);
            for tick in
                (0..100).map(|_| rng.u32(..=timeline.length())).chain([timeline.length(), 0])
            {
                timeline.seek(&mut runner, tick);
                assert_eq!(runner.confirmed().checksum(), checksums[tick as usize], "{}", game.key);
            }
            assert!(Seat::ALL.iter().any(|&seat| !timeline.marks(seat).is_empty()), "{}", game.key);
        }
    }

    #[test]
    fn a_match_taken_over_at_any_tick_leaves_a_replay_that_plays() {
        for game in games::ALL {
            let (replay, checksums) = recorded(game);
            for tick in
                [0, 59, 60, 299, 300, 301, 420].into_iter().filter(|&tick| tick < replay.ticks())
            {
                let mut watched = Runner::replaying(&Games, replay.clone()).unwrap();
                (0..tick).for_each(|_| _ = watched.tick());
                let players = vec![Player::default(), Player::cpu(Difficulty::Hard)];
                let setup = Setup { players, ..replay.setup().clone() }.for_practice();
                let mut taken = watched.taken_over(&Games, setup).unwrap();
                assert_eq!(taken.confirmed().checksum(), checksums[tick as usize]);
                assert_eq!(taken.people()[..], [Seat::First]);
                while taken.tick().unwrap() {}
                let file = Replay::from_bytes(&taken.replay().to_bytes()).unwrap();
                let mut again = Runner::replaying(&Games, file).unwrap();
                while again.tick().unwrap() {}
                assert_eq!(again.confirmed().checksum(), taken.confirmed().checksum());
            }
        }
    }
}
