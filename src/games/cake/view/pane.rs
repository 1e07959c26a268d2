//! One table on the screen, with the controls of whoever plays it here.

use macroquad::math::Rect;

use super::animation::{Animation, LIFT, Lifted};
use super::controls::Controls;
use super::desserts::UNSEEN;
use super::guests::Queue;
use super::layout::{Frame, Grid};
use super::pose::Spot;
use super::scene::TableScene;
use crate::games::cake::rules::board::{Board, Kind, Move, Refusal};
use crate::games::cake::rules::components::{FaceDown, Place, Table};
use crate::games::cake::rules::turns::Turn;
use crate::games::cake::rules::{Cake, Command, Event, RACE_HINTS};
use crate::games::cake::solver::{Adviser, PLAY_LIMIT, Verdict};
use crate::sim::{Pad, World};
use crate::stage::theme::{TEAL, WHITE, rgb};
use crate::stage::ui::{Layout, Ui};
use crate::stage::{Stage, audio};

const DEAD_END: &str = "No way on from here. Undo a few moves.";

/// What the picture shows in this frame that no event of the rules tells.
#[derive(Default)]
pub struct Happenings {
    pub lid_lifts: Option<u8>,
    pub slice_turns_up: Option<u8>,
    pub guest_is_served: bool,
    pub celebration_begins: bool,
}

pub struct Pane {
    pub number: u8,
    /// `None` where we only watch.
    pub controls: Option<Controls>,
    pub frame: Frame,
    pub grid: Grid,
    /// The table as it is drawn in this frame.
    pub table: Table,
    pub board: Board,
    /// Its plates as a player sees them, with [`UNSEEN`] for what is face down.
    pub seen: Vec<Vec<Kind>>,
    pub queue: Queue,
    pub turn: Turn,
    pub is_shown: bool,
    /// The first move of a shortest line, once it is known.
    pub best_move: Option<Move>,
    pub is_dead_end: bool,
    has_guests: bool,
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
            // Until the first frame is drawn, nothing of a hidden board counts as seen.
            seen: vec![vec![UNSEEN]; rules.level.is_hidden.into()],
            queue: Queue::new(&board),
            turn: Turn::default(),
            is_shown: true,
            best_move: None,
            is_dead_end: false,
            has_guests: !board.orders.is_empty(),
            adviser: Adviser::new(&board, PLAY_LIMIT),
            animation: Animation::default(),
            board,
        }
    }

    pub fn lay_out(&mut self, area: Rect, corner: Rect, buttons: usize, teaches: bool) {
        let is_played = self.controls.is_some();
        let frame = Frame::new(area, corner, if is_played { buttons } else { 0 });
        self.frame = frame.with_strips(teaches && is_played, self.has_guests);
        self.grid = Grid::new(self.board.plates.len() as u8, &self.frame);
    }

    /// One that comes back into view starts with its slices at rest.
    pub fn show(&mut self, is_shown: bool) {
        if !std::mem::replace(&mut self.is_shown, is_shown) && is_shown {
            self.animation = Animation::default();
        }
    }

    /// Where a plate's sounds come from.
    pub fn pan(&self, plate: u8) -> f32 {
        audio::pan(&self.grid.camera, self.grid.centre(plate))
    }

    pub fn selected(&self) -> Option<u8> {
        self.controls.as_ref()?.hand.selected
    }

    /// Gives the solver its share of this frame, and a hint that was asked for once there is one.
    pub fn think(&mut self, ui: &mut Ui, pads: &mut [Pad]) {
        let Some(controls) = &mut self.controls else { return };
        let verdict = self.adviser.consider(&controls.hand.board);
        let is_lost = verdict == Some(&Verdict::Unsolvable);
        // To say so unasked would tell of slices that are face down.
        let is_secret = self.seen.iter().any(|slices| slices.contains(&UNSEEN))
            && controls.hand.board.legal_moves().next().is_some();
        self.is_dead_end = is_lost && !is_secret;
        self.best_move = match verdict {
            Some(Verdict::Solved(line)) => line.first().copied(),
            _ => None,
        };
        if verdict.is_some() && std::mem::take(&mut controls.wants_hint) {
            match self.best_move {
                Some(advised) => controls.hand.send(Command::Hint(advised), pads),
                None if self.is_dead_end => ui.notify(DEAD_END),
                None if is_lost => {
                    let taken = controls.hand.table.hints_taken;
                    controls.hand.send(Command::DeadEndHint, pads);
                    if controls.hand.table.hints_taken > taken {
                        ui.notify(DEAD_END);
                    }
                }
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
                    Refusal::UnderLid => ui.notify("That lid lifts when more cakes have left."),
                    Refusal::WaitsForGuest => ui.notify("That cake waits for its guest."),
                    Refusal::TooManyMoves => ui.notify("That is too many moves. Undo or restart."),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// `advice` is a move to point out, and `party` a dessert to celebrate with once the table is clear.
    pub fn draw_table(
        &mut self,
        stage: &mut Stage,
        scene: &mut TableScene,
        world: &World,
        advice: Option<Move>,
        party: Option<Kind>,
    ) -> Happenings {
        (self.table, self.turn) = (Table::of(world, self.number), Turn::of(world));
        self.board.read_again(world, self.number);
        self.seen.clone_from(&self.board.plates);
        for (at, _) in world.ecs.query::<(&Place, &FaceDown)>().iter() {
            if at.table == self.number {
                self.seen[usize::from(at.plate)][usize::from(at.slot)] = UNSEEN;
            }
        }
        self.lay_table(scene);
        let (grid, board) = (&self.grid, &self.board);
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
        let (seconds, party) = (stage.ui.delta, party.filter(|_| self.table.is_cleared));
        let happenings = Happenings {
            slice_turns_up: self.animation.follow(world, self.number, grid, board),
            lid_lifts: self.animation.show_lids(scene, grid, board, seconds),
            guest_is_served: self.queue.follow(board, seconds, self.animation.is_calm),
            celebration_begins: self.animation.celebrate(scene, grid, board, party, seconds),
        };
        self.animation.show(scene, grid, board, lifted, seconds);
        self.queue.add_to(scene, grid, self.frame.queue);
        stage.renderer.draw(&mut scene.scene, &[grid.camera]);
        happenings
    }

    fn lay_table(&self, scene: &mut TableScene) {
        let Self { grid, board, frame, .. } = self;
        scene.begin(grid.reach());
        scene.lay(grid.size(), |place| {
            let point = grid.on_screen(place);
            let is_by_guests = self.has_guests && point.y < frame.queue.bottom() + grid.scale;
            let is_under = |part: Rect| part.inset(-0.4 * grid.scale).contains(point);
            frame.whole.contains(point)
                && !is_by_guests
                && !is_under(frame.heading)
                && !is_under(frame.bar)
        });
        for (index, gap) in grid.gaps().into_iter().flatten().enumerate() {
            scene.add_prop(index, gap, 0.8);
        }
        for (plate, &rules) in grid.plates().zip(&board.rules) {
            let spot = Spot::of(grid, board, plate);
            scene.add_plate(spot, rules);
            let top_run = board.height(plate) - board.top_run(plate)..board.height(plate);
            if board.hold_on(plate).is_none() {
                top_run.for_each(|slot| scene.add_rim_mark(spot, slot));
            }
        }
    }
}
