//! Holds a running program to its limits of time and memory, from outside it.

use std::time::{Duration, Instant};

use super::{Excess, Limits};
use crate::base::meter::Meter;
use crate::base::units::Bytes;

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);
/// A program that seems busy but gets no CPU time at all for this many times its limit on sleep is
/// stuck in the kernel. Even a crowded machine gives every process some time.
pub const STALL_PATIENCE: u32 = 10;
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
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            read_at: Instant::now(),
        }
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let now = Instant::now();
        let gap = (now - self.read_at).min(LONGEST_GAP);
        self.read_at = now;

        gap
    }
}

pub struct Watch {
    pub limits: Limits,
    stopwatch: Stopwatch,
    /// False in a conversation, where the referee knows who is waiting for whom.
    limits_sleep: bool,
    /// The time in which it has seemed busy since its CPU time last rose.
    stalled: Duration,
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
            stopwatch: Stopwatch::start(),
            limits_sleep: true,
            stalled: Duration::ZERO,
            asleep: Duration::ZERO,
            earlier_cpu: Some(Duration::ZERO),
            grew_at: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_memory: Bytes(0),
        }
    }

    pub fn in_conversation(limits: Limits) -> Self {
        Self {
            limits_sleep: false,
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
        let cpu = usage.cpu.saturating_sub(earlier_cpu);
        if cpu > self.cpu {
            (self.cpu, self.stalled) = (cpu, Duration::ZERO);
        }
        if usage.memory > self.peak_memory {
            (self.peak_memory, self.grew_at) = (usage.memory, self.cpu);
        }
        if self.peak_memory > self.limits.memory {
            Some(Excess::Memory)
        } else if self.cpu > self.limits.cpu_with_grace() && !self.is_heading_for_memory_limit() {
            Some(Excess::Cpu)
        } else {
            let gap = self.stopwatch.lap();
            self.has_idled_too_long(usage.is_busy, gap)
                .then_some(Excess::Wall)
        }
    }

    /// Time spent waiting for a free core is not counted, so a busy machine changes no verdict.
    fn has_idled_too_long(&mut self, is_busy: bool, gap: Duration) -> bool {
        match is_busy {
            true => self.stalled += gap,
            false => {
                // A program that sleeps takes no CPU time, and must still use up a budget.
                Meter::charge(gap);
                self.asleep += gap;
            }
        }
        let wall = self.limits.wall();
        let overslept = self.asleep + self.cpu > wall && self.asleep > wall / 2;
        self.limits_sleep && overslept || self.stalled > wall * STALL_PATIENCE
    }

    /// Filling memory takes time, above all under a garbage collector. A program whose memory still
    /// grows gets longer, so that it is MLE on a slow machine as it is on a fast one.
    fn is_heading_for_memory_limit(&self) -> bool {
        let limits = self.limits;
        let is_growing = self.cpu - self.grew_at < limits.cpu;
        is_growing && self.peak_memory.0 > limits.memory.0 / 4 && self.cpu < limits.cpu * 5
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second in which a program is stopped, if it gets `cpu_millis` in each.
    fn stopped_after(is_busy: bool, cpu_millis: u64) -> Option<u64> {
        let second = Duration::from_secs(1);
        let mut watch = Watch::new(Limits::new(second, Bytes::mib(1), Bytes::mib(1)));
        (1..=100).find(|&seconds| {
            let cpu = Duration::from_millis(cpu_millis * seconds);
            let usage = Usage {
                cpu,
                is_busy: true,
                ..Usage::default()
            };
            watch.note(usage).is_some() || watch.has_idled_too_long(is_busy, second)
        })
    }

    #[test]
    fn only_sleep_or_a_standstill_stops_a_program_within_its_cpu_time() {
        assert_eq!(stopped_after(true, 10), None);
        assert_eq!(stopped_after(false, 0), Some(4));
        assert!(matches!(stopped_after(true, 0), Some(30 | 31)));
    }
}
