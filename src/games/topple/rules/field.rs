//! Where the blocks stand, and where the throwers can stand to face them.

use super::aim::Stance;
use super::components::Block;
use super::level::{Level, MAX_BLOCKS};
use crate::physics::{Bounds, Pose, Real, Rotation, Vector, real, vector};
use crate::sim::{LevelError, Owner, Seat, World};

/// One for each 15°.
pub const TOWER_STOPS: u8 = 24;
const MAX_CASTLE_RADIUS: Real = real!(14);

#[derive(Clone, Debug)]
pub struct Field {
    /// The middle of the level's foot, in its own coordinates.
    middle: Vector,
    /// Of the upright cylinder that holds the level.
    pub radius: Real,
    pub height: Real,
    /// For each seat: the middle of its castle's foot, and its turn. Empty in a puzzle.
    pub castles: Vec<Pose>,
}

/// Along the ground. 0° is +z, and 90° is +x.
fn heading(degrees: Real) -> Vector {
    let (sin, cos) = Real::sin_cos(degrees);
    vector(sin, Real::ZERO, cos)
}

impl Field {
    pub fn of_tower(level: &Level) -> Self {
        let Bounds { low, high } = level.bounds();
        let middle = Vector { y: Real::ZERO, ..(low + high) / 2 };
        let reaches = level.blocks.iter().map(|block| {
            let solid = block.solid();
            Vector { y: Real::ZERO, ..(solid.centre - middle).abs() + solid.extent() }.length()
        });
        let radius = reaches.fold(Real::ONE, Real::max);
        Self { middle, radius, height: high.y, castles: Vec::new() }
    }

    /// The castles stand in a ring and face its middle, so it is the same from every seat.
    pub fn of_castles(level: &Level, seats: usize) -> Result<Self, LevelError> {
        let (tower, count) = (Self::of_tower(level), level.blocks.len());
        if count * seats > MAX_BLOCKS {
            let cause = format!("{seats} castles of {count} are more than {MAX_BLOCKS} blocks");
            return Err(LevelError::at("blocks", cause));
        }
        if tower.radius > MAX_CASTLE_RADIUS {
            let cause = format!("a castle reaches at most {MAX_CASTLE_RADIUS} from its middle");
            return Err(LevelError::at("blocks", cause));
        }
        let (sides, half_gap) = (seats as i64, real!(7) - real!(0.8) * seats as i64);
        let ring = (tower.radius + half_gap) / Real::sin_cos(real!(180) / sides).0;
        let castle = |seat: i64| {
            let bearing = real!(360) * seat / sides;
            let rotation = Rotation::about(Vector::Y, bearing + real!(180));
            Pose { position: heading(bearing) * ring, rotation }
        };
        Ok(Self { castles: (0..sides).map(castle).collect(), ..tower })
    }

    pub fn stops(&self) -> u8 {
        if self.castles.is_empty() { TOWER_STOPS } else { self.castles.len() as u8 - 1 }
    }

    /// The rival whom `seat` faces from a stop. They run from its right to its left.
    pub fn rival(&self, seat: Seat, stop: u8) -> Option<Seat> {
        let index = (seat.index() + 1 + usize::from(stop)).checked_rem(self.castles.len())?;
        Some(Seat::ALL[index])
    }

    /// The middle of the foot of what is thrown at.
    pub fn foot(&self, seat: Seat, stop: u8) -> Vector {
        self.rival(seat, stop).map_or(self.middle, |rival| self.castles[rival.index()].position)
    }

    pub fn stance(&self, seat: Seat, stop: u8) -> Stance {
        let foot = self.foot(seat, stop);
        let look = Vector { y: self.height * real!(0.45), ..foot };
        let reach =
            [self.radius + real!(2), self.height * real!(0.55) + self.radius / 3 + real!(1.5)];
        let Some(home) = self.castles.get(seat.index()).map(|castle| castle.position) else {
            let size = self.radius.max(self.height * real!(0.6));
            let distance = (size * real!(2.2) + real!(6)).max(real!(13)).min(real!(50));
            let back = heading(real!(360) * i64::from(stop) / i64::from(TOWER_STOPS));
            return Stance::new(look + (back + Vector::Y * real!(0.22)) * distance, look, reach);
        };
        // Over the shoulder of one's own castle, so that what hits it is seen.
        let back = (home - foot).direction().unwrap_or(Vector::Z);
        let eye = home + back * (self.radius + real!(4)) + Vector::Y * (self.height + real!(5.5));
        Stance::new(eye, look, reach).with_hand(home + Vector::Y * (self.height + real!(2)))
    }

    pub fn build(&self, world: &mut World, level: &Level) {
        if self.castles.is_empty() {
            return build(world, level, None, |pose| pose);
        }
        for (seat, castle) in Seat::ALL.into_iter().zip(&self.castles) {
            let axes = castle.rotation.matrix();
            build(world, level, Some(seat), |pose| Pose {
                position: castle.position + axes.apply(pose.position - self.middle),
                rotation: castle.rotation.after(pose.rotation),
            });
        }
    }
}

fn build(world: &mut World, level: &Level, owner: Option<Seat>, place: impl Fn(Pose) -> Pose) {
    for block in &level.blocks {
        let (body, pose, motion) = block.body().placed(place(block.pose()), Vector::ZERO);
        world.spawn(Owner::Level, (Block::new(block.kind, owner), body, pose, motion));
    }
}
