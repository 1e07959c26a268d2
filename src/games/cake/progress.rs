//! A player's best runs and options, and the boards of this device that are made from them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::GAME;
use super::deal::DealId;
use super::rules::components::Table;
use super::rules::mix::Mix;
use super::rules::{Cake, Mode};
use crate::games::{Campaign, Profile, SaveFormat, SaveV1};
use crate::sim::replay::Replay;
use crate::sim::{Player, Seat, Setup, ShortList, Sim, codec, plain_text};

pub const CHAPTER_LEVELS: u32 = 10;
pub const LEVELS: u32 = 120;
/// They follow the levels in the built-in list, chapter by chapter.
pub const CHAPTER_SPECIALS: u32 = 6;
pub const SPECIALS: u32 = LEVELS / CHAPTER_LEVELS * CHAPTER_SPECIALS;
/// How many of a chapter's levels open its specials.
pub const WINS_FOR_SPECIALS: u32 = 3;
pub const FORMAT: SaveFormat = SaveFormat {
    read_v1,
    former_documents: &["cake-position"],
    ..SaveFormat::of::<Progress>(Some("cake-progress"))
};
/// Between the names of two who play together.
const AND: &str = " & ";

/// Of a built-in level or special.
pub fn chapter_of(index: u32) -> u32 {
    index.checked_sub(LEVELS).map_or(index / CHAPTER_LEVELS, |special| special / CHAPTER_SPECIALS)
}

pub fn specials_of(chapter: u32) -> Range<u32> {
    LEVELS + chapter * CHAPTER_SPECIALS..LEVELS + (chapter + 1) * CHAPTER_SPECIALS
}

/// Where a board is from, which says what it is called and where its runs are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Campaign(u32),
    Deal(DealId),
    /// From the player's own file, known by a hash of its plates and any special rules.
    Own {
        index: u32,
        hash: u64,
    },
}

impl Origin {
    pub fn of(setup: &Setup, rules: &Cake) -> Self {
        let index = setup.level_index;
        let own = |bytes: Vec<u8>| Self::Own { index, hash: xxh3_64(&bytes) };
        match rules.level.deal.as_ref().and_then(|id| id.parse::<DealId>().ok()) {
            Some(id) if id.level() == setup.level => Self::Deal(id),
            _ if GAME.built_in_levels().contains(setup) => Self::Campaign(index),
            _ if rules.level.mix().is_empty() => own(codec::encode(&rules.level.board.plates)),
            _ => own(codec::encode(&(&rules.level.board, rules.level.is_hidden))),
        }
    }

    /// Its runs are stored under this, and so is a solo game that is left there.
    pub fn key(self) -> String {
        match self {
            Self::Campaign(index) => index.to_string(),
            Self::Deal(id) => id.to_string(),
            Self::Own { hash, .. } => format!("own-{hash:016x}"),
        }
    }
}

/// The most moves that earn three stars, and two.
pub fn star_limits(par: u32) -> [u32; 2] {
    [par, par.saturating_add((par / 5).max(2))]
}

pub fn stars(moves: u32, par: u32) -> u32 {
    1 + star_limits(par).into_iter().filter(|&limit| moves <= limit).count() as u32
}

/// A level won, or the sum of a player's wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The names of those who played together. Empty for the player alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team: String,
    pub moves: u32,
    pub par: u32,
    pub ticks: u32,
    pub is_hinted: bool,
}

impl Run {
    /// The winner's run in a match that is over.
    pub fn of(rules: &Cake, setup: &Setup, sim: &Sim) -> Self {
        let seat = sim.standing().winner.unwrap_or(Seat::First);
        let table = Table::of(sim.world(), rules.table_of(seat));
        let (moves, is_together) = (table.history.moves(), rules.mode == Mode::Together);
        let has_cpu = setup.players.iter().any(|player| player.cpu.is_some());
        let names = is_together
            .then(|| Vec::from_iter(setup.seats().map(|seat| setup.name(seat))).join(AND));
        Self {
            team: names.unwrap_or_default(),
            moves,
            par: rules.level.par.unwrap_or(moves),
            ticks: table.ticks,
            is_hinted: table.hints_taken > 0 || (has_cpu && is_together),
        }
    }

    pub fn over_par(&self) -> u32 {
        self.moves.saturating_sub(self.par)
    }

    fn rank(&self) -> (u32, u32, bool) {
        (self.over_par(), self.ticks, self.is_hinted)
    }
}

/// What a player can switch in the game's menu.
#[derive(Clone, Copy, Debug)]
pub enum Preference {
    HideDeadEnds(bool),
    HideTags(bool),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub hides_dead_ends: bool,
    pub hides_tags: bool,
    /// The rules that need no more explaining, as a board with them has been won.
    #[serde(skip_serializing_if = "Mix::is_empty")]
    pub rules_learnt: Mix,
    last_won: Option<u32>,
    /// On each board, the best run alone and the best of each team, best first.
    runs: BTreeMap<String, Vec<Run>>,
}

