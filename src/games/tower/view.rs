//! Two towers side by side, and a button for each player here.

use macroquad::math::{Rect, Vec3, vec3};

use super::rules::{Stack, Tower};
use crate::games::{Choice, ControlHelp, Play, View};
use crate::sim::{AnyEvent, Seat, Setup, Sim};
use crate::stage::Stage;
use crate::stage::camera::Camera;
use crate::stage::input::{Action, GamepadButton, Hands, Input, KeyCode};
use crate::stage::mesh::Mesh;
use crate::stage::render::{Instance, Lighting, Model, Scene, Surface};
use crate::stage::theme::{BLUE, CORAL, GOLD, MARGIN, TEAL, WHITE};
use crate::stage::ui::{Button, Layout};

pub const STACK: Action =
    Action::new("tower.stack", "Stack", &[KeyCode::Space, KeyCode::Enter], &[GamepadButton::A]);

pub struct TowerView {
    setup: Setup,
    scene: Scene,
    cube: Model,
}

impl TowerView {
    pub fn new(setup: &Setup) -> Self {
        let (scene, cube) = scene();
        Self { setup: setup.clone(), scene, cube }
    }
}

impl View for TowerView {
    fn control(&mut self, _: &mut Stage, _: &mut Play) {}

    fn observe(&mut self, _: &mut Stage, _: &Sim, _: &[AnyEvent]) {}

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        self.scene.clear();
        for tower in Seat::ALL.into_iter().filter_map(|it| Tower::of(play.predicted.world(), it)) {
            place(&mut self.scene, self.cube, tower);
        }
        stage.renderer.draw(&mut self.scene, &[camera(stage.ui.screen)]);

        let ui = &mut stage.ui;
        let row = ui.screen.inset(MARGIN).cut_bottom(60.0).at_most(420.0, 60.0);
        if play.confirmed.is_finished() {
            let winner = play.confirmed.standing().winner.map(|seat| self.setup.name(seat));
            let news = format!("{} wins. Again?", winner.as_deref().unwrap_or("Nobody"));
            let is_wanted = Button::new(&news).primary().show(ui, row);
            return play.choices.extend(is_wanted.then_some(Choice::Again));
        }
        let count = play.pads.len();
        for (person, (pad, cell)) in play.pads.iter_mut().zip(row.grid(count.max(1), 1)).enumerate()
        {
            let hands = Hands::of(person, count);
            if Button::new(STACK.name).color(GOLD).in_hud().doing(STACK, hands).show(ui, cell) {
                pad.send(Stack);
            }
        }
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        vec![ControlHelp::new(STACK.name, input.hint(STACK, Hands::Any))]
    }
}

pub fn poster() -> (Scene, Camera) {
    let (mut scene, cube) = scene();
    place(&mut scene, cube, Tower { seat: Seat::First, height: 9, sway: 30 });
    (scene, camera(Rect::default()))
}

fn scene() -> (Scene, Model) {
    let mut scene = Scene::new(Lighting {
        sun_direction: vec3(-0.5, 1.0, 0.6),
        sun: Vec3::splat(0.5),
        sky: Vec3::splat(0.6),
        ground: Vec3::splat(0.5),
        horizon: WHITE,
        zenith: BLUE,
        fog: None,
        shadow_centre: vec3(0.0, 6.0, 0.0),
        shadow_radius: 8.0,
    });
    let cube = scene.add_model(&Mesh::rounded_box(Vec3::ONE, 0.1), Surface::Solid);
    (scene, cube)
}

fn camera(area: Rect) -> Camera {
    Camera::new(vec3(4.0, 9.0, 22.0), vec3(0.0, 5.0, 0.0), 45.0, area)
}

fn place(scene: &mut Scene, cube: Model, tower: Tower) {
    let (x, color) = [(-2.0, CORAL), (2.0, TEAL)][tower.seat.index()];
    let lean = (tower.sway as f32 * 0.4).sin() * 0.06;
    for y in (0..tower.height).map(f32::from) {
        scene.place(cube, Instance::at(vec3(x + lean * y, y, 0.0)).colored(color));
    }
}
