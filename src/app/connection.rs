//! This machine's place in a room, with the room server if it runs its own.

use std::time::Duration;

use web_time::Instant;

use super::settings::page_server;
use super::{Failure, Games};
use crate::games::Game;
use crate::platform;
use crate::server::{HAS_BROWSER_BUILD, NO_BROWSER_BUILD, RoomServer};
use crate::session::link::InternetLink;
use crate::session::link::signal::Role;
use crate::session::{Invite, Room, RoomCode, RoomEvent, ServerUrl};
use crate::sim::{Player, Setup};

#[derive(Default)]
pub struct HostOptions {
    pub server: Option<ServerUrl>,
    pub code: Option<RoomCode>,
    pub public_url: Option<ServerUrl>,
}

pub struct Connection {
    pub room: Room,
    pub code: RoomCode,
    /// Known once the room is open.
    pub link: Option<String>,
    pub server: ServerUrl,
    public_url: Option<ServerUrl>,
    own_server: Option<RoomServer>,
    opened: Instant,
}

impl Connection {
    /// Opens a room in which `setup` starts as soon as a guest comes.
    pub fn host(
        game: &Game,
        setup: Setup,
        me: Player,
        options: HostOptions,
    ) -> Result<Self, Failure> {
        let (server, own_server) = match options.server.or_else(page_server) {
            Some(server) => (server, None),
            None => {
                let own = RoomServer::start_for_host(options.public_url.clone())
                    .map_err(|error| error.to_string())?;
                (own.local_url(), Some(own))
            }
        };
        let code =
            options.code.unwrap_or_else(|| RoomCode::new(game.code_prefix, platform::random()));
        let mut connection = Self {
            public_url: options.public_url,
            own_server,
            ..Self::new(code, server, Role::Host, me)
        };
        connection.room.propose(setup);
        Ok(connection)
    }

    pub fn join(code: RoomCode, server: ServerUrl, me: Player) -> Self {
        Self::new(code, server, Role::Guest, me)
    }

    fn new(code: RoomCode, server: ServerUrl, role: Role, me: Player) -> Self {
        let link = Box::new(InternetLink::open(server.clone(), code, role));
        let room = Room::new(link, &Games, role, me);
        Self {
            room,
            code,
            link: None,
            server,
            public_url: None,
            own_server: None,
            opened: Instant::now(),
        }
    }

    /// Whether the link leads to a page that only explains why it has no game.
    pub fn lacks_browser_build(&self) -> bool {
        self.own_server.is_some() && !HAS_BROWSER_BUILD
    }

    pub fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    pub fn update(&mut self) -> Vec<RoomEvent> {
        let events = self.room.update(self.age());
        for event in &events {
            if let RoomEvent::Opened { public_url } = event {
                self.announce(public_url.as_ref());
            }
        }
        events
    }

    fn announce(&mut self, suggested: Option<&ServerUrl>) {
        let server = self.public_url.as_ref().or(suggested).unwrap_or(&self.server);
        // A page that came from elsewhere than the room server stays the way in.
        let page = page_server().filter(|page| *page != self.server);
        let invite = Invite { code: self.code, server: Some(server.clone()) };
        let link = self.link.insert(invite.link(page.as_ref().unwrap_or(server)));
        if self.room.is_host() {
            platform::print(&format!("Room code: {}\nLink: {link}", self.code));
        }
        if self.lacks_browser_build() {
            platform::warn(NO_BROWSER_BUILD);
        }
    }
}
