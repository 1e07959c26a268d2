//! Which match comes first, which comes after another, and what a win is worth.

use std::any::Any;
use std::sync::Arc;

use super::contest::{self, Contest};
use super::deal::{DealId, Series};
use super::ghost::Ghost;
use super::progress::{self, LEVELS, Origin, Preference, Progress, Run};
use super::rules::components::Table;
use super::rules::options::Options;
use super::rules::{Cake, Command, Mode, ROUNDS_TO_WIN, board};
use super::solver::{self, DEEP_LIMIT, Verdict};
use crate::games::{Campaign, Change, Completion, Daily, Finished, Levels, Party, Ranked, Slot};
use crate::sim::replay::Replay;
use crate::sim::{Dice, Pad, Player, Seat, Setup, Sim, World};

/// The key of a game that is left on a board. A race is not kept, as its rounds are short.
pub fn slot_key(origin: Origin, mode: Mode, players: &[Player]) -> Option<String> {
    let has_cpu = players.iter().any(|player| player.cpu.is_some());
    match mode {
        Mode::Solo => Some(origin.key()),
        Mode::Together => {
            let count = if players.len() > 2 { players.len().to_string() } else { String::new() };
            Some(origin.key() + if has_cpu { "/with-cpu" } else { "/together" } + &count)
        }
        Mode::Race => None,
    }
}

impl Campaign for Progress {
    fn first(&self, levels: &Levels, party: Party) -> Setup {
        let (next, seed) = (self.next_level(), party.seed);
        let is_dealt = party.mode.is_some_and(|mode| mode.has_level);
        let setup = levels.setup_for(next.unwrap_or(0), party).expect("the level is built in");
        let is_race = setup.players.len() > 1 && !Options::of(&setup).is_together;
        match next {
            _ if is_dealt => setup,
            _ if is_race => with_deal(&setup, DealId::from_seed(Series::Small, seed)),
            None => with_deal(&setup, DealId::from_seed(Series::Large, seed)),
            // The first levels have fewer moves than a party has players.
            _ if setup.players.len() > 2 => {
                with_deal(&setup, DealId::from_seed(Series::Medium, seed))
            }
            Some(_) => setup,
        }
    }

    fn again(&self, now: &Setup) -> Setup {
        again(now)
    }

    /// At one table it is the round arrow's restart: it can be undone, and hints still count.
    fn restart(&self, now: &Setup, pads: &mut [Pad]) -> Option<Setup> {
        let is_race = Cake::new(now).is_ok_and(|rules| rules.mode == Mode::Race);
        let Some(pad) = pads.first_mut().filter(|_| !is_race) else { return Some(now.clone()) };
        pad.send(Command::Restart);
        None
    }

    /// After the last level, or a deal, come more deals like it. After a chapter's last special the
    /// levels go on.
    fn next(&self, now: &Setup, levels: &Levels, end: &Sim) -> Option<Setup> {
        Some(self.after(now, &Cake::new(now).ok()?, levels, end.standing().winner))
    }

    fn reseat(&self, next: &mut Setup) {
        Options { rounds_won: [0; 2], ..Options::of(next) }.store(next);
    }

    fn level(&self, now: &Setup, levels: &Levels, index: u32) -> Option<Setup> {
        let is_special = levels.file_name().is_none() && index >= LEVELS;
        let is_open = !is_special || self.has_specials(progress::chapter_of(index));
        with_level(now, levels, index).filter(|_| is_open)
    }

    fn deal(&self, now: &Setup, id: &str) -> Option<Setup> {
        let id: DealId = id.parse().ok()?;
        Some(if id.is_early() { with_deal(now, id).for_practice() } else { with_deal(now, id) })
    }

    fn race(&self, entry: Replay, name: &str) -> Result<Setup, String> {
        let names = [name.to_owned(), entry.setup().name(Seat::First)];
        let (contest, ghost) = contest::examine(entry)?;
        Ok(ghost.race(contest.setup(), names))
    }

    fn slot(&self, setup: &Setup) -> Option<Slot> {
        let rules = Cake::new(setup).ok()?;
        let key = slot_key(Origin::of(setup, &rules), rules.mode, &setup.players)?;
        Some(Slot { key, is_solo: rules.mode == Mode::Solo })
    }

    fn is_under_way(&self, world: &World) -> bool {
        !world.all(|table: &Table| table.history.is_blank() && table.hints_taken == 0)
    }

    fn reward(&self, Finished { setup, sim, .. }: Finished) -> Option<Change> {
        let mut rules = Cake::new(setup).ok().filter(|rules| rules.mode != Mode::Race)?;
        let origin = Origin::of(setup, &rules);
        if matches!(origin, Origin::Deal(id) if id.is_early()) {
            return None;
        }
        if rules.level.par.is_none()
            && let Verdict::Solved(line) =
                solver::solve(&rules.level.board, board::Finished::Leave, DEEP_LIMIT)
        {
            rules.level.par = Some(line.len() as u32);
        }
        let (run, mix) = (Run::of(&rules, setup, sim), rules.level.mix());
        Some(Arc::new(move |campaign| {
            let progress = campaign.get_mut::<Self>();
            progress.add(origin, run.clone());
            progress.rules_learnt = progress.rules_learnt.and(mix);
        }))
    }

    fn rank(&self, Finished { setup, sim, .. }: Finished) -> Option<Result<Ranked, String>> {
        let rules = Cake::new(setup).ok().filter(|rules| rules.mode == Mode::Solo)?;
        let (board, run) = (Contest::of(&rules)?.board(), Run::of(&rules, setup, sim));
        Some(match run.is_hinted {
            true => Err("runs with hints are not ranked".to_owned()),
            false => Ok(Ranked { board, moves: run.moves }),
        })
    }

