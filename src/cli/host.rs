use clap::Args;

use super::options::{Common, MatchOptions, Occupant, PlayOptions};
use crate::app::{self, Connection, Failure, HostOptions, Window};
use crate::games::Party;
use crate::session::{RoomCode, ServerUrl, StunUrl};
use crate::sim::Player;

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    what: MatchOptions,
    /// Use this room server, and start none
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// A STUN server to use, beside the room server's own
    #[arg(long, value_name = "HOST:PORT")]
    stun: Option<StunUrl>,
    /// The guest is on another network: ask the router to let them in, if nothing else is set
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
}

impl Host {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let progress = common.progress().await;
        let (game, me) = (self.what.game, self.how.player(self.seat, &progress.me().name()));
        let (setup, levels) =
            self.what.setup(vec![me.clone(); 2], self.how.headless).await?.unzip();
        let party = Party {
            players: vec![Player::default(); 2],
            mode: game.modes.first(),
            seed: app::fresh_seed(),
        };
        let setup = setup.unwrap_or_else(|| progress.usual_setup(game, party));
        let saved = progress.settings().host_options(self.internet)?;
        let options = HostOptions {
            server: self.server.or(saved.server),
            stun: self.stun.or(saved.stun),
            public_url: self.public_url.or(saved.public_url),
            code: self.code,
            is_internet: self.internet,
        };
        let (disk, settings) = (progress.disk.clone(), progress.settings().clone());
        let opening = Connection::host(disk, settings, game, setup, me, options);
        common.enter_room(opening, levels, &self.how, progress).await
    }
}
