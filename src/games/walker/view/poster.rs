//! The pictures of the game and of its maps in the menus.

use macroquad::math::{Rect, Vec3};

use super::orbit::Orbit;
use super::scene::{Diorama, Moment};
use super::scenery::Look;
use crate::games::walker::rules::Walker;
use crate::games::walker::rules::grid::Face;
use crate::games::walker::{GAME, campaign};
use crate::sim::{Player, Setup, Sim};
use crate::stage::camera::Camera;
use crate::stage::render::Scene;

const LEVEL: &str = r#"{"cubeSize": 3,
  "blueTeam": [{"meshType": "HEDGEY_WIZARD", "face": "+Y", "u": -1, "v": -1},
               {"meshType": "ROGUE_PIG", "face": "+Y", "u": -1, "v": 1},
               {"meshType": "MEDICAT", "face": "+Y", "u": 1, "v": -1}],
  "redTeam": [{"meshType": "BOARBARIAN", "face": "+Y", "u": 1, "v": 1},
              {"meshType": "MOUSE_WIZARD", "face": "+X", "u": 0, "v": 0}],
  "buildingCubes": [{"face": "+Z", "u": -1, "v": 0}, {"face": "+X", "u": 1, "v": -1}],
  "items": [{"type": "coin", "face": "+Y", "u": 0, "v": 0},
            {"type": "potion", "face": "+Z", "u": 1, "v": 0}]}"#;

pub fn poster() -> (Scene, Camera) {
    let setup = GAME.built_in_levels().setup(0, vec![Player::default(); 2], 1);
    let setup = Setup { level: LEVEL.to_owned(), ..setup.expect("there is a level 0") };
    picture(&setup, 1.2, Vec3::Y * 3.5)
}

pub fn map_picture(setup: &Setup) -> (Scene, Camera) {
    picture(setup, 1.0, Vec3::ZERO)
}

fn picture(setup: &Setup, zoom: f32, focus: Vec3) -> (Scene, Camera) {
    let rules = Walker::new(setup).expect("a built-in level is sound");
    let sim = Sim::new(Box::new(rules.clone()), setup);
    let (world, mut orbit) = (sim.world(), Orbit::new(rules.grid.size, Face::Top));
    let (board, frame) = (rules.board(world), Rect::new(0.0, 0.0, 400.0, 300.0));
    orbit.zoom_by(zoom);
    orbit.update(60.0, Some(focus), frame, frame);
    let mut diorama = Diorama::new(&board, Look::of(campaign::built_in_scenery(setup.level_index)));
    diorama.build(
        Moment { world, board: &board, blend: 0.0, time: 0.0, delta: 1.0, is_calm: false },
        &orbit,
        |_| 0.0,
    );
    (diorama.scene, orbit.camera)
}
