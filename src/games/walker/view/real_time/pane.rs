//! One person's part of the screen in real time, and what their keys and gestures do.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::orders::Selection;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::actions::{self as rules, Action::Create};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::Class;
use crate::games::walker::rules::grid::{Face, Tile};
use crate::games::walker::rules::orders::{Order, Refusal, Squad, Walk};
use crate::games::walker::rules::real_time::tasks::{self, Task};
use crate::games::walker::rules::real_time::{self, Duties, Duty, Flight};
use crate::games::walker::view::actions::{self, ACTIONS, arrow};
use crate::games::walker::view::battle::{Situation, team_color};
use crate::games::walker::view::gestures::{Gesture, Gestures};
use crate::games::walker::view::marks::{DANGER, HEALTH, MAGIC, Marks};
use crate::games::walker::view::panels::{Notice, is_shifted};
use crate::games::walker::view::viewport::Viewport;
use crate::sim::{Pad, Seat, World};
use crate::stage::input::{Action, Hands, Phase};
use crate::stage::ui::Ui;

/// A held key asks for the next step this many ticks before the unit can take it.
const LOOKAHEAD_TICKS: u16 = 5;
/// After a drag, the camera leaves the cube as it was put for this long.
const FREE_LOOK_SECONDS: f32 = 2.5;

pub struct Pane {
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub hands: Hands,
    pub area: Rect,
    pub viewport: Viewport,
    pub selection: Selection,
    /// The next tile that is picked gets a cube.
    pub is_creating: bool,
    pub notice: Notice,
    pub marks: Marks,
    /// What the marks were made from.
    marked: Option<(Board, [Task; Squad::CAPACITY as usize], bool)>,
    gestures: Gestures,
    /// Orders that wait for the next call of [`Pane::control`].
    pub queue: Vec<Result<Order, Refusal>>,
    /// Tasks that the rules have yet to see, as when the clock is stopped.
    pending: Vec<(Squad, Task)>,
    /// The last way on the screen that the lead was steered.
    heading: Vec2,
    /// Where the lead was when the camera last followed it.
    followed: Option<(u8, Face)>,
    free_look: f32,
}

impl Pane {
    pub fn new(seat: Option<Seat>, hands: Hands, viewport: Viewport) -> Self {
        let (area, selection, is_creating, notice, marks, marked, gestures, queue, pending) =
            Default::default();
        let (heading, followed, free_look) = (Vec2::NEG_Y, None, 0.0);
        Self {
            seat,
            hands,
            area,
            viewport,
            selection,
            is_creating,
            notice,
            marks,
            marked,
            gestures,
            queue,
            pending,
            heading,
            followed,
            free_look,
        }
    }

    /// Returns whether an order was refused.
    pub fn control(
        &mut self,
        ui: &Ui,
        now: &Situation,
        world: &World,
        pad: Option<&mut Pad>,
    ) -> bool {
        let (board, duties) = (&now.board, Duty::of_all(world));
        let pad = pad.filter(|_| now.is_ready);
        let is_settled = pad.as_ref().is_none_or(|pad| pad.is_settled(world));
        if is_settled {
            self.pending.clear();
        }
        if pad.is_some() {
            let is_first = self.selection.0.is_empty() && self.followed.is_none();
            self.selection.keep_up(board);
            // Someone with a pointer starts with the whole team, so that one tap sends it off.
            if is_first && self.hands == Hands::Any {
                self.selection.toggle_all(board);
            }
        }
        self.read_pointer(ui, board, &duties);
        self.read_actions(ui, board);
        if is_settled && self.queue.is_empty() {
            self.read_held_keys(ui, board, &duties);
        }
        let (orders, Some(pad)) = (std::mem::take(&mut self.queue), pad) else { return false };
        let mut is_refused = false;
        for order in orders {
            match order.and_then(|order| Ok((order, real_time::check(board, &duties, order)?))) {
                Ok((order, task)) => {
                    pad.send(Command::Order(order));
                    self.pending.push(task);
                }
                Err(refusal) => {
                    self.notice.show(refusal.to_string());
                    is_refused = true;
                }
            }
        }
        is_refused
    }

    fn read_pointer(&mut self, ui: &Ui, board: &Board, duties: &Duties) {
        let mouse =
            ui.input.mouse.filter(|&it| self.area.contains(it) && self.viewport.areas.is_open(it));
        let mouse = mouse.filter(|_| self.seat.is_some() && !ui.input.device.steers());
        self.marks.aim = mouse.and_then(|mouse| self.viewport.tile_at(board, mouse));
        for gesture in self.gestures.read(ui, self.area) {
            let (at, is_cube) = match gesture {
                Gesture::Drag(moved) => {
                    self.viewport.orbit.drag(moved);
                    self.free_look = FREE_LOOK_SECONDS;
                    continue;
                }
                Gesture::Zoom(factor) => {
                    self.viewport.orbit.zoom_by(factor);
                    continue;
                }
                Gesture::Click(at) | Gesture::Tap(at) => {
                    (at, std::mem::take(&mut self.is_creating))
                }
                Gesture::Ask(at) => (at, self.has_wizard(board)),
            };
            let Some(tile) = self.viewport.tile_at(board, at).filter(|_| self.seat.is_some())
            else {
                continue;
            };
            if is_cube {
                let is_ready = |unit: u8| duties[usize::from(unit)].is_ready_for(Create(tile));
                self.queue.push(self.selection.for_cube(board, tile, is_ready));
            } else if let Some(order) = self.selection.for_tile(board, tile) {
                self.queue.push(Ok(order));
            } else if let Some(own) = board.piece_at(tile).filter(|it| board.takes_orders(it)) {
                self.selection.pick(own.unit.number, is_shifted(ui));
            }
        }
    }

