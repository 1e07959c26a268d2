use clap::Args;

use super::options::{Common, MatchOptions, Occupant, PlayOptions};
use crate::app::{self, Connection, Failure, HostOptions, Start, Window};
use crate::session::{RoomCode, ServerUrl, StunUrl};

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
    pub async fn run(self, mut common: Common) -> Result<Option<Window>, Failure> {
        let me = self.how.player(self.seat, &common.settings().name);
        let setup =
            self.what.setup(&mut common, &[me.clone(), me.clone()], self.how.headless).await?;
        let setup = setup
            .unwrap_or_else(|| app::usual_online_setup(&mut common.store(), self.what.game, 0));
        let outputs = self.how.outputs()?;
        let saved = common.settings().host_options(self.internet)?;
        let options = HostOptions {
            server: self.server.or(saved.server),
            stun: self.stun.or(saved.stun),
            public_url: self.public_url.or(saved.public_url),
            code: self.code,
            is_internet: self.internet,
        };
        let connection = Connection::host(&mut common.store(), self.what.game, setup, me, options)?;
        common.launch(Start::Online(Box::new(connection)), self.how.headless, outputs).await
    }
}
