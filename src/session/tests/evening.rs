//! The lobby, the scoreboard and the votes.

use super::*;

impl NetSimulation {
    fn players(&self) -> Vec<u8> {
        let holders = &self.party(0).round.as_ref().unwrap().holders;
        holders.iter().filter_map(|holder| holder.owner).map(|id| id.0).collect()
    }

    fn points(&self, side: usize) -> Vec<u32> {
        self.party(side).members.iter().map(|member| member.points).collect()
    }
}

#[test]
fn five_people_share_two_seats_evenly_and_a_latecomer_plays_next() {
    let mut net = NetSimulation::party_of(5, latency(20));
    let mut played = [0; 5];
    for _ in 0..10 {
        net.command(Command::Start(plan(&[2], Some(30))));
        net.players().into_iter().for_each(|id| played[usize::from(id)] += 1);
        net.run(100);
    }
    assert_eq!(played, [4; 5]);
    net.welcome(false);
    net.command(Command::Start(plan(&[2], None)));
    assert!(net.players().contains(&5));
}

#[test]
fn the_scoreboard_is_the_same_everywhere_and_survives_a_crash_of_anyone() {
    let mut net = NetSimulation::party_of(3, latency(20));
    for (winner, points) in [(2, [1, 1, 3]), (1, [2, 4, 4])] {
        net.command(Command::Start(plan(&[3], Some(120))));
        net.run(60);
        net.pad(winner).send(1_u16);
        net.run(150);
        for crashed in [0, 2] {
            net.crash(crashed);
            net.reconnect(crashed);
            net.run(60);
        }
        assert_eq!([0, 1, 2].map(|side| net.points(side)), [points; 3]);
    }
    let places: Vec<_> =
        net.party(1).scoreboard().iter().map(|(place, it)| (*place, it.id.0)).collect();
    assert_eq!(places, [(1, 1), (1, 2), (3, 0)]);
}

#[test]
fn a_mix_plays_on_by_itself_through_a_crash_and_ends_on_the_podium() {
    let mut net = NetSimulation::party_of(3, latency(20));
    net.command(Command::Mix(vec![plan(&[2, 4], Some(60)); 3]));
    net.run(10 * 60);
    net.crash(0);
    net.reconnect(0);
    net.run(40 * 60);
    let party = net.party(2);
    assert_eq!(
        (party.matches, party.shows_podium, party.mix, &party.round),
        (3, true, None, &None)
    );
}

#[test]
fn cpus_fill_the_seats_that_a_game_needs_and_those_that_the_host_asks_for() {
    let mut net = NetSimulation::party_of(3, latency(20));
    for (seats, cpus, expected) in [(&[2, 4][..], 0, 4), (&[2, 3, 4, 5, 6], 2, 5), (&[2, 3], 5, 3)]
    {
        net.command(Command::Start(Plan { cpus, ..plan(seats, None) }));
        net.run(100);
        assert_eq!((net.game(1).replay().seats(), net.players().len()), (expected, 3));
        assert_eq!(net.tally(1, expected - 1).ticks_held > 0, expected > 3);
    }
}

#[test]
fn a_restart_needs_most_of_the_players_and_can_be_declined_or_left_to_lapse() {
    let mut net = NetSimulation::party_playing(2, BAD_NETWORK);
    net.ask(1, Request::Wish(Wish::Restart));
    net.ask(0, Request::Decline(Wish::Restart));
    assert_eq!(net.sides[1].notices.last(), Some(&Notice::Declined(MemberId::HOST, Wish::Restart)));
    net.ask(0, Request::Wish(Wish::Lobby));
    net.run(21 * 60);
    assert_eq!(net.sides[1].notices.last(), Some(&Notice::Lapsed(Wish::Lobby)));
    assert_eq!(net.sides[1].rounds, 1);
    (0..2).for_each(|side| net.ask(side, Request::Wish(Wish::Restart)));
    assert_eq!(net.sides[1].rounds, 2);
    (0..2).for_each(|side| net.ask(side, Request::Wish(Wish::Lobby)));
    assert!(net.runner(0).is_none() && net.runner(1).is_none());
}

#[test]
fn those_who_watch_or_are_away_have_no_say() {
    let mut net = NetSimulation::party_playing(2, latency(20));
    (0..2).for_each(|_| net.welcome(false));
    [1, 2, 3].into_iter().for_each(|side| net.ask(side, Request::Wish(Wish::Lobby)));
    assert!(net.runner(0).is_some());
    net.sides[1].speed = 0.0;
    net.run(4 * 60);
    net.ask(0, Request::Wish(Wish::Lobby));
    assert!(net.runner(0).is_none() && net.runner(3).is_none());
}

#[test]
fn a_locked_room_lets_its_own_people_back_in_and_nobody_else() {
    let mut net = NetSimulation::party_of(3, latency(20));
    net.command(Command::Lock(true));
    net.command(Command::Remove(MemberId(2)));
    net.run(60);
    assert!(net.sides[2].troubles[0].contains("removed you"));
    for side in [1, 2] {
        net.crash(side);
        net.reconnect(side);
    }
    net.welcome(false);
    assert!([2, 3].iter().all(|&side| net.sides[side].troubles.last().unwrap().contains("locked")));
    assert_eq!(net.party(1).present().count(), 2);
}

#[test]
fn a_ninth_player_watches_and_a_seventeenth_person_is_told_why_not() {
    let mut net = NetSimulation::party_playing(8, latency(5));
    (8..17).for_each(|_| net.welcome(false));
    assert!(net.game(8).people().is_empty() && net.tick_of(15) > 500);
    assert!(net.sides[16].troubles[0].contains("8 players and 8 spectators"));

    let mut net = NetSimulation::party_of(1, latency(5));
    (0..9).for_each(|_| net.welcome(true));
    assert!(net.sides[9].troubles[0].contains("has 8 spectators"));
}

#[test]
fn phrases_are_rate_limited() {
    let mut net = NetSimulation::party_of(2, latency(5));
    (0..15).for_each(|_| net.ask(1, Request::Say(2)));
    let said = net.sides[0].notices.iter().filter(|it| **it == Notice::Said(MemberId(1), 2));
    assert_eq!(said.count(), 3 + 3, "three at once, and one in three seconds");
}
