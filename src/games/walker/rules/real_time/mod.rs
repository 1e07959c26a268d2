//! Real time: all units move at once, on the same board and by the same rules as in turns.
//!
//! An order gives a unit a task, which it works at until it is done or gets another. Knockouts and
//! stars score, the fallen return, and the clock ends the battle. No seat is favoured: all blows
//! of a tick land together, and where only one can have something, a coin is tossed.

mod contest;
mod impacts;
mod supplies;
pub mod tasks;

use serde::{Deserialize, Serialize};

pub use self::contest::{
    BATTLE_TICKS, COUNTDOWN_TICKS, Contest, OVERTIME_TICKS, STAR_POINTS, star_sites,
};
pub use self::impacts::{Flight, TICKS_PER_TILE};
use self::tasks::{Move, Task};
use super::actions::{self, Action};
use super::board::{Board, Piece};
use super::cast::Class;
use super::components::{Activity, Phase, Team, Turn, Unit};
use super::orders::{self, Order, Refusal, Squad};
use super::{Event, Walker, combat, movement};
use crate::sim::{Events, Id, Seat, TICKS_PER_SECOND, World};

const SECOND: u16 = TICKS_PER_SECOND as u16;
/// A unit walks its whole range in this time.
const RANGE_TICKS: u16 = 300;
/// How long a unit that is stuck waits before it looks for a way again.
const RETHINK_TICKS: u16 = 6;
pub const RETURN_TICKS: u16 = 10 * SECOND;

/// What a unit is doing, and what it must wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duty {
    pub task: Task,
    /// For its attack or healing, and for its work with cubes.
    pub cooldowns: [u16; 2],
    pub step_ticks: u16,
    /// Since it last had a task.
    pub idle_ticks: u16,
    /// Since it fell.
    pub out_ticks: u16,
}

/// By unit number.
pub type Duties = [Duty; Squad::CAPACITY as usize];

/// Which of [`Duty::cooldowns`] an action has, and how long it is.
pub fn cooldown(action: Action) -> (usize, u16) {
    match action {
        Action::Attack(_) => (0, 7 * SECOND / 2),
        Action::Heal(_) => (0, 4 * SECOND),
        Action::Push(_) => (1, SECOND),
        Action::Create(_) => (1, 5 * SECOND),
    }
}

impl Duty {
    pub fn of_all(world: &World) -> Duties {
        let mut duties = Duties::default();
        for (unit, duty) in &mut world.ecs.query::<(&Unit, &Self)>() {
            duties[usize::from(unit.number)] = *duty;
        }
        duties
    }

    pub fn is_ready_for(&self, action: Action) -> bool {
        self.cooldowns[cooldown(action).0] == 0
    }

    fn run_timers(&mut self, is_standing: bool) {
        self.cooldowns = self.cooldowns.map(|ticks| ticks.saturating_sub(1));
        self.step_ticks = self.step_ticks.saturating_sub(1);
        let count = |ticks: u16, goes_on: bool| if goes_on { ticks.saturating_add(1) } else { 0 };
        self.idle_ticks = count(self.idle_ticks, self.task == Task::Guard);
        self.out_ticks = count(self.out_ticks, !is_standing);
    }
}

/// Whether a team has lost this tick's coin toss. It only peeks at the roll, which [`step`] makes.
pub fn goes_second(world: &World, team: Team) -> bool {
    world.dice.clone().roll(2) != team as u32
}

/// The read-only check of an order, for a board from [`Walker::board_for`]. Returns who would do
/// what. A purchase needs no task, and has none.
pub fn check(board: &Board, duties: &Duties, order: Order) -> Result<(Squad, Task), Refusal> {
    let own = |number| board.ordered_unit(number);
    let all = |squad: Squad| squad.numbers().try_for_each(|it| own(it).map(drop)).map(|()| squad);
    let one = |number| own(number).map(|_| Squad::of([number]));
    match order {
        Order::Move { to, .. } | Order::Group { to, .. } | Order::Clear { cube: to, .. }
            if !board.grid.contains(to) =>
        {
            Err(Refusal::OffTheCube)
        }
        Order::Move { unit, to } => Ok((one(unit)?, Task::Go(to))),
        Order::Group { squad, to } => Ok((all(squad)?, Task::Go(to))),
        Order::Chase { squad, target } => {
            let stands = board.pieces.get(usize::from(target)).is_some_and(Piece::is_standing);
            Ok((all(squad)?, stands.then_some(Task::Chase(target)).ok_or(Refusal::NoTarget)?))
        }
        Order::Clear { unit, cube } => match own(unit)?.unit.class {
            Class::Rogue | Class::Healer => Err(Refusal::WrongClass),
            _ if !board.cell(cube).has_cube => Err(Refusal::NoTarget),
            _ => Ok((one(unit)?, Task::Clear(cube))),
        },
        Order::Act { unit, action } => {
            let actor = own(unit)?;
            if !duties[usize::from(unit)].is_ready_for(action) {
                return Err(Refusal::CoolingDown);
            }
            actions::resolve(board, actor, action)?;
            Ok((one(unit)?, Task::Do(action)))
        }
        Order::Buy { unit, ware } => {
            orders::seller(board, own(unit)?, ware).map(|_| (Squad::default(), Task::Guard))
        }
    }
}

