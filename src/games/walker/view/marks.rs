//! What is drawn on the tiles to help plan: range, threats, routes and lines of fire. The cube and
//! the unfolded map show the same marks.

use macroquad::color::Color;
use smallvec::{SmallVec, smallvec};

use super::battle::team_color;
use super::scene::Diorama;
use super::space::{CUBE_HEIGHT, Footing};
use crate::games::walker::rules::actions::{Action, Deed, Effect};
use crate::games::walker::rules::announcements::Strike;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::grid::{Grid, Tile};
use crate::games::walker::rules::orders::Walk;
use crate::stage::render::Instance;
use crate::stage::theme::{GOLD, INK, WHITE, mix, rgb};

pub const DANGER: Color = rgb(0xff3b30);
pub const HEALTH: Color = rgb(0x4be37a);
pub const MAGIC: Color = rgb(0xa85cff);

/// Long enough for any walk.
pub type Path = SmallVec<[Footing; 16]>;

#[derive(Default)]
pub struct Marks {
    /// Where the selected units can walk, or create a cube.
    pub range: Vec<Tile>,
    pub range_color: Color,
    /// The units that the selected one can hit or heal in this turn, or in real time is after.
    pub targets: Vec<(Tile, Color)>,
    /// The damage that each tile may take. It is empty unless it is to be shown.
    pub threats: Vec<u16>,
    pub aim: Option<Tile>,
    /// Whether picking the aim would give an order.
    pub is_aim_good: bool,
    /// Where units would walk, or in real time are walking.
    pub walks: Vec<Walk>,
    /// The action at the end of the walk, and the tile that it is done from.
    pub deed: Option<(Tile, Deed)>,
    /// The board that the previewed order would leave.
    pub after: Option<Board>,
    /// What red's announcements would then do, and the board at the end of the round.
    pub strikes: Vec<Strike>,
    pub end: Option<Board>,
    /// In real time, where shots are and whose.
    pub shots: Vec<(Tile, Color)>,
}

pub fn effect_color(effect: Effect) -> Color {
    match effect {
        Effect::Damage { .. } | Effect::Raid { .. } => DANGER,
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
    /// From faint amber to strong red for the worst tiles, so that the safer ones stand out even
    /// where all are in range.
    pub fn threat_color(&self, tile: Tile) -> Option<Color> {
        let damage = f32::from(*self.threats.get(tile.index()).filter(|&&it| it > 0)?);
        let heat = (damage / f32::from(self.threats.iter().copied().max()?)).powi(2);
        Some(mix(rgb(0xff8a00), rgb(0xe0142e), heat).with_alpha(0.4 + 0.25 * heat))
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
            let color = if self.is_aim_good { WHITE } else { INK.with_alpha(0.6) };
            diorama.mark(glass.frame, top(tile), 1.0, color);
        }
        for strike in &self.strikes {
            draw_strike(diorama, self.after.as_ref().unwrap_or(board), strike);
        }
        self.walks.iter().for_each(|walk| draw_walk(diorama, board, walk, time));
        self.deed.inspect(|&(from, deed)| draw_deed(diorama, board, from, deed, time));
    }
}

/// Beads that flow along a path.
fn dotted(diorama: &mut Diorama, path: &[Footing], time: f32, color: Color) {
    for bead in 1..3 * (path.len() - 1) {
        let at = Footing::on_path(path, (bead as f32 + (time * 3.0).fract()) / 3.0);
        diorama.spark(at.point, 0.075, color);
    }
}

pub fn strike_color(strike: &Strike) -> Color {
    if matches!(strike.deed.action, Action::Heal(_)) { HEALTH } else { DANGER }
}

/// Stripes on the tiles of its line.
fn draw_strike(diorama: &mut Diorama, board: &Board, strike: &Strike) {
    let (glass, color) = (diorama.glass, strike_color(strike));
    for tile in line(board.grid, strike.from, &strike.deed).into_iter().skip(1) {
        diorama.mark(glass.square, Footing::top(board, tile), 0.92, color.with_alpha(0.28));
        diorama.mark(glass.hatching, Footing::top(board, tile), 1.0, color.with_alpha(0.7));
    }
    diorama.mark(glass.frame, Footing::top(board, strike.deed.target), 0.98, color);
}

fn draw_walk(diorama: &mut Diorama, board: &Board, walk: &Walk, time: f32) {
    let (glass, pulse) = (diorama.glass, 1.0 + 0.08 * (time * 6.0).sin());
    let tiles = [board.piece(walk.unit).tile].into_iter().chain(walk.route.iter().copied());
    let path: Path = tiles.map(|tile| Footing::top(board, tile)).collect();
    for &footing in &path[1..] {
        diorama.mark(glass.square, footing, 0.8, team_color(board.turn).with_alpha(0.75));
    }
    dotted(diorama, &Path::from_iter(path.iter().map(|it| it.raised(0.1))), time, WHITE);
    if !walk.route.is_empty() {
        diorama.mark(glass.ring, path[path.len() - 1], 0.36 * pulse, WHITE);
    }
}

fn draw_deed(diorama: &mut Diorama, board: &Board, from: Tile, deed: Deed, time: f32) {
    let (glass, pulse) = (diorama.glass, 1.0 + 0.08 * (time * 6.0).sin());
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
