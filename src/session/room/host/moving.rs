//! Keeping the party together when the room's address changes, as a new tunnel's does.
//!
//! A browser keeps storage by address, so a guest who opens the new link has lost their secret.
//! Until they are back, and only then, their name stands in for it.

use super::Host;
use crate::session::ServerUrl;
use crate::session::room::context::Context;
use crate::session::room::message::ToGuest;
use crate::session::room::{MemberId, Presence};

impl Host {
    /// Guests who have a direct connection hear of it, and follow by themselves.
    pub(super) fn move_to(&mut self, server: &ServerUrl, context: &mut Context) {
        self.cut_off = self.save.party.staying().map(|member| member.id).collect();
        for peer in self.peers() {
            context.send(peer, ToGuest::Moved(server.to_string()));
        }
    }

    pub(super) fn cut_off_named(&self, name: &str) -> Option<MemberId> {
        let folded = |name: &str| name.trim().to_lowercase();
        let members = self.cut_off.iter().filter_map(|&id| self.save.party.member(id));
        let mut away = members.filter(|member| member.presence == Presence::Away);
        away.find(|member| folded(&member.name()) == folded(name)).map(|member| member.id)
    }

    /// Gives a newcomer who has just named themselves their old place, if they had one.
    pub(super) fn recognise(&mut self, id: MemberId, context: &mut Context) -> Option<()> {
        let (party, peer) = (&self.save.party, self.door.address_of(id)?);
        let is_new = !self.cut_off.contains(&id) && !party.owns_seat(id);
        let newcomer = party.member(id).filter(|it| is_new && it.points == 0)?.clone();
        self.cut_off_named(&newcomer.player.name)?;
        let secret = self.save.keys.extract_if(.., |key| key.id == id).next()?.secret;
        self.save.party.members.retain(|member| member.id != id);
        self.round.iter_mut().for_each(|round| round.connect(id, None));
        self.let_in(peer, secret, newcomer, context);
        Some(())
    }
}
