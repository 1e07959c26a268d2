//! What each game says about progress. `app::progress` asks, and does the saving and the starting.

use std::any::Any;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Levels, Mode};
use crate::sim::replay::Replay;
use crate::sim::{Dice, Pad, Player, Seat, Setup, Sim, World};

/// Who wants to play, and how.
#[derive(Clone)]
pub struct Party {
    pub players: Vec<Player>,
    pub mode: Option<&'static Mode>,
    pub seed: u64,
}

/// Where an unfinished game is kept. Matches with one key are attempts at the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub key: String,
    /// Whether Solo in the menu leads back to it.
    pub is_solo: bool,
}

/// A match that people at this machine have played to its end.
#[derive(Clone, Copy)]
pub struct Finished<'a> {
    pub setup: &'a Setup,
    pub sim: &'a Sim,
    pub people: &'a [Seat],
    pub is_online: bool,
}

/// A win, as a shared board would list it.
pub struct Ranked {
    pub board: String,
    pub moves: u32,
}

/// How far a player has come, for the game's poster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub won: u32,
    pub levels: u32,
    pub prizes: u32,
    /// What one of them is called, such as "star".
    pub prize: &'static str,
}

impl Completion {
    /// Takes each level's prizes, or `None` for one that is not won. `None` until one is.
    pub fn of(prize: &'static str, levels: &mut dyn Iterator<Item = Option<u32>>) -> Option<Self> {
        let mut sum = Self { won: 0, levels: 0, prizes: 0, prize };
        for prizes in levels {
            sum.levels += 1;
            sum.won += u32::from(prizes.is_some());
            sum.prizes += prizes.unwrap_or(0);
        }
        (sum.won > 0).then_some(sum)
    }
}

/// The deal that everyone has today.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    /// For [`Campaign::deal`].
    pub id: String,
    /// A few words for today's rule, such as "Glass lids". Empty for a plain deal.
    pub rule: &'static str,
    /// Out of three. 0 until it is won.
    pub stars: u32,
    /// In days.
    pub streak: u32,
    pub minutes_to_next: i64,
    /// Once it is won, a few lines to share.
    pub result: Option<String>,
}

/// A change to a campaign. It is applied to the stored one, which another tab may have moved on.
pub type Change = Arc<dyn Fn(&mut dyn Campaign) + Send + Sync>;

/// One player's progress in one game, and the matches that follow from it. Nothing here has a side
/// effect. The defaults suit a game that has one level and saves nothing.
pub trait Campaign: Stored {
    /// What the menu starts, unless there is a game to resume.
    fn first(&self, levels: &Levels, party: Party) -> Setup {
        levels.setup_for(0, party).expect("there is a level 0")
    }

    /// A new attempt at the level of `now`.
    fn again(&self, now: &Setup) -> Setup {
        Setup { seed: Dice::new(now.seed).seed(), ..now.clone() }
    }

    /// `None` if the game has put the level back within this match, by a command through `pads`.
    /// Those are empty once the match is over.
    fn restart(&self, now: &Setup, _pads: &mut [Pad]) -> Option<Setup> {
        Some(now.clone())
    }

    fn next(&self, _now: &Setup, _levels: &Levels, _end: &Sim) -> Option<Setup> {
        None
    }

    /// Takes out what the seats carry over from earlier matches, as other players now have them.
    fn reseat(&self, _next: &mut Setup) {}

    /// Another level for the players of `now`, if they may play it.
    fn level(&self, _now: &Setup, _levels: &Levels, _index: u32) -> Option<Setup> {
        None
    }

    fn deal(&self, _now: &Setup, _id: &str) -> Option<Setup> {
        None
    }

    /// A race against a shared entry. The server may be anyone's, so this checks the replay.
    fn race(&self, _entry: Replay, _name: &str) -> Result<Setup, String> {
        Err("this game has no ghosts".to_owned())
    }

    /// `None` for a match that cannot be put aside.
    fn slot(&self, _setup: &Setup) -> Option<Slot> {
        None
    }

    /// Whether there is play in this world that someone would mind losing.
    fn is_under_way(&self, _world: &World) -> bool {
        false
    }

    /// Whether starting over needs no question, though play is under way.
    fn is_restart_free(&self, _now: &Setup, _world: &World) -> bool {
        false
    }

    /// How many moves have been made with held controls. A game is saved after each, as it is after
    /// a command.
    fn held_moves(&self, _world: &World) -> u32 {
        0
    }

    /// What a finished match adds to the campaign.
    fn reward(&self, _finished: Finished) -> Option<Change> {
        None
    }

    /// For a win on a level that has a shared board: its entry, or why it gets none.
    fn rank(&self, _finished: Finished) -> Option<Result<Ranked, String>> {
        None
    }

    fn prefer(&mut self, _option: &dyn Any) {}

    /// Loses no achievement of either side, and changes nothing when it is done again.
    fn merge(&mut self, _theirs: &dyn Campaign) {}

    /// How many levels have been won.
    fn wins(&self) -> u32 {
        0
    }

    fn completion(&self) -> Option<Completion> {
        None
    }

    fn daily(&self) -> Option<Daily> {
        None
    }

    /// Whether two seats play against each other, and not on one side.
    fn are_rivals(&self, _setup: &Setup, _one: Seat, _other: Seat) -> bool {
        true
    }
}

impl dyn Campaign {
    pub fn get<C: Campaign>(&self) -> &C {
        (self as &dyn Any).downcast_ref().expect("a game is given its own campaign")
    }

    pub fn get_mut<C: Campaign>(&mut self) -> &mut C {
        (self as &mut dyn Any).downcast_mut().expect("a game is given its own campaign")
    }
}

/// What `Clone` and `Serialize` give a campaign, in a form that needs no concrete type.
pub trait Stored: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn Campaign>;
    fn to_json(&self) -> Value;
}

impl<C: Campaign + Clone + Serialize> Stored for C {
    fn boxed(&self) -> Box<dyn Campaign> {
        Box::new(self.clone())
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("a campaign is plain data")
    }
}

impl Clone for Box<dyn Campaign> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// How a game's progress is stored.
pub struct SaveFormat {
    /// `None` for a game that saves nothing.
    pub document: Option<&'static str>,
    /// It takes `{}` as a campaign that has not begun.
    pub read: fn(Value) -> serde_json::Result<Box<dyn Campaign>>,
    /// Reads version 1 of `document`, or of one of `former_documents`.
    pub read_v1: fn(Value) -> serde_json::Result<SaveV1>,
    /// What version 1 kept apart, and `document` now holds.
    pub former_documents: &'static [&'static str],
}

/// Version 1 knew players by name, and kept one unfinished game for all of them.
#[derive(Default)]
pub struct SaveV1 {
    /// The device's own player has the empty name.
    pub campaigns: Vec<(String, Box<dyn Campaign>)>,
    pub unfinished: Option<Replay>,
}

#[derive(Clone, Serialize, Deserialize)]
struct NoCampaign {}

impl Campaign for NoCampaign {}

impl SaveFormat {
    pub const NONE: Self = Self::of::<NoCampaign>(None);

    pub const fn of<C: Campaign + DeserializeOwned>(document: Option<&'static str>) -> Self {
        Self {
            document,
            read: |json| Ok(Box::new(serde_json::from_value::<C>(json)?)),
            read_v1: |_| Ok(SaveV1::default()),
            former_documents: &[],
        }
    }

    pub fn blank(&self) -> Box<dyn Campaign> {
        (self.read)(serde_json::json!({})).expect("every field of a campaign has a default")
    }
}
