//! What the player has chosen, kept between runs.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::platform::{self, Document};
use crate::session::ServerUrl;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What other players see.
    pub name: String,
    pub effects_volume: f32,
    pub music_volume: f32,
    /// The room server that was last joined.
    pub server: String,
    /// The game that the menu has selected.
    pub game: String,
}

impl Default for Settings {
    fn default() -> Self {
        let (name, server, game) = Default::default();
        Self { name, effects_volume: 0.8, music_volume: 0.6, server, game }
    }
}

impl Document for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}

/// The address that the page came from, in a browser.
pub fn page_server() -> Option<ServerUrl> {
    platform::page_url()?.parse().ok()
}

impl Settings {
    /// Where to look for a room when only its code is given.
    pub fn usual_server(&self) -> ServerUrl {
        let this_machine =
            || SocketAddr::from((Ipv4Addr::LOCALHOST, ServerUrl::DEFAULT_PORT)).into();
        page_server().or_else(|| self.server.parse().ok()).unwrap_or_else(this_machine)
    }
}