    pub fn has_wizard(&self, board: &Board) -> bool {
        self.selection.standing(board).any(|it| it.unit.class == Class::Wizard)
    }

    fn read_actions(&mut self, ui: &Ui, board: &Board) {
        self.viewport.follow_stick(ui, self.hands);
        if ui.input.began(Action::BACK, self.hands) && !std::mem::take(&mut self.is_creating) {
            self.viewport.shows_map = false;
        }
        let presses =
            ui.input.actions(ACTIONS, self.hands).filter(|(_, phase)| *phase == Phase::Down);
        for (action, _) in presses {
            // Enter lies by the second player's keys, but is the first's.
            let confirms = self.hands == Hands::Any || ui.input.has_gamepad(self.hands);
            match action {
                _ if self.viewport.obey(action) || self.seat.is_none() => {}
                actions::NEXT => self.selection.select_next(board),
                actions::ALL => self.selection.toggle_all(board),
                actions::CONFIRM if !confirms => {}
                actions::ATTACK | actions::CONFIRM => {
                    self.queue.extend(self.selection.for_attack(board).map(Ok))
                }
                actions::LIST => {
                    let ahead = self
                        .selection
                        .lead(board)
                        .map(|it| self.viewport.dir_for_key(board, it.tile, self.heading));
                    let work = || self.selection.for_work(board, ahead?);
                    self.queue.extend(self.selection.for_purchase(board).or_else(work).map(Ok));
                }
                _ => arrow(action).into_iter().for_each(|way| self.steer(board, way)),
            }
        }
    }

    fn read_held_keys(&mut self, ui: &Ui, board: &Board, duties: &Duties) {
        let duty = self.selection.lead(board).map(|lead| duties[usize::from(lead.unit.number)]);
        let held = [actions::UP, actions::LEFT, actions::DOWN, actions::RIGHT].into_iter();
        let ways = held.filter(|&it| ui.input.is_held(it, self.hands)).filter_map(arrow);
        let is_due =
            duty.is_some_and(|it| it.task == Task::Guard && it.step_ticks <= LOOKAHEAD_TICKS);
        if let Some(way) = ways.min_by_key(|&way| way != self.heading).filter(|_| is_due) {
            self.steer(board, way);
        }
    }

    fn steer(&mut self, board: &Board, way: Vec2) {
        let Some(lead) = self.selection.lead(board) else { return };
        let dir = self.viewport.dir_for_key(board, lead.tile, way);
        self.queue.extend(self.selection.for_step(board, dir).into_iter().flatten().map(Ok));
        (self.heading, self.free_look) = (way, 0.0);
    }

    /// Keeps the lead in sight, or for a watcher the star. Returns the unit to close in on.
    pub fn follow(&mut self, now: &Situation, seconds: f32) -> Option<u8> {
        let lead = self.selection.lead(&now.board).map(|it| (it.unit.number, it.tile));
        let star = now.contest.filter(|_| self.seat.is_none()).map(|it| (u8::MAX, it.star));
        let subject = lead.or(star).map(|(unit, tile)| (unit, now.board.grid.face(tile)));
        self.free_look -= seconds;
        if self.free_look <= 0.0
            && let Some((_, face)) = subject.filter(|&it| self.followed.replace(it) != Some(it))
        {
            self.viewport.orbit.put_on_top(face);
        }
        lead.map(|(unit, _)| unit)
    }

    pub fn update_marks(&mut self, board: &Board, world: &World) {
        self.mark_tasks(board, world);
        let mark = |it: &Flight| (it.shot.at.tile, team_color(board.piece(it.shooter).unit.team));
        self.marks.shots.clear();
        self.marks.shots.extend(world.ecs.query::<&Flight>().iter().map(mark));
    }

    /// Shows where the person's units are going, and whom they are after.
    fn mark_tasks(&mut self, board: &Board, world: &World) {
        let mut tasks = Duty::of_all(world).map(|duty| duty.task);
        for &(squad, task) in &self.pending {
            squad.numbers().for_each(|unit| tasks[usize::from(unit)] = task);
        }
        let basis = (board.clone(), tasks, self.is_creating);
        if self.seat.is_none() || self.marked.as_ref() == Some(&basis) {
            return;
        }
        self.marked = Some(basis);
        let mut marks = Marks {
            aim: self.marks.aim,
            is_aim_good: true,
            range_color: MAGIC,
            ..Marks::default()
        };
        for piece in board.movers() {
            let (unit, task) = (piece.unit.number, tasks[usize::from(piece.unit.number)]);
            let route = tasks::course(board, piece, task).map(|course| course.route);
            marks.walks.extend(route.map(|route| Walk { unit, route, shortfall: None }));
            marks.targets.extend(target_of(board, task));
            if self.is_creating
                && piece.unit.class == Class::Wizard
                && self.selection.0.contains(&unit)
            {
                marks.range.extend(rules::creation_sites(board, piece));
            }
        }
        marks.range.sort_unstable();
        self.marks = marks;
    }
}

fn target_of(board: &Board, task: Task) -> Option<(Tile, Color)> {
    match task {
        Task::Chase(unit) => {
            let target = board.pieces.get(usize::from(unit)).filter(|it| it.is_standing())?;
            Some((target.tile, if target.unit.team == board.turn { HEALTH } else { DANGER }))
        }
        Task::Clear(tile) | Task::Do(Create(tile)) => Some((tile, MAGIC)),
        _ => None,
    }
}
