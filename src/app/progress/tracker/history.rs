//! What a match adds to its player's history.

use xxhash_rust::xxh3::xxh3_64;

use super::Tracker;
use crate::app::progress::Progress;
use crate::app::progress::history::{LastPlayed, MatchResult};
use crate::app::progress::players::ByPlayer;
use crate::session::Runner;

impl Tracker {
    /// Continue leads only to what can be started again without gathering the other players.
    pub(super) fn note_played(&self, progress: &mut Progress, runner: &Runner) {
        let (setup, slot) = (runner.setup(), self.attempt.as_ref().map(|it| it.slot.key.clone()));
        let is_alone = runner.people().len() == 1 && !runner.is_shared();
        if setup.is_practice() || setup.tick_limit.is_some() || !(is_alone || slot.is_some()) {
            return;
        }
        let (last, player) = (LastPlayed { game: setup.game.clone(), slot }, self.player.clone());
        let history = &mut progress.saves.history;
        if history.parts().get(&player).and_then(|it| it.last.as_ref()) != Some(&last) {
            history.change(move |history| history.player_mut(&player).last = Some(last.clone()));
        }
    }

    /// Ranks the first person at this machine against each person on another side.
    pub(super) fn note_results(&self, progress: &mut Progress, runner: &Runner) {
        // A seat that the CPU has taken over is no friend's any more.
        let (setup, sim, people) = (runner.shown_setup(), runner.confirmed(), runner.people());
        let (Some(&mine), Some(ranks), false) = (people.first(), sim.ranks(), setup.is_practice())
        else {
            return;
        };
        // A restart keeps the seed, so the last world tells its match from the one before.
        let ending = if sim.standing().is_over { sim.checksum().0 } else { 0 };
        let time = chrono::Utc::now().timestamp();
        let mut results = Vec::new();
        for (seat, player) in setup.seats().zip(&setup.players) {
            if seat != mine
                && player.cpu.is_none()
                && self.profile().campaign.are_rivals(&setup, mine, seat)
            {
                let key = [setup.seed, ending, seat.index() as u64].map(u64::to_le_bytes);
                let lead = ranks.get(mine.index()).cmp(&ranks.get(seat.index())) as i64;
                let id = xxh3_64(key.as_flattened()) as u32;
                results.push(MatchResult { id, time, friend: setup.name(seat), lead });
            }
        }
        if !results.is_empty() {
            let player = self.player.clone();
            progress.saves.history.change(move |history| {
                results.iter().for_each(|result| history.player_mut(&player).add(result));
            });
        }
    }
}
