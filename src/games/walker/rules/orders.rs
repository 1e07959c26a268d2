//! The read-only check of an order. The rules, the previews and the CPU all ask it.

use serde::{Deserialize, Serialize};

use super::actions::{self, Action, Deed};
use super::board::{Board, Piece};
use super::cast::{Trader, Ware};
use super::components::Team;
use super::grid::Tile;
use super::reach::{ANY_DISTANCE, Reach};
use crate::sim::ShortList;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Move {
        unit: u8,
        to: Tile,
    },
    Act {
        unit: u8,
        action: Action,
    },
    /// Each unit goes as near to the tile as it can.
    Group {
        squad: Squad,
        to: Tile,
    },
    Buy {
        unit: u8,
        ware: Ware,
    },
    /// In real time: follow a unit, and attack or heal it whenever that can be done.
    Chase {
        squad: Squad,
        target: u8,
    },
    /// In real time: go to a cube, and break or push it.
    Clear {
        unit: u8,
        cube: Tile,
    },
}

/// A set of unit numbers, small enough for a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad([u8; 3]);

impl Squad {
    pub const CAPACITY: u8 = 24;

    pub fn of(numbers: impl IntoIterator<Item = u8>) -> Self {
        let mut bits = [0; 3];
        numbers.into_iter().for_each(|number| bits[usize::from(number / 8)] |= 1 << (number % 8));
        Self(bits)
    }

    pub fn has(self, number: u8) -> bool {
        self.0.get(usize::from(number / 8)).is_some_and(|bits| bits >> (number % 8) & 1 == 1)
    }

    pub fn numbers(self) -> impl Iterator<Item = u8> {
        (0..Self::CAPACITY).filter(move |&number| self.has(number))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("It is not your turn")]
    OutOfTurn,
    #[error("The last order is still being carried out")]
    Busy,
    #[error("That unit is not yours to command")]
    NotYours,
    #[error("There is no such tile")]
    OffTheCube,
    #[error("That tile is taken")]
    Taken,
    #[error("There is no way through")]
    NoWay,
    #[error("Not enough steps left")]
    OutOfSteps,
    #[error("Already as close as can be")]
    AlreadyThere,
    #[error("This unit has used its action")]
    ActionSpent,
    #[error("This class cannot do that")]
    WrongClass,
    #[error("No enemy is there to strike")]
    NoEnemy,
    #[error("Only an empty cube can be pushed")]
    NoEmptyCube,
    #[error("The tile behind it is not free")]
    NoRoomBehind,
    #[error("No ally is there to heal")]
    NoAlly,
    #[error("Already at full health")]
    Unhurt,
    #[error("A cube needs a free tile within 2 steps")]
    NoSite,
    #[error("No merchant beside this unit sells that")]
    NoMerchant,
    #[error("Sold out")]
    SoldOut,
    #[error("Not enough coins")]
    TooDear,
    #[error("There is no move to undo")]
    NothingToUndo,
    #[error("That action is cooling down")]
    CoolingDown,
    #[error("There is no such target")]
    NoTarget,
    #[error("That is not part of this mode")]
    WrongMode,
    #[error("All of those are taken")]
    AllPicked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub unit: u8,
    pub route: Vec<Tile>,
    /// Why a member of a group does not get there.
    pub shortfall: Option<Refusal>,
}

/// An order that will be obeyed, worked out in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Each route is clear once the walks before it are done.
    Walk(Vec<Walk>),
    Act {
        unit: u8,
        deed: Deed,
    },
    /// The deed is what would come of it if nothing moved.
    Announce {
        unit: u8,
        deed: Deed,
    },
    Buy {
        unit: u8,
        trader: Trader,
        ware: Ware,
    },
}

