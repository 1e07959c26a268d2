use clap::Args;

use super::options::{Common, Occupant, PlayOptions};
use crate::app::{Connection, Failure, Start, Window};
use crate::session::{Invite, ServerUrl};

#[derive(Args)]
pub struct Join {
    /// A code like CB7K3M, or the link that the host shared
    #[arg(value_name = "CODE_OR_LINK")]
    invite: String,
    /// The room server [default: the link's, or else the one last used]
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// Who plays this side
    #[arg(long, ignore_case = true)]
    seat: Option<Occupant>,
    #[command(flatten)]
    how: PlayOptions,
}

impl Join {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let (invite, settings): (Invite, _) = (self.invite.parse()?, common.settings());
        let server = self.server.or(invite.server).unwrap_or_else(|| settings.usual_server());
        let outputs = self.how.outputs()?;
        let connection =
            Connection::join(invite.code, server, self.how.player(self.seat, &settings.name));
        common.launch(Start::Online(Box::new(connection)), self.how.headless, outputs).await
    }
}
