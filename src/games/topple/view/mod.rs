//! Cube Topple on screen. A puzzle has one pane, and a siege one for each person here.

mod actions;
mod buttons;
mod debris;
mod filming;
mod hud;
mod icons;
mod lens;
mod levels;
mod look_back;
mod models;
mod pane;
mod poster;
mod props;
mod result;
mod scene;
mod scenery;
mod sounds;
mod things;

use std::cell::Cell;

use macroquad::math::{Rect, Vec2};
use xxhash_rust::xxh3::xxh3_64;

pub use self::actions::ACTIONS;
use self::buttons::Cells;
use self::hud::Hud;
use self::levels::LevelSheet;
use self::look_back::LookBack;
use self::pane::Pane;
pub use self::poster::poster;
use self::result::{Offers, ResultCard, Wish};
use self::scene::FieldScene;
use self::sounds::Sounds;
use super::rules::components::{Phase, Referee, Thrower};
use super::rules::level::Mode;
use super::rules::siege::{ROUNDS, ROUNDS_TO_WIN};
use super::rules::{Event, Topple};
use crate::games::levels::name_or_number;
use crate::games::throwing::{Controls, Gauge};
use crate::games::{Choice, ControlHelp, Levels, Play, Seating, View};
use crate::sim::{AnyEvent, Seat, Setup, Sim, World, plain_text};
use crate::stage::audio::Fanfare;
use crate::stage::camera::Camera;
use crate::stage::input::{Hands, Input};
use crate::stage::ui::Ui;
use crate::stage::{Stage, split};

const BLAST_VIBRATION_MS: u16 = 60;
const GEM_VIBRATION_MS: u16 = 25;

thread_local! {
    /// A hash of the puzzle that was last played, with the stop and the aim there. Another try
    /// starts from them, as it mostly differs by a hair.
    static LAST_STAND: Cell<(u64, u8, [i16; 2])> = const { Cell::new((0, 0, [0; 2])) };
}

pub struct ToppleView {
    rules: Topple,
    setup: Setup,
    level_hash: u64,
    levels: Levels,
    title: String,
    hint: String,
    names: Vec<String>,
    people: Vec<Seat>,
    can_go_on: bool,
    /// Those who watch a siege have none, and see the whole field.
    panes: Vec<Pane>,
    /// This frame's.
    cameras: Vec<Camera>,
    crosshairs: Vec<Vec2>,
    field: FieldScene,
    sounds: Sounds,
    /// Only for someone who plays a puzzle alone.
    look_back: Option<LookBack>,
    result: Option<ResultCard>,
    sheet: Option<LevelSheet>,
}

impl ToppleView {
    pub fn new(rules: Topple, seating: &Seating) -> Self {
        let Seating { setup, people, levels, .. } = *seating;
        let level_hash = xxh3_64(setup.level.as_bytes());
        let controls = |person, count| Controls::new(Hands::of(person, count), actions::KEYS);
        let panes = match (rules.mode, people.first()) {
            (Mode::Siege, _) => {
                let each = people.iter().enumerate();
                each.map(|(person, &seat)| Pane::new(seat, Some(controls(person, people.len()))))
                    .collect()
            }
            (Mode::Puzzle, None) => vec![Pane::new(Seat::First, None)],
            (Mode::Puzzle, Some(&seat)) => {
                let last = Some(LAST_STAND.get()).filter(|last| last.0 == level_hash);
                let mut pane =
                    Pane::new(seat, Some(controls(0, 1).aiming_at(last.unwrap_or_default().2)));
                pane.wanted_stop = last.map(|(_, stop, _)| stop % rules.field.stops());
                vec![pane]
            }
        };
        let title = match plain_text(&rules.level.name, 24) {
            name if name.is_empty() => name_or_number(setup),
            name => format!("{}. {name}", setup.level_index.saturating_add(1)),
        };
        Self {
            setup: setup.clone(),
            level_hash,
            levels: levels.clone(),
            title,
            hint: plain_text(&rules.level.hint, 100),
            names: setup.seats().map(|seat| setup.name(seat)).collect(),
            people: people.to_vec(),
            can_go_on: seating.can_go_on(),
            panes,
            cameras: Vec::new(),
            crosshairs: Vec::new(),
            field: FieldScene::new(&rules),
            sounds: Sounds::new(),
            look_back: (rules.seats == 1 && people.len() == 1).then(LookBack::default),
            result: None,
            sheet: None,
            rules,
        }
    }

