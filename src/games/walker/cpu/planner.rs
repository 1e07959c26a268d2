//! Choosing the next unit's turn in a level with goals or announcements. Each idea is tried on a
//! copy of the board, which the rules then play to the end of the round.
//!
//! A unit is planned in two passes. The first tries each action from each start. The best of those
//! become starts too, and the second pass tries each tile to end the turn on.

use super::candidates::{self, Candidate};
use super::evaluation;
use crate::games::walker::rules::actions::{self, Action, Effect};
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::games::walker::rules::reach::Reach;
use crate::sim::{Dice, Difficulty};

/// How many trials one call of [`Planner::advance`] makes.
const TRIALS: usize = 12;

#[derive(Clone, Copy)]
struct Skill {
    /// How many of the waiting units it considers moving next.
    units: usize,
    /// How many of a unit's actions it follows up with a walk.
    actions: usize,
    /// Up to this much is added to each score at random.
    noise: u32,
    /// Whether it thinks of what the other team is about to do.
    looks_ahead: bool,
}

/// A walk and perhaps an action, to be added to one of [`Planner::starts`].
#[derive(Clone, Copy)]
struct Trial {
    start: usize,
    to: Tile,
    action: Option<Action>,
}

pub struct Planner {
    board: Board,
    skill: Skill,
    /// The units that have yet to play in this turn.
    waiting: Vec<u8>,
    unconsidered: Vec<u8>,
    starts: Vec<Candidate>,
    /// How many of the starts have had their trials listed.
    listed: usize,
    trials: Vec<Trial>,
    /// The best actions so far. `None` once they have become the starts.
    acted: Option<Vec<(i32, Candidate)>>,
    best: Option<(i32, Candidate)>,
}

impl Planner {
    pub fn new(board: Board, waiting: Vec<u8>, difficulty: Difficulty) -> Self {
        let mut skill = match difficulty {
            Difficulty::Easy => Skill { units: 1, actions: 1, noise: 40, looks_ahead: false },
            Difficulty::Normal => Skill { units: 1, actions: 3, noise: 24, looks_ahead: true },
            Difficulty::Hard => Skill { units: 4, actions: 5, noise: 10, looks_ahead: true },
        };
        // The player waits while red thinks, and the order of its announcements is fixed anyway.
        if board.turn == Team::Red {
            skill.units = 1;
        }
        let unconsidered = waiting.iter().copied().take(skill.units).collect();
        let (starts, listed, trials, acted, best) = Default::default();
        Self { board, skill, waiting, unconsidered, starts, listed, trials, acted, best }
    }

    /// Lists some trials or makes some. Returns false once there is nothing left.
    pub fn advance(&mut self, dice: &mut Dice) -> bool {
        if !self.trials.is_empty() {
            let rest = self.trials.len().saturating_sub(TRIALS);
            self.trials.split_off(rest).into_iter().for_each(|trial| self.try_out(trial, dice));
        } else if self.listed < self.starts.len() {
            self.trials = trials(&self.starts[self.listed], self.listed, self.acted.is_some());
            self.listed += 1;
        } else if let Some(acted) = self.acted.take() {
            self.starts.extend(acted.into_iter().map(|(_, candidate)| candidate));
            self.listed = 0;
        } else if let Some(unit) = self.unconsidered.pop() {
            (self.starts, self.listed, self.acted) = (self.trips(unit), 0, Some(Vec::new()));
        } else {
            return false;
        }
        true
    }

    pub fn best(self) -> Option<Candidate> {
        self.best.map(|(_, candidate)| candidate)
    }

    /// The ways to begin: where the unit is, or at an item, a merchant or a goal's tile.
    fn trips(&self, unit: u8) -> Vec<Candidate> {
        let rest = Candidate::rest(&self.board, unit);
        if self.board.announces(rest.piece()) {
            return vec![rest];
        }
        let goal_tiles =
            evaluation::goal_tiles(&self.board).filter_map(|tile| rest.with_move(tile));
        goal_tiles.chain(candidates::item_trips(rest.clone())).collect()
    }

