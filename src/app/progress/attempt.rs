//! A resumable match from its start or resume until it is left, and what it writes to the save.

use xxhash_rust::xxh3::xxh3_64;

use super::game_save::{GameSave, file_key};
use super::players::PlayerId;
use super::unfinished::{Revision, Unfinished, UnfinishedGames};
use crate::games::{Levels, Slot};
use crate::platform::{self, Synced};
use crate::sim::replay::Replay;

#[derive(Clone)]
pub struct Attempt {
    pub slot: Slot,
    revision: Revision,
    /// The saved game that it goes on from.
    resumed: Option<Revision>,
    /// The slot's other games, which the player did not go on with.
    passed_over: Vec<Revision>,
    /// The player's own file that the level is from, and its key.
    level_file: Option<(String, Levels)>,
}

impl Attempt {
    pub fn new(
        slot: Slot,
        saved: &UnfinishedGames,
        resumed: Option<Revision>,
        own_file: Option<&Levels>,
    ) -> Self {
        let others = saved.iter().filter(|game| game.slot == slot.key).map(|game| &game.revision);
        let id = platform::random_hex::<8>();
        Self {
            revision: Revision { id, steps: resumed.as_ref().map_or(0, |resumed| resumed.steps) },
            passed_over: others.filter(|&other| Some(other) != resumed.as_ref()).cloned().collect(),
            level_file: own_file.and_then(|levels| Some((file_key(levels)?, levels.clone()))),
            resumed,
            slot,
        }
    }

    /// After `steps` more commands.
    pub fn save(
        &mut self,
        save: &mut Synced<GameSave>,
        player: &PlayerId,
        replay: &Replay,
        steps: u32,
    ) {
        self.revision.steps = self.revision.steps.saturating_add(steps);
        let (attempt, player) = (self.clone(), player.clone());
        let game = Unfinished {
            revision: self.revision.clone(),
            slot: self.slot.key.clone(),
            is_passed_over: false,
            level_file: self.level_file.as_ref().map(|(key, _)| key.clone()),
            replay: Unfinished::encode(replay),
        };
        save.change_again(xxh3_64(self.revision.id.as_bytes()), move |save| {
            let games = &mut save.player_mut(&player).unfinished;
            attempt.resumed.iter().for_each(|resumed| games.remove(resumed));
            for other in &attempt.passed_over {
                games.find_mut(other).into_iter().for_each(|other| other.is_passed_over = true);
            }
            games.keep(game.clone(), attempt.slot.is_solo);
            save.drop_unused_level_files();
            attempt.level_file.iter().for_each(|(key, levels)| save.keep_level_file(key, levels));
        });
    }

    /// Saves the time that has passed since the last command, unless another tab has taken over.
    pub fn save_clock(&self, save: &mut Synced<GameSave>, player: &PlayerId, replay: &Replay) {
        let (revision, player, text) =
            (self.revision.clone(), player.clone(), Unfinished::encode(replay));
        save.change(move |save| {
            let game = save.player_mut(&player).unfinished.find_mut(&revision);
            game.into_iter().for_each(|game| game.replay = text.clone());
        });
    }

    /// For when it has ended, or the player has agreed to throw it away.
    pub fn remove_from(&self, save: &mut GameSave, player: &PlayerId) {
        let games = &mut save.player_mut(player).unfinished;
        self.resumed.iter().chain([&self.revision]).for_each(|revision| games.remove(revision));
        games.leave_slot(&self.slot.key);
        save.drop_unused_level_files();
    }
}
