//! Typing or pasting an invitation.

use macroquad::math::vec2;

use super::chrome::Page;
use super::menu::Menu;
use super::online::Online;
use super::{Next, Screen};
use crate::app::Connection;
use crate::app::window::App;
use crate::session::{Invite, ServerUrl};
use crate::sim::Player;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, GOLD, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

const ADVICE: &str = "The host sees the code and the server. Their link holds both.";

pub struct Join {
    invite: String,
    server: String,
    complaint: Option<String>,
}

impl Join {
    pub fn new(app: &App) -> Self {
        Self {
            invite: String::new(),
            server: app.settings.usual_server().to_string(),
            complaint: None,
        }
    }

    fn connect(&self, app: &mut App) -> Result<Connection, String> {
        let invite: Invite = self.invite.parse()?;
        let server: ServerUrl = invite.server.map_or_else(|| self.server.parse(), Ok)?;
        app.change_settings(|settings| settings.server = server.to_string());
        Ok(Connection::join(
            invite.code,
            server,
            Player { name: app.settings.name.clone(), cpu: None },
        ))
    }
}

impl Screen for Join {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let mut page = Page::begin(ui, "Join a room", vec2(440.0, 240.0));
        let body = &mut page.body;
        let mut wants_join =
            ui.text_field("Room code or link", body.cut_top(56.0), &mut self.invite);
        body.cut_top(GAP);
        let mut row = body.cut_top(TOUCH);
        ui.paint.label("Server", row.cut_left(64.0), Text::new(16.0).color(MUTED));
        wants_join |= ui.text_field("Server address", row, &mut self.server);
        wants_join |=
            Button::new("Join room").icon(&icons::ENTER).primary().show(ui, body.cut_bottom(54.0));
        body.cut_top(GAP);
        let color = if self.complaint.is_some() { GOLD } else { MUTED };
        ui.paint.paragraph(
            self.complaint.as_deref().unwrap_or(ADVICE),
            *body,
            Text::new(15.0).color(color).centred(),
        );
        if page.end(ui) {
            return Some(Next::to(Menu));
        }
        match wants_join.then(|| self.connect(app))? {
            Ok(connection) => return Some(Next::to(Online::new(connection))),
            Err(complaint) => self.complaint = Some(complaint),
        }
        None
    }
}
