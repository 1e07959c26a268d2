//! A thrower's camera.

use macroquad::math::{BVec3, Rect, Vec2, Vec3, vec2};

use crate::games::burst::rules::aim::Stance;
use crate::games::burst::rules::level::Level;
use crate::games::throwing::charge::AXIS_LIMIT;
use crate::stage::camera::{Camera, Ray};
use crate::stage::motion::to_vec3;

const DEGREES: f32 = 45.0;
/// A narrow screen steps back, as a wider lens alone would bend the picture.
const STEP_BACK: f32 = 5.0;
/// For a level that is too wide to be seen at once.
const WIDEST_SPREAD: f32 = 1.4;
/// The floor ring's radius, along the line of sight.
pub const RING_DEPTH: f32 = 0.8;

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
    /// It is as wide as it takes to keep the stacks in view at any aim, and does not zoom. That would
    /// leave them tiny on a tall screen, where an aim to one side loses the other.
    pub fn camera(self, axes: [i16; 2]) -> Camera {
        let Self { level, stance, area, is_still } = self;
        let camera = looking(stance, if is_still { [0; 2] } else { axes }, area);
        let across = if area.h > 1.2 * area.w && !is_still { AXIS_LIMIT / 8 } else { AXIS_LIMIT };
        let extremes =
            [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|[x, y]| [x * across, y * AXIS_LIMIT]);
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

/// Where the line of sight meets the floor. Mostly it meets a stack or a wall first, or passes over
/// one, and then this is at the foot of that.
pub fn floor_point(level: &Level, cubes: impl Iterator<Item = Vec3>, sight: Ray) -> Vec3 {
    let at_depth =
        |z: f32| sight.origin + sight.direction * (z - sight.origin.z) / sight.direction.z;
    let in_line = cubes.filter(|cube| (at_depth(cube.z + 0.5).x - cube.x).abs() < 0.56);
    let foot = in_line.map(|cube| cube.z + 0.5).fold(level.arena.back.to_num(), f32::max);
    let floor = sight.meet_plane(Vec3::ZERO, Vec3::Y).map_or(f32::MIN, |point| point.z);
    let point = at_depth(floor.max(foot + RING_DEPTH));
    let reach = level.arena.half_width.to_num::<f32>() - 0.5;
    Vec3::new(point.x.min(reach).max(-reach), 0.0, point.z)
}

/// `point`, moved across the view until it shows within `room`.
pub fn kept_within(camera: &Camera, point: Vec3, room: Rect) -> Vec3 {
    let place =
        camera.project(point).map(|it| it.min(room.point() + room.size()).max(room.point()));
    let moved = place.and_then(|it| camera.ray(it).meet_plane(point, camera.target - camera.eye));
    moved.unwrap_or(point)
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
    fn the_stacks_stay_in_view_at_any_aim_on_a_wide_screen() {
        let sizes = [(1280.0, 720.0), (844.0, 390.0), (640.0, 720.0)];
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
    fn on_a_tall_screen_the_stacks_fill_most_of_the_width() {
        let Burst { level, stances, .. } = rules(1);
        for area in [Rect::new(0.0, 0.0, 360.0, 640.0), Rect::new(0.0, 0.0, 390.0, 844.0)] {
            let camera = camera(&level, &stances[0], [0; 2], area);
            let across = || stack_corners(&level).map(|it| camera.project(it).unwrap().x / area.w);
            let (left, right) = (across().fold(1.0, f32::min), across().fold(0.0, f32::max));
            assert!(left > 0.0 && right < 1.0 && right - left > 0.7, "{left} to {right}");
        }
    }

    #[test]
    fn the_ring_is_where_the_sight_meets_the_floor_or_at_the_foot_of_what_is_in_the_way() {
        let (Burst { level, stances, .. }, area) = (rules(1), Rect::new(0.0, 0.0, 800.0, 600.0));
        let ring = |up, cubes: &[Vec3]| {
            let camera = camera(&level, &stances[0], [0, up], area);
            let point = floor_point(&level, cubes.iter().copied(), camera.ray(area.center()));
            (point, camera.project(point).unwrap() - area.center())
        };
        assert!(ring(-600, &[]).1.length() < 0.01);
        let (by_wall, offset) = ring(300, &[]);
        assert!((by_wall.z + 13.0 - RING_DEPTH).abs() < 1e-3 && offset.x.abs() < 0.01);
        let cube = Vec3::new(by_wall.x * 0.7, 0.5, -5.0);
        assert!((ring(300, &[cube]).0.z + 4.5 - RING_DEPTH).abs() < 1e-3);
        assert_eq!(ring(300, &[cube + Vec3::X]).0, by_wall);
    }
}
