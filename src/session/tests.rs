//! Rooms joined by a simulated network, playing the counting game.

use super::link::LinkEvent;
use super::link::simulated::Faults;
use super::net_simulation::NetSimulation;
use super::rollback::gate::forgery::forge;
use super::room::message::Message;
use super::*;
use crate::sim::replay::{Recovery, Replay};
use crate::sim::testing::{self, Counted, Counting, Tally};
use crate::sim::{
    Bot, Difficulty, Events, Intent, Pad, Registry, Rules, Seat, Setup, SetupError, Sim, Standing,
    World, codec,
};

const BAD_NETWORK: Faults =
    Faults { one_way_ms: 110, jitter_ms: 40, loss_percent: 20, duplicate_percent: 5 };

struct CountingCatalog;

impl Catalog for CountingCatalog {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        Ok(testing::sim(setup))
    }

    fn bot(&self, _: &Setup, _: Seat, _: Difficulty) -> Result<Box<dyn Bot>, SetupError> {
        unreachable!("these tests play by hand")
    }
}

fn latency(one_way_ms: u64) -> Faults {
    Faults { one_way_ms, ..Faults::default() }
}

impl NetSimulation {
    fn counting(faults: Faults, seed: u64, tick_limit: Option<u32>) -> Self {
        Self::new(&CountingCatalog, Setup { seed, tick_limit, ..testing::setup() }, faults)
    }

    fn playing(faults: Faults) -> Self {
        let mut simulation = Self::counting(faults, 1, None);
        simulation.run(200);
        simulation
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(|_, _| {}));
    }

    fn game(&mut self, side: usize) -> &mut Runner {
        self.runner(side).unwrap()
    }

    fn pad(&mut self, side: usize) -> &mut Pad {
        &mut self.game(side).controls().2[0]
    }

    fn tick_of(&mut self, side: usize) -> u32 {
        self.game(side).confirmed().world().tick()
    }

    fn tell(&mut self, side: usize, message: &Message) {
        self.wire.borrow_mut().inject(side, LinkEvent::Packet(codec::encode(message)));
    }

    /// Both sides change their aim in every frame, so that every prediction is wrong.
    fn wave(&mut self, frames: u32) {
        for frame in 0..frames {
            (0..2).for_each(|side| self.pad(side).aim([frame as i16, 0]));
            self.run(1);
        }
    }
}

#[track_caller]
fn assert_verifies(replay: &Replay) {
    let mut again =
        Runner::replaying(&CountingCatalog, Replay::from_bytes(&replay.to_bytes()).unwrap())
            .unwrap();
    while again.tick().unwrap() {}
    assert_eq!(again.confirmed().world().tick(), replay.ticks());
}

#[test]
fn nothing_is_lost_or_doubled_by_a_bad_network_or_by_reconnecting() {
    for seed in 0..20 {
        let mut net = NetSimulation::counting(BAD_NETWORK, seed, Some(2000));
        net.run(60);
        let commands: Vec<u16> = (0..100).collect();
        let mut heard = [Vec::new(), Vec::new()];
        for frame in 0..4000_u16 {
            if let Some(command) = commands.get(usize::from(frame / 10)).filter(|_| frame % 10 == 0)
            {
                for side in 0..2 {
                    net.pad(side).send(command);
                    net.pad(side).aim([*command as i16, 0]);
                    [1, 0].into_iter().for_each(|buttons| net.pad(side).hold(buttons));
                }
            }
            // The ping falls and rises, so the input delay changes while commands are being sent.
            net.wire.borrow_mut().faults.one_way_ms = if frame / 350 == 1 { 5 } else { 110 };
            if seed % 2 == 1 && frame % 397 == 300 && frame < 1000 {
                net.wire.borrow_mut().reconnect();
            }
            net.frame(|side, event| {
                let Counted::Command(seat, number) = event.detail().unwrap();
                heard[side].push((*seat, *number));
            });
        }
        let end = net.game(0).replay().end();
        assert_eq!(end.map(|end| end.ticks), Some(2000), "seed {seed}");
        for (side, heard) in heard.iter().enumerate() {
            assert!(net.sides[side].troubles.is_empty() && net.sides[side].desyncs.is_empty());
            let runner = net.game(side);
            assert!(runner.has_ended() && runner.stats().rollbacks > 0);
            assert_eq!(runner.replay().end(), end);
            assert_verifies(runner.replay());
            for seat in Seat::ALL {
                let tally = testing::tally(runner.confirmed().world(), seat);
                assert_eq!(tally.commands, commands, "seed {seed}");
                assert!(seed % 2 == 1 || tally.ticks_held >= 100, "a click was lost");
                let heard: Vec<_> =
                    heard.iter().filter(|(from, _)| *from == seat).map(|heard| heard.1).collect();
                assert!(heard.is_sorted_by(|a, b| a < b), "an effect fired twice with seed {seed}");
                // Ticks caught up after a reconnect give no events.
                assert!(seed % 2 == 1 || heard == commands);
            }
        }
    }
}

