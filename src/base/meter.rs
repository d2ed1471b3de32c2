//! Counts work in CPU time, so that a busy machine gives the same result, only later.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

thread_local! {
    static CURRENT: RefCell<Meter> = RefCell::default();
}

/// The time that the programs of one job have computed or slept, on whichever thread. The time that
/// they waited for a core is not in it.
#[derive(Debug, Clone, Default)]
pub struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Adds to the meter of the job that this thread works on.
    pub fn charge(cost: Duration) {
        CURRENT.with_borrow(|meter| meter.0.fetch_add(cost.as_micros() as u64, Relaxed));
    }

    /// Makes this the thread's meter while `work` runs.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(self);
        let outcome = work();
        CURRENT.set(outer);
        outcome
    }

    pub fn read(&self) -> Duration {
        Duration::from_micros(self.0.load(Relaxed))
    }
}

/// How much a search may spend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Allowance {
    /// CPU time, as the current [`Meter`] counts it.
    Work(Duration),
    /// Time by the wall clock, which only the user's `--for` asks for.
    Clock(Duration),
}

/// An allowance that has begun to be spent.
#[derive(Debug, Clone)]
pub struct Deadline {
    clock: Clock,
    start: Duration,
    end: Duration,
}

#[derive(Debug, Clone)]
enum Clock {
    Work(Meter),
    Wall(Instant),
}

impl Clock {
    fn now(&self) -> Duration {
        match self {
            Self::Work(meter) => meter.read(),
            Self::Wall(origin) => origin.elapsed(),
        }
    }
}

impl Allowance {
    pub fn start(self) -> Deadline {
        let (clock, length) = match self {
            Self::Work(length) => (Clock::Work(Meter::current()), length),
            Self::Clock(length) => (Clock::Wall(Instant::now()), length),
        };
        let start = clock.now();
        Deadline {
            clock,
            start,
            end: start.saturating_add(length),
        }
    }
}

impl Deadline {
    pub fn left(&self) -> Duration {
        self.end.saturating_sub(self.clock.now())
    }

    pub fn spent(&self) -> Duration {
        self.clock.now() - self.start
    }

    pub fn has_passed(&self) -> bool {
        self.left().is_zero()
    }

    /// An earlier deadline, which leaves this share of what is left.
    pub fn share(&self, share: f64) -> Self {
        let length = self.left().mul_f64(share);
        Self {
            end: self.end.min(self.clock.now().saturating_add(length)),
            ..self.clone()
        }
    }

    /// When it will pass, unless it counts work.
    pub fn instant(&self) -> Option<Instant> {
        match self.clock {
            Clock::Wall(origin) => origin.checked_add(self.end),
            Clock::Work(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_work_of_its_own_job_brings_a_deadline_nearer() {
        let second = Duration::from_secs(1);
        let deadline = Allowance::Work(4 * second).start();
        let half = deadline.share(0.5);
        Meter::default().during(|| Meter::charge(10 * second));
        assert_eq!(deadline.left(), 4 * second);
        Meter::charge(3 * second);
        assert_eq!((deadline.left(), half.has_passed()), (second, true));
    }
}
