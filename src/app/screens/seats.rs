//! Who takes the seats at this machine.

use macroquad::math::{Rect, vec2};

use super::chrome::{self, Page};
use super::screen::{Next, Screen, Subject};
use crate::app::{App, Failure};
use crate::games::Mode;
use crate::sim::{Difficulty, Player, Setup};
use crate::stage::paint::{Text, centred, icons};
use crate::stage::theme::{GAP, GOLD, MUTED, SLATE, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

/// As many as can share one screen.
const MAX_PLAYERS: u8 = 4;
const MAP_ROW: f32 = 104.0;

#[derive(Clone, PartialEq)]
struct Choices {
    is_cpu: Vec<bool>,
    strength: Difficulty,
    /// An index into the subject's modes.
    mode: usize,
    map: u8,
    is_drafted: bool,
}

pub struct Seats {
    subject: Subject,
    choices: Choices,
    /// Whether these choices lead back to an unfinished game, once that has been looked up.
    resumes: Option<bool>,
}

impl Seats {
    pub fn new(subject: Subject) -> Self {
        let own = subject.own_level.as_ref().and_then(|(levels, index)| {
            let key = subject.game.mode_of(&levels.setup(*index, Vec::new(), 0).ok()?).key;
            subject.modes().iter().position(|mode| mode.key == key)
        });
        let mode = own.unwrap_or(0);
        Self {
            subject,
            choices: Choices {
                is_cpu: vec![false; 2],
                strength: Difficulty::Normal,
                mode,
                map: 0,
                is_drafted: false,
            },
            resumes: None,
        }
    }

    fn has_maps(&self) -> bool {
        self.subject.game.maps.is_some() && self.subject.own_level.is_none()
    }

    fn setup(&self, app: &App) -> Result<Setup, Failure> {
        let Choices { mode, map, is_drafted, .. } = self.choices;
        let mode = self.subject.modes().get(mode).copied();
        let mut setup = self.subject.setup(app, self.players(app), mode)?;
        if self.has_maps() {
            self.subject.game.put_on_map(&mut setup, map, is_drafted);
        }
        Ok(setup)
    }

    fn players(&self, app: &App) -> Vec<Player> {
        let player =
            |&is_cpu| if is_cpu { Player::cpu(self.choices.strength) } else { Player::default() };
        app.progress.with_my_name(self.choices.is_cpu.iter().map(player).collect())
    }
}

/// Person or CPU for each seat, in two rows. More than two seats get a button each.
pub fn choose_players(
    ui: &mut Ui,
    rows: [Rect; 2],
    is_cpu: &mut [bool],
    name: impl Fn(usize) -> String,
) {
    let count = is_cpu.len();
    let cells = rows.into_iter().flat_map(|row| row.grid(count.div_ceil(2), 1));
    for (index, (mut cell, is_cpu)) in cells.zip(is_cpu).enumerate() {
        if count <= 2 {
            ui.paint.label(name(index), cell.cut_left(92.0).cut_left(86.0), Text::new(18.0));
            ui.choice(cell, &[("Person", false), ("CPU", true)], is_cpu);
        } else {
            let (who, color) = if *is_cpu { ("CPU", SLATE) } else { ("Person", GOLD) };
            *is_cpu ^= Button::new(&format!("{}: {who}", index + 1))
                .known_as("seat")
                .color(color)
                .show(ui, cell);
        }
    }
}

/// By their pictures, where their names alone would not fit.
fn choose_mode(ui: &mut Ui, row: Rect, modes: &[&Mode], chosen: &mut usize) {
    if modes.len() <= 4 {
        ui.choice(row, &Vec::from_iter(modes.iter().map(|mode| mode.name).zip(0..)), chosen);
        return;
    }
    for (index, (mode, cell)) in modes.iter().zip(row.grid(modes.len(), 1)).enumerate() {
        let (button, is_chosen) =
            (Button::symbol(mode.name, mode.picture).captioned(), index == *chosen);
        let button = if is_chosen { button.primary() } else { button };
        if button.show(ui, cell) {
            *chosen = index;
        }
        if is_chosen {
            ui.tick_badge(cell);
        }
    }
}

impl Screen for Seats {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (modes, before) = (self.subject.modes(), self.choices.clone());
        let is_kept = || self.setup(app).is_ok_and(|setup| app.progress.has_unfinished(&setup));
        let (resumes, has_maps) = (self.resumes.unwrap_or_else(is_kept), self.has_maps());
        let Choices { is_cpu, strength, mode, map, is_drafted } = &mut self.choices;
        let (rows, is_portrait) = (4.0 + f32::from(modes.len() > 1), app.stage.ui.is_portrait());
        let for_maps = if is_portrait { vec2(0.0, MAP_ROW) } else { vec2(330.0, 0.0) };
        let size = vec2(440.0, rows * (TOUCH + 4.0 + GAP) - GAP) + for_maps * f32::from(has_maps);
        let mut page = Page::begin(&mut app.stage.ui, self.subject.game.title, size);
        if has_maps {
            let area = match is_portrait {
                true => page.body.cut_top(MAP_ROW).cut_top(MAP_ROW - GAP),
                false => {
                    let width = (page.body.w * 0.43).min(page.body.w - 340.0);
                    page.body.cut_left(width).cut_left(width - GAP)
                }
            };
            app.posters.choose_map(&mut app.stage, area, self.subject.game, map);
        }
        let ui = &mut app.stage.ui;
        // A low screen takes from the gaps, and not from the buttons.
        let cells = page.body.grid(1, rows as usize);
        let mut rows = cells.map(|cell| centred(cell.center(), vec2(cell.w, cell.h.max(TOUCH))));
        let [first, second, last] = [(); 3].map(|()| rows.next().unwrap_or_default());
        let mut start = page.body.cut_bottom(first.h);
        let counts = modes.get(*mode).copied().unwrap_or(&self.subject.game.modes[0]).seats;
        let more =
            counts.iter().find(|&&count| count <= MAX_PLAYERS && usize::from(count) > is_cpu.len());
        let count = (counts.len() > 1).then(|| start.cut_left(140.0 + GAP).cut_left(140.0));
        let wants_start = Button::new(if resumes { "Resume" } else { "Start" })
            .known_as("Start")
            .icon(&icons::PLAY)
            .primary()
            .show(ui, start);
        let (label, icon) = if more.is_some() {
            ("More players", &icons::PLUS)
        } else {
            ("Just two", &icons::MINUS)
        };
        if count.is_some_and(|area| Button::new(label).known_as("count").icon(icon).show(ui, area))
        {
            is_cpu.resize(more.map_or(2, |&count| count.into()), false);
        }
        if let Some(mut row) = rows.next().filter(|_| modes.len() > 1) {
            if has_maps {
                chrome::draft_button(ui, row.cut_right(84.0 + GAP).cut_right(84.0), is_drafted);
            }
            choose_mode(ui, row, &modes, mode);
        }
        choose_players(ui, [first, second], is_cpu, |index| format!("Player {}", index + 1));
        let note = |size| Text::new(size).color(MUTED).centred();
        if is_cpu.contains(&true) {
            ui.choice(last, &Difficulty::NAMED, strength);
        } else if is_cpu.len() == 2 {
            ui.paint.label("Two people share this screen.", last, note(16.0));
        } else {
            let mut lines = last.at_most(last.w, 40.0);
            ui.paint.label("Press a seat to give it to the CPU.", lines.cut_top(20.0), note(14.0));
            ui.paint.label("To play at once, players 3 and 4 need gamepads.", lines, note(14.0));
        }
        self.resumes = (before == self.choices).then_some(resumes);
        if page.end(ui) {
            return Some(Next::Back);
        }
        let setup = wants_start.then(|| self.setup(app))?;
        Some(Next::Replace(self.subject.start(app, setup)))
    }
}
