//! Lets each event through once, however often its tick is played again.

use std::collections::BTreeMap;

use crate::sim::{AnyEvent, EventKey, Events};

/// Longer than any rollback.
const MEMORY_TICKS: u32 = 128;

#[derive(Default)]
pub struct Effects {
    /// When each recent event was first seen.
    seen: BTreeMap<EventKey, u32>,
    fresh: Vec<AnyEvent>,
}

impl Effects {
    pub fn admit(&mut self, events: &mut Events, tick: u32) {
        self.seen.retain(|_, first_seen| tick.saturating_sub(*first_seen) < MEMORY_TICKS);
        // Events last one tick, so they do not pile up where nothing reads them, as in headless
        // play.
        self.fresh.clear();
        for event in events.drain() {
            if self.seen.insert(event.key, tick).is_none() {
                self.fresh.push(event);
            }
        }
    }

    /// What the last call let through.
    pub fn fresh(&self) -> &[AnyEvent] {
        &self.fresh
    }
}
