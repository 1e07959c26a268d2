//! What a player can bring in and take out: level files, and their progress.

mod checking;
mod levels;
mod notes;
mod progress;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::{Rect, vec2};

pub use self::checking::Checking;
pub use self::levels::OwnLevels;
pub use self::notes::Notes;
pub use self::progress::{export, import};
use super::chrome::Page;
use super::screen::{Next, Route, Screen};
use crate::app::progress::{reports, transfer};
use crate::app::{App, Failure};
use crate::games::{self, level_reader};
use crate::platform::{self, ChosenFile, FileKind, Pending};
use crate::sim::plain_text;
use crate::sim::replay::{Replay, ReplayError};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, MUTED, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const LEVEL_FILES: FileKind = FileKind {
    name: "Level files",
    extensions: &["json", "jsonc", "json5", "txt"],
    max_bytes: level_reader::MAX_FILE_BYTES,
};
const PROGRESS_FILES: FileKind = FileKind {
    name: "Cubecade progress",
    extensions: &["json"],
    max_bytes: transfer::MAX_FILE_BYTES,
};

pub fn read_replay(ChosenFile { name, bytes }: ChosenFile) -> Result<Replay, Failure> {
    let read = |bytes: Vec<u8>| {
        let replay = Replay::from_bytes(&bytes)?;
        games::start(replay.setup())?;
        Ok::<_, ReplayError>(replay)
    };
    let replay =
        bytes.map_err(|it| it.to_string()).and_then(|it| read(it).map_err(|it| it.to_string()));
    replay.map_err(|cause| format!("Cannot play {}: {cause}.", plain_text(&name, 60)).into())
}

enum Answer {
    Chosen(Route),
    Notice(String),
    Cancelled,
}

pub struct Files {
    dialog: Option<LocalBoxFuture<'static, Answer>>,
    finding_reports: Option<Pending<Option<Vec<u8>>>>,
    reports: Option<Vec<u8>>,
}

impl Files {
    pub fn new(app: &App) -> Self {
        let finding_reports = Some(app.progress.disk.run(reports::bundle));
        Self { dialog: None, finding_reports, reports: None }
    }

    fn choose(&mut self, ui: &mut Ui, kind: FileKind, route: fn(ChosenFile) -> Route) {
        let answer =
            move |file: Option<_>| file.map(route).map_or(Answer::Cancelled, Answer::Chosen);
        let answer = ui.choose_file(kind).map(answer);
        self.dialog = Some(answer.boxed_local());
    }

    fn save(&mut self, saving: impl Future<Output = Option<String>> + 'static) {
        self.dialog =
            Some(saving.map(|said| said.map_or(Answer::Cancelled, Answer::Notice)).boxed_local());
    }
}

impl Screen for Files {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        if let Some(reports) = self.finding_reports.as_mut().and_then(Pending::take) {
            (self.reports, self.finding_reports) = (reports, None);
        }
        let extra = if self.reports.is_some() { TOUCH + GAP } else { 0.0 };
        let mut page = Page::begin(ui, "Files", vec2(460.0, 250.0 + extra));
        let reports = page.body.cut_bottom(extra).cut_bottom(TOUCH);
        let [levels, progress] = page.body.rows();
        let levels = section(
            ui,
            levels,
            "Your own levels",
            "Play a level file of any of the games, alone or with a friend.",
        );
        let wants_levels = Button::new("Open a level file").primary().show(ui, levels);
        let progress = section(
            ui,
            progress,
            "Your progress",
            "Carry it to another device. An import adds to what is there.",
        );
        let [left, right] = progress.columns();
        let wants_export = Button::new("Export").color(TEAL).show(ui, left);
        let wants_import = Button::new("Import").color(BLUE).show(ui, right);
        let wanted_reports = self
            .reports
            .as_ref()
            .filter(|_| Button::new("Save desync reports").show(ui, reports))
            .cloned();
        if page.end(ui) {
            return Some(Next::Back);
        } else if wants_levels {
            self.choose(ui, LEVEL_FILES, Route::LevelFile);
        } else if wants_import {
            self.choose(ui, PROGRESS_FILES, |file| Route::Import { file, prefers_theirs: false });
        } else if wants_export {
            self.save(export(app));
        } else if let Some(bytes) = wanted_reports {
            self.save(platform::save_file(reports::FILE_NAME.to_owned(), bytes));
        }
        let answer = self.dialog.as_mut()?.now_or_never()?;
        self.dialog = None;
        match answer {
            Answer::Chosen(route) => return Some(Next::Open(route)),
            Answer::Notice(notice) => app.stage.ui.notify(notice),
            Answer::Cancelled => {}
        }
        None
    }
}

/// Draws a heading and a line about it, and returns the place for its buttons.
fn section(ui: &mut Ui, mut area: Rect, heading: &str, note: &str) -> Rect {
    ui.paint.label(heading, area.cut_top(26.0), Text::new(19.0));
    area.cut_top(ui.paint.paragraph(note, area, Text::new(14.0).color(MUTED)) + GAP / 2.0);
    area.cut_top(area.h.clamp(TOUCH, 52.0))
}
