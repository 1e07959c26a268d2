//! What the host's and the guest's states know of the world, and what they hand back to it.

use std::time::Duration;

use super::RoomEvent;
use super::contacts::Contacts;
use super::message::Message;
use super::party::{MemberId, Party};
use crate::session::link::Peer;
use crate::session::{Catalog, Runner, ServerUrl};
use crate::sim::Difficulty;
use crate::sim::replay::{Chunk, Replay};

/// Well under what the room server relays, so that a match on the relay is never held up.
const STREAM_BYTES_PER_SECOND: f64 = 40_000.0;
const STREAM_BURST_BYTES: f64 = 200_000.0;
/// A message's own cost, beyond what it carries.
const OVERHEAD_BYTES: usize = 50;

/// No state touches the link. It puts what is to be sent here.
#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<(Peer, Message)>,
    pub events: Vec<RoomEvent>,
    /// Those to open WebRTC to, and those to be disconnected.
    pub direct: Vec<Peer>,
    pub removed: Vec<Peer>,
    /// The new address of the host's tunnel.
    pub moved: Option<ServerUrl>,
}

pub struct Context {
    pub now: Duration,
    pub catalog: &'static dyn Catalog,
    pub contacts: Contacts,
    pub out: Outbox,
    /// What may still be spent on setups and confirmed inputs.
    stream_bytes: f64,
}

impl Context {
    pub fn new(catalog: &'static dyn Catalog) -> Self {
        let (now, contacts, out) = Default::default();
        Self { now, catalog, contacts, out, stream_bytes: STREAM_BURST_BYTES }
    }

    pub fn set_time(&mut self, now: Duration) {
        let earned =
            (now - std::mem::replace(&mut self.now, now)).as_secs_f64() * STREAM_BYTES_PER_SECOND;
        self.stream_bytes = (self.stream_bytes + earned).min(STREAM_BURST_BYTES);
    }

    pub fn send(&mut self, to: Peer, message: impl Into<Message>) {
        self.out.messages.push((to, message.into()));
    }

    pub fn emit(&mut self, event: RoomEvent) {
        self.out.events.push(event);
    }

    pub fn note(&mut self, note: String) {
        self.emit(RoomEvent::Note(note));
    }

    /// For ever, if there is no way to the peer.
    pub fn silence(&self, peer: Option<Peer>) -> Duration {
        let contact = peer.and_then(|peer| self.contacts.get(&peer));
        contact.map_or(Duration::MAX, |contact| self.now - contact.last_heard)
    }

    pub fn may_stream(&self) -> bool {
        self.stream_bytes > 0.0
    }

    pub fn spend(&mut self, bytes: usize) {
        self.stream_bytes -= (bytes + OVERHEAD_BYTES) as f64;
    }

    /// The next inputs from tick `sent`, with that tick, if there are any. Advances `sent`.
    pub fn next_inputs(&mut self, replay: &Replay, sent: &mut u32) -> Option<(u32, Chunk)> {
        let inputs = Some(replay.inputs_from(*sent)).filter(|inputs| !inputs.is_empty())?;
        let chunk = Chunk::pack(&inputs, replay.seats(), Vec::new());
        self.spend(chunk.size());
        Some((std::mem::replace(sent, *sent + inputs.len() as u32), chunk))
    }

    /// Gives `runner` the seats that are played here. `cpu` is this machine's own choice for its
    /// seat, so it is not read from the party.
    pub fn seat(
        &mut self,
        runner: &mut Runner,
        party: &Party,
        me: MemberId,
        cpu: Option<Difficulty>,
    ) {
        let Some(round) =
            party.round.as_ref().filter(|it| it.holders.len() == runner.replay().seats())
        else {
            return;
        };
        let here = round.seats().filter_map(|(seat, holder)| match holder.cpu {
            Some(_) => (me == MemberId::HOST).then_some((seat, holder.cpu)),
            None => (holder.owner == Some(me)).then_some((seat, cpu)),
        });
        let players = round.seats().map(|(seat, holder)| party.player_in(seat, holder)).collect();
        if runner.reseat(self.catalog, &Vec::from_iter(here), players) {
            self.emit(RoomEvent::Reseated);
        }
    }
}
