//! Cube Burst on screen: one pane for each thrower that is followed.

mod actions;
mod hud;
mod lens;
mod poster;
mod scene;
mod score_panel;
mod sounds;
mod sparks;
mod textures;

use macroquad::math::{Rect, Vec2};

pub use self::actions::ACTIONS;
use self::lens::Lens;
pub use self::poster::poster;
use self::scene::ArenaScene;
use self::sounds::Sounds;
use self::sparks::Sparks;
use self::textures::TexturePickers;
use super::rules::components::{Recovery, Thrower};
use super::rules::{Burst, Event, MAX_THROWERS};
use crate::games::throwing::Controls;
use crate::games::{Choice, ControlHelp, Play, Seating, View};
use crate::sim::{AnyEvent, Seat, Sim, World};
use crate::stage::audio::Fanfare;
use crate::stage::camera::Camera;
use crate::stage::input::{Hands, Input};
use crate::stage::motion::to_vec3;
use crate::stage::paint::icons;
use crate::stage::ui::{Button, Layout};
use crate::stage::{Stage, split};

const BURST_VIBRATION_MS: u16 = 25;

/// The arena through one thrower's eyes.
struct Pane {
    seat: Seat,
    /// `None` where we only watch.
    controls: Option<Controls>,
    /// The thrower's aim at the last two ticks.
    watched_aims: [Vec2; 2],
}

impl Pane {
    /// A person's own aim comes straight from their hand, so no tick or network delays it.
    fn axes(&self, blend: f32) -> [i16; 2] {
        let watched = self.watched_aims[0].lerp(self.watched_aims[1], blend).round();
        self.controls.as_ref().map_or([watched.x as i16, watched.y as i16], Controls::axes)
    }
}

pub struct BurstView {
    rules: Burst,
    names: Vec<String>,
    can_go_on: bool,
    panes: Vec<Pane>,
    /// One entry in each of these for each pane.
    cameras: Vec<Camera>,
    crosshairs: [Vec2; MAX_THROWERS],
    scene: ArenaScene,
    sparks: Sparks,
    pickers: TexturePickers,
    sounds: Sounds,
    was_over: bool,
}

impl BurstView {
    pub fn new(rules: Burst, seating: &Seating) -> Self {
        let Seating { setup, people, .. } = seating;
        let followed = setup.seats().filter(|seat| people.is_empty() || people.contains(seat));
        let panes = followed.map(|seat| {
            let person = people.iter().position(|&other| other == seat);
            let controls =
                person.map(|person| Controls::new(Hands::of(person, people.len()), actions::KEYS));
            Pane { seat, controls, watched_aims: [Vec2::ZERO; 2] }
        });
        let mut scene = ArenaScene::new(&rules.level);
        Self {
            names: setup.seats().map(|seat| setup.name(seat)).collect(),
            can_go_on: seating.can_go_on(),
            panes: panes.collect(),
            cameras: Vec::new(),
            crosshairs: [Vec2::ZERO; MAX_THROWERS],
            sparks: Sparks::default(),
            pickers: TexturePickers::new(&mut scene),
            scene,
            sounds: Sounds::new(),
            was_over: false,
            rules,
        }
    }

    fn pane_areas(&self, screen: Rect) -> impl Iterator<Item = Rect> + Clone + use<> {
        let count = self.panes.len();
        (0..count).map(move |index| split::pane(screen, index, count))
    }

    fn draw_arena(&mut self, stage: &mut Stage, world: &World, blend: f32) {
        let areas = self.pane_areas(stage.ui.screen);
        let is_still = stage.ui.comfort.reduces_motion;
        self.cameras.clear();
        self.scene.shows_fragments = !is_still;
        self.scene.begin(world, blend);
        for ((pane, area), crosshair) in self.panes.iter().zip(areas).zip(&mut self.crosshairs) {
            let stance = &self.rules.stances[pane.seat.index()];
            let lens = Lens { level: &self.rules.level, stance, area, is_still };
            let camera = lens.camera(pane.axes(blend));
            *crosshair = lens.crosshair(&camera, pane.axes(blend));
            self.scene.add_floor_ring(world, &camera, *crosshair);
            if let (Some(thrower), None) =
                (Thrower::of(world, pane.seat), Recovery::of(world, pane.seat))
            {
                let sight = stance.sight(pane.axes(blend));
                let hand =
                    lens::kept_within(&camera, to_vec3(sight.hand), hud::room_for_hand(area));
                self.scene.add_throw(world, &sight, hand, &thrower);
            }
            self.cameras.push(camera);
        }
        self.sparks.advance(stage.ui.delta);
        if !is_still {
            self.sparks.add_flashes(&mut self.scene);
        }
        stage.renderer.draw(&mut self.scene.scene, &self.cameras);
    }
}

