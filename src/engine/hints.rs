//! Causes that show in a failure's surface, whatever the problem.

use std::path::Path;

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use crate::error::Result;
use crate::exec::{Machine, Request};
use crate::files::is_local_name;
use crate::model::Case;
use crate::model::Verdict;
use crate::problem::{Evaluator, Judgement, Tolerance, tokens};
use crate::text;
use crate::units::counted;

pub fn denial(printed: &str, machine: Machine) -> Option<String> {
    (machine.is_sandboxed() && crate::language::symptoms::was_denied(printed)).then(|| {
        "The sandbox may have denied it something: a program reads only its own files and its toolchain, writes only in its scratch folder, and has no network. --allow-read PATH lets it read more.".to_owned()
    })
}

/// The line that reads the input from a file, if that is why the program fails.
pub fn file_input(candidate: &Candidate<'_>, failed: &Failed) -> Result<Option<(u32, String)>> {
    let Some(found) = &candidate.program.built.file_input else {
        return Ok(None);
    };
    let name = Path::new(&found.name);
    let is_local = is_local_name(name);
    let is_the_cause = if is_local {
        let run = |request: &Request<'_>| candidate.program.fresh(request, || false);
        let supplied = candidate.assess(
            Request::with_input(&failed.case.input, Some(name), run)?,
            &failed.case,
        )?;
        supplied.verdict != failed.attempt.verdict
            || (failed.turn == 0 && supplied.run.stdout != failed.attempt.run.stdout)
    } else {
        failed.turn == 0 || failed.attempt.run.stderr.contains(&found.name)
    };
    let remedy = if is_local {
        format!(
            "pass --input-file {}",
            shlex::try_quote(&found.name).unwrap_or_default()
        )
    } else {
        "if it is not the input, grant it with --allow-read".to_owned()
    };
    let note = format!(
        "Line {} reads from the file {}, but an online judge gives the input on standard input: `{}`. Remove that line, or {remedy}.",
        found.line,
        found.name,
        text::start_of(&found.code, 120)
    );
    Ok(is_the_cause.then_some((found.line, note)))
}

/// For real numbers that were compared as text.
pub fn rounding(evaluator: &Evaluator, case: &Case, attempt: &Attempt) -> Option<String> {
    let output = &attempt.run.stdout;
    let is_close =
        || Evaluator::Float(Tolerance::default()).check(case, output) == Ok(Judgement::Right);
    (matches!(evaluator, Evaluator::Tokens)
        && attempt.verdict == Verdict::WrongAnswer
        && case.expected.contains('.')
        && is_close())
    .then(|| "The numbers differ only in their rounding. If the problem allows that, pass --compare float.".to_owned())
}

/// On the first failure and on the one that is shown, so that chance is less likely to mislead.
pub fn output(examples: [(&Case, &Attempt); 2]) -> Option<String> {
    let (case, attempt) = examples[1];
    if attempt.verdict != Verdict::WrongAnswer || attempt.message.is_some() {
        return None;
    }
    let (printed, wanted) = (
        tokens(&attempt.run.stdout).count(),
        tokens(case.expected.as_bytes()).count(),
    );
    let has_words = |output: &[u8]| {
        output
            .iter()
            .any(|byte| byte.is_ascii_alphabetic() || b"=:[".contains(byte))
    };
    if printed == 0 {
        return Some(
            "It printed nothing. Is the output flushed, and written to standard output?".to_owned(),
        );
    } else if printed <= wanted
        && (has_words(case.expected.as_bytes())
            || !has_words(&attempt.run.stdout)
            || answer_line(case, attempt).is_none())
    {
        return None;
    }
    let extra = format!(
        "The output has extra text: {} where the answer has {wanted}.",
        counted(printed, "token")
    );
    let extra = if printed > wanted {
        extra
    } else {
        "The output has extra text.".to_owned()
    };
    Some(
        match examples.map(|(case, attempt)| answer_line(case, attempt)) {
            [Some(_), Some(line)] => format!(
                "{extra} The right answer is in it, on line {line}. Send debug output to standard error."
            ),
            _ => format!("{extra} The right answer is not in it."),
        },
    )
}

/// Where the expected tokens appear in order, as words of their own: `best=33` holds 33, and `133`
/// does not. A line that holds nothing else is preferred.
fn answer_line(case: &Case, attempt: &Attempt) -> Option<usize> {
    let output = String::from_utf8_lossy(&attempt.run.stdout);
    let expected = case.expected.trim();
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

pub fn flaky(verdict: Verdict) -> &'static str {
    if verdict == Verdict::TimeLimit {
        "The time-out is flaky: it did not always repeat, so the program is close to the limit."
    } else {
        "The failure is flaky: it did not always repeat, so it was not shrunk. Look for uninitialised memory (try --sanitize), randomness, or a race between threads."
    }
}
