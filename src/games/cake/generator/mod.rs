//! How levels/cake.json is made, and the tests that hold it to that.
//! `CUBECADE_WRITE_LEVELS=1 cargo test --lib generator` writes the file anew.

mod specials;

use serde_json::json;

use super::progress::{CHAPTER_LEVELS, LEVELS};
use super::rules::board::{Board, CAPACITY, Finished, Kind};
use super::rules::level::KINDS;
use super::rules::tests::Match;
use super::rules::{Cake, Command, Mode};
use super::solver::{self, Adviser, Verdict, lower_bound};
use super::{GAME, dealer};
use crate::sim::{Dice, Player};

/// Kinds, spare plates, and how many levels have that shape. Level 0 comes before them.
const SHAPES: [(u8, usize, usize); 19] = [
    (2, 1, 2),
    (3, 2, 5),
    (4, 3, 4),
    (4, 2, 7),
    (5, 3, 7),
    (6, 3, 7),
    (7, 3, 6),
    (5, 2, 8),
    (8, 3, 5),
    (6, 2, 8),
    (7, 2, 8),
    (5, 1, 5),
    (6, 1, 6),
    (8, 2, 7),
    (7, 1, 7),
    (9, 2, 7),
    (8, 1, 7),
    (9, 1, 6),
    (10, 2, 7),
];
const TRIES: u32 = 40;

/// Whether a player who never looks ahead gets through: any move that helps, or else any at all.
fn is_won_carelessly(mut board: Board, par: u32, dice: &mut Dice) -> bool {
    for _ in 0..par * 3 / 2 {
        let mut moves: Vec<_> = board.legal_moves().collect();
        moves.retain(|step| {
            board.height(step.to) > 0 || board.top_run(step.from) < board.height(step.from)
        });
        dealer::shuffle(&mut moves, dice);
        let after = moves.into_iter().map(|step| {
            let mut next = board.clone();
            next.play(step, Finished::Leave).unwrap();
            next
        });
        let Some(next) = after.min_by_key(lower_bound) else { break };
        board = next;
    }
    board.cakes() == 0
}

/// From its par, if every careless try gets through, to twice its par if none does.
fn difficulty(board: &Board, par: u32) -> u32 {
    let mut dice = Dice::new(1);
    let failures = (0..TRIES).filter(|_| !is_won_carelessly(board.clone(), par, &mut dice));
    par + par * failures.count() as u32 / TRIES
}

/// A chapter's own dessert is in each of its levels, with others from the chapters before it.
fn dress(board: &Board, chapter: Kind, dice: &mut Dice) -> Vec<Vec<Kind>> {
    let pool = 0..(chapter + 1).max(board.cakes() as Kind).min(KINDS);
    let mut desserts: Vec<_> = pool.filter(|&kind| kind != chapter).collect();
    dealer::shuffle(&mut desserts, dice);
    desserts.insert(0, chapter);
    let dressed =
        |plate: &Vec<Kind>| plate.iter().map(|&kind| desserts[usize::from(kind)]).collect();
    board.plates.iter().map(dressed).collect()
}

fn generate() -> String {
    let mut dice = Dice::new(2);
    let plates = vec![vec![0, 0, 0, 1, 1, 1], vec![1, 1, 1, 0, 0, 0], vec![]];
    let mut deals = vec![(Board::plain(plates, CAPACITY), 3)];
    for (kinds, spare, count) in SHAPES {
        deals.extend(
            (0..count).map(|_| dealer::solvable(&Vec::from_iter(0..kinds), spare, &mut dice)),
        );
    }
    let mut measured: Vec<_> =
        deals.into_iter().map(|(board, par)| (difficulty(&board, par), par, board)).collect();
    measured.sort_by_key(|&(difficulty, par, _)| (difficulty, par));
    let lines = (0..).zip(measured).map(|(index, (difficulty, par, board))| {
        let plates = dress(&board, (index / CHAPTER_LEVELS) as Kind, &mut dice);
        json!({ "plates": plates, "par": par, "difficulty": difficulty }).to_string()
    });
    format!("[\n{}\n]\n", lines.chain(specials::generate()).collect::<Vec<_>>().join(",\n"))
}

#[test]
fn the_level_file_is_what_the_generator_makes() {
    let made = generate();
    if std::env::var_os("CUBECADE_WRITE_LEVELS").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/cake.json"), &made).unwrap();
    }
    assert!(made.lines().eq(GAME.levels.built_in.lines()), "levels/cake.json was out of date");
}

fn levels() -> Vec<Cake> {
    let levels = GAME.built_in_levels();
    let rules = |index| Cake::new(&levels.setup(index, vec![Player::default()], 0).unwrap());
    (0..levels.count()).map(|index| rules(index).unwrap()).collect()
}

#[test]
fn every_level_is_won_in_par_under_the_real_rules() {
    for (index, Cake { level, .. }) in levels().into_iter().enumerate() {
        let Verdict::Solved(line) =
            solver::solve(&level.board, Finished::Leave, solver::PLAY_LIMIT)
        else {
            panic!("level {index} has no solution");
        };
        let mut game = Match::of(&level, Mode::Solo);
        line.into_iter().for_each(|step| _ = game.send(Command::Move(step)));
        assert!(game.sim.is_finished(), "level {index}");
        assert_eq!(Some(game.table().history.moves()), level.par, "level {index}");
    }
}

#[test]
fn levels_grow_and_lose_their_spare_plates() {
    let shape = |Cake { level, .. }: Cake| (level.board.cakes() as usize, level.board.plates.len());
    let shapes: Vec<_> = levels().into_iter().take(LEVELS as usize).map(shape).collect();
    assert_eq!((shapes.len(), shapes[0], shapes[119]), (120, (2, 3), (10, 12)));
    let spare = |third: &[(usize, usize)]| third.iter().map(|(kinds, plates)| plates - kinds).sum();
    let spares: Vec<usize> = shapes.chunks(40).map(spare).collect();
    assert!(spares.is_sorted_by(|earlier, later| earlier > later), "{spares:?}");
}

#[test]
fn wherever_random_play_leads_a_hint_comes_within_60_frames() {
    let (mut dice, mut dead_ends) = (Dice::new(3), 0);
    for (index, Cake { level, .. }) in levels().into_iter().enumerate() {
        let mut board = level.board;
        for _ in 0..15 {
            let moves: Vec<_> = board.legal_moves().collect();
            let Some(&step) = moves.get(dice.roll(moves.len().max(1) as u32) as usize) else {
                break;
            };
            board.play(step, Finished::Leave).unwrap();
            let mut adviser = Adviser::new(&board, solver::PLAY_LIMIT);
            let verdict = (0..60).find_map(|_| adviser.consider(&board).cloned());
            let verdict = verdict.filter(|verdict| *verdict != Verdict::Unknown);
            let verdict = verdict.unwrap_or_else(|| panic!("level {index} at {board:?}"));
            dead_ends += u32::from(verdict == Verdict::Unsolvable);
        }
    }
    assert!(dead_ends > 0);
}
