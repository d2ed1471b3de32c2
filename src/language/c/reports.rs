//! Reads what the sanitizers and the library's assertions print.

use super::subscripts::{self, Subscript, SubscriptUse};
use crate::language::build::{Source, SourceNames};
use crate::model::{Misstep, Sighting};

const UNDEFINED: &str = "runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";
const ASSERTION: &str = "library assertion: ";
/// Each costs a pass over the source, and the first few say it all.
const MOST_REPORTS: usize = 16;

/// In the order in which they happened. `stderr` names the user's own file.
pub fn sightings(stderr: &str, source: &Source, names: &SourceNames) -> Vec<Sighting> {
    let mut reports: Vec<String> = Vec::new();
    for line in stderr.lines() {
        if [UNDEFINED, ADDRESS, ASSERTION]
            .iter()
            .any(|sign| line.contains(sign))
        {
            reports.push(String::new());
        }
        if let Some(report) = reports.last_mut() {
            *report += &format!("{line}\n");
        }
    }
    let mut found: Vec<Sighting> = Vec::new();
    for report in reports.iter().take(MOST_REPORTS) {
        let (head, line) = (
            report.lines().next().unwrap_or_default(),
            names.blamed_line(report),
        );
        let subscripts = || line.map_or_else(Vec::new, |line| subscripts::on_line(source, line));
        let misstep = if let Some((_, words)) = head.split_once(ADDRESS) {
            // A bad index is reported first by its check, which knows the size, and then by its access.
            let checked = found.pop_if(|last| {
                last.line == line
                    && matches!(
                        last.misstep,
                        Misstep::OutOfBounds { .. } | Misstep::LibraryAssertion(_)
                    )
            });
            let checked = checked.map(|sighting| sighting.misstep);
            bad_access(words, report, &subscripts(), checked.as_ref()).or(checked)
        } else if let Some((_, words)) = head.split_once(ASSERTION) {
            failed_assertion(words, &subscripts())
        } else {
            let (place, words) = head.split_once(UNDEFINED).unwrap_or_default();
            let column = place.trim_end_matches([':', ' ']).rsplit(':').next();
            let column = column.and_then(|it| it.parse().ok());
            undefined(
                words,
                column.filter(|_| names.blamed_line(head).is_some()),
                &subscripts(),
            )
        };
        found.extend(misstep.map(|misstep| Sighting { misstep, line }));
    }
    found
}

fn number_after(text: &str, sign: &str) -> Option<i64> {
    let (_, rest) = text.split_once(sign)?;
    let end = rest.find(|each: char| !each.is_ascii_digit() && each != '-');
    rest[..end.unwrap_or(rest.len())].parse().ok()
}

/// The one array that all of these are of.
fn only_array<'a>(mut subscripts: impl Iterator<Item = &'a Subscript>) -> Option<&'a Subscript> {
    let first = subscripts.next()?;
    subscripts
        .all(|other| other.array == first.array)
        .then_some(first)
}

/// `column` is None where the check is in a header.
fn undefined(words: &str, column: Option<usize>, subscripts: &[Subscript]) -> Option<Misstep> {
    if let Some(operation) = words.strip_prefix("signed integer overflow: ") {
        let operation = operation.split(" cannot be").next().map(str::to_owned);
        return Some(Misstep::Overflow { operation });
    } else if words.starts_with("shift exponent") || words.starts_with("negation of") {
        return Some(Misstep::Overflow { operation: None });
    }
    let index = number_after(words, "index ").filter(|_| words.contains("out of bounds"))?;
    let own = column.and_then(|column| subscripts.iter().rfind(|it| it.columns.contains(&column)));
    let usage = own.map_or(SubscriptUse::Read, |subscript| subscript.usage);
    (usage != SubscriptUse::Address).then(|| Misstep::OutOfBounds {
        is_write: usage == SubscriptUse::Write,
        array: own.map(|subscript| subscript.array.clone()),
        extent: number_after(words, "[").map(|size| (index, size)),
    })
}

fn failed_assertion(words: &str, subscripts: &[Subscript]) -> Option<Misstep> {
    let (index, size) = (number_after(words, "")?, number_after(words, " of ")?);
    let (_, condition) = words.split_once(": ").unwrap_or_default();
    let is_subscript = size >= 0 || condition.contains("size()") && !subscripts.is_empty();
    if !is_subscript {
        return Some(Misstep::LibraryAssertion(condition.to_owned()));
    }
    // With no column to go by, it is a write only if nothing on the line is read by an index.
    let all_are = |usage| subscripts.iter().all(|it| it.usage == usage);
    (subscripts.is_empty() || !all_are(SubscriptUse::Address)).then(|| Misstep::OutOfBounds {
        is_write: !subscripts.is_empty() && all_are(SubscriptUse::Write),
        array: only_array(subscripts.iter()).map(|it| it.array.clone()),
        extent: (size >= 0).then_some((index, size)),
    })
}

