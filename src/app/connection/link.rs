//! The link that invites people, and the address that goes in it.

use super::Connection;
use super::own_server::OwnServer;
use super::way_in::{Obstacle, PublicAddress, WayIn};
use crate::app::room_words::TUNNEL_REOPENING;
use crate::platform::{self, LanAddress};
use crate::server::{HAS_BROWSER_BUILD, NO_BROWSER_BUILD};
use crate::session::link::signal::Role;
use crate::session::room::Command;
use crate::session::{Invite, NetError, RoomEvent, ServerUrl};

impl Connection {
    /// Whether the link leads to a page that only explains why it has no game.
    pub fn lacks_browser_build(&self) -> bool {
        self.own_server.is_some() && !HAS_BROWSER_BUILD
    }

    /// For a host whose link leads to this machine on its own network, the address in the link and
    /// then any others.
    pub fn lan_addresses(&self) -> &[LanAddress] {
        self.own_server.as_ref().map_or(&[], |own| &own.addresses)
    }

    pub fn use_next_lan_address(&mut self) {
        if let Some(own) = self.own_server.as_mut().filter(|own| !own.addresses.is_empty()) {
            own.addresses.rotate_left(1);
            self.public_url = Some(own.url_at(own.addresses[0].address));
            self.announce();
        }
    }

    /// Whether the router or a tunnel has yet to give the address for the link.
    pub fn is_awaiting_address(&self) -> bool {
        self.is_awaiting_address
    }

    /// Whether there has been a link, though it may be gone for now.
    pub fn has_opened(&self) -> bool {
        self.links > 0
    }

    /// Whether the link is not the one that the guests came by.
    pub fn has_new_link(&self) -> bool {
        self.links > 1 && self.own_server.as_ref().is_some_and(OwnServer::has_tunnel)
    }

    pub fn retry_tunnel_now(&mut self) {
        if let Some(OwnServer { way_in: Some(WayIn::Tunnel(tunnels)), .. }) = &mut self.own_server {
            tunnels.skip_pause();
            self.obstacle = None;
        }
    }

    pub(super) fn take_address(&mut self, PublicAddress { url, outside }: PublicAddress) {
        match outside {
            Some(address) => self.room.set_outside_address(address),
            None => self.room.command(Command::Move(url.clone())),
        }
        if self.has_opened() {
            self.notices.push("There is a new link. Send it to those who were cut off.".to_owned());
        }
        (self.public_url, self.is_awaiting_address, self.obstacle) = (Some(url), false, None);
    }

    /// A room that has been open goes on, while new tunnels are tried.
    pub(super) fn lose_address(&mut self, obstacle: Obstacle) -> Option<RoomEvent> {
        let closed = RoomEvent::Closed(NetError::NoWayIn(obstacle.for_terminal()));
        self.is_awaiting_address = true;
        if self.link.take().is_some() {
            self.notices.push(TUNNEL_REOPENING.to_owned());
        } else if self.obstacle.replace(obstacle.clone()).is_none() && self.has_opened() {
            platform::warn(&format!("{obstacle} Cubecade keeps trying."));
        }
        (!self.has_opened()).then_some(closed)
    }

    pub(super) fn announce(&mut self) {
        let server = self.public_url.as_ref().unwrap_or(&self.server);
        // A page that came from elsewhere than the room server stays the way in.
        let page = platform::page_url().and_then(|page| page.parse::<ServerUrl>().ok());
        let page = page.filter(|page| *page != self.server);
        let invite =
            Invite { code: self.code, server: Some(server.clone()), stun: self.stun.clone() };
        // But not one from a tunnel that has been replaced.
        let way_in = page.as_ref().filter(|page| !page.is_tunnel()).unwrap_or(server);
        let link = self.link.insert(invite.link(way_in));
        (self.links, self.has_old_place) = (self.links + 1, false);
        if self.role == Role::Host {
            platform::print(&format!("Room code: {}\nLink: {link}", self.code));
        }
        for LanAddress { adapter, address } in self.lan_addresses().iter().skip(1) {
            platform::warn(&format!("A friend on {adapter} needs {address} in the link instead."));
        }
        if self.lacks_browser_build() {
            platform::warn(NO_BROWSER_BUILD);
        }
        let own_way = Invite { server: Some(self.server.clone()), ..invite }
            .link(page.as_ref().unwrap_or(&self.server));
        let watch = if self.role == Role::Watcher { "&watch" } else { "" };
        platform::set_page_room(
            own_way.split_once('?').map(|(_, query)| format!("{query}{watch}")).as_deref(),
        );
    }
}
