//! A minimal game, for testing the code that all games share.

use serde::{Deserialize, Serialize};

use super::{
    Events, Input, Inputs, Intent, Owner, Player, Register, Registry, Rules, Seat, Setup, Sim,
    Standing, World,
};

/// A command is a number to add. Order matters, so a lost, doubled or swapped one shows.
pub struct Counting;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    pub seat: Seat,
    pub commands: Vec<u16>,
    pub ticks_held: u32,
    pub ticks_away: u32,
    pub aim_sum: i64,
}

#[derive(Debug, PartialEq)]
pub enum Counted {
    Command(Seat, u16),
}

impl Rules for Counting {
    fn components(&self) -> Registry {
        Registry::default().with::<Tally>("tally")
    }

    fn start(&self, world: &mut World) {
        for seat in Seat::up_to(world.counters.seats.max(2)) {
            let tally =
                Tally { seat, commands: Vec::new(), ticks_held: 0, ticks_away: 0, aim_sum: 0 };
            world.spawn(Owner::Seat(seat), (tally,));
        }
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        for ((id, tally), intent) in world.in_order::<&mut Tally>().into_iter().zip(intents) {
            tally.ticks_held += u32::from(intent.held.buttons == 1);
            tally.ticks_away += u32::from(intent.is_away());
            tally.aim_sum += i64::from(intent.held.axes[0]);
            if let Some(number) = intent.command() {
                tally.commands.push(number);
                events.emit(id, tally.commands.len() as u32, Counted::Command(tally.seat, number));
            }
        }
    }

    fn standing(&self, world: &World) -> Standing {
        let seats = Seat::up_to(world.count::<Tally>() as usize);
        let scores = seats.map(|seat| tally(world, seat).commands.len() as i64).collect();
        Standing { scores, ..Standing::default() }
    }

    fn ranks(&self, world: &World) -> Option<Vec<i64>> {
        Some(self.standing(world).scores).filter(|scores| scores.iter().any(|&score| score > 0))
    }

    fn accepts(&self, world: &World) -> bool {
        Seat::PAIR.into_iter().all(|seat| world.find(|tally: &Tally| tally.seat == seat).is_some())
    }
}

/// Rules on a machine that computes wrongly: the function changes the world after each step.
pub struct Faulty<R>(pub R, pub fn(&mut World));

impl<R: Rules> Rules for Faulty<R> {
    fn components(&self) -> Registry {
        self.0.components()
    }

    fn start(&self, world: &mut World) {
        self.0.start(world);
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        self.0.step(world, intents, events);
        self.1(world);
    }

    fn standing(&self, world: &World) -> Standing {
        self.0.standing(world)
    }

    fn accepts(&self, world: &World) -> bool {
        self.0.accepts(world)
    }
}

pub fn tally(world: &World, seat: Seat) -> Tally {
    world.find(|tally: &Tally| tally.seat == seat).unwrap()
}

pub fn setup() -> Setup {
    Setup {
        game: "counting".to_owned(),
        rules_version: 1,
        level: "{}".to_owned(),
        level_index: 0,
        seed: 1,
        players: vec![Player::default(); 2],
        options: Default::default(),
        tick_limit: None,
    }
}

pub fn sim(setup: &Setup) -> Sim {
    Sim::new(Box::new(Counting), setup)
}

/// A tick's inputs, from those of its first seats.
pub fn inputs(first: impl IntoIterator<Item = Input>) -> Inputs {
    let mut first = first.into_iter();
    std::array::from_fn(|_| first.next().unwrap_or_default())
}
