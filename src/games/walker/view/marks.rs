//! What is drawn on the tiles to help plan: range, threats, routes and lines of fire. The cube and
//! the unfolded map show the same marks.

use macroquad::color::Color;
use smallvec::{SmallVec, smallvec};

use super::battle::{Situation, team_color};
use super::controls::{Controls, Tool};
use super::proposal::{Offer, Proposal};
use super::scene::Diorama;
use super::space::{CUBE_HEIGHT, Footing};
use crate::games::walker::rules::actions::{self, Deed, Effect};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::{Grid, MAX_TILES, Tile};
use crate::games::walker::rules::reach::Reach;
use crate::stage::render::Instance;
use crate::stage::theme::{GOLD, INK, WHITE, mix, rgb};

pub const DANGER: Color = rgb(0xff3b30);
pub const HEALTH: Color = rgb(0x4be37a);
const MAGIC: Color = rgb(0xa85cff);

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

/// Long enough for any walk.
pub type Path = SmallVec<[Footing; 16]>;

pub struct Marks {
    basis: Option<Basis>,
    /// Where the selected units can walk, or create a cube.
    pub range: Vec<Tile>,
    pub range_color: Color,
    /// The units that the selected one can hit or heal in this turn.
    pub targets: Vec<(Tile, Color)>,
    /// The damage that each tile may take, and whether to show it.
    pub threats: [u16; MAX_TILES],
    pub shows_threats: bool,
    worst_threat: u16,
    pub aim: Option<Tile>,
    pub offer: Option<Offer>,
}

pub fn effect_color(effect: Effect) -> Color {
    match effect {
        Effect::Damage { .. } => DANGER,
        Effect::Heal { .. } => HEALTH,
        Effect::Create => MAGIC,
        Effect::Break | Effect::Push { .. } | Effect::Nothing => GOLD,
    }
}

/// The tiles of a deed from the actor's to the target's. A created cube has only its own.
pub fn line(grid: &Grid, from: Tile, deed: &Deed) -> SmallVec<[Tile; 8]> {
    let Some(dir) = deed.action.dir() else { return smallvec![deed.target] };
    let flight = grid.row(from, dir).take(deed.distance.into()).map(|step| step.tile);
    [from].into_iter().chain(flight).collect()
}

/// A shot keeps its height, but for rising or dropping to its target.
pub fn flight(board: &Board, from: Tile, deed: &Deed) -> Path {
    let height = if board.cell(from).has_cube { CUBE_HEIGHT } else { 0.0 };
    let footing = |tile| match tile == deed.target && !board.cell(tile).is_vacant() {
        true => Footing::top(board, tile),
        false => Footing::ground(board.grid, tile).raised(height),
    };
    line(board.grid, from, deed).into_iter().map(|tile| footing(tile).raised(0.42)).collect()
}

impl Marks {
    /// The marks take several searches, so they are cached until something changes.
    pub fn kept_or_new(kept: Option<Self>, now: &Situation, controls: &Controls) -> Self {
        let basis = Basis::of(now, controls);
        let kept = kept.filter(|kept| basis.is_some() && kept.basis == basis);
        kept.unwrap_or_else(|| Self { basis, ..Self::of(now, controls) })
    }

    fn of(now: &Situation, controls: &Controls) -> Self {
        let (board, enemy) = (&now.board, now.viewpoint().other());
        let lead = controls.lead(board).filter(|_| now.is_ready);
        let offer = lead.and_then(|_| controls.preview(board));
        let mut range = Vec::new();
        for piece in lead.iter().flat_map(|_| &controls.selection).map(|&it| board.piece(it)) {
            match controls.tool {
                Tool::Create => range = actions::creation_sites(board, piece),
                _ => range.extend(&Reach::of(board, piece).tiles()[1..]),
            }
        }
        range.sort_unstable();
        range.dedup();
        let alone = lead.filter(|_| controls.selection.len() == 1);
        let sorties =
            alone.into_iter().flat_map(|it| super::proposal::all_for_unit(board, it.unit.number));
        let targets =
            sorties.filter_map(|it| it.deed).map(|(_, it)| (it.target, effect_color(it.effect)));

        // Pointing at an enemy that cannot be hit shows its own threat alone.
        let pointed = controls.aim.and_then(|tile| board.piece_at(tile));
        let pointed = pointed.filter(|it| it.unit.team == enemy && matches!(offer, Some(Err(_))));
        let only = pointed.map(|it| it.unit.number);
        let threats = match (&offer, lead) {
            (Some(Ok(proposal)), Some(lead)) => {
                actions::threats(&proposal.after.without(lead.unit.number), enemy, None)
            }
            (_, Some(lead)) => actions::threats(&board.without(lead.unit.number), enemy, only),
            _ if controls.shows_threats => actions::threats(board, enemy, None),
            _ => [0; MAX_TILES],
        };
        Self {
            basis: None,
            range,
            range_color: if controls.tool == Tool::Create { MAGIC } else { team_color(board.turn) },
            targets: targets.collect(),
            threats,
            worst_threat: threats.into_iter().max().unwrap_or(0),
            shows_threats: controls.shows_threats || only.is_some(),
            aim: controls.aim.filter(|_| lead.is_some() && !controls.is_panel_open()),
            offer,
        }
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        self.offer.as_ref()?.as_ref().ok()
    }

