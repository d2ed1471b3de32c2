//! Pairs of edits that mend nothing alone. Each half of such a fix mostly leaves the passing cases as
//! they are, which few edits do.

use super::edits::{self, Edit};
use super::evidence::Witnesses;
use super::runs::Runs;
use super::screen::Queue;
use super::switch::Switchboard;
use crate::base::budget::fix::{HARMLESS_HALVES, HARMLESS_PAIRS, HARMLESS_PASSES};
use crate::base::error::Result;

/// `halves` has the likeliest first, and so has the result.
pub fn pairs(
    runs: &Runs<'_>,
    switchboard: &Switchboard<'_>,
    evidence: &Witnesses<'_>,
    halves: &[Edit],
) -> Result<Vec<Edit>> {
    if evidence.passing.is_empty() {
        return Ok(Vec::new());
    }
    let mut queue = Queue::new(runs, switchboard, Vec::new(), evidence);
    queue.put_first(halves.iter().take(HARMLESS_HALVES).cloned().collect());
    let mut harmless = Vec::new();
    while queue.is_retrying()
        && let Some(programs) = queue.build_next(evidence)?
    {
        for built in programs {
            let if_harmless = |&edit: &usize| {
                let spread = evidence.passing.len().div_ceil(HARMLESS_PASSES);
                let passes =
                    built.passes(edit, evidence.passing.iter().step_by(spread), evidence)?;
                Ok(passes.then(|| built.edits[edit].clone()))
            };
            let kept = runs.each(&Vec::from_iter(0..built.edits.len()), if_harmless)?;
            harmless.extend(kept.into_iter().flatten().flatten());
        }
    }
    let mut pairs = edits::pairs_among(&Vec::from_iter(&harmless), |_, _| true);
    pairs.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    pairs.truncate(HARMLESS_PAIRS);
    Ok(pairs)
}
