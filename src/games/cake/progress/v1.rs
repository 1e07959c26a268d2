//! Migrates version 1 of the saved progress, which knew players only by name.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::run::AND;
use super::{Progress, Run};
use crate::games::{Campaign, SaveV1};
use crate::sim::Player;
use crate::sim::replay::Replay;

/// Reads `cake-progress` or `cake-position`.
pub fn read(json: Value) -> serde_json::Result<SaveV1> {
    #[derive(Deserialize)]
    struct NamedRun {
        name: String,
        #[serde(flatten)]
        run: Run,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Stored {
        name: String,
        hides_dead_ends: bool,
        hides_tags: bool,
        last_won: Option<u32>,
        runs: BTreeMap<String, Vec<NamedRun>>,
        replay: Option<Replay>,
    }
    let Stored { name: own_name, hides_dead_ends, hides_tags, last_won, runs, replay } =
        serde_json::from_value(json)?;
    let own = Progress { hides_dead_ends, hides_tags, last_won, ..Progress::default() };
    let mut players = BTreeMap::from([(String::new(), own)]);
    for (board, runs) in runs {
        for NamedRun { name, run } in runs {
            let (player, team) = match name {
                name if name == own_name || name == Player::UNNAMED => Default::default(),
                team if team.contains(AND) => (String::new(), team),
                name => (name, String::new()),
            };
            players.entry(player).or_default().keep_best(board.clone(), Run { team, ..run });
        }
    }
    let campaigns = players.into_iter().map(|(name, it)| (name, Box::new(it) as Box<dyn Campaign>));
    Ok(SaveV1 { campaigns: campaigns.collect(), unfinished: replay })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn version_1_runs_go_to_the_devices_player_unless_they_bear_anothers_name() {
        let run =
            |name| json!([{ "name": name, "moves": 3, "par": 3, "ticks": 9, "is_hinted": false }]);
        let runs = Value::from_iter(
            (0..)
                .map(|it: u8| it.to_string())
                .zip(["Zoë", "Player 1", "Zoë & CPU", "Max"].map(run)),
        );
        let save = read(json!({ "name": "Zoë", "runs": runs })).unwrap();
        let wins = save.campaigns.iter().map(|(name, campaign)| (&**name, campaign.wins()));
        assert_eq!(Vec::from_iter(wins), [("", 3), ("Max", 1)]);
    }
}
