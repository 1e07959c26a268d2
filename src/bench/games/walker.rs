//! How long Cube Walker's CPU takes over a turn, and over its slowest tick.

use web_time::Instant;

use crate::bench::{self, FRAME_MS, Figure};
use crate::games::walker::campaign::{MAPS, SECOND};
use crate::games::walker::rules::Walker;
use crate::games::walker::rules::options::Options;
use crate::games::walker::{GAME, cpu, opening_board};
use crate::sim::{Dice, Difficulty, Events, Pad, Player, Setup, TICKS_PER_SECOND};

/// The turn is the first on the largest map, when every unit is still standing.
pub fn figures() -> Vec<Figure> {
    let on_level = |level| {
        let setup = GAME.built_in_levels().setup(level, vec![Player::default(); 2], 1);
        setup.expect("it is a built-in level")
    };
    let (setup, mut real_time) = (on_level(MAPS.end - 1), on_level(MAPS.end - 1));
    Options { is_real_time: true, ..Options::default() }.store(&mut real_time);
    let board = opening_board(&Walker::new(&setup).expect("the built-in level is sound"), &setup);
    let turn = |difficulty| {
        bench::milliseconds(|| cpu::whole_turn(board.clone(), difficulty, &mut Dice::new(1)))
    };
    let hard = turn(Difficulty::Hard);
    vec![
        Figure::new(
            "cpu-turn/walker",
            hard,
            "ms",
            (3000.0 / f64::from(TICKS_PER_SECOND), "three frames"),
        ),
        Figure::new("cpu-turn-easy/walker", turn(Difficulty::Easy), "ms", (hard, "the hard CPU")),
        slowest_tick("turns", &on_level(MAPS.end - 1)),
        slowest_tick("goals", &on_level(SECOND.end - 1)),
        slowest_tick("realtime", &real_time),
    ]
}

/// Through a whole match of Hard against Hard. It is played three times and each tick counts at its
/// fastest, so that a hiccup of the machine is not taken for the CPU's.
fn slowest_tick(name: &str, setup: &Setup) -> Figure {
    let mut times: Vec<f64> = Vec::new();
    for _ in 0..3 {
        let mut sim = crate::games::start(setup).expect("the level is sound");
        let bots = setup.seats().flat_map(|seat| (GAME.rules.bot)(setup, seat, Difficulty::Hard));
        let (mut bots, mut pads): (Vec<_>, Vec<_>) = bots.zip(setup.seats().map(Pad::new)).unzip();
        while !sim.is_finished() {
            let (tick, start) = (sim.world().tick() as usize, Instant::now());
            bots.iter_mut().zip(&mut pads).for_each(|(bot, pad)| bot.play(sim.world(), pad));
            let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
            times.resize(times.len().max(tick + 1), f64::MAX);
            times[tick] = times[tick].min(milliseconds);
            sim.step(&Pad::next_inputs(&mut pads, sim.world()), &mut Events::default());
        }
    }
    let slowest = times.into_iter().fold(0.0, f64::max);
    Figure::new(
        format!("cpu-tick-{name}/walker"),
        slowest,
        "ms",
        (FRAME_MS / 4.0, "a quarter of a frame"),
    )
}
