//! A child process that cannot outlive this one, however this one ends.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};

pub struct Process {
    child: Child,
    /// Dropping it kills the child and all that the child has started.
    group: Option<Group>,
    lines: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let (group, child) = Group::spawn(command)?;
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut read = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            _ = read.try_for_each(|line| sender.send(line));
        });
        Ok(Self { child, group: Some(group), lines })
    }

    /// Hands over what it has written since the last call. Returns whether that was its last.
    pub fn read_lines(&mut self, mut read: impl FnMut(&str)) -> bool {
        // Its own children would keep the pipe open.
        self.group.take_if(|_| !matches!(self.child.try_wait(), Ok(None)));
        loop {
            match self.lines.try_recv() {
                Ok(line) => read(&String::from_utf8_lossy(&line)),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.group.take());
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A process group, led by a shell that kills the group once a pipe from us closes. The system
/// closes that even after SIGKILL, which no handler of ours would see.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn spawn(mut command: Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read _; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self(shell.spawn()?);
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // This closes the pipe first.
        _ = self.0.wait();
    }
}

/// A job object, whose processes Windows kills when its last handle closes.
#[cfg(windows)]
struct Group {
    _job: std::os::windows::io::OwnedHandle,
}

#[cfg(windows)]
impl Group {
    fn spawn(mut command: Command) -> io::Result<(Self, Child)> {
        use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
        use std::os::windows::process::CommandExt;
        use std::ptr::null;

        use windows_sys::Win32::System::JobObjects as jobs;
        use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

        // SAFETY: it takes no names or attributes, and gives a new handle or null.
        let job = unsafe { HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let mut child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        // SAFETY: both handles are open, and `limits` is of the class and size that are named.
        let is_held = unsafe {
            jobs::SetInformationJobObject(
                job.as_raw_handle(),
                jobs::JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ) != 0
                && jobs::AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) != 0
        };
        if !is_held {
            let error = io::Error::last_os_error();
            _ = child.kill().and_then(|()| child.wait());
            return Err(error);
        }
        Ok((Self { _job: job }, child))
    }
}
