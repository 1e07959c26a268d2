//! The questions before a room opens: where the friends are, and how to play a level of the
//! player's own.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::vec2;

use super::chrome::{self, Page};
use super::screen::{Next, Route, Screen, Subject};
use crate::app::{App, Connection, Failure, plans};
use crate::games::Mode;
use crate::platform;
use crate::session::room::Pick;
use crate::sim::Player;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout};

type Opening = LocalBoxFuture<'static, Result<Connection, Failure>>;

pub struct Hosting {
    subject: Subject,
    mode: Option<&'static Mode>,
    opening: Option<Opening>,
}

impl Hosting {
    pub fn new(subject: Subject) -> Self {
        Self { subject, mode: None, opening: None }
    }

    fn open(&self, app: &App, is_internet: bool) -> Opening {
        let Subject { game, own_level } = &self.subject;
        let own = own_level
            .as_ref()
            .map(|_| self.subject.setup(app, vec![Player::default(); 2], self.mode));
        let mode =
            game.modes.iter().position(|it| self.mode.is_some_and(|mode| mode.name == it.name));
        let pick = Pick {
            game: game.key.to_owned(),
            mode: Some(mode.unwrap_or(0) as u8),
            ..Pick::default()
        };
        let room = own
            .transpose()
            .map(|own| (game.code_prefix, plans::open_room(&app.progress, pick, own, None)));
        let (disk, settings) = (app.progress.disk.clone(), app.settings.clone());
        let (me, options) = (app.progress.player(), settings.host_options(is_internet));
        async move { Connection::host(disk, settings, room?, me, options?).await }.boxed_local()
    }
}

impl Screen for Hosting {
    fn may_idle(&self) -> bool {
        self.opening.is_none()
    }

    fn depth(&self) -> u32 {
        1 + u32::from(self.mode.is_some())
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (ui, modes) = (&mut app.stage.ui, self.subject.modes());
        if self.mode.is_none() && modes.len() > 1 && self.subject.own_level.is_some() {
            let is_back;
            (self.mode, is_back) = chrome::pick_mode(ui, self.subject.game, &modes);
            return is_back.then_some(Next::Back);
        }
        let mut page = Page::begin(ui, "Where are your friends?", vec2(400.0, 230.0));
        let has_server = !app.settings.host_server.is_empty();
        let notes = [
            "On the same Wi-Fi or cable as you",
            match platform::page_url() {
                _ if has_server => "Through the server in your settings",
                None if app.settings.public_url.is_empty() => {
                    "Cubecade asks your router to let them in"
                }
                None => "At the public address in your settings",
                Some(_) => "Through this page's room server",
            },
        ];
        let settings = page.body.cut_bottom(TOUCH);
        let buttons =
            [Button::new("Same network").color(TEAL), Button::new("Internet").color(BLUE)];
        let mut choice = None;
        for (index, mut row) in page.body.rows::<2>().into_iter().enumerate() {
            choice = buttons[index].show(ui, row.cut_top(52.0)).then_some(index == 1).or(choice);
            ui.paint.label(notes[index], row.cut_top(24.0), Text::new(14.0).color(MUTED).centred());
        }
        if Button::new("Settings").show(ui, settings) {
            return Some(Next::Open(Route::OnlineSettings));
        }
        if page.end(ui) {
            self.opening = None;
            return self.mode.take().is_none().then_some(Next::Back);
        }
        if let Some(is_internet) = choice.filter(|_| self.opening.is_none()) {
            self.opening = Some(self.open(app, is_internet));
        }
        let opened = self.opening.as_mut()?.now_or_never()?;
        self.opening = None;
        Some(match opened {
            Ok(connection) => {
                Next::Replace(Route::Online(Box::new(connection), Some(self.subject.levels())))
            }
            Err(failure) => Next::Open(Route::Message(failure)),
        })
    }
}
