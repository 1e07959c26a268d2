//! The sheet with the campaign's levels and the CPU's strength, and with resigning.

use std::sync::Arc;

use macroquad::math::Rect;

use super::battle::{Battle, Situation};
use super::controls::Controls;
use super::icons;
use super::panels::{next_row, sheet};
use crate::games::walker::campaign::{self, Progress};
use crate::games::walker::rules::Command;
use crate::games::{Choice, Play};
use crate::sim::Difficulty;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, INK, MUTED, SLATE, TOUCH};
use crate::stage::ui::{Button, Confirm, Layout, Ui};

#[derive(Default)]
pub struct OptionsSheet {
    /// The question that Resign has raised.
    resignation: Option<Confirm>,
}

impl OptionsSheet {
    pub fn close(&mut self) {
        self.resignation = None;
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        battle: &Battle,
        now: &Situation,
        controls: &mut Controls,
        play: &mut Play,
    ) {
        if let Some(question) = &self.resignation {
            let Some(is_confirmed) = question.draw(ui) else { return };
            if is_confirmed {
                battle.send(play, now, Command::Resign);
            }
            return controls.cancel();
        }
        let offers_campaign =
            battle.opponent.is_some() && !battle.is_online && !battle.rules.level.versus;
        let extra = match battle.is_campaign {
            true => 3.0 * (TOUCH + GAP) + 24.0,
            false => f32::from(offers_campaign) * (TOUCH + GAP),
        };
        let mut body = sheet(ui, 420.0, 40.0 + extra + TOUCH);
        ui.paint.label(&battle.title, body.cut_top(40.0).inset(4.0), Text::new(23.0).centred());
        let [back, resign] = body.cut_bottom(TOUCH).columns();
        if Button::new("Back").color(BLUE).show(ui, back) {
            controls.cancel();
        }
        if Button::new("Resign").icon(&icons::FLAG).color(CORAL).show(ui, resign) {
            self.resignation = Some(Confirm::new(
                ui,
                match battle.rules.has_partners() {
                    true => {
                        "Give up? Your partner takes your units, unless they have given up too."
                    }
                    false => "Give up this battle?",
                },
                "Give up",
            ));
        }
        let picked = match battle.is_campaign {
            true => draw_campaign(ui, battle, play, body),
            false => (offers_campaign
                && Button::new("Go to the campaign").show(ui, body.cut_top(TOUCH)))
            .then_some(Choice::Campaign),
        };
        if let Some(choice) = picked {
            play.choices.push(choice);
            controls.cancel();
        }
    }
}

/// Returns the level that is picked.
fn draw_campaign(ui: &mut Ui, battle: &Battle, play: &mut Play, mut body: Rect) -> Option<Choice> {
    let &Progress { won, mut strength, .. } = play.profile.campaign.get();
    let note = match battle.opponent == Some(strength) {
        true => "Pick the CPU's strength, then a level to start.",
        false => "The new strength is for the next battle, or a restart.",
    };
    ui.paint.label(note, body.cut_top(24.0), Text::new(14.0).color(MUTED).centred());
    if ui.choice(next_row(&mut body, TOUCH), &Difficulty::NAMED, &mut strength) {
        play.choices.push(Choice::Prefer(Arc::new(strength)));
    }
    let mut picked = None;
    for (level, cell) in (0..campaign::LEVELS).zip(body.cut_top(2.0 * TOUCH + GAP).grid(6, 2)) {
        if level > won {
            ui.paint.fill(cell, 12.0, INK);
            ui.paint.label(level + 1, cell, Text::new(17.0).color(SLATE).centred());
            continue;
        }
        let color = if level == battle.level_index { GOLD } else { SLATE };
        if Button::new(&(level + 1).to_string()).color(color).show(ui, cell) {
            picked = Some(Choice::Level(level));
        }
        if play.profile.unfinished.contains(&campaign::slot_key(level)) {
            ui.unfinished_badge(cell, level + 1);
        }
    }
    picked
}
