//! A desync among 400 blocks, whose world is too large for one message.

use super::*;
use crate::app::Games;
use crate::games::topple::rules::level::MAX_BLOCKS;
use crate::physics::real;
use crate::session::Catalog;
use crate::session::link::simulated::Faults;
use crate::session::net_simulation::NetSimulation;
use crate::session::room::Plan;
use crate::sim::testing::Faulty;
use crate::sim::{Bot, Difficulty, SetupError};

/// A machine that gets one sum wrong.
struct FaultyMachine;

impl Catalog for FaultyMachine {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        let rules = Faulty(Topple::new(setup)?, |world| {
            if world.tick() == 20 {
                world.in_order::<&mut Pose>()[0].1.position.x += real!(0.001);
            }
        });
        Ok(Sim::new(Box::new(rules), setup))
    }

    fn bot(&self, _: &Setup, _: Seat, _: Difficulty) -> Result<Box<dyn Bot>, SetupError> {
        unreachable!("no CPU plays")
    }
}

#[test]
fn a_guest_whose_400_blocks_differ_takes_the_hosts() {
    let block = |index: i32| {
        let at = [index % 10 * 2 - 9, index / 100 * 2 + 1, index / 10 % 10 * 2 - 9];
        // No two are alike, or the world would deflate to a fraction of its size.
        let width = f64::from(1000 + index) / 1000.0;
        json!({ "at": at, "size": [width, 2, 1.4], "yaw": f64::from(index * 37 % 3600) / 10.0 })
    };
    let level = json!({ "blocks": Vec::from_iter((0..MAX_BLOCKS as i32).map(block)) });
    let setup = Setup { tick_limit: Some(200), ..setup_of(&level, 2) };
    let plan = Plan { setup, seats: vec![2], cpus: 0, strength: Difficulty::Normal };
    let faults = Faults { one_way_ms: 20, ..Faults::default() };
    let mut net = NetSimulation::hosting(&Games, plan, Some(2), faults);
    net.add_guest(&FaultyMachine, Player::default(), false);
    (0..600).for_each(|_| net.frame(|_, _| {}));

    assert!(net.sides.iter().all(|side| side.desyncs.len() == 1 && side.troubles.is_empty()));
    let [host, guest] = [0, 1].map(|side| net.runner(side).unwrap().replay().clone());
    assert_eq!((guest.ticks(), guest.end()), (200, host.end()));
    let adopted = guest.recoveries()[0].adopted.as_ref().unwrap();
    assert!(adopted.len() > 60_000, "{} bytes would fit one message", adopted.len());
}
