//! The view of the cube. The camera and the sun stay put and the cube turns, so whichever face is
//! looked at is lit from above.

use std::f32::consts::FRAC_PI_2;

use macroquad::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};

use super::space::{self, Footing};
use crate::games::walker::rules::grid::{Dir, Face};
use crate::stage::camera::{Camera, Ray};
use crate::stage::motion::approach;

/// At rest the camera looks down on one face, and sees two of its neighbours.
const ELEVATION: f32 = 0.84;
/// From here, units in a crowd hide less of each other and of the tiles between them.
const STEEP_ELEVATION: f32 = 1.06;
const YAW: f32 = -0.46;
const ZOOM_RANGE: [f32; 2] = [0.7, 3.0];
const SMALLEST_TILE: f32 = 31.0;
const RADIANS_PER_UNIT_DRAGGED: f32 = 0.008;

fn towards_eye(elevation: f32) -> Vec3 {
    vec3(0.0, elevation.sin(), elevation.cos())
}

pub struct Orbit {
    /// From the cube's own space to the camera's.
    pub turn: Quat,
    goal: Quat,
    to_eye: Vec3,
    zoom: f32,
    zoom_goal: f32,
    /// What the view closes in on when zoomed.
    focus: Vec3,
    /// Of the ball that holds the cube and what stands on it.
    pub radius: f32,
    pub camera: Camera,
}

impl Orbit {
    pub fn new(size: u8, face: Face) -> Self {
        let (turn, radius) = (Quat::from_rotation_y(YAW), f32::from(size) * 0.76 + 0.75);
        let to_eye = towards_eye(ELEVATION);
        let camera = Camera::new(to_eye * radius * 5.0, Vec3::ZERO, 24.0, Rect::default());
        let (zoom, zoom_goal, focus) = (1.0, 1.0, Vec3::ZERO);
        let mut orbit = Self { turn, goal: turn, to_eye, zoom, zoom_goal, focus, radius, camera };
        orbit.put_on_top(face);
        Self { turn: orbit.goal, ..orbit }
    }

    pub fn steep(self) -> Self {
        Self { to_eye: towards_eye(STEEP_ELEVATION), radius: self.radius - 0.3, ..self }
    }

    fn screen_up(&self) -> Vec3 {
        self.to_eye.cross(Vec3::X)
    }

    /// Starts small and turned aside, so that a level spins into view.
    pub fn arriving(self) -> Self {
        Self { turn: Quat::from_rotation_y(1.6) * self.turn, zoom: 0.3, ..self }
    }

    /// Of the four ways to have a face on top, it takes the shortest turn.
    pub fn put_on_top(&mut self, face: Face) {
        let rests = Dir::ALL.map(|dir| {
            let stance = space::upright(space::normal(face), space::along(face, dir));
            Quat::from_rotation_y(YAW) * stance.inverse()
        });
        let nearness = |rest: &Quat| rest.dot(self.goal).abs();
        let nearest = rests.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        self.goal = nearest.unwrap_or(self.goal);
    }

    /// Turns only if the face is hard to see.
    pub fn reveal(&mut self, face: Face) {
        if (self.goal * space::normal(face)).dot(self.to_eye) < 0.4 {
            self.put_on_top(face);
        }
    }

    pub fn quarter_turn(&mut self, sign: f32) {
        self.goal = Quat::from_rotation_y(sign * FRAC_PI_2) * self.goal;
    }

