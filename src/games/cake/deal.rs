//! Random deals that are sure to be solvable, each with a short id to share.

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, TimeDelta, Utc};

use super::dealer;
use super::rules::board::Board;
use super::rules::level::{KINDS, Level};
use super::rules::mix::{Mix, Rule};
use crate::sim::Dice;

const NUMBERS: u32 = 1_000_000;
pub const USUAL_SPARE_PLATES: u8 = 2;
/// Daily deals have special rules from this one on. Those before it were released as plain boards.
const FIRST_SPECIAL_DAILY: u32 = 27_02_01;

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

/// A letter and six digits, such as `M204817`. An own deal adds the letters of its rules, and `P` with
/// its spare plates if those are not two: `M204817-SLP1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DealId {
    pub series: Series,
    pub number: u32,
    mix: Mix,
    spare_plates: u8,
}

impl DealId {
    pub fn from_seed(series: Series, seed: u64) -> Self {
        Self::plain(series, Dice::new(seed).roll(NUMBERS))
    }

    fn plain(series: Series, number: u32) -> Self {
        Self { series, number, mix: Mix::default(), spare_plates: USUAL_SPARE_PLATES }
    }

    /// `spare_plates` is from 1 to 3.
    pub fn with(self, mix: Mix, spare_plates: u8) -> Self {
        Self { mix, spare_plates, ..self }
    }

    /// Whether it has rules or plates of a player's choosing.
    pub fn is_own(self) -> bool {
        self != Self::plain(self.series, self.number)
    }

    /// Another of the same size and rules.
    pub fn another(self, seed: u64) -> Self {
        Self { number: Self::from_seed(self.series, seed).number, ..self }
    }

    /// A daily deal has one rule on each day from Monday to Saturday, and two on Sunday.
    pub fn mix(self) -> Mix {
        let [year, month, day] = [10_000, 100, 1].map(|unit| self.number / unit % 100);
        let date = NaiveDate::from_ymd_opt(2000 + year as i32, month, day)
            .filter(|_| self.series == Series::Daily && self.number >= FIRST_SPECIAL_DAILY);
        date.map_or(self.mix, |date| {
            let rule = Rule::ALL.get(date.weekday().num_days_from_monday() as usize);
            rule.map_or(Mix::of([Rule::Saucers, Rule::Orders]), |&rule| Mix::of([rule]))
        })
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
        Self::plain(Series::Daily, number)
    }

    /// Whether it is the daily deal of a day that has not begun.
    pub fn is_early(self) -> bool {
        self.series == Series::Daily && self.number > Self::today().number
    }

    /// The deal as a level's JSON. Dealing runs the solver, and one match asks for its deal several
    /// times, so the last is cached.
    pub fn level(self) -> String {
        thread_local!(static LAST: RefCell<Option<(DealId, String)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(id, _)| *id != self);
            last.get_or_insert_with(|| (self, self.deal())).1.clone()
        })
    }

    fn deal(self) -> String {
        let mut dice = Dice::new(xxhash_rust::xxh3::xxh3_64(self.to_string().as_bytes()));
        let mut kinds: Vec<_> = (0..KINDS).collect();
        dealer::shuffle(&mut kinds, &mut dice);
        let (mix, spare_plates) = (self.mix(), self.spare_plates.into());
        // Tarts are smaller, so there are more of them.
        kinds.truncate(self.series.letter_and_kinds().1 + 2 * usize::from(mix.has(Rule::Tarts)));
        let level = if mix.is_empty() && !self.is_own() {
            let (board, par) = dealer::solvable(&kinds, spare_plates, &mut dice);
            Level { board, is_hidden: false, par: Some(par), deal: None }
        } else {
            dealer::special(&kinds, spare_plates, mix, &mut dice)
        };
        Level { deal: Some(self.to_string()), ..level }.to_json().to_string()
    }
}

impl fmt::Display for DealId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dash = if self.is_own() { "-" } else { "" };
        write!(f, "{}{:06}{dash}{}", self.series.letter_and_kinds().0, self.number, self.mix)?;
        match self.spare_plates {
            USUAL_SPARE_PLATES => Ok(()),
            count => write!(f, "P{count}"),
        }
    }
}