#[test]
fn the_delay_follows_the_ping() {
    let mut net = NetSimulation::playing(latency(5));
    for (one_way_ms, delay) in [(5, 0), (160, 4), (60, 1), (5, 0)] {
        net.wire.borrow_mut().faults = latency(one_way_ms);
        net.run(900);
        assert_eq!(
            [0, 1].map(|side| net.game(side).stats().input_delay),
            [delay; 2],
            "{one_way_ms} ms"
        );
    }
}

#[test]
fn a_head_start_and_a_fast_clock_are_paced_away_so_that_both_roll_back_alike() {
    let mut net = NetSimulation::playing(latency(50));
    net.sides[1].speed = 0.0;
    net.run(10);
    net.sides[1].speed = 0.995;
    net.wave(400);
    let mut depths = [0, 0];
    for _ in 0..100 {
        net.wave(7);
        (0..2).for_each(|side| depths[side] += net.game(side).stats().rollback_depth);
    }
    assert!(depths[0] > 100 && depths[0].abs_diff(depths[1]) <= 150, "{depths:?}");
}

#[test]
fn a_desync_is_reported_and_mended_on_both_sides_whichever_went_wrong() {
    for faulty in 0..2 {
        let mut net = NetSimulation::counting(latency(30), 1, Some(600));
        net.run(200);
        net.game(faulty).corrupt(|world| world.in_order::<&mut Tally>()[1].1.aim_sum += 1);
        net.run(700);
        for side in 0..2 {
            let [report] = &net.sides[side].desyncs[..] else {
                panic!("side {side} has no report")
            };
            assert_eq!(report.first_difference, r#"component "tally" of entity "seat1/0""#);
            let tick = report.tick;
            assert_eq!(report.replay.ticks(), tick);
            let runner = net.game(side);
            assert!(runner.has_ended());
            assert_eq!(testing::tally(runner.confirmed().world(), Seat::Second).aim_sum, 0);
            assert_eq!(
                Replay::from_bytes(&runner.replay().to_bytes()).unwrap().recoveries(),
                [Recovery { tick, adopted: None }]
            );
            assert_verifies(runner.replay());
        }
    }
}

/// A machine on which one tick comes out differently, however often it is played.
struct OddMachine;

impl Rules for OddMachine {
    fn components(&self) -> Registry {
        Counting.components()
    }

    fn start(&self, world: &mut World) {
        Counting.start(world);
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        Counting.step(world, intents, events);
        world.in_order::<&mut Tally>()[0].1.aim_sum += i64::from(world.tick() % 400 == 100);
    }

    fn standing(&self, world: &World) -> Standing {
        Counting.standing(world)
    }

    fn accepts(&self, world: &World) -> bool {
        Counting.accepts(world)
    }
}

impl Catalog for OddMachine {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        Ok(Sim::new(Box::new(Self), setup))
    }

    fn bot(
        &self,
        setup: &Setup,
        seat: Seat,
        level: Difficulty,
    ) -> Result<Box<dyn Bot>, SetupError> {
        CountingCatalog.bot(setup, seat, level)
    }
}

