//! What a server has yet to be told about one player.

use crate::app::progress::sharing::{Account, Win};
use crate::leaderboard::Question;

/// The strings are the player's name.
pub enum Task {
    Rename(String),
    Withdraw,
    Submit(Win, String),
}

impl Task {
    /// The next for an account, and the server that it goes to.
    pub fn next(account: &Account, name: impl Fn() -> String) -> Option<(&String, Self)> {
        let told = |server| account.names_by_server.get(server);
        if let Some(server) = account.withdrawals.first() {
            // Entries from before an upgrade or an import must be claimed before they are withdrawn.
            let is_unclaimed = told(server).is_some_and(String::is_empty);
            return Some((
                server,
                if is_unclaimed { Self::Rename(name()) } else { Self::Withdraw },
            ));
        }
        let (server, name) = (account.server.as_ref().filter(|_| account.is_on)?, name());
        if told(server).is_some_and(|told| *told != name) {
            return Some((server, Self::Rename(name)));
        }
        Some((server, Self::Submit(account.outbox.last()?.clone(), name)))
    }

    pub fn question(&self, account: &Account) -> Question {
        let (key, former) = (account.key.clone(), account.former.iter().cloned().collect());
        match self {
            Self::Rename(name) => Question::Rename { name: name.clone(), key, former },
            Self::Withdraw => Question::Withdraw { key },
            Self::Submit(win, name) => Question::Submit {
                name: name.clone(),
                key,
                replay: win.replay.clone(),
                renames: true,
            },
        }
    }
}
