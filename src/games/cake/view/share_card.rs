//! Beside a win's card: the question about sharing, and what has become of the win.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::symbols::PODIUM;
use crate::games::{Choice, Delivery, Place, Play, Profile, SharingChoice, SharingStatus};
use crate::sim::sentence;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const PADDING: f32 = 14.0;
const TITLE: f32 = 28.0;
const WORDS: f32 = 14.0;

pub struct ShareCard {
    moves: u32,
    is_asking: bool,
    typed_name: String,
}

/// What a player agrees to.
pub fn terms(server: &str) -> String {
    format!("Sharing sends your name and your winning moves to {server}, for anyone to watch.")
}

impl ShareCard {
    pub fn new(moves: u32) -> Self {
        Self { moves, is_asking: false, typed_name: String::new() }
    }

    pub fn is_wanted(sharing: &SharingStatus) -> bool {
        sharing.server.is_some()
    }

    /// No answer is a no, and the question does not come back.
    pub fn ask_once(&mut self, play: &mut Play) {
        let sharing = &play.profile.sharing;
        if !sharing.has_asked && sharing.win == Some(Delivery::Private) {
            play.choices.push(Choice::Sharing(SharingChoice::Asked));
            self.is_asking = true;
        }
        self.is_asking &= !sharing.is_on;
    }

    pub fn height(&self, ui: &Ui, profile: &Profile, width: f32) -> f32 {
        let (_, _, words) = self.status(&profile.sharing);
        let words = ui.paint.paragraph_height(&words, width - 2.0 * PADDING, WORDS);
        let field = if self.is_asking { TOUCH + GAP } else { 0.0 };
        // Short words take the same room, so that no button moves when the answer comes.
        2.0 * PADDING + TITLE + words.max(56.0) + GAP + field + TOUCH
    }

    /// Returns whether the shared board is wanted.
    pub fn draw(&mut self, ui: &mut Ui, play: &mut Play, area: Rect) -> bool {
        let (title, color, words) = self.status(&play.profile.sharing);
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
        ui.text_field(&format!("Name: {}", play.profile.name), field, &mut self.typed_name);
        let [no, yes] = buttons.columns();
        self.is_asking = !Button::new("No thanks").show(ui, no);
        if Button::new("Share").color(TEAL).show(ui, yes) {
            let name = Some(self.typed_name.clone()).filter(|name| !name.trim().is_empty());
            let server = play.profile.sharing.server.clone().map(SharingChoice::Start);
            play.choices
                .extend(name.map(Choice::Rename).into_iter().chain(server.map(Choice::Sharing)));
        }
        false
    }

    /// The title, its colour, and the words under it.
    fn status(&self, sharing: &SharingStatus) -> (String, Color, String) {
        let plain = |title: &str, words| (title.to_owned(), WHITE, words);
        match &sharing.win {
            _ if self.is_asking => {
                plain("Share your wins?", terms(sharing.server.as_deref().unwrap_or_default()))
            }
            None | Some(Delivery::Private) => {
                plain("Not shared", "Your wins stay on this device.".to_owned())
            }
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
