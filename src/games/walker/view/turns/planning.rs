//! Which marks a turn shows: the selected unit's options, the previewed order and what follows it.

use smallvec::SmallVec;

use super::controls::{Controls, Tool};
use super::proposal::{self, Offer};
use crate::games::walker::rules::announcements::Strike;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::{Phase, Team};
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::reach::Reach;
use crate::games::walker::rules::{actions, aiming, is_at_rest};
use crate::games::walker::view::battle::{Situation, team_color};
use crate::games::walker::view::marks::{MAGIC, Marks, effect_color};
use crate::sim::World;

/// All that the marks depend on.
#[derive(PartialEq)]
struct Basis {
    board: Board,
    viewpoint: Team,
    is_ready: bool,
    selection: SmallVec<[u8; 16]>,
    aim: Option<Tile>,
    tool: Tool,
    shows_threats: bool,
}

impl Basis {
    /// There is no key while a panel is open, as its choices can change the marks.
    fn of(now: &Situation, controls: &Controls) -> Option<Self> {
        let &Controls { aim, tool, shows_threats, .. } = controls;
        (!controls.is_panel_open()).then(|| Self {
            board: now.board.clone(),
            viewpoint: now.viewpoint(),
            is_ready: now.is_ready,
            selection: SmallVec::from_slice(&controls.selection),
            aim,
            tool,
            shows_threats,
        })
    }
}

#[derive(Default)]
pub struct Planning {
    basis: Option<Basis>,
    pub marks: Marks,
    pub offer: Option<Offer>,
    /// What the selected unit may take, or where enemies announce will take, after the offer.
    pub risk: u16,
}

impl Planning {
    /// The marks take several searches, so they are kept until something changes.
    pub fn update(&mut self, world: &World, now: &Situation, controls: &Controls) {
        // The board does not know of the attack that is in the air, so its forecast must wait.
        if now.turn.phase == Phase::Striking && !is_at_rest(world) {
            let is_to_come = |it: &Strike| {
                now.board.piece(it.unit).aim.dirs().any(|dir| Some(dir) == it.deed.action.dir())
            };
            let mut strikes = std::mem::take(&mut self.marks.strikes);
            strikes.retain(is_to_come);
            *self = Self { marks: Marks { strikes, ..Marks::default() }, ..Self::default() };
            return;
        }
        let basis = Basis::of(now, controls);
        if basis.is_none() || self.basis != basis {
            *self = Self { basis, ..Self::of(now, controls) };
        }
    }

    fn of(now: &Situation, controls: &Controls) -> Self {
        let board = &now.board;
        let lead = controls.lead(board).filter(|_| now.is_ready);
        let offer = lead.and_then(|_| controls.preview(board));
        let mut marks = lead.map_or_else(Marks::default, |_| options(board, controls));
        if let Some(Ok(proposal)) = &offer {
            (marks.walks, marks.deed) = (proposal.walks.clone(), proposal.deed);
            (marks.after, marks.is_aim_good) = (Some(proposal.after.clone()), true);
        }
        let after = marks.after.as_ref().unwrap_or(board);
        let lead = lead.map(|it| after.piece(it.unit.number));
        if board.script.announces {
            let (strikes, end) = after.forecast();
            let risk =
                lead.map_or(0, |it| it.stats.hp.saturating_sub(end.piece(it.unit.number).stats.hp));
            let is_shown = matches!(now.turn.phase, Phase::Battle | Phase::Striking);
            if is_shown {
                (marks.strikes, marks.end) = (strikes, Some(end));
            }
            return Self { basis: None, marks, offer, risk };
        }
        // Pointing at an enemy that cannot be hit shows its own threat alone.
        let enemy = now.viewpoint().other();
        let pointed = controls.aim.and_then(|tile| board.piece_at(tile));
        let pointed = pointed.filter(|it| it.unit.team == enemy && matches!(offer, Some(Err(_))));
        let only = pointed.map(|it| it.unit.number);
        let is_shown = controls.shows_threats || only.is_some();
        let threats = match lead {
            Some(lead) => Some(aiming::threats(&after.without(lead.unit.number), enemy, only)),
            None => is_shown.then(|| aiming::threats(board, enemy, None)),
        };
        let risk = lead.zip(threats).map_or(0, |(lead, threats)| threats[lead.tile.index()]);
        marks.threats = threats.filter(|_| is_shown).map(Vec::from).unwrap_or_default();
        Self { basis: None, marks, offer, risk }
    }
}

/// Where the selected units can go, and whom one alone can hit.
fn options(board: &Board, controls: &Controls) -> Marks {
    let mut range = Vec::new();
    for piece in controls.selection.iter().map(|&it| board.piece(it)) {
        match controls.tool {
            Tool::Create => range = actions::creation_sites(board, piece),
            _ => range.extend(&Reach::of(board, piece).tiles()[1..]),
        }
    }
    range.sort_unstable();
    range.dedup();
    let alone = controls.selection.iter().filter(|_| controls.selection.len() == 1);
    let deeds =
        alone.flat_map(|&unit| proposal::all_for_unit(board, unit)).filter_map(|it| it.deed);
    Marks {
        range,
        range_color: if controls.tool == Tool::Create { MAGIC } else { team_color(board.turn) },
        targets: deeds.map(|(_, it)| (it.target, effect_color(it.effect))).collect(),
        aim: controls.aim.filter(|_| !controls.is_panel_open()),
        ..Marks::default()
    }
}
