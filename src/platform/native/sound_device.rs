//! Sound on Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};

/// Plays until it is dropped.
pub struct Device {
    _stream: Stream,
}

impl Device {
    pub fn open(mut fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static) -> Option<Self> {
        let output = cpal::default_host().default_output_device()?;
        // On macOS, asking for another rate would change it for every program.
        let sample_rate = output.default_output_config().ok()?.sample_rate();
        let config = StreamConfig { channels: 2, sample_rate, buffer_size: BufferSize::Default };
        let write = move |samples: &mut [f32], _: &_| fill(samples.as_chunks_mut().0, sample_rate);
        // If the device fails later, the game goes on in silence.
        let stream = output.build_output_stream(config, write, drop, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream })
    }
}
