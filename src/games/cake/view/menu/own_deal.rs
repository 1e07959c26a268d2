//! The form for a deal of the player's own choosing.

use macroquad::math::Rect;

use super::rows::{note, row};
use crate::games::cake::deal::{DealId, Series, USUAL_SPARE_PLATES};
use crate::games::cake::rules::mix::{Mix, Rule};
use crate::games::cake::view::symbols;
use crate::platform;
use crate::stage::theme::{GOLD, SLATE};
use crate::stage::ui::{Button, Layout, Ui};

pub const SIZES: [(&str, Series); 3] =
    [("Small", Series::Small), ("Medium", Series::Medium), ("Large", Series::Large)];

pub fn fresh_deal(series: Series) -> DealId {
    DealId::from_seed(series, u64::from_le_bytes(platform::random()))
}

pub struct OwnDeal {
    pub is_open: bool,
    series: Series,
    spare_plates: u8,
    mix: Mix,
}

impl Default for OwnDeal {
    fn default() -> Self {
        Self {
            is_open: false,
            series: Series::Medium,
            spare_plates: USUAL_SPARE_PLATES,
            mix: Mix::default(),
        }
    }
}

impl OwnDeal {
    pub fn draw(&mut self, ui: &mut Ui, mut body: Rect) -> Option<DealId> {
        let columns = if body.w > body.h { Rule::ALL.len() } else { 3 };
        let has_notes = body.h >= if columns == 3 { 370.0 } else { 270.0 };
        has_notes.then(|| note(ui, &mut body, "The size, and how many plates are empty"));
        ui.choice(row(&mut body), &SIZES, &mut self.series);
        let spares = [("1 spare", 1), ("2 spare", 2), ("3 spare", 3)];
        ui.choice(row(&mut body), &spares, &mut self.spare_plates);
        has_notes.then(|| note(ui, &mut body, "Special rules, as many as you like"));
        for rules in Rule::ALL.chunks(columns) {
            for (&rule, cell) in rules.iter().zip(row(&mut body).grid(columns, 1)) {
                let button = Button::symbol(rule.name(), symbols::of_rule(rule)).captioned();
                if button.color(if self.mix.has(rule) { GOLD } else { SLATE }).show(ui, cell) {
                    self.mix = self.mix.toggled(rule);
                }
                if self.mix.has(rule) {
                    ui.tick_badge(cell);
                }
            }
        }
        let [back, deal] = row(&mut body).columns();
        self.is_open = !Button::new("Cancel").show(ui, back);
        let is_dealt = Button::new("Deal").primary().show(ui, deal);
        is_dealt.then(|| fresh_deal(self.series).with(self.mix, self.spare_plates))
    }
}
