//! The questions before a room opens: where the friends are, and how to play a level of the
//! player's own.

use macroquad::math::vec2;

use super::chrome::{self, Page};
use super::screen::{Next, Route, Screen, Subject};
use crate::app::{App, Connection, Failure, HostOptions, NewRoom, Reach, plans};
use crate::games::Mode;
use crate::platform;
use crate::session::room::Pick;
use crate::sim::Player;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout};

pub struct Hosting {
    subject: Subject,
    mode: Option<&'static Mode>,
}

impl Hosting {
    pub fn new(subject: Subject) -> Self {
        Self { subject, mode: None }
    }

    fn new_room(&self, app: &App, reach: Reach) -> Result<NewRoom, Failure> {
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
        Ok(NewRoom {
            code_prefix: game.code_prefix,
            save: plans::open_room(&app.progress, pick, own.transpose()?, None),
            me: app.progress.player(),
            options: HostOptions { reach, ..HostOptions::default() },
        })
    }
}

impl Screen for Hosting {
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
        let can_reach_internet = Connection::can_reach_internet(&app.settings);
        let notes = [
            "On the same Wi-Fi or cable as you",
            match platform::page_url() {
                _ if has_server => "Through the server in your settings",
                _ if !app.settings.public_url.is_empty() => {
                    "At the public address in your settings"
                }
                None => "In another home, or another town",
                Some(_) if can_reach_internet => "Through this page's room server",
                Some(_) => "This needs a server on the internet",
            },
        ];
        let settings = page.body.cut_bottom(TOUCH);
        let buttons =
            [Button::new("Same network").color(TEAL), Button::new("Internet").color(BLUE)];
        let mut choice = None;
        for (index, mut row) in page.body.rows::<2>().into_iter().enumerate() {
            let reach = [Reach::SameNetwork, Reach::Internet][index];
            choice = buttons[index].show(ui, row.cut_top(52.0)).then_some(reach).or(choice);
            ui.paint.label(notes[index], row.cut_top(24.0), Text::new(14.0).color(MUTED).centred());
        }
        if Button::new("Settings").show(ui, settings) {
            return Some(Next::Open(Route::OnlineSettings));
        }
        if page.end(ui) {
            return self.mode.take().is_none().then_some(Next::Back);
        }
        let (reach, subject) = (choice?, self.subject.clone());
        Some(match self.new_room(app, reach) {
            _ if reach == Reach::Internet && !can_reach_internet => {
                Next::Replace(Route::NoServer(subject))
            }
            Ok(room) => Next::Replace(Route::Opening {
                room: Box::new(room),
                levels: Some(subject.levels()),
                subject: Some(subject),
            }),
            Err(failure) => Next::Open(Route::Message(failure)),
        })
    }
}
