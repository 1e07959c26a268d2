//! A small room: a feedback delay network of four lines, after two all-pass filters.

/// In samples, and primes, so that their echoes do not line up.
const LINES: [usize; 4] = [1123, 1481, 1867, 2311];
const DIFFUSERS: [usize; 2] = [223, 557];
const FEEDBACK: f32 = 0.74;
const BRIGHTNESS: f32 = 0.45;
const WET: f32 = 0.2;

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

pub struct Reverb {
    lines: [Delay; 4],
    diffusers: [Delay; 2],
    dulled: [f32; 4],
    rumble: f32,
}

impl Default for Reverb {
    fn default() -> Self {
        let (lines, diffusers) = (LINES.map(Delay::new), DIFFUSERS.map(Delay::new));
        Self { lines, diffusers, dulled: [0.0; 4], rumble: 0.0 }
    }
}

impl Reverb {
    /// What the room adds, on the left and on the right.
    pub fn echo(&mut self, sample: f32) -> [f32; 2] {
        // The bass stays dry, or it would boom. The offset keeps silence from slow denormals.
        self.rumble += 0.03 * (sample + 1e-9 - self.rumble);
        let mut input = sample - self.rumble;
        for diffuser in &mut self.diffusers {
            let delayed = diffuser.oldest();
            let fed = input + 0.6 * delayed;
            diffuser.push(fed);
            input = delayed - 0.6 * fed;
        }
        for (dulled, line) in self.dulled.iter_mut().zip(&self.lines) {
            *dulled += BRIGHTNESS * (line.oldest() - *dulled);
        }
        let [a, b, c, d] = self.dulled;
        let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (line, mixed) in self.lines.iter_mut().zip(mixed) {
            line.push(input + 0.5 * FEEDBACK * mixed);
        }
        [WET * (a + d), WET * (b - c)]
    }
}
