//! What is known of the match at hand beyond its rules, and what is saved of it.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::desserts::dessert;
use super::ending::Ending;
use super::hud::Heading;
use super::pane::Pane;
use super::share_card::ShareCard;
use crate::games::cake::campaign;
use crate::games::cake::contest::Contest;
use crate::games::cake::deal::Series;
use crate::games::cake::ghost::Ghost;
use crate::games::cake::progress::{self, CHAPTER_LEVELS, Origin, Position, Progress, Run};
use crate::games::cake::rules::board::Kind;
use crate::games::cake::rules::components::Table;
use crate::games::cake::rules::{Cake, Mode, ROUNDS_TO_WIN};
use crate::games::cake::solver::{Adviser, DEEP_LIMIT, Verdict, lower_bound};
use crate::games::{Levels, Seating};
use crate::leaderboard::Win;
use crate::platform::Store;
use crate::sim::{Seat, Setup};
use crate::stage::clock;
use crate::stage::{Play, Stage};

pub struct Sitting {
    pub rules: Cake,
    pub setup: Setup,
    pub people: Vec<Seat>,
    pub is_online: bool,
    pub levels: Rc<Levels>,
    pub origin: Origin,
    pub progress: Progress,
    pub contest: Option<Contest>,
    pub names: [String; 2],
    has_ghost: bool,
    /// Until the player chooses to share it, or moves on.
    unshared_win: Option<Win>,
    /// The name in the settings, as it was last seen.
    settings_name: String,
    /// Looks for the par of a level whose file gives none.
    par_finder: Option<Adviser>,
    /// How many commands the saved position has in it.
    saved_commands: u32,
}

impl Sitting {
    pub fn new(rules: Cake, seating: &Seating, store: &mut Store) -> Self {
        let has_ghost = Ghost::of(seating.setup).is_some();
        Self {
            setup: seating.setup.clone(),
            people: seating.people.to_vec(),
            is_online: seating.is_online,
            levels: Rc::clone(&seating.levels),
            origin: campaign::origin(seating.setup, &rules),
            progress: store.load(),
            contest: Contest::of(&rules),
            names: Seat::ALL.map(|seat| match seating.setup.name(seat) {
                name if seat == Ghost::SEAT && has_ghost => format!("{name}'s ghost"),
                name => name,
            }),
            has_ghost,
            unshared_win: None,
            settings_name: String::new(),
            par_finder: rules
                .level
                .par
                .is_none()
                .then(|| Adviser::new(&rules.level.board, DEEP_LIMIT)),
            saved_commands: 0,
            rules,
        }
    }

    /// The name is the same here as online.
    pub fn rename(&mut self, stage: &mut Stage, name: &str) {
        if !name.trim().is_empty() {
            self.progress = stage.store.update(|progress: &mut Progress| progress.play_as(name));
            stage.new_player_name = Some(self.progress.name());
        }
    }

    pub fn follow_settings_name(&mut self, stage: &mut Stage) {
        if self.settings_name != stage.player_name {
            self.settings_name.clone_from(&stage.player_name);
            if self.settings_name != self.progress.name() {
                self.rename(stage, &self.settings_name.clone());
            }
        }
    }

