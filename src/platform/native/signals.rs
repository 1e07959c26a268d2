//! The signals that ask the program to stop.

use std::time::Duration;

use futures::FutureExt;
use futures::future::{self, BoxFuture};

/// How long a stop waits for its last work.
const GRACE: Duration = Duration::from_secs(4);

/// Listens from now on, inside a tokio runtime. Ends with the exit status that goes with the signal.
#[cfg(unix)]
pub fn stop_signal() -> BoxFuture<'static, u8> {
    let listen = |number| {
        // SAFETY: with no new action, this only fills in the old one.
        let is_ignored = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &raw mut action);
            action.sa_sigaction == libc::SIG_IGN
        };
        // As under `nohup`.
        if is_ignored && number == libc::SIGHUP {
            return None;
        }
        let mut signal = tokio::signal::unix::signal(number.into()).ok()?;
        Some(async move { signal.recv().map(|_| 128 + number as u8).await }.boxed())
    };
    first_of([libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].map(listen))
}

#[cfg(windows)]
pub fn stop_signal() -> BoxFuture<'static, u8> {
    macro_rules! listen {
        ($($event:ident),*) => {[$(
            tokio::signal::windows::$event()
                .ok()
                .map(|mut event| async move { event.recv().map(|_| 130).await }.boxed())
        ),*]};
    }
    first_of(listen!(ctrl_c, ctrl_break, ctrl_close, ctrl_logoff, ctrl_shutdown))
}

fn first_of<const N: usize>(
    signals: [Option<BoxFuture<'static, u8>>; N],
) -> BoxFuture<'static, u8> {
    let signals = signals.into_iter().flatten().chain([future::pending().boxed()]);
    future::select_all(signals).map(|(status, ..)| status).boxed()
}

/// From now on, a signal ends the program only after `last_work`.
pub fn before_stopping(last_work: fn()) {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return;
    };
    let signal = {
        let _inside = runtime.enter();
        stop_signal()
    };
    std::thread::spawn(move || {
        runtime.block_on(async {
            let status = signal.await;
            _ = tokio::time::timeout(GRACE, tokio::task::spawn_blocking(last_work)).await;
            super::exit(status);
        });
    });
}
