//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::level_file;
use crate::app::screens::Route;
use crate::app::{self, Connection, Failure, Outputs, Progress, Window};
use crate::games::{self, Game, Inspection, Levels, Mode};
use crate::platform::{self, Disk, LocalStorage, Store};
use crate::sim::{Difficulty, Player, Setup, plain_text};
use crate::stage::render::Quality;

#[derive(Args)]
pub struct Common {
    /// Where saves, settings and replays go
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Give the result as one JSON line, the last on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// The window's size
    #[arg(long, global = true, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u16; 2]>,
    /// The graphics, in place of the setting
    #[arg(long, global = true, ignore_case = true)]
    quality: Option<Quality>,
    /// Keep a JSON list of every text on the screen, with its place, in this file
    #[arg(long, global = true, value_name = "FILE")]
    screen_text: Option<PathBuf>,
    /// Warn of text that is cut off, and of controls that overlap or are too small
    #[arg(long, global = true)]
    check_layout: bool,
}

fn parse_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("give a size like 1280x720, with each side from 64 to 8192")
}

impl Common {
    pub fn storage(&self) -> LocalStorage {
        LocalStorage::new(self.data_dir.clone())
    }

    pub fn disk(&self) -> Disk {
        Disk::new(Store::new(self.storage()))
    }

    pub async fn progress(&self) -> Progress {
        let disk = self.disk();
        app::close_forgotten_ports(&disk);
        Progress::open(disk).await
    }

    /// Fails early where no window can open, before anything else is started.
    pub fn check_display(is_headless: bool) -> Result<(), Failure> {
        let outcome = if is_headless { Ok(()) } else { platform::check_display() };
        outcome.map_err(|cause| {
            format!(
                "{cause}. Add --headless to play without a window, or run `cubecade serve` and \
                 play in a browser."
            )
            .into()
        })
    }

    pub fn window(
        self,
        start: Option<Route>,
        mut outputs: Outputs,
        progress: Progress,
    ) -> Option<Window> {
        outputs.json = self.json;
        let Self { size, quality, screen_text, check_layout: checks_layout, .. } = self;
        Some(Window { start, outputs, progress, size, quality, screen_text, checks_layout })
    }

    /// Plays in the room now if that is headless, and otherwise returns its window.
    pub async fn enter_room(
        self,
        opening: impl Future<Output = Result<Connection, Failure>>,
        levels: Option<Levels>,
        (how, stay): (&PlayOptions, &Stay),
        outputs: Outputs,
        mut progress: Progress,
    ) -> Result<Option<Window>, Failure> {
        if !how.headless {
            let route = Route::Online(Box::new(opening.await?), levels);
            return Ok(self.window(Some(route), outputs, progress));
        }
        progress.disk.notices().for_each(|notice| platform::warn(&notice));
        progress.flush().await;
        app::play_online(opening.await?, outputs, &progress.disk, stay.matches).await.map(|()| None)
    }
}

/// For how long to stay in a room.
#[derive(Args)]
pub struct Stay {
    /// Without a window: leave after this many matches
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
}

/// Which match to play.
#[derive(Args)]
pub struct MatchOptions {
    #[arg(value_parser = game_parser(), ignore_case = true)]
    pub game: &'static Game,
    /// The Nth level of the file, from 0
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// A level file in place of the built-in one
    #[arg(long, value_name = "FILE")]
    levels: Option<PathBuf>,
    /// The match's seed [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after N ticks, or sooner if the match ends
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Burst: endless, single or triple. Cake: race or together. Walker: turns or realtime. Topple:
    /// puzzle or siege. [default: the first, and for Topple the level's own]
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// Walker: the players pick their teams first
    #[arg(long)]
    draft: bool,
}

pub fn game_parser() -> impl TypedValueParser<Value = &'static Game> {
    let keys = games::ALL.iter().map(|game| PossibleValue::new(game.key).help(game.title));
    PossibleValuesParser::new(keys).try_map(|key| games::find(&key.to_lowercase()))
}

