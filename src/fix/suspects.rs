//! The lines to look at where no edit works, each with its reason.

use super::evidence::{Witness, Witnesses};
use super::search::{Partial, line_at, line_of};
use crate::fix::edits::Edit;
use crate::language::coverage::CounterKind;
use crate::model::note::{EditSummary, Growth, SizeMeasure, Suspicion};
use crate::model::{Suspect, Verdict};

pub const MOST_SUSPECTS: usize = 3;
/// Fewer cases agree on a line by chance.
const LEAST_FAILING: usize = 3;
const LEAST_PASSING: usize = 15;
/// A line stands out if no more than one in so many passing cases runs it.
const RARELY: usize = 6;
/// Smaller inputs say little of growth.
const LEAST_SIZE: u64 = 8;

/// Lines on which an edit mends most of the failures.
pub fn by_edits(text: &str, partials: &[Partial], evidence: &Witnesses<'_>) -> Vec<Suspect> {
    let mut partials: Vec<_> = partials
        .iter()
        .filter(|partial| {
            partial.mended >= LEAST_FAILING && 3 * partial.mended >= 2 * partial.failures
        })
        .collect();
    partials.sort_by_key(|partial| partial.failures - partial.mended);
    let suspect = |partial: &Partial| {
        let left = partial.left.as_ref().map(|left| left.attempt.verdict);
        let reason = Suspicion::EditHelps {
            edit: summary(text, &partial.edit),
            mended: partial.mended,
            failures: partial.failures,
            passing: evidence.passing.len(),
            left: left.filter(|&left| left != evidence.failing[0].verdict),
        };
        Suspect {
            line: line_of(text, &partial.edit),
            reason: reason.into(),
        }
    };
    partials.into_iter().map(suspect).collect()
}

/// What it does to its first line.
fn summary(text: &str, edit: &Edit) -> EditSummary {
    let (line, edited) = (line_of(text, edit), edit.apply(text));
    let is_on_its_line = text.lines().count() == edited.lines().count()
        && (edit.changes.iter()).all(|change| line_at(text, change.range.start) == line);
    match edited.lines().nth(line as usize - 1).map(str::trim) {
        Some("") if is_on_its_line => EditSummary::Deletion,
        Some(new) if is_on_its_line && new.len() <= 80 => EditSummary::ChangeTo(new.to_owned()),
        _ => EditSummary::Other,
    }
}

/// Lines that all failing cases run, and few passing ones.
pub fn by_coverage(evidence: &Witnesses<'_>) -> Vec<Suspect> {
    let Some(instrumented) = &evidence.instrumented else {
        return Vec::new();
    };
    let hits = |witness: &'_ Witness| witness.counts.as_ref().map(|counts| counts.hits.clone());
    let failing: Vec<_> = evidence.failing.iter().filter_map(hits).collect();
    // A case that ends at once runs no line, and would make every line look guilty.
    let mut steps: Vec<u64> = evidence.failing.iter().filter_map(Witness::steps).collect();
    steps.sort_unstable();
    let as_busy = |witness: &&Witness| witness.steps() >= steps.get(steps.len() / 4).copied();
    let passing: Vec<_> = evidence
        .passing
        .iter()
        .filter(as_busy)
        .filter_map(hits)
        .collect();
    if failing.len() < LEAST_FAILING
        || failing.len() < evidence.failing.len()
        || passing.len() < LEAST_PASSING
    {
        return Vec::new();
    }
    let passing_it = |counter: usize| passing.iter().filter(|hits| hits[counter] > 0).count();
    let mut rare: Vec<usize> = (0..instrumented.counters.len())
        .filter(|&counter| {
            failing.iter().all(|hits| hits[counter] > 0)
                && passing_it(counter) * RARELY <= passing.len()
        })
        .collect();
    // What is nested in a suspect, and no rarer, adds nothing.
    let all = rare.clone();
    let holds = |outer: usize, inner: usize| {
        outer != inner
            && instrumented.counters[outer]
                .bytes
                .contains(&instrumented.counters[inner].bytes.start)
    };
    rare.retain(|&inner| {
        !all.iter()
            .any(|&outer| holds(outer, inner) && passing_it(outer) == passing_it(inner))
    });
    if rare.len() > MOST_SUSPECTS {
        return Vec::new();
    }
    rare.sort_by_key(|&counter| passing_it(counter));
    let suspect = |counter: usize| Suspect {
        line: *instrumented.counters[counter].lines.start(),
        reason: Suspicion::RunByFailures {
            failing: failing.len(),
            passing: passing_it(counter),
            of: passing.len(),
        }
        .into(),
    };
    rare.into_iter().map(suspect).collect()
}

