//! Cube Walker on screen.

mod actions;
mod animals;
mod controls;
mod effects;
mod gestures;
mod hud;
mod icons;
mod input;
mod marks;
mod net;
mod orbit;
mod panels;
mod portraits;
mod poster;
mod proposal;
mod props;
mod scene;
mod shapes;
mod sounds;
mod space;
mod story;
mod tags;

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::rc::Rc;

use macroquad::color::Color;
use macroquad::math::Vec2;

pub use self::actions::ACTIONS;
use self::controls::Controls;
use self::effects::Effects;
use self::gestures::Gestures;
use self::hud::Areas;
use self::marks::Marks;
use self::orbit::Orbit;
pub use self::poster::poster;
use self::scene::{Diorama, Moment};
use self::sounds::Sounds;
use self::story::Story;
use super::campaign::{self, Campaign};
use super::rules::actions::Effect;
use super::rules::board::Board;
use super::rules::components::{Activity, Anchor, Phase, Place, Team, Turn, Unit};
use super::rules::{Command, Event, Walker, is_at_rest};
use crate::games::{Levels, Seating};
use crate::sim::{AnyEvent, Handicap, Setup, Sim, World, plain_text};
use crate::stage::input::{Hands, Input};
use crate::stage::theme::rgb;
use crate::stage::{ControlHelp, Play, Request, Stage, View};

const FAST_PACE: f64 = 4.0;
const NOTICE_SECONDS: f32 = 2.2;
const HIT_VIBRATION_MS: u16 = 40;
/// Time enough for the camera to arrive.
const CUT_SECONDS: f32 = 60.0;

fn team_color(team: Team) -> Color {
    rgb([0x2f7bff, 0xf23f42][team as usize])
}

/// How the battle stands in this frame, for the people at this screen.
struct Situation {
    board: Board,
    turn: Turn,
    /// The team that they lead, or with both here, the one whose turn it is.
    my_team: Option<Team>,
    is_my_turn: bool,
    /// Whether an order given now would be carried out at once.
    is_ready: bool,
    can_undo: bool,
}

impl Situation {
    /// The team whose cards and purse are shown.
    fn viewpoint(&self) -> Team {
        self.my_team.unwrap_or(self.turn.team)
    }
}

pub struct WalkerView {
    rules: Walker,
    setup: Setup,
    levels: Rc<Levels>,
    /// The teams that people at this screen lead.
    teams: Vec<Team>,
    is_online: bool,
    /// Of whoever leads each team.
    names: [String; 2],
    title: String,
    hint: String,
    /// The saved campaign, if this battle is part of it, and the count of orders last saved.
    campaign: Option<Campaign>,
    saved_orders: Option<(u32, Phase)>,
    /// The battle after this one, once that has been looked up.
    next: Option<Option<Setup>>,

    controls: Controls,
    gestures: Gestures,
    /// Direction keys that wait for a hop to end, and whether each came from a held key.
    steps: VecDeque<(Vec2, bool)>,
    /// Whether the mouse aims, and not the keys.
    is_hovering: bool,
    resigns: Option<Team>,
    /// The turn that the selection was made for.
    selected_for: Option<(u16, Team)>,
    /// A complaint, and how many seconds it has left.
    notice: Option<(String, f32)>,
    is_hurrying: bool,

    marks: Option<Marks>,
    layout: Areas,
    orbit: Orbit,
    diorama: Diorama,
    effects: Effects,
    sounds: Sounds,
    story: Story,
    shows_title: bool,
    /// In seconds.
    age: f32,
}

