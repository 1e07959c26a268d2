//! The flash of a hit, and the points that rise from it. They are no part of the match.

use macroquad::color::Color;
use macroquad::math::{Vec3, vec2};

use super::scene::{ArenaScene, ball_color};
use crate::games::burst::rules::components::Thrower;
use crate::games::burst::rules::hits::POINTS_PER_CUBE;
use crate::games::burst::rules::{Burst, Event};
use crate::sim::World;
use crate::stage::camera::Camera;
use crate::stage::motion::{ease_out, to_vec3};
use crate::stage::paint::{Text, centred};
use crate::stage::particles::{Particle, Particles};
use crate::stage::theme::{WHITE, mix, rgb};
use crate::stage::ui::Ui;

const FLASH_SECONDS: f32 = 0.25;
const POINTS_SECONDS: f32 = 0.9;

struct Spark {
    at: Vec3,
    /// The points, if anyone scored, and the scorer's colour.
    score: Option<(i64, Color)>,
}

impl Particle for Spark {
    const LIFETIME: f32 = POINTS_SECONDS;
}

#[derive(Default)]
pub struct Sparks(Particles<Spark>);

impl Sparks {
    pub fn observe(&mut self, rules: &Burst, world: &World, event: &Event) {
        let (at, scorer) = match *event {
            Event::Burst { seat, at } => (at, Thrower::of(world, seat)),
            Event::Blocked { at } => (at, None),
            _ => return,
        };
        self.0.spawn(Spark {
            at: to_vec3(at),
            score: scorer.map(|it| (rules.worth(it.seat, POINTS_PER_CUBE), ball_color(it.color))),
        });
    }

    pub fn advance(&mut self, delta: f32) {
        self.0.advance(delta);
    }

    pub fn add_flashes(&self, scene: &mut ArenaScene) {
        for (spark, progress) in self.0.younger_than(FLASH_SECONDS) {
            scene.add_glow(
                spark.at,
                0.5 + 0.7 * ease_out(progress),
                rgb(0xfff3c4).with_alpha(0.7 * (1.0 - progress)),
            );
        }
    }

    pub fn draw_points(&self, ui: &mut Ui, camera: &Camera) {
        let rise = if ui.comfort.reduces_motion { 0.0 } else { 1.3 };
        for (spark, progress) in self.0.iter() {
            let place = camera.project(spark.at + Vec3::Y * (0.5 + rise * ease_out(progress)));
            if let Some((place, (points, color))) =
                place.filter(|place| camera.area.contains(*place)).zip(spark.score)
            {
                let color = mix(color, WHITE, 0.15).with_alpha((3.0 * (1.0 - progress)).min(1.0));
                let style = Text::new(26.0).color(color).centred().shadowed();
                ui.paint.label(format_args!("+{points}"), centred(place, vec2(100.0, 30.0)), style);
            }
        }
    }
}
