//! Playing sounds. Without a sound device everything here quietly does nothing.

mod synth;

use std::rc::{Rc, Weak};

pub use self::synth::{Synth, Tone};
use crate::platform::{self, Speaker};
pub use crate::platform::{Bus, Clip, Playing};

pub struct Audio {
    speaker: Option<Rc<Speaker>>,
    next_voice: u32,
    /// The last track that was started, and its name.
    music: (&'static str, Weak<Voice>),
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
        Self { speaker, next_voice: 0, music: Default::default() }
    }

    pub fn is_silent(&self) -> bool {
        self.speaker.is_none()
    }

    /// Plays a clip to its end.
    pub fn play(&mut self, clip: &Clip, how: Playing) {
        self.next_voice = self.next_voice.wrapping_add(1);
        self.speaker.as_ref().inspect(|speaker| speaker.play(self.next_voice, clip, how));
    }

    pub fn start(&mut self, clip: &Clip, how: Playing) -> Voice {
        self.play(clip, how);
        Voice { speaker: self.speaker.clone(), id: self.next_voice }
    }

    /// Loops a track until the last `Rc` of its voice is dropped.
    pub fn start_music(&mut self, name: &'static str, clip: &Clip) -> Rc<Voice> {
        let voice = Rc::new(self.start(clip, Playing { bus: Bus::Music, ..Playing::default() }));
        self.music = (name, Rc::downgrade(&voice));
        voice
    }

    /// The track, if it is still playing. A level's view takes it over from the one before.
    pub fn music(&self, name: &str) -> Option<Rc<Voice>> {
        self.music.1.upgrade().filter(|_| self.music.0 == name)
    }

    /// `level` runs from 0 to 1 in steps that sound even.
    pub fn set_volume(&self, bus: Bus, level: f32) {
        self.speaker
            .as_ref()
            .inspect(|speaker| speaker.set_volume(bus, level.clamp(0.0, 1.0).powi(2)));
    }
}
