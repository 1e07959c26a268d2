//! Silence, crashes, latecomers and leavers.

use super::*;

#[test]
fn a_silent_peer_pauses_a_match_of_two_which_is_put_aside_after_five_minutes() {
    let mut net = NetSimulation::playing(latency(50));
    let ping = net.sides[0].room.status().ping.unwrap().as_millis();
    assert!((100..=135).contains(&ping), "{ping}");
    net.sides[1].speed = 0.0;
    net.run(15 * 60 + 10);
    let (id, silence) = net.sides[0].room.status().waiting_for.unwrap();
    assert_eq!((id, silence.as_secs(), net.ticks_in(60)), (MemberId(1), 15, 0));
    net.sides[1].speed = 1.0;
    assert!(net.ticks_in(60) > 30, "it goes on by itself");

    net.sides[1].speed = 0.0;
    net.run(299 * 60);
    assert!(net.sides[0].troubles.is_empty());
    net.run(2 * 60);
    assert!(net.sides[0].troubles[0].contains("put aside. Join CB0000"));
}

#[test]
fn with_three_a_silent_seat_stands_idle_goes_to_the_cpu_and_is_taken_back() {
    let mut net = NetSimulation::party_playing(3, latency(30));
    net.sides[2].speed = 0.0;
    net.run(4 * 60);
    assert!(net.holder(2).is_idle && net.ticks_in(100) > 95);
    assert_eq!(net.party(1).presence(MemberId(2)), Presence::Away);

    net.command(Command::Give(Seat::ALL[2], None));
    net.run(100);
    let with_cpu = net.tally(1, 2);
    assert!(with_cpu.ticks_away > 100 && with_cpu.ticks_held > 50, "{with_cpu:?}");

    net.sides[2].speed = 1.0;
    net.run(100);
    net.pad(2).send(7_u16);
    assert!(net.ticks_in(100) > 95);
    assert_eq!(net.holder(2), Holder { owner: Some(MemberId(2)), cpu: None, is_idle: false });
    assert!((0..3).all(|side| net.tally(side, 2).commands == [7]));
    assert!(net.sides.iter().all(|side| side.desyncs.is_empty()));
}

#[test]
fn a_leavers_seat_goes_to_a_latecomer_and_a_players_seat_to_nobody() {
    let mut net = NetSimulation::party_playing(3, latency(30));
    net.welcome(false);
    net.command(Command::Give(Seat::Second, Some(MemberId(3))));
    assert_eq!(net.holder(1).owner, Some(MemberId(1)));
    net.leave(1);
    net.run(60);
    assert!(net.holder(1).is_idle && net.ticks_in(60) > 55);
    net.command(Command::Give(Seat::Second, Some(MemberId(3))));
    net.run(60);
    net.pad(3).send(7_u16);
    net.run(60);
    assert_eq!(net.tally(2, 1).commands, [7]);
}

#[test]
fn a_device_that_answers_but_cannot_keep_up_does_not_set_the_pace() {
    let mut net = NetSimulation::party_playing(3, latency(30));
    net.sides[2].speed = 0.1;
    net.run(60 * 60);
    assert!(net.ticks_in(60 * 60) > 50 * 60);
}

