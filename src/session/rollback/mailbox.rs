//! The packets and status shared between one match's ggrs session and the room.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{Message, NonBlockingSocket};

use super::gate;
use crate::sim::replay::End;
use crate::sim::{Seat, codec};

/// The most packets queued for a match that is not ticking. Dropping some is safe, as newer ones
/// repeat their inputs.
const MAX_WAITING: usize = 256;

#[derive(Default)]
struct Contents {
    incoming: Vec<Vec<u8>>,
    outgoing: Vec<Vec<u8>>,
    /// The latest packet that the peer cannot go on without.
    awaited: Option<Vec<u8>>,
    frame: i32,
    ping: Duration,
    /// How many frames we are ahead of the peer. ggrs's own figure is rounded, and uses the wall clock.
    lead: f64,
    is_desync: bool,
    our_end: Option<End>,
    their_end: Option<End>,
}

#[derive(Clone, Default)]
pub struct Mailbox(Rc<RefCell<Contents>>);

/// Called by the room.
impl Mailbox {
    pub fn deliver(&self, packet: Vec<u8>) {
        let incoming = &mut self.0.borrow_mut().incoming;
        if incoming.len() == MAX_WAITING {
            incoming.remove(0);
        }
        incoming.push(packet);
    }

    pub fn collect(&self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.0.borrow_mut().outgoing)
    }

    pub fn report_timing(&self, ping: Duration, lead: f64) {
        let mut contents = self.0.borrow_mut();
        (contents.ping, contents.lead) = (ping, (contents.lead + lead.clamp(-20.0, 20.0)) / 2.0);
    }

    pub fn frame(&self) -> i32 {
        self.0.borrow().frame
    }

    pub fn is_desync(&self) -> bool {
        self.0.borrow().is_desync
    }

    pub fn set_their_end(&self, end: End) {
        self.0.borrow_mut().their_end = Some(end);
    }

    pub fn our_end(&self) -> Option<End> {
        self.0.borrow().our_end
    }
}

/// Called by the match.
impl Mailbox {
    pub(super) fn socket(&self, peer: Seat) -> Socket {
        Socket { mailbox: self.clone(), peer }
    }

    /// Resends the awaited packet now, as ggrs would leave a stalled match waiting 200 ms for it.
    pub(super) fn send_again(&self) {
        let contents = &mut *self.0.borrow_mut();
        contents.outgoing.extend(contents.awaited.clone());
    }

    pub(super) fn set_frame(&self, frame: i32) {
        self.0.borrow_mut().frame = frame;
    }

    pub(super) fn ping(&self) -> Duration {
        self.0.borrow().ping
    }

    pub(super) fn lead(&self) -> f64 {
        self.0.borrow().lead
    }

    pub(super) fn announce_desync(&self) {
        self.0.borrow_mut().is_desync = true;
    }

    pub(super) fn announce_end(&self, end: End) {
        self.0.borrow_mut().our_end = Some(end);
    }

    pub(super) fn their_end(&self) -> Option<End> {
        self.0.borrow().their_end
    }
}

pub(super) struct Socket {
    mailbox: Mailbox,
    peer: Seat,
}

impl NonBlockingSocket<Seat> for Socket {
    fn send_to(&mut self, message: &Message, _: &Seat) {
        let mut contents = self.mailbox.0.borrow_mut();
        let packet = codec::encode(message);
        if gate::is_awaited(&packet) {
            contents.awaited = Some(packet.clone());
        }
        contents.outgoing.push(packet);
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        let mut contents = self.mailbox.0.borrow_mut();
        let frame = contents.frame;
        let admitted = contents.incoming.drain(..).filter_map(|packet| gate::admit(&packet, frame));
        admitted.map(|message| (self.peer, message)).collect()
    }
}