#[test]
fn where_the_machines_really_differ_the_guest_takes_the_hosts_world_and_its_replay_says_so() {
    for odd in 0..2 {
        let mut catalogs: [&'static dyn Catalog; 3] = [&CountingCatalog; 3];
        catalogs[odd] = &OddMachine;
        let setup = Setup { tick_limit: Some(800), ..testing::setup() };
        let mut net = NetSimulation::on_machines(catalogs, setup, latency(30));
        net.run(1100);
        assert_eq!(net.game(0).replay().end(), net.game(1).replay().end());
        for (side, catalog) in catalogs.into_iter().enumerate().take(2) {
            assert_eq!((net.sides[side].desyncs.len(), net.sides[side].troubles.len()), (2, 0));
            let runner = net.game(side);
            assert!(runner.has_ended());
            let sum = testing::tally(runner.confirmed().world(), Seat::First).aim_sum;
            assert_eq!(sum, if odd == 0 { 2 } else { 0 }, "the host's world counts");
            let file = Replay::from_bytes(&runner.replay().to_bytes()).unwrap();
            assert!(file.recoveries().iter().all(|it| it.adopted.is_some() == (side == 1)));
            let mut again = Runner::replaying(catalog, file).unwrap();
            while again.tick().unwrap() {}
            assert_eq!(again.confirmed().checksum(), runner.confirmed().checksum());
        }
    }
}

#[test]
fn worlds_that_keep_parting_stop_the_match() {
    let mut net = NetSimulation::playing(latency(10));
    for _ in 0..22 {
        net.game(1).corrupt(|world| _ = world.dice.roll(6));
        net.run(20);
        net.wire.borrow_mut().reconnect();
        net.run(60);
    }
    assert!(net.sides[..2].iter().all(|side| side.troubles[0].contains("keep disagreeing")));
}

#[test]
fn a_silent_peer_pauses_the_match_which_is_put_aside_after_five_minutes() {
    let mut net = NetSimulation::playing(latency(50));
    let ping = net.sides[0].room.status().ping.unwrap().as_millis();
    assert!((100..=135).contains(&ping), "{ping}");
    net.sides[1].speed = 0.0;
    net.run(15 * 60 + 10);
    assert_eq!(net.sides[0].room.status().silence.as_secs(), 15);
    let paused_at = net.tick_of(0);
    net.sides[1].speed = 1.0;
    net.run(60);
    assert!(net.tick_of(0) > paused_at + 30, "it goes on by itself");

    net.sides[1].speed = 0.0;
    net.run(299 * 60);
    assert!(net.sides[0].troubles.is_empty());
    net.run(2 * 60);
    assert!(net.sides[0].troubles[0].contains("put aside. Join CB0000"));
}

#[test]
fn a_crash_of_either_side_at_every_offset_in_the_window_loses_no_confirmed_tick() {
    for offset in 0..40 {
        let (mut net, crashed) =
            (NetSimulation::counting(latency(40), 1, Some(500)), offset as usize % 2);
        net.run(30);
        net.wave(320);
        net.wire.borrow_mut().faults.loss_percent = 100;
        net.wave(offset / 2);
        let survivor = net.game(1 - crashed).replay().clone();
        net.crash(crashed);
        net.wire.borrow_mut().faults.loss_percent = 0;
        net.run(30);
        net.wire.borrow_mut().reconnect();
        net.run(400);
        assert!(net.game(0).has_ended() && net.game(1).has_ended(), "offset {offset}");
        let whole = net.game(crashed).replay().clone();
        assert_eq!(&whole, net.game(1 - crashed).replay());
        assert!(
            whole.inputs_from(300).starts_with(&survivor.inputs_from(300))
                && survivor.ticks() > 300
        );
        assert_verifies(&whole);
    }
}

#[test]
fn a_stranger_with_the_code_gets_neither_the_seat_nor_the_match() {
    let mut net = NetSimulation::playing(latency(10));
    let guest = net.sides[1].room.claim();
    net.sides[1].room.restore(Secret::fresh(), None);
    net.sides[1].room.leave(false);
    net.crash(1);
    net.wire.borrow_mut().reconnect();
    let before = net.tick_of(0);
    net.run(100);
    assert!(net.sides[1].troubles[0].contains("The room is full") && net.runner(1).is_none());
    assert_eq!((net.tick_of(0), net.sides[0].troubles.len()), (before, 0));

    net.sides[1].room.restore(guest.unwrap().0, None);
    net.wire.borrow_mut().reconnect();
    net.run(100);
    assert!(net.tick_of(1) > before + 50, "the secret alone brings the match back");
}

#[test]
fn a_spectator_can_come_late_and_ends_where_the_players_do() {
    let mut net = NetSimulation::counting(BAD_NETWORK, 1, Some(1500));
    net.run(60);
    net.wave(1000);
    net.wire.borrow_mut().add_watcher();
    net.wave(120);
    assert!((1..60).contains(&(net.tick_of(0) - net.tick_of(2))));
    net.run(1500);
    let watched = net.game(2).replay().clone();
    assert!(net.game(2).has_ended() && watched == *net.game(0).replay());
}

#[test]
fn a_spectator_drops_the_ticks_that_a_crash_of_the_host_undid() {
    let mut net = NetSimulation::counting(latency(40), 1, Some(600));
    net.wire.borrow_mut().add_watcher();
    net.run(30);
    net.wave(400);
    // Both lose the ticks after their last whole chunk, and play them again with no input.
    (0..2).for_each(|side| net.crash(side));
    net.run(60);
    let undone = net.game(2).replay().inputs_from(300);
    assert!(net.tick_of(2) > net.tick_of(0).max(net.tick_of(1)));
    net.wire.borrow_mut().reconnect();
    net.wire.borrow_mut().add_watcher();
    net.run(600);
    let watched = net.game(2).replay().clone();
    assert!(!net.game(0).replay().inputs_from(300).starts_with(&undone));
    assert!(net.game(2).has_ended() && watched == *net.game(0).replay());
}

#[test]
fn another_version_is_named_and_nothing_starts() {
    let mut net = NetSimulation::counting(latency(50), 1, None);
    (0..2).for_each(|side| net.tell(side, &Message::Hello { protocol: 99 }));
    net.run(60);
    for side in &net.sides[..2] {
        assert!(side.troubles[0].contains("another version of Cubecade (protocol 99"));
        assert_eq!(side.rounds, 0);
    }
}

#[test]
fn a_restart_takes_both_and_the_room_stays_open_for_another_game() {
    let mut net = NetSimulation::playing(BAD_NETWORK);
    let rounds = |net: &NetSimulation| [net.sides[0].rounds, net.sides[1].rounds];
    net.sides[1].room.ask_next(testing::setup());
    net.run(30);
    assert!(net.sides[0].room.status().they_want_next);
    assert_eq!(rounds(&net), [1, 1]);
    net.sides[0].room.ask_next(testing::setup());
    net.run(30);
    assert_eq!(rounds(&net), [2, 2]);

    net.sides[1].room.back_to_room();
    net.run(30);
    assert!(net.runner(0).is_none() && net.runner(1).is_none());
    net.sides[0].room.propose(Setup { seed: 9, tick_limit: Some(50), ..testing::setup() });
    net.run(400);
    assert_eq!((net.game(1).setup().seed, net.game(1).has_ended()), (9, true));
}

#[test]
fn a_hundred_guests_come_and_say_goodbye_at_every_offset_in_the_window() {
    let mut net = NetSimulation::counting(latency(10), 1, None);
    for guest in 0..100 {
        net.run(40);
        assert!(net.tick_of(0) > 0, "guest {guest}");
        net.wire.borrow_mut().faults.loss_percent = 100;
        net.wave(guest % 20);
        net.sides[1].room.leave(true);
        net.run(40);
        assert!(net.sides[1].room.has_left() && net.runner(0).is_none());
        net.crash(1);
        net.wire.borrow_mut().faults.loss_percent = 0;
        net.wire.borrow_mut().reconnect();
    }
    assert_eq!(net.sides[0].troubles, vec!["The other player left."; 100]);
}

#[test]
fn forged_mangled_and_replayed_packets_never_panic() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut net, victim) =
            (NetSimulation::counting(latency(30), seed, Some(300)), seed as usize % 2);
        let mut seen = Vec::new();
        for frame in 0..400 {
            net.run(1);
            if frame % 150 == 149 {
                net.wire.borrow_mut().reconnect();
            }
            let Some(genuine) = net.wire.borrow().last_packet_to(victim) else { continue };
            if let Some(Message::Rollback { session, packet }) =
                codec::decode(&genuine).filter(|_| seed < 30)
            {
                let near =
                    net.runner(victim).map_or(0, |runner| runner.predicted().world().tick() % 150);
                (0..10).for_each(|_| {
                    net.tell(
                        victim,
                        &Message::Rollback {
                            session,
                            packet: forge(&packet, &mut rng, near as i32),
                        },
                    )
                });
            }
            seen.push(genuine);
            seen.dedup();
            let mut packet = seen[rng.usize(..seen.len())].clone();
            let index = rng.usize(..packet.len() * 2);
            packet.get_mut(index).into_iter().for_each(|byte| *byte = rng.u8(..) >> rng.u8(..8));
            if seed >= 30 || frame % 40 == 39 {
                net.wire.borrow_mut().inject(victim, LinkEvent::Packet(packet));
            }
        }
        assert!(seen.len() > 2);
    }
}

#[test]
fn a_saved_match_resumes_in_mid_chunk_and_its_replay_runs_unbroken() {
    let play = |runner: &mut Runner, command: u16| {
        runner.controls().2[0].send(command);
        (0..200).for_each(|_| assert!(runner.tick().unwrap()));
    };
    let mut first = Runner::local(&CountingCatalog, testing::setup()).unwrap();
    play(&mut first, 1);
    let saved = serde_json::from_str(&serde_json::to_string(first.replay()).unwrap()).unwrap();
    let mut second = Runner::resuming(&CountingCatalog, saved).unwrap();
    play(&mut second, 2);
    second.stop();
    let mut again = Runner::replaying(&CountingCatalog, second.replay().clone()).unwrap();
    while again.tick().unwrap() {}
    assert_eq!(again.confirmed().world().tick(), 400);
    assert_eq!(testing::tally(again.confirmed().world(), Seat::First).commands, [1, 2]);
}
