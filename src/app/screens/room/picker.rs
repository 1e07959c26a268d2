//! The next match: its card in the lobby, and the sheet on which the host picks it.

use std::fmt::Write;

use macroquad::math::{Rect, vec2};

use super::RoomView;
use crate::app::screens::chrome::{self, Page};
use crate::app::{App, plans};
use crate::games;
use crate::session::room::{Command, Party, Pick};
use crate::sim::{Difficulty, plain_text};
use crate::stage::paint::{Icon, Shape, Text, icons};
use crate::stage::theme::{GAP, GOLD, INK, MUTED, PANEL, SLATE, TEAL, TOUCH, WHITE, is_light};
use crate::stage::ui::{Button, Layout, Ui};

/// How the seats would be filled now.
fn lineup(party: &Party) -> String {
    let (people, mode) = (party.seat_seekers(), plans::game_and_mode(&party.pick).1);
    let seats = mode.seats_for(people + usize::from(party.pick.cpus));
    let mut words = format!("{seats} seats");
    _ = match seats.checked_sub(people) {
        Some(0) => Ok(()),
        Some(cpus) => write!(words, " · {cpus} CPU"),
        None => write!(words, " · {} wait", people - seats),
    };
    words
}

/// Returns whether the host has pressed it.
pub fn draw_pick(app: &mut App, card: Rect, room: &RoomView) -> bool {
    let (ui, Party { pick, mix, .. }) = (&mut app.stage.ui, &room.party);
    ui.card(card);
    let mut inside = card.inset(6.0);
    if mix.is_some() {
        ui.paint.label("Party mix", inside, Text::new(26.0).color(GOLD).centred());
        return false;
    }
    let (game, mode) = plans::game_and_mode(pick);
    let is_wide = card.w > 1.9 * card.h;
    let picture =
        if is_wide { inside.cut_left(inside.w * 0.36) } else { inside.cut_top(inside.h - 48.0) };
    app.posters.of(game).inspect(|poster| ui.paint.picture(poster, picture, 16.0));
    let mut words =
        Rect { x: inside.x + 10.0, w: inside.w - 14.0, ..inside }.at_most(f32::MAX, 44.0);
    ui.paint.label(game.title, words.cut_top(26.0), Text::new(21.0).color(game.color));
    let own = pick.own_level.as_ref().filter(|it| pick.mode.is_none() && !it.title.is_empty());
    let map = game.maps.as_ref().and_then(|maps| maps.levels.clone().nth(pick.map.into()));
    let usual = match map.and_then(|level| game.built_in_levels().name(level)) {
        Some(map) => format!("{}, {map}", mode.name),
        None => mode.name.to_owned(),
    };
    let name = own.map_or(usual, |own| plain_text(&own.title, 12));
    ui.paint.label(
        format_args!("{name} · {}", lineup(&room.party)),
        words,
        Text::new(14.0).color(MUTED),
    );
    room.is_host() && ui.interact("pick", card, false).clicks > 0
}

/// Returns whether the host is done.
pub fn draw(app: &mut App, room: &mut RoomView) -> bool {
    let (ui, mut pick) = (&mut app.stage.ui, room.party.pick.clone());
    let picked = plans::game_and_mode(&pick).0;
    let has_maps = picked.maps.is_some() && pick.mode.is_some();
    let is_narrow = ui.screen.w < 560.0;
    let mut page = Page::without_backdrop(
        ui,
        "Pick a game",
        if is_narrow { vec2(420.0, 560.0) } else { vec2(820.0, 400.0) },
    );
    let options = page.body.cut_bottom(if is_narrow { 3.0 * (TOUCH + GAP) } else { TOUCH + GAP });
    let mut modes = page.body.cut_bottom(76.0 + GAP).cut_bottom(76.0);
    let maps = has_maps.then(|| match is_narrow {
        true => std::mem::replace(&mut modes, page.body.cut_bottom(76.0 + GAP).cut_bottom(76.0)),
        false => {
            let width = modes.w * 0.52;
            modes.cut_right(width).cut_right(width - GAP)
        }
    });
    // In one row, a phone's posters would be slivers.
    let rows = if is_narrow && ui.screen.h >= 620.0 { 2 } else { 1 };
    let cards = page.body.grid(games::ALL.len().div_ceil(rows), rows);
    let mut next_game = None;
    for (game, card) in games::ALL.iter().zip(cards) {
        let (response, is_picked) = (ui.interact(game.title, card, true), pick.game == game.key);
        ui.paint.fill(card, 16.0, PANEL);
        let mut inside = card.inset(5.0);
        ui.paint.label(
            if card.w < 100.0 { game.short_title() } else { game.title },
            inside.cut_bottom(24.0),
            Text::new(19.0).color(game.color).centred(),
        );
        app.posters.of(game).inspect(|poster| ui.paint.picture(poster, inside, 12.0));
        if is_picked {
            ui.paint.shape(Shape::new(card, 16.0, game.color).outlined(3.5));
            ui.tick_badge(card);
        }
        ui.focus_ring(response, card, 16.0);
        if response.clicks > 0 && !is_picked {
            (next_game, ui.has_clicked) = (Some(game.key), true);
        }
    }
    if has_maps {
        chrome::draft_button(ui, modes.cut_right(68.0 + GAP).cut_right(68.0), &mut pick.is_drafted);
    }
    choose_mode(ui, modes, &mut pick);
    maps.inspect(|&area| app.posters.choose_map(&mut app.stage, area, picked, &mut pick.map));
    let ui = &mut app.stage.ui;
    let is_done = choose_options(
        ui,
        Rect { y: options.y + GAP, h: options.h - GAP, ..options },
        &mut pick,
        is_narrow,
    );
    // Only now, as this frame was laid out for the old game.
    if let Some(key) = next_game {
        (pick.game, pick.mode) = (key.to_owned(), Some(0));
    }
    if pick != room.party.pick {
        room.connection.room.command(Command::Pick(pick));
    }
    page.end(ui) || is_done
}

