//! Two against two, and the turn clock.

use super::*;
use crate::games::walker::campaign::MAPS;
use crate::sim::{Input, testing};

fn four_seats(turn_seconds: u16) -> Battle {
    let team = |v| [unit("HEDGEY_WIZARD", -3, v), unit("BOARBARIAN", 0, v), unit("MEDICAT", 3, v)];
    let level = json!({ "cubeSize": 7, "blueTeam": team(-3), "redTeam": team(3) });
    let mut setup = Setup { players: vec![Player::default(); 4], ..setup_of(&level) };
    setup.set_turn_clock(turn_seconds);
    Battle::start(&setup)
}

impl Battle {
    fn mover(&self) -> usize {
        self.rules.mover(self.sim.world()).index()
    }

    fn step_from(&mut self, seat: usize, unit: u8, u: i32) -> Result<(), Refusal> {
        self.command_from(seat, Command::Order(Order::Move { unit, to: self.tile(u, -2) }))
    }
}

#[test]
fn partners_play_one_after_the_other_and_only_their_own_units() {
    let mut battle = four_seats(0);
    assert_eq!(battle.step_from(2, 1, 0), Err(Refusal::OutOfTurn));
    assert_eq!(battle.step_from(0, 1, 0), Err(Refusal::NotYours));
    battle.step_from(0, 2, 3).unwrap();
    battle.command_from(0, Command::EndTurn).unwrap();
    assert!(battle.command_from(2, Command::Undo).is_err());
    assert_eq!(battle.step_from(2, 0, -3), Err(Refusal::NotYours));
    battle.step_from(2, 1, 0).unwrap();
    for next in [1, 3, 0] {
        battle.command_from(battle.mover(), Command::EndTurn).unwrap();
        assert_eq!(battle.mover(), next);
    }
}

#[test]
fn whoever_resigns_leaves_their_units_to_their_partner_and_the_lowest_seat_wins() {
    let mut battle = four_seats(0);
    battle.command_from(0, Command::Resign).unwrap();
    battle.step_from(2, 0, -3).unwrap();
    assert!(!battle.sim.is_finished());
    battle.command_from(2, Command::Resign).unwrap();
    (0..200).for_each(|_| battle.tick());
    let standing = battle.sim.standing();
    assert_eq!(
        (standing.is_over, standing.winner, standing.scores.len()),
        (true, Some(Seat::Second), 4)
    );
    let ranks = battle.sim.ranks().unwrap();
    assert!(ranks[1] == ranks[3] && ranks[0] == ranks[2] && ranks[1] > ranks[0]);
}

#[test]
fn a_turn_passes_when_its_clock_runs_out_or_after_three_seconds_away() {
    for (seconds, input, ticks) in [(10, Input::default(), 600), (0, Input::AWAY, 180)] {
        let mut battle = four_seats(seconds);
        for tick in 0..=ticks {
            assert_eq!(battle.mover(), 0, "at tick {tick}");
            battle.sim.step(&testing::inputs([input]), &mut Events::default());
        }
        assert_eq!(battle.mover(), 2);
    }
}

#[test]
fn four_cpus_finish_each_versus_map_and_a_mission_with_no_order_refused() {
    for map in [0, 1, 2, 3, 9] {
        let setup = Setup { players: vec![Player::default(); 4], ..built_in(MAPS.start + map, 1) };
        let battle = Battle::between_cpus(&setup, &[Difficulty::Normal; 4]);
        assert_eq!(battle.refusal(), None);
    }
}
