//! The first screen: go on where you were, or pick a game and how to play it.

mod areas;
mod offer;
mod tiles;

use macroquad::math::Rect;

use self::areas::{Areas, Parts};
use self::offer::ExportOffer;
use super::screen::{Next, Route, Screen, Subject};
use super::{chrome, preferences};
use crate::app::progress::{Overview, Progress, Started};
use crate::app::{App, fresh_seed};
use crate::games::{Daily, Game, Party};
use crate::sim::Player;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{BLUE, CORAL, GOLD, INK, TEAL, TOUCH, WHITE, mix, rgb};
use crate::stage::ui::{Button, Layout, Ui};
use crate::{games, platform};

const SMALL_GAP: f32 = 6.0;

#[derive(Default)]
pub struct Menu {
    offer: ExportOffer,
    /// With the revision of the progress that it was made from.
    overview: Option<(u64, Overview)>,
    daily: Option<(&'static Game, Daily)>,
    /// The revision and the minute that `daily` is of.
    daily_made_at: (u64, i64),
}

impl Menu {
    fn refresh_daily(&mut self, progress: &Progress) {
        let now = (progress.revision(), chrono::Utc::now().timestamp().div_euclid(60));
        if std::mem::replace(&mut self.daily_made_at, now) != now {
            self.daily = progress.daily();
        }
    }
}

impl Screen for Menu {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        app.posters.prepare(&mut app.stage);
        let (has_offer, revision) = (self.offer.update(app), app.progress.revision());
        self.refresh_daily(&app.progress);
        self.overview.take_if(|(made_at, _)| *made_at != revision);
        let (_, Overview { continuation, completions, friends }) =
            self.overview.get_or_insert_with(|| (revision, app.progress.overview()));
        let mut game = games::find(&app.settings.game).unwrap_or(games::ALL[0]);
        let ui = &mut app.stage.ui;
        let (has_continue, has_friends) = (continuation.is_some(), !friends.is_empty());
        let mut areas = Areas::new(ui, Parts { has_continue, has_friends, has_offer });
        chrome::backdrop(ui);
        areas.logo.into_iter().for_each(|area| logo(ui, area));

        // The keyboard starts on the first of these: Continue, or Solo for a new player.
        let continued = continuation
            .as_ref()
            .filter(|it| tiles::continuation(ui, areas.continuation, &it.title));
        let buttons = [
            Button::new("Solo").icon(&icons::PLAY).primary(),
            Button::new("Two players").icon(&icons::PEOPLE).color(CORAL),
            Button::new("Host").icon(&icons::BEACON).color(TEAL),
            Button::new("Join").icon(&icons::ENTER).color(BLUE),
        ];
        let cells = &mut areas.modes;
        let levels =
            game.look.level_map.map(|_| cells[0].cut_right(52.0 + SMALL_GAP).cut_right(52.0));
        let clicks = [0, 1, 2, 3].map(|index| buttons[index].show(ui, cells[index]));
        let button = Button::symbol("Levels", &icons::MAP).captioned().primary();
        let wants_levels = levels.is_some_and(|area| button.show(ui, area));
        let name = app.progress.me().shown_name();
        let wants_players =
            Button::new(&name).known_as("Players").icon(&icons::PERSON).show(ui, areas.player);
        let tool = tool_row(app, areas.tools).or(wants_players.then_some(Route::Players));
        if has_offer {
            self.offer.draw(app, areas.offer);
        }
        let ui = &mut app.stage.ui;
        let picked = app.posters.choose(ui, areas.posters, game, completions);
        let dealt = self.daily.as_ref();
        let dealt = dealt.filter(|(game, daily)| tiles::daily(ui, areas.daily, game, daily));
        let wants_friends = has_friends && tiles::friends(ui, areas.friends, friends);
        if let Some(picked) = picked.or(continued.map(|it| it.game)).or(dealt.map(|it| it.0)) {
            // A slow frame can hold this click and the one on a mode.
            game = picked;
            app.change_settings(move |settings| settings.game = picked.key.to_owned());
        }
        let route = match (clicks, continued, dealt) {
            (_, Some(continued), _) => Route::of_match(continued.start(&mut app.progress)),
            (.., Some((game, daily))) => Route::of_match(app.progress.start_deal(game, &daily.id)?),
            ([true, ..], ..) => {
                let party =
                    Party { players: vec![Player::default()], mode: None, seed: fresh_seed() };
                Route::of_match(Started::usual(&mut app.progress, game, party))
            }
            ([_, true, ..], ..) => Route::Seats(Subject::usual(game)),
            ([_, _, true, _], ..) => Route::Hosting(Subject::usual(game)),
            ([.., true], ..) => Route::Join,
            _ if wants_levels => Route::Levels(game),
            _ if wants_friends => Route::Friends,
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
