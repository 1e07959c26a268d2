//! The flash of a hit, and the points that rise from it. They are no part of the match.

use macroquad::color::Color;
use macroquad::math::{Vec3, vec2};

use super::scene::{ArenaScene, ball_color};
use crate::games::burst::rules::Happening;
use crate::games::burst::rules::components::Thrower;
use crate::games::burst::rules::hits::POINTS_PER_CUBE;
use crate::sim::World;
use crate::stage::camera::Camera;
use crate::stage::motion::{ease_out, to_vec3};
use crate::stage::paint::{Painter, Text, centred};
use crate::stage::theme::{WHITE, mix, rgb};

const FLASH_SECONDS: f32 = 0.25;
const POINTS_SECONDS: f32 = 0.9;

struct Spark {
    at: Vec3,
    age: f32,
    /// The colour of whoever scored, if anyone did.
    scorer: Option<Color>,
}

#[derive(Default)]
pub struct Sparks(Vec<Spark>);

impl Sparks {
    pub fn observe(&mut self, world: &World, happening: &Happening) {
        let (at, scorer) = match *happening {
            Happening::Burst { seat, at } => (at, Thrower::of(world, seat)),
            Happening::Blocked { at } => (at, None),
            _ => return,
        };
        self.0.push(Spark {
            at: to_vec3(at),
            age: 0.0,
            scorer: scorer.map(|it| ball_color(it.color)),
        });
    }

    pub fn add_flashes(&mut self, scene: &mut ArenaScene, delta: f32) {
        self.0.iter_mut().for_each(|spark| spark.age += delta);
        self.0.retain(|spark| spark.age < POINTS_SECONDS);
        for spark in self.0.iter().filter(|spark| spark.age < FLASH_SECONDS) {
            let progress = spark.age / FLASH_SECONDS;
            scene.add_glow(
                spark.at,
                0.5 + 0.7 * ease_out(progress),
                rgb(0xfff3c4).with_alpha(0.7 * (1.0 - progress)),
            );
        }
    }

    pub fn draw_points(&self, paint: &mut Painter, camera: &Camera) {
        for spark in &self.0 {
            let progress = spark.age / POINTS_SECONDS;
            let place = camera.project(spark.at + Vec3::Y * (0.5 + 1.3 * ease_out(progress)));
            if let Some((place, color)) =
                place.filter(|place| camera.area.contains(*place)).zip(spark.scorer)
            {
                let color = mix(color, WHITE, 0.15).with_alpha((3.0 * (1.0 - progress)).min(1.0));
                let style = Text::new(26.0).color(color).centred().shadowed();
                paint.label(
                    format_args!("+{POINTS_PER_CUBE}"),
                    centred(place, vec2(100.0, 30.0)),
                    style,
                );
            }
        }
    }
}
