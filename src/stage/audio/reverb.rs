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
    low_passed: [f32; 4],
    bass: f32,
}

impl Default for Reverb {
    fn default() -> Self {
        let (lines, diffusers) = (LINES.map(Delay::new), DIFFUSERS.map(Delay::new));
        Self { lines, diffusers, low_passed: [0.0; 4], bass: 0.0 }
    }
}

impl Reverb {
    /// The wet signal for one sample, left and right.
    pub fn process(&mut self, sample: f32) -> [f32; 2] {
        // The bass stays dry, or it would boom. The offset avoids denormals, which are slow.
        self.bass += 0.03 * (sample + 1e-9 - self.bass);
        let mut input = sample - self.bass;
        for diffuser in &mut self.diffusers {
            let delayed = diffuser.oldest();
            let fed = input + 0.6 * delayed;
            diffuser.push(fed);
            input = delayed - 0.6 * fed;
        }
        for (low_passed, line) in self.low_passed.iter_mut().zip(&self.lines) {
            *low_passed += BRIGHTNESS * (line.oldest() - *low_passed);
        }
        let [a, b, c, d] = self.low_passed;
        let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (line, mixed) in self.lines.iter_mut().zip(mixed) {
            line.push(input + 0.5 * FEEDBACK * mixed);
        }
        [WET * (a + d), WET * (b - c)]
    }
}
