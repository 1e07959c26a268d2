//! Where a slice stands on its plate, and how tall.

use std::f32::consts::TAU;

use macroquad::math::{Vec3, vec3};

use super::layout::Grid;
use crate::games::cake::rules::board::{Board, CAPACITY};

pub const PLATE_FLOOR: f32 = 0.07;
const SAUCER_SIZE: f32 = 0.76;

/// A plate's place on the table.
#[derive(Clone, Copy)]
pub struct Spot {
    pub centre: Vec3,
    pub size: f32,
    pub capacity: u8,
}

impl Spot {
    pub fn at(centre: Vec3) -> Self {
        Self { centre, size: 1.0, capacity: CAPACITY }
    }

    pub fn of(grid: &Grid, board: &Board, plate: u8) -> Self {
        let is_saucer = board.rules[usize::from(plate)].room < board.capacity;
        let size = if is_saucer { SAUCER_SIZE } else { 1.0 };
        Self { centre: grid.centre(plate), size, capacity: board.capacity }
    }

    /// Slots run clockwise from the front, so the cut faces of a plate with room on it face the player.
    pub fn turn(self, slot: u8) -> f32 {
        -TAU * (f32::from(slot) + 0.5) / f32::from(self.capacity)
    }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    pub turn: f32,
    pub height: f32,
    pub size: f32,
    /// From 0 in the top run to 1 under it, where a slice is dim and has a small topping.
    pub buried: f32,
}

impl Pose {
    /// The top run stands twice as tall as the rest, and `outward` of them.
    pub fn on_top(spot: Spot, slot: u8, outward: f32) -> Self {
        let (turn, size) = (spot.turn(slot), spot.size);
        let offset = vec3(turn.sin() * outward, PLATE_FLOOR, turn.cos() * outward);
        let height = 0.26 + 0.08 * f32::from(spot.capacity);
        Self { position: spot.centre + offset * size, turn, height, size, buried: 0.0 }
    }

    /// These rise like a spiral stair.
    pub fn buried(spot: Spot, slot: u8) -> Self {
        let pose = Self::on_top(spot, slot, 0.025);
        Self { height: 0.2 + 0.03 * f32::from(slot), size: 0.87 * pose.size, buried: 1.0, ..pose }
    }

    pub fn in_whole_cake(spot: Spot, slot: u8) -> Self {
        Self { height: 0.1 * f32::from(spot.capacity), ..Self::on_top(spot, slot, 0.0) }
    }

    pub fn towards(self, goal: Self, share: f32) -> Self {
        let between = |from: f32, to: f32| from + (to - from) * share;
        Self {
            position: self.position.lerp(goal.position, share),
            turn: between(self.turn, goal.turn),
            height: between(self.height, goal.height),
            size: between(self.size, goal.size),
            buried: between(self.buried, goal.buried),
        }
    }
}
