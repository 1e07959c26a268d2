//! The game's picture in the menu.

use macroquad::math::{Rect, Vec3};

use super::orbit::Orbit;
use super::scene::{Diorama, Moment};
use crate::games::walker::GAME;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::grid::{Face, Grid};
use crate::sim::{Player, Setup};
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
    let sim = crate::games::start(&setup).expect("the poster's level is sound");
    let (world, mut orbit) = (sim.world(), Orbit::new(3, Face::Top));
    let (board, frame) = (Board::of(world, Grid::of_size(3)), Rect::new(0.0, 0.0, 400.0, 300.0));
    orbit.zoom_by(1.2);
    orbit.update(60.0, Some(Vec3::Y * 3.5), frame, frame);
    let mut diorama = Diorama::new(&board);
    diorama.build(
        Moment { world, board: &board, blend: 0.0, time: 0.0, delta: 1.0, is_calm: false },
        &orbit,
        |_| 0.0,
    );
    (diorama.scene, orbit.camera)
}
