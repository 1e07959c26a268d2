//! What a player can bring in and take out: level files, and their progress.

mod checking;
mod levels;
mod notes;

mod progress;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::{Rect, vec2};

use self::checking::Checking;
pub use self::levels::OwnLevel;
use self::notes::Notes;
use super::chrome::Page;
use super::menu::Menu;
use super::{Next, Screen};
use crate::app::window::App;
use crate::games::level_reader;
use crate::games::saves::{self, Keep};
use crate::platform::{self, ChosenFile, FileKind};
use crate::sim::plain_text;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, MUTED, TEAL};
use crate::stage::ui::{Button, Layout, Ui};

const LEVEL_FILES: FileKind = FileKind {
    name: "Level files",
    extensions: &["json", "jsonc", "json5", "txt"],
    max_bytes: level_reader::MAX_FILE_BYTES,
};
const PROGRESS_FILES: FileKind =
    FileKind { name: "Cubecade progress", extensions: &["json"], max_bytes: saves::MAX_FILE_BYTES };

/// Goes on with a file that was dropped on the page: a level file, or exported progress.
pub fn open(app: &mut App, file: ChosenFile) -> Next {
    let is_export = file.bytes.as_ref().is_ok_and(|bytes| saves::is_export(bytes));
    take(app, file, if is_export { Purpose::Progress } else { Purpose::Levels })
}

#[derive(Clone, Copy)]
enum Purpose {
    Levels,
    Progress,
}

fn take(app: &mut App, file: ChosenFile, purpose: Purpose) -> Next {
    let name = plain_text(&file.name, 60);
    match (file.bytes, purpose) {
        (Ok(bytes), Purpose::Levels) => Checking::begin(name, &bytes),
        (Ok(bytes), Purpose::Progress) => progress::import(app, name, bytes, Keep::Ours),
        (Err(error), _) => Next::to(Notes::refusal(name, format!("It cannot be read: {error}."))),
    }
}

enum Answer {
    Chosen(ChosenFile, Purpose),
    Notice(String),
    Cancelled,
}

#[derive(Default)]
pub struct Files {
    dialog: Option<LocalBoxFuture<'static, Answer>>,
}

impl Files {
    pub fn new(app: &mut App) -> Self {
        app.levels = None;
        Self::default()
    }

    fn choose(&mut self, kind: FileKind, purpose: Purpose) {
        let answer = platform::choose_file(kind).map(move |answer| match answer {
            Ok(Some(file)) => Answer::Chosen(file, purpose),
            Ok(None) => Answer::Cancelled,
            Err(message) => Answer::Notice(message),
        });
        self.dialog = Some(answer.boxed_local());
    }

    fn export(&mut self, app: &mut App) {
        let bytes = match saves::export(&mut app.stage.store) {
            Ok(bytes) => bytes,
            Err(cause) => return app.stage.ui.notify(format!("Cannot export: {cause}.")),
        };
        let saving = platform::save_file(saves::FILE_NAME.to_owned(), bytes);
        self.dialog =
            Some(saving.map(|said| said.map_or(Answer::Cancelled, Answer::Notice)).boxed_local());
    }
}

impl Screen for Files {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let page = Page::begin(ui, "Files", vec2(460.0, 250.0));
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
        let [export, import] = progress.columns();
        let wants_export = Button::new("Export").color(TEAL).show(ui, export);
        let wants_import = Button::new("Import").color(BLUE).show(ui, import);
        if page.end(ui) {
            return Some(Next::to(Menu));
        } else if wants_levels {
            self.choose(LEVEL_FILES, Purpose::Levels);
        } else if wants_import {
            self.choose(PROGRESS_FILES, Purpose::Progress);
        } else if wants_export {
            self.export(app);
        }
        let answer = self.dialog.as_mut()?.now_or_never()?;
        self.dialog = None;
        match answer {
            Answer::Chosen(file, purpose) => return Some(take(app, file, purpose)),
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
    area.cut_top(52.0)
}
