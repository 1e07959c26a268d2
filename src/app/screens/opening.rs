//! A room that is being opened, in one way after another until one works.

use futures::FutureExt;

use super::attempt::Attempt;
use super::chrome;
use super::screen::{Next, Route, Screen, Subject};
use super::setback::{Remedy, Setback};
use crate::app::{App, Connection, NewRoom, Parting, Reach};
use crate::games::Levels;
use crate::platform;

/// A failure is held back this long. So a second try is seen to happen, and the second click of
/// two cannot agree to a tunnel.
const LEAST_SECONDS: f32 = 0.8;

pub struct Opening {
    room: NewRoom,
    levels: Option<Levels>,
    /// What to go back to hosting, unless a command opened the room.
    subject: Option<Subject>,
    attempt: Attempt,
    asks_router: bool,
    seconds: f32,
    setback: Option<Setback>,
    /// The server and the public address in the settings, as of this attempt.
    addresses: [String; 2],
}

fn addresses(app: &App) -> [String; 2] {
    [app.settings.host_server.clone(), app.settings.public_url.clone()]
}

impl Opening {
    pub fn new(
        app: &mut App,
        room: NewRoom,
        levels: Option<Levels>,
        subject: Option<Subject>,
    ) -> Self {
        let (attempt, asks_router, seconds, setback, addresses) = Default::default();
        let mut opening =
            Self { room, levels, subject, attempt, asks_router, seconds, setback, addresses };
        opening.begin(app);
        opening
    }

    fn begin(&mut self, app: &mut App) {
        let (disk, settings) = (app.progress.disk.clone(), app.settings.clone());
        self.attempt.begin(app, Connection::host(disk, settings, self.room.clone()).boxed_local());
        (self.seconds, self.setback, self.addresses) = (0.0, None, addresses(app));
    }

    fn switch_to(&mut self, app: &mut App, reach: Reach) {
        self.room.options.switch_to(reach);
        self.begin(app);
    }

    fn waiting_words(&self) -> &'static str {
        match self.room.options.reach {
            Reach::Tunnel => "Opening a tunnel. It takes about ten seconds…",
            _ if self.asks_router => "Asking your router to let friends in…",
            _ => "Opening the room…",
        }
    }
}

impl Screen for Opening {
    fn may_idle(&self) -> bool {
        self.setback.is_some() && self.seconds >= LEAST_SECONDS
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        if let Some(connection) = self.attempt.connection() {
            self.asks_router = connection.is_awaiting_address();
        }
        match self.attempt.poll(Connection::has_opened) {
            Ok(Some(connection)) => {
                return Some(Next::Replace(Route::Online(connection, self.levels.take())));
            }
            Ok(None) => {}
            Err(failure) => {
                platform::warn(&failure.to_string());
                let obstacle = self.attempt.connection().and_then(|it| it.obstacle.clone());
                self.setback =
                    Some(Setback::of(failure.to_string(), obstacle, self.room.options.reach));
                self.attempt.give_up(app, failure.parting);
            }
        }
        let ui = &mut app.stage.ui;
        self.seconds += ui.delta;
        let (remedy, is_back) = match &self.setback {
            Some(setback) if self.seconds >= LEAST_SECONDS => setback.draw(ui),
            _ => (None, chrome::waiting_page(ui, "A new room", self.waiting_words())),
        };
        match remedy {
            Some(Remedy::Tunnel) => self.switch_to(app, Reach::Tunnel),
            Some(Remedy::SameNetwork) => self.switch_to(app, Reach::SameNetwork),
            Some(Remedy::Retry) => self.begin(app),
            Some(Remedy::CopyLine) => {
                ui.copy(&platform::tunnel_install_line(), "The line is copied.")
            }
            Some(Remedy::Settings) => return Some(Next::Open(Route::OnlineSettings)),
            None => {}
        }
        is_back
            .then(|| self.subject.take().map_or(Next::Back, |it| Next::Replace(Route::Hosting(it))))
    }

    /// The player has named another way in, or has taken a wrong one away.
    fn resume(&mut self, app: &mut App) {
        if self.room.options.reach != Reach::SameNetwork && self.addresses != addresses(app) {
            self.switch_to(app, Reach::Internet);
        }
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        self.attempt.give_up(app, Parting::Goodbye);
    }
}
