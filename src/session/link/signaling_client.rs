//! The WebSocket to the room server, opened again whenever it breaks.

use std::net::IpAddr;
use std::time::Duration;

use matchbox_socket::{PeerEvent, PeerId, PeerRequest, PeerSignal, RtcIceServerConfig};
use serde::Serialize;

use super::signal::{self, ClientNote, Refusal, Role, ServerNotice, Welcome};
use super::{Entry, Peer, candidate};
use crate::platform::{Frame, LanSearch, WebSocket, WebSocketEvent};
use crate::session::{NetError, RoomCode, ServerUrl, StunUrl};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(6);
/// A stock matchbox server sends no welcome.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// How long a host on the local network gets to answer for its code.
const SEARCH_TIME: Duration = Duration::from_secs(4);
/// How long someone who comes back looks for a room that is not there, in case it is restarting.
const RETURN_TIME: Duration = Duration::from_secs(15);
/// A connection breaks silently when our address changes, and only a ping finds that out.
const PING_INTERVAL: Duration = Duration::from_secs(3);

/// A longer gap between two polls was a stall, as when a page compiles its shaders. No answer could
/// be read in it, so it is not counted as waiting.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Where a room is, and the role and key that we join it with.
#[derive(Clone)]
pub struct Destination {
    pub server: ServerUrl,
    pub code: RoomCode,
    pub role: Role,
    /// Whoever brings this next takes our place, and for a host, has the room.
    pub key: String,
    /// See [`Welcome::pass`].
    pub pass: Option<String>,
    /// Also look for the room on the local network, whenever `server` does not have it.
    pub searches_lan: bool,
    /// The player's own STUN server, used as well as the one that the room server offers.
    pub stun: Option<StunUrl>,
    /// We have a seat there already, so a failure is no reason to stop trying.
    pub is_returning: bool,
}

pub enum SignalingEvent {
    Entered(Entry),
    Signal(PeerEvent),
    Notice(ServerNotice),
    Relayed(Peer, Vec<u8>),
    Broken(NetError),
    /// There is no use in trying again.
    Failed(NetError),
}

struct Attempt {
    socket: WebSocket,
    /// When we last asked for something that has not come yet.
    awaiting_since: Option<Duration>,
    last_ping: Duration,
    id: Option<PeerId>,
    has_entered: bool,
    /// `None` from a stock matchbox server.
    welcome: Option<Welcome>,
}

pub struct SignalingClient {
    pub to: Destination,
    pub outside_address: Option<IpAddr>,
    has_ever_entered: bool,
    /// The pass is for an earlier room with this code, perhaps, so one try is made without it.
    doubts_pass: bool,
    has_failed: bool,
    attempt: Option<Attempt>,
    retry_at: Duration,
    /// Why the last try failed, and when to stop searching the local network and report that.
    last_failure: Option<(NetError, Duration)>,
    search: Option<LanSearch>,
    last_poll: Duration,
}

impl SignalingClient {
    pub fn new(to: Destination) -> Self {
        Self {
            to,
            outside_address: None,
            has_ever_entered: false,
            doubts_pass: false,
            has_failed: false,
            attempt: None,
            retry_at: Duration::ZERO,
            last_failure: None,
            search: None,
            last_poll: Duration::ZERO,
        }
    }

    pub fn id(&self) -> Option<PeerId> {
        self.attempt.as_ref()?.id
    }

