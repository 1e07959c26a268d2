//! The levels of a player's own file: pick one, and how to play it.

use std::rc::Rc;

use macroquad::math::{Rect, vec2};

use super::Files;
use super::notes::Notes;
use crate::app::screens::chrome::Page;
use crate::app::screens::hosting::Hosting;
use crate::app::screens::local::LocalMatch;
use crate::app::screens::seats::Seats;
use crate::app::screens::{Next, Screen};
use crate::app::window::App;
use crate::app::{self, Failure, Games};
use crate::games::level_reader::Findings;
use crate::games::{Game, Inspected, Levels};
use crate::session::Runner;
use crate::sim::{Difficulty, MAX_SEATS, Player, Setup};
use crate::stage::paint::{Shape, Text, icons};
use crate::stage::theme::{CORAL, GAP, INK, TEAL, TOUCH, WHITE};
use crate::stage::ui::{Button, Layout, Ui};

const WIDTH: f32 = 760.0;
const MOST_ROWS: usize = 6;
const ROW: f32 = TOUCH + GAP;
const PLAY_HEIGHT: f32 = 50.0;

struct OwnFile {
    name: String,
    levels: Rc<Levels>,
    labels: Vec<String>,
    has_names: bool,
    findings: Findings,
}

/// A file with one of its levels picked.
#[derive(Clone)]
pub struct OwnLevel {
    file: Rc<OwnFile>,
    index: usize,
}

impl OwnLevel {
    pub(super) fn first(name: String, Inspected { levels, findings, .. }: Inspected) -> Self {
        let names: Vec<_> = (0..levels.count()).map(|index| levels.name(index)).collect();
        let has_names = names.iter().any(Option::is_some);
        let label = |(number, name): (u32, Option<String>)| match name {
            Some(name) => format!("{number}. {name}"),
            None => number.to_string(),
        };
        let labels = (1..).zip(names).map(label).collect();
        let file = OwnFile { name, levels: Rc::new(levels), labels, has_names, findings };
        Self { file: Rc::new(file), index: 0 }
    }

    pub fn game(&self) -> &'static Game {
        self.file.levels.game()
    }

    /// The ways that two can play it, if there are several.
    pub fn modes(&self) -> Vec<&'static str> {
        self.game().level_modes.iter().map(|&(name, _)| name).collect()
    }

    pub fn back(self) -> Next {
        Next::to(self)
    }

    /// Also makes the file the source of the levels that follow.
    pub fn setup(
        &self,
        app: &mut App,
        players: Vec<Player>,
        mode: usize,
    ) -> Result<Setup, Failure> {
        let mut setup = self.file.levels.setup(self.index as u32, players, app::fresh_seed())?;
        if let Some((_, options)) = self.game().level_modes.get(mode) {
            setup.options.extend(options.iter().map(|&(key, value)| (key.to_owned(), value)));
        }
        app.levels = Some(Rc::clone(&self.file.levels));
        Ok(setup)
    }

    pub fn play(
        &self,
        app: &mut App,
        mut players: Vec<Player>,
        mode: usize,
    ) -> Result<LocalMatch, Failure> {
        if self.game().has_opponent {
            players.resize(MAX_SEATS, Player::cpu(Difficulty::default()));
        }
        let setup = self.setup(app, players, mode)?;
        LocalMatch::new(app, Runner::local(&Games, setup)?)
    }

    /// The page that holds the picked level. Turning it picks the first level of another.
    fn list(&mut self, ui: &mut Ui, area: Rect, columns: usize, turner: Rect) {
        let (labels, rows) = (&self.file.labels, (((area.h + GAP + 0.5) / ROW) as usize).max(1));
        let (page, per_page) = (self.index / (columns * rows), columns * rows);
        let cells = Rect { h: rows as f32 * ROW - GAP, ..area }.grid(columns, rows);
        for (index, cell) in (page * per_page..labels.len()).zip(cells) {
            let button = Button::new(&labels[index]);
            if index != self.index {
                self.index = if button.show(ui, cell) { index } else { self.index };
                continue;
            }
            button.color(self.file.levels.game().color).show(ui, cell);
            let corner = vec2(cell.right() - 5.0, cell.y + 4.0);
            ui.paint.shape(Shape::disc(corner, 9.0, WHITE));
            ui.paint.icon(&icons::TICK, corner, 12.0, INK);
        }
        let turned = ui.pager(turner, page, labels.len().div_ceil(per_page));
        if turned != page {
            self.index = turned * per_page;
        }
    }
}

impl Screen for OwnLevel {
    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (ui, file, game) = (&mut app.stage.ui, Rc::clone(&self.file), self.game());
        let (count, is_narrow) = (file.labels.len(), ui.screen.w < 560.0);
        let columns = match (file.has_names, is_narrow) {
            (true, true) => 1,
            (true, false) => 3,
            (false, true) => 5,
            (false, false) => 10,
        };
        let ways_height = if is_narrow { 2.0 * PLAY_HEIGHT + GAP } else { PLAY_HEIGHT };
        let rows = count.div_ceil(columns).min(MOST_ROWS) + 1;
        let mut page =
            Page::begin(ui, &file.name, vec2(WIDTH, rows as f32 * ROW + GAP + ways_height));

        let mut ways = page.body.cut_bottom(ways_height);
        page.body.cut_bottom(GAP);
        let [solo, two, host] = if is_narrow {
            let [two, host] = ways.cut_bottom(PLAY_HEIGHT).columns();
            [ways.cut_top(PLAY_HEIGHT), two, host]
        } else {
            ways.columns()
        };
        let solo = Button::new("Solo").icon(&icons::PLAY).primary().show(ui, solo);
        let two = Button::new("Two players").icon(&icons::PEOPLE).color(CORAL).show(ui, two);
        let host = Button::new("Host").icon(&icons::BEACON).color(TEAL).show(ui, host);

        let mut bar = page.body.cut_top(TOUCH);
        page.body.cut_top(GAP);
        let has_pages = count > columns * ((page.body.h + GAP + 0.5) / ROW) as usize;
        let turner = bar
            .cut_right(if has_pages { Ui::PAGER_WIDTH + GAP } else { 0.0 })
            .cut_right(Ui::PAGER_WIDTH);
        self.list(ui, page.body, columns, turner);
        let warnings = file.findings.warnings.len();
        let wants_warnings = warnings > 0 && {
            let place = bar.cut_right(bar.w.min(140.0));
            Button::new(&counted(warnings, "warning")).show(ui, place)
        };
        if bar.w > 100.0 {
            let summary = format!("{}, {}", game.title, counted(count, "level"));
            ui.paint.label(summary, bar.inset(4.0), Text::new(18.0).color(game.color));
        }

        match (page.end(ui), wants_warnings) {
            (true, _) => Some(Next::to(Files::default())),
            (_, true) => Some(Next::to(
                Notes::of(file.name.clone(), &file.findings).leading_back_to(self.clone()),
            )),
            _ if solo => Some(Next::trying(self.play(app, vec![Player::default()], 0))),
            _ if two => Some(Next::to(Seats::with_level(self.clone()))),
            _ => host.then(|| Next::to(Hosting::with_level(self.clone()))),
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
