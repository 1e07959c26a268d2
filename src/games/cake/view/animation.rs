//! Slices ease towards their places in the world. Nothing waits for them to arrive, so no animation
//! can delay a move, and an undo or a rollback only changes where they are heading.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3};

use super::desserts::dessert;
use super::layout::Grid;
use super::scene::{Pose, TableScene};
use crate::games::cake::rules::board::{Board, Kind};
use crate::games::cake::rules::components::{Place, Slice};
use crate::sim::{Id, World};
use crate::stage::motion::{approach, ease_out};
use crate::stage::particles::{Ballistic, Particle, Particles};
use crate::stage::render::Instance;
use crate::stage::theme::{CORAL, GOLD, WHITE};

/// How high a run is held.
pub const LIFT: f32 = 0.7;
/// In seconds.
pub const FLIGHT: f32 = 0.3;
pub const FUSING: f32 = FLIGHT + 0.08;
pub const SERVING: f32 = 0.95;
const SHAKE: f32 = 0.36;
const SPRINKLE_GRAVITY: f32 = 13.0;
/// The height at which a sprinkle lies on the table.
const SPRINKLE_FLOOR: f32 = 0.1;

/// The run that a player has picked up.
#[derive(Clone, Copy)]
pub struct Lifted {
    pub plate: u8,
    /// Where on the table it is being dragged.
    pub over: Option<Vec3>,
}

struct Sprite {
    /// Whether its slice was in the world when that was last looked at.
    is_present: bool,
    kind: Kind,
    plate: u8,
    slot: u8,
    pose: Pose,
    /// Where it took off, and how long ago.
    flight: Option<(Pose, f32)>,
}

impl Sprite {
    fn send_to(&mut self, plate: u8, slot: u8) {
        if (self.plate, self.slot) != (plate, slot) {
            (self.plate, self.slot, self.flight) = (plate, slot, Some((self.pose, 0.0)));
        }
    }

    fn chase(&mut self, goal: Pose, seconds: f32, is_calm: bool) {
        if is_calm {
            (self.pose, self.flight) = (goal, None);
        }
        let Some((start, age)) = &mut self.flight else {
            self.pose = self.pose.towards(goal, approach(24.0, seconds));
            return;
        };
        *age += seconds;
        // Later slots land a little later.
        let share = (*age / (FLIGHT + 0.012 * f32::from(self.slot))).min(1.0);
        self.pose = start.towards(goal, share);
        let arc = 0.8 + 0.15 * start.position.distance(goal.position);
        self.pose.position.y += 4.0 * arc * share * (1.0 - share);
        self.flight.take_if(|_| share == 1.0);
    }
}

/// A cake that has left the world, and is still on its way off the screen.
struct Serving {
    kind: Kind,
    plate: u8,
    slices: Vec<Sprite>,
    age: f32,
}

struct Sprinkle {
    motion: Ballistic,
    color: Color,
}

impl Particle for Sprinkle {
    const LIFETIME: f32 = 1.0;

    fn advance(&mut self, seconds: f32) {
        self.motion.advance(seconds, SPRINKLE_GRAVITY, SPRINKLE_FLOOR);
    }
}

#[derive(Default)]
pub struct Animation {
    /// For reduced motion: slices are in their places at once, and nothing shakes or scatters.
    pub is_calm: bool,
    sprites: BTreeMap<Id, Sprite>,
    servings: Vec<Serving>,
    sprinkles: Particles<Sprinkle>,
    /// A plate whose top run shakes, and for how much longer.
    shaking: (u8, f32),
}

impl Animation {
    pub fn shake(&mut self, plate: u8) {
        self.shaking = (plate, SHAKE);
    }

    pub fn serve(&mut self, plate: u8, kind: Kind, ids: &[Id]) {
        let slices = (0..).zip(ids).filter_map(|(slot, id)| {
            let mut sprite = self.sprites.remove(id)?;
            sprite.send_to(plate, slot);
            Some(sprite)
        });
        self.servings.push(Serving { kind, plate, slices: slices.collect(), age: 0.0 });
    }

    /// Takes each slice's place from the world.
    pub fn follow(&mut self, world: &World, table: u8, grid: &Grid) {
        self.sprites.values_mut().for_each(|sprite| sprite.is_present = false);
        for (&id, &Slice { kind }, place) in &mut world.ecs.query::<(&Id, &Slice, &Place)>() {
            let &Place { plate, slot, .. } = place;
            if place.table == table {
                let pose = Pose::in_slot(grid.centre(plate) + Vec3::Y * 1.5, slot, 0.5);
                let arrival = Sprite { kind, plate, slot, pose, flight: None, is_present: true };
                let sprite = self.sprites.entry(id).or_insert(arrival);
                sprite.is_present = true;
                sprite.send_to(plate, slot);
            }
        }
        self.sprites.retain(|_, sprite| sprite.is_present);
    }