impl View for BurstView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        let areas = self.pane_areas(stage.ui.screen);
        for ((pane, area), pad) in self.panes.iter_mut().zip(areas).zip(&mut *play.pads) {
            let Some(controls) = &mut pane.controls else { continue };
            let (level, stance) = (&self.rules.level, &self.rules.stances[pane.seat.index()]);
            let lens = Lens { level, stance, area, is_still: stage.ui.comfort.reduces_motion };
            controls.read(&stage.ui, area, |mouse| lens.aim_at(mouse), pad);
            actions::send_commands(&stage.ui.input, controls.hands, pad);
        }
    }

    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]) {
        let world = predicted.world();
        self.scene.observe(world);
        for pane in &mut self.panes {
            let Some(thrower) = Thrower::of(world, pane.seat) else { continue };
            pane.watched_aims = [pane.watched_aims[1], thrower.aim.map(f32::from).into()];
            self.sounds.throwing.follow_charge(&mut stage.audio, pane.seat, thrower.charge_ticks);
        }
        for event in events.iter().filter_map(AnyEvent::detail::<Event>) {
            let is_ours = |seat| self.panes.iter().any(|pane| pane.seat == seat);
            self.sounds.play(&mut stage.audio, event, world, self.cameras.first(), is_ours);
            self.sparks.observe(&self.rules, world, event);
            if let Event::Burst { seat, .. } = *event {
                let panes = self.panes.iter().filter(|pane| pane.seat == seat);
                for controls in panes.flat_map(|pane| &pane.controls) {
                    stage.ui.vibrate(controls.hands, BURST_VIBRATION_MS);
                }
            }
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        let world = play.predicted.world();
        self.pickers.poll(&mut stage.ui, &mut self.scene);
        self.draw_arena(stage, world, play.blend);
        Sounds::follow(&mut stage.audio, &self.rules, world);

        let ui = &mut stage.ui;
        let is_split = self.panes.len() > 1;
        let has_pane =
            std::array::from_fn(|seat| self.panes.iter().any(|it| it.seat.index() == seat));
        let mut pads = play.pads.iter_mut();
        for ((pane, camera), crosshair) in
            self.panes.iter_mut().zip(&self.cameras).zip(self.crosshairs)
        {
            self.sparks.draw_points(ui, camera);
            let hud = hud::Hud {
                world,
                rules: &self.rules,
                names: &self.names,
                camera,
                crosshair,
                is_split,
                has_pane,
            };
            hud.draw(ui, pane.seat, pane.controls.as_mut().zip(pads.next()));
        }
        split::draw_dividers(ui, self.pane_areas(ui.screen));
        let is_over = play.confirmed.is_finished();
        let winner = is_over.then(|| play.confirmed.standing().winner);
        if !std::mem::replace(&mut self.was_over, is_over)
            && let Some(Some(winner)) = winner
        {
            let is_ours = self.panes.iter().any(|pane| pane.seat == winner);
            stage.audio.fanfare(if is_ours { Fanfare::Win } else { Fanfare::Loss });
        }
        let has_lower_panes = self.pane_areas(ui.screen).any(|pane| pane.y > ui.screen.y);
        score_panel::tally_line(ui, world, &self.names, winner, has_lower_panes);
        if is_over && self.can_go_on && self.rules.arenas.is_some() {
            let area = ui.screen.at_most(180.0, 52.0).offset(Vec2::Y * 80.0);
            let is_wanted =
                Button::new("Play again").icon(&icons::RESTART).primary().show(ui, area);
            play.choices.extend(is_wanted.then_some(Choice::Again));
        }
        let is_roomy = !is_split && hud::is_roomy(ui.screen);
        self.pickers.draw(ui, &self.scene, play.corner, is_roomy);
    }

    fn jump(&mut self) {
        self.sparks = Sparks::default();
        self.scene.forget_motion();
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input, self.panes.len())
    }
}