pub fn obey(
    world: &mut World,
    rules: &Walker,
    seat: Seat,
    order: Order,
    events: &mut Events,
) -> Result<(), Refusal> {
    let mut board = rules.board_for(world, seat);
    let (squad, task) = check(&board, &Duty::of_all(world), order)?;
    if let Order::Buy { unit, ware } = order {
        board.buy(unit, orders::seller(&board, board.piece(unit), ware)?, ware);
        board.store(world);
        emit(world, events, unit, Event::Bought { unit, ware });
    }
    for (unit, duty) in world.ecs.query_mut::<(&Unit, &mut Duty)>() {
        if squad.has(unit.number) {
            duty.task = task;
        }
    }
    Ok(())
}

/// An event is known by its unit and its tick, so that a rollback over one unit's orders does not
/// repeat the sounds of the others.
fn emit(world: &mut World, events: &mut Events, unit: u8, event: Event) {
    let tick = world.tick();
    for (id, _) in world.ecs.query_mut::<(&Id, &Turn)>() {
        events.emit(id.part(unit), tick, event);
    }
}

/// What the systems of one tick work on.
struct Tick {
    board: Board,
    duties: Duties,
    contest: Contest,
    /// The team that has lost the toss.
    second: Team,
    events: Vec<(u8, Event)>,
}

pub fn step(world: &mut World, rules: &Walker, events: &mut Events) {
    if Turn::of(world).phase != Phase::Battle {
        return;
    }
    let second = if goes_second(world, Team::Blue) { Team::Blue } else { Team::Red };
    world.dice.roll(2);
    movement::land_hops(world, rules, events);
    movement::settle(world);
    let (board, duties, contest) =
        (Board::of(world, rules), Duty::of_all(world), Contest::of(world));
    let (before, mut tick) =
        (board.clone(), Tick { board, duties, contest, second, events: Vec::new() });
    tick.contest.ticks += 1;
    if tick.contest.ticks > COUNTDOWN_TICKS {
        impacts::land(world, &mut tick);
        work(world, &mut tick);
        contest::update_star(world, rules, &mut tick);
        supplies::respawn_units(rules, &mut tick);
        supplies::restock(world, rules, &mut tick);
    }
    if tick.board != before {
        tick.board.store(world);
    }
    for (unit, duty) in world.ecs.query_mut::<(&Unit, &mut Duty)>() {
        *duty = tick.duties[usize::from(unit.number)];
    }
    supplies::move_merchants(world, &tick);
    movement::start_hops(world, rules.grid, events);
    tick.events.into_iter().for_each(|(unit, event)| emit(world, events, unit, event));
    tick.contest.store_and_judge(world, events);
}

/// Each unit that is free takes the next step or action of its task. The toss says which team
/// looks at the board first, and so gets a tile that both want.
fn work(world: &mut World, tick: &mut Tick) {
    let mut units = Vec::new();
    for (unit, activity) in world.ecs.query_mut::<(&Unit, &Activity)>() {
        units.push((unit.team == tick.second, unit.number, *activity == Activity::Idle));
    }
    units.sort_unstable();
    for (_, number, is_free) in units {
        let (piece, duty) = (*tick.board.piece(number), &mut tick.duties[usize::from(number)]);
        duty.run_timers(piece.is_standing());
        if !is_free || !piece.is_standing() {
            continue;
        }
        match tasks::next_move(&tick.board, &piece, duty) {
            Move::Step(to) => {
                duty.step_ticks = RANGE_TICKS / u16::from(piece.stats.range.max(1));
                let is_over_edge = tick.board.grid.face(to) != tick.board.grid.face(piece.tile);
                tick.events.push((number, Event::Hopped { unit: number, to, is_over_edge }));
                let item = tick.board.step(number, to);
                tick.events
                    .extend(item.map(|item| (number, Event::PickedUp { unit: number, item })));
            }
            Move::Act(deed) => {
                let (timer, ticks) = cooldown(deed.action);
                duty.cooldowns[timer] = ticks;
                combat::wind_up(world, number, deed);
            }
            Move::Stuck => duty.step_ticks = RETHINK_TICKS,
            Move::Wait => {}
        }
    }
}
