//! Beside a win's card: the question about sharing, and what has become of the win.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::sitting::Sitting;
use super::symbols::PODIUM;
use crate::leaderboard::{Delivery, LeaderboardClient, Place};
use crate::stage::Stage;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout};

const PADDING: f32 = 14.0;
const TITLE: f32 = 28.0;
const WORDS: f32 = 14.0;

pub struct ShareCard {
    /// Why this win cannot be shared.
    obstacle: Option<String>,
    moves: u32,
    is_asking: bool,
    typed_name: String,
}

/// What a player agrees to.
pub fn terms(courier: &LeaderboardClient) -> String {
    let server = courier.server().map_or("the server".to_owned(), |server| server.to_string());
    format!("Sharing sends your name and your winning moves to {server}, for anyone to watch.")
}

impl ShareCard {
    pub fn new(obstacle: Option<String>, moves: u32) -> Self {
        Self { obstacle, moves, is_asking: false, typed_name: String::new() }
    }

    /// False for a player who has no server and has not chosen to share.
    pub fn is_wanted(courier: &LeaderboardClient) -> bool {
        courier.server().is_some() || courier.is_sharing()
    }

    /// No answer is a no, and the question does not come back.
    pub fn ask_once(&mut self, Stage { courier, store, .. }: &mut Stage) {
        if !courier.has_asked() && self.obstacle.is_none() {
            courier.note_asked(store);
            self.is_asking = true;
        }
        self.is_asking &= !courier.is_sharing();
    }

    pub fn height(&self, stage: &Stage, width: f32) -> f32 {
        let (_, _, words) = self.status(&stage.courier);
        let words = stage.ui.paint.paragraph_height(&words, width - 2.0 * PADDING, WORDS);
        let field = if self.is_asking { TOUCH + GAP } else { 0.0 };
        // Short words take the same room, so that no button moves when the answer comes.
        2.0 * PADDING + TITLE + words.max(56.0) + GAP + field + TOUCH
    }

    /// Returns whether the shared board is wanted.
    pub fn draw(&mut self, stage: &mut Stage, sitting: &mut Sitting, area: Rect) -> bool {
        let (ui, (title, color, words)) = (&mut stage.ui, self.status(&stage.courier));
        ui.card(area);
        let mut body = area.inset(PADDING);
        let buttons = body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH);
        let field = self.is_asking.then(|| body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH));
        let mut text =
            body.at_most(body.w, TITLE + ui.paint.paragraph_height(&words, body.w, WORDS));
        ui.paint.label(title, text.cut_top(TITLE), Text::new(21.0).color(color).centred());
        ui.paint.paragraph(&words, text, Text::new(WORDS).color(MUTED).centred());
        let Some(field) = field else {
            return Button::new("Shared board").icon(&PODIUM).color(BLUE).show(ui, buttons);
        };
        ui.text_field(&format!("Name: {}", sitting.progress.name()), field, &mut self.typed_name);
        let [no, yes] = buttons.columns();
        self.is_asking = !Button::new("No thanks").show(ui, no);
        if Button::new("Share").color(TEAL).show(ui, yes) {
            sitting.rename(stage, &self.typed_name);
            stage.courier.share(&mut stage.store, true);
        }
        false
    }

    /// The title, its colour, and the words under it.
    fn status(&self, courier: &LeaderboardClient) -> (String, Color, String) {
        let plain = |title: &str, words| (title.to_owned(), WHITE, words);
        if let Some(cause) = &self.obstacle {
            return plain("Not shared", sentence(cause));
        }
        match courier.delivery().filter(|_| courier.is_sharing()) {
            _ if self.is_asking => plain("Share your wins?", terms(courier)),
            None => plain("Not shared", "Your wins stay on this device.".to_owned()),
            Some(Delivery::Refused(cause)) => plain("Not shared", sentence(cause)),
            Some(Delivery::Sending) => plain("Sharing…", String::new()),
            Some(Delivery::Waiting(cause)) => plain("Kept to send later", sentence(cause)),
            Some(Delivery::Placed(Place { rank, of, moves, .. })) => {
                let words = match *moves < self.moves {
                    true => format!("Your earlier run of {moves} moves stands."),
                    false => "By moves, then by who was first.".to_owned(),
                };
                (format!("Place {rank} of {of}"), GOLD, words)
            }
        }
    }
}

/// A cause, standing by itself.
pub fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    // A file's name keeps its case.
    let is_name = cause.split(' ').next().is_some_and(|word| word.contains('.'));
    let first =
        letters.next().map(|first| if is_name { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}
