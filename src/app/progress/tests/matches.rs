//! Resume, again, next, restart and practice.

use std::sync::Arc;

use super::*;
use crate::app::Games;
use crate::games::cake::deal::DealId;
use crate::games::walker::rules::Command as WalkerCommand;
use crate::games::{Delivery, Inspection, Levels};
use crate::sim::replay::{MAX_TICKS, Replay};

fn daily(days_ago: i64) -> Choice {
    Choice::Deal(DealId::days_ago(days_ago).to_string())
}

#[test]
fn picking_the_game_in_play_goes_on_with_it() {
    let mut tab = Tab::new();
    assert_eq!(tab.solo(CAKE).choose(daily(0)).play(20).choose(daily(0)).position(), (0, 20));
    assert_eq!(tab.choose(Choice::Level(3)).play(2).choose(Choice::Level(3)).position(), (3, 2));
}

#[test]
fn each_level_and_deal_keeps_its_own_game_and_the_lists_know() {
    let mut tab = Tab::new();
    tab.solo(CAKE).choose(Choice::Level(3)).play(2).choose(daily(0)).play(5);
    tab.reload();
    assert_eq!(tab.solo(CAKE).position(), (0, 5));
    assert_eq!(tab.profile().unfinished, ["3".to_owned(), DealId::today().to_string()].into());
    assert_eq!(tab.choose(Choice::Level(3)).position(), (3, 2));
    tab.win().reload();
    assert_eq!(tab.solo(CAKE).position(), (4, 0));
    assert_eq!(tab.choose(daily(0)).position(), (0, 5));
}

#[test]
fn the_last_hundred_unfinished_games_are_kept() {
    let mut tab = Tab::new();
    tab.solo(CAKE);
    (0..=100).for_each(|level| _ = tab.choose(Choice::Level(level)).play(1));
    tab.reload();
    let moves = [0, 1, 100].map(|level| tab.solo(CAKE).choose(Choice::Level(level)).position().1);
    assert_eq!(moves, [0, 1, 1]);
}

#[test]
fn a_battle_is_kept_when_another_level_is_picked_and_a_restart_asks_first() {
    let mut tab = Tab::new();
    let battle = tab.solo(WALKER).win().choose(Choice::Next).play(3).position();
    assert_eq!(tab.choose(Choice::Level(0)).position(), (0, 0));
    assert_eq!(tab.choose(Choice::Level(1)).position(), battle);
    let restart = tab.try_to(Choice::Restart).expect("a question");
    assert_eq!(tab.position(), battle);
    tab.confirm(restart);
    tab.reload();
    assert_eq!(tab.solo(WALKER).position(), (1, 0));
}

#[test]
fn a_match_that_cannot_be_resumed_is_left_only_after_a_question() {
    let mut tab = Tab::new();
    let race = Party { players: vec![Player::default(); 2], ..solo() };
    let started = Started::usual(&mut tab.progress, CAKE, race).unwrap();
    tab.enter(Some(started));
    tab.play(1);
    for choice in [Choice::Leave, Choice::Level(1), Choice::Restart] {
        assert!(tab.try_to(choice).is_some());
    }
    tab.confirm(Choice::Leave);
    assert!(tab.playing.is_none());
}

#[test]
fn two_at_one_screen_come_back_to_their_battle_and_solo_does_not() {
    let mut tab = Tab::new();
    let versus = |tab: &mut Tab| {
        let party =
            Party { players: vec![Player::default(); 2], mode: WALKER.modes.first(), ..solo() };
        let started = Started::usual(&mut tab.progress, WALKER, party).unwrap();
        tab.enter(Some(started));
    };
    versus(&mut tab);
    tab.send(WalkerCommand::EndTurn).choose(Choice::Leave).reload();
    assert_eq!(tab.solo(WALKER).position(), (0, 0));
    versus(&mut tab);
    assert_eq!(tab.position(), (12, 1));
}

#[test]
fn replaying_a_level_takes_away_neither_coins_nor_the_way_on() {
    let mut tab = Tab::new();
    tab.solo(WALKER).win().choose(Choice::Next).win();
    let coins = tab.walker().coins;
    assert!(coins > 0);
    // A battle that was begun with an empty purse.
    let (blank, levels) = (WALKER.saves.blank(), WALKER.built_in_levels());
    let started = Started::afresh(&tab.progress, blank.first(&levels, solo()), levels).unwrap();
    tab.enter(Some(started));
    tab.win().reload();
    assert_eq!((tab.walker().coins, tab.solo(WALKER).position()), (coins, (2, 0)));
}

#[test]
fn the_strength_that_was_picked_is_that_of_every_new_battle() {
    for choice in [Choice::Next, Choice::Again, Choice::Restart] {
        let mut tab = Tab::new();
        let hard = crate::games::walker::campaign::Preference::Strength(Difficulty::Hard);
        tab.solo(WALKER).choose(Choice::Prefer(Arc::new(hard))).win();
        assert_eq!(tab.choose(choice).setup().players[1].cpu, Some(Difficulty::Hard));
    }
}

