//! The `cubecade` command, run as a user runs it. Nothing here opens a window or a socket:
//! tests/e2e does that.
#![cfg(not(target_arch = "wasm32"))]

mod cake;
mod commands;
mod replays;
mod tidy;
mod walker;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the program in, with a data folder of its own and no display.
struct Sandbox(TempDir);

struct Outcome {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `line` is split at spaces.
    fn run(&self, line: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cubecade"));
        command.args(line.split_whitespace()).args(["--data-dir", "data"]);
        let done = command.current_dir(&self.0).env_remove("DISPLAY").output().unwrap();
        let [output, errors] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: done.status.code(), output, errors }
    }

    /// The result line of a command that succeeds.
    #[track_caller]
    fn json(&self, line: &str) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.errors);
        serde_json::from_str(outcome.output.lines().last().unwrap()).unwrap()
    }

    /// The one line with which a command is refused.
    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(
            (outcome.status, outcome.errors.lines().count()),
            (Some(1), 1),
            "{line}: {}",
            outcome.errors
        );
        outcome.errors.trim().to_owned()
    }
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