impl WalkerView {
    pub fn new(stage: &mut Stage, rules: Walker, seating: &Seating) -> Self {
        let (setup, board) = (seating.setup, super::opening_board(&rules, seating.setup));
        let is_led = |&team: &Team| seating.people.iter().any(|&seat| rules.leads(seat, team));
        let teams: Vec<_> = Team::ALL.into_iter().filter(is_led).collect();
        let first =
            board.team(*teams.first().unwrap_or(&Team::Blue)).next().unwrap_or(board.piece(0));
        let orbit = Orbit::new(rules.grid.size, rules.grid.face(first.tile));
        let is_saved = campaign::is_saved(setup)
            && !Handicap::is_in(setup)
            && !seating.is_online
            && teams == [Team::Blue];
        // A run with a tick limit is there to be photographed or checked, and has no time for it.
        let shows_title = setup.tick_limit.is_none();
        Self {
            setup: setup.clone(),
            levels: seating.levels.clone(),
            teams,
            is_online: seating.is_online,
            names: Team::ALL.map(|team| setup.name(team.seat())),
            title: campaign::title(&rules.level, setup.level_index),
            hint: plain_text(&rules.level.hint, usize::MAX),
            campaign: is_saved.then(|| stage.store.load()),
            saved_orders: None,
            next: None,
            controls: Controls::default(),
            gestures: Gestures::default(),
            steps: VecDeque::new(),
            is_hovering: false,
            resigns: None,
            selected_for: None,
            notice: None,
            is_hurrying: false,
            marks: None,
            layout: Areas::default(),
            orbit: if shows_title { orbit.arriving() } else { orbit },
            diorama: Diorama::new(&board),
            effects: Effects::default(),
            sounds: Sounds::new(),
            story: Story::default(),
            shows_title,
            age: 0.0,
            rules,
        }
    }

    fn situation(&self, play: &Play) -> Situation {
        let world = play.predicted.world();
        let (board, turn) = (Board::of(world, self.rules.grid), Turn::of(world));
        let my_team = self.teams.iter().copied().min_by_key(|&team| team != turn.team);
        let is_my_turn = my_team == Some(turn.team) && turn.phase == Phase::Battle;
        let is_settled = play.pads.iter().all(|pad| pad.is_settled(world));
        let is_ready = is_my_turn && is_settled && is_at_rest(world);
        Situation {
            board,
            turn,
            my_team,
            is_my_turn,
            is_ready,
            can_undo: world.count::<Anchor>() > 0,
        }
    }

    fn turn_words(&self, team: Team) -> impl Display {
        fmt::from_fn(move |text| match self.teams[..] {
            [mine] if mine == team => write!(text, "Your turn"),
            [_] => write!(text, "{}'s turn", self.names[team as usize]),
            _ => write!(text, "{team:?}'s turn"),
        })
    }

    fn send(&self, play: &mut Play, team: Team, command: Command) {
        let pad = play.pads.iter_mut().find(|pad| self.rules.leads(pad.seat(), team));
        pad.into_iter().for_each(|pad| pad.send(command));
    }

    /// Selects a unit as a turn begins, and nobody during the other side's.
    fn keep_selection(&mut self, now: &Situation) {
        let turn = now.is_my_turn.then_some((now.turn.round, now.turn.team));
        if std::mem::replace(&mut self.selected_for, turn) == turn {
            return;
        }
        self.controls.stand_down();
        self.steps.clear();
        if now.is_my_turn {
            self.controls.select_next(&now.board, false);
        }
    }

    /// Keeps in view whoever is moving or being hit. Returns the unit to zoom in on.
    fn follow(&mut self, world: &World, now: &Situation) -> Option<u8> {
        let (grid, lead) = (self.rules.grid, self.controls.lead(&now.board));
        if let Some(lead) = lead.filter(|_| std::mem::take(&mut self.controls.wants_look)) {
            self.orbit.put_on_top(grid.face(lead.tile));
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
                let star = match now.turn.phase {
                    Phase::Over(ending) => now.board.team(ending.winner()?).next(),
                    _ => lead,
                };
                star.map(|piece| piece.unit.number)
            }
        }
    }

    /// Saves the campaign whenever an order has been carried out on the player's turn.
    fn save(&mut self, stage: &mut Stage, play: &Play, now: &Situation) {
        let (level, state) = (self.setup.level_index, (now.turn.orders, now.turn.phase));
        let is_over = matches!(now.turn.phase, Phase::Over(_));
        let is_due = self.campaign.is_some() && (now.is_ready || is_over);
        if !is_due || self.saved_orders.replace(state) == Some(state) {
            return;
        }
        self.campaign = Some(stage.store.update(|saved: &mut Campaign| match now.turn.phase {
            Phase::Over(ending) => {
                let is_won = ending.winner() == Some(Team::Blue);
                saved.close_battle(level, is_won.then_some(now.board.coins[Team::Blue as usize]));
            }
            _ => saved.keep_battle(play.replay),
        }));
    }
}

