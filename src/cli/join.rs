use clap::Args;

use super::options::{Common, Occupant, PlayOptions, Stay};
use crate::app::{Connection, Failure, Window};
use crate::session::link::signal::Role;
use crate::session::{Invite, ServerUrl, StunUrl};

#[derive(Args)]
pub struct Join {
    /// A code like CB7K3M, or the link that the host shared
    #[arg(value_name = "CODE_OR_LINK")]
    invite: String,
    /// The room server [default: the link's; or else the one last used, and the local network]
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// A STUN server to use, beside the room server's own
    #[arg(long, value_name = "HOST:PORT")]
    stun: Option<StunUrl>,
    /// Watch, and take no seat
    #[arg(long, conflicts_with = "seat")]
    watch: bool,
    /// Who plays this side
    #[arg(long, ignore_case = true)]
    seat: Option<Occupant>,
    #[command(flatten)]
    how: PlayOptions,
    #[command(flatten)]
    stay: Stay,
}

impl Join {
    pub async fn run(self, common: Common) -> Result<Option<Window>, Failure> {
        let invite: Invite = self.invite.parse()?;
        let invite = Invite {
            server: self.server.or(invite.server),
            stun: self.stun.or(invite.stun),
            ..invite
        };
        let progress = common.progress().await;
        let (me, role) = (
            self.how.me(self.seat, &progress),
            if self.watch { Role::Watcher } else { Role::Guest },
        );
        let (disk, settings) = (progress.disk.clone(), progress.settings().clone());
        let opening = Connection::join(disk, settings, invite, me, role);
        let outputs = self.how.outputs(&common)?;
        common.enter_room(opening, None, (&self.how, &self.stay), outputs, progress).await
    }
}
