//! Toy-like 3D games with rollback netcode, for desktop and browser.
//!
//! The command line is the interface, and this crate only exposes its entry point.
//! docs/architecture.md is the map of what lies behind it.

mod app;
mod bench;
mod cli;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod fuzz;
mod games;
mod leaderboard;
mod physics;
mod platform;
#[cfg_attr(target_arch = "wasm32", path = "server/absent.rs")]
mod server;
mod session;
mod sim;
mod stage;

/// Runs the `cubecade` program. The first argument is the program's name.
#[cfg(not(target_arch = "wasm32"))]
pub fn run(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> std::process::ExitCode {
    platform::attach_console();
    let cli = match <cli::Cli as clap::Parser>::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 }.into();
        }
    };
    match futures::executor::block_on(cli.run()) {
        Ok(window) => window.into_iter().for_each(app::Window::open),
        Err(failure) => {
            platform::warn(&failure.to_string());
            return 1.into();
        }
    }
    0.into()
}

/// Runs the program in a page, with its options taken from the page's query string.
#[cfg(target_arch = "wasm32")]
pub fn run_page(query: &str) {
    std::panic::set_hook(Box::new(|panic| {
        platform::warn(&panic.to_string());
        platform::show_fault();
    }));
    let cli = cli::Cli::from_query(query);
    wasm_bindgen_futures::spawn_local(async {
        match async { cli?.run().await }.await {
            Ok(Some(window)) => window.open(),
            Ok(None) => platform::show_status("Done. The result is in the console."),
            Err(failure) => platform::show_status(&failure.to_string()),
        }
    });
}
