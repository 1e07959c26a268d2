use std::collections::{BTreeSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::games::cake::rules::tests::Match;
use crate::games::cake::rules::{Command, Mode};

fn board(plates: &[&[Kind]]) -> Board {
    Board::plain(plates.iter().map(|plate| plate.to_vec()).collect(), 6)
}

fn two_cakes_of_each_kind() -> Board {
    let full: [&[Kind]; 4] =
        [&[1, 0, 1, 0, 0, 0], &[1, 0, 0, 1, 1, 0], &[1, 0, 0, 0, 1, 1], &[0, 1, 1, 1, 0, 1]];
    board(&[&full[..], &[&[], &[]]].concat())
}

fn is_sorted(board: &Board) -> bool {
    (0..board.plates.len() as u8)
        .all(|plate| board.height(plate) == 0 || board.is_whole_cake(plate))
}

/// The length of the solver's line, once that line has been seen to work.
fn fewest(board: &Board, finished: Finished) -> Option<usize> {
    let line = match solve(board, finished, DEEP_LIMIT) {
        Verdict::Solved(line) => line,
        Verdict::Unsolvable => return None,
        Verdict::Unknown => panic!("{board:?} is past the limit"),
    };
    let mut board = board.clone().settled(finished);
    line.iter().for_each(|&step| board.play(step, finished).unwrap());
    assert!(is_sorted(&board));
    Some(line.len())
}

/// Breadth first, with no bound and no pruning. `next` gives every position one move away.
fn breadth_first<S>(
    start: (Board, S),
    mut next: impl FnMut(&Board, &S) -> Vec<(Board, S)>,
) -> Option<usize> {
    let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([(start, 0)]));
    while let Some(((board, state), moves)) = queue.pop_front() {
        if is_sorted(&board) {
            return Some(moves);
        }
        let mut plates = board.plates.clone();
        plates.sort();
        if seen.insert(plates) {
            queue.extend(next(&board, &state).into_iter().map(|found| (found, moves + 1)));
        }
    }
    None
}