    pub fn show(
        &mut self,
        scene: &mut TableScene,
        grid: &Grid,
        board: &Board,
        lifted: Option<Lifted>,
        seconds: f32,
    ) {
        self.shaking.1 = (self.shaking.1 - seconds).max(0.0);
        if self.is_calm && self.shaking.1 > 0.0 {
            scene.add_ring(grid.centre(self.shaking.0), 1.0, CORAL);
        }
        for sprite in self.sprites.values_mut() {
            let is_on_top = sprite.slot + board.top_run(sprite.plate) >= board.height(sprite.plate);
            let centre = grid.centre(sprite.plate);
            let goal = match lifted.filter(|lifted| is_on_top && lifted.plate == sprite.plate) {
                Some(Lifted { over, .. }) => {
                    Pose::in_slot(over.unwrap_or(centre) + Vec3::Y * LIFT, sprite.slot, 0.24)
                }
                None => Pose::in_slot(centre, sprite.slot, if is_on_top { 0.1 } else { 0.025 }),
            };
            sprite.chase(goal, seconds, self.is_calm);
            let mut pose = sprite.pose;
            if is_on_top && sprite.plate == self.shaking.0 && !self.is_calm {
                pose.position.x += 0.6 * self.shaking.1 * (self.shaking.1 * 52.0).sin();
            }
            scene.add_slice(sprite.kind, pose, 1.0, 0.0);
        }
        self.show_servings(scene, grid, seconds);
        self.show_sprinkles(scene, seconds);
    }

    fn show_servings(&mut self, scene: &mut TableScene, grid: &Grid, seconds: f32) {
        for serving in &mut self.servings {
            let (centre, was_whole) = (grid.centre(serving.plate), serving.age >= FUSING);
            serving.age += seconds;
            if serving.age < FUSING {
                for sprite in &mut serving.slices {
                    sprite.chase(Pose::in_whole_cake(centre, sprite.slot), seconds, self.is_calm);
                    scene.add_slice(sprite.kind, sprite.pose, 1.0, 0.0);
                }
                continue;
            }
            let share = ((serving.age - FUSING) / SERVING).min(1.0);
            if self.is_calm {
                scene.add_whole_cake(serving.kind, centre, 0.0, 1.0, 0.6 * share);
                continue;
            }
            if !was_whole {
                burst(centre, dessert(serving.kind).icing).for_each(|it| self.sprinkles.spawn(it));
            }
            let size = (1.0 + 0.25 * ease_out(share * 4.0)) * (1.0 - share.powi(6));
            let at = centre + Vec3::Y * 1.5 * ease_out(share);
            scene.add_whole_cake(
                serving.kind,
                at,
                3.0 * share * share,
                size.max(0.01),
                0.4 * (1.0 - share),
            );
            scene.add_ring(
                centre,
                1.0 + 0.5 * ease_out(share),
                WHITE.with_alpha(1.0 - ease_out(share)),
            );
        }
        self.servings.retain(|serving| serving.age < FUSING + SERVING);
    }

    fn show_sprinkles(&mut self, scene: &mut TableScene, seconds: f32) {
        self.sprinkles.advance(seconds);
        for (Sprinkle { motion, color }, progress) in self.sprinkles.iter() {
            let spin = Quat::from_scaled_axis(motion.velocity.with_y(1.0) * (1.0 + progress * 4.0));
            let size = 0.065 * ease_out((1.0 - progress) * 2.0);
            scene.add_sprinkle(
                Instance::at(motion.position)
                    .rotated(spin)
                    .sized(size)
                    .colored(*color)
                    .glowing(0.5),
            );
        }
    }
}

fn burst(centre: Vec3, icing: Color) -> impl Iterator<Item = Sprinkle> {
    let colors = [icing, WHITE, GOLD, icing, dessert(6).icing, dessert(9).icing];
    colors.into_iter().cycle().take(48).map(move |color| {
        let out = Quat::from_rotation_y(fastrand::f32() * TAU) * Vec3::Z;
        let velocity =
            out * (0.8 + 2.2 * fastrand::f32()) + Vec3::Y * (3.5 + 4.0 * fastrand::f32());
        let position = centre + out * 0.9 + Vec3::Y * 0.5;
        Sprinkle { motion: Ballistic { position, velocity }, color }
    })
}
