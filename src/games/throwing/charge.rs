//! What a thrower's held controls mean to the rules.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods)]

use crate::sim::Intent;

/// An axis runs from `-AXIS_LIMIT` to `AXIS_LIMIT`: right and up are positive.
pub const AXIS_LIMIT: i16 = 1024;
/// The bit of the held buttons that charges while down and throws on release.
pub const THROW_BUTTON: u8 = 1;
/// Ends a charge with no throw.
pub const DROP_BUTTON: u8 = 2;
/// 0.9 seconds.
pub const FULL_CHARGE_TICKS: u8 = 54;
/// A shorter press throws as hard as this one.
pub const MIN_CHARGE_TICKS: u8 = 6;

pub fn clamp_axis(axis: i32) -> i16 {
    axis.clamp((-AXIS_LIMIT).into(), AXIS_LIMIT.into()) as i16
}

/// How far a charge is from the weakest throw to the strongest, as a part and a whole.
pub fn strength(charge_ticks: u8) -> (u8, u8) {
    let gained = charge_ticks.clamp(MIN_CHARGE_TICKS, FULL_CHARGE_TICKS) - MIN_CHARGE_TICKS;
    (gained, FULL_CHARGE_TICKS - MIN_CHARGE_TICKS)
}

pub fn is_dropped(intent: &Intent) -> bool {
    intent.held.buttons & DROP_BUTTON != 0 || intent.is_away()
}

/// Charges for one tick. Returns the charge when it is let go.
pub fn advance(charge_ticks: &mut u8, intent: &Intent) -> Option<u8> {
    if intent.held.buttons & THROW_BUTTON != 0 {
        *charge_ticks = FULL_CHARGE_TICKS.min(*charge_ticks + 1);
        return None;
    }
    Some(std::mem::take(charge_ticks)).filter(|&ticks| ticks > 0)
}
