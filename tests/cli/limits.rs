//! Files past the limits are refused by name, with 512 MB of address space.
#![cfg(target_os = "linux")]

use xxhash_rust::xxh3::xxh3_64;

use super::Sandbox;

/// The limit on processor time ends a hang. It is no measure of speed.
const CAP: &str = "ulimit -v 524288; ulimit -t 30";
const MB: usize = 1 << 20;

#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, file: impl AsRef<[u8]>, cause: &str) {
    sandbox.write("file", file);
    let outcome = sandbox.run_after(CAP, line);
    let is_named = outcome.status == Some(1) && outcome.errors.contains(cause);
    assert!(is_named, "{line}, for {cause}: {:?} {:.600}", outcome.status, outcome.errors);
}

#[test]
fn the_cap_is_real() {
    assert_ne!(Sandbox::new().run_after("ulimit -v 1024", "--version").status, Some(0));
}

#[test]
fn level_files() {
    let sandbox = Sandbox::new();
    let nest = format!("{}{},", "[".repeat(29), "]".repeat(29));
    for (file, cause) in [
        (" ".repeat(8 * MB + 1), "over the limit of 8 MB"),
        ("[".repeat(8 * MB), "nested deeper than the limit of 32"),
        (format!("[{}]", "0,".repeat(MB)), "the limit of 500000 keys and values"),
        (format!("[{}]", "−1,".repeat(MB)), "the limit of 500000 keys and values"),
        (format!("{{\"plates\":[{}]}}", nest.repeat(17_000)), "over a level's limit of 48 KB"),
        (format!("{{\"plates\":[],\"name\":\"{}\"}}", "a".repeat(7 * MB)), "limit of 48 KB"),
        (format!("[{}]", "{\"plates\":[]},".repeat(5001)), "5001 levels, and the limit is 5000"),
        (format!("[{}]", "{\"plates\":[]},".repeat(5000)), "100 or more faults"),
        (format!("{{\"plates\":[[{}]]}}", "-1,".repeat(15_000)), "100 or more faults"),
    ] {
        assert_refused(&sandbox, "check file", &file, cause);
    }
    for line in ["check /dev/zero", "solve /dev/zero", "import /dev/zero", "replay /dev/zero"] {
        assert_refused(&sandbox, line, "", "over the limit");
    }
}

#[test]
fn exports() {
    let sandbox = Sandbox::new();
    let export = |document: String| {
        format!(
            r#"{{"cubecade":"progress","version":1,"documents":{{"cake-progress":{document}}}}}"#
        )
    };
    let nest = format!("{}{},", "[".repeat(28), "]".repeat(28));
    assert_refused(
        &sandbox,
        "import file",
        export(format!("[{}]", nest.repeat(17_500))),
        "is damaged",
    );
    assert!(!sandbox.path("data/cake-progress.json").exists());

    let long_name = format!(r#"{{"version":1,"name":"{}"}}"#, "a".repeat(15 * MB));
    std::fs::write(sandbox.path("file"), export(long_name)).unwrap();
    sandbox.json("import file");
    assert!(std::fs::metadata(sandbox.path("data/players.json")).unwrap().len() < 500);
}

/// A record with honest checks, whatever its body says.
fn record(length: u32, body: &[u8]) -> Vec<u8> {
    let check = |bytes: &[u8]| (xxh3_64(bytes) as u32).to_le_bytes();
    [&length.to_le_bytes(), &check(&length.to_le_bytes()), &check(body), body].concat()
}

#[test]
fn replays() {
    let sandbox = Sandbox::new();
    sandbox.json("play burst --headless --seats cpu,cpu --ticks 700 --seed 4 --record match");
    let whole = sandbox.read("match");
    let (header, records) = whole.split_at(10);
    let length = u32::from_le_bytes(*records.first_chunk().unwrap());
    let (setup, rest) = records[12..].split_at(length as usize);
    let altered = |from: &str, to: &str| {
        let at = setup.windows(from.len()).position(|it| it == from.as_bytes()).unwrap();
        let setup = [&setup[..at], to.as_bytes(), &setup[at + to.len()..]].concat();
        [header, &record(length, &setup), rest].concat()
    };
    let huge_name = [&[0, 253][..], &(1_u64 << 40).to_le_bytes()].concat();
    for (file, cause) in [
        (whole[..40].to_vec(), "cut short"),
        (whole[..whole.len() - 5].to_vec(), "cut short"),
        ([header, &record(u32::MAX, setup)].concat(), "cut short"),
        ([header, &record(10, &huge_name)].concat(), "damaged"),
        ([&whole[..], &vec![0; 60 * MB]].concat(), "damaged"),
        (altered("\"rows\":3", "\"rows\":0"), "stacks[0].rows: 0 is outside 1 to 10"),
        (altered("\"rows\":3", "\"rows\":4"), "the checkpoint at tick 60 fails"),
    ] {
        assert_refused(&sandbox, "replay file --headless", file, cause);
    }
}
