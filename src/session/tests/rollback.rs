//! Playing over a link that is slow and loses packets.

use super::*;
use crate::sim::testing::Counted;

#[test]
fn nothing_is_lost_or_doubled_by_a_bad_network_or_by_reconnecting() {
    for seed in 0..20 {
        let mut net = NetSimulation::counting(BAD_NETWORK, seed, Some(2000));
        net.run(120);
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
                net.reconnect(usize::from(frame % 2));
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
            for seat in Seat::PAIR {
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
fn on_a_bad_link_a_match_keeps_its_speed_within_4_kb_a_second() {
    let links = [(100, 10, 0.95), (150, 5, 0.95), (150, 10, 0.85), (50, 20, 0.85)];
    for (people, (one_way_ms, loss_percent, share)) in
        [2, 4].into_iter().flat_map(|n| links.map(|it| (n, it)))
    {
        let faults = Faults { one_way_ms, loss_percent, ..Faults::default() };
        let mut net = NetSimulation::party_playing(people, faults);
        let (tick, sent) = (net.tick_of(0), net.wire.borrow().bytes_sent(0, 1));
        net.wave(30 * 60);
        let speed = f64::from(net.tick_of(0) - tick) / (30.0 * 60.0);
        let rate = (net.wire.borrow().bytes_sent(0, 1) - sent) / 30;
        assert!(speed >= share && rate < 4000, "{people} at {faults:?}: {speed}, {rate} B/s");
    }
}

#[test]
fn eight_seats_each_get_their_own_commands_in_order() {
    let mut net = NetSimulation::party_playing(8, BAD_NETWORK);
    for command in 0..20_u16 {
        (0..8).for_each(|side| net.pad(side).send(100 * side as u16 + command));
        net.run(15);
    }
    net.run(120);
    for (side, seat) in (0..8).flat_map(|side| (0..8).map(move |seat| (side, seat))) {
        assert_eq!(net.tally(side, seat).commands, Vec::from_iter((100 * seat as u16..).take(20)));
    }
    assert_verifies(net.game(7).replay());
}

#[test]
fn a_host_who_only_watches_still_leads_the_match() {
    let mut net = NetSimulation::party_of(3, latency(40));
    net.ask(0, Request::Spectate(true));
    net.command(Command::Start(plan(&[2], Some(300))));
    net.run(100);
    assert!(net.game(0).people().is_empty());
    net.pad(2).send(7_u16);
    net.run(400);
    assert!((0..3).all(|side| net.game(side).has_ended() && net.tally(side, 1).commands == [7]));
}
