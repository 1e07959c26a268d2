//! What a game shows. A view draws the match and reports what the player chose. It changes neither
//! the world nor anything that is saved.

use std::any::Any;
use std::sync::Arc;

use macroquad::math::Rect;

use super::{Levels, Profile};
use crate::sim::{AnyEvent, Pad, Seat, Setup, Sim};
use crate::stage::Stage;
use crate::stage::input::{Hands, Input};
use crate::stage::ui::Ui;

/// What a view is made from.
pub struct Seating<'a> {
    pub setup: &'a Setup,
    /// The seats of the people at this machine.
    pub people: &'a [Seat],
    pub is_online: bool,
    pub is_replay: bool,
    /// The list that the level is from: the player's own file, or else the built-in one.
    pub levels: &'a Levels,
}

impl Seating<'_> {
    /// Whether anyone here has a say in what is played next.
    pub fn can_go_on(&self) -> bool {
        let is_spectator = self.is_online && self.people.is_empty();
        !self.is_replay && !is_spectator
    }
}

/// A match, as a view gets it in each frame.
pub struct Play<'a> {
    /// What to draw. Online it holds guesses that may be taken back.
    pub predicted: &'a Sim,
    /// What can never be taken back. Results come from here.
    pub confirmed: &'a Sim,
    /// One for each person at this machine. None in a replay, or when CPUs play.
    pub pads: &'a mut [Pad],
    /// How far this frame lies between the last tick and the next, from 0 to 1.
    pub blend: f32,
    /// The part of the screen that the pause button and the ping take.
    pub corner: Rect,
    pub profile: &'a Profile,
    /// What the player has chosen in this frame.
    pub choices: &'a mut Vec<Choice>,
}

/// Each means the same in every game. Online, one that leads to another match is put to a vote.
#[derive(Clone, Debug)]
pub enum Choice {
    /// The level or round after this one.
    Next,
    /// This level, as a new attempt.
    Again,
    /// This attempt, from its start.
    Restart,
    /// A level of [`Seating::levels`]. Like the next two, it resumes a game that was left there.
    Level(u32),
    /// A generated level, by its id.
    Deal(String),
    /// Where the built-in levels go on.
    Campaign,
    Leave,
    /// One of the game's own options, for [`Campaign::prefer`](super::Campaign::prefer).
    Prefer(Arc<dyn Any + Send + Sync>),
    Rename(String),
    Sharing(SharingChoice),
}

#[derive(Clone, Debug)]
pub enum SharingChoice {
    /// The question has been shown, and is not to come back.
    Asked,
    /// Agrees to share with the server at this address, and with no other.
    Start(String),
    Stop,
    /// Takes this player's entries off the server.
    Withdraw,
    /// Reads boards from the server at this address.
    Browse(String),
    /// Asks for a board's entries, by the board's name.
    List(String),
    Watch(i64),
    Race(i64),
}

/// A row of the pause menu's list of controls.
pub struct ControlHelp {
    pub action: &'static str,
    pub how: String,
    pub needs_seat: bool,
}

impl ControlHelp {
    pub fn new(action: &'static str, how: impl Into<String>) -> Self {
        Self { action, how: how.into(), needs_seat: true }
    }

    /// For `people` who play at once. A third and a fourth have gamepads, which are all alike.
    pub fn of_each(action: &'static str, people: usize, how: impl Fn(Hands) -> String) -> Self {
        let each = (0..people.clamp(1, 3)).map(|person| how(Hands::of(person, people)));
        Self::new(action, each.collect::<Vec<_>>().join("  |  "))
    }

    pub fn for_watchers_too(self) -> Self {
        Self { needs_seat: false, ..self }
    }
}

pub trait View {
    /// Reads the players' input, before this frame's ticks.
    fn control(&mut self, stage: &mut Stage, play: &mut Play);
    /// Called after each tick. An event comes once, however often its tick is played.
    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]);
    fn draw(&mut self, stage: &mut Stage, play: &mut Play);
    fn help(&self, input: &Input) -> Vec<ControlHelp>;

    /// A replay has been moved to another tick, with no event for what lies between.
    fn jump(&mut self) {}

    /// Whether Escape closes something of the view's own now, and so does not pause.
    fn takes_escape(&self) -> bool {
        false
    }

    /// How fast the match runs, where 1 is real time. It has no effect online.
    fn pace(&self) -> f64 {
        1.0
    }
}

/// A campaign's levels, shown with no match under them.
pub trait LevelMap {
    /// Returns a [`Choice::Level`], a [`Choice::Prefer`] or [`Choice::Leave`].
    fn draw(&mut self, ui: &mut Ui, profile: &Profile) -> Option<Choice>;
}
