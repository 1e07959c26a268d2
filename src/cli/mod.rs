//! The command line, which a page's query string also maps to.

mod bench;
mod check;
mod host;
mod join;
mod level_file;
mod options;
mod play;
mod progress;
#[cfg(any(target_arch = "wasm32", test))]
mod query;
mod replay;
mod serve;
mod site;
mod soak;
mod solve;

use clap::{Parser, Subcommand};

use self::options::Common;
use crate::app::{Failure, Window};

/// Toy-like 3D games to play alone, side by side, or online by room code.
#[derive(Parser)]
#[command(name = "cubecade", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "\
Examples:
  cubecade                                  Open the menu
  cubecade play burst --seats human,cpu     Play against the CPU
  cubecade host burst                       Open a room, and print its code and link
  cubecade host burst --tunnel              The same, for friends in another town
  cubecade join 'http://192.168.1.20:3536/?join=CB7K3M'
  cubecade replay match.cubecade --headless Check a recording
  cubecade check levels.json                List the faults in a level file
  cubecade serve --bind 0.0.0.0:3536        Run a room server for others";

#[derive(Subcommand)]
enum Command {
    /// Play on this machine
    Play(play::Play),
    /// Open a room, and print its code and link
    Host(host::Host),
    /// Join a room by its code or link
    Join(join::Join),
    /// Run the room server alone, with the browser version
    Serve(serve::Serve),
    /// Write the browser version into a folder, for any static host
    Site(site::Site),
    /// Watch a recorded match, or check it with --headless
    Replay(replay::Replay),
    /// Check a level file of any of the games
    Check(check::Check),
    /// Solve Cake Sort boards in the fewest moves
    Solve(solve::Solve),
    /// Write this machine's progress to a file
    Export(progress::Export),
    /// Merge exported progress into this machine's
    Import(progress::Import),
    /// Run the benchmarks
    Bench(bench::Bench),
    /// Play seeded matches under simulated network faults
    Soak(soak::Soak),
}

impl Cli {
    /// Does what needs no window, and returns the window to open if one is needed.
    pub async fn run(self) -> Result<Option<Window>, Failure> {
        let common = self.common;
        match self.command {
            None => {
                Common::check_display(false)?;
                let progress = common.progress().await;
                Ok(common.window(None, Default::default(), progress))
            }
            Some(Command::Play(play)) => play.run(common).await,
            Some(Command::Host(host)) => host.run(common).await,
            Some(Command::Join(join)) => join.run(common).await,
            Some(Command::Replay(replay)) => replay.run(common).await,
            Some(Command::Check(check)) => check.run(&common).await.map(|()| None),
            Some(Command::Solve(solve)) => solve.run(&common).await.map(|()| None),
            Some(Command::Export(export)) => export.run(&common).await.map(|()| None),
            Some(Command::Import(import)) => import.run(&common).await.map(|()| None),
            Some(Command::Bench(bench)) => bench.run(common).await,
            Some(Command::Site(site)) => site.run(&common).map(|()| None),
            Some(Command::Soak(soak)) => soak.run(&common).map(|()| None),
            Some(Command::Serve(serve)) => serve.run(&common).await.map(|()| None),
        }
    }
}
