//! This machine's place in a room: its seat, its invitation, and the server if it runs its own.

mod link;
mod options;
mod own_server;
mod ticket;
mod ticket_v1;
mod way_in;

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::Duration;

use web_time::Instant;

pub use self::options::{HostOptions, NewRoom, Reach};
use self::own_server::OwnServer;
pub use self::own_server::close_forgotten_ports;
pub use self::ticket::Ticket;
use self::ticket::{HeldTicket, Hosting};
pub use self::way_in::{ABOUT_TUNNELS, Obstacle};
use super::progress::reports;
use super::settings::page_server;
use super::{Failure, Games, Settings};
use crate::platform::{self, Disk};
use crate::session::link::signal::{Refusal, Role};
use crate::session::link::{Destination, Entry, InternetLink};
use crate::session::room::{DesyncReport, GuestSave, RoomSave};
use crate::session::{Invite, NetError, Room, RoomCode, RoomEvent, Runner, ServerUrl, StunUrl};
use crate::sim::Player;

const LOG_LINES: usize = 12;
const NO_SERVER_TO_HOST: &str = "This page has no room server. Choose Host in the menu to see \
    the ways to get one, or add &server=ADDRESS to this link.";
const NO_SERVER_TO_JOIN: &str = "This page has no room server, so a code is not enough. Use the \
    host's whole link, or give the address of their server.";

/// How we go from a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Parting {
    #[default]
    Goodbye,
    /// Nobody is told, and joining again takes our place up.
    ForNow,
    /// Another copy has our place, and its ticket.
    TakenOver,
}

impl Parting {
    pub fn after(error: &NetError) -> Self {
        match error {
            _ if error.is_takeover() => Self::TakenOver,
            _ if error.keeps_seat() => Self::ForNow,
            _ => Self::Goodbye,
        }
    }
}

pub struct Connection {
    pub room: Room,
    pub code: RoomCode,
    /// Known once the room is open, and gone while a tunnel is being replaced.
    pub link: Option<String>,
    /// Why the last try for the link's address failed.
    pub obstacle: Option<Obstacle>,
    /// For the player to be told, once.
    pub notices: Vec<String>,
    pub server: ServerUrl,
    /// The latest things that happened, and when.
    pub log: VecDeque<(Duration, String)>,
    disk: Disk,
    stun: Option<StunUrl>,
    /// The address for links: the player's choice, or else the router's or the server's.
    public_url: Option<ServerUrl>,
    role: Role,
    is_entered: bool,
    /// We have had a place in the room since an earlier run, and have not heard yet if we still do.
    has_old_place: bool,
    is_awaiting_address: bool,
    /// How many have been announced.
    links: u32,
    own_server: Option<OwnServer>,
    seat: Option<HeldTicket>,
    opened: Instant,
}

/// A page can neither run a room server nor search for one, so it needs one to be named. A
/// host's tunnel will not do, as it has their room alone.
fn server_for_page(settings: &Settings) -> Option<ServerUrl> {
    page_server().filter(|server| !server.is_tunnel()).or_else(|| settings.host_server.parse().ok())
}

impl Connection {
    /// Whether this is a page on a static host, for which nobody has named a room server.
    pub fn lacks_server(settings: &Settings) -> bool {
        platform::page_url().is_some() && server_for_page(settings).is_none()
    }

    /// Whether a room that is opened here can have guests from other networks.
    pub fn can_reach_internet(settings: &Settings) -> bool {
        let is_named = !settings.host_server.is_empty() || !settings.public_url.is_empty();
        let is_public = server_for_page(settings).is_some_and(|server| server.is_public());
        platform::page_url().is_none() || is_named || is_public
    }

