//! The field and all that is on it, in 3D.

use macroquad::math::{Quat, Vec3};

use super::debris::Debris;
use super::models::{Models, seat_color};
use super::scenery::Scenery;
use super::things::{Look, Thing, to_f32, to_vec3};
use crate::games::throwing::charge::FULL_CHARGE_TICKS;
use crate::games::topple::rules::components::Thrower;
use crate::games::topple::rules::level::Mode;
use crate::games::topple::rules::throw::Throw;
use crate::games::topple::rules::{GRAVITY, Topple};
use crate::sim::World;
use crate::stage::motion::{Corrections, Place};
use crate::stage::render::{Instance, Scene};
use crate::stage::theme::WHITE;

/// A ball at arm's length would hide the tower, so it is drawn smaller until it has left.
const HELD_SHARE: f32 = 0.42;
const GROWING_TICKS: f32 = 12.0;
const SECONDS_BETWEEN_DOTS: f32 = 0.04;
const MAX_DOTS: u8 = 62;

pub struct FieldScene {
    pub scene: Scene,
    pub debris: Debris,
    scenery: Scenery,
    models: Models,
    corrections: Corrections,
    held_share: f32,
    /// This frame's.
    things: Vec<Thing>,
}

impl FieldScene {
    pub fn new(rules: &Topple) -> Self {
        let (scenery, mut scene) = Scenery::new(rules);
        let mut models = Models::new(&mut scene);
        // Before the dust, which is drawn over their glass.
        for block in &rules.level.blocks {
            models.block(&mut scene, block.kind, to_vec3(block.size()));
        }
        let debris = Debris::new(&mut scene, scenery.dust);
        let held_share = if rules.mode == Mode::Puzzle { HELD_SHARE } else { 1.0 };
        let (corrections, things) = Default::default();
        Self { scene, debris, scenery, models, corrections, held_share, things }
    }

    fn gather(&mut self, world: &World) {
        self.things.clear();
        Thing::each(world, |thing| self.things.push(thing));
    }

    pub fn observe(&mut self, world: &World) {
        self.gather(world);
        self.corrections.observe(self.things.iter().map(|thing| (thing.id, thing.places)));
    }

    pub fn forget_motion(&mut self) {
        self.corrections = Corrections::default();
        self.debris.clear();
    }

    /// Starts a frame with the world's things.
    pub fn begin(&mut self, world: &World, blend: f32) {
        self.gather(world);
        self.add_things(blend);
    }

    /// The same with things of an earlier tick.
    pub fn begin_with(&mut self, things: &[Thing], blend: f32) {
        things.clone_into(&mut self.things);
        self.add_things(blend);
    }

    fn add_things(&mut self, blend: f32) {
        let Self { scene, scenery, models, corrections, held_share, things, .. } = self;
        scene.clear();
        scenery.add_to(scene);
        for thing in things {
            let place = corrections.ease(thing.id, thing.place(blend), blend);
            let place = Place { position: scenery.sunk(place.position), ..place };
            match thing.look {
                Look::Block(block) => models.add_block(scene, thing.id, block, thing.size, place),
                Look::Ball { kind, seat, age_ticks } => {
                    let grown = ((f32::from(age_ticks) - 1.0 + blend) / GROWING_TICKS).min(1.0);
                    let radius = thing.size.x / 2.0 * (*held_share + (1.0 - *held_share) * grown);
                    let ball = Instance::at(place.position).rotated(place.rotation).sized(radius);
                    models.add_ball(scene, kind, seat, ball);
                }
            }
        }
    }

    pub fn add_held_ball(&mut self, hand: Vec3, thrower: &Thrower) {
        let charge = f32::from(thrower.charge_ticks) / f32::from(FULL_CHARGE_TICKS);
        let ball = Instance::at(hand)
            .sized(to_f32(thrower.ball.radius()) * self.held_share * (0.8 + 0.2 * charge))
            .rotated(Quat::from_rotation_z(0.5));
        self.models.add_ball(
            &mut self.scene,
            thrower.ball,
            thrower.seat,
            ball.glowing(0.4 * charge),
        );
    }

    /// The flight that the rules would give `throw`, up to the first thing in its way.
    pub fn add_flight(&mut self, world: &World, rules: &Topple, thrower: &Thrower, throw: &Throw) {
        let (hand, velocity) = throw.flight(world, rules, thrower.seat);
        let (hand, velocity, radius) =
            (to_vec3(hand), to_vec3(velocity), to_f32(throw.ball.radius()));
        let at = |time: f32| hand + (velocity - Vec3::Y * to_f32(GRAVITY) * time / 2.0) * time;
        let is_stopped = |time: &f32| {
            let mut blocks = self.things.iter().filter(|it| matches!(it.look, Look::Block(_)));
            at(*time).y < radius || blocks.any(|block| block.is_within(radius, at(*time)))
        };
        for time in (1..MAX_DOTS).map(|dot| f32::from(dot) * SECONDS_BETWEEN_DOTS) {
            // The fastest ball covers more than its width between two dots.
            let mut steps =
                [0.75, 0.5, 0.25, 0.0].into_iter().map(|it| time - it * SECONDS_BETWEEN_DOTS);
            if let Some(end) = steps.find(is_stopped) {
                let color = seat_color(thrower.seat).with_alpha(0.5);
                return self.debris.add_glow(&mut self.scene, at(end), radius, color);
            }
            let size = 0.03 + 0.003 * at(time).distance(hand);
            self.debris.add_glow(&mut self.scene, at(time), size, WHITE.with_alpha(0.7));
        }
    }
}
