//! What the parts of the view know of the battle: who leads whom, and how it stands in this frame.

use std::fmt::{self, Display};

use macroquad::color::Color;

use super::scenery::Look;
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::components::{Anchor, Ending, Phase, Team, Turn};
use crate::games::walker::rules::level::Scenery;
use crate::games::walker::rules::real_time::Contest;
use crate::games::walker::rules::seats::Mover;
use crate::games::walker::rules::{Command, Walker, is_at_rest};
use crate::games::walker::{GAME, campaign};
use crate::games::{Play, Seating};
use crate::sim::{Difficulty, Pad, Seat, TICKS_PER_SECOND, World, plain_text};
use crate::stage::theme::rgb;

pub fn team_color(team: Team) -> Color {
    rgb([0x2f7bff, 0xf23f42][team as usize])
}

/// How the battle stands in this frame, for the people at this screen.
pub struct Situation {
    pub board: Board,
    pub turn: Turn,
    pub mover: Seat,
    /// What is left on the turn clock.
    pub seconds_left: Option<u32>,
    /// The team that they lead, or with both here, the one whose turn it is.
    pub my_team: Option<Team>,
    pub is_my_turn: bool,
    /// Whether an order given now would be carried out at once.
    pub is_ready: bool,
    pub can_undo: bool,
    /// Only in real time.
    pub contest: Option<Contest>,
}

impl Situation {
    /// The team whose cards and purse are shown.
    pub fn viewpoint(&self) -> Team {
        self.my_team.unwrap_or(self.turn.team)
    }
}

/// What stays the same for the whole battle.
pub struct Battle {
    pub rules: Walker,
    pub level_index: u32,
    /// It is one of the game's own levels, and not of a player's file.
    pub is_built_in: bool,
    pub look: &'static Look,
    /// The teams that people at this screen lead.
    pub teams: Vec<Team>,
    pub is_online: bool,
    pub can_go_on: bool,
    pub is_campaign: bool,
    /// The CPU's strength, if one person plays against it.
    pub opponent: Option<Difficulty>,
    pub title: String,
    pub hint: String,
    /// The seats that people at this screen have.
    pub seats: Vec<Seat>,
    pub names: Vec<String>,
}

impl Battle {
    pub fn new(rules: Walker, seating: &Seating) -> Self {
        let setup = seating.setup;
        let is_led = |&team: &Team| seating.people.iter().any(|&seat| rules.leads(seat, team));
        let teams: Vec<_> = Team::ALL.into_iter().filter(is_led).collect();
        let cpu = setup.players.iter().find_map(|player| player.cpu);
        let is_built_in = GAME.built_in_levels().contains(setup);
        let scenery = is_built_in.then(|| campaign::built_in_scenery(setup.level_index));
        Self {
            level_index: setup.level_index,
            is_built_in,
            look: Look::of(rules.level.scenery.or(scenery).unwrap_or(Scenery::Meadow)),
            is_online: seating.is_online,
            can_go_on: seating.can_go_on(),
            is_campaign: campaign::is_campaign(setup)
                && !seating.is_online
                && teams == [Team::Blue],
            opponent: cpu.filter(|_| teams.len() == 1 && !rules.has_partners()),
            title: campaign::title(&rules.level, setup.level_index),
            hint: plain_text(&rules.level.hint, usize::MAX),
            seats: seating.people.to_vec(),
            names: setup.seats().map(|seat| setup.name(seat)).collect(),
            teams,
            rules,
        }
    }

    pub fn situation(&self, play: &Play) -> Situation {
        self.situation_in(play.predicted.world(), play.pads)
    }

    pub fn situation_in(&self, world: &World, pads: &[Pad]) -> Situation {
        let (board, turn) = (self.rules.board(world), Turn::of(world));
        let (mover, clock) = (self.rules.mover(world), Mover::of(world).zip(self.rules.turn_ticks));
        let my_team = self.teams.iter().copied().min_by_key(|&team| team != turn.team);
        let is_my_turn = self.seats.contains(&mover) && turn.phase == Phase::Battle;
        let is_settled = pads.iter().all(|pad| pad.is_settled(world));
        let is_ready = is_my_turn && is_settled && is_at_rest(world);
        Situation {
            board,
            turn,
            mover,
            seconds_left: clock
                .map(|(it, all)| all.saturating_sub(it.ticks).div_ceil(TICKS_PER_SECOND)),
            my_team,
            is_my_turn,
            is_ready,
            can_undo: world.count::<Anchor>() > 0,
            contest: self.rules.is_real_time.then(|| Contest::of(world)),
        }
    }

    /// In real time, for one of the people at this screen or for a watcher.
    pub fn situation_of(&self, play: &Play, seat: Option<Seat>) -> Situation {
        let board = self.rules.board_for(play.predicted.world(), seat.unwrap_or(Seat::First));
        let now = self.situation(play);
        let is_ready = seat.is_some() && now.turn.phase == Phase::Battle;
        Situation { board, my_team: seat.map(Team::of), is_my_turn: is_ready, is_ready, ..now }
    }

    /// Whether blue plays for medals.
    pub fn has_goals(&self) -> bool {
        !self.rules.is_real_time && (self.rules.script.has_mission || !self.rules.level.versus)
    }

    /// The level's hint lasts for the first round.
    pub fn hint_now(&self, now: &Situation) -> &str {
        if now.turn.round == 1 && now.my_team.is_some() { &self.hint } else { "" }
    }

    pub fn turn_words(&self, team: Team, mover: Seat) -> impl Display {
        fmt::from_fn(move |text| match (&self.teams[..], &self.seats[..]) {
            ([_], &[mine]) if mine == mover => write!(text, "Your turn"),
            ([] | [_, _], _) if !self.rules.has_partners() => write!(text, "{team:?}'s turn"),
            _ => write!(text, "{}'s turn", self.names[mover.index()]),
        })
    }

    /// It comes from the seat whose turn it is, if that is one of ours.
    pub fn send(&self, play: &mut Play, now: &Situation, command: Command) {
        let pad = play.pads.iter_mut().min_by_key(|pad| pad.seat() != now.mover);
        pad.into_iter().for_each(|pad| pad.send(command));
    }

    /// Whether the people here have lost. With both sides here, or neither, nobody has.
    pub fn is_defeat(&self, ending: Ending) -> bool {
        matches!(self.teams[..], [team] if ending.winner() == Some(team.other()))
    }
}
