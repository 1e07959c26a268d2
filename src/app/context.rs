//! The state that all screens share, and the work that goes on in every frame.

use std::path::Path;
use std::time::Duration;

use serde_json::json;
use web_time::Instant;

use super::pacing::FrameTime;
use super::posters::Posters;
use super::settings::today;
use super::{Connection, Outputs, Progress, Settings};
use crate::platform;
use crate::stage::audio::{Clip, Playing, Synth, Tone};
use crate::stage::input::{Action, Hands, KeyCode};
use crate::stage::render::{Governor, Quality};
use crate::stage::{DrawStats, Stage, ui};

/// The most that one frame advances an animation.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub struct App {
    pub stage: Stage,
    pub progress: Progress,
    /// A copy, which a slider changes while it is dragged.
    pub settings: Settings,
    pub outputs: Outputs,
    pub posters: Posters,
    /// The true length of the last frame.
    pub frame_time: FrameTime,
    /// Set by `--quality`, which overrides the setting.
    pub quality: Option<Quality>,
    governor: Governor,
    /// What the last frame drew, and how long it took to build.
    pub drawn: DrawStats,
    pub build_time: Duration,
    /// Rooms that have been left, kept until the peer has been told.
    pub departures: Vec<Connection>,
    /// The revision of the progress that `settings` was copied from.
    settings_revision: u64,
    start: Instant,
    click: Clip,
}

impl App {
    pub(super) fn new(progress: Progress, outputs: Outputs) -> Self {
        Self {
            settings: progress.settings().clone(),
            settings_revision: progress.revision(),
            governor: Governor::starting_at(progress.settings().starting_quality(today())),
            posters: Posters::default(),
            stage: Stage::new(),
            progress,
            outputs,
            frame_time: FrameTime::default(),
            quality: None,
            drawn: DrawStats::default(),
            build_time: Duration::ZERO,
            departures: Vec::new(),
            start: Instant::now(),
            click: Synth::default().sine(Tone::new(520.0, 0.07, 0.3).gliding_to(780.0)).clip(),
        }
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + Sync + 'static) {
        self.progress.change_settings(change);
        self.settings = self.progress.settings().clone();
        self.settings.apply(&mut self.stage);
    }

    pub fn toggle_mute(&mut self) {
        let is_muted = !self.settings.is_muted;
        self.change_settings(move |settings| settings.is_muted = is_muted);
    }

    /// Takes the length of a frame that drew a scene at the automatic quality.
    pub(super) fn govern_quality(&mut self, frame: Duration) {
        let (before, after) = (self.governor.quality(), self.governor.after_frame(frame));
        if before != after {
            let settled = Some((after, today()));
            self.change_settings(move |settings| settings.automatic_quality = settled);
        }
    }

    pub fn restart_automatic_quality(&mut self) {
        self.governor = Governor::starting_at(Quality::High);
        self.change_settings(|settings| settings.automatic_quality = None);
    }

    pub fn click(&mut self) {
        self.stage.audio.play(&self.click, Playing::default());
    }

    pub(super) fn begin_frame(&mut self, frame_time: FrameTime) {
        self.frame_time = frame_time;
        if std::mem::replace(&mut self.settings_revision, self.progress.revision())
            != self.settings_revision
        {
            self.settings = self.progress.settings().clone();
        }
        self.settings.apply(&mut self.stage);
        let quality = self.quality.or(self.settings.quality).unwrap_or(self.governor.quality());
        self.stage.renderer.begin_frame(quality);
        self.stage.renderer.is_hidden = platform::is_minimised();
        let ui = &mut self.stage.ui;
        ui.begin_frame(frame_time.awake.min(LONGEST_STEP).as_secs_f32());
        // Timers count the time asleep, unless an input woke us: a timer that it starts must not.
        if ui.input.is_idle() {
            ui.delta += frame_time.asleep.as_secs_f32();
        }
        if ui.input.pressed(KeyCode::F11) {
            platform::toggle_full_screen();
        }
        if ui.input.began(Action::MUTE, Hands::Any) && !ui.is_typing() {
            ui.notify(if self.settings.is_muted { "Sound on" } else { "Sound off" });
            self.toggle_mute();
        }
        self.departures.iter_mut().for_each(|connection| _ = connection.update());
        self.departures.retain(|connection| !connection.room.has_left());
    }

    /// Hands this frame's changes to the disk, as a page may close before the next frame.
    pub(super) fn save(&mut self) {
        self.progress.update(self.start.elapsed());
    }

    /// Returns whether it drew a scene.
    pub(super) fn end_frame(&mut self) -> bool {
        self.progress.disk.notices().for_each(|notice| self.stage.ui.notify(notice));
        if let Err(failure) = self.outputs.check_recording() {
            self.stage.ui.notify(failure.to_string());
        }
        if self.stage.ui.has_clicked {
            self.click();
        }
        self.stage.audio.end_frame(self.stage.ui.delta);
        let has_scene = self.stage.renderer.end_frame();
        self.stage.ui.end_frame(!self.stage.renderer.is_hidden);
        self.drawn = DrawStats::take();
        has_scene
    }

    pub(super) fn publish_screen_text(&self, path: &Path) {
        let scale = ui::pixels_per_unit();
        let texts = self.stage.ui.paint.transcript.iter().flatten().map(|(text, area)| {
            let [x, y, width, height] =
                [area.x, area.y, area.w, area.h].map(|length| (length * scale).round());
            json!({ "text": text, "x": x, "y": y, "width": width, "height": height })
        });
        platform::publish_screen_text(path, &serde_json::Value::from_iter(texts).to_string());
    }
}
