//! Picking the teams.

use super::*;
use crate::games::walker::campaign::MAPS;
use crate::games::walker::rules::cast::Character::{CubeDragon, Medicat, RoguePig};
use crate::games::walker::rules::draft::{Draft, PICK_TICKS};

fn drafted(seats: usize) -> Setup {
    let mut setup = Setup { players: vec![Player::default(); seats], ..built_in(MAPS.start, 1) };
    GAME.put_on_map(&mut setup, 0, true);
    setup
}

#[test]
fn seats_pick_in_a_snake_from_a_pool_of_two_each() {
    let mut battle = Battle::start(&drafted(4));
    let mut pick = |seat, character| battle.command_from(seat, Command::Pick(character));
    assert_eq!(
        [pick(1, Medicat), pick(0, CubeDragon)],
        [Err(Refusal::OutOfTurn), Err(Refusal::AllPicked)]
    );
    assert_eq!([pick(0, Medicat), pick(1, Medicat)], [Ok(()); 2]);
    assert_eq!(pick(3, Medicat), Err(Refusal::AllPicked));
    assert_eq!([pick(3, RoguePig), pick(2, RoguePig)], [Ok(()); 2]);
    assert_eq!(battle.command_from(0, Command::EndTurn), Err(Refusal::OutOfTurn));
    let Piece { unit, stats, allowance, .. } = battle.piece(1);
    assert_eq!((unit.character, stats.hp, allowance.steps), (RoguePig, 90, 9));
}

#[test]
fn a_pick_that_is_not_made_in_time_is_made_at_random() {
    let mut battle = Battle::start(&drafted(2));
    (0..6 * PICK_TICKS).for_each(|_| battle.tick());
    assert_eq!(Draft::of(battle.sim.world()).unwrap().picks, 5);
    (0..6).for_each(|_| battle.tick());
    assert_eq!((battle.turn().phase, battle.turn().team), (Phase::Battle, Team::Blue));
}

#[test]
fn cpus_draft_and_finish_in_both_modes() {
    for setup in [drafted(2), in_real_time(drafted(4))] {
        let battle = Battle::between_cpus(&setup, &[Difficulty::Normal; 4]);
        assert_eq!(battle.refusal(), None);
        assert_ne!(
            battle.board().pieces[..3].iter().map(|it| it.unit).collect::<Vec<_>>(),
            Vec::from_iter(Battle::start(&setup).board().team(Team::Blue).map(|it| it.unit))
        );
    }
}
