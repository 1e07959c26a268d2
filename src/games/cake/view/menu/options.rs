//! The page with the player's name and the game's switches.

use std::sync::Arc;

use macroquad::math::Rect;

use super::rows::{beside, note, row};
use crate::games::cake::progress::{Preference, Progress};
use crate::games::{Choice, Play};
use crate::stage::theme::BLUE;
use crate::stage::ui::{Button, Ui};

#[derive(Default)]
pub struct OptionsPage {
    typed_name: String,
}

impl OptionsPage {
    pub fn draw(&mut self, ui: &mut Ui, play: &mut Play, mut body: Rect) {
        note(ui, &mut body, &format!("Playing as {}", play.profile.name));
        let mut entry = row(&mut body);
        let save = beside(&mut entry);
        let is_entered = ui.text_field("Your name", entry, &mut self.typed_name)
            | Button::new("Save").color(BLUE).show(ui, save);
        if is_entered && !self.typed_name.trim().is_empty() {
            play.choices.push(Choice::Rename(std::mem::take(&mut self.typed_name)));
        }
        let progress: &Progress = play.profile.campaign.get();
        let mut switch =
            |about, [shown, hidden]: [&str; 2], mut hides, set: fn(bool) -> Preference| {
                note(ui, &mut body, about);
                if ui.choice(row(&mut body), &[(shown, false), (hidden, true)], &mut hides) {
                    play.choices.push(Choice::Prefer(Arc::new(set(hides))));
                }
            };
        switch(
            "When there is no way on",
            ["Tell me", "Keep quiet"],
            progress.hides_dead_ends,
            Preference::HideDeadEnds,
        );
        switch(
            "Each plate's order, in a row under it",
            ["Show", "Hide"],
            progress.hides_tags,
            Preference::HideTags,
        );
    }
}
