//! Playing sounds. Without a sound device everything here quietly does nothing.

mod fanfare;
mod instrument;
mod noise;
mod notation;
pub mod pieces;
mod reverb;
mod score;
mod sequencer;
mod stream;
mod synth;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use macroquad::math::Vec3;

pub use self::fanfare::Fanfare;
pub use self::instrument::Instrument;
pub use self::score::Piece;
use self::stream::Stream;
pub use self::synth::{Synth, Tone};
use super::camera::Camera;
use crate::platform::{self, SAMPLE_RATE, Speaker};
pub use crate::platform::{Bus, Clip, Playing};

const RATE: f32 = SAMPLE_RATE as f32;
/// The music starts to return while a fanfare's last chord still rings.
const FANFARE_TAIL_SECONDS: f32 = 0.8;

/// Where a point is heard from a camera, for [`Playing::pan`].
pub fn pan(ear: &Camera, point: Vec3) -> f32 {
    let right = (ear.target - ear.eye).cross(ear.up).normalize_or_zero();
    (point - ear.eye).normalize_or_zero().dot(right).clamp(-0.5, 0.5) * 1.6
}

pub struct Audio {
    speaker: Option<Rc<Speaker>>,
    last_voice: u32,
    /// For each [`Bus`].
    is_audible: [bool; 2],
    stream: Stream,
    piece: &'static Piece,
    is_tense: bool,
    /// Each with its length in seconds.
    fanfares: [(Clip, f32); 3],
    fanfare: Option<Voice>,
    rng: fastrand::Rng,
}

/// A sound that stops when this is dropped.
pub struct Voice {
    speaker: Option<Rc<Speaker>>,
    id: u32,
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.speaker.as_ref().inspect(|speaker| speaker.stop(self.id));
    }
}

impl Audio {
    pub(super) fn open() -> Self {
        let speaker = Speaker::open().map(Rc::new);
        if speaker.is_none() {
            platform::warn("No sound device was found, so Cubecade is silent.");
        }
        let fanfares = Fanfare::ALL.map(Fanfare::sound);
        Self {
            speaker,
            last_voice: 0,
            is_audible: [false; 2],
            stream: Stream::new(&pieces::MENU),
            piece: &pieces::MENU,
            is_tense: false,
            fanfares: fanfares.map(|it| (it.clip(), it.samples.len() as f32 / RATE)),
            fanfare: None,
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.speaker.is_none()
    }

    /// Plays a clip to its end, a little differently each time.
    pub fn play(&mut self, clip: &Clip, how: Playing) {
        let gain = how.gain * (1.0 - 0.2 * self.rng.f32());
        let pitch = how.pitch * (0.985 + 0.03 * self.rng.f32());
        let how = Playing { gain, pitch, pan: how.pan.clamp(-1.0, 1.0) };
        self.last_voice = self.last_voice.wrapping_add(1);
        self.speaker.as_ref().inspect(|speaker| speaker.play(self.last_voice, clip, how));
    }

    pub fn start(&mut self, clip: &Clip, how: Playing) -> Voice {
        self.play(clip, how);
        Voice { speaker: self.speaker.clone(), id: self.last_voice }
    }

    /// Fades to a piece, unless it is playing already. A tense one has more parts.
    pub fn play_music(&mut self, piece: &'static Piece, is_tense: bool) {
        (self.piece, self.is_tense) = (piece, is_tense);
    }

    /// Ducks the music under it, and stops a fanfare that is still playing.
    pub fn fanfare(&mut self, fanfare: Fanfare) {
        let Some(speaker) = &self.speaker else { return };
        if self.is_audible[Bus::Effects as usize] {
            let (clip, seconds) = &self.fanfares[fanfare as usize];
            self.last_voice = self.last_voice.wrapping_add(1);
            speaker.play(self.last_voice, clip, Playing::default());
            speaker.duck_music((seconds - FANFARE_TAIL_SECONDS).max(0.0));
            self.fanfare = Some(Voice { speaker: Some(Rc::clone(speaker)), id: self.last_voice });
        }
    }

    /// Tops up the speaker's queue of music, after a frame of this length.
    pub fn end_frame(&mut self, seconds: f32) {
        let Some(speaker) = &self.speaker else { return };
        if self.is_audible[Bus::Music as usize] {
            for _ in 0..stream::blocks_due(speaker.queued_seconds(), seconds) {
                speaker.queue_music(&self.stream.next_block(self.piece, self.is_tense));
            }
        }
    }

    /// `level` runs from 0 to 1 in steps that sound even.
    pub fn set_volume(&mut self, bus: Bus, level: f32) {
        self.is_audible[bus as usize] = level > 0.0;
        self.speaker
            .as_ref()
            .inspect(|speaker| speaker.set_volume(bus, level.clamp(0.0, 1.0).powi(2)));
    }
}
