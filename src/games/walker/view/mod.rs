//! Cube Walker on screen.

mod actions;
mod animals;
mod battle;
mod controls;
mod effects;
mod gestures;
mod hud;
mod icons;
mod input;
mod marks;
mod menu;
mod net;
mod options;
mod orbit;
mod panels;
mod portraits;
mod poster;
mod proposal;
mod props;
mod scene;
mod sounds;
mod space;
mod story;
mod tags;

pub use self::actions::ACTIONS;
use self::battle::{Battle, Situation};
use self::controls::{Controls, Panel};
use self::effects::Effects;
use self::hud::Hud;
use self::input::Steering;
use self::marks::Marks;
use self::options::OptionsSheet;
use self::orbit::Orbit;
pub use self::poster::poster;
use self::scene::{Diorama, Moment};
use self::sounds::Sounds;
use self::story::Story;
use super::rules::actions::Effect;
use super::rules::board::Board;
use super::rules::components::{Activity, Phase, Place, Team, Turn, Unit};
use super::rules::{Event, Walker, is_at_rest};
use crate::games::{ControlHelp, Play, Seating, View};
use crate::sim::{AnyEvent, Sim, World};
use crate::stage::Stage;
use crate::stage::input::{Hands, Input};

const FAST_PACE: f64 = 4.0;
const HIT_VIBRATION_MS: u16 = 40;
/// Time enough for the camera to arrive.
const CUT_SECONDS: f32 = 60.0;

pub struct WalkerView {
    battle: Battle,
    controls: Controls,
    steering: Steering,
    hud: Hud,
    options: OptionsSheet,
    story: Story,
    marks: Option<Marks>,
    orbit: Orbit,
    diorama: Diorama,
    effects: Effects,
    sounds: Sounds,
    is_hurrying: bool,
    has_jumped: bool,
}

impl WalkerView {
    pub fn new(rules: Walker, seating: &Seating) -> Self {
        let board = super::opening_board(&rules, seating.setup);
        let battle = Battle::new(rules, seating);
        let team = *battle.teams.first().unwrap_or(&Team::Blue);
        let first = board.team(team).next().unwrap_or(board.piece(0));
        let orbit = Orbit::new(board.grid.size, board.grid.face(first.tile));
        // A run with a tick limit is for a screenshot or a check, so it skips the title.
        let shows_title = seating.setup.tick_limit.is_none();
        Self {
            battle,
            controls: Controls::default(),
            steering: Steering::default(),
            hud: Hud::default(),
            options: OptionsSheet::default(),
            story: Story::new(shows_title),
            marks: None,
            orbit: if shows_title { orbit.arriving() } else { orbit },
            diorama: Diorama::new(&board),
            effects: Effects::default(),
            sounds: Sounds::new(),
            is_hurrying: false,
            has_jumped: false,
        }
    }

    fn follow_turn(&mut self, now: &Situation) {
        let turn = now.is_my_turn.then_some((now.turn.round, now.turn.team, now.mover));
        if self.controls.follow_turn(&now.board, turn) {
            self.steering.steps.clear();
        }
    }

    /// Keeps in view whoever is moving or being hit. Returns the unit to zoom in on.
    fn follow(&mut self, world: &World, now: &Situation) -> Option<u8> {
        let (grid, lead) = (self.battle.rules.grid, self.controls.lead(&now.board));
        if let Some(lead) = lead.filter(|_| std::mem::take(&mut self.controls.wants_look)) {
            self.orbit.put_on_top(grid.face(lead.tile));
        }
        // A seek shows the side whose turn it is there, or the one that has won.
        let shown = match now.turn.phase {
            Phase::Over(ending) => ending.winner().unwrap_or(now.turn.team),
            _ => now.turn.team,
        };
        let first = now.board.team(shown).min_by_key(|piece| !now.board.takes_orders(piece));
        if let Some(piece) = first.filter(|_| std::mem::take(&mut self.has_jumped)) {
            self.orbit.put_on_top(grid.face(piece.tile));
        }
        let mut units = world.ecs.query::<(&Unit, &Place, &Activity)>();
        let busy = units.iter().filter_map(|(unit, &Place(tile), activity)| {
            let scene = match activity {
                Activity::Acting { deed, .. } => deed.target,
                _ => activity.journey()?.route.iter().copied().take(3).next_back().unwrap_or(tile),
            };
            Some((unit.number, grid.face(scene), activity.journey().is_some()))
        });
        match busy.min_by_key(|(number, ..)| *number) {
            Some((number, face, is_walking)) => {
                if is_walking && now.is_my_turn && face != grid.face(now.board.piece(number).tile) {
                    self.orbit.put_on_top(face);
                }
                self.orbit.reveal(face);
                Some(number)
            }
            None => {
                let is_watched = now.my_team.is_none() || now.turn.phase != Phase::Battle;
                if is_watched { first } else { lead }.map(|piece| piece.unit.number)
            }
        }
    }
}

