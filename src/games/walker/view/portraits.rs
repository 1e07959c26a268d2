//! Flat faces for the cards, the map and the balloons.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::animals;
use super::battle::team_color;
use crate::games::walker::rules::cast::Character;
use crate::games::walker::rules::components::{Team, Unit};
use crate::stage::paint::{Painter, Shape, centred};
use crate::stage::theme::{INK, WHITE, rgb};

/// A face on its team's badge, which is round for blue and square for red.
pub fn draw(paint: &mut Painter, unit: &Unit, centre: Vec2, radius: f32) {
    let corner = if unit.team == Team::Blue { radius } else { radius * 0.25 };
    let badge = centred(centre, Vec2::splat(2.0 * radius));
    paint.fill(badge, corner, team_color(unit.team));
    if radius < 6.5 {
        return paint.shape(Shape::new(badge, corner, WHITE).outlined(1.0));
    }
    // Each oval is given by its middle and its half size, and drawn on both sides.
    let mut ovals = |[x, y, wide, tall]: [f32; 4], color: Color| {
        for side in [-x, x] {
            let area = centred(centre + vec2(side, y) * radius, vec2(wide, tall) * 2.0 * radius);
            paint.fill(area, radius, color);
        }
    };
    let ([fur, muzzle], pink) = (animals::coat(unit.character).map(rgb), rgb(0xff8fa8));
    match unit.character {
        Character::HedgeyWizard => {
            for [x, y] in [[0.0, -0.62], [0.33, -0.54], [0.58, -0.3], [0.68, 0.02], [0.6, 0.34]] {
                ovals([x, y, 0.22, 0.22], rgb(0x6b4226));
            }
        }
        Character::MouseWizard => {
            ovals([0.52, -0.44, 0.38, 0.38], fur);
            ovals([0.52, -0.44, 0.24, 0.24], pink);
        }
        Character::RoguePig => ovals([0.46, -0.46, 0.2, 0.25], muzzle),
        Character::RizardRogue => ovals([0.0, -0.55, 0.1, 0.25], rgb(0xffc531)),
        Character::Boarbarian | Character::Medicat => ovals([0.44, -0.5, 0.17, 0.28], fur),
        Character::ApeTank => ovals([0.68, 0.06, 0.18, 0.2], muzzle),
        Character::CubeDragon => ovals([0.42, -0.56, 0.11, 0.36], rgb(0xfff6dd)),
    }
    ovals([0.0, 0.08, 0.64, 0.58], fur);
    ovals([0.0, 0.33, 0.28, 0.2], muzzle);
    match unit.character {
        Character::RizardRogue | Character::CubeDragon => {
            ovals([0.3, -0.08, 0.24, 0.24], rgb(0xfff7c2))
        }
        Character::ApeTank => ovals([0.22, 0.04, 0.27, 0.32], muzzle),
        Character::Boarbarian => ovals([0.38, 0.32, 0.07, 0.19], WHITE),
        Character::Medicat => {
            ovals([0.0, -0.48, 0.26, 0.2], WHITE);
            ovals([0.0, -0.48, 0.15, 0.05], team_color(unit.team));
            ovals([0.0, -0.48, 0.05, 0.15], team_color(unit.team));
        }
        Character::HedgeyWizard | Character::MouseWizard | Character::RoguePig => {}
    }
    let has_snout = matches!(unit.character, Character::RoguePig | Character::Boarbarian);
    ovals(if has_snout { [0.1, 0.33, 0.05, 0.08] } else { [0.03, 0.26, 0.07, 0.06] }, INK);
    ovals([0.27, -0.03, 0.085, 0.115], INK);
}
