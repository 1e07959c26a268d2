//! Cake Sort on screen: a pane for each table, and the cards that lie over them.

mod actions;
mod animation;
mod controls;
mod desserts;
mod ending;
mod hand;
mod hud;
mod layout;
mod menu;
mod music;
mod pane;
mod scene;
mod share_card;
mod sitting;
mod sounds;
mod symbols;
mod toppings;
mod wedge;

use macroquad::math::Rect;

pub use self::actions::ACTIONS;
use self::controls::Controls;
use self::ending::{Choice, Ending};
use self::hand::Hand;
use self::menu::{Menu, Outcome, Photos};
use self::pane::Pane;
use self::scene::TableScene;
pub use self::scene::poster;
use self::sitting::Sitting;
use self::sounds::Sounds;
use super::campaign;
use super::progress::Origin;
use super::rules::{Cake, Event, Mode};
use crate::games::Seating;
use crate::sim::{AnyEvent, Seat, Sim};
use crate::stage::input::{Hands, Input};
use crate::stage::theme::INK;
use crate::stage::ui::Layout;
use crate::stage::{ControlHelp, Play, Request, Stage, View};

pub struct CakeView {
    sitting: Sitting,
    panes: Vec<Pane>,
    scene: TableScene,
    sounds: Sounds,
    photos: Photos,
    menu: Option<Menu>,
    ending: Option<Ending>,
}

impl CakeView {
    pub fn new(stage: &mut Stage, rules: Cake, seating: &Seating) -> Self {
        let is_split = rules.mode == Mode::Race && seating.people.len() == 2;
        let panes = rules.tables().map(|table| {
            let is_played = seating.people.iter().any(|&seat| rules.table_of(seat) == table);
            let hands =
                if is_split { Hands::Of(Seat::ALL[usize::from(table)]) } else { Hands::Any };
            Pane::new(
                &rules,
                table,
                is_played.then(|| Controls::new(Hand::new(&rules, table), hands)),
            )
        });
        Self {
            panes: panes.collect(),
            scene: TableScene::from_above(rules.tables().len()),
            sitting: Sitting::new(rules, seating, &mut stage.store),

            sounds: Sounds::new(&stage.audio),
            photos: Photos::default(),
            menu: None,
            ending: None,
        }
    }

    /// Whether two people race on this one screen.
    fn is_split(&self) -> bool {
        self.panes.iter().filter(|pane| pane.controls.is_some()).count() == 2
    }

    fn lay_out(&mut self, screen: Rect, corner: Rect) {
        let areas = match &self.panes[..] {
            [first, second] => {
                layout::split(screen, [first, second].map(|pane| pane.controls.is_some()))
            }
            _ => [screen; 2],
        };
        let buttons = if self.is_split() { 4 } else { 5 };
        self.panes
            .iter_mut()
            .zip(areas)
            .for_each(|(pane, area)| pane.lay_out(area, corner, buttons));
    }

