//! From "this unit, that tile" to orders, with what they would do. The preview shows a proposal,
//! and a click sends the same one.

use crate::games::walker::rules::actions::{Action, Deed, Effect};
use crate::games::walker::rules::aiming;
use crate::games::walker::rules::board::{Board, Piece};
use crate::games::walker::rules::cast::{Class, Trader};
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::games::walker::rules::orders::{self, Order, Plan, Refusal, Squad, Walk};
use crate::games::walker::rules::reach::Reach;
use crate::games::walker::view::words::{describe, name, trader_name};
use crate::sim::ShortList;

#[derive(Clone)]
pub struct Proposal {
    pub words: String,
    pub orders: Vec<Order>,
    pub walks: Vec<Walk>,
    /// The action at the end of the walk, and the tile that it is done from.
    pub deed: Option<(Tile, Deed)>,
    /// The shop to open on arrival.
    pub visit: Option<Trader>,
    pub after: Board,
}

/// A proposal, or why there is none.
pub type Offer = Result<Proposal, String>;

impl Proposal {
    pub fn of(board: &Board, orders: impl IntoIterator<Item = Order>) -> Offer {
        let (orders, mut after) = (Vec::from_iter(orders), board.clone());
        let (mut walks, mut deed) = (Vec::new(), None);
        for &order in &orders {
            let plan = orders::check(&after, board.turn, order).map_err(|no| no.to_string())?;
            after.apply_plan(&plan);
            match plan {
                Plan::Walk(planned) => walks = planned,
                Plan::Act { unit, deed: planned } | Plan::Announce { unit, deed: planned } => {
                    deed = Some((after.piece(unit).tile, planned))
                }
                Plan::Buy { .. } => {}
            }
        }
        let words =
            deed.map_or_else(|| walk_words(board, &walks), |(_, it)| deed_words(&after, &it));
        Ok(Self { words, orders, walks, deed, visit: None, after })
    }

    /// A walk to `from`, unless the unit is there, and then the action.
    fn sortie(board: &Board, piece: &Piece, from: Tile, action: Option<Action>) -> Offer {
        let unit = piece.unit.number;
        let walk = (from != piece.tile).then_some(Order::Move { unit, to: from });
        Self::of(board, walk.into_iter().chain(action.map(|action| Order::Act { unit, action })))
    }
}

fn walk_words(board: &Board, walks: &[Walk]) -> String {
    let short = walks.iter().find_map(|walk| Some((name(board.piece(walk.unit)), walk.shortfall?)));
    match (walks, short) {
        (_, Some((name, cause))) => format!("Gather here. {name}: {cause}"),
        ([walk], _) if walk.route.len() == 1 => "Walk 1 step".to_owned(),
        ([walk], _) => format!("Walk {} steps", walk.route.len()),
        _ => "Gather here".to_owned(),
    }
}

fn deed_words(after: &Board, deed: &Deed) -> String {
    match deed.effect {
        Effect::Damage { unit, .. } if !after.piece(unit).is_standing() => {
            format!("Knock out {}", name(after.piece(unit)))
        }
        Effect::Damage { unit, .. } if after.flight().is_some_and(|(boss, _)| boss == unit) => {
            format!("Drive {} off", name(after.piece(unit)))
        }
        Effect::Damage { unit, amount } => format!("Hit {} for {amount}", name(after.piece(unit))),
        Effect::Heal { unit, amount } => format!("Heal {} by {amount}", name(after.piece(unit))),
        Effect::Break => "Break the cube".to_owned(),
        Effect::Push { to } => match after.piece_at(to) {
            Some(pushed) => format!("Push {}", name(pushed)),
            None if after.cell(to).has_cube => "Push the cube".to_owned(),
            None => "Push the merchant".to_owned(),
        },
        Effect::Raid { amount } => format!("Hit the merchant for {amount}"),
        Effect::Create => "Create a cube".to_owned(),
        Effect::Nothing => "Miss".to_owned(),
    }
}

