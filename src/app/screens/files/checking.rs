//! The wait while a level file is checked, a few levels in each frame.

use std::time::Duration;

use macroquad::math::{Rect, vec2};
use web_time::Instant;

use super::notes::Notes;
use crate::app::App;
use crate::app::progress::transfer;
use crate::app::screens::chrome::Page;
use crate::app::screens::screen::{Next, Route, Screen};
use crate::games::Inspection;
use crate::platform::ChosenFile;
use crate::sim::plain_text;
use crate::stage::paint::Text;
use crate::stage::theme::{GOLD, MUTED, WHITE};
use crate::stage::ui::Layout;

const WORK_IN_A_FRAME: Duration = Duration::from_millis(50);

pub struct Checking {
    name: String,
    inspection: Option<Inspection>,
}

impl Checking {
    /// Fails with what to show instead.
    pub fn begin(file: ChosenFile) -> Result<Self, Notes> {
        let name = plain_text(&file.name, 60);
        if file.bytes.as_deref().is_ok_and(transfer::is_export) {
            let text = "It holds exported progress, not levels.".to_owned();
            let import = Route::Import { file, prefers_theirs: false };
            return Err(Notes::refusal(name, text).offering("Import it", import));
        }
        match file.bytes.map(|bytes| Inspection::begin(&bytes, None, Inspection::PATIENCE)) {
            Ok(Ok(inspection)) => Ok(Self { name, inspection: Some(inspection) }),
            Ok(Err(findings)) => Err(Notes::of(name, &findings)),
            Err(error) => Err(Notes::refusal(name, format!("It cannot be read: {error}."))),
        }
    }
}

impl Screen for Checking {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (inspection, start) = (self.inspection.as_mut()?, Instant::now());
        while inspection.advance() && start.elapsed() < WORK_IN_A_FRAME {}
        let (done, count) = inspection.progress();

        let ui = &mut app.stage.ui;
        let mut page = Page::begin(ui, &self.name, vec2(380.0, 70.0));
        let status = format!("Checked {done} of {count} levels");
        ui.paint.label(status, page.body.cut_top(40.0), Text::new(18.0).color(MUTED).centred());
        let bar = page.body.at_most(f32::MAX, 12.0);
        ui.paint.fill(bar, 6.0, WHITE.with_alpha(0.18));
        ui.paint.fill(
            Rect { w: (bar.w * done as f32 / count as f32).max(bar.h), ..bar },
            6.0,
            GOLD,
        );
        if page.end(ui) {
            return Some(Next::Back);
        }
        Some(Next::Replace(match self.inspection.take_if(|_| done == count)?.finish(&self.name) {
            Ok(file) => Route::OwnLevels(Box::new(file)),
            Err(findings) => Route::Findings { file_name: self.name.clone(), findings },
        }))
    }
}
