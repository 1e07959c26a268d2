//! The pictures of the games and of their maps, and the cards that show them.

use macroquad::math::{Rect, vec2};

use crate::games::{self, Completion, Game};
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

    /// A card for each game, with its entry of `completions`. Returns the one that the player picks.
    pub fn choose(
        &self,
        ui: &mut Ui,
        area: Rect,
        selected: &Game,
        completions: &[Option<Completion>],
    ) -> Option<&'static Game> {
        let count = games::ALL.len();
        let is_row = area.w >= count as f32 * if area.h < 180.0 { 140.0 } else { 190.0 };
        let is_list = area.w < 420.0 && area.h >= 62.0 * count as f32;
        let columns = if is_row { count } else { 2 - usize::from(is_list) };
        let rows = count.div_ceil(columns);
        let area = area.at_most(columns as f32 * 480.0, rows as f32 * 380.0);
        let mut picked = None;
        for (((game, poster), completion), cell) in
            games::ALL.iter().zip(&self.games).zip(completions).zip(area.grid(columns, rows))
        {
            let is_selected = selected.key == game.key;
            if game_card(ui, game, poster, cell.inset(3.0), is_selected, completion.as_ref()) {
                picked = Some(*game);
            }
        }
        picked
    }
}

/// A bar along the foot of the picture, and the numbers in `words`.
fn show_completion(ui: &mut Ui, game: &Game, done: &Completion, picture: Rect, words: Rect) {
    let Completion { won, levels, prizes, prize } = *done;
    let track = picture.inset(7.0).cut_bottom(9.0);
    ui.paint.fill(track, 4.5, PANEL);
    let bar = track.inset(2.0);
    let width = (bar.w * won as f32 / levels as f32).max(bar.h);
    ui.paint.fill(Rect { w: width, ..bar }, 2.5, game.color);
    let (plural, style) = (if prizes == 1 { "" } else { "s" }, Text::new(14.0).color(MUTED));
    let mut text = format!("{won} of {levels} levels · {prizes} {prize}{plural}");
    if ui.paint.text_width(&text, 13.0) > words.w {
        text = format!("{won}/{levels} · {prizes} {prize}{plural}");
    }
    if words.h > 1.0 {
        ui.paint.label(text, words, style);
    }
}

fn game_card(
    ui: &mut Ui,
    game: &Game,
    poster: &Canvas,
    card: Rect,
    is_selected: bool,
    completion: Option<&Completion>,
) -> bool {
    let response = ui.interact(game.title, card, true);
    ui.card(card);
    let mut inside = card.inset(7.0);
    let (is_wide, is_small) = (card.w > 1.9 * card.h && card.w > 250.0, card.h < 130.0);
    // A low card keeps its picture, whose bar still shows the progress.
    let shows_numbers = completion.is_some() && (is_wide || card.h >= 100.0);
    let has_note = shows_numbers || card.w > 180.0 && (is_wide || !is_small);
    let wraps = is_wide && inside.h >= 62.0 && completion.is_none();
    let (title_height, title_size) = if is_small && !is_wide { (21.0, 18.0) } else { (28.0, 22.0) };
    let note_height = if wraps { 40.0 } else { 16.0 * f32::from(has_note) };
    let picture = match is_wide {
        true => inside.cut_left((inside.w * 0.48).min(inside.h * 2.0).min(inside.w - 150.0)),
        false => {
            inside.cut_top(inside.h - title_height - note_height - if is_small { 0.0 } else { 8.0 })
        }
    };
    ui.paint.picture(poster, picture, 16.0);
    let indent = if card.w > 180.0 { 10.0 } else { 4.0 };
    let words = Rect { x: inside.x + indent, w: inside.w - indent - 2.0, ..inside };
    let mut words = words.at_most(f32::MAX, title_height + note_height);
    ui.paint.label(
        game.title,
        words.cut_top(title_height),
        Text::new(title_size).color(game.color),
    );
    let small = Text::new(14.0).color(MUTED);
    match completion {
        Some(completion) => show_completion(ui, game, completion, picture, words),
        None if wraps => _ = ui.paint.paragraph(game.tagline, words, small),
        None if has_note => ui.paint.label(game.tagline, words, small),
        None => {}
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
