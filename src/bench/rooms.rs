//! How a room server copes with 2,000 rooms of four. It runs as a child process, on loopback.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use async_tungstenite::tungstenite::client::client_with_config;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Message, WebSocket};

use super::{Figure, median};
use crate::session::RoomCode;

const ROOMS: u32 = 2000;
const JOINS: u32 = 200;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

struct Server {
    process: Child,
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    fn start() -> Outcome<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["serve", "--bind", "127.0.0.1:0", "--max-per-address", "10000", "--json"]);
        command.arg("--no-leaderboard");
        let mut server = Self {
            process: command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?,
            address: String::new(),
        };
        let line = BufReader::new(server.process.stdout.take().ok_or("no output")?)
            .lines()
            .next()
            .ok_or("it did not start")??;
        let url: serde_json::Value = serde_json::from_str(&line)?;
        server.address =
            url["url"].as_str().unwrap_or_default().trim_start_matches("http://").to_owned();
        Ok(server)
    }

    fn megabytes(&self) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kilobytes =
            status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(kilobytes.ok_or("no VmRSS")?.parse::<f64>()? / 1024.0)
    }

    /// Returns once the server's welcome has arrived.
    fn enter(&self, room: u32, seat: u8) -> Outcome<WebSocket<TcpStream>> {
        let code = RoomCode::new(*b"CB", [0, 5, 10, 15].map(|shift| (room >> shift) as u8));
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(Duration::from_secs(10)))?;
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let role = if seat == 0 { "host" } else { "guest" };
        let url = format!("ws://{}/{code}?as={role}&key={seat}", self.address);
        let (mut socket, _) =
            client_with_config(url, stream, Some(config)).map_err(|error| error.to_string())?;
        match (socket.read()?, socket.read()?) {
            (_, Message::Text(text)) if text.contains("Welcome") => Ok(socket),
            (_, other) => Err(format!("the server said {other}").into()),
        }
    }

    /// The median time for a guest to get into a room, in milliseconds.
    fn join_time(&self) -> Outcome<f64> {
        let join = |room| -> Outcome<f64> {
            let _host = self.enter(room, 0)?;
            let start = Instant::now();
            let _guest = self.enter(room, 1)?;
            Ok(start.elapsed().as_secs_f64() * 1000.0)
        };
        Ok(median((ROOMS..ROOMS + JOINS).map(join).collect::<Outcome<_>>()?))
    }
}

/// Only Linux says how much memory another process holds, so elsewhere there are no figures.
pub fn figures() -> Result<Vec<Figure>, String> {
    if !cfg!(target_os = "linux") {
        return Ok(Vec::new());
    }
    measure().map_err(|error| format!("The room server's benchmark failed: {error}."))
}

fn measure() -> Outcome<Vec<Figure>> {
    _ = rlimit::increase_nofile_limit(u64::MAX);
    let (idle, loaded) = (Server::start()?, Server::start()?);
    let seats = (0..ROOMS).flat_map(|room| (0..4).map(move |seat| (room, seat)));
    let players =
        seats.map(|(room, seat)| loaded.enter(room, seat)).collect::<Outcome<Vec<_>>>()?;
    let (idle_join, loaded_join) = (idle.join_time()?, loaded.join_time()?);
    let (idle_memory, loaded_memory) = (idle.megabytes()?, loaded.megabytes()?);
    for mut player in players {
        _ = player.send(Message::text("\"Leave\""));
    }
    std::thread::sleep(crate::server::SWEEP_INTERVAL * 2);
    let figure = |name: &str, value, unit, baseline| {
        Figure::new(format!("rooms/{name}"), value, unit, (baseline, "an idle server"))
    };
    Ok(vec![
        figure("memory", loaded_memory, "MB", idle_memory),
        figure("join", loaded_join, "ms", idle_join),
        figure("memory-after", loaded.megabytes()?, "MB", idle_memory),
    ])
}
