//! A sound for each event, and the music that follows a battle.

use super::orbit::Orbit;
use super::space::Footing;
use crate::games::walker::rules::Event;
use crate::games::walker::rules::actions::{Action, Effect};
use crate::games::walker::rules::board::Board;
use crate::games::walker::rules::cast::{Class, Item};
use crate::games::walker::rules::components::Team;
use crate::stage::audio::Instrument::{
    Bass, ElectricPiano, Guitar, Harp, Marimba, MusicBox, Vibraphone,
};
use crate::stage::audio::{Audio, Clip, Fanfare, Playing, Synth, Tone, pieces};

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
    death: Clip,
    crack: Clip,
    miss: Clip,
    conjure: Clip,
    purchase: Clip,
    warning: Clip,
    point: Clip,
}

/// Whether a team is down to one unit of several, or to a third of its health.
pub fn is_tense(board: &Board) -> bool {
    Team::ALL.into_iter().any(|team| {
        let all = || board.pieces.iter().filter(|it| it.unit.team == team);
        let health: u32 = all().map(|it| u32::from(it.stats.hp)).sum();
        let full: u32 = all().map(|it| u32::from(it.stats.max_hp)).sum();
        health > 0 && (3 * health <= full || (all().count() > 1 && board.team(team).count() == 1))
    })
}

/// From where the event's tile is on the screen.
fn pan(event: &Event, board: &Board, orbit: &Orbit) -> f32 {
    let tile = match *event {
        Event::Hopped { to: tile, .. } | Event::Scored { tile, .. } => tile,
        Event::Launched { deed, .. } | Event::Landed { deed } => deed.target,
        Event::PickedUp { unit, .. }
        | Event::Bought { unit, .. }
        | Event::FellShort { unit, .. }
        | Event::Announced { unit }
        | Event::Arrived { unit }
        | Event::Blocked { unit } => board.piece(unit).tile,
        Event::TurnBegan(_) | Event::Undone | Event::Refused { .. } | Event::Ended(_) => {
            return 0.0;
        }
    };
    let (x, area) = (orbit.project(Footing::ground(board.grid, tile).point).x, orbit.camera.area);
    if area.w > 0.0 { (2.0 * (x - area.center().x) / area.w).clamp(-0.8, 0.8) } else { 0.0 }
}

impl Sounds {
    pub fn new() -> Self {
        let glide = |from, to, length, gain| Tone::new(from, length, gain).gliding_to(to);
        let tune = |instrument, notes, step| Synth::default().tune(instrument, notes, step, 0.3);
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
            heal: tune(Harp, "cegc'2", 0.07).in_room().clip(),
            pickup: tune(MusicBox, "be'", 0.06).clip(),
            turn: tune(Vibraphone, "Ae2", 0.1).clip(),
            refusal: tune(Bass, "ge", 0.08).clip(),
            death: tune(Guitar, "z e c A E3", 0.08)
                .sine(glide(500.0, 60.0, 0.6, 0.4))
                .in_room()
                .clip(),
            crack: both(glide(330.0, 140.0, 0.1, 0.5), glide(2800.0, 700.0, 0.28, 0.7)),
            miss: both(glide(420.0, 300.0, 0.05, 0.12), glide(1400.0, 500.0, 0.14, 0.3)),
            conjure: tune(Vibraphone, "D^F^Ad2", 0.06).in_room().clip(),
            purchase: tune(MusicBox, "gc'e'", 0.05).noise(glide(5000.0, 4000.0, 0.06, 0.3)).clip(),
            warning: tune(ElectricPiano, "E_E", 0.08).clip(),
            point: tune(Marimba, "cgc'", 0.07).in_room().clip(),
        }
    }

    pub fn follow(audio: &mut Audio, is_tense: bool) {
        audio.play_music(&pieces::WALKER, is_tense);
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

    pub fn play(
        &self,
        audio: &mut Audio,
        event: &Event,
        board: &Board,
        orbit: &Orbit,
        is_defeat: bool,
    ) {
        let placed = Playing { pan: pan(event, board, orbit), ..Playing::default() };
        let fall = |audio: &mut Audio, unit| {
            if !board.piece(unit).is_standing() {
                audio.play(&self.death, placed);
            }
        };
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
                (Action::Create(_), _) => (&self.conjure, 1.0),
            },
            Event::Landed { deed } => match deed.effect {
                Effect::Damage { unit, .. } => {
                    fall(audio, unit);
                    (&self.hit, 1.0)
                }
                Effect::Raid { .. } => (&self.hit, 1.3),
                Effect::Break => (&self.crack, 1.0),
                Effect::Nothing => (&self.miss, 1.0),
                Effect::Heal { .. } | Effect::Push { .. } | Effect::Create => return,
            },
            Event::PickedUp { item: Item::Coin, .. } => (&self.pickup, 1.0),
            Event::PickedUp { .. } => (&self.pickup, 0.75),
            Event::Bought { .. } => (&self.purchase, 1.0),
            Event::TurnBegan(team) => (&self.turn, 1.0 - 0.25 * f32::from(team as u8)),
            Event::Announced { .. } => (&self.warning, 1.0),
            Event::Arrived { .. } => (&self.flip, 0.6),
            Event::Blocked { unit } => {
                fall(audio, unit);
                (&self.hit, 0.7)
            }
            Event::Scored { team, .. } => (&self.point, 1.0 - 0.25 * f32::from(team as u8)),
            Event::Undone => (&self.flip, 1.6),
            Event::Ended(ending) if is_defeat || ending.winner().is_none() => {
                return audio.fanfare(Fanfare::Loss);
            }
            Event::Ended(_) => return audio.fanfare(Fanfare::Win),
            Event::FellShort { .. } => (&self.miss, 0.6),
            Event::Refused { .. } => return,
        };
        audio.play(clip, Playing { pitch, ..placed });
    }
}
