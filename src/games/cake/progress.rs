//! What is kept between runs: the best runs, the player's choices, and the position in play.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::deal::DealId;
use crate::games::saves::{self, Keep, Merge, Portable};
use crate::platform::Document;
use crate::sim::replay::Replay;
use crate::sim::{Player, plain_text};

pub const CHAPTER_LEVELS: u32 = 10;
pub const LEVELS: u32 = 120;
pub const SAVES: &[Portable] = &[Portable::of::<Progress>(), Portable::of::<Position>()];
const UNNAMED: &str = "Player 1";

/// Where a board is from, which says what it is called and where its runs are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Campaign(u32),
    Deal(DealId),
    /// From the player's own file, known by a hash of its plates.
    Own {
        index: u32,
        hash: u64,
    },
}

impl Origin {
    fn key(self) -> String {
        match self {
            Self::Campaign(index) => index.to_string(),
            Self::Deal(id) => id.to_string(),
            Self::Own { hash, .. } => format!("own-{hash:016x}"),
        }
    }
}

/// The most moves that earn three stars, and two.
pub fn star_limits(par: u32) -> [u32; 2] {
    [par, par.saturating_add((par / 5).max(2))]
}

pub fn stars(moves: u32, par: u32) -> u32 {
    1 + star_limits(par).into_iter().filter(|&limit| moves <= limit).count() as u32
}

/// A level won, or the sum of a player's wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub name: String,
    pub moves: u32,
    pub par: u32,
    pub ticks: u32,
    pub is_hinted: bool,
}

impl Run {
    /// It comes from a file, and may be that of two players.
    pub fn shown_name(&self) -> String {
        plain_text(&self.name, 2 * Player::MAX_NAME_CHARS + 3)
    }

    pub fn over_par(&self) -> u32 {
        self.moves.saturating_sub(self.par)
    }

    fn rank(&self) -> (u32, u32, bool) {
        (self.over_par(), self.ticks, self.is_hinted)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    name: String,
    pub hides_dead_ends: bool,
    pub hides_tags: bool,
    last_won: Option<u32>,
    /// Each player's best run on each board, best first.
    runs: BTreeMap<String, Vec<Run>>,
}

impl Document for Progress {
    const NAME: &str = "cake-progress";
    const VERSION: u32 = 1;
}

impl Merge for Progress {
    fn merge(&mut self, mut theirs: Self, _: Keep) -> bool {
        // A device that has never been played on takes the player's choices too.
        if self.runs.is_empty() && self.name.is_empty() {
            self.name = std::mem::take(&mut theirs.name);
            self.hides_dead_ends |= theirs.hides_dead_ends;
            self.hides_tags |= theirs.hides_tags;
        }
        self.last_won = self.last_won.max(theirs.last_won);
        for (board, their_runs) in theirs.runs {
            let (runs, mut names) = (self.runs.entry(board).or_default(), BTreeSet::new());
            runs.extend(their_runs);
            runs.sort_by_key(Run::rank);
            runs.retain(|run| names.insert(run.name.clone()));
        }
        false
    }
}

impl Progress {
    pub fn name(&self) -> String {
        let name = plain_text(&self.name, Player::MAX_NAME_CHARS);
        if name.is_empty() { UNNAMED.to_owned() } else { name }
    }

    /// The first player to give a name keeps what they won without one.
    pub fn play_as(&mut self, name: &str) {
        let was_unnamed = self.name.is_empty();
        self.name = plain_text(name, Player::MAX_NAME_CHARS);
        let name = self.name();
        let is_new = self.runs.values().flatten().all(|run| run.name != name);
        let nameless = self.runs.values_mut().flatten().filter(|run| run.name == UNNAMED);
        nameless.filter(|_| was_unnamed && is_new).for_each(|run| run.name = name.clone());
    }

    pub fn add(&mut self, origin: Origin, run: Run) {
        if let Origin::Campaign(index) = origin {
            self.last_won = Some(index);
        }
        let runs = self.runs.entry(origin.key()).or_default();
        if runs.iter().all(|other| other.name != run.name || run.rank() < other.rank()) {
            runs.retain(|other| other.name != run.name);
            runs.push(run);
            runs.sort_by_key(Run::rank);
        }
    }

    pub fn leaders(&self, origin: Origin) -> &[Run] {
        self.runs.get(&origin.key()).map_or(&[], Vec::as_slice)
    }

