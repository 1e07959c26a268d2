//! The marks on the blocks, which the HUD uses too.

use crate::stage::paint::Icon;
use crate::stage::paint::Stroke::{Arc, Dot, Fill, Line};
pub use crate::stage::paint::icons::{GEM, GRID};

pub static BOMB: Icon = Icon(&[
    Dot { centre: [-0.12, 0.22], radius: 0.64 },
    Line(&[[0.2, -0.25], [0.42, -0.62], [0.72, -0.68]]),
]);
pub static PAIR: Icon = Icon(&[
    Arc { centre: [-0.33, 0.0], radius: 0.48, from: 0.0, to: 360.0 },
    Arc { centre: [0.33, 0.0], radius: 0.48, from: 0.0, to: 360.0 },
]);
pub static BALL: Icon = Icon(&[Dot { centre: [0.0, 0.0], radius: 0.66 }]);
pub static WEIGHT: Icon = Icon(&[
    Arc { centre: [0.0, -0.48], radius: 0.28, from: 0.0, to: 360.0 },
    Fill(&[[-0.4, -0.08], [0.4, -0.08], [0.66, 0.66], [-0.66, 0.66]]),
]);
