//! The field through this frame's cameras: live, or in slow motion.

use super::scene::FieldScene;
use super::things::to_vec3;
use super::{ToppleView, actions, lens, look_back};
use crate::games::topple::rules::components::{Referee, Thrower};
use crate::games::topple::rules::level::Mode;
use crate::sim::{Seat, World};
use crate::stage::Stage;
use crate::stage::input::{Hands, KeyCode};
use crate::stage::theme::MARGIN;
use crate::stage::ui::Layout;

impl ToppleView {
    pub(super) fn draw_field(&mut self, stage: &mut Stage, world: &World, blend: f32) {
        let (ui, referee, areas) =
            (&stage.ui, Referee::of(world), self.pane_areas(stage.ui.screen));
        let Self { rules, field, cameras, crosshairs, .. } = self;
        field.begin(world, blend);
        cameras.clear();
        crosshairs.clear();
        let has_ball = |it: &Thrower| it.reload[0] == 0 && rules.may_throw(&referee, it.seat);
        for (pane, area) in self.panes.iter_mut().zip(areas) {
            let thrower = pane.thrower(world);
            let throw = pane.throw(&thrower, blend);
            let (camera, crosshair) = pane.look(ui, rules, &throw, area);
            if has_ball(&thrower) && rules.mode == Mode::Puzzle {
                field.add_held_ball(
                    lens::hand(&camera, &rules.field.stance(pane.seat, throw.stop)),
                    &thrower,
                );
            }
            if thrower.charge_ticks > 0 {
                field.add_flight(world, rules, &thrower, &throw);
            }
            cameras.push(camera);
            crosshairs.push(crosshair);
        }
        // One's own would hide what it is aimed at.
        let rivals = rules.seats().filter(|seat| !self.people.contains(seat));
        let throwers = rivals.filter_map(|seat| Thrower::of(world, seat));
        for thrower in throwers.filter(|it| rules.mode == Mode::Siege && has_ball(it)) {
            field.add_held_ball(
                to_vec3(rules.field.stance(thrower.seat, thrower.stop).hand),
                &thrower,
            );
        }
        if cameras.is_empty() {
            let bearing = if ui.is_portrait() { 0.25 } else { 1.25 };
            cameras.push(lens::overview(rules, [bearing, 0.5], ui.screen));
        }
        self.render(stage, 1.0);
    }

    fn render(&mut self, stage: &mut Stage, rate: f32) {
        let (ui, FieldScene { scene, debris, .. }) = (&stage.ui, &mut self.field);
        debris.advance(ui.delta * rate);
        debris.add_to(scene, ui.comfort.reduces_motion);
        for camera in self.cameras.iter_mut().filter(|_| !ui.comfort.reduces_motion) {
            let height = camera.spread * camera.eye.distance(camera.target);
            camera.target += debris.shake(ui.time as f32) * height;
        }
        stage.renderer.draw(scene, &self.cameras);
    }

    /// Returns whether it is playing.
    pub(super) fn draw_look_back(&mut self, stage: &mut Stage, world: &World) -> bool {
        let Some((look_back, progress)) =
            self.look_back.as_mut().and_then(|it| it.progress().map(|progress| (it, progress)))
        else {
            return false;
        };
        let thrown_from = lens::of_thrower(
            &self.rules,
            Seat::First,
            self.panes[0].thrower(world).stop,
            stage.ui.screen,
        );
        let sweep = if stage.ui.comfort.reduces_motion { 0.0 } else { 0.4 * progress };
        let camera = lens::overview(
            &self.rules,
            [lens::orbit(&thrown_from).0 + 0.8 + sweep, 0.14],
            stage.ui.screen,
        );
        let ticks = look_back.advance(stage.ui.delta);
        for event in look_back.events(ticks) {
            self.sounds.play(&mut stage.audio, event, &camera, 0.6);
            self.field.debris.observe(event);
        }
        let ui = &mut stage.ui;
        let is_keyed = [KeyCode::Space, KeyCode::Enter, KeyCode::Escape]
            .iter()
            .any(|&key| ui.input.pressed(key));
        let Some((things, blend)) = look_back.frame() else { return false };
        self.field.begin_with(things, blend);
        if ui.block(ui.screen).clicks > 0
            || is_keyed
            || ui.input.began(actions::RESTART, Hands::Any)
        {
            look_back.stop();
        }
        ui.paint.pill(
            "Slow motion · press to skip",
            ui.screen.inset(MARGIN).cut_bottom(34.0),
            15.0,
        );
        self.cameras.clear();
        self.cameras.push(camera);
        self.render(stage, look_back::RATE);
        true
    }
}
