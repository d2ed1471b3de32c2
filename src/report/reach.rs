//! What a pass covered, put into words.

use super::excerpt::sentence;
use crate::base::text::capitalised;
use crate::base::units::{counted, grouped};
use crate::model::{Bound, CandidateResult};

const MOST_NAMED: usize = 4;

/// "1,059 cases (75 in fresh processes) and 980 searched inputs"
pub(super) fn cases(result: &CandidateResult) -> String {
    let mut words = counted(result.cases_run, "case");
    match result.cases_fresh {
        0 => {}
        fresh if fresh >= result.cases_run => words += " (all fresh)",
        fresh => words += &format!(" ({} fresh)", grouped(fresh)),
    }
    if result.cases_searched > 0 {
        words += &format!(" and {} by search", grouped(result.cases_searched));
    }
    words
}

/// "Answers checked up to n = 18; limits checked at n = 200,000."
pub(super) fn bounds(bounds: &[Bound]) -> Option<String> {
    let has_sizes = bounds.iter().any(|bound| bound.is_size);
    // A value is worth naming where it stands for the size, or where its answers fell short.
    let is_telling = |bound: &&Bound| {
        bound.is_size
            || !has_sizes
            || bound
                .answers_checked_to
                .is_some_and(|reached| reached < bound.largest)
    };
    let list = |figure: fn(&Bound) -> Option<i64>| {
        let each = bounds.iter().filter(is_telling).take(MOST_NAMED);
        let named: Vec<_> = each
            .filter_map(|bound| Some(format!("{} = {}", bound.name, grouped(figure(bound)?))))
            .collect();
        (!named.is_empty()).then(|| named.join(", "))
    };
    let limits = list(|bound| bound.limits_checked_to)?;
    let mut words = match list(|bound| bound.answers_checked_to) {
        Some(answers) if answers == limits => format!("answers and limits checked up to {limits}."),
        Some(answers) => format!("answers checked up to {answers}; limits checked at {limits}."),
        None => format!("limits checked at {limits}."),
    };
    let missed = bounds
        .iter()
        .filter(|bound| bound.limits_checked_to < Some(bound.largest));
    let missed: Vec<_> = missed
        .map(|bound| format!("{} = {}", bound.name, grouped(bound.largest)))
        .collect();
    if !missed.is_empty() {
        words += &format!(" Not reached: {}.", missed.join(", "));
    }
    Some(sentence(&capitalised(&words)))
}
