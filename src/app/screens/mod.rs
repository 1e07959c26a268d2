//! The screens that a player moves between. A screen knows no other: it returns a [`Route`], and
//! the [`Navigator`] builds that.

mod attempt;
mod chrome;
mod files;
mod friends;
mod hosting;
mod join;
mod levels;
mod local;
mod menu;
mod message;
mod navigator;
mod no_server;
mod opening;
mod pause;
mod play;
mod players;
mod preferences;
mod replays;
mod room;
mod screen;
mod seats;
mod setback;
mod viewer;

pub use self::navigator::Navigator;
pub use self::play::Match;
pub use self::screen::{Next, Route, Screen};
