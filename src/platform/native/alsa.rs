//! Sound on Linux. ALSA is opened at run time, so that building needs no -dev package and a
//! machine without it still plays.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, TryRecvError};
use std::thread::JoinHandle;

use libloading::Library;

use crate::platform::SAMPLE_RATE;

const FRAMES_PER_WRITE: usize = 256;
const LATENCY_MICROSECONDS: c_uint = 40_000;
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn()) -> c_int;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Pcm) -> c_int;

/// Plays until it is dropped.
pub struct Device {
    _alive: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

impl Device {
    pub fn open(mut fill: impl FnMut(&mut [[f32; 2]], u32) + Send + 'static) -> Option<Self> {
        let (alive, is_alive) = mpsc::channel();
        let (opened, has_opened) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let Some(output) = Output::open() else { return };
            _ = opened.send(());
            let mut frames = [[0.0; 2]; FRAMES_PER_WRITE];
            while is_alive.try_recv() != Err(TryRecvError::Disconnected) && output.write(&frames) {
                fill(&mut frames, SAMPLE_RATE);
            }
        });
        has_opened.recv().ok().map(|()| Self { _alive: alive, thread })
    }

    pub fn is_gone(&self) -> bool {
        self.thread.is_finished()
    }
}

struct Output {
    pcm: Pcm,
    write: Write,
    recover: Recover,
    close: Close,
}

impl Output {
    fn open() -> Option<Self> {
        // ALSA's own handler prints a dozen lines where there is no sound card.
        extern "C" fn stay_quiet() {}
        // SAFETY: the types above are ALSA's signatures, the library is never unloaded, and a C
        // callback may ignore its arguments.
        unsafe {
            let alsa = ManuallyDrop::new(Library::new("libasound.so.2").ok()?);
            alsa.get::<SetErrorHandler>(b"snd_lib_error_set_handler").ok()?(stay_quiet);
            let open = alsa.get::<Open>(b"snd_pcm_open").ok()?;
            let set_params = alsa.get::<SetParams>(b"snd_pcm_set_params").ok()?;
            let write = *alsa.get::<Write>(b"snd_pcm_writei").ok()?;
            let recover = *alsa.get::<Recover>(b"snd_pcm_recover").ok()?;
            let mut pcm = std::ptr::null_mut();
            let close = *alsa.get::<Close>(b"snd_pcm_close").ok()?;
            let is_open = open(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) >= 0;
            let (format, access) = (FORMAT_S16_LE, ACCESS_RW_INTERLEAVED);
            is_open.then(|| Self { pcm, write, recover, close }).filter(|_| {
                set_params(pcm, format, access, 2, SAMPLE_RATE, 1, LATENCY_MICROSECONDS) >= 0
            })
        }
    }

    /// Blocks until there is room. Returns false once the device is gone.
    fn write(&self, frames: &[[f32; 2]; FRAMES_PER_WRITE]) -> bool {
        let samples = frames.map(|frame| frame.map(|sample| ((sample * 32767.0) as i16).to_le()));
        // SAFETY: `pcm` is open, and `samples` holds that many stereo frames.
        unsafe {
            let written =
                (self.write)(self.pcm, samples.as_ptr().cast(), FRAMES_PER_WRITE as c_ulong);
            written >= 0 || (self.recover)(self.pcm, written as c_int, 1) >= 0
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}
