//! The screen of a battle in turns. Whoever's turn it is uses all of it.

mod controls;
mod hud;
mod input;
mod menu;
mod planning;
mod proposal;
mod shop;

use self::controls::{Controls, Panel};
use self::hud::Hud;
use self::input::Steering;
use self::planning::Planning;
use super::battle::{Battle, Situation};
use super::viewport::Viewport;
use super::{Screen, actions, balloons, words};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::{Activity, Phase, Place, Unit};
use crate::games::walker::rules::{Event, is_at_rest};
use crate::games::{ControlHelp, Play};
use crate::sim::World;
use crate::stage::Stage;
use crate::stage::input::Input;
use crate::stage::ui::Ui;

const FAST_PACE: f64 = 4.0;

pub struct TurnScreen {
    viewport: Viewport,
    controls: Controls,
    steering: Steering,
    planning: Planning,
    hud: Hud,
    is_hurrying: bool,
    has_jumped: bool,
    lair_seen: Option<u8>,
}

impl TurnScreen {
    pub fn new(viewport: Viewport) -> Self {
        let (controls, steering, planning, hud) = Default::default();
        Self {
            viewport,
            controls,
            steering,
            planning,
            hud,
            is_hurrying: false,
            has_jumped: false,
            lair_seen: None,
        }
    }

    fn follow_turn(&mut self, now: &Situation) {
        let turn = now.is_my_turn.then_some((now.turn.round, now.turn.team, now.mover));
        if self.controls.follow_turn(&now.board, turn) {
            self.steering.steps.clear();
            self.look_at_boss(now);
        }
    }

    /// The first turn at each of its lairs begins with it in view.
    fn look_at_boss(&mut self, Situation { board, is_my_turn, .. }: &Situation) {
        if let Some(boss) = board.script.boss.as_ref().filter(|_| *is_my_turn)
            && self.lair_seen.replace(board.mission.flights) != Some(board.mission.flights)
        {
            self.viewport.orbit.put_on_top(board.grid.face(board.piece(boss.unit).tile));
            self.controls.wants_look = false;
        }
    }

    /// Keeps in view whoever is moving or being hit. Returns the unit to close in on.
    fn follow(&mut self, world: &World, now: &Situation) -> Option<u8> {
        let (grid, lead) = (now.board.grid, self.controls.lead(&now.board));
        if let Some(lead) = lead.filter(|_| std::mem::take(&mut self.controls.wants_look)) {
            self.viewport.orbit.put_on_top(grid.face(lead.tile));
        }
        // A seek shows the side whose turn it is there, or the one that has won.
        let shown = match now.turn.phase {
            Phase::Over(ending) => ending.winner().unwrap_or(now.turn.team),
            _ => now.turn.team,
        };
        let first = now.board.team(shown).min_by_key(|piece| !now.board.takes_orders(piece));
        if let Some(piece) = first.filter(|_| std::mem::take(&mut self.has_jumped)) {
            self.viewport.orbit.put_on_top(grid.face(piece.tile));
        }
        let mut units = world.ecs.query::<(&Unit, &Place, &Activity)>();
        let busy = units.iter().filter_map(|(unit, &Place(tile), activity)| {
            let scene = match activity {
                Activity::Acting { deed, .. } => deed.target,
                Activity::Arriving { .. } => tile,
                _ => activity.journey()?.route.iter().copied().take(3).next_back().unwrap_or(tile),
            };
            Some((unit.number, grid.face(scene), activity.journey().is_some()))
        });
        match busy.min_by_key(|(number, ..)| *number) {
            Some((number, face, is_walking)) => {
                if is_walking && now.is_my_turn && face != grid.face(now.board.piece(number).tile) {
                    self.viewport.orbit.put_on_top(face);
                }
                self.viewport.orbit.reveal(face);
                Some(number)
            }
            None => {
                let is_watched = now.my_team.is_none() || now.turn.phase != Phase::Battle;
                if is_watched { first } else { lead }.map(|piece| piece.unit.number)
            }
        }
    }
}

impl Screen for TurnScreen {
    fn control(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) -> bool {
        let now = battle.situation(play);
        self.follow_turn(&now);
        self.steering.read(ui, &now, &mut self.controls, &mut self.viewport);
        if now.is_ready {
            match self.controls.queue.pop_front() {
                Some(command) => battle.send(play, &now, command),
                None => self.controls.idle(&now.board, ui.delta),
            }
        }
        self.is_hurrying = self.controls.is_fast && !now.is_my_turn;
        self.controls.complaint.take().map(|complaint| self.hud.notice.show(complaint)).is_some()
    }

    fn observe(&mut self, battle: &Battle, board: &Board, event: &Event) {
        self.viewport.observe(board, event);
        match *event {
            Event::Announced { unit } => {
                self.viewport.orbit.reveal(board.grid.face(board.piece(unit).tile))
            }
            Event::Undone => self.controls.wants_look = true,
            Event::Refused { seat, refusal } if battle.seats.contains(&seat) => {
                self.controls.complaint = Some(refusal.to_string());
            }
            Event::FellShort { unit, cause } if self.controls.selection.contains(&unit) => {
                self.hud.notice.show(format!("{}: {cause}", words::name(board.piece(unit))));
            }
            _ => {}
        }
    }

    fn draw_scene(&mut self, stage: &mut Stage, play: &Play, battle: &Battle) {
        let (world, now, ui) = (play.predicted.world(), battle.situation(play), &stage.ui);
        self.follow_turn(&now);
        self.viewport.areas = self.hud.lay_out(ui, play.corner, battle, &now, &self.controls.panel);
        // Under reduced motion the camera waits for a walk to end.
        let focus =
            self.follow(world, &now).filter(|_| !ui.comfort.reduces_motion || is_at_rest(world));
        self.viewport.move_camera(ui, ui.screen, focus, self.pace().sqrt() as f32);
        self.planning.update(world, &now, &self.controls);
        self.viewport.draw(stage, play, &now, &self.planning.marks, &self.controls.selection);
    }

    fn draw_hud(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) {
        let Self { viewport, controls, planning, hud, .. } = self;
        let now = battle.situation(play);
        // A merchant under attack has no time to talk, and would hide the lines of fire.
        let is_quiet =
            now.is_ready && planning.marks.after.is_none() && !now.board.script.announces;
        if let Some(lead) =
            controls.lead(&now.board).filter(|_| is_quiet && !controls.is_panel_open())
        {
            balloons::draw_patter(ui, &now, &viewport.orbit, lead);
        }
        viewport.draw_maps(ui, &now, &planning.marks, &controls.selection);
        hud.draw(ui, battle, &now, planning, controls);
    }

    fn draw_panels(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) {
        let Self { viewport: Viewport { areas, orbit, .. }, controls, .. } = self;
        match controls.panel {
            Panel::Closed => {}
            Panel::Menu { .. } => menu::draw(ui, &battle.situation(play), areas, controls, orbit),
            Panel::Shop(trader) => shop::draw(ui, &battle.situation(play), controls, trader),
        }
    }

    fn viewport(&mut self) -> &mut Viewport {
        &mut self.viewport
    }

    fn jump(&mut self) {
        (self.viewport.effects, self.has_jumped) = (Default::default(), true);
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input)
    }

    fn takes_escape(&self) -> bool {
        self.controls.can_cancel() || self.viewport.shows_map
    }

    fn pace(&self) -> f64 {
        if self.is_hurrying { FAST_PACE } else { 1.0 }
    }
}
