//! Two rooms joined by a simulated network, playing the counting game.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::link::LinkEvent;
use super::link::signal::Role;
use super::link::simulated::{Faults, SimulatedLink, Wire};
use super::rollback::gate::forgery::forge;
use super::room::message::Message;
use super::*;
use crate::sim::testing::{self, Counted, Tally};
use crate::sim::{Bot, Difficulty, Player, Seat, Setup, SetupError, Sim, codec};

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

struct Side {
    room: Room,
    runner: Option<Runner>,
    rounds: u32,
    heard: Vec<(Seat, u16)>,
    troubles: Vec<String>,
}

struct Pair {
    wire: Rc<RefCell<Wire>>,
    sides: [Side; 2],
    now: Duration,
}

impl Pair {
    fn new(faults: Faults, seed: u64, tick_limit: Option<u32>) -> Self {
        let wire = Wire::new(faults, seed);
        let mut sides = [(0, Role::Host), (1, Role::Guest)].map(|(side, role)| {
            let link = Box::new(SimulatedLink::new(&wire, side));
            let room = Room::new(link, &CountingCatalog, role, Player::default());
            Side { room, runner: None, rounds: 0, heard: Vec::new(), troubles: Vec::new() }
        });
        sides[0].room.propose(Setup { tick_limit, ..testing::setup() });
        Self { wire, sides, now: Duration::ZERO }
    }

    fn playing(faults: Faults) -> Self {
        let mut pair = Self::new(faults, 1, None);
        pair.run(200);
        pair
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += Duration::from_secs(1) / 60;
            self.sides.iter_mut().for_each(|side| side.frame(self.now));
        }
    }

    fn runner(&mut self, side: usize) -> &mut Runner {
        self.sides[side].runner.as_mut().unwrap()
    }

    fn tell(&mut self, side: usize, message: &Message) {
        self.wire.borrow_mut().inject(side, LinkEvent::Packet(codec::encode(message)));
    }
}

impl Side {
    fn frame(&mut self, now: Duration) {
        for event in self.room.update(now) {
            match event {
                RoomEvent::Opened { .. } => {}
                RoomEvent::Started(runner) => {
                    (self.runner, self.rounds) = (Some(*runner), self.rounds + 1)
                }
                RoomEvent::BackToRoom => self.runner = None,
                RoomEvent::GuestLost(error) | RoomEvent::Closed(error) => {
                    self.runner = None;
                    self.troubles.push(error.to_string());
                }
            }
        }
        let Some(runner) = &mut self.runner else { return };
        if let Err(error) = runner.tick() {
            self.troubles.push(error.to_string());
        }
        for event in runner.events() {
            let Counted::Command(seat, number) = event.detail().unwrap();
            self.heard.push((*seat, *number));
        }
        self.room.flush();
    }
}

#[test]
fn a_bad_network_loses_and_doubles_nothing_and_both_replays_verify() {
    for seed in 0..20 {
        let mut pair = Pair::new(BAD_NETWORK, seed, Some(1500));
        pair.run(60);
        let commands: Vec<u16> = (0..100).collect();
        for (frame, command) in commands.iter().enumerate() {
            for side in 0..2 {
                let pad = &mut pair.runner(side).controls().3[0];
                pad.send(command);
                pad.aim([*command as i16, 0]);
                [1, 0].into_iter().for_each(|buttons| pad.hold(buttons));
            }
            // The ping falls and rises, so the input delay changes under the players' fingers.
            pair.wire.borrow_mut().faults.one_way_ms = if frame / 35 == 1 { 5 } else { 110 };
            pair.run(10);
        }
        pair.run(1500);

        let end = pair.runner(0).replay().end();
        assert_eq!(end.map(|end| end.ticks), Some(1500), "seed {seed}");
        for side in &mut pair.sides {
            let runner = side.runner.as_ref().unwrap();
            assert!(runner.has_ended() && runner.rollbacks() > 0 && side.troubles.is_empty());
            assert_eq!(runner.replay().end(), end);
            for seat in Seat::ALL {
                let tally = testing::tally(runner.confirmed().world(), seat);
                assert_eq!(tally.commands, commands);
                assert!(tally.ticks_held >= 100, "a click was lost");
                let heard =
                    side.heard.iter().filter(|(from, _)| *from == seat).map(|heard| heard.1);
                assert_eq!(heard.collect::<Vec<_>>(), commands, "each effect fires once");
            }
            let mut again = Runner::replaying(&CountingCatalog, runner.replay().clone()).unwrap();
            while again.tick().unwrap() {}
            assert_eq!(Some(again.confirmed().checksum()), end.map(|end| end.checksum));
        }
    }
}

