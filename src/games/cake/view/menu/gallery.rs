//! The desserts that finished chapters have unlocked.

use macroquad::math::{Rect, vec2};

use crate::games::cake::progress::{CHAPTER_LEVELS, Progress};
use crate::games::cake::view::desserts::DESSERTS;
use crate::games::cake::view::photos::Photos;
use crate::games::cake::view::symbols::LOCK;
use crate::stage::Stage;
use crate::stage::paint::{Painter, Text};
use crate::stage::render::Canvas;
use crate::stage::theme::{INK, MUTED, WHITE};
use crate::stage::ui::Layout;

/// A chapter's dessert, veiled until all of its levels are won.
pub fn picture(
    paint: &mut Painter,
    photo: Option<&Canvas>,
    progress: &Progress,
    chapter: u32,
    area: Rect,
) {
    photo.inspect(|photo| paint.picture(photo, area, 14.0));
    if !progress.has_dessert(chapter) {
        paint.fill(area, 14.0, INK.with_alpha(0.62));
        paint.icon(&LOCK, area.center() - vec2(0.0, 10.0), 24.0, WHITE);
        let count = format_args!("{} of {CHAPTER_LEVELS}", progress.levels_won_in(chapter));
        paint.label(count, area.offset(vec2(0.0, 14.0)), Text::new(14.0).centred());
    }
}

pub fn draw(stage: &mut Stage, progress: &Progress, photos: &mut Photos, body: Rect) {
    let cells = if body.w > body.h { body.grid(6, 2) } else { body.grid(3, 4) };
    for ((kind, dessert), mut cell) in (0..).zip(&DESSERTS).zip(cells) {
        let (paint, photo) = (&mut stage.ui.paint, photos.of(&mut stage.renderer, kind));
        picture(paint, photo, progress, kind.into(), cell.cut_top((cell.h - 34.0).min(cell.w)));
        let must_wrap = paint.text_width(dessert.name, 13.0) > cell.w + 4.0 && cell.h >= 46.0;
        let style = Text::new(13.0).centred();
        match dessert.name.rsplit_once(' ').filter(|_| must_wrap) {
            Some((start, end)) => {
                [start, end]
                    .into_iter()
                    .for_each(|it| paint.label(it, cell.cut_top(16.0).inset(-2.0), style));
            }
            None => paint.label(dessert.name, cell.cut_top(20.0).inset(-2.0), style),
        }
        paint.label(dessert.cuisine, cell.cut_top(14.0), Text::new(12.0).color(MUTED).centred());
    }
}
