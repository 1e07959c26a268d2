//! What comes from files, and the world that a host sends.

use std::time::Duration;

use futures::executor::block_on;
use miniz_oxide::{deflate, inflate};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Target;
use crate::app::{Games, Progress, Ticket};
use crate::games::{self, Game, Inspection};
use crate::platform::{Disk, MemoryStorage, Storage, Store};
use crate::session::Runner;
use crate::session::net_simulation::NetSimulation;
use crate::sim::replay::Replay;
use crate::sim::{Difficulty, Events, Inputs, Player, Setup};

fn files(paths: &[&str]) -> Vec<Vec<u8>> {
    let read = |path| std::fs::read(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR")));
    paths.iter().map(|path| read(path).unwrap()).collect()
}

fn cpus() -> Vec<Player> {
    vec![Player::cpu(Difficulty::Easy); 2]
}

fn first_level(game: &'static Game) -> Setup {
    game.built_in_levels().setup(0, cpus(), 1).unwrap()
}

fn play(mut runner: Runner, ticks: u32) -> Runner {
    (0..ticks).take_while(|_| runner.tick().unwrap_or(false)).count();
    runner.confirmed().standing();
    runner
}

pub static LEVEL: Target = Target {
    seeds: || {
        let levels = games::ALL.iter().flat_map(|game| {
            let all = game.built_in_levels();
            let last = all.setup(all.count() - 1, cpus(), 1).unwrap();
            [first_level(game), crate::bench::matches::busy_match(game), last]
        });
        let boards = files(&["data/boards/bottles.json", "data/boards/tubes.json"]);
        levels.map(|setup| setup.level.into_bytes()).chain(boards).collect()
    },
    read: |bytes| {
        // With no time to spend, it solves nothing.
        let inspected =
            Inspection::begin(bytes, None, Duration::ZERO).and_then(|it| it.finish("fuzz.json"));
        let setup = inspected
            .ok()
            .and_then(|file| file.levels.setup(0, vec![Player::default(); 2], 1).ok());
        setup.and_then(|setup| Runner::local(&Games, setup).ok()).map(|it| play(it, 5)).is_some()
    },
};

/// With each record's checks made right, as a forger would.
fn resealed(file: &[u8]) -> Vec<u8> {
    let check = |bytes: &[u8]| (xxh3_64(bytes) as u32).to_le_bytes();
    let (mut file, mut at) = (file.to_vec(), 10);
    while let Some(&length) = file.get(at..).and_then(<[u8]>::first_chunk::<4>) {
        let end = at + 12 + u32::from_le_bytes(length) as usize;
        let Some(body) = file.get(at + 12..end) else { break };
        let checks = [check(&length), check(body)];
        file[at + 4..at + 12].copy_from_slice(checks.as_flattened());
        at = end;
    }
    file
}

pub static REPLAY: Target = Target {
    seeds: || {
        files(&[
            "replays/burst-duel.cubecade",
            "replays/cake-undo.cubecade",
            "replays/cake-race.cubecade",
            "replays/cake-eight.cubecade",
            "replays/cake-guests.cubecade",
            "replays/cake-lids.cubecade",
            "replays/topple-collapse.cubecade",
            "replays/topple-siege.cubecade",
            "replays/walker-16.cubecade",
            "replays/walker-realtime.cubecade",
            "replays/walker-00.cubecade",
        ])
    },
    read: |bytes| {
        let Ok(replay) = Replay::from_bytes(&resealed(bytes)) else { return false };
        _ = games::judge(replay.clone(), "Name");
        Runner::replaying(&Games, replay).map(|runner| play(runner, 200)).is_ok()
    },
};

/// Each sample, with the document that it is of. An export is none.
const SAVES: [(&str, &str); 13] = [
    ("export.v1", ""),
    ("export-of-players.v1", ""),
    ("settings.v1", "settings"),
    ("settings.v2", "settings"),
    ("players.v1", "players"),
    ("history.v1", "history"),
    ("cake-progress.v1", "cake-progress"),
    ("cake-progress.v2", "cake-progress"),
    ("walker.v2", "walker"),
    ("topple.v2", "topple"),
    ("sharing.v2", "sharing"),
    ("replays.v1", "replays"),
    ("tickets.v2", "tickets"),
];

fn takes_up_rooms(document: &[u8]) -> bool {
    let json: serde_json::Value = serde_json::from_slice(document).unwrap_or_default();
    let Ok(tickets) = Vec::<Ticket>::deserialize(&json["tickets"]) else { return false };
    let mut net = NetSimulation::empty(Default::default(), 1);
    for ticket in tickets.into_iter().take(2) {
        net.add(&Games, Player::default(), (ticket.room, None));
    }
    (0..8).for_each(|_| net.frame(|_, _| {}));
    true
}

/// The first byte picks the document.
pub static SAVE: Target = Target {
    seeds: || {
        let sample = |name| files(&[&format!("stored/{name}.json")]).concat();
        (0..).zip(SAVES).map(|(index, (name, _))| [vec![index], sample(name)].concat()).collect()
    },
    read: |bytes| {
        let Some((&index, bytes)) = bytes.split_first() else { return false };
        let storage = MemoryStorage::default();
        let open = || block_on(Progress::open(Disk::inline(Store::new(storage.clone()))));
        match SAVES[usize::from(index) % SAVES.len()].1 {
            "tickets" => takes_up_rooms(bytes),
            "" => {
                let mut progress = open();
                let is_imported = progress.import(bytes, true).is_ok();
                block_on(progress.flush());
                let notice = open().disk.notices().next();
                assert_eq!(notice, None, "what was imported cannot be read back");
                is_imported
            }
            name => {
                storage.write(&format!("{name}.json"), bytes).unwrap();
                let progress = open();
                progress.friends();
                progress.disk.notices().next().is_none()
            }
        }
    },
};

/// The host's world after a desync. The first byte picks the game.
pub static WORLD: Target = Target {
    seeds: || {
        let world = |(index, game)| {
            let runner = play(Runner::local(&Games, first_level(game)).unwrap(), 150);
            [vec![index], inflate::decompress_to_vec(&runner.confirmed().export()).unwrap()]
                .concat()
        };
        (0..).zip(games::ALL.iter().copied()).map(world).collect()
    },
    read: |bytes| {
        let Some((&game, world)) = bytes.split_first() else { return false };
        let game = games::ALL[usize::from(game) % games::ALL.len()];
        let mut sim = games::start(&first_level(game)).unwrap();
        let step = |sim: &mut crate::sim::Sim, ticks| {
            (0..ticks).for_each(|_| sim.step(&Inputs::default(), &mut Events::default()))
        };
        step(&mut sim, 150);
        let is_adopted = sim.adopt(&deflate::compress_to_vec(world, 0));
        step(&mut sim, 60);
        is_adopted
    },
};
