//! Pictures of whole cakes, taken when they are first wanted.

use std::collections::BTreeMap;

use macroquad::math::{Rect, Vec3, vec3};

use super::pose::Spot;
use super::scene::TableScene;
use crate::games::cake::rules::board::{CAPACITY, Kind, PlateRules};
use crate::stage::camera::Camera;
use crate::stage::render::{Canvas, Renderer};

#[derive(Default)]
pub struct Photos {
    studio: Option<TableScene>,
    taken: BTreeMap<Kind, Canvas>,
    /// At most one is rendered in a frame.
    pub has_just_taken_one: bool,
}

impl Photos {
    pub fn of(&mut self, renderer: &mut Renderer, kind: Kind) -> Option<&Canvas> {
        self.taken.retain(|_, photo| !photo.is_blank());
        if !self.taken.contains_key(&kind) && !std::mem::replace(&mut self.has_just_taken_one, true)
        {
            let studio = self.studio.get_or_insert_with(|| TableScene::new(0, CAPACITY));
            studio.begin(2.5);
            studio.add_plate(Spot::at(Vec3::ZERO), PlateRules::plain(CAPACITY));
            studio.add_whole_cake(kind, Spot::at(Vec3::ZERO), 0.3, 0.0);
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
