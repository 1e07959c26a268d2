//! Which match comes first, and which comes after another.

use xxhash_rust::xxh3::xxh3_64;

use super::GAME;
use super::deal::{DealId, Series};
use super::ghost::Ghost;
use super::progress::{Origin, Position, Progress};
use super::rules::{Cake, Mode, ROUNDS_TO_WIN, ROUNDS_WON, TOGETHER};
use crate::games::{Levels, Opening, Party};
use crate::platform::Store;
use crate::sim::{Dice, Handicap, Player, Seat, Setup, codec};

pub const MODES: &[&str] = &["Race", "Together"];

pub fn opening(store: &mut Store, Party { players, mode, seed }: Party) -> Opening {
    let is_solo = players.len() == 1;
    if is_solo
        && let Some(saved) = store.load::<Position>().replay
        && saved.setup().players == players
        && saved.setup().game == GAME.key
        && crate::games::start(saved.setup()).is_ok()
    {
        return Opening::Resume(saved);
    }
    let next = store.load::<Progress>().next_level();
    let setup = GAME.built_in_levels().setup(next.unwrap_or(0), players, seed);
    let mut setup = setup.expect("progress names only levels that there are");
    let is_race = !is_solo && mode == 0;
    if !is_solo && !is_race {
        setup.options.insert(TOGETHER.to_owned(), 1);
    }
    Opening::New(match next {
        _ if is_race => with_deal(&setup, DealId::from_seed(Series::Small, seed)),
        None => with_deal(&setup, DealId::from_seed(Series::Large, seed)),
        Some(_) => setup,
    })
}

pub fn origin(setup: &Setup, rules: &Cake) -> Origin {
    let index = setup.level_index;
    let built_in = GAME.built_in_levels().setup(index, Vec::new(), 0);
    match rules.level.deal.as_ref().and_then(|id| id.parse::<DealId>().ok()) {
        Some(id) if id.level() == setup.level => Origin::Deal(id),
        _ if built_in.is_ok_and(|built_in| built_in.level == setup.level) => {
            Origin::Campaign(index)
        }
        _ => Origin::Own { index, hash: xxh3_64(&codec::encode(&rules.level.board.plates)) },
    }
}

/// The same players, mode and handicap, with no rounds won. A ghost knows one deal, so it leaves.
pub fn again(setup: &Setup) -> Setup {
    let mut next = Setup { seed: Dice::new(setup.seed).seed(), tick_limit: None, ..setup.clone() };
    next.options.retain(|key, _| key == TOGETHER || Handicap::OPTIONS.contains(&key.as_str()));
    if Ghost::of(setup).is_some() {
        next.players = vec![Player::default()];
    }
    next
}

pub fn with_deal(setup: &Setup, id: DealId) -> Setup {
    Setup { level: id.level(), level_index: 0, ..again(setup) }
}

pub fn with_level(setup: &Setup, levels: &Levels, index: u32) -> Option<Setup> {
    let level = levels.setup(index, Vec::new(), 0).ok()?.level;
    Some(Setup { level, level_index: index, ..again(setup) })
}

/// The next round or level. After the last level, or a deal, come more deals of its size.
pub fn after(setup: &Setup, rules: &Cake, levels: &Levels, winner: Option<Seat>) -> Setup {
    if Ghost::of(setup).is_some() {
        return setup.clone();
    }
    let mut dealt =
        with_deal(setup, DealId::from_seed(Series::like(&rules.level.board), again(setup).seed));
    if rules.mode == Mode::Race {
        let won = rules.rounds_won(winner);
        if !won.contains(&ROUNDS_TO_WIN) {
            dealt.options.extend(ROUNDS_WON.map(str::to_owned).into_iter().zip(won.map(i64::from)));
        }
        return dealt;
    }
    let next = with_level(setup, levels, setup.level_index.saturating_add(1));
    next.filter(|_| rules.level.deal.is_none()).unwrap_or(dealt)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(setup: &Setup, winner: Option<Seat>) -> Setup {
        after(setup, &Cake::new(setup).unwrap(), &GAME.built_in_levels(), winner)
    }

    #[test]
    fn a_race_is_the_best_of_three_on_fresh_deals() {
        let mut setup = GAME.built_in_levels().setup(4, vec![Player::default(); 2], 1).unwrap();
        let [first, second] = Seat::ALL.map(Some);
        for (winner, won) in [(second, [0, 1]), (None, [0, 1]), (first, [1, 1]), (first, [0, 0])] {
            let round = next(&setup, winner);
            assert_ne!(round.level, setup.level);
            assert_eq!(Cake::new(&round).unwrap().rounds_won(None), won);
            setup = round;
        }
    }

    #[test]
    fn deals_follow_the_last_level() {
        let setup = GAME.built_in_levels().setup(118, vec![Player::default()], 1).unwrap();
        let last = next(&setup, None);
        let [last, beyond] = [last.clone(), next(&last, None)]
            .map(|setup| origin(&setup, &Cake::new(&setup).unwrap()));
        assert_eq!(last, Origin::Campaign(119));
        assert!(matches!(beyond, Origin::Deal(id) if id.series == Series::Large));
    }
}