    fn draw_tables(&mut self, stage: &mut Stage, play: &mut Play) {
        let (has_menu, sitting) = (!self.is_split(), &self.sitting);
        let is_lesson = sitting.origin == Origin::Campaign(0) && sitting.rules.mode == Mode::Solo;
        for pane in &mut self.panes {
            // A rival's hint would give the move away.
            let is_rivals = pane.controls.is_none() && !sitting.people.is_empty();
            let advice =
                pane.table.hint.or(pane.best_move.filter(|_| is_lesson)).filter(|_| !is_rivals);

            pane.draw_table(stage, &mut self.scene, play.predicted.world(), advice);

            let ui = &mut stage.ui;
            let warns = pane.is_dead_end && !sitting.progress.hides_dead_ends;
            hud::plates(ui, pane, !sitting.progress.hides_tags);
            let seat = sitting.rules.mover(&pane.table);
            if let wait @ 1.. = sitting.rules.wait(play.predicted.world(), seat) {
                hud::head_start(ui, pane, &sitting.names[seat.other().index()], wait);
            }
            hud::heading(ui, pane, sitting.heading(pane));
            if hud::buttons(ui, pane, play.pads, has_menu, warns) {
                self.menu = Some(Menu::new(sitting));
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
        if let [first, second] = &self.panes[..] {
            let seam = first.frame.whole.inset(-2.0).intersect(second.frame.whole.inset(-2.0));
            stage.ui.paint.fill(seam.unwrap_or_default(), 0.0, INK);
        }
    }

    fn draw_cards(&mut self, stage: &mut Stage, play: &Play) -> Option<Request> {
        self.photos.has_just_taken_one = false;
        let sitting = &mut self.sitting;
        if let Some(menu) = &mut self.menu {
            let outcome = menu.draw(stage, sitting, &mut self.photos, play.corner)?;
            self.menu = None;
            let setup = match outcome {
                Outcome::Close => return None,
                Outcome::Watch(replay) => return Some(Request::Watch(replay)),
                Outcome::Play(setup) => setup,
            };
            if sitting.is_online {
                stage.ui.notify("The host's pick starts once you have both picked.");
            }
            return Some(Request::Play(setup));
        }
        match self.ending.as_mut()?.draw(stage, sitting, &mut self.photos)? {
            Choice::Next => {
                let winner = play.confirmed.standing().winner;
                let next = campaign::after(&sitting.setup, &sitting.rules, &sitting.levels, winner);
                Some(Request::Play(next))
            }
            Choice::Again => Some(Request::Play(campaign::again(&sitting.setup))),
            Choice::Leave => Some(Request::Leave),
            Choice::Menu => {
                self.menu = Some(Menu::new(sitting));
                None
            }
            Choice::SharedBoard => {
                self.menu = Some(Menu::at_shared_board(sitting));
                None
            }
        }
    }
}

fn lesson(pane: &Pane, goes_to_empty_plate: bool) -> &'static str {
    match (pane.selected(), pane.table.history.moves()) {
        (None, 0) => "Pick a plate to lift its top slices",
        (None, 1) => "The gold rim marks what is on top",
        (None, _) => "Six alike make a cake. Clear them all!",
        _ if goes_to_empty_plate => "Slices may go on an empty plate",
        _ => "Slices may go on their own kind",
    }
}

impl View for CakeView {
    fn control(&mut self, stage: &mut Stage, play: &mut Play) {
        self.lay_out(stage.ui.screen, play.corner);
        if self.menu.is_some() || play.predicted.is_finished() {
            self.panes.iter_mut().flat_map(|pane| &mut pane.controls).for_each(Controls::let_go);
            return;
        }
        if stage.ui.input.began(actions::MENU, Hands::Any) && !self.sitting.people.is_empty() {
            self.menu = Some(Menu::new(&self.sitting));
        }
        for pane in &mut self.panes {
            let Some(controls) = &mut pane.controls else { continue };
            controls.hand.catch_up(play.predicted.world(), play.pads);
            if controls.hand.must_wait(play.predicted.world()) {
                continue;
            }
            let before = controls.hand.selected;
            controls.read(&stage.ui.input, &pane.grid, play.pads);
            if controls.hand.selected.is_some_and(|plate| Some(plate) != before) {
                self.sounds.pop(&mut stage.audio);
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
            let hands = pane.controls.as_ref().map(|controls| controls.hands);
            pane.observe(&mut stage.ui, event);
            self.sounds.observe(event, hands.is_none() && !self.sitting.people.is_empty(), hands);
        }
    }

    fn draw(&mut self, stage: &mut Stage, play: &mut Play) -> Option<Request> {
        self.sitting.follow_settings_name(stage);
        self.sitting.save_position(&mut stage.store, play);
        if !self.sitting.is_seeking_par() && self.ending.is_none() {
            self.ending = self.sitting.conclude(&mut stage.store, play);
        }
        self.sitting.share_win(stage);
        self.sounds.update(stage);
        self.lay_out(stage.ui.screen, play.corner);
        self.draw_tables(stage, play);
        self.draw_cards(stage, play)
    }

    fn jump(&mut self) {
        self.ending = None;
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::help(input, self.is_split())
    }

    fn takes_escape(&self) -> bool {
        self.menu.is_some() || self.panes.iter().any(|pane| pane.selected().is_some())
    }

    fn pace(&self) -> f64 {
        if self.menu.is_some() { 0.0 } else { 1.0 }
    }
}
