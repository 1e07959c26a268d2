//! One table on the screen, with the controls of whoever plays it here.

use macroquad::math::Rect;

use super::animation::{Animation, LIFT, Lifted};
use super::controls::Controls;
use super::layout::{Frame, Grid};
use super::scene::TableScene;
use crate::games::cake::rules::board::{Board, Move, Refusal};
use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::turns::Turn;
use crate::games::cake::rules::{Cake, Command, Event, RACE_HINTS};
use crate::games::cake::solver::{Adviser, PLAY_LIMIT, Verdict};
use crate::sim::{Pad, World};
use crate::stage::Stage;
use crate::stage::theme::{TEAL, WHITE, rgb};
use crate::stage::ui::Ui;

const DEAD_END: &str = "No way on from here. Undo a few moves.";

pub struct Pane {
    pub number: u8,
    /// `None` where we only watch.
    pub controls: Option<Controls>,
    pub frame: Frame,
    pub grid: Grid,
    /// The table as it is drawn in this frame.
    pub table: Table,
    pub board: Board,
    pub turn: Turn,
    pub is_shown: bool,
    /// The first move of a shortest line, once it is known.
    pub best_move: Option<Move>,
    pub is_dead_end: bool,
    adviser: Adviser,
    animation: Animation,
}

impl Pane {
    pub fn new(rules: &Cake, number: u8, controls: Option<Controls>) -> Self {
        let board = rules.level.board.clone();
        Self {
            number,
            controls,
            frame: Frame::default(),
            grid: Grid::new(board.plates.len() as u8, &Frame::default()),
            table: Table::default(),
            turn: Turn::default(),
            is_shown: true,
            best_move: None,
            is_dead_end: false,
            adviser: Adviser::new(&board, PLAY_LIMIT),
            animation: Animation::default(),
            board,
        }
    }

    pub fn lay_out(&mut self, area: Rect, corner: Rect, buttons: usize) {
        self.frame = Frame::new(area, corner, if self.controls.is_some() { buttons } else { 0 });
        self.grid = Grid::new(self.board.plates.len() as u8, &self.frame);
    }

    /// One that comes back into view starts with its slices at rest.
    pub fn show(&mut self, is_shown: bool) {
        if !std::mem::replace(&mut self.is_shown, is_shown) && is_shown {
            self.animation = Animation::default();
        }
    }

    pub fn selected(&self) -> Option<u8> {
        self.controls.as_ref()?.hand.selected
    }

    /// Gives the solver its share of this frame, and a hint that was asked for once there is one.
    pub fn think(&mut self, ui: &mut Ui, pads: &mut [Pad]) {
        let Some(controls) = &mut self.controls else { return };
        let verdict = self.adviser.consider(&controls.hand.board);
        self.is_dead_end = verdict == Some(&Verdict::Unsolvable);
        self.best_move = match verdict {
            Some(Verdict::Solved(line)) => line.first().copied(),
            _ => None,
        };
        if verdict.is_some() && std::mem::take(&mut controls.wants_hint) {
            match self.best_move {
                Some(advised) => controls.hand.send(Command::Hint(advised), pads),
                None if self.is_dead_end => ui.notify(DEAD_END),
                None => ui.notify("Unknown: this position is past the solver's search limit."),
            }
        }
    }

    pub fn observe(&mut self, ui: &mut Ui, event: &Event) {
        match *event {
            Event::Fused { plate, kind, ref slices, .. } => {
                self.animation.serve(plate, kind, slices)
            }
            Event::Refused { command, why, .. } => {
                if let Command::Move(Move { from, .. }) = command {
                    self.animation.shake(from);
                }
                match why {
                    _ if self.controls.is_none() => {}
                    Refusal::NotYourTurn => ui.notify("You take turns, one move each."),
                    Refusal::NoHintsLeft => ui.notify(format!("A round has {RACE_HINTS} hints.")),
                    Refusal::TooManyMoves => ui.notify("That is too many moves. Undo or restart."),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// `advice` is a move to point out.
    pub fn draw_table(
        &mut self,
        stage: &mut Stage,
        scene: &mut TableScene,
        world: &World,
        advice: Option<Move>,
    ) {
        (self.table, self.turn) = (Table::of(world, self.number), Turn::of(world));
        self.board.read_again(world, self.number);
        let (grid, board) = (&self.grid, &self.board);
        scene.begin(grid.reach());
        for plate in grid.plates() {
            scene.add_plate(grid.centre(plate));
            let top_run = board.height(plate) - board.top_run(plate)..board.height(plate);
            top_run.for_each(|slot| scene.add_rim_mark(grid.centre(plate), slot));
        }
        let pulse = (stage.ui.idle_time() * 5.0).sin();
        for plate in advice.into_iter().flat_map(<[u8; 2]>::from) {
            scene.add_ring(grid.centre(plate), 0.97, TEAL.with_alpha(0.75 + 0.2 * pulse));
        }
        let over = self.controls.as_ref().and_then(|controls| controls.dragged_to);
        let lifted = self.selected().map(|plate| Lifted { plate, over });
        if let Some(Lifted { plate, .. }) = lifted {
            scene.add_ring(grid.centre(plate), 1.0 + 0.015 * pulse, rgb(0xfff7b8));
        }
        let hovered =
            over.and_then(|point| grid.plate_at(grid.camera.project(point.with_y(LIFT))?));
        hovered.inspect(|&plate| scene.add_ring(grid.centre(plate), 0.97, WHITE.with_alpha(0.6)));

        self.animation.is_calm = stage.ui.comfort.reduces_motion;
        self.animation.follow(world, self.number, grid);
        self.animation.show(scene, grid, board, lifted, stage.ui.delta);
        stage.renderer.draw(&mut scene.scene, &[grid.camera]);
    }
}
