//! The window and its frame loop.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use futures::FutureExt;
use macroquad::conf::Conf;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;
use serde_json::json;

use super::pacing::{FrameTime, Pacing};
use super::screens::{self, Next, Posters};
use super::{Connection, Failure, Outputs, Settings, Start};
use crate::bench::{Cost, Meter};
use crate::games::Levels;
use crate::platform::{self, Store};
use crate::sim::replay;
use crate::stage::audio::{Clip, Playing, Synth, Tone};
use crate::stage::input::KeyCode;
use crate::stage::render::Quality;
use crate::stage::{DrawStats, Stage, ui};

const DEFAULT_SIZE: [u16; 2] = [1280, 720];
/// Animations take a longer frame as this long.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub struct Window {
    pub start: Start,
    pub outputs: Outputs,
    pub store: Store,
    pub size: Option<[u16; 2]>,
    pub quality: Option<Quality>,
    pub screen_text: Option<PathBuf>,
    pub levels: Option<Rc<Levels>>,
}

/// What every screen has to hand.
pub struct App {
    pub stage: Stage,
    pub settings: Settings,
    pub outputs: Outputs,
    pub posters: Posters,
    /// The level file that the player brought, until they go back to the menu.
    pub levels: Option<Rc<Levels>>,
    /// The true length of the last frame.
    pub frame_time: FrameTime,
    /// A command's choice, which goes before the player's.
    pub quality: Option<Quality>,
    /// What the last frame drew, and what building it cost.
    pub drawn: DrawStats,
    pub cost: Cost,
    automatic_quality: Quality,
    /// Rooms that have been left, until their goodbye is through.
    pub departures: Vec<Connection>,
    click: Clip,
}

impl App {
    fn new(store: Store, outputs: Outputs, levels: Option<Rc<Levels>>) -> Self {
        let mut stage = Stage::new(store);
        Self {
            settings: stage.store.load(),
            posters: Posters::new(&mut stage),
            stage,
            outputs,
            levels,
            frame_time: FrameTime::default(),
            quality: None,
            drawn: DrawStats::default(),
            cost: Cost::default(),
            automatic_quality: Quality::High,
            departures: Vec::new(),
            click: Synth::default().sine(Tone::new(520.0, 0.07, 0.3).gliding_to(780.0)).clip(),
        }
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.settings = self.stage.store.update(change);
        self.stage.courier.usual_server = self.settings.leaderboard_server();
    }

    pub fn click(&mut self) {
        self.stage.audio.play(&self.click, Playing::default());
    }

    fn begin_frame(&mut self, frame_time: FrameTime) {
        self.frame_time = frame_time;
        self.settings.apply(&mut self.stage);
        self.stage.ui.begin_frame(frame_time.awake.min(LONGEST_STEP).as_secs_f32());
        // Timers run through a idle, but what an input begins has not had that time.
        if self.stage.ui.input.is_idle() {
            self.stage.ui.delta += frame_time.asleep.as_secs_f32();
        }
        self.stage.renderer.quality =
            self.quality.or(self.settings.quality).unwrap_or(self.automatic_quality);
        screens::follow_mute_key(self);
        if self.stage.ui.input.pressed(KeyCode::F11) {
            platform::toggle_full_screen();
        }
        self.departures
            .iter_mut()
            .for_each(|connection| _ = connection.update(&mut self.stage.store));
        self.departures.retain(|connection| !connection.room.has_left());
        if let Some(name) = self.stage.new_player_name.take() {
            self.change_settings(|settings| settings.name = name);
        }
        self.stage.courier.update(&mut self.stage.store);
    }

    /// Returns whether it drew a scene.
    fn end_frame(&mut self) -> bool {
        for notice in self.stage.store.take_notices() {
            self.stage.ui.notify(notice);
        }
        if self.stage.ui.has_clicked {
            self.click();
        }
        let has_scene = self.stage.renderer.end_frame(&mut self.stage.ui.paint);
        self.stage.ui.end_frame();
        self.drawn = DrawStats::take();
        has_scene
    }

    fn publish_screen_text(&self, path: &Path) {
        let scale = ui::pixels_per_unit();
        let texts = self.stage.ui.paint.transcript.iter().flatten().map(|(text, area)| {
            let [x, y, width, height] =
                [area.x, area.y, area.w, area.h].map(|length| (length * scale).round());
            json!({ "text": text, "x": x, "y": y, "width": width, "height": height })
        });
        platform::publish_screen_text(path, &serde_json::Value::from_iter(texts).to_string());
    }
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
        macroquad::Window::from_config(Conf { miniquad_conf, ..Conf::default() }, self.run());
    }

    async fn run(self) {
        prevent_quit();
        let mut app = App::new(self.store, self.outputs, self.levels);
        app.stage.ui.paint.transcript = self.screen_text.as_ref().map(|_| Vec::new());
        app.stage.courier.usual_server = app.settings.leaderboard_server();
        app.quality = self.quality.or(app.outputs.screenshot.as_ref().map(|_| Quality::High));
        let mut screen = screens::first(&mut app, self.start);
        let mut pacing = Pacing::new();
        let mut dropped = platform::dropped_file(replay::MAX_FILE_BYTES).boxed_local();
        let outcome = loop {
            let meter = Meter::start();
            app.begin_frame(pacing.begin_frame());
            let mut next =
                screen.frame(&mut app).or(is_quit_requested().then_some(Next::Exit(Ok(()))));
            if next.is_none()
                && let Some(file) = (&mut dropped).now_or_never()
            {
                dropped = platform::dropped_file(replay::MAX_FILE_BYTES).boxed_local();
                next = screen.takes_files().then(|| screens::open_file(&mut app, file));
                next.is_none().then(|| app.stage.ui.notify("Leave the room to open a file."));
            }
            if app.end_frame() && app.quality.or(app.settings.quality).is_none() {
                app.automatic_quality =
                    pacing.quality(app.frame_time).unwrap_or(app.automatic_quality);
            }
            app.cost = meter.read();
            let is_stirred = next.is_some() || !app.stage.ui.input.is_idle();
            self.screen_text.as_ref().inspect(|path| app.publish_screen_text(path));
            match next {
                None => {}
                Some(Next::Screen(next)) => std::mem::replace(&mut screen, next).close(&mut app),
                Some(Next::Exit(outcome)) => {
                    let outcome = outcome.and_then(|()| app.outputs.save_screenshot());
                    screen.close(&mut app);
                    if platform::CAN_QUIT {
                        break outcome;
                    }
                    screen = screens::after_command(outcome);
                }
            }
            let may_idle = screen.may_idle() && app.departures.is_empty();
            let has_gamepad = app.stage.ui.input.gamepads.count() > 0;
            pacing.end_frame(app.drawn, is_stirred, may_idle, has_gamepad);
            next_frame().await;
        };
        while !app.departures.is_empty() {
            next_frame().await;
            app.begin_frame(FrameTime::default());
        }
        exit(outcome);
    }
}

fn exit(outcome: Result<(), Failure>) {
    outcome.as_ref().err().inspect(|failure| platform::warn(&failure.to_string()));
    platform::exit(outcome.is_err().into());
}
