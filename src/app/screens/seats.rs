//! Who takes the two seats at this machine.

use macroquad::math::vec2;

use super::chrome::Page;
use super::screen::{Next, Screen, Subject};
use crate::app::App;
use crate::sim::{Difficulty, Player};
use crate::stage::paint::{Text, centred, icons};
use crate::stage::theme::{GAP, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

pub struct Seats {
    subject: Subject,
    is_cpu: [bool; 2],
    strength: Difficulty,
    /// An index into the subject's modes.
    mode: usize,
    /// Whether these choices lead back to an unfinished game, once that has been looked up.
    resumes: Option<bool>,
}

impl Seats {
    pub fn new(subject: Subject) -> Self {
        Self { subject, is_cpu: [false; 2], strength: Difficulty::Normal, mode: 0, resumes: None }
    }

    fn players(&self, app: &App) -> Vec<Player> {
        let player = |is_cpu| if is_cpu { Player::cpu(self.strength) } else { Player::default() };
        app.progress.with_my_name(self.is_cpu.map(player).to_vec())
    }
}

impl Screen for Seats {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let modes = self.subject.modes();
        let resumes = self.resumes.unwrap_or_else(|| {
            let setup = self.subject.setup(app, self.players(app), modes.get(self.mode).copied());
            setup.is_ok_and(|setup| app.progress.has_unfinished(&setup))
        });
        let (ui, before) = (&mut app.stage.ui, (self.is_cpu, self.strength, self.mode));
        let has_modes = !modes.is_empty();
        let rows = 4.0 + f32::from(has_modes);
        let mut page =
            Page::begin(ui, self.subject.game.title, vec2(440.0, rows * (TOUCH + 4.0 + GAP) - GAP));
        // A low screen takes from the gaps, and not from the buttons.
        let cells = page.body.grid(1, rows as usize);
        let mut rows = cells.map(|cell| centred(cell.center(), vec2(cell.w, cell.h.max(TOUCH))));
        let [first, second, last] = [(); 3].map(|()| rows.next().unwrap_or_default());
        let start = page.body.cut_bottom(first.h);
        let wants_start = Button::new(if resumes { "Resume" } else { "Start" })
            .known_as("Start")
            .icon(&icons::PLAY)
            .primary()
            .show(ui, start);
        if let Some(row) = rows.next().filter(|_| has_modes) {
            let modes: Vec<_> = modes.iter().map(|mode| mode.name).zip(0..).collect();
            ui.choice(row, &modes, &mut self.mode);
        }
        for ((name, mut row), is_cpu) in
            [("Player 1", first), ("Player 2", second)].into_iter().zip(&mut self.is_cpu)
        {
            ui.paint.label(name, row.cut_left(84.0), Text::new(18.0));
            ui.choice(row, &[("Person", false), ("CPU", true)], is_cpu);
        }
        if self.is_cpu.contains(&true) {
            ui.choice(last, &Difficulty::NAMED, &mut self.strength);
        } else {
            ui.paint.label(
                "Two people share this screen.",
                last,
                Text::new(16.0).color(MUTED).centred(),
            );
        }
        self.resumes = (before == (self.is_cpu, self.strength, self.mode)).then_some(resumes);
        if page.end(ui) {
            return Some(Next::Back);
        }
        let mode = modes.get(self.mode).copied();
        wants_start.then(|| Next::Replace(self.subject.start(app, self.players(app), mode)))
    }
}
