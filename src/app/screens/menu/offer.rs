//! The offer of an export, where a browser will not promise to keep what has been won.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::{Rect, vec2};

use super::SMALL_GAP;
use crate::app::App;
use crate::app::screens::files::export;
use crate::platform;
use crate::stage::paint::{Text, centred};
use crate::stage::theme::{GAP, PANEL, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout};

/// After an offer to export, the next comes once this many more levels are won.
const WINS_BETWEEN_OFFERS: u32 = 10;

#[derive(Default)]
pub struct ExportOffer {
    exporting: Option<LocalBoxFuture<'static, Option<String>>>,
}

fn wins(app: &App) -> u32 {
    app.progress.people().fold(0, |sum, (_, wins)| wins.saturating_add(sum))
}

impl ExportOffer {
    /// Tells the player how an export went. Returns whether an offer is due.
    pub fn update(&mut self, app: &mut App) -> bool {
        if let Some(notice) = self.exporting.as_mut().and_then(FutureExt::now_or_never) {
            self.exporting = None;
            notice.into_iter().for_each(|notice| app.stage.ui.notify(notice));
        }
        wins(app) > app.settings.wins_without_export && platform::may_erase_saves()
    }

    pub fn draw(&mut self, app: &mut App, bar: Rect) {
        let ui = &mut app.stage.ui;
        ui.paint.fill(bar, 16.0, PANEL);
        let mut row = bar.at_most(bar.w - 16.0, TOUCH);
        let is_put_off = Button::new("Later").show(ui, row.cut_right(66.0));
        row.cut_right(SMALL_GAP);
        let is_wanted = Button::new("Export").color(TEAL).show(ui, row.cut_right(78.0));
        row.cut_left(GAP);
        let (words, size) = ("This browser may erase your progress. Keep a copy?", 13.0);
        let height = ui.paint.paragraph_height(words, row.w, size);
        ui.paint.paragraph(words, centred(row.center(), vec2(row.w, height)), Text::new(size));
        if is_wanted {
            self.exporting = Some(export(app));
        }
        if is_wanted || is_put_off {
            let next = wins(app).saturating_add(WINS_BETWEEN_OFFERS - 1);
            app.change_settings(move |it| it.wins_without_export = next);
        }
    }
}
