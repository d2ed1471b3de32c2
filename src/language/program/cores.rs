//! Shares the machine among builds and runs, and clears it for a run that must be timed alone.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

use parking_lot::RwLock;

pub struct Cores {
    free: AtomicUsize,
    /// Read by every job, and written by one that runs alone.
    floor: RwLock<()>,
    running: AtomicUsize,
    started: AtomicU64,
}

/// The right to keep one core busy.
pub struct Core<'a>(&'a Cores);

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, SeqCst);
    }
}

impl Cores {
    pub fn new(count: usize) -> Self {
        Self {
            free: count.into(),
            floor: RwLock::default(),
            running: 0.into(),
            started: 0.into(),
        }
    }

    pub fn claim(&self) -> Option<Core<'_>> {
        self.free
            .fetch_update(SeqCst, SeqCst, |free| free.checked_sub(1))
            .ok()
            .map(|_| Core(self))
    }

    /// Also says whether another job ran meanwhile. Must not be nested.
    pub fn beside_others<T>(&self, job: impl FnOnce() -> T) -> (T, bool) {
        let _floor = self.floor.read();
        let ticket = self.started.fetch_add(1, SeqCst) + 1;
        let joined_others = self.running.fetch_add(1, SeqCst) > 0;
        let outcome = job();
        self.running.fetch_sub(1, SeqCst);
        (
            outcome,
            joined_others || self.started.load(SeqCst) != ticket,
        )
    }

    pub fn alone<T>(&self, job: impl FnOnce() -> T) -> T {
        let _floor = self.floor.write();
        job()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_is_free_again_when_dropped() {
        let cores = Cores::new(1);
        let held = cores.claim();
        assert!(held.is_some() && cores.claim().is_none());
        drop(held);
        assert!(cores.claim().is_some());
    }

    #[test]
    fn a_job_knows_whether_it_had_company() {
        let cores = Cores::new(2);
        assert!(!cores.beside_others(|| ()).1);
        let (guest, host) = cores.beside_others(|| {
            std::thread::scope(|scope| scope.spawn(|| cores.beside_others(|| ()).1).join().unwrap())
        });
        assert!(guest && host);
    }
}
