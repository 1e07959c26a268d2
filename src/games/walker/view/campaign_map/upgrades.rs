//! The sheet on which the second campaign's coins buy upgrades, and get them back.

use crate::games::walker::campaign::{Preference, Progress};
use crate::games::walker::rules::upgrades::Upgrade;
use crate::games::walker::view::panels::{draw_coins, sheet};
use crate::stage::input::KeyCode;
use crate::stage::paint::Text;
use crate::stage::theme::{BLUE, GAP, GOLD, INK, MUTED, SLATE, TEAL, TOUCH, WHITE, mix};
use crate::stage::ui::{Button, Layout, Ui};

const CARD_HEIGHT: f32 = 88.0;

/// Its name, and the words before and after its amount.
fn words(upgrade: Upgrade) -> [&'static str; 3] {
    match upgrade {
        Upgrade::Helmet => ["Helmet", "Merchant", "HP"],
        Upgrade::Boots => ["Light boots", "Everyone", "steps"],
        Upgrade::Arrows => ["Sharp arrows", "Rogues", "attack"],
        Upgrade::Beams => ["Bright beams", "Wizards", "attack"],
        Upgrade::Tusks => ["Iron tusks", "Tanks", "attack"],
        Upgrade::Hides => ["Thick hides", "Everyone", "HP"],
    }
}

/// Returns what is bought or taken back, and whether the player is done.
pub fn draw(ui: &mut Ui, progress: &Progress) -> (Option<Preference>, bool) {
    let (columns, rows) = if ui.is_portrait() { (2, 3) } else { (3, 2) };
    let mut body = sheet(ui, 560.0, 80.0 + rows as f32 * (CARD_HEIGHT + GAP) + TOUCH);
    let (mut heading, coins) = (body.cut_top(80.0).inset(4.0), progress.coins_for_upgrades());
    let mut title = heading.cut_top(28.0);
    draw_coins(&mut ui.paint, title.cut_right(50.0), coins);
    ui.paint.label("Upgrades", title, Text::new(24.0));
    let note = "Each medal here pays a coin, and so does each coin you find. They count from the next battle.";
    ui.paint.paragraph(note, heading, Text::new(13.0).color(MUTED));
    let done = body.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH);
    let mut change = None;
    for (upgrade, cell) in Upgrade::ALL.into_iter().zip(body.grid(columns, rows)) {
        let ([name, who, what], price) = (words(upgrade), upgrade.price());
        let (is_owned, is_affordable) = (progress.upgrades().has(upgrade), price <= coins);
        let (color, ink) = match (is_owned, is_affordable) {
            (true, _) => (TEAL, INK),
            (_, true) => (SLATE, WHITE),
            _ => (mix(SLATE, INK, 0.6), MUTED),
        };
        match Button::new("").known_as(name).color(color).show(ui, cell) {
            true if is_owned || is_affordable => {
                change = Some(Preference::Upgrade(upgrade, !is_owned))
            }
            true => ui.notify(format!("It costs {price} coins, and you have {coins}.")),
            false => {}
        }
        let mut face = cell.at_most(cell.w - 12.0, 72.0).offset([0.0, -2.0].into());
        let style = |size, color| Text::new(size).color(color).centred();
        ui.paint.label(name, face.cut_top(26.0), style(19.0, ink));
        ui.paint.label(
            format_args!("{who} +{} {what}", upgrade.amount()),
            face.cut_top(22.0),
            style(14.0, ink),
        );
        match is_owned {
            true => ui.paint.label(format_args!("Take back for {price}"), face, style(14.0, ink)),
            false => ui.paint.label(format_args!("Buy for {price}"), face, style(14.0, GOLD)),
        }
        is_owned.then(|| ui.tick_badge(cell));
    }
    (change, Button::new("Done").color(BLUE).show(ui, done) || ui.input.pressed(KeyCode::Escape))
}
