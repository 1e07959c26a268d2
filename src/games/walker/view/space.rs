//! Where tiles and the things on them are in space. A tile is one unit wide.

use std::f32::consts::PI;

use macroquad::math::{IVec3, Mat3, Quat, Vec3};

use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::Activity;
use crate::games::walker::rules::grid::{Dir, Face, Grid, Tile};
use crate::games::walker::rules::movement::hop_ticks;
use crate::stage::camera::Ray;

/// Crates, trees and rocks are all this tall, so a rogue can stand on any.
pub const CUBE_HEIGHT: f32 = 0.68;

pub fn normal(face: Face) -> Vec3 {
    IVec3::from(face.normal()).as_vec3()
}

pub fn along(face: Face, dir: Dir) -> Vec3 {
    IVec3::from(face.along(dir)).as_vec3()
}

/// Turns a model, which stands on y and looks along z, to stand on `up` and look `ahead`.
pub fn upright(up: Vec3, ahead: Vec3) -> Quat {
    let ahead = ahead.reject_from(up).try_normalize().unwrap_or(up.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(up.cross(ahead), up, ahead))
}

/// A point, and which way is up there.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub point: Vec3,
    pub up: Vec3,
}

impl Footing {
    pub fn ground(grid: &Grid, tile: Tile) -> Self {
        Self { point: IVec3::from(grid.centre(tile)).as_vec3() / 2.0, up: normal(grid.face(tile)) }
    }

    /// On the ground, or on the cube that is there.
    pub fn top(board: &Board, tile: Tile) -> Self {
        let height = if board.cell(tile).has_cube { CUBE_HEIGHT } else { 0.0 };
        Self::ground(board.grid, tile).raised(height)
    }

    pub fn raised(self, height: f32) -> Self {
        Self { point: self.point + self.up * height, ..self }
    }

    /// Square with the tiles.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_arc(Vec3::Y, self.up)
    }

    /// Part of the way to a neighbouring tile. Over an edge it swings round the corner.
    pub fn towards(self, to: Self, progress: f32) -> Self {
        let up = self.up.lerp(to.up, progress).normalize();
        let swing = (1.0 - self.up.dot(to.up)) * 0.38 * (progress * PI).sin();
        Self { point: self.point.lerp(to.point, progress) + up * swing, up }
    }

    /// The point `distance` tiles along a path of at least one footing.
    pub fn on_path(path: &[Self], distance: f32) -> Self {
        let at = |index: usize| path[index.min(path.len() - 1)];
        at(distance as usize).towards(at(distance as usize + 1), distance.fract())
    }
}

/// Whether the line from `point` to `eye` passes through a cube about the origin.
pub fn is_behind_cube(point: Vec3, eye: Vec3, half_size: f32) -> bool {
    let [low, high] = [-half_size, half_size].map(|plane| (plane - point) / (eye - point));
    low.min(high).max_element().max(0.0) < low.max(high).min_element()
}

/// The tile that a hop is bound for, and how far along it is.
pub fn hop(grid: &Grid, from: Tile, activity: &Activity, blend: f32) -> Option<(Tile, f32)> {
    let Activity::Hopping { journey, ticks } = activity else { return None };
    let to = journey.route[0];
    Some((to, (f32::from(*ticks) + blend) / f32::from(hop_ticks(grid, from, to))))
}

/// The tile that a ray points at. Whatever stands on a tile counts as part of it.
pub fn pick(board: &Board, ray: Ray) -> Option<Tile> {
    let hits = board.grid.tiles().flat_map(|tile| {
        let (cell, ground) = (board.cell(tile), Footing::ground(board.grid, tile));
        let floor = ray.meet_plane(ground.point, ground.up);
        let floor = floor.filter(|point| (*point - ground.point).abs().max_element() <= 0.501);
        let ball = |centre: Footing, radius: f32| {
            let nearest = ray.meet_plane(centre.point, ray.direction)?;
            (nearest.distance(centre.point) < radius).then_some(nearest - ray.direction * radius)
        };
        let cube = ball(ground.raised(CUBE_HEIGHT / 2.0), 0.48).filter(|_| cell.has_cube);
        let body = ball(Footing::top(board, tile).raised(0.5), 0.38).filter(|_| !cell.is_vacant());
        [floor, cube, body].into_iter().flatten().map(move |at| (at.distance(ray.origin), tile))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tile)| tile)
}
