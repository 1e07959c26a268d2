//! The terminal, if there is one.

use std::io::{IsTerminal, Write};

/// On Windows the program is of the kind that gets no console of its own, so that none opens from
/// Explorer. This takes up the console of whatever started it.
pub fn attach_console() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer, and leaves redirected streams as they are.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// A line on standard output. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}

pub fn warn(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// Replaces the last line on a terminal. An empty line clears it.
pub fn show_progress(line: &str) {
    if std::io::stderr().is_terminal() {
        _ = write!(std::io::stderr(), "\r\x1b[K{line}");
    }
}

pub fn exit(status: u8) {
    std::process::exit(status.into());
}