    pub fn can_relay(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.welcome.is_some())
    }

    /// Returns whether it does. A host can lead us from one tunnel to another, and nowhere else.
    pub fn follow_tunnel(&mut self, server: ServerUrl) -> bool {
        let follows = self.to.server.is_tunnel() && server.is_tunnel() && server != self.to.server;
        if follows {
            (self.to.server, self.attempt) = (server, None);
        }
        follows
    }

    /// Never matchbox's default, which is a public server that the player did not name.
    pub fn ice_servers(&self) -> RtcIceServerConfig {
        let Welcome { stun_port, turn, .. } =
            self.attempt.as_ref().and_then(|it| it.welcome.clone()).unwrap_or_default();
        let servers_own = stun_port.and_then(|port| self.to.server.stun(port));
        let stun = servers_own.iter().chain(&self.to.stun).map(ToString::to_string);
        RtcIceServerConfig {
            urls: stun.chain(turn.iter().map(|turn| turn.url.clone())).collect(),
            username: turn.as_ref().map(|turn| turn.username.clone()),
            credential: turn.map(|turn| turn.credential),
        }
    }

    pub fn signal(&mut self, request: &PeerRequest) {
        self.send_json(request);
        if let PeerRequest::Signal { receiver, data: PeerSignal::IceCandidate(local) } = request
            && let Some(public) =
                self.outside_address.and_then(|it| candidate::seen_from_outside(local, it))
        {
            self.send_json(&PeerRequest::Signal {
                receiver: *receiver,
                data: PeerSignal::IceCandidate(public),
            });
        }
    }

    pub fn note(&mut self, note: &ClientNote) {
        if self.can_relay() {
            self.send_json(note);
        }
    }

    pub fn relay(&mut self, to: Peer, payload: &[u8]) {
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.welcome.is_some()) {
            attempt.socket.send(Frame::Binary(signal::relay_frame(to, payload)));
        }
    }

    fn send_json(&mut self, message: &impl Serialize) {
        if let (Some(attempt), Ok(text)) = (&mut self.attempt, serde_json::to_string(message)) {
            attempt.socket.send(Frame::Text(text));
        }
    }

    pub fn poll(&mut self, now: Duration) -> Vec<SignalingEvent> {
        let mut events = Vec::new();
        self.leave_out_stall(now);
        if !self.has_failed
            && let Err(cause) = self.advance(now, &mut events)
        {
            self.has_failed = true;
            events.push(SignalingEvent::Failed(cause));
        }
        events
    }

    fn leave_out_stall(&mut self, now: Duration) {
        let gap = now.saturating_sub(std::mem::replace(&mut self.last_poll, now));
        let asked_at = self.attempt.as_mut().and_then(|it| it.awaiting_since.as_mut());
        asked_at.into_iter().for_each(|since| *since += gap.saturating_sub(LONGEST_FRAME));
    }

    fn advance(&mut self, now: Duration, events: &mut Vec<SignalingEvent>) -> Result<(), NetError> {
        if self.attempt.is_none() {
            self.reconnect(now)?;
        }
        let Err(cause) = self.receive(now, events).and_then(|()| self.check_timeouts(now, events))
        else {
            return Ok(());
        };
        (self.attempt, self.retry_at) = (None, now + RETRY_PAUSE);
        let refusal = if let NetError::Refused(_, refusal) = cause { Some(refusal) } else { None };
        let is_first_failure = self.last_failure.is_none() && !self.has_ever_entered;
        self.doubts_pass =
            is_first_failure && self.to.pass.is_some() && refusal == Some(Refusal::NoSuchRoom);
        let is_final = matches!(
            refusal,
            Some(Refusal::Replaced | Refusal::Idle | Refusal::TooLarge | Refusal::HostLeft)
        );
        if is_final || !(self.to.is_returning || self.to.searches_lan || self.doubts_pass) {
            return Err(cause);
        }
        if self.to.searches_lan && self.search.is_none() {
            self.search = LanSearch::start(&self.to.code.to_string());
        }
        // Keep the first deadline but the latest cause: a refusal from a host on the local network
        // says more than an unreachable server.
        let patience = if self.to.is_returning { RETURN_TIME } else { SEARCH_TIME };
        let give_up_at = self.last_failure.as_ref().map_or(now + patience, |(_, at)| *at);
        self.last_failure = Some((cause.clone(), give_up_at));
        events.push(SignalingEvent::Broken(cause));
        Ok(())
    }

    fn reconnect(&mut self, now: Duration) -> Result<(), NetError> {
        let may_give_up = !self.has_ever_entered && self.to.role != Role::Host;
        if let Some(address) = self.search.as_mut().and_then(LanSearch::found) {
            (self.to.server, self.retry_at) = (address.into(), now);
        } else if let Some((cause, _)) =
            self.last_failure.take_if(|(_, at)| may_give_up && now > *at)
        {
            return Err(match cause {
                _ if self.to.is_returning => NetError::HostGone(self.to.code),
                NetError::Unreachable { server, .. } => {
                    NetError::NotNearby { code: self.to.code, server }
                }
                refusal => refusal,
            });
        }
        if now >= self.retry_at {
            let Destination { server, code, role, key, pass, .. } = &self.to;
            let mut query = form_urlencoded::Serializer::new(String::new());
            query.extend_pairs([("as", role.name()), ("key", key)]);
            query
                .extend_pairs(pass.iter().filter(|_| !self.doubts_pass).map(|pass| ("pass", pass)));
            let socket = WebSocket::open(server.websocket(&format!("{code}?{}", query.finish())));
            self.attempt = Some(Attempt {
                socket,
                awaiting_since: Some(now),
                last_ping: now,
                id: None,
                has_entered: false,
                welcome: None,
            });
        }
        Ok(())
    }

    fn unreachable(&self, cause: impl Into<String>) -> NetError {
        NetError::Unreachable { server: self.to.server.clone(), cause: cause.into() }
    }

    fn receive(&mut self, now: Duration, events: &mut Vec<SignalingEvent>) -> Result<(), NetError> {
        while let Some(attempt) = &mut self.attempt
            && let Some(event) = attempt.socket.receive()
        {
            let text = match event {
                WebSocketEvent::Closed(cause) => return Err(self.unreachable(cause)),
                WebSocketEvent::Received(Frame::Text(text)) => text,
                WebSocketEvent::Received(Frame::Binary(frame)) => {
                    events
                        .extend(signal::read_relay_frame(&frame).map(|(from, payload)| {
                            SignalingEvent::Relayed(from, payload.to_vec())
                        }));
                    continue;
                }
            };
            match (serde_json::from_str(&text), serde_json::from_str(&text)) {
                (Ok(PeerEvent::IdAssigned(id)), _) => {
                    (attempt.id, attempt.awaiting_since) = (attempt.id.or(Some(id)), Some(now))
                }
                (Ok(event), _) => {
                    self.enter(events);
                    events.push(SignalingEvent::Signal(event));
                }
                (_, Ok(ServerNotice::Welcome(welcome))) => {
                    attempt.welcome = Some(welcome);
                    self.enter(events);
                }
                (_, Ok(ServerNotice::Refused(refusal))) => {
                    return Err(NetError::Refused(self.to.code, refusal));
                }
                (_, Ok(ServerNotice::Pong)) => attempt.awaiting_since = None,
                (_, Ok(notice)) => events.push(SignalingEvent::Notice(notice)),
                // A newer server may say more than we know.
                (Err(_), Err(_)) => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, events: &mut Vec<SignalingEvent>) {
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| !attempt.has_entered) else {
            return;
        };
        (attempt.has_entered, attempt.awaiting_since) = (true, None);
        (self.to.is_returning, self.search) = (true, None);
        // A host on the local network may come back at another address, so search again after a
        // break.
        self.to.searches_lan = self.to.role != Role::Host && !self.to.server.is_public();
        let Welcome { public_url, pass, .. } = attempt.welcome.clone().unwrap_or_default();
        (self.has_ever_entered, self.doubts_pass, self.to.pass) = (true, false, pass.clone());
        let (server, public_url) =
            (self.to.server.clone(), public_url.and_then(|it| it.parse().ok()));
        events.push(SignalingEvent::Entered(Entry { server, public_url, pass }));
    }

    fn check_timeouts(
        &mut self,
        now: Duration,
        events: &mut Vec<SignalingEvent>,
    ) -> Result<(), NetError> {
        let Some(attempt) = &mut self.attempt else { return Ok(()) };
        // Give up sooner on a remembered server, to leave time for searching the local network.
        let timeout = if self.to.searches_lan && !self.to.is_returning {
            ANSWER_TIMEOUT / 3
        } else {
            ANSWER_TIMEOUT
        };
        match attempt.awaiting_since.map(|since| now - since) {
            Some(waited)
                if attempt.id.is_some() && !attempt.has_entered && waited > WELCOME_TIMEOUT =>
            {
                self.enter(events)
            }
            Some(waited) if waited > timeout => return Err(self.unreachable("it does not answer")),
            None if now - attempt.last_ping > PING_INTERVAL => {
                attempt.last_ping = now;
                if attempt.welcome.is_some() {
                    attempt.awaiting_since = Some(now);
                    self.note(&ClientNote::Ping);
                } else {
                    self.signal(&PeerRequest::KeepAlive);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    fn guest_of(server: ServerUrl) -> SignalingClient {
        SignalingClient::new(Destination {
            server,
            code: "CB5TMP".parse().unwrap(),
            role: Role::Guest,
            key: String::new(),
            pass: None,
            searches_lan: false,
            stun: None,
            is_returning: false,
        })
    }

    #[test]
    fn a_host_can_lead_a_guest_only_from_one_tunnel_to_another() {
        let follows = |from: &str, to: &str| {
            guest_of(from.parse().unwrap()).follow_tunnel(to.parse().unwrap())
        };
        let [old, new] = ["https://a.trycloudflare.com", "https://b.trycloudflare.com"];
        assert!(follows(old, new));
        assert!(!follows(old, old) && !follows(old, "192.168.1.1") && !follows("a.example", new));
    }

    #[test]
    fn a_stall_of_ours_is_not_taken_for_a_silent_server() {
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = guest_of(silent.local_addr().unwrap().into());
        let mut fails_at = |now| matches!(client.poll(now)[..], [SignalingEvent::Failed(_)]);
        let stall = 10 * ANSWER_TIMEOUT;
        assert!(!fails_at(Duration::ZERO) && !fails_at(stall));
        let mut frames = (1..1000).map(|frame| frame * Duration::from_millis(10));
        let waited = frames.find(|&later| fails_at(stall + later)).expect("it gives up");
        assert!(waited.abs_diff(ANSWER_TIMEOUT) <= LONGEST_FRAME);
    }
}
