//! The stack of screens. The menu is always at its foot.

use super::files::{self, Checking, Files, Notes, OwnLevels};
use super::friends::Friends;
use super::hosting::Hosting;
use super::join::Join;
use super::levels::LevelsScreen;
use super::local::LocalMatch;
use super::menu::Menu;
use super::message::Message;
use super::no_server::NoServer;
use super::opening::Opening;
use super::players::Players;
use super::preferences::Preferences;
use super::replays::Replays;
use super::room::Online;
use super::screen::{Next, Route, Screen};
use super::seats::Seats;
use super::viewer::Viewer;
use crate::app::{App, Connection, Failure};
use crate::platform;
use crate::stage::audio::pieces;

pub struct Navigator {
    menu: Menu,
    stack: Vec<Box<dyn Screen>>,
}

impl Navigator {
    pub fn new(app: &mut App, start: Option<Route>) -> Self {
        let mut navigator = Self { menu: Menu::default(), stack: Vec::new() };
        start.into_iter().for_each(|route| navigator.open(app, route));
        navigator
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        match self.stack.last_mut() {
            Some(screen) => &mut **screen,
            None => &mut self.menu,
        }
    }

    pub fn frame(&mut self, app: &mut App) -> Option<Next> {
        let next = self.top().frame(app);
        if next.is_none() {
            platform::set_history_depth(self.stack.iter().map(|screen| screen.depth()).sum());
        }
        next
    }

    /// Returns the program's outcome, if it ends here.
    pub fn follow(&mut self, app: &mut App, next: Next) -> Option<Result<(), Failure>> {
        // A screen with music of its own asks for it in every frame. Settings keep what is playing.
        if !matches!(next, Next::Open(Route::Settings | Route::OnlineSettings)) {
            app.stage.audio.play_music(&pieces::MENU, false);
        }
        match next {
            Next::Open(route) => self.open(app, route),
            Next::Replace(route) => {
                let old = self.stack.pop();
                self.open(app, route);
                old.into_iter().for_each(|old| old.close(app));
            }
            Next::Back => {
                self.stack.pop().into_iter().for_each(|old| old.close(app));
                self.top().resume(app);
            }
            Next::Exit(outcome) => {
                let outcome = outcome.and_then(|()| app.outputs.save_screenshot());
                self.stack.drain(..).rev().for_each(|old| old.close(app));
                if platform::CAN_QUIT {
                    return Some(outcome);
                }
                // A page cannot close, so it goes on to the menu.
                outcome.unwrap_or_else(|failure| self.open(app, Route::Message(failure)));
            }
        }
        None
    }

    fn open(&mut self, app: &mut App, route: Route) {
        let screen = build(app, route);
        let is_over_menu = self.stack.is_empty();
        self.stack.push(screen.unwrap_or_else(|it| Box::new(Message::new(it, is_over_menu))));
    }
}

fn build(app: &mut App, route: Route) -> Result<Box<dyn Screen>, Failure> {
    Ok(match route {
        Route::Settings => Box::new(Preferences::new(app)),
        Route::OnlineSettings => Box::new(Preferences::new(app).on_online_tab()),
        Route::Players => Box::new(Players::default()),
        Route::Friends => Box::new(Friends::default()),
        Route::Replays => Box::new(Replays::new(app)),
        Route::Files => Box::new(Files::new(app)),
        Route::Levels(game) => Box::new(LevelsScreen::new(game)),
        Route::Seats(subject) => Box::new(Seats::new(subject)),
        Route::Hosting(subject) if !Connection::lacks_server(&app.settings) => {
            Box::new(Hosting::new(subject))
        }
        Route::Hosting(subject) | Route::NoServer(subject) => Box::new(NoServer::before(subject)),
        Route::Opening { room, levels, subject } => {
            Box::new(Opening::new(app, *room, levels, subject))
        }
        Route::Join => Box::new(Join::new(app)),
        Route::Match(started) => Box::new(LocalMatch::new(app, *started)?),
        Route::Viewer(replay) => Box::new(Viewer::new(app, *replay)?),
        Route::Online(connection, levels) => Box::new(Online::new(app, *connection, levels)),
        Route::ReplayFile(file) => Box::new(Viewer::new(app, files::read_replay(file)?)?),
        Route::LevelFile(file) => match Checking::begin(file) {
            Ok(checking) => Box::new(checking),
            Err(notes) => Box::new(notes),
        },
        Route::OwnLevels(file) => Box::new(OwnLevels::new(*file)),
        Route::Findings { file_name, findings } => Box::new(Notes::of(file_name, &findings)),
        Route::Import { file, prefers_theirs } => {
            Box::new(files::import(app, file, prefers_theirs))
        }
        Route::Message(failure) => return Err(failure),
        Route::Other(screen) => screen,
    })
}
