//! Cake Sort on screen: a pane for each table, and the cards that lie over them.

mod actions;
mod animation;
mod controls;
mod desserts;
mod ending;
mod guests;
mod hand;
mod hud;
mod info;
mod layout;
mod menu;
mod music;
mod pane;
mod photos;
mod pose;
mod props;
mod scene;
mod settings;
mod share_card;
mod sounds;
mod standings;
mod symbols;
mod tableware;
mod tags;
mod toppings;
mod wedge;

use macroquad::math::Rect;

pub use self::actions::ACTIONS;
use self::controls::Controls;
use self::ending::{Ending, Prizes, Wish};
use self::hand::Hand;
use self::info::MatchInfo;
use self::menu::Menu;
use self::pane::Pane;
use self::photos::Photos;
use self::scene::TableScene;
pub use self::scene::poster;
use self::sounds::Sounds;
use self::standings::Standings;
pub use self::symbols::SURPRISE;
use super::progress::{Origin, Progress};
use super::rules::board::Kind;
use super::rules::mix::Mix;
use super::rules::{Cake, Event, Mode, ROUNDS_TO_WIN, race};
use crate::games::{ControlHelp, Play, Seating, View};
use crate::sim::{AnyEvent, Sim, World};
use crate::stage::input::{Hands, Input};
use crate::stage::{Stage, split};

pub struct CakeView {
    info: MatchInfo,
    panes: Vec<Pane>,
    /// Only a race of three or more has them.
    standings: Option<Standings>,
    scene: TableScene,
    sounds: Sounds,
    photos: Photos,
    menu: Option<Menu>,
    ending: Option<Ending>,
    /// What this chapter had given by the first frame, and the rules that were new to the player then.
    prizes_before: Option<Prizes>,
    new_rules: Mix,
    has_begun: bool,
}

impl CakeView {
    pub fn new(rules: Cake, seating: &Seating) -> Self {
        let racers = if rules.mode == Mode::Race { seating.people.len() } else { 1 };
        let panes = rules.tables().map(|table| {
            let person = seating.people.iter().position(|&seat| rules.table_of(seat) == table);
            let hands = person.map(|person| Hands::of(person, racers));
            Pane::new(&rules, table, hands.map(|it| Controls::new(Hand::new(&rules, table), it)))
        });
        let tables = if rules.is_open_race() { racers.max(1) } else { rules.tables().len() };
        let info = MatchInfo::new(rules.clone(), seating);
        Self {
            panes: panes.collect(),
            standings: rules.is_open_race().then(Standings::default),
            scene: TableScene::new(info.chapter(), rules.level.board.capacity)
                .seen_from_above(tables),
            sounds: Sounds::new(info.chapter()),
            info,
            photos: Photos::default(),
            menu: None,
            ending: None,
            prizes_before: None,
            new_rules: Mix::default(),
            has_begun: false,
        }
    }

    /// Whether people race on this one screen.
    fn is_split(&self) -> bool {
        self.panes.iter().filter(|pane| pane.controls.is_some()).count() > 1
    }

    /// In a race of three or more, only the tables that are played here. Someone who has none, or has
    /// finished theirs, sees the leader's.
    fn pick_tables(&mut self) {
        let is_split = self.is_split();
        let Some(standings) = &mut self.standings else { return };
        let mine = self.panes.iter().position(|pane| pane.controls.is_some());
        if let Some(table) = mine.filter(|&table| !standings.has_finished(table)) {
            standings.follow(table);
        }
        for (table, pane) in self.panes.iter_mut().enumerate() {
            pane.show(if is_split { pane.controls.is_some() } else { table == standings.followed });
        }
    }

