//! One question to a server, which a frame loop can poll.

use std::time::Duration;

use web_time::Instant;

use super::{Answer, PATH, Question};
use crate::platform::{Frame, WebSocket, WebSocketEvent};
use crate::session::ServerUrl;
use crate::sim::{Player, plain_text};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_CAUSE_CHARS: usize = 200;

pub struct Call {
    socket: WebSocket,
    since: Instant,
}

impl Call {
    pub fn new(server: &ServerUrl, question: &Question) -> Self {
        let mut socket = WebSocket::open(server.websocket(PATH));
        socket.send(Frame::Text(serde_json::to_string(question).expect("it is plain data")));
        Self { socket, since: Instant::now() }
    }

    /// `None` until the answer comes. A network failure or a timeout is an [`Answer::Later`].
    pub fn answer(&mut self) -> Option<Answer> {
        let out_of_reach = |cause| Answer::Later(format!("the server is out of reach: {cause}"));
        match self.socket.receive() {
            Some(WebSocketEvent::Received(frame)) => Some(read(frame)),
            Some(WebSocketEvent::Closed(cause)) => Some(out_of_reach(&*cause)),
            None => (self.since.elapsed() > TIMEOUT).then(|| out_of_reach("it does not answer")),
        }
    }
}

/// The server may be anyone's, so its text is made safe to show.
fn read(frame: Frame) -> Answer {
    let answer = match frame {
        Frame::Text(text) => serde_json::from_str(&text).ok(),
        Frame::Binary(_) => None,
    };
    let mut answer =
        answer.unwrap_or_else(|| Answer::Later("this server keeps no leaderboard".to_owned()));
    match &mut answer {
        Answer::Refused(cause) | Answer::Later(cause) => {
            *cause = plain_text(cause, MAX_CAUSE_CHARS)
        }
        Answer::Entries(entries) => {
            for entry in entries {
                entry.name = plain_text(&entry.name, Player::MAX_NAME_CHARS);
            }
        }
        Answer::Placed(_) | Answer::Replay(_) | Answer::Changed(_) => {}
    }
    answer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_matchbox_server_is_told_from_a_leaderboard() {
        let answer = read(Frame::Text(r#"{"IdAssigned":"5c0e"}"#.to_owned()));
        assert_eq!(answer, Answer::Later("this server keeps no leaderboard".to_owned()));
    }

    #[test]
    fn a_servers_text_is_plain_and_bounded() {
        let text = serde_json::json!({ "refused": format!("\u{202e}{}", "no".repeat(999)) });
        assert_eq!(read(Frame::Text(text.to_string())), Answer::Refused("no".repeat(100)));
    }
}
