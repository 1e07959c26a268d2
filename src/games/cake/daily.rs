//! What the menu shows of Cake Sort: the daily deal with its streak and result, and the levels won.

use super::GAME;
use super::deal::DealId;
use super::progress::{Origin, Progress, Run, stars};
use crate::games::{Completion, Daily};
use crate::stage::clock;

/// An id has two digits for its year, so a century back the ids come round again.
const LONGEST_STREAK: i64 = 36_500;

/// How many days running have had their deal won. Today's can still be, so it breaks no streak.
pub fn streak(progress: &Progress) -> u32 {
    let is_won = |&days: &i64| progress.stars(Origin::Deal(DealId::days_ago(days))) > 0;
    (i64::from(!is_won(&0))..LONGEST_STREAK).take_while(is_won).count() as u32
}

/// A few lines to share, which say nothing of the board or the moves on it.
pub fn result_text(id: DealId, run: &Run, streak: u32) -> String {
    let earned = stars(run.moves, run.par) as usize;
    let stars = "★".repeat(earned) + &"☆".repeat(3usize.saturating_sub(earned));
    let (Run { moves, par, .. }, time) = (run, clock(run.ticks));
    let hints = if run.is_hinted { " · hinted" } else { "" };
    let streak = if streak > 1 { format!("\n{streak}-day streak") } else { String::new() };
    format!("Cubecade Cake Sort {id}\n{stars} {moves} moves, par {par}\n{time}{hints}{streak}")
}

pub fn today(progress: &Progress) -> Daily {
    let (id, streak) = (DealId::today(), streak(progress));
    Daily {
        id: id.to_string(),
        rule: id.mix().name().unwrap_or_default(),
        stars: progress.stars(Origin::Deal(id)),
        streak,
        minutes_to_next: DealId::minutes_to_next_daily(),
        result: progress.best_run(Origin::Deal(id)).map(|run| result_text(id, run, streak)),
    }
}

pub fn completion(progress: &Progress) -> Option<Completion> {
    let levels = 0..GAME.built_in_levels().count();
    let stars = levels.map(|index| progress.stars(Origin::Campaign(index)));
    Completion::of("star", &mut stars.map(|stars| (stars > 0).then_some(stars)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::TICKS_PER_SECOND;

    fn run(moves: u32) -> Run {
        Run { moves, par: 30, ticks: 125 * TICKS_PER_SECOND, ..Run::default() }
    }

    fn won_on(days_ago: &[i64]) -> Progress {
        let mut progress = Progress::default();
        for &days in days_ago {
            progress.add(Origin::Deal(DealId::days_ago(days)), run(33));
        }
        progress
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let days: [&[i64]; 5] = [&[], &[0], &[1, 2], &[0, 1, 2, 4], &[2, 3]];
        assert_eq!(days.map(|days| streak(&won_on(days))), [0, 1, 2, 3, 0]);
    }

    #[test]
    fn a_result_names_the_deal_and_owns_up_to_hints() {
        let id = "D260102".parse().unwrap();
        assert_eq!(
            result_text(id, &run(30), 1),
            "Cubecade Cake Sort D260102\n★★★ 30 moves, par 30\n2:05"
        );
        assert_eq!(
            result_text(id, &Run { is_hinted: true, team: "Ana & Ben".into(), ..run(40) }, 4),
            "Cubecade Cake Sort D260102\n★☆☆ 40 moves, par 30\n2:05 · hinted\n4-day streak"
        );
    }

    #[test]
    fn today_has_a_result_once_it_is_won_and_it_is_the_best_run() {
        assert_eq!(today(&won_on(&[1])).result, None);
        let mut progress = won_on(&[0, 1]);
        progress.add(Origin::Deal(DealId::today()), Run { team: "A & B".into(), ..run(50) });
        let daily = today(&progress);
        assert_eq!(daily.result, Some(result_text(DealId::today(), &run(33), 2)));
        assert_eq!(daily.stars, 2);
    }
}