    /// With the code of a room that was put aside, it opens that again.
    pub async fn host(disk: Disk, settings: Settings, room: NewRoom) -> Result<Self, Failure> {
        let NewRoom { code_prefix, save, me, options } = room;
        let options = options.or_settings(&settings)?;
        let reach = options.reach;
        if reach == Reach::Tunnel && platform::page_url().is_some() {
            return Err("A browser cannot open a tunnel. Host from the Cubecade program.".into());
        }
        let code = options.code.unwrap_or_else(|| RoomCode::draw(code_prefix, platform::random));
        let old = Ticket::find(&disk, code, &[Role::Host]).await;
        let save = RoomSave::Host(Box::new(match old.as_ref().map(|ticket| &ticket.room) {
            Some(RoomSave::Host(old)) => old.clone().reopened(save),
            _ => save,
        }));
        let mut ticket = Ticket {
            room: save.clone(),
            ..old.unwrap_or_else(|| Ticket::new(code, Role::Host, save))
        };
        let mut server = options.server;
        if server.is_none() && platform::page_url().is_some() {
            server = Some(server_for_page(&settings).ok_or(NO_SERVER_TO_HOST)?);
        }
        let last_port = ticket.hosting.and_then(|hosting| hosting.own_port);
        let own_port = server.is_none().then(|| last_port.unwrap_or(ServerUrl::DEFAULT_PORT));
        let shared = options.public_url.as_ref().or(server.as_ref());
        if let Some(url) = shared.filter(|url| reach != Reach::SameNetwork && !url.is_public()) {
            let cause =
                format!("{url} is a private address, which a friend elsewhere cannot reach.");
            return Err(cause.into());
        }
        let public_url = options.public_url.map(|url| url.to_string());
        ticket.hosting = Some(Hosting { own_port, public_url, reach });
        ticket.server = server.map(|server| server.to_string()).unwrap_or_default();
        ticket.stun = options.stun.map(|stun| stun.to_string());
        Self::open(disk, code, ticket, me, false).await
    }

    /// Takes back this machine's place in the room if it has one, host or guest.
    /// The usual server is tried, with the local network, if nothing names a server.
    pub async fn join(
        disk: Disk,
        settings: Settings,
        invite: Invite,
        me: Player,
        role: Role,
    ) -> Result<Self, Failure> {
        let roles: &[_] =
            if role == Role::Guest { &[Role::Host, Role::Guest] } else { &[Role::Watcher] };
        let old = Ticket::find(&disk, invite.code, roles).await;
        let save = RoomSave::Guest(GuestSave::new(role == Role::Watcher));
        let mut ticket = old.unwrap_or_else(|| Ticket::new(invite.code, role, save));
        let mut named = invite.server.or_else(page_server);
        if named.is_none() && ticket.server.is_empty() && platform::page_url().is_some() {
            let known = server_for_page(&settings).or_else(|| settings.server.parse().ok());
            named = Some(known.ok_or(NO_SERVER_TO_JOIN)?);
        }
        if named.is_some() || ticket.server.is_empty() {
            ticket.server = named.clone().unwrap_or_else(|| settings.usual_server()).to_string();
        }
        ticket.stun = invite.stun.map(|stun| stun.to_string()).or(ticket.stun);
        let searches_lan = named.is_none() && ticket.role != Role::Host;
        Self::open(disk, invite.code, ticket, me, searches_lan).await
    }

    async fn open(
        disk: Disk,
        code: RoomCode,
        mut ticket: Ticket,
        me: Player,
        searches_lan: bool,
    ) -> Result<Self, Failure> {
        let mut public_url = ticket.hosting.as_ref().and_then(Hosting::public_url);
        let mut own_server = None;
        if let Some(hosting) = &mut ticket.hosting
            && let Some(port) = hosting.own_port
        {
            let own = own_server.insert(OwnServer::start(&disk, code, port, hosting).await?);
            hosting.own_port = Some(own.port());
            ticket.server = own.url_at(Ipv4Addr::LOCALHOST).to_string();
            public_url = public_url.or(own.addresses.first().map(|it| own.url_at(it.address)));
        }
        let (server, role): (ServerUrl, _) = (ticket.server.parse()?, ticket.role);
        let stun = ticket.stun.as_ref().and_then(|stun| stun.parse().ok());
        let (key, is_returning) = (ticket.key.clone(), ticket.is_expected());
        let destination = Destination {
            server: server.clone(),
            code,
            role,
            key,
            pass: ticket.pass.clone(),
            searches_lan,
            stun: stun.clone(),
            is_returning,
        };
        let (seat, log) = HeldTicket::claim(&disk, ticket.clone()).await.unzip();
        let link = Box::new(InternetLink::open(destination));
        let room = Room::new(link, &Games, code, me, (ticket.room, log.flatten()));
        Ok(Self {
            room,
            code,
            link: None,
            obstacle: None,
            notices: Vec::new(),
            server,
            log: VecDeque::new(),
            disk,
            stun,
            public_url,
            role,
            is_entered: false,
            has_old_place: is_returning,
            is_awaiting_address: own_server.as_ref().is_some_and(|own| own.way_in.is_some()),
            // The guests have the link of a tunnel that ended with the last run.
            links: u32::from(
                is_returning && own_server.as_ref().is_some_and(OwnServer::has_tunnel),
            ),
            own_server,
            seat,
            opened: Instant::now(),
        })
    }

