//! What the player has chosen, kept between runs.

use std::net::{Ipv4Addr, SocketAddr};

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::HostOptions;
use crate::platform::{self, Document};
use crate::session::ServerUrl;
use crate::sim::Player;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What other players see.
    pub name: String,
    pub effects_volume: f32,
    pub music_volume: f32,
    /// The room server that was last joined.
    pub server: String,
    /// For hosting over the internet. Each may be empty.
    pub host_server: String,
    pub stun: String,
    pub public_url: String,
    /// The game that the menu has selected.
    pub game: String,
}

impl Default for Settings {
    fn default() -> Self {
        let (name, server, host_server, stun, public_url, game) = Default::default();
        Self {
            name,
            effects_volume: 0.8,
            music_volume: 0.6,
            server,
            host_server,
            stun,
            public_url,
            game,
        }
    }
}

impl Document for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

/// The room server that a page came from, or that its link or its site names.
pub fn page_server() -> Option<ServerUrl> {
    platform::page_room_server()?.parse().ok()
}

impl Settings {
    pub fn player(&self) -> Player {
        Player { name: self.name.clone(), cpu: None }
    }

    /// On one network none of the internet's settings is needed, so none is contacted.
    pub fn host_options(&self, is_internet: bool) -> Result<HostOptions, String> {
        fn given<T: FromStr<Err = String>>(text: &str) -> Result<Option<T>, String> {
            (!text.trim().is_empty()).then(|| text.parse()).transpose()
        }
        if !is_internet {
            return Ok(HostOptions::default());
        }
        let (server, stun, public_url) =
            (given(&self.host_server)?, given(&self.stun)?, given(&self.public_url)?);
        Ok(HostOptions { server, stun, public_url, code: None, is_internet })
    }

    /// Where to look for a room when only its code is given.
    pub fn usual_server(&self) -> ServerUrl {
        let this_machine =
            || SocketAddr::from((Ipv4Addr::LOCALHOST, ServerUrl::DEFAULT_PORT)).into();
        page_server().or_else(|| self.server.parse().ok()).unwrap_or_else(this_machine)
    }
}
