//! Knocks, whose loudness follows the impact and whose pitch the material and the mass.

use std::rc::Rc;

use super::debris::force;
use super::things::{to_f32, to_vec3};
use crate::games::throwing::ThrowSounds;
use crate::games::topple::rules::components::{Phase, Referee, Thrower};
use crate::games::topple::rules::kinds::{Kind, UNIT_MASS};
use crate::games::topple::rules::level::Mode;
use crate::games::topple::rules::siege::{LAST_MINUTE, ROUNDS_TO_WIN};
use crate::games::topple::rules::{Event, Topple};
use crate::physics::{Real, Vector};
use crate::sim::World;
use crate::stage::audio::{Audio, Clip, Instrument, Playing, Synth, Tone, pan, pieces};
use crate::stage::camera::Camera;

thread_local! {
    /// Made once, so that a restart does not wait for them.
    static CLIPS: Rc<Clips> = Rc::new(Clips::new());
}

struct Clips {
    thud: Clip,
    wood: Clip,
    stone: Clip,
    clink: Clip,
    shatter: Clip,
    blast: Clip,
    gem: Clip,
    penalty: Clip,
    puff: Clip,
    round: Clip,
}

/// Something struck: the click of the blow, and its partials as (hertz, seconds, gain).
fn struck(click: Tone, partials: &[(f32, f32, f32)]) -> Clip {
    let tones = partials.iter().map(|&(hertz, length, gain)| Tone::new(hertz, length, gain));
    tones.fold(Synth::default().noise(click), Synth::sine).clip()
}

fn run(sound: Synth, notes: &[f32], step: f32, [length, gain]: [f32; 2]) -> Clip {
    let starts = std::iter::successors(Some(0.0), |start| Some(start + step));
    let tones =
        notes.iter().zip(starts).map(|(&it, start)| Tone::new(it, length, gain).after(start));
    tones.fold(sound, Synth::sine).clip()
}

impl Clips {
    fn new() -> Self {
        let noise = |tone| Synth::default().noise(tone);
        let boom = noise(Tone::new(900.0, 0.9, 0.9).gliding_to(70.0));
        Self {
            thud: struck(Tone::new(420.0, 0.09, 0.6), &[(105.0, 0.18, 0.55)]),
            wood: struck(
                Tone::new(1900.0, 0.03, 0.3),
                &[(310.0, 0.13, 0.4), (740.0, 0.07, 0.22), (1290.0, 0.04, 0.12)],
            ),
            stone: struck(
                Tone::new(1100.0, 0.14, 0.6),
                &[(150.0, 0.2, 0.45), (2150.0, 0.025, 0.15)],
            ),
            clink: struck(
                Tone::new(5000.0, 0.015, 0.15),
                &[(1860.0, 0.22, 0.25), (4380.0, 0.1, 0.12)],
            ),
            shatter: run(
                noise(Tone::new(5200.0, 0.35, 0.3)),
                &[3520.0, 2790.0, 4430.0, 3140.0, 5270.0],
                0.045,
                [0.16, 0.12],
            ),
            blast: boom.sine(Tone::new(120.0, 0.7, 0.6).gliding_to(32.0)).in_room().clip(),
            gem: Synth::default().tune(Instrument::MusicBox, "gd'g'", 0.05, 0.22).in_room().clip(),
            penalty: noise(Tone::new(550.0, 0.25, 0.6))
                .tune(Instrument::ElectricPiano, "^F C3", 0.12, 0.4)
                .clip(),
            puff: noise(Tone::new(1500.0, 0.16, 0.4).gliding_to(500.0).swelling_for(0.03)).clip(),
            round: Synth::default().tune(Instrument::Marimba, "GGc2", 0.12, 0.35).in_room().clip(),
        }
    }
}

/// A heavier thing rings lower, and a harder knock a little higher.
fn knock(speed: Real, mass: u32) -> (f32, f32) {
    let (force, weight) = (force(speed, mass), mass as f32 / UNIT_MASS as f32);
    (0.08 + 0.82 * force, weight.powf(-0.2).clamp(0.5, 1.8) * (0.92 + 0.2 * force))
}

pub struct Sounds {
    pub throwing: ThrowSounds,
    clips: Rc<Clips>,
    /// The gems that have fallen since the last throw. Each rings a tone higher.
    gems: u8,
}

impl Sounds {
    pub fn new() -> Self {
        Self { throwing: ThrowSounds::new(), clips: CLIPS.with(Rc::clone), gems: 0 }
    }

    /// It thickens for a puzzle's last throw, and a siege's match point or last minute.
    pub fn follow(audio: &mut Audio, rules: &Topple, world: &World) {
        let referee = Referee::of(world);
        let is_late = match rules.mode {
            Mode::Puzzle => {
                referee.throws > 0
                    && referee.throws >= u16::from(rules.level.throws).saturating_sub(1)
            }
            Mode::Siege => {
                referee.ticks >= LAST_MINUTE
                    || !world.all(|it: &Thrower| it.rounds < ROUNDS_TO_WIN - 1)
            }
        };
        audio.play_music(&pieces::TOPPLE, is_late && referee.phase == Phase::Throwing);
    }

    /// As heard from `ear`. `rate` is under 1 in slow motion.
    pub fn play(&mut self, audio: &mut Audio, event: &Event, ear: &Camera, rate: f32) {
        let clips = &*self.clips;
        let (clip, at, (gain, pitch)): (_, Vector, _) = match *event {
            Event::Thrown { speed, .. } => {
                self.gems = 0;
                return self.throwing.throw(audio, to_f32(speed));
            }
            Event::Knock { at, speed, mass, kind, is_on_ground } => {
                let clip = match kind {
                    None => &clips.thud,
                    Some(Kind::Stone) => &clips.stone,
                    Some(Kind::Glass | Kind::Gem) => &clips.clink,
                    Some(_) if is_on_ground && force(speed, mass) > 0.6 => &clips.thud,
                    Some(_) => &clips.wood,
                };
                (clip, at, knock(speed, mass))
            }
            Event::Shattered { at, .. } => (&clips.shatter, at, (1.0, 1.0)),
            Event::Exploded { at } => (&clips.blast, at, (0.9, 1.0)),
            Event::GemDown { at, .. } => {
                self.gems = (self.gems + 1).min(7);
                (&clips.gem, at, (1.0, (f32::from(self.gems - 1) / 6.0).exp2()))
            }
            Event::PenaltyDown { at } => (&clips.penalty, at, (1.0, 1.0)),
            Event::BallGone { at } => (&clips.puff, at, (0.4, 1.0)),
            Event::RoundBegan => return audio.play(&clips.round, Playing::default()),
            Event::Decided(_) => return,
        };
        audio.play(clip, Playing { gain, pitch: pitch * rate, pan: pan(ear, to_vec3(at)) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::real;

    #[test]
    fn a_faster_knock_is_louder_and_a_heavier_one_is_also_lower() {
        let [soft, fast] = [real!(2), real!(9)].map(|speed| knock(speed, UNIT_MASS));
        let heavy = knock(real!(2), 16 * UNIT_MASS);
        assert!(fast.0 > 2.0 * soft.0 && heavy.0 > 2.0 * soft.0 && heavy.1 < 0.7 * soft.1);
    }
}
