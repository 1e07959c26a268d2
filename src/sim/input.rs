//! One seat's input for one tick. It has the same shape in every game, so the netcode and the
//! replay format do not depend on any game.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{MAX_SEATS, codec};

const COMMAND_BYTES: usize = 8;

/// Controls that last: where the player aims, and which buttons are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub axes: [i16; 2],
    pub buttons: u8,
}

/// Held controls and the seat's latest command. Any bytes make a valid input, and the default
/// does nothing.
///
/// Rollback predicts that an input repeats. The rules see a command only when its number
/// changes, so a repeat never doubles it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub held: Held,
    /// Zero means no command.
    pub(super) number: u8,
    pub(super) command: PackedCommand,
}

impl Input {
    /// The size with fixed-width integers, as ggrs sends it.
    pub const BYTES: usize = 6 + COMMAND_BYTES;
    /// What stands in for a player who is away, while the others play on. Its button is no game's.
    pub const AWAY: Self = Self {
        held: Held { axes: [0; 2], buttons: 0x80 },
        number: 0,
        command: PackedCommand([0; COMMAND_BYTES]),
    };

    /// With the same command.
    pub fn holding(self, held: Held) -> Self {
        Self { held, ..self }
    }
}

/// One tick's inputs. A seat that the match does not have gives the default.
pub type Inputs = [Input; MAX_SEATS];

/// A game's command enum in bincode, padded with zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PackedCommand(pub [u8; COMMAND_BYTES]);

impl PackedCommand {
    pub fn new(command: &impl Serialize) -> Self {
        let bytes = codec::encode(command);
        assert!(bytes.len() <= COMMAND_BYTES, "a command must encode in {COMMAND_BYTES} bytes");
        let mut packed = Self::default();
        packed.0[..bytes.len()].copy_from_slice(&bytes);
        packed
    }
}

/// An [`Input`] as the rules see it: a command appears in exactly one tick.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    pub held: Held,
    pub(super) command: Option<PackedCommand>,
}

impl Intent {
    /// Whether nobody is at the seat, so that the rules should not wait for it.
    pub fn is_away(&self) -> bool {
        self.held == Input::AWAY.held
    }

    /// The command, or `None` if there is none or its bytes do not decode as a `C`.
    pub fn command<C: DeserializeOwned>(&self) -> Option<C> {
        codec::decode_prefix(&self.command?.0).map(|(command, _padding)| command)
    }
}