    pub fn share_win(&mut self, stage: &mut Stage) {
        if let Some(win) = self.unshared_win.take_if(|_| stage.courier.is_sharing()) {
            stage.courier.post(&mut stage.store, win.by(self.progress.name()));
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
        fmt::from_fn(|text| match self.origin {
            Origin::Campaign(index) | Origin::Own { index, .. } => {
                write!(text, "Level {}", index.saturating_add(1))
            }
            Origin::Deal(id) => write!(text, "Deal {id}"),
        })
    }

    fn name(&self, seat: Seat) -> String {
        let is_only_player = self.rules.mode == Mode::Solo && !self.people.is_empty();
        if is_only_player { self.progress.name() } else { self.names[seat.index()].clone() }
    }

    pub fn heading(&self, pane: &Pane) -> Heading<impl Display, impl Display> {
        let rules = &self.rules;
        let mover = rules.mover(&pane.table);
        let name = &self.names[mover.index()];
        let title = fmt::from_fn(move |text| match rules.mode {
            Mode::Race => name.fmt(text),
            _ => self.title().fmt(text),
        });
        let hinted = if pane.table.hints_taken > 0 { " · hinted" } else { "" };
        let subtitle = fmt::from_fn(move |text| match (rules.mode, self.origin) {
            (Mode::Race, _) => write!(text, "{}{hinted}", self.title()),
            (Mode::Together, _) if self.people == [mover] => write!(text, "Your turn"),
            (Mode::Together, _) => write!(text, "{name} to move"),
            (_, Origin::Campaign(index)) => {
                dessert((index / CHAPTER_LEVELS) as Kind).cuisine.fmt(text)
            }
            (_, Origin::Deal(id)) if id.series == Series::Daily => write!(text, "Daily"),
            (_, Origin::Deal(_)) => write!(text, "Endless"),
            (_, Origin::Own { .. }) => write!(text, "Your own"),
        });
        let race = (rules.mode == Mode::Race).then(|| {
            let left = lower_bound(&pane.board) as f32 / lower_bound(&rules.level.board) as f32;
            (rules.rounds_won(None)[mover.index()], 1.0 - left)
        });
        Heading { title, subtitle, par: rules.level.par, race }
    }

    /// Whether it is played here, and for the record.
    fn counts(&self) -> bool {
        !self.people.is_empty() && !self.setup.is_practice()
    }

    /// A run with `--ticks` would stop at its limit when resumed, so it is not kept.
    fn keeps_position(&self) -> bool {
        self.rules.mode == Mode::Solo && self.counts() && self.setup.tick_limit.is_none()
    }

    pub fn save_position(&mut self, store: &mut Store, play: &Play) {
        let table = Table::of(play.confirmed.world(), 0);
        // Merely opening a level leaves the position of another alone.
        let is_under_way =
            !table.is_cleared && (!table.history.is_blank() || table.hints_taken > 0);
        if self.keeps_position() && is_under_way && table.commands != self.saved_commands {
            self.saved_commands = table.commands;
            store.update(|position: &mut Position| position.replay = Some(play.replay.clone()));
        }
    }

    /// Once the confirmed match is won: saves the win, and makes its card.
    pub fn conclude(&mut self, store: &mut Store, play: &Play) -> Option<Ending> {
        let standing = play.confirmed.is_finished().then(|| play.confirmed.standing());
        let standing = standing.filter(|standing| standing.is_over)?;
        let seat = standing.winner.unwrap_or(Seat::First);
        let table = Table::of(play.confirmed.world(), self.rules.table_of(seat));
        let moves = table.history.moves();
        let name = match self.rules.mode {
            Mode::Together => Seat::ALL.map(|seat| self.name(seat)).join(" & "),
            _ => self.name(seat),
        };
        let par = self.rules.level.par.unwrap_or(moves);
        let has_cpu = self.setup.players.iter().any(|player| player.cpu.is_some());
        let is_hinted = table.hints_taken > 0 || (has_cpu && self.rules.mode == Mode::Together);
        let run = Run { name, moves, par, ticks: table.ticks, is_hinted };
        let mut ending = Ending {
            title: ["Served!", "Delicious!", "Perfect!"][progress::stars(moves, par) as usize - 1]
                .to_owned(),
            run: run.clone(),
            note: format!("Played by {}", run.name),
            unlocked: None,
            next: if matches!(self.origin, Origin::Deal(_)) { "Next deal" } else { "Next level" },
            is_race: self.rules.mode == Mode::Race,
            has_buttons: !self.people.is_empty()
                || self.setup.players.iter().all(|player| player.cpu.is_some()),
            has_ghost: self.has_ghost,
            share_card: None,
            age: 0.0,
        };
        if ending.is_race {
            self.describe_round(&mut ending, standing.winner);
        } else if self.counts() {
            ending.share_card = self.offer(&run, play);
            self.record(store, run, &mut ending);
        }
        Some(ending)
    }

    /// Readies a solo win for the shared leaderboard, if its deal has one.
    fn offer(&mut self, run: &Run, play: &Play) -> Option<ShareCard> {
        let contest = self.contest.filter(|_| self.rules.mode == Mode::Solo)?;
        let win = match run.is_hinted {
            true => Err("runs with hints are not ranked".to_owned()),
            false => Win::new(contest.board(), run.moves, play.replay),
        };
        let card = ShareCard::new(win.as_ref().err().cloned(), run.moves);
        self.unshared_win = win.ok();
        Some(card)
    }

    fn describe_round(&self, ending: &mut Ending, winner: Option<Seat>) {
        let won = self.rules.rounds_won(winner);
        let is_decided = self.has_ghost || won.contains(&ROUNDS_TO_WIN);
        let prize = if is_decided { "the race!" } else { "the round" };
        ending.title = match winner {
            Some(seat) if self.people == [seat] => format!("You win {prize}"),
            Some(seat) => format!("{} wins {prize}", self.name(seat)),
            None => "A dead heat".to_owned(),
        };
        let [first, second] = Seat::ALL.map(|seat| self.name(seat));
        ending.note = match self.has_ghost {
            true => format!("{first} against {second}"),
            false => format!("{first}  {} : {}  {second}", won[0], won[1]),
        };
        ending.next = if is_decided { "Race again" } else { "Next round" };
    }

    fn record(&mut self, store: &mut Store, run: Run, ending: &mut Ending) {
        let chapter = match self.origin {
            Origin::Campaign(index) => Some(index / CHAPTER_LEVELS),
            _ => None,
        };
        let locked = chapter.filter(|&chapter| !self.progress.has_dessert(chapter));
        self.progress =
            store.update(|progress: &mut Progress| progress.add(self.origin, run.clone()));
        if self.keeps_position() {
            store.update(|position: &mut Position| position.replay = None);
        }
        ending.unlocked = locked
            .filter(|&chapter| self.progress.has_dessert(chapter))
            .map(|chapter| chapter as Kind);
        ending.note = match self.progress.leaders(self.origin).first() {
            Some(best) if *best != run => {
                format!(
                    "Best: {}, {} moves in {}",
                    best.shown_name(),
                    best.moves,
                    clock(best.ticks)
                )
            }
            _ => "The best on this device".to_owned(),
        };
    }
}
