use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::options::{Common, MatchOptions, Occupant, PlayOptions};
use crate::app::progress::Started;
use crate::app::screens::Route;
use crate::app::{self, Failure, Games, Window};
use crate::games::Party;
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
        .ok_or("list up to eight of human and cpu, like human,cpu")
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    what: MatchOptions,
    /// human or cpu for each seat, like human,cpu. A Cake race has up to 8, and the others 4.
    #[arg(long, value_parser = parse_seats)]
    seats: Option<Seats>,
    #[command(flatten)]
    how: PlayOptions,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    screenshot: Option<PathBuf>,
}

impl Play {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let occupants =
            self.seats.map_or(vec![None], |seats| seats.0.into_iter().map(Some).collect());
        let mut players: Vec<_> =
            occupants.into_iter().map(|occupant| self.how.player(occupant, "")).collect();
        self.how.name_mine(&mut players);
        let mode = self.what.mode_for(&players)?;
        let (game, mut asked) =
            (self.what.game, self.what.setup(players.clone(), self.how.headless).await?);
        if let Some((setup, _)) = &mut asked {
            game.fill_seats(setup, self.how.strength());
            if self.how.headless {
                let runner = Runner::local(&Games, setup.clone())?;
                return app::play_local(runner, self.how.outputs(&common)?, &common.disk())
                    .await
                    .map(|()| None);
            }
        }
        let mut outputs = self.how.outputs(&common)?;
        outputs.screenshot = self.screenshot;
        let mut progress = common.progress().await;
        let mut players = progress.with_my_name(players);
        self.how.name_mine(&mut players);
        let started = match asked {
            Some((setup, levels)) if self.what.is_exact() => {
                Started::afresh(&progress, setup, levels)
            }
            Some((mut setup, levels)) => {
                setup.players[..players.len()].clone_from_slice(&players);
                Started::pick(&mut progress, setup, levels)
            }
            None => Started::usual(
                &mut progress,
                game,
                Party { players, mode, seed: app::fresh_seed() },
            ),
        };
        Ok(common.window(Some(Route::Match(Box::new(started?))), outputs, progress))
    }
}
