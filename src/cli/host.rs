use clap::Args;

use super::options::{Common, MatchOptions, Occupant, PlayOptions};
use crate::app::{self, Connection, Failure, HostOptions, Start, Window};
use crate::session::{RoomCode, ServerUrl};

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    what: MatchOptions,
    /// Use this room server, and start none
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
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
        let options =
            HostOptions { server: self.server, code: self.code, public_url: self.public_url };
        let connection = Connection::host(self.what.game, setup, me, options)?;
        common.launch(Start::Online(Box::new(connection)), self.how.headless, outputs).await
    }
}
