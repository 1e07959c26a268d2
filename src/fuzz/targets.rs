//! What is fuzzed.

use std::time::Duration;

use miniz_oxide::{deflate, inflate};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::Target;
use futures::executor::block_on;

use crate::app::{Games, Progress, Settings};
use crate::cli::Cli;
use crate::games::{self, Game, Inspection};
use crate::leaderboard::{self, Answer, Question};
use crate::platform::{Disk, Document, MemoryStorage, Store};
use crate::session::link::LinkEvent;
use crate::session::link::signal::{ClientNote, ServerNotice, read_relay_frame};
use crate::session::link::simulated::Faults;
use crate::session::net_simulation::NetSimulation;
use crate::session::{Invite, RoomCode, Runner, ServerUrl, StunUrl};
use crate::sim::replay::Replay;
use crate::sim::{Difficulty, Events, Inputs, Player, Setup};

fn files(paths: &[&str]) -> Vec<Vec<u8>> {
    let read = |path| std::fs::read(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR")));
    paths.iter().map(|path| read(path).unwrap()).collect()
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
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
        let levels = games::ALL
            .iter()
            .flat_map(|game| [first_level(game), crate::bench::matches::busy_match(game)]);
        levels.map(|setup| setup.level.into_bytes()).collect()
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
            "replays/topple-collapse.cubecade",
            "replays/walker-00.cubecade",
        ])
    },
    read: |bytes| {
        let Ok(replay) = Replay::from_bytes(&resealed(bytes)) else { return false };
        _ = games::judge(replay.clone(), "Name");
        Runner::replaying(&Games, replay).map(|runner| play(runner, 200)).is_ok()
    },
};

pub static SAVE: Target = Target {
    seeds: || {
        files(&[
            "stored/export.v1.json",
            "stored/export-of-players.v1.json",
            "stored/settings.v1.json",
        ])
    },
    read: |bytes| {
        let storage = MemoryStorage::default();
        let open = || block_on(Progress::open(Disk::inline(Store::new(storage.clone()))));
        let mut progress = open();
        let is_imported = progress.import(bytes, true).is_ok();
        block_on(progress.flush());
        let again = open();
        assert_eq!(again.disk.notices().next(), None, "what was imported cannot be read back");
        is_imported | Settings::default().parse(bytes).is_ok()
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

/// Packets carry numbers that change with each match, so the bytes are changes to genuine ones.
/// Each four give a side and a wait, a place in its last packet, and the two bytes to put there.
pub static PEER: Target = Target {
    seeds: || vec![(0..160_u8).map(|byte| byte.wrapping_mul(37)).collect()],
    read: |bytes| {
        let setup =
            Setup { players: vec![Player::cpu(Difficulty::Easy); 3], ..first_level(games::ALL[0]) };
        let mut net =
            NetSimulation::new(&Games, setup, Faults { one_way_ms: 20, ..Faults::default() });
        let mut has_meddled = false;
        for &[when, place, first, second] in bytes.as_chunks().0.iter().take(60) {
            let side = usize::from(when % 3);
            (0..2 + when / 64).for_each(|_| net.frame(|_, _| {}));
            let Some((from, mut packet)) = net.wire.borrow().last_packet_to(side) else { continue };
            let place = usize::from(place) % (packet.len() + 1);
            packet.splice(place..packet.len().min(place + 2), [first, second]);
            net.wire.borrow_mut().inject(side, LinkEvent::Packet(from, packet));
            has_meddled = true;
        }
        (0..20).for_each(|_| net.frame(|_, _| {}));
        has_meddled
    },
};

fn json<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}

pub static SERVER_MESSAGE: Target = Target {
    seeds: || {
        texts(&[
            r#"{"WatcherCame":3}"#,
            r#"{"Remove":1}"#,
            r#"{"replay":{"id":12}}"#,
            r#"{"submit":{"name":"Zoë","key":"0123","replay":"Q1VCRUNBREUBAA=="}}"#,
            r#"{"refused":"too long by 12"}"#,
        ])
    },
    read: |bytes| {
        read_relay_frame(bytes);
        let question = json::<Question>(bytes);
        if let Some(Question::Submit { replay, .. }) = &question {
            _ = leaderboard::decode(replay);
        }
        question.is_some()
            | json::<Answer>(bytes).is_some()
            | json::<ServerNotice>(bytes).is_some()
            | json::<ClientNote>(bytes).is_some()
    },
};

/// What is typed, pasted, or put in a page's address.
pub static LINK: Target = Target {
    seeds: || {
        texts(&[
            "cb7-k3m",
            "http://192.168.1.20:3536/?join=CB7K3M&stun=192.168.1.20:3478",
            "wss://[fd00::1]:8443/rooms/",
            "?play=burst&seats=human,cpu&seed=3&size=640x360",
        ])
    },
    read: |bytes| {
        let text = String::from_utf8_lossy(bytes);
        text.parse::<Invite>().is_ok()
            | text.parse::<RoomCode>().is_ok()
            | text.parse::<ServerUrl>().is_ok()
            | text.parse::<StunUrl>().is_ok()
            | Cli::from_query(&text).is_ok()
    },
};
