use clap::Args;

use super::options::{Common, MatchOptions, Occupant, PlayOptions, Stay};
use crate::app::{Connection, Failure, HostOptions, Window, plans};
use crate::session::room::Pick;
use crate::session::{RoomCode, ServerUrl, StunUrl};
use crate::sim::{Player, Setup};

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    what: MatchOptions,
    /// Start as soon as this many are here
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=8))]
    players: u8,
    /// How long a turn may take, in a game that has turns. 0 is for ever.
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u16).range(..=i64::from(Setup::MAX_TURN_SECONDS)))]
    turn_clock: Option<u16>,
    /// Use this room server, and start none
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// A STUN server to use, beside the room server's own
    #[arg(long, value_name = "HOST:PORT")]
    stun: Option<StunUrl>,
    /// The guests are on another network: ask the router to let them in, if nothing else is set
    #[arg(long)]
    internet: bool,
    /// Ask for this room code
    #[arg(long)]
    code: Option<RoomCode>,
    /// The address to put in the link
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerUrl>,
    /// Who plays this side
    #[arg(long, ignore_case = true)]
    seat: Option<Occupant>,
    #[command(flatten)]
    how: PlayOptions,
    #[command(flatten)]
    stay: Stay,
}

impl Host {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let (setup, levels) =
            self.what.setup(vec![Player::default(); 2], self.how.headless).await?.unzip();
        let (game, (index, mode)) = (self.what.game, self.what.mode(setup.as_ref())?);
        if usize::from(self.players) > mode.max_seats() {
            return Err(format!("{}.", game.too_many_seats(mode, self.players.into())).into());
        }
        let progress = common.progress().await;
        let me = self.how.me(self.seat, &progress);
        let (strength, turn_seconds) = (self.how.strength(), self.turn_clock);
        let pick = Pick {
            game: game.key.to_owned(),
            mode: Some(index),
            strength,
            turn_seconds,
            ..Pick::default()
        };
        let room = plans::open_room(&progress, pick, setup, Some(self.players));
        let saved = progress.settings().host_options(self.internet)?;
        let options = HostOptions {
            server: self.server.or(saved.server),
            stun: self.stun.or(saved.stun),
            public_url: self.public_url.or(saved.public_url),
            code: self.code,
            is_internet: self.internet,
        };
        let (disk, settings) = (progress.disk.clone(), progress.settings().clone());
        let opening = Connection::host(disk, settings, (game.code_prefix, room), me, options);
        common.enter_room(opening, levels, (&self.how, &self.stay), progress).await
    }
}