#[test]
fn a_planted_difference_is_reported_on_both_sides() {
    let mut pair = Pair::playing(Faults::default());
    pair.runner(1).predicted_mut().world_mut().in_order::<&mut Tally>()[0].1.aim_sum += 1;
    pair.run(130);
    for side in &pair.sides {
        assert!(side.troubles[0].contains("desync at tick 240"), "{:?}", side.troubles);
    }
}

#[test]
fn the_ping_is_measured_and_a_silent_peer_is_noticed() {
    let mut pair = Pair::playing(Faults { one_way_ms: 50, ..Faults::default() });
    let ping = pair.sides[0].room.status().ping.unwrap().as_millis();
    assert!((100..=135).contains(&ping), "{ping}");
    pair.wire.borrow_mut().faults.loss_percent = 100;
    pair.run(130);
    assert_eq!(pair.sides[0].room.status().silence.as_secs(), 2);
    assert!(!pair.runner(0).tick().unwrap(), "the match waits");
    pair.wire.borrow_mut().faults.loss_percent = 0;
    pair.run(20);
    assert!(pair.runner(0).tick().unwrap(), "and goes on by itself");
}

#[test]
fn another_version_is_named_and_nothing_starts() {
    let mut pair = Pair::new(Faults { one_way_ms: 50, ..Faults::default() }, 1, None);
    (0..2).for_each(|side| pair.tell(side, &Message::Hello { protocol: 99 }));
    pair.run(60);
    for side in &pair.sides {
        assert!(side.troubles[0].contains("another version of Cubecade (protocol 99"));
        assert_eq!(side.rounds, 0);
    }
}

#[test]
fn a_restart_takes_both_and_the_room_stays_open_for_another_game() {
    let mut pair = Pair::playing(BAD_NETWORK);
    let rounds = |pair: &Pair| pair.sides.each_ref().map(|side| side.rounds);
    pair.sides[1].room.ask_next(testing::setup());
    pair.run(30);
    assert!(pair.sides[0].room.status().they_want_next);
    assert_eq!(rounds(&pair), [1, 1]);
    pair.sides[0].room.ask_next(testing::setup());
    pair.run(30);
    assert_eq!(rounds(&pair), [2, 2]);

    pair.sides[1].room.back_to_room();
    pair.run(30);
    assert!(pair.sides.iter().all(|side| side.runner.is_none()));
    pair.sides[0].room.propose(Setup { seed: 9, tick_limit: Some(50), ..testing::setup() });
    pair.run(400);
    assert_eq!((pair.runner(1).setup().seed, pair.runner(1).has_ended()), (9, true));
}

#[test]
fn a_goodbye_is_reported_at_every_offset_in_the_window() {
    for offset in 0..20 {
        let mut pair = Pair::playing(Faults::default());
        pair.wire.borrow_mut().faults.loss_percent = 100;
        pair.run(offset);
        pair.sides[1].room.leave();
        pair.run(70);
        assert_eq!(pair.sides[0].troubles, ["The other player left."]);
        assert!(pair.sides[1].room.has_left());
    }
}

#[test]
fn forged_and_mangled_packets_never_panic() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut pair = Pair::new(Faults { one_way_ms: 30, ..Faults::default() }, seed, None);
        let mut forged = 0;
        for _ in 0..400 {
            pair.run(1);
            let near = pair.sides[0].runner.as_ref().map_or(0, |it| it.predicted().world().tick());
            let genuine = pair.wire.borrow().packets_bound_for(0).last().map(<[u8]>::to_vec);
            let Some(Message::Rollback { round, mut packet }) =
                genuine.and_then(|it| codec::decode(&it))
            else {
                continue;
            };
            for _ in 0..10 {
                pair.tell(
                    0,
                    &Message::Rollback { round, packet: forge(&packet, &mut rng, near as i32) },
                );
                forged += 1;
            }
            let index = rng.usize(..packet.len());
            packet[index] = rng.u8(..);
            pair.tell(0, &Message::Rollback { round, packet });
        }
        assert!(forged > 200, "only {forged} packets were tried");
    }
}

#[test]
fn a_saved_match_resumes_in_mid_chunk_and_its_replay_runs_unbroken() {
    let play = |runner: &mut Runner, command: u16| {
        runner.controls().3[0].send(command);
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
