//! The card that ends a puzzle or a siege. All of it comes from the confirmed match.

use super::actions::RESTART;
use super::hud::{Hud, draw_medal, throws};
use super::icons::GRID;
use crate::games::Choice;
use crate::games::topple::rules::components::{Block, Referee};
use crate::games::topple::rules::level::{Medal, Mode};
use crate::stage::input::Hands;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, GOLD, MARGIN, MUTED, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const BUTTON: f32 = 50.0;

pub enum Wish {
    Choice(Choice),
    Levels,
    LookBack,
}

pub struct ResultCard {
    title: String,
    note: String,
    medal: Option<Medal>,
    is_loss: bool,
    is_siege: bool,
}

/// Which of the card's buttons there are.
#[derive(Clone, Copy)]
pub struct Offers {
    pub can_go_on: bool,
    pub has_next: bool,
    pub has_look_back: bool,
}

impl ResultCard {
    pub fn new(&Hud { rules, world, names, people }: &Hud) -> Self {
        let (referee, level) = (Referee::of(world), &rules.level);
        let (is_siege, winner) = (rules.mode == Mode::Siege, referee.taker);
        let medal = winner.filter(|_| !is_siege).map(|_| level.medal(referee.throws));
        let (title, note) = match (winner, medal) {
            (_, Some(Medal::Gold)) => {
                ("Gold!".to_owned(), format!("Won in {}", throws(referee.throws)))
            }
            (_, Some(medal)) => {
                let gold = level.throws_for(Medal::Gold);
                (
                    format!("{medal:?}!"),
                    format!("Won in {}. Gold is for {gold}.", throws(referee.throws)),
                )
            }
            (Some(seat), _) if people == [seat] => ("You win the siege!".to_owned(), String::new()),
            (Some(seat), _) => (format!("{} wins the siege", names[seat.index()]), String::new()),
            _ if is_siege => ("A draw".to_owned(), String::new()),
            _ if referee.is_penalty_down => {
                ("Penalty!".to_owned(), "A block with a cross touched the ground.".to_owned())
            }
            _ => ("Out of throws".to_owned(), format!("Gems left: {}", Block::gems(world, None))),
        };
        Self { title, note, medal, is_loss: !is_siege && winner.is_none(), is_siege }
    }

    /// It keeps to the foot of the screen, so that the rubble shows.
    pub fn draw(&self, ui: &mut Ui, offers: Offers) -> Option<Wish> {
        let words = if self.note.is_empty() { 36.0 } else { 58.0 };
        let height = 24.0 + words + if offers.can_go_on { BUTTON + GAP } else { 0.0 };
        let card = ui.screen.inset(MARGIN).cut_bottom(height).at_most(400.0, height);
        ui.card(card);
        let mut body = card.inset(12.0);
        let mut top = body.cut_top(words);
        if let Some(medal) = self.medal {
            draw_medal(&mut ui.paint, top.cut_left(words).center(), words * 0.46, medal);
            top.cut_right(words * 0.3);
        }
        let color = if self.is_loss {
            CORAL
        } else if self.medal == Some(Medal::Gold) {
            GOLD
        } else {
            WHITE
        };
        ui.paint.label(&self.title, top.cut_top(36.0), Text::new(27.0).color(color).centred());
        ui.paint.label(&self.note, top, Text::new(15.0).color(MUTED).centred());

        let mut row = offers.can_go_on.then(|| body.cut_bottom(BUTTON))?;
        let mut square =
            |is_there: bool| is_there.then(|| row.cut_left(BUTTON + 6.0).cut_left(BUTTON));
        let (levels, look_back, again) =
            (square(true), square(offers.has_look_back), square(offers.has_next));
        let (label, choice) = match (offers.has_next, self.is_siege) {
            (true, true) => ("Next castle", Choice::Next),
            (true, false) => ("Next level", Choice::Next),
            (false, _) => (if self.is_loss { "Try again" } else { "Play again" }, Choice::Again),
        };
        let is_chosen = Button::new(label).icon(&icons::PLAY).primary().show(ui, row);
        let mut is_pressed = |name, icon, area: Option<_>| {
            area.is_some_and(|area| Button::symbol(name, icon).captioned().show(ui, area))
        };
        let wishes = [
            is_chosen.then_some(Wish::Choice(choice)),
            is_pressed("Levels", &GRID, levels).then_some(Wish::Levels),
            is_pressed("Slowly", &icons::FILM, look_back).then_some(Wish::LookBack),
            is_pressed("Again", &icons::RESTART, again).then_some(Wish::Choice(Choice::Again)),
            ui.input.began(RESTART, Hands::Any).then_some(Wish::Choice(Choice::Again)),
        ];
        wishes.into_iter().flatten().next()
    }
}
