//! The rules of real time.

use super::*;
use crate::games::walker::campaign::{MAPS, SECOND};
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::components::Ending;
use crate::games::walker::rules::real_time::tasks::Task;
use crate::games::walker::rules::real_time::{COUNTDOWN_TICKS, Contest, Duty, RETURN_TICKS};

const EAST: Action = Action::Attack(Dir::PlusU);

/// After the countdown.
fn live(blue: &[Value], red: &[Value], rest: Value, seed: u64) -> Battle {
    let mut battle = Battle::start(&in_real_time(Setup { seed, ..setup_between(blue, red, rest) }));
    battle.run(COUNTDOWN_TICKS);
    battle
}

impl Battle {
    fn run(&mut self, ticks: u16) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Plays the one tick in which the order is taken.
    fn give(&mut self, seat: usize, order: Order) -> Result<(), Refusal> {
        self.events.clear();
        self.pads[seat].send(Command::Order(order));
        self.tick();
        self.refusal().map_or(Ok(()), Err)
    }

    fn send(&mut self, seat: usize, unit: u8, u: i32, v: i32) {
        self.pads[seat].send(Command::Order(Order::Move { unit, to: self.tile(u, v) }));
    }

    fn points(&self) -> [u16; 2] {
        Contest::of(self.sim.world()).points
    }
}

#[test]
fn all_units_walk_at_once_and_each_covers_its_range_in_the_same_time() {
    let blue = [unit("HEDGEY_WIZARD", -3, 0), unit("ROGUE_PIG", -3, 1), unit("BOARBARIAN", -3, 2)];
    let mut battle = live(&blue, &[with(bystander(), "v", -3)], json!({}), 1);
    let grid = battle.rules.grid;
    let starts = [0, 1, 2].map(|unit| battle.piece(unit).tile);
    let along =
        |unit: usize, steps: usize| grid.row(starts[unit], Dir::PlusU).nth(steps - 1).unwrap().tile;
    for unit in 0..3 {
        battle.give(0, Order::Move { unit, to: along(unit.into(), 6) }).unwrap();
    }
    battle.run(110);
    let places = [0, 1, 2].map(|unit| battle.piece(unit).tile);
    assert_eq!(places, [along(0, 3), along(1, 4), along(2, 5)]);
}

#[test]
fn an_order_for_anothers_unit_or_during_a_cooldown_is_refused() {
    let team = |v| [unit("HEDGEY_WIZARD", v, v), unit("ROGUE_PIG", v - 1, v - 1)];
    let setup = Setup {
        players: vec![Player::default(); 4],
        ..setup_between(&team(0), &team(3), json!({}))
    };
    let mut battle = Battle::start(&in_real_time(setup));
    battle.run(COUNTDOWN_TICKS);
    let (to, shoot) = (battle.tile(0, 1), Order::Act { unit: 0, action: EAST });
    for order in [
        Order::Move { unit: 1, to },
        Order::Move { unit: 2, to },
        Order::Chase { squad: Squad::of([0, 1]), target: 2 },
    ] {
        assert_eq!(battle.give(0, order), Err(Refusal::NotYours));
    }
    assert_eq!(
        battle.give(0, Order::Chase { squad: Squad::of([0]), target: 9 }),
        Err(Refusal::NoTarget)
    );
    battle.give(0, shoot).unwrap();
    battle.run(208);
    assert_eq!(battle.give(0, shoot), Err(Refusal::CoolingDown));
    // Each action has its own cooldown.
    battle.give(0, Order::Act { unit: 0, action: Action::Create(to) }).unwrap();
    battle.give(0, shoot).unwrap();
    assert_eq!(battle.command_from(0, Command::EndTurn), Err(Refusal::WrongMode));
}

#[test]
fn a_shot_takes_time_and_can_be_dodged_or_blocked_by_a_new_cube() {
    let outcome = |answer: fn(&mut Battle)| {
        // The arrow outreaches the beam, so only the archer shoots.
        let mut battle =
            live(&[unit("ROGUE_PIG", -3, 0)], &[unit("MOUSE_WIZARD", 3, 0)], json!({}), 1);
        battle.run(30);
        assert_eq!(battle.wounds(), [0, 0]);
        answer(&mut battle);
        battle.run(70);
        battle.wounds()[1]
    };
    assert_eq!(outcome(|_| {}), 20);
    assert_eq!(outcome(|it| it.send(1, 1, 3, 1)), 0);
    assert_eq!(
        outcome(|it| it
            .give(1, Order::Act { unit: 1, action: Action::Create(it.tile(2, 0)) })
            .unwrap()),
        0
    );
}

