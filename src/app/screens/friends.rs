//! The player's record against each friend.

use std::fmt::Display;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::chrome::Page;
use super::screen::{Next, Screen};
use crate::app::App;
use crate::app::progress::Friend;
use crate::stage::paint::Text;
use crate::stage::theme::{CORAL, GAP, MUTED, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Layout, Ui};

const ROW: f32 = 40.0;
const HEADINGS: f32 = 24.0;
const MOST_ROWS: usize = 10;

#[derive(Default)]
pub struct Friends {
    page: usize,
    friends: Vec<Friend>,
    /// Of the progress that `friends` was made from.
    revision: Option<u64>,
}

/// Takes the three columns off the right of `row`.
fn columns(ui: &mut Ui, row: &mut Rect, cells: [&dyn Display; 3], size: f32) {
    const COLORS: [Color; 3] = [TEAL, CORAL, MUTED];
    for (cell, color) in cells.into_iter().zip(COLORS).rev() {
        ui.paint.label(cell, row.cut_right(46.0), Text::new(size).color(color).centred());
    }
}

impl Screen for Friends {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (revision, ui) = (Some(app.progress.revision()), &mut app.stage.ui);
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.friends = app.progress.friends();
        }
        let count = self.friends.len();
        let height = HEADINGS + count.min(MOST_ROWS) as f32 * ROW;
        let mut page = Page::begin(ui, "Your record", vec2(420.0, height));
        let mut headings = page.body.cut_top(HEADINGS);
        columns(ui, &mut headings, [&"Wins", &"Losses", &"Draws"], 13.0);
        headings.cut_left(GAP);
        ui.paint.label("Against", headings, Text::new(13.0).color(MUTED));

        let rows_in = |body: Rect| (((body.h + 0.5) / ROW) as usize).max(1);
        let pager = (count > rows_in(page.body)).then(|| page.body.cut_bottom(TOUCH));
        let per_page = rows_in(page.body);
        let pages = count.div_ceil(per_page).max(1);
        self.page = self.page.min(pages - 1);
        for friend in self.friends.iter().skip(self.page * per_page).take(per_page) {
            let mut row = page.body.cut_top(ROW).cut_top(ROW - 4.0);
            ui.paint.fill(row, 10.0, WHITE.with_alpha(0.07));
            columns(ui, &mut row, [&friend.wins, &friend.losses, &friend.draws], 19.0);
            row.cut_left(GAP);
            ui.paint.label(&friend.name, row, Text::new(19.0));
        }
        if let Some(area) = pager {
            self.page = ui.pager(area.at_most(Ui::PAGER_WIDTH, TOUCH), self.page, pages);
        }
        page.end(ui).then_some(Next::Back)
    }
}
