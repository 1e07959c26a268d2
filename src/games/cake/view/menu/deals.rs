//! The page of deals: the daily one, endless ones, a friend's, and those left unfinished.

use macroquad::math::{Rect, vec2};

use super::own_deal::{OwnDeal, SIZES, fresh_deal};
use super::rows::{NOTE, beside, note, row};
use crate::games::cake::deal::{DealId, USUAL_SPARE_PLATES};
use crate::games::cake::progress::{Origin, Progress};
use crate::games::cake::view::info::{MatchInfo, next_daily_note};
use crate::games::cake::view::symbols::{self, CALENDAR};
use crate::games::{Choice, Profile};
use crate::stage::paint::icons;
use crate::stage::theme::{BLUE, GAP, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

#[derive(Default)]
pub struct DealsPage {
    typed_id: String,
    own: OwnDeal,
    /// The first of the unfinished deals that is in sight.
    first_unfinished: usize,
}

impl DealsPage {
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        info: &MatchInfo,
        profile: &Profile,
        mut body: Rect,
    ) -> Option<Choice> {
        if self.own.is_open {
            return self.own.draw(ui, body).map(|id| Choice::Deal(id.to_string()));
        }
        let is_portrait = body.h > body.w;
        let (today, mut daily) = (DealId::today(), row(&mut body));
        let is_wide = daily.w > 450.0;
        let wait = if is_wide {
            daily.cut_right(210.0)
        } else {
            body.cut_top(18.0).offset(vec2(0.0, -6.0))
        };
        ui.paint.label(next_daily_note(), wait, NOTE.centred());
        let stars = profile.campaign.get::<Progress>().stars(Origin::Deal(today));
        symbols::stars(&mut ui.paint, daily.cut_right(90.0).center(), 22.0, stars);
        let mut picked =
            Button::new("Daily deal").icon(&CALENDAR).primary().show(ui, daily).then_some(today);
        if info.is_unfinished(profile, Origin::Deal(today)) {
            ui.unfinished_badge(daily, "Daily deal");
        }
        let ids = profile.unfinished.iter().filter_map(|key| key.split('/').next()?.parse().ok());
        let is_listed = |&id: &DealId| id != today && info.is_unfinished(profile, Origin::Deal(id));
        let mut unfinished: Vec<_> = ids.filter(is_listed).collect();
        unfinished.dedup();
        if !unfinished.is_empty() {
            picked = self.draw_unfinished(ui, &unfinished, row(&mut body)).or(picked);
        }
        let rows_left = if is_portrait { 4.0 } else { 2.0 };
        if body.h > rows_left * (TOUCH + GAP + 6.0) + 52.0 {
            note(ui, &mut body, "Endless deals, all sure to be solvable");
        }
        let mut sizes = row(&mut body);
        let own = if is_portrait {
            row(&mut body)
        } else {
            sizes.cut_right(sizes.w / 4.0).cut_right(sizes.w / 3.0 - GAP)
        };
        self.own.is_open = Button::new("Custom").color(TEAL).show(ui, own);
        for ((name, series), cell) in SIZES.into_iter().zip(sizes.columns::<3>()) {
            if Button::new(name).color(BLUE).show(ui, cell) {
                picked = Some(fresh_deal(series));
            }
        }
        match info.origin {
            Origin::Deal(id) if id.is_own() => note(ui, &mut body, &format!("This deal is {id}")),
            _ => note(ui, &mut body, "Play a friend's deal, or share yours"),
        }
        let mut entry = row(&mut body);
        if let Origin::Deal(id) = info.origin {
            let is_wide = body.h < TOUCH + 6.0;
            let area =
                if is_wide { entry.cut_right(160.0).cut_right(150.0) } else { row(&mut body) };
            let label = if id.is_own() { "Copy its id".to_owned() } else { format!("Copy {id}") };
            if Button::new(&label).show(ui, area) {
                ui.copy(&id.to_string(), format!("Copied {id}."));
            }
        }
        let go = beside(&mut entry);
        if ui.text_field("Deal id", entry, &mut self.typed_id)
            | Button::new("Play").color(BLUE).show(ui, go)
        {
            picked = self.typed_id.parse().map_err(|cause: &str| ui.notify(cause)).ok();
        }
        picked.map(|id| Choice::Deal(id.to_string()))
    }

    fn draw_unfinished(&mut self, ui: &mut Ui, ids: &[DealId], mut area: Rect) -> Option<DealId> {
        let count = ((area.w / 130.0) as usize).max(1);
        if ids.len() > count {
            let place = area.cut_right(area.h + GAP).cut_right(area.h);
            let is_clicked =
                Button::symbol("More unfinished deals", &icons::ONWARD).show(ui, place);
            self.first_unfinished += count * usize::from(is_clicked);
        }
        if self.first_unfinished >= ids.len() {
            self.first_unfinished = 0;
        }
        let mut picked = None;
        for (&id, cell) in ids[self.first_unfinished..].iter().zip(area.grid(count, 1)) {
            // An own deal's whole id would not fit.
            let label = id.with(Default::default(), USUAL_SPARE_PLATES).to_string();
            picked = Button::new(&label).show(ui, cell).then_some(id).or(picked);
            ui.unfinished_badge(cell, id);
        }
        picked
    }
}
