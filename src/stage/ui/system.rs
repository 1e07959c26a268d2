//! Asking the system to copy a text or to choose a file. Call these in the frame of the click, which
//! in a browser lies inside the player's gesture.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::LocalBoxFuture;

use super::{Button, Layout, Ui};
use crate::platform::{self, ChosenFile, FileKind, NoDialog};
use crate::sim::plain_text;
use crate::stage::input::{Input, KeyCode};
use crate::stage::paint::Text;
use crate::stage::theme::{GAP, GOLD, MARGIN, MUTED, TOUCH};

const NO_DIALOG: &str = "This desktop has no file dialog (xdg-desktop-portal or zenity), so type \
    or paste the file's path.";

/// Ends with `None` if the player cancels.
pub type FileChoice = LocalBoxFuture<'static, Option<ChosenFile>>;

#[derive(Default)]
pub(super) struct Requests {
    /// With what to say if it works.
    copying: Option<(LocalBoxFuture<'static, bool>, String)>,
    prompt: Rc<RefCell<Option<PathPrompt>>>,
    /// The frame's input, which is kept from all that lies under the prompt.
    withheld: Option<Input>,
}

struct PathPrompt {
    kind: FileKind,
    path: String,
    complaint: Option<String>,
    answer: oneshot::Sender<ChosenFile>,
}

impl Ui {
    pub fn copy(&mut self, text: &str, confirmation: impl Into<String>) {
        self.requests.copying =
            Some((platform::copy_text(text).boxed_local(), confirmation.into()));
    }

    pub fn choose_file(&mut self, kind: FileKind) -> FileChoice {
        let (dialog, prompt) = (platform::choose_file(kind), Rc::clone(&self.requests.prompt));
        let choice = async move {
            match dialog.await {
                Ok(file) => file,
                Err(NoDialog) => {
                    let (answer, answered) = oneshot::channel();
                    prompt.replace(Some(PathPrompt {
                        kind,
                        path: String::new(),
                        complaint: None,
                        answer,
                    }));
                    answered.await.ok()
                }
            }
        };
        choice.boxed_local()
    }

    pub(super) fn withhold_input_for_prompt(&mut self) {
        if self.requests.prompt.borrow().is_some() {
            let muted = self.input.muted();
            self.requests.withheld = Some(std::mem::replace(&mut self.input, muted));
        }
    }

    pub(super) fn follow_requests(&mut self) {
        if let Some((copying, confirmation)) = &mut self.requests.copying
            && let Some(is_copied) = copying.now_or_never()
        {
            let refusal = "Nothing was copied, as the clipboard is not open to the game.";
            self.notices.add(if is_copied { confirmation.clone() } else { refusal.to_owned() });
            self.requests.copying = None;
        }
        if let Some(input) = self.requests.withheld.take() {
            self.input = input;
            let prompt = self.requests.prompt.take().and_then(|prompt| prompt.draw(self));
            self.requests.prompt.replace(prompt);
        }
    }
}

impl PathPrompt {
    /// Returns itself until it is done.
    fn draw(mut self, ui: &mut Ui) -> Option<Self> {
        ui.scrim();
        let card = ui.screen.inset(MARGIN).at_most(520.0, 250.0);
        ui.card(card);
        let mut body = card.inset(16.0);
        ui.paint.label(self.kind.name, body.cut_top(36.0), Text::new(22.0).centred());
        let is_entered = ui.text_field("Path", body.cut_top(TOUCH + 4.0), &mut self.path);
        let [cancel, open] = body.cut_bottom(TOUCH + 4.0).columns();
        body.cut_top(GAP);
        let style = Text::new(14.0).color(if self.complaint.is_some() { GOLD } else { MUTED });
        ui.paint.paragraph(self.complaint.as_deref().unwrap_or(NO_DIALOG), body, style.centred());
        let is_cancelled =
            Button::new("Cancel").show(ui, cancel) || ui.input.pressed(KeyCode::Escape);
        if Button::new("Open").primary().show(ui, open) || is_entered {
            let file =
                ChosenFile::at(&platform::typed_path(&self.path), self.kind).now_or_never()?;
            let Err(error) = &file.bytes else {
                _ = self.answer.send(file);
                return None;
            };
            self.complaint = Some(format!("Cannot read {}: {error}.", plain_text(&file.name, 40)));
        }
        (!is_cancelled && !self.answer.is_canceled()).then_some(self)
    }
}
