//! Why a room did not open, with a button for each thing to try next.

use macroquad::math::{Rect, vec2};

use super::chrome::{PADDING, Page};
use crate::app::{ABOUT_TUNNELS, Obstacle, Reach};
use crate::platform::{self, TunnelFault};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MARGIN, MUTED, SLATE, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const TEXT_SIZE: f32 = 15.0;
const SMALL_SIZE: f32 = 13.0;
const STUN_NOTE: &str = "For smoother play, name a STUN server in Settings first.";
/// Windows 10 has no Terminal app.
const HOW_TO_INSTALL: &str = match cfg!(windows) {
    true => "Open PowerShell from the Start menu, paste this line and press Enter.",
    false => "Open the Terminal app, paste this line and press Enter.",
};

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    Tunnel,
    Retry,
    CopyLine,
    SameNetwork,
    Settings,
}

pub struct Setback {
    title: &'static str,
    cause: String,
    advice: &'static str,
    /// To be pasted into a terminal.
    line: Option<String>,
    note: &'static str,
    /// The first is the likely one.
    remedies: Vec<Remedy>,
}

impl Setback {
    pub fn of(cause: String, obstacle: Option<Obstacle>, reach: Reach) -> Self {
        let mut setback = Self {
            title: "No room yet",
            cause: obstacle.as_ref().map_or(cause, Obstacle::to_string),
            advice: "",
            line: None,
            note: "",
            remedies: vec![Remedy::Retry, Remedy::Settings],
        };
        match obstacle {
            Some(Obstacle::Tunnel(TunnelFault::Missing)) => {
                setback.title = "One thing to install";
                setback.advice = HOW_TO_INSTALL;
                setback.line = Some(platform::tunnel_install_line());
                setback.remedies = vec![Remedy::CopyLine, Remedy::Retry];
            }
            Some(Obstacle::Tunnel(_)) => {
                setback.title = "No tunnel yet";
                setback.note = "Or play on your own network, or name a room server in Settings.";
                setback.remedies.insert(1, Remedy::SameNetwork);
            }
            _ if reach == Reach::Internet && platform::page_url().is_none() => {
                (setback.title, setback.advice) = ("Use a tunnel?", ABOUT_TUNNELS);
                setback.note = STUN_NOTE;
                setback.remedies.insert(0, Remedy::Tunnel);
            }
            _ => {}
        }
        setback
    }

    /// Returns the remedy that was picked, and whether to go back.
    pub fn draw(&self, ui: &mut Ui) -> (Option<Remedy>, bool) {
        let width = (ui.screen.w - 2.0 * (MARGIN + PADDING)).min(580.0);
        let line = self.line.as_deref().unwrap_or_default();
        let parts = [
            (self.cause.as_str(), TEXT_SIZE, GOLD, 0.0),
            (self.advice, TEXT_SIZE, WHITE, 0.0),
            (line, SMALL_SIZE, WHITE, GAP),
            (self.note, SMALL_SIZE, MUTED, 0.0),
        ];
        let heights = parts.map(|(text, size, _, inset)| match text {
            "" => 0.0,
            _ => ui.paint.paragraph_height(text, width - 2.0 * inset, size) + 2.0 * inset + GAP,
        });
        let count = self.remedies.len();
        let (columns, rows) = if ui.is_portrait() { (1, count) } else { (count, 1) };
        let buttons_height = rows as f32 * (TOUCH + 4.0 + GAP) - GAP;
        let height = heights.iter().sum::<f32>() + 4.0 + buttons_height;
        let mut page = Page::begin(ui, self.title, vec2(width, height));
        for ((text, size, color, inset), height) in
            parts.into_iter().zip(heights).filter(|it| it.1 > 0.0)
        {
            let area = Rect { h: height - GAP, ..page.body.cut_top(height) };
            if inset > 0.0 {
                ui.paint.fill(area, 8.0, INK);
            }
            ui.paint.paragraph(text, area.inset(inset), Text::new(size).color(color));
        }
        let mut picked = None;
        let cells = page.body.cut_bottom(buttons_height).grid(columns, rows);
        for (&remedy, cell) in self.remedies.iter().zip(cells) {
            let (label, color) = match remedy {
                Remedy::Tunnel => ("Use a tunnel", SLATE),
                Remedy::Retry => ("Try again", BLUE),
                Remedy::CopyLine => ("Copy the line", SLATE),
                Remedy::SameNetwork => ("Same network", SLATE),
                Remedy::Settings => ("Settings", SLATE),
            };
            let button = Button::new(label).color(color);
            let button = if remedy == self.remedies[0] { button.primary() } else { button };
            picked = button.show(ui, cell).then_some(remedy).or(picked);
        }
        (picked, page.end(ui))
    }
}