    fn pane_areas(&self, screen: Rect) -> impl Iterator<Item = Rect> + Clone + use<> {
        let count = self.panes.len();
        (0..count).map(move |index| split::pane(screen, index, count))
    }

    fn hud<'a>(&'a self, world: &'a World) -> Hud<'a> {
        Hud { rules: &self.rules, world, names: &self.names, people: &self.people }
    }

    fn draw_hud(&self, ui: &mut Ui, world: &World, corner: Rect) {
        let hud = self.hud(world);
        if self.rules.mode == Mode::Puzzle {
            let panel = hud.puzzle(ui, &self.title);
            hud.hint(ui, &self.hint, self.setup.level_index == 0, [panel, corner]);
        } else {
            for (index, camera) in self.cameras.iter().enumerate() {
                hud.name_tags(&mut ui.paint, camera, self.panes.get(index).map(|pane| pane.seat));
            }
            for (pane, camera) in self.panes.iter().zip(&self.cameras) {
                let stop = pane.throw(&pane.thrower(world), 1.0).stop;
                if let Some(rival) = self.rules.field.rival(pane.seat, stop) {
                    hud.gem_marks(&mut ui.paint, camera, rival);
                }
            }
            split::draw_dividers(ui, self.pane_areas(ui.screen));
            hud.siege(ui);
            hud.news(ui);
        }
    }

    fn draw_panes(&mut self, ui: &mut Ui, play: &mut Play) {
        let (world, is_puzzle) = (play.predicted.world(), self.rules.mode == Mode::Puzzle);
        let referee = Referee::of(world);
        let mut wants_levels = false;
        for ((pane, camera), &crosshair) in
            self.panes.iter_mut().zip(&self.cameras).zip(&self.crosshairs)
        {
            let (thrower, mut cells) = (pane.thrower(world), Cells::new(ui, camera.area));
            if self.rules.may_throw(&referee, pane.seat) {
                let [left, whole] = thrower.reload.map(f32::from);
                let wait = (left > 0.0 && !is_puzzle).then(|| left / whole);
                let color = models::seat_color(pane.seat);
                Gauge { charge_ticks: thrower.charge_ticks, wait, color }
                    .crosshair(&mut ui.paint, crosshair);
            }
            if let Some(pad) = play.pads.iter_mut().find(|pad| pad.seat() == pane.seat) {
                cells.for_thrower(ui, &self.rules, pane, &thrower, pad);
            }
            let is_won = referee.phase == Phase::Settling || referee.taker.is_some();
            if is_puzzle && self.can_go_on && !is_won {
                play.choices.extend(cells.wants_restart(ui).then_some(Choice::Restart));
            }
            wants_levels |= self.can_go_on && self.cameras.len() == 1 && cells.wants_levels(ui);
        }
        if wants_levels {
            self.open_sheet(play);
        }
    }

    fn open_sheet(&mut self, play: &Play) {
        let (progress, index) = (play.profile.campaign.get(), self.setup.level_index);
        self.sheet = Some(LevelSheet::new(&self.setup, &self.levels, progress, index));
    }