#[test]
fn a_crash_of_any_side_at_every_offset_in_the_window_loses_no_confirmed_tick() {
    for (people, offset) in [2, 3].into_iter().flat_map(|n| (0..40).map(move |offset| (n, offset)))
    {
        let (mut net, crashed) =
            (NetSimulation::party_of(people, latency(40)), offset as usize % 2);
        net.command(Command::Start(plan(&[people as u8], Some(500))));
        net.wave(350);
        net.wire.borrow_mut().faults.loss_percent = 100;
        net.wave(offset / 2);
        let survivor = net.game(1 - crashed).replay().clone();
        net.crash(crashed);
        net.wire.borrow_mut().faults.loss_percent = 0;
        net.run(30);
        net.reconnect(crashed);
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
fn a_kill_at_every_step_of_the_handshake_leaves_one_member_and_a_match() {
    for (killed, frames) in (0..2).flat_map(|side| (0..40).map(move |frames| (side, frames))) {
        let mut net = NetSimulation::counting(latency(30), 1, Some(100));
        net.run(frames);
        net.crash(killed);
        net.reconnect(killed);
        net.run(500);
        assert!(net.game(0).has_ended() && net.game(1).has_ended(), "{killed} after {frames}");
        assert_eq!(net.party(1).members.len(), 2, "{killed} after {frames}");
    }
}

#[test]
fn a_host_who_lost_the_whole_log_gets_the_match_from_a_guest() {
    let mut net = NetSimulation::playing(latency(10));
    let before = net.tick_of(1);
    net.restart(0, None);
    net.reconnect(0);
    net.run(100);
    assert!(net.tick_of(0) > before + 50 && net.sides[1].rounds == 1);
}

#[test]
fn a_stranger_with_the_code_watches_and_the_secret_alone_brings_the_seat_back() {
    let mut net = NetSimulation::playing(latency(10));
    net.restart(1, None);
    net.welcome(false);
    assert!(net.game(2).people().is_empty() && net.ticks_in(200) == 0);
    net.reconnect(1);
    assert!(net.ticks_in(100) > 50 && net.game(1).people()[..] == [Seat::Second]);
}

#[test]
fn a_spectator_can_come_late_and_ends_where_the_players_do() {
    let mut net = NetSimulation::counting(BAD_NETWORK, 1, Some(1500));
    net.wave(1060);
    net.welcome(true);
    net.wave(120);
    assert!((1..60).contains(&(net.tick_of(0) - net.tick_of(2))));
    net.run(500);
    let watched = net.game(2).replay().clone();
    assert!(net.game(2).has_ended() && watched == *net.game(0).replay());
}

#[test]
fn a_spectator_drops_the_ticks_that_a_crash_of_the_host_undid() {
    let mut net = NetSimulation::counting(latency(40), 1, Some(600));
    net.run(30);
    net.welcome(true);
    net.wave(340);
    // Both lose the ticks after their last whole chunk, and play them again with no input.
    (0..2).for_each(|side| net.crash(side));
    net.run(60);
    let undone = net.game(2).replay().inputs_from(300);
    assert!(undone.len() > 50);
    (0..2).for_each(|side| net.reconnect(side));
    net.run(500);
    let watched = net.game(2).replay().clone();
    assert!(!net.game(0).replay().inputs_from(300).starts_with(&undone));
    assert!(net.game(2).has_ended() && watched == *net.game(0).replay());
}

#[test]
fn a_hundred_guests_come_and_say_goodbye_at_every_offset_in_the_window() {
    let mut net = NetSimulation::hosting(&CountingCatalog, plan(&[2], None), Some(2), latency(10));
    for guest in 1..=100 {
        net.welcome(false);
        assert!(net.tick_of(0) > 0, "guest {guest}");
        net.wire.borrow_mut().faults.loss_percent = 100;
        net.wave(guest as u32 % 20);
        net.leave(guest);
        net.run(40);
        assert!(net.sides[guest].room.has_left() && net.runner(0).is_none());
        net.wire.borrow_mut().faults.loss_percent = 0;
    }
    assert!(net.party(0).members.len() <= 2 && net.sides[0].troubles.is_empty());
}

#[test]
fn a_guest_who_left_while_the_host_was_away_is_not_waited_for() {
    let mut net = NetSimulation::playing(latency(10));
    net.crash(0);
    net.leave(1);
    net.run(300);
    net.reconnect(0);
    net.run(60);
    assert!(net.runner(0).is_none() && net.party(0).staying().count() == 1);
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

#[test]
fn only_after_a_move_does_a_name_take_back_the_place_of_someone_who_was_cut_off() {
    let mut net = NetSimulation::party_playing(2, latency(30));
    net.ask(1, Request::Rename("Bo".to_owned()));
    net.wire.borrow_mut().disconnect(1);
    net.sides[1].speed = 0.0;
    let come_as = |net: &mut NetSimulation, name: &str| {
        net.welcome(false);
        let side = net.sides.len() - 1;
        net.ask(side, Request::Rename(name.to_owned()));
        net.sides[side].room.me().unwrap()
    };
    assert_eq!(come_as(&mut net, "Bo"), MemberId(2));

    net.command(Command::Move("https://new.trycloudflare.com".parse().unwrap()));
    assert_eq!(come_as(&mut net, "Cy"), MemberId(3));
    assert_eq!(come_as(&mut net, "bo "), MemberId(1));
    assert_eq!(net.party(0).members.len(), 4);
    net.pad(4).send(7_u16);
    assert!(net.ticks_in(100) > 95 && net.tally(0, 1).commands == [7]);

    net.crash(4);
    net.run(60);
    assert_eq!(come_as(&mut net, "Bo"), MemberId(4), "the name has been used up");
    net.reconnect(4);
    net.run(60);
    assert_eq!(net.sides[4].room.me(), Some(MemberId(1)));
}
