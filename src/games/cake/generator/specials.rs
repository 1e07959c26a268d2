//! The 72 specials: each rule alone, and then in mixes.

use super::levels;
use crate::games::cake::dealer;
use crate::games::cake::progress::{CHAPTER_SPECIALS, LEVELS, SPECIALS};
use crate::games::cake::rules::board::{Board, CAPACITY, Finished, Kind, Move};
use crate::games::cake::rules::level::{KINDS, Level};
use crate::games::cake::rules::mix::{Mix, Rule};
use crate::games::cake::solver::{self, PLAY_LIMIT, Verdict};
use crate::sim::Dice;

/// A chapter on each line. A special is its rules' letters, its kinds and its spare plates.
const PLAN: &str = "
    S/3/1    S/4/2    S/5/2    H/3/2     H/4/2     H/5/2
    L/3/1    L/4/2    L/5/2    T/5/2     T/7/2     T/9/2
    K/3/1    K/4/2    K/5/2    G/4/1     G/4/1     G/5/1
    SH/4/2   LH/5/2   ST/7/2   S/6/2     KH/5/2    HT/8/2
    GT/6/1   L/6/2    SL/5/2   K/6/2     GH/5/1    LT/8/2
    KT/7/2   SK/5/2   G/6/1    H/7/2     LG/5/2    T/12/2
    SG/5/2   LK/5/2   HT/10/2  KG/5/2    S/7/2     SLH/6/2
    GHT/7/1  L/8/2    SKT/7/2  LG/6/2    KH/7/2    SGH/6/2
    LHT/9/2  G/7/1    SLK/6/3  KGT/8/2   SH/8/2    LGH/7/2
    SLT/9/2  K/8/2    SKH/7/3  GT/10/2   SLG/6/2   HT/12/2
    LKG/6/2  SHT/11/2 LH/9/2   SKG/7/3   LGHT/9/2  GH/8/2
    SLKT/8/2 KGH/8/2  SLHT/10/2 SLGH/7/2 SKGT/9/3  SLKGHT/8/3";

fn shortest(board: &Board) -> Option<Vec<Move>> {
    match solver::solve(board, Finished::Leave, PLAY_LIMIT) {
        Verdict::Solved(line) => Some(line),
        _ => None,
    }
}

fn wins(mut board: Board, line: &[Move]) -> bool {
    line.iter().all(|&step| board.play(step, Finished::Leave).is_ok()) && board.cakes() == 0
}

/// Whether the level would be another without this rule.
fn matters(Level { board, par, .. }: &Level, rule: Rule) -> bool {
    let mut other = board.clone();
    match rule {
        Rule::Saucers => other.rules.iter_mut().for_each(|it| it.room = board.capacity),
        Rule::Lids => other.rules.iter_mut().for_each(|it| it.lid = 0),
        Rule::Painted => other.rules.iter_mut().for_each(|it| it.only = None),
        Rule::Orders => other.orders.clear(),
        // Where it takes six to make a cake, the line ends with none made.
        Rule::Tarts => {
            other.capacity = CAPACITY;
            return shortest(board).is_some_and(|line| !wins(other, &line));
        }
        // A board that looks just the same needs another line.
        Rule::FaceDown => {
            let bottom = |plate: usize| board.plates[plate][0];
            let hides_two =
                |&plate: &usize| board.height(plate as u8) > board.top_run(plate as u8) + 1;
            let mut deep = (0..board.plates.len()).filter(hides_two);
            let Some(one) = deep.next() else { return false };
            let Some(two) = deep.find(|&it| bottom(it) != bottom(one)) else { return false };
            (other.plates[one][0], other.plates[two][0]) = (bottom(two), bottom(one));
            return shortest(board).is_some_and(|line| !wins(other, &line));
        }
    }
    shortest(&other).is_some_and(|line| Some(line.len() as u32) < *par)
}

pub fn generate() -> impl Iterator<Item = String> {
    (0..).zip(PLAN.split_whitespace()).map(|(index, plan): (u32, _)| {
        let [letters, count, spare] = Vec::from_iter(plan.split('/'))[..] else { panic!("{plan}") };
        let (mix, count) = (Mix::from_letters(letters).unwrap(), count.parse().unwrap());
        let (mut dice, chapter) = (Dice::new(index.into()), (index / CHAPTER_SPECIALS) as Kind);
        // The chapter's own dessert is in each.
        let mut kinds = Vec::from_iter((0..KINDS).filter(|&kind| kind != chapter));
        dealer::shuffle(&mut kinds, &mut dice);
        kinds.insert(0, chapter);
        kinds.truncate(count);
        let deals =
            (0..500).map(|_| dealer::special(&kinds, spare.parse().unwrap(), mix, &mut dice));
        let mut fit = deals.filter(|level| mix.rules().all(|rule| matters(level, rule)));
        let mut level = fit.next().unwrap_or_else(|| panic!("no deal fits {plan}")).to_json();
        level["name"] = format!("Special {}", index + 1).into();
        level.to_string()
    })
}

#[test]
fn each_rule_is_taught_alone_first_and_changes_every_special_that_has_it() {
    let (specials, mut taught) = (levels().split_off(LEVELS as usize), Mix::default());
    assert_eq!(specials.len() as u32, SPECIALS);
    for (index, rules) in specials.iter().enumerate() {
        let mix = rules.level.mix();
        assert!(mix.rules().count() == 1 || mix.without(taught).is_empty(), "special {index}");
        assert!(
            !mix.is_empty() && mix.rules().all(|it| matters(&rules.level, it)),
            "special {index}"
        );
        taught = taught.and(mix);
    }
    assert_eq!(taught, Mix::of(Rule::ALL));
}
