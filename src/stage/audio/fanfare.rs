//! The short tunes that mark a win or a loss.

use super::instrument::Instrument::{Bass, ElectricPiano, Harp, MusicBox};
use super::synth::Synth;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fanfare {
    /// A round or an arena is taken, and play goes on.
    Round,
    Win,
    Loss,
}

impl Fanfare {
    pub const ALL: [Self; 3] = [Self::Round, Self::Win, Self::Loss];

    pub fn sound(self) -> Synth {
        let (step, [tune, harmony, bass]) = match self {
            Self::Round => (0.09, ["Gceg z c'6", "EGce z e6", "C4 z C6"]),
            Self::Win => (0.11, ["Gce g2e fa2 b2 c'9", "EGc e2c cf2 d2 e9", "C6 F3 G2 C9"]),
            Self::Loss => (0.17, ["g2 f _e d2 c6", "_e2 c c B2 _E6", "C2 F2 G2 C6"]),
        };
        let lead = if self == Self::Loss { Harp } else { MusicBox };
        let melody = Synth::default().tune(lead, tune, step, 0.26);
        melody.tune(ElectricPiano, harmony, step, 0.18).tune(Bass, bass, step, 0.22).in_room()
    }
}
