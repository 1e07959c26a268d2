//! What is known of the match beyond its world: where it is from, who plays it, and its par.

use std::fmt::{self, Display};

use crate::games::cake::campaign;
use crate::games::cake::contest::Contest;
use crate::games::cake::deal::DealId;
use crate::games::cake::ghost::Ghost;
use crate::games::cake::progress::{self, CHAPTER_LEVELS, LEVELS, Origin};
use crate::games::cake::rules::level::KINDS;
use crate::games::cake::rules::{Cake, Mode};
use crate::games::cake::solver::{Adviser, DEEP_LIMIT, Verdict};
use crate::games::{Levels, Profile, Seating};
use crate::sim::{Seat, Setup};

pub fn next_daily_note() -> String {
    match DealId::minutes_to_next_daily() {
        minutes @ ..60 => format!("A new daily deal in {minutes} min"),
        minutes => format!("A new daily deal in {} h {} min", minutes / 60, minutes % 60),
    }
}

pub struct MatchInfo {
    pub rules: Cake,
    pub setup: Setup,
    pub people: Vec<Seat>,
    pub is_online: bool,
    pub can_go_on: bool,
    pub levels: Levels,
    pub origin: Origin,
    pub contest: Option<Contest>,
    pub names: Vec<String>,
    pub has_ghost: bool,
    /// What the player's own file calls the level.
    level_name: Option<String>,
    /// Looks for the par of a level whose file gives none.
    par_finder: Option<Adviser>,
}

impl MatchInfo {
    pub fn new(rules: Cake, seating: &Seating) -> Self {
        let (setup, levels) = (seating.setup, seating.levels);
        let has_ghost = Ghost::of(setup).is_some();
        Self {
            setup: setup.clone(),
            people: seating.people.to_vec(),
            is_online: seating.is_online,
            can_go_on: seating.can_go_on(),
            levels: levels.clone(),
            origin: Origin::of(setup, &rules),
            contest: Contest::of(&rules),
            names: setup
                .seats()
                .map(|seat| match setup.name(seat) {
                    name if seat == Ghost::SEAT && has_ghost => format!("{name}'s ghost"),
                    name => name,
                })
                .collect(),
            has_ghost,
            level_name: levels.name(setup.level_index).filter(|_| levels.contains(setup)),
            par_finder: rules
                .level
                .par
                .is_none()
                .then(|| Adviser::new(&rules.level.board, DEEP_LIMIT)),
            rules,
        }
    }

    pub fn is_seeking_par(&mut self) -> bool {
        let Some(finder) = &mut self.par_finder else { return false };
        let Some(verdict) = finder.consider(&self.rules.level.board) else { return true };
        if let Verdict::Solved(line) = verdict {
            self.rules.level.par = Some(line.len() as u32);
        }
        self.par_finder = None;
        false
    }

    pub fn title(&self) -> impl Display {
        fmt::from_fn(|text| match (self.origin, &self.level_name) {
            (_, Some(name)) => name.fmt(text),
            (Origin::Campaign(index) | Origin::Own { index, .. }, _) => {
                write!(text, "Level {}", index.saturating_add(1))
            }
            (Origin::Deal(id), _) if id.is_own() => write!(text, "Own deal"),
            (Origin::Deal(id), _) => write!(text, "Deal {id}"),
        })
    }

    /// Whose table it is played at. A deal draws one, and a file's levels go through them in turn.
    pub fn chapter(&self) -> u32 {
        match self.origin {
            Origin::Campaign(index) => progress::chapter_of(index),
            Origin::Deal(id) => id.number % u32::from(KINDS),
            Origin::Own { index, .. } => index / CHAPTER_LEVELS % u32::from(KINDS),
        }
    }

    pub fn ends_chapter(&self) -> bool {
        matches!(self.origin, Origin::Campaign(index @ ..LEVELS) if (index + 1) % CHAPTER_LEVELS == 0)
    }

    /// The mode that a level picked from here is played in. A ghost does not come along.
    fn next_mode(&self) -> Mode {
        if self.has_ghost { Mode::Solo } else { self.rules.mode }
    }

    /// Whether picking this board from here would resume a game.
    pub fn is_unfinished(&self, profile: &Profile, origin: Origin) -> bool {
        let key = campaign::slot_key(origin, self.next_mode(), &self.setup.players);
        !self.is_online && key.is_some_and(|key| profile.unfinished.contains(&key))
    }
}
