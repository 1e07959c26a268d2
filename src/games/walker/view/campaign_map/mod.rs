//! The map of the two campaigns, with their medals and the CPU's strength.

mod trail;
mod upgrades;

use std::sync::Arc;

use super::icons;
use super::panels::{next_row, sheet};
use crate::games::walker::GAME;
use crate::games::walker::campaign::{FIRST, Preference, Progress, SECOND, WINS_FOR_SECOND};
use crate::games::{Choice, LevelMap, Profile};
use crate::sim::Difficulty;
use crate::stage::input::KeyCode;
use crate::stage::paint::Text;
use crate::stage::paint::icons::BACK;
use crate::stage::theme::{GAP, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

pub struct CampaignMap {
    /// `None` until the player's progress says which campaign to show.
    is_second: Option<bool>,
    /// The level that is being played, and its CPU.
    playing: Option<(u32, Difficulty)>,
    shows_upgrades: bool,
    /// It was opened for the upgrades, and closes with them.
    is_only_upgrades: bool,
    /// By level number.
    names: Vec<String>,
}

impl Default for CampaignMap {
    fn default() -> Self {
        let levels = GAME.built_in_levels();
        let names =
            (0..levels.count()).map(|level| levels.name(level).unwrap_or_default()).collect();
        Self {
            is_second: None,
            playing: None,
            shows_upgrades: false,
            is_only_upgrades: false,
            names,
        }
    }
}

impl CampaignMap {
    pub fn over(level: u32, opponent: Difficulty) -> Self {
        Self { playing: Some((level, opponent)), ..Self::default() }
    }

    pub fn upgrades() -> Self {
        Self { shows_upgrades: true, is_only_upgrades: true, ..Self::default() }
    }

    /// `extra` is one more button for the foot of the sheet, and whether it is pressed.
    pub fn draw_with(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        extra: Option<(Button, &mut bool)>,
    ) -> Option<Choice> {
        let progress: &Progress = profile.campaign.get();
        if self.shows_upgrades {
            let (change, is_done) = upgrades::draw(ui, progress);
            self.shows_upgrades = !is_done;
            let change = change.map(|it| Choice::Prefer(Arc::new(it)));
            return change.or((is_done && self.is_only_upgrades).then_some(Choice::Leave));
        }
        let current = self.playing.map_or_else(|| progress.next_level(), |(level, _)| level);
        let is_second = self.is_second.get_or_insert(SECOND.contains(&current));
        let is_portrait = ui.is_portrait();
        let mut body = if is_portrait { sheet(ui, 460.0, 760.0) } else { sheet(ui, 900.0, 500.0) };

        let mut heading = next_row(&mut body, TOUCH);
        let back = heading.cut_left(TOUCH + GAP).cut_left(TOUCH);
        let mut foot = body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH);
        let strengths = match is_portrait {
            true => body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH),
            false => foot.cut_left(body.w * 0.5 + GAP).cut_left(body.w * 0.5),
        };
        let levels = if *is_second { SECOND } else { FIRST };
        let mut choice =
            trail::draw(ui, body, profile, levels.clone(), current, &self.names).map(Choice::Level);
        if !progress.is_open(levels.start) {
            let words = format_args!("Win level {WINS_FOR_SECOND} of the first campaign");
            ui.paint.pill(words, body.at_most(body.w, 36.0), 16.0);
        }
        ui.choice(heading, &[("First campaign", false), ("Second campaign", true)], is_second);

        let mut strength = progress.strength;
        if ui.choice(strengths, &Difficulty::NAMED, &mut strength) {
            choice = Some(Choice::Prefer(Arc::new(Preference::Strength(strength))));
            if self.playing.is_some_and(|(_, opponent)| opponent != strength) {
                ui.notify("The new strength is for the next battle, or a restart.");
            }
        }
        if let Some((button, is_pressed)) = extra {
            *is_pressed = button.show(ui, foot.cut_right(110.0 + GAP).cut_right(110.0));
        }
        if *is_second {
            self.shows_upgrades =
                Button::new("Upgrades").icon(&icons::BOLT).color(TEAL).show(ui, foot);
        } else {
            let medals: u16 = levels.map(|level| progress.record(level).medal_count()).sum();
            let words = format_args!("{medals} medals · {} coins", progress.coins);
            ui.paint.label(words, foot, Text::new(16.0).color(MUTED).centred());
        }
        let goes_back =
            Button::symbol("Back", &BACK).show(ui, back) || ui.input.pressed(KeyCode::Escape);
        choice.or(goes_back.then_some(Choice::Leave))
    }
}

impl LevelMap for CampaignMap {
    fn draw(&mut self, ui: &mut Ui, profile: &Profile) -> Option<Choice> {
        self.draw_with(ui, profile, None)
    }
}
