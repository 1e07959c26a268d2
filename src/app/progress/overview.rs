//! What the menu shows of a player's progress, and the matches that it offers.

use super::history::{Friend, PlayerHistory};
use super::players::ByPlayer;
use super::unfinished::Unfinished;
use super::{Progress, Started};
use crate::app::{Failure, fresh_seed};
use crate::games::{self, Completion, Daily, Game, Party};
use crate::sim::{Player, Setup};

pub struct Overview {
    /// `None` for someone who has played nothing yet.
    pub continuation: Option<Continuation>,
    /// In the order of the registry.
    pub completions: Vec<Option<Completion>>,
    pub friends: Vec<Friend>,
}

/// Where Continue leads.
pub struct Continuation {
    pub game: &'static Game,
    /// It is the setup of `saved`, if there is one.
    setup: Setup,
    saved: Option<Unfinished>,
    /// The game and its level, in words.
    pub title: String,
}

impl Continuation {
    pub fn start(&self, progress: &mut Progress) -> Result<Started, Failure> {
        let saved = self.saved.as_ref();
        match saved.and_then(|saved| Started::resume(progress, self.game, saved, None)) {
            Some(started) => Ok(started),
            None => Started::afresh(progress, self.setup.clone(), self.game.built_in_levels()),
        }
    }
}

fn solo() -> Party {
    Party { players: vec![Player::default()], mode: None, seed: fresh_seed() }
}

impl Progress {
    /// Too much work for every frame. It holds until the [revision](Self::revision) changes.
    pub fn overview(&self) -> Overview {
        let completion = |game: &&Game| self.saves.campaign(game, &self.me().id).completion();
        Overview {
            continuation: self.continuation(),
            completions: games::ALL.iter().map(completion).collect(),
            friends: self.friends(),
        }
    }

    pub fn friends(&self) -> Vec<Friend> {
        self.history().map(PlayerHistory::friends).unwrap_or_default()
    }

    /// Today's deal, and the game that it is of.
    pub fn daily(&self) -> Option<(&'static Game, Daily)> {
        let daily = |game| self.saves.campaign(game, &self.me().id).daily();
        games::ALL.iter().find_map(|&game| Some((game, daily(game)?)))
    }

    /// Resumes the deal if it has been begun.
    pub fn start_deal(
        &mut self,
        game: &'static Game,
        id: &str,
    ) -> Option<Result<Started, Failure>> {
        let levels = game.built_in_levels();
        let first = levels.setup_for(0, solo()).ok()?;
        let setup = self.saves.campaign(game, &self.me().id).deal(&first, id)?;
        Some(Started::pick(self, setup, levels))
    }

    fn history(&self) -> Option<&PlayerHistory> {
        self.saves.history.parts().get(&self.me().id)
    }

    /// For progress that is older than the history.
    fn likely_game(&self) -> Option<&'static Game> {
        let is_begun = |game: &&Game| {
            let saved = self.saves.of_player(game, &self.me().id);
            saved.is_some_and(|it| it.unfinished.current().is_some() || it.campaign.wins() > 0)
        };
        let selected = games::find(&self.settings.game).ok();
        selected.into_iter().chain(games::ALL.iter().copied()).find(is_begun)
    }

    /// The match that was played last if it is unfinished, and else what Solo starts in its game.
    fn continuation(&self) -> Option<Continuation> {
        let last = self.history().and_then(|history| history.last.as_ref());
        let last = last.and_then(|last| Some((games::find(&last.game).ok()?, &last.slot)));
        let (game, slot) = last.or_else(|| Some((self.likely_game()?, &None)))?;
        let saved = self.saves.of_player(game, &self.me().id).and_then(|saved| {
            let games = &saved.unfinished;
            slot.as_ref().and_then(|slot| games.best_in(slot)).or(games.current())
        });
        let begun = saved.and_then(|saved| saved.decode().ok()).map(|it| it.setup().clone());
        let (saved, setup) = match begun.filter(|setup| setup.game == game.key) {
            Some(setup) => (saved, setup),
            None => {
                let setup = self.usual_setup(game, solo());
                (self.unfinished(&setup), setup)
            }
        };
        let title = match (game.levels.title)(&setup) {
            level if level.is_empty() => format!("More {}", game.title),
            level => format!("{} · {level}", game.short_title()),
        };
        Some(Continuation { game, setup, saved: saved.cloned(), title })
    }
}