fn choose_mode(ui: &mut Ui, row: Rect, pick: &mut Pick) {
    let (game, _) = plans::game_and_mode(pick);
    let own = pick
        .own_level
        .iter()
        .filter(|own| own.game == game.key)
        .map(|_| (None, "Yours", &icons::FOLDER));
    let usual = (0..).zip(game.modes).map(|(index, mode)| (Some(index), mode.name, mode.picture));
    let tiles: Vec<(_, _, &'static Icon)> = own.chain(usual).collect();
    for ((mode, name, picture), cell) in tiles.iter().copied().zip(row.grid(tiles.len(), 1)) {
        let color = if pick.mode == mode { GOLD } else { SLATE };
        if Button::new("").known_as("mode").color(color).show(ui, cell) {
            pick.mode = mode;
        }
        let (mut face, ink) = (cell.inset(4.0), if is_light(color) { INK } else { WHITE });
        ui.paint.label(
            name,
            face.cut_bottom(24.0).cut_top(18.0),
            Text::new(15.0).color(ink).centred(),
        );
        ui.paint.icon(picture, face.center() + vec2(0.0, 2.0), 34.0, ink);
        (color == GOLD).then(|| ui.tick_badge(cell));
    }
}

/// Returns whether the host is done.
fn choose_options(ui: &mut Ui, area: Rect, pick: &mut Pick, is_narrow: bool) -> bool {
    let (_, mode) = plans::game_and_mode(pick);
    let [mut cpus, strength, clock, done] = if is_narrow {
        let [first, second, done] = area.rows();
        let [strength, clock] = second.columns();
        [first, if mode.turn_seconds > 0 { strength } else { second }, clock, done]
    } else {
        let mut rest = area;
        let cpus = rest.cut_left(170.0 + GAP).cut_left(170.0);
        let [strength, clock, done] = rest.columns();
        [cpus, strength, clock, done]
    };
    let fewer = Button::symbol("Fewer CPUs", &icons::MINUS).show(ui, cpus.cut_left(TOUCH));
    let more = Button::symbol("More CPUs", &icons::PLUS).show(ui, cpus.cut_right(TOUCH));
    pick.cpus =
        (pick.cpus + u8::from(more)).saturating_sub(fewer.into()).min(mode.max_seats() as u8 - 1);
    ui.paint.label(format_args!("{} CPU", pick.cpus), cpus, Text::new(18.0).centred());
    let index =
        Difficulty::NAMED.iter().position(|(_, level)| *level == pick.strength).unwrap_or(0);
    if Button::new(&format!("{} CPU", Difficulty::NAMED[index].0))
        .known_as("strength")
        .show(ui, strength)
    {
        pick.strength = Difficulty::NAMED[(index + 1) % Difficulty::NAMED.len()].1;
    }
    let seconds = pick.turn_seconds.unwrap_or(mode.turn_seconds);
    let label =
        if seconds > 0 { format!("Turns: {seconds} s") } else { "No turn clock".to_owned() };
    if mode.turn_seconds > 0 && Button::new(&label).known_as("clock").show(ui, clock) {
        pick.turn_seconds = Some(
            [120, 60, 30, 15].into_iter().find(|&it| it < seconds || seconds == 0).unwrap_or(0),
        );
    }
    Button::new("Done").icon(&icons::TICK).color(TEAL).show(ui, done)
}
