//! A campaign's twelve levels as stops on a trail through four lands.

use std::ops::Range;

use macroquad::math::{Rect, Vec2, vec2};

use crate::games::Profile;
use crate::games::walker::campaign::{self, Progress, Record};
use crate::games::walker::view::scenery::Look;
use crate::games::walker::view::{goals, icons};
use crate::stage::paint::{Painter, Shape, Text, centred};
use crate::stage::theme::{BLUE, GOLD, INK, SLATE, TOUCH, WHITE, mix, rgb};
use crate::stage::ui::{Button, Layout, Ui};

const LANDS: usize = 4;
const STOPS: usize = 3;

/// Returns the level that is picked.
pub fn draw(
    ui: &mut Ui,
    area: Rect,
    profile: &Profile,
    levels: Range<u32>,
    current: u32,
    names: &[String],
) -> Option<u32> {
    let (progress, is_upright): (&Progress, _) = (profile.campaign.get(), area.h > area.w);
    let (columns, rows) = if is_upright { (1, LANDS) } else { (LANDS, 1) };
    let mut stops = [(Rect::default(), Rect::default()); LANDS * STOPS];
    for (index, land) in area.grid(columns, rows).enumerate() {
        let first = levels.start + (index * STOPS) as u32;
        draw_land(&mut ui.paint, land, Look::of(campaign::built_in_scenery(first)));
        let inside = land.inset(4.0);
        let cells = if is_upright { inside.grid(STOPS, 1) } else { inside.grid(1, STOPS) };
        for (place, cell) in cells.enumerate() {
            // The trail winds back through every other land.
            let place = if index % 2 == 1 { STOPS - 1 - place } else { place };
            stops[index * STOPS + place] = lay_out(cell, is_upright);
        }
    }
    for (level, pair) in levels.clone().zip(stops.windows(2)) {
        let [from, to] = [pair[0].0.center(), pair[1].0.center()];
        let (dots, color) =
            ((from.distance(to) / 11.0) as u8, if progress.is_won(level) { GOLD } else { WHITE });
        for dot in (1..dots).map(|dot| from.lerp(to, f32::from(dot) / f32::from(dots))) {
            if !pair.iter().any(|(_, caption)| caption.contains(dot)) {
                ui.paint.shape(Shape::disc(dot, 2.4, color.with_alpha(0.85)));
            }
        }
    }
    let mut picked = None;
    for ((number, level), (button, caption)) in (1..).zip(levels).zip(stops) {
        if !progress.is_open(level) {
            ui.paint.shape(Shape::disc(button.center(), button.h * 0.42, INK.with_alpha(0.85)));
            ui.paint.icon(&icons::LOCK, button.center(), 18.0, SLATE);
            continue;
        }
        let color = if level == current { GOLD } else { BLUE };
        picked = picked.or(Button::new(&number.to_string())
            .color(color)
            .round()
            .show(ui, button)
            .then_some(level));
        if profile.unfinished.contains(&campaign::slot_key(level)) {
            ui.unfinished_badge(button, number);
        }
        draw_caption(&mut ui.paint, caption, &names[level as usize], progress.record(level));
    }
    picked
}

/// A stop's button, and its caption under it or beside it.
fn lay_out(cell: Rect, is_upright: bool) -> (Rect, Rect) {
    let mut room = if is_upright {
        cell.at_most(cell.w + 8.0, TOUCH + 34.0)
    } else {
        cell.at_most(cell.w, TOUCH)
    };
    let button = if is_upright { room.cut_top(TOUCH) } else { room.cut_left(TOUCH) };
    (centred(button.center(), Vec2::splat(TOUCH)), room.at_most(room.w - 4.0, 34.0))
}

/// A sky over a few hills.
fn draw_land(paint: &mut Painter, area: Rect, look: &Look) {
    paint.shape(Shape::new(area, 14.0, rgb(look.sky[0])).fading_to(rgb(look.sky[1])));
    let mut rng = fastrand::Rng::with_seed(look.scenery as u64);
    for _ in 0..14 {
        let at =
            area.inset(8.0).point() + area.inset(8.0).size() * vec2(rng.f32(), rng.f32() * 0.7);
        paint.shape(Shape::disc(at, 1.0 + rng.f32(), rgb(look.motes.color).with_alpha(0.6)));
    }
    let ground = { area }.cut_bottom(28.0);
    for hill in 0..5 {
        let size = 16.0 + 14.0 * rng.f32();
        let at =
            vec2(area.x + 22.0 + (area.w - 44.0) * (hill as f32 + rng.f32()) / 5.0, ground.y + 2.0);
        let color = mix(rgb(look.leaves[hill % 3]), rgb(look.sky[1]), 0.45);
        paint
            .shape(Shape::new(centred(at, Vec2::splat(size)), size * 0.2, color).turned(rng.f32()));
    }
    paint.fill(ground, 14.0, mix(rgb(look.faces[4]), rgb(look.sky[1]), 0.35));
}

/// The level's name, its medals, and the strongest CPU that has been beaten there.
fn draw_caption(paint: &mut Painter, mut area: Rect, name: &str, record: Record) {
    paint.fill(area, 9.0, INK.with_alpha(0.62));
    paint.label(name, area.cut_top(17.0).at_most(area.w - 6.0, 17.0), Text::new(12.0).centred());
    let width = 45.0 + if record.strength.is_some() { 38.0 } else { 0.0 };
    let mut row = area.at_most(width, area.h - 2.0);
    paint.transcribe(format_args!("{name}: {} of 3 medals", record.medal_count()), row);
    for is_won in record.medals {
        goals::draw_medal(paint, row.cut_left(15.0).center() - Vec2::Y, 6.2, is_won);
    }
    record.strength.inspect(|it| {
        paint.label(format_args!("{it:?}"), row, Text::new(10.0).color(GOLD).right())
    });
}
