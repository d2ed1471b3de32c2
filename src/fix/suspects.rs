//! The lines to look at where no edit works, each with its reason.

use super::evidence::{Witness, Witnesses};
use super::search::{Partial, line_at, line_of};
use crate::base::text;
use crate::base::units::grouped;
use crate::fix::edits::Edit;
use crate::language::coverage::CounterKind;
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
        let line = line_of(text, &partial.edit);
        let change = in_words(text, &partial.edit);
        let (mended, failures, passing) =
            (partial.mended, partial.failures, evidence.passing.len());
        let mut reason = format!(
            "{change} mends {mended} of {failures} failing inputs, and breaks none of {passing} passing ones."
        );
        let left = partial.left.as_ref().map(|left| left.attempt.verdict);
        if let Some(verdict) = left.filter(|&left| left != evidence.failing[0].verdict) {
            reason += &format!(" With it, the failing input that is left gets {verdict}.");
        }
        Suspect { line, reason }
    };
    partials.into_iter().map(suspect).collect()
}

/// As the subject of a sentence about the edit's first line.
fn in_words(text: &str, edit: &Edit) -> String {
    let (line, edited) = (line_of(text, edit), edit.apply(text));
    let is_on_its_line = text.lines().count() == edited.lines().count()
        && (edit.changes.iter()).all(|change| line_at(text, change.range.start) == line);
    match edited.lines().nth(line as usize - 1).map(str::trim) {
        Some("") if is_on_its_line => "Deleting it".to_owned(),
        Some(new) if is_on_its_line && new.len() <= 80 => {
            format!("Changing it to `{}`", text::start_of(new, 80))
        }
        _ => "An edit here".to_owned(),
    }
}

/// Lines that all failing cases run, and few passing ones.
pub fn by_coverage(evidence: &Witnesses<'_>) -> Vec<Suspect> {
    let Some(probed) = &evidence.probed else {
        return Vec::new();
    };
    let hits = |sample: &'_ Witness| sample.counts.as_ref().map(|counts| counts.hits.clone());
    let failing: Vec<_> = evidence.failing.iter().filter_map(hits).collect();
    // A case that ends at once runs no line, and would make every line look guilty.
    let mut steps: Vec<u64> = evidence.failing.iter().filter_map(Witness::steps).collect();
    steps.sort_unstable();
    let as_busy = |sample: &&Witness| sample.steps() >= steps.get(steps.len() / 4).copied();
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
    let passing_it = |probe: usize| passing.iter().filter(|hits| hits[probe] > 0).count();
    let mut rare: Vec<usize> = (0..probed.probes.len())
        .filter(|&probe| {
            failing.iter().all(|hits| hits[probe] > 0)
                && passing_it(probe) * RARELY <= passing.len()
        })
        .collect();
    // What is nested in a suspect, and no rarer, adds nothing.
    let all = rare.clone();
    let holds = |outer: usize, inner: usize| {
        outer != inner
            && probed.probes[outer]
                .bytes
                .contains(&probed.probes[inner].bytes.start)
    };
    rare.retain(|&inner| {
        !all.iter()
            .any(|&outer| holds(outer, inner) && passing_it(outer) == passing_it(inner))
    });
    if rare.len() > MOST_SUSPECTS {
        return Vec::new();
    }
    rare.sort_by_key(|&probe| passing_it(probe));
    let suspect = |probe: usize| Suspect {
        line: *probed.probes[probe].lines.start(),
        reason: format!(
            "The code that starts here is run by all {} failing inputs, and by {} of {} passing ones that take as many steps.",
            failing.len(),
            passing_it(probe),
            passing.len()
        ),
    };
    rare.into_iter().map(suspect).collect()
}

/// For a time-out: the loop or the function that runs most often.
pub fn hottest(evidence: &Witnesses<'_>) -> Option<Suspect> {
    let probes = &evidence.probed.as_ref()?.probes;
    let slow = evidence
        .failing
        .iter()
        .filter(|sample| sample.verdict == Verdict::TimeLimit);
    let counts = slow.filter_map(|sample| sample.counts.as_ref()).next()?;
    let hottest_of = |kind| {
        (0..probes.len())
            .filter(|&probe| probes[probe].kind == kind)
            .max_by_key(|&probe| counts.hits[probe])
    };
    let (a_loop, function) = (
        hottest_of(CounterKind::Loop),
        hottest_of(CounterKind::Function),
    );
    let hits = |probe: Option<usize>| probe.map_or(0, |probe| counts.hits[probe]);
    // A loop may call a helper a few times in each round.
    let (probe, what) = if hits(function) > 8 * hits(a_loop) {
        (function?, "function")
    } else {
        (a_loop?, "loop")
    };
    let ended = if counts.cut_off {
        " when it was stopped"
    } else {
        ""
    };
    let points = |size: fn(&str) -> u64| -> Vec<(u64, u64)> {
        let finished = evidence.samples().filter(|sample| sample.steps().is_some());
        finished
            .filter_map(|sample| {
                Some((
                    size(&sample.case.input),
                    sample.counts.as_ref()?.hits[probe],
                ))
            })
            .collect()
    };
    let comparison = (growth(
        &points(|input| input.split_whitespace().count() as u64),
        "words",
    ))
    .or_else(|| growth(&points(|input| input.len() as u64), "bytes"))
    .or_else(|| {
        growth(
            &points(|input| {
                input
                    .split_whitespace()
                    .next()
                    .and_then(|first| first.parse().ok())
                    .unwrap_or(0)
            }),
            "as its first number",
        )
    })
    .or_else(|| {
        let most = evidence
            .passing
            .iter()
            .filter_map(|sample| Some(sample.counts.as_ref()?.hits[probe]))
            .max()?;
        Some(format!(
            " On the inputs that pass, it runs at most {} times.",
            grouped(most)
        ))
    });
    Some(Suspect {
        line: probes[probe].line,
        reason: format!(
            "This {what} had run {} times{ended}, more than any other.{}",
            grouped(counts.hits[probe]),
            comparison.unwrap_or_default()
        ),
    })
}

/// From pairs of an input's size and a count: the most at some size, against the most at a quarter of it.
fn growth(points: &[(u64, u64)], unit: &str) -> Option<String> {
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
    let law = match power.round() as u32 {
        0 => return None,
        5.. => ": faster than any small power",
        _ if (power - power.round()).abs() > 0.3 => "",
        1 => ": about in proportion",
        2 => ": about as the square",
        3 => ": about as the cube",
        _ => ": about as the fourth power",
    };
    Some(format!(
        " It runs {} times on an input with {} {unit}, and {} times with {}{law}.",
        grouped(few),
        grouped(small),
        grouped(many),
        grouped(large)
    ))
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
        let words_for = |edited: &str| {
            let edit = all.iter().find(|edit| edit.apply(text) == edited);
            in_words(text, edit.unwrap())
        };
        assert_eq!(words_for("\nprint(b)\n"), "Deleting it");
        assert_eq!(words_for("\nprint(b)\nprint(a)\n"), "An edit here");
        assert_eq!(words_for("print(b)\nprint(a)\n"), "An edit here");
    }

    #[test]
    fn growth_is_read_from_the_worst_input_of_each_size() {
        let points = [(2, 1), (10, 45), (10, 3), (100, 4950), (100, 7), (400, 12)];
        assert_eq!(
            growth(&points, "words").unwrap(),
            " It runs 45 times on an input with 10 words, and 4,950 times with 100: about as the square."
        );
        assert_eq!(growth(&[(32, 5), (32, 900)], "words"), None);
    }
}
