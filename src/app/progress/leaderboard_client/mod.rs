//! Talks to leaderboard servers for the players. A name, a key or a win goes only to a server that
//! its player has agreed to by its address.

mod board_reader;
mod task;

use std::time::Duration;

pub use self::board_reader::Fetched;
use self::board_reader::{BoardReader, Purpose};
use self::task::Task;
use super::players::{ByPlayer, PlayerId, Players};
use super::sharing::{Account, Sharing, Win};
use crate::app::backoff::Backoff;
use crate::games::{Delivery, Listing, SharingChoice, SharingStatus};
use crate::leaderboard::{Answer, Question};
use crate::platform::{self, Disk, Synced};
use crate::session::ServerUrl;

/// Nothing changes by itself, so with nothing to send there is no need to look in every frame.
const IDLE_PAUSE: Duration = Duration::from_secs(1);
const TYPING_PAUSE: Duration = Duration::from_secs(2);
const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(120);
const NONSENSE: &str = "the server's answer makes no sense";

/// Polled until it gives the answer.
pub type Reply = Box<dyn FnMut() -> Option<Answer>>;
pub type Transport = Box<dyn Fn(&ServerUrl, &Question) -> Reply>;

struct Sending {
    player: PlayerId,
    server: String,
    task: Task,
    reply: Reply,
}

pub struct LeaderboardClient {
    pub sharing: Synced<Sharing>,
    /// Offered to a player who has named no server. Nothing of theirs goes to it unasked.
    pub usual_server: Option<ServerUrl>,
    transport: Transport,
    sending: Option<Sending>,
    /// The latest win, and how far it has got.
    latest: Option<(Win, Delivery)>,
    reader: BoardReader,
    backoff: Backoff,
    revision: u64,
}

