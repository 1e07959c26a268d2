//! Votes on what to play next. A wish passes with more than half of those who have a say.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::session::room::{MemberId, Notice, Party, Wish};

/// While the match is in play, a wish that has not passed by then lapses.
const WISH_TIME: Duration = Duration::from_secs(20);
/// A no stands for this long, so that asking again at once troubles nobody.
const NO_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Votes {
    wished_at: BTreeMap<MemberId, Duration>,
    declined_at: BTreeMap<MemberId, Duration>,
}

impl Votes {
    pub fn wish(&mut self, party: &mut Party, id: MemberId, wish: Wish, now: Duration) {
        party.change(id, |member| {
            member.declined.take_if(|declined| *declined == wish);
            member.wish = Some(wish);
        });
        self.wished_at.insert(id, now);
    }

    pub fn decline(&mut self, party: &mut Party, id: MemberId, wish: Wish, now: Duration) {
        // Declining one's own wish only takes it back.
        party.change(id, |member| {
            if member.wish.take_if(|own| *own == wish).is_none() {
                member.declined = Some(wish);
            }
        });
        self.declined_at.insert(id, now);
    }

    /// Returns the wish that has passed, if one has.
    pub fn count(
        &self,
        party: &mut Party,
        now: Duration,
        notices: &mut Vec<Notice>,
    ) -> Option<Wish> {
        let is_over = party.round.as_ref().is_some_and(|round| round.is_over);
        let age =
            |times: &BTreeMap<_, Duration>, id| now - times.get(&id).copied().unwrap_or_default();
        for index in 0..party.members.len() {
            let (id, has_say) = (party.members[index].id, party.has_say(&party.members[index]));
            party.members[index].wish.take_if(|_| !has_say || party.round.is_none());
            let is_open =
                |wish: &Wish| party.members.iter().any(|it| it.wish.as_ref() == Some(wish));
            if party.members[index].declined.as_ref().is_some_and(|it| !is_open(it))
                && age(&self.declined_at, id) > NO_TIME
            {
                party.members[index].declined = None;
            }
            let Some(wish) = party.members[index].wish.clone() else { continue };
            let (voters, all) = (party.voters(), party.voters().count());
            let yes = voters.clone().filter(|it| it.wish.as_ref() == Some(&wish)).count();
            let noes: Vec<_> =
                voters.filter(|it| it.declined.as_ref() == Some(&wish)).map(|it| it.id).collect();
            // Once the match is over nobody has anything to lose, and a party goes where its host does.
            let is_hosts_call = id == MemberId::HOST && is_over && (wish == Wish::Lobby || all > 2);
            let has_passed = all == 0 || 2 * yes > all || is_hosts_call;
            match noes.first() {
                _ if has_passed => {}
                Some(&first) if 2 * noes.len() >= all => {
                    notices.push(Notice::Declined(first, wish.clone()))
                }
                _ if !is_over && age(&self.wished_at, id) > WISH_TIME => {
                    notices.push(Notice::Lapsed(wish.clone()))
                }
                _ => continue,
            }
            party.members.iter_mut().for_each(|member| _ = member.wish.take_if(|it| *it == wish));
            if has_passed {
                return Some(wish);
            }
        }
        None
    }
}
