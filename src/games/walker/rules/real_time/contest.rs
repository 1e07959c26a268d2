//! The clock, the points and the star.

use serde::{Deserialize, Serialize};

use super::{SECOND, Tick};
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::components::{Ending, Team};
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::reach::{ANY_DISTANCE, Reach};
use crate::games::walker::rules::{Event, Walker, turns};
use crate::sim::{Events, World};

/// Orders can be given in it, but nothing moves.
pub const COUNTDOWN_TICKS: u16 = 3 * SECOND;
pub const BATTLE_TICKS: u16 = 180 * SECOND;
/// After a tie, the next point within this time wins.
pub const OVERTIME_TICKS: u16 = 45 * SECOND;
/// A knockout is worth 1.
pub const STAR_POINTS: u16 = 2;
/// A star's tile is shown for this long before it lands, so that both teams can get there.
const STAR_FALL_TICKS: u16 = 12 * SECOND;
/// A star that nobody takes goes elsewhere, as it may be walled in.
const STAR_LIFE_TICKS: u16 = 30 * SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub ticks: u16,
    pub points: [u16; 2],
    pub star: Tile,
    pub star_ticks: u16,
}

/// The open tiles that are as far from one team's start as from the other's, or nearest to that.
pub fn star_sites(opening: &Board) -> Vec<Tile> {
    let walks = Team::ALL.map(|team| {
        let walk = |piece: &Piece| Reach::past_units(opening, piece.tile, false);
        opening.team(team).map(walk).collect::<Vec<_>>()
    });
    let bias = |tile| {
        let nearest = |walks: &Vec<Reach>| walks.iter().filter_map(|it| it.cost(tile)).min();
        match walks.each_ref().map(nearest) {
            [Some(blue), Some(red)] => blue.abs_diff(red),
            _ => ANY_DISTANCE,
        }
    };
    let least = opening.grid.tiles().map(bias).min().unwrap_or(0);
    opening.grid.tiles().filter(|&tile| bias(tile) <= least + 1).collect()
}

impl Contest {
    pub fn of(world: &World) -> Self {
        world.find(|_: &Self| true).unwrap_or_default()
    }

    pub fn opening(world: &mut World, rules: &Walker) -> Self {
        let mut contest = Self::default();
        contest.move_star(world, rules);
        contest
    }

    fn move_star(&mut self, world: &mut World, Walker { star_sites, .. }: &Walker) {
        (self.star, self.star_ticks) =
            (star_sites[world.dice.roll(star_sites.len() as u32) as usize], 0);
    }

    /// How long until the star can be taken.
    pub fn star_lands_in(&self) -> u16 {
        STAR_FALL_TICKS.saturating_sub(self.star_ticks)
    }

    /// How long the battle has run.
    pub fn played(&self) -> u16 {
        self.ticks.saturating_sub(COUNTDOWN_TICKS)
    }

    pub(super) fn store_and_judge(self, world: &mut World, events: &mut Events) {
        world.ecs.query_mut::<&mut Self>().into_iter().for_each(|it| *it = self);
        let ending = match self.points {
            _ if self.played() < BATTLE_TICKS => return,
            [blue, red] if blue > red => Ending::Won(Team::Blue),
            [blue, red] if red > blue => Ending::Won(Team::Red),
            _ if self.played() < BATTLE_TICKS + OVERTIME_TICKS => return,
            _ => Ending::Tied,
        };
        turns::end_battle(world, ending, events);
    }
}

impl Tick {
    /// `piece` has fallen, or has taken the star.
    pub(super) fn score(&mut self, team: Team, points: u16, piece: &Piece) {
        let sum = &mut self.contest.points[team as usize];
        *sum = sum.saturating_add(points);
        self.events.push((piece.unit.number, Event::Scored { team, points, tile: piece.tile }));
    }
}

pub fn update_star(world: &mut World, rules: &Walker, tick: &mut Tick) {
    tick.contest.star_ticks = tick.contest.star_ticks.saturating_add(1);
    let taker =
        tick.board.piece_at(tick.contest.star).filter(|_| tick.contest.star_lands_in() == 0);
    let taker = taker.copied().inspect(|piece| tick.score(piece.unit.team, STAR_POINTS, piece));
    if taker.is_some() || tick.contest.star_ticks >= STAR_LIFE_TICKS {
        tick.contest.move_star(world, rules);
    }
}