    /// From faint amber to strong red for the worst tiles, so that the safer ones stand out even
    /// where all are in range.
    pub fn threat_color(&self, tile: Tile) -> Option<Color> {
        let damage = f32::from(self.threats[tile.index()]);
        let heat = (damage / f32::from(self.worst_threat.max(1))).powi(2);
        let color = mix(rgb(0xff8a00), rgb(0xe0142e), heat).with_alpha(0.4 + 0.25 * heat);
        (self.shows_threats && damage > 0.0).then_some(color)
    }

    pub fn draw(&self, diorama: &mut Diorama, board: &Board, selection: &[u8], time: f32) {
        let (glass, pulse) = (diorama.glass, (time * 5.0).sin());
        let top = |tile| Footing::top(board, tile);
        for &tile in &self.range {
            let fill = mix(self.range_color, WHITE, 0.78).with_alpha(0.36);
            diorama.mark(glass.square, top(tile), 0.8, fill);
            diorama.mark(glass.frame, top(tile), 0.8, self.range_color.with_alpha(0.75));
        }
        for tile in board.grid.tiles().filter(|&tile| !board.cell(tile).has_cube) {
            if let Some(color) = self.threat_color(tile) {
                diorama.mark(glass.hatching, top(tile), 1.0, color);
            }
        }
        for &(tile, color) in &self.targets {
            diorama.mark(glass.square, top(tile), 0.92, color.with_alpha(0.35 + 0.12 * pulse));
            diorama.mark(glass.frame, top(tile), 0.96, color);
        }
        for &unit in selection {
            let (footing, swell) = (diorama.footings[usize::from(unit)], time.fract());
            diorama.mark(glass.ring, footing, 0.54, GOLD);
            let rising = footing.raised(swell * 0.5);
            diorama.mark(glass.ring, rising, 0.54, GOLD.with_alpha(0.6 * (1.0 - swell)));
        }
        if let Some(tile) = self.aim {
            let color = if self.proposal().is_some() { WHITE } else { INK.with_alpha(0.6) };
            diorama.mark(glass.frame, top(tile), 1.0, color);
        }
        if let Some(proposal) = self.proposal() {
            draw_proposal(diorama, board, proposal, time);
        }
    }
}

/// Beads that flow along a path.
fn dotted(diorama: &mut Diorama, path: &[Footing], time: f32, color: Color) {
    for bead in 1..3 * (path.len() - 1) {
        let at = Footing::on_path(path, (bead as f32 + (time * 3.0).fract()) / 3.0);
        diorama.spark(at.point, 0.075, color);
    }
}

fn draw_proposal(diorama: &mut Diorama, board: &Board, proposal: &Proposal, time: f32) {
    let (glass, pulse) = (diorama.glass, 1.0 + 0.08 * (time * 6.0).sin());
    for walk in proposal.walks.iter().filter(|walk| !walk.route.is_empty()) {
        let tiles = [board.piece(walk.unit).tile].into_iter().chain(walk.route.iter().copied());
        let path: Path = tiles.map(|tile| Footing::top(board, tile)).collect();
        for &footing in &path[1..] {
            diorama.mark(glass.square, footing, 0.8, team_color(board.turn).with_alpha(0.75));
        }
        dotted(diorama, &Path::from_iter(path.iter().map(|it| it.raised(0.1))), time, WHITE);
        diorama.mark(glass.ring, path[path.len() - 1], 0.36 * pulse, WHITE);
    }
    let Some((from, deed)) = proposal.deed else { return };
    let color = effect_color(deed.effect);
    dotted(diorama, &flight(board, from, &deed), time, color);
    diorama.mark(glass.ring, Footing::top(board, deed.target), 0.56 * pulse, color);
    let arrival = match deed.effect {
        Effect::Push { to } => to,
        Effect::Create => deed.target,
        _ => return,
    };
    let site = Footing::ground(board.grid, arrival);
    for layer in 0..5 {
        let level = site.raised(CUBE_HEIGHT * layer as f32 / 4.0);
        let slice = Instance::at(level.raised(0.02).point).rotated(level.rotation()).sized(0.76);
        diorama.put(glass.square, slice.colored(color.with_alpha(0.25)).glowing(1.0));
        diorama.put(glass.frame, slice.colored(color).glowing(1.0));
    }
}
