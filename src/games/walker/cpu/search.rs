//! Choosing the next unit's turn by playing each promising one out. The work comes in small
//! pieces, so that it can be spread over ticks.

use super::candidates::{self, Candidate, ThreatMap};
use super::greedy;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::components::Team;
use crate::sim::{Dice, Difficulty, ShortList};

/// After this many rounds without damage the CPU stops waiting for a better moment.
const MAX_WAITING_ROUNDS: u16 = 2;
/// Up to this much is added to each score at random, so that matches vary.
const SCORE_NOISE: u32 = 12;

#[derive(Clone, Copy)]
struct Skill {
    /// How many of the waiting units it considers moving next.
    units: usize,
    /// How many candidates it plays out for each of them.
    candidates: usize,
    /// How many turns after this one it plays.
    depth: u8,
    /// One unit in this many plays as carelessly as the easy CPU's do.
    careless_one_in: Option<u32>,
}

pub struct Search {
    board: Board,
    /// `None` for the CPU that does not look ahead.
    skill: Option<Skill>,
    is_impatient: bool,
    /// The units that have yet to play in this turn.
    waiting: Vec<u8>,
    unconsidered: Vec<u8>,
    untried: Vec<Candidate>,
    best: Option<(i32, Candidate)>,
}

impl Search {
    pub fn new(board: Board, waiting: Vec<u8>, difficulty: Difficulty, quiet_rounds: u16) -> Self {
        let skill = match difficulty {
            Difficulty::Easy => None,
            Difficulty::Normal => {
                Some(Skill { units: 1, candidates: 3, depth: 1, careless_one_in: Some(2) })
            }
            Difficulty::Hard => {
                Some(Skill { units: 3, candidates: 8, depth: 3, careless_one_in: None })
            }
        };
        // Healers go last, when the other units have stopped moving.
        let mut unconsidered = waiting.clone();
        unconsidered.sort_short_by_key(|&unit| board.piece(unit).unit.class == Class::Healer);
        unconsidered.truncate(skill.map_or(1, |skill| skill.units));
        let is_impatient = quiet_rounds >= MAX_WAITING_ROUNDS;
        Self { board, skill, is_impatient, waiting, unconsidered, untried: Vec::new(), best: None }
    }

    /// Lists one unit's candidates or plays one out. Returns false once there is nothing left.
    pub fn advance(&mut self, dice: &mut Dice) -> bool {
        if let Some(candidate) = self.untried.pop() {
            let score = self.roll_out(&candidate) + dice.roll(SCORE_NOISE) as i32;
            if self.best.as_ref().is_none_or(|(best, _)| score > *best) {
                self.best = Some((score, candidate));
            }
        } else if let Some(unit) = self.unconsidered.pop() {
            self.untried = self.shortlist(self.board.piece(unit), dice);
        }
        !(self.untried.is_empty() && self.unconsidered.is_empty())
    }

    pub fn best(self) -> Option<Candidate> {
        self.best.map(|(_, candidate)| candidate)
    }

    fn shortlist(&self, piece: &Piece, dice: &mut Dice) -> Vec<Candidate> {
        let (board, rest) = (&self.board, Candidate::rest(&self.board, piece.unit.number));
        let is_alert =
            |skill: &Skill| skill.careless_one_in.is_none_or(|one_in| dice.roll(one_in) > 0);
        let Some(skill) = self.skill.filter(is_alert) else {
            // Easy play: it picks a target at random, and never focuses on one on purpose.
            return vec![
                rest.with_choice(&greedy::choose(board, piece, |_| dice.roll(100) as i32)),
            ];
        };
        let plain =
            rest.with_choice(&greedy::choose(board, piece, |it| greedy::urgency(piece, it)));
        if self.is_impatient {
            return vec![plain];
        }
        let threat_map = ThreatMap::new(board, piece);
        let candidates = candidates::for_unit(board, piece.unit.number, &threat_map);
        let estimate = |candidate: &Candidate| {
            8 * advantage(&candidate.board, board.turn) - threat_map.at(candidate.piece().tile)
        };
        let mut ranked: Vec<_> = (candidates.iter().enumerate())
            .map(|(index, candidate)| {
                (-estimate(candidate) - dice.roll(4 * SCORE_NOISE) as i32, index)
            })
            .collect();
        ranked.sort_unstable();
        let chosen =
            ranked.iter().take(skill.candidates).map(|&(_, index)| candidates[index].clone());
        chosen.chain([plain]).collect()
    }

    /// Plays on greedily for both sides. The score sums over every turn's end, so that earlier and
    /// surer gains count for more.
    fn roll_out(&self, candidate: &Candidate) -> i32 {
        let (mut board, team) = (candidate.board.clone(), candidate.board.turn);
        let Some(skill) = self.skill else { return 0 };
        for &unit in self.waiting.iter().filter(|&&unit| unit != candidate.unit) {
            greedy::play(&mut board, unit);
        }
        let mut score = 0;
        for _ in 0..skill.depth {
            board.pass_turn();
            for unit in 0..board.pieces.len() as u8 {
                if board.piece(unit).unit.team == board.turn {
                    greedy::play(&mut board, unit);
                }
            }
            score += advantage(&board, team);
        }
        score + advantage(&candidate.board, team) - advantage(&self.board, team)
    }
}

/// How far `team` is ahead, roughly in hit points.
fn advantage(board: &Board, team: Team) -> i32 {
    let strength = |team: Team| {
        let worth = board.team(team).map(|Piece { stats, .. }| {
            20 + i32::from(stats.hp) + 3 * i32::from(stats.attack) + 4 * i32::from(stats.range)
        });
        worth.sum::<i32>() + 3 * i32::from(board.coins[team as usize])
    };
    strength(team) - strength(team.other())
}
