//! Importing progress, and telling how it went.

use super::notes::{Note, Notes};
use crate::app::screens::Next;
use crate::app::window::App;
use crate::games::saves::{self, Keep};
use crate::stage::theme::{CORAL, GOLD, TEAL};

pub fn import(app: &mut App, name: String, bytes: Vec<u8>, keep: Keep) -> Next {
    let note = |heading: &str, text, color| Note { heading: heading.to_owned(), text, color };
    let imported = match saves::import(&mut app.stage.store, &bytes, keep) {
        Ok(imported) => imported,
        Err(error) => {
            let text = format!("Cannot import {name}: {error}.");
            return Next::to(Notes::new("Import".to_owned(), vec![note("Refused", text, CORAL)]));
        }
    };
    let merged = note("Done", format!("The progress in {name} is merged with yours."), TEAL);
    let remarks = imported.remarks().map(|remark| note("Note", remark, GOLD));
    let notes = Notes::new("Import".to_owned(), [merged].into_iter().chain(remarks).collect());
    if imported.left_out.is_empty() {
        return Next::to(notes);
    }
    Next::to(notes.offering("Use the file's game", |app| import(app, name, bytes, Keep::Theirs)))
}