impl LeaderboardClient {
    pub async fn load(disk: &Disk, transport: Transport) -> Self {
        Self {
            sharing: Synced::load(disk, Sharing::default()).await,
            usual_server: None,
            transport,
            sending: None,
            latest: None,
            reader: BoardReader::default(),
            backoff: Backoff::new(FIRST_RETRY, SLOWEST_RETRY),
            revision: 0,
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision + self.sharing.revision()
    }

    fn account(&self, player: &PlayerId) -> Option<&Account> {
        self.sharing.parts().get(player)
    }

    fn change(&mut self, player: &PlayerId, change: impl Fn(&mut Account) + Send + Sync + 'static) {
        let player = player.clone();
        self.sharing.change(move |sharing| change(sharing.account_mut(&player)));
    }

    fn server(&self, player: &PlayerId) -> Option<ServerUrl> {
        let named = self.account(player).and_then(|account| account.server.as_ref()?.parse().ok());
        named.or_else(|| self.usual_server.clone())
    }

    pub fn is_sharing(&self, player: &PlayerId) -> bool {
        self.account(player).is_some_and(|account| account.is_on)
    }

    /// Its `win` is the latest that was posted.
    pub fn status(&self, player: &PlayerId) -> SharingStatus {
        let (blank, server) = (Account::default(), self.server(player).map(|it| it.to_string()));
        let account = self.account(player).unwrap_or(&blank);
        let has_entries = |server: &String| {
            account.names_by_server.contains_key(server) && !account.withdrawals.contains(server)
        };
        SharingStatus {
            has_entries: server.as_ref().is_some_and(has_entries),
            server,
            is_on: account.is_on,
            has_asked: account.has_asked,
            waiting: account.outbox.len(),
            win: self.latest.as_ref().map(|(_, delivery)| delivery.clone()),
            listing: self.reader.listing.clone(),
        }
    }

    /// Fails with what to tell the player.
    pub fn choose(&mut self, player: &PlayerId, choice: SharingChoice) -> Result<(), String> {
        self.revision += 1;
        match choice {
            SharingChoice::Asked => self.change(player, |account| account.has_asked = true),
            SharingChoice::Start(server) => self.start(player, server.parse()?),
            SharingChoice::Stop => self.stop(player),
            SharingChoice::Withdraw => {
                self.stop(player);
                self.change(player, |account| account.withdrawals.extend(account.server.clone()));
            }
            SharingChoice::Browse(typed) => {
                let server = (!typed.is_empty()).then(|| typed.parse::<ServerUrl>()).transpose()?;
                let server = server.map(|server| server.to_string());
                self.change(player, move |account| {
                    account.is_on &= account.server == server;
                    account.server.clone_from(&server);
                });
            }
            SharingChoice::List(board) => {
                self.reader.open(player.clone(), board);
                self.request_listing();
            }
            SharingChoice::Watch(id) => self.fetch(player, id, Fetched::Watch),
            SharingChoice::Race(id) => self.fetch(player, id, Fetched::Race),
        }
        self.backoff.reset();
        Ok(())
    }

    fn start(&mut self, player: &PlayerId, server: ServerUrl) {
        let server = server.to_string();
        let key = platform::random_hex::<16>();
        self.change(player, move |account| {
            (account.is_on, account.has_asked, account.server) = (true, true, Some(server.clone()));
            if account.key.is_empty() {
                account.key.clone_from(&key);
            }
            if !account.former.is_empty() {
                account.names_by_server.entry(server.clone()).or_default();
            }
        });
    }

    /// The wins that still wait are forgotten.
    fn stop(&mut self, player: &PlayerId) {
        self.change(player, |account| {
            (account.is_on, account.has_asked, account.outbox) = (false, true, Vec::new());
        });
        self.latest.take_if(|(_, delivery)| !matches!(delivery, Delivery::Placed(_)));
    }

    pub fn post(&mut self, player: &PlayerId, win: Win) {
        let queued = win.clone();
        self.change(player, move |account| {
            if account.is_on {
                account.enqueue(&queued);
            }
        });
        let outbox = self.account(player).into_iter().flat_map(|account| &account.outbox);
        self.latest = Some(match outbox.into_iter().find(|kept| kept.board == win.board) {
            Some(kept) => (kept.clone(), Delivery::Sending),
            None => (win, Delivery::Refused("too many wins wait to be sent".to_owned())),
        });
        self.backoff.reset();
    }

    /// So that a name is not sent letter by letter.
    pub fn wait_for_typing(&mut self) {
        self.backoff.pause(TYPING_PAUSE);
    }

    fn request_listing(&mut self) {
        let Some((player, board)) = self.reader.board.clone() else { return };
        let account = self.account(&player).filter(|account| account.is_on);
        let key = account.map(|account| account.key.clone()).unwrap_or_default();
        let question = Question::List { board, key };
        self.reader.listing_reply =
            self.server(&player).map(|server| (self.transport)(&server, &question));
    }

    fn fetch(&mut self, player: &PlayerId, id: i64, purpose: Purpose) {
        let reply = |server| (self.transport)(&server, &Question::Replay { id });
        self.reader.replay_reply = self.server(player).map(|server| (purpose, reply(server)));
    }

    pub fn take_fetched(&mut self) -> Option<Result<Fetched, String>> {
        self.reader.take_replay()
    }

    /// Forgets what was asked for from a match that has been left.
    pub fn stop_browsing(&mut self) {
        self.reader = BoardReader::default();
    }

    pub fn update(&mut self, players: &Players, disk: &Disk, now: Duration) {
        self.backoff.now = now;
        if self.reader.poll_listing() {
            self.revision += 1;
            if matches!(self.reader.listing, Listing::Shown(_)) {
                self.backoff.reset();
            }
        }
        if let Some(answer) = self.sending.as_mut().and_then(|sending| (sending.reply)())
            && let Some(sending) = self.sending.take()
        {
            self.revision += 1;
            self.finish_task(sending, answer, disk);
        }
        if self.sending.is_none() && self.backoff.is_due() && self.sharing.is_settled() {
            self.send_next(players);
        }
    }

    fn send_next(&mut self, players: &Players) {
        let tasks = self.sharing.parts().iter().filter_map(|(id, account)| {
            let person = players.find(id)?;
            Some((id, account, Task::next(account, || person.shown_name())?))
        });
        let mut tasks: Vec<_> = tasks.collect();
        if tasks.is_empty() {
            return self.backoff.pause(IDLE_PAUSE);
        }
        // They take turns, so that one player's dead server does not hold up another's wins.
        let turn = self.backoff.failures as usize % tasks.len();
        let (player, account, (server, task)) = tasks.swap_remove(turn);
        let Ok(url) = server.parse() else { return self.backoff.fail() };
        let reply = (self.transport)(&url, &task.question(account));
        self.sending =
            Some(Sending { player: player.clone(), server: server.clone(), task, reply });
    }

    /// A task stays queued until the server has accepted or refused it.
    fn finish_task(
        &mut self,
        Sending { player, server, task, .. }: Sending,
        answer: Answer,
        disk: &Disk,
    ) {
        let (place, refusal) = match (answer, &task) {
            (Answer::Refused(cause), _) => (None, Some(cause)),
            (Answer::Placed(place), Task::Submit(..)) => (Some(place), None),
            (Answer::Changed(_), Task::Rename(_) | Task::Withdraw) => (None, None),
            (Answer::Later(cause), _) => return self.retry_later(cause),
            _ => return self.retry_later(NONSENSE.to_owned()),
        };
        match task {
            Task::Rename(name) => {
                refusal
                    .inspect(|cause| disk.say(format!("{server} keeps your old name: {cause}.")));
                self.change(&player, move |it| {
                    _ = it.names_by_server.insert(server.clone(), name.clone())
                });
            }
            Task::Withdraw => {
                disk.say(match refusal {
                    Some(cause) => format!("{server} keeps your wins: {cause}."),
                    None => format!("Your wins are withdrawn from {server}."),
                });
                self.change(&player, move |account| {
                    account.withdrawals.remove(&server);
                    account.names_by_server.remove(&server);
                });
            }
            Task::Submit(win, name) => {
                let is_placed = place.is_some();
                match (self.latest.as_mut().filter(|(latest, _)| *latest == win), place, refusal) {
                    (Some((_, delivery)), Some(place), _) => *delivery = Delivery::Placed(place),
                    (Some((_, delivery)), _, Some(cause)) => *delivery = Delivery::Refused(cause),
                    (None, _, Some(cause)) => {
                        disk.say(format!("The leaderboard refused an earlier win: {cause}."))
                    }
                    _ => {}
                }
                self.change(&player, move |account| {
                    account.outbox.retain(|other| *other != win);
                    if is_placed {
                        account.names_by_server.entry(server.clone()).or_insert(name.clone());
                    }
                });
            }
        }
        self.backoff.reset();
        self.request_listing();
    }

    fn retry_later(&mut self, cause: String) {
        if let Some((_, delivery @ (Delivery::Sending | Delivery::Waiting(_)))) = &mut self.latest {
            *delivery = Delivery::Waiting(cause);
        }
        self.backoff.fail();
    }
}
