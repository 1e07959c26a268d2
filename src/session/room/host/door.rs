//! The handshake with each peer, up to where the host decides whether to let them in.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform;
use crate::session::link::Peer;
use crate::session::link::signal::Refusal;
use crate::session::room::MemberId;
use crate::session::room::context::Context;
use crate::session::room::message::{Credential, Message, PROTOCOL_VERSION, ToGuest};
use crate::session::room::proof::{Nonce, Secret};

/// A peer who has not been let in by then is disconnected, to make room for others.
const HANDSHAKE_TIME: Duration = Duration::from_secs(60);
/// How long a refusal gets to arrive.
const REFUSAL_TIME: Duration = Duration::from_secs(3);

/// How the host knows a guest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub id: MemberId,
    pub secret: Secret,
    /// Where they last came from, which is all that the server can say of someone who has left.
    pub address: Option<Peer>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    /// Waiting to hear which protocol they speak.
    Greeted(Nonce),
    Challenged(Nonce),
    /// Their proof was of no known secret, so only a new one will do.
    Unknown,
    Admitted(MemberId),
    TurnedAway,
}

#[derive(Default)]
pub struct Door {
    /// Each with the time by which it must have been admitted.
    visits: BTreeMap<Peer, (Visit, Duration)>,
}

impl Door {
    pub fn greet(&mut self, peer: Peer, context: &mut Context) {
        let nonce = platform::random();
        self.visits.insert(peer, (Visit::Greeted(nonce), context.now + HANDSHAKE_TIME));
        context.send(peer, Message::Hello { protocol: PROTOCOL_VERSION });
        context.send(peer, ToGuest::Challenge(nonce));
    }

    pub fn hear_hello(&mut self, peer: Peer, protocol: u16, context: &mut Context) {
        let Some(entry @ (Visit::Greeted(_), _)) = self.visits.get_mut(&peer) else { return };
        match *entry {
            (Visit::Greeted(nonce), _) if protocol == PROTOCOL_VERSION => {
                entry.0 = Visit::Challenged(nonce)
            }
            _ => {
                *entry = (Visit::TurnedAway, context.now + REFUSAL_TIME);
                context.note(format!(
                    "Someone came with protocol {protocol}, and ours is {PROTOCOL_VERSION}"
                ));
            }
        }
    }

    /// The secret that the peer has shown it holds.
    pub fn check(
        &mut self,
        peer: Peer,
        credential: &Credential,
        keys: &[Key],
        context: &mut Context,
    ) -> Option<Secret> {
        let (visit, _) = self.visits.get_mut(&peer)?;
        match (*visit, credential) {
            (Visit::Challenged(_) | Visit::Unknown, Credential::New(secret)) => Some(*secret),
            (Visit::Challenged(nonce), Credential::Known(proof)) => {
                let secret = keys.iter().map(|key| key.secret).find(|it| it.accepts(&nonce, proof));
                if secret.is_none() {
                    *visit = Visit::Unknown;
                    context.send(peer, ToGuest::Unknown);
                }
                secret
            }
            _ => None,
        }
    }

    /// An earlier connection of the same member makes way.
    pub fn admit(&mut self, peer: Peer, id: MemberId, context: &mut Context) {
        self.address_of(id)
            .into_iter()
            .for_each(|old| self.turn_away(old, Refusal::Replaced, context));
        self.visits.insert(peer, (Visit::Admitted(id), Duration::MAX));
        context.send(peer, ToGuest::Admitted(id));
    }

    pub fn turn_away(&mut self, peer: Peer, refusal: Refusal, context: &mut Context) {
        self.visits.insert(peer, (Visit::TurnedAway, context.now + REFUSAL_TIME));
        context.send(peer, ToGuest::Refused(refusal));
    }

    /// Stops listening to someone who is on their way out.
    pub fn see_off(&mut self, peer: Peer, context: &Context) {
        self.visits.insert(peer, (Visit::TurnedAway, context.now + REFUSAL_TIME));
    }

    pub fn forget(&mut self, peer: Peer) {
        self.visits.remove(&peer);
    }

    pub fn admitted(&self) -> impl Iterator<Item = (MemberId, Peer)> {
        self.visits.iter().filter_map(|(&peer, (visit, _))| match *visit {
            Visit::Admitted(id) => Some((id, peer)),
            _ => None,
        })
    }

    pub fn member_at(&self, peer: Peer) -> Option<MemberId> {
        self.admitted().find(|&(_, other)| other == peer).map(|(id, _)| id)
    }

    pub fn address_of(&self, id: MemberId) -> Option<Peer> {
        self.admitted().find(|&(other, _)| other == id).map(|(_, peer)| peer)
    }

    pub fn update(&mut self, context: &mut Context) {
        let now = context.now;
        let overdue = self.visits.extract_if(.., |_, (_, deadline)| now > *deadline);
        context.out.removed.extend(overdue.map(|(peer, _)| peer));
    }
}
