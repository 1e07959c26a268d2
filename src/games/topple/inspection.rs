//! What `cubecade check` finds out by leaving a level alone.

use serde_json::{Value, json};

use super::rules::Topple;
use super::rules::components::{Block, Referee};
use super::rules::effects::is_calm;
use super::rules::kinds::Kind;
use super::rules::level::Mode;
use super::rules::trial::Trial;
use super::rules::{MAX_THROWERS, field::Field};
use crate::games::Inspector;
use crate::physics::{Pose, Real, Vector, real};
use crate::sim::{Id, LevelError, Setup, World};

/// A level that stands has gone to sleep long before.
const STANDING_TICKS: u32 = 600;
/// A tall tower settles by less than this.
const STANDING_DISTANCE: Real = real!(0.15);

/// In the order of the file.
pub fn centres(world: &World) -> Vec<(Id, Vector)> {
    let mut blocks = world.ecs.query::<(&Id, &Pose)>().with::<&Block>();
    let mut centres: Vec<_> = blocks.iter().map(|(id, pose)| (*id, pose.position)).collect();
    centres.sort_unstable_by_key(|it| it.0);
    centres
}

/// Each block's centre after `ticks`, or `None` for one that is gone.
fn leave_alone(trial: &mut Trial, ticks: u32) -> Vec<Option<Vector>> {
    let before = centres(trial.world());
    for _ in 0..ticks {
        if is_calm(trial.world()) {
            break;
        }
        trial.step();
    }
    let after = centres(trial.world());
    let find = |id| after.binary_search_by_key(&id, |it| it.0).ok().map(|it| after[it].1);
    before.into_iter().map(|(id, _)| find(id)).collect()
}

pub fn warnings(rules: &Topple) -> Vec<LevelError> {
    let (level, mut trial) = (&rules.level, Trial::new(rules, true));
    let mut warnings = Vec::new();
    if level.count(Kind::Gem) == 0 {
        warnings.push(LevelError::at("blocks", "there is no gem, so the level has no goal"));
    }
    let settled = leave_alone(&mut trial, STANDING_TICKS).into_iter().zip(&level.blocks);
    let moved = settled.enumerate().find_map(|(index, (centre, block))| {
        let what = match centre.map(|it| (it - block.pose().position).length()) {
            Some(distance) if distance <= STANDING_DISTANCE => return None,
            Some(distance) => format!("this block moves by {distance:.2}"),
            None => "this block is gone before the first throw".to_owned(),
        };
        let cause = format!("the level does not stand, but falls by itself: {what}");
        Some(LevelError::at(format_args!("blocks[{index}]"), cause))
    });
    if moved.is_none() && Referee::of(trial.world()).is_penalty_down {
        let cause = "a penalty block is on the ground, so the level is lost at once";
        warnings.push(LevelError::at("blocks", cause));
    }
    warnings.extend(moved);
    if level.mode == Some(Mode::Siege) {
        warnings.extend(Field::of_castles(level, MAX_THROWERS).err());
    }
    warnings
}

pub fn inspect(setup: &Setup, inspector: &mut Inspector) -> Result<Value, LevelError> {
    let rules = Topple::new(setup)?;
    if rules.level.mode == Some(Mode::Siege) {
        Field::of_castles(&rules.level, 2)?;
    }
    inspector.warnings = warnings(&rules);
    let mut report = json!({ "blocks": rules.level.blocks.len() });
    if let Some(ticks) = inspector.settle_ticks {
        // In ten-thousandths, which is far finer than a tower stands.
        let number = |it: Real| (it.to_fixed().to_num::<f64>() * 1e4).round() / 1e4 + 0.0;
        let settled = leave_alone(&mut Trial::new(&rules, false), ticks).into_iter();
        report["settled"] =
            settled.map(|at| json!(at.map(|at| at.to_array().map(number)))).collect();
    }
    Ok(report)
}
