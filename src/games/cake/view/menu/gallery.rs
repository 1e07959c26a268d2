//! The desserts that finished chapters have unlocked.

use std::collections::BTreeMap;

use macroquad::math::{Rect, Vec3, vec2, vec3};

use crate::games::cake::progress::{CHAPTER_LEVELS, Progress};
use crate::games::cake::rules::board::Kind;
use crate::games::cake::view::desserts::DESSERTS;
use crate::games::cake::view::scene::TableScene;
use crate::games::cake::view::symbols::LOCK;
use crate::stage::Stage;
use crate::stage::camera::Camera;
use crate::stage::paint::{Painter, Text};
use crate::stage::render::{Canvas, Renderer};
use crate::stage::theme::{INK, MUTED, WHITE};
use crate::stage::ui::Layout;

/// Pictures of whole cakes, taken when they are first wanted.
#[derive(Default)]
pub struct Photos {
    studio: Option<TableScene>,
    taken: BTreeMap<Kind, Canvas>,
    /// One a frame is enough.
    pub has_just_taken_one: bool,
}

impl Photos {
    pub fn of(&mut self, renderer: &mut Renderer, kind: Kind) -> Option<&Canvas> {
        if !self.taken.contains_key(&kind) && !std::mem::replace(&mut self.has_just_taken_one, true)
        {
            let studio = self.studio.get_or_insert_with(TableScene::new);
            studio.begin(2.5);
            studio.add_plate(Vec3::ZERO);
            studio.add_whole_cake(kind, Vec3::ZERO, 0.3, 1.0, 0.0);
            let camera = Camera::new(
                vec3(0.0, 4.4, 5.2),
                Vec3::Y * 0.25,
                23.0,
                Rect::new(0.0, 0.0, 480.0, 400.0),
            );
            self.taken.insert(kind, renderer.photograph(&mut studio.scene, camera));
        }
        self.taken.get(&kind)
    }
}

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
        paint.label(dessert.name, cell.cut_top(20.0).inset(-2.0), Text::new(13.0).centred());
        paint.label(dessert.cuisine, cell.cut_top(14.0), Text::new(12.0).color(MUTED).centred());
    }
}
