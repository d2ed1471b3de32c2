// Counts what a Rust program runs. COUNTERS, BUDGET and SWITCHED are defined before it.
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const ZERO: AtomicU64 = AtomicU64::new(0);
static HITS: [AtomicU64; COUNTERS] = [ZERO; COUNTERS];
static STEPS_LEFT: AtomicU64 = AtomicU64::new(BUDGET);
static EDIT: AtomicU64 = ZERO;

/// Reports when `main` returns or unwinds.
pub struct Report;

impl Drop for Report {
    fn drop(&mut self) {
        report(0);
    }
}

pub fn start() -> Report {
    if SWITCHED {
        let text = std::fs::read_to_string("judge-switch").unwrap();
        for (word, setting) in text.split(' ').zip([&EDIT, &STEPS_LEFT].iter()) {
            setting.store(word.parse().unwrap(), Relaxed);
        }
    }
    Report
}

#[inline]
pub fn edit() -> u64 {
    EDIT.load(Relaxed)
}

/// A count that two threads race for may be lost, which costs less than a locked instruction.
#[inline]
pub fn hit(counter: usize) {
    HITS[counter].store(HITS[counter].load(Relaxed) + 1, Relaxed);
    let steps_left = STEPS_LEFT.load(Relaxed);
    if steps_left <= 1 {
        report(1);
        std::process::exit(124);
    }
    STEPS_LEFT.store(steps_left - 1, Relaxed);
}

/// Goes around the argument of `process::exit`.
pub fn leave(code: i32) -> i32 {
    report(0);
    code
}

#[cold]
fn report(cut_off: u8) {
    let mut line = format!("\n#judge-counts {}", cut_off);
    for hits in HITS.iter() {
        line += &format!(" {}", hits.load(Relaxed));
    }
    line.push('\n');
    let _ = std::io::stderr().write_all(line.as_bytes());
}
