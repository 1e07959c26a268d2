//! What each kind of block and ball does.

use super::*;
use crate::games::topple::rules::components::Ball;
use crate::games::topple::rules::effects::CHAIN_TICKS;
use crate::physics::{Motion, real};

#[test]
fn every_ball_reaches_what_is_under_the_crosshair_at_any_charge_and_from_any_side() {
    let target = [0.0, 3.0, 0.0];
    let level = json!({ "heavy": 1, "blocks": [{ "at": [0, 2, 0], "size": [0.4, 4, 0.4] }] });
    for (ball, charge_ticks, stop) in
        [(BallKind::Plain, 1, 0), (BallKind::Plain, 54, 7), (BallKind::Heavy, 30, 15)]
    {
        let mut game = Match::alone(level.clone());
        game.send(Seat::First, Command::Take(ball)).send(Seat::First, Command::Walk(stop));
        game.throw_together(&[(Seat::First, point(target))], charge_ticks);
        let knock = |game: &Match| {
            game.seen.iter().find_map(|event| match *event {
                Event::Knock { at, kind: Some(Kind::Wood), .. } => Some(at),
                _ => None,
            })
        };
        let at = knock(game.run_until(|it| knock(it).is_some())).unwrap();
        // A knock is placed from where its tick began, and a ball covers up to 0.5 in one.
        assert!((at - point(target)).length() < real!(0.8), "{ball:?} hit {at:?}");
    }
}

#[test]
fn a_gem_scores_on_the_ground_and_not_on_another_block() {
    let floor = json!({ "kind": "stone", "at": [0, 0.1, -4], "size": [12, 0.2, 12] });
    let post = json!({ "at": [0, 1.2, 0], "size": [0.5, 2, 0.5] });
    let mut caught = Match::alone(json!({ "blocks": [floor, post, cube("gem", [0.0, 2.7, 0.0])] }));
    caught.throw_at([0.0, 0.7, 0.0]).rest();
    assert!(caught.places(Kind::Gem)[0].y < real!(1.5));
    assert_eq!(caught.sim.standing().scores, [0]);

    let mut fallen = Match::alone(json!({ "blocks": perch(0.0) }));
    assert_eq!(fallen.throw_at([0.0, 2.5, 0.0]).finish(), Some(Seat::First));
    assert_eq!((fallen.places(Kind::Gem).len(), fallen.sim.standing().scores), (0, vec![1]));
}

#[test]
fn stone_moves_less_than_wood_and_a_heavy_ball_moves_it_more() {
    let moved = |kind: &str, heavy: u8| {
        let block = json!({ "kind": kind, "at": [0, 1, 0], "size": [2, 2, 2] });
        let mut game = Match::alone(json!({ "heavy": heavy, "blocks": [block] }));
        game.throw_at([0.0, 1.0, 1.0]).rest();
        -[game.places(Kind::Wood), game.places(Kind::Stone)].concat()[0].z
    };
    let [wood, stone, rammed] = [moved("wood", 0), moved("stone", 0), moved("stone", 1)];
    assert!(wood > stone * 4 && rammed > stone * 4, "{wood}, {stone}, {rammed}");
}

#[test]
fn glass_carries_a_load_but_shatters_under_a_ball_which_flies_on() {
    let blocks = [cube("glass", [0.0, 0.5, 0.0]), cube("glass", [0.0, 1.5, 0.0])];
    let stone = cube("stone", [0.0, 2.5, 0.0]);
    let mut game = Match::alone(json!({ "blocks": [blocks[0], blocks[1], stone] }));
    assert_eq!(game.rest().places(Kind::Glass).len(), 2);
    let has_shattered = |it: &Match| it.count(|it| matches!(it, Event::Shattered { .. })) > 0;
    game.throw_at([0.0, 1.5, 0.5]).run_until(has_shattered).run(2);
    let balls = game.sim.world_mut().in_order::<(&Ball, &Motion)>();
    assert!(balls[0].1.1.velocity.z < real!(-15));
    assert!(game.rest().places(Kind::Stone)[0].y < real!(1.6), "what it carried has dropped");
}

#[test]
fn a_bomb_throws_its_neighbours_clear_and_sets_off_the_next_a_moment_later() {
    let bombs = [0.0, 2.5, 12.0].map(|x| cube("bomb", [x, 0.5, 0.0]));
    let wood = cube("wood", [-1.5, 0.5, 0.0]);
    let mut game = Match::alone(json!({ "blocks": [bombs[0], bombs[1], bombs[2], wood] }));
    game.throw_at([0.0, 0.5, 0.0]).run_until(|it| it.explosions() > 0);
    assert_eq!(game.run(CHAIN_TICKS.into()).explosions(), 1);
    assert_eq!(game.run(1).explosions(), 2);
    assert!(game.rest().places(Kind::Wood)[0].x < real!(-5));
    assert_eq!(game.places(Kind::Bomb).len(), 1, "the far one is left");
}

#[test]
fn a_pair_explodes_only_when_its_two_meet() {
    let explosions = |other: &str| {
        let blocks = [cube("pair", [0.0, 0.5, 0.0]), cube(other, [0.0, 0.5, -2.0])];
        Match::alone(json!({ "blocks": blocks })).throw_at([0.0, 0.5, 0.5]).rest().explosions()
    };
    assert_eq!([explosions("wood"), explosions("pair")], [0, 2]);
}

#[test]
fn a_bomb_ball_goes_off_at_its_first_touch_and_then_the_hand_holds_a_plain_one() {
    let [post, gem] = perch(0.0);
    let mut game = Match::alone(json!({ "bombs": 1, "blocks": [post, gem] }));
    assert_eq!(game.thrower(Seat::First).ball, BallKind::Bomb);
    game.throw_at([1.5, 0.0, 0.0]).send(Seat::First, Command::Take(BallKind::Bomb));
    assert_eq!(game.thrower(Seat::First).ball, BallKind::Plain);
    assert_eq!((game.finish(), game.explosions()), (Some(Seat::First), 1));
}

#[test]
fn a_penalty_block_on_the_ground_loses_the_puzzle_even_after_the_last_gem() {
    let [post, _] = perch(0.0);
    let blocks = [post, cube("gem", [0.0, 2.5, 0.0]), cube("penalty", [0.0, 3.5, 0.0])];
    let mut game = Match::alone(json!({ "blocks": blocks }));
    assert_eq!(game.throw_at([0.0, 0.6, 0.0]).finish(), None);

    let ([post, gem], [other_post, _]) = (perch(0.0), perch(5.0));
    let blocks = [post, gem, other_post, cube("penalty", [5.0, 2.5, 0.0])];
    let mut game = Match::alone(json!({ "blocks": blocks }));
    game.throw_at([0.0, 2.5, 0.0]).run_until(|it| it.referee().phase == Phase::Settling);
    assert_eq!(game.finish(), Some(Seat::First));
}
