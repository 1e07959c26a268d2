//! One client's WebSocket, from the upgrade to its close.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{ConnectInfo, Query, State};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, StreamExt};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest, PeerId};
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::time::{sleep, timeout};

use super::caller::Caller;
use super::leaderboard;
use super::limits::{self, MAX_MESSAGE_BYTES, RateLimiter};
use super::room_router::{JoinRequest, Member, RoomRouter};
use super::rooms::Claim;
use crate::session::RoomCode;
use crate::session::link::signal::{Refusal, Role, ServerNotice, Welcome};

const BUFFER_BYTES: usize = 2048;
const MAX_KEY_CHARS: usize = 64;
/// A silent client is pinged after this, and dropped after twice this. A browser answers even
/// while its tab is hidden.
const PING_AFTER: Duration = Duration::from_secs(20);
/// How long a refused client gets to read the cause before its connection closes.
const LINGER: Duration = Duration::from_secs(1);
/// A client that reads nothing for this long is dropped, which bounds its send queue.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BACKLOG: usize = 4096;

pub async fn upgrade(
    State(router): State<RoomRouter>,
    ConnectInfo(origin): ConnectInfo<SocketAddr>,
    Query(query): Query<HashMap<String, String>>,
    uri: Uri,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let options = &router.options;
    let caller = Caller::new(origin, &headers, options.proxy);
    let room = uri.path().rsplit('/').next().unwrap_or_default().to_owned();
    if room == crate::leaderboard::PATH {
        return leaderboard::upgrade(router, caller.address, request);
    }
    let bounded = |name| query.get(name).map(|it| it.chars().take(MAX_KEY_CHARS).collect());
    let join = JoinRequest {
        address: caller.address,
        claim: Claim {
            role: [Role::Host, Role::Guest, Role::Watcher]
                .into_iter()
                .find(|role| query.get("as").is_some_and(|it| it == role.name())),
            key: bounded("key").unwrap_or_default(),
            pass: bounded("pass"),
        },
        welcome: Welcome {
            public_url: caller.public_url(options).map(|url| url.to_string()),
            stun_port: caller.stun_port(options),
            turn: options.turn.as_ref().map(|turn| turn.credentials(caller.address)),
            pass: None,
        },
    };
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.read_buffer_size(BUFFER_BYTES).write_buffer_size(0).on_upgrade(async move |socket| {
        let (sink, receiver) = socket.split();
        let (sender, queue) = mpsc::unbounded_channel();
        let member = Member { id: PeerId(uuid::Uuid::new_v4()), channel: sender };
        tokio::join!(write(sink, queue), serve(&router, &room, &join, member, receiver));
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
    router: &RoomRouter,
    room: &str,
    join: &JoinRequest,
    member: Member,
    mut receiver: SplitStream<WebSocket>,
) {
    member.send_json(&JsonPeerEvent::IdAssigned(member.id));
    let most = router.options.max_per_address;
    let mut outcome = router.state().addresses.connect(join.address, most);
    if outcome.is_ok() {
        outcome = async {
            let code = router.enter(room, join, &member)?;
            let outcome = listen(router, code, &member, &mut receiver).await;
            router.disconnect(code, &member, outcome != Ok(Ending::Broken));
            outcome.map(drop)
        }
        .await;
        router.state().addresses.disconnect(join.address);
    }
    // After a message that is too large nothing more can be read, and we can only wait.
    let is_unreadable = matches!(outcome, Err(Refusal::TooLarge));
    if let Err(refusal) = outcome {
        router.log(format_args!("{} was refused: {refusal}", join.address));
        router.metrics.count_refusal(refusal);
        member.close_with(&ServerNotice::Refused(refusal));
    }
    // Closing with unread data would reset the connection, and the client would lose the refusal.
    member.send(Message::Close(None));
    if is_unreadable {
        sleep(LINGER).await;
    } else {
        _ = timeout(LINGER, receiver.count()).await;
    }
}

#[derive(PartialEq)]
enum Ending {
    /// With the code that says that the client is done.
    Closed,
    Broken,
}

async fn listen(
    router: &RoomRouter,
    code: RoomCode,
    member: &Member,
    receiver: &mut SplitStream<WebSocket>,
) -> Result<Ending, Refusal> {
    let (mut limiter, mut is_pinged) = (RateLimiter::new(Instant::now()), false);
    loop {
        let next = tokio::select! {
            next = timeout(PING_AFTER, receiver.next()) => next,
            () = member.channel.closed() => return Ok(Ending::Broken),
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
            _ => return Ok(Ending::Broken),
        };
        is_pinged = false;
        limiter.spend(message.clone().into_data().len(), Instant::now())?;
        match &message {
            Message::Close(Some(frame)) if frame.code == close_code::NORMAL => {
                return Ok(Ending::Closed);
            }
            Message::Binary(frame) => router.relay(code, member, frame),
            Message::Text(text) if let Ok(note) = serde_json::from_str(text) => {
                router.handle_note(code, member, &note)
            }
            Message::Text(text)
                if let Ok(JsonPeerRequest::Signal { receiver, data }) = text.parse() =>
            {
                router.signal(code, member, receiver, data)
            }
            _ => {}
        }
    }
}
