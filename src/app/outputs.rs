//! What a command leaves behind: a replay, a screenshot and a result line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::buffer::ConvertBuffer;
use image::codecs::png::PngEncoder;
use image::{RgbImage, RgbaImage, imageops};
use serde::Serialize;

use super::Failure;
use crate::platform::Disk;
use crate::session::{Recorder, Runner};
use crate::{games, platform};

#[derive(Default)]
pub struct Outputs {
    pub json: bool,
    pub screenshot: Option<PathBuf>,
    /// The first match goes to this file, and later ones to NAME-2, NAME-3 and so on.
    record: Option<PathBuf>,
    matches: u32,
    /// Why recording has stopped.
    failure: Arc<OnceLock<String>>,
}

/// The replay file and the result line of one match.
pub struct MatchOutput {
    json: bool,
    has_printed: bool,
    recording: Option<Recording>,
}

struct Recording {
    disk: Disk,
    path: PathBuf,
    recorder: Recorder,
    /// Only the disk's jobs touch it.
    file: Arc<Mutex<Option<Box<dyn Write + Send>>>>,
    failure: Arc<OnceLock<String>>,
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

impl Outputs {
    /// Says now if the file cannot be written, and leaves it as it is until a match starts.
    pub fn recording_to(path: Option<PathBuf>) -> Result<Self, Failure> {
        if let Some(path) = &path {
            platform::check_writable(path).map_err(|error| cannot_write(path, error))?;
        }
        Ok(Self { record: path, ..Self::default() })
    }

    pub fn begin_match(&mut self, disk: &Disk, runner: &Runner) -> MatchOutput {
        let recording = self.record.clone().filter(|_| !runner.is_replaying()).map(|mut path| {
            self.matches += 1;
            if self.matches > 1 {
                let mut name = path.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{}", self.matches));
                path = path
                    .with_file_name(name)
                    .with_added_extension(path.extension().unwrap_or_default());
            }
            let (recorder, file, failure) =
                (Recorder::default(), Arc::default(), Arc::clone(&self.failure));
            Recording { disk: disk.clone(), path, recorder, file, failure }
        });
        MatchOutput { json: self.json, has_printed: false, recording }
    }

    /// Fails once, if a replay could not be written. No more are tried after that.
    pub fn check_recording(&mut self) -> Result<(), Failure> {
        let failure = self.failure.get().filter(|_| self.record.take().is_some());
        failure.map_or(Ok(()), |message| Err(message.as_str().into()))
    }

    pub fn is_scripted(&self) -> bool {
        self.json || self.screenshot.is_some()
    }

    /// Saves the frame that has just been drawn, if that was asked for.
    pub fn save_screenshot(&self) -> Result<(), Failure> {
        let Some(path) = &self.screenshot else { return Ok(()) };
        let frame = macroquad::texture::get_screen_data();
        let pixels = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.bytes)
            .unwrap_or_default();
        let upright: RgbImage = imageops::flip_vertical(&pixels).convert();
        let mut png = Vec::new();
        let encoder = PngEncoder::new(&mut png);
        upright.write_with_encoder(encoder).map_err(|error| cannot_write(path, error))?;
        platform::write_file(path, &png).map_err(|error| cannot_write(path, error))
    }
}

impl MatchOutput {
    /// Writes out what is new in the match's replay.
    pub fn record(&mut self, runner: &Runner) {
        let Some(Recording { disk, path, recorder, file, failure }) = &mut self.recording else {
            return;
        };
        let Some(piece) = recorder.next_piece(runner.replay()) else { return };
        let (path, file, failure) = (path.clone(), Arc::clone(file), Arc::clone(failure));
        disk.run(move |_| {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            let written = match file.as_mut().filter(|_| !piece.is_first) {
                _ if failure.get().is_some() => Ok(()),
                Some(file) => file.write_all(&piece.bytes),
                None => platform::create_file(&path, &piece.bytes).map(|new| *file = Some(new)),
            };
            _ = written.map_err(|error| failure.set(cannot_write(&path, error).to_string()));
        });
    }

    /// Stops the match, and completes its replay.
    pub fn finish(&mut self, runner: &mut Runner) {
        runner.stop();
        self.record(runner);
        self.recording = None;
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
}
