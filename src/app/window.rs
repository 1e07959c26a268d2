//! The window and its frame loop.

use std::collections::BTreeSet;
use std::path::PathBuf;

use futures::FutureExt;
use macroquad::conf::Conf;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;
use web_time::Instant;

use super::pacing::{FrameTime, Pacing};
use super::screens::{Navigator, Next, Route};
use super::settings::today;
use super::{App, Failure, Outputs, Progress};
use crate::platform;
use crate::sim::replay;
use crate::stage::render::Quality;

const DEFAULT_SIZE: [u16; 2] = [1280, 720];

pub struct Window {
    /// The screen over the menu, if the command names one.
    pub start: Option<Route>,
    pub outputs: Outputs,
    pub progress: Progress,
    pub size: Option<[u16; 2]>,
    pub quality: Option<Quality>,
    pub screen_text: Option<PathBuf>,
    pub checks_layout: bool,
}

impl Window {
    pub fn open(self) {
        let [width, height] = self.size.unwrap_or(DEFAULT_SIZE).map(i32::from);
        let miniquad_conf = macroquad::miniquad::conf::Conf {
            window_title: "Cubecade".to_owned(),
            window_width: width,
            window_height: height,
            high_dpi: true,
            sample_count: 4,
            ..Default::default()
        };
        let quality = self.quality.or(self.progress.settings().quality);
        let quality = quality.unwrap_or(self.progress.settings().starting_quality(today()));
        platform::ask_for_smooth_edges(quality.has_smooth_edges());
        platform::open_window(Conf { miniquad_conf, ..Conf::default() }, self.run());
    }

    async fn run(self) {
        prevent_quit();
        let mut app = App::new(self.progress, self.outputs);
        app.stage.ui.paint.transcript = self.screen_text.as_ref().map(|_| Vec::new());
        if self.checks_layout {
            app.stage.ui.check_layout();
        }
        let mut layout_faults = BTreeSet::new();
        app.quality = self.quality.or(app.outputs.screenshot.as_ref().map(|_| Quality::High));
        let mut navigator = Navigator::new(&mut app, self.start);
        let mut pacing = Pacing::new();
        let mut dropped = platform::dropped_file(replay::MAX_FILE_BYTES).boxed_local();
        let outcome = loop {
            let start = Instant::now();
            app.begin_frame(pacing.begin_frame());
            let mut next =
                navigator.frame(&mut app).or(is_quit_requested().then_some(Next::Exit(Ok(()))));
            if next.is_none()
                && let Some(file) = (&mut dropped).now_or_never()
            {
                dropped = platform::dropped_file(replay::MAX_FILE_BYTES).boxed_local();
                next = navigator.top().takes_files().then(|| Next::Open(Route::of_file(file)));
                next.is_none().then(|| app.stage.ui.notify("Leave the room to open a file."));
            }
            app.save();
            if app.end_frame() && app.quality.or(app.settings.quality).is_none() {
                pacing
                    .whole_frame(app.frame_time)
                    .into_iter()
                    .for_each(|it| app.govern_quality(it));
            }
            let screen = app.stage.ui.screen;
            for fault in app.stage.ui.layout_faults() {
                if layout_faults.insert(fault.clone()) {
                    platform::warn(&format!("Layout at {:.0}x{:.0}: {fault}", screen.w, screen.h));
                }
            }
            app.build_time = start.elapsed();
            let has_input = next.is_some() || !app.stage.ui.input.is_idle();
            self.screen_text.as_ref().inspect(|path| app.publish_screen_text(path));
            if let Some(next) = next {
                let outcome = navigator.follow(&mut app, next);
                app.save();
                if let Some(outcome) = outcome {
                    break outcome;
                }
            }
            let may_idle = navigator.top().may_idle() && app.departures.is_empty();
            let has_gamepad = app.stage.ui.input.gamepads.count() > 0;
            platform::keep_awake(navigator.top().keeps_awake());
            pacing.end_frame(app.drawn, has_input, may_idle, has_gamepad);
            next_frame().await;
        };
        while !app.departures.is_empty() {
            next_frame().await;
            app.begin_frame(FrameTime::default());
        }
        exit(app, outcome);
    }
}

fn exit(mut app: App, outcome: Result<(), Failure>) {
    futures::executor::block_on(app.progress.flush());
    app.progress.disk.notices().for_each(|notice| platform::warn(&notice));
    for failure in app.outputs.check_recording().err().iter().chain(outcome.as_ref().err()) {
        platform::warn(&failure.to_string());
    }
    platform::exit(outcome.is_err().into());
}
