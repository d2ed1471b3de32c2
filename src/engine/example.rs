//! A case and an attempt, cut to the size of a report.

use super::attempt::Attempt;
use crate::base::text;
use crate::base::units::counted;
use crate::exec::{Side, Transcript};
use crate::model::{Case, Example, Speaker, Utterance};
use crate::problem::Problem;

/// Of each text in a report. The saved files are whole.
const TEXT_KEPT: usize = 16 * 1024;
const STDERR_KEPT: usize = 4 * 1024;

pub fn of(problem: &Problem, case: &Case, attempt: &Attempt) -> Example {
    let output = String::from_utf8_lossy(&attempt.run.stdout);
    let [(expected, expected_cut), (actual, actual_cut)] =
        round_first_difference(case.answer(), &output);
    Example {
        input: text::start_of(&case.input, TEXT_KEPT).to_owned(),
        truncated: [&case.input, case.answer(), &output]
            .iter()
            .any(|text| text.len() > TEXT_KEPT),
        expected,
        actual,
        stderr: essence_of(&attempt.run.stderr),
        path: None,
        size: problem.shrinker.size(&case.input),
        unanswered: case.expected.is_none(),
        lines_cut: [expected_cut, actual_cut],
        conversation: attempt
            .transcript
            .as_ref()
            .map(conversation)
            .unwrap_or_default(),
    }
}

fn conversation(transcript: &Transcript) -> Vec<Utterance> {
    let gap = (transcript.omitted > 0).then(|| Utterance {
        by: None,
        text: format!("… {}", counted(transcript.omitted, "earlier line")),
    });
    let said = transcript.lines.iter().map(|(side, text)| Utterance {
        by: Some(if *side == Side::Candidate {
            Speaker::Candidate
        } else {
            Speaker::Interactor
        }),
        text: text.clone(),
    });
    gap.into_iter().chain(said).collect()
}

/// Long outputs often agree for pages, so what is kept starts shortly before they differ. With
/// each comes what to add to its line numbers.
fn round_first_difference(expected: &str, actual: &str) -> [(String, usize); 2] {
    let pairs = expected
        .split_ascii_whitespace()
        .zip(actual.split_ascii_whitespace());
    let same = pairs
        .take_while(|(expected, actual)| expected == actual)
        .count();
    let offset = |output: &str, token: usize| {
        let token = output.split_ascii_whitespace().nth(token);
        token.map_or(output.len(), |token| {
            token.as_ptr().addr() - output.as_ptr().addr()
        })
    };
    let is_far_in =
        expected.len().max(actual.len()) > TEXT_KEPT && offset(expected, same) > TEXT_KEPT / 2;
    [expected, actual].map(|output| {
        let start = if is_far_in {
            offset(output, same.saturating_sub(8))
        } else {
            0
        };
        let mark = if is_far_in { "… " } else { "" };
        (
            format!("{mark}{}", text::start_of(&output[start..], TEXT_KEPT)),
            output[..start].matches('\n').count(),
        )
    })
}

/// The end of standard error, less the pages that follow a sanitizer's finding.
fn essence_of(stderr: &str) -> String {
    let end = stderr.find("\nShadow bytes around").unwrap_or(stderr.len());
    text::end_of(&stderr[..end], STDERR_KEPT).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_deep_in_a_long_output_is_kept() {
        let same = "7\n".repeat(50_000);
        let [(expected, _), (actual, cut)] = round_first_difference(
            &format!("{same}right\n{same}"),
            &format!("{same}wrong\n{same}"),
        );
        assert!(
            expected.contains("right") && actual.contains("wrong") && actual.len() < 2 * TEXT_KEPT
        );
        assert_eq!(
            actual.lines().position(|line| line == "wrong"),
            Some(50_000 - cut)
        );
    }
}