impl FromStr for DealId {
    type Err = &'static str;

    /// Case, spaces and dashes do not count.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != '-');
        let first = letters.next().unwrap_or_default().to_ascii_uppercase();
        let series = Series::ALL.into_iter().find(|series| series.letter_and_kinds().0 == first);
        let number = (0..6).try_fold(0, |sum, _| Some(10 * sum + letters.next()?.to_digit(10)?));
        let rest = String::from_iter(letters).to_ascii_uppercase();
        let id = series.zip(number).filter(|_| !rest.starts_with(|it: char| it.is_ascii_digit()));
        let id = id.map(|(series, number)| Self::plain(series, number));
        let id = id.ok_or("A deal's id is S, M, L or D and six digits, like M204817.")?;
        let (rules, spare_plates) = rest.split_once('P').unwrap_or((&rest, "2"));
        match (Mix::from_letters(rules), spare_plates.parse()) {
            _ if id.series == Series::Daily && !rest.is_empty() => {
                Err("A daily deal's id ends with its six digits.")
            }
            (Some(mix), Ok(count @ 1..=3)) => Ok(id.with(mix, count)),
            _ => Err("After its digits an id may have S, L, K, G, H or T, and then P1 or P3."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cake::rules::board::Finished;
    use crate::games::cake::rules::level::Limits;
    use crate::games::cake::solver::{self, PLAY_LIMIT, Verdict};

    #[test]
    fn an_id_is_read_as_people_type_it() {
        assert_eq!(" m 004-817 ".parse::<DealId>().unwrap().to_string(), "M004817");
        for wrong in ["", "M", "X204817", "M20481", "M2048170", "M+04817", "Ж204817"] {
            assert!(wrong.parse::<DealId>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn an_own_deals_id_has_one_spelling() {
        let tidied = |text: &str| text.parse::<DealId>().map(|id| id.to_string());
        assert_eq!(tidied("l123456 t-g s p1").unwrap(), "L123456-SGTP1");
        assert_eq!(tidied("S123456-P2").unwrap(), "S123456");
        for wrong in ["M204817-X", "M204817-P4", "M204817-P", "M204817-P1S", "D270301-S"] {
            assert!(tidied(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn each_weekday_has_its_rule_and_earlier_dailies_have_none() {
        let rules = |number| DealId::plain(Series::Daily, number).mix().to_string();
        let week = Vec::from_iter((27_02_01..=27_02_08).map(rules));
        assert_eq!(week, ["S", "L", "K", "G", "H", "T", "SG", "S"]);
        assert_eq!([27_01_31, 26_12_31, 27_13_01].map(rules), ["", "", ""]);
    }

    #[test]
    fn every_choice_of_size_plates_and_rules_is_dealt_with_its_true_par() {
        let mut deals = String::new();
        for choice in 0..9 * 64 {
            let rules = Rule::ALL.into_iter().filter(|&rule| choice >> rule as u32 & 1 == 1);
            let id = DealId::plain(Series::ALL[choice as usize / 64 % 3], choice)
                .with(Mix::of(rules), 1 + (choice / 192) as u8);
            let text = id.level();
            let level = Level::parse(&text, &Limits::GAME).unwrap();
            let Verdict::Solved(line) = solver::solve(&level.board, Finished::Leave, PLAY_LIMIT)
            else {
                panic!("{id} has no solution");
            };
            assert_eq!((level.mix(), level.par), (id.mix(), Some(line.len() as u32)), "{id}");
            deals += &text;
        }
        assert_eq!(
            format!("{:016x}", xxhash_rust::xxh3::xxh3_64(deals.as_bytes())),
            "11a145f9931263c1"
        );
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
            .flat_map(|series| (0..12).map(move |number| DealId::plain(series, number)));
        let deals: String = ids.map(DealId::level).collect();
        assert_eq!(
            format!("{:016x}", xxhash_rust::xxh3::xxh3_64(deals.as_bytes())),
            "68b900ed6ee95407"
        );
    }
}
