//! What is wrong with one level.

use std::fmt::Display;

use super::MAX_FAULTS;
use crate::sim::LevelError;

/// Gathers the faults that a game finds in a level's values.
pub struct Faults {
    pub(super) found: Vec<LevelError>,
    /// How many of the first faults in `found` are for unreadable fields, which hold stand-in
    /// values.
    unread: usize,
}

/// Whether `inner` is `outer`, or a part of it.
fn contains_field(outer: &str, inner: &str) -> bool {
    let rest = inner.strip_prefix(outer);
    outer.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

impl Faults {
    pub(super) fn after(unread: Vec<LevelError>) -> Self {
        Self { unread: unread.len(), found: unread }
    }

    /// A fault in an unreadable field is dropped, as it is about the stand-in and not the file's
    /// value.
    pub fn add(&mut self, field: impl Display, cause: impl Display) {
        let fault = LevelError::at(field, cause);
        if self.found.len() < MAX_FAULTS
            && !self.found[..self.unread]
                .iter()
                .any(|unread| contains_field(&unread.field, &fault.field))
        {
            self.found.push(fault);
        }
    }

    /// Whether all of `field` can be trusted so far. A check that rests on another field asks
    /// first, so that one mistake is not reported as many.
    pub fn is_sound(&self, field: &str) -> bool {
        let touches = |fault: &LevelError| {
            contains_field(&fault.field, field) || contains_field(field, &fault.field)
        };
        self.found.len() < MAX_FAULTS && !self.found.iter().any(touches)
    }

    pub fn within<T: PartialOrd + Display>(
        &mut self,
        field: impl Display,
        value: T,
        low: T,
        high: T,
    ) {
        if value < low || high < value {
            self.add(field, format!("{value} is outside {low} to {high}"));
        }
    }

    /// Like [`Faults::within`], for how many `things` a field has.
    pub fn count(
        &mut self,
        field: impl Display,
        things: &str,
        count: usize,
        low: usize,
        high: usize,
    ) {
        if !(low..=high).contains(&count) {
            self.add(field, format!("the number of {things}: {count} is outside {low} to {high}"));
        }
    }
}
