//! A match, from the side of progress: how it starts, what is saved of it, and what a choice in it
//! leads to. This is the same for every game.

use super::Progress;
use super::attempt::Attempt;
use super::leaderboard_client::Fetched;
use super::library::Recording;
use super::players::PlayerId;
use super::sharing::Win;
use super::unfinished::{Revision, Unfinished};
use crate::app::{Failure, Games, fresh_seed};
use crate::games::{self, Choice, Delivery, Finished, Game, Levels, Party, Profile};
use crate::session::Runner;
use crate::sim::replay::Replay;
use crate::sim::{MAX_SEATS, Player, Setup, sentence};

/// A match on this machine, ready to play.
pub struct Started {
    pub runner: Runner,
    pub tracker: Tracker,
}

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
    /// Online, the other player has a say too.
    Propose(Setup),
    Watch(Box<Replay>),
    Leave,
}

/// What has become of a win that a shared board could take.
enum Entry {
    Unranked(String),
    Private(Win),
    Posted,
}

/// Follows one match's confirmed state.
pub struct Tracker {
    player: PlayerId,
    levels: Levels,
    /// `None` for a match that is not kept when it is left.
    attempt: Option<Attempt>,
    recording: Recording,
    /// Each seat's last command when the match was last looked at.
    commands: [u8; MAX_SEATS],
    has_ended: bool,
    is_past_limit: bool,
    next: Option<Setup>,
    entry: Option<Entry>,
    /// With the revision of the progress that it was made from.
    profile: (u64, Profile),
}

