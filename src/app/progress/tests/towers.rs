//! Cube Topple's medals, saves and open levels.

use super::*;
use crate::games::throwing::charge::{AXIS_LIMIT, THROW_BUTTON};
use crate::games::topple::campaign::{PUZZLES, Progress as Medals, Rivals};
use crate::games::topple::rules::components::Referee;

/// In the first puzzle.
const HIT: [i16; 2] = [0, 0];
const MISS: [i16; 2] = [AXIS_LIMIT; 2];

impl Tab {
    fn throw(&mut self, aim: [i16; 2]) -> &mut Self {
        self.runner().controls().2[0].aim(aim);
        self.runner().controls().2[0].hold(THROW_BUTTON);
        self.tick(60).runner().controls().2[0].hold(0);
        self.tick(40)
    }

    fn throws(&mut self) -> u16 {
        Referee::of(self.runner().confirmed().world()).throws
    }

    fn fewest_throws(&self) -> Option<u16> {
        self.progress.saves.campaign(TOPPLE, &self.progress.me().id).get::<Medals>().best("0")
    }
}

#[test]
fn a_throw_is_saved_and_a_restart_asks_nothing() {
    let mut tab = Tab::new();
    tab.solo(TOPPLE).throw(MISS).reload();
    assert_eq!(tab.solo(TOPPLE).throws(), 1);
    tab.choose(Choice::Restart).reload();
    assert_eq!(tab.solo(TOPPLE).throws(), 0);
}

#[test]
fn the_best_win_is_kept_and_goes_along_in_an_export() {
    let mut tab = Tab::new();
    assert_eq!(tab.solo(TOPPLE).throw(MISS).throw(HIT).tick(600).fewest_throws(), Some(2));
    assert_eq!(tab.choose(Choice::Again).throw(HIT).tick(600).fewest_throws(), Some(1));
    tab.choose(Choice::Again).throw(MISS).throw(HIT).tick(600).reload();
    assert_eq!((tab.fewest_throws(), tab.solo(TOPPLE).setup().level_index), (Some(1), 1));

    let mut other = Tab::new();
    other.import(&tab.progress.export().unwrap());
    assert_eq!(other.fewest_throws(), Some(1));
}

#[test]
fn a_win_that_is_cut_off_as_its_gem_falls_is_not_lost() {
    let mut tab = Tab::new();
    tab.solo(TOPPLE).throw(HIT).reload();
    assert_eq!(tab.solo(TOPPLE).tick(600).fewest_throws(), Some(1));
}

#[test]
fn three_puzzles_are_open_ahead_and_a_castle_has_the_rivals_that_were_chosen() {
    let mut tab = Tab::new();
    assert_eq!(tab.solo(TOPPLE).choose(Choice::Level(2)).setup().level_index, 2);
    assert_eq!(tab.choose(Choice::Level(3)).setup().level_index, 2);
    let rivals = Rivals { count: 3, strength: Difficulty::Easy };
    tab.choose(Choice::Prefer(std::sync::Arc::new(rivals))).reload();
    let players = tab.solo(TOPPLE).choose(Choice::Level(PUZZLES)).setup().players;
    let easy = Some(Difficulty::Easy);
    assert_eq!(Vec::from_iter(players.iter().map(|it| it.cpu)), [None, easy, easy, easy]);
}
