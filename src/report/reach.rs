//! What a pass covered, put into words.

use super::excerpt::sentence;
use super::list::some_of;
use crate::base::text::capitalised;
use crate::base::units::{counted, grouped};
use crate::model::{Bound, CandidateResult, Verdict};

const MOST_NAMED: usize = 4;

/// "2,039 cases"
pub(super) fn cases(result: &CandidateResult) -> String {
    counted(
        result.cases_run.saturating_add(result.cases_searched),
        "case",
    )
}

/// "1,059 cases (75 fresh) and 980 by search"
pub(super) fn cases_in_detail(result: &CandidateResult) -> String {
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

/// The one line on how far the answers of a pass were checked, and on what would check more.
/// None where every case had one and there are no bounds to speak of.
pub(super) fn answers(result: &CandidateResult) -> Option<String> {
    if result.verdict != Verdict::Accepted || result.cases_run == 0 {
        return None;
    }
    let answered = result.cases_answered.unwrap_or(result.cases_run);
    let unanswered: Vec<_> = result
        .cases
        .iter()
        .filter(|it| !it.answer_checked)
        .collect();
    let has_bound = |holds: fn(&Bound) -> bool| result.bounds.iter().any(holds);
    let mut sentences = Vec::from_iter(bounds(&result.bounds));
    if !result.answers_checked {
        sentences.push("A brute force (--reference) would check the answers.".to_owned());
    } else if has_bound(|it| it.answers_checked_to.is_some()) {
        let fell_short = has_bound(|it| it.answers_checked_to < it.limits_checked_to);
        sentences.extend(fell_short.then(|| "A faster reference would check more.".to_owned()));
    } else if result.cases_run > answered + unanswered.len() as u64 {
        let (answered, all) = (grouped(answered), counted(result.cases_run, "case"));
        sentences.push(format!(
            "Answers checked on {answered} of {all}; --reference would check the rest."
        ));
    }
    if result.answers_checked && !unanswered.is_empty() {
        let names = some_of(unanswered.iter().map(|case| &case.name));
        sentences.push(format!("No answer for {names}."));
    }
    (!sentences.is_empty()).then(|| sentence(&sentences.join(" ")))
}

/// "Answers checked up to n = 18; limits checked at n = 200,000."
fn bounds(bounds: &[Bound]) -> Option<String> {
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
    Some(capitalised(&words))
}
