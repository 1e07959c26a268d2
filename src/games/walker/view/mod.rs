//! Cube Walker on screen. A [`Screen`] plays the battle, in turns or in real time, and what comes
//! before, over and after it is the same for both.

mod actions;
mod animals;
mod balloons;
mod battle;
mod campaign_map;
mod draft;
mod effects;
mod gestures;
mod goals;
mod icons;
mod layout;
mod marks;
mod net;
mod options;
mod orbit;
mod panels;
mod plants;
mod portraits;
mod poses;
mod poster;
mod props;
mod real_time;
mod result;
mod scene;
mod scenery;
mod sites;
mod sounds;
mod space;
mod story;
mod strikes;
mod tags;
mod turns;
mod viewport;
mod words;

pub use self::actions::ACTIONS;
use self::battle::Battle;
pub use self::campaign_map::CampaignMap;
use self::options::OptionsSheet;
pub use self::poster::{map_picture, poster};
use self::real_time::RealTimeScreen;
use self::result::{Finale, Request};
use self::sounds::Sounds;
use self::story::Story;
use self::turns::TurnScreen;
use self::viewport::Viewport;
use super::rules::actions::Effect;
use super::rules::board::Board;
use super::rules::components::{Ending, Phase, Team, Turn};
use super::rules::draft::Draft;
use super::rules::{Event, Walker};
use crate::games::{ControlHelp, Play, Seating, View};
use crate::sim::{AnyEvent, Sim};
use crate::stage::Stage;
use crate::stage::input::{Hands, Input};
use crate::stage::ui::Ui;

const HIT_VIBRATION_MS: u16 = 40;

trait Screen {
    /// Returns whether an order was refused.
    fn control(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) -> bool;
    fn observe(&mut self, battle: &Battle, board: &Board, event: &Event);
    fn draw_scene(&mut self, stage: &mut Stage, play: &Play, battle: &Battle);
    fn draw_hud(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle);
    /// The menus that lie over all of the HUD.
    fn draw_panels(&mut self, _ui: &mut Ui, _play: &mut Play, _battle: &Battle) {}
    /// The first, if people have one each.
    fn viewport(&mut self) -> &mut Viewport;
    // The rest are as in [`View`].
    fn jump(&mut self);
    fn help(&self, input: &Input) -> Vec<ControlHelp>;
    fn takes_escape(&self) -> bool;
    fn pace(&self) -> f64;
}

pub struct WalkerView {
    battle: Battle,
    screen: Box<dyn Screen>,
    options: OptionsSheet,
    story: Story,
    finale: Finale,
    sounds: Sounds,
    is_tense: bool,
}

impl WalkerView {
    pub fn new(rules: Walker, seating: &Seating) -> Self {
        let opening = super::opening_board(&rules, seating.setup);
        let battle = Battle::new(rules, seating);
        // A run with a tick limit is for a screenshot or a check, so it skips the title.
        let shows_title = seating.setup.tick_limit.is_none();
        let viewport = |team| Viewport::new(&battle, &opening, team, shows_title);
        let screen: Box<dyn Screen> = match battle.rules.is_real_time {
            true => Box::new(RealTimeScreen::new(&battle, viewport)),
            false => {
                Box::new(TurnScreen::new(viewport(*battle.teams.first().unwrap_or(&Team::Blue))))
            }
        };
        let (options, finale, story) =
            (OptionsSheet::Closed, Finale::default(), Story::new(shows_title));
        Self { battle, screen, options, story, finale, sounds: Sounds::new(), is_tense: false }
    }

    fn draw_ending(&mut self, stage: &mut Stage, play: &mut Play, ending: Ending) {
        let Self { battle, options, finale, sounds, .. } = self;
        let (now, viewport) = (battle.situation(play), self.screen.viewport());
        finale.celebrate(&stage.ui, battle, &now.board, ending, viewport);
        if options.is_open() {
            return options.draw(&mut stage.ui, battle, &now, play);
        }
        if self.story.draw_dialog(&mut stage.ui, battle, &now, ending, viewport) {
            return;
        }
        match finale.draw_card(stage, sounds, battle, (&now, ending), play.profile.has_next) {
            Some(Request::Choice(choice)) => play.choices.push(choice),
            Some(Request::Levels) => *options = OptionsSheet::Map(CampaignMap::default()),
            Some(Request::Upgrades) => *options = OptionsSheet::Map(CampaignMap::upgrades()),
            None => {}
        }
    }
}

impl View for WalkerView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        let (ui, phase) = (&mut stage.ui, Turn::of(play.predicted.world()).phase);
        if self.options.is_open() || phase == Phase::Drafting {
            return;
        }
        let can_open = !self.battle.teams.is_empty() && !self.screen.takes_escape();
        if can_open && ui.input.began(actions::OPTIONS, Hands::Any) && !play.confirmed.is_finished()
        {
            self.options.open(&self.battle);
        } else if self.screen.control(ui, play, &self.battle) {
            self.sounds.refuse(&mut stage.audio);
        }
    }

    fn observe(&mut self, stage: &mut Stage, predicted: &Sim, events: &[AnyEvent]) {
        let (battle, world) = (&self.battle, predicted.world());
        for event in events.iter().filter_map(AnyEvent::detail::<Event>) {
            let (board, mover) = (Board::of(world, &battle.rules), battle.rules.mover(world));
            let is_defeat = matches!(*event, Event::Ended(ending) if battle.is_defeat(ending));
            let orbit = &self.screen.viewport().orbit;
            self.sounds.play(&mut stage.audio, event, &board, orbit, is_defeat);
            self.is_tense = sounds::is_tense(&board);
            self.screen.observe(battle, &board, event);
            match *event {
                Event::TurnBegan(team) if battle.seats.contains(&mover) => {
                    self.story.banner = Some((team, mover, 0.0));
                }
                Event::Landed { deed } => {
                    let Effect::Damage { unit, .. } = deed.effect else { continue };
                    if battle.teams.contains(&board.piece(unit).unit.team) {
                        stage.ui.vibrate(Hands::Any, HIT_VIBRATION_MS);
                    }
                }
                Event::Ended(_) => self.options = OptionsSheet::Closed,
                _ => {}
            }
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        self.screen.draw_scene(stage, play, &self.battle);
        Sounds::follow(&mut stage.audio, self.is_tense && !play.predicted.is_finished());
        if let Phase::Over(ending) = Turn::of(play.confirmed.world()).phase {
            return self.draw_ending(stage, play, ending);
        }
        let (ui, battle) = (&mut stage.ui, &self.battle);
        if let Some(draft) = Draft::of(play.predicted.world()) {
            return draft::draw(ui, play, battle, draft);
        }
        self.screen.draw_hud(ui, play, battle);
        let areas = self.screen.viewport().areas;
        if !battle.teams.is_empty() && areas.tools.w > 0.0 {
            self.options.draw_button(ui, battle, areas.tool_cells().sheet);
        }
        self.story.draw_banners(ui, battle);
        self.screen.draw_panels(ui, play, battle);
        if self.options.is_open() {
            self.options.draw(ui, battle, &battle.situation(play), play);
        }
    }

    fn jump(&mut self) {
        (self.story, self.finale) = Default::default();
        self.screen.jump();
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        self.screen.help(input)
    }

    fn takes_escape(&self) -> bool {
        self.options.is_open() || self.screen.takes_escape()
    }

    /// A sheet stops the clock of real time.
    fn pace(&self) -> f64 {
        if self.options.is_open() && self.battle.rules.is_real_time {
            0.0
        } else {
            self.screen.pace()
        }
    }
}
