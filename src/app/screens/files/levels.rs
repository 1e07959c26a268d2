//! The levels of a player's own file: pick one, and how to play it.

use std::collections::BTreeMap;

use macroquad::math::{Rect, vec2};

use crate::app::screens::chrome::Page;
use crate::app::screens::screen::{Next, Route, Screen, Subject};
use crate::app::{App, Progress};
use crate::games::level_reader::Findings;
use crate::games::{Inspected, Levels, Party};
use crate::sim::Player;
use crate::stage::paint::{Text, icons};
use crate::stage::theme::{CORAL, GAP, TEAL, TOUCH};
use crate::stage::ui::{Button, Layout, Ui};

const WIDTH: f32 = 760.0;
const MOST_ROWS: usize = 6;
const ROW: f32 = TOUCH + GAP;
const PLAY_HEIGHT: f32 = 50.0;

pub struct OwnLevels {
    levels: Levels,
    labels: Vec<String>,
    has_names: bool,
    findings: Findings,
    /// The level that is picked.
    index: usize,
    /// Whether each level has an unfinished game, for those that have been in sight.
    are_unfinished: BTreeMap<usize, bool>,
}

impl OwnLevels {
    pub fn new(Inspected { levels, findings, .. }: Inspected) -> Self {
        let names: Vec<_> = (0..levels.count()).map(|index| levels.name(index)).collect();
        let has_names = names.iter().any(Option::is_some);
        let label = |(number, name): (u32, Option<String>)| match name {
            Some(name) => format!("{number}. {name}"),
            None => number.to_string(),
        };
        let labels = (1..).zip(names).map(label).collect();
        Self { levels, labels, has_names, findings, index: 0, are_unfinished: BTreeMap::new() }
    }

    fn is_unfinished(&mut self, progress: &Progress, index: usize) -> bool {
        *self.are_unfinished.entry(index).or_insert_with(|| {
            let party = Party { players: vec![Player::default()], mode: None, seed: 0 };
            self.levels.setup_for(index as u32, party).is_ok_and(|it| progress.has_unfinished(&it))
        })
    }

    /// The page that holds the picked level. Turning it picks the first level of another.
    fn list(&mut self, ui: &mut Ui, progress: &Progress, area: Rect, columns: usize, turner: Rect) {
        let (count, rows) = (self.labels.len(), (((area.h + GAP + 0.5) / ROW) as usize).max(1));
        let (page, per_page) = (self.index / (columns * rows), columns * rows);
        let cells = Rect { h: rows as f32 * ROW - GAP, ..area }.grid(columns, rows);
        for (index, cell) in (page * per_page..count).zip(cells) {
            let (button, is_picked) = (Button::new(&self.labels[index]), index == self.index);
            if is_picked {
                button.color(self.levels.game().color).show(ui, cell);
                ui.tick_badge(cell);
            } else if button.show(ui, cell) {
                self.index = index;
            }
            if self.is_unfinished(progress, index) {
                ui.unfinished_badge(cell, &self.labels[index]);
            }
        }
        let turned = ui.pager(turner, page, count.div_ceil(per_page));
        if turned != page {
            self.index = turned * per_page;
        }
    }
}

impl Screen for OwnLevels {
    fn resume(&mut self, _: &mut App) {
        self.are_unfinished.clear();
    }

    fn frame(&mut self, app: &mut App) -> Option<Next> {
        let (ui, game) = (&mut app.stage.ui, self.levels.game());
        let file_name = self.levels.file_name().unwrap_or_default().to_owned();
        let (count, is_narrow) = (self.labels.len(), ui.screen.w < 560.0);
        let columns = match (self.has_names, is_narrow) {
            (true, true) => 1,
            (true, false) => 3,
            (false, true) => 5,
            (false, false) => 10,
        };
        let ways_height = if is_narrow { 2.0 * PLAY_HEIGHT + GAP } else { PLAY_HEIGHT };
        let rows = count.div_ceil(columns).min(MOST_ROWS) + 1;
        let mut page =
            Page::begin(ui, &file_name, vec2(WIDTH, rows as f32 * ROW + GAP + ways_height));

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
        self.list(ui, &app.progress, page.body, columns, turner);
        let warnings = self.findings.warnings.len();
        let wants_warnings = warnings > 0 && {
            let place = bar.cut_right(bar.w.min(140.0));
            Button::new(&counted(warnings, "warning")).show(ui, place)
        };
        if bar.w > 100.0 {
            let summary = format!("{}, {}", game.title, counted(count, "level"));
            ui.paint.label(summary, bar.inset(4.0), Text::new(18.0).color(game.color));
        }

        let subject = Subject { game, own_level: Some((self.levels.clone(), self.index as u32)) };
        Some(Next::Open(match page.end(ui) {
            true => return Some(Next::Back),
            _ if wants_warnings => Route::Findings { file_name, findings: self.findings.clone() },
            _ if solo => subject.start(app, subject.setup(app, vec![Player::default()], None)),
            _ if two => Route::Seats(subject),
            _ if host => Route::Hosting(subject),
            _ => return None,
        }))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