    /// Each player's levels won and their sum: most levels first, then as on one level.
    pub fn overall(&self) -> Vec<(u32, Run)> {
        let mut sums: BTreeMap<&str, (u32, Run)> = BTreeMap::new();
        for run in (0..LEVELS).flat_map(|index| self.leaders(Origin::Campaign(index))) {
            let (levels, sum) = sums.entry(&run.name).or_default();
            *levels += 1;
            *sum = Run {
                name: run.name.clone(),
                moves: sum.moves.saturating_add(run.moves),
                par: sum.par.saturating_add(run.par),
                ticks: sum.ticks.saturating_add(run.ticks),
                is_hinted: sum.is_hinted || run.is_hinted,
            };
        }
        let mut sums: Vec<_> = sums.into_values().collect();
        sums.sort_by_key(|(levels, sum)| (Reverse(*levels), sum.rank()));
        sums
    }

    /// The best on this device, and 0 if nobody has won it.
    pub fn stars(&self, origin: Origin) -> u32 {
        self.leaders(origin).first().map_or(0, |run| stars(run.moves, run.par))
    }

    pub fn levels_won_in(&self, chapter: u32) -> u32 {
        let levels = chapter * CHAPTER_LEVELS..(chapter + 1) * CHAPTER_LEVELS;
        levels.filter(|&index| self.stars(Origin::Campaign(index)) > 0).count() as u32
    }

    pub fn has_dessert(&self, chapter: u32) -> bool {
        self.levels_won_in(chapter) == CHAPTER_LEVELS
    }

    /// The first level not yet won, looking on from the last win.
    pub fn next_level(&self) -> Option<u32> {
        let start = self.last_won.unwrap_or(0) % LEVELS;
        (start..LEVELS).chain(0..start).find(|&index| self.stars(Origin::Campaign(index)) == 0)
    }
}

/// Apart from [`Progress`], as it is written on every move.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Position {
    pub replay: Option<Replay>,
}

impl Document for Position {
    const NAME: &str = "cake-position";
    const VERSION: u32 = 1;
}

impl Merge for Position {
    fn merge(&mut self, theirs: Self, keep: Keep) -> bool {
        saves::merge_unfinished(&mut self.replay, theirs.replay, keep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::open_samples;

    #[test]
    fn stored_samples_open() {
        open_samples::<Progress>();
        open_samples::<Position>();
    }

    #[test]
    fn a_merge_keeps_each_players_best_from_both_sides() {
        let mut ours = won(&[(0, "A", 12, 5), (0, "B", 10, 9), (1, "A", 10, 1)]);
        for _ in 0..2 {
            ours.merge(won(&[(0, "A", 11, 5), (0, "B", 15, 1), (2, "C", 10, 1)]), Keep::Ours);
            let runs = ours.runs.values().flatten().map(|run| (&*run.name, run.moves));
            assert_eq!(Vec::from_iter(runs), [("B", 10), ("A", 11), ("A", 10), ("C", 10)]);
            assert_eq!(ours.next_level(), Some(3));
        }
    }

    fn won(runs: &[(u32, &str, u32, u32)]) -> Progress {
        let mut progress = Progress::default();
        for &(level, name, moves, ticks) in runs {
            let run = Run { name: name.to_owned(), moves, par: 10, ticks, is_hinted: false };
            progress.add(Origin::Campaign(level), run);
        }
        progress
    }

    #[test]
    fn stars_go_by_moves_against_par() {
        assert_eq!([20, 21, 24, 25].map(|moves| stars(moves, 20)), [3, 2, 2, 1]);
        assert_eq!([3, 5, 6].map(|moves| stars(moves, 3)), [3, 2, 1]);
    }

    #[test]
    fn each_players_best_is_ranked_by_moves_and_then_time() {
        let progress = won(&[
            (0, "A", 12, 5),
            (0, "B", 11, 90),
            (0, "C", 11, 80),
            (0, "B", 13, 1),
            (1, "A", 20, 9),
        ]);
        let level = progress.leaders(Origin::Campaign(0)).iter().map(|run| (&*run.name, run.moves));
        assert_eq!(Vec::from_iter(level), [("C", 11), ("B", 11), ("A", 12)]);
        let overall = progress.overall();
        let overall = overall.iter().map(|(levels, sum)| (&*sum.name, *levels, sum.over_par()));
        assert_eq!(Vec::from_iter(overall), [("A", 2, 12), ("C", 1, 1), ("B", 1, 1)]);
    }

    #[test]
    fn a_whole_chapter_unlocks_its_dessert() {
        let runs: Vec<_> = (1..20).map(|level| (level, "A", 30, 1)).collect();
        let progress = won(&runs);
        assert_eq!([0, 1, 2].map(|chapter| progress.has_dessert(chapter)), [false, true, false]);
        assert_eq!(progress.next_level(), Some(20));
    }

    #[test]
    fn only_the_first_name_takes_over_the_nameless_runs() {
        let mut progress = won(&[(0, UNNAMED, 10, 1)]);
        progress.play_as(" Zoë ");
        progress.play_as("Max");
        assert_eq!((&*progress.overall()[0].1.name, &*progress.name()), ("Zoë", "Max"));
    }
}
