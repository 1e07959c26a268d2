//! Runs jobs on the store in order, without making a frame wait for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::mpsc;
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::channel::oneshot;

use super::Store;

type Job = Box<dyn FnOnce(&mut Store) + Send>;

enum Worker {
    Thread(mpsc::Sender<Job>),
    /// A page has no threads, and its storage answers from memory.
    Inline {
        store: RefCell<Store>,
        held: RefCell<Option<VecDeque<Job>>>,
    },
}

/// A handle: its clones share one store and one queue.
#[derive(Clone)]
pub struct Disk {
    worker: Rc<Worker>,
    notify: mpsc::Sender<String>,
    notices: Rc<mpsc::Receiver<String>>,
}

/// A job's result, to await or to poll in each frame. Dropping it does not stop the job.
pub struct Pending<T>(oneshot::Receiver<T>);

impl<T> Pending<T> {
    pub fn take(&mut self) -> Option<T> {
        self.now_or_never()
    }
}

impl<T> Future for Pending<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        self.0.poll_unpin(context).map(|result| result.expect("every job is run"))
    }
}

impl Disk {
    pub fn new(mut store: Store) -> Self {
        if cfg!(target_arch = "wasm32") {
            return Self::inline(store);
        }
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut store)));
        Self::with(Worker::Thread(sender))
    }

    /// Each job runs as soon as it is given.
    pub fn inline(store: Store) -> Self {
        Self::with(Worker::Inline { store: store.into(), held: None.into() })
    }

    fn with(worker: Worker) -> Self {
        let (notify, notices) = mpsc::channel();
        Self { worker: worker.into(), notify, notices: notices.into() }
    }

    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Store) -> T + Send + 'static,
    ) -> Pending<T> {
        let ((sender, receiver), notify) = (oneshot::channel(), self.notify.clone());
        let job: Job = Box::new(move |store| {
            let result = job(store);
            store.take_notices().into_iter().for_each(|notice| _ = notify.send(notice));
            _ = sender.send(result);
        });
        match &*self.worker {
            Worker::Thread(queue) => _ = queue.send(job),
            Worker::Inline { store, held } => match &mut *held.borrow_mut() {
                Some(queue) => queue.push_back(job),
                None => job(&mut store.borrow_mut()),
            },
        }
        Pending(receiver)
    }

    pub fn say(&self, notice: impl Into<String>) {
        _ = self.notify.send(notice.into());
    }

    /// What the player should be told.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.notices.try_iter()
    }

    /// Plays a slow disk: from now on an inline disk's jobs wait for [`Disk::step`].
    #[cfg(test)]
    pub fn hold(&self) {
        if let Worker::Inline { held, .. } = &*self.worker {
            held.borrow_mut().get_or_insert_default();
        }
    }

    /// Runs the oldest job that waits, and returns whether there was one.
    #[cfg(test)]
    pub fn step(&self) -> bool {
        let Worker::Inline { store, held } = &*self.worker else { return false };
        let job = held.borrow_mut().as_mut().and_then(VecDeque::pop_front);
        job.map(|job| job(&mut store.borrow_mut())).is_some()
    }
}
