//! A sound for each event.

use crate::games::walker::rules::Event;
use crate::games::walker::rules::actions::{Action, Effect};
use crate::games::walker::rules::cast::{Class, Item};
use crate::stage::audio::{Audio, Clip, Playing, Synth, Tone};

pub struct Sounds {
    hop: Clip,
    flip: Clip,
    beam: Clip,
    arrow: Clip,
    melee: Clip,
    hit: Clip,
    push: Clip,
    heal: Clip,
    pickup: Clip,
    turn: Clip,
    refusal: Clip,
    victory: Clip,
    defeat: Clip,
}

/// Bell-like notes, `beat` seconds apart. The last rings on.
fn tune(notes: &[f32], beat: f32) -> Clip {
    let notes = notes.iter().enumerate().map(|(index, &hertz)| {
        (index as f32 * beat, hertz, beat * if index + 1 == notes.len() { 5.0 } else { 2.2 })
    });
    let ring = |sound: Synth, (start, hertz, length): (f32, f32, f32)| {
        sound
            .sine(Tone::new(hertz, length, 0.3).after(start))
            .sine(Tone::new(hertz * 2.0, length / 2.0, 0.08).after(start))
    };
    notes.fold(Synth::default(), ring).clip()
}

impl Sounds {
    pub fn new() -> Self {
        let glide = |from, to, length, gain| Tone::new(from, length, gain).gliding_to(to);
        let both = |tone, hiss| Synth::default().sine(tone).noise(hiss).clip();
        Self {
            hop: both(glide(300.0, 520.0, 0.08, 0.25), glide(900.0, 600.0, 0.03, 0.1)),
            flip: both(
                glide(260.0, 900.0, 0.24, 0.28),
                glide(500.0, 2400.0, 0.24, 0.25).swelling_for(0.1),
            ),
            beam: both(glide(1500.0, 240.0, 0.42, 0.35), glide(4000.0, 900.0, 0.35, 0.2)),
            arrow: both(glide(210.0, 150.0, 0.14, 0.4), glide(3600.0, 1300.0, 0.25, 0.4)),
            melee: both(
                glide(120.0, 70.0, 0.15, 0.3),
                glide(700.0, 3000.0, 0.16, 0.8).swelling_for(0.05),
            ),
            hit: both(glide(190.0, 55.0, 0.22, 0.7), glide(1500.0, 400.0, 0.14, 0.5)),
            push: both(
                glide(80.0, 62.0, 0.35, 0.5),
                glide(260.0, 380.0, 0.38, 0.9).swelling_for(0.06),
            ),
            heal: tune(&[523.3, 659.3, 784.0, 1046.5], 0.07),
            pickup: tune(&[987.8, 1318.5], 0.06),
            turn: tune(&[440.0, 659.3], 0.1),
            refusal: tune(&[196.0, 164.8], 0.06),
            victory: tune(&[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5], 0.14),
            defeat: tune(&[392.0, 370.0, 349.2, 261.6], 0.28),
        }
    }

    pub fn refuse(&self, audio: &mut Audio) {
        audio.play(&self.refusal, Playing::default());
    }

    /// Each is a step higher than the one before.
    pub fn medal(&self, audio: &mut Audio, index: usize) {
        audio.play(
            &self.pickup,
            Playing { pitch: [1.0, 1.26, 1.5][index % 3], ..Playing::default() },
        );
    }

    pub fn play(&self, audio: &mut Audio, event: &Event, is_defeat: bool) {
        let (clip, pitch) = match *event {
            Event::Hopped { is_over_edge: true, .. } => (&self.flip, 1.0),
            Event::Hopped { to, .. } => (&self.hop, 0.9 + f32::from(to.0 % 5) * 0.05),
            Event::Launched { class, deed } => match (deed.action, class) {
                (Action::Attack(_), Class::Wizard) => (&self.beam, 1.0),
                (Action::Attack(_), Class::Dragon) => (&self.push, 1.5),
                (Action::Attack(_), Class::Rogue) => (&self.arrow, 1.0),
                (Action::Attack(_), _) => (&self.melee, 1.0),
                (Action::Push(_), _) => (&self.push, 1.0),
                (Action::Heal(_), _) => (&self.heal, 1.0),
                (Action::Create(_), _) => (&self.heal, 0.6),
            },
            Event::Landed { deed } => match deed.effect {
                Effect::Damage { .. } | Effect::Raid { .. } => (&self.hit, 1.0),
                Effect::Break => (&self.hit, 1.7),
                _ => return,
            },
            Event::PickedUp { item: Item::Coin, .. } => (&self.pickup, 1.0),
            Event::PickedUp { .. } | Event::Bought { .. } => (&self.pickup, 0.75),
            Event::TurnBegan(team) => (&self.turn, 1.0 - 0.25 * f32::from(team as u8)),
            Event::Announced { .. } => (&self.refusal, 1.5),
            Event::Arrived { .. } => (&self.flip, 0.6),
            Event::Blocked { .. } => (&self.hit, 0.7),
            Event::Scored { team, .. } => (&self.heal, 1.5 - 0.4 * f32::from(team as u8)),
            Event::Undone => (&self.flip, 1.6),
            Event::Ended(ending) if is_defeat || ending.winner().is_none() => (&self.defeat, 1.0),
            Event::Ended(_) => (&self.victory, 1.0),
            Event::Refused { .. } | Event::FellShort { .. } => return,
        };
        audio.play(clip, Playing { pitch, ..Playing::default() });
    }
}
