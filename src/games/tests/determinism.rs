//! What every game in the registry must pass for rollback and replays to work.

use ggrs::{GgrsError, SessionBuilder};

use crate::games::{self, ALL, Game};
use crate::session::rollback::{Netcode, carry_out};
use crate::sim::{Difficulty, Events, Input, Inputs, Pad, Player, Seat, Setup, Sim, Snapshot};

const TICKS: usize = 1200;

/// Seeded play: one seat is a CPU that makes progress, and the others do things at random. From
/// the third seed on, the game's modes take turns at their most seats, and a seat comes and goes.
fn random_match(game: &'static Game, seed: u64) -> (Setup, Vec<Inputs>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let levels = game.built_in_levels();
    let mut setup =
        levels.setup(rng.u32(..levels.count()), vec![Player::default(); 2], seed).unwrap();
    if let Some(turn) = seed.checked_sub(2) {
        let mode = &game.modes[turn as usize % game.modes.len()];
        (mode.apply)(&mut setup);
        if turn > 0 {
            game.put_on_map(&mut setup, turn as u8, turn == 2);
        }
        setup.players = vec![Player::default(); mode.max_seats()];
        setup.set_turn_clock(mode.turn_seconds.min(2));
    }
    play_at_random(game, setup, rng)
}

fn play_at_random(game: &Game, setup: Setup, mut rng: fastrand::Rng) -> (Setup, Vec<Inputs>) {
    let (mut sim, seats) = (games::start(&setup).unwrap(), setup.players.len());
    let cpu_seat = Seat::ALL[setup.seed as usize % 2];
    let mut bot = (game.rules.bot)(&setup, cpu_seat, Difficulty::Hard).unwrap();
    let mut pads: Vec<_> = setup.seats().map(Pad::new).collect();
    let inputs = (0..TICKS).map(|tick| {
        for pad in &mut pads {
            match pad.seat() == cpu_seat {
                true => bot.play(sim.world(), pad),
                false => (game.rules.monkey)(sim.world(), pad, &mut rng),
            }
        }
        let mut inputs = Pad::next_inputs(&mut pads, sim.world());
        if seats > 2 && tick / 300 == 1 {
            inputs[2] = Input::AWAY;
        }
        sim.step(&inputs, &mut Events::default());
        inputs
    });
    let inputs = inputs.collect();
    (setup, inputs)
}

fn for_random_matches(check: impl Fn(&Setup, &[Inputs])) {
    for game in ALL {
        for seed in 0..6 {
            let (setup, inputs) = random_match(game, seed);
            check(&setup, &inputs);
        }
    }
    // Cake Sort's last special has every rule.
    let game = games::find("cake").unwrap();
    let levels = game.built_in_levels();
    let setup = levels.setup(levels.count() - 1, vec![Player::default(); 2], 0).unwrap();
    let (setup, inputs) = play_at_random(game, setup, fastrand::Rng::with_seed(0));
    check(&setup, &inputs);
}

/// ggrs rolls back seven ticks after each one, and compares the checksums.
fn sync_test(
    setup: &Setup,
    inputs: &[Inputs],
    mut meddle: impl FnMut(&mut Sim),
) -> Result<Sim, GgrsError> {
    let builder = SessionBuilder::<Netcode>::new().with_num_players(setup.players.len())?;
    let mut session = builder.with_check_distance(7).start_synctest_session()?;
    let mut sim = games::start(setup).unwrap();
    for inputs in inputs {
        for seat in setup.seats() {
            session.add_local_input(seat.index(), inputs[seat.index()])?;
        }
        for request in session.advance_frame()? {
            if carry_out(request, &mut sim, &mut Events::default()).is_some() {
                meddle(&mut sim);
            }
        }
    }
    Ok(sim)
}

#[test]
fn a_ggrs_sync_test_changes_nothing() {
    for_random_matches(|setup, inputs| {
        let mut straight = games::start(setup).unwrap();
        inputs.iter().for_each(|inputs| straight.step(inputs, &mut Events::default()));
        let rolled = sync_test(setup, inputs, |_| {}).unwrap();
        assert_eq!(rolled.snapshot().dump(), straight.snapshot().dump());
    });
}

