//! A few seconds of fuzzing, the same every time.

use fastrand::Rng;

use super::{Target, files, peers};

/// What readers of text and of numbers trip over.
const TOKENS: [&[u8]; 10] = [
    b"-1",
    b"0",
    b"255",
    b"1e99",
    b"4294967296",
    b"null",
    b"[]",
    "\u{2212}".as_bytes(),
    b"\\ud800",
    &[0xff; 9],
];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let start = rng.usize(..=bytes.len());
    let span = start..(start + rng.usize(1..4)).min(bytes.len());
    let replacement = match rng.u8(..6) {
        0 => Vec::new(),
        1 => TOKENS[rng.usize(..TOKENS.len())].to_vec(),
        2 => bytes[rng.usize(..=start)..span.end].to_vec(),
        3 => span.clone().map(|_| rng.u8(..) >> rng.u8(..8)).collect(),
        // One digit for another keeps the syntax, and so gets past the parser.
        _ => {
            let digit = bytes[start..].iter_mut().find(|byte| byte.is_ascii_digit());
            return digit.into_iter().for_each(|digit| *digit = rng.u8(b'0'..=b'9'));
        }
    };
    bytes.splice(span, replacement);
}

fn run(target: &Target, tries: u32) {
    let (seeds, mut rng) = ((target.seeds)(), Rng::with_seed(1));
    for seed in &seeds {
        assert!((target.read)(seed), "refused: {}", String::from_utf8_lossy(seed));
    }
    let accepted = (0..tries).filter(|_| {
        let mut bytes = seeds[rng.usize(..seeds.len())].clone();
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
        (target.read)(&bytes)
    });
    let accepted = accepted.count() as u32;
    assert!(accepted > tries / 100, "only {accepted} of {tries} got past the reader");
}

#[test]
fn level() {
    run(&files::LEVEL, 2000);
}

#[test]
fn replay() {
    run(&files::REPLAY, 1000);
}

#[test]
fn save() {
    run(&files::SAVE, 2000);
}

#[test]
fn world() {
    run(&files::WORLD, 2000);
}

#[test]
fn peer() {
    run(&peers::PEER, 3000);
}

#[test]
fn packet() {
    run(&peers::PACKET, 20_000);
}

#[test]
fn server_message() {
    run(&peers::SERVER_MESSAGE, 5000);
}

#[test]
fn link() {
    run(&peers::LINK, 5000);
}
