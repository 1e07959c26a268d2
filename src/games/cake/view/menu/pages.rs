//! The menu's pages, but for the gallery and the shared leaderboard.

use macroquad::math::{Rect, vec2};

use super::{Menu, Outcome, Photos, Scope, gallery};
use crate::games::cake::campaign;
use crate::games::cake::deal::{DealId, Series};
use crate::games::cake::progress::{CHAPTER_LEVELS, LEVELS, Origin, Progress};
use crate::games::cake::rules::board::Kind;
use crate::games::cake::view::desserts::dessert;
use crate::games::cake::view::sitting::Sitting;
use crate::games::cake::view::symbols::{self, BULB, CALENDAR};
use crate::platform;
use crate::sim::Setup;
use crate::stage::Stage;
use crate::stage::clock;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, GAP, GOLD, MUTED, SLATE, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

pub const NOTE: Text = Text::new(15.0).color(MUTED);

/// The next row of a page, with a gap under it.
pub fn row(body: &mut Rect) -> Rect {
    let height = if body.w > 1.5 * body.h { TOUCH } else { TOUCH + 6.0 };
    body.cut_top(height + GAP).cut_top(height)
}

fn note(ui: &mut Ui, body: &mut Rect, text: &str) {
    ui.paint.label(text, body.cut_top(26.0).inset(2.0), NOTE);
}

impl Menu {
    pub(super) fn levels(
        &mut self,
        stage: &mut Stage,
        sitting: &Sitting,
        photos: &mut Photos,
        mut body: Rect,
    ) -> Option<Setup> {
        let (ui, count) = (&mut stage.ui, sitting.levels.count());
        let is_campaign = count == LEVELS && !matches!(sitting.origin, Origin::Own { .. });
        let chapters = count.div_ceil(CHAPTER_LEVELS);
        let mut title = row(&mut body);
        let back =
            Button::symbol("Previous chapter", &icons::BACK).show(ui, title.cut_left(title.h));
        let onward =
            Button::symbol("Next chapter", &icons::ONWARD).show(ui, title.cut_right(title.h));
        self.chapter = (self.chapter + chapters + u32::from(onward) - u32::from(back)) % chapters;
        let dessert = dessert(self.chapter as Kind);
        let cuisine = if is_campaign { dessert.cuisine } else { "Your levels" };
        ui.paint.label(
            format_args!("{}. {cuisine}", self.chapter + 1),
            title.inset(6.0),
            Text::new(22.0).centred(),
        );

        let is_wide = body.w > 1.3 * body.h;
        let grid = if is_wide { body.cut_left(body.w * 0.66) } else { body.cut_top(160.0) };
        if is_campaign {
            let mut prize = body.inset(GAP).at_most(300.0, 270.0);
            ui.paint.label(
                dessert.name,
                prize.cut_bottom(30.0),
                Text::new(18.0).color(GOLD).centred(),
            );
            let photo = photos.of(&mut stage.renderer, self.chapter as Kind);
            gallery::picture(&mut ui.paint, photo, &sitting.progress, self.chapter, prize);
        }
        let mut picked = None;
        for (index, mut cell) in
            (self.chapter * CHAPTER_LEVELS..count).zip(grid.at_most(grid.w, 220.0).grid(5, 2))
        {
            let stars =
                if is_campaign { sitting.progress.stars(Origin::Campaign(index)) } else { 0 };
            symbols::stars(&mut ui.paint, cell.cut_bottom(20.0).center(), 15.0, stars);
            let color = match stars {
                _ if sitting.origin == Origin::Campaign(index) => GOLD,
                0 => SLATE,
                _ => BLUE,
            };
            if Button::new(&(index + 1).to_string()).color(color).show(ui, cell) {
                picked = campaign::with_level(&sitting.setup, &sitting.levels, index);
            }
        }
        picked
    }

    pub(super) fn deals(
        &mut self,
        ui: &mut Ui,
        sitting: &Sitting,
        mut body: Rect,
    ) -> Option<Setup> {
        let (today, mut picked) = (DealId::today(), None);
        let mut daily = row(&mut body);
        let stars = sitting.progress.stars(Origin::Deal(today));
        symbols::stars(&mut ui.paint, daily.cut_right(90.0).center(), 22.0, stars);
        if Button::new("Daily deal").icon(&CALENDAR).primary().show(ui, daily) {
            picked = Some(today);
        }
        note(ui, &mut body, "Endless deals, all sure to be solvable");
        let sizes =
            [("Small", Series::Small), ("Medium", Series::Medium), ("Large", Series::Large)];
        for ((name, series), cell) in sizes.into_iter().zip(row(&mut body).columns::<3>()) {
            if Button::new(name).color(BLUE).show(ui, cell) {
                picked = Some(DealId::from_seed(series, u64::from_le_bytes(platform::random())));
            }
        }
        note(ui, &mut body, "Play a friend's deal, or share yours");
        let mut entry = row(&mut body);
        if let Origin::Deal(id) = sitting.origin {
            let is_wide = body.h < TOUCH + 6.0;
            let area =
                if is_wide { entry.cut_right(160.0).cut_right(150.0) } else { row(&mut body) };
            if Button::new(&format!("Copy {id}")).show(ui, area) {
                platform::copy_text(&id.to_string());
                ui.notify(format!("Copied {id}."));
            }
        }
        let go = entry.cut_right(80.0 + GAP).cut_right(80.0);
        if ui.text_field("Deal id", entry, &mut self.typed_id)
            | Button::new("Play").color(BLUE).show(ui, go)
        {
            picked = self.typed_id.parse().map_err(|cause: &str| ui.notify(cause)).ok();
        }
        picked.map(|id| campaign::with_deal(&sitting.setup, id))
    }

