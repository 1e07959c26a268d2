use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::games::cake::dealer;
use crate::games::cake::rules::mix::{Mix, Rule};
use crate::sim::Dice;

fn solo(level: Value) -> Match {
    Match::start(1, level, Mode::Solo, 0)
}

fn served(events: &[Event]) -> Vec<Kind> {
    let kind = |event: &Event| match event {
        Event::Fused { kind, .. } => Some(*kind),
        _ => None,
    };
    events.iter().filter_map(kind).collect()
}

#[test]
fn a_saucer_takes_what_fits_and_makes_no_cake() {
    let mut game = solo(json!({ "plates": halves(), "room": [6, 6, 2] }));
    assert!(served(&game.send(go(0, 2))).is_empty());
    assert_eq!(game.board().plates, [vec![0, 0, 0, 1], vec![1, 1, 1, 0, 0, 0], vec![1, 1]]);
    assert_eq!(refusal(&game.send(go(0, 2))), Some(Refusal::Full));
}

#[test]
fn a_lid_holds_until_enough_cakes_have_left_and_an_undo_puts_it_back() {
    let plates = [vec![0, 0], vec![0, 0], vec![1, 1], vec![1, 1], vec![2; 4]];
    let mut game = solo(json!({ "plates": plates, "capacity": 4, "lids": [0, 0, 1, 0, 1] }));
    for made in [go(2, 3), go(3, 2)] {
        assert_eq!(refusal(&game.send(made)), Some(Refusal::UnderLid));
    }
    assert_eq!(served(&game.send(go(0, 1))), [0, 2]);
    game.send(Command::Undo);
    assert_eq!(refusal(&game.send(go(2, 3))), Some(Refusal::UnderLid));
    game.send(Command::Redo);
    game.send(go(2, 3));
    assert!(game.sim.is_finished());
}

#[test]
fn a_painted_plate_gives_any_kind_and_takes_its_own() {
    let mut game = solo(json!({ "plates": halves(), "only": [0, null, 1] }));
    assert_eq!(refusal(&game.send(go(1, 2))), Some(Refusal::PaintedForOther));
    game.send(go(0, 2));
    assert_eq!(served(&game.send(go(1, 0))), [0]);
    assert_eq!(refusal(&game.send(go(1, 0))), Some(Refusal::PaintedForOther));
}

#[test]
fn a_whole_cake_waits_unmoved_for_its_guest() {
    let mut game = solo(json!({ "plates": halves(), "orders": [1, 0] }));
    game.send(go(0, 2));
    assert!(served(&game.send(go(1, 0))).is_empty());
    assert_eq!(refusal(&game.send(go(0, 1))), Some(Refusal::WaitsForGuest));
    assert_eq!(served(&game.send(go(2, 1))), [1, 0]);
    assert!(game.sim.is_finished());
}

#[test]
fn a_slice_is_face_down_until_it_has_been_on_top_and_any_hint_marks_the_run() {
    let mut game = solo(json!({ "plates": halves(), "hidden": true }));
    for (command, hidden) in [(Command::DeadEndHint, 6), (go(0, 2), 3), (Command::Undo, 3)] {
        game.send(command);
        assert_eq!(game.sim.world().count::<FaceDown>(), hidden);
    }
    assert_eq!((game.table().hints_taken, game.table().history.moves()), (1, 0));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn under_any_rules_undo_leaves_the_world_that_playing_the_line_gives(
        rules in prop::sample::subsequence(Rule::ALL.to_vec(), 0..=6),
        seed: u64,
    ) {
        let dice = &mut Dice::new(seed);
        let mut game = Match::of(&dealer::special(&[0, 1, 2], 2, Mix::of(rules), dice), Mode::Solo);
        for _ in 0..60 {
            let moves = Vec::from_iter(game.board().legal_moves().map(Command::Move));
            let others = [Command::Undo, Command::Undo, Command::Undo, Command::Redo, Command::Restart];
            let choices = if moves.is_empty() || dice.roll(4) == 0 { &others[..] } else { &moves };
            game.send(choices[dice.roll(choices.len() as u32) as usize]);
            prop_assert_eq!(game.board(), game.rules.position(&game.table()));
            prop_assert!(game.rules.accepts(game.sim.world()));
        }
    }
}
