use super::*;
use crate::games::cake::campaign;
use crate::games::cake::deal::Series;
use crate::games::cake::rules::board::{Finished, Move};
use crate::games::cake::solver::{self, DEEP_LIMIT, Verdict};
use crate::sim::Difficulty;
use crate::sim::replay::End;

fn solution(setup: &Setup) -> Vec<Command> {
    match solver::solve(&Cake::new(setup).unwrap().level.board, Finished::Leave, DEEP_LIMIT) {
        Verdict::Solved(line) => line.into_iter().map(Command::Move).collect(),
        other => panic!("{other:?}"),
    }
}

/// The first command comes at tick `look`, and the others `pace` apart.
fn played(setup: &Setup, commands: &[Command], look: u32, pace: u32) -> Replay {
    let mut sim = crate::games::start(setup).unwrap();
    let (mut replay, mut pad) = (Replay::new(setup.clone()), Pad::new(Seat::First));
    for (number, command) in commands.iter().enumerate() {
        for wait in (0..if number == 0 { look + 1 } else { pace }).rev() {
            if wait == 0 {
                pad.send(command);
            }
            let inputs = Pad::next_inputs([&mut pad], sim.world());
            replay.play(inputs, &mut sim, &mut Events::default());
        }
    }
    replay.finish(&sim);
    Replay::from_bytes(&replay.to_bytes()).unwrap()
}

fn won(setup: &Setup) -> Replay {
    played(setup, &solution(setup), 10, 20)
}

fn refusal(replay: Replay) -> String {
    judge(replay, "Zoë").err().expect("a refusal")
}

/// Level 1 in par, after every kind of second thought.
fn winding_way() -> Vec<Command> {
    let line = solution(&Contest::Level(0).setup());
    let refused = Command::Move(Move { from: 0, to: 0 });
    let detour = [line[0], Command::Undo, refused, Command::Redo, Command::Restart];
    [&detour[..], &line].concat()
}

#[test]
fn the_moves_and_the_time_come_from_playing_the_replay() {
    let judged =
        judge(played(&Contest::Level(0).setup(), &winding_way(), 5000, 20), "Zoë").unwrap();
    assert_eq!((&*judged.board, judged.moves, judged.ticks), ("cake/level-1", 3, 7 * 20 + 1));
    assert_eq!(judged.replay.setup().name(Seat::First), "Zoë");
    assert_eq!(judged.replay.ticks(), 180 + judged.ticks);
    let copy = judge(Replay::from_bytes(&judged.replay.to_bytes()).unwrap(), "Max").unwrap();
    assert_eq!((copy.fingerprint, copy.ticks), (judged.fingerprint, judged.ticks));
}

#[test]
fn the_board_comes_from_the_plates_and_not_from_what_the_replay_claims() {
    let board = |setup: &Setup| judge(won(setup), "Zoë").map(|judged| judged.board);
    let easy = Setup { level_index: 99, ..Contest::Level(1).setup() };
    assert_eq!(board(&easy).unwrap(), "cake/level-2");
    let id = DealId::days_ago(OPEN_DAYS - 2);
    assert_eq!(board(&Contest::Daily(id).setup()).unwrap(), format!("cake/{id}"));

    let posing = format!(r#"{{"plates":[[0,0,0],[0,0,0]],"deal":"{id}"}}"#);
    let closed = [DealId::days_ago(OPEN_DAYS), DealId::days_ago(-1)];
    let deals = closed.into_iter().chain([DealId::from_seed(Series::Small, 1)]);
    for level in deals.map(DealId::level).chain([posing]) {
        assert!(board(&Setup { level, ..easy.clone() }).unwrap_err().starts_with("only built-in"));
    }
}

#[test]
fn no_two_levels_share_a_board() {
    for index in 0..BUILT_IN.len() {
        assert!(!BUILT_IN[..index].contains(&BUILT_IN[index]), "{index}");
    }
}

#[test]
fn only_one_persons_whole_and_unaided_win_counts() {
    let setup = Contest::Level(0).setup();
    let line = solution(&setup);
    let seated = |players| won(&Setup { players, ..setup.clone() });
    let after = |first: &[Command]| played(&setup, &[first, &line].concat(), 0, 1);
    let Command::Move(first) = line[0] else { unreachable!() };
    for (replay, cause) in [
        (seated(vec![Player::cpu(Difficulty::Hard)]), "CPU"),
        (seated(vec![Player::default(); 2]), "solo"),
        (after(&[Command::Hint(first)]), "hints"),
        (after(&[line[0], Command::Undo].repeat(500)), "limit of 1000"),
        (played(&setup, &line[..2], 0, 9), "does not clear"),
        (won(&setup).restarted_for_recovery(None), "desync"),
        (won(&setup.clone().for_practice()), "taken over"),
        (Replay::new(Setup { rules_version: 999, ..setup.clone() }), "version 999"),
    ] {
        let refusal = refusal(replay);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn a_run_on_an_easy_level_under_a_hard_ones_setup_fails_its_checkpoint() {
    let [easy, hard] = [0, 50].map(|index| Contest::Level(index).setup());
    let (mut sim, mut forged) = (crate::games::start(&easy).unwrap(), Replay::new(hard));
    for inputs in won(&easy).inputs_from(0) {
        forged.play(inputs, &mut sim, &mut Events::default());
    }
    assert!(sim.standing().is_over);
    assert!(refusal(forged).contains("checkpoint"));
}

#[test]
fn a_replay_past_the_limits_is_refused_before_it_is_played() {
    let setup = Contest::Level(0).setup();
    let text = |replay: Replay| crate::leaderboard::encode(&replay.to_bytes());
    let padded = Setup { options: [("x".repeat(128 * 1024), 0)].into(), ..setup.clone() };
    assert!(crate::leaderboard::decode(&text(won(&padded))).unwrap_err().contains("128 KB"));
    assert!(crate::leaderboard::check_size(0, 60 * 60 * 60).is_ok());
    assert!(
        crate::leaderboard::check_size(0, 60 * 60 * 60 + 1).unwrap_err().contains("60 minutes")
    );
}

#[test]
fn a_ghost_keeps_its_times_and_its_race_is_an_ordinary_replay() {
    let run = played(&Contest::Level(0).setup(), &winding_way(), 100, 20);
    let (contest, ghost) = examine(run.clone()).unwrap();
    let setup = ghost.race(contest.setup(), ["Max", "Zoë"].map(str::to_owned));
    assert_eq!(Ghost::of(&setup).as_ref(), Some(&ghost));
    let (race, sim) = record(setup.clone(), ghost, u32::MAX).unwrap();
    assert_eq!((race.ticks(), sim.standing().winner), (run.ticks(), Some(Ghost::SEAT)));

    let mut playback = Playback::new(Replay::from_bytes(&race.to_bytes()).unwrap());
    let mut again = crate::games::start(&setup).unwrap();
    while let Some(inputs) = playback.next_inputs(&again).unwrap() {
        again.step(&inputs, &mut Events::default());
    }
    assert_eq!(race.end(), Some(End::of(&again)));

    let alone = campaign::again(&setup);
    assert_eq!((alone.players, alone.options.len()), (vec![Player::default()], 0));
}
