//! The `cubecade` command, run as a user runs it. Nothing here opens a window or a socket:
//! tests/e2e does that.
#![cfg(not(target_arch = "wasm32"))]

mod cake;
mod commands;
mod level_files;
mod limits;
mod replays;
mod stored;
mod tidy;
mod topple;
mod walker;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_cubecade");

/// A folder to run the program in, with a data folder of its own and no display.
struct Sandbox(TempDir);

struct Outcome {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Outcome {
    fn of(mut command: Command) -> Self {
        let done = command.output().unwrap();
        let [output, errors] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: done.status.code(), output, errors }
    }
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

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `line` is split at spaces.
    fn command(&self, line: &str) -> Command {
        self.with_arguments(Command::new(BINARY), line)
    }

    fn with_arguments(&self, mut command: Command, line: &str) -> Command {
        command.args(line.split_whitespace()).args(["--data-dir", "data"]);
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, line: &str) -> Outcome {
        Outcome::of(self.command(line))
    }

    /// Runs it under the limits that a line of shell sets.
    #[cfg(target_os = "linux")]
    fn run_after(&self, shell: &str, line: &str) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-ec", &format!("{shell}; exec \"$@\""), "sh", BINARY]);
        Outcome::of(self.with_arguments(command, line))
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