#[test]
fn coins_carry_through_the_campaign_and_versus_maps_go_round() {
    let mut tab = Tab::new();
    tab.solo(WALKER).win();
    let coins = tab.walker().coins;
    assert_eq!(walker::rules::options::Options::of(&tab.choose(Choice::Next).setup()).coins, coins);
    let (levels, campaign) = (WALKER.built_in_levels(), WALKER.saves.blank());
    let next = |map: u32| {
        let setup = levels.setup_for(12 + map, solo()).unwrap();
        campaign.next(&setup, &levels, &games::start(&setup).unwrap()).unwrap().level_index - 12
    };
    assert_eq!([0, 1, 2, 3].map(next), [1, 2, 3, 0]);
}

#[test]
fn a_replay_starts_nothing_and_practice_saves_nothing() {
    let replay = Tab::new().solo(WALKER).win().runner().replay().clone();
    let mut tab = Tab::new();
    let enter = |tab: &mut Tab, runner| {
        let tracker = Tracker::of(&tab.progress, &runner, None).unwrap();
        tab.enter(Some(Started { runner, tracker }));
    };
    enter(&mut tab, Runner::replaying(&Games, replay.clone()).unwrap());
    tab.tick(replay.ticks() + 1).choose(Choice::Next).choose(Choice::Again);
    assert!(tab.runner().is_replaying() && !tab.profile().has_next);

    enter(&mut tab, Runner::local(&Games, replay.setup().clone().for_practice()).unwrap());
    assert!(tab.win().choose(Choice::Next).play(1).setup().is_practice());
    assert_eq!((tab.walker().won, tab.profile().unfinished.len()), (0, 0));
}

#[test]
fn a_restart_from_the_pause_menu_is_the_round_arrows_so_a_hint_still_counts() {
    let mut tab = Tab::new();
    let hint = tab.solo(CAKE).best_cake_move();
    tab.send(Command::Hint(hint)).play(1).choose(Choice::Restart).tick(2);
    assert_eq!((tab.cake_table().history.moves(), tab.cake_table().history.can_undo()), (0, true));
    let refusal = Delivery::Refused("runs with hints are not ranked".to_owned());
    assert_eq!(tab.win().profile().sharing.win, Some(refusal));
    assert_eq!(tab.choose(Choice::Again).win().profile().sharing.win, Some(Delivery::Private));
}

#[test]
fn a_daily_deal_is_ranked_only_from_its_day_on() {
    for (days_ago, stars) in [(-2, 0), (0, 3)] {
        let mut tab = Tab::new();
        tab.solo(CAKE).choose(daily(days_ago)).win();
        assert_eq!(tab.cake_stars(Origin::Deal(DealId::days_ago(days_ago))), stars);
        assert_eq!(tab.setup().is_practice(), stars == 0);
        assert_eq!(tab.profile().sharing.win.is_none(), stars == 0);
    }
}

fn own_file() -> Levels {
    let file = br#"[{"name": "One", "plates": [[4,4,4,1,1,1],[1,1,1,4,4,4],[]]},
                    {"name": "Two", "plates": [[2,2,2,3,3,3],[3,3,3,2,2,2],[]]}]"#;
    Inspection::begin(file, None, Inspection::PATIENCE).unwrap().finish("mine.json").unwrap().levels
}

#[test]
fn a_game_from_an_own_file_comes_back_with_its_file_and_its_stars() {
    let (mut tab, levels) = (Tab::new(), own_file());
    let started = Started::pick(&mut tab.progress, levels.setup_for(0, solo()).unwrap(), levels);
    tab.enter(started.ok());
    let first = Origin::of(&tab.setup(), &cake::rules::Cake::new(&tab.setup()).unwrap());
    tab.win().choose(Choice::Next).play(1).reload();
    assert_eq!((tab.solo(CAKE).position(), tab.cake_stars(first)), ((1, 1), 3));
    let levels = tab.playing.as_ref().unwrap().tracker.levels();
    assert_eq!((levels.file_name(), levels.name(0)), (Some("mine.json"), Some("One".to_owned())));
    assert_eq!(tab.choose(Choice::Campaign).setup().level, CAKE.built_in_levels().texts()[0]);
}

#[test]
fn a_new_match_takes_the_newest_rules_and_a_resumed_one_keeps_its_own() {
    let mut tab = Tab::new();
    let old = Setup { rules_version: 0, ..tab.solo(CAKE).setup() };
    let runner = Runner::local(&Games, old).unwrap();
    tab.enter(Some(Started {
        tracker: Tracker::of(&tab.progress, &runner, None).unwrap(),
        runner,
    }));
    tab.play(1).reload();
    assert_eq!(tab.solo(CAKE).setup().rules_version, 0);
    assert_eq!(tab.win().choose(Choice::Again).setup().rules_version, CAKE.rules.version);
}

#[test]
fn a_match_that_passes_24_hours_says_so_and_so_does_its_replay() {
    let mut tab = Tab::new();
    tab.solo(CAKE).play(1).tick(MAX_TICKS).play(1);
    assert!(matches!(&tab.notices()[..], [it] if it.contains("passed the limit of 24 hours")));
    assert!(tab.try_to(Choice::Leave).is_some());
    let replay = Replay::from_bytes(&tab.runner().replay().to_bytes()).unwrap();
    tab.reload();
    assert_eq!(tab.solo(CAKE).position(), (0, 1));
    let runner = Runner::replaying(&Games, replay).unwrap();
    tab.enter(Some(Started {
        tracker: Tracker::of(&tab.progress, &runner, None).unwrap(),
        runner,
    }));
    assert_eq!(tab.notices(), [Replay::LIMIT_NOTICE]);
}
