//! Typing or pasting an invitation.

use futures::FutureExt;
use macroquad::math::{Rect, vec2};

use super::attempt::Attempt;
use super::chrome::Page;
use super::screen::{Next, Route, Screen};
use crate::app::{App, Connection, Failure, Parting, Ticket};
use crate::platform::{self, Pending};
use crate::session::link::signal::Role;
use crate::session::{Invite, ServerUrl};
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, GOLD, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout};

const ADVICE: &str =
    "On one network the code is enough. Otherwise paste the link, or give the server.";
const PAGE_ADVICE: &str = "Type the host's code, or paste their link.";
const NO_SERVER_ADVICE: &str = "This page has no room server. Paste the host's whole link, or \
    type their code and their server.";

pub struct Join {
    /// A room that we did not leave, once the disk has been asked.
    lookup: Option<Pending<Option<Ticket>>>,
    unfinished: Option<Ticket>,
    attempt: Attempt,
    invite: String,
    server: String,
    complaint: Option<String>,
}

/// Whether the host has let us in, or the server has for a host who is away.
fn is_in(connection: &Connection) -> bool {
    connection.has_opened() && (connection.room.me().is_some() || connection.age().as_secs() >= 8)
}

impl Join {
    pub fn new(app: &mut App) -> Self {
        let (unfinished, attempt, invite, complaint) = Default::default();
        let (lookup, server) =
            (Ticket::latest_unfinished(&app.progress.disk), app.settings.server.clone());
        Self { lookup: Some(lookup), unfinished, attempt, invite, server, complaint }
    }

    fn typed_invite(&self, app: &mut App) -> Result<Invite, Failure> {
        let mut invite: Invite = self.invite.parse()?;
        let typed: Option<ServerUrl> =
            (!self.server.trim().is_empty()).then(|| self.server.parse()).transpose()?;
        // A tunnel's address is of no use on another evening.
        let lasting = invite.server.as_ref().filter(|server| !server.is_tunnel());
        let server = lasting.or(typed.as_ref()).map(ServerUrl::to_string);
        app.change_settings(move |settings| settings.server = server.clone().unwrap_or_default());
        // A page cannot search the network, so there the typed server is the only place to look.
        invite.server = invite.server.or(typed.filter(|_| platform::page_url().is_some()));
        Ok(invite)
    }

    fn begin(&mut self, app: &mut App, invite: Result<Invite, Failure>, role: Role) {
        let (disk, settings, me) =
            (app.progress.disk.clone(), app.settings.clone(), app.progress.player());
        let opening = async move { Connection::join(disk, settings, invite?, me, role).await };
        self.attempt.begin(app, opening.boxed_local());
        self.complaint = None;
    }

    fn offer_unfinished(&mut self, app: &mut App, mut row: Rect) {
        let Some(ticket) = self.unfinished.take() else { return };
        let (ui, dismiss) = (&mut app.stage.ui, row.cut_right(TOUCH + GAP).cut_right(TOUCH));
        let wants_back =
            Button::new(&format!("Back to room {}", ticket.code)).color(TEAL).show(ui, row);
        if Button::symbol("Dismiss", &icons::CROSS).show(ui, dismiss) {
            return ticket.dismiss(&app.progress.disk);
        }
        if wants_back {
            let role = if ticket.role == Role::Watcher { Role::Watcher } else { Role::Guest };
            self.begin(app, ticket.code.parse().map_err(Failure::from), role);
        }
        self.unfinished = Some(ticket);
    }
}

impl Screen for Join {
    fn may_idle(&self) -> bool {
        !self.attempt.is_under_way()
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        if let Some(found) = self.lookup.as_mut().and_then(Pending::take) {
            (self.unfinished, self.lookup) = (found, None);
        }
        let (advice, server_hint) = match platform::page_url() {
            None => (ADVICE, "Optional"),
            Some(_) if Connection::lacks_server(&app.settings) => (NO_SERVER_ADVICE, "The host's"),
            Some(_) => (PAGE_ADVICE, "Optional"),
        };
        let ui = &mut app.stage.ui;
        let mut page = Page::begin(ui, "Join a room", vec2(440.0, 264.0));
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
        let style = Text::new(15.0).color(MUTED).centred();
        match &self.complaint {
            Some(complaint) => {
                _ = ui.paint.paragraph(complaint, *body, Text::new(14.0).color(GOLD).centred())
            }
            None if self.attempt.is_under_way() => {
                ui.paint.label("Looking for the room…", *body, style)
            }
            None if self.unfinished.is_some() => {
                self.offer_unfinished(app, body.cut_top(TOUCH + 4.0))
            }
            None => _ = ui.paint.paragraph(advice, *body, style),
        }
        if page.end(&mut app.stage.ui) {
            return Some(Next::Back);
        }
        if let Some(role) = role {
            let invite = self.typed_invite(app);
            self.begin(app, invite, role);
        }
        self.attempt
            .poll(is_in)
            .unwrap_or_else(|failure| {
                self.attempt.give_up(app, failure.parting);
                self.complaint = Some(failure.to_string());
                None
            })
            .map(|connection| Next::Replace(Route::Online(connection, None)))
    }

    fn close(mut self: Box<Self>, app: &mut App) {
        self.attempt.give_up(app, Parting::Goodbye);
    }
}
