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

const LEVEL: u32 = 9;

/// A real throw, a moment after it lands.
pub fn poster() -> (Scene, Camera) {
    let setup = GAME.built_in_levels().setup(LEVEL, vec![Player::default()], 1);
    let rules = setup.and_then(|setup| Topple::new(&setup)).expect("the built-in level is sound");
    let [start, mut trial] = [(); 2].map(|()| Trial::new(&rules, true));
    let throw =
        Throw { stop: 1, aim: [0, -250], charge_ticks: FULL_CHARGE_TICKS, ball: BallKind::Heavy };
    trial.begin(start.world(), &rules, Seat::First, &throw);
    (0..62).for_each(|_| trial.step());
    let mut field = FieldScene::new(&rules);
    field.begin(trial.world(), 1.0);
    (field.scene, Camera::new(vec3(-8.0, 4.6, 10.0), vec3(0.0, 3.0, -0.5), 38.0, Rect::default()))
}
