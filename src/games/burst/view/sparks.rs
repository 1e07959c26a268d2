//! The flash of a hit, and the points that rise from it. They are no part of the match.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec3, vec2};

use super::scene::{ArenaScene, ball_color};
use crate::games::burst::rules::components::Thrower;
use crate::games::burst::rules::hits::POINTS_PER_CUBE;
use crate::games::burst::rules::{Burst, Event, MAX_THROWERS};
use crate::sim::World;
use crate::stage::camera::Camera;
use crate::stage::motion::{ease_out, to_vec3};
use crate::stage::paint::{Text, centred};
use crate::stage::particles::{Particle, Particles};
use crate::stage::theme::{WHITE, mix, rgb};
use crate::stage::ui::{Layout, Ui};

const POINTS_SECONDS: f32 = 0.9;

struct Flash(Vec3);

impl Particle for Flash {
    const LIFETIME: f32 = 0.25;
}

/// Hits that follow each other closely add up in one label, as several could not be read.
#[derive(Clone, Copy)]
struct Points {
    at: Vec3,
    points: i64,
    color: Color,
    /// Since the first hit and since the last, in seconds.
    age: f32,
    idle: f32,
}

#[derive(Default)]
pub struct Sparks {
    flashes: Particles<Flash>,
    labels: [Option<Points>; MAX_THROWERS],
}

impl Sparks {
    pub fn observe(&mut self, rules: &Burst, world: &World, event: &Event) {
        let (at, scorer) = match *event {
            Event::Burst { seat, at } => (to_vec3(at), Thrower::of(world, seat)),
            Event::Blocked { at } => (to_vec3(at), None),
            _ => return,
        };
        self.flashes.spawn(Flash(at));
        let Some(Thrower { seat, color, .. }) = scorer else { return };
        let fresh = Points { at, points: 0, color: ball_color(color), age: 0.0, idle: 0.0 };
        let label = &mut self.labels[seat.index()];
        let old = label.filter(|label| label.idle < POINTS_SECONDS / 2.0).unwrap_or(fresh);
        let points = old.points + rules.worth(seat, POINTS_PER_CUBE);
        *label = Some(Points { points, idle: 0.0, ..old });
    }

    pub fn advance(&mut self, delta: f32) {
        self.flashes.advance(delta);
        for slot in &mut self.labels {
            let older = slot.map(|it| Points { age: it.age + delta, idle: it.idle + delta, ..it });
            *slot = older.filter(|label| label.idle < POINTS_SECONDS);
        }
    }

    pub fn add_flashes(&self, scene: &mut ArenaScene) {
        for (Flash(at), progress) in self.flashes.iter() {
            let color = rgb(0xfff3c4).with_alpha(0.7 * (1.0 - progress));
            scene.add_glow(*at, 0.5 + 0.7 * ease_out(progress), color);
        }
    }

    pub fn draw_points(&self, ui: &mut Ui, camera: &Camera) {
        let rise = if ui.comfort.reduces_motion { 0.0 } else { 1.3 };
        let mut taken = [Rect::default(); MAX_THROWERS];
        for (index, label) in self.labels.iter().flatten().enumerate() {
            let height = 0.5 + rise * ease_out((label.age / POINTS_SECONDS).min(1.0));
            let place = camera.project(label.at + Vec3::Y * height);
            let Some(place) = place.filter(|it| camera.area.inset(50.0).contains(*it)) else {
                continue;
            };
            let mut area = centred(place, vec2(100.0, 30.0));
            while let Some(other) = taken[..index].iter().find(|other| other.overlaps(&area)) {
                area.y = other.y - area.h - 1.0;
            }
            taken[index] = area;
            let opacity = (3.0 * (1.0 - label.idle / POINTS_SECONDS)).min(1.0);
            let color = mix(label.color, WHITE, 0.15).with_alpha(opacity);
            let style = Text::new(26.0).color(color).centred().shadowed();
            ui.paint.label(format_args!("+{}", label.points), area, style);
        }
    }
}
