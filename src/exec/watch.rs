//! Holds a running program to its limits of time and memory, from outside it.

use std::time::{Duration, Instant};

use super::{Excess, Limits};
use crate::base::units::Bytes;

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);
/// A program that only waits for a busy CPU gets this many times the wall-clock backstop.
pub const STARVED_PATIENCE: u32 = 10;
/// A longer gap between measurements is the judge's own, as after Ctrl-Z, and is not counted.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// One measurement of all of a program's processes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: Bytes,
    /// Whether it wants the CPU.
    pub is_busy: bool,
}

/// Wall-clock time for which the judge itself was awake.
pub struct Stopwatch {
    read_at: Instant,
    pub elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            read_at: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let now = Instant::now();
        let gap = (now - self.read_at).min(LONGEST_GAP);
        self.read_at = now;
        self.elapsed += gap;
        gap
    }
}

pub struct Watch {
    pub limits: Limits,
    /// None in a conversation, whose referee knows who is waiting for whom.
    stopwatch: Option<Stopwatch>,
    /// The time in which it did not want the CPU.
    asleep: Duration,
    /// CPU time from before this run. None until the first measurement sets it.
    earlier_cpu: Option<Duration>,
    /// The CPU time at which the peak last rose.
    grew_at: Duration,
    pub cpu: Duration,
    pub peak_memory: Bytes,
}

impl Watch {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            stopwatch: Some(Stopwatch::start()),
            asleep: Duration::ZERO,
            earlier_cpu: Some(Duration::ZERO),
            grew_at: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_memory: Bytes(0),
        }
    }

    pub fn in_conversation(limits: Limits) -> Self {
        Self {
            stopwatch: None,
            ..Self::new(limits)
        }
    }

    /// For a warm host, whose clock already holds earlier runs. Counts from the first measurement.
    #[cfg(target_os = "linux")]
    pub fn of_resident(limits: Limits) -> Self {
        Self {
            earlier_cpu: None,
            ..Self::new(limits)
        }
    }

    pub fn note(&mut self, usage: Usage) -> Option<Excess> {
        let earlier_cpu = *self.earlier_cpu.get_or_insert(usage.cpu);
        self.cpu = self.cpu.max(usage.cpu.saturating_sub(earlier_cpu));
        if usage.memory > self.peak_memory {
            (self.peak_memory, self.grew_at) = (usage.memory, self.cpu);
        }
        if self.peak_memory > self.limits.memory {
            Some(Excess::Memory)
        } else if self.cpu > self.limits.cpu_with_grace() && !self.is_heading_for_memory_limit() {
            Some(Excess::Cpu)
        } else {
            self.note_wall_time(usage.is_busy)
        }
    }

    /// Sleep is added up, because one look may catch a starved program as it writes or exits.
    fn note_wall_time(&mut self, is_busy: bool) -> Option<Excess> {
        let (stopwatch, wall) = (self.stopwatch.as_mut()?, self.limits.wall());
        let gap = stopwatch.lap();
        if !is_busy {
            self.asleep += gap;
        }
        if stopwatch.elapsed > wall && self.asleep > wall / 2 {
            Some(Excess::Wall)
        } else {
            // Slow rather than asleep, so it is tried again alone.
            (stopwatch.elapsed > wall * STARVED_PATIENCE).then_some(Excess::Cpu)
        }
    }

    /// Filling memory takes time, most of all under a garbage collector. Such a program gets a
    /// little longer, so that its verdict names its fault and not the speed of the machine.
    fn is_heading_for_memory_limit(&self) -> bool {
        let limits = self.limits;
        let is_growing = self.cpu - self.grew_at < limits.cpu;
        is_growing && self.peak_memory.0 > limits.memory.0 / 4 && self.cpu < limits.cpu * 5
    }
}
