//! Gamepads, all reported in one layout. Both backends offer the same [`Gamepads`].

// On Linux gilrs needs libudev-dev to build, so there the kernel's devices are read directly.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod backend;

pub use backend::Gamepads;

/// How hard a rumble drives the motors, from 0 to 1.
const RUMBLE_STRENGTH: f32 = 0.6;

/// Stays the same for as long as the gamepad is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GamepadId(pub usize);

/// Named as on an Xbox gamepad: A is at the bottom, B right, X left and Y at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamepadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Click(Stick),
    Cross(Way),
    /// The left stick, pushed well over. No backend reports it; the stage works it out.
    Lean(Way),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GamepadChange {
    Connected,
    Disconnected,
    /// Whether the button is down. The same state may be reported twice in a row.
    Button(GamepadButton, bool),
    /// From −1 to 1. Right and up are positive.
    StickX(Stick, f32),
    StickY(Stick, f32),
}
