//! Causes that show in a failure's surface, whatever the problem.

use std::path::{Path, PathBuf};

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use crate::base::error::Result;
use crate::base::files::is_local_name;
use crate::base::text;
use crate::base::units::counted;
use crate::exec::Request;
use crate::language::Redirect;
use crate::language::program::Streams;
use crate::model::Case;
use crate::model::Verdict;
use crate::problem::{Comparison, Evaluator, Layout, Tolerance, tokens};

/// The first line that puts a file in the place of a standard stream, and a note on all that do,
/// if that is why the program fails.
pub fn redirect(
    candidate: &Candidate<'_>,
    failed: &Failed,
) -> Result<Option<(Option<u32>, String)>> {
    let (built, given) = (&candidate.program.built, &candidate.judge.problem.streams);
    let is_new = |found: &&Redirect, given: &Option<PathBuf>| {
        given.as_deref() != Some(Path::new(&found.name))
    };
    let input = built
        .file_input
        .as_ref()
        .filter(|found| is_new(found, &given.input_file));
    let output = built
        .file_output
        .as_ref()
        .filter(|found| is_new(found, &given.output_file));
    let local = |found: Option<&Redirect>| {
        found
            .map(|found| PathBuf::from(&found.name))
            .filter(|name| is_local_name(name))
    };
    let wanted = Streams {
        input_file: local(input).or(given.input_file.clone()),
        output_file: local(output).or(given.output_file.clone()),
    };
    let Failed {
        case,
        attempt,
        turn,
        ..
    } = failed;
    let mut supplied = None;
    let is_the_cause = if wanted != *given {
        let supplied =
            supplied.insert(candidate.fresh_with(case, &wanted, &Request::default(), || false)?);
        supplied.verdict != attempt.verdict
            || (*turn == 0 && supplied.run.stdout != attempt.run.stdout)
    } else {
        input.is_some_and(|found| *turn == 0 || attempt.run.stderr.contains(&found.name))
    };
    // A program may write a log beside its answer, or use its files only on its author's machine.
    let output = output.filter(|_| {
        supplied
            .as_ref()
            .is_some_and(|supplied| supplied.run.fetched.is_some())
            && attempt.run.stdout.is_empty()
    });
    let Some(first) = input.or(output).filter(|_| is_the_cause) else {
        let missing = given
            .output_file
            .as_ref()
            .filter(|_| attempt.verdict == Verdict::WrongAnswer && attempt.run.fetched.is_none());
        return Ok(missing.map(|name| {
            (
                None,
                format!(
                    "It did not write the file {}, where this problem wants the answer.",
                    name.display()
                ),
            )
        }));
    };

    let (mut sentences, mut flags) = (Vec::new(), Vec::new());
    // Where the answer goes to a file, the input that already comes from one is half of the story.
    let streams = [
        (
            input.or(built.file_input.as_ref().filter(|_| output.is_some())),
            "reads from",
            "gives the input on standard input",
            "--input-file",
        ),
        (
            output,
            "writes to",
            "takes the answer from standard output",
            "--output-file",
        ),
    ];
    for (found, does, usual, flag) in streams {
        let Some(Redirect { line, name, code }) = found else {
            continue;
        };
        sentences.push(format!(
            "Line {line} {does} the file {name}, but an online judge {usual}: `{}`.",
            text::start_of(code, 120)
        ));
        flags.extend(
            is_local_name(Path::new(name))
                .then(|| format!("{flag} {}", shlex::try_quote(name).unwrap_or_default())),
        );
    }
    let lines = if sentences.len() == 1 {
        "that line"
    } else {
        "those lines"
    };
    let remedy = if flags.is_empty() {
        "if it is not the input, grant it with --allow-read".to_owned()
    } else {
        format!("pass {}", flags.join(" "))
    };
    Ok(Some((
        Some(first.line),
        format!("{} Remove {lines}, or {remedy}.", sentences.join(" ")),
    )))
}

/// The flag under which both the first failure and the one that is shown would pass.
pub fn leniency(evaluator: &Evaluator, examples: [(&Case, &Attempt); 2]) -> Option<String> {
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
            "Only the letter case differs. If the problem allows that, pass --ignore-case.",
        ),
        (
            Comparison {
                layout: Layout::Lines,
                ..strict
            },
            "Only the blanks at the ends of lines differ. If the problem allows that, pass --compare lines.",
        ),
        (
            Comparison {
                layout: Layout::Tokens,
                ..strict
            },
            "Only the layout differs: the words are right. If the problem allows that, pass --compare tokens.",
        ),
        (
            if has_reals && !strict.is_tolerant() {
                strict.within(Tolerance::default())
            } else {
                strict
            },
            "The numbers differ only in their rounding. If the problem allows that, pass --compare float.",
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
    found.map(|(_, advice)| advice.to_owned())
}

/// On the first failure and on the one that is shown, so that chance is less likely to mislead.
pub fn output(examples: [(&Case, &Attempt); 2]) -> Option<String> {
    let (case, attempt) = examples[1];
    if attempt.verdict != Verdict::WrongAnswer
        || attempt.message.is_some()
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
        return Some(
            "It printed nothing. Is the output flushed, and written to standard output?".to_owned(),
        );
    } else if printed <= wanted
        && (has_words(case.answer().as_bytes())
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
            [_, None] => format!("{extra} The right answer is not in it."),
            // It may be there by chance.
            [None, Some(_)] => extra,
        },
    )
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

pub fn flaky(verdict: Verdict) -> &'static str {
    if verdict == Verdict::TimeLimit {
        "The time-out is flaky: it did not always repeat, so the program is close to the limit."
    } else {
        "The failure is flaky: it did not always repeat, so it was not shrunk. Look for uninitialised memory (try --sanitize), randomness, or a race between threads."
    }
}
