//! A thrower's camera.

use macroquad::math::{BVec3, Rect, Vec2, Vec3, vec2};

use crate::games::burst::rules::aim::{AXIS_LIMIT, Stance};
use crate::games::burst::rules::level::Level;
use crate::stage::camera::Camera;
use crate::stage::motion::to_vec3;

const DEGREES: f32 = 45.0;
/// A narrow screen steps back, as a wider lens alone would bend the picture.
const STEP_BACK: f32 = 5.0;
/// For a level that is too wide to be seen at once.
const WIDEST_SPREAD: f32 = 1.4;

fn looking(stance: &Stance, axes: [i16; 2], area: Rect) -> Camera {
    let sight = stance.sight(axes);
    let (eye, target) = (to_vec3(sight.eye), to_vec3(sight.target));
    // Along the line of sight, so that the crosshair stays true.
    let step_back = (1.2 - area.w / area.h).clamp(0.0, 0.7) * STEP_BACK;
    Camera::new(eye + (eye - target).normalize() * step_back, target, DEGREES, area)
}

fn stack_corners(level: &Level) -> impl Iterator<Item = Vec3> {
    level.stacks.iter().flat_map(|stack| {
        let (low, high) = stack.bounds();
        let pick = |corner: u8| BVec3::new(corner & 1 == 0, corner & 2 == 0, corner & 4 == 0);
        (0..8).map(move |corner| Vec3::select(pick(corner), to_vec3(low), to_vec3(high)))
    })
}

/// How one pane shows the arena.
#[derive(Clone, Copy)]
pub struct Lens<'a> {
    pub level: &'a Level,
    pub stance: &'a Stance,
    pub area: Rect,
    /// For reduced motion: the camera stands still, and the crosshair moves instead.
    pub is_still: bool,
}

impl Lens<'_> {
    /// It is as wide as it takes to keep the stacks in view at any aim, and does not zoom.
    pub fn camera(self, axes: [i16; 2]) -> Camera {
        let Self { level, stance, area, is_still } = self;
        let camera = looking(stance, if is_still { [0; 2] } else { axes }, area);
        let extremes =
            [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|signs| signs.map(|sign| sign * AXIS_LIMIT));
        let needs = extremes.into_iter().flat_map(|axes| {
            let viewer = if is_still { camera } else { looking(stance, axes, area) };
            let points = stack_corners(level).chain([to_vec3(stance.sight(axes).target)]);
            points.map(move |point| viewer.spread_to_show(point))
        });
        Camera { spread: needs.fold(camera.spread, f32::max).min(WIDEST_SPREAD), ..camera }
    }

    pub fn crosshair(self, camera: &Camera, axes: [i16; 2]) -> Vec2 {
        let target = camera.project(to_vec3(self.stance.sight(axes).target));
        target.filter(|_| self.is_still).unwrap_or(self.area.center())
    }

    /// The aim for a place of the mouse, where the limits are −1 and 1. With a still camera it
    /// puts the crosshair under the mouse.
    pub fn aim_at(self, mouse: Vec2) -> Vec2 {
        if !self.is_still {
            return (mouse - self.area.center()) / (self.area.size() * 0.45) * vec2(1.0, -1.0);
        }
        let [middle, corner] = [0, AXIS_LIMIT].map(|it| to_vec3(self.stance.sight([it; 2]).target));
        let point = self.camera([0; 2]).ray(mouse).meet_plane(middle, Vec3::Z).unwrap_or(middle);
        (point - middle).truncate() / (corner - middle).truncate()
    }
}

/// Where the line through the crosshair meets the floor, if it does within the walls.
pub fn floor_point(level: &Level, camera: &Camera, crosshair: Vec2) -> Option<Vec3> {
    let point = camera.ray(crosshair).meet_plane(Vec3::ZERO, Vec3::Y)?;
    let is_inside = point.x.abs() < level.arena.half_width.to_num::<f32>()
        && point.z > level.arena.back.to_num::<f32>();
    is_inside.then_some(point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::burst::GAME;
    use crate::games::burst::rules::Burst;
    use crate::sim::Player;

    fn rules(seats: usize) -> Burst {
        Burst::new(&GAME.built_in_levels().setup(0, vec![Player::default(); seats], 0).unwrap())
            .unwrap()
    }

    fn camera(level: &Level, stance: &Stance, axes: [i16; 2], area: Rect) -> Camera {
        Lens { level, stance, area, is_still: false }.camera(axes)
    }

    #[test]
    fn a_still_camera_keeps_the_crosshair_in_view_and_under_the_mouse() {
        let Burst { level, stances, .. } = rules(2);
        for area in [Rect::new(0.0, 0.0, 360.0, 640.0), Rect::new(0.0, 320.0, 844.0, 390.0)] {
            let lens = Lens { level: &level, stance: &stances[1], area, is_still: true };
            for axes in [[AXIS_LIMIT; 2], [-AXIS_LIMIT; 2], [300, -700]] {
                let camera = lens.camera(axes);
                assert_eq!(camera.view_projection(), lens.camera([0; 2]).view_projection());
                let crosshair = lens.crosshair(&camera, axes);
                assert!(
                    crosshair.clamp(area.point(), area.point() + area.size()).distance(crosshair)
                        < 1.0
                );
                let aim = lens.aim_at(crosshair) * f32::from(AXIS_LIMIT);
                assert!(aim.distance(axes.map(f32::from).into()) < 2.0, "{aim} for {axes:?}");
            }
        }
    }

    #[test]
    fn the_stacks_stay_in_view_at_any_aim_on_any_screen() {
        let sizes =
            [(1280.0, 720.0), (360.0, 640.0), (390.0, 844.0), (844.0, 390.0), (640.0, 720.0)];
        for Burst { level, stances, .. } in [rules(1), rules(2)] {
            for (stance, (width, height)) in
                stances.iter().flat_map(|it| sizes.map(|size| (it, size)))
            {
                for step in 0..25 {
                    let (axes, area) = (
                        [step % 5, step / 5].map(|it| (it - 2) * 512),
                        Rect::new(0.0, 0.0, width, height),
                    );
                    let camera = camera(&level, stance, axes, area);
                    let with_slack = Rect::new(-1.0, -1.0, width + 2.0, height + 2.0);
                    for corner in stack_corners(&level) {
                        assert!(
                            with_slack.contains(camera.project(corner).unwrap()),
                            "{axes:?} in {area:?}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn the_ring_lies_under_the_crosshair_and_hides_when_the_ray_misses_the_floor() {
        let (Burst { level, stances, .. }, area) = (rules(1), Rect::new(0.0, 0.0, 800.0, 600.0));
        let low = camera(&level, &stances[0], [300, -600], area);
        let ring = floor_point(&level, &low, area.center()).unwrap();
        assert!(ring.y.abs() < 1e-4 && low.project(ring).unwrap().distance(area.center()) < 0.01);
        for up in [300, AXIS_LIMIT] {
            assert_eq!(
                floor_point(&level, &camera(&level, &stances[0], [0, up], area), area.center()),
                None
            );
        }
    }
}
