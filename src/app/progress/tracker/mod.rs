//! A match, from the side of progress: how it starts, what is saved of it, and what a choice in it
//! leads to. This is the same for every game.

mod choices;
mod history;
mod start;

pub use self::choices::Step;
pub use self::start::Started;
use super::Progress;
use super::attempt::Attempt;
use super::library::Recording;
use super::players::PlayerId;
use super::sharing::Win;
use super::unfinished::Revision;
use crate::app::Failure;
use crate::games::{self, Delivery, Finished, Levels, Profile};
use crate::session::Runner;
use crate::sim::MAX_SEATS;
use crate::sim::replay::Replay;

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
    held_moves: u32,
    is_in_history: bool,
    has_ended: bool,
    is_past_limit: bool,
    has_next: bool,
    entry: Option<Entry>,
    /// With the revision of the progress that it was made from.
    profile: (u64, Profile),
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
        let profile = progress.profile(game, &player);
        Self {
            attempt,
            recording: if is_recorded {
                Recording::NotBegun { is_resumed: runner.replay().ticks() > 0 }
            } else {
                Recording::Closed
            },
            commands: runner.confirmed().world().last_commands(),
            held_moves: profile.campaign.held_moves(runner.confirmed().world()),
            is_in_history: false,
            has_ended: false,
            is_past_limit: false,
            has_next: false,
            entry: None,
            profile: (progress.revision(), profile),
            player,
            levels,
        }
    }

    /// Keeps the match out of the library, and stops Continue from leading to it.
    pub fn unrecorded(self) -> Self {
        Self { recording: Recording::Closed, is_in_history: true, ..self }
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
        if !std::mem::replace(&mut self.is_in_history, true) {
            self.note_played(progress, runner);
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
            profile.has_next = self.has_next;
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
        let held_moves = self.profile().campaign.held_moves(world);
        let steps = world.commands_since(before)
            + held_moves.saturating_sub(std::mem::replace(&mut self.held_moves, held_moves));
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
        self.note_results(progress, runner);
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
        let next = progress.saves.campaign(game, &self.player).next(setup, &self.levels, sim);
        self.has_next = next.is_some();
    }

    /// The match is being left, whether or not it is over.
    pub fn close(mut self, progress: &mut Progress, runner: &mut Runner) {
        self.observe(progress, runner);
        if !self.levels.game().mode_of(runner.setup()).has_end {
            self.note_results(progress, runner);
        }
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
}
