//! The cameras. A thrower's stands still while the crosshair moves, and glides from stop to stop.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};

use super::scenery::extent;
use super::things::{to_f32, to_vec3};
use crate::games::topple::rules::Topple;
use crate::games::topple::rules::aim::Stance;
use crate::sim::Seat;
use crate::stage::camera::Camera;

/// Nothing comes nearer than the ball in hand.
const NEAR: f32 = 2.0;
/// The tangent of half the view. Any narrower would leave that ball out.
const LEAST_SPREAD: f32 = 0.4;

/// The narrowest camera that shows all of `points`.
fn showing(eye: Vec3, target: Vec3, area: Rect, points: impl Iterator<Item = Vec3>) -> Camera {
    let camera = Camera { near: NEAR, ..Camera::new(eye, target, 45.0, area) };
    let spread = points.map(|point| camera.spread_to_show(point)).fold(0.0, f32::max);
    Camera { spread: spread * 1.03, ..camera }
}

pub fn of_thrower(rules: &Topple, seat: Seat, stop: u8, area: Rect) -> Camera {
    let stance = rules.field.stance(seat, stop);
    let (eye, look, [across, up]) =
        (to_vec3(stance.eye), to_vec3(stance.look), stance.reach.map(to_vec3));
    let window = [across + up, across - up, -across + up, -across - up].map(|it| look + it);
    let Some(home) = rules.field.castles.get(seat.index()) else {
        let camera = showing(eye, look, area, window.into_iter());
        return Camera { spread: camera.spread.max(LEAST_SPREAD), ..camera };
    };
    // One's own castle is at the foot of the view.
    let home = to_vec3(home.position) + Vec3::Y * to_f32(rules.field.height) * 0.6;
    let between = ((look + up - eye).normalize() + (home - eye).normalize()).normalize();
    showing(eye, eye + between * eye.distance(look), area, window.into_iter().chain([home]))
}

/// The whole field, from this bearing and this far above the horizon, in radians.
pub fn overview(rules: &Topple, [bearing, pitch]: [f32; 2], area: Rect) -> Camera {
    let ((centre, reach, eyes), height) = (extent(rules), to_f32(rules.field.height));
    let (target, turn) = (centre + Vec3::Y * height * 0.35, Quat::from_rotation_y(bearing));
    let eye = target + turn * vec3(0.0, pitch.tan(), 1.0) * (eyes + 3.0);
    // From close by, a ring is widest in front of its middle.
    let rim = [Vec3::X, Vec3::NEG_X, vec3(0.8, 0.0, 0.6), Vec3::Z]
        .map(|way| centre + turn * way * (reach + 1.0));
    showing(eye, target, area, rim.into_iter().chain([centre + Vec3::Y * (height + 1.0)]))
}

/// The way that a camera faces, and its place from its target: out along the ground, and up.
pub fn orbit(camera: &Camera) -> (f32, Vec2) {
    let back = camera.eye - camera.target;
    (back.x.atan2(back.z), vec2(back.with_y(0.0).length(), back.y))
}

/// A share of the way round to `goal`, so that it never cuts through the tower.
pub fn glide(from: &Camera, goal: &Camera, share: f32) -> Camera {
    let ((bearing, place), (goal_bearing, goal_place)) = (orbit(from), orbit(goal));
    let turn = (goal_bearing - bearing + PI).rem_euclid(TAU) - PI;
    if turn.abs() < 1e-4 {
        return *goal;
    }
    let (target, place) = (from.target.lerp(goal.target, share), place.lerp(goal_place, share));
    let eye = target + Quat::from_rotation_y(bearing + turn * share) * vec3(0.0, place.y, place.x);
    Camera { eye, target, spread: from.spread + (goal.spread - from.spread) * share, ..*goal }
}

/// Where a puzzle's held ball is. It goes along with a camera that is still gliding.
pub fn hand(camera: &Camera, stance: &Stance) -> Vec3 {
    let back = to_vec3(stance.eye - stance.look);
    camera.eye
        + Quat::from_rotation_y(orbit(camera).0 - back.x.atan2(back.z))
            * to_vec3(stance.hand - stance.eye)
}

/// The aim that puts the crosshair under the mouse, where the limits are −1 and 1.
pub fn aim_at(camera: &Camera, stance: &Stance, mouse: Vec2) -> Vec2 {
    let (look, reach) = (to_vec3(stance.look), stance.reach.map(to_vec3));
    let point = camera.ray(mouse).meet_plane(look, reach[0].cross(reach[1])).unwrap_or(look);
    reach.map(|axis| (point - look).dot(axis) / axis.length_squared()).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::throwing::charge::AXIS_LIMIT;
    use crate::games::topple::tests::{castle, puzzle};

    #[test]
    fn the_crosshair_stays_in_view_and_under_the_mouse() {
        for setup in [puzzle(0), puzzle(39), castle(40, 2), castle(45, 4)] {
            let rules = Topple::new(&setup).unwrap();
            let (seat, stop) = (setup.seats().last().unwrap(), rules.field.stops() - 1);
            let stance = rules.field.stance(seat, stop);
            for area in [Rect::new(0.0, 0.0, 360.0, 640.0), Rect::new(0.0, 320.0, 844.0, 390.0)] {
                let camera = of_thrower(&rules, seat, stop, area);
                for axes in [[AXIS_LIMIT; 2], [-AXIS_LIMIT; 2], [300, -700]] {
                    let crosshair = camera.project(to_vec3(stance.point(axes))).unwrap();
                    let aim = aim_at(&camera, &stance, crosshair) * f32::from(AXIS_LIMIT);
                    assert!(
                        area.contains(crosshair) && aim.distance(axes.map(f32::from).into()) < 2.0
                    );
                }
            }
        }
    }
}
