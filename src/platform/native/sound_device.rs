//! Sound on Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};

/// Plays until it is dropped.
pub struct Device {
    _stream: Stream,
    has_failed: Arc<AtomicBool>,
}

impl Device {
    pub fn open(mut fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static) -> Option<Self> {
        let output = cpal::default_host().default_output_device()?;
        // On macOS, asking for another rate would change it for every program.
        let sample_rate = output.default_output_config().ok()?.sample_rate();
        let config = StreamConfig { channels: 2, sample_rate, buffer_size: BufferSize::Default };
        let write = move |samples: &mut [f32], _: &_| fill(samples.as_chunks_mut().0, sample_rate);
        let has_failed = Arc::new(AtomicBool::new(false));
        let failure = Arc::clone(&has_failed);
        let fail = move |error: cpal::Error| {
            let plays_on = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
            failure.fetch_or(!plays_on.contains(&error.kind()), Ordering::Relaxed);
        };
        let stream = output.build_output_stream(config, write, fail, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, has_failed })
    }

    pub fn is_gone(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}
