//! The game's picture in the menu.

use macroquad::math::{Rect, vec3};

use super::scene::ArenaScene;
use crate::games::burst::rules::Burst;
use crate::games::burst::{GAME, bot};
use crate::games::throwing::charge::{FULL_CHARGE_TICKS, THROW_BUTTON};
use crate::sim::math::{FxVec, fx};
use crate::sim::{Events, Pad, Player, Seat, Sim};
use crate::stage::camera::Camera;
use crate::stage::render::Scene;

/// A real throw, a moment after it lands.
pub fn poster() -> (Scene, Camera) {
    let setup =
        GAME.built_in_levels().setup(0, vec![Player::default(); 2], 5).expect("there is a level 0");
    let rules = Burst::new(&setup).expect("the built-in level is sound");
    let mut sim = Sim::new(Box::new(rules.clone()), &setup);
    let mut pads = Seat::PAIR.map(Pad::new);
    let targets =
        [FxVec::new(fx!(-2.4), fx!(2.6), fx!(-6)), FxVec::new(fx!(0.6), fx!(3.4), fx!(-7.5))];
    for tick in 0..94 {
        for ((pad, target), release) in pads.iter_mut().zip(targets).zip([54, 72]) {
            pad.aim(bot::aim_for(&rules.stances[pad.seat().index()], target, FULL_CHARGE_TICKS));
            pad.hold(if tick < release { THROW_BUTTON } else { 0 });
        }
        let inputs = Pad::next_inputs(&mut pads, sim.world());
        sim.step(&inputs, &mut Events::default());
    }
    let mut arena = ArenaScene::new(&rules.level);
    arena.begin(sim.world(), 1.0);
    (arena.scene, Camera::new(vec3(2.6, 4.2, 4.6), vec3(-1.3, 2.0, -5.5), 38.0, Rect::default()))
}
