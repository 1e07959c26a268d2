//! The server's side of the shared leaderboard. Judging and the disk are kept off the thread that
//! relays.

mod entries;
mod file;
mod quota;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures::StreamExt;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use self::file::{BoardFile, Fault};
use self::quota::Quotas;
use super::room_router::RoomRouter;
use super::{LeaderboardOptions, limits};
use crate::leaderboard::{
    self, Answer, Identity, Judge, MAX_FORMER_IDENTITIES, MAX_REPLAY_BYTES, Question,
};
use crate::platform;
use crate::sim::{Player, plain_text};

/// A replay in base64, and a little for the rest.
const MAX_QUESTION_BYTES: usize = MAX_REPLAY_BYTES / 3 * 4 + 2048;
const MAX_KEY_CHARS: usize = 64;
/// The most questions that may be queued or in progress.
const MAX_PENDING: usize = 64;
/// How long a client gets to send its question, and to read the answer.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(20);
const LINGER: Duration = Duration::from_secs(1);
const NO_LEADERBOARD: &str =
    "this server keeps no leaderboard, but one started with \"cubecade serve\" does";

pub struct Leaderboard {
    file: BoardFile,
    judge: Judge,
    quotas: Mutex<Quotas>,
    pending: Semaphore,
    /// One replay at a time, so that judging never takes more than one core.
    judging: Semaphore,
    /// The last file fault that was logged, so that a repeat is not logged again.
    last_fault: Mutex<Option<String>>,
}

pub fn upgrade(router: RoomRouter, address: IpAddr, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(MAX_QUESTION_BYTES).max_frame_size(MAX_QUESTION_BYTES);
    request.read_buffer_size(4096).on_upgrade(async move |mut socket| {
        let most = router.options.max_per_address;
        let admitted = router.state().addresses.connect(address, most);
        _ = admitted.inspect_err(|&refusal| router.metrics.count_refusal(refusal));
        let question =
            read_question(&mut socket, if admitted.is_ok() { CLIENT_TIMEOUT } else { LINGER })
                .await;
        let answer = match (&router.leaderboard, question) {
            _ if admitted.is_err() => {
                Answer::Later("this address has made too many connections".to_owned())
            }
            (None, _) => Answer::Later(NO_LEADERBOARD.to_owned()),
            (Some(leaderboard), Ok(question)) => leaderboard.answer(question, address).await,
            (_, Err(answer)) => answer,
        };
        let text = serde_json::to_string(&answer).expect("it is plain data");
        _ = timeout(CLIENT_TIMEOUT, socket.send(Message::Text(text.into()))).await;
        // Closing with unread data would reset the connection, and the client would lose the
        // answer.
        let close = async {
            _ = socket.send(Message::Close(None)).await;
            socket.count().await
        };
        _ = timeout(LINGER, close).await;
        if admitted.is_ok() {
            router.state().addresses.disconnect(address);
        }
    })
}

async fn read_question(socket: &mut WebSocket, patience: Duration) -> Result<Question, Answer> {
    match timeout(patience, socket.recv()).await {
        Ok(Some(Ok(message))) => serde_json::from_slice(&message.into_data())
            .map_err(|_| Answer::Refused("the server does not know this question".to_owned())),
        Ok(Some(Err(error))) if limits::is_too_large(&error) => Err(Answer::Refused(format!(
            "the replay is over the limit of {} KB",
            MAX_REPLAY_BYTES / 1024
        ))),
        _ => Err(Answer::Later("the question did not arrive in time".to_owned())),
    }
}

fn stored_name(name: &str) -> String {
    plain_text(name, Player::MAX_NAME_CHARS).trim().to_owned()
}

fn stored_key(key: &str) -> String {
    plain_text(key, MAX_KEY_CHARS)
}

/// The name and key as an entry holds them. Neither may be empty.
fn stored_player(name: &str, key: &str) -> Result<(String, String), Answer> {
    let (name, key) = (stored_name(name), stored_key(key));
    if name.is_empty() || key.is_empty() {
        return Err(Answer::Refused("an entry needs a name and a key".to_owned()));
    }
    Ok((name, key))
}

impl Leaderboard {
    /// A file that cannot be used stops nothing: the log and each answer say why.
    pub fn open(options: &LeaderboardOptions) -> Arc<Self> {
        let leaderboard = Self {
            file: BoardFile::new(options.folder.clone()),
            judge: options.judge,
            quotas: Mutex::default(),
            pending: Semaphore::new(MAX_PENDING),
            judging: Semaphore::new(1),
            last_fault: Mutex::default(),
        };
        _ = leaderboard.file.inspect().inspect_err(|fault| leaderboard.report(fault));
        Arc::new(leaderboard)
    }

