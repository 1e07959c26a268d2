//! The field through one thrower's eyes, and the hands that play there.

use macroquad::math::{Rect, Vec2};

use super::actions::{BALLS, WALKING};
use super::lens;
use super::things::to_vec3;
use crate::games::throwing::{Controls, has_mouse};
use crate::games::topple::rules::components::{Referee, Thrower};
use crate::games::topple::rules::kinds::BallKind;
use crate::games::topple::rules::level::Mode;
use crate::games::topple::rules::throw::Throw;
use crate::games::topple::rules::{Command, Topple};
use crate::sim::{Pad, Seat, World};
use crate::stage::camera::Camera;
use crate::stage::motion::approach;
use crate::stage::ui::Ui;

const GLIDE_RATE: f32 = 11.0;
/// While a key or a button for walking is held: until the second step, and between later ones.
const STEP_SECONDS: [f32; 2] = [0.3, 0.11];

pub struct Pane {
    /// In a puzzle it is whoever's throw it is.
    pub seat: Seat,
    /// `None` where we only watch.
    pub controls: Option<Controls>,
    /// Whether a person here holds the seat.
    pub is_played: bool,
    /// Where they have walked to, until the world has them there.
    pub wanted_stop: Option<u8>,
    /// The thrower's aim at the last two ticks.
    watched_aims: [Vec2; 2],
    /// The steps that the HUD's buttons have asked for, and whether each is held.
    pub clicked_steps: i32,
    pub held_buttons: [bool; 2],
    until_step: f32,
    wheel: f32,
    camera: Option<Camera>,
}

impl Pane {
    pub fn new(seat: Seat, controls: Option<Controls>) -> Self {
        Self {
            seat,
            is_played: controls.is_some(),
            controls,
            wanted_stop: None,
            watched_aims: [Vec2::ZERO; 2],
            clicked_steps: 0,
            held_buttons: [false; 2],
            until_step: 0.0,
            wheel: 0.0,
            camera: None,
        }
    }

    pub fn thrower(&self, world: &World) -> Thrower {
        Thrower::of(world, self.seat).unwrap_or(Thrower::new(self.seat))
    }

    /// A person's own aim comes straight from their hand, so no tick or network delays it.
    pub fn throw(&self, thrower: &Thrower, blend: f32) -> Throw {
        let watched = self.watched_aims[0].lerp(self.watched_aims[1], blend).round();
        let own = self.controls.as_ref().filter(|_| self.is_played).map(Controls::axes);
        Throw {
            stop: self.wanted_stop.unwrap_or(thrower.stop),
            aim: own.unwrap_or([watched.x as i16, watched.y as i16]),
            charge_ticks: thrower.charge_ticks,
            ball: thrower.ball,
        }
    }

    pub fn observe(&mut self, world: &World) {
        self.watched_aims = [self.watched_aims[1], self.thrower(world).aim.map(f32::from).into()];
    }

    /// In a puzzle, the pane passes on once the last throw has been seen to land.
    fn follow_turn(&mut self, world: &World, pads: &mut [Pad]) {
        let Referee { turn, ticks, throws, .. } = Referee::of(world);
        let next = Seat::ALL[usize::from(turn)];
        let has_begun = Thrower::of(world, next).is_some_and(|it| it.charge_ticks > 0);
        let is_ours = pads.iter().any(|pad| pad.seat() == next);
        if next == self.seat || !(is_ours || has_begun || ticks > 150 || throws == 0) {
            return;
        }
        if let Some((controls, pad)) =
            self.controls.as_mut().zip(pads.iter_mut().find(|pad| pad.seat() == self.seat))
        {
            controls.drop_charge(pad);
        }
        // Whoever's throw it is here takes it from where the last one was watched.
        let stop = self.thrower(world).stop;
        (self.seat, self.is_played, self.wanted_stop) = (next, is_ours, is_ours.then_some(stop));
    }

    pub fn control(
        &mut self,
        ui: &Ui,
        rules: &Topple,
        world: &World,
        pads: &mut [Pad],
        area: Rect,
    ) {
        if rules.mode == Mode::Puzzle {
            self.follow_turn(world, pads);
        }
        let (thrower, steps) = (self.thrower(world), self.steps(ui, rules.mode));
        let pad = pads.iter_mut().find(|pad| pad.seat() == self.seat);
        let Some((controls, pad)) = self.controls.as_mut().zip(pad) else { return };
        let stop = self.wanted_stop.unwrap_or(thrower.stop);
        // A siege's stops run from right to left.
        let steps = if rules.mode == Mode::Siege { -steps } else { steps };
        let stop = (i32::from(stop) + steps).rem_euclid(rules.field.stops().into()) as u8;
        self.wanted_stop = Some(stop).filter(|&it| it != thrower.stop || !pad.is_settled(world));
        if stop != thrower.stop && pad.is_settled(world) {
            pad.send(Command::Walk(stop));
        }
        let (camera, stance) =
            (lens::of_thrower(rules, self.seat, stop, area), rules.field.stance(self.seat, stop));
        controls.read(ui, area, |mouse| lens::aim_at(&camera, &stance, mouse), pad);
        for (action, kind) in BALLS.into_iter().zip(BallKind::ALL) {
            if ui.input.began(action, controls.hands) {
                pad.send(Command::Take(kind));
            }
        }
    }

    /// How many stops to go to the right in this frame.
    fn steps(&mut self, ui: &Ui, mode: Mode) -> i32 {
        let Some(hands) = self.controls.as_ref().map(|controls| controls.hands) else { return 0 };
        let way = |[left, right]: [bool; 2]| i32::from(right) - i32::from(left);
        self.wheel += if has_mouse(hands) { ui.input.wheel } else { 0.0 };
        let notches = self.wheel.trunc();
        self.wheel -= notches;
        let began = way(WALKING.map(|action| ui.input.began(action, hands)));
        let steps = began + std::mem::take(&mut self.clicked_steps) - notches as i32;
        let held = way(WALKING.map(|action| ui.input.is_held(action, hands)))
            + way(std::mem::take(&mut self.held_buttons));
        self.until_step -= ui.delta;
        if steps != 0 || held == 0 || mode == Mode::Siege {
            self.until_step = STEP_SECONDS[0];
        } else if self.until_step <= 0.0 {
            self.until_step = STEP_SECONDS[1];
            return held.signum();
        }
        steps
    }

    /// The camera for this frame, and the place of the crosshair.
    pub fn look(&mut self, ui: &Ui, rules: &Topple, throw: &Throw, area: Rect) -> (Camera, Vec2) {
        let goal = lens::of_thrower(rules, self.seat, throw.stop, area);
        let from = self.camera.filter(|_| !ui.comfort.reduces_motion).unwrap_or(goal);
        let camera = lens::glide(&from, &goal, approach(GLIDE_RATE, ui.delta));
        let point = to_vec3(rules.field.stance(self.seat, throw.stop).point(throw.aim));
        (*self.camera.insert(camera), goal.project(point).unwrap_or(area.center()))
    }
}
