//! Random deals that are sure to be solvable, each with a short id to share.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, TimeDelta, Utc};
use serde_json::json;

use super::rules::board::{Board, CAPACITY, Finished, Kind};
use super::rules::level::KINDS;
use super::solver::{self, Verdict};
use crate::sim::Dice;

/// A deal that needs a longer search is passed over, so dealing takes no time to speak of.
const SEARCH_LIMIT: usize = 30_000;
const NUMBERS: u32 = 1_000_000;

pub fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in (1..items.len()).rev() {
        items.swap(last, dice.roll(last as u32 + 1) as usize);
    }
}

/// Shuffles a cake of each kind until the board can be solved. Returns it with its par.
pub fn solvable(kinds: &[Kind], spare_plates: usize, dice: &mut Dice) -> (Board, u32) {
    let mut slices = kinds.repeat(CAPACITY.into());
    loop {
        shuffle(&mut slices, dice);
        let mut plates: Vec<_> = slices.chunks(CAPACITY.into()).map(<[Kind]>::to_vec).collect();
        plates.resize(kinds.len() + spare_plates, Vec::new());
        let board = Board { plates, capacity: CAPACITY };
        if !(0..kinds.len() as u8).any(|plate| board.is_whole_cake(plate))
            && let Verdict::Solved(line) = solver::solve(&board, Finished::Leave, SEARCH_LIMIT)
        {
            return (board, line.len() as u32);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Small,
    Medium,
    Large,
    /// Its number is the date, as YYMMDD.
    Daily,
}

impl Series {
    const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Daily];

    fn letter_and_kinds(self) -> (char, usize) {
        match self {
            Self::Small => ('S', 4),
            Self::Medium => ('M', 7),
            Self::Large => ('L', 10),
            Self::Daily => ('D', 8),
        }
    }

    /// The size that is most like a board.
    pub fn like(board: &Board) -> Self {
        match board.cakes() {
            ..6 => Self::Small,
            6..9 => Self::Medium,
            _ => Self::Large,
        }
    }
}

/// A letter and six digits, such as `M204817`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DealId {
    pub series: Series,
    number: u32,
}

impl DealId {
    pub fn from_seed(series: Series, seed: u64) -> Self {
        Self { series, number: Dice::new(seed).roll(NUMBERS) }
    }

    /// The day turns at midnight UTC, so that everyone has the same deal.
    pub fn today() -> Self {
        Self::days_ago(0)
    }

    pub fn minutes_to_next_daily() -> i64 {
        24 * 60 - Utc::now().timestamp().div_euclid(60).rem_euclid(24 * 60)
    }

    pub fn days_ago(days: i64) -> Self {
        Self::daily(Utc::now().date_naive() - TimeDelta::days(days))
    }

    fn daily(date: NaiveDate) -> Self {
        let number = date.year_ce().1 % 100 * 10_000 + date.month() * 100 + date.day();
        Self { series: Series::Daily, number }
    }

    /// Whether it is the daily deal of a day that has not begun.
    pub fn is_early(self) -> bool {
        self.series == Series::Daily && self.number > Self::today().number
    }

    /// The deal as a level's JSON.
    pub fn level(self) -> String {
        let mut dice = Dice::new(xxhash_rust::xxh3::xxh3_64(self.to_string().as_bytes()));
        let mut kinds: Vec<_> = (0..KINDS).collect();
        shuffle(&mut kinds, &mut dice);
        let (board, par) = solvable(&kinds[..self.series.letter_and_kinds().1], 2, &mut dice);
        json!({ "plates": board.plates, "par": par, "deal": self.to_string() }).to_string()
    }
}

impl fmt::Display for DealId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:06}", self.series.letter_and_kinds().0, self.number)
    }
}

impl FromStr for DealId {
    type Err = &'static str;

    /// Case, spaces and dashes do not count.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != '-');
        let first = letters.next().unwrap_or_default().to_ascii_uppercase();
        let series = Series::ALL.into_iter().find(|series| series.letter_and_kinds().0 == first);
        let digits: Option<Vec<_>> = letters.map(|letter| letter.to_digit(10)).collect();
        match (series, digits) {
            (Some(series), Some(digits)) if digits.len() == 6 => {
                Ok(Self { series, number: digits.iter().fold(0, |sum, digit| 10 * sum + digit) })
            }
            _ => Err("A deal's id is S, M, L or D and six digits, like M204817."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_read_as_people_type_it() {
        assert_eq!(" m 004-817 ".parse::<DealId>().unwrap().to_string(), "M004817");
        for wrong in ["", "M", "X204817", "M20481", "M2048170", "M+04817", "Ж204817"] {
            assert!(wrong.parse::<DealId>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn the_daily_id_is_the_date() {
        let ids = [0, 11_016, 19_782, 20_818]
            .map(|day| DealId::daily(NaiveDate::default() + TimeDelta::days(day)).to_string());
        assert_eq!(ids, ["D700101", "D000229", "D240229", "D261231"]);
    }

    /// Ids are shared and ranked, so a change to the dice or the solver must not change their deals.
    #[test]
    fn an_id_always_gives_the_same_deal() {
        let ids = Series::ALL
            .into_iter()
            .flat_map(|series| (0..12).map(move |number| DealId { series, number }));
        let deals: String = ids.map(DealId::level).collect();
        assert_eq!(
            format!("{:016x}", xxhash_rust::xxh3::xxh3_64(deals.as_bytes())),
            "68b900ed6ee95407"
        );
    }
}