/// For a time-out: the loop or the function that runs most often.
pub fn hottest(evidence: &Witnesses<'_>) -> Option<Suspect> {
    let counters = &evidence.instrumented.as_ref()?.counters;
    let slow = evidence
        .failing
        .iter()
        .filter(|witness| witness.verdict == Verdict::TimeLimit);
    let counts = slow.filter_map(|witness| witness.counts.as_ref()).next()?;
    let hottest_of = |kind| {
        (0..counters.len())
            .filter(|&counter| counters[counter].kind == kind)
            .max_by_key(|&counter| counts.hits[counter])
    };
    let (a_loop, function) = (
        hottest_of(CounterKind::Loop),
        hottest_of(CounterKind::Function),
    );
    let hits = |counter: Option<usize>| counter.map_or(0, |counter| counts.hits[counter]);
    // A loop may call a helper a few times in each round.
    let is_loop = hits(function) <= 8 * hits(a_loop);
    let counter = if is_loop { a_loop? } else { function? };
    let points = |size: fn(&str) -> u64| -> Vec<(u64, u64)> {
        let finished = evidence
            .witnesses()
            .filter(|witness| witness.steps().is_some());
        finished
            .filter_map(|witness| {
                Some((
                    size(&witness.case.input),
                    witness.counts.as_ref()?.hits[counter],
                ))
            })
            .collect()
    };
    let words = |input: &str| input.split_whitespace().count() as u64;
    let first_number = |input: &str| {
        let first = input.split_whitespace().next();
        first.and_then(|first| first.parse().ok()).unwrap_or(0)
    };
    let most_when_passing = || {
        let counts = evidence.passing.iter().filter_map(|it| it.counts.as_ref());
        let most = counts.map(|counts| counts.hits[counter]).max();
        most.map(Growth::AtMostWhenPassing)
    };
    let growth = growth(&points(words), SizeMeasure::Words)
        .or_else(|| growth(&points(|input| input.len() as u64), SizeMeasure::Bytes))
        .or_else(|| growth(&points(first_number), SizeMeasure::FirstNumber))
        .or_else(most_when_passing);
    let reason = Suspicion::Hottest {
        is_loop,
        count: counts.hits[counter],
        was_stopped: counts.cut_off,
        growth,
    };
    Some(Suspect {
        line: counters[counter].line,
        reason: reason.into(),
    })
}

/// From pairs of an input's size and a count: the most at some size, against the most at a quarter of it.
fn growth(points: &[(u64, u64)], measure: SizeMeasure) -> Option<Growth> {
    let most_up_to = |size: u64| {
        points
            .iter()
            .filter(|point| point.0 <= size)
            .max_by_key(|&&(size, count)| (count, std::cmp::Reverse(size)))
    };
    let &(large, many) = most_up_to(u64::MAX)?;
    let &(small, few) =
        most_up_to(large / 4).filter(|&&(small, few)| small >= LEAST_SIZE && few > 0)?;
    let power = (many as f64 / few as f64).ln() / (large as f64 / small as f64).ln();
    (power >= 0.5).then_some(Growth::Between {
        small: (small, few),
        large: (large, many),
        measure,
        power,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fix::edits::{Clues, edits};
    use crate::language::Syntax;

    #[test]
    fn a_statement_that_is_moved_is_not_said_to_be_deleted() {
        let text = "print(a)\nprint(b)\n";
        let all = edits(
            text,
            Syntax::of("a.py".as_ref()),
            &Clues::default(),
            &|_| true,
        );
        let summary_of = |edited: &str| {
            let edit = all.iter().find(|edit| edit.apply(text) == edited);
            summary(text, edit.unwrap())
        };
        assert_eq!(summary_of("\nprint(b)\n"), EditSummary::Deletion);
        assert_eq!(summary_of("\nprint(b)\nprint(a)\n"), EditSummary::Other);
        assert_eq!(summary_of("print(b)\nprint(a)\n"), EditSummary::Other);
    }

    #[test]
    fn growth_is_read_from_the_worst_input_of_each_size() {
        let points = [(2, 1), (10, 45), (10, 3), (100, 4950), (100, 7), (400, 12)];
        assert_eq!(
            growth(&points, SizeMeasure::Words).unwrap().to_string(),
            "It runs 45 times on an input with 10 words, and 4,950 times with 100: about as the square."
        );
        assert_eq!(growth(&[(32, 5), (32, 900)], SizeMeasure::Words), None);
    }
}
