//! The sheet of levels: a page for each setting and one for the castles, or the player's own file.

use std::sync::Arc;

use macroquad::math::Rect;

use super::hud::draw_medal;
use super::scenery;
use crate::games::topple::campaign::{self, Progress, Rivals};
use crate::games::topple::rules::MAX_THROWERS;
use crate::games::topple::rules::level::{Level, Medal, Mode};
use crate::games::{Choice, Levels, Play};
use crate::sim::{Difficulty, Setup, plain_text};
use crate::stage::input::KeyCode;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MARGIN, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const PER_PAGE: u32 = 10;

struct Entry {
    index: u32,
    label: String,
    key: String,
    medal: Option<Medal>,
    is_open: bool,
}

pub struct LevelSheet {
    page: u32,
    title: String,
    entries: Vec<Entry>,
    has_castles: bool,
}

impl LevelSheet {
    /// The page that has level `index`.
    pub fn new(now: &Setup, levels: &Levels, progress: &Progress, index: u32) -> Self {
        let page = index.min(levels.count() - 1) / PER_PAGE;
        let mut sheet =
            Self { page, title: String::new(), entries: Vec::new(), has_castles: false };
        for (index, text) in (0..)
            .zip(levels.texts().iter())
            .skip((page * PER_PAGE) as usize)
            .take(PER_PAGE as usize)
        {
            let (Ok(level), key) = (Level::parse(text), campaign::key(text, index)) else {
                continue;
            };
            let is_castle = level.mode == Some(Mode::Siege);
            let (label, title) = match levels.file_name() {
                Some(name) => ((index + 1).to_string(), name),
                None if is_castle => (plain_text(&level.name, 20), "Siege"),
                None => ((index + 1).to_string(), scenery::name(level.setting)),
            };
            let medal = progress.best(&key).map(|throws| level.medal(throws));
            let is_open = progress.is_open(now, levels, index);
            sheet.entries.push(Entry { index, label, key, medal, is_open });
            (sheet.title, sheet.has_castles) = (title.to_owned(), sheet.has_castles || is_castle);
        }
        sheet
    }

    /// Returns whether it is done with.
    pub fn draw(&mut self, ui: &mut Ui, play: &mut Play, now: &Setup, levels: &Levels) -> bool {
        ui.scrim();
        let card = ui
            .screen
            .inset(MARGIN)
            .at_most(460.0, 2.0 * (TOUCH + 22.0) + 2.0 * TOUCH + 3.0 * GAP + 24.0);
        ui.card(card);
        let mut body = card.inset(12.0);
        let (heading, mut footer) = (
            body.cut_top(TOUCH + GAP).cut_top(TOUCH),
            body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH),
        );
        let picked = self.draw_entries(ui, play, now, body, levels.file_name().is_none());
        let title = heading.at_most(heading.w - 2.0 * (TOUCH + GAP), TOUCH);
        ui.paint.label(&self.title, title, Text::new(24.0).centred());
        let pages = levels.count().div_ceil(PER_PAGE) as usize;
        let page = ui.page_arrows(heading, self.page as usize, pages) as u32;

        let (progress, is_alone) =
            (play.profile.campaign.get::<Progress>(), campaign::lone_player(now).is_some());
        let mut choice = picked.map(Choice::Level);
        if is_alone && self.has_castles {
            let [strength, count] = footer.cut_right(footer.w * 0.72).columns();
            footer.cut_right(GAP);
            play.choices.extend(choose_rivals(ui, [strength, count], progress.rivals));
        } else if is_alone && levels.file_name().is_some() {
            let [rest, built_in] = footer.columns();
            choice = choice
                .or(Button::new("Built-in levels").show(ui, built_in).then_some(Choice::Campaign));
            footer = rest;
        }
        let is_left = Button::new("Back").show(ui, footer) || ui.input.pressed(KeyCode::Escape);
        if page != self.page {
            *self = Self::new(now, levels, progress, page * PER_PAGE);
        }
        let is_done = is_left || choice.is_some();
        play.choices.extend(choice);
        is_done
    }

    fn draw_entries(
        &self,
        ui: &mut Ui,
        play: &Play,
        now: &Setup,
        body: Rect,
        is_built_in: bool,
    ) -> Option<u32> {
        let has_names = self.has_castles && is_built_in;
        let mut picked = None;
        for (entry, mut cell) in
            self.entries.iter().zip(body.grid(if has_names { 3 } else { 5 }, 2))
        {
            let foot = cell.cut_bottom(if has_names { 0.0 } else { 22.0 });
            if !entry.is_open {
                ui.paint.fill(cell, 12.0, INK);
                ui.paint.label(
                    &entry.label,
                    cell.inset(3.0),
                    Text::new(17.0).color(SLATE).centred(),
                );
                continue;
            }
            let color = match entry.medal {
                _ if entry.index == now.level_index => GOLD,
                Some(_) => BLUE,
                None => SLATE,
            };
            if Button::new(&entry.label).color(color).show(ui, cell) {
                picked = Some(entry.index);
            }
            if let Some(medal) = entry.medal {
                draw_medal(&mut ui.paint, foot.center(), 9.5, medal);
                ui.paint.transcribe(format_args!("Medal of {}: {medal:?}", entry.label), foot);
            }
            if play.profile.unfinished.contains(&entry.key) {
                ui.unfinished_badge(cell, &entry.label);
            }
        }
        picked
    }
}

/// Each button goes round its values.
fn choose_rivals(ui: &mut Ui, [strength, count]: [Rect; 2], now: Rivals) -> Option<Choice> {
    let mut wanted = now;
    let label = format!("{} CPU", Difficulty::NAMED[now.strength as usize].0);
    if Button::new(&label).known_as("strength").show(ui, strength) {
        wanted.strength =
            Difficulty::NAMED[(now.strength as usize + 1) % Difficulty::NAMED.len()].1;
    }
    let label = format!("{} rival{}", now.count, if now.count == 1 { "" } else { "s" });
    if Button::new(&label).known_as("rivals").show(ui, count) {
        wanted.count = now.count % (MAX_THROWERS as u8 - 1) + 1;
    }
    (wanted != now).then(|| Choice::Prefer(Arc::new(wanted)))
}
