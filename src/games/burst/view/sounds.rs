//! Charge, throw, bounce and burst, and the music that follows a match.

use crate::games::burst::rules::components::{Cube, Tally, Thrower};
use crate::games::burst::rules::{Burst, Event};
use crate::games::throwing::ThrowSounds;
use crate::sim::math::FxVec;
use crate::sim::{Seat, World};
use crate::stage::audio::{Audio, Clip, Fanfare, Instrument, Playing, Synth, Tone, pan, pieces};
use crate::stage::camera::Camera;
use crate::stage::motion::to_vec3;

/// With this few cubes left, the music thickens.
const LAST_CUBES: u32 = 5;

pub struct Sounds {
    pub throwing: ThrowSounds,
    bounce: Clip,
    burst: Clip,
    block: Clip,
    landing: Clip,
    question: Clip,
    rebuild: Clip,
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
        let tune = |instrument, notes| Synth::default().tune(instrument, notes, 0.06, 0.3);
        Self {
            throwing: ThrowSounds::new(),
            bounce: Synth::default()
                .sine(Tone::new(260.0, 0.14, 0.7).gliding_to(110.0))
                .noise(Tone::new(1200.0, 0.03, 0.3))
                .clip(),
            burst: burst.in_room().clip(),
            block: Synth::default()
                .sine(Tone::new(570.0, 0.07, 0.6).gliding_to(400.0))
                .tune(Instrument::Woodblock, "c", 0.1, 0.4)
                .clip(),
            landing: tune(Instrument::Kick, "C").noise(Tone::new(500.0, 0.08, 0.5)).clip(),
            question: tune(Instrument::Vibraphone, "e2a3").clip(),
            rebuild: tune(Instrument::Marimba, "DAd^fa").in_room().clip(),
        }
    }

    /// It thickens in the last of several arenas, and for the last cubes of any.
    pub fn follow(audio: &mut Audio, rules: &Burst, world: &World) {
        let cleared = Tally::of(world).map_or(0, |tally| tally.cleared);
        let is_last = cleared > 0 && rules.arenas == cleared.checked_add(1);
        let has_begun = !world.all(|it: &Thrower| it.score == 0);
        let is_nearly_clear = has_begun && (1..=LAST_CUBES).contains(&world.count::<Cube>());
        audio.play_music(&pieces::BURST, is_last || is_nearly_clear);
    }

    /// As heard from `ear`. `is_ours` tells the seats that this screen follows.
    pub fn play(
        &self,
        audio: &mut Audio,
        event: &Event,
        world: &World,
        ear: Option<&Camera>,
        is_ours: impl Fn(Seat) -> bool,
    ) {
        let plain =
            |gain: f32, pitch: f32| Playing { gain: gain.min(1.0), pitch, ..Playing::default() };
        let from = |at: FxVec, gain, pitch: f32| {
            let at = to_vec3(at);
            // The pitch varies with the position, so that repeats do not sound alike.
            Playing {
                pan: ear.map_or(0.0, |ear| pan(ear, at)),
                ..plain(gain, pitch + (at.x * 7.0).sin() * 0.08)
            }
        };
        let (clip, how) = match *event {
            Event::Thrown { speed, .. } => return self.throwing.throw(audio, speed.to_num()),
            Event::Bounced { at, speed } => {
                (&self.bounce, from(at, speed.to_num::<f32>() / 16.0, 1.0))
            }
            Event::Blocked { at } => (&self.block, from(at, 1.0, 1.0)),
            Event::CubeLanded { at } => (&self.landing, from(at, 0.8, 1.3)),
            Event::Burst { at, .. } => (&self.burst, from(at, 1.0, 1.0)),
            Event::ResetAsked { .. } => (&self.question, plain(0.7, 1.0)),
            Event::Reset => (&self.rebuild, plain(1.0, 1.0)),
            Event::Cleared => {
                let is_taken = Tally::of(world).and_then(|it| it.taker).is_none_or(is_ours);
                return audio.fanfare(if is_taken { Fanfare::Round } else { Fanfare::Loss });
            }
        };
        audio.play(clip, how);
    }
}
