use std::net::SocketAddr;

use clap::Args;

use super::options::Common;
use crate::app::Failure;
use crate::platform;
use crate::server::{HAS_BROWSER_BUILD, NO_BROWSER_BUILD, RoomServer};
use crate::session::ServerUrl;

#[derive(Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0:3536 lets other machines in
    #[arg(long, value_name = "ADDR:PORT", default_value = "127.0.0.1:3536")]
    bind: SocketAddr,
    /// The address to put in links
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerUrl>,
}

impl Serve {
    pub fn run(self, common: &Common) -> Result<(), Failure> {
        let server =
            RoomServer::start(self.bind, self.public_url).map_err(|error| error.to_string())?;
        if !HAS_BROWSER_BUILD {
            platform::warn(NO_BROWSER_BUILD);
        }
        let url = server.public_url().to_string();
        platform::print(&if common.json {
            serde_json::json!({ "url": url }).to_string()
        } else {
            format!("Cubecade is being served at {url}/ (Ctrl-C stops it)")
        });
        server.run_until_signal();
        Ok(())
    }
}
