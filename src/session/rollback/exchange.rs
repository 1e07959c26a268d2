//! Every seat's inputs in one session, and the packets that carry them between the players.

use std::time::Duration;

use super::packet::{self, InputPacket};
use crate::session::link::Peer;
use crate::sim::{Input, Inputs, Seat, TICKS_PER_SECOND, codec};

/// How far to run ahead of a peer's last input, on the best of links and on the worst.
const LEAST_WINDOW: u32 = 16;
pub const WIDEST_WINDOW: u32 = 60;
/// How far to run ahead of the host's word, and how far a peer may run ahead of us.
const MAX_UNCONFIRMED: u32 = 180;
const MAX_LEAD: u32 = 256;
/// More than those two together.
const LOG_FRAMES: u32 = 512;

/// A packet goes in every second frame. One with a press in it goes at once.
const SEND_INTERVAL: Duration = Duration::from_millis(30);
/// To one peer: in a second, and in a round trip. The latter fits SCTP's smallest window.
const BYTES_PER_SECOND: f64 = 3000.0;
const BYTES_IN_FLIGHT: f64 = 750.0;
/// After this many packets with no answer we slow down, so that they do not pile up for the peer.
const MAX_UNANSWERED: u32 = 30;
const PROBE_INTERVAL: Duration = Duration::from_millis(200);

/// Where a seat's inputs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Here,
    Peer(Peer),
    Nobody,
}

/// One seat's latest inputs.
#[derive(Clone)]
struct Log(Vec<Input>);

impl Log {
    fn at(&self, frame: u32) -> Input {
        self.0[(frame % LOG_FRAMES) as usize]
    }

    fn before(&self, frame: u32) -> Input {
        frame.checked_sub(1).map_or(Input::default(), |frame| self.at(frame))
    }

    fn set(&mut self, frame: u32, input: Input) {
        self.0[(frame % LOG_FRAMES) as usize] = input;
    }
}

#[derive(Default)]
struct Remote {
    /// None for a host who is only watching.
    seats: Vec<Seat>,
    /// How many frames we have of theirs, and they of ours.
    received: u32,
    acknowledged: u32,
    round_trip: Duration,
    frame: u32,
    advantage: Option<i8>,
    /// How many frames we are ahead of them.
    lead: f64,
    /// Rises with each tick that we wait for them, and falls with each that we do not.
    waited_ticks: u32,
    unanswered: u32,
    sent_at: Duration,
    /// The time that the last packet took of the allowance.
    cost: Duration,
    has_news: bool,
}

impl Remote {
    /// It grows with the round trip, as a loss takes longer to make good.
    fn window(&self) -> u32 {
        let round_trip = (self.round_trip * TICKS_PER_SECOND).as_secs() as u32;
        (LEAST_WINDOW + 2 * round_trip).min(WIDEST_WINDOW)
    }

    fn is_due(&self, now: Duration) -> bool {
        let interval = match self.has_news {
            _ if self.unanswered > MAX_UNANSWERED => PROBE_INTERVAL,
            true => Duration::ZERO,
            false => SEND_INTERVAL,
        };
        now - self.sent_at >= interval.max(self.cost)
    }
}

pub struct Exchange {
    session: u16,
    sources: Vec<Source>,
    logs: Vec<Log>,
    remotes: Vec<(Peer, Remote)>,
    /// The host, and how many frames it has made final. `None` if we are the host.
    host: Option<(Peer, u32)>,
    /// The frame that we are about to play.
    pub frame: u32,
    /// How many frames of input our seats have given.
    pub produced: u32,
    pub confirmed: u32,
}

