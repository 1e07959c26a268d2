//! How much one address may ask of the leaderboard in a minute.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::leaderboard::{Answer, TICKS_PER_MINUTE};

const WINDOW: Duration = Duration::from_secs(60);
const QUESTIONS: u32 = 240;
const ENTRIES: u32 = 30;
/// Renames and withdrawals, each of which may rewrite an entry on every board.
const CHANGES: u32 = 30;
/// Judging takes time in proportion to a replay's length.
const TICKS: u32 = 120 * TICKS_PER_MINUTE;

struct Spent {
    since: Instant,
    questions: u32,
    changes: u32,
    ticks: u32,
}

#[derive(Default)]
pub struct Quotas(HashMap<IpAddr, Spent>);

impl Quotas {
    fn of(&mut self, address: IpAddr, now: Instant) -> &mut Spent {
        let fresh = || Spent { since: now, questions: 0, changes: 0, ticks: 0 };
        let spent = self.0.entry(address).or_insert_with(fresh);
        if now - spent.since >= WINDOW {
            *spent = fresh();
        }
        spent
    }

    pub fn ask(&mut self, address: IpAddr, now: Instant) -> Result<(), Answer> {
        spend(&mut self.of(address, now).questions, 1, QUESTIONS, "questions")
    }

    pub fn submit(&mut self, address: IpAddr, ticks: u32, now: Instant) -> Result<(), Answer> {
        spend(&mut self.of(address, now).ticks, ticks.max(TICKS / ENTRIES), TICKS, "entries")
    }

    pub fn change(&mut self, address: IpAddr, now: Instant) -> Result<(), Answer> {
        spend(&mut self.of(address, now).changes, 1, CHANGES, "renames and withdrawals")
    }

    pub fn forget_old(&mut self, now: Instant) {
        self.0.retain(|_, spent| now - spent.since < WINDOW);
    }
}

fn spend(spent: &mut u32, cost: u32, most: u32, what: &str) -> Result<(), Answer> {
    if cost > most - *spent {
        return Err(Answer::Later(format!("this address has sent too many {what} in a minute")));
    }
    *spent += cost;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_has_its_own_minute_and_long_replays_cost_more() {
        let (mut quotas, now) = (Quotas::default(), Instant::now());
        let [one, two] = [1, 2].map(|last| IpAddr::from([10, 0, 0, last]));
        assert_eq!((0..999).filter(|_| quotas.ask(one, now).is_ok()).count(), 240);
        assert_eq!((0..99).filter(|_| quotas.change(one, now).is_ok()).count(), 30);
        let mut taken = |address, ticks, now| {
            (0..99).filter(|_| quotas.submit(address, ticks, now).is_ok()).count()
        };
        assert_eq!(taken(one, 1, now), 30);
        assert_eq!(taken(two, 60 * TICKS_PER_MINUTE, now), 2);
        assert_eq!(taken(one, 1, now + WINDOW), 30);
    }
}