/// Up to `most_cakes` cakes of up to three kinds, on full or partly filled plates.
fn boards(
    capacities: std::ops::RangeInclusive<u8>,
    most_cakes: usize,
) -> impl Strategy<Value = Board> {
    let cakes = prop::collection::vec(0..3_u8, 2..=most_cakes);
    (capacities, cakes, 1..=2_usize, any::<bool>(), any::<u64>()).prop_map(
        |(capacity, cakes, spare, is_spread, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut places: Vec<_> = cakes.repeat(capacity.into()).into_iter().map(Some).collect();
            let dealt = places.len();
            places.resize(dealt + spare * usize::from(capacity), None);
            let shuffled = if is_spread { places.len() } else { dealt };
            rng.shuffle(&mut places[..shuffled]);
            let plates = places.chunks(capacity.into());
            Board::plain(
                plates.map(|it| it.iter().flatten().copied().collect()).collect(),
                capacity,
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]
    #[test]
    fn it_agrees_with_breadth_first_search_over_the_real_rules(board in boards(6..=6, 3)) {
        prop_assume!(!is_sorted(&board));
        let mut game = Match::new(&board.plates, Mode::Solo);
        let plates = board.plates.len() as u8;
        let expected = breadth_first((game.board(), game.sim.snapshot()), |_, snapshot| {
            let tries = (0..plates * plates).filter_map(|pair| {
                game.sim.restore(snapshot);
                let moves = game.table().history.moves();
                game.send(Command::Move([pair / plates, pair % plates].into()));
                (game.table().history.moves() > moves).then(|| (game.board(), game.sim.snapshot()))
            });
            tries.collect()
        });
        prop_assert_eq!(fewest(&board, Finished::Leave), expected);
    }
}

proptest! {
    #[test]
    fn it_agrees_with_plain_searches_at_other_capacities(board in boards(2..=4, 5), stays: bool) {
        let finished = if stays { Finished::Stay } else { Finished::Leave };
        let expected = breadth_first((board.clone().settled(finished), ()), |board, ()| {
            let after = |step| {
                let mut next = board.clone();
                next.play(step, finished).unwrap();
                (next, ())
            };
            board.legal_moves().map(after).collect()
        });
        prop_assert_eq!(fewest(&board, finished), expected);
        prop_assert_eq!(crate::bench::a_star::fewest_moves(&board, finished), expected.map(|moves| moves as u32));
    }
}

/// Gives each rule to about half of the boards, with no thought for whether they can be solved.
fn with_any_rules(mut board: Board, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let [has_saucers, has_lids, has_painted, has_orders] = [(); 4].map(|()| rng.bool());
    let mut kinds = Vec::from_iter(board.slices());
    kinds.sort_unstable();
    let mut cakes = Vec::from_iter(kinds.into_iter().step_by(board.capacity.into()));
    rng.shuffle(&mut cakes);
    for (slices, rules) in board.plates.iter().zip(&mut board.rules) {
        let least = slices.len().max(1) as u8;
        rules.room =
            if has_saucers && rng.bool() { rng.u8(least..=rules.room) } else { rules.room };
        rules.lid = if has_lids && rng.u8(..4) == 0 { rng.u8(1..3) } else { 0 };
        rules.only = rng.choice(&cakes).copied().filter(|_| has_painted && rng.u8(..3) == 0);
    }
    Board { orders: if has_orders { cakes } else { Vec::new() }, ..board }
}

/// It takes no two plates to be alike.
fn fewest_by_trying_all(start: &Board, finished: Finished) -> Option<usize> {
    let mut queue = VecDeque::from([(start.clone().settled(finished), 0)]);
    let mut seen = BTreeSet::new();
    while let Some((board, moves)) = queue.pop_front() {
        if is_sorted(&board) && (finished == Finished::Stay || board.cakes() == 0) {
            return Some(moves);
        }
        for step in board.legal_moves() {
            let mut next = board.clone();
            next.play(step, finished).unwrap();
            if seen.insert(next.plates.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, ..ProptestConfig::default() })]
    #[test]
    fn it_agrees_with_breadth_first_search_under_any_mix_of_rules(board in boards(2..=4, 4), seed: u64) {
        let finished = if seed.is_multiple_of(5) { Finished::Stay } else { Finished::Leave };
        let board = with_any_rules(board, seed);
        prop_assert_eq!(fewest(&board, finished), fewest_by_trying_all(&board, finished), "{:?}", board);
    }
}

#[test]
fn a_kind_may_have_several_cakes() {
    assert_eq!(fewest(&two_cakes_of_each_kind(), Finished::Leave), Some(12));
}

#[test]
fn past_its_limit_it_says_unknown_and_keeps_no_more() {
    let mut search = Search::new(&two_cakes_of_each_kind(), Finished::Leave, 10);
    assert_eq!(search.advance(usize::MAX), Some(Verdict::Unknown));
    assert!(search.positions.len() < 20);
}

#[test]
fn a_search_in_small_steps_finds_the_same_line() {
    let mut search = Search::new(&two_cakes_of_each_kind(), Finished::Leave, DEEP_LIMIT);
    assert_eq!(search.advance(5), None);
    let verdict = std::iter::repeat_with(|| search.advance(1)).flatten().next();
    assert_eq!(verdict, Some(solve(&two_cakes_of_each_kind(), Finished::Leave, DEEP_LIMIT)));
}

#[test]
fn advice_is_always_about_the_board_that_is_asked_about() {
    let mut open = board(&[&[0, 0, 0, 1, 1, 1], &[1, 1, 1, 0, 0, 0], &[]]);
    let stuck = board(&[&[0, 0, 0, 1, 1, 1], &[1, 1, 1, 0, 0, 0]]);
    let mut adviser = Adviser::new(&open, PLAY_LIMIT);
    for left in [3, 2] {
        let Some(Verdict::Solved(line)) = adviser.consider(&open) else { panic!("no line") };
        assert_eq!(line.len(), left);
        open.play(line[0], Finished::Leave).unwrap();
    }
    assert_eq!(adviser.consider(&stuck), Some(&Verdict::Unsolvable));
    assert!(matches!(adviser.consider(&open), Some(Verdict::Solved(line)) if line.len() == 1));
}
