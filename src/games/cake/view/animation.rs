//! Slices ease towards their places in the world. Nothing waits for them to arrive, so no animation
//! can delay a move, and an undo or a rollback only changes where they are heading.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3};

use super::desserts::{UNSEEN, dessert};
use super::layout::Grid;
use super::pose::{Pose, Spot};
use super::scene::TableScene;
use crate::games::cake::rules::board::{Board, Kind};
use crate::games::cake::rules::components::{FaceDown, Place, Slice};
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
/// How long after a chapter's last cake its celebration begins, and then each plate's part in it.
const PARTY_START: f32 = 0.9;
const PARTY_STEP: f32 = 0.11;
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
    /// How far each plate's lid has lifted, from 0 to 1.
    lids: Vec<f32>,
    /// For how long the celebration has run.
    party: f32,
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
        // Cakes that leave together go one after another.
        let age = -0.25 * self.servings.iter().filter(|other| other.age <= 0.0).count() as f32;
        self.servings.push(Serving { kind, plate, slices: slices.collect(), age });
    }

    /// Takes each slice's place from the world. Returns a plate on which a slice has turned face up.
    pub fn follow(&mut self, world: &World, table: u8, grid: &Grid, board: &Board) -> Option<u8> {
        self.sprites.values_mut().for_each(|sprite| sprite.is_present = false);
        let mut uncovered = None;
        for (&id, slice, place, face_down) in
            &mut world.ecs.query::<(&Id, &Slice, &Place, Option<&FaceDown>)>()
        {
            let &Place { plate, slot, .. } = place;
            if place.table == table {
                let kind = face_down.map_or(slice.kind, |_| UNSEEN);
                let mut pose = Pose::on_top(Spot::of(grid, board, plate), slot, 0.5);
                pose.position.y += 1.5;
                let arrival = Sprite { kind, plate, slot, pose, flight: None, is_present: true };
                let sprite = self.sprites.entry(id).or_insert(arrival);
                if std::mem::replace(&mut sprite.kind, kind) != kind {
                    (sprite.flight, uncovered) = (Some((sprite.pose, 0.0)), Some(plate));
                }
                sprite.is_present = true;
                sprite.send_to(plate, slot);
            }
        }
        self.sprites.retain(|_, sprite| sprite.is_present);
        uncovered
    }

    /// Returns a plate whose lid has just begun to lift.
    pub fn show_lids(
        &mut self,
        scene: &mut TableScene,
        grid: &Grid,
        board: &Board,
        seconds: f32,
    ) -> Option<u8> {
        let is_off = |plate: usize| board.rules[plate].lid == 0;
        self.lids
            .extend((self.lids.len()..board.rules.len()).map(|plate| f32::from(is_off(plate))));
        let (step, mut opened) = (if self.is_calm { 1.0 } else { seconds * 1.1 }, None);
        for (plate, lifted) in grid.plates().zip(&mut self.lids) {
            let is_off = is_off(plate.into());
            opened = opened.or((is_off && *lifted == 0.0).then_some(plate));
            *lifted = (*lifted + if is_off { step } else { -3.0 * step }).clamp(0.0, 1.0);
            if *lifted < 1.0 {
                scene.add_dome(Spot::of(grid, board, plate), *lifted * *lifted);
            }
        }
        opened
    }

    /// With a `cake`, a whole one springs up on each plate in turn. Returns whether that begins now.
    pub fn celebrate(
        &mut self,
        scene: &mut TableScene,
        grid: &Grid,
        board: &Board,
        cake: Option<Kind>,
        seconds: f32,
    ) -> bool {
        let before = self.party;
        self.party = cake.map_or(0.0, |_| before + seconds);
        for (plate, kind) in grid.plates().filter_map(|plate| Some((plate, cake?))) {
            let (start, spot) =
                (PARTY_START + PARTY_STEP * f32::from(plate), Spot::of(grid, board, plate));
            let age = self.party - start;
            if age > 0.0 && self.is_calm {
                scene.add_whole_cake(kind, spot, 0.0, 0.0);
            } else if age > 0.0 {
                let (grown, hop) =
                    (ease_out(age * 3.0), (age.min(3.0) / 3.0 * 2.0 * TAU).sin().abs());
                let spot = Spot {
                    centre: spot.centre + Vec3::Y * 0.5 * hop,
                    size: grown.max(0.01),
                    ..spot
                };
                scene.add_whole_cake(kind, spot, TAU * ease_out(age / 3.0), 0.15);
                if before <= start {
                    burst(spot.centre, dessert(kind).icing).for_each(|it| self.sprinkles.spawn(it));
                }
            }
        }
        before <= PARTY_START && self.party > PARTY_START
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
            let (spot, slot) = (Spot::of(grid, board, sprite.plate), sprite.slot);
            let is_on_top = board.is_on_top(sprite.plate, slot);
            let goal = match lifted.filter(|lifted| is_on_top && lifted.plate == sprite.plate) {
                Some(Lifted { over, .. }) => {
                    let centre = over.unwrap_or(spot.centre) + Vec3::Y * LIFT;
                    Pose::on_top(Spot { centre, ..spot }, slot, 0.24)
                }
                None if board.is_whole_cake(sprite.plate) => Pose::in_whole_cake(spot, slot),
                None if is_on_top => Pose::on_top(spot, slot, 0.15),
                None => Pose::buried(spot, slot),
            };
            sprite.chase(goal, seconds, self.is_calm);
            let mut pose = sprite.pose;
            if is_on_top && sprite.plate == self.shaking.0 && !self.is_calm {
                pose.position.x += 0.6 * self.shaking.1 * (self.shaking.1 * 52.0).sin();
            }
            scene.add_slice(sprite.kind, pose, 0.0);
        }
        self.show_servings(scene, grid, board, seconds);
        self.show_sprinkles(scene, seconds);
    }

    fn show_servings(&mut self, scene: &mut TableScene, grid: &Grid, board: &Board, seconds: f32) {
        for serving in &mut self.servings {
            let (centre, was_whole) = (grid.centre(serving.plate), serving.age >= FUSING);
            let spot = Spot::of(grid, board, serving.plate);
            serving.age += seconds;
            if serving.age < FUSING {
                for sprite in &mut serving.slices {
                    sprite.chase(Pose::in_whole_cake(spot, sprite.slot), seconds, self.is_calm);
                    scene.add_slice(sprite.kind, sprite.pose, 0.0);
                }
                continue;
            }
            let share = ((serving.age - FUSING) / SERVING).min(1.0);
            if self.is_calm {
                scene.add_whole_cake(serving.kind, spot, 0.0, 0.6 * share);
                continue;
            }
            if !was_whole {
                burst(centre, dessert(serving.kind).icing).for_each(|it| self.sprinkles.spawn(it));
            }
            let size = (1.0 + 0.25 * ease_out(share * 4.0)) * (1.0 - share.powi(6));
            let at = centre + Vec3::Y * 1.5 * ease_out(share);
            scene.add_whole_cake(
                serving.kind,
                Spot { centre: at, size: size.max(0.01), ..spot },
                3.0 * share * share,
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
