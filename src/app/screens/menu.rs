//! The first screen: pick a game, and how to play it.

use macroquad::math::Rect;

use super::files::Files;
use super::hosting::Hosting;
use super::join::Join;
use super::local::LocalMatch;
use super::preferences::{self, Preferences};
use super::replays::Replays;
use super::seats::Seats;
use super::{Next, Screen, chrome};
use crate::app::window::App;
use crate::sim::Player;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, CORAL, GAP, GOLD, INK, MARGIN, TEAL, TOUCH, WHITE, mix, rgb};
use crate::stage::ui::{Button, Layout, Ui};
use crate::{games, platform};

const SMALL_GAP: f32 = 6.0;

pub struct Menu;

impl Screen for Menu {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let mut game = games::find(&app.settings.game).unwrap_or(games::ALL[0]);
        app.levels = None;
        let ui = &mut app.stage.ui;
        chrome::backdrop(ui);
        let mut page =
            ui.screen.inset(MARGIN).at_most(1100.0, if ui.is_portrait() { 820.0 } else { 600.0 });
        let mut heading = page.cut_top((page.h * 0.15).clamp(48.0, 100.0));
        // A low screen has its small buttons beside the name, and any other has them at its foot.
        let is_low = ui.screen.h < 500.0;
        let tools = if is_low {
            heading.cut_right(heading.w * 0.55).at_most(f32::MAX, TOUCH)
        } else {
            page.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH).at_most(520.0, TOUCH)
        };
        logo(ui, Rect { w: heading.w - if is_low { GAP } else { 0.0 }, ..heading });
        let button_height = (page.h * 0.15).clamp(48.0, 62.0);
        let (columns, rows) = if page.w < 600.0 { (2, 2) } else { (4, 1) };
        let modes =
            page.cut_bottom((button_height + GAP) * rows as f32 - GAP).at_most(860.0, f32::MAX);
        page.cut_bottom(GAP);
        page.cut_top(GAP / 2.0);

        let buttons = [
            Button::new("Solo").icon(&icons::PLAY).primary(),
            Button::new("Two players").icon(&icons::PEOPLE).color(CORAL),
            Button::new("Host").icon(&icons::BEACON).color(TEAL),
            Button::new("Join").icon(&icons::ENTER).color(BLUE),
        ];
        let mut cells = modes.grid(columns, rows);
        let clicks = buttons.map(|button| cells.next().is_some_and(|cell| button.show(ui, cell)));
        let tool = tool_row(app, tools);
        let ui = &mut app.stage.ui;
        if let Some(picked) = app.posters.choose(ui, page, Some(game)) {
            // A slow frame can hold this click and the one on a mode.
            game = picked;
            app.change_settings(|settings| settings.game = picked.key.to_owned());
        }
        match clicks {
            [true, ..] => {
                Some(Next::trying(LocalMatch::usual(app, game, vec![Player::default()], 0)))
            }
            [_, true, ..] => Some(Next::to(Seats::new(game))),
            [_, _, true, _] => Some(Next::to(Hosting::new(game))),
            [.., true] => Some(Next::to(Join::new(app))),
            _ => tool,
        }
    }
}

fn tool_row(app: &mut App, mut area: Rect) -> Option<Next> {
    let mut square = || area.cut_right(TOUCH + SMALL_GAP).cut_right(TOUCH);
    let full_screen = platform::can_full_screen().then(&mut square);
    let (mute, settings) = (square(), square());
    let ui = &mut app.stage.ui;
    let has_room = area.w > 280.0;
    let mut button = |label, icon, area| match has_room {
        true => Button::new(label).icon(icon).show(ui, area),
        false => Button::new(label).show(ui, area),
    };
    let replays = area.cut_left((area.w * 0.56).round());
    area.cut_left(SMALL_GAP);
    let wants_replays = button("Replays", &icons::FILM, replays);
    let wants_files = button("Files", &icons::FOLDER, area);
    let wants_settings = preferences::settings_button().show(ui, settings);
    preferences::mute_button(app, mute);
    let button = Button::symbol("Full screen", &icons::FULL_SCREEN);
    if full_screen.is_some_and(|area| button.show(&mut app.stage.ui, area)) {
        platform::toggle_full_screen();
    }
    match (wants_replays, wants_files, wants_settings) {
        (true, ..) => Some(Next::to(Replays::new(app))),
        (_, true, _) => Some(Next::to(Files::new(app))),
        (.., true) => Some(Next::to(Preferences::new(app, Menu))),
        _ => None,
    }
}

/// The name, in toy blocks.
fn logo(ui: &mut Ui, area: Rect) {
    let size = (area.w / 8.0 - 4.0).min(area.h * 0.74);
    let mut row = area.at_most((size + 4.0) * 8.0, size);
    let colors = [GOLD, CORAL, TEAL, rgb(0xa98bff)];
    for (index, letter) in "CUBECADE".chars().enumerate() {
        let block = row
            .cut_left(size + 4.0)
            .at_most(size, size)
            .offset([0.0, size * 0.04 * [-1.0, 1.0][index % 2]].into());
        let color = colors[index % colors.len()];
        ui.paint.fill(block.offset([0.0, size * 0.09].into()), size * 0.24, mix(color, INK, 0.45));
        ui.paint.shape(Shape::new(block, size * 0.24, mix(color, WHITE, 0.3)).fading_to(color));
        ui.paint.label(letter, block, Text::new(size * 0.72).color(INK).centred());
    }
}
