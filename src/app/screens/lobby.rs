//! The room between rounds: the invitation, or the choice of the next game.

use std::time::Duration;

use macroquad::math::{Rect, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use super::chrome::{self, Page};
use super::screen::Subject;
use crate::app::App;
use crate::app::Connection;
use crate::games::Game;
use crate::session::link::signal::Role;
use crate::sim::{Player, plain_text};
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MUTED, TOUCH, WHITE};
use crate::stage::ui::{self, Button, Layout, Ui};

/// After this long, something may be keeping the guest out.
const SLOW_GUEST: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Lobby {
    /// With the link that it holds.
    qr_code: Option<(String, QrCode)>,
    /// The next game, while the host picks its mode.
    next_game: Option<&'static Game>,
}

impl Lobby {
    /// Returns whether the player wants to leave the room.
    pub fn draw(&mut self, app: &mut App, connection: &mut Connection) -> bool {
        if let Some(subject) = self.next_game.map(Subject::usual) {
            let modes = subject.modes();
            let (mode, is_back) = match modes.is_empty() {
                true => (None, false),
                false => chrome::pick_mode(&mut app.stage.ui, subject.game, &modes),
            };
            let is_picked = mode.is_some() || modes.is_empty();
            self.next_game.take_if(|_| is_back || is_picked);
            if is_picked && let Ok(setup) = subject.setup(app, vec![Player::default(); 2], mode) {
                connection.room.propose(setup);
            }
            if !modes.is_empty() {
                return false;
            }
        }
        app.posters.prepare(&mut app.stage);
        let ui = &mut app.stage.ui;
        let status = connection.room.status();
        let (has_peer, is_host) = (status.partner.is_some(), connection.room.role() == Role::Host);
        let page = match (&connection.link, is_host, has_peer) {
            (None, true, _) if connection.is_asking_router() => {
                waiting(ui, connection, "Asking your router to let a friend in…")
            }
            (Some(_), ..) if status.silence.as_secs() > 5 => waiting(
                ui,
                connection,
                if is_host {
                    "Waiting for your friend to come back…"
                } else {
                    "Waiting for the host to come back…"
                },
            ),
            (Some(_), false, _) if connection.room.role() == Role::Watcher => {
                waiting(ui, connection, "Waiting for a match to watch…")
            }
            (Some(link), true, false) => self.invitation(ui, link.clone(), connection),
            (_, true, true) => {
                let page = Page::begin(ui, "Pick the next game", vec2(900.0, 400.0));
                self.next_game = app.posters.choose(ui, page.body, None);
                page
            }
            (None, true, false) => waiting(ui, connection, "Opening the room…"),
            (_, false, false) => waiting(ui, connection, "Connecting to the host…"),
            (_, false, true) => waiting(ui, connection, "The host is picking a game."),
        };
        page.end(ui)
    }

    fn invitation(&mut self, ui: &mut Ui, link: String, connection: &mut Connection) -> Page {
        let is_portrait = ui.is_portrait();
        let mut page = Page::begin(
            ui,
            "Invite a friend",
            if is_portrait { vec2(340.0, 500.0) } else { vec2(640.0, 270.0) },
        );
        let body = &mut page.body;
        let picture =
            if is_portrait { body.cut_top(body.h - 250.0) } else { body.cut_left(body.h) };
        _ = if is_portrait { body.cut_top(GAP) } else { body.cut_left(2.0 * GAP) };
        let encode = || Some((link.clone(), QrCode::encode_text(&link, QrCodeEcc::Medium).ok()?));
        self.qr_code = self.qr_code.take().filter(|(old, _)| *old == link).or_else(encode);
        self.qr_code.as_ref().inspect(|(_, code)| draw_qr_code(ui, code, picture));

        let small = Text::new(15.0).color(MUTED).centred();
        let advice = if connection.lacks_browser_build() {
            "This copy has no browser version. Your friend joins from their own Cubecade."
        } else if connection.age() > SLOW_GUEST && !connection.lan_addresses().is_empty() {
            "No luck? Be on the same Wi-Fi, and let Cubecade through this computer's firewall."
        } else {
            "They scan the square, open the link, or choose Join and type the code."
        };
        ui.paint.paragraph(advice, body.cut_top(42.0), small);
        let mut status = body.cut_bottom(30.0).at_most(230.0, 30.0);
        chrome::waiting_dots(ui, status.cut_right(50.0).center() + vec2(0.0, 3.0));
        ui.paint.label("Waiting for a player", status, Text::new(17.0).centred());
        body.cut_bottom(GAP);
        let mut copy = body.cut_bottom(TOUCH + 4.0);
        if let [shown, _, ..] = connection.lan_addresses() {
            let [left, right] = copy.columns();
            let adapter = plain_text(&shown.adapter, 14);
            if Button::new(&adapter).known_as("adapter").icon(&icons::RESTART).show(ui, right) {
                connection.use_next_lan_address();
            }
            copy = left;
        }
        if Button::new("Copy link").color(BLUE).show(ui, copy) {
            ui.copy(&link, "The link is copied.");
        }
        ui.paint.label(link, body.cut_bottom(36.0), small.color(WHITE));
        ui.paint.label(connection.code, *body, Text::new(56.0).color(GOLD).centred());
        page
    }
}

fn waiting(ui: &mut Ui, connection: &Connection, status: &str) -> Page {
    let mut page = Page::begin(ui, &format!("Room {}", connection.code), vec2(380.0, 110.0));
    ui.paint.label(status, page.body.cut_top(60.0), Text::new(19.0).color(MUTED).centred());
    chrome::waiting_dots(ui, page.body.center());
    page
}

fn draw_qr_code(ui: &mut Ui, code: &QrCode, area: Rect) {
    const QUIET_MODULES: f32 = 3.0;
    // Whole pixels, so that every module is alike and a camera reads it easily.
    let (scale, count) = (ui::pixels_per_unit(), code.size() as f32);
    let module =
        (area.size().min_element() * scale / (count + 2.0 * QUIET_MODULES)).floor().max(1.0)
            / scale;
    let corner = ((area.center() - module * count / 2.0) * scale).round() / scale;
    let grid = Rect::new(corner.x, corner.y, module * count, module * count);
    ui.paint.fill(grid.inset(-QUIET_MODULES * module), 2.0 * module, WHITE);
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let cell =
                Rect::new(grid.x + x as f32 * module, grid.y + y as f32 * module, module, module);
            ui.paint.shape(Shape::new(cell.inset(-0.3 / scale), 0.0, INK));
        }
    }
}
