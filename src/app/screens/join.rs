//! Typing or pasting an invitation.

use macroquad::math::vec2;

use super::chrome::Page;
use super::menu::Menu;
use super::online::Online;
use super::{Next, Screen};
use crate::app::window::App;
use crate::app::{Connection, Failure, Ticket};
use crate::platform;
use crate::session::link::signal::Role;
use crate::session::{Invite, ServerUrl};

use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, GOLD, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

const ADVICE: &str =
    "On one network the code is enough. Otherwise paste the link, or give the server.";
const PAGE_ADVICE: &str = "Type the host's code, or paste their link.";
const NO_SERVER_ADVICE: &str = "This page has no room server. Paste the host's whole link, or \
    type their code and their server.";

pub struct Join {
    invite: String,
    server: String,
    complaint: Option<String>,
}

impl Join {
    pub fn new(app: &mut App) -> Self {
        let unfinished = Ticket::latest_unfinished(&mut app.stage.store);
        let complaint =
            unfinished.as_ref().map(|_| "You have an unfinished match in this room.".to_owned());
        Self {
            invite: unfinished.unwrap_or_default(),
            server: app.settings.server.clone(),
            complaint,
        }
    }

    fn connect(&self, app: &mut App, role: Role) -> Result<Connection, Failure> {
        let mut invite: Invite = self.invite.parse()?;
        let typed: Option<ServerUrl> =
            (!self.server.trim().is_empty()).then(|| self.server.parse()).transpose()?;
        let server = invite.server.as_ref().or(typed.as_ref()).map(ServerUrl::to_string);
        app.change_settings(|settings| settings.server = server.unwrap_or_default());
        // A page cannot search the network, so there the typed server is the only place to look.
        invite.server = invite.server.or(typed.filter(|_| platform::page_url().is_some()));
        Connection::join(
            &mut app.stage.store,
            invite,
            &app.settings.usual_server(),
            app.settings.player(),
            role,
        )
    }
}

impl Screen for Join {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (advice, server_hint) = match platform::page_url() {
            None => (ADVICE, "Optional"),
            Some(_) if Connection::lacks_server(&app.settings) => (NO_SERVER_ADVICE, "The host's"),
            Some(_) => (PAGE_ADVICE, "Optional"),
        };
        let ui = &mut app.stage.ui;
        let mut page = Page::begin(ui, "Join a room", vec2(440.0, 256.0));
        let body = &mut page.body;
        let mut wants_join =
            ui.text_field("Room code or link", body.cut_top(56.0), &mut self.invite);
        body.cut_top(GAP);
        let mut row = body.cut_top(TOUCH);
        ui.paint.label("Server", row.cut_left(64.0), Text::new(16.0).color(MUTED));
        wants_join |= ui.text_field(server_hint, row, &mut self.server);
        let mut buttons = body.cut_bottom(54.0);
        let watch = buttons.cut_right(100.0);
        buttons.cut_right(GAP);
        wants_join |= Button::new("Join room").icon(&icons::ENTER).primary().show(ui, buttons);
        let role = Button::new("Watch")
            .show(ui, watch)
            .then_some(Role::Watcher)
            .or(wants_join.then_some(Role::Guest));
        body.cut_top(GAP);
        let color = if self.complaint.is_some() { GOLD } else { MUTED };
        ui.paint.paragraph(
            self.complaint.as_deref().unwrap_or(advice),
            *body,
            Text::new(15.0).color(color).centred(),
        );
        if page.end(ui) {
            return Some(Next::to(Menu));
        }
        match self.connect(app, role?) {
            Ok(connection) => return Some(Next::to(Online::new(connection))),
            Err(complaint) => self.complaint = Some(complaint.to_string()),
        }
        None
    }
}
