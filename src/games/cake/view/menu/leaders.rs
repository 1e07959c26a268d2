//! The page of leaderboards: this device's, and the shared one.

use macroquad::math::{Rect, vec2};

use super::rows::{NOTE, row};
use super::shared::SharedBoard;
use crate::games::Play;
use crate::games::cake::progress::{self, LEVELS, Leader, Origin};
use crate::games::cake::view::info::MatchInfo;
use crate::games::cake::view::symbols::BULB;
use crate::stage::clock;
use crate::stage::paint::{Shape, Text};
use crate::stage::theme::{GOLD, MUTED, WHITE};
use crate::stage::ui::{Layout, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Level,
    Overall,
    Shared,
}

pub struct LeadersPage {
    pub scope: Scope,
    pub shared: SharedBoard,
}

impl LeadersPage {
    pub fn draw(&mut self, ui: &mut Ui, info: &MatchInfo, play: &mut Play, mut body: Rect) {
        let title = info.title().to_string();
        let scopes =
            [(&*title, Scope::Level), ("Overall", Scope::Overall), ("Shared", Scope::Shared)];
        ui.choice(row(&mut body), &scopes, &mut self.scope);
        let leaders = match self.scope {
            Scope::Level => progress::leaders(play.profile, [info.origin].into_iter()),
            Scope::Overall => progress::leaders(play.profile, (0..LEVELS).map(Origin::Campaign)),
            Scope::Shared => return self.shared.draw(ui, info, play, body),
        };
        draw_table(ui, leaders, self.scope == Scope::Overall, body);
    }
}

fn draw_table(ui: &mut Ui, leaders: Vec<Leader>, is_overall: bool, mut body: Rect) {
    let mut footer = body.cut_bottom(22.0);
    if leaders.iter().any(|leader| leader.run.is_hinted) {
        ui.paint.icon(&BULB, footer.cut_left(26.0).center(), 15.0, GOLD);
        ui.paint.label("won with hints", footer, NOTE);
    }
    let line = |ui: &mut Ui, mut area: Rect, cells: [&str; 4], style: Text| {
        area = area.inset(8.0);
        for (text, width) in cells[1..].iter().rev().zip([58.0, 68.0, 50.0]) {
            ui.paint.label(text, area.cut_right(width), style.right());
        }
        let mark = area.cut_right(18.0);
        ui.paint.label(cells[0], area, style);
        mark
    };
    let counted = if is_overall { "Levels" } else { "Moves" };
    line(
        ui,
        body.cut_top(26.0),
        ["On this device", counted, "Over par", "Time"],
        Text::new(13.0).color(MUTED),
    );
    if leaders.is_empty() {
        ui.paint.label("No wins yet", body.cut_top(80.0), NOTE.centred());
    }
    for (place, Leader { name, levels, run }) in (1..=(body.h / 36.0) as u32).zip(leaders) {
        let area = body.cut_top(36.0).cut_top(33.0);
        ui.paint.shape(Shape::new(area, 10.0, WHITE.with_alpha(0.08)));
        let (name, count) =
            (format!("{place}. {name}"), if is_overall { levels } else { run.moves });
        let cells =
            [name, count.to_string(), format!("+{}", run.over_par()), clock(run.ticks).to_string()];
        let style = Text::new(16.0).color(if place == 1 { GOLD } else { WHITE });
        let mark = line(ui, area, cells.each_ref().map(String::as_str), style);
        if run.is_hinted {
            ui.paint.icon(&BULB, mark.center() + vec2(2.0, 0.0), 15.0, GOLD);
            ui.paint.transcribe("Hinted", mark);
        }
    }
}
