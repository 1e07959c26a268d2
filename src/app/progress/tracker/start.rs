//! Starting a match, or resuming the one that was left on its level.

use super::Tracker;
use crate::app::progress::Progress;
use crate::app::progress::unfinished::Unfinished;
use crate::app::{Failure, Games};
use crate::games::{Game, Levels, Party};
use crate::session::Runner;
use crate::sim::replay::Replay;
use crate::sim::{Player, Setup};

/// A match on this machine, ready to play.
pub struct Started {
    pub runner: Runner,
    pub tracker: Tracker,
}

impl Started {
    /// What the menu starts. Solo goes on where the player stopped, unless another mode is named.
    pub fn usual(
        progress: &mut Progress,
        game: &'static Game,
        party: Party,
    ) -> Result<Self, Failure> {
        let is_solo = matches!(party.players[..], [Player { cpu: None, .. }]);
        let saved = progress.saves.of_player(game, &progress.saves.me().id);
        let current =
            saved.and_then(|saved| saved.unfinished.current()).filter(|_| is_solo).cloned();
        let is_in_mode = |saved: &Unfinished| {
            let mode_of = |replay: Replay| game.mode_of(replay.setup()).key;
            party.mode.is_none_or(|mode| saved.decode().map(mode_of).is_ok_and(|it| it == mode.key))
        };
        let current = current.filter(is_in_mode);
        match current.and_then(|saved| Self::resume(progress, game, &saved, None)) {
            Some(started) => Ok(started),
            None => Self::pick(progress, progress.usual_setup(game, party), game.built_in_levels()),
        }
    }

    /// Resumes the game that was left on this level, if there is one.
    pub fn pick(progress: &mut Progress, setup: Setup, levels: Levels) -> Result<Self, Failure> {
        let saved = progress.unfinished(&setup).cloned();
        let own_file = Some(&levels).filter(|levels| levels.file_name().is_some());
        match saved.and_then(|saved| Self::resume(progress, levels.game(), &saved, own_file)) {
            Some(started) => Ok(started),
            None => Self::afresh(progress, setup, levels),
        }
    }

    /// Starts anew. A game that was left on this level is kept, and comes up once this one is over.
    pub fn afresh(progress: &Progress, setup: Setup, levels: Levels) -> Result<Self, Failure> {
        let runner = Runner::local(&Games, with_newest_rules(setup, &levels))?;
        Ok(Self { tracker: Tracker::new(progress, &runner, levels, None), runner })
    }

    pub(in crate::app::progress) fn resume(
        progress: &mut Progress,
        game: &'static Game,
        saved: &Unfinished,
        own_file: Option<&Levels>,
    ) -> Option<Self> {
        let runner = saved.decode().and_then(|replay| Runner::resuming(&Games, replay));
        let runner = runner.inspect_err(|error| {
            progress.disk.say(format!(
                "The saved game cannot be resumed, so its level starts again: {error}."
            ));
        });
        let runner = runner.ok().filter(|runner| runner.setup().game == game.key)?;
        let stored_file = saved.level_file.as_ref().and_then(|key| {
            let only_level =
                || Levels::own(game, "Your level", [runner.setup().level.clone()].into());
            progress.saves.of_game(game)?.level_file(key).or_else(only_level)
        });
        let levels =
            own_file.filter(|levels| levels.contains(runner.setup())).cloned().or(stored_file);
        let levels = levels.unwrap_or_else(|| game.built_in_levels());
        let tracker = Tracker::new(progress, &runner, levels, Some(saved.revision.clone()));
        if let Some(slot) =
            tracker.attempt.as_ref().map(|it| it.slot.clone()).filter(|it| it.is_solo)
        {
            let player = tracker.player.clone();
            progress
                .saves
                .of_game_mut(game)?
                .change(move |save| save.player_mut(&player).unfinished.make_current(&slot.key));
        }
        Some(Self { runner, tracker })
    }
}

fn with_newest_rules(setup: Setup, levels: &Levels) -> Setup {
    Setup { rules_version: levels.game().rules.version, ..setup }
}