    fn try_out(&mut self, Trial { start, to, action }: Trial, dice: &mut Dice) {
        let there = self.starts[start].with_move(to);
        let Some(candidate) =
            there.and_then(|it| action.map_or(Some(it.clone()), |a| it.with_action(a)))
        else {
            return;
        };
        let noise = dice.roll(self.skill.noise) as i32;
        let score = self.score(&candidate, false) + noise;
        if action.is_some() && candidate.piece().allowance.steps > 0 {
            let ranked = (self.score(&candidate, true) + noise, candidate.clone());
            let acted = self.acted.get_or_insert_default();
            acted.insert(acted.partition_point(|(other, _)| *other >= ranked.0), ranked);
            acted.truncate(self.skill.actions);
        }
        if self.best.as_ref().is_none_or(|(best, _)| score > *best) {
            self.best = Some((score, candidate));
        }
    }

    /// Assumes that the units still to move will step out of danger, and with `walks_on` this one too.
    fn score(&self, candidate: &Candidate, walks_on: bool) -> i32 {
        let (mut board, piece) = (candidate.board.clone(), candidate.piece());
        let later = self.waiting.iter().filter(|&&unit| unit != candidate.unit || walks_on);
        later.for_each(|&unit| board.lift(unit));
        let (team, looks_ahead) = (piece.unit.team, self.skill.looks_ahead);
        if team == Team::Blue && !looks_ahead {
            board.pieces.iter_mut().for_each(|it| it.aim = Default::default());
        }
        let (strikes, end) = board.forecast();
        let enemies = board.team(team.other()).map(|it| it.tile).chain(board.ward());
        let gap = enemies.map(|tile| board.grid.gap(tile, piece.tile)).min().unwrap_or(0);
        if team == Team::Blue {
            return evaluation::for_blue(&end, looks_ahead) - gap - candidate.orders.len() as i32;
        }
        let own = strikes.iter().filter(|strike| strike.unit == candidate.unit);
        let pressure = own.map(|strike| {
            let line =
                strike.deed.action.dir().into_iter().flat_map(|it| board.grid.row(strike.from, it));
            let covers = |tile| looks_ahead && evaluation::attracts_blue(&board, tile);
            let covered =
                line.take(strike.deed.distance.into()).filter(|it| covers(it.tile)).count();
            let is_aimed = match strike.deed.effect {
                Effect::Damage { unit, .. } => board.piece(unit).unit.team == Team::Blue,
                effect => matches!(effect, Effect::Raid { .. } | Effect::Heal { .. }),
            };
            // Even a careless enemy aims at someone, and one that is walled in breaks out.
            40 * i32::from(is_aimed)
                + 12 * i32::from(strike.deed.effect == Effect::Break)
                + if covered > 0 { 30 + 4 * covered as i32 } else { 0 }
        });
        pressure.sum::<i32>() - evaluation::for_blue(&end, false) - 4 * gap
    }
}

/// With `acts`, each different action from the nearest tile that allows it, or an announcement from
/// every tile. Without, each tile to end on.
fn trials(candidate: &Candidate, start: usize, acts: bool) -> Vec<Trial> {
    let (board, piece) = (candidate.board.without(candidate.unit), candidate.piece());
    let reach = Reach::of(&board, piece);
    if !acts {
        return reach.tiles().iter().map(|&to| Trial { start, to, action: None }).collect();
    }
    let (mut trials, mut outcomes) = (Vec::new(), Vec::new());
    for (&to, dir) in reach.tiles().iter().flat_map(|tile| Dir::ALL.map(|dir| (tile, dir))) {
        let (there, beside) = (Piece { tile: to, ..*piece }, board.grid.step(to, dir).tile);
        let mut add = |action, outcome, is_new: bool| {
            if is_new || !outcomes.contains(&outcome) {
                outcomes.push(outcome);
                trials.push(Trial { start, to, action: Some(action) });
            }
        };
        for action in [Action::usual(piece.unit.class, dir), Action::Push(dir)] {
            let Ok(deed) = actions::resolve(&board, &there, action) else { continue };
            let is_announced = board.announces(piece) && action != Action::Push(dir);
            let is_useful = match deed.effect {
                Effect::Nothing => is_announced && evaluation::attracts_blue(&board, beside),
                Effect::Push { .. } => !board.announces(piece) || board.cell(beside).has_cube,
                _ => true,
            };
            if is_useful || piece.unit.class == Class::Dragon {
                add(
                    action,
                    (deed.target, deed.effect),
                    is_announced && deed.effect != Effect::Break,
                );
            }
        }
        if piece.unit.class == Class::Wizard
            && !board.announces(piece)
            && board.cell(beside).is_free()
        {
            add(Action::Create(beside), (beside, Effect::Create), false);
        }
    }
    trials
}
