//! The colours and sizes that menus and HUDs share.

use macroquad::color::Color;

pub const fn rgb(hex: u32) -> Color {
    Color::from_rgba((hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255)
}

pub fn mix(from: Color, to: Color, amount: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), amount))
}

pub const WHITE: Color = rgb(0xffffff);
pub const INK: Color = rgb(0x1b1640);
pub const MUTED: Color = rgb(0xc3cbf2);
pub const PANEL: Color = Color { a: 0.82, ..rgb(0x111631) };
pub const CARD: Color = rgb(0x211d55);
pub const GOLD: Color = rgb(0xffc531);
pub const CORAL: Color = rgb(0xff5e57);
pub const TEAL: Color = rgb(0x1fd1bd);
pub const BLUE: Color = rgb(0x4a7df5);
pub const SLATE: Color = rgb(0x4d5294);

/// The smallest side of anything that a finger presses.
pub const TOUCH: f32 = 44.0;
pub const GAP: f32 = 10.0;
pub const MARGIN: f32 = 12.0;

/// Whether dark ink reads better on it than white.
pub fn is_light(color: Color) -> bool {
    0.3 * color.r + 0.6 * color.g + 0.1 * color.b > 0.58
}