    fn lay_out(&mut self, screen: Rect, corner: Rect) {
        self.pick_tables();
        let (buttons, seats) = (if self.is_split() { 4 } else { 5 }, self.info.rules.seats);
        let screen = self.standings.as_mut().map_or(screen, |it| it.lay_out(screen, seats));
        let pair = match &self.panes[..] {
            [first, second] => {
                Some(layout::split(screen, [first, second].map(|it| it.controls.is_some())))
            }
            _ => None,
        };
        let count = self.panes.iter().filter(|pane| pane.is_shown).count();
        for (index, pane) in self.panes.iter_mut().filter(|pane| pane.is_shown).enumerate() {
            let area = pair.map_or_else(|| split::pane(screen, index, count), |pair| pair[index]);
            pane.lay_out(area, corner, buttons, !self.new_rules.is_empty());
        }
    }

    /// In a last round, with the time for stragglers running, or neck and neck past halfway.
    fn is_race_close(&self, world: &World) -> bool {
        let rules = &self.info.rules;
        let [first, second] = &self.panes[..] else { return race::ticks_left(world).is_some() };
        let [first, second] = [first, second].map(|pane| standings::share_done(rules, &pane.board));
        rules.rounds_won(None) == [ROUNDS_TO_WIN - 1; 2]
            || (first > 0.5 && (first - second).abs() < 0.15)
    }

    fn draw_tables(&mut self, stage: &mut Stage, play: &mut Play) {
        let (has_menu, info) = (!self.is_split(), &self.info);
        let progress: &Progress = play.profile.campaign.get();
        let is_lesson = info.origin == Origin::Campaign(0) && info.rules.mode == Mode::Solo;
        for pane in self.panes.iter_mut().filter(|pane| pane.is_shown) {
            // A rival's hint would give the move away.
            let is_rivals = pane.controls.is_none() && !info.people.is_empty();
            let advice =
                pane.table.hint.or(pane.best_move.filter(|_| is_lesson)).filter(|_| !is_rivals);

            let party = info.ends_chapter().then_some(info.chapter() as Kind);
            let happenings =
                pane.draw_table(stage, &mut self.scene, play.predicted.world(), advice, party);
            self.sounds.hear(happenings, pane, is_rivals);

            let ui = &mut stage.ui;
            let warns = pane.is_dead_end && !progress.hides_dead_ends;
            tags::draw(ui, pane, !progress.hides_tags);
            pane.queue.draw_orders(&mut ui.paint, pane.frame.queue);
            hud::teach(ui, pane, self.new_rules);
            let seat = info.rules.mover(&pane.table, pane.turn);
            if let wait @ 1.. = info.rules.wait(play.predicted.world(), seat) {
                hud::head_start(ui, pane, &info.names[1 - seat.index()], wait);
            }
            hud::heading(ui, pane, info, self.ending.as_ref().and_then(|it| it.winner));
            if hud::buttons(ui, pane, play.pads, has_menu, warns) {
                self.menu = Some(Menu::new(info, play.profile));
            }
            if warns {
                hud::dead_end(ui, pane);
            } else if let Some(advised) = advice {
                hud::point_out(ui, pane, advised);
                if is_lesson {
                    hud::caption(ui, pane, lesson(pane, pane.board.height(advised.to) == 0));
                }
            }
        }
        let shown = self.panes.iter().filter(|pane| pane.is_shown);
        split::draw_dividers(&mut stage.ui, shown.map(|pane| pane.frame.whole));
        self.standings.iter().for_each(|it| it.draw(&mut stage.ui, info, play.predicted.world()));
    }

    fn draw_cards(&mut self, stage: &mut Stage, play: &mut Play) {
        self.photos.has_just_taken_one = false;
        if self.menu.is_some() {
            self.menu.take_if(|menu| menu.draw(stage, &self.info, play, &mut self.photos));
            return;
        }
        match self.ending.as_mut().and_then(|ending| ending.draw(stage, play, &mut self.photos)) {
            Some(Wish::Choice(choice)) => play.choices.push(choice),
            Some(Wish::Menu) => self.menu = Some(Menu::new(&self.info, play.profile)),
            Some(Wish::SharedBoard) => {
                self.menu = Some(Menu::new(&self.info, play.profile).at_shared_board());
            }
            None => {}
        }
    }
}