    pub fn drag(&mut self, moved: Vec2) {
        let axis = (self.screen_up() * moved.x + Vec3::X * moved.y) * RADIANS_PER_UNIT_DRAGGED;
        self.turn = (Quat::from_scaled_axis(axis) * self.turn).normalize();
        self.goal = self.turn;
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom_goal = (self.zoom_goal * factor).clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]);
    }

    /// Moves on by `seconds`, and fits the cube into the `free` part of the screen.
    pub fn update(&mut self, seconds: f32, focus: Option<Vec3>, screen: Rect, free: Rect) {
        self.turn = self.turn.slerp(self.goal, approach(6.0, seconds)).normalize();
        self.zoom += (self.zoom_goal - self.zoom) * approach(7.0, seconds);
        self.focus = self.focus.lerp(focus.unwrap_or(self.focus), approach(4.0, seconds));

        let fitted = 2.0 * self.radius / free.size().min_element().max(1.0);
        // On a phone a large cube would have tiles too small to tap, so it overflows a little.
        let zoom = self.zoom * (fitted * SMALLEST_TILE).clamp(1.0, 1.3);
        let per_unit = fitted / zoom;
        // Those who stand on top need headroom.
        let aside = (screen.center() - free.center()) * per_unit - vec2(0.0, 0.25);
        let target = self.turn * self.focus * (1.0 - 1.0 / zoom).max(0.0) + Vec3::X * aside.x
            - self.screen_up() * aside.y;
        let distance = 5.0 * self.radius;
        let (eye, spread) = (target + self.to_eye * distance, per_unit * screen.h / 2.0 / distance);
        self.camera =
            Camera { eye, target, spread, area: screen, near: 2.0 * self.radius, ..self.camera };
    }

    /// In the cube's space, from its middle towards the viewer.
    pub fn viewer(&self) -> Vec3 {
        self.turn.inverse() * self.to_eye
    }

    /// In the cube's space, the way to the bottom of the screen.
    pub fn downward(&self) -> Vec3 {
        self.turn.inverse() * -self.screen_up()
    }

    pub fn project(&self, point: Vec3) -> Vec2 {
        self.camera.project(self.turn * point).unwrap_or_default()
    }

    /// How wide a tile looks.
    pub fn tile_width(&self) -> f32 {
        self.camera.units_per_length()
    }

    pub fn sees(&self, footing: Footing) -> bool {
        let to_eye = (self.camera.eye - self.turn * footing.point).normalize();
        to_eye.dot(self.turn * footing.up) > 0.03
    }

    pub fn ray(&self, screen: Vec2) -> Ray {
        let (ray, back) = (self.camera.ray(screen), self.turn.inverse());
        Ray { origin: back * ray.origin, direction: back * ray.direction }
    }

    /// Which way a direction will point on the screen, once the cube has stopped turning.
    pub fn on_screen(&self, face: Face, dir: Dir) -> Vec2 {
        let seen = self.goal * space::along(face, dir);
        vec2(seen.x, -seen.dot(self.screen_up())).normalize_or_zero()
    }
}

/// The direction for a key that points `wanted` on the screen. The four keys are fitted to the
/// four directions together, so no two of them ever agree.
pub fn dir_for_key(wanted: Vec2, on_screen: impl Fn(Dir) -> Vec2) -> Dir {
    let fit = |dir: &Dir| {
        let to_its_left = Dir::ALL[(*dir as usize + 1) % 4];
        on_screen(*dir).dot(wanted) - on_screen(to_its_left).dot(wanted.perp())
    };
    Dir::ALL.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(Dir::PlusU)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::walker::rules::grid::Grid;

    #[test]
    fn each_key_moves_its_own_way_on_the_screen_on_every_face() {
        let (grid, screen) = (Grid::of_size(5), Rect::new(0.0, 0.0, 800.0, 600.0));
        let mut orbit = Orbit::new(5, Face::Top);
        for face in Face::ALL.into_iter().flat_map(|face| [face; 4]) {
            orbit.quarter_turn(1.0);
            orbit.put_on_top(face);
            orbit.update(60.0, None, screen, screen);
            let (middle, seen) =
                (grid.tile(face, 0, 0), |tile| orbit.project(Footing::ground(grid, tile).point));
            for key in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let dir = dir_for_key(key, |dir| orbit.on_screen(face, dir));
                let moved = seen(grid.step(middle, dir).tile) - seen(middle);
                assert!(moved.normalize().dot(key) > 0.75, "{face} {key}");
            }
        }
    }
}
