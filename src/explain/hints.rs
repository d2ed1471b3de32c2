//! Causes that show in the output of a failure, whatever the problem.

use crate::engine::Attempt;
use crate::model::note::{AnswerInOutput, Hint, Leniency};
use crate::model::{Case, Verdict};
use crate::problem::{Comparison, Evaluator, Layout, Tolerance, tokens};

/// The flag under which both the first failure and the one that is shown would pass.
pub fn leniency(evaluator: &Evaluator, examples: [(&Case, &Attempt); 2]) -> Option<Hint> {
    let &Evaluator::Comparison(strict) = evaluator else {
        return None;
    };
    let (shown, attempt) = examples[1];
    let has_reals = shown.answer().contains('.') && strict.layout == Layout::Tokens;
    let ways = [
        (
            Comparison {
                ignore_case: true,
                ..strict
            },
            Leniency::IgnoreCase,
        ),
        (
            Comparison {
                layout: Layout::Lines,
                ..strict
            },
            Leniency::Lines,
        ),
        (
            Comparison {
                layout: Layout::Tokens,
                ..strict
            },
            Leniency::Tokens,
        ),
        (
            if has_reals && !strict.is_tolerant() {
                strict.within(Tolerance::default())
            } else {
                strict
            },
            Leniency::Float,
        ),
    ];
    let forgives = |way: &Comparison| {
        examples
            .iter()
            .all(|(case, attempt)| way.accepts(case.answer().as_bytes(), &attempt.run.stdout))
    };
    let found = ways.into_iter().find(|(way, _)| {
        attempt.verdict == Verdict::WrongAnswer
            && !forgives(&strict)
            && attempt.transcript.is_none()
            && forgives(way)
    });
    found.map(|(_, leniency)| Hint::WouldPassWith(leniency))
}

/// On the first failure and on the one that is shown, so that chance is less likely to mislead.
pub fn output(examples: [(&Case, &Attempt); 2]) -> Option<Hint> {
    let (case, attempt) = examples[1];
    if attempt.verdict != Verdict::WrongAnswer
        || attempt.cause.is_some()
        || attempt.transcript.is_some()
    {
        return None;
    }
    let (printed, wanted) = (
        tokens(&attempt.run.stdout).count(),
        tokens(case.answer().as_bytes()).count(),
    );
    let has_words = |output: &[u8]| {
        output
            .iter()
            .any(|byte| byte.is_ascii_alphabetic() || b"=:[".contains(byte))
    };
    if printed == 0 {
        return Some(Hint::PrintedNothing);
    } else if printed <= wanted
        && (has_words(case.answer().as_bytes())
            || !has_words(&attempt.run.stdout)
            || answer_line(case, attempt).is_none())
    {
        return None;
    }
    let answer = match examples.map(|(case, attempt)| answer_line(case, attempt)) {
        [Some(_), Some(line)] => AnswerInOutput::OnLine(line),
        [None, Some(_)] => AnswerInOutput::Uncertain,
        [_, None] => AnswerInOutput::Absent,
    };
    Some(Hint::ExtraText {
        printed,
        wanted,
        answer,
    })
}

/// Where the expected tokens appear in order, as words of their own: `best=33` holds 33, and `133`
/// does not. A line that holds nothing else is preferred.
fn answer_line(case: &Case, attempt: &Attempt) -> Option<usize> {
    let output = String::from_utf8_lossy(&attempt.run.stdout);
    let expected = case.answer().trim();
    if let Some((number, _)) = (1..)
        .zip(output.lines())
        .filter(|(_, line)| line.trim() == expected)
        .last()
    {
        return Some(number);
    }
    let words = |line| {
        str::split(line, |each: char| {
            !each.is_alphanumeric() && !"-.".contains(each)
        })
        .map(|word| word.trim_end_matches('.'))
        .filter(|word| !word.is_empty())
    };
    let mut printed = (1..)
        .zip(output.lines())
        .flat_map(|(number, line)| words(line).map(move |word| (number, word)));
    let lines = words(expected).map(|wanted| {
        printed
            .find(|(_, word)| *word == wanted)
            .map(|(number, _)| number)
    });
    lines.reduce(|first, later| later.and(first)).flatten()
}
