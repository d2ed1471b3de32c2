//! Holds a running program to its limits, from outside it.

use std::time::{Duration, Instant};

use super::tree::Tree;
use crate::exec::scratch::Scratch;
use crate::exec::{Excess, Limits};
use crate::units::Bytes;

/// A program that only waits for a busy CPU gets this many times the wall-clock backstop.
const STARVED_PATIENCE: u32 = 10;
/// A longer gap between measurements is the judge's own, as after Ctrl-Z, and is not counted.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Watch {
    supervisor: i32,
    limits: Limits,
    sandboxed: bool,
    measured_at: Instant,
    elapsed: Duration,
    /// The part of `elapsed` in which it did not want the CPU.
    asleep: Duration,
    /// CPU time from before this run. None until the first measurement sets it.
    earlier_cpu: Option<Duration>,
    last_memory: Bytes,
    /// The CPU time at which the peak last rose.
    grew_at: Duration,
    pub cpu: Duration,
    pub peak_memory: Bytes,
}

impl Watch {
    pub fn new(supervisor: i32, limits: Limits, sandboxed: bool) -> Self {
        Self {
            supervisor,
            limits,
            sandboxed,
            measured_at: Instant::now(),
            elapsed: Duration::ZERO,
            asleep: Duration::ZERO,
            earlier_cpu: Some(Duration::ZERO),
            last_memory: Bytes(0),
            grew_at: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_memory: Bytes(0),
        }
    }

    /// For a warm host, whose clock already holds earlier runs. Counts from the first measurement.
    pub fn of_resident(self) -> Self {
        Self {
            earlier_cpu: None,
            ..self
        }
    }

    pub fn measure(&mut self, scratch: &Scratch) -> Option<Excess> {
        let limits = self.limits;
        let tree = Tree::below(self.supervisor);
        if self.sandboxed
            && (tree.processes() > limits.processes || tree.threads() > limits.threads)
        {
            return Some(Excess::Tasks);
        }
        let earlier_cpu = *self.earlier_cpu.get_or_insert(tree.cpu());
        self.cpu = self.cpu.max(tree.cpu().saturating_sub(earlier_cpu));
        self.note_memory(&tree);
        self.note_time(&tree);

        if self.peak_memory > limits.memory {
            Some(Excess::Memory)
        } else if self.cpu > limits.cpu_with_grace() && !self.is_heading_for_memory_limit() {
            Some(Excess::Cpu)
        } else if self.sandboxed
            && self.is_overfilled(scratch, tree.deleted_file_bytes(scratch.path()))
        {
            Some(Excess::Scratch)
        } else if self.elapsed > limits.wall() && self.asleep > limits.wall() / 2 {
            Some(Excess::Wall)
        } else if self.elapsed > limits.wall() * STARVED_PATIENCE {
            // Slow rather than asleep, so the trial tries it again alone.
            Some(Excess::Cpu)
        } else {
            None
        }
    }

    /// Sleep is added up, because one look may catch a starved program as it writes or exits.
    fn note_time(&mut self, tree: &Tree) {
        let gap = self.measured_at.elapsed().min(LONGEST_GAP);
        self.measured_at = Instant::now();
        self.elapsed += gap;
        if !tree.is_runnable() {
            self.asleep += gap;
        }
    }

    fn note_memory(&mut self, tree: &Tree) {
        let mut memory = tree.resident();
        let mut held = memory;
        if tree.processes() > 1 {
            // Pages shared since a fork must count once. That is slow to find out, so it is
            // asked only when it matters.
            if memory > self.limits.memory {
                memory = tree.proportional();
            }
            // For an instant, a child of `vfork` shows its parent's memory as its own.
            held = memory.min(self.last_memory);
        }
        self.last_memory = memory;
        if held > self.peak_memory {
            (self.peak_memory, self.grew_at) = (held, self.cpu);
        }
    }

    /// Filling memory takes time, most of all under a garbage collector. Such a program gets a
    /// little longer, so that its verdict names its fault and not the speed of the machine.
    fn is_heading_for_memory_limit(&self) -> bool {
        let limits = self.limits;
        let is_growing = self.cpu - self.grew_at < limits.cpu;
        is_growing && self.peak_memory.0 > limits.memory.0 / 4 && self.cpu < limits.cpu * 5
    }

    pub fn is_overfilled(&self, scratch: &Scratch, deleted_bytes: u64) -> bool {
        self.sandboxed
            && (scratch.written_bytes())
                .is_none_or(|bytes| bytes.saturating_add(deleted_bytes) > self.limits.scratch.0)
    }
}
