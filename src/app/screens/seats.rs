//! Who takes the two seats at this machine.

use macroquad::math::vec2;

use super::chrome::Page;
use super::local::LocalMatch;
use super::menu::Menu;
use super::{Next, Screen};
use crate::app::window::App;
use crate::games::Game;
use crate::sim::{Difficulty, Player};
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

pub const STRENGTHS: [(&str, Difficulty); 3] =
    [("Easy", Difficulty::Easy), ("Normal", Difficulty::Normal), ("Hard", Difficulty::Hard)];

pub struct Seats {
    game: &'static Game,
    is_cpu: [bool; 2],
    strength: Difficulty,
    mode: usize,
}

impl Seats {
    pub fn new(game: &'static Game) -> Self {
        Self { game, is_cpu: [false; 2], strength: Difficulty::Normal, mode: 0 }
    }
}

impl Screen for Seats {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let ui = &mut app.stage.ui;
        let has_modes = !self.game.modes.is_empty();
        let rows = 4.0 + f32::from(has_modes);
        let mut page =
            Page::begin(ui, self.game.title, vec2(440.0, rows * (TOUCH + 4.0 + GAP) - GAP));
        let mut rows = page.body.grid(1, rows as usize);
        let [first, second, last] = [(); 3].map(|()| rows.next().unwrap_or_default());
        let start = page.body.cut_bottom(first.h);
        let wants_start = Button::new("Start").icon(&icons::PLAY).primary().show(ui, start);
        if let Some(row) = rows.next().filter(|_| has_modes) {
            let modes: Vec<_> = self.game.modes.iter().copied().zip(0..).collect();
            ui.choice(row, &modes, &mut self.mode);
        }
        for ((name, mut row), is_cpu) in
            [("Player 1", first), ("Player 2", second)].into_iter().zip(&mut self.is_cpu)
        {
            ui.paint.label(name, row.cut_left(84.0), Text::new(18.0));
            ui.choice(row, &[("Person", false), ("CPU", true)], is_cpu);
        }
        if self.is_cpu.contains(&true) {
            ui.choice(last, &STRENGTHS, &mut self.strength);
        } else {
            ui.paint.label(
                "Two people share this screen.",
                last,
                Text::new(16.0).color(MUTED).centred(),
            );
        }
        if page.end(ui) {
            return Some(Next::to(Menu));
        }
        let players = self
            .is_cpu
            .map(|is_cpu| if is_cpu { Player::cpu(self.strength) } else { Player::default() });
        wants_start
            .then(|| Next::trying(LocalMatch::usual(app, self.game, players.to_vec(), self.mode)))
    }
}
