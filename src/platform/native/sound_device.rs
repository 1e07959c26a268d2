//! Sound on Windows and macOS.

use tinyaudio::{OutputDevice, OutputDeviceParameters, run_output_device};

use crate::platform::SAMPLE_RATE;

/// Plays until it is dropped.
pub struct Device {
    _output: OutputDevice,
}

impl Device {
    pub fn open(mut fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Option<Self> {
        let parameters = OutputDeviceParameters {
            sample_rate: SAMPLE_RATE as usize,
            channels_count: 2,
            channel_sample_count: 1024,
        };
        let output = run_output_device(parameters, move |samples| fill(samples.as_chunks_mut().0));
        output.ok().map(|output| Self { _output: output })
    }
}
