//! White noise through a band-pass filter, for drums and effects.

pub struct FilteredNoise {
    rng: fastrand::Rng,
    /// The lower it is, the narrower the band.
    damping: f32,
    /// The two outputs of a state-variable filter.
    low: f32,
    band: f32,
}

impl FilteredNoise {
    pub fn new(seed: u64, damping: f32) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), damping, low: 0.0, band: 0.0 }
    }

    /// `centre` is the band's frequency in radians a sample. The filter is stable up to about 1.
    pub fn sample(&mut self, centre: f32) -> f32 {
        self.low += centre * self.band;
        self.band += centre * (self.rng.f32() * 2.0 - 1.0 - self.low - self.damping * self.band);
        self.band
    }
}
