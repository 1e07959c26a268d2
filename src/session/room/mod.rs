//! A room of friends, which plays round after round and survives disconnects.
//!
//! The host leads, and the guests follow. Each side is a set of named states that take a message and
//! put their answer in an outbox. [`Room`] carries the messages between them and the [`Link`].

mod contacts;
mod context;
mod desync;
mod guest;
mod host;
pub mod message;
mod party;
mod proof;

use std::net::IpAddr;
use std::time::Duration;

use self::contacts::Contact;
use self::context::Context;
pub use self::desync::DesyncReport;
use self::guest::Guest;
pub use self::guest::GuestSave;
use self::host::Host;
pub use self::host::{Command, HostSave};
use self::message::Message;
pub use self::message::{Notice, Request};
pub use self::party::{
    Holder, Member, MemberId, Mix, OwnLevel, Party, Pick, Plan, Presence, Round, Wish,
};
pub use self::proof::Secret;
use super::link::{Entry, Link, LinkEvent, Peer, Transport};
use super::{Catalog, NetError, RoomCode, Runner};
use crate::sim::replay::Replay;
use crate::sim::{Player, codec};

/// After this much silence somebody counts as away.
pub const AWAY_AFTER: Duration = Duration::from_secs(3);
/// After this much, a match is put aside, to be rejoined later.
const PATIENCE: Duration = Duration::from_secs(5 * 60);
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// How long a goodbye gets to reach the peers, and then the server.
const GOODBYE_WAIT: Duration = Duration::from_secs(4);
const CLOSING_WAIT: Duration = Duration::from_millis(400);

pub enum RoomEvent {
    Opened(Entry),
    /// [`Room::runner`] is a new match.
    Started,
    /// Other players have its seats now.
    Reseated,
    Ended(Box<Runner>),
    /// For the host: the vote has passed, and wants a [`Command::Start`].
    Agreed(Wish),
    Notice(Notice),
    /// Two worlds differed. Both have been rebuilt.
    Desync(Box<DesyncReport>),
    /// Something that the player should know, though the room goes on.
    Trouble(NetError),
    /// For the debug log.
    Note(String),
    Closed(NetError),
}

/// What there is to show about the network.
#[derive(Clone, Debug, Default)]
pub struct RoomStatus {
    /// Who is needed and silent, and for how long.
    pub waiting_for: Option<(MemberId, Duration)>,
    /// We have a seat, and the host has yet to say where to play from.
    pub is_getting_ready: bool,
    /// The longest round trip to a player, and the relay if any of them needs it.
    pub ping: Option<Duration>,
    pub transport: Transport,
    /// Why the room server is out of reach.
    pub server_trouble: Option<NetError>,
    pub desyncs: u32,
}

/// What takes a program back into its room after a reload or a crash, along with the match's log.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomSave {
    Host(Box<HostSave>),
    Guest(GuestSave),
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

enum Stay {
    Staying,
    /// Until the peers have our goodbye, or until then.
    Telling(Duration),
    Closing(Duration),
}

pub struct Room {
    link: Box<dyn Link>,
    side: Side,
    context: Context,
    last_update: Option<Duration>,
    stay: Stay,
    server_trouble: Option<NetError>,
    desyncs: u32,
}

impl Room {
    /// `log` is the match that the last run of the program was in, as far as it was written.
    pub fn new(
        link: Box<dyn Link>,
        catalog: &'static dyn Catalog,
        code: RoomCode,
        me: Player,
        (save, log): (RoomSave, Option<Replay>),
    ) -> Self {
        let mut context = Context::new(catalog);
        let side = match save {
            RoomSave::Host(save) => {
                Side::Host(Box::new(Host::new(code, me, *save, log, &mut context)))
            }
            RoomSave::Guest(save) => Side::Guest(Box::new(Guest::new(code, me, save, log))),
        };
        Self {
            link,
            side,
            context,
            last_update: None,
            stay: Stay::Staying,
            server_trouble: None,
            desyncs: 0,
        }
    }

    pub fn save(&self) -> RoomSave {
        match &self.side {
            Side::Host(host) => RoomSave::Host(Box::new(host.save.clone())),
            Side::Guest(guest) => RoomSave::Guest(guest.save),
        }
    }

    /// It rises whenever the party or the save has changed.
    pub fn revision(&self) -> u64 {
        match &self.side {
            Side::Host(host) => host.revision,
            Side::Guest(guest) => guest.revision,
        }
    }

    /// Empty until the host has let us in.
    pub fn party(&self) -> &Party {
        match &self.side {
            Side::Host(host) => &host.save.party,
            Side::Guest(guest) => &guest.party,
        }
    }