impl Exchange {
    pub fn new(session: u16, sources: Vec<Source>, host: Option<Peer>) -> Self {
        let senders = sources
            .iter()
            .filter_map(|it| if let Source::Peer(peer) = *it { Some(peer) } else { None });
        let mut peers: Vec<_> = senders.chain(host).collect();
        peers.sort_unstable();
        peers.dedup();
        let remote = |peer| {
            (
                peer,
                Remote {
                    seats: seats_of(&sources, Source::Peer(peer)).collect(),
                    ..Remote::default()
                },
            )
        };
        Self {
            session,
            remotes: peers.into_iter().map(remote).collect(),
            logs: vec![Log(vec![Input::default(); LOG_FRAMES as usize]); sources.len()],
            sources,
            host: host.map(|peer| (peer, 0)),
            frame: 0,
            produced: 0,
            confirmed: 0,
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = (Seat, Source)> {
        Seat::ALL.into_iter().zip(self.sources.iter().copied())
    }

    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.remotes.iter().map(|(peer, _)| *peer)
    }

    fn players(&self) -> impl Iterator<Item = &Remote> {
        self.remotes.iter().map(|(_, remote)| remote).filter(|remote| !remote.seats.is_empty())
    }

    /// How many frames of a seat's input there are.
    pub fn known(&self, seat: Seat) -> u32 {
        self.players().find(|it| it.seats.contains(&seat)).map_or(self.produced, |it| it.received)
    }

    pub fn input(&self, seat: Seat, frame: u32) -> Input {
        match self.sources.get(seat.index()) {
            Some(Source::Nobody) => Input::AWAY,
            Some(_) => self.logs[seat.index()].at(frame),
            None => Input::default(),
        }
    }

    /// Takes the next frame's inputs for the seats that are played here.
    pub fn produce(&mut self, inputs: &Inputs) {
        for seat in seats_of(&self.sources, Source::Here) {
            let (log, input) = (&mut self.logs[seat.index()], inputs[seat.index()]);
            let last = log.before(self.produced);
            if last.held.buttons != input.held.buttons || last.holding(input.held) != input {
                self.remotes.iter_mut().for_each(|(_, remote)| remote.has_news = true);
            }
            log.set(self.produced, input);
        }
        self.produced += 1;
    }

    /// How many frames can never be undone. A guest goes no further than the host, whose record
    /// counts when somebody drops out.
    pub fn final_frames(&self) -> u32 {
        let limits = self.players().map(|remote| remote.received).chain(self.host.map(|it| it.1));
        limits.fold(self.frame, u32::min)
    }

    /// Call it once for each tick that is due. Returns whether it must wait for somebody.
    pub fn must_wait(&mut self) -> bool {
        let is_late = |remote: &Remote| {
            !remote.seats.is_empty() && self.frame >= remote.received + remote.window()
        };
        // The others may only be waiting for the one who is furthest behind.
        let last =
            self.remotes.iter().filter(|(_, it)| is_late(it)).min_by_key(|(_, it)| it.received);
        let last = last.map(|(peer, _)| *peer);
        for (peer, Remote { waited_ticks, .. }) in &mut self.remotes {
            *waited_ticks = if last == Some(*peer) {
                *waited_ticks + 1
            } else {
                waited_ticks.saturating_sub(1)
            };
        }
        last.is_some() || self.frame >= self.confirmed + MAX_UNCONFIRMED
    }

    /// Whoever has held the match up for this long, with little play in between.
    pub fn laggard(&self, ticks: u32) -> Option<Peer> {
        self.remotes.iter().find(|(_, remote)| remote.waited_ticks >= ticks).map(|(peer, _)| *peer)
    }

    pub fn longest_round_trip(&self) -> Duration {
        self.players().map(|remote| remote.round_trip).max().unwrap_or_default()
    }

    /// By how many frames we are ahead of the others, on average.
    pub fn lead(&self) -> f64 {
        self.remotes.iter().map(|(_, remote)| remote.lead).sum::<f64>()
            / self.remotes.len().max(1) as f64
    }

    /// A packet can hold inputs only for its sender's own seats. One that makes no sense is dropped.
    pub fn receive(&mut self, from: Peer, packet: &InputPacket) -> Option<()> {
        let (_, remote) = self.remotes.iter_mut().find(|(peer, _)| *peer == from)?;
        let at = |offset: i16| packet.frame.checked_add_signed(offset.into());
        let (first, received, confirmed) =
            (at(packet.first)?, at(packet.received)?, at(packet.confirmed)?);
        let end = first.checked_add(packet.count.into())?;
        let is_sound = packet.session == self.session
            && packet.seats.len() == remote.seats.len()
            && (remote.received.saturating_sub(MAX_LEAD)..=remote.received).contains(&first)
            && end.max(packet.frame) <= self.frame + MAX_LEAD
            && received <= self.produced;
        let seats = is_sound.then(|| remote.seats.iter().zip(&packet.seats))?;
        let unpacked = seats.map(|(seat, runs)| {
            packet::unpack(self.logs[seat.index()].before(first), runs, packet.count)
        });
        for (seat, inputs) in remote.seats.iter().zip(unpacked.collect::<Option<Vec<_>>>()?) {
            let news = (first..).zip(inputs).filter(|&(frame, _)| frame >= remote.received);
            news.for_each(|(frame, input)| self.logs[seat.index()].set(frame, input));
        }
        (remote.received, remote.acknowledged) =
            (remote.received.max(end), remote.acknowledged.max(received));
        remote.unanswered = 0;
        if let Some((_, word)) = self.host.as_mut().filter(|(host, _)| *host == from) {
            *word = confirmed.max(*word);
        }
        if packet.frame > remote.frame {
            // Each side's advantage holds the same latency, so half their difference is the lead.
            let ours = (i64::from(self.frame) - i64::from(packet.frame)).clamp(-100, 100) as i8;
            let lead =
                packet.advantage.map_or(0.0, |theirs| (f64::from(ours) - f64::from(theirs)) / 2.0);
            remote.lead += (lead.clamp(-20.0, 20.0) - remote.lead) / 8.0;
            (remote.frame, remote.advantage) = (packet.frame, Some(ours));
        }
        Some(())
    }

    pub fn packets_due(
        &mut self,
        now: Duration,
        round_trip: impl Fn(Peer) -> Duration,
    ) -> Vec<(Peer, InputPacket)> {
        let offset =
            |frame: u32| (i64::from(frame) - i64::from(self.frame)).clamp(-30_000, 30_000) as i16;
        let mut packets = Vec::new();
        for (peer, remote) in self.remotes.iter_mut().filter(|(_, remote)| remote.is_due(now)) {
            let first = remote.acknowledged.max(self.produced.saturating_sub(u8::MAX.into()));
            let logs = seats_of(&self.sources, Source::Here).map(|seat| &self.logs[seat.index()]);
            let runs = |log: &Log| {
                packet::pack(log.before(first), (first..self.produced).map(|it| log.at(it)))
            };
            let packet = InputPacket {
                session: self.session,
                frame: self.frame,
                received: offset(remote.received),
                confirmed: offset(self.confirmed),
                advantage: remote.advantage,
                first: offset(first),
                count: (self.produced - first) as u8,
                seats: logs.map(runs).collect(),
            };
            remote.round_trip = round_trip(*peer);
            let rate = BYTES_PER_SECOND.min(BYTES_IN_FLIGHT / remote.round_trip.as_secs_f64());
            remote.cost = Duration::from_secs_f64(codec::encode(&packet).len() as f64 / rate);
            (remote.sent_at, remote.has_news, remote.unanswered) =
                (now, false, remote.unanswered + 1);
            packets.push((*peer, packet));
        }
        packets
    }
}

fn seats_of(sources: &[Source], source: Source) -> impl Iterator<Item = Seat> {
    Seat::ALL.into_iter().zip(sources).filter(move |(_, it)| **it == source).map(|(seat, _)| seat)
}
