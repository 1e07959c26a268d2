//! From one battle to the next.

use super::*;
use crate::games::walker::campaign::{self, Campaign, LEVELS};
use crate::games::{Opening, Party};
use crate::platform::Store;
use crate::sim::replay::Replay;

#[test]
fn coins_carry_through_the_campaign_which_ends_while_versus_maps_go_round() {
    let levels = GAME.built_in_levels();
    let next = |level| campaign::next(&levels, &built_in(level, 1), 5);
    assert_eq!(Battle::start(&next(0).unwrap()).board().coins, [5, 0]);
    assert_eq!(next(LEVELS - 1), None);
    let rotation = [0, 1, 2, 3].map(|map| next(LEVELS + map).unwrap().level_index - LEVELS);
    assert_eq!(rotation, [1, 2, 3, 0]);
    assert_eq!(Battle::start(&next(LEVELS).unwrap()).board().coins, [0, 0]);
}

#[test]
fn solo_resumes_the_battle_in_play_or_else_starts_the_next_level() {
    let folder = tempfile::tempdir().unwrap();
    let store = || Store::open(Some(folder.path().to_owned()));
    let solo = || {
        (GAME.opening)(&mut store(), Party { players: vec![Player::default()], mode: 0, seed: 1 })
    };
    let Opening::New(first) = solo() else { panic!("nothing is saved yet") };
    assert!(first.level_index == 0 && first.players[1].cpu.is_some() && campaign::is_saved(&first));

    store().update(|saved: &mut Campaign| saved.keep_battle(&Replay::new(first.clone())));
    assert!(matches!(solo(), Opening::Resume(battle) if *battle.setup() == first));

    store().update(|saved: &mut Campaign| saved.close_battle(0, Some(4)));
    store().update(|saved: &mut Campaign| saved.close_battle(1, None));
    let Opening::New(second) = solo() else { panic!("the battle was closed") };
    assert_eq!((second.level_index, Battle::start(&second).board().coins), (1, [4, 0]));
}
