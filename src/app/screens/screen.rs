//! What a screen is, and where it can lead.

use crate::app::progress::{Started, transfer};
use crate::app::{App, Connection, Failure, NewRoom, fresh_seed};
use crate::games::level_reader::Findings;
use crate::games::{Game, Inspected, Levels, Mode, Party};
use crate::platform::ChosenFile;
use crate::sim::replay::{self, Replay};
use crate::sim::{Player, Setup};

pub trait Screen {
    /// Reads the input, moves on, and draws.
    fn frame(&mut self, app: &mut App) -> Option<Next>;

    /// Whether frames may stop while nothing moves. A screen with work of its own says no.
    fn may_idle(&self) -> bool {
        true
    }

    /// Whether a phone's screen should stay on, though nobody touches it.
    fn keeps_awake(&self) -> bool {
        false
    }

    /// Whether a file that is dropped on the page may open over it.
    fn takes_files(&self) -> bool {
        true
    }

    /// How many presses of a browser's Back it takes to leave it.
    fn depth(&self) -> u32 {
        1
    }

    /// Called when the screen over it has closed.
    fn resume(&mut self, _app: &mut App) {}

    /// Called once, when it is left or the window closes.
    fn close(self: Box<Self>, _app: &mut App) {}
}

pub enum Next {
    /// Back then leads to this screen, as it was left.
    Open(Route),
    /// Back then leads to the screen before this one.
    Replace(Route),
    Back,
    /// The command that opened the window is done.
    Exit(Result<(), Failure>),
}

pub enum Route {
    Settings,
    OnlineSettings,
    Players,
    Friends,
    Replays,
    Files,
    Levels(&'static Game),
    Seats(Subject),
    Hosting(Subject),
    NoServer(Subject),
    Opening {
        room: Box<NewRoom>,
        levels: Option<Levels>,
        subject: Option<Subject>,
    },
    Join,
    Match(Box<Started>),
    Viewer(Box<Replay>),
    /// With the player's own level file, if they host one.
    Online(Box<Connection>, Option<Levels>),
    ReplayFile(ChosenFile),
    LevelFile(ChosenFile),
    OwnLevels(Box<Inspected>),
    Findings {
        file_name: String,
        findings: Findings,
    },
    Import {
        file: ChosenFile,
        prefers_theirs: bool,
    },
    Message(Failure),
    /// One that a command brings, such as a benchmark.
    Other(Box<dyn Screen>),
}

impl Route {
    pub fn of_match(started: Result<Started, Failure>) -> Self {
        started.map_or_else(Self::Message, |started| Self::Match(Box::new(started)))
    }

    /// A dropped file opens as what it is: a replay, progress or levels.
    pub fn of_file(file: ChosenFile) -> Self {
        if file.name.ends_with(".cubecade") || file.bytes.as_deref().is_ok_and(replay::is_replay) {
            Self::ReplayFile(file)
        } else if file.bytes.as_deref().is_ok_and(transfer::is_export) {
            Self::Import { file, prefers_theirs: false }
        } else {
            Self::LevelFile(file)
        }
    }
}

/// What is to be played, before it is known by whom.
#[derive(Clone)]
pub struct Subject {
    pub game: &'static Game,
    /// A level of the player's own file, in place of the game's usual match.
    pub own_level: Option<(Levels, u32)>,
}

impl Subject {
    pub fn usual(game: &'static Game) -> Self {
        Self { game, own_level: None }
    }

    pub fn modes(&self) -> Vec<&'static Mode> {
        self.game.modes.iter().filter(|it| !it.has_level || self.own_level.is_none()).collect()
    }

    pub fn levels(&self) -> Levels {
        self.own_level.as_ref().map_or_else(|| self.game.built_in_levels(), |it| it.0.clone())
    }

    pub fn setup(
        &self,
        app: &App,
        players: Vec<Player>,
        mode: Option<&'static Mode>,
    ) -> Result<Setup, Failure> {
        let party = Party { players, mode, seed: fresh_seed() };
        match &self.own_level {
            Some((levels, index)) => Ok(levels.setup_for(*index, party)?),
            None => Ok(app.progress.usual_setup(self.game, party)),
        }
    }

    pub fn start(&self, app: &mut App, setup: Result<Setup, Failure>) -> Route {
        Route::of_match(
            setup.and_then(|setup| Started::pick(&mut app.progress, setup, self.levels())),
        )
    }
}
