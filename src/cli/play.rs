use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::options::{Common, MatchOptions, Occupant, PlayOptions};
use crate::app::{self, Failure, Games, Outputs, Start, Window};
use crate::session::Runner;
use crate::sim::MAX_SEATS;

#[derive(Clone)]
struct Seats(Vec<Occupant>);

fn parse_seats(text: &str) -> Result<Seats, &'static str> {
    let seats: Option<Vec<_>> =
        text.split(',').map(|seat| Occupant::from_str(seat.trim(), true).ok()).collect();
    seats
        .filter(|seats| seats.len() <= MAX_SEATS)
        .map(Seats)
        .ok_or("list one or two of human and cpu, like human,cpu")
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    what: MatchOptions,
    /// One or two of human and cpu, like human,cpu
    #[arg(long, value_parser = parse_seats)]
    seats: Option<Seats>,
    #[command(flatten)]
    how: PlayOptions,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    screenshot: Option<PathBuf>,
}

impl Play {
    pub async fn run(self, mut common: Common) -> Result<Option<Window>, Failure> {
        let occupants =
            self.seats.map_or(vec![None], |seats| seats.0.into_iter().map(Some).collect());
        let players: Vec<_> =
            occupants.into_iter().map(|occupant| self.how.player(occupant, "")).collect();
        let runner = match self.what.setup(&mut common, &players, self.how.headless).await? {
            Some(mut setup) => {
                if self.what.game.has_opponent {
                    setup.players.resize(MAX_SEATS, self.how.player(Some(Occupant::Cpu), ""));
                }
                Runner::local(&Games, setup)?
            }
            None => app::usual_match(&mut common.store(), self.what.game, players, 0)?,
        };
        let outputs = Outputs { screenshot: self.screenshot, ..self.how.outputs()? };
        common.launch(Start::Match(Box::new(runner)), self.how.headless, outputs).await
    }
}
