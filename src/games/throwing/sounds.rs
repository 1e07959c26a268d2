//! The rising note of a charge, and the rush of a throw.

use crate::sim::{MAX_SEATS, Seat};
use crate::stage::audio::{Audio, Clip, Playing, Synth, Tone, Voice};

pub struct ThrowSounds {
    charge: Clip,
    throw: Clip,
    charging: [Option<Voice>; MAX_SEATS],
}

impl ThrowSounds {
    pub fn new() -> Self {
        // It rises for as long as a full charge takes, and rings at the top.
        let rise = |hertz: f32, gain| {
            Tone::new(hertz, 0.98, gain).gliding_to(hertz * 3.0).swelling_for(0.85)
        };
        let charge = Synth::default().sine(rise(170.0, 0.2)).sine(rise(342.0, 0.07));
        Self {
            charge: charge.sine(Tone::new(1046.5, 0.3, 0.2).after(0.9)).clip(),
            throw: Synth::default()
                .noise(Tone::new(1900.0, 0.3, 0.9).gliding_to(350.0).swelling_for(0.04))
                .clip(),
            charging: Default::default(),
        }
    }

    pub fn follow_charge(&mut self, audio: &mut Audio, seat: Seat, charge_ticks: u8) {
        let voice = &mut self.charging[seat.index()];
        if charge_ticks == 0 {
            *voice = None;
        } else if voice.is_none() {
            *voice = Some(audio.start(&self.charge, Playing::default()));
        }
    }

    pub fn throw(&self, audio: &mut Audio, speed: f32) {
        let (gain, pitch) = ((speed / 28.0).min(1.0), 0.6 + speed / 50.0);
        audio.play(&self.throw, Playing { gain, pitch, ..Playing::default() });
    }
}
