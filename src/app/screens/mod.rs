//! The screens that a player moves between.

mod chrome;
mod files;
mod frame_bench;
mod hosting;
mod join;
mod lobby;
mod local;
mod menu;
mod message;
mod net_hud;
mod no_server;
mod online;
mod pause;
mod play;
mod preferences;
mod replays;
mod seats;
mod viewer;

pub use self::chrome::Posters;
use self::local::LocalMatch;
use self::menu::Menu;
use self::message::Message;
use self::online::Online;
pub use self::preferences::follow_mute_key;
use self::viewer::Viewer;
use super::window::App;
use super::{Failure, Start};
use crate::platform::ChosenFile;
use crate::sim::replay;

pub trait Screen {
    /// Reads the input, moves on, and draws.
    fn frame(&mut self, app: &mut App) -> Option<Next>;
    /// Whether only the player, or time, can change it, so that it can wait while nothing moves.
    fn may_idle(&self) -> bool {
        true
    }

    /// Whether a file that is dropped on the page may take over from it.
    fn takes_files(&self) -> bool {
        true
    }

    /// Called once, when another screen takes over or the window closes.
    fn close(self: Box<Self>, _app: &mut App) {}
}

pub enum Next {
    Screen(Box<dyn Screen>),
    /// The command that opened the window is done.
    Exit(Result<(), Failure>),
}

impl Next {
    fn to(screen: impl Screen + 'static) -> Self {
        Self::Screen(Box::new(screen))
    }

    /// The screen, or why there is none.
    fn trying(screen: Result<impl Screen + 'static, Failure>) -> Self {
        Self::Screen(or_message(screen))
    }
}

fn or_message(screen: Result<impl Screen + 'static, Failure>) -> Box<dyn Screen> {
    match screen {
        Ok(screen) => Box::new(screen),
        Err(failure) => Box::new(Message::new(failure)),
    }
}

pub fn first(app: &mut App, start: Start) -> Box<dyn Screen> {
    match start {
        Start::Menu => Box::new(Menu),
        Start::Bench(games, report) => Box::new(frame_bench::FrameBench::new(games, report)),
        Start::Match(runner) if runner.is_replaying() && !app.outputs.is_scripted() => {
            or_message(Viewer::new(app, runner.replay().clone(), |_| Next::to(Menu)))
        }
        Start::Match(runner) => or_message(LocalMatch::new(app, *runner)),
        Start::Online(connection) => Box::new(Online::new(*connection)),
    }
}

/// Opens a file for what it is: a replay, levels or progress.
pub fn open_file(app: &mut App, file: ChosenFile) -> Next {
    if file.name.ends_with(".cubecade") || file.bytes.as_deref().is_ok_and(replay::is_replay) {
        Next::trying(replays::open(app, file))
    } else {
        files::open(app, file)
    }
}

/// A page cannot close, so it goes on to the menu.
pub fn after_command(outcome: Result<(), Failure>) -> Box<dyn Screen> {
    or_message(outcome.map(|()| Menu))
}