    pub fn forget_old(&self, now: Instant) {
        self.quotas().forget_old(now);
    }

    fn quotas(&self) -> MutexGuard<'_, Quotas> {
        self.quotas.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn answer(self: &Arc<Self>, question: Question, address: IpAddr) -> Answer {
        let answer = async {
            let busy = |_| Answer::Later("the server is busy".to_owned());
            let _permit = self.pending.try_acquire().map_err(busy)?;
            self.quotas().ask(address, Instant::now())?;
            match question {
                Question::Submit { name, key, replay, renames } => {
                    self.submit(&name, &key, &replay, renames, address).await
                }
                Question::Rename { name, key, former } => {
                    self.rename(&name, &key, &former, address).await
                }
                Question::Withdraw { key } => self.withdraw(&key, address).await,
                Question::List { board, key } => {
                    self.on_disk(move |file| file.read(|db| entries::list(db, &board, &key))).await
                }
                Question::Replay { id } => {
                    self.on_disk(move |file| file.read(|db| entries::replay(db, id))).await
                }
            }
        };
        answer.await.unwrap_or_else(|refusal| refusal)
    }

    async fn submit(
        self: &Arc<Self>,
        name: &str,
        key: &str,
        replay: &str,
        renames: bool,
        address: IpAddr,
    ) -> Result<Answer, Answer> {
        let (name, key) = stored_player(name, key)?;
        let replay = leaderboard::decode(replay).map_err(Answer::Refused)?;
        self.quotas().submit(address, replay.ticks(), Instant::now())?;

        let (judge, player, turn) = (self.judge, name.clone(), self.judging.acquire().await);
        let verdict = spawn_blocking(move || judge(replay, &player)).await;
        drop(turn);
        let verdict = verdict.unwrap_or_else(|_| Err("the replay cannot be played".to_owned()));
        let judged = verdict.map_err(Answer::Refused)?;
        self.on_disk(move |file| {
            file.write(|db| {
                if renames {
                    entries::rename(db, &name, &key, &[])?;
                }
                entries::add(db, &judged, &name, &key)
            })
        })
        .await
    }

    async fn rename(
        self: &Arc<Self>,
        name: &str,
        key: &str,
        former: &[Identity],
        address: IpAddr,
    ) -> Result<Answer, Answer> {
        let (name, key) = stored_player(name, key)?;
        if former.len() > MAX_FORMER_IDENTITIES {
            return Err(Answer::Refused(format!(
                "the rename is over the limit of {MAX_FORMER_IDENTITIES} former identities"
            )));
        }
        self.quotas().change(address, Instant::now())?;
        let stored = |Identity { key, name }: &Identity| Identity {
            key: stored_key(key),
            name: name.as_deref().map(stored_name),
        };
        let former: Vec<_> = former.iter().map(stored).collect();
        self.on_disk(move |file| {
            file.write(|db| entries::rename(db, &name, &key, &former)).map(Answer::Changed)
        })
        .await
    }

    async fn withdraw(self: &Arc<Self>, key: &str, address: IpAddr) -> Result<Answer, Answer> {
        self.quotas().change(address, Instant::now())?;
        let key = stored_key(key);
        self.on_disk(move |file| file.write(|db| entries::withdraw(db, &key)).map(Answer::Changed))
            .await
    }

    async fn on_disk(
        self: &Arc<Self>,
        work: impl FnOnce(&BoardFile) -> Result<Answer, Fault> + Send + 'static,
    ) -> Result<Answer, Answer> {
        let leaderboard = Arc::clone(self);
        let work = move || work(&leaderboard.file).inspect_err(|fault| leaderboard.report(fault));
        let done = spawn_blocking(work).await.map_err(|error| Answer::Later(error.to_string()))?;
        done.map_err(|fault| Answer::Later(fault.to_string()))
    }

    fn report(&self, fault: &Fault) {
        let folder = self.file.folder().display();
        let line = format!("The leaderboard in {folder} is held up: {fault}. Rooms go on.");
        let mut last = self.last_fault.lock().unwrap_or_else(PoisonError::into_inner);
        if last.replace(line.clone()).as_ref() != Some(&line) {
            platform::warn(&line);
        }
    }
}
