//! Finds the print statements that are no part of the answer.

use super::edits::{self, Edit};
use super::evidence::{Witness, Witnesses};
use super::runs::Runs;
use super::screen::Queue;
use super::switch::Switchboard;
use crate::base::error::Result;
use crate::model::Verdict;

/// Of the failing cases, and of the passing ones.
const MOST_SAMPLES: usize = 20;
/// A missing `return` prints a second answer, which is no debug output.
const FEW_WORDS: usize = 2;

fn surplus(witness: &Witness) -> usize {
    match witness.verdict {
        Verdict::OutputLimit => usize::MAX,
        // A checker may need no answer.
        _ if witness.case.answer().is_empty() => 0,
        _ => witness
            .words
            .len()
            .saturating_sub(witness.answer_words().count()),
    }
}

pub fn is_possible(evidence: &Witnesses<'_>) -> bool {
    let is_everywhere =
        evidence.passing.is_empty() && evidence.failing.iter().all(|witness| surplus(witness) > 0);
    surplus(&evidence.failing[0]) > 0
        && (is_everywhere
            || evidence
                .failing
                .iter()
                .any(|witness| surplus(witness) > FEW_WORDS))
}

/// The edit that leaves outputs as long as their answers, and most of them right.
pub fn find(runs: &Runs<'_>, text: &str, evidence: &Witnesses<'_>) -> Result<Option<Edit>> {
    let Some((code, grammar)) = runs.syntax.parse(text) else {
        return Ok(None);
    };
    let is_run = |offset| evidence.witnesses().any(|it| evidence.runs(it, offset));
    let edits = edits::drop_prints(&code, &evidence.clues(), &is_run);
    let witnesses = evidence
        .failing
        .iter()
        .take(MOST_SAMPLES)
        .chain(evidence.passing.iter().take(MOST_SAMPLES));
    let witnesses: Vec<&Witness> = witnesses
        .filter(|witness| witness.case.expected.is_some())
        .collect();
    let switchboard = Switchboard::new(&code, runs.syntax, grammar);
    let mut queue = Queue::new(runs, &switchboard, edits, evidence);
    let mut best: Option<(usize, Edit)> = None;
    while !runs.is_over()
        && let Some(programs) = queue.build_next(evidence)?
    {
        for built in programs {
            let score = |&edit: &usize| {
                let (mut passed, mut misshapen) = (0, 0);
                for (place, witness) in witnesses.iter().enumerate() {
                    let attempt = built.run(edit, witness, evidence)?;
                    let words = String::from_utf8_lossy(&attempt.run.stdout)
                        .split_whitespace()
                        .count();
                    passed += usize::from(attempt.passed());
                    // The bug behind the text may give an answer of another length now and then.
                    misshapen += usize::from(
                        !attempt.passed()
                            && attempt.verdict != Verdict::RuntimeError
                            && words != witness.answer_words().count(),
                    );
                    if 5 * misshapen > place
                        || witness.verdict == Verdict::Accepted && !attempt.passed()
                    {
                        return Ok(None);
                    }
                }
                Ok(Some(passed))
            };
            let scores = runs.each(&(0..built.edits.len()).collect::<Vec<_>>(), score)?;
            for (edit, passed) in built
                .edits
                .iter()
                .zip(scores)
                .filter_map(|(edit, score)| Some((edit, score??)))
            {
                if best
                    .as_ref()
                    .is_none_or(|(most, other)| (passed, edit.weight) > (*most, other.weight))
                {
                    best = Some((passed, edit.clone()));
                }
            }
        }
    }
    Ok(best.map(|(_, edit)| edit))
}