impl View for WalkerView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        let now = self.battle.situation(play);
        self.follow_turn(&now);
        self.steering.read(&stage.ui, &now, &self.hud.layout, &mut self.controls, &mut self.orbit);
        if now.is_ready {
            match self.controls.queue.pop_front() {
                Some(command) => self.battle.send(play, &now, command),
                None => self.controls.idle(&now.board, stage.ui.delta),
            }
        }
        if let Some(complaint) = self.controls.complaint.take() {
            self.sounds.refuse(&mut stage.audio);
            self.hud.complain(complaint);
        }
        self.is_hurrying = self.controls.is_fast && !now.is_my_turn;
    }

    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]) {
        for event in events.iter().filter_map(AnyEvent::detail::<Event>) {
            let board = Board::of(predicted.world(), self.battle.rules.grid);
            let mover = self.battle.rules.mover(predicted.world());
            let is_mine = self.battle.seats.contains(&mover);
            let is_defeat = matches!(*event, Event::Ended(ending) if self.battle.is_defeat(ending));
            self.sounds.play(&mut stage.audio, event, is_defeat);
            self.effects.observe(&board, event);
            match *event {
                Event::TurnBegan(team) if is_mine => {
                    self.story.banner = Some((team, mover, 0.0));
                }
                Event::Landed { deed }
                    if matches!(deed.effect, Effect::Damage { .. })
                        && !self.battle.teams.is_empty() =>
                {
                    stage.ui.vibrate(Hands::Any, HIT_VIBRATION_MS);
                }
                Event::Undone => self.controls.wants_look = true,
                Event::Ended(ending) => {
                    let survivor = board
                        .team(ending.winner().unwrap_or(board.turn))
                        .next()
                        .unwrap_or(board.piece(0));
                    self.orbit.put_on_top(board.grid.face(survivor.tile));
                    self.orbit.zoom_by(f32::from(board.grid.size).sqrt() * 0.66);
                }
                Event::Refused { team, refusal } if is_mine && team == board.turn => {
                    self.controls.complaint = Some(refusal.to_string());
                }
                Event::FellShort { unit, cause } if is_mine => {
                    let name = proposal::name(board.piece(unit));
                    self.hud.complain(format!("{name}: {cause}"));
                }
                _ => {}
            }
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        let (world, now, delta) =
            (play.predicted.world(), self.battle.situation(play), stage.ui.delta);
        self.follow_turn(&now);
        self.hud.begin_frame(
            &stage.ui,
            play.corner,
            self.battle.hint_now(&now),
            &self.controls.panel,
        );
        let focus = self.follow(world, &now).map(|it| self.diorama.footings[usize::from(it)].point);
        // Under reduced motion the camera cuts instead of swinging, and waits for a walk to end.
        let is_calm = stage.ui.comfort.reduces_motion;
        self.orbit.update(
            if is_calm { CUT_SECONDS } else { delta * self.pace().sqrt() as f32 },
            focus.filter(|_| !is_calm || is_at_rest(world)),
            stage.ui.screen,
            self.hud.layout.stage,
        );

        let time = stage.ui.idle_time();
        let moment = Moment { world, board: &now.board, blend: play.blend, time, delta, is_calm };
        let marks = Marks::kept_or_new(self.marks.take(), &now, &self.controls);
        self.diorama.build(moment, &self.orbit, |unit| self.effects.flinch(unit));
        marks.draw(&mut self.diorama, &now.board, &self.controls.selection, time);
        self.effects.draw(&mut self.diorama, moment);
        stage.renderer.draw(&mut self.diorama.scene, &[self.orbit.camera]);

        let ui = &mut stage.ui;
        ui.paint.is_in_scene = true;
        tags::draw(ui, &now, &marks, &self.controls.selection, &self.orbit, &self.diorama.footings);
        self.effects.draw_words(ui, &self.orbit);
        ui.paint.is_in_scene = false;
        if let Phase::Over(ending) = Turn::of(play.confirmed.world()).phase {
            self.controls = Controls::default();
            let (battle, footings) = (&self.battle, &self.diorama.footings);
            if !self.story.draw_dialog(ui, battle, &now, ending, &mut self.orbit, footings) {
                play.choices.extend(story::draw_result(
                    ui,
                    battle,
                    &now,
                    ending,
                    play.profile.has_next,
                ));
            }
            return;
        }
        if let Some(lead) = self.controls.lead(&now.board).filter(|_| {
            now.is_ready && marks.proposal().is_none() && !self.controls.is_panel_open()
        }) {
            tags::draw_patter(ui, &now, &self.orbit, lead);
        }
        let (battle, controls, orbit) = (&self.battle, &mut self.controls, &mut self.orbit);
        self.hud.draw(ui, battle, &now, &marks, controls, orbit);
        self.marks = Some(marks);
        self.story.draw_banners(ui, battle);
        match controls.panel {
            Panel::Closed => self.options.close(),
            Panel::Menu { .. } => menu::draw(ui, &now, &self.hud.layout, controls, orbit),
            Panel::Shop(trader) => panels::draw_shop(ui, &now, controls, trader),
            Panel::Options => self.options.draw(ui, battle, &now, controls, play),
        }
    }

    fn jump(&mut self) {
        (self.effects, self.story) = Default::default();
        self.has_jumped = true;
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input)
    }

    fn takes_escape(&self) -> bool {
        self.controls.can_cancel()
    }

    fn pace(&self) -> f64 {
        if self.is_hurrying { FAST_PACE } else { 1.0 }
    }
}
