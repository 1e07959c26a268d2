//! What happens in a room, in words. The window and a headless program say the same.

use crate::games::Game;
use crate::session::NetError;
use crate::session::room::{MemberId, Notice, Party, Wish};
use crate::sim::plain_text;

/// For a guest whose host's tunnel has stopped answering.
pub const TUNNEL_GONE: &str =
    "The link has stopped working. If the host sends a new one, open it and give the same name.";

/// For that host.
pub const TUNNEL_REOPENING: &str = "The tunnel has closed. Opening a new one…";

/// It follows "asks".
pub fn wish(wish: &Wish, game: &Game) -> String {
    match wish {
        Wish::Restart => "to restart".to_owned(),
        Wish::Again => "to play this one again".to_owned(),
        Wish::Next => format!("for {}", game.look.next),
        Wish::Level(index) => format!("for level {}", index.saturating_add(1)),
        Wish::Deal(id) => format!("for deal {}", plain_text(id, 16)),
        Wish::Lobby => "to change the game".to_owned(),
    }
}

/// `None` for what `me` needs no telling of.
pub fn notice(notice: &Notice, party: &Party, me: Option<MemberId>) -> Option<String> {
    Some(match *notice {
        Notice::Came(id) | Notice::Left(id) | Notice::Declined(id, _) if Some(id) == me => {
            return None;
        }
        Notice::Came(id) => format!("{} is here.", party.name(id)),
        Notice::Left(id) => format!("{} left.", party.name(id)),
        Notice::Said(..) => return None,
        Notice::Declined(id, _) => format!("{} said no.", party.name(id)),
        Notice::Lapsed(_) => "Too few agreed, so the match goes on.".to_owned(),
        Notice::Unseated(id) => {
            format!(
                "{}'s game keeps disagreeing with the host's, so they watch this match.",
                party.name(id)
            )
        }
        Notice::Stopped(tick) => NetError::Desync(tick).to_string(),
    })
}

pub fn scoreboard(party: &Party) -> String {
    let rows = party.scoreboard().into_iter().map(|(_, it)| format!("{} {}", it.name(), it.points));
    format!("Scoreboard: {}", Vec::from_iter(rows).join(", "))
}
