//! The arena and its stacks, as a level file gives them.

use serde::Deserialize;

use super::components::Cube;
use crate::games::level_reader::{self, Faults, Node, Reading, decimal};
use crate::sim::LevelError;
use crate::sim::math::{Fx, FxVec, fx};

pub const COLUMN_SPACING: Fx = fx!(1.2);
pub const ROW_SPACING: Fx = fx!(1.05);
const MAX_CUBES: usize = 400;
/// Stacks keep this far from the front wall, to leave room for the throwers.
const THROWING_ROOM: Fx = fx!(8);

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a level with \"stacks\"")]
pub struct Level {
    /// For the list of a file's levels.
    #[serde(rename = "name")]
    _name: Option<String>,
    #[serde(default)]
    pub arena: Arena,
    pub stacks: Vec<Stack>,
}

/// The floor is at y = 0, and the throwers look from the front wall towards −z.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an arena with \"halfWidth\"")]
pub struct Arena {
    #[serde(deserialize_with = "decimal")]
    pub half_width: Fx,
    #[serde(deserialize_with = "decimal")]
    pub back: Fx,
    #[serde(deserialize_with = "decimal")]
    pub front: Fx,
}

impl Default for Arena {
    fn default() -> Self {
        Self { half_width: fx!(10), back: fx!(-13), front: fx!(14) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(expecting = "a stack with \"columns\" and \"rows\"")]
pub struct Stack {
    pub columns: u8,
    pub rows: u8,
    /// The middle of the stack.
    #[serde(deserialize_with = "decimal")]
    pub x: Fx,
    #[serde(deserialize_with = "decimal")]
    pub z: Fx,
}

impl Stack {
    /// From the middle of the stack to the centre of an outer column.
    fn reach(&self) -> Fx {
        COLUMN_SPACING * (i32::from(self.columns) - 1) / 2
    }

    pub fn cube_centre(&self, column: u8, row: u8) -> FxVec {
        let x = self.x - self.reach() + COLUMN_SPACING * i32::from(column);
        FxVec::new(x, Cube::HALF_SIZE + ROW_SPACING * i32::from(row), self.z)
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> (FxVec, FxVec) {
        let half = FxVec::splat(Cube::HALF_SIZE);
        (self.cube_centre(0, 0) - half, self.cube_centre(self.columns - 1, self.rows - 1) + half)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let ((low, high), (other_low, other_high)) = (self.bounds(), other.bounds());
        low.x < other_high.x && other_low.x < high.x && low.z < other_high.z && other_low.z < high.z
    }
}

impl Level {
    pub fn read(node: &Node) -> Reading {
        level_reader::read(node, Self::check)
    }

    pub fn parse(json: &str) -> Result<Self, LevelError> {
        level_reader::parse(json, Self::check)
    }

    fn check(&self, faults: &mut Faults) {
        let Arena { half_width, back, front } = self.arena;
        faults.within("arena.halfWidth", half_width, fx!(6), fx!(60));
        faults.within("arena.back", back, fx!(-30), fx!(0));
        faults.within("arena.front", front, fx!(4), fx!(30));

        let mut placed: Vec<(usize, &Stack)> = Vec::new();
        for (index, stack) in self.stacks.iter().enumerate() {
            let whole = format!("stacks[{index}]");
            let field = |name: &str| format!("{whole}.{name}");
            faults.within(field("columns"), stack.columns, 1, 10);
            faults.within(field("rows"), stack.rows, 1, 10);
            if faults.is_sound("arena.halfWidth") && faults.is_sound(&field("columns")) {
                let room = half_width - stack.reach() - Cube::HALF_SIZE;
                faults.within(field("x"), stack.x, -room, room);
            }
            if faults.is_sound("arena.back") && faults.is_sound("arena.front") {
                faults.within(field("z"), stack.z, back + Cube::HALF_SIZE, front - THROWING_ROOM);
            }
            if faults.is_sound(&whole) {
                if let Some((other, _)) = placed.iter().find(|(_, other)| other.overlaps(stack)) {
                    faults.add(whole, format!("it overlaps stacks[{other}]"));
                }
                placed.push((index, stack));
            }
        }
        if faults.is_sound("stacks") {
            faults.count("stacks", "cubes", self.cube_count(), 1, MAX_CUBES);
        }
    }

    pub fn cube_count(&self) -> usize {
        self.stacks.iter().map(|stack| usize::from(stack.columns) * usize::from(stack.rows)).sum()
    }

    /// The lowest and the highest corner of the box round every stack.
    pub fn bounds(&self) -> (FxVec, FxVec) {
        let boxes = self.stacks.iter().map(Stack::bounds);
        let joined = boxes.reduce(|a, b| (a.0.zip(b.0, Ord::min), a.1.zip(b.1, Ord::max)));
        joined.expect("a level has a stack")
    }
}
