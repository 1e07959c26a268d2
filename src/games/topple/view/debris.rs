//! Dust, splinters, flashes and the shake of the camera. They are no part of the match.

use macroquad::color::Color;
use macroquad::math::{Quat, Vec3, vec3};

use super::models::gem_color;
use super::things::{to_f32, to_vec3};
use crate::games::topple::rules::Event;
use crate::games::topple::rules::effects::BLAST_RADIUS;
use crate::games::topple::rules::kinds::UNIT_MASS;
use crate::physics::Real;
use crate::stage::mesh::Mesh;
use crate::stage::motion::{approach, ease_out};
use crate::stage::particles::{Ballistic, Particle, Particles};
use crate::stage::render::{Instance, Model, Scene, Surface};
use crate::stage::theme::{CORAL, WHITE, rgb};

/// Each is drawn over the last, which a cheap phone pays for.
const MAX_PUFFS: usize = 40;

/// How hard a knock is, from 0 to 1.
pub fn force(speed: Real, mass: u32) -> f32 {
    (to_f32(speed) * (mass as f32 / UNIT_MASS as f32).sqrt() / 16.0).min(1.0)
}

struct Puff {
    at: Vec3,
    drift: Vec3,
    radius: f32,
    color: Color,
}

impl Particle for Puff {
    const LIFETIME: f32 = 0.8;
}

struct Flash {
    at: Vec3,
    radius: f32,
    color: Color,
}

impl Particle for Flash {
    const LIFETIME: f32 = 0.4;
}

struct Shard(Ballistic, Color);

impl Particle for Shard {
    const LIFETIME: f32 = 1.0;

    fn advance(&mut self, seconds: f32) {
        self.0.advance(seconds, 12.0, 0.05);
    }
}

pub struct Debris {
    puffs: Particles<Puff>,
    flashes: Particles<Flash>,
    shards: Particles<Shard>,
    rng: fastrand::Rng,
    dust: Color,
    tremor: f32,
    puff: Model,
    shard: Model,
}

impl Debris {
    pub fn new(scene: &mut Scene, dust: Color) -> Self {
        let (puffs, flashes, shards) = Default::default();
        let puff = scene.add_model(&Mesh::sphere(10), Surface::Glass);
        let shard = scene.add_model(&Mesh::sphere(3).faceted(), Surface::Glass);
        let rng = fastrand::Rng::with_seed(1);
        Self { puffs, flashes, shards, rng, dust, tremor: 0.0, puff, shard }
    }

    fn stray(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.rng.f32() * 2.0 - 1.0))
    }

    fn raise(&mut self, at: Vec3, count: usize, radius: f32, color: Color) {
        for _ in 0..count.min(MAX_PUFFS - self.puffs.iter().count()) {
            let drift = (self.stray() * vec3(1.6, 0.3, 1.6) + Vec3::Y * 0.6) * radius;
            self.puffs.spawn(Puff { at, drift, radius, color });
        }
    }

    fn scatter(&mut self, at: Vec3, extent: Vec3, speed: f32, color: Color) {
        for _ in 0..16 {
            let (position, velocity) =
                (at + self.stray() * extent, (self.stray() + Vec3::Y) * speed);
            self.shards.spawn(Shard(Ballistic { position, velocity }, color));
        }
    }

    pub fn observe(&mut self, event: &Event) {
        let mut flash =
            |at, radius, color| self.flashes.spawn(Flash { at: to_vec3(at), radius, color });
        match *event {
            Event::Knock { at, speed, mass, is_on_ground, kind } => {
                let force = force(speed, mass);
                let count = if is_on_ground { force * 6.0 } else { force * 3.0 };
                self.raise(to_vec3(at), count as usize, 0.25 + 0.45 * force, self.dust);
                self.tremor = self.tremor.max(kind.map_or(0.0, |_| 0.5 * force * force));
            }
            Event::Shattered { at, extent } => {
                self.scatter(to_vec3(at), to_vec3(extent), 2.0, rgb(0xd6f6ff));
            }
            Event::Exploded { at } => {
                flash(at, to_f32(BLAST_RADIUS) * 0.7, rgb(0xff9a2e));
                flash(at, to_f32(BLAST_RADIUS) * 0.4, rgb(0xfff3b0));
                self.raise(to_vec3(at), 7, 1.1, rgb(0x5a5566));
                self.scatter(to_vec3(at), Vec3::splat(0.3), 6.0, rgb(0xffc531));
                self.tremor = 1.0;
            }
            Event::GemDown { at, owner, .. } => {
                flash(at, 1.4, gem_color(owner));
                self.scatter(to_vec3(at), Vec3::splat(0.3), 3.2, gem_color(owner));
            }
            Event::PenaltyDown { at } => flash(at, 2.4, CORAL),
            Event::BallGone { at } => self.raise(to_vec3(at), 3, 0.4, WHITE),
            Event::Thrown { .. } | Event::RoundBegan | Event::Decided(_) => {}
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.puffs.advance(seconds);
        self.flashes.advance(seconds);
        self.shards.advance(seconds);
        self.tremor *= 1.0 - approach(9.0, seconds);
    }

    pub fn clear(&mut self) {
        self.advance(60.0);
    }

    /// How far the view is shaken, as a share of its height.
    pub fn shake(&self, time: f32) -> Vec3 {
        let size = if self.tremor > 0.01 { 0.012 * self.tremor } else { 0.0 };
        vec3((time * 67.0).sin(), (time * 83.0).cos(), (time * 59.0).cos()) * size
    }

    /// A ball of light.
    pub fn add_glow(&self, scene: &mut Scene, at: Vec3, radius: f32, color: Color) {
        scene.place(self.puff, Instance::at(at).sized(radius).colored(color).glowing(1.0));
    }

    /// With reduced motion a flash stands still, and nothing else shows.
    pub fn add_to(&self, scene: &mut Scene, is_calm: bool) {
        for (&Flash { at, radius, color }, progress) in self.flashes.iter() {
            let grown = if is_calm { 0.7 } else { 0.3 + 0.7 * ease_out(progress) };
            self.add_glow(scene, at, radius * grown, color.with_alpha(0.7 * (1.0 - progress)));
        }
        if is_calm {
            return;
        }
        for (&Puff { at, drift, radius, color }, progress) in self.puffs.iter() {
            let (grown, color) = (ease_out(progress), color.with_alpha(0.5 * (1.0 - progress)));
            self.add_glow(scene, at + drift * grown, radius * (0.4 + 0.6 * grown), color);
        }
        for (Shard(flight, color), progress) in self.shards.iter() {
            let turn = Quat::from_scaled_axis(flight.position * 3.0);
            let shard = Instance::at(flight.position).sized(0.17 * (1.01 - progress * progress));
            scene.place(self.shard, shard.rotated(turn).colored(*color).glowing(0.7));
        }
    }
}
