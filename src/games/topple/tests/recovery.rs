//! A desync among 400 blocks, whose world is too large for one message.

use super::*;
use crate::app::Games;
use crate::games::topple::rules::level::MAX_BLOCKS;
use crate::physics::real;
use crate::session::Catalog;
use crate::session::link::simulated::Faults;
use crate::session::net_simulation::NetSimulation;
use crate::session::room::Plan;
use crate::sim::{Bot, Difficulty, Intent, Registry, Rules, SetupError, Standing};

/// The rules on a machine that gets one sum wrong.
struct OddMachine(Topple);

impl Rules for OddMachine {
    fn components(&self) -> Registry {
        self.0.components()
    }

    fn start(&self, world: &mut World) {
        self.0.start(world);
    }

    fn step(&self, world: &mut World, intents: &[Intent], events: &mut Events) {
        self.0.step(world, intents, events);
        if world.tick() == 20 {
            world.in_order::<&mut Pose>()[0].1.position.x += real!(0.001);
        }
    }

    fn standing(&self, world: &World) -> Standing {
        self.0.standing(world)
    }

    fn accepts(&self, world: &World) -> bool {
        self.0.accepts(world)
    }
}

struct OddCatalog;

impl Catalog for OddCatalog {
    fn start(&self, setup: &Setup) -> Result<Sim, SetupError> {
        Ok(Sim::new(Box::new(OddMachine(Topple::new(setup).unwrap())), setup))
    }

    fn bot(
        &self,
        setup: &Setup,
        seat: Seat,
        level: Difficulty,
    ) -> Result<Box<dyn Bot>, SetupError> {
        Games.bot(setup, seat, level)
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
    net.add_guest(&OddCatalog, Player::default(), false);
    (0..600).for_each(|_| net.frame(|_, _| {}));

    assert!(net.sides.iter().all(|side| side.desyncs.len() == 1 && side.troubles.is_empty()));
    let [host, guest] = [0, 1].map(|side| net.runner(side).unwrap().replay().clone());
    assert_eq!((guest.ticks(), guest.end()), (200, host.end()));
    let adopted = guest.recoveries()[0].adopted.as_ref().unwrap();
    assert!(adopted.len() > 60_000, "{} bytes would fit one message", adopted.len());
}
