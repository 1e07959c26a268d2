//! Who plays on from the tick that is shown.

use crate::app::App;
use crate::app::screens::chrome::PADDING;
use crate::app::screens::seats::choose_players;
use crate::sim::{Difficulty, Player, Seat, Setup};
use crate::stage::clock;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{GAP, MARGIN, MUTED, TOUCH};
use crate::stage::ui::{Button, Layout};

pub struct Takeover {
    setup: Setup,
    is_cpu: Vec<bool>,
    strength: Difficulty,
}

pub enum Answer {
    Play(Setup),
    Cancel,
}

impl Takeover {
    /// It offers the first seat that a person had, against the CPU.
    pub fn new(setup: &Setup) -> Self {
        let mine = setup.players.iter().position(|player| player.cpu.is_none()).unwrap_or(0);
        Self {
            setup: setup.clone(),
            is_cpu: setup.seats().map(|seat| seat.index() != mine).collect(),
            strength: setup.players.iter().find_map(|player| player.cpu).unwrap_or_default(),
        }
    }

    pub fn draw(&mut self, app: &mut App, tick: u32) -> Option<Answer> {
        let ui = &mut app.stage.ui;
        ui.scrim();
        let count = self.is_cpu.len().min(2) + 2;
        let height = 40.0 + count as f32 * (TOUCH + 4.0 + GAP) + 2.0 * PADDING;
        let card = ui.screen.inset(MARGIN).at_most(460.0, height);
        ui.card(card);
        let mut body = card.inset(PADDING);
        let title = format_args!("Take over from {}", clock(tick));
        ui.paint.label(title, body.cut_top(40.0), Text::new(24.0).centred());
        body.cut_top(GAP);

        let rows: Vec<_> = body.grid(1, count).collect();
        let [cancel, start] = rows[count - 1].columns();
        let wants_start = Button::new("Play on").icon(&icons::PLAY).primary().show(ui, start);
        choose_players(ui, [rows[0], rows[1]], &mut self.is_cpu, |seat| {
            self.setup.name(Seat::ALL[seat])
        });
        if self.is_cpu.contains(&true) {
            ui.choice(rows[count - 2], &Difficulty::NAMED, &mut self.strength);
        } else {
            let note = "It counts towards no record.";
            ui.paint.label(note, rows[count - 2], Text::new(16.0).color(MUTED).centred());
        }
        if Button::new("Cancel").show(ui, cancel) {
            return Some(Answer::Cancel);
        }
        let player =
            |&is_cpu: &bool| if is_cpu { Player::cpu(self.strength) } else { Player::default() };
        let players = self.is_cpu.iter().map(player).collect();
        wants_start.then(|| {
            Answer::Play(Setup { players, tick_limit: None, ..self.setup.clone() }.for_practice())
        })
    }
}
