//! The last throw of a puzzle, shown again in slow motion.

use std::ops::Range;

use super::things::{Look, Thing};
use crate::games::topple::rules::Event;
use crate::sim::{TICKS_PER_SECOND, World};

pub const RATE: f32 = 0.4;
/// It shows from just before the first knock, and for this long.
const LEAD_TICKS: usize = 10;
const SHOWN_TICKS: usize = 120;
/// A collapse is great if this many blocks have left their places.
const GREAT: usize = 12;

struct Tick {
    things: Vec<Thing>,
    events: Vec<Event>,
}

#[derive(Default)]
pub struct LookBack {
    ticks: Vec<Tick>,
    is_recording: bool,
    has_hit: bool,
    /// In ticks, while it plays.
    time: Option<f32>,
}

impl LookBack {
    pub fn record(&mut self, world: &World, events: impl Iterator<Item = Event>) {
        let events = Vec::from_iter(events);
        if events.iter().any(|event| matches!(event, Event::Thrown { .. })) {
            *self = Self { is_recording: true, ..Self::default() };
        }
        if !self.is_recording {
            return;
        }
        self.has_hit |= events.iter().any(|event| {
            matches!(event, Event::Knock { kind: Some(_), .. } | Event::Exploded { .. })
        });
        if !self.has_hit && self.ticks.len() == LEAD_TICKS {
            self.ticks.remove(0);
        }
        let mut things = Vec::new();
        Thing::each(world, |thing| things.push(thing));
        self.ticks.push(Tick { things, events });
        self.is_recording = self.ticks.len() < SHOWN_TICKS;
    }

    pub fn has_collapse(&self) -> bool {
        self.has_hit
    }

    pub fn is_great(&self) -> bool {
        let Some((first, last)) = self.ticks.first().zip(self.ticks.last()) else { return false };
        let has_stayed = |block: &Thing| {
            let later = last.things.iter().find(|it| it.id == block.id);
            later.is_some_and(|it| it.places[1].position.distance(block.places[1].position) < 1.0)
        };
        let blocks = first.things.iter().filter(|it| matches!(it.look, Look::Block(_)));
        blocks.filter(|block| !has_stayed(block)).count() >= GREAT
    }

    pub fn play(&mut self) {
        self.time = Some(0.0);
    }

    pub fn stop(&mut self) {
        self.time = None;
    }

    /// From 0 to 1, while it plays.
    pub fn progress(&self) -> Option<f32> {
        self.time.map(|time| time / self.ticks.len() as f32)
    }

    /// Returns the ticks that have begun meanwhile.
    pub fn advance(&mut self, seconds: f32) -> Range<usize> {
        let Some(before) = self.time else { return 0..0 };
        let now = before + seconds * RATE * TICKS_PER_SECOND as f32;
        self.time = Some(now).filter(|&now| (now as usize) < self.ticks.len());
        let [first, end] = [before, now].map(|time| (time.ceil() as usize).min(self.ticks.len()));
        first..end
    }

    pub fn events(&self, ticks: Range<usize>) -> impl Iterator<Item = &Event> {
        self.ticks[ticks].iter().flat_map(|tick| &tick.events)
    }

    /// What to draw, and how far into its tick.
    pub fn frame(&self) -> Option<(&[Thing], f32)> {
        let time = self.time?;
        Some((&self.ticks.get(time as usize)?.things, time.fract()))
    }
}
