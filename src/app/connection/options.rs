//! Where a host's room is opened, and for whom.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::app::Settings;
use crate::session::room::HostSave;
use crate::session::{RoomCode, ServerUrl, StunUrl};
use crate::sim::Player;

/// How the guests get to the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    SameNetwork,
    /// By a server or a public address if one is named, and otherwise through the router.
    Internet,
    /// The player has agreed to one.
    Tunnel,
}

#[derive(Clone, Default)]
pub struct HostOptions {
    pub reach: Reach,
    pub server: Option<ServerUrl>,
    pub stun: Option<StunUrl>,
    pub code: Option<RoomCode>,
    pub public_url: Option<ServerUrl>,
}

/// All that it takes to open a room, so that it can be tried again in another way.
#[derive(Clone)]
pub struct NewRoom {
    pub code_prefix: [u8; 2],
    pub save: HostSave,
    pub me: Player,
    pub options: HostOptions,
}

fn or_saved<T: FromStr<Err = String>>(given: Option<T>, saved: &str) -> Result<Option<T>, String> {
    match given {
        None if !saved.trim().is_empty() => saved.parse().map(Some),
        given => Ok(given),
    }
}

impl HostOptions {
    /// On one network none of the internet's settings is needed, so none is contacted.
    pub fn or_settings(mut self, settings: &Settings) -> Result<Self, String> {
        if self.reach != Reach::SameNetwork {
            self.stun = or_saved(self.stun, &settings.stun)?;
        }
        if self.reach == Reach::Internet {
            self.server = or_saved(self.server, &settings.host_server)?;
            self.public_url = or_saved(self.public_url, &settings.public_url)?;
        }
        Ok(self)
    }

    /// Without the addresses that were given for the way that failed.
    pub fn switch_to(&mut self, reach: Reach) {
        (self.reach, self.server, self.public_url) = (reach, None, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reach_takes_only_the_settings_that_it_needs() {
        let settings = Settings {
            host_server: "a.example".to_owned(),
            stun: "b.example".to_owned(),
            public_url: "c.example".to_owned(),
            ..Settings::default()
        };
        let taken = [Reach::SameNetwork, Reach::Internet, Reach::Tunnel].map(|reach| {
            let it = HostOptions { reach, ..Default::default() }.or_settings(&settings).unwrap();
            [it.server.is_some(), it.stun.is_some(), it.public_url.is_some()]
        });
        assert_eq!(taken, [[false; 3], [true; 3], [false, true, false]]);
    }
}
