//! The sheet on which a unit buys from a merchant.

use super::controls::Controls;
use crate::games::walker::rules::Command;
use crate::games::walker::rules::cast::Trader;
use crate::games::walker::rules::orders::{self, Order};
use crate::games::walker::view::battle::Situation;
use crate::games::walker::view::panels::{next_row, sheet};
use crate::games::walker::view::words::{benefit_words, patter, trader_name};
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MUTED, SLATE, TOUCH, mix};
use crate::stage::ui::{Button, Layout, Ui};

pub fn draw(ui: &mut Ui, now: &Situation, controls: &mut Controls, trader: Trader) {
    let (board, shelf) = (&now.board, trader.shelf());
    let (Some(buyer), Some((_, merchant))) =
        (controls.lead(board), board.merchants[trader as usize])
    else {
        return controls.cancel();
    };
    let mut body = sheet(ui, 420.0, 84.0 + (shelf.len() + 1) as f32 * (TOUCH + GAP) - GAP);
    let mut heading = body.cut_top(84.0).inset(6.0);
    let title = heading.cut_top(28.0);
    ui.paint.label(trader_name(trader), title, Text::new(23.0));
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
