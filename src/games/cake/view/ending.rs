//! The card that ends a level or a round. All of it comes from the confirmed match.

use macroquad::math::vec2;

use super::desserts::dessert;
use super::menu::Photos;
use super::symbols::{self, GRID, STAR};
use crate::games::cake::progress::{self, Run};
use crate::games::cake::rules::board::Kind;
use crate::stage::Stage;
use crate::stage::motion::ease_out;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, GOLD, MARGIN, MUTED, WHITE};
use crate::stage::ui::{Button, Layout};

/// The last cake has its moment first.
const DELAY: f32 = 1.1;

pub enum Choice {
    Next,
    Again,
    Menu,
    Leave,
}

pub struct Ending {
    pub title: String,
    /// The winning run.
    pub run: Run,
    pub note: String,
    pub unlocked: Option<Kind>,
    pub next: &'static str,
    pub is_race: bool,
    pub has_buttons: bool,
    pub age: f32,
}

impl Ending {
    pub fn draw(&mut self, stage: &mut Stage, photos: &mut Photos) -> Option<Choice> {
        self.age += stage.ui.delta;
        let shown_for = Some(self.age - DELAY).filter(|&seconds| seconds >= 0.0)?;
        let photo = self.unlocked.and_then(|kind| photos.of(&mut stage.renderer, kind));
        let ui = &mut stage.ui;
        ui.scrim();
        let has = |part: bool, height: f32| if part { height } else { 0.0 };
        let height = 122.0
            + has(!self.is_race, 66.0)
            + has(self.unlocked.is_some(), 76.0)
            + has(self.has_buttons, 62.0);
        let card = ui.screen.inset(MARGIN).at_most(380.0, height);
        let slide = if ui.comfort.reduces_motion { 0.0 } else { 30.0 };
        let card = card.offset(vec2(0.0, slide * (1.0 - ease_out(shown_for * 4.0))));
        ui.card(card);
        let mut body = card.inset(16.0);
        ui.paint.label(&self.title, body.cut_top(38.0), Text::new(28.0).centred());
        let run = &self.run;
        if !self.is_race {
            let (row, earned) = (body.cut_top(66.0), progress::stars(run.moves, run.par));
            ui.paint.transcribe(&format!("{earned} of 3 stars"), row);
            for star in 0..3 {
                let centre = row.center() + vec2((star as f32 - 1.0) * 62.0, 0.0);
                ui.paint.icon(&STAR, centre, 56.0, WHITE.with_alpha(0.15));
                let grown = ease_out((shown_for - 0.15 * star as f32) * 4.0);
                if star < earned && grown > 0.0 {
                    ui.paint.icon(
                        &STAR,
                        centre,
                        56.0 + slide * (1.0 - grown),
                        GOLD.with_alpha(grown),
                    );
                }
            }
        }
        let hinted = if run.is_hinted { " · hinted" } else { "" };
        let facts = format!(
            "Moves {} · par {} · {}{hinted}",
            run.moves,
            run.par,
            symbols::clock(run.ticks)
        );
        ui.paint.label(facts, body.cut_top(26.0), Text::new(18.0).centred());
        ui.paint.label(&self.note, body.cut_top(26.0), Text::new(15.0).color(MUTED).centred());
        if let Some(kind) = self.unlocked {
            let mut row = body.cut_top(76.0).at_most(280.0, 68.0);
            let picture = row.cut_left(84.0);
            photo.inspect(|photo| ui.paint.picture(photo, picture, 14.0));
            let [above, below] = row.inset(10.0).rows();
            ui.paint.label("New in your gallery", above, Text::new(14.0).color(MUTED));
            ui.paint.label(dessert(kind).name, below, Text::new(20.0).color(GOLD));
        }
        let mut row = Some(body.cut_bottom(52.0)).filter(|_| self.has_buttons)?;
        let menu = row.cut_left(52.0 + GAP).cut_left(52.0);
        let other = row.cut_left(52.0 + GAP).cut_left(52.0);
        let (name, icon, choice) = match self.is_race {
            true => ("Leave", &icons::BACK, Choice::Leave),
            false => ("Play again", &icons::RESTART, Choice::Again),
        };
        let clicks = [
            Button::new(self.next)
                .icon(&icons::PLAY)
                .primary()
                .show(ui, row)
                .then_some(Choice::Next),
            Button::symbol(name, icon).show(ui, other).then_some(choice),
            Button::symbol("Menu", &GRID).show(ui, menu).then_some(Choice::Menu),
        ];
        clicks.into_iter().flatten().next()
    }
}
