//! Shares the cores among builds and runs. No other file starts a thread to spread work.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, AtomicUsize, Ordering::SeqCst};

use parking_lot::{Mutex, RwLock};

use super::error::Result;
use super::interrupt::{self, Cancellation};
use super::meter::Meter;

pub struct Cores {
    count: usize,
    /// Beyond that of the main thread. Negative while a thread that lent its core needs it back.
    spare: AtomicIsize,
    /// Read by every process that runs, and written by one that must run alone.
    floor: RwLock<()>,
    running: AtomicUsize,
    started: AtomicU64,
}

impl Cores {
    pub fn new(count: usize) -> Self {
        Self {
            count,
            spare: (count as isize - 1).into(),
            floor: RwLock::default(),
            running: 0.into(),
            started: 0.into(),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Does the work for each item, on this thread and on every core that is or becomes free.
    /// Items are started in order. After a `Break` none is started, and those under way finish.
    pub fn each<T: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> ControlFlow<()> + Sync,
    ) {
        let (items, has_ended) = (Mutex::new(items), AtomicBool::new(false));
        let next = || (!has_ended.load(SeqCst)).then(|| items.lock().next())?;
        let work = |item| has_ended.fetch_or(work(item).is_break(), SeqCst);
        std::thread::scope(|scope| {
            while let Some(own) = next() {
                while self.claim() {
                    let (Some(first), meter) = (next(), Meter::current()) else {
                        self.spare.fetch_add(1, SeqCst);
                        break;
                    };
                    let cancellation = Cancellation::current();
                    scope.spawn(move || {
                        let theirs = [first].into_iter().chain(std::iter::from_fn(next));
                        let all = || theirs.for_each(|item| _ = work(item));
                        cancellation.during(|| meter.during(all));
                        self.spare.fetch_add(1, SeqCst);
                    });
                }
                work(own);
            }
            // While this thread waits for the others, they may use its core.
            self.spare.fetch_add(1, SeqCst);
        });
        self.spare.fetch_sub(1, SeqCst);
    }

    /// The outcomes in order, up to the first error or the first outcome that `is_last`.
    pub fn map_until<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> Result<U> + Sync,
        is_last: impl Fn(&U) -> bool + Sync,
    ) -> Result<Vec<U>> {
        let ends = |outcome: &Result<U>| outcome.as_ref().map_or(true, &is_last);
        let outcomes = Mutex::new(Vec::new());
        self.each(items.into_iter().enumerate(), |(place, item)| {
            let outcome = interrupt::check().and_then(|()| work(item));
            let flow = match ends(&outcome) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            outcomes.lock().push((place, outcome));
            flow
        });
        let mut outcomes = outcomes.into_inner();
        outcomes.sort_by_key(|(place, _)| *place);
        let last = outcomes.iter().position(|(_, outcome)| ends(outcome));
        outcomes.truncate(last.map_or(usize::MAX, |last| last + 1));
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    pub fn map<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        self.map_until(items, work, |_| false)
    }

    /// Does `work`, and meanwhile `prepare`s something that will be needed next, such as a build.
    /// With no core to spare, that comes afterwards.
    pub fn beside<T>(&self, prepare: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
        if !self.claim() {
            let outcome = work();
            prepare();
            return outcome;
        }
        let (meter, cancellation) = (Meter::current(), Cancellation::current());
        let outcome = std::thread::scope(|scope| {
            scope.spawn(|| {
                cancellation.during(|| meter.during(prepare));
                self.spare.fetch_add(1, SeqCst);
            });
            let outcome = work();
            self.spare.fetch_add(1, SeqCst);
            outcome
        });
        self.spare.fetch_sub(1, SeqCst);
        outcome
    }

    /// The same for what may turn out not to be needed. It is stopped when the work is done, and no
    /// budget pays for it.
    pub fn ahead_of<T>(&self, prepare: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
        let is_over = Arc::<AtomicBool>::default();
        let prepare = || interrupt::cancellable(&is_over, || Meter::default().during(prepare));
        self.beside(prepare, || {
            let outcome = work();
            is_over.store(true, SeqCst);
            outcome
        })
    }

    /// Runs a process, and says whether another one ran meanwhile. Must not be nested.
    pub fn shared<T>(&self, process: impl FnOnce() -> T) -> (T, bool) {
        let _floor = self.floor.read();
        let ticket = self.started.fetch_add(1, SeqCst) + 1;
        let joined_others = self.running.fetch_add(1, SeqCst) > 0;
        let outcome = process();
        self.running.fetch_sub(1, SeqCst);
        let was_joined = self.started.load(SeqCst) != ticket;
        (outcome, joined_others || was_joined)
    }

    /// Runs a process while no other one of this judge runs.
    pub fn exclusive<T>(&self, process: impl FnOnce() -> T) -> T {
        let _floor = self.floor.write();
        process()
    }

    fn claim(&self) -> bool {
        let take_one = |spare| (spare > 0).then_some(spare - 1);
        self.spare.fetch_update(SeqCst, SeqCst, take_one).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Error;

    #[test]
    fn the_outcomes_do_not_depend_on_the_number_of_cores() {
        for cores in [1, 2, 7].map(Cores::new) {
            let squares = cores.map_until(0.., |n: u64| Ok(n * n), |&square| square > 50);
            assert_eq!(squares.unwrap(), [0, 1, 4, 9, 16, 25, 36, 49, 64]);
            let refuse = |n: u64| match n {
                0..5 => Ok(n),
                _ => Err(Error::Usage(n.to_string())),
            };
            assert_eq!(cores.map(0..99, refuse), Err(Error::Usage("5".to_owned())));
            assert_eq!(cores.spare.load(SeqCst) + 1, cores.count as isize);
        }
    }

    #[test]
    fn a_process_knows_whether_another_ran_meanwhile() {
        let cores = Cores::new(2);
        assert!(!cores.shared(|| ()).1);
        let (guest, host) = cores.shared(|| {
            std::thread::scope(|scope| scope.spawn(|| cores.shared(|| ()).1).join().unwrap())
        });
        assert!(guest && host);
    }
}
