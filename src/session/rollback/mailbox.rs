//! Where one match's ggrs session and the room leave things for each other.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{Message, NonBlockingSocket};

use super::gate;
use crate::sim::replay::End;
use crate::sim::{Seat, codec};

/// Packets that wait for a match that is not ticking. Newer ones repeat what these say.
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

/// The room's side.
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

/// The match's side.
impl Mailbox {
    pub(super) fn socket(&self, peer: Seat) -> Socket {
        Socket { mailbox: self.clone(), peer }
    }

    /// ggrs waits 200 ms before it repeats a lost packet. A stalled match should not.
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
