//! Any throw at any legal level. A debug build checks every product for overflow.

use proptest::prelude::*;

use super::*;
use crate::games::topple::rules::level::Level;
use crate::games::topple::rules::{PHYSICS, step_physics};
use crate::physics::{Body, Solid, real};
use crate::sim::Snapshot;

const KINDS: [&str; 7] = ["wood", "stone", "gem", "glass", "bomb", "pair", "penalty"];

/// In tenths. The limits come up often, as that is where products are largest.
fn size() -> impl Strategy<Value = i32> {
    prop_oneof![2 => Just(2), 1 => Just(120), 4 => 2..30, 1 => 2..=120]
}

prop_compose! {
    /// Each block lies over the last, after a gap, so that none overlap and most fall.
    fn level()(
        middle in (prop_oneof![Just(0), Just(210), Just(-210)], -210..=210),
        blocks in prop::collection::vec(
            (0..KINDS.len(), [size(), size(), size()], [-30..=30, -30..=30], 0..360, 0..40),
            1..16,
        ),
    ) -> Value {
        let number = |twentieths: i32| format!("{}e-2", twentieths * 5).parse::<Value>().unwrap();
        let mut top = 0;
        let placed = blocks.into_iter().map_while(|(kind, size, [x, z], yaw, gap): (_, _, _, i32, i32)| {
            top += size[1] + (gap - 30).max(0) * 10;
            let at = [2 * (middle.0 + x), 2 * top - size[1], 2 * (middle.1 + z)];
            let (kind, size) = (KINDS[kind], size.map(|it| number(2 * it)));
            (at[1] <= 960).then(|| json!({ "kind": kind, "at": at.map(number), "size": size, "yaw": yaw }))
        });
        json!({ "throws": 99, "heavy": 9, "bombs": 9, "blocks": Vec::from_iter(placed) })
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(100, |it| it.parse().unwrap()),
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_overflows_sinks_or_leaves_the_limits(level in level(), seats in 1..=4_usize, seed: u64) {
        let (mut rng, mut level) = (fastrand::Rng::with_seed(seed), level);
        prop_assert!(Level::parse(&level.to_string()).is_ok());
        level["mode"] = "siege".into();
        let setup = setup_of(&level, seats);
        // A castle may be too wide.
        let setup = if Topple::new(&setup).is_ok() { setup } else { setup_of(&level, 1) };
        let mut game = Match::of(&setup);
        for tick in 0..600 {
            // The match would end with its gems, long before the worst has been thrown.
            Referee::default().store(game.sim.world_mut());
            for thrower in game.sim.world_mut().ecs.query_mut::<&mut Thrower>() {
                (thrower.heavy_balls, thrower.bomb_balls, thrower.rounds) = (1, 1, 0);
                thrower.reload[0] = thrower.reload[0].min(40);
            }
            game.pads.iter_mut().for_each(|pad| monkey(game.sim.world(), pad, &mut rng));
            game.run(1);
            if tick % 20 == 0 {
                prop_assert!(crate::sim::Rules::accepts(&game.rules, game.sim.world()), "tick {}", tick);
            }
        }
        for _ in 0..600 {
            step_physics(game.sim.world_mut(), &PHYSICS, &mut Events::default());
        }
        let mut bodies = game.sim.world_mut().in_order::<(&Body, &Pose)>();
        // A block can be driven into the ground by one a hundred times as heavy.
        let heaviest = bodies.iter().map(|(_, (body, _))| body.mass).max().unwrap_or(0);
        bodies.retain(|(_, (body, _))| body.mass >= heaviest / 100);
        for (_, (body, pose)) in bodies {
            let bottom = pose.position.y - Solid::new(body.shape, pose).extent().y;
            prop_assert!(bottom > real!(-0.1), "{:?} reaches down to {}", body, bottom);
        }
    }
}

/// tests/replays/topple-collapse.cubecade holds other builds and systems to the same.
#[test]
fn a_collapse_has_one_checksum_with_and_without_a_restore_on_every_tick() {
    let replay = include_bytes!("../../../../tests/replays/topple-collapse.cubecade");
    let replay = crate::sim::replay::Replay::from_bytes(replay).unwrap();
    let (mut sim, mut snapshot) =
        (crate::games::start(replay.setup()).unwrap(), Snapshot::default());
    for tick in 0..replay.ticks() {
        sim.save(&mut snapshot);
        sim.step(&Default::default(), &mut Events::default());
        sim.restore(&snapshot);
        sim.step(&replay.inputs_from(tick)[0], &mut Events::default());
    }
    assert_eq!(replay.end(), Some(crate::sim::replay::End::of(&sim)));
}
