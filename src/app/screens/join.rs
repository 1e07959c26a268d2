//! Typing or pasting an invitation.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::vec2;

use super::chrome::Page;
use super::screen::{Next, Route, Screen};
use crate::app::App;
use crate::app::{Connection, Failure, Ticket};
use crate::platform::{self, Pending};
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

type Joining = LocalBoxFuture<'static, Result<Connection, Failure>>;

pub struct Join {
    /// The code of a match to go back to, once the disk has been asked.
    unfinished: Option<Pending<Option<String>>>,
    joining: Option<Joining>,
    invite: String,
    server: String,
    complaint: Option<String>,
}

impl Join {
    pub fn new(app: &mut App) -> Self {
        Self {
            unfinished: Some(Ticket::latest_unfinished(&app.progress.disk)),
            joining: None,
            invite: String::new(),
            server: app.settings.server.clone(),
            complaint: None,
        }
    }

    fn offer_unfinished(&mut self) {
        let Some(code) = self.unfinished.as_mut().and_then(Pending::take) else { return };
        self.unfinished = None;
        if let Some(code) = code.filter(|_| self.invite.is_empty()) {
            self.invite = code;
            self.complaint = Some("You have an unfinished match in this room.".to_owned());
        }
    }

    fn connect(&self, app: &mut App, role: Role) -> Result<Joining, Failure> {
        let mut invite: Invite = self.invite.parse()?;
        let typed: Option<ServerUrl> =
            (!self.server.trim().is_empty()).then(|| self.server.parse()).transpose()?;
        let server = invite.server.as_ref().or(typed.as_ref()).map(ServerUrl::to_string);
        app.change_settings(move |settings| settings.server = server.clone().unwrap_or_default());
        // A page cannot search the network, so there the typed server is the only place to look.
        invite.server = invite.server.or(typed.filter(|_| platform::page_url().is_some()));
        let (disk, me) = (app.progress.disk.clone(), app.progress.player());
        Ok(Connection::join(disk, app.settings.clone(), invite, me, role).boxed_local())
    }
}

impl Screen for Join {
    fn may_idle(&self) -> bool {
        self.joining.is_none()
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        self.offer_unfinished();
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
            return Some(Next::Back);
        }
        if let Some(role) = role.filter(|_| self.joining.is_none()) {
            let joining = self.connect(app, role);
            self.joining =
                Some(joining.unwrap_or_else(|it| futures::future::err(it).boxed_local()));
        }
        let joined = self.joining.as_mut()?.now_or_never()?;
        self.joining = None;
        match joined {
            Ok(connection) => {
                return Some(Next::Replace(Route::Online(Box::new(connection), None)));
            }
            Err(complaint) => self.complaint = Some(complaint.to_string()),
        }
        None
    }
}
