//! Ctrl-C as a flag that every wait checks, so that processes and folders go by ordinary drops.
//! A piece of work can be cancelled in the same way, by a flag of its own or by the clock.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use crate::base::error::{Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

thread_local! {
    static CURRENT: RefCell<Cancellation> = RefCell::default();
}

/// What, besides Ctrl-C, ends the work of a thread.
#[derive(Debug, Clone, Default)]
pub struct Cancellation {
    flags: Vec<Arc<AtomicBool>>,
    time: Option<Instant>,
}

impl Cancellation {
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Makes this the thread's own while `work` runs.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(self);
        let outcome = work();
        CURRENT.set(outer);
        outcome
    }

    fn has_come(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.time.is_some_and(|time| Instant::now() >= time)
    }
}

/// For the handler of Ctrl-C to raise.
pub fn flag() -> &'static Arc<AtomicBool> {
    &REQUESTED
}

pub fn check() -> Result<()> {
    if REQUESTED.load(Ordering::Relaxed) || CURRENT.with_borrow(Cancellation::has_come) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// Does `work`, in which raising `flag` has the effect of Ctrl-C.
pub fn cancellable(flag: &Arc<AtomicBool>, work: impl FnOnce()) {
    let mut cancellation = Cancellation::current();
    cancellation.flags.push(Arc::clone(flag));
    cancellation.during(|| check().map(|()| work()).unwrap_or_default());
}

/// Does `work`, and interrupts it at `time`. None if that came first.
pub fn until<T>(time: Option<Instant>, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let mut cancellation = Cancellation::current();
    cancellation.time = cancellation.time.into_iter().chain(time).min();
    match cancellation.during(work) {
        Err(Error::Interrupted) => check().map(|()| None),
        outcome => outcome.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::parallel::Cores;

    #[test]
    fn the_clock_ends_the_work_on_every_core_and_nothing_after_it() {
        let work = || Cores::new(3).map(0..3, |_| Ok(()));
        assert_eq!(until(Some(Instant::now()), work), Ok(None));
        assert_eq!(until(None, work), Ok(Some(vec![(); 3])));
    }
}
