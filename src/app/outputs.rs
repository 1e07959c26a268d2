//! What a command leaves behind: a replay, a screenshot and a result line.

use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageFormat, RgbaImage};
use serde::Serialize;

use super::Failure;
use super::library::Archivist;
use crate::platform::Store;
use crate::session::{Recorder, Runner};
use crate::{games, platform};

#[derive(Default)]
pub struct Outputs {
    pub json: bool,
    pub screenshot: Option<PathBuf>,
    pub recording: Option<Recording>,
    pub archivist: Option<Archivist>,
    /// Whether the current match's result has been printed.
    pub has_printed: bool,
}

/// The first match goes to the file that was named, and later ones to NAME-2, NAME-3 and so on.
pub struct Recording {
    path: PathBuf,
    matches: u32,
    current: Recorder,
}

#[derive(Serialize)]
struct ResultLine<'a> {
    game: &'a str,
    ticks: u32,
    checksum: String,
    scores: &'a [i64],
    winner: Option<u8>,
    transport: &'static str,
    rollbacks: u32,
}

fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Failure {
    format!("Cannot write {}: {error}.", path.display()).into()
}

impl Recording {
    fn next_path(&self) -> PathBuf {
        if self.matches == 0 {
            return self.path.clone();
        }
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}", self.matches + 1));
        self.path
            .with_file_name(name)
            .with_added_extension(self.path.extension().unwrap_or_default())
    }

    fn catch_up(&mut self, runner: &Runner) -> std::io::Result<()> {
        let path = self.next_path();
        self.current.catch_up(runner.replay(), || platform::create_file(&path))
    }
}

impl Outputs {
    /// Says now if the file cannot be written, and leaves it as it is until a match starts.
    pub fn recording_to(path: Option<PathBuf>) -> Result<Self, Failure> {
        if let Some(path) = &path {
            platform::check_writable(path).map_err(|error| cannot_write(path, error))?;
        }
        Ok(Self {
            recording: path.map(|path| Recording {
                path,
                matches: 0,
                current: Recorder::default(),
            }),
            ..Self::default()
        })
    }

    /// Writes out what is new in the match's replay. After a failure it stops trying.
    pub fn record(&mut self, store: &mut Store, runner: &Runner) -> Result<(), Failure> {
        if !runner.is_replaying() {
            let archivist =
                self.archivist.get_or_insert_with(|| Archivist::new(store, runner.replay()));
            archivist.keep_up(store, runner);
        }
        let Some(recording) = self.recording.as_mut().filter(|_| !runner.is_replaying()) else {
            return Ok(());
        };
        let outcome =
            recording.catch_up(runner).map_err(|error| cannot_write(&recording.next_path(), error));
        self.recording.take_if(|_| outcome.is_err());
        outcome
    }

    /// Stops the match, and completes its replay.
    pub fn finish(&mut self, store: &mut Store, runner: &mut Runner) -> Result<(), Failure> {
        runner.stop();
        self.has_printed = false;
        let outcome = self.record(store, runner);
        self.archivist = None;
        outcome?;
        if let Some(recording) = self.recording.as_mut().filter(|_| !runner.is_replaying()) {
            (recording.current, recording.matches) = (Recorder::default(), recording.matches + 1);
        }
        Ok(())
    }

    pub fn is_scripted(&self) -> bool {
        self.json || self.screenshot.is_some()
    }

    /// Once for each match.
    pub fn print_result(&mut self, runner: &Runner) {
        if std::mem::replace(&mut self.has_printed, true) {
            return;
        }
        let (sim, setup) = (runner.confirmed(), runner.setup());
        let (standing, ticks, checksum) = (sim.standing(), sim.world().tick(), sim.checksum());
        if self.json {
            let line = ResultLine {
                game: &setup.game,
                ticks,
                checksum: checksum.to_string(),
                scores: &standing.scores,
                winner: standing.winner.map(u8::from),
                transport: runner.stats().transport.name(),
                rollbacks: runner.stats().rollbacks,
            };
            return platform::print(&serde_json::to_string(&line).expect("a result is plain data"));
        }
        let title = games::find(&setup.game).map_or("", |game| game.title);
        let scores = setup
            .seats()
            .zip(&standing.scores)
            .map(|(seat, score)| format!("{} {score}", setup.name(seat)));
        let scores = scores.collect::<Vec<_>>().join(", ");
        let winner =
            standing.winner.map(|seat| format!(" {} won.", setup.name(seat))).unwrap_or_default();
        platform::print(&format!(
            "{title} after {ticks} ticks: {scores}.{winner} Checksum {checksum}."
        ));
    }

    /// Saves the frame that has just been drawn, if that was asked for.
    pub fn save_screenshot(&self) -> Result<(), Failure> {
        let Some(path) = &self.screenshot else { return Ok(()) };
        let frame = macroquad::texture::get_screen_data();
        let pixels = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.bytes)
            .unwrap_or_default();
        let mut png = std::io::Cursor::new(Vec::new());
        let upright = DynamicImage::from(pixels).flipv().into_rgb8();
        upright.write_to(&mut png, ImageFormat::Png).map_err(|error| cannot_write(path, error))?;
        platform::create_file(path)
            .and_then(|mut file| file.write_all(png.get_ref()))
            .map_err(|error| cannot_write(path, error))
    }
}
