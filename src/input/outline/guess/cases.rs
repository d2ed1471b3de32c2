//! Guesses where the test cases lie in an input that opens with their number.

use super::page::Page;

/// The most numbers of a case's first line that are tried as counts of its lines.
const MOST_COUNTS: usize = 3;
/// The most lines of a case that no count accounts for.
const MOST_FIXED_LINES: usize = 4;

/// Ways to split the lines after the first into cases, each given as the boundaries.
pub fn splits(page: &Page<'_>) -> Vec<Vec<usize>> {
    let end = page.line_count();
    let announced = (end > 1 && page.width(0) == 1).then(|| page.natural(&page.line(0)[0]));
    let Some(cases) = announced.flatten().filter(|cases| (2..end).contains(cases)) else {
        return Vec::new();
    };
    let mut splits = Vec::new();
    let mut offer = |split: Option<Vec<usize>>| {
        if let Some(split) = split.filter(|split| !splits.contains(split)) {
            splits.push(split);
        }
    };
    offer(by_rule(page, cases, |_| Some((end - 1) / cases)));
    for counts in 1..1_usize << page.width(1).min(MOST_COUNTS) {
        for fixed in 0..=MOST_FIXED_LINES {
            offer(by_rule(page, cases, |start| {
                let mut counted = page.line(start).iter().take(MOST_COUNTS).enumerate();
                counted.try_fold(fixed, |lines, (column, token)| match counts >> column & 1 {
                    1 => lines.checked_add(page.natural(token)?),
                    _ => Some(lines),
                })
            }));
        }
    }
    // A count on a later line, as of the queries that follow an array.
    for fixed in 1..=MOST_FIXED_LINES {
        offer(by_rule(page, cases, |start| {
            let line = Some(start + fixed).filter(|&line| line < end)?;
            page.natural(page.line(line).first()?)?
                .checked_add(fixed + 1)
        }));
    }
    // As a last guess, a case starts at each line that is as wide as the first line of the first
    // case.
    let alike: Vec<usize> = (1..end)
        .filter(|&line| page.width(line) == page.width(1))
        .collect();
    if alike.len().is_multiple_of(cases) {
        let starts = alike.iter().copied().step_by(alike.len() / cases);
        offer(Some(starts.chain([end]).collect()));
    }
    splits
}

/// The split in which a case has `length(first line)` lines, if that uses up the input exactly.
fn by_rule(
    page: &Page<'_>,
    cases: usize,
    length: impl Fn(usize) -> Option<usize>,
) -> Option<Vec<usize>> {
    let mut boundaries = vec![1];
    let mut start = 1;
    for _ in 0..cases {
        if start >= page.line_count() {
            return None;
        }
        start = start.checked_add(length(start).filter(|&lines| lines > 0)?)?;
        boundaries.push(start);
    }
    (start == page.line_count()).then_some(boundaries)
}
