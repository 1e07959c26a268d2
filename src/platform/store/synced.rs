//! A document in memory, kept in step with its file.
//!
//! A change shows at once. It is then made again to whatever the file holds by that time, so a copy
//! of the program never writes an old state over another's newer one. A change that cannot be
//! written waits, and is tried again.

use std::ops::Deref;
use std::sync::Arc;

use super::{Disk, Document, Pending, Updated};

type Apply<D> = Arc<dyn Fn(&mut D) + Send + Sync>;

pub struct Synced<D> {
    blank: D,
    content: D,
    /// The changes that are not on disk, each with its key if a later one may replace it.
    unsaved: Vec<(Option<u64>, Apply<D>)>,
    /// The job under way, and how many of the changes it has.
    job: Option<(Pending<Updated<D>>, usize)>,
    has_new_changes: bool,
    is_readable: bool,
    revision: u64,
}

impl<D> Deref for Synced<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.content
    }
}

impl<D: Document> Synced<D> {
    pub async fn load(disk: &Disk, blank: D) -> Self {
        let copy = blank.clone();
        let stored = disk.run(move |store| store.load(&copy)).await;
        Self {
            is_readable: stored.is_some(),
            content: stored.unwrap_or_else(|| blank.clone()),
            blank,
            unsaved: Vec::new(),
            job: None,
            has_new_changes: false,
            revision: 0,
        }
    }

    pub fn change(&mut self, change: impl Fn(&mut D) + Send + Sync + 'static) {
        self.add(None, Arc::new(change));
    }

    /// For a change that makes the last one with this key needless, so that they do not pile up
    /// while the disk is full.
    pub fn change_again(&mut self, key: u64, change: impl Fn(&mut D) + Send + Sync + 'static) {
        let waiting = self.unsaved.len() - self.job.as_ref().map_or(0, |(_, count)| *count);
        self.unsaved.pop_if(|(last, _)| waiting > 0 && *last == Some(key));
        self.add(Some(key), Arc::new(change));
    }

    fn add(&mut self, key: Option<u64>, change: Apply<D>) {
        change(&mut self.content);
        self.unsaved.push((key, change));
        (self.has_new_changes, self.revision) = (true, self.revision + 1);
    }

    /// Starts to write what is new, and takes in what the last job found. With `refresh` it also
    /// looks for other copies' changes, and tries again what failed.
    pub fn sync(&mut self, disk: &Disk, refresh: bool) {
        self.poll();
        if self.job.is_some() || !(self.has_new_changes || refresh) {
            return;
        }
        let changes: Vec<_> = self.unsaved.iter().map(|(_, change)| Arc::clone(change)).collect();
        let (blank, count) = (self.blank.clone(), changes.len());
        let job = disk.run(move |store| match count {
            0 => Updated { content: store.load_if_changed(&blank), is_saved: true },
            _ => store.update(&blank, |content| changes.iter().for_each(|it| it(content))),
        });
        (self.job, self.has_new_changes) = (Some((job, count)), false);
        self.poll();
    }

    fn poll(&mut self) {
        let Some((job, count)) = &mut self.job else { return };
        let Some(Updated { content, is_saved }) = job.take() else { return };
        if let Some(mut content) = content {
            self.unsaved[*count..].iter().for_each(|(_, change)| change(&mut content));
            (self.content, self.is_readable, self.revision) = (content, true, self.revision + 1);
        }
        if is_saved {
            self.unsaved.drain(..*count);
        }
        self.job = None;
    }

    /// Whether every change is on disk.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// Whether every change has been tried.
    pub fn is_settled(&self) -> bool {
        self.job.is_none() && !self.has_new_changes
    }

    /// False if the file may hold something that this copy lacks.
    pub fn is_readable(&self) -> bool {
        self.is_readable
    }

    /// It rises whenever the content may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