    pub fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    pub fn update(&mut self) -> Vec<RoomEvent> {
        let age = self.age();
        let mut events = self.room.update(age);
        for event in &events {
            let line = self.handle(event);
            self.log.extend(line.map(|line| (age, line)));
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        // The goodbye still needs the tunnel that there is, but no new one.
        if self.room.is_leaving() {
            return events;
        }
        match self.own_server.as_mut().and_then(|own| own.way_in.as_mut()?.poll(age)) {
            Some(Ok(address)) => self.take_address(address),
            Some(Err(obstacle)) => events.extend(self.lose_address(obstacle)),
            None => {}
        }
        if self.is_entered {
            self.seat.iter_mut().for_each(|seat| seat.keep_up(&self.disk, &mut self.room));
            if self.link.is_none() && !self.is_awaiting_address {
                self.announce();
            }
        }
        events
    }

    /// Returns the line for the log.
    fn handle(&mut self, event: &RoomEvent) -> Option<String> {
        Some(match event {
            RoomEvent::Opened(Entry { server, public_url, pass }) => {
                if server.is_tunnel() && *server != self.server {
                    self.link = None;
                }
                (self.server, self.is_entered) = (server.clone(), true);
                self.public_url = self.public_url.take().or(public_url.clone());
                if let Some(HeldTicket { ticket, .. }) = &mut self.seat {
                    (ticket.server, ticket.pass) = (server.to_string(), pass.clone());
                }
                format!("In the room at {server}")
            }
            RoomEvent::Desync(report) => {
                self.report_desync(report);
                format!("Desync: {}", report.first_difference)
            }
            RoomEvent::Started => {
                self.seat.iter_mut().for_each(HeldTicket::begin_log);
                return None;
            }
            RoomEvent::Reseated | RoomEvent::Agreed(_) | RoomEvent::Notice(_) => return None,
            RoomEvent::Ended(_) => "The round ended".to_owned(),
            RoomEvent::Note(note) => note.clone(),
            RoomEvent::Trouble(error) | RoomEvent::Closed(error) => {
                self.has_old_place &= !matches!(error, NetError::Refused(_, Refusal::HostLeft));
                error.to_string()
            }
        })
    }

    fn report_desync(&self, report: &DesyncReport) {
        let (tick, bytes) = (report.tick, serde_json::to_vec(report).unwrap_or_default());
        let label = format!("{}-{}-{tick}", self.code, self.role.name());
        self.disk.run(move |store| {
            let place = reports::keep(store, &label, &bytes);
            store.say(format!(
                "Two games had stopped agreeing at tick {tick}. Play goes on from the host's \
                 state. {place}"
            ));
        });
    }

    /// Ends our part in the room, and hands over the match. Keep updating until [`Room::has_left`].
    pub fn leave(&mut self, parting: Parting) -> Option<Runner> {
        platform::set_page_room(None);
        let runner = self.room.leave(parting == Parting::Goodbye);
        match (self.seat.take(), parting) {
            (Some(seat), Parting::Goodbye) if !self.has_old_place => seat.discard(&self.disk),
            (Some(seat), Parting::Goodbye | Parting::ForNow) => {
                seat.put_aside(&self.disk, runner.as_ref().map(Runner::replay))
            }
            _ => {}
        }
        runner
    }
}
