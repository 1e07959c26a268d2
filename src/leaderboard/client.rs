//! Keeps the player's choice about sharing, and carries their wins to the server when it can.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Answer, Call, Place, Question};
use crate::platform::{self, Document, Store};
use crate::session::ServerUrl;
use crate::sim::replay::Replay;

/// Well within what a browser lets a page store.
const MAX_OUTBOX_BYTES: usize = 2 << 20;
const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(120);

/// A result on its way. The server works out `board` and `moves` for itself: here they only say
/// which of two waiting wins to keep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    board: String,
    moves: u32,
    name: String,
    replay: String,
}

impl Win {
    pub fn new(board: String, moves: u32, replay: &Replay) -> Result<Self, String> {
        let bytes = replay.to_bytes();
        super::check_size(bytes.len(), replay.ticks())?;
        Ok(Self { board, moves, name: String::new(), replay: super::encode(&bytes) })
    }

    pub fn by(self, name: String) -> Self {
        Self { name, ..self }
    }

    fn rivals(&self, other: &Self) -> bool {
        self.board == other.board && self.name == other.name
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sharing {
    is_on: bool,
    has_asked: bool,
    key: String,
    /// The one that the player typed, or else the first that took a win. So joining a stranger's
    /// room does not send later wins to them.
    server: String,
    outbox: Vec<Win>,
}

impl Document for Sharing {
    const NAME: &str = "sharing";
    const VERSION: u32 = 1;
}

/// How far the latest win has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sending,
    Waiting(String),
    Placed(Place),
    Refused(String),
}

pub struct LeaderboardClient {
    /// The page's server or the settings', for a player who has no other.
    pub usual_server: Option<ServerUrl>,
    sharing: Sharing,
    sending: Option<(Win, ServerUrl, Call)>,
    latest: Option<(Win, Delivery)>,
    next_try: Instant,
    retry: Duration,
}

impl LeaderboardClient {
    pub fn new(store: &mut Store) -> Self {
        Self {
            usual_server: None,
            sharing: store.load(),
            sending: None,
            latest: None,
            next_try: Instant::now(),
            retry: FIRST_RETRY,
        }
    }

    pub fn server(&self) -> Option<ServerUrl> {
        self.sharing.server.parse().ok().or_else(|| self.usual_server.clone())
    }

    /// An empty address goes back to the usual server.
    pub fn change_server(&mut self, store: &mut Store, typed: &str) -> Result<(), String> {
        let server = match typed.trim() {
            "" => String::new(),
            typed => typed.parse::<ServerUrl>()?.to_string(),
        };
        self.sharing = store.update(|sharing: &mut Sharing| sharing.server = server);
        self.sending = None;
        self.hurry();
        Ok(())
    }

    pub fn is_sharing(&self) -> bool {
        self.sharing.is_on
    }

    pub fn has_asked(&self) -> bool {
        self.sharing.has_asked
    }

    pub fn note_asked(&mut self, store: &mut Store) {
        self.sharing = store.update(|sharing: &mut Sharing| sharing.has_asked = true);
    }

    /// Turning it off forgets the wins that still wait.
    pub fn share(&mut self, store: &mut Store, is_on: bool) {
        self.sharing = store.update(|sharing: &mut Sharing| {
            (sharing.is_on, sharing.has_asked) = (is_on, true);
            sharing.outbox.retain(|_| is_on);
            if is_on && sharing.key.is_empty() {
                sharing.key = format!("{:032x}", u128::from_le_bytes(platform::random()));
            }
        });
        if !is_on {
            self.sending = None;
            self.latest.take_if(|(_, delivery)| !matches!(delivery, Delivery::Placed(_)));
        }
    }

    pub fn waiting(&self) -> usize {
        self.sharing.outbox.len()
    }

    pub fn delivery(&self) -> Option<&Delivery> {
        self.latest.as_ref().map(|(_, delivery)| delivery)
    }

    /// Does nothing unless the player has chosen to share.
    pub fn post(&mut self, store: &mut Store, win: Win) {
        self.sharing = store.update(|sharing: &mut Sharing| {
            let outbox = &mut sharing.outbox;
            let is_best = outbox.iter().all(|old| !old.rivals(&win) || win.moves < old.moves);
            let others = outbox.iter().filter(|old| !old.rivals(&win));
            let bytes: usize = others.chain([&win]).map(|win| win.replay.len()).sum();
            if sharing.is_on && is_best && bytes <= MAX_OUTBOX_BYTES {
                outbox.retain(|old| !old.rivals(&win));
                outbox.push(win.clone());
            }
        });
        self.latest = match self.sharing.outbox.iter().find(|kept| kept.rivals(&win)) {
            _ if !self.sharing.is_on => None,
            Some(kept) => Some((kept.clone(), Delivery::Sending)),
            None => Some((win, Delivery::Refused("too many wins wait to be sent".to_owned()))),
        };
        self.hurry();
    }

    /// For when the server may be back.
    pub fn hurry(&mut self) {
        (self.next_try, self.retry) = (Instant::now(), FIRST_RETRY);
    }

    /// `None` with no server.
    pub fn list(&self, board: String) -> Option<Call> {
        let key = if self.sharing.is_on { self.sharing.key.clone() } else { String::new() };
        Some(Call::new(&self.server()?, &Question::List { board, key }))
    }

