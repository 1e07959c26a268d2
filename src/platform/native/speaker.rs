//! The mixer, played through the sound device.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::device::Device;
use super::mixer::Mixer;
use crate::platform::{Bus, Playing, SAMPLE_RATE};

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// Mono samples at [`SAMPLE_RATE`].
pub struct Clip(Arc<[f32]>);

impl Clip {
    pub fn new(samples: &[f32]) -> Self {
        Self(samples.into())
    }
}

pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    _alive: mpsc::Sender<()>,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    pub fn open() -> Option<Self> {
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let (source, (alive, is_alive)) = (Arc::clone(&mixer), mpsc::channel());
        let (opened, has_opened) = mpsc::channel();
        std::thread::spawn(move || {
            let open = || {
                lock(&source).drop_effects();
                let source = Arc::clone(&source);
                Device::open(move |frames, rate| lock(&source).fill(frames, rate))
            };
            let Some(device) = open() else { return };
            _ = opened.send(());
            let waits = std::iter::repeat_with(|| is_alive.recv_timeout(CHECK_INTERVAL));
            keep_open(
                device,
                open,
                Device::is_gone,
                waits.take_while(|it| *it == Err(RecvTimeoutError::Timeout)),
            );
        });
        has_opened.recv().ok().map(|()| Self { mixer, _alive: alive })
    }

    pub fn play(&self, voice: u32, clip: &Clip, how: Playing) {
        lock(&self.mixer).play(voice, Arc::clone(&clip.0), how);
    }

    pub fn stop(&self, voice: u32) {
        lock(&self.mixer).stop(voice);
    }

    pub fn queue_music(&self, frames: &[[f32; 2]]) {
        lock(&self.mixer).music.frames.extend(frames);
    }

    pub fn queued_seconds(&self) -> f32 {
        lock(&self.mixer).music.frames.len() as f32 / SAMPLE_RATE as f32
    }

    pub fn duck_music(&self, seconds: f32) {
        lock(&self.mixer).music.ducked_seconds = seconds;
    }

    pub fn set_volume(&self, bus: Bus, volume: f32) {
        lock(&self.mixer).volumes[bus as usize] = volume;
    }
}

/// After each of `waits`, opens the device again if it is missing or has been unplugged.
fn keep_open<D>(
    first: D,
    mut open: impl FnMut() -> Option<D>,
    is_gone: impl Fn(&D) -> bool,
    waits: impl Iterator,
) {
    let mut device = Some(first);
    for _ in waits {
        device = device.filter(|it| !is_gone(it)).or_else(&mut open);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_goes_on_with_the_next_device_that_works() {
        // Whether each is gone by the next check.
        let mut devices = [None, Some(false), Some(true)].into_iter();
        keep_open(true, || devices.next().flatten(), |is_gone| *is_gone, 0..10);
        assert_eq!(devices.len(), 1);
    }
}
