//! Talks to leaderboard servers for the players. A name, a key or a win goes only to a server that
//! its player has agreed to by its address.

use std::time::Duration;

use super::players::{ByPlayer, PlayerId, Players};
use super::sharing::{Account, Sharing, Win};
use crate::games::{Delivery, Listing, SharingChoice, SharingStatus};
use crate::leaderboard::{self, Answer, Question};
use crate::platform::{self, Disk, Synced};
use crate::session::ServerUrl;
use crate::sim::replay::Replay;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(120);
const NONSENSE: &str = "the server's answer makes no sense";

/// Polled until it gives the answer.
pub type Reply = Box<dyn FnMut() -> Option<Answer>>;
pub type Transport = Box<dyn Fn(&ServerUrl, &Question) -> Reply>;

/// What a server has to be told.
enum Task {
    Rename(String),
    Withdraw,
    Submit(Win, String),
}

struct Sending {
    player: PlayerId,
    server: String,
    task: Task,
    reply: Reply,
}

/// An entry's replay, and what it was fetched for.
pub enum Fetched {
    Watch(Replay),
    Race(Replay),
}

type Purpose = fn(Replay) -> Fetched;

pub struct LeaderboardClient {
    pub sharing: Synced<Sharing>,
    /// Offered to a player who has named no server. Nothing of theirs goes to it unasked.
    pub usual_server: Option<ServerUrl>,
    transport: Transport,
    sending: Option<Sending>,
    /// The latest win, and how far it has got.
    latest: Option<(Win, Delivery)>,
    board: Board,
    fetching: Option<(Purpose, Reply)>,
    backoff: Backoff,
    revision: u64,
}

/// The board that the player is looking at.
#[derive(Default)]
struct Board {
    request: Option<(PlayerId, String)>,
    reply: Option<Reply>,
    listing: Listing,
}

#[derive(Default)]
struct Backoff {
    now: Duration,
    next_try: Duration,
    failures: u32,
}

impl Backoff {
    fn fail(&mut self) {
        self.next_try = self.now + SLOWEST_RETRY.min(FIRST_RETRY * (1 << self.failures.min(8)));
        self.failures += 1;
    }

    fn reset(&mut self) {
        (self.next_try, self.failures) = (self.now, 0);
    }
}

/// The next thing to send for an account, and where to.
fn next_task(account: &Account, name: impl Fn() -> String) -> Option<(&String, Task)> {
    let told = |server| account.names_by_server.get(server);
    if let Some(server) = account.withdrawals.first() {
        // Entries from before an upgrade or an import must be claimed before they can be withdrawn.
        let is_unclaimed = told(server).is_some_and(String::is_empty);
        return Some((server, if is_unclaimed { Task::Rename(name()) } else { Task::Withdraw }));
    }
    let (server, name) = (account.server.as_ref().filter(|_| account.is_on)?, name());
    if told(server).is_some_and(|told| *told != name) {
        return Some((server, Task::Rename(name)));
    }
    Some((server, Task::Submit(account.outbox.last()?.clone(), name)))
}

