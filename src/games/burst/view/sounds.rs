//! Charge, throw, bounce and burst.

use crate::games::burst::rules::Event;
use crate::games::throwing::ThrowSounds;
use crate::sim::math::FxVec;
use crate::stage::audio::{Audio, Clip, Playing, Synth, Tone};

pub struct Sounds {
    pub throwing: ThrowSounds,
    bounce: Clip,
    burst: Clip,
    chime: Clip,
}

impl Sounds {
    pub fn new() -> Self {
        let burst = Synth::default()
            .sine(Tone::new(190.0, 0.25, 0.7).gliding_to(50.0))
            .noise(Tone::new(3200.0, 0.3, 0.55).gliding_to(500.0));
        let rattle = [(0.05, 1250.0), (0.1, 930.0), (0.16, 1480.0), (0.23, 1100.0)];
        let burst = rattle.into_iter().fold(burst, |sound, (start, hertz)| {
            sound.sine(Tone::new(hertz, 0.07, 0.16).after(start))
        });
        let notes = [(0.0, 523.3), (0.07, 659.3), (0.14, 784.0)].into_iter();
        Self {
            throwing: ThrowSounds::new(),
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
            Event::Thrown { speed, .. } => return self.throwing.throw(audio, speed.to_num()),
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
