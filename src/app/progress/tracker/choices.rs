//! What a choice in a match leads to.

use super::{Started, Tracker};
use crate::app::fresh_seed;
use crate::app::progress::Progress;
use crate::app::progress::leaderboard_client::Fetched;
use crate::games::{self, Choice, Party, Profile};
use crate::session::Runner;
use crate::session::room::Wish;
use crate::sim::replay::Replay;
use crate::sim::{Player, sentence};

/// What a choice leads to.
pub enum Step {
    Stay,
    /// It would throw play away. With the player's yes, pass the choice to [`Tracker::confirm`].
    Ask {
        question: &'static str,
        verb: &'static str,
        choice: Choice,
    },
    Start(Box<Started>),
    /// Online, the others have a say too.
    Propose(Wish),
    Watch(Box<Replay>),
    Leave,
}

impl Tracker {
    pub fn choose(&mut self, progress: &mut Progress, runner: &mut Runner, choice: Choice) -> Step {
        self.decide(progress, runner, choice, false)
    }

    pub fn confirm(
        &mut self,
        progress: &mut Progress,
        runner: &mut Runner,
        choice: Choice,
    ) -> Step {
        self.decide(progress, runner, choice, true)
    }

    /// The shared entry that the player asked for, once it has come.
    pub fn poll(&mut self, progress: &mut Progress, runner: &Runner) -> Step {
        let Some(fetched) = progress.leaderboard.take_fetched() else { return Step::Stay };
        let Profile { campaign, name, .. } = self.profile();
        let step = fetched.and_then(|fetched| match fetched {
            Fetched::Watch(replay) => {
                campaign.race(replay.clone(), name).map(|_| Step::Watch(Box::new(replay)))
            }
            Fetched::Race(replay) => {
                let levels = self.levels.game().built_in_levels();
                let started = Started::afresh(progress, campaign.race(replay, name)?, levels);
                Ok(Step::Start(Box::new(started.map_err(|failure| failure.to_string())?)))
            }
        });
        let step = step.inspect_err(|cause| progress.disk.say(sentence(cause)));
        step.ok().filter(|_| !runner.is_shared()).unwrap_or(Step::Stay)
    }

    fn decide(
        &mut self,
        progress: &mut Progress,
        runner: &mut Runner,
        choice: Choice,
        is_confirmed: bool,
    ) -> Step {
        self.observe(progress, runner);
        let (game, now, sim) = (self.levels.game(), runner.setup().clone(), runner.confirmed());
        let campaign = progress.saves.campaign(game, &self.player);
        let is_over = sim.is_finished();
        let is_played = !runner.people().is_empty() && now.tick_limit.is_none();
        let must_ask = !is_confirmed && is_played && !is_over && campaign.is_under_way(sim.world());
        let (is_kept, is_restart_free) =
            (self.is_kept(), campaign.is_restart_free(&now, sim.world()));
        let ask_to_leave = |choice| Step::Ask {
            question: "Leave this match? It cannot be taken up again.",
            verb: "Leave it",
            choice,
        };
        let (mut levels, real) = (self.levels.clone(), now.clone().for_real());
        let setup = match &choice {
            // A room has questions of its own.
            Choice::Leave if runner.is_shared() => return Step::Leave,
            Choice::Leave | Choice::Sharing(games::SharingChoice::Race(_))
                if must_ask && !is_kept =>
            {
                return ask_to_leave(choice);
            }
            Choice::Leave => return Step::Leave,
            Choice::Sharing(games::SharingChoice::Withdraw) if !is_confirmed => {
                let question = "Delete all your entries on this server? Your stars stay.";
                return Step::Ask { question, verb: "Delete them", choice };
            }
            Choice::Prefer(_) | Choice::Rename(_) | Choice::Sharing(_) => {
                progress.apply(game, &self.player, choice);
                self.observe(progress, runner);
                return Step::Stay;
            }
            _ if runner.is_replaying() => None,
            // Worked out anew, as an option may have changed since the match ended.
            Choice::Next => campaign.next(&now, &levels, sim).filter(|_| self.has_next),
            Choice::Again => Some(campaign.again(&now)),
            Choice::Restart => {
                campaign.restart(&now, if is_over { &mut [] } else { runner.controls().2 })
            }
            Choice::Level(index) => campaign.level(&real, &levels, *index),
            Choice::Deal(id) => campaign.deal(&real, id),
            Choice::Campaign => {
                levels = game.built_in_levels();
                let solo =
                    Party { players: vec![Player::default()], mode: None, seed: fresh_seed() };
                match now.players.len() == 1 || game.mode_of(&now).has_opponent {
                    true => Some(campaign.first(&levels, solo)),
                    false => campaign.level(&real, &levels, 0),
                }
            }
        };
        let Some(setup) = setup else { return Step::Stay };
        if runner.is_shared() {
            return Step::Propose(match choice {
                Choice::Next => Wish::Next,
                Choice::Again => Wish::Again,
                Choice::Level(index) => Wish::Level(index),
                Choice::Campaign => Wish::Level(0),
                Choice::Deal(id) => Wish::Deal(id),
                _ => Wish::Restart,
            });
        }
        let starts_over = matches!(choice, Choice::Again | Choice::Restart);
        let is_this_game = self
            .attempt
            .as_ref()
            .is_some_and(|it| Some(&it.slot) == progress.slot(&setup).as_ref());
        let started = match starts_over {
            true if must_ask && !is_restart_free => {
                let question = "Start this level over? The game so far is thrown away.";
                return Step::Ask { question, verb: "Start over", choice };
            }
            true => {
                self.discard(progress);
                Started::afresh(progress, setup, levels)
            }
            false if is_this_game && levels.file_name() == self.levels.file_name() => {
                return Step::Stay;
            }
            false if must_ask && !is_kept => return ask_to_leave(choice),
            false => Started::pick(progress, setup, levels),
        };
        let started = started.inspect_err(|failure| progress.disk.say(failure.to_string()));
        started.map_or(Step::Stay, |started| Step::Start(Box::new(started)))
    }

    fn discard(&mut self, progress: &mut Progress) {
        if let Some((attempt, save)) =
            self.attempt.take().zip(progress.saves.of_game_mut(self.levels.game()))
        {
            let player = self.player.clone();
            save.change(move |save| attempt.remove_from(save, &player));
        }
    }
}
