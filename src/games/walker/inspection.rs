//! What `check` finds out by looking at a level's opening board.

use serde_json::{Value, json};

use super::opening_board;
use super::rules::Walker;
use super::rules::board::{Board, Piece};
use super::rules::cast::{Class, Trader};
use super::rules::components::Team;
use super::rules::grid::Tile;
use super::rules::reach::Reach;
use crate::sim::{LevelError, Setup};

pub fn inspect(setup: &Setup) -> Result<Value, LevelError> {
    let rules = Walker::new(setup)?;
    let board = opening_board(&rules, setup);
    for (field, tile, unit, rounds) in rules.level.goal_tiles() {
        if let Some(cause) = why_out_of_reach(&board, tile, unit, rounds) {
            let name = board.grid.name(tile);
            return Err(LevelError::at(
                field,
                format!("the tile {name} cannot be reached: {cause}"),
            ));
        }
    }
    let reach = |piece: &Piece| Reach::of(&board, piece).tiles().len() - 1;
    let [blue, red] = Team::ALL.map(|team| board.team(team).map(reach).collect::<Vec<_>>());
    Ok(json!({ "versus": rules.level.versus, "reach": { "blueTeam": blue, "redTeam": red } }))
}

/// It gives blue the benefit of every doubt: enemies step aside, and the team breaks and pushes
/// all that it can.
fn why_out_of_reach(
    board: &Board,
    goal: Tile,
    unit: Option<u8>,
    rounds: Option<u16>,
) -> Option<String> {
    let has = |is_able: fn(Class) -> bool| board.team(Team::Blue).any(|it| is_able(it.unit.class));
    let (breaks, pushes) = (has(Class::breaks_cubes), has(|class| class == Class::Tank));
    let is_fixed = |tile| board.script.announces && board.merchant_at(tile).is_some();
    let is_solid = |tile| board.cell(tile).has_cube || is_fixed(tile);
    let steps = |piece: &Piece| {
        let (mut seen, mut edge, mut steps) = (vec![piece.tile], vec![piece.tile], 0_u16);
        while !edge.contains(&goal) {
            let mut next = Vec::new();
            for step in edge.iter().flat_map(|&tile| board.grid.around(tile)) {
                let is_pushed = pushes && !is_solid(board.grid.step(step.tile, step.dir).tile);
                let is_crossed = !is_fixed(step.tile) && (breaks || piece.unit.class.climbs());
                if (!is_solid(step.tile) || is_pushed || is_crossed) && !seen.contains(&step.tile) {
                    seen.push(step.tile);
                    next.push(step.tile);
                }
            }
            (edge, steps) = (Some(next).filter(|it| !it.is_empty())?, steps + 1);
        }
        Some(steps)
    };
    let runners = board.team_or_only(Team::Blue, unit);
    let boots = board.merchants[Trader::Nai as usize].map_or(0, |_| 3);
    let needed =
        runners.filter_map(|it| Some(steps(it)?.div_ceil(u16::from(it.stats.range) + boots)));
    match (needed.min(), rounds) {
        (None, _) => Some("blue cannot get past what walls it in".to_owned()),
        (Some(needed), Some(given)) if needed > given => {
            Some(format!("it takes {needed} rounds to walk there, and the goal has {given}"))
        }
        _ => None,
    }
}
