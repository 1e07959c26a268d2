//! Where the player chooses whether to share, and with which server.

use macroquad::math::Rect;

use super::pages::{NOTE, row};
use crate::games::cake::view::share_card::terms;
use crate::stage::Stage;
use crate::stage::theme::{BLUE, GAP};
use crate::stage::ui::{Button, Layout};

const NO_SERVER: &str = "A room server keeps the shared leaderboard. Type the address of a \
    friend's, or run \"cubecade serve\" and type localhost.";

pub struct SharingForm {
    typed_server: String,
}

impl SharingForm {
    pub fn new(stage: &Stage) -> Self {
        Self { typed_server: stage.courier.server().map(|url| url.to_string()).unwrap_or_default() }
    }

    /// Returns whether the player is done.
    pub fn draw(&mut self, stage: &mut Stage, name: &str, mut body: Rect) -> bool {
        let Stage { ui, courier, store, .. } = stage;
        let server = courier.server().map(|url| url.to_string()).unwrap_or_default();
        let about = if server.is_empty() { NO_SERVER } else { "The server that keeps the board" };
        body.cut_top(ui.paint.paragraph(about, body, NOTE) + GAP / 2.0);
        let mut entry = row(&mut body);
        let done = entry.cut_right(80.0 + GAP).cut_right(80.0);
        let is_done = ui.text_field("Server address", entry, &mut self.typed_server)
            | Button::new("Done").color(BLUE).show(ui, done);

        body.cut_top(ui.paint.paragraph(&terms(courier), body, NOTE) + GAP);
        let mut is_on = courier.is_sharing();
        let is_picked = ui.choice(
            row(&mut body),
            &[("Share my wins", true), ("Keep private", false)],
            &mut is_on,
        );
        let rules = format!(
            "You appear as {name}, which Options can change. Solo wins without hints count. An \
             entry proves a solution, not who found it."
        );
        if ui.paint.paragraph_height(&rules, body.w, 15.0) <= body.h {
            ui.paint.paragraph(&rules, body, NOTE);
        }
        // What is typed counts first, so that nothing goes to the server that it replaces.
        let mut is_sound = true;
        if (is_done || is_picked) && self.typed_server != server {
            let changed = courier.change_server(store, &self.typed_server);
            is_sound = changed.map_err(|cause| ui.notify(cause)).is_ok();
        }
        if is_picked && (is_sound || !is_on) {
            courier.share(store, is_on);
        }
        is_done && is_sound
    }
}
