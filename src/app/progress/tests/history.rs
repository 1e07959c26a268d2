//! Continue, the posters' progress, the daily deal and the record against friends.

use super::*;
use crate::app::Games;
use crate::app::progress::history::{MAX_RESULTS, MatchResult, PlayerHistory};
use crate::games::burst;
use crate::games::cake::deal::DealId;

impl Tab {
    fn continue_title(&self) -> Option<String> {
        self.progress.overview().continuation.map(|it| it.title)
    }

    pub(super) fn go_on(&mut self) -> &mut Self {
        self.enter(None);
        let started = self.progress.overview().continuation.unwrap().start(&mut self.progress);
        self.enter(Some(started.unwrap()));
        self
    }

    fn start(&mut self, setup: Setup) -> &mut Self {
        let levels = games::find(&setup.game).unwrap().built_in_levels();
        let started = Started::afresh(&self.progress, setup, levels).unwrap();
        self.enter(Some(started));
        self
    }

    /// Each friend's name, wins, losses and draws.
    fn record(&self) -> Vec<String> {
        let line = |it: Friend| format!("{} {} {} {}", it.name, it.wins, it.losses, it.draws);
        self.progress.friends().into_iter().map(line).collect()
    }
}

fn person(name: &str) -> Player {
    Player { name: name.to_owned(), cpu: None }
}

/// On the first level of Cake Sort.
fn against(rival: Player, mode: &str, seed: u64) -> Setup {
    let mode = CAKE.modes.iter().find(|it| it.key == mode);
    let party = Party { players: vec![Player::default(), rival], mode, seed };
    CAKE.built_in_levels().setup_for(0, party).unwrap()
}

fn result(id: u32, time: i64, lead: i64) -> MatchResult {
    MatchResult { id, time, friend: "Ana".to_owned(), lead }
}

#[test]
fn continue_names_and_resumes_the_game_that_this_player_played_last() {
    let mut tab = Tab::new();
    assert_eq!(tab.continue_title(), None);
    tab.solo(WALKER).play(1).solo(CAKE).choose(Choice::Level(3)).play(2).reload();
    assert_eq!(tab.continue_title().unwrap(), "Cake Sort · Level 4");
    assert_eq!(tab.go_on().position(), (3, 2));
    tab.win();
    assert_eq!(tab.continue_title().unwrap(), "Cake Sort · Level 5");
    assert_eq!(tab.go_on().position(), (4, 0));
    assert_eq!(tab.solo(&burst::GAME).go_on().setup().game, "burst");
    tab.progress.add_player("New");
    assert_eq!(tab.continue_title(), None);
}

#[test]
fn continue_resumes_a_game_for_two_and_passes_over_a_race() {
    let mut tab = Tab::new();
    tab.start(against(person("Ana"), "together", 1)).play(1);
    tab.start(against(person("Ana"), "race", 1)).play(2).reload();
    assert_eq!((tab.go_on().position(), tab.setup().players.len()), ((0, 1), 2));
}

#[test]
fn a_poster_shows_progress_once_a_level_is_won() {
    let mut tab = Tab::new();
    tab.solo(CAKE).win().choose(Choice::Next).win();
    let shown = tab.progress.overview().completions.into_iter().flatten();
    assert_eq!(Vec::from_iter(shown.map(|it| (it.won, it.prizes, it.prize))), [(2, 6, "star")]);
}

#[test]
fn todays_deal_is_resumed_and_has_a_result_once_won() {
    let mut tab = Tab::new();
    let open = |tab: &mut Tab| {
        let (game, daily) = tab.progress.daily().unwrap();
        assert_eq!((daily.result, daily.streak), (None, 0));
        let started = tab.progress.start_deal(game, &daily.id).unwrap().unwrap();
        tab.enter(Some(started));
    };
    open(&mut tab);
    tab.play(2).reload();
    open(&mut tab);
    assert_eq!((tab.position(), tab.setup().level), ((0, 2), DealId::today().level()));
    let (_, daily) = tab.win().progress.daily().unwrap();
    assert_eq!((daily.stars, daily.streak, daily.result.is_some()), (3, 1, true));
}

#[test]
fn only_a_real_match_against_a_person_counts() {
    let mut tab = Tab::new();
    tab.start(against(Player::cpu(Difficulty::Easy), "race", 1)).play(u32::MAX);
    tab.start(against(person("Ana"), "race", 2).for_practice()).win();
    let together = against(person("Ana"), "together", 3);
    assert!(!tab.profile().campaign.are_rivals(&together, Seat::First, Seat::Second));
    tab.start(against(person("Ana"), "race", 4)).play(1);
    tab.start(against(person("Ben\u{202e}"), "race", 5)).win().reload();
    assert_eq!(tab.record(), ["Ben 1 0 0"]);
    tab.progress.add_player("New");
    assert_eq!(tab.record(), [""; 0]);
}

#[test]
fn a_match_counts_once_however_often_its_end_is_seen() {
    let mut tab = Tab::new();
    let replay = tab.start(against(person("Ana"), "race", 1)).win().runner().replay().clone();
    tab.reload();
    let runner = Runner::resuming(&Games, replay).unwrap();
    assert!(runner.confirmed().standing().is_over);
    let tracker = Tracker::of(&tab.progress, &runner, None).unwrap();
    tab.enter(Some(Started { runner, tracker }));
    assert_eq!(tab.record(), ["Ana 1 0 0"]);
    // A restart has the same seed, and is another match.
    tab.start(against(person("Ana"), "race", 1)).tick(7).win();
    assert_eq!(tab.record(), ["Ana 2 0 0"]);
}

#[test]
fn two_tabs_and_repeated_imports_add_up_each_match_once() {
    let mut first = Tab::new();
    let (mut second, mut elsewhere) = (Tab::open(&first.storage), Tab::new());
    first.start(against(person("Ana"), "race", 1)).win();
    second.start(against(person("Ana"), "race", 2)).win();
    elsewhere.start(against(person("Ana"), "race", 3)).win();
    first.wait();
    assert_eq!(first.record(), ["Ana 2 0 0"]);
    for _ in 0..2 {
        elsewhere.import(&first.progress.export().unwrap());
        first.import(&elsewhere.progress.export().unwrap());
        assert_eq!([first.record(), elsewhere.record()], [["Ana 3 0 0"]; 2]);
    }
}

#[test]
fn the_later_result_of_a_match_stands_and_the_oldest_match_makes_room() {
    let counts = |history: &PlayerHistory| {
        let Friend { wins, losses, draws, .. } = history.friends()[0];
        [wins, losses, draws]
    };
    let mut history = PlayerHistory::default();
    [result(0, 1, 1), result(0, 2, -1), result(0, 1, 1)].iter().for_each(|it| history.add(it));
    assert_eq!(counts(&history), [0, 1, 0]);
    (1..=MAX_RESULTS as u32).for_each(|id| history.add(&result(id, 3, 0)));
    history.add(&result(0, 2, -1));
    assert_eq!(counts(&history), [0, 0, MAX_RESULTS as u32]);
}
