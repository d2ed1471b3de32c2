//! Lets a problem that knows its usual mistakes name this one.

use crate::base::budget::failure::{DIAGNOSIS_RUNS, PASSES_CONSIDERED};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::engine::{Counterexample, LONGEST_REMEMBERED, Runner};
use crate::input::shrink::Observation;
use crate::model::{Diagnosis, Event, Verdict};
use crate::problem::Evidence;

pub fn diagnose(runner: &Runner<'_>, found: &mut Counterexample) -> Result<Option<Diagnosis>> {
    let job = runner.job;
    let (Some(explainer), Some(mut experiments)) =
        (&job.problem.explainer, found.experiments.take())
    else {
        return Ok(None);
    };
    (job.observe)(Event::Diagnosing);
    // Every case before the failure passed: in this shard, or in another if this failure is the
    // one that a merge keeps. So shards reason from the same evidence as a whole run.
    let (mut runs, end) = (Vec::new(), found.original.index);
    for index in end.saturating_sub(PASSES_CONSIDERED)..end {
        let case = job.plan.cases.get(index)?;
        let passed = Observation {
            verdict: Verdict::Accepted,
            output: case.answer().to_owned(),
            same_failure: false,
        };
        runs.extend((case.input.len() <= LONGEST_REMEMBERED).then(|| (case.input.clone(), passed)));
    }
    runs.append(&mut experiments.history);
    let evidence = Evidence {
        minimal: &found.smallest().case.input,
        runs: &runs,
    };
    let (diagnosis, runs) = experiments.spend(runner, DIAGNOSIS_RUNS, |probe| {
        interrupt::until(job.plan.cutoffs.shrinking, || {
            explainer.diagnose(&evidence, probe)
        })
        .map(Option::flatten)
    });
    interrupt::check()?;
    Ok(diagnosis?.map(|diagnosis| Diagnosis { runs, ..diagnosis }))
}
