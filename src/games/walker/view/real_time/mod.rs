//! The screen of a battle in real time. People who share a device get a pane each.

mod hud;
mod orders;
mod pane;

use smallvec::SmallVec;

use self::pane::Pane;
use super::battle::Battle;
use super::layout::Areas;
use super::viewport::Viewport;
use super::{Screen, actions, panels};
use crate::games::walker::rules::Event;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::Team;
use crate::games::walker::rules::real_time::{COUNTDOWN_TICKS, Contest, Duty};
use crate::games::{ControlHelp, Play};
use crate::stage::input::{Hands, Input};
use crate::stage::theme::{MARGIN, TOUCH};
use crate::stage::ui::{Layout, Ui};
use crate::stage::{Stage, split};

pub struct RealTimeScreen {
    panes: Vec<Pane>,
    can_freeze: bool,
    /// `None` until the first frame shows whether the battle is one that is taken up again.
    is_frozen: Option<bool>,
}

impl RealTimeScreen {
    pub fn new(battle: &Battle, viewport: impl Fn(Team) -> Viewport) -> Self {
        let people = battle.seats.len();
        let seats = battle.seats.iter().copied().map(Some).chain((people == 0).then_some(None));
        let panes = seats.enumerate().map(|(person, seat)| {
            Pane::new(seat, Hands::of(person, people), viewport(seat.map_or(Team::Blue, Team::of)))
        });
        let can_freeze = !battle.is_online && battle.teams.len() == 1;
        Self { panes: panes.collect(), can_freeze, is_frozen: None }
    }
}

impl Screen for RealTimeScreen {
    fn control(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) -> bool {
        let world = play.predicted.world();
        let is_resumed = || self.can_freeze && Contest::of(world).ticks > COUNTDOWN_TICKS;
        *self.is_frozen.get_or_insert_with(is_resumed) ^=
            self.can_freeze && ui.input.began(actions::END_TURN, Hands::Any);
        let mut is_refused = false;
        for pane in &mut self.panes {
            let now = battle.situation_of(play, pane.seat);
            let pad = play.pads.iter_mut().find(|pad| Some(pad.seat()) == pane.seat);
            is_refused |= pane.control(ui, &now, world, pad);
        }
        is_refused
    }

    fn observe(&mut self, _: &Battle, board: &Board, event: &Event) {
        for pane in &mut self.panes {
            pane.viewport.observe(board, event);
            if let Event::Refused { seat, refusal } = *event
                && pane.seat == Some(seat)
            {
                pane.notice.show(refusal.to_string());
            }
        }
    }

    fn draw_scene(&mut self, stage: &mut Stage, play: &Play, battle: &Battle) {
        // The winners are shown on the whole screen.
        let count = if play.confirmed.is_finished() { 1 } else { self.panes.len() };
        for (index, pane) in self.panes.iter_mut().enumerate().take(count) {
            let (ui, now) = (&stage.ui, battle.situation_of(play, pane.seat));
            pane.area = split::pane(ui.screen, index, count);
            pane.viewport.areas = match count {
                1 => Areas::of(ui.screen, play.corner, battle),
                _ => Areas::of_pane(pane.area),
            };
            pane.notice.advance(ui.delta);
            pane.update_marks(&now.board, play.predicted.world());
            let focus = pane.follow(&now, ui.delta);
            pane.viewport.move_camera(ui, pane.area, focus, 1.0);
            let selected: SmallVec<[u8; 12]> =
                pane.selection.standing(&now.board).map(|it| it.unit.number).collect();
            pane.viewport.draw(stage, play, &now, &pane.marks, &selected);
        }
        split::draw_dividers(&mut stage.ui, self.panes.iter().take(count).map(|pane| pane.area));
    }

    fn draw_hud(&mut self, ui: &mut Ui, play: &mut Play, battle: &Battle) {
        let (world, is_alone) = (play.predicted.world(), self.panes.len() == 1);
        let (contest, duties, mut coins) = (Contest::of(world), Duty::of_all(world), None);
        for pane in &mut self.panes {
            let now = battle.situation_of(play, pane.seat);
            let is_frozen = self
                .is_frozen
                .as_mut()
                .filter(|_| self.can_freeze && pane.viewport.areas.has_room_for_three());
            hud::draw_pane(ui, pane, &now, &duties, is_frozen);
            let purse = Some(now.board.coins[now.viewpoint() as usize]);
            coins = purse.filter(|_| now.board.merchants.iter().any(Option::is_some));
            if let Some(coins) = coins.take_if(|_| !is_alone) {
                let corner = { pane.viewport.areas.stage }.cut_top(24.0).cut_left(50.0);
                panels::draw_coins(&mut ui.paint, corner, coins);
            }
        }
        let shared = ui.screen.inset(MARGIN).cut_top(TOUCH).at_most(170.0, TOUCH);
        hud::draw_score(
            ui,
            if is_alone { self.panes[0].viewport.areas.status } else { shared },
            contest,
            coins,
        );
        hud::draw_countdown(ui, contest);
    }

    fn viewport(&mut self) -> &mut Viewport {
        &mut self.panes[0].viewport
    }

    fn jump(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.viewport.effects = Default::default());
    }

    fn help(&self, input: &Input) -> Vec<ControlHelp> {
        actions::real_time_help(input, self.panes.len())
    }

    fn takes_escape(&self) -> bool {
        self.panes.iter().any(|pane| pane.is_creating || pane.viewport.shows_map)
    }

    fn pace(&self) -> f64 {
        if self.is_frozen == Some(true) { 0.0 } else { 1.0 }
    }
}
