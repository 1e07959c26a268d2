//! A room that is being opened, and what to try next when that fails.

use futures::FutureExt;
use macroquad::math::{Rect, vec2};

use super::attempt::Attempt;
use super::chrome::{self, PADDING, Page};
use super::screen::{Next, Route, Screen, Subject};
use crate::app::{ABOUT_TUNNELS, App, Connection, NewRoom, Obstacle, Parting, Reach};
use crate::games::Levels;
use crate::platform::{self, TunnelFault};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MARGIN, MUTED, SLATE, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

/// A failure is held back this long. So a second try is seen to happen, and the second click of
/// two cannot agree to a tunnel.
const LEAST_SECONDS: f32 = 0.8;
const TEXT_SIZE: f32 = 15.0;
const SMALL_SIZE: f32 = 13.0;
const STUN_NOTE: &str = "For smoother play, name a STUN server in Settings first.";

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    Tunnel,
    Retry,
    CopyLine,
    SameNetwork,
    Settings,
}

struct Setback {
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
    fn of(cause: String, obstacle: Option<Obstacle>, reach: Reach) -> Self {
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
                setback.advice = "Open the Terminal app, paste this line and press Enter.";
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
    fn draw(&self, ui: &mut Ui) -> (Option<Remedy>, bool) {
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

pub struct Opening {
    room: NewRoom,
    levels: Option<Levels>,
    /// What to go back to hosting, unless a command opened the room.
    subject: Option<Subject>,
    attempt: Attempt,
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
        let (attempt, seconds, setback, addresses) = Default::default();
        let mut opening = Self { room, levels, subject, attempt, seconds, setback, addresses };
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
            _ if self.attempt.connection().is_some_and(Connection::is_awaiting_address) => {
                "Asking your router to let friends in…"
            }
            _ => "Opening the room…",
        }
    }
}

impl Screen for Opening {
    fn may_idle(&self) -> bool {
        self.setback.is_some() && self.seconds >= LEAST_SECONDS
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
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
