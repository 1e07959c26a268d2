//! Reads version 1 of the tickets, in which a host and their one guest shared a secret.

use serde::Deserialize;

use super::Reach;
use super::ticket::{Hosting, Ticket};
use crate::session::link::signal::Role;
use crate::session::room::{GuestSave, HostSave, Pick, Plan, RoomSave, Secret};
use crate::sim::Setup;

#[derive(Deserialize)]
struct OldTicket {
    code: String,
    role: Role,
    key: String,
    secret: Option<Secret>,
    round: Option<u32>,
    server: String,
    stun: Option<String>,
    hosting: Option<OldHosting>,
}

#[derive(Deserialize)]
struct OldHosting {
    setup: Setup,
    own_port: Option<u16>,
    public_url: Option<String>,
    is_internet: bool,
}

impl OldHosting {
    fn split(self) -> (Setup, Hosting) {
        let reach = if self.is_internet { Reach::Internet } else { Reach::SameNetwork };
        (self.setup, Hosting { own_port: self.own_port, public_url: self.public_url, reach })
    }
}

pub fn read(json: serde_json::Value) -> serde_json::Result<Vec<Ticket>> {
    Ok(Vec::<OldTicket>::deserialize(&json["tickets"])?.into_iter().map(migrate).collect())
}

fn migrate(
    OldTicket { code, role, key, secret, round, server, stun, hosting }: OldTicket,
) -> Ticket {
    let (setup, hosting) = hosting.map(OldHosting::split).unzip();
    let room = match (setup, secret) {
        (Some(setup), _) => {
            let pick = Pick { game: setup.game.clone(), mode: Some(0), ..Pick::default() };
            let plan = Plan { setup, seats: vec![2], cpus: 0, strength: pick.strength };
            let save = HostSave::new(plan, pick, Some(2));
            RoomSave::Host(Box::new(
                secret.into_iter().fold(save, |save, it| save.with_guest(it, round)),
            ))
        }
        (None, Some(secret)) => {
            RoomSave::Guest(GuestSave { secret, is_known: true, is_spectator: false, round })
        }
        (None, None) => RoomSave::Guest(GuestSave::new(false)),
    };
    Ticket { code, role, key, pass: None, server, stun, hosting, room, has_left: false }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Games;
    use crate::session::Runner;
    use crate::session::net_simulation::NetSimulation;
    use crate::sim::{Difficulty, Player};

    #[test]
    fn a_match_that_version_1_put_aside_goes_on_from_its_log() {
        let json: serde_json::Value =
            serde_json::from_str(include_str!("../../../tests/stored/tickets.v1.json")).unwrap();
        let setup = Setup::deserialize(&json["tickets"][0]["hosting"]["setup"]).unwrap();
        let mut played = Runner::local(&Games, setup).unwrap();
        (0..600).for_each(|_| _ = played.tick());

        let mut net = NetSimulation::empty(Default::default(), 1);
        for ticket in read(json).unwrap() {
            net.add(
                &Games,
                Player::cpu(Difficulty::Normal),
                (ticket.room, Some(played.replay().clone())),
            );
        }
        (0..120).for_each(|_| net.frame(|_, _| {}));
        let guest = net.runner(1).unwrap().replay();
        assert!(guest.ticks() > 660 && guest.digest(600) == played.replay().digest(600));
        assert_eq!(net.sides[0].room.party().members.len(), 2);
    }
}
