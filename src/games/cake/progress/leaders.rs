//! The local leaderboard, which ranks the players on this device.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::run::AND;
use super::{Origin, Progress, Run};
use crate::games::Profile;
use crate::sim::{Player, ShortList, plain_text};

/// One row.
pub struct Leader {
    pub name: String,
    /// How many levels `run` is the sum of.
    pub levels: u32,
    pub run: Run,
}

/// Each player's and team's sum over `boards`: most levels first, then fewest moves over par, then
/// least time.
pub fn leaders(profile: &Profile, boards: impl Iterator<Item = Origin> + Clone) -> Vec<Leader> {
    let others = profile.others.iter().map(|(name, campaign)| (name, campaign));
    let mut leaders = Vec::new();
    for (name, campaign) in [(&profile.name, &profile.campaign)].into_iter().chain(others) {
        let mut sums: BTreeMap<&str, (u32, Run)> = BTreeMap::new();
        for run in boards.clone().flat_map(|board| campaign.get::<Progress>().runs(board)) {
            let (levels, sum) = sums.entry(&run.team).or_default();
            *levels += 1;
            *sum = Run {
                team: run.team.clone(),
                moves: sum.moves.saturating_add(run.moves),
                par: sum.par.saturating_add(run.par),
                ticks: sum.ticks.saturating_add(run.ticks),
                is_hinted: sum.is_hinted || run.is_hinted,
            };
        }
        leaders.extend(sums.into_iter().map(|(team, (levels, run))| {
            let name = if team.is_empty() { name } else { team };
            Leader { name: plain_text(name, 4 * (Player::MAX_NAME_CHARS + AND.len())), levels, run }
        }));
    }
    leaders.sort_short_by_key(|leader| (Reverse(leader.levels), leader.run.rank()));
    leaders
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Campaign;
    use crate::games::cake::progress::LEVELS;
    use crate::games::cake::progress::tests::won;

    #[test]
    fn each_players_best_is_ranked_by_moves_and_then_time() {
        let other = |name: &str, runs| (name.to_owned(), Box::new(won(runs)) as Box<dyn Campaign>);
        let profile = Profile {
            name: "A".to_owned(),
            campaign: Box::new(won(&[(0, 12, 5), (1, 20, 9)])),
            others: vec![other("B", &[(0, 11, 90), (0, 13, 1)]), other("C", &[(0, 11, 80)])],
            unfinished: Default::default(),
            has_next: false,
            sharing: Default::default(),
        };
        let rows = |levels: u32| {
            let leaders = leaders(&profile, (0..levels).map(Origin::Campaign)).into_iter();
            Vec::from_iter(
                leaders.map(|it| format!("{} {} +{}", it.name, it.levels, it.run.over_par())),
            )
        };
        assert_eq!(rows(1), ["C 1 +1", "B 1 +1", "A 1 +2"]);
        assert_eq!(rows(LEVELS), ["A 2 +12", "C 1 +1", "B 1 +1"]);
    }
}