    /// `None` until then.
    pub fn me(&self) -> Option<MemberId> {
        match &self.side {
            Side::Host(_) => Some(MemberId::HOST),
            Side::Guest(guest) => guest.me,
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    /// For the host: what the room was opened for, and the match that is being played.
    pub fn plans(&self) -> Option<(&Plan, Option<&Plan>)> {
        let Side::Host(host) = &self.side else { return None };
        Some((&host.save.first_plan, host.save.plan.as_ref()))
    }

    /// A member's round trip to the host, in milliseconds.
    pub fn ping_of(&self, id: MemberId) -> Option<u16> {
        let pings = match &self.side {
            Side::Host(host) => &host.pings,
            Side::Guest(guest) => &guest.pings,
        };
        pings.iter().find(|(member, _)| *member == id).map(|(_, ping)| *ping)
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        match &mut self.side {
            Side::Host(host) => host.runner(),
            Side::Guest(guest) => guest.runner(),
        }
    }

    pub fn request(&mut self, request: Request) {
        match &mut self.side {
            Side::Host(host) => host.handle_request(MemberId::HOST, request, &mut self.context),
            Side::Guest(guest) => guest.request(request, &mut self.context),
        }
    }

    /// Does nothing for a guest.
    pub fn command(&mut self, command: Command) {
        if let Side::Host(host) = &mut self.side {
            host.command(command, &mut self.context);
        }
    }

    pub fn set_outside_address(&mut self, address: IpAddr) {
        self.link.set_outside_address(address);
    }

    /// Whether the match is over, and nobody is still being sent its end.
    pub fn is_result_delivered(&mut self) -> bool {
        let is_sent = match &self.side {
            Side::Host(host) => host.is_result_sent(&self.context),
            Side::Guest(_) => true,
        };
        is_sent && self.runner().is_some_and(|runner| runner.has_ended())
    }

    /// Leaves the room and returns the match. Without a goodbye, our place is kept for us. Keep
    /// updating until [`Room::has_left`].
    pub fn leave(&mut self, says_goodbye: bool) -> Option<Runner> {
        let (now, context) = (self.context.now, &mut self.context);
        let says_goodbye = says_goodbye && matches!(self.stay, Stay::Staying);
        self.stay =
            if says_goodbye { Stay::Telling(now + GOODBYE_WAIT) } else { Stay::Closing(now) };
        let runner = match &mut self.side {
            Side::Host(host) => host.leave(says_goodbye, context),
            Side::Guest(guest) => guest.leave(says_goodbye, context),
        };
        self.flush();
        runner
    }

    pub fn is_leaving(&self) -> bool {
        !matches!(self.stay, Stay::Staying)
    }

    pub fn has_left(&self) -> bool {
        matches!(self.stay, Stay::Closing(time) if self.context.now >= time)
    }

    /// Those that we ping.
    fn peers(&self) -> Vec<Peer> {
        match &self.side {
            Side::Host(host) => host.peers(),
            Side::Guest(guest) => guest.peers(),
        }
    }

    /// Those whose packets the match depends on.
    fn players(&mut self) -> Vec<Peer> {
        if let Some(rollback) = self.runner().and_then(Runner::rollback) {
            return rollback.exchange.peers().collect();
        }
        self.peers().into_iter().take(usize::from(!self.is_host())).collect()
    }

    pub fn status(&mut self) -> RoomStatus {
        let players = self.players();
        let contacts = || players.iter().filter_map(|peer| self.context.contacts.get(peer));
        let (ping, transport) = (
            contacts().filter_map(|contact| contact.round_trip).max(),
            contacts().map(|contact| contact.path.transport).max().unwrap_or_default(),
        );
        let waiting_for = match &self.side {
            Side::Host(host) => host.waiting_for(&self.context),
            Side::Guest(guest) => guest.waiting_for(&self.context),
        };
        let is_seated =
            self.is_host() || self.me().is_some_and(|me| self.party().seat_of(me).is_some());
        let is_stopped = self.runner().is_some_and(|it| !it.is_predicting() && !it.has_ended());
        let (server_trouble, desyncs) = (self.server_trouble.clone(), self.desyncs);
        RoomStatus {
            waiting_for,
            is_getting_ready: is_seated && is_stopped,
            ping,
            transport,
            server_trouble,
            desyncs,
        }
    }

    /// Takes in what has arrived. Call it before the frame's ticks, and [`Room::flush`] after.
    pub fn update(&mut self, now: Duration) -> Vec<RoomEvent> {
        let events = self.link.poll(now);
        // A longer gap means that this program was not running, and is nobody else's silence.
        let step =
            now.saturating_sub(self.last_update.replace(now).unwrap_or(now)).min(LONGEST_STEP);
        let now = self.context.now + step;
        self.context.set_time(now);
        events.into_iter().for_each(|event| self.handle_link_event(event));
        for (&peer, contact) in &mut self.context.contacts {
            contact.path = self.link.path(peer);
        }
        if self.is_leaving() {
            self.go_on_leaving();
            return Vec::new();
        }
        for peer in self.peers() {
            let ping =
                self.context.contacts.get_mut(&peer).and_then(|contact| contact.ping_due(now));
            ping.into_iter().for_each(|sent_ms| self.context.send(peer, Message::Ping(sent_ms)));
        }
        match &mut self.side {
            Side::Host(host) => host.update(&mut self.context),
            Side::Guest(guest) => guest.update(&mut self.context),
        }
        let transport = Some(self.status().transport).filter(|&it| it != Transport::Local);
        self.runner().zip(transport).into_iter().for_each(|(runner, it)| runner.set_transport(it));
        self.send_outbox();
        let events = std::mem::take(&mut self.context.out.events);
        self.desyncs +=
            events.iter().filter(|it| matches!(it, RoomEvent::Desync(_))).count() as u32;
        events
    }

    fn go_on_leaving(&mut self) {
        let Context { now, contacts, .. } = &self.context;
        let is_told = |it: &Contact| it.path.is_delivered || *now - it.last_heard > AWAY_AFTER;
        if matches!(self.stay, Stay::Telling(until) if *now >= until || contacts.values().all(is_told))
        {
            self.link.leave();
            self.stay = Stay::Closing(*now + CLOSING_WAIT);
        }
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        let context = &mut self.context;
        match &event {
            LinkEvent::Entered(entry) => {
                self.server_trouble = None;
                context.emit(RoomEvent::Opened(entry.clone()));
            }
            LinkEvent::Broken(cause) => {
                if self.server_trouble.replace(cause.clone()).as_ref() != Some(cause) {
                    context.note(cause.to_string());
                }
            }
            LinkEvent::Met(peer) => {
                context
                    .contacts
                    .entry(*peer)
                    .insert_entry(Contact::default())
                    .get_mut()
                    .last_heard = context.now
            }
            LinkEvent::Lost(peer) => _ = context.contacts.remove(peer),
            LinkEvent::Packet(from, packet) => return self.handle_packet(*from, packet),
            LinkEvent::Note(note) => context.note(note.clone()),
            LinkEvent::Failed(error) => context.emit(RoomEvent::Closed(error.clone())),
            LinkEvent::Host(_) | LinkEvent::Left(_) => {}
        }
        match &mut self.side {
            _ if !matches!(self.stay, Stay::Staying) => {}
            Side::Host(host) => host.handle_link_event(&event, context),
            Side::Guest(guest) => guest.handle_link_event(&event),
        }
    }

    fn handle_packet(&mut self, from: Peer, packet: &[u8]) {
        let now = self.context.now;
        let (Some(contact), Some(message)) =
            (self.context.contacts.get_mut(&from), codec::decode(packet))
        else {
            return;
        };
        contact.last_heard = now;
        match (message, &mut self.side) {
            _ if !matches!(self.stay, Stay::Staying) => {}
            (Message::Ping(sent_ms), _) => {
                if contact.may_pong(now) {
                    self.context.send(from, Message::Pong(sent_ms));
                }
            }
            (Message::Pong(sent_ms), _) => contact.handle_pong(sent_ms, now),
            (Message::Inputs(packet), _) => {
                self.runner()
                    .and_then(Runner::rollback)
                    .and_then(|it| it.exchange.receive(from, &packet));
            }
            (message, Side::Host(host)) => host.handle_message(from, message, &mut self.context),
            (message, Side::Guest(guest)) => guest.handle_message(from, message, &mut self.context),
        }
    }

    /// Sends what the frame's ticks have produced.
    pub fn flush(&mut self) {
        let Self { side, context, .. } = self;
        let runner = match side {
            Side::Host(host) => host.runner(),
            Side::Guest(guest) => guest.runner(),
        };
        if let Some(rollback) = runner.and_then(Runner::rollback) {
            let round_trip =
                |peer| context.contacts.get(&peer).and_then(|it| it.round_trip).unwrap_or_default();
            let packets = rollback.exchange.packets_due(context.now, round_trip);
            packets.into_iter().for_each(|(to, packet)| context.send(to, Message::Inputs(packet)));
        }
        self.send_outbox();
    }

    fn send_outbox(&mut self) {
        let (out, link) = (&mut self.context.out, &mut self.link);
        out.direct.drain(..).for_each(|peer| link.go_direct(peer));
        out.messages.drain(..).for_each(|(to, it)| link.send(to, it.channel(), codec::encode(&it)));
        out.removed.drain(..).for_each(|peer| link.remove(peer));
        out.moved.take().into_iter().for_each(|server| link.follow_tunnel(server));
    }
}
