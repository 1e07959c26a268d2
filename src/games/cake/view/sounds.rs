//! Pop, clink, chime and thud, the vibrations that go with them, and the music's start.

use std::rc::Rc;

use super::animation::{FLIGHT, FUSING};
use super::music::Band;
use crate::games::cake::rules::Event;
use crate::stage::Stage;
use crate::stage::audio::{Audio, Clip, Playing, Synth, Tone, Voice};
use crate::stage::input::Hands;

const TRACK: &str = "cake";
const PLACING_MS: u16 = 10;
const CAKE_MS: u16 = 50;

#[derive(Clone, Copy)]
enum Cue {
    Pop,
    Clink,
    Chime,
    Thud,
}

struct Due {
    seconds: f32,
    cue: Cue,
    how: Playing,
    vibration: Option<(Hands, u16)>,
}

pub struct Sounds {
    /// In the order of [`Cue`].
    clips: [Clip; 4],
    due: Vec<Due>,
    band: Band,
    music: Option<Rc<Voice>>,
}

impl Sounds {
    pub fn new(audio: &Audio) -> Self {
        let pop = Synth::default()
            .sine(Tone::new(330.0, 0.09, 0.55).gliding_to(920.0).swelling_for(0.012));
        // A soft landing, and the uneven overtones of china.
        let squish = Synth::default().noise(Tone::new(800.0, 0.07, 0.35).gliding_to(300.0));
        let clink =
            [(1870.0, 0.22, 0.2), (2790.0, 0.16, 0.12), (4430.0, 0.09, 0.07), (240.0, 0.08, 0.3)]
                .into_iter()
                .fold(squish, |sound, (hertz, length, gain)| {
                    sound.sine(Tone::new(hertz, length, gain))
                });
        let arpeggio = [523.3, 659.3, 784.0, 1046.5, 1318.5, 1568.0].into_iter().zip(0_u8..);
        let chime = arpeggio.fold(Synth::default(), |sound, (hertz, step)| {
            let start = 0.06 * f32::from(step);
            sound
                .sine(Tone::new(hertz, 0.7, 0.17).after(start))
                .sine(Tone::new(hertz * 3.0, 0.2, 0.03).after(start))
        });
        let thud = Synth::default()
            .sine(Tone::new(170.0, 0.2, 0.7).gliding_to(85.0))
            .noise(Tone::new(320.0, 0.09, 0.5));
        Self {
            clips: [pop, clink, chime, thud].map(|sound| sound.clip()),
            due: Vec::new(),
            band: Band::default(),
            music: audio.music(TRACK),
        }
    }

    pub fn pop(&self, audio: &mut Audio) {
        audio.play(&self.clips[Cue::Pop as usize], Playing::default());
    }

    /// Each sound waits for the moment in the animation that it belongs to. A rival's are faint.
    pub fn observe(&mut self, event: &Event, is_rivals: bool, hands: Option<Hands>) {
        let (seconds, cue, pitch, vibration) = match *event {
            Event::Moved { made, .. } => {
                (FLIGHT, Cue::Clink, 0.94 + 0.012 * f32::from(made.to), Some(PLACING_MS))
            }
            Event::Fused { .. } => (FUSING, Cue::Chime, 1.0, Some(CAKE_MS)),
            Event::Relaid { .. } => (0.0, Cue::Pop, 0.7, None),
            Event::Hinted { .. } => (0.0, Cue::Pop, 1.6, None),
            Event::Refused { .. } => (0.0, Cue::Thud, 1.0, None),
        };
        let how = Playing { gain: if is_rivals { 0.25 } else { 1.0 }, pitch, ..Playing::default() };
        self.due.push(Due { seconds, cue, how, vibration: hands.zip(vibration) });
    }

    pub fn update(&mut self, Stage { audio, ui, .. }: &mut Stage) {
        self.due.iter_mut().for_each(|due| due.seconds -= ui.delta);
        for due in self.due.extract_if(.., |due| due.seconds <= 0.0) {
            audio.play(&self.clips[due.cue as usize], due.how);
            due.vibration.inspect(|&(hands, milliseconds)| ui.vibrate(hands, milliseconds));
        }
        if self.music.is_none() && !audio.is_silent() {
            self.music =
                self.band.play_a_bar().map(|track| audio.start_music(TRACK, &Clip::new(&track)));
        }
    }
}
