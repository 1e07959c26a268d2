//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::level_file;
use crate::app::{self, Failure, Outputs, Settings, Start, Window};
use crate::games::{self, Game, Inspection, Levels};
use crate::platform::{self, Store};
use crate::sim::{Difficulty, Player, Setup};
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
    #[arg(skip)]
    levels: Option<Rc<Levels>>,
}

fn parse_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("give a size like 1280x720, with each side from 64 to 8192")
}

impl Common {
    pub fn store(&self) -> Store {
        Store::open(self.data_dir.clone())
    }

    pub fn settings(&self) -> Settings {
        self.store().load()
    }

    /// Fails early where no window can open, before anything else is started.
    pub fn check_display(is_headless: bool) -> Result<(), Failure> {
        if is_headless || platform::has_display() {
            return Ok(());
        }
        Err(Failure::from(
            "There is no display to open a window on. Add --headless to play without one, or run \
             `cubecade serve` and play in a browser.",
        ))
    }

    pub fn window(self, start: Start, outputs: Outputs) -> Result<Window, Failure> {
        Self::check_display(false)?;
        let outputs = Outputs { json: self.json, ..outputs };
        Ok(Window {
            start,
            outputs,
            store: self.store(),
            size: self.size,
            quality: self.quality,
            screen_text: self.screen_text,
            levels: self.levels,
        })
    }

    /// Plays `start` now if it is headless, and otherwise returns its window.
    pub async fn launch(
        self,
        start: Start,
        is_headless: bool,
        outputs: Outputs,
    ) -> Result<Option<Window>, Failure> {
        if is_headless {
            return app::run_headless(start, Outputs { json: self.json, ..outputs }, self.store())
                .await
                .map(|()| None);
        }
        self.window(start, outputs).map(Some)
    }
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
    /// The setup, or `None` if nothing is asked for and the menu's choice will do. A level file
    /// is left in `common`, for the levels that follow.
    pub async fn setup(
        &self,
        common: &mut Common,
        players: &[Player],
        is_headless: bool,
    ) -> Result<Option<Setup>, Failure> {
        if let Some(path) = &self.levels {
            let file = level_file::inspect(path, Some(self.game), Inspection::PATIENCE).await?;
            common.levels = Some(Rc::new(file.levels));
        } else if !is_headless && (self.level, self.seed, self.ticks) == (None, None, None) {
            return Ok(None);
        }
        let levels = common.levels.clone().unwrap_or_else(|| Rc::new(self.game.built_in_levels()));
        let seed = self.seed.unwrap_or_else(app::fresh_seed);
        let setup = levels.setup(self.level.unwrap_or(0), players.to_vec(), seed)?;
        let tick_limit = self.ticks.or(self.game.headless_ticks.filter(|_| is_headless));
        Ok(Some(Setup { tick_limit, ..setup }))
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
    /// Write the replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// No window or sound; seats default to the CPU
    #[arg(long)]
    pub headless: bool,
}

impl PlayOptions {
    pub fn player(&self, occupant: Option<Occupant>, name: &str) -> Player {
        let default = if self.headless { Occupant::Cpu } else { Occupant::Human };
        match (occupant.unwrap_or(default), self.difficulty) {
            (Occupant::Human, _) => Player { name: name.to_owned(), cpu: None },
            (Occupant::Cpu, Strength::Easy) => Player::cpu(Difficulty::Easy),
            (Occupant::Cpu, Strength::Normal) => Player::cpu(Difficulty::Normal),
            (Occupant::Cpu, Strength::Hard) => Player::cpu(Difficulty::Hard),
        }
    }

    pub fn outputs(&self) -> Result<Outputs, Failure> {
        Common::check_display(self.headless)?;
        Outputs::recording_to(self.record.clone())
    }
}
