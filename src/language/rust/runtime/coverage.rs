// Counts what a Rust program runs. COUNTERS, WATCHED, BUDGET and SWITCHED are defined before it.
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const ZERO: AtomicU64 = AtomicU64::new(0);
static HITS: [AtomicU64; COUNTERS] = [ZERO; COUNTERS];
static STEPS_LEFT: AtomicU64 = AtomicU64::new(BUDGET);
static EDIT: AtomicU64 = ZERO;
/// For each place: the times equal, the closest two operands, the largest, and the latest left one.
static PLACES: std::sync::Mutex<[[i64; 5]; WATCHED]> = std::sync::Mutex::new([[0; 5]; WATCHED]);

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

/// It takes any type, since the text does not always tell a number from other values.
pub fn operand<T: ?Sized>(slot: usize, value: &T) -> &T {
    macro_rules! number {
        ($($kind:ty),*) => {
            match std::any::type_name::<T>() {
                // SAFETY: the name of the type is that of the integer that is read.
                $(stringify!($kind) => (unsafe { *(value as *const T as *const $kind) }) as i64,)*
                _ => return value,
            }
        };
    }
    let number = number!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
    let [equal, one, other, largest, left] = &mut PLACES.lock().unwrap()[slot / 2];
    if slot % 2 == 0 {
        (*left, *largest) = (number, number.saturating_abs().max(*largest));
    } else if *left == number {
        *equal += 1;
    } else if one == other || left.abs_diff(number) < one.abs_diff(*other) {
        (*one, *other) = (*left, number);
    }
    value
}

/// Goes around the argument of `process::exit`.
pub fn leave(code: i32) -> i32 {
    report(0);
    code
}

#[cold]
fn report(cut_off: u8) {
    let mut line = String::from("\n#judge-operands ");
    for place in PLACES.lock().unwrap().iter() {
        line += &format!("{} {} {} {} ", place[0], place[1], place[2], place[3]);
    }
    line += &format!("\n#judge-counts {}", cut_off);
    for hits in HITS.iter() {
        line += &format!(" {}", hits.load(Relaxed));
    }
    line.push('\n');
    let _ = std::io::stderr().write_all(line.as_bytes());
}