    fn draw_result(&mut self, ui: &mut Ui, play: &mut Play) {
        let offers = Offers {
            can_go_on: self.can_go_on,
            has_next: play.profile.has_next,
            has_look_back: self.look_back.as_ref().is_some_and(LookBack::has_collapse),
        };
        match self.result.as_ref().and_then(|card| card.draw(ui, offers)) {
            Some(Wish::Choice(choice)) => play.choices.push(choice),
            Some(Wish::Levels) => self.open_sheet(play),
            Some(Wish::LookBack) => self.look_back.iter_mut().for_each(LookBack::play),
            None => {}
        }
    }
}

impl View for ToppleView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        let (areas, world) = (self.pane_areas(stage.ui.screen), play.predicted.world());
        stage.muted_if(self.sheet.is_some() || self.result.is_some(), |stage| {
            for (pane, area) in self.panes.iter_mut().zip(areas) {
                pane.control(&stage.ui, &self.rules, world, play.pads, area);
            }
        });
        if let [pane] = &self.panes[..]
            && pane.is_played
            && self.rules.mode == Mode::Puzzle
        {
            let throw = pane.throw(&pane.thrower(world), 1.0);
            LAST_STAND.set((self.level_hash, throw.stop, throw.aim));
        }
    }

    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]) {
        let (world, events) =
            (predicted.world(), events.iter().filter_map(AnyEvent::detail::<Event>));
        self.field.observe(world);
        self.look_back.iter_mut().for_each(|it| it.record(world, events.clone().copied()));
        for pane in &mut self.panes {
            pane.observe(world);
            self.sounds.throwing.follow_charge(
                &mut stage.audio,
                pane.seat,
                pane.thrower(world).charge_ticks,
            );
        }
        for event in events {
            self.field.debris.observe(event);
            self.cameras.first().inspect(|ear| self.sounds.play(&mut stage.audio, event, ear, 1.0));
            let vibration = match *event {
                Event::Decided(taker) => {
                    let is_ours = |seat| {
                        self.rules.mode == Mode::Puzzle
                            || self.people.is_empty()
                            || self.people.contains(&seat)
                    };
                    let goes_on = self.rules.mode == Mode::Siege
                        && Referee::of(world).rounds < ROUNDS
                        && world.all(|it: &Thrower| it.rounds < ROUNDS_TO_WIN);
                    stage.audio.fanfare(match taker.is_some_and(is_ours) {
                        true if goes_on => Fanfare::Round,
                        true => Fanfare::Win,
                        false => Fanfare::Loss,
                    });
                    continue;
                }
                Event::Exploded { .. } => BLAST_VIBRATION_MS,
                Event::GemDown { .. } => GEM_VIBRATION_MS,
                _ => continue,
            };
            for controls in self.panes.iter().flat_map(|pane| &pane.controls) {
                stage.ui.vibrate(controls.hands, vibration);
            }
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        let (world, end) = (play.predicted.world(), play.confirmed.world());
        Sounds::follow(&mut stage.audio, &self.rules, world);
        if Referee::of(end).phase != Phase::Over {
            self.result = None;
        } else if self.result.is_none() {
            self.result = Some(ResultCard::new(&self.hud(end)));
            let is_wanted = Referee::of(end).taker.is_some() && !stage.ui.comfort.reduces_motion;
            self.look_back
                .iter_mut()
                .filter(|it| is_wanted && it.is_great())
                .for_each(LookBack::play);
        }
        if self.draw_look_back(stage, world) {
            return;
        }
        self.draw_field(stage, world, play.blend);
        stage.muted_if(self.sheet.is_some(), |Stage { ui, .. }| {
            self.draw_hud(ui, world, play.corner);
            match self.result {
                Some(_) => self.draw_result(ui, play),
                None => self.draw_panes(ui, play),
            }
        });
        self.sheet.take_if(|sheet| sheet.draw(&mut stage.ui, play, &self.setup, &self.levels));
    }

    fn jump(&mut self) {
        self.field.forget_motion();
    }

    fn takes_escape(&self) -> bool {
        self.sheet.is_some() || self.look_back.as_ref().is_some_and(|it| it.progress().is_some())
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input, self.rules.mode, self.panes.len())
    }
}
