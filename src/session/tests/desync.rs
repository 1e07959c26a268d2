//! Worlds that differ.

use super::*;
use crate::sim::replay::Recovery;
use crate::sim::testing::{Counting, Faulty};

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
struct FaultyMachine;

impl Catalog for FaultyMachine {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        let rules = Faulty(Counting, |world| {
            world.in_order::<&mut Tally>()[0].1.aim_sum += i64::from(world.tick() % 400 == 100);
        });
        Ok(Sim::new(Box::new(rules), setup))
    }

    fn bot(&self, _: &Setup, _: Seat, _: Difficulty) -> Result<Box<dyn Bot>, SetupError> {
        unreachable!("no CPU plays")
    }
}

#[test]
fn where_the_machines_really_differ_the_guest_takes_the_hosts_world_and_its_replay_says_so() {
    for odd in 0..2 {
        let mut catalogs: [&'static dyn Catalog; 2] = [&CountingCatalog; 2];
        catalogs[odd] = &FaultyMachine;
        let mut net =
            NetSimulation::hosting(catalogs[0], plan(&[2], Some(800)), Some(2), latency(30));
        net.add_guest(catalogs[1], Player::default(), false);
        net.run(1100);
        assert_eq!(net.game(0).replay().end(), net.game(1).replay().end());
        for (side, catalog) in catalogs.into_iter().enumerate() {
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
fn worlds_that_keep_parting_stop_a_match_of_two_and_cost_one_seat_of_three() {
    for people in [2, 3] {
        let mut net = NetSimulation::party_playing(people, latency(10));
        for _ in 0..22 {
            net.runner(1).into_iter().for_each(|it| it.corrupt(|world| _ = world.dice.roll(6)));
            net.run(200);
        }
        let notice = net.sides[1].notices.last().cloned();
        if people == 2 {
            assert!(matches!(notice, Some(Notice::Stopped(_))) && net.party(1).round.is_none());
        } else {
            assert_eq!(notice, Some(Notice::Unseated(MemberId(1))));
            assert!(net.ticks_in(100) > 95 && net.sides[2].desyncs.is_empty());
        }
    }
}