/// What the selected units most likely mean by a tile.
pub fn for_tile(board: &Board, selection: &[u8], tile: Tile) -> Offer {
    let &[unit] = selection else {
        let squad = Squad::of(selection.iter().copied());
        return Proposal::of(board, [Order::Group { squad, to: tile }]);
    };
    let (piece, cell) = (board.piece(unit), board.cell(tile));
    let class = piece.unit.class;
    match (board.piece_at(tile), board.merchant_at(tile)) {
        (Some(other), _) if other.unit == piece.unit => Err(describe(board, other).to_string()),
        (Some(other), _) if (other.unit.team == piece.unit.team) == (class == Class::Healer) => {
            aim_at(board, piece, tile)
                .map_err(|cause| format!("{cause}. {}", describe(board, other)))
        }
        (Some(other), _) => Err(describe(board, other).to_string()),
        _ if board.ward() == Some(tile) && piece.unit.team == Team::Red => {
            aim_at(board, piece, tile)
        }
        (_, Some(merchant)) => visit(board, piece, tile, merchant.trader),
        _ if cell.has_cube && class.breaks_cubes() => aim_at(board, piece, tile),
        _ if cell.has_cube && class == Class::Tank => {
            let mut pushes = pushes(board, piece, tile);
            pushes.sort_short_by_key(Result::is_err);
            pushes.into_iter().next().unwrap_or(Err("Too far away to push".to_owned()))
        }
        _ => Proposal::of(board, [Order::Move { unit, to: tile }]),
    }
}

/// Attacks or heals from the nearest tile that has a line to the target.
fn aim_at(board: &Board, piece: &Piece, target: Tile) -> Offer {
    if !piece.allowance.has_action {
        return Err(Refusal::ActionSpent.to_string());
    }
    let stance = aiming::stance(board, piece, &Reach::of(board, piece), target, |_, it| it.into());
    let (from, action) = stance.ok_or("Out of reach")?;
    if board.flight().is_some_and(|(boss, _)| board.piece(boss).tile == target) {
        return Err("It is about to fly off, and cannot be hurt until it lands".to_owned());
    }
    Proposal::sortie(board, piece, from, Some(action))
}

/// One for each side of a cube or a unit that the tank can get to, nearest first.
fn pushes(board: &Board, piece: &Piece, cube: Tile) -> Vec<Offer> {
    let push = |&from: &Tile| {
        let action = Action::Push(board.grid.dir_to(from, cube).filter(|_| cube != piece.tile)?);
        Some(Proposal::sortie(board, piece, from, Some(action)))
    };
    Reach::of(board, piece).tiles().iter().filter_map(push).collect()
}

fn visit(board: &Board, piece: &Piece, stall: Tile, trader: Trader) -> Offer {
    let reach = Reach::of(board, piece);
    let counter = reach.tiles().iter().find(|&&tile| board.grid.dir_to(tile, stall).is_some());
    let counter = counter.ok_or(format!("{}: too far away to trade", trader_name(trader)))?;
    let walk = Proposal::sortie(board, piece, *counter, None)?;
    Ok(Proposal {
        words: format!("Visit the {}", trader_name(trader)),
        visit: Some(trader),
        ..walk
    })
}

pub fn creation(board: &Board, unit: u8, tile: Tile) -> Offer {
    Proposal::of(board, [Order::Act { unit, action: Action::Create(tile) }])
}

/// All that the selected units could do with a tile.
pub fn all_for_tile(board: &Board, selection: &[u8], tile: Tile) -> Vec<Proposal> {
    let offers = match *selection {
        [unit] if board.piece(unit).unit.class == Class::Tank => {
            let is_cube = board.cell(tile).is_vacant() && board.cell(tile).has_cube;
            let usual = (!is_cube).then(|| for_tile(board, selection, tile));
            usual.into_iter().chain(pushes(board, board.piece(unit), tile)).collect()
        }
        [unit] => vec![for_tile(board, selection, tile), creation(board, unit, tile)],
        _ => vec![for_tile(board, selection, tile)],
    };
    offers.into_iter().flatten().collect()
}

/// All that a unit could do in this turn to other units, with merchants and to what is beside it.
pub fn all_for_unit(board: &Board, unit: u8) -> Vec<Proposal> {
    let others = board.pieces.iter().filter(|it| it.is_standing()).map(|it| it.tile);
    let stalls = board.merchants.iter().flatten().map(|(tile, _)| *tile);
    let beside = board.grid.around(board.piece(unit).tile).iter().map(|step| step.tile);
    let cubes = beside.filter(|&tile| board.cell(tile).has_cube && board.cell(tile).is_vacant());
    let proposals =
        others.chain(stalls).chain(cubes).flat_map(|tile| for_tile(board, &[unit], tile));
    let is_taken =
        |&dir: &Dir| !board.cell(board.grid.step(board.piece(unit).tile, dir).tile).is_vacant();
    let shove = |dir| Proposal::of(board, [Order::Act { unit, action: Action::Push(dir) }]);
    let shoves = Dir::ALL.into_iter().filter(is_taken).flat_map(shove);
    proposals.chain(shoves).filter(|it| it.deed.is_some() || it.visit.is_some()).collect()
}
