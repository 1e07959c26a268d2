//! The controller that people and CPUs both play with.

use std::collections::VecDeque;

use serde::Serialize;

use super::input::PackedCommand;
use super::{Input, Inputs, Seat, World};

/// More commands than can be unconfirmed at once, so that a rewind finds them all.
const REMEMBERED_COMMANDS: usize = 64;

/// Turns presses, which come at any time, into one [`Input`] a tick, and loses none of them.
#[derive(Debug)]
pub struct Pad {
    seat: Seat,
    offered: Input,
    button_changes: VecDeque<u8>,
    commands: VecDeque<PackedCommand>,
    /// The latest commands to be offered, oldest first.
    offered_commands: VecDeque<PackedCommand>,
}

impl Pad {
    pub fn new(seat: Seat) -> Self {
        let (button_changes, commands, offered_commands) = Default::default();
        Self { seat, offered: Input::default(), button_changes, commands, offered_commands }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn aim(&mut self, axes: [i16; 2]) {
        self.offered.held.axes = axes;
    }

    /// Each change gets a tick of its own, so a click that starts and ends between two ticks counts.
    pub fn hold(&mut self, buttons: u8) {
        if buttons != *self.button_changes.back().unwrap_or(&self.offered.held.buttons) {
            self.button_changes.push_back(buttons);
        }
    }

    /// Queues a command. The rules get each one once, in order.
    pub fn send(&mut self, command: impl Serialize) {
        self.commands.push_back(PackedCommand::new(&command));
    }

    /// Whether `world` has acted on, or refused, every command sent.
    pub fn is_settled(&self, world: &World) -> bool {
        self.commands.is_empty() && self.is_acknowledged(world)
    }

    fn is_acknowledged(&self, world: &World) -> bool {
        self.offered.number == 0 || self.offered.number == world.acknowledged(self.seat)
    }

    /// Call it when the match goes back to `world`. Queues again the commands that it has not seen.
    pub fn rewind(&mut self, world: &World) {
        if self.offered.number != 0 {
            let cycle = usize::from(u8::MAX);
            let unseen = (cycle + usize::from(self.offered.number)
                - usize::from(world.acknowledged(self.seat)))
                % cycle;
            self.offered_commands
                .drain(..)
                .rev()
                .take(unseen)
                .for_each(|command| self.commands.push_front(command));
            self.offered.number = 0;
        }
    }

    /// The input for the next tick. A command is offered until `world` acknowledges its number.
    pub fn next_input(&mut self, world: &World) -> Input {
        if let Some(buttons) = self.button_changes.pop_front() {
            self.offered.held.buttons = buttons;
        }
        if self.is_acknowledged(world)
            && let Some(command) = self.commands.pop_front()
        {
            self.offered.command = command;
            self.offered_commands.push_back(command);
            if self.offered_commands.len() > REMEMBERED_COMMANDS {
                self.offered_commands.pop_front();
            }
            self.offered.number = world.acknowledged(self.seat) % u8::MAX + 1;
        }
        self.offered
    }

    /// The next tick's inputs, with each of these pads' in its seat.
    pub fn next_inputs<'p>(pads: impl IntoIterator<Item = &'p mut Self>, world: &World) -> Inputs {
        let mut inputs = Inputs::default();
        pads.into_iter().for_each(|pad| inputs[pad.seat.index()] = pad.next_input(world));
        inputs
    }
}

/// A CPU player. It runs on its owner's machine only, once for each new tick and never in a
/// resimulation, and the replay holds its inputs like anyone's.
pub trait Bot {
    fn play(&mut self, world: &World, pad: &mut Pad);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Events, Sim, testing};

    /// Plays `ticks` with each input reaching the world `delay` ticks late.
    fn play(pad: &mut Pad, delay: usize, ticks: usize) -> Sim {
        let mut sim = testing::sim(&testing::setup());
        let mut in_flight = VecDeque::from(vec![Input::default(); delay]);
        for _ in 0..ticks {
            in_flight.push_back(pad.next_input(sim.world()));
            sim.step(&testing::inputs(in_flight.pop_front()), &mut Events::default());
        }
        sim
    }

    #[test]
    fn clicks_between_two_ticks_each_count() {
        let mut pad = Pad::new(Seat::First);
        [1, 1, 0, 1, 0].into_iter().for_each(|buttons| pad.hold(buttons));
        let sim = play(&mut pad, 0, 10);
        assert_eq!(testing::tally(sim.world(), Seat::First).ticks_held, 2);
    }

    #[test]
    fn commands_arrive_once_and_in_order_past_the_wrap_of_their_numbers() {
        let commands: Vec<u16> = (0..600).map(|count| count / 2).collect();
        for delay in [0, 3] {
            let mut pad = Pad::new(Seat::First);
            commands.iter().for_each(|command| pad.send(command));
            let sim = play(&mut pad, delay, 2500);
            assert_eq!(testing::tally(sim.world(), Seat::First).commands, commands);
            assert!(pad.is_settled(sim.world()));
        }
    }
}
