use clap::Args;

use super::options::{Common, MatchOptions, Occupant, PlayOptions, Stay};
use crate::app::screens::Route;
use crate::app::{ABOUT_TUNNELS, Connection, Failure, HostOptions, NewRoom, Reach, Window, plans};
use crate::platform;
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
    /// Let them in by a free tunnel of Cloudflare's, with the `cloudflared` program
    #[arg(long, conflicts_with_all = ["server", "public_url"])]
    tunnel: bool,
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
        let save = plans::open_room(&progress, pick, setup, Some(self.players));
        let reach = match () {
            () if self.tunnel => Reach::Tunnel,
            () if self.internet => Reach::Internet,
            () => Reach::SameNetwork,
        };
        let Self { server, stun, public_url, code, how, stay, .. } = self;
        let options = HostOptions { reach, server, stun, public_url, code };
        let room = NewRoom { code_prefix: game.code_prefix, save, me, options };
        let outputs = how.outputs(&common)?;
        if reach == Reach::Tunnel {
            platform::warn(ABOUT_TUNNELS);
        }
        // There, a failure has buttons for what to try next.
        if reach != Reach::SameNetwork && !how.headless && !common.json {
            let route = Route::Opening { room: Box::new(room), levels, subject: None };
            return Ok(common.window(Some(route), outputs, progress));
        }
        let opening = Connection::host(progress.disk.clone(), progress.settings().clone(), room);
        common.enter_room(opening, levels, (&how, &stay), outputs, progress).await
    }
}