pub async fn read(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Failure> {
    let bytes = platform::read_file(path, max_bytes).await;
    bytes.map_err(|error| format!("Cannot read {}: {error}.", path.display()).into())
}

impl MatchOptions {
    /// Whether it asks for one exact match, which no saved game may stand in for.
    pub fn is_exact(&self) -> bool {
        self.seed.is_some() || self.ticks.is_some()
    }

    /// With its place among the game's modes. Unless one is named, it is that of `level`.
    pub fn mode(&self, level: Option<&Setup>) -> Result<(u8, &'static Mode), Failure> {
        let wanted = self.mode.as_deref().or(level.map(|setup| self.game.mode_of(setup).key));
        let is_named =
            |mode: &Mode| wanted.is_none_or(|name| name.trim().eq_ignore_ascii_case(mode.key));
        (0..).zip(self.game.modes).find(|(_, mode)| is_named(mode)).ok_or_else(|| {
            let mut keys: Vec<_> = self.game.modes.iter().map(|mode| mode.key).collect();
            keys.dedup();
            let name = plain_text(self.mode.as_deref().unwrap_or_default(), 24);
            format!("{} has no mode \"{name}\". It has {}.", self.game.title, keys.join(", "))
                .into()
        })
    }

    /// Someone who plays alone has none, unless the game has a mode with an opponent and they name
    /// a mode.
    pub fn mode_for(&self, players: &[Player]) -> Result<Option<&'static Mode>, Failure> {
        let is_choice = self.mode.is_some() && self.game.modes.iter().any(|it| it.has_opponent);
        Ok(Some(self.mode(None)?.1).filter(|_| players.len() > 1 || is_choice))
    }

    /// The setup and the list that its level is from. `None` if nothing is asked for, and the
    /// menu's choice will do.
    pub async fn setup(
        &self,
        players: Vec<Player>,
        is_headless: bool,
    ) -> Result<Option<(Setup, Levels)>, Failure> {
        let levels = match &self.levels {
            Some(path) => {
                level_file::inspect(path, Some(self.game), Inspection::PATIENCE, None).await?.levels
            }
            None if is_headless || self.level.is_some() || self.draft || self.is_exact() => {
                self.game.built_in_levels()
            }
            None => return Ok(None),
        };
        let seed = self.seed.unwrap_or_else(app::fresh_seed);
        let first = self.mode_for(&players)?.filter(|_| self.levels.is_none());
        let map = self.game.maps.as_ref().filter(|_| self.draft && self.levels.is_none());
        let first = map.map(|maps| maps.levels.start).or(first.map(|mode| mode.first_level));
        let index = self.level.or(first).unwrap_or(0);
        let mut setup = levels.setup(index, players, seed)?;
        if self.mode_for(&setup.players)?.is_some_and(|mode| !mode.has_level) {
            (self.mode(Some(&setup))?.1.apply)(&mut setup);
        }
        if self.draft {
            let cause = || format!("{} has no teams to draft.", self.game.title);
            (self.game.maps.as_ref().ok_or_else(cause)?.draft)(&mut setup);
        }
        let tick_limit = self.ticks.or(self.game.rules.headless_ticks.filter(|_| is_headless));
        Ok(Some((Setup { tick_limit, ..setup }, levels)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Occupant {
    Human,
    Cpu,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strength {
    Easy,
    Normal,
    Hard,
}

/// How this machine takes part.
#[derive(Args)]
pub struct PlayOptions {
    /// The CPU's strength
    #[arg(long, default_value = "normal", ignore_case = true)]
    difficulty: Strength,
    /// This player's name, for this run
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Write the replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// No window or sound; seats default to the CPU
    #[arg(long)]
    pub headless: bool,
}

impl PlayOptions {
    pub fn strength(&self) -> Difficulty {
        match self.difficulty {
            Strength::Easy => Difficulty::Easy,
            Strength::Normal => Difficulty::Normal,
            Strength::Hard => Difficulty::Hard,
        }
    }

    pub fn player(&self, occupant: Option<Occupant>, name: &str) -> Player {
        match occupant.unwrap_or(if self.headless { Occupant::Cpu } else { Occupant::Human }) {
            Occupant::Human => Player { name: name.to_owned(), cpu: None },
            Occupant::Cpu => Player::cpu(self.strength()),
        }
    }

    /// Gives `--name` to the first person among these, or else to the first of them.
    pub fn name_mine(&self, players: &mut [Player]) {
        if let Some((name, mine)) =
            self.name.as_ref().zip(players.iter_mut().min_by_key(|it| it.cpu.is_some()))
        {
            mine.name = plain_text(name, Player::MAX_NAME_CHARS);
        }
    }

    /// This machine's player in a room.
    pub fn me(&self, occupant: Option<Occupant>, progress: &Progress) -> Player {
        let mut me = self.player(occupant, &progress.me().name());
        self.name_mine(std::slice::from_mut(&mut me));
        me
    }

    pub fn outputs(&self, common: &Common) -> Result<Outputs, Failure> {
        Common::check_display(self.headless)?;
        let mut outputs = Outputs::recording_to(self.record.clone())?;
        outputs.json = common.json;
        Ok(outputs)
    }
}