impl Started {
    /// What the menu starts. Solo goes on where the player stopped.
    pub fn usual(
        progress: &mut Progress,
        game: &'static Game,
        party: Party,
    ) -> Result<Self, Failure> {
        let is_solo = matches!(party.players[..], [Player { cpu: None, .. }]);
        let saved = progress.saves.of_player(game, &progress.saves.me().id);
        let current =
            saved.and_then(|saved| saved.unfinished.current()).filter(|_| is_solo).cloned();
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

    fn resume(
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

impl Tracker {
    /// For a match that is not started through [`Started`]: online, a replay, or practice.
    pub fn of(
        progress: &Progress,
        runner: &Runner,
        own_file: Option<&Levels>,
    ) -> Result<Self, Failure> {
        let game = games::find(&runner.setup().game)?;
        let levels = own_file.filter(|levels| levels.game().key == game.key).cloned();
        Ok(Self::new(progress, runner, levels.unwrap_or_else(|| game.built_in_levels()), None))
    }

    fn new(
        progress: &Progress,
        runner: &Runner,
        levels: Levels,
        resumed: Option<Revision>,
    ) -> Self {
        let (game, player, setup) = (levels.game(), progress.saves.me().id.clone(), runner.setup());
        let is_here = !runner.people().is_empty() && !runner.is_shared();
        let attempt = progress.slot(setup).filter(|_| is_here).map(|slot| {
            let saved = progress.saves.of_player(game, &player).map(|it| it.unfinished.clone());
            Attempt::new(
                slot,
                &saved.unwrap_or_default(),
                resumed,
                Some(&levels).filter(|it| it.contains(setup)),
            )
        });
        let is_by_people = setup.players.iter().any(|player| player.cpu.is_none());
        let is_recorded = is_by_people && !runner.is_replaying();
        Self {
            attempt,
            recording: if is_recorded {
                Recording::NotBegun { is_resumed: runner.replay().ticks() > 0 }
            } else {
                Recording::Closed
            },
            commands: runner.confirmed().world().last_commands(),
            has_ended: false,
            is_past_limit: false,
            next: None,
            entry: None,
            profile: (progress.revision(), progress.profile(game, &player)),
            player,
            levels,
        }
    }

    /// Keeps the match out of the library.
    pub fn unrecorded(self) -> Self {
        Self { recording: Recording::Closed, ..self }
    }

    pub fn levels(&self) -> &Levels {
        &self.levels
    }

    /// Whether the match can be left and taken up again.
    pub fn is_kept(&self) -> bool {
        self.attempt.is_some() && !self.is_past_limit
    }

    pub fn profile(&self) -> &Profile {
        &self.profile.1
    }

    /// Call it whenever the match may have moved on, and before a view is given the profile.
    pub fn observe(&mut self, progress: &mut Progress, runner: &Runner) {
        let (sim, replay, had_ended) = (runner.confirmed(), runner.replay(), self.has_ended);
        // Another tab may have joined this player with another.
        if let Some(person) =
            progress.saves.players.find(&self.player).filter(|it| it.id != self.player)
        {
            self.player = person.id.clone();
        }
        if replay.is_at_limit()
            && !sim.is_finished()
            && !std::mem::replace(&mut self.is_past_limit, true)
        {
            progress.disk.say(match runner.is_replaying() {
                true => Replay::LIMIT_NOTICE,
                false => "This match has passed the limit of 24 hours. Its rest is not recorded or saved.",
            });
        }
        let name = &self.profile.1.name;
        progress.library.record(&mut self.recording, replay, sim, name, runner.has_ended());
        if !sim.is_finished() {
            self.save_position(progress, runner);
        } else if !runner.is_replaying() && !std::mem::replace(&mut self.has_ended, true) {
            self.conclude(progress, runner);
        }
        let is_sharing = progress.leaderboard.is_sharing(&self.player);
        if let Some(Entry::Private(win)) =
            self.entry.take_if(|it| is_sharing && matches!(it, Entry::Private(_)))
        {
            progress.leaderboard.post(&self.player, win);
            self.entry = Some(Entry::Posted);
        }
        if self.profile.0 != progress.revision() || had_ended != self.has_ended {
            let mut profile = progress.profile(self.levels.game(), &self.player);
            profile.has_next = self.next.is_some();
            profile.sharing.win = self.entry.as_ref().map(|entry| match entry {
                Entry::Unranked(cause) => Delivery::Refused(cause.clone()),
                Entry::Private(_) => Delivery::Private,
                Entry::Posted => profile.sharing.win.take().unwrap_or(Delivery::Private),
            });
            self.profile = (progress.revision(), profile);
        }
    }

    fn save_position(&mut self, progress: &mut Progress, runner: &Runner) {
        let world = runner.confirmed().world();
        let before = std::mem::replace(&mut self.commands, world.last_commands());
        let steps = world.commands_since(before);
        if steps > 0
            && !self.is_past_limit
            && self.profile().campaign.is_under_way(world)
            && let Some((attempt, save)) =
                self.attempt.as_mut().zip(progress.saves.of_game_mut(self.levels.game()))
        {
            attempt.save(save, &self.player, runner.replay(), steps);
        }
    }

    fn conclude(&mut self, progress: &mut Progress, runner: &Runner) {
        let (game, setup, sim, people) =
            (self.levels.game(), runner.setup(), runner.confirmed(), runner.people());
        if !sim.standing().is_over {
            return;
        }
        let campaign = progress.saves.campaign(game, &self.player);
        if !people.is_empty() && !setup.is_practice() {
            let finished = Finished { setup, sim, people: &people, is_online: runner.is_shared() };
            let (reward, attempt, player) =
                (campaign.reward(finished), self.attempt.take(), self.player.clone());
            if let Some(save) =
                progress.saves.of_game_mut(game).filter(|_| reward.is_some() || attempt.is_some())
            {
                save.change(move |save| {
                    reward
                        .iter()
                        .for_each(|reward| reward(&mut *save.player_mut(&player).campaign));
                    attempt.iter().for_each(|attempt| attempt.remove_from(save, &player));
                });
            }
            let win = campaign.rank(finished).map(|ranked| Win::new(ranked?, runner.replay()));
            self.entry = win.map(|win| win.map_or_else(Entry::Unranked, Entry::Private));
        }
        self.next = progress.saves.campaign(game, &self.player).next(setup, &self.levels, sim);
    }

    /// The match is being left, whether or not it is over.
    pub fn close(mut self, progress: &mut Progress, runner: &mut Runner) {
        self.observe(progress, runner);
        if let Some((attempt, save)) =
            self.attempt.zip(progress.saves.of_game_mut(self.levels.game()))
            && !self.is_past_limit
            && self.profile.1.campaign.is_under_way(runner.confirmed().world())
        {
            attempt.save_clock(save, &self.player, runner.replay());
        }
        runner.stop();
        let (replay, name) = (runner.replay(), &self.profile.1.name);
        progress.library.record(&mut self.recording, replay, runner.confirmed(), name, true);
        if !runner.is_replaying() {
            progress.leaderboard.stop_browsing();
        }
    }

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
        let is_kept = self.is_kept();
        let ask_to_leave = |choice| Step::Ask {
            question: "Leave this match? It cannot be taken up again.",
            verb: "Leave it",
            choice,
        };
        let (mut levels, real) = (self.levels.clone(), now.clone().for_real());
        let setup = match &choice {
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
            Choice::Next => self.next.clone(),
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
                match now.players.len() == 1 || game.rules.has_opponent {
                    true => Some(campaign.first(&levels, solo)),
                    false => campaign.level(&real, &levels, 0),
                }
            }
        };
        let Some(setup) = setup else { return Step::Stay };
        if runner.is_shared() {
            return Step::Propose(with_newest_rules(setup, &levels));
        }
        let starts_over = matches!(choice, Choice::Again | Choice::Restart);
        let is_this_game = self
            .attempt
            .as_ref()
            .is_some_and(|it| Some(&it.slot) == progress.slot(&setup).as_ref());
        let started = match starts_over {
            true if must_ask => {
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
