//! Peers who send what they should not.

use super::*;
use crate::session::link::signal::Refusal;
use crate::session::rollback::packet::{InputPacket, Run};
use crate::session::room::message::{Order, PROTOCOL_VERSION, ToGuest};
use crate::sim::Held;

#[test]
fn a_host_of_another_version_is_named_and_a_guest_of_one_changes_nothing() {
    let mut net = NetSimulation::counting(latency(50), 1, None);
    for side in 0..2 {
        net.tell(side, 1 - side, Message::Hello { protocol: PROTOCOL_VERSION + 1 });
    }
    net.run(60);
    assert!(net.sides[1].troubles[0].contains("another version of Cubecade (protocol 3"));
    assert_eq!((net.sides[0].troubles.len(), net.party(0).members.len()), (0, 1));
}

#[test]
fn a_guest_cannot_speak_for_the_host() {
    let mut net = NetSimulation::party_playing(3, latency(10));
    let round = net.party(0).round.as_ref().unwrap().number;
    for to in [0, 1] {
        net.tell(2, to, ToGuest::Challenge(Default::default()));
        net.tell(2, to, ToGuest::Party(Party::default()));
        net.tell(2, to, ToGuest::Round(round, Order::Rewind));
        net.tell(2, to, ToGuest::Refused(Refusal::Removed));
        net.tell(2, to, Message::Hello { protocol: 0 });
    }
    net.sides[2].room.command(Command::Remove(MemberId(1)));
    assert!(net.ticks_in(100) > 95 && net.party(1).present().count() == 3);
    assert!(net.sides.iter().all(|side| side.rounds == 1 && side.troubles.is_empty()));
}

/// `packet`, with a few of its numbers changed.
fn forge(mut packet: InputPacket, rng: &mut fastrand::Rng) -> InputPacket {
    let mut nudge = || if rng.u8(..4) == 0 { rng.i16(..) >> rng.u8(..16) } else { 0 };
    packet.frame = packet.frame.wrapping_add_signed(nudge().into());
    for field in [&mut packet.received, &mut packet.confirmed, &mut packet.first] {
        *field = field.wrapping_add(nudge());
    }
    packet.count = packet.count.wrapping_add(nudge() as u8);
    let held = Held { axes: [rng.i16(..), 0], buttons: rng.u8(..) };
    let runs = vec![Run::Held(held), Run::Same(packet.count.saturating_sub(1))];
    packet.seats = vec![runs; if rng.bool() { 1 } else { rng.usize(..4) }];
    packet
}

#[test]
fn forged_mangled_and_replayed_packets_cost_at_most_their_senders_seat() {
    for seed in 0..40 {
        let (mut rng, victim) = (fastrand::Rng::with_seed(seed), seed as usize % 2);
        let mut net = NetSimulation::party_of(3, latency(30));
        net.command(Command::Start(plan(&[3], None)));
        let (culprit, mut seen) = (net.address(2), Vec::new());
        for frame in 0..400 {
            net.run(1);
            let last = net.wire.borrow().last_packet_to(victim);
            let Some((_, genuine)) = last.filter(|(from, _)| *from == culprit || frame % 7 == 0)
            else {
                continue;
            };
            if let Some(Message::Inputs(packet)) = codec::decode(&genuine).filter(|_| seed < 20) {
                net.tell(2, victim, Message::Inputs(forge(packet, &mut rng)));
            }
            seen.push(genuine);
            let mut packet = seen[rng.usize(..seen.len())].clone();
            let index = rng.usize(..packet.len() * 2);
            packet.get_mut(index).into_iter().for_each(|byte| *byte = rng.u8(..) >> rng.u8(..8));
            net.wire.borrow_mut().inject(victim, LinkEvent::Packet(culprit, packet));
        }
        net.run(15 * 60);
        (0..2).for_each(|side| net.pad(side).send(7_u16));
        assert!(net.ticks_in(200) > 190, "seed {seed}");
        for (side, seat) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let tally = net.tally(side, seat);
            assert_eq!((&tally.commands[..], tally.aim_sum), (&[7][..], 0), "seed {seed}");
        }
        assert!(seen.len() > 20 && net.sides[..2].iter().all(|side| side.troubles.is_empty()));
    }
}

#[test]
fn a_spectators_inputs_reach_no_seat() {
    let mut net = NetSimulation::playing(latency(10));
    net.welcome(true);
    let mut forged = 0;
    for _ in 0..200 {
        net.run(1);
        let last = net.wire.borrow().last_packet_to(0).and_then(|(_, it)| codec::decode(&it));
        if let Some(Message::Inputs(packet)) = last {
            let runs = vec![Run::Held(Held { axes: [9, 9], buttons: 1 }), Run::Same(49)];
            net.tell(2, 0, Message::Inputs(InputPacket { count: 50, seats: vec![runs], ..packet }));
            forged += 1;
        }
    }
    assert!(forged > 50 && (0..2).all(|seat| net.tally(0, seat).aim_sum == 0));
}
