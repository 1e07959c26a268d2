use clap::Args;
use serde_json::json;

use super::options::Common;
use crate::app::{Failure, Games};
use crate::games::Party;
use crate::platform::Storage;
use crate::session::soak::{SoakTally, soak_match};
use crate::sim::{Difficulty, Player, Setup};
use crate::{games, platform};

const TICKS: u32 = 1200;

#[derive(Args)]
pub struct Soak {
    /// How many matches to play. The games take turns.
    #[arg(long, default_value_t = 30, value_name = "N")]
    matches: u32,
    /// The first match's seed; each later one adds 1
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
}

/// The seed fixes the game, its mode, the level and the players.
fn setup(seed: u64) -> Result<Setup, Failure> {
    let mut rng = fastrand::Rng::with_seed(!seed);
    let levels = games::ALL[(seed % games::ALL.len() as u64) as usize].built_in_levels();
    let mode = &levels.game().modes[rng.usize(..levels.game().modes.len())];
    let seats = mode.seats[rng.usize(..mode.seats.len())];
    let players = (0..seats).map(|_| Player::cpu(Difficulty::NAMED[rng.usize(..3)].1)).collect();
    let mut setup =
        levels.setup_for(rng.u32(..levels.count()), Party { players, mode: Some(mode), seed })?;
    // Some levels are for one mode only.
    if games::start(&setup).is_err() || rng.bool() {
        levels.game().put_on_map(&mut setup, rng.u8(..4), rng.u8(..4) == 0);
    }
    setup.set_turn_clock(mode.turn_seconds / 10);
    Ok(Setup { tick_limit: Some(TICKS), ..setup })
}

impl Soak {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let mut tally = SoakTally::default();
        for played in 0..self.matches {
            platform::show_progress(&format!("Match {} of {}", played + 1, self.matches));
            let seed = self.seed.wrapping_add(played.into());
            if let Err(failure) = soak_match(&Games, setup(seed)?, &mut tally) {
                platform::show_progress("");
                let name = format!("soak-{seed}.trace");
                let saved = common.storage().write(&name, failure.trace.as_bytes());
                let trace = saved.map_or("No trace could be saved".to_owned(), |()| {
                    format!("Its packets are in the data folder, as {name}")
                });
                return Err(format!(
                    "The match with seed {seed} failed: {}. {trace}.",
                    failure.cause
                )
                .into());
            }
        }
        platform::show_progress("");
        let (matches, SoakTally { ticks, rollbacks, outages, rejoins, leavers, joiners }) =
            (self.matches, tally);
        platform::print(&if common.json {
            json!({ "matches": matches, "ticks": ticks, "rollbacks": rollbacks, "outages": outages, "rejoins": rejoins, "leavers": leavers, "joiners": joiners }).to_string()
        } else {
            format!(
                "{matches} matches agreed over {ticks} ticks, with {rollbacks} rollbacks, {outages} outages, {rejoins} rejoins, {leavers} leavers and {joiners} joiners."
            )
        });
        Ok(())
    }
}