impl LeaderboardClient {
    pub async fn load(disk: &Disk, transport: Transport) -> Self {
        Self {
            sharing: Synced::load(disk, Sharing::default()).await,
            usual_server: None,
            transport,
            sending: None,
            latest: None,
            board: Board::default(),
            fetching: None,
            backoff: Backoff::default(),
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
            listing: self.board.listing.clone(),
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
                self.board = Board { request: Some((player.clone(), board)), ..Board::default() };
                self.list();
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
        self.backoff.next_try = self.backoff.now + FIRST_RETRY;
    }

    fn list(&mut self) {
        let Some((player, board)) = self.board.request.clone() else { return };
        let account = self.account(&player).filter(|account| account.is_on);
        let key = account.map(|account| account.key.clone()).unwrap_or_default();
        let question = Question::List { board, key };
        self.board.reply = self.server(&player).map(|server| (self.transport)(&server, &question));
    }

    fn fetch(&mut self, player: &PlayerId, id: i64, purpose: Purpose) {
        let reply = |server| (self.transport)(&server, &Question::Replay { id });
        self.fetching = self.server(player).map(|server| (purpose, reply(server)));
    }

    pub fn take_fetched(&mut self) -> Option<Result<Fetched, String>> {
        let answer = self.fetching.as_mut()?.1()?;
        let (purpose, _) = self.fetching.take()?;
        Some(match answer {
            Answer::Replay(text) => leaderboard::decode(&text).map(purpose),
            Answer::Refused(cause) | Answer::Later(cause) => Err(cause),
            _ => Err(NONSENSE.to_owned()),
        })
    }

    /// Forgets what was asked for from a match that has been left.
    pub fn stop_browsing(&mut self) {
        (self.board, self.fetching) = (Board::default(), None);
    }

    pub fn update(&mut self, players: &Players, disk: &Disk, now: Duration) {
        self.backoff.now = now;
        if let Some(answer) = self.board.reply.as_mut().and_then(|reply| reply()) {
            (self.board.reply, self.revision) = (None, self.revision + 1);
            self.board.listing = match answer {
                Answer::Entries(entries) => {
                    self.backoff.reset();
                    Listing::Shown(entries)
                }
                Answer::Refused(cause) | Answer::Later(cause) => Listing::Failed(cause),
                _ => Listing::Failed(NONSENSE.to_owned()),
            };
        }
        if let Some(answer) = self.sending.as_mut().and_then(|sending| (sending.reply)())
            && let Some(sending) = self.sending.take()
        {
            self.revision += 1;
            self.settle(sending, answer, disk);
        }
        if self.sending.is_none() && now >= self.backoff.next_try && self.sharing.is_settled() {
            self.send_next(players);
        }
    }

    fn send_next(&mut self, players: &Players) {
        let tasks = self.sharing.parts().iter().filter_map(|(id, account)| {
            let person = players.find(id)?;
            Some((id, account, next_task(account, || person.shown_name())?))
        });
        let mut tasks: Vec<_> = tasks.collect();
        if tasks.is_empty() {
            // Nothing changes by itself, so there is no need to look in every frame.
            self.backoff.next_try = self.backoff.now + FIRST_RETRY / 2;
            return;
        }
        // They take turns, so that one player's dead server does not hold up another's wins.
        let turn = self.backoff.failures as usize % tasks.len();
        let (player, account, (server, task)) = tasks.swap_remove(turn);
        let Ok(url) = server.parse() else { return self.backoff.fail() };
        let (key, former) = (account.key.clone(), account.former.iter().cloned().collect());
        let question = match &task {
            Task::Rename(name) => Question::Rename { name: name.clone(), key, former },
            Task::Withdraw => Question::Withdraw { key },
            Task::Submit(win, name) => Question::Submit {
                name: name.clone(),
                key,
                replay: win.replay.clone(),
                renames: true,
            },
        };
        let reply = (self.transport)(&url, &question);
        self.sending =
            Some(Sending { player: player.clone(), server: server.clone(), task, reply });
    }

    /// A task is done only on the server's word.
    fn settle(
        &mut self,
        Sending { player, server, task, .. }: Sending,
        answer: Answer,
        disk: &Disk,
    ) {
        let (place, refusal) = match (answer, &task) {
            (Answer::Refused(cause), _) => (None, Some(cause)),
            (Answer::Placed(place), Task::Submit(..)) => (Some(place), None),
            (Answer::Changed(_), Task::Rename(_) | Task::Withdraw) => (None, None),
            (Answer::Later(cause), _) => return self.put_off(cause),
            _ => return self.put_off(NONSENSE.to_owned()),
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
        self.list();
    }

    fn put_off(&mut self, cause: String) {
        if let Some((_, delivery @ (Delivery::Sending | Delivery::Waiting(_)))) = &mut self.latest {
            *delivery = Delivery::Waiting(cause);
        }
        self.backoff.fail();
    }
}
