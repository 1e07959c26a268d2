//! Exporting and importing progress, and telling how it went.

use futures::FutureExt;
use futures::future::{self, LocalBoxFuture};

use super::notes::{Note, Notes};
use crate::app::App;
use crate::app::progress::transfer;
use crate::app::screens::screen::Route;
use crate::platform::{self, ChosenFile};
use crate::sim::plain_text;
use crate::stage::theme::{CORAL, GOLD, TEAL};

/// Ends with what to tell the player, or nothing if they cancel.
pub fn export(app: &App) -> LocalBoxFuture<'static, Option<String>> {
    match app.progress.export() {
        Ok(bytes) => platform::save_file(transfer::FILE_NAME.to_owned(), bytes).boxed_local(),
        Err(cause) => future::ready(Some(format!("Cannot export: {cause}."))).boxed_local(),
    }
}

pub fn import(app: &mut App, file: ChosenFile, prefers_theirs: bool) -> Notes {
    let note = |heading: &str, text, color| Note { heading: heading.to_owned(), text, color };
    let (name, bytes) =
        (plain_text(&file.name, 60), file.bytes.as_ref().map_err(ToString::to_string));
    let imported = match bytes
        .and_then(|it| app.progress.import(it, prefers_theirs).map_err(|it| it.to_string()))
    {
        Ok(imported) => imported,
        Err(cause) => {
            let text = format!("Cannot import {name}: {cause}.");
            return Notes::new("Import".to_owned(), vec![note("Refused", text, CORAL)]);
        }
    };
    let merged = note("Done", format!("The progress in {name} is merged with yours."), TEAL);
    let remarks = imported.remarks().map(|remark| note("Note", remark, GOLD));
    let notes = Notes::new("Import".to_owned(), [merged].into_iter().chain(remarks).collect());
    if imported.left_out.is_empty() {
        return notes;
    }
    notes.offering("Use the file's game", Route::Import { file, prefers_theirs: true })
}
