//! The QR code and the link.

use macroquad::math::Rect;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::app::Connection;
use crate::app::room_words::TUNNEL_REOPENING;
use crate::app::screens::chrome;
use crate::session::ServerUrl;
use crate::sim::plain_text;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, GAP, INK, MUTED, TOUCH, WHITE};
use crate::stage::ui::{self, Button, Layout, Ui};

/// After this many seconds alone, something may be keeping the guests out.
const SLOW_GUEST: u64 = 20;

#[derive(Default)]
pub struct Invitation {
    /// With the link that it holds.
    qr_code: Option<(String, QrCode)>,
}

pub fn advice(connection: &Connection) -> &'static str {
    let is_stuck =
        connection.age().as_secs() > SLOW_GUEST && connection.room.party().members.len() == 1;
    match () {
        () if connection.lacks_browser_build() => {
            "This copy has no browser version. Friends join from their own Cubecade."
        }
        () if is_stuck && !connection.lan_addresses().is_empty() => {
            "No luck? Be on the same Wi-Fi, and let Cubecade through this computer's firewall."
        }
        () if connection.has_new_link() => {
            "The link is new. Those who were cut off open it, and give the same name."
        }
        () if connection.link.as_ref().is_some_and(|link| is_from_afar(link)) => {
            "Send your friends the link, or let them scan the square. It opens in any browser."
        }
        () => "Friends scan the square, open the link, or choose Join and type the code.",
    }
}

/// From another network, the code alone finds no room.
fn is_from_afar(link: &str) -> bool {
    link.parse::<ServerUrl>().is_ok_and(|page| page.is_public())
}

impl Invitation {
    /// It shows as much as `area` has room for.
    pub fn draw(&mut self, ui: &mut Ui, mut area: Rect, connection: &mut Connection) {
        let Some(link) = connection.link.clone() else { return draw_no_link(ui, area, connection) };
        let is_wide = area.w > 1.5 * area.h;
        let has_link = if is_wide { area.w - area.h >= 250.0 } else { area.w >= 250.0 };
        let words = TOUCH + if has_link { 30.0 } else { 6.0 };
        let picture = match is_wide {
            true => area.cut_left(area.h + GAP).at_most(area.h, area.h),
            false => area.cut_top((area.h - words).min(area.w)),
        };
        let encode = || Some((link.clone(), QrCode::encode_text(&link, QrCodeEcc::Medium).ok()?));
        self.qr_code = self.qr_code.take().filter(|(old, _)| *old == link).or_else(encode);
        self.qr_code.as_ref().inspect(|(_, code)| draw_qr_code(ui, code, picture));

        let small = Text::new(14.0).color(MUTED).centred();
        let height = ui.paint.paragraph_height(advice(connection), area.w, 14.0) + 6.0;
        let has_advice = area.h >= words + height;
        if is_wide {
            area = area.at_most(area.w, words + if has_advice { height } else { 0.0 });
        }
        let line = area.cut_top(words - TOUCH);
        // A link that is longer still is in the square and the copy.
        match ui.paint.text_width(&link, 11.0) / line.w {
            ..1.0 if has_link => ui.paint.label(&link, line, small.color(WHITE)),
            ..1.9 if has_link => _ = ui.paint.paragraph(&link, line, Text::new(11.0).centred()),
            _ => {}
        }
        let mut copy = area.cut_top(TOUCH).at_most(320.0, TOUCH);
        if let [shown, _, ..] = connection.lan_addresses() {
            let [left, right] = copy.columns();
            let adapter = plain_text(&shown.adapter, if right.w < 130.0 { 6 } else { 14 });
            if Button::new(&adapter).known_as("adapter").icon(&icons::RESTART).show(ui, right) {
                connection.use_next_lan_address();
            }
            copy = left;
        }
        if Button::new("Copy link").color(BLUE).show(ui, copy) {
            ui.copy(&link, "The link is copied.");
        }
        area.cut_top(6.0);
        if has_advice {
            ui.paint.paragraph(advice(connection), area, small);
        }
    }
}

/// While a tunnel is being replaced.
fn draw_no_link(ui: &mut Ui, mut area: Rect, connection: &mut Connection) {
    let obstacle = connection.obstacle.as_ref().map(ToString::to_string);
    let words = obstacle.as_deref().unwrap_or(TUNNEL_REOPENING);
    let size = if area.w < 250.0 || area.h < 180.0 { 13.0 } else { 16.0 };
    area = area.at_most(area.w, ui.paint.paragraph_height(words, area.w, size) + GAP + TOUCH);
    let below = area.cut_bottom(TOUCH).at_most(320.0, TOUCH);
    ui.paint.paragraph(words, area, Text::new(size).centred());
    if obstacle.is_none() {
        chrome::waiting_dots(ui, below.center());
    } else if Button::new("Try again").color(BLUE).show(ui, below) {
        connection.retry_tunnel_now();
    }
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
