//! What blocks and balls are made of.

use serde::{Deserialize, Serialize};

use crate::physics::{Body, Real, Shape, Surface, Vector, real};

/// The mass of a unit cube of wood.
pub const UNIT_MASS: u32 = 10_000;
pub const GROUND: Surface = Surface { friction: 60, restitution: 0, rolling_resistance: 0 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Wood,
    Stone,
    /// It scores, and is gone, when it touches the ground.
    Gem,
    Glass,
    Bomb,
    /// Two of them explode when they meet.
    Pair,
    /// A puzzle is lost when one touches the ground.
    Penalty,
}

impl Kind {
    pub fn body(self, size: Vector) -> Body {
        let density = if self == Self::Stone { 4 * UNIT_MASS } else { UNIT_MASS };
        let (friction, restitution) = match self {
            Self::Stone => (60, 0),
            Self::Glass => (40, 10),
            _ => (60, 10),
        };
        let mass = (size.x * size.y * size.z).of(density.into()) as u32;
        Body::new(Shape::Box(size / 2), mass, Surface { friction, restitution, ..GROUND })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BallKind {
    #[default]
    Plain,
    Heavy,
    /// It explodes on the first thing that it touches.
    Bomb,
}

impl BallKind {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Heavy, Self::Bomb];

    pub fn radius(self) -> Real {
        if self == Self::Heavy { real!(0.62) } else { real!(0.42) }
    }

    pub fn body(self) -> Body {
        let (mass, restitution) = match self {
            Self::Plain | Self::Bomb => (UNIT_MASS, 30),
            Self::Heavy => (6 * UNIT_MASS, 10),
        };
        let surface = Surface { friction: 40, restitution, rolling_resistance: 6 };
        Body::new(Shape::Sphere(self.radius()), mass, surface)
    }

    /// After a bare tap, and after a full charge.
    pub fn speeds(self) -> [Real; 2] {
        if self == Self::Heavy { [real!(10), real!(22)] } else { [real!(11), real!(28)] }
    }
}
