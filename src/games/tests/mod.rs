//! Tests that every game in the registry must pass.

mod determinism;
mod handicaps;
