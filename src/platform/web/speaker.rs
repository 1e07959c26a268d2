//! The browser mixes on a thread of its own, so a slow frame never breaks the sound.

use wasm_bindgen::prelude::*;

use crate::platform::{Bus, Playing, SAMPLE_RATE};

#[wasm_bindgen(js_namespace = ["cubecadeHost", "sound"])]
extern "C" {
    #[wasm_bindgen(js_name = isAvailable)]
    fn is_available() -> bool;
    #[wasm_bindgen(js_name = makeClip)]
    fn make_clip(samples: &[f32], sample_rate: u32) -> JsValue;
    fn play(voice: u32, clip: &JsValue, gain: f32, pitch: f32, pan: f32);
    fn stop(voice: u32);
    #[wasm_bindgen(js_name = queueMusic)]
    fn queue_music(interleaved: &[f32], sample_rate: u32);
    #[wasm_bindgen(js_name = queuedSeconds)]
    fn queued_seconds() -> f32;
    #[wasm_bindgen(js_name = duckMusic)]
    fn duck_music(seconds: f32);
    #[wasm_bindgen(js_name = setVolume)]
    fn set_volume(bus: u8, volume: f32);
}

pub struct Clip(JsValue);

impl Clip {
    pub fn new(samples: &[f32]) -> Self {
        Self(make_clip(samples, SAMPLE_RATE))
    }
}

pub struct Speaker;

impl Speaker {
    pub fn open() -> Option<Self> {
        is_available().then_some(Self)
    }

    pub fn play(&self, voice: u32, clip: &Clip, how: Playing) {
        play(voice, &clip.0, how.gain, how.pitch, how.pan);
    }

    pub fn stop(&self, voice: u32) {
        stop(voice);
    }

    pub fn queue_music(&self, frames: &[[f32; 2]]) {
        queue_music(frames.as_flattened(), SAMPLE_RATE);
    }

    /// Infinite until the page may make sound.
    pub fn queued_seconds(&self) -> f32 {
        queued_seconds()
    }

    pub fn duck_music(&self, seconds: f32) {
        duck_music(seconds);
    }

    pub fn set_volume(&self, bus: Bus, volume: f32) {
        set_volume(bus as u8, volume);
    }
}
