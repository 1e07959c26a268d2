//! What the person at the screen has selected and is pointing at, and the orders that come of it.

use std::collections::VecDeque;

use macroquad::math::Vec2;

use super::proposal::{self, Offer, Proposal};
use crate::games::walker::rules::Command;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Trader};
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::games::walker::rules::orders::Order;
use crate::sim::Seat;

/// A click that could be the start of a double click waits this long for the rest.
const DOUBLE_CLICK_SECONDS: f32 = 0.3;
/// When two share a screen, a turn cannot be ended untouched this soon: that would be the second
/// half of the other player's double click.
const HANDOVER_SECONDS: f32 = 1.0;

#[derive(Clone)]
pub enum Choice {
    Do(Box<Proposal>),
    Select(u8),
    Enlist(u8),
    Use(Tool),
}

/// What picking a tile means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Usual,
    /// The keys move the pointer and not the unit.
    Pointer,
    Create,
}

#[derive(Default)]
pub enum Panel {
    #[default]
    Closed,
    Menu {
        /// Where it was asked for, if on a tile.
        at: Option<Vec2>,
        choices: Vec<Choice>,
        highlighted: Option<usize>,
    },
    Shop(Trader),
}

#[derive(Default)]
pub struct Controls {
    /// Unit numbers. The camera follows the first.
    pub selection: Vec<u8>,
    /// The tile that is previewed.
    pub aim: Option<Tile>,
    pub tool: Tool,
    pub panel: Panel,
    pub shows_threats: bool,
    pub is_fast: bool,
    /// Commands wait here for the ones before them to be carried out.
    pub queue: VecDeque<Command>,
    /// Why the last thing asked for was not done.
    pub complaint: Option<String>,
    /// Set when the camera should turn to the selected unit.
    pub wants_look: bool,
    /// The round, team and seat of the turn that is being played here.
    turn: Option<(u16, Team, Seat)>,
    /// What is left of [`HANDOVER_SECONDS`].
    handover: f32,
    visit: Option<Trader>,
    /// A first click, and how long ago it was.
    held_click: Option<(Tile, f32)>,
}

