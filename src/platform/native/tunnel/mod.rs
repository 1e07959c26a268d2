//! A quick tunnel of Cloudflare's, which its `cloudflared` program keeps open.

mod install;
mod log;
mod process;

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub use self::install::tunnel_install_line;
pub use self::log::Log;
use self::process::Process;
use crate::platform::TunnelFault;

/// It ends when this is dropped.
pub struct Tunnel {
    process: Process,
    log: Log,
}

impl Tunnel {
    /// To `port` on this machine.
    pub fn start(port: u16, now: Duration) -> Result<Self, TunnelFault> {
        for program in install::places() {
            match Process::start(command(&program, port)) {
                Ok(process) => return Ok(Self { process, log: Log::new(now) }),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(TunnelFault::CannotRun(error.to_string())),
            }
        }
        Err(TunnelFault::Missing)
    }

    /// The tunnel's address, once, when it should answer. After a fault the tunnel is of no use.
    pub fn poll(&mut self, now: Duration) -> Option<Result<String, TunnelFault>> {
        let has_ended = self.process.read_lines(|line| self.log.read(line, now));
        if has_ended { Some(Err(self.log.cause_of_exit())) } else { self.log.poll(now) }
    }
}

fn command(program: &Path, port: u16) -> Command {
    let mut command = Command::new(program);
    command.args(["tunnel", "--url", &format!("http://127.0.0.1:{port}"), "--no-autoupdate"]);
    // A quick tunnel would use QUIC, and not fall back to TCP where UDP is blocked.
    command.args(["--protocol", "http2"]);
    // Its build for containers would listen on every address.
    command.args(["--metrics", "127.0.0.1:0"]);
    // The player's own settings win over `--url`, and could publish another of their services.
    command.args(["--config", ""]);
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"TUNNEL_") {
            command.env_remove(name);
        }
    }
    command
}