impl Progress {
    pub fn add(&mut self, origin: Origin, run: Run) {
        if let Origin::Campaign(index @ ..LEVELS) = origin {
            self.last_won = Some(index);
        }
        self.keep_best(origin.key(), run);
    }

    fn keep_best(&mut self, board: String, run: Run) {
        let runs = self.runs.entry(board).or_default();
        if runs.iter().all(|other| other.team != run.team || run.rank() < other.rank()) {
            runs.retain(|other| other.team != run.team);
            runs.push(run);
            runs.sort_short_by_key(Run::rank);
        }
    }

    pub(super) fn take_in(&mut self, theirs: &Self) {
        // Someone who has never won here takes the other side's options too.
        if self.runs.is_empty() {
            self.hides_dead_ends |= theirs.hides_dead_ends;
            self.hides_tags |= theirs.hides_tags;
        }
        self.rules_learnt = self.rules_learnt.and(theirs.rules_learnt);
        self.last_won = self.last_won.max(theirs.last_won);
        for (board, runs) in &theirs.runs {
            runs.iter().for_each(|run| self.keep_best(board.clone(), run.clone()));
        }
    }

    pub(super) fn boards_won(&self) -> u32 {
        self.runs.len() as u32
    }

    fn runs(&self, origin: Origin) -> &[Run] {
        self.runs.get(&origin.key()).map_or(&[], Vec::as_slice)
    }

    pub fn best_run(&self, origin: Origin) -> Option<&Run> {
        self.runs(origin).first()
    }

    /// 0 if it has not been won.
    pub fn stars(&self, origin: Origin) -> u32 {
        self.best_run(origin).map_or(0, |run| stars(run.moves, run.par))
    }

    pub fn levels_won_in(&self, chapter: u32) -> u32 {
        let levels = chapter * CHAPTER_LEVELS..(chapter + 1) * CHAPTER_LEVELS;
        levels.filter(|&index| self.stars(Origin::Campaign(index)) > 0).count() as u32
    }

    pub fn has_specials(&self, chapter: u32) -> bool {
        self.levels_won_in(chapter) >= WINS_FOR_SPECIALS
    }

    pub fn has_dessert(&self, chapter: u32) -> bool {
        self.levels_won_in(chapter) == CHAPTER_LEVELS
    }

    /// The first level not yet won, looking on from the last win.
    pub fn next_level(&self) -> Option<u32> {
        let start = self.last_won.unwrap_or(0) % LEVELS;
        (start..LEVELS).chain(0..start).find(|&index| self.stars(Origin::Campaign(index)) == 0)
    }
}

/// A row of a board of this device.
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

/// Version 1 of `cake-progress`, or of `cake-position`.
fn read_v1(json: Value) -> serde_json::Result<SaveV1> {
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

    /// Each run is a level, its moves and its ticks.
    fn won(runs: &[(u32, u32, u32)]) -> Progress {
        let mut progress = Progress::default();
        for &(level, moves, ticks) in runs {
            progress.add(Origin::Campaign(level), Run { moves, par: 10, ticks, ..Run::default() });
        }
        progress
    }

    #[test]
    fn a_merge_keeps_the_best_from_both_sides() {
        let mut ours = won(&[(0, 12, 5), (1, 10, 1)]);
        for _ in 0..2 {
            ours.merge(&won(&[(0, 11, 5), (1, 15, 1), (2, 10, 1)]));
            assert_eq!(
                Vec::from_iter(ours.runs.values().flatten().map(|it| it.moves)),
                [11, 10, 10]
            );
            assert_eq!(ours.next_level(), Some(3));
        }
    }

    #[test]
    fn stars_go_by_moves_against_par() {
        assert_eq!([20, 21, 24, 25].map(|moves| stars(moves, 20)), [3, 2, 2, 1]);
        assert_eq!([3, 5, 6].map(|moves| stars(moves, 3)), [3, 2, 1]);
    }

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

    #[test]
    fn a_whole_chapter_unlocks_its_dessert() {
        let progress = won(&Vec::from_iter((1..20).map(|level| (level, 30, 1))));
        assert_eq!([0, 1, 2].map(|chapter| progress.has_dessert(chapter)), [false, true, false]);
        assert_eq!(progress.next_level(), Some(20));
    }

    #[test]
    fn version_1_runs_go_to_the_devices_player_unless_they_bear_anothers_name() {
        let run =
            |name| json!([{ "name": name, "moves": 3, "par": 3, "ticks": 9, "is_hinted": false }]);
        let runs = Value::from_iter(
            (0..)
                .map(|it: u8| it.to_string())
                .zip(["Zoë", "Player 1", "Zoë & CPU", "Max"].map(run)),
        );
        let save = read_v1(json!({ "name": "Zoë", "runs": runs })).unwrap();
        let wins = save.campaigns.iter().map(|(name, campaign)| (&**name, campaign.wins()));
        assert_eq!(Vec::from_iter(wins), [("", 3), ("Max", 1)]);
    }
}
