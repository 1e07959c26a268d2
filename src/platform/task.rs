//! Work that goes on between frames.

use futures::FutureExt;
use futures::future::{AbortHandle, abortable};

/// Dropping it stops the work.
pub struct Task(AbortHandle);

impl Task {
    /// Returns a task, and a future that runs `work` until that task is dropped.
    pub(super) fn wrap(work: impl Future<Output = ()>) -> (Self, impl Future<Output = ()>) {
        let (work, handle) = abortable(work);
        (Self(handle), work.map(drop))
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}
