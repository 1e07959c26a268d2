//! The list of goals that is always in view, and the medals that they earn.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::marks::HEALTH;
use super::{icons, words};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::goals::{MAX_GOALS, Status};
use crate::stage::paint::icons::{CROSS, TICK};
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{CORAL, GOLD, INK, MUTED, WHITE, mix};
use crate::stage::ui::{Layout, Ui};

/// A gold disc with a star, or its empty place.
pub fn draw_medal(paint: &mut Painter, centre: Vec2, radius: f32, is_won: bool) {
    if !is_won {
        paint.shape(Shape::disc(centre, radius, INK.with_alpha(0.55)));
        return paint.shape(Shape::disc(centre, radius, WHITE.with_alpha(0.4)).outlined(1.2));
    }
    paint.shape(Shape::disc(centre + vec2(0.0, radius * 0.12), radius, mix(GOLD, INK, 0.5)));
    paint.shape(Shape::disc(centre, radius, mix(GOLD, WHITE, 0.45)).fading_to(GOLD));
    paint.icon(&icons::STAR, centre, radius * 1.35, mix(GOLD, INK, 0.5));
}

/// `expected` is the board at the end of the round, if that is known. A goal that would change by
/// then shows it.
pub fn draw_list(ui: &mut Ui, area: Rect, board: &Board, expected: Option<&Board>) {
    ui.panel(area);
    let mut rows = centred(area.center(), area.size() - vec2(16.0, 8.0));
    let height = rows.h / MAX_GOALS as f32;
    for index in 0..board.script.goals.len() {
        let (mut row, status) = (rows.cut_top(height), board.status(index));
        let mark = row.cut_left(18.0).cut_left(14.0).center();
        let coming = expected.map_or(status, |end| end.status(index));
        let color: Color = match (status, coming) {
            (Status::Met, _) | (Status::Open, Status::Met) => HEALTH,
            (Status::Failed, _) | (Status::Open, Status::Failed) => CORAL,
            _ if index == 0 => GOLD,
            _ => MUTED,
        };
        match status {
            Status::Met => ui.paint.icon(&TICK, mark, 12.0, color),
            Status::Failed => ui.paint.icon(&CROSS, mark, 11.0, color),
            Status::Open if coming == Status::Failed => {
                ui.paint.label(
                    "!",
                    centred(mark, Vec2::splat(14.0)),
                    Text::new(15.0).color(color).centred(),
                );
            }
            Status::Open if index == 0 => ui.paint.icon(&icons::STAR, mark, 13.0, color),
            Status::Open => ui.paint.shape(Shape::disc(mark, 4.5, color).outlined(1.5)),
        }
        let style = Text::new(13.0).color(color);
        if let Some((count, needed)) = board.tally(index) {
            ui.paint.label(
                format_args!("{}/{needed}", count.min(needed)),
                row.cut_right(26.0),
                style.right(),
            );
        }
        ui.paint.label(words::goal(board, index), row, style);
    }
}
