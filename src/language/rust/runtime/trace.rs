// Prints the steps of a Rust program among its output. STEPS is defined before it, and
// language/trace/record.rs has the records.
use std::fmt::{Debug, Write as _};
use std::io::Write as _;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static CALLS: AtomicU32 = AtomicU32::new(0);
static TAKEN: AtomicU32 = AtomicU32::new(0);

pub fn enter() -> u32 {
    CALLS.fetch_add(1, Relaxed) + 1
}

pub fn step(kind: &str, line: u32, call: u32) {
    let is_over = kind == "L" && TAKEN.fetch_add(1, Relaxed) >= STEPS;
    print!("\x1e{}{} {}\x1f", if is_over { "X" } else { kind }, line, call);
    let _ = std::io::stdout().flush();
    if is_over {
        std::process::exit(0);
    }
}

/// Turns the brackets and commas of `{:?}` into those of a record, and ends it when it is long.
struct Record(String, usize);

impl Record {
    fn nest(&mut self, bracket: &str, depth: isize) {
        self.0 += bracket;
        self.1 = self.1.saturating_add_signed(depth);
    }
}

impl std::fmt::Write for Record {
    fn write_str(&mut self, piece: &str) -> std::fmt::Result {
        match piece {
            "[" => self.nest("\x02[", 1),
            ", " if self.0.len() > 1500 => return Err(std::fmt::Error),
            ", " if self.1 > 0 && self.0.matches('(').count() == self.0.matches(')').count() => self.0 += "\x04",
            "]" if self.0.ends_with('[') => self.nest("\x03", -1),
            "]" if self.1 > 0 => self.nest("\x04\x03", -1),
            _ => self.0.extend(piece.chars().take(256)),
        }
        Ok(())
    }
}

/// The method of `Printable` is found first, where the type has `Debug`.
pub struct Value<'a, T: ?Sized>(pub &'a T);

pub trait Printable {
    fn judge_show(&self, label: &str);
}

impl<T: Debug + ?Sized> Printable for Value<'_, T> {
    fn judge_show(&self, label: &str) {
        let mut record = Record(String::new(), 0);
        if write!(record, "{:?}", self.0).is_err() {
            record.0 += &"\x04...\x04\x03".repeat(record.1);
        }
        print!("\x1e={}\x1c{}\x1f", label, record.0);
    }
}

pub trait Opaque {
    fn judge_show(&self, _label: &str) {}
}

impl<T: ?Sized> Opaque for &Value<'_, T> {}