    pub(super) fn leaders(
        &mut self,
        stage: &mut Stage,
        sitting: &Sitting,
        mut body: Rect,
    ) -> Option<Outcome> {
        let title = sitting.title().to_string();
        let scopes =
            [(&*title, Scope::Level), ("Overall", Scope::Overall), ("Shared", Scope::Shared)];
        stage.ui.choice(row(&mut body), &scopes, &mut self.scope);
        if self.scope == Scope::Shared {
            return self.shared.draw(stage, sitting, body);
        }
        self.own_leaders(&mut stage.ui, sitting, body);
        None
    }

    fn own_leaders(&self, ui: &mut Ui, sitting: &Sitting, mut body: Rect) {
        let is_overall = self.scope == Scope::Overall;
        let of_level = || {
            sitting
                .progress
                .leaders(sitting.origin)
                .iter()
                .map(|run| (run.moves, run.clone()))
                .collect()
        };
        let leaders = if is_overall { sitting.progress.overall() } else { of_level() };
        let mut footer = body.cut_bottom(22.0);
        ui.paint.icon(&BULB, footer.cut_left(26.0).center(), 15.0, GOLD);
        ui.paint.label("won with hints", footer, NOTE);
        let line = |ui: &mut Ui, mut area: Rect, cells: [&str; 4], style: Text| {
            area = area.inset(8.0);
            for (text, width) in cells[1..].iter().rev().zip([58.0, 68.0, 50.0]) {
                ui.paint.label(text, area.cut_right(width), style.right());
            }
            let mark = area.cut_right(18.0);
            ui.paint.label(cells[0], area, style);
            mark
        };
        let counted = if is_overall { "Levels" } else { "Moves" };
        line(
            ui,
            body.cut_top(26.0),
            ["On this device", counted, "Over par", "Time"],
            Text::new(13.0).color(MUTED),
        );
        if leaders.is_empty() {
            ui.paint.label("No wins yet", body.cut_top(80.0), NOTE.centred());
        }
        for (place, (count, run)) in (1..=(body.h / 36.0) as u32).zip(leaders) {
            let area = body.cut_top(36.0).cut_top(33.0);
            ui.paint.shape(Shape::new(area, 10.0, WHITE.with_alpha(0.08)));
            let name = format!("{place}. {}", run.shown_name());
            let cells = [
                name,
                count.to_string(),
                format!("+{}", run.over_par()),
                clock(run.ticks).to_string(),
            ];
            let style = Text::new(16.0).color(if place == 1 { GOLD } else { WHITE });
            let mark = line(ui, area, cells.each_ref().map(String::as_str), style);
            if run.is_hinted {
                ui.paint.icon(&BULB, mark.center() + vec2(2.0, 0.0), 15.0, GOLD);
                ui.paint.transcribe("Hinted", mark);
            }
        }
    }

    pub(super) fn options(&mut self, stage: &mut Stage, sitting: &mut Sitting, mut body: Rect) {
        let ui = &mut stage.ui;
        note(ui, &mut body, &format!("Playing as {}", sitting.progress.name()));
        let mut entry = row(&mut body);
        let save = entry.cut_right(80.0 + GAP).cut_right(80.0);
        let is_entered = ui.text_field("Your name", entry, &mut self.typed_name)
            | Button::new("Save").color(BLUE).show(ui, save);
        if is_entered {
            sitting.rename(stage, &std::mem::take(&mut self.typed_name));
        }
        let (ui, progress) = (&mut stage.ui, &mut sitting.progress);
        type Switch = fn(&mut Progress) -> &mut bool;
        let switches: [(_, _, Switch); 2] = [
            ("When there is no way on", ["Tell me", "Keep quiet"], |progress| {
                &mut progress.hides_dead_ends
            }),
            ("Each plate's order, in a row under it", ["Show", "Hide"], |progress| {
                &mut progress.hides_tags
            }),
        ];
        for (about, [on, off], switch) in switches {
            note(ui, &mut body, about);
            if ui.choice(row(&mut body), &[(on, false), (off, true)], switch(progress)) {
                let chosen = *switch(progress);
                *progress = stage.store.update(|progress| *switch(progress) = chosen);
            }
        }
    }
}
