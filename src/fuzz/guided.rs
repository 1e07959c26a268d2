//! Runs one target under libFuzzer. scripts/fuzz sets the variables that it reads.

use std::ffi::{CString, c_char, c_int};
use std::sync::LazyLock;
use std::{env, fs};

use super::{Target, files, peers};

static TARGET: LazyLock<&Target> = LazyLock::new(|| match &*setting("FUZZ_TARGET") {
    "level" => &files::LEVEL,
    "replay" => &files::REPLAY,
    "save" => &files::SAVE,
    "world" => &files::WORLD,
    "peer" => &peers::PEER,
    "packet" => &peers::PACKET,
    "server_message" => &peers::SERVER_MESSAGE,
    "link" => &peers::LINK,
    other => panic!("there is no target {other}"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (TARGET.read)(bytes);
});

type Callback = unsafe extern "C" fn(*const u8, usize) -> c_int;

unsafe extern "C" {
    fn LLVMFuzzerTestOneInput(bytes: *const u8, length: usize) -> c_int;
    fn LLVMFuzzerRunDriver(
        count: *mut c_int,
        arguments: *mut *const *const c_char,
        callback: Callback,
    ) -> c_int;
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set: use scripts/fuzz"))
}

#[test]
#[ignore = "scripts/fuzz runs it"]
fn run() {
    let corpus = setting("FUZZ_CORPUS");
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).unwrap();
    }
    let options = setting("FUZZ_OPTIONS");
    let words = ["fuzz", &corpus].into_iter().chain(options.split(' '));
    let words: Vec<_> = words.map(|word| CString::new(word).unwrap()).collect();
    let pointers: Vec<_> =
        words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect();
    let (mut count, mut arguments) = (words.len() as c_int, pointers.as_ptr());
    // SAFETY: these are `count` C strings and a null, as `main` would get, and they outlive the call.
    let status = unsafe { LLVMFuzzerRunDriver(&mut count, &mut arguments, LLVMFuzzerTestOneInput) };
    assert_eq!(status, 0);
}