impl Controls {
    pub fn lead<'b>(&self, board: &'b Board) -> Option<&'b Piece> {
        self.selection.first().map(|&unit| board.piece(unit))
    }

    pub fn is_panel_open(&self) -> bool {
        !matches!(self.panel, Panel::Closed)
    }

    pub fn select(&mut self, units: impl IntoIterator<Item = u8>) {
        (self.selection, self.wants_look) = (units.into_iter().collect(), true);
        (self.aim, self.tool, self.held_click) = Default::default();
    }

    /// Adds a unit to the selection, or takes it out if others remain.
    pub fn enlist(&mut self, unit: u8) {
        match self.selection.iter().position(|&other| other == unit) {
            None => self.selection.push(unit),
            Some(index) if self.selection.len() > 1 => _ = self.selection.remove(index),
            Some(_) => {}
        }
        self.tool = Tool::Usual;
    }

    /// Selects all that take orders, or goes back to one unit.
    pub fn toggle_all(&mut self, board: &Board) {
        let (lead, team) = (self.selection.first().copied(), board.movers());
        let others = team.map(|it| it.unit.number).filter(|&unit| Some(unit) != lead);
        let others: Vec<_> = others.collect();
        let has_all = self.selection.len() > others.len();
        self.select(lead.into_iter().chain(others.into_iter().filter(|_| !has_all)));
    }

    pub fn select_next(&mut self, board: &Board, is_backward: bool) {
        let mut team: Vec<_> = board.movers().map(|piece| piece.unit.number).collect();
        if is_backward {
            team.reverse();
        }
        let now = team.iter().position(|unit| self.selection.first() == Some(unit));
        self.select(team.iter().copied().cycle().nth(now.map_or(0, |now| now + 1)));
    }

    pub fn end_turn(&mut self) {
        self.queue.extend((self.handover <= 0.0).then_some(Command::EndTurn));
    }

    /// `turn` is `None` during the other side's. When it changes, all that was meant for the last
    /// one is dropped, and this returns true.
    pub fn follow_turn(&mut self, board: &Board, turn: Option<(u16, Team, Seat)>) -> bool {
        let last = std::mem::replace(&mut self.turn, turn);
        if last == turn {
            return false;
        }
        self.selection.clear();
        self.queue.clear();
        (self.aim, self.tool, self.visit, self.held_click) = Default::default();
        self.handover = if last.is_some() { HANDOVER_SECONDS } else { 0.0 };
        if turn.is_some() {
            self.select_next(board, false);
        }
        true
    }

    /// Backs out of one thing.
    pub fn cancel(&mut self) {
        if self.is_panel_open() {
            self.panel = Panel::Closed;
        } else {
            (self.tool, self.aim) = Default::default();
        }
    }

    pub fn can_cancel(&self) -> bool {
        self.is_panel_open() || self.tool != Tool::Usual
    }

    fn offer(&self, board: &Board, tile: Tile) -> Offer {
        match (self.tool, self.lead(board)) {
            (Tool::Create, Some(wizard)) => proposal::creation(board, wizard.unit.number, tile),
            _ => proposal::for_tile(board, &self.selection, tile),
        }
    }

    /// What to show: the menu's highlighted choice, or else what picking the aim would do.
    pub fn preview(&self, board: &Board) -> Option<Offer> {
        match &self.panel {
            Panel::Closed => self.aim.map(|tile| self.offer(board, tile)),
            Panel::Menu { choices, highlighted, .. } => match choices.get((*highlighted)?)? {
                Choice::Do(proposal) => Some(Ok(Proposal::clone(proposal))),
                _ => None,
            },
            _ => None,
        }
    }

    fn accept(&mut self, offer: Offer) {
        match offer {
            Ok(Proposal { orders, visit, .. }) => {
                self.handover = 0.0;
                self.queue.extend(orders.into_iter().map(Command::Order));
                (self.visit, self.aim, self.tool) = (visit, None, Tool::Usual);
            }
            Err(cause) => self.complaint = Some(cause),
        }
    }

    pub fn choose(&mut self, board: &Board, choice: Choice) {
        self.panel = Panel::Closed;
        match choice {
            Choice::Do(proposal) => self.accept(Ok(*proposal)),
            Choice::Select(unit) => self.select([unit]),
            Choice::Enlist(unit) => self.enlist(unit),
            Choice::Use(tool) => (self.tool, self.aim) = (tool, self.lead(board).map(|it| it.tile)),
        }
    }

    /// Call it in each frame in which an order could be given.
    pub fn idle(&mut self, board: &Board, seconds: f32) {
        self.handover -= seconds;
        if let Some(trader) = self.visit.take() {
            self.panel = Panel::Shop(trader);
        }
        match self.held_click.take() {
            Some((tile, age)) if age > DOUBLE_CLICK_SECONDS => self.accept(self.offer(board, tile)),
            // One slow frame must not split a double click.
            held => self.held_click = held.map(|(tile, age)| (tile, age + seconds.min(0.08))),
        }
    }

    pub fn click(&mut self, board: &Board, tile: Tile, at: Vec2, is_adding: bool) {
        let creation = match self.selection[..] {
            [unit] if self.tool == Tool::Usual => proposal::creation(board, unit, tile).ok(),
            _ => None,
        };
        match (self.held_click.take(), creation, board.piece_at(tile)) {
            (Some((first, _)), Some(creation), _) if first == tile => self.accept(Ok(creation)),
            (_, Some(_), _) => self.held_click = Some((tile, 0.0)),
            (_, _, Some(it)) if is_adding && board.takes_orders(it) => self.enlist(it.unit.number),
            _ => self.confirm(board, tile, Some(at)),
        }
    }

    /// A finger cannot hover, so its first tap previews.
    pub fn tap(&mut self, board: &Board, tile: Tile, at: Vec2) {
        let is_friend = board.piece_at(tile).is_some_and(|it| board.takes_orders(it));
        if is_friend || self.has_choice(board, tile) || self.aim.replace(tile) == Some(tile) {
            self.confirm(board, tile, Some(at));
        }
    }

    /// Where units can be pushed, a tank may do several things with one.
    fn has_choice(&self, board: &Board, tile: Tile) -> bool {
        !board.cell(tile).is_vacant()
            && proposal::all_for_tile(board, &self.selection, tile).len() > 1
    }

    pub fn confirm(&mut self, board: &Board, tile: Tile, at: Option<Vec2>) {
        let offer = self.offer(board, tile);
        let Some(friend) = board.piece_at(tile).filter(|it| board.takes_orders(it)) else {
            return if self.has_choice(board, tile) {
                self.ask(board, tile, at)
            } else {
                self.accept(offer)
            };
        };
        // Picking a hurt friend with a healer could mean either, so ask.
        if self.selection == [friend.unit.number] || offer.is_ok_and(|it| it.deed.is_some()) {
            self.ask(board, tile, at);
        } else {
            self.select([friend.unit.number]);
            self.wants_look = false;
        }
    }

    /// Opens the context menu for a tile.
    pub fn ask(&mut self, board: &Board, tile: Tile, at: Option<Vec2>) {
        let friend = board.piece_at(tile).filter(|it| board.takes_orders(it));
        let friend = friend.map(|it| it.unit.number);
        if friend.is_some_and(|unit| self.selection == [unit]) {
            return self.list_actions(board);
        }
        let proposals = proposal::all_for_tile(board, &self.selection, tile).into_iter();
        let mut choices: Vec<_> = proposals.map(|it| Choice::Do(Box::new(it))).collect();
        choices.extend(friend.into_iter().flat_map(|it| [Choice::Select(it), Choice::Enlist(it)]));
        if choices.is_empty() {
            self.complaint = self.offer(board, tile).err();
        } else {
            self.panel = Panel::Menu { at, choices, highlighted: None };
        }
    }

    /// Opens the menu of all that the selected unit can do.
    pub fn list_actions(&mut self, board: &Board) {
        let Some(lead) = self.lead(board) else { return };
        let can_create = lead.unit.class == Class::Wizard && lead.allowance.has_action;
        let proposals = proposal::all_for_unit(board, lead.unit.number).into_iter();
        let mut choices: Vec<_> = proposals.map(|it| Choice::Do(Box::new(it))).collect();
        if self.selection.len() > 1 {
            choices.clear();
        } else if can_create {
            choices.insert(choices.len().min(3), Choice::Use(Tool::Create));
        }
        choices.push(Choice::Use(Tool::Pointer));
        self.panel = Panel::Menu { at: None, choices, highlighted: None };
    }

    /// The tile that has been picked out with "Pick a tile".
    pub fn pointed_at(&self) -> Option<Tile> {
        self.aim.filter(|_| self.tool == Tool::Pointer)
    }

    /// The tile that the direction keys start from.
    pub fn cursor(&self, board: &Board) -> Option<Tile> {
        let is_pointing = self.tool != Tool::Usual || self.selection.len() > 1;
        self.aim.filter(|_| is_pointing).or(self.lead(board).map(|piece| piece.tile))
    }

    /// Steps the unit, or the pointer. Stepping into something previews, and again confirms.
    pub fn step(&mut self, board: &Board, dir: Dir) {
        let (Some(from), Some(lead)) = (self.cursor(board), self.lead(board)) else { return };
        let to = board.grid.step(from, dir).tile;
        if self.tool != Tool::Usual || self.selection.len() > 1 {
            self.aim = Some(to);
        } else if board.cell(to).admits(lead.unit.class.climbs()) {
            self.accept(Proposal::of(board, [Order::Move { unit: lead.unit.number, to }]));
        } else if self.aim.replace(to) == Some(to) {
            self.confirm(board, to, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::walker::rules::Walker;
    use crate::games::walker::{GAME, opening_board};
    use crate::sim::Player;

    #[test]
    fn a_double_click_on_end_turn_ends_one_turn() {
        let setup = GAME.built_in_levels().setup(12, vec![Player::default(); 2], 1).unwrap();
        let board = opening_board(&Walker::new(&setup).unwrap(), &setup);
        let mut controls = Controls::default();
        let mut ends_turn = |team: Team, seconds| {
            controls.follow_turn(&board, Some((1, team, team.seat())));
            controls.idle(&board, seconds);
            controls.end_turn();
            controls.queue.pop_front().is_some()
        };
        assert!(ends_turn(Team::Blue, 0.0));
        assert!(!ends_turn(Team::Red, 0.25));
        assert!(ends_turn(Team::Red, 1.0));
    }
}