    pub fn fetch_replay(&self, id: i64) -> Option<Call> {
        Some(Call::new(&self.server()?, &Question::Replay { id }))
    }

    /// Call it in each frame.
    pub fn update(&mut self, store: &mut Store) {
        if let Some((_, _, call)) = &mut self.sending {
            if let Some(answer) = call.answer()
                && let Some((win, server, _)) = self.sending.take()
            {
                self.settle(store, &win, &server, answer);
            }
        } else if self.sharing.is_on && self.waiting() > 0 && Instant::now() >= self.next_try {
            // Another running copy may have sent it, or been told to stop sharing.
            self.sharing = store.load();
            let Some(win) = self.sharing.outbox.last().filter(|_| self.sharing.is_on) else {
                return;
            };
            let Some(server) = self.server() else {
                return self.put_off("no server is set".to_owned());
            };
            let Win { name, replay, .. } = win.clone();
            let question =
                Question::Submit { name, key: self.sharing.key.clone(), replay, renames: false };
            self.sending = Some((win.clone(), server.clone(), Call::new(&server, &question)));
        }
    }

    /// A win leaves the outbox only on the server's word.
    fn settle(&mut self, store: &mut Store, win: &Win, server: &ServerUrl, answer: Answer) {
        let outcome = match answer {
            Answer::Placed(place) => Delivery::Placed(place),
            Answer::Refused(cause) => Delivery::Refused(cause),
            Answer::Later(cause) => return self.put_off(cause),
            _ => return self.put_off("the server's answer makes no sense".to_owned()),
        };
        self.sharing = store.update(|sharing: &mut Sharing| {
            sharing.outbox.retain(|other| other != win);
            if sharing.server.is_empty() && matches!(outcome, Delivery::Placed(_)) {
                sharing.server = server.to_string();
            }
        });
        match (&mut self.latest, outcome) {
            (Some((latest, delivery)), outcome) if latest == win => *delivery = outcome,
            (_, Delivery::Refused(cause)) => {
                store.say(format!("The leaderboard refused an earlier win: {cause}."))
            }
            _ => {}
        }
        self.hurry();
    }

    fn put_off(&mut self, cause: String) {
        if let Some((_, delivery @ (Delivery::Sending | Delivery::Waiting(_)))) = &mut self.latest {
            *delivery = Delivery::Waiting(cause);
        }
        self.next_try = Instant::now() + self.retry;
        self.retry = SLOWEST_RETRY.min(2 * self.retry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nothing can be written under a file, so its documents last only as long as it does.
    fn store() -> Store {
        Store::open(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml/data").into()))
    }

    fn win(board: &str, moves: u32) -> Win {
        Win { board: board.to_owned(), moves, name: "Zoë".to_owned(), replay: "x".to_owned() }
    }

    fn sharer(store: &mut Store) -> LeaderboardClient {
        let mut courier = LeaderboardClient::new(store);
        courier.share(store, true);
        courier
    }

    #[test]
    fn every_stored_version_opens() {
        crate::platform::open_samples::<Sharing>();
    }

    #[test]
    fn nothing_waits_unless_the_player_shares() {
        let store = &mut store();
        let mut courier = LeaderboardClient::new(store);
        courier.post(store, win("a", 9));
        courier.share(store, true);
        assert_eq!((courier.waiting(), courier.delivery()), (0, None));
        courier.post(store, win("a", 9));
        assert_eq!(LeaderboardClient::new(store).waiting(), 1);
        courier.share(store, false);
        assert_eq!((LeaderboardClient::new(store).waiting(), courier.delivery()), (0, None));
    }

    #[test]
    fn the_outbox_keeps_the_best_win_for_each_board_within_its_limit() {
        let store = &mut store();
        let mut courier = sharer(store);
        for (board, moves) in [("a", 9), ("b", 5), ("a", 7), ("a", 8)] {
            courier.post(store, win(board, moves));
        }
        courier.post(store, Win { replay: "x".repeat(MAX_OUTBOX_BYTES), ..win("c", 1) });
        assert_eq!(courier.sharing.outbox, [win("b", 5), win("a", 7)]);
        assert!(matches!(courier.delivery(), Some(Delivery::Refused(_))));
    }

    #[test]
    fn a_win_waits_until_a_server_answers_for_it_and_that_server_is_kept() {
        let store = &mut store();
        let mut courier = sharer(store);
        let [first, second] = ["127.0.0.1:1", "127.0.0.1:2"].map(|url| url.parse().unwrap());
        courier.post(store, win("a", 9));
        courier.settle(store, &win("a", 9), &second, Answer::Later("busy".to_owned()));
        assert_eq!((courier.waiting(), courier.server()), (1, None));
        assert_eq!(courier.delivery(), Some(&Delivery::Waiting("busy".to_owned())));

        let place = Place { board: "a".to_owned(), rank: 1, of: 1, moves: 9 };
        courier.settle(store, &win("a", 9), &first, Answer::Placed(place.clone()));
        courier.usual_server = Some(second);
        assert_eq!((courier.waiting(), courier.server()), (0, Some(first)));
        assert_eq!(courier.delivery(), Some(&Delivery::Placed(place)));
    }
}
