//! The player's settings that widgets and views heed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Comfort {
    pub interface_size: InterfaceSize,
    /// Nothing shakes, sways, bobs or scatters. What a player must see still shows.
    pub reduces_motion: bool,
    pub vibrates: bool,
    /// One click starts what is otherwise held, and the next ends it.
    pub clicks_to_charge: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            interface_size: InterfaceSize::Normal,
            reduces_motion: false,
            vibrates: true,
            clicks_to_charge: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InterfaceSize {
    Small,
    Large,
    Huge,
    #[serde(other)]
    Normal,
}

impl InterfaceSize {
    pub(super) fn factor(self) -> f32 {
        match self {
            Self::Small => 0.85,
            Self::Normal => 1.0,
            Self::Large => 1.25,
            Self::Huge => 1.6,
        }
    }
}
