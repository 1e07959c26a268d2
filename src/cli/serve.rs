use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;

use super::options::{self, Common};
use crate::app::Failure;
use crate::server::{self, LeaderboardOptions, Proxy, RoomServer, ServerOptions, TurnServer};
use crate::session::ServerUrl;
use crate::{games, platform};

const MAX_SECRET_BYTES: usize = 1 << 20;

#[derive(Args)]
pub struct Serve {
    /// Where to listen, on TCP and for STUN on UDP; 0.0.0.0:3536 lets other machines in
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:3536")]
    bind: SocketAddr,
    /// The address to put in links
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerUrl>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = server::DEFAULT_MAX_ROOMS)]
    max_rooms: usize,
    /// The most connections at once from one address
    #[arg(long, value_name = "N", default_value_t = server::DEFAULT_MAX_PER_ADDRESS)]
    max_per_address: u32,
    /// Take each client's address from X-Forwarded-For, and answer STUN on every address
    #[arg(long)]
    behind_proxy: bool,
    /// Offer players no STUN, where this server's UDP port cannot be reached, as behind a tunnel
    #[arg(long)]
    no_stun: bool,
    /// Give Prometheus figures at /metrics on this address, like 127.0.0.1:9536
    #[arg(long, value_name = "ADDR:PORT")]
    metrics: Option<SocketAddr>,
    /// A TURN server to offer to players, like turn:example.org:3478
    #[arg(long, value_name = "URL", requires = "turn_secret_file", value_parser = parse_turn)]
    turn: Option<String>,
    /// A file that holds the secret shared with the TURN server
    #[arg(long, value_name = "FILE", requires = "turn")]
    turn_secret_file: Option<PathBuf>,
    /// Keep no leaderboard, as when another server holds it
    #[arg(long)]
    no_leaderboard: bool,
}

fn parse_turn(text: &str) -> Result<String, &'static str> {
    let is_turn = text.starts_with("turn:") || text.starts_with("turns:");
    is_turn.then(|| text.to_owned()).ok_or("give it like turn:example.org:3478")
}

impl Serve {
    pub async fn run(self, common: &Common) -> Result<(), Failure> {
        let mut turn = None;
        if let Some((url, file)) = self.turn.zip(self.turn_secret_file) {
            let secret = platform::decode_text(&options::read(&file, MAX_SECRET_BYTES).await?)
                .0
                .trim()
                .to_owned();
            turn = Some(TurnServer { url, secret });
        }
        let mut leaderboard = None;
        if !self.no_leaderboard {
            match common.storage().folder() {
                Ok(folder) => {
                    leaderboard =
                        Some(LeaderboardOptions { folder: folder.into(), judge: games::judge })
                }
                Err(error) => platform::warn(&format!("No leaderboard is kept: {error}.")),
            }
        }
        let server = RoomServer::start(ServerOptions {
            public_url: self.public_url,
            max_rooms: self.max_rooms,
            max_per_address: self.max_per_address,
            proxy: if self.behind_proxy { Proxy::Anywhere } else { Proxy::None },
            answers_stun: !self.no_stun,
            metrics: self.metrics,
            turn,
            leaderboard,
            logs: true,
            ..ServerOptions::new(self.bind)
        })?;
        if !server::HAS_BROWSER_BUILD {
            platform::warn(server::NO_BROWSER_BUILD);
        }
        server.run_until_signal(|server| {
            if let Some(address) = server.metrics_address() {
                platform::warn(&format!("Its figures are at http://{address}/metrics"));
            }
            let url = server.public_url().to_string();
            platform::print(&if common.json {
                serde_json::json!({ "url": url }).to_string()
            } else {
                format!("Cubecade is being served at {url}/ (Ctrl-C stops it)")
            });
        });
        Ok(())
    }
}
