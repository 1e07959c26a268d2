//! The mixer, played through the sound device.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::device::Device;
use super::mixer::Mixer;
use crate::platform::{Bus, Playing};

/// Mono samples at [`crate::platform::SAMPLE_RATE`].
pub struct Clip(Arc<[f32]>);

impl Clip {
    pub fn new(samples: &[f32]) -> Self {
        Self(samples.into())
    }
}

pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    _device: Device,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    pub fn open() -> Option<Self> {
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let source = Arc::clone(&mixer);
        let device = Device::open(move |frames, rate| lock(&source).fill(frames, rate))?;
        Some(Self { mixer, _device: device })
    }

    pub fn play(&self, voice: u32, clip: &Clip, how: Playing) {
        lock(&self.mixer).play(voice, Arc::clone(&clip.0), how);
    }

    pub fn stop(&self, voice: u32) {
        lock(&self.mixer).stop(voice);
    }

    pub fn set_volume(&self, bus: Bus, volume: f32) {
        lock(&self.mixer).volumes[bus as usize] = volume;
    }
}
