//! One client's WebSocket, from the upgrade to its close.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Query, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::Response;
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, StreamExt};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest, PeerId};
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::time::{sleep, timeout};

use super::limits::{self, Allowance, MAX_MESSAGE_BYTES};
use super::switchboard::{Arrival, Member, Switchboard};
use super::{TurnServer, leaderboard, reachable_url};
use crate::session::RoomCode;
use crate::session::link::signal::{Refusal, Role, ServerNotice, Welcome};

const BUFFER_BYTES: usize = 2048;
const MAX_KEY_CHARS: usize = 64;
/// A silent client is pinged after this, and dropped after twice this. A browser answers even
/// while its tab is hidden.
const SILENCE: Duration = Duration::from_secs(20);
/// How long a dismissed client gets to read why.
const LINGER: Duration = Duration::from_secs(1);
/// A client that takes nothing for this long is dropped, which bounds what waits for it.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BACKLOG: usize = 4096;

pub async fn upgrade(
    State(board): State<Switchboard>,
    ConnectInfo(origin): ConnectInfo<SocketAddr>,
    Query(query): Query<HashMap<String, String>>,
    uri: Uri,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let forwarded = text("x-forwarded-for")
        .and_then(|list| list.rsplit(',').next()?.trim().parse::<IpAddr>().ok());
    let options = &board.options;
    let address =
        limits::household(forwarded.filter(|_| options.is_behind_proxy).unwrap_or(origin.ip()));
    let room = uri.path().rsplit('/').next().unwrap_or_default().to_owned();
    if room == crate::leaderboard::PATH {
        return leaderboard::upgrade(board, address, request);
    }
    // "localhost" is of no use in a link.
    let is_local = ["localhost", "127.", "[::1]"]
        .iter()
        .any(|name| text(header::HOST.as_str()).is_some_and(|host| host.starts_with(name)));
    let public_url = options
        .public_url
        .clone()
        .or_else(|| (is_local && !options.is_behind_proxy).then(|| reachable_url(options.bind)));
    let arrival = Arrival {
        address,
        role: [Role::Host, Role::Guest, Role::Watcher]
            .into_iter()
            .find(|role| query.get("as").is_some_and(|it| it == role.name())),
        key: query
            .get("key")
            .map(|key| key.chars().take(MAX_KEY_CHARS).collect())
            .unwrap_or_default(),
        welcome: Welcome {
            public_url: public_url.map(|url| url.to_string()),
            stun_port: options.stun_port,
            turn: options.turn.as_ref().map(TurnServer::credentials),
        },
    };
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.read_buffer_size(BUFFER_BYTES).write_buffer_size(0).on_upgrade(async move |socket| {
        let (sink, receiver) = socket.split();
        let (sender, queue) = mpsc::unbounded_channel();
        let member = Member { id: PeerId(uuid::Uuid::new_v4()), channel: sender };
        tokio::join!(write(sink, queue), serve(&board, &room, &arrival, member, receiver));
    })
}

async fn write(mut sink: SplitSink<WebSocket, Message>, mut queue: UnboundedReceiver<Message>) {
    while let Some(message) = queue.recv().await {
        let is_last = matches!(message, Message::Close(_)) || queue.len() > MAX_BACKLOG;
        if !matches!(timeout(WRITE_TIMEOUT, sink.send(message)).await, Ok(Ok(()))) || is_last {
            break;
        }
    }
}

/// Admits the client to its room, handles its messages, and closes the connection.
async fn serve(
    board: &Switchboard,
    room: &str,
    arrival: &Arrival,
    member: Member,
    mut receiver: SplitStream<WebSocket>,
) {
    member.tell(&JsonPeerEvent::IdAssigned(member.id));
    let most = board.options.max_per_address;
    let mut outcome = board.books().addresses.connect(arrival.address, most, Instant::now());
    if outcome.is_ok() {
        outcome = async {
            let code = board.enter(room, arrival, &member)?;
            let outcome = listen(board, code, &member, &mut receiver).await;
            board.disconnect(code, &member);
            outcome
        }
        .await;
        board.books().addresses.disconnect(arrival.address);
    }
    // After a message that is too large nothing more can be read, and we can only wait.
    let is_unreadable = matches!(outcome, Err(Refusal::TooLarge));
    if let Err(refusal) = outcome {
        board.log(format_args!("{} was refused: {refusal}", arrival.address));
        member.dismiss(&ServerNotice::Refused(refusal));
    }
    // Closing with unread data would reset the connection, and the client would lose the refusal.
    member.send(Message::Close(None));
    if is_unreadable {
        sleep(LINGER).await;
    } else {
        _ = timeout(LINGER, receiver.count()).await;
    }
}

async fn listen(
    board: &Switchboard,
    code: RoomCode,
    member: &Member,
    receiver: &mut SplitStream<WebSocket>,
) -> Result<(), Refusal> {
    let (mut allowance, mut is_pinged) = (Allowance::new(Instant::now()), false);
    loop {
        let next = tokio::select! {
            next = timeout(SILENCE, receiver.next()) => next,
            () = member.channel.closed() => return Ok(()),
        };
        let message = match next {
            Ok(Some(Ok(message))) => message,
            Ok(Some(Err(error))) if limits::is_too_large(&error) => {
                return Err(Refusal::TooLarge);
            }
            Err(_) if !std::mem::replace(&mut is_pinged, true) => {
                member.send(Message::Ping(Default::default()));
                continue;
            }
            _ => return Ok(()),
        };
        is_pinged = false;
        allowance.spend(message.clone().into_data().len(), Instant::now())?;
        match &message {
            Message::Binary(frame) => board.relay(code, member, frame),
            Message::Text(text) if let Ok(note) = serde_json::from_str(text) => {
                board.note(code, member, &note)
            }
            Message::Text(text)
                if let Ok(JsonPeerRequest::Signal { receiver, data }) = text.parse() =>
            {
                board.signal(code, member, receiver, data)
            }
            _ => {}
        }
    }
}
