//! The table's sounds, the vibrations that go with them, and the choice of music.

use std::rc::Rc;

use super::animation::{FLIGHT, FUSING};
use super::music;
use super::pane::{Happenings, Pane};
use crate::games::cake::rules::Event;
use crate::stage::Stage;
use crate::stage::audio::Instrument::{Guitar, Harp, Marimba, MusicBox, Vibraphone};
use crate::stage::audio::{Audio, Clip, Fanfare, Playing, Synth, Tone};
use crate::stage::input::Hands;

const PLACING_MS: u16 = 10;
const CAKE_MS: u16 = 50;
const RIVALS_GAIN: f32 = 0.25;

thread_local! {
    /// In the order of [`Cue`]. Made once, so that the next level does not wait for them.
    static CLIPS: Rc<[Clip; 10]> = Rc::new(clips());
}

#[derive(Clone, Copy)]
enum Cue {
    Pop,
    Clink,
    Chime,
    Thud,
    Sweep,
    Hint,
    LidLifts,
    SliceUncovered,
    GuestServed,
    Celebration,
}

struct Due {
    seconds: f32,
    cue: Cue,
    how: Playing,
    vibration: Option<(Hands, u16)>,
}

pub struct Sounds {
    clips: Rc<[Clip; 10]>,
    due: Vec<Due>,
    /// With the seconds until it is due.
    fanfare: Option<(Fanfare, f32)>,
    chapter: usize,
    /// A close race thickens the music.
    pub is_close: bool,
}

fn clips() -> [Clip; 10] {
    let pop =
        Synth::default().sine(Tone::new(330.0, 0.09, 0.55).gliding_to(920.0).swelling_for(0.012));
    // A soft landing, and the uneven overtones of china.
    let squish = Synth::default().noise(Tone::new(800.0, 0.07, 0.35).gliding_to(300.0));
    let clink =
        [(1870.0, 0.22, 0.2), (2790.0, 0.16, 0.12), (4430.0, 0.09, 0.07), (240.0, 0.08, 0.3)]
            .into_iter()
            .fold(squish, |sound, (hertz, length, gain)| {
                sound.sine(Tone::new(hertz, length, gain))
            });
    let tune = |instrument, notes, step| Synth::default().tune(instrument, notes, step, 0.2);
    let chime = tune(MusicBox, "cegc'e'g'", 0.06).in_room();
    let thud = Synth::default()
        .sine(Tone::new(170.0, 0.2, 0.7).gliding_to(85.0))
        .noise(Tone::new(320.0, 0.09, 0.5));
    let rush =
        |from, to, length| Tone::new(from, length, 0.35).gliding_to(to).swelling_for(length / 2.0);
    let sweep = Synth::default()
        .noise(rush(2200.0, 600.0, 0.14))
        .sine(Tone::new(640.0, 0.12, 0.3).gliding_to(230.0));
    let hint = tune(Vibraphone, "ad'2", 0.08);
    let lid = tune(Vibraphone, "z g' z c'4", 0.06).noise(rush(700.0, 4000.0, 0.3)).in_room();
    let uncovered = tune(Marimba, "z ea", 0.05).noise(rush(1500.0, 3500.0, 0.08));
    let served = tune(MusicBox, "e'2e'", 0.07).tune(Guitar, "z4 Gc2", 0.07, 0.25).in_room();
    let party = tune(Harp, "CEGcegc'e'g'4", 0.06).tune(MusicBox, "z9 e'c'g'2 e'g'c'", 0.08, 0.2);
    [pop, clink, chime, thud, sweep, hint, lid, uncovered, served, party.in_room()]
        .map(|it| it.clip())
}

impl Sounds {
    pub fn new(chapter: u32) -> Self {
        let clips = CLIPS.with(Rc::clone);
        Self { clips, due: Vec::new(), fanfare: None, chapter: chapter as usize, is_close: false }
    }

    /// Plays it in `seconds` from now.
    pub fn fanfare(&mut self, fanfare: Fanfare, seconds: f32) {
        self.fanfare = Some((fanfare, seconds));
    }

    pub fn hear(&mut self, happenings: Happenings, pane: &Pane, is_rivals: bool) {
        let pan_of = |plate| pane.pan(plate);
        for (cue, seconds, pan) in [
            (Cue::LidLifts, 0.0, happenings.lid_lifts.map(pan_of)),
            (Cue::SliceUncovered, 0.0, happenings.slice_turns_up.map(pan_of)),
            (Cue::GuestServed, FUSING + 0.2, happenings.guest_is_served.then_some(0.0)),
            (Cue::Celebration, 0.0, happenings.celebration_begins.then_some(0.0)),
        ] {
            let gain = if is_rivals { RIVALS_GAIN } else { 1.0 };
            let how = pan.map(|pan| Playing { gain, pitch: 1.0, pan });
            self.due.extend(how.map(|how| Due { seconds, cue, how, vibration: None }));
        }
    }

    pub fn pop(&self, audio: &mut Audio, pan: f32) {
        audio.play(&self.clips[Cue::Pop as usize], Playing { pan, ..Playing::default() });
    }

    /// Each sound waits for the moment in the animation that it belongs to. A rival's are faint.
    pub fn observe(&mut self, event: &Event, is_rivals: bool, hands: Option<Hands>, pan: f32) {
        let (seconds, cue, pitch, vibration) = match *event {
            Event::Moved { made, .. } => {
                (FLIGHT, Cue::Clink, 0.94 + 0.012 * f32::from(made.to), Some(PLACING_MS))
            }
            Event::Fused { .. } => (FUSING, Cue::Chime, 1.0, Some(CAKE_MS)),
            Event::Relaid { .. } => (0.0, Cue::Sweep, 1.0, None),
            Event::Hinted { .. } => (0.0, Cue::Hint, 1.0, None),
            Event::Refused { .. } => (0.0, Cue::Thud, 1.0, None),
        };
        let how = Playing { gain: if is_rivals { RIVALS_GAIN } else { 1.0 }, pitch, pan };
        self.due.push(Due { seconds, cue, how, vibration: hands.zip(vibration) });
    }

    pub fn update(&mut self, Stage { audio, ui, .. }: &mut Stage) {
        self.due.iter_mut().for_each(|due| due.seconds -= ui.delta);
        for due in self.due.extract_if(.., |due| due.seconds <= 0.0) {
            audio.play(&self.clips[due.cue as usize], due.how);
            due.vibration.inspect(|&(hands, milliseconds)| ui.vibrate(hands, milliseconds));
        }
        self.fanfare.iter_mut().for_each(|(_, seconds)| *seconds -= ui.delta);
        if let Some((fanfare, _)) = self.fanfare.take_if(|(_, seconds)| *seconds <= 0.0) {
            audio.fanfare(fanfare);
        }
        audio.play_music(music::of_chapter(self.chapter), self.is_close);
    }
}
