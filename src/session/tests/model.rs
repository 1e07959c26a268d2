//! Whatever people do to a room, its host can get back to the lobby and start a match.

use super::*;

const MAX_SIDES: usize = 7;

fn any_plan(rng: &mut fastrand::Rng) -> Plan {
    let seats = [&[2][..], &[2, 4], &[2, 3, 4, 5, 6, 7, 8]][rng.usize(..3)];
    Plan { cpus: rng.u8(..3), ..plan(seats, rng.bool().then(|| rng.u32(10..300))) }
}

fn do_anything(net: &mut NetSimulation, rng: &mut fastrand::Rng) {
    let (side, id) = (rng.usize(..net.sides.len()), MemberId(rng.u8(..MAX_SIDES as u8)));
    let wish = [Wish::Restart, Wish::Again, Wish::Lobby][rng.usize(..3)].clone();
    let is_connected = net.wire.borrow().ports[side].peer.is_some() && !net.sides[side].is_out;
    match rng.u8(..26) {
        0..3 if net.sides.len() < MAX_SIDES => {
            _ = net.add_guest(&CountingCatalog, Player::default(), rng.u8(..4) == 0)
        }
        3 if side > 0 => net.leave(side),
        4 => net.crash(side),
        5 => net.restart(side, None),
        6..10 if !is_connected => {
            net.crash(side);
            net.reconnect(side);
        }
        10 => net.sides[side].speed = 0.0,
        11 | 12 => net.sides[side].speed = 1.0,
        13 | 14 => net.sides[side].room.request(Request::Wish(wish)),
        15 => net.sides[side].room.request(Request::Decline(wish)),
        16 => net.sides[side].room.request(Request::Spectate(rng.bool())),
        17..20 => net.command(Command::Start(any_plan(rng))),
        20 => net.command(Command::Mix(vec![any_plan(rng), any_plan(rng)])),
        21 => net.command(Command::Lock(rng.bool())),
        22 => net.command(Command::Remove(id)),
        23 => net.command(Command::Give(Seat::ALL[rng.usize(..4)], rng.bool().then_some(id))),
        24 => net.command(Command::Podium(rng.bool())),
        _ => {}
    }
}

/// With only what the host's screens offer, and no help from any guest.
fn return_to_lobby(net: &mut NetSimulation) {
    net.command(Command::StopMix);
    net.ask(0, Request::Wish(Wish::Lobby));
    let others: Vec<_> = net.party(0).voters().map(|member| member.id).collect();
    for id in others {
        if net.party(0).round.is_some() {
            net.command(Command::Remove(id));
            net.run(40);
        }
    }
}

#[test]
fn no_state_of_a_room_is_a_dead_end() {
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut net = NetSimulation::party_of(rng.usize(1..5), latency(rng.u64(..80)));
        for _ in 0..40 {
            do_anything(&mut net, &mut rng);
            net.run(rng.u32(..256) >> rng.u8(..8));
        }
        net.sides[0].speed = 1.0;
        if net.wire.borrow().ports[0].peer.is_none() {
            net.reconnect(0);
        }
        net.run(5 * 60);
        return_to_lobby(&mut net);
        assert_eq!(net.party(0).round, None, "seed {seed}");

        net.command(Command::Lock(false));
        net.welcome(false);
        net.command(Command::Start(plan(&[2, 3, 4, 5, 6, 7, 8], Some(60))));
        net.run(200);
        let party = net.party(0).clone();
        assert!(party.round.as_ref().is_some_and(|round| round.is_over), "seed {seed}");
        assert!(party.present().count() >= 2, "seed {seed}");
        for member in party.present() {
            let mut sides = net.sides.iter_mut().filter(|it| !it.is_out && it.speed > 0.0);
            let side =
                sides.rfind(|it| it.room.me() == Some(member.id) && *it.room.party() == party);
            assert!(
                side.and_then(|it| it.room.runner()).is_some_and(|it| it.has_ended()),
                "seed {seed}"
            );
        }
        assert!(net.sides.iter().all(|side| side.desyncs.is_empty()), "seed {seed}");
    }
}
