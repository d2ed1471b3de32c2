//! Ctrl-C ends work on an input, and is never taken for a flaw.

use std::process::Command;
use std::sync::atomic::Ordering;

use crate::support::{Candidate, parse};
use judge::base::error::Error;
use judge::base::{interrupt, random};
use judge::input::format::FormatError;
use judge::input::shrink::{Search, Stop};
use judge::input::size;

const IN_CHILD: &str = "JUDGE_TEST_INTERRUPTED";

/// The flag belongs to the whole process, so the test runs itself again in a process of its own.
#[test]
fn generating_reading_and_shrinking_report_an_interruption() {
    if std::env::var_os(IN_CHILD).is_none() {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child
            .arg("interruption::")
            .env(IN_CHILD, "1")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let (format, input) = (parse("n: 1..9\na: [n] 1..9"), "2\n3 4\n");
    interrupt::flag().store(true, Ordering::Relaxed);
    let random = &mut random::stream("test", 0, 0);
    assert_eq!(format.generate(random, 0), Err(FormatError::Interrupted));
    assert_eq!(format.read(input), Err(FormatError::Interrupted));
    let mut candidate = Candidate::new(&|_| true);
    let mut search = Search::new(&mut candidate, input.to_owned(), size::of(input));
    assert_eq!(
        format.shrink(&mut search),
        Err(Stop::Failed(Error::Interrupted))
    );
}
