//! Charge, throw, bounce and burst.

use crate::games::burst::rules::components::Thrower;
use crate::games::burst::rules::{Event, MAX_THROWERS};
use crate::sim::math::FxVec;
use crate::stage::audio::{Audio, Clip, Playing, Synth, Tone, Voice};

pub struct Sounds {
    charge: Clip,
    throw: Clip,
    bounce: Clip,
    burst: Clip,
    chime: Clip,
    charging: [Option<Voice>; MAX_THROWERS],
}

impl Sounds {
    pub fn new() -> Self {
        // It rises for as long as a full charge takes, and rings at the top.
        let rise = |hertz: f32, gain| {
            Tone::new(hertz, 0.98, gain).gliding_to(hertz * 3.0).swelling_for(0.85)
        };
        let charge = Synth::default().sine(rise(170.0, 0.2)).sine(rise(342.0, 0.07));
        let burst = Synth::default()
            .sine(Tone::new(190.0, 0.25, 0.7).gliding_to(50.0))
            .noise(Tone::new(3200.0, 0.3, 0.55).gliding_to(500.0));
        let rattle = [(0.05, 1250.0), (0.1, 930.0), (0.16, 1480.0), (0.23, 1100.0)];
        let burst = rattle.into_iter().fold(burst, |sound, (start, hertz)| {
            sound.sine(Tone::new(hertz, 0.07, 0.16).after(start))
        });
        let notes = [(0.0, 523.3), (0.07, 659.3), (0.14, 784.0)].into_iter();
        Self {
            charge: charge.sine(Tone::new(1046.5, 0.3, 0.2).after(0.9)).clip(),
            throw: Synth::default()
                .noise(Tone::new(1900.0, 0.3, 0.9).gliding_to(350.0).swelling_for(0.04))
                .clip(),
            bounce: Synth::default()
                .sine(Tone::new(260.0, 0.14, 0.7).gliding_to(110.0))
                .noise(Tone::new(1200.0, 0.03, 0.3))
                .clip(),
            burst: burst.clip(),
            chime: notes
                .fold(Synth::default(), |sound, (start, hertz)| {
                    sound.sine(Tone::new(hertz, 0.35, 0.25).after(start))
                })
                .clip(),
            charging: Default::default(),
        }
    }

    pub fn follow_charge(&mut self, audio: &mut Audio, thrower: &Thrower) {
        let voice = &mut self.charging[thrower.seat.index()];
        if thrower.charge_ticks == 0 {
            *voice = None;
        } else if voice.is_none() {
            *voice = Some(audio.start(&self.charge, Playing::default()));
        }
    }

    pub fn play(&self, audio: &mut Audio, event: &Event) {
        let plain =
            |gain: f32, pitch: f32| Playing { gain: gain.min(1.0), pitch, ..Playing::default() };
        let from = |at: FxVec, gain, pitch: f32| {
            let x = at.x.to_num::<f32>();
            // The pitch varies with the position, so that repeats do not sound alike.
            Playing {
                pan: (x / 12.0).clamp(-0.8, 0.8),
                ..plain(gain, pitch + (x * 7.0).sin() * 0.08)
            }
        };
        let (clip, how) = match *event {
            Event::Thrown { speed, .. } => (
                &self.throw,
                plain(speed.to_num::<f32>() / 28.0, 0.6 + speed.to_num::<f32>() / 50.0),
            ),
            Event::Bounced { at, speed } => {
                (&self.bounce, from(at, speed.to_num::<f32>() / 16.0, 1.0))
            }
            Event::Blocked { at } => (&self.bounce, from(at, 1.0, 2.2)),
            Event::CubeLanded { at } => (&self.bounce, from(at, 0.5, 0.62)),
            Event::Burst { at, .. } => (&self.burst, from(at, 1.0, 1.0)),
            Event::ResetAsked { .. } => (&self.chime, plain(0.5, 1.5)),
            Event::Cleared => (&self.chime, plain(1.0, 2.0)),
            Event::Reset => (&self.chime, plain(1.0, 1.0)),
        };
        audio.play(clip, how);
    }
}
