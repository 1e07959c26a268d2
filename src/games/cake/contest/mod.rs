//! Which deals have a shared leaderboard, and what a replay must prove to get on one.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64;

use super::GAME;
use super::deal::DealId;
use super::ghost::Ghost;
use super::rules::components::Table;
use super::rules::level::Level;
use super::rules::{Cake, Command, Event};
use crate::leaderboard::Judged;
use crate::sim::replay::{Playback, Replay};
use crate::sim::{Bot, Events, Pad, Player, Seat, Setup, Sim, codec};

/// A daily deal takes entries for this long, so that wins made offline still count.
pub const OPEN_DAYS: i64 = 30;
/// An undo reads its whole line again, so this bounds the judge's work.
const MAX_COMMANDS: u32 = 1000;

static BUILT_IN: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let levels = GAME.built_in_levels();
    let board = |index| Cake::new(&levels.setup(index, vec![Player::default()], 0)?);
    let boards = (0..levels.count()).map(|index| board(index).map(|rules| rules.level));
    boards.collect::<Result<_, _>>().expect("the built-in levels are sound")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Level(u32),
    Daily(DealId),
}

impl Contest {
    /// It goes by the plates and rules, and not by what the level calls itself.
    pub fn of(rules: &Cake) -> Option<Self> {
        let is_same = |level: &Level| {
            level.board == rules.level.board && level.is_hidden == rules.level.is_hidden
        };
        if let Some(index) = BUILT_IN.iter().position(is_same) {
            return Some(Self::Level(index as u32));
        }
        let id: DealId = rules.level.deal.as_ref()?.parse().ok()?;
        let daily =
            (0..OPEN_DAYS).map(DealId::days_ago).find(|&open| open == id).map(Self::Daily)?;
        Cake::new(&daily.setup()).is_ok_and(|dealt| is_same(&dealt.level)).then_some(daily)
    }

    /// Its name on the server.
    pub fn board(self) -> String {
        match self {
            Self::Level(index) => format!("{}/level-{}", GAME.key, index + 1),
            Self::Daily(id) => format!("{}/{id}", GAME.key),
        }
    }

    /// For one player with no name.
    pub fn setup(self) -> Setup {
        let (levels, players) = (GAME.built_in_levels(), vec![Player::default()]);
        let level = |index| levels.setup(index, players, 0).expect("a contest's level is built in");
        match self {
            Self::Level(index) => level(index),
            Self::Daily(id) => Setup { level: id.level(), ..level(0) },
        }
    }
}

/// Plays a replay through the rules. It must be one person's win, without hints.
pub fn examine(replay: Replay) -> Result<(Contest, Ghost), String> {
    let setup = replay.setup().clone();
    let unplayable = |error: &dyn std::error::Error| format!("the replay does not play: {error}");
    match &setup.players[..] {
        _ if setup.game != GAME.key => return Err("it is a replay of another game".to_owned()),
        _ if setup.is_practice() => {
            return Err("a run taken over from a replay is not ranked".to_owned());
        }
        [Player { cpu: None, .. }] => {}
        [_] => return Err("the CPU's runs are not ranked".to_owned()),
        _ => return Err("only solo runs are ranked".to_owned()),
    }
    if !replay.recoveries().is_empty() {
        return Err("a run that was rebuilt after a desync is not ranked".to_owned());
    }
    let mut sim = crate::games::start(&setup).map_err(|error| unplayable(&error))?;
    let rules = Cake::new(&setup).map_err(|error| unplayable(&error))?;
    let contest = Contest::of(&rules).ok_or_else(|| {
        format!("only built-in levels and the last {OPEN_DAYS} daily deals have a shared board")
    })?;

    let (mut playback, mut events) = (Playback::new(replay), Events::default());
    let (mut before, mut cues) = (Table::default(), Vec::new());
    while let Some(inputs) = playback.next_inputs(&sim).map_err(|error| unplayable(&error))? {
        let tick = sim.world().tick();
        sim.step(&inputs, &mut events);
        for event in events.drain() {
            let after = Table::of(sim.world(), 0);
            if after.hints_taken > 0 {
                return Err("runs with hints are not ranked".to_owned());
            }
            if after.commands > MAX_COMMANDS {
                return Err(format!("the run is over the limit of {MAX_COMMANDS} moves and undos"));
            }
            let command = event.detail().and_then(|what| cause(what, &rules, &before, &after));
            if let Some(command) = command {
                cues.push((tick, command));
                before = after;
            }
        }
    }
    if !sim.standing().is_over {
        return Err("the run does not clear the table".to_owned());
    }
    Ok((contest, Ghost::new(cues)))
}

/// The command that changed a table in this way.
fn cause(event: &Event, rules: &Cake, before: &Table, after: &Table) -> Option<Command> {
    let leads_there = |&command: &Command| {
        let mut table = before.clone();
        rules
            .record(&mut table, &rules.level.board, (Seat::First, Default::default()), command)
            .is_ok()
            && table.history == after.history
    };
    match *event {
        Event::Moved { made, .. } => Some(Command::Move(made)),
        Event::Relaid { .. } => {
            [Command::Undo, Command::Redo, Command::Restart].into_iter().find(leads_there)
        }
        _ => None,
    }
}

/// What is kept is recorded afresh from the run's moves, so it carries nothing else of the sender's.
pub fn judge(replay: Replay, name: &str) -> Result<Judged, String> {
    let (rules_version, ticks) = (replay.setup().rules_version, replay.ticks());
    let (contest, ghost) = examine(replay)?;
    let players = vec![Player { name: name.to_owned(), cpu: None }];
    let fingerprint = xxh3_64(&codec::encode(&ghost));
    let (replay, sim) = record(Setup { players, rules_version, ..contest.setup() }, ghost, ticks)?;
    let table = Table::of(sim.world(), 0);
    let (board, moves) = (contest.board(), table.history.moves());
    let judged = Judged { board, moves, ticks: table.ticks, fingerprint, replay };
    table.is_cleared.then_some(judged).ok_or_else(|| "the run does not clear the table".to_owned())
}

fn record(setup: Setup, mut ghost: Ghost, ticks: u32) -> Result<(Replay, Sim), String> {
    let mut sim = crate::games::start(&setup).map_err(|error| error.to_string())?;
    let mut pad = Pad::new(setup.seats().last().unwrap_or(Seat::First));
    let mut replay = Replay::new(setup);
    while sim.world().tick() < ticks && replay.end().is_none() {
        ghost.play(sim.world(), &mut pad);
        let inputs = Pad::next_inputs([&mut pad], sim.world());
        replay.play(inputs, &mut sim, &mut Events::default());
    }
    Ok((replay, sim))
}