impl View for WalkerView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        let now = self.situation(play);
        self.save(stage, play, &now);
        self.keep_selection(&now);
        self.read_pointer(&stage.ui, &now);
        self.read_actions(&stage.ui, &now);
        if let Some(team) = self.resigns.take() {
            self.send(play, team, Command::Resign);
        } else if now.is_ready {
            match self.controls.queue.pop_front() {
                Some(command) => self.send(play, now.turn.team, command),
                None => self.controls.idle(&now.board, stage.ui.delta),
            }
        }
        if let Some(complaint) = self.controls.complaint.take() {
            self.sounds.refuse(&mut stage.audio);
            self.notice = Some((complaint, NOTICE_SECONDS));
        }
        self.is_hurrying = self.controls.is_fast && !now.is_my_turn;
    }

    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]) {
        for event in events.iter().filter_map(AnyEvent::detail::<Event>) {
            let board = Board::of(predicted.world(), self.rules.grid);
            let is_defeat = matches!(*event, Event::Ended(ending) if self.is_defeat(ending));
            self.sounds.play(&mut stage.audio, event, is_defeat);
            self.effects.observe(&board, event);
            match *event {
                Event::TurnBegan(team) if self.teams.contains(&team) => {
                    self.story.banner = Some((team, 0.0));
                }
                Event::Landed { deed }
                    if matches!(deed.effect, Effect::Damage { .. }) && !self.teams.is_empty() =>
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
                Event::Refused { team, refusal } if self.teams.contains(&team) => {
                    self.controls.complaint = Some(refusal.to_string());
                }
                Event::FellShort { unit, cause } if self.teams.contains(&board.turn) => {
                    let name = proposal::name(board.piece(unit));
                    self.notice = Some((format!("{name}: {cause}"), NOTICE_SECONDS));
                }
                _ => {}
            }
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) -> Option<Request> {
        let (world, now, delta) = (play.predicted.world(), self.situation(play), stage.ui.delta);
        self.age += delta;
        self.notice =
            self.notice.take().map(|(it, left)| (it, left - delta)).filter(|it| it.1 > 0.0);
        self.keep_selection(&now);
        self.layout = Areas::of(stage.ui.screen, play.corner);
        let focus = self.follow(world, &now).map(|it| self.diorama.footings[usize::from(it)].point);
        // Under reduced motion the camera cuts instead of swinging, and waits for a walk to end.
        let is_calm = stage.ui.comfort.reduces_motion;
        self.orbit.update(
            if is_calm { CUT_SECONDS } else { delta * self.pace().sqrt() as f32 },
            focus.filter(|_| !is_calm || is_at_rest(world)),
            stage.ui.screen,
            self.layout.stage,
        );

        let time = if is_calm { 0.0 } else { self.age };
        let moment = Moment { world, board: &now.board, blend: play.blend, time, delta, is_calm };
        let marks = Marks::kept_or_new(self.marks.take(), &now, &self.controls);
        self.diorama.build(moment, &self.orbit, |unit| self.effects.flinch(unit));
        marks.draw(&mut self.diorama, &now.board, &self.controls.selection, time);
        self.effects.draw(&mut self.diorama, moment);
        stage.renderer.draw(&mut self.diorama.scene, &[self.orbit.camera]);

        let ui = &mut stage.ui;
        tags::draw(ui, &now, &marks, &self.controls.selection, &self.orbit, &self.diorama.footings);
        self.effects.draw_words(ui, &self.orbit);
        if let Phase::Over(ending) = Turn::of(play.confirmed.world()).phase {
            self.controls = Controls::default();
            return self.draw_ending(ui, &now, ending);
        }
        if let Some(lead) = self.controls.lead(&now.board).filter(|_| {
            now.is_ready && marks.proposal().is_none() && !self.controls.is_panel_open()
        }) {
            tags::draw_patter(ui, &now, &self.orbit, lead);
        }
        self.draw_hud(ui, &now, &marks);
        self.marks = Some(marks);
        self.draw_banners(ui);
        self.draw_panel(stage, &now)
    }

    fn jump(&mut self) {
        (self.effects, self.story, self.shows_title) =
            (Effects::default(), Story::default(), false);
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
