//! What a game shows. A view turns clicks into inputs and draws the world; it never changes it.

use macroquad::math::Rect;

use super::Stage;
use super::input::Input;
use crate::sim::replay::Replay;
use crate::sim::{AnyEvent, Pad, Setup, Sim};

/// A match, as a view gets it in each frame.
pub struct Play<'a> {
    /// What to draw. Online it holds guesses that may be taken back.
    pub predicted: &'a Sim,
    /// What can never be taken back. Results and saves come from here.
    pub confirmed: &'a Sim,
    /// The confirmed match so far, which is also its saved game.
    pub replay: &'a Replay,
    /// One for each person at this machine. None in a replay, or when CPUs play.
    pub pads: &'a mut [Pad],
    /// How far this frame lies between the last tick and the next, from 0 to 1.
    pub blend: f32,
    /// The part of the screen that the pause button and the ping take.
    pub corner: Rect,
}

/// What a view can ask of the program around it.
pub enum Request {
    /// Plays this next. Online, the host's choice starts once both players have asked.
    Play(Setup),
    /// Opens the replay viewer.
    Watch(Replay),
    Leave,
}

/// A row of the pause menu's list of controls.
pub struct ControlHelp {
    pub action: &'static str,
    pub how: String,
}

impl ControlHelp {
    pub fn new(action: &'static str, how: impl Into<String>) -> Self {
        Self { action, how: how.into() }
    }
}

pub trait View {
    /// Reads the players' input, before this frame's ticks.
    fn control(&mut self, stage: &mut Stage, play: &mut Play);
    /// Called after each tick. An event comes once, however often its tick is played.
    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]);
    fn draw(&mut self, stage: &mut Stage, play: &mut Play) -> Option<Request>;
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