#[test]
fn the_sync_test_catches_state_that_is_kept_outside_the_world() {
    let (setup, inputs) = random_match(ALL[0], 0);
    let mut hidden_count = 0;
    let outcome = sync_test(&setup, &inputs, |sim| {
        hidden_count += 1;
        if hidden_count == 500 {
            sim.world_mut().dice.roll(6);
        }
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}

/// hecs keeps entities in no promised order, so a rule must not lean on it.
fn reverse_storage(sim: &mut Sim) {
    let world = sim.world_mut();
    let entities = world.in_order::<hecs::Entity>();
    let mut reversed = hecs::World::new();
    for (_, entity) in entities.into_iter().rev() {
        reversed.spawn(world.ecs.take(entity).unwrap());
    }
    world.ecs = reversed;
}

#[test]
fn neither_a_restore_on_every_tick_nor_the_order_of_storage_changes_anything() {
    for_random_matches(|setup, inputs| {
        let [mut straight, mut restored, mut reversed] =
            [(); 3].map(|()| games::start(setup).unwrap());
        let (opening, mut snapshot) = (straight.standing(), Snapshot::default());
        let mut has_scored = false;
        for inputs in inputs {
            restored.save(&mut snapshot);
            restored.step(&Inputs::default(), &mut Events::default());
            restored.restore(&snapshot);
            reverse_storage(&mut reversed);
            let checksums = [&mut straight, &mut restored, &mut reversed].map(|sim| {
                sim.step(inputs, &mut Events::default());
                sim.checksum()
            });
            assert_eq!(
                checksums,
                [checksums[0]; 3],
                "{} at tick {}",
                setup.game,
                straight.world().tick()
            );
            has_scored |= straight.standing() != opening;
        }
        assert!(has_scored, "nothing happened in {} with seed {}", setup.game, setup.seed);
    });
}

#[test]
fn no_input_from_a_peer_or_a_file_makes_the_rules_panic() {
    for_random_matches(|setup, inputs| {
        let mut rng = fastrand::Rng::with_seed(setup.seed);
        let mut sim = games::start(setup).unwrap();
        for &(mut inputs) in inputs {
            // Small numbers are the ones that decode as commands.
            let bytes = [(); 14].map(|()| if rng.u8(..4) == 0 { rng.u8(..) } else { rng.u8(..6) });
            let fixed_width = bincode::config::legacy();
            inputs[rng.usize(..setup.players.len())] =
                bincode::serde::decode_from_slice(&bytes, fixed_width).unwrap().0;
            sim.step(&inputs, &mut Events::default());
        }
        assert!(sim.is_finished() || sim.world().tick() == TICKS as u32);
    });
}

/// `exported` with a few of its bytes changed, beneath the compression.
fn tampered(exported: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = miniz_oxide::inflate::decompress_to_vec(exported).unwrap();
    for _ in 0..rng.u8(1..3) {
        let index = rng.usize(..bytes.len());
        bytes[index] = [rng.u8(..4), rng.u8(..), u8::MAX, bytes[index] ^ 1][rng.usize(..4)];
    }
    miniz_oxide::deflate::compress_to_vec(&bytes, 1)
}

#[test]
fn every_honest_world_is_adopted_and_no_tampered_one_makes_the_rules_panic() {
    let tries = std::env::var("TAMPERINGS").map_or(4, |count| count.parse().unwrap());
    for_random_matches(|setup, inputs| {
        let mut rng = fastrand::Rng::with_seed(setup.seed);
        let [mut host, mut guest] = [(); 2].map(|()| games::start(setup).unwrap());
        for (tick, &played) in inputs.iter().enumerate() {
            host.step(&played, &mut Events::default());
            if tick % 23 != 0 {
                continue;
            }
            let (snapshot, exported) = (host.snapshot(), host.export());
            for _ in 0..tries {
                guest.restore(&snapshot);
                if guest.adopt(&tampered(&exported, &mut rng)) {
                    for inputs in inputs[tick + 1..].iter().take(80) {
                        guest.step(inputs, &mut Events::default());
                    }
                    guest.standing();
                }
            }
            guest.restore(&snapshot);
            guest.world_mut().dice.roll(6);
            assert!(guest.adopt(&exported), "{} at tick {tick}", setup.game);
            assert_eq!(guest.checksum(), snapshot.checksum());
        }
    });
}
