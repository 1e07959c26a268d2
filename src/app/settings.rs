//! What the player has chosen, kept between runs.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Deserializer, Serialize};

use crate::platform::{self, Document};
use crate::session::ServerUrl;
use crate::sim::{Handicap, Seat, Setup, plain_text};
use crate::stage::audio::Bus;
use crate::stage::input::Keymap;
use crate::stage::render::Quality;
use crate::stage::ui::MAX_FIELD_CHARS;
use crate::stage::{Comfort, Stage};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Muting leaves the volumes as they are.
    pub is_muted: bool,
    #[serde(deserialize_with = "volume")]
    pub effects_volume: f32,
    #[serde(deserialize_with = "volume")]
    pub music_volume: f32,
    /// Nobody's phrases and emotes are shown in a room.
    pub hides_phrases: bool,
    pub comfort: Comfort,
    pub keys: Keymap,
    /// Each seat's, in the matches for two that start here.
    pub handicaps: [Handicap; 2],
    /// The room server that was last joined.
    #[serde(deserialize_with = "text")]
    pub server: String,
    /// For hosting over the internet. Each may be empty.
    #[serde(deserialize_with = "text")]
    pub host_server: String,
    #[serde(deserialize_with = "text")]
    pub stun: String,
    #[serde(deserialize_with = "text")]
    pub public_url: String,
    /// `None` leaves it to the program.
    pub quality: Option<Quality>,
    /// Where the program last left it, and on which day.
    pub automatic_quality: Option<(Quality, i32)>,
    /// The game that the menu has selected.
    pub game: String,
    /// Past this many wins, a browser that may erase them offers an export.
    pub wins_without_export: u32,
}

/// The file may have been edited by hand, so what is out of range is brought into it.
fn volume<'de, D: Deserializer<'de>>(stored: D) -> Result<f32, D::Error> {
    f64::deserialize(stored).map(|level| level.clamp(0.0, 1.0) as f32)
}

fn text<'de, D: Deserializer<'de>>(stored: D) -> Result<String, D::Error> {
    String::deserialize(stored).map(|text| plain_text(&text, MAX_FIELD_CHARS))
}

impl Default for Settings {
    fn default() -> Self {
        let (server, host_server, stun, public_url, game) = Default::default();
        Self {
            is_muted: false,
            effects_volume: 0.8,
            music_volume: 0.6,
            quality: None,
            automatic_quality: None,
            hides_phrases: false,
            comfort: Comfort::default(),
            keys: Keymap::default(),
            handicaps: Default::default(),
            server,
            host_server,
            stun,
            public_url,
            game,
            wins_without_export: 0,
        }
    }
}

impl Document for Settings {
    /// Version 1 also held the player's name.
    const VERSION: u32 = 2;

    fn name(&self) -> &'static str {
        "settings"
    }

    fn read(&self, _: u32, json: serde_json::Value) -> serde_json::Result<Self> {
        serde_json::from_value(json)
    }
}

#[test]
fn stored_samples_open() {
    platform::open_samples(&Settings::default());
}

/// The room server that a page came from, or that its link or its site names.
pub fn page_server() -> Option<ServerUrl> {
    platform::page_room_server()?.parse().ok()
}

/// In days since 1970.
pub fn today() -> i32 {
    (chrono::Utc::now().timestamp() / (24 * 3600)) as i32
}

impl Settings {
    /// Where the automatic quality starts. It tries a step up after a month, as the machine may only
    /// have been busy.
    pub fn starting_quality(&self, today: i32) -> Quality {
        let Some((quality, day)) = self.automatic_quality else { return Quality::High };
        let is_stale = today.abs_diff(day) > 30;
        Quality::ALL[(quality as usize).saturating_sub(is_stale.into())]
    }

    /// Where the leaderboard is, unless the player has named another.
    pub fn leaderboard_server(&self) -> Option<ServerUrl> {
        let named = [&self.host_server, &self.server];
        page_server().or_else(|| named.into_iter().find_map(|url| url.parse().ok()))
    }

    pub fn apply(&self, stage: &mut Stage) {
        for (bus, level) in [(Bus::Effects, self.effects_volume), (Bus::Music, self.music_volume)] {
            stage.audio.set_volume(bus, if self.is_muted { 0.0 } else { level });
        }
        (stage.ui.comfort, stage.ui.input.keymap) = (self.comfort, self.keys.clone());
    }

    /// Gives each of two players their handicap.
    pub(super) fn handicapped(&self, mut setup: Setup) -> Setup {
        for (seat, handicap) in Seat::ALL.into_iter().zip(self.handicaps) {
            handicap.give(&mut setup, seat);
        }
        setup
    }

    /// Where to look for a room when only its code is given.
    pub fn usual_server(&self) -> ServerUrl {
        let this_machine =
            || SocketAddr::from((Ipv4Addr::LOCALHOST, ServerUrl::DEFAULT_PORT)).into();
        page_server().or_else(|| self.server.parse().ok()).unwrap_or_else(this_machine)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_automatic_quality_starts_where_it_settled_and_later_tries_a_step_up() {
        let settings =
            Settings { automatic_quality: Some((Quality::Low, 100)), ..Settings::default() };
        assert_eq!(
            [130, 131].map(|day| settings.starting_quality(day)),
            [Quality::Low, Quality::Medium]
        );
        assert_eq!(Settings::default().starting_quality(0), Quality::High);
    }

    #[test]
    fn values_out_of_range_are_tamed_and_can_be_stored_again() {
        let file = json!({
            "stun": "\u{1b}".to_owned() + &"y".repeat(100_000),
            "effects_volume": 1e300, "music_volume": -4, "handicaps": [9_000_000_000_i64, -1],
            "comfort": { "interface_size": "vast", "reduces_motion": true },
        });
        let settings: Settings = serde_json::from_value(file).unwrap();
        let expected = Settings {
            stun: "y".repeat(300),
            effects_volume: 1.0,
            music_volume: 0.0,
            handicaps: [3, 0].map(Handicap::from),
            comfort: Comfort { reduces_motion: true, ..Comfort::default() },
            ..Settings::default()
        };
        assert_eq!(settings, expected);
        assert_eq!(serde_json::from_value::<Settings>(json!(settings)).unwrap(), expected);
    }
}
