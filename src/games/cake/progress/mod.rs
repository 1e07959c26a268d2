//! A player's best runs and options, and how the built-in levels fall into chapters.

mod leaders;
mod origin;
mod run;
mod v1;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::leaders::{Leader, leaders};
pub use self::origin::Origin;
pub use self::run::{Run, stars};
use super::rules::mix::Mix;
use crate::games::SaveFormat;
use crate::sim::ShortList;

pub const CHAPTER_LEVELS: u32 = 10;
pub const LEVELS: u32 = 120;
/// They follow the levels in the built-in list, chapter by chapter.
pub const CHAPTER_SPECIALS: u32 = 6;
pub const SPECIALS: u32 = LEVELS / CHAPTER_LEVELS * CHAPTER_SPECIALS;
/// How many of a chapter's levels open its specials.
pub const WINS_FOR_SPECIALS: u32 = 3;
pub const FORMAT: SaveFormat = SaveFormat {
    read_v1: v1::read,
    former_documents: &["cake-position"],
    ..SaveFormat::of::<Progress>(Some("cake-progress"))
};

/// Of a built-in level or special.
pub fn chapter_of(index: u32) -> u32 {
    index.checked_sub(LEVELS).map_or(index / CHAPTER_LEVELS, |special| special / CHAPTER_SPECIALS)
}

pub fn specials_of(chapter: u32) -> Range<u32> {
    LEVELS + chapter * CHAPTER_SPECIALS..LEVELS + (chapter + 1) * CHAPTER_SPECIALS
}

/// What a player can switch in the game's menu.
#[derive(Clone, Copy, Debug)]
pub enum Preference {
    HideDeadEnds(bool),
    HideTags(bool),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub hides_dead_ends: bool,
    pub hides_tags: bool,
    /// The rules that need no more explaining, as a board with them has been won.
    #[serde(skip_serializing_if = "Mix::is_empty")]
    pub rules_learnt: Mix,
    last_won: Option<u32>,
    /// On each board, the best run alone and the best of each team, best first.
    runs: BTreeMap<String, Vec<Run>>,
}

impl Progress {
    pub fn add(&mut self, origin: Origin, run: Run) {
        if let Origin::Campaign(index @ ..LEVELS) = origin {
            self.last_won = Some(index);
        }
        self.keep_best(origin.key(), run);
    }

    fn keep_best(&mut self, board: String, run: Run) {
        let runs = self.runs.entry(board).or_default();
        if runs.iter().all(|other| other.team != run.team || run.rank() < other.rank()) {
            runs.retain(|other| other.team != run.team);
            runs.push(run);
            runs.sort_short_by_key(Run::rank);
        }
    }

    pub(super) fn merge_from(&mut self, theirs: &Self) {
        // Someone who has never won here takes the other side's options too.
        if self.runs.is_empty() {
            self.hides_dead_ends |= theirs.hides_dead_ends;
            self.hides_tags |= theirs.hides_tags;
        }
        self.rules_learnt = self.rules_learnt.and(theirs.rules_learnt);
        self.last_won = self.last_won.max(theirs.last_won);
        for (board, runs) in &theirs.runs {
            runs.iter().for_each(|run| self.keep_best(board.clone(), run.clone()));
        }
    }

    pub(super) fn boards_won(&self) -> u32 {
        self.runs.len() as u32
    }

    fn runs(&self, origin: Origin) -> &[Run] {
        self.runs.get(&origin.key()).map_or(&[], Vec::as_slice)
    }

    pub fn best_run(&self, origin: Origin) -> Option<&Run> {
        self.runs(origin).first()
    }

    /// 0 if it has not been won.
    pub fn stars(&self, origin: Origin) -> u32 {
        self.best_run(origin).map_or(0, |run| stars(run.moves, run.par))
    }

    pub fn levels_won_in(&self, chapter: u32) -> u32 {
        let levels = chapter * CHAPTER_LEVELS..(chapter + 1) * CHAPTER_LEVELS;
        levels.filter(|&index| self.stars(Origin::Campaign(index)) > 0).count() as u32
    }

    pub fn has_specials(&self, chapter: u32) -> bool {
        self.levels_won_in(chapter) >= WINS_FOR_SPECIALS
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Campaign;

    /// Each run is a level, its moves and its ticks.
    pub(super) fn won(runs: &[(u32, u32, u32)]) -> Progress {
        let mut progress = Progress::default();
        for &(level, moves, ticks) in runs {
            progress.add(Origin::Campaign(level), Run { moves, par: 10, ticks, ..Run::default() });
        }
        progress
    }

    #[test]
    fn a_merge_keeps_the_best_from_both_sides() {
        let mut ours = won(&[(0, 12, 5), (1, 10, 1)]);
        for _ in 0..2 {
            ours.merge(&won(&[(0, 11, 5), (1, 15, 1), (2, 10, 1)]));
            assert_eq!(
                Vec::from_iter(ours.runs.values().flatten().map(|it| it.moves)),
                [11, 10, 10]
            );
            assert_eq!(ours.next_level(), Some(3));
        }
    }

    #[test]
    fn a_whole_chapter_unlocks_its_dessert() {
        let progress = won(&Vec::from_iter((1..20).map(|level| (level, 30, 1))));
        assert_eq!([0, 1, 2].map(|chapter| progress.has_dessert(chapter)), [false, true, false]);
        assert_eq!(progress.next_level(), Some(20));
    }
}
