//! In a race of three or more: a progress bar for each table, and the stragglers' time.

use std::fmt::{self, Display};

use macroquad::math::Rect;

use super::info::MatchInfo;
use crate::games::cake::rules::board::Board;
use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::{Cake, race};
use crate::games::cake::solver::lower_bound;
use crate::sim::{TICKS_PER_SECOND, World};
use crate::stage::clock;
use crate::stage::paint::{Painter, Text};
use crate::stage::theme::{CORAL, GOLD, INK, MUTED, TEAL, WHITE};
use crate::stage::ui::{Layout, Ui};

const ROW: f32 = 26.0;
const PADDING: f32 = 8.0;

pub fn share_done(rules: &Cake, board: &Board) -> f32 {
    (1.0 - lower_bound(board) as f32 / lower_bound(&rules.level.board) as f32).clamp(0.0, 1.0)
}

pub fn ordinal(place: u8) -> impl Display {
    let ending = ["th", "st", "nd", "rd"].get(usize::from(place)).unwrap_or(&"th");
    fmt::from_fn(move |text| write!(text, "{place}{ending}"))
}

struct Racer {
    commands: u32,
    done: f32,
    /// Their place, once they have finished.
    finish: Option<u8>,
}

#[derive(Default)]
pub struct Standings {
    racers: Vec<Racer>,
    /// The table that is shown to someone who has none left to play.
    pub followed: usize,
    /// For how many seconds that one has been finished, or overtaken.
    stale: f32,
    area: Rect,
}

impl Standings {
    /// Takes a side of the screen, and returns the rest.
    pub fn lay_out(&mut self, mut screen: Rect, seats: u8) -> Rect {
        self.area = match screen.h > screen.w {
            true => screen.cut_bottom(f32::from(seats.div_ceil(2)) * ROW + 20.0 + PADDING),
            false => screen.cut_left((screen.w * 0.2).clamp(132.0, 220.0)),
        };
        screen
    }

    pub fn update(&mut self, rules: &Cake, world: &World, delta: f32) {
        let commands = |number| Table::of(world, number).commands;
        if !rules.tables().map(commands).eq(self.racers.iter().map(|racer| racer.commands)) {
            let racers = rules.tables().zip(race::places(world, rules)).map(|(number, place)| {
                let Table { commands, is_cleared, .. } = Table::of(world, number);
                let done = share_done(rules, &Board::read(world, number));
                Racer { commands, done, finish: is_cleared.then_some(place) }
            });
            self.racers = racers.collect();
        }
        let lead = |racer: &Racer| if racer.finish.is_some() { -1.0 } else { racer.done };
        let leader = self.racers.iter().map(lead).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        // The view stays a while, so that it does not flit between two who are level.
        match leader.filter(|&(_, done)| done > lead(&self.racers[self.followed])) {
            Some((leader, _)) if self.stale > 3.0 => (self.followed, self.stale) = (leader, 0.0),
            Some(_) => self.stale += delta,
            None => self.stale = 0.0,
        }
    }

    pub fn follow(&mut self, table: usize) {
        (self.followed, self.stale) = (table, 0.0);
    }

    pub fn has_finished(&self, table: usize) -> bool {
        self.racers.get(table).is_some_and(|racer| racer.finish.is_some())
    }

    pub fn draw(&self, ui: &mut Ui, info: &MatchInfo, world: &World) {
        ui.paint.fill(self.area.inset(-0.5), 0.0, INK);
        let is_column = self.area.h > self.area.w;
        let mut area = self.area.inset(PADDING / 2.0);
        let line = area.cut_top(if is_column { 36.0 } else { 20.0 });
        let style = Text::new(14.0).centred();
        match race::ticks_left(world).filter(|&ticks| ticks > 0) {
            Some(ticks) => {
                let seconds = ticks.div_ceil(TICKS_PER_SECOND);
                ui.paint.label(format_args!("{seconds} s to finish"), line, style.color(CORAL));
            }
            None => ui.paint.label(clock(world.tick()), line, style.color(MUTED)),
        }
        let (columns, pitch) = if is_column { (1, (area.h / 8.0).min(48.0)) } else { (2, ROW) };
        let width = area.w / columns as f32;
        for (index, racer) in self.racers.iter().enumerate() {
            let [x, y] = [(index % columns) as f32 * width, (index / columns) as f32 * pitch];
            let row = Rect::new(area.x + x + 4.0, area.y + y, width - 8.0, pitch.min(30.0) - 3.0);
            let is_mine = info.people.iter().any(|seat| seat.index() == index);
            draw_racer(&mut ui.paint, row, &info.names[index], racer, is_mine);
        }
    }
}

fn draw_racer(paint: &mut Painter, mut row: Rect, name: &str, racer: &Racer, is_mine: bool) {
    let track = row.cut_bottom(5.0);
    paint.fill(track, 2.5, WHITE.with_alpha(0.2));
    let color = if racer.finish.is_some() { GOLD } else { TEAL };
    paint.fill(Rect { w: track.w * racer.done, ..track }, 2.5, color);
    if let Some(place) = racer.finish {
        paint.label(ordinal(place), row.cut_right(24.0), Text::new(13.0).color(GOLD).right());
    }
    paint.label(name, row, Text::new(14.0).color(if is_mine { WHITE } else { MUTED }));
}
