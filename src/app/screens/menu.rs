//! The first screen: pick a game, and how to play it.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use macroquad::math::Rect;

use super::files::export;
use super::screen::{Next, Route, Screen, Subject};
use super::{chrome, preferences};
use crate::app::progress::Started;
use crate::app::{App, fresh_seed};
use crate::games::Party;
use crate::sim::Player;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{
    BLUE, CORAL, GAP, GOLD, INK, MARGIN, PANEL, TEAL, TOUCH, WHITE, mix, rgb,
};
use crate::stage::ui::{Button, Layout, Ui};
use crate::{games, platform};

const SMALL_GAP: f32 = 6.0;

/// After an offer to export, the next comes once this many more levels are won.
const WINS_BETWEEN_OFFERS: u32 = 10;

#[derive(Default)]
pub struct Menu {
    exporting: Option<LocalBoxFuture<'static, Option<String>>>,
}

impl Menu {
    /// Where a browser will not promise to keep what has been won, takes a row off `page` and
    /// returns true.
    fn offer_export(&mut self, app: &mut App, page: &mut Rect) -> bool {
        if let Some(notice) = self.exporting.as_mut().and_then(FutureExt::now_or_never) {
            self.exporting = None;
            notice.into_iter().for_each(|notice| app.stage.ui.notify(notice));
        }
        let wins = app.progress.people().fold(0, |sum, (_, wins)| wins.saturating_add(sum));
        if wins <= app.settings.wins_without_export || !platform::may_erase_saves() {
            return false;
        }
        let (ui, height) = (&mut app.stage.ui, TOUCH + if page.w < 420.0 { 20.0 } else { 8.0 });
        let bar = page.cut_top(height + GAP).cut_top(height).at_most(560.0, f32::MAX);
        ui.paint.fill(bar, 16.0, PANEL);
        let mut row = bar.at_most(bar.w - 16.0, TOUCH);
        let is_put_off = Button::new("Later").show(ui, row.cut_right(66.0));
        row.cut_right(SMALL_GAP);
        let is_wanted = Button::new("Export").color(TEAL).show(ui, row.cut_right(78.0));
        row.cut_left(GAP);
        let (words, size) = ("This browser may erase your progress. Keep a copy?", 13.0);
        let height = ui.paint.paragraph_height(words, row.w, size);
        ui.paint.paragraph(words, row.at_most(row.w, height), Text::new(size));
        if is_wanted {
            self.exporting = Some(export(app));
        }
        if is_wanted || is_put_off {
            app.change_settings(move |it| {
                it.wins_without_export = wins.saturating_add(WINS_BETWEEN_OFFERS - 1)
            });
        }
        true
    }
}

impl Screen for Menu {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        app.posters.prepare(&mut app.stage);
        let mut game = games::find(&app.settings.game).unwrap_or(games::ALL[0]);
        let ui = &mut app.stage.ui;
        chrome::backdrop(ui);
        let mut page =
            ui.screen.inset(MARGIN).at_most(1100.0, if ui.is_portrait() { 820.0 } else { 600.0 });
        let mut heading = page.cut_top((page.h * 0.15).clamp(48.0, 100.0));
        // A low screen has its small buttons beside the name, and any other has them at its foot.
        let is_low = ui.screen.h < 500.0;
        let mut tools = if is_low {
            heading.cut_right(heading.w * 0.6).at_most(f32::MAX, TOUCH)
        } else {
            page.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH).at_most(680.0, TOUCH)
        };
        let player = match tools.w < 520.0 && !is_low {
            true => page.cut_bottom(TOUCH + GAP).cut_bottom(TOUCH),
            false => {
                let width = (tools.w * 0.27).round();
                tools.cut_left(width + SMALL_GAP).cut_left(width)
            }
        };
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
        let mut cells = [(); 4].map(|()| cells.next().unwrap_or_default());
        let levels =
            game.look.level_map.map(|_| cells[0].cut_right(52.0 + SMALL_GAP).cut_right(52.0));
        let clicks = [0, 1, 2, 3].map(|index| buttons[index].show(ui, cells[index]));
        let button = Button::symbol("Levels", &icons::MAP).captioned().primary();
        let wants_levels = levels.is_some_and(|area| button.show(ui, area));
        let name = app.progress.me().shown_name();
        let wants_players =
            Button::new(&name).known_as("Players").icon(&icons::PERSON).show(ui, player);
        let tool = tool_row(app, tools).or(wants_players.then_some(Route::Players));
        // A small upright screen has room for the offer only in place of the name.
        let is_tight = !is_low && page.h < 330.0;
        let has_offer = self.offer_export(app, if is_tight { &mut heading } else { &mut page });
        let ui = &mut app.stage.ui;
        if !(has_offer && is_tight) {
            logo(ui, Rect { w: heading.w - if is_low { GAP } else { 0.0 }, ..heading });
        }
        if let Some(picked) = app.posters.choose(ui, page, Some(game)) {
            // A slow frame can hold this click and the one on a mode.
            game = picked;
            app.change_settings(move |settings| settings.game = picked.key.to_owned());
        }
        let route = match clicks {
            [true, ..] => {
                let party =
                    Party { players: vec![Player::default()], mode: None, seed: fresh_seed() };
                Route::of_match(Started::usual(&mut app.progress, game, party))
            }
            [_, true, ..] => Route::Seats(Subject::usual(game)),
            [_, _, true, _] => Route::Hosting(Subject::usual(game)),
            [.., true] => Route::Join,
            _ if wants_levels => Route::Levels(game),
            _ => tool?,
        };
        Some(Next::Open(route))
    }
}

fn tool_row(app: &mut App, mut area: Rect) -> Option<Route> {
    let mut square = || area.cut_right(TOUCH + SMALL_GAP).cut_right(TOUCH);
    let full_screen = platform::can_full_screen().then(&mut square);
    let (mute, settings) = (square(), square());
    let ui = &mut app.stage.ui;
    let width = area.w;
    let mut button = |label, icon, area| match width {
        280.0.. => Button::new(label).icon(icon).show(ui, area),
        150.0.. => Button::new(label).show(ui, area),
        _ => Button::symbol(label, icon).show(ui, area),
    };
    let replays = area.cut_left(if width < 150.0 {
        (width - SMALL_GAP) / 2.0
    } else {
        (width * 0.56).round()
    });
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
        (true, ..) => Some(Route::Replays),
        (_, true, _) => Some(Route::Files),
        (.., true) => Some(Route::Settings),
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
