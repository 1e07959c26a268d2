//! The pictures of the games and of their maps, and the cards that show them.

use macroquad::math::{Rect, vec2};

use crate::games::{self, Game};
use crate::sim::Player;
use crate::stage::Stage;
use crate::stage::camera::Camera;
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::render::Canvas;
use crate::stage::theme::{GOLD, INK, MUTED, PANEL, WHITE};
use crate::stage::ui::{Layout, Ui};

#[derive(Default)]
pub struct Posters {
    /// In the order of the registry.
    games: Vec<Canvas>,
    /// The maps of the game that was last asked for, with their names.
    maps: (&'static str, Vec<(String, Canvas)>),
}

impl Posters {
    /// Takes them, unless they are there already.
    pub fn prepare(&mut self, stage: &mut Stage) {
        if self.games.first().is_some_and(|poster| !poster.is_blank()) {
            return;
        }
        let area = Rect::new(0.0, 0.0, 1200.0, 800.0);
        let posters = games::ALL.iter().map(|game| {
            let (mut scene, camera) = (game.look.poster)();
            stage.renderer.photograph(&mut scene, Camera { area, ..camera })
        });
        self.games = posters.collect();
    }

    pub fn of(&self, game: &Game) -> Option<&Canvas> {
        self.games.get(games::ALL.iter().position(|other| other.key == game.key)?)
    }

    /// A picture of each of a game's maps, to pick one from.
    pub fn choose_map(&mut self, stage: &mut Stage, area: Rect, game: &'static Game, map: &mut u8) {
        let Some(maps) = &game.maps else { return };
        if self.maps.0 != game.key || self.maps.1.iter().any(|(_, it)| it.is_blank()) {
            let levels = game.built_in_levels();
            let setups =
                maps.levels.clone().flat_map(|it| levels.setup(it, vec![Player::default()], 1));
            let pictures = setups.map(|setup| {
                let ((mut scene, camera), area) =
                    ((maps.picture)(&setup), Rect::new(0.0, 0.0, 480.0, 400.0));
                (
                    (game.levels.title)(&setup),
                    stage.renderer.photograph(&mut scene, Camera { area, ..camera }),
                )
            });
            self.maps = (game.key, pictures.collect());
        }
        let (ui, count) = (&mut stage.ui, self.maps.1.len());
        let rows = if area.w > 2.0 * area.h { 1 } else { 2 };
        for (index, ((name, picture), cell)) in
            (0..).zip(self.maps.1.iter().zip(area.grid(count.div_ceil(rows), rows)))
        {
            let (response, mut inside) = (ui.interact(name, cell, true), cell.inset(3.0));
            ui.paint.fill(cell, 14.0, PANEL);
            ui.paint.label(name, inside.cut_bottom(18.0), Text::new(14.0).centred());
            ui.paint.picture(picture, inside, 11.0);
            if response.clicks > 0 {
                (*map, ui.has_clicked) = (index, true);
            }
            if *map == index {
                ui.paint.shape(Shape::new(cell, 14.0, GOLD).outlined(3.0));
                ui.tick_badge(cell);
            }
            ui.focus_ring(response, cell, 14.0);
        }
    }

    /// A card for each game. Returns the one that the player picks.
    pub fn choose(
        &self,
        ui: &mut Ui,
        area: Rect,
        selected: Option<&Game>,
    ) -> Option<&'static Game> {
        let count = games::ALL.len();
        let is_row = area.w >= 190.0 * count as f32;
        let is_list = area.w < 420.0 && area.h >= 62.0 * count as f32;
        let columns = if is_row { count } else { 2 - usize::from(is_list) };
        let rows = count.div_ceil(columns);
        let area = area.at_most(columns as f32 * 480.0, rows as f32 * 380.0);
        let mut picked = None;
        for ((game, poster), cell) in
            games::ALL.iter().zip(&self.games).zip(area.grid(columns, rows))
        {
            let is_selected = selected.is_some_and(|selected| selected.key == game.key);
            if game_card(ui, game, poster, cell.inset(3.0), is_selected) {
                picked = Some(*game);
            }
        }
        picked
    }
}

fn game_card(ui: &mut Ui, game: &Game, poster: &Canvas, card: Rect, is_selected: bool) -> bool {
    let response = ui.interact(game.title, card, true);
    ui.card(card);
    let mut inside = card.inset(7.0);
    let is_wide = card.w > 1.9 * card.h;
    let has_tagline = card.w > 250.0 || !is_wide && card.w > 180.0;
    let picture = match (is_wide, has_tagline) {
        (true, _) => inside.cut_left((inside.w * 0.48).min(inside.h * 2.0).min(inside.w - 90.0)),
        (false, true) => inside.cut_top(inside.h - 54.0),
        (false, false) => inside.cut_top(inside.h - 30.0),
    };
    ui.paint.picture(poster, picture, 16.0);
    let wraps = is_wide && inside.h >= 62.0;
    let mut words = Rect { x: inside.x + 10.0, w: inside.w - 16.0, ..inside }.at_most(
        f32::MAX,
        if !has_tagline {
            28.0
        } else if wraps {
            68.0
        } else {
            46.0
        },
    );
    ui.paint.label(game.title, words.cut_top(28.0), Text::new(22.0).color(game.color));
    let small = Text::new(14.0).color(MUTED);
    match (has_tagline, wraps) {
        (true, true) => _ = ui.paint.paragraph(game.tagline, words, small),
        (true, false) => ui.paint.label(game.tagline, words, small),
        (false, _) => {}
    }
    if is_selected {
        ui.paint.shape(Shape::new(card.inset(-1.0), 23.0, game.color).outlined(4.0));
        let badge = vec2(picture.x + 20.0, picture.y + 20.0);
        ui.paint.shape(Shape::disc(badge, 13.0, game.color));
        ui.paint.icon(&icons::TICK, badge, 17.0, INK);
    } else if response.is_hovered {
        ui.paint.shape(Shape::new(card.inset(-1.0), 23.0, WHITE.with_alpha(0.6)).outlined(3.0));
    }
    ui.focus_ring(response, card, 22.0);
    ui.has_clicked |= response.clicks > 0;
    response.clicks > 0
}