#[test]
fn an_idle_unit_goes_after_whoever_shoots_it_from_afar() {
    let mut battle = live(&[unit("ROGUE_PIG", -3, 0)], &[unit("APE_TANK", 3, 0)], json!({}), 1);
    battle.run(600);
    assert!(battle.wounds()[0] >= 35);
}

#[test]
fn two_who_kill_each_other_in_one_tick_both_fall_score_and_return() {
    let frail = |u| [with(unit("APE_TANK", u, 0), "maxHP", 35)];
    let mut battle = live(&frail(0), &frail(1), json!({}), 1);
    battle.run(20);
    assert_eq!((battle.wounds(), battle.points()), (vec![35, 35], [1, 1]));
    battle.run(RETURN_TICKS);
    assert_eq!((battle.wounds(), battle.piece(1).tile), (vec![0, 0], battle.tile(1, 0)));
}

#[test]
fn a_tile_that_both_want_goes_to_either_as_often() {
    let is_blues = |&seed: &u64| {
        let mut battle = live(&[unit("MEDICAT", -1, 0)], &[unit("MEDICAT", 1, 0)], json!({}), seed);
        [0, 1].into_iter().for_each(|seat| battle.send(seat, seat as u8, 0, 0));
        battle.run(60);
        battle.board().piece_at(battle.tile(0, 0)).unwrap().unit.team == Team::Blue
    };
    assert!((80..=120).contains(&(0..200).filter(is_blues).count()));
}

#[test]
fn items_return_and_a_merchant_sells_and_restocks_as_the_battle_runs() {
    let rest =
        json!({ "items": [with(at(0, 1), "type", "coin")], "merchant": at(1, 1), "coins": 11 });
    let mut battle =
        live(&[unit("MEDICAT", 0, 0)], &[with(bystander(), "meshType", "MEDICAT")], rest, 1);
    battle.send(0, 0, 0, 1);
    battle.run(30);
    assert_eq!(battle.sim.world().count::<Item>(), 0);
    let book = Order::Buy { unit: 0, ware: Ware::Book };
    assert_eq!(
        [(); 4].map(|()| battle.give(0, book)),
        [Ok(()), Ok(()), Ok(()), Err(Refusal::SoldOut)]
    );
    battle.run(1800);
    assert_eq!((battle.give(0, book), battle.sim.world().count::<Item>()), (Ok(()), 1));
}

#[test]
fn the_star_is_worth_two_and_the_leader_wins_at_three_minutes() {
    let mut battle =
        live(&[unit("MEDICAT", 0, 0)], &[with(bystander(), "meshType", "MEDICAT")], json!({}), 1);
    battle.give(0, Order::Move { unit: 0, to: Contest::of(battle.sim.world()).star }).unwrap();
    battle.run(717);
    assert_eq!(battle.points(), [0, 0]);
    battle.run(3);
    assert_eq!(battle.points(), [2, 0]);
    battle.run(20_000);
    assert_eq!(
        (battle.sim.standing().winner, battle.sim.world().tick()),
        (Some(Seat::First), 183 * 60)
    );
}

#[test]
fn a_battle_in_which_both_sides_hide_ends_within_four_minutes() {
    for level in MAPS {
        let mut battle = Battle::start(&in_real_time(built_in(level, 1)));
        battle.run(4 * 60 * 60);
        assert_eq!(battle.turn().phase, Phase::Over(Ending::Tied));
    }
}

#[test]
fn a_level_with_goals_is_refused_for_real_time() {
    let error = Walker::new(&in_real_time(built_in(SECOND.start, 1))).err().unwrap();
    assert!(error.to_string().contains("it is played in turns"));
}

#[test]
fn a_world_with_a_task_off_the_cube_is_not_adopted() {
    let mut battle = live(&[unit("HEDGEY_WIZARD", 0, 0)], &[bystander()], json!({}), 1);
    for (tile, is_adopted) in [(Tile(0), true), (Tile(u16::MAX), false)] {
        battle.sim.world_mut().in_order::<&mut Duty>()[0].1.task = Task::Do(Action::Create(tile));
        let exported = battle.sim.export();
        assert_eq!(battle.sim.adopt(&exported), is_adopted);
    }
}
