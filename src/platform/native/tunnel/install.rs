//! How a player gets `cloudflared`, and where it is then.

use std::env::{self, consts};
use std::path::PathBuf;

const PROGRAM: &str = "cloudflared";

/// For the player to paste into a terminal. On Linux it needs no password.
pub fn tunnel_install_line() -> String {
    let processor = match consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    match consts::OS {
        "windows" => "winget install --id Cloudflare.cloudflared".to_owned(),
        "macos" => "brew install cloudflared".to_owned(),
        _ => format!(
            "curl -fL --create-dirs -o ~/.local/bin/{PROGRAM} \
             https://github.com/cloudflare/cloudflared/releases/latest/download/\
             cloudflared-linux-{processor} && chmod +x ~/.local/bin/{PROGRAM}"
        ),
    }
}

/// `PATH` comes first. It may lack the installer's folder, as it dates from our start, and an app
/// that is started from an icon does not get the terminal's.
pub fn places() -> impl Iterator<Item = PathBuf> {
    let under = |variable, path| env::var_os(variable).map(|it| PathBuf::from(it).join(path));
    let folders = match consts::OS {
        "windows" => vec![
            under("ProgramFiles(x86)", PROGRAM),
            under("ProgramFiles", PROGRAM),
            under("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
        ],
        "macos" => vec![Some("/opt/homebrew/bin".into()), Some("/usr/local/bin".into())],
        _ => vec![under("HOME", ".local/bin")],
    };
    let installed = folders.into_iter().flatten().map(|folder| folder.join(PROGRAM));
    [PROGRAM.into()].into_iter().chain(installed)
}
