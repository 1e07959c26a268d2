//! Where the player chooses whether to share, and with which server.

use macroquad::math::Rect;

use super::rows::{NOTE, beside, row};
use crate::games::cake::view::share_card::terms;
use crate::games::{Choice, Play, SharingChoice, SharingStatus};
use crate::stage::theme::{BLUE, CORAL, GAP, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const NO_SERVER: &str = "A room server keeps the shared leaderboard. Type the address of one.";

pub struct SharingForm {
    typed_server: String,
    /// The server when the field was last filled in.
    known_server: Option<String>,
}

impl SharingForm {
    pub fn new(status: &SharingStatus) -> Self {
        Self {
            typed_server: status.server.clone().unwrap_or_default(),
            known_server: status.server.clone(),
        }
    }

    /// Returns whether the player is done.
    pub fn draw(&mut self, ui: &mut Ui, play: &mut Play, mut body: Rect) -> bool {
        let (status, mut choose) =
            (&play.profile.sharing, |it| play.choices.push(Choice::Sharing(it)));
        if self.known_server != status.server {
            *self = Self::new(status);
        }
        let about =
            if status.server.is_none() { NO_SERVER } else { "The server that keeps the board" };
        body.cut_top(ui.paint.paragraph(about, body, NOTE) + GAP / 2.0);
        let mut entry = row(&mut body);
        let done = beside(&mut entry);
        let is_done = ui.text_field("Server address", entry, &mut self.typed_server)
            | Button::new("Done").color(BLUE).show(ui, done);

        // An agreement is with one server, so another address starts without one.
        let typed = self.typed_server.trim();
        let is_same = typed == status.server.as_deref().unwrap_or_default();
        let words = terms(if typed.is_empty() { "the server" } else { typed });
        body.cut_top(ui.paint.paragraph(&words, body, NOTE) + GAP);
        let (mut is_on, mut choices) = (status.is_on && is_same, row(&mut body));
        if status.has_entries && is_same {
            let place = match body.h >= TOUCH && body.w < 480.0 {
                true => row(&mut body),
                false => choices.cut_right(choices.w / 3.0 + GAP).cut_right(choices.w / 2.0),
            };
            if Button::new("Withdraw my wins").color(CORAL).show(ui, place) {
                choose(SharingChoice::Withdraw);
            }
        }
        if ui.choice(choices, &[("Share my wins", true), ("Keep private", false)], &mut is_on) {
            choose(if is_on {
                SharingChoice::Start(typed.to_owned())
            } else {
                SharingChoice::Stop
            });
        }
        let rules = format!(
            "You appear as {}, which Options can change. Solo wins without hints count. An entry \
             proves a solution, not who found it.",
            play.profile.name
        );
        if ui.paint.paragraph_height(&rules, body.w, 15.0) <= body.h {
            ui.paint.paragraph(&rules, body, NOTE);
        }
        if is_done && !is_same {
            choose(SharingChoice::Browse(typed.to_owned()));
        }
        is_done
    }
}
