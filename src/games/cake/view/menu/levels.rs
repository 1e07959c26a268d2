//! The page of levels: the built-in chapters, or the player's own file.

use macroquad::math::Rect;

use super::gallery;
use super::rows::{NOTE, row};
use crate::games::cake::campaign;
use crate::games::cake::progress::{
    self, CHAPTER_LEVELS, LEVELS, Origin, Progress, WINS_FOR_SPECIALS,
};
use crate::games::cake::rules::Cake;
use crate::games::cake::rules::board::Kind;
use crate::games::cake::rules::mix::Mix;
use crate::games::cake::view::desserts::dessert;
use crate::games::cake::view::info::MatchInfo;
use crate::games::cake::view::photos::Photos;
use crate::games::cake::view::symbols;
use crate::games::{Choice, Profile};
use crate::stage::Stage;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{BLUE, GAP, GOLD, SLATE, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

pub struct LevelsPage {
    chapter: u32,
    shows_specials: bool,
    /// Each level on the page: its index, its label, its board and its rules.
    levels: Vec<(u32, String, Origin, Mix)>,
}

impl LevelsPage {
    pub fn new(info: &MatchInfo, chapter: u32, shows_specials: bool) -> Self {
        let describe = |index: u32| {
            let setup = campaign::with_level(&info.setup, &info.levels, index)?;
            let label = match info.levels.name(index) {
                Some(name) if shows_specials => name,
                Some(name) => format!("{}. {name}", index + 1),
                None => (index + 1).to_string(),
            };
            let rules = Cake::new(&setup).ok()?;
            Some((index, label, Origin::of(&setup, &rules), rules.level.mix()))
        };
        let indices = match shows_specials {
            true => progress::specials_of(chapter),
            false => chapter * CHAPTER_LEVELS..(chapter + 1) * CHAPTER_LEVELS,
        };
        Self { chapter, shows_specials, levels: indices.filter_map(describe).collect() }
    }

    pub fn draw(
        &mut self,
        stage: &mut Stage,
        info: &MatchInfo,
        profile: &Profile,
        photos: &mut Photos,
        mut body: Rect,
    ) -> Option<Choice> {
        let ui = &mut stage.ui;
        self.turn_chapters(ui, info, row(&mut body));
        let is_wide = body.w > 1.3 * body.h;
        if info.levels.file_name().is_some() {
            let way_back = body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH).at_most(260.0, TOUCH);
            let (columns, rows) = if is_wide { (5, 2) } else { (2, 5) };
            let grid = body.at_most(body.w, rows as f32 * 90.0).grid(columns, rows);
            let picked = self.draw_levels(ui, info, profile, grid);
            return picked
                .or(Button::new("Built-in levels").show(ui, way_back).then_some(Choice::Campaign));
        }
        let grid = if is_wide { body.cut_left(body.w * 0.66) } else { body.cut_top(160.0) };
        let switch = body.cut_bottom(TOUCH).at_most((body.w - 2.0 * GAP).min(300.0), TOUCH);
        let label = if self.shows_specials { "Classic" } else { "Specials" };
        if Button::new(label).known_as("Specials").color(TEAL).show(ui, switch) {
            *self = Self::new(info, self.chapter, !self.shows_specials);
        }
        let (mut prize, kind) = (body.inset(GAP).at_most(300.0, 270.0), self.chapter as Kind);
        let style = Text::new(18.0).color(GOLD).centred();
        ui.paint.label(dessert(kind).name, prize.cut_bottom(30.0), style);
        let photo = photos.of(&mut stage.renderer, kind);
        gallery::picture(&mut ui.paint, photo, profile.campaign.get(), self.chapter, prize);
        let grid = grid.at_most(grid.w, 220.0);
        if self.shows_specials && !profile.campaign.get::<Progress>().has_specials(self.chapter) {
            let mut note = grid.at_most(grid.w - 20.0, 100.0);
            ui.paint.icon(&symbols::LOCK, note.cut_top(50.0).center(), 34.0, GOLD);
            let words =
                format!("Win {WINS_FOR_SPECIALS} of this chapter's levels to open its specials.");
            ui.paint.paragraph(&words, note, NOTE.centred());
            return None;
        }
        self.draw_levels(ui, info, profile, grid.grid(if self.shows_specials { 3 } else { 5 }, 2))
    }

    fn turn_chapters(&mut self, ui: &mut Ui, info: &MatchInfo, mut title: Rect) {
        let count = info.levels.file_name().map_or(LEVELS, |_| info.levels.count());
        let chapters = count.div_ceil(CHAPTER_LEVELS);
        if chapters > 1 {
            let [left, right] = [title.cut_left(title.h), title.cut_right(title.h)];
            let back = Button::symbol("Previous chapter", &icons::BACK).show(ui, left);
            let onward = Button::symbol("Next chapter", &icons::ONWARD).show(ui, right);
            if back != onward {
                let turned = self.chapter + chapters + u32::from(onward) - u32::from(back);
                *self = Self::new(info, turned % chapters, self.shows_specials);
            }
        }
        let (area, style) = (title.inset(6.0), Text::new(22.0).centred());
        let (number, cuisine) = (self.chapter + 1, dessert(self.chapter as Kind).cuisine);
        match info.levels.file_name() {
            Some(name) => ui.paint.label(name, area, style),
            None => ui.paint.label(format_args!("{number}. {cuisine}"), area, style),
        }
    }

    fn draw_levels(
        &self,
        ui: &mut Ui,
        info: &MatchInfo,
        profile: &Profile,
        cells: impl Iterator<Item = Rect>,
    ) -> Option<Choice> {
        let mut picked = None;
        for (&(index, ref label, origin, mix), mut cell) in self.levels.iter().zip(cells) {
            let (stars, place) =
                (profile.campaign.get::<Progress>().stars(origin), cell.cut_bottom(20.0));
            symbols::stars(&mut ui.paint, place.center(), 15.0, stars);
            ui.paint.transcribe(format_args!("Stars of {label}: {stars}"), place);
            let color = match stars {
                _ if info.origin == origin => GOLD,
                0 => SLATE,
                _ => BLUE,
            };
            let button = match mix.rules().last().filter(|_| self.shows_specials) {
                Some(rule) => Button::symbol(label, symbols::of_rule(rule)).captioned(),
                None => Button::new(label),
            };
            if button.color(color).show(ui, cell) {
                picked = Some(Choice::Level(index));
            }
            if info.is_unfinished(profile, origin) {
                ui.unfinished_badge(cell, label);
            }
        }
        picked
    }
}
