//! Coming, going and being away.

use super::Host;
use super::door::Key;
use crate::session::link::Peer;
use crate::session::link::signal::{MAX_WATCHERS, Refusal};
use crate::session::room::context::Context;
use crate::session::room::party::MAX_MEMBERS;
use crate::session::room::{AWAY_AFTER, Member, MemberId, Notice, Presence, Secret};
use crate::sim::{MAX_SEATS, Player, ShortList, plain_text};

impl Host {
    /// `guest` is who they say they are, but for its id.
    pub(super) fn let_in(
        &mut self,
        peer: Peer,
        secret: Secret,
        guest: Member,
        context: &mut Context,
    ) {
        let known = self.save.keys.iter().find(|key| key.secret == secret).map(|key| key.id);
        let known = known.or_else(|| self.cut_off_named(&guest.player.name));
        self.cut_off.retain(|&id| Some(id) != known);
        let is_new = known.is_none_or(|id| self.save.party.presence(id) == Presence::Left);
        if is_new && let Err(refusal) = self.make_room(guest.is_spectator) {
            return self.door.turn_away(peer, refusal, context);
        }
        let id = known.unwrap_or_else(|| self.add_member());
        self.save.keys.retain(|key| key.id != id);
        self.save.keys.push(Key { id, secret, address: Some(peer) });
        self.save.party.change(id, |member| {
            let name = plain_text(&guest.player.name, Player::MAX_NAME_CHARS);
            (member.player, member.is_spectator) =
                (Player { name, ..guest.player }, guest.is_spectator);
            member.presence = Presence::Away;
        });
        self.door.admit(peer, id, context);
        self.round.iter_mut().for_each(|round| round.connect(id, Some(peer)));
        self.notices.extend(is_new.then_some(Notice::Came(id)));
        self.must_share = true;
    }

    /// A full room lets go of someone who is away and has no seat.
    fn make_room(&mut self, is_spectator: bool) -> Result<(), Refusal> {
        let party = &mut self.save.party;
        let (all, spectators) =
            (party.staying().count(), party.staying().filter(|it| it.is_spectator).count());
        let refusal = match () {
            () if party.is_locked => return Err(Refusal::Locked),
            () if is_spectator && spectators >= MAX_WATCHERS => Refusal::TooManyWatchers,
            () if all >= MAX_SEATS + MAX_WATCHERS => Refusal::RoomFull,
            () => return Ok(()),
        };
        let is_spare = |it: &&Member| {
            let is_in_the_way = it.is_spectator || refusal == Refusal::RoomFull;
            is_in_the_way
                && self.door.address_of(it.id).is_none()
                && it.presence == Presence::Away
                && party.seat_of(it.id).is_none()
        };
        let spare =
            party.members.iter().filter(is_spare).min_by_key(|it| it.points).ok_or(refusal)?.id;
        party.change(spare, |member| member.presence = Presence::Left);
        Ok(())
    }

    /// With the lowest free id, which may be that of a leaver with no points.
    fn add_member(&mut self) -> MemberId {
        let party = &mut self.save.party;
        let leavers = party
            .members
            .iter()
            .filter(|it| it.presence == Presence::Left && !party.owns_seat(it.id));
        let least = leavers.min_by_key(|member| member.points);
        if let Some(id) =
            least.filter(|it| it.points == 0 || party.members.len() >= MAX_MEMBERS).map(|it| it.id)
        {
            party.members.retain(|member| member.id != id);
            self.save.keys.retain(|key| key.id != id);
        }
        let id = (0..=u8::MAX)
            .map(MemberId)
            .find(|&id| party.member(id).is_none())
            .unwrap_or(MemberId(u8::MAX));
        self.cut_off.retain(|&other| other != id);
        party.members.push(Member { id, ..Member::default() });
        party.members.sort_short_by_key(|member| member.id);
        id
    }

    /// They have left, or been removed. A match that has nobody left to play against ends.
    pub(super) fn let_go(&mut self, id: MemberId, context: &mut Context) {
        let party = &mut self.save.party;
        if id == MemberId::HOST || party.presence(id) == Presence::Left {
            return;
        }
        party.change(id, |it| (it.presence, it.wish, it.is_ready) = (Presence::Left, None, false));
        self.door.address_of(id).into_iter().for_each(|peer| self.door.see_off(peer, context));
        self.round.iter_mut().for_each(|round| round.connect(id, None));
        self.notices.push(Notice::Left(id));
        self.must_share = true;
        let Some(round) = party.round.as_ref().filter(|it| it.seat_of(id).is_some() && !it.is_over)
        else {
            return;
        };
        let has_player = round
            .holders
            .iter()
            .filter_map(|it| it.player())
            .any(|it| party.presence(it) != Presence::Left);
        if round.holders.len() <= 2 || !has_player {
            let starts_with = party.starts_with;
            self.return_to_lobby(context);
            self.save.party.starts_with = starts_with;
        }
    }

    /// Someone who is back gets their seat back from the CPU.
    pub(super) fn update_presence(&mut self, context: &mut Context) {
        let party = &mut self.save.party;
        for member in party
            .members
            .iter_mut()
            .filter(|it| it.id != MemberId::HOST && it.presence != Presence::Left)
        {
            let silence = context.silence(self.door.address_of(member.id));
            let last_heard = self.last_heard.entry(member.id).or_default();
            *last_heard = context.now.saturating_sub(silence).max(*last_heard);
            let presence = if silence < AWAY_AFTER { Presence::Here } else { Presence::Away };
            if std::mem::replace(&mut member.presence, presence) != presence
                && presence == Presence::Here
            {
                let holders = party.round.iter_mut().flat_map(|round| &mut round.holders);
                holders
                    .filter(|it| it.owner == Some(member.id))
                    .for_each(|holder| holder.cpu = None);
            }
        }
    }
}
