//! The game's picture in the menu.

use macroquad::math::{Rect, vec3};

use super::scene::FieldScene;
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::games::topple::GAME;
use crate::games::topple::rules::Topple;
use crate::games::topple::rules::kinds::BallKind;
use crate::games::topple::rules::throw::Throw;
use crate::games::topple::rules::trial::Trial;
use crate::sim::{Player, Seat};
use crate::stage::camera::Camera;
use crate::stage::render::Scene;

/// The water tower, which loses its glass leg.
const LEVEL: u32 = 5;

/// A real throw, a moment after it lands.
pub fn poster() -> (Scene, Camera) {
    let setup = GAME.built_in_levels().setup(LEVEL, vec![Player::default()], 1);
    let rules = setup.and_then(|setup| Topple::new(&setup)).expect("the built-in level is sound");
    let [start, mut trial] = [(); 2].map(|()| Trial::new(&rules, true));
    let throw =
        Throw { stop: 0, aim: [541, -181], charge_ticks: FULL_CHARGE_TICKS, ball: BallKind::Plain };
    trial.begin(start.world(), &rules, Seat::First, &throw);
    (0..90).for_each(|_| trial.step());
    let mut field = FieldScene::new(&rules);
    field.begin(trial.world(), 1.0);
    (field.scene, Camera::new(vec3(-2.5, 5.5, 13.0), vec3(1.0, 4.4, 0.0), 40.0, Rect::default()))
}
