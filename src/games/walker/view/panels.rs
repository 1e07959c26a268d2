//! The sheets that open over the battle, and the shop.

use macroquad::math::Rect;

use super::battle::Situation;
use super::controls::Controls;
use super::proposal;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::cast::{Trader, Ware};
use crate::games::walker::rules::orders::{self, Order};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MARGIN, MUTED, SLATE, TOUCH, mix};
use crate::stage::ui::{Button, Layout, Ui};

pub fn patter(trader: Trader, round: u16) -> &'static str {
    let lines = match trader {
        Trader::Merchant => [
            "Potions! Books! Finest on all six sides!",
            "No refunds once it has rolled round the edge.",
            "You look poorly. How lucky for us both.",
        ],
        Trader::Nai => [
            "Hello, valued shape. I have dreamed you a bargain.",
            "These goods are real. I have checked nearly once.",
            "Customers who were you also bought this.",
        ],
    };
    lines[usize::from(round) % lines.len()]
}

pub fn benefit_words(ware: Ware) -> String {
    let benefit = ware.benefit();
    match ware {
        Ware::Potion => format!("+{} HP", benefit.healing),
        Ware::Elixir => format!("+{} max HP", benefit.max_hp),
        Ware::Book | Ware::Tome => format!("+{} attack", benefit.attack),
        Ware::Boots => format!("+{} steps", benefit.steps),
    }
}

/// A card in the middle of a dimmed screen. Returns its inside.
pub fn sheet(ui: &mut Ui, width: f32, height: f32) -> Rect {
    ui.scrim();
    let card = ui.screen.inset(MARGIN).at_most(width, height + 22.0);
    ui.card(card);
    card.inset(11.0)
}

pub fn next_row(body: &mut Rect, height: f32) -> Rect {
    let row = body.cut_top(height);
    body.cut_top(GAP);
    row
}

pub fn draw_shop(ui: &mut Ui, now: &Situation, controls: &mut Controls, trader: Trader) {
    let (board, shelf) = (&now.board, trader.shelf());
    let (Some(buyer), Some((_, merchant))) =
        (controls.lead(board), board.merchants[trader as usize])
    else {
        return controls.cancel();
    };
    let mut body = sheet(ui, 420.0, 84.0 + (shelf.len() + 1) as f32 * (TOUCH + GAP) - GAP);
    let mut heading = body.cut_top(84.0).inset(6.0);
    let title = heading.cut_top(28.0);
    ui.paint.label(proposal::trader_name(trader), title, Text::new(23.0));
    let coins = board.coins[buyer.unit.team as usize];
    let purse = format!("{coins} coin{}", if coins == 1 { "" } else { "s" });
    ui.paint.label(purse, title, Text::new(18.0).color(GOLD).right());
    ui.paint.paragraph(patter(trader, now.turn.round), heading, Text::new(15.0).color(MUTED));
    for &(ware, _) in shelf {
        let (mut row, order) =
            (next_row(&mut body, TOUCH), Order::Buy { unit: buyer.unit.number, ware });
        let refusal = orders::check(board, board.turn, order).err();
        let button = Button::new(&format!("Buy for {}", ware.price()))
            .color(if refusal.is_none() { GOLD } else { mix(SLATE, INK, 0.5) })
            .show(ui, row.cut_right(120.0));
        row.cut_left(6.0);
        ui.paint.label(
            format!("{ware:?}: {}", benefit_words(ware)),
            row.cut_top(24.0),
            Text::new(18.0),
        );
        let note = refusal.map_or(format!("{} left", merchant.stock(ware)), |no| no.to_string());
        ui.paint.label(note, row, Text::new(13.0).color(MUTED));
        if button && refusal.is_none() {
            controls.queue.push_back(Command::Order(order));
        }
    }
    if Button::new("Done").color(BLUE).show(ui, body) {
        controls.cancel();
    }
}