/// `checked` is what a check on the same line has just said of it.
fn bad_access(
    words: &str,
    report: &str,
    subscripts: &[Subscript],
    checked: Option<&Misstep>,
) -> Option<Misstep> {
    let is_write = report.contains("WRITE of size") || report.contains("caused by a WRITE");
    let kind = words.split(' ').next().unwrap_or_default();
    if kind == "heap-use-after-free" || words.starts_with("attempting double-free") {
        let is_write = is_write || kind == "attempting";
        return Some(Misstep::Freed { is_write });
    }
    // A wild pointer, or one of the sanitizer's own failures, is a crash and no finding.
    let is_outside = ["buffer-overflow", "buffer-underflow", "container-overflow"]
        .iter()
        .any(|it| kind.ends_with(it));
    if !(is_outside || checked.is_some() && report.contains("memory access")) {
        return None;
    }
    let usage = if is_write {
        SubscriptUse::Write
    } else {
        SubscriptUse::Read
    };
    let own = only_array(subscripts.iter().filter(|it| it.usage == usage));
    let (array, extent) = match checked {
        Some(Misstep::OutOfBounds { array, extent, .. }) => (array.clone(), *extent),
        _ => (None, None),
    };
    let array = array.or_else(|| own.map(|it| it.array.clone()));
    Some(Misstep::OutOfBounds {
        is_write,
        array: array.or_else(|| variable(report).map(str::to_owned)),
        extent: extent.or_else(|| {
            own.filter(|it| it.is_plain)
                .and_then(|_| index_and_size(report))
        }),
    })
}

/// An address between two globals is described by both.
fn nearest_block(report: &str) -> Option<&str> {
    let distances = report
        .lines()
        .filter_map(|line| Some((number_after(line, " is located ")?, line)));
    Some(distances.min()?.1)
}

fn variable(report: &str) -> Option<&str> {
    let on_stack = || {
        report
            .lines()
            .find(|line| line.contains("<== Memory access"))
    };
    let global = nearest_block(report).filter(|line| line.contains("global variable "));
    global.or_else(on_stack)?.split('\'').nth(1)
}

/// In elements of the size of the access.
fn index_and_size(report: &str) -> Option<(i64, i64)> {
    let element = number_after(report, " of size ").filter(|&size| size > 0)?;
    let (offset, bytes) = match report
        .lines()
        .find(|line| line.contains("<== Memory access"))
    {
        Some(line) => {
            let start = number_after(line, "[")?;
            let [offset, end] = ["at offset ", ", "].map(|sign| number_after(line, sign));
            (offset? - start, end? - start)
        }
        None => {
            let line = nearest_block(report)?;
            let distance = number_after(line, " is located ")?;
            let region = line
                .split_once("-byte region")
                .map(|(before, _)| before.rsplit(' ').next()?.parse().ok());
            let bytes = region
                .flatten()
                .or_else(|| number_after(line, " of size "))?;
            let is_before = line.contains(" to the left of ") || line.contains(" before ");
            (
                Some(if is_before {
                    -distance
                } else {
                    bytes + distance
                })
                .filter(|_| !line.contains(" inside of "))?,
                bytes,
            )
        }
    };
    (bytes % element == 0).then_some((offset / element, bytes / element))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missteps(code: &str, stderr: &str) -> Vec<Misstep> {
        let path = "a.cpp".as_ref();
        let source = Source::new(path, &crate::language::c::FACTS, code.to_owned());
        let found = sightings(stderr, &source, &SourceNames::new(path, path));
        found.into_iter().map(|sighting| sighting.misstep).collect()
    }

    fn outside(is_write: bool, array: &str, index: i64, size: i64) -> Misstep {
        let (array, extent) = (Some(array.to_owned()), Some((index, size)));
        Misstep::OutOfBounds {
            is_write,
            array,
            extent,
        }
    }

    #[test]
    fn the_column_tells_a_write_from_a_read_in_its_brackets() {
        let code = "void f() { a[b[i]] += 1; g(&c[9]); }";
        let at = |column| {
            missteps(
                code,
                &format!(
                    "a.cpp:1:{column}: runtime error: index 7 out of bounds for type 'int [5]'"
                ),
            )
        };
        assert_eq!(at(18), [outside(true, "a", 7, 5)]);
        assert_eq!(at(17), [outside(false, "b", 7, 5)]);
        assert_eq!(at(32), []);
    }

    #[test]
    fn a_block_on_the_heap_is_measured_in_elements() {
        let report = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n\
            WRITE of size 4 at 0x6 thread T0\n    #0 0x4 in main a.cpp:1\n\
            0x6 is located 4 bytes to the right of 40-byte region [0x1,0x2)";
        assert_eq!(
            missteps("void f() { p[i] = q[i]; }", report),
            [outside(true, "p", 11, 10)]
        );
    }
}