    fn prefer(&mut self, option: &dyn Any) {
        match option.downcast_ref() {
            Some(&Preference::HideDeadEnds(hides)) => self.hides_dead_ends = hides,
            Some(&Preference::HideTags(hides)) => self.hides_tags = hides,
            None => {}
        }
    }

    fn merge(&mut self, theirs: &dyn Campaign) {
        self.merge_from(theirs.get());
    }

    fn wins(&self) -> u32 {
        self.boards_won()
    }

    fn completion(&self) -> Option<Completion> {
        super::daily::completion(self)
    }

    fn daily(&self) -> Option<Daily> {
        Some(super::daily::today(self))
    }

    fn are_rivals(&self, setup: &Setup, _: Seat, _: Seat) -> bool {
        !Options::of(setup).is_together
    }
}

/// The same players, mode and handicap, with no rounds won. A ghost knows one deal, so it leaves.
pub fn again(setup: &Setup) -> Setup {
    let mut next = Setup { seed: Dice::new(setup.seed).seed(), tick_limit: None, ..setup.clone() };
    Options { is_together: Options::of(setup).is_together, ..Options::default() }.store(&mut next);
    if Ghost::of(setup).is_some() {
        next.players = vec![Player::default()];
    }
    next
}

pub fn with_deal(setup: &Setup, id: DealId) -> Setup {
    Setup { level: id.level(), level_index: 0, ..again(setup) }
}

pub fn with_level(setup: &Setup, levels: &Levels, index: u32) -> Option<Setup> {
    let level = levels.texts().get(index as usize)?.clone();
    Some(Setup { level, level_index: index, ..again(setup) })
}

impl Progress {
    fn after(&self, setup: &Setup, rules: &Cake, levels: &Levels, winner: Option<Seat>) -> Setup {
        if Ghost::of(setup).is_some() {
            return setup.clone();
        }
        let (origin, seed) = (Origin::of(setup, rules), again(setup).seed);
        let dealt = || match origin {
            Origin::Deal(id) if id.is_own() => with_deal(setup, id.another(seed)),
            _ => with_deal(setup, DealId::from_seed(Series::like(&rules.level.board), seed)),
        };
        if rules.mode == Mode::Race {
            let (mut round, rounds_won) = (dealt(), rules.rounds_won(winner));
            if !rules.is_open_race() && !rounds_won.contains(&ROUNDS_TO_WIN) {
                Options { rounds_won, ..Options::default() }.store(&mut round);
            }
            return round;
        }
        let next = match origin {
            Origin::Campaign(index) if index + 1 == LEVELS => None,
            Origin::Campaign(index)
                if index + 1 == progress::specials_of(progress::chapter_of(index)).end =>
            {
                self.next_level()
            }
            _ => Some(setup.level_index.saturating_add(1)).filter(|_| rules.level.deal.is_none()),
        };
        next.and_then(|index| with_level(setup, levels, index)).unwrap_or_else(dealt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cake::GAME;

    fn next(setup: &Setup, winner: Option<Seat>) -> Setup {
        Progress::default().after(
            setup,
            &Cake::new(setup).unwrap(),
            &GAME.built_in_levels(),
            winner,
        )
    }

    #[test]
    fn a_race_is_the_best_of_three_on_fresh_deals() {
        let mut setup = GAME.built_in_levels().setup(4, vec![Player::default(); 2], 1).unwrap();
        let [first, second] = Seat::PAIR.map(Some);
        for (winner, won) in [(second, [0, 1]), (None, [0, 1]), (first, [1, 1]), (first, [0, 0])] {
            let round = next(&setup, winner);
            assert_ne!(round.level, setup.level);
            assert_eq!(Cake::new(&round).unwrap().rounds_won(None), won);
            setup = round;
        }
    }

    #[test]
    fn a_race_keeps_the_rules_and_plates_of_an_own_deal() {
        let setup = GAME.built_in_levels().setup(0, vec![Player::default(); 2], 1).unwrap();
        let round = next(&with_deal(&setup, "S000001-LHP3".parse().unwrap()), None);
        let id = Cake::new(&round).unwrap().level.deal.unwrap();
        assert!(id.starts_with('S') && id.ends_with("-LHP3") && id != "S000001-LHP3", "{id}");
    }

    #[test]
    fn three_wins_open_a_chapters_specials_and_the_last_leads_back_to_the_levels() {
        let (levels, mut progress) = (GAME.built_in_levels(), Progress::default());
        let now = levels.setup(0, vec![Player::default()], 1).unwrap();
        for level in [10, 11, 15] {
            assert!(progress.level(&now, &levels, 126).is_none());
            progress.add(Origin::Campaign(level), Run::default());
        }
        assert!(progress.level(&now, &levels, 125).is_none());
        let followers = [130, 131].map(|index| {
            let special = progress.level(&now, &levels, index).unwrap();
            progress.add(Origin::Campaign(index), Run::default());
            progress.after(&special, &Cake::new(&special).unwrap(), &levels, None).level_index
        });
        assert_eq!(followers, [131, 16]);
    }

    #[test]
    fn deals_follow_the_last_level() {
        let setup = GAME.built_in_levels().setup(118, vec![Player::default()], 1).unwrap();
        let last = next(&setup, None);
        let [last, beyond] = [last.clone(), next(&last, None)]
            .map(|setup| Origin::of(&setup, &Cake::new(&setup).unwrap()));
        assert_eq!(last, Origin::Campaign(119));
        assert!(matches!(beyond, Origin::Deal(id) if id.series == Series::Large));
    }
}
