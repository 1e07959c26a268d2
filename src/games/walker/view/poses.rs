//! How an animal stands, hops, lunges and falls.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use macroquad::math::{Quat, Vec3, vec3};

use super::orbit::Orbit;
use super::scene::Moment;
use super::space::{self, Footing};
use crate::games::walker::rules::combat::WIND_UP_TICKS;
use crate::games::walker::rules::components::Activity;
use crate::games::walker::rules::grid::Tile;
use crate::games::walker::rules::movement::{ARRIVAL_TICKS, FALL_TICKS, SLIDE_TICKS};
use crate::sim::Id;
use crate::stage::motion::approach;
use crate::stage::render::Instance;

const ANIMAL_SIZE: f32 = 1.04;

/// Which way each animal looks. It turns smoothly, which the rules know nothing of.
#[derive(Default)]
pub struct Poses(BTreeMap<Id, Vec3>);

impl Poses {
    /// Where an animal's feet would be without its hop, and how to draw it.
    pub fn pose(
        &mut self,
        id: Id,
        tile: Tile,
        activity: &Activity,
        Moment { board, blend, time, delta, is_calm, .. }: Moment,
        orbit: &Orbit,
    ) -> (Footing, Instance) {
        let mut footing = Footing::top(board, tile);
        let mut wanted = orbit.viewer() + orbit.downward() * 0.6;
        if let Some(dir) = board.piece_at(tile).and_then(|it| it.aim.only_dir()) {
            wanted = space::along(board.grid.face(tile), dir);
        }
        let (mut shift, mut size) = (Vec3::ZERO, ANIMAL_SIZE);
        let mut stretch = 1.0 + 0.035 * (time * 3.2 + f32::from(tile.0)).sin();
        let mut tumble = Quat::IDENTITY;
        if let Some((to, progress)) = space::hop(board.grid, tile, activity, blend) {
            let (landing, arc) = (Footing::top(board, to), (progress * PI).sin());
            wanted = landing.point - footing.point;
            footing = footing.towards(landing, progress);
            (shift, stretch) = (footing.up * arc * 0.3, 0.9 + 0.22 * arc);
        }
        match *activity {
            Activity::Acting { deed, ticks } => {
                wanted = match deed.action.dir() {
                    Some(dir) => space::along(board.grid.face(tile), dir),
                    None => Footing::ground(board.grid, deed.target).point - footing.point,
                };
                // It leans back through the wind-up, and then lunges.
                let swing = (f32::from(ticks) + blend) / f32::from(WIND_UP_TICKS);
                let lunge = if swing < 0.8 {
                    -0.2 * swing
                } else {
                    ((swing - 0.8) * 3.5).min(PI).sin() * 0.4
                };
                shift = wanted.reject_from(footing.up).normalize_or_zero() * lunge;
            }
            Activity::Falling { ticks } => {
                let progress = ((f32::from(ticks) + blend) / f32::from(FALL_TICKS)).min(1.0);
                (shift, size) =
                    (footing.up * progress * 1.4, size * (1.0 - progress.powi(3)).max(0.01));
                tumble = Quat::from_rotation_y(progress * 12.0) * Quat::from_rotation_x(-progress);
            }
            Activity::Sliding { from, ticks } => {
                let progress = ((f32::from(ticks) + blend) / f32::from(SLIDE_TICKS)).min(1.0);
                let (start, arc) = (Footing::top(board, from), (progress * PI).sin());
                wanted = footing.point - start.point;
                footing = start.towards(footing, progress);
                (shift, stretch) = (footing.up * arc * 0.3, 0.9 + 0.22 * arc);
            }
            Activity::Arriving { ticks } => {
                let left = (1.0 - (f32::from(ticks) + blend) / f32::from(ARRIVAL_TICKS)).max(0.0);
                (shift, size) =
                    (footing.up * left * left * 3.0, size * (1.0 - left.powi(3)).max(0.01));
            }
            _ => {}
        }
        if is_calm {
            (shift, stretch, tumble) = (Vec3::ZERO, 1.0, Quat::IDENTITY);
        }
        let gaze = self.0.entry(id).or_insert(wanted);
        let turned = space::upright(footing.up, *gaze)
            .slerp(space::upright(footing.up, wanted), approach(16.0, delta));
        *gaze = turned * Vec3::Z;
        let scale = vec3(stretch.sqrt().recip(), stretch, stretch.sqrt().recip()) * size;
        (
            footing,
            Instance { scale, ..Instance::at(footing.point + shift).rotated(turned * tumble) },
        )
    }
}