fn lesson(pane: &Pane, goes_to_empty_plate: bool) -> &'static str {
    match (pane.selected(), pane.table.history.moves()) {
        (None, 0) => "Pick a plate to lift its top slices",
        (None, 1) => "The tall slices are on top",
        (None, _) => "Six alike make a cake. Clear them all!",
        _ if goes_to_empty_plate => "Slices may go on an empty plate",
        _ => "Slices may go on their own kind",
    }
}

impl View for CakeView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        if !std::mem::replace(&mut self.has_begun, true) && !self.info.people.is_empty() {
            let progress: &Progress = play.profile.campaign.get();
            self.prizes_before = Some(Prizes::of(progress, self.info.chapter()));
            self.new_rules = self.info.rules.level.mix().without(progress.rules_learnt);
        }
        self.lay_out(stage.ui.screen, play.corner);
        if self.menu.is_some() || play.predicted.is_finished() {
            self.panes.iter_mut().flat_map(|pane| &mut pane.controls).for_each(Controls::let_go);
            return;
        }
        if stage.ui.input.began(actions::MENU, Hands::Any) && !self.info.people.is_empty() {
            self.menu = Some(Menu::new(&self.info, play.profile));
        }
        for pane in self.panes.iter_mut().filter(|pane| pane.is_shown) {
            let Some(controls) = &mut pane.controls else { continue };
            controls.hand.catch_up(play.predicted.world(), play.pads);
            if controls.hand.must_wait(play.predicted.world()) {
                continue;
            }
            let before = controls.hand.selected;
            controls.read(&stage.ui.input, &pane.grid, play.pads);
            if let Some(plate) = controls.hand.selected.filter(|&plate| Some(plate) != before) {
                self.sounds.pop(&mut stage.audio, pane.pan(plate));
            }
            pane.think(&mut stage.ui, play.pads);
        }
    }

    fn observe(&mut self, stage: &mut Stage, _: &Sim, events: &[AnyEvent]) {
        for event in events.iter().filter_map(AnyEvent::detail::<Event>) {
            let (Event::Moved { table, .. }
            | Event::Relaid { table }
            | Event::Hinted { table }
            | Event::Refused { table, .. }
            | Event::Fused { table, .. }) = *event;
            let pane = &mut self.panes[usize::from(table)];
            if !pane.is_shown {
                continue;
            }
            let hands = pane.controls.as_ref().map(|controls| controls.hands);
            pane.observe(&mut stage.ui, event);
            let pan = match *event {
                Event::Moved { made, .. } => pane.pan(made.to),
                Event::Fused { plate, .. } => pane.pan(plate),
                _ => 0.0,
            };
            self.sounds.observe(event, hands.is_none() && !self.info.people.is_empty(), hands, pan);
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) {
        if !self.info.is_seeking_par() && self.ending.is_none() {
            self.ending = Ending::new(&self.info, play, self.prizes_before);
            self.ending.iter().for_each(|it| self.sounds.fanfare(it.fanfare, it.delay));
        }
        self.sounds.is_close = self.ending.is_none() && self.is_race_close(play.predicted.world());
        self.sounds.update(stage);
        if let Some(standings) = &mut self.standings {
            standings.update(&self.info.rules, play.predicted.world(), stage.ui.delta);
        }
        self.lay_out(stage.ui.screen, play.corner);
        self.draw_tables(stage, play);
        self.draw_cards(stage, play);
    }

    fn jump(&mut self) {
        self.ending = None;
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input, self.is_split(), self.info.rules.level.mix())
    }

    fn takes_escape(&self) -> bool {
        self.menu.is_some() || self.panes.iter().any(|pane| pane.selected().is_some())
    }

    fn pace(&self) -> f64 {
        if self.menu.is_some() { 0.0 } else { 1.0 }
    }
}
