//! The card that ends a level or a round. All of it comes from the confirmed match.

use macroquad::math::{Rect, vec2};

use super::desserts::dessert;
use super::menu::Photos;
use super::share_card::ShareCard;
use super::sitting::Sitting;
use super::symbols::{GRID, STAR};
use crate::games::cake::progress::{self, Run};
use crate::games::cake::rules::board::Kind;
use crate::stage::Stage;
use crate::stage::clock;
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
    SharedBoard,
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
    pub has_ghost: bool,
    pub share_card: Option<ShareCard>,
    pub age: f32,
}

impl Ending {
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        sitting: &mut Sitting,
        photos: &mut Photos,
    ) -> Option<Choice> {
        self.age += stage.ui.delta;
        let shown_for = Some(self.age - DELAY).filter(|&seconds| seconds >= 0.0)?;
        stage.ui.scrim();
        let has = |part: bool, height: f32| if part { height } else { 0.0 };
        let height = 122.0
            + has(!self.is_race, 66.0)
            + has(self.unlocked.is_some(), 76.0)
            + has(self.has_buttons, 62.0);
        let slide = if stage.ui.comfort.reduces_motion { 0.0 } else { 30.0 };
        let rise = vec2(0.0, slide * (1.0 - ease_out(shown_for * 4.0)));
        let room = stage.ui.screen.inset(MARGIN).offset(rise);
        let Some(mut share_card) =
            self.share_card.take_if(|_| ShareCard::is_wanted(&stage.courier))
        else {
            return self.draw_result(stage, photos, room.at_most(380.0, height), shown_for);
        };
        share_card.ask_once(stage);
        let [card, beside] = if stage.ui.is_portrait() {
            let other = share_card.height(stage, room.w.min(380.0));
            let mut both = room.at_most(380.0, height + GAP + other);
            [both.cut_top(height), both.cut_bottom(other)]
        } else {
            let width = 0.44 * room.w.min(690.0);
            let mut both = room.at_most(690.0, share_card.height(stage, width).max(height));
            [both.cut_left(both.w - width - GAP), both.cut_right(width)]
        };
        let choice = self.draw_result(stage, photos, card, shown_for);
        let wants_board = self.share_card.insert(share_card).draw(stage, sitting, beside);
        choice.or(wants_board.then_some(Choice::SharedBoard))
    }

    fn draw_result(
        &self,
        stage: &mut Stage,
        photos: &mut Photos,
        card: Rect,
        shown_for: f32,
    ) -> Option<Choice> {
        let photo = self.unlocked.and_then(|kind| photos.of(&mut stage.renderer, kind));
        let ui = &mut stage.ui;
        let slide = if ui.comfort.reduces_motion { 0.0 } else { 30.0 };
        ui.card(card);
        let mut body = card.inset(16.0);
        ui.paint.label(&self.title, body.cut_top(38.0), Text::new(28.0).centred());
        let run = &self.run;
        if !self.is_race {
            let (row, earned) = (body.cut_top(66.0), progress::stars(run.moves, run.par));
            ui.paint.transcribe(format_args!("{earned} of 3 stars"), row);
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
        let facts = format!("Moves {} · par {} · {}{hinted}", run.moves, run.par, clock(run.ticks));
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
            true if self.has_ghost => ("Play alone", &icons::BACK, Choice::Again),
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
