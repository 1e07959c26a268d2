//! One person's picture of the battle: the camera, the scene and its effects, and the unfolded map.

use macroquad::math::{Rect, Vec2};

use super::battle::{Battle, Situation};
use super::effects::Effects;
use super::layout::Areas;
use super::marks::Marks;
use super::net::Net;
use super::orbit::Orbit;
use super::scene::{Diorama, Moment};
use super::{actions, icons, sites, space, tags};
use crate::games::Play;
use crate::games::walker::rules::Event;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::grid::{Dir, Tile};
use crate::stage::Stage;
use crate::stage::input::{Action, Hands, Stick};
use crate::stage::paint::Icon;
use crate::stage::theme::{INK, SLATE, TEAL};
use crate::stage::ui::{Button, Layout, Ui};

/// Time enough for the camera to arrive.
const CUT_SECONDS: f32 = 60.0;
/// The right stick at full tilt turns the cube as a drag of this speed does.
const STICK_DRAG: Vec2 = Vec2::new(380.0, -380.0);

pub struct Viewport {
    pub orbit: Orbit,
    pub diorama: Diorama,
    pub effects: Effects,
    pub areas: Areas,
    /// The unfolded map takes the cube's place.
    pub shows_map: bool,
}

/// A button of the HUD that is on or off.
pub fn toggle(action: Action, icon: &'static Icon, is_on: bool, hands: Hands) -> Button<'static> {
    let color = if is_on { TEAL } else { SLATE };
    Button::symbol(action.name, icon).captioned().color(color).in_hud().doing(action, hands)
}

impl Viewport {
    /// It begins over `team`. With `spins_in` the cube comes from afar.
    pub fn new(battle: &Battle, opening: &Board, team: Team, spins_in: bool) -> Self {
        let first = opening.team(team).next().unwrap_or(opening.piece(0));
        let orbit = Orbit::new(opening.grid.size, opening.grid.face(first.tile));
        let is_crowded = opening.script.announces || battle.rules.is_real_time;
        let orbit = if is_crowded { orbit.steep() } else { orbit };
        Self {
            orbit: if spins_in { orbit.arriving() } else { orbit },
            diorama: Diorama::new(opening, battle.look),
            effects: Effects::default(),
            areas: Areas::default(),
            shows_map: false,
        }
    }

    pub fn observe(&mut self, board: &Board, event: &Event) {
        self.effects.observe(board, event);
        if let Event::Ended(ending) = event {
            let survivor = board.team(ending.winner().unwrap_or(board.turn)).next();
            self.orbit.put_on_top(board.grid.face(survivor.unwrap_or(board.piece(0)).tile));
            self.orbit.zoom_by(f32::from(board.grid.size).sqrt() * 0.6);
            self.shows_map = false;
        }
    }

    /// Returns whether the action is one that moves the view.
    pub fn obey(&mut self, action: Action) -> bool {
        match action {
            actions::MAP => self.shows_map ^= true,
            actions::TURN_LEFT => self.orbit.quarter_turn(1.0),
            actions::TURN_RIGHT => self.orbit.quarter_turn(-1.0),
            actions::ZOOM_IN => self.orbit.zoom_by(1.25),
            actions::ZOOM_OUT => self.orbit.zoom_by(0.8),
            _ => return false,
        }
        true
    }

    pub fn follow_stick(&mut self, ui: &Ui, hands: Hands) {
        let stick = ui.input.gamepads.stick(Stick::Right, hands);
        if stick != Vec2::ZERO {
            self.orbit.drag(stick * STICK_DRAG * ui.delta);
        }
    }

    pub fn tile_at(&self, board: &Board, point: Vec2) -> Option<Tile> {
        match self.shows_map {
            true => self.areas.big_map(board.grid).pick(point),
            false => space::pick(board, self.orbit.ray(point)),
        }
    }

    /// The direction on a tile for a key that points `way` on the screen.
    pub fn dir_for_key(&self, board: &Board, tile: Tile, way: Vec2) -> Dir {
        super::orbit::dir_for_key(way, |dir| match self.shows_map {
            true => self.areas.big_map(board.grid).on_screen(dir),
            false => self.orbit.on_screen(board.grid.face(tile), dir),
        })
    }

    /// Closes in on a unit. Under reduced motion the camera cuts instead of swinging.
    pub fn move_camera(&mut self, ui: &Ui, area: Rect, focus: Option<u8>, pace: f32) {
        let seconds = if ui.comfort.reduces_motion { CUT_SECONDS } else { ui.delta * pace };
        let focus = focus.map(|unit| self.diorama.footings[usize::from(unit)].point);
        self.orbit.update(seconds, focus, area, self.areas.stage);
    }

    pub fn draw(
        &mut self,
        stage: &mut Stage,
        play: &Play,
        now: &Situation,
        marks: &Marks,
        selection: &[u8],
    ) {
        let (time, delta, is_calm) =
            (stage.ui.idle_time(), stage.ui.delta, stage.ui.comfort.reduces_motion);
        let (world, blend) = (play.predicted.world(), play.blend);
        let moment = Moment { world, board: &now.board, blend, time, delta, is_calm };
        self.diorama.build(moment, &self.orbit, |unit| self.effects.flinch(unit));
        sites::draw(&mut self.diorama, now, time);
        marks.draw(&mut self.diorama, &now.board, selection, time);
        self.effects.draw(&mut self.diorama, moment);
        stage.renderer.draw(&mut self.diorama.scene, &[self.orbit.camera]);

        let ui = &mut stage.ui;
        ui.paint.is_in_scene = true;
        tags::draw(ui, now, marks, selection, &self.orbit, &self.diorama);
        self.effects.draw_words(ui, &self.orbit);
        ui.paint.is_in_scene = false;
    }

    /// The unfolded map, large or small, with its button and the badges of what the cube hides.
    pub fn draw_maps(&mut self, ui: &mut Ui, now: &Situation, marks: &Marks, selection: &[u8]) {
        let (grid, scene, areas) = (now.board.grid, (now, self.diorama.look), self.areas);
        if self.shows_map {
            ui.paint.fill(self.orbit.camera.area.inset(-2.0), 0.0, INK);
            areas.big_map(grid).draw(&mut ui.paint, scene, marks, selection, None);
        } else {
            if let Some(face) = tags::draw_hidden(ui, now, &self.orbit, areas.hidden) {
                self.orbit.put_on_top(face);
            }
            if areas.small_map.w > 0.0 {
                ui.panel(areas.small_map);
                let map = Net::fitted(grid, areas.small_map.inset(6.0));
                map.draw(&mut ui.paint, scene, marks, selection, Some(&self.orbit));
                self.shows_map = ui.interact("Small map", areas.small_map, false).clicks > 0;
            }
        }
        if areas.tools.w > 0.0 {
            let button = toggle(actions::MAP, &icons::MAP, self.shows_map, Hands::Any);
            self.shows_map ^= button.show(ui, areas.tool_cells().map);
        }
    }
}