pub fn check(board: &Board, team: Team, order: Order) -> Result<Plan, Refusal> {
    if team != board.turn {
        return Err(Refusal::OutOfTurn);
    }
    let own = |number| board.ordered_unit(number);
    match order {
        Order::Move { to, .. } | Order::Group { to, .. } if !board.grid.contains(to) => {
            Err(Refusal::OffTheCube)
        }
        Order::Move { unit, to } => {
            let route = route(board, own(unit)?, to)?;
            Ok(Plan::Walk(vec![Walk { unit, route, shortfall: None }]))
        }
        Order::Group { squad, to } => {
            let members = squad.numbers().map(own).collect::<Result<_, _>>()?;
            let walks = converge(board, members, to, |piece| piece.allowance.steps.into());
            if walks.iter().all(|walk| walk.route.is_empty()) {
                let cause = walks.iter().find_map(|walk| walk.shortfall);
                return Err(cause.unwrap_or(Refusal::AlreadyThere));
            }
            Ok(Plan::Walk(walks))
        }
        Order::Act { unit, .. } if !own(unit)?.allowance.has_action => Err(Refusal::ActionSpent),
        Order::Act { unit, action } => {
            let deed = actions::resolve(board, own(unit)?, action)?;
            Ok(match action {
                Action::Attack(_) | Action::Heal(_) if board.announces(own(unit)?) => {
                    Plan::Announce { unit, deed }
                }
                _ => Plan::Act { unit, deed },
            })
        }
        Order::Buy { unit, ware } => {
            Ok(Plan::Buy { unit, trader: seller(board, own(unit)?, ware)?, ware })
        }
        Order::Chase { .. } | Order::Clear { .. } => Err(Refusal::WrongMode),
    }
}

fn route(board: &Board, piece: &Piece, to: Tile) -> Result<Vec<Tile>, Refusal> {
    if !board.cell(to).admits(piece.unit.class.climbs()) {
        return Err(Refusal::Taken);
    }
    let reach = Reach::within(board, piece, ANY_DISTANCE);
    if reach.cost(to).ok_or(Refusal::NoWay)? > u16::from(piece.allowance.steps) {
        return Err(Refusal::OutOfSteps);
    }
    Ok(reach.route(to))
}

/// Brings units together round `goal`, the nearest first. Every route is settled here, so a group
/// order cannot get stuck on the way.
pub fn converge(
    board: &Board,
    mut members: Vec<&Piece>,
    goal: Tile,
    steps: impl Fn(&Piece) -> usize,
) -> Vec<Walk> {
    let distances = [false, true].map(|climbs| Reach::past_units(board, goal, climbs));
    let distances = |piece: &Piece| &distances[usize::from(piece.unit.class.climbs())];
    members.sort_short_by_key(|piece| (distances(piece).cost(piece.tile), piece.unit.number));
    // A group of n units fits within n steps of the goal even in a corridor, so that counts as
    // arriving.
    let crowd = members.len() as u16;

    let mut board = board.clone();
    let walks = members.into_iter().map(|piece| {
        let reach = Reach::within(&board, piece, ANY_DISTANCE);
        let best = reach.nearest_to(distances(piece));
        let mut route = best.map(|(tile, _)| reach.route(tile)).unwrap_or_default();
        let shortfall = match best {
            _ if route.len() > steps(piece) => Some(Refusal::OutOfSteps),
            Some((_, gap)) if gap <= crowd => None,
            _ => Some(Refusal::NoWay),
        };
        route.truncate(steps(piece));
        board.walk(piece.unit.number, &route);
        Walk { unit: piece.unit.number, route, shortfall }
    });
    walks.collect()
}

pub fn seller(board: &Board, buyer: &Piece, ware: Ware) -> Result<Trader, Refusal> {
    let mut beside =
        board.grid.around(buyer.tile).iter().filter_map(|it| board.merchant_at(it.tile));
    let merchant = beside.find(|it| it.trader.shelf().iter().any(|(sold, _)| *sold == ware));
    let merchant = merchant.ok_or(Refusal::NoMerchant)?;
    if merchant.stock(ware) == 0 {
        Err(Refusal::SoldOut)
    } else if board.coins[buyer.unit.team as usize] < ware.price() {
        Err(Refusal::TooDear)
    } else if ware == Ware::Potion && buyer.stats.wounds() == 0 {
        Err(Refusal::Unhurt)
    } else {
        Ok(merchant.trader)
    }
}
