//! All that the search asks of the engine: builds of other texts, single runs and whole runs.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::switch::SWITCH_FILE;
use crate::base::budget::fix::{EVIDENCE_CASES, HELD_OUT};

use crate::base::error::Result;
use crate::base::meter::Deadline;
use crate::engine::{
    self, AfterFailure, Attempt, Cases, Checks, Cutoffs, Failed, Job, KeepGoing, Plan, Quota,
    Runner, Solution, Variation,
};
use crate::explain::explain;
use crate::language::program::{Manner, Process};
use crate::language::{BuildKind, Checking, CompileFailure, Syntax};
use crate::model::{CandidateResult, Case, Exposure, FindingKind, Verdict};
use crate::problem::limits::LimitRules;

/// Of the run's cases, the evidence takes so many in a row and then every few.
const IN_A_ROW: u64 = 150;
const STRIDE: u64 = 5;

/// The cases that are wanted as evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CaseSizes {
    Modest,
    Any,
}

pub enum WholeRun {
    /// So many inputs.
    Passed(u64),
    Failed(Box<Failed>),
    /// It does not compile, or it passes with undefined behaviour that it may not have.
    Refused,
}

/// A build of another text than the file's.
pub struct Mutant<'a>(Runner<'a>);

impl Mutant<'_> {
    /// Warm where it can be, and not confirmed.
    pub fn run(&self, case: &Case, switch: Option<&str>) -> Result<Attempt> {
        let file = switch.map(|switch| (Path::new(SWITCH_FILE), switch.as_bytes()));
        let variation = Variation {
            files: file.as_slice(),
            ..Variation::terse()
        };
        (self.0).run(case, Manner::experiment(Process::Warm), variation)
    }
}

#[derive(Clone)]
pub struct Runs<'a> {
    pub job: Job<'a>,
    pub solution: Solution,
    pub syntax: Syntax,
    /// The text of the file.
    pub original: &'a str,
    pub exposure: Exposure,
    pub deadline: Deadline,
}

impl<'a> Runs<'a> {
    pub fn new(
        job: Job<'a>,
        path: &Path,
        original: &'a str,
        exposure: Exposure,
        deadline: Deadline,
    ) -> Self {
        Self {
            job: Job {
                observe: &|_| {},
                ..job
            },
            solution: Solution::at(path),
            syntax: Syntax::of(path),
            original,
            exposure,
            deadline,
        }
    }

    pub fn until(&self, deadline: Deadline) -> Self {
        Self {
            deadline,
            ..self.clone()
        }
    }

    /// For a step that gets this share of what is left.
    pub fn share(&self, share: f64) -> Self {
        self.until(self.deadline.share(share))
    }

    pub fn is_over(&self) -> bool {
        self.deadline.has_passed()
    }

    /// Does the work for each item, on all free cores. None for those that came after the deadline.
    pub fn each<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<Option<U>>> {
        let in_time = |item| (!self.is_over()).then(|| work(item)).transpose();
        self.job.bench.cores.map(items, in_time)
    }

    /// How many different inputs have answers, if no more can be made.
    pub fn only_stored_cases(&self) -> Option<usize> {
        let (problem, stored) = (self.job.problem, self.job.plan.cases.stored());
        let answered = stored.iter().filter(|case| case.expected.is_some());
        let count = || HashSet::<_>::from_iter(answered.map(|case| &case.input)).len();
        (problem.generator.is_none() || !problem.judges_new_inputs()).then(count)
    }

    /// A spread of the run's cases. None after the last. Where no more can be made, some are kept out
    /// of the search, for a whole run to test an edit on.
    pub fn case(&self, place: usize, sizes: CaseSizes) -> Result<Option<Arc<Case>>> {
        let (cases, place) = (&self.job.plan.cases, place as u64);
        let mut index = place + place.saturating_sub(IN_A_ROW) * (STRIDE - 1);
        if self.only_stored_cases().is_some() {
            index = place + place / (HELD_OUT - 1);
        }
        let large = cases.large();
        if sizes == CaseSizes::Modest && index >= large.start {
            index += large.end - large.start;
        }
        let exists = place < EVIDENCE_CASES
            && (cases.is_stored(index) || self.only_stored_cases().is_none());
        exists.then(|| cases.get(index)).transpose()
    }

    pub fn build(
        &self,
        text: &str,
        limits: &LimitRules,
    ) -> Result<Result<Mutant<'a>, CompileFailure>> {
        Ok(Runner::exposing(
            self.job,
            self.solution.with_text(text),
            &self.exposure,
            limits,
        )?
        .map(Mutant))
    }

    /// Judges the text by the user's own plan, with all the cases and checks of the same command.
    /// The `known` cases come first, and the first of them is the smallest failure.
    pub fn whole_run(&self, text: &str, known: &[Arc<Case>]) -> Result<WholeRun> {
        let own = self.job.plan;
        // A whole run with a finding on every case is slow, and would be of no use.
        let build = || drop(Runner::as_planned(self.job, self.solution.with_text(text)));
        let on_the_failure = || match (own.checks, self.syntax.checking()) {
            (Checks::Off, _) | (_, Checking::Overflow | Checking::Nothing) => Ok(Vec::new()),
            _ => self.findings(text, &known[..known.len().min(1)]),
        };
        if !self
            .job
            .bench
            .cores
            .beside(build, on_the_failure)?
            .is_empty()
        {
            return Ok(WholeRun::Refused);
        }
        let plan = Plan {
            first: known.to_vec(),
            cases: own
                .cases
                .clone()
                .for_many_candidates()
                .with_the_large_last(),
            search: true,
            keep_going: KeepGoing::Never,
            after_failure: AfterFailure::Stop,
            cutoffs: Cutoffs::default(),
            save: None,
            ..own.clone()
        };
        let judgement = engine::judge(
            Job {
                plan: &plan,
                ..self.job
            },
            self.solution.with_text(text),
        )?;
        let result = judgement.result;
        Ok(match judgement.failure {
            Some((_, found)) => WholeRun::Failed(Box::new(found.original)),
            None if result.verdict == Verdict::Accepted
                && self.is_clean(text, &result, known)? =>
            {
                WholeRun::Passed(result.cases_run + result.cases_searched)
            }
            None => WholeRun::Refused,
        })
    }

    /// A fix may keep a harmless finding of the original's, unless it is on the failing input.
    fn is_clean(&self, text: &str, result: &CandidateResult, known: &[Arc<Case>]) -> Result<bool> {
        if result.findings.is_empty() || self.job.plan.checks == Checks::Off {
            return Ok(true);
        }
        let cases = &self.job.plan.cases;
        let large = cases
            .large()
            .take(3)
            .filter(|&index| cases.in_all().is_none_or(|all| index < all));
        let others = [
            known.to_vec(),
            cases.first(8)?,
            large.map(|index| cases.get(index)).collect::<Result<_>>()?,
        ]
        .concat();

        Ok(self
            .findings(text, &known[..known.len().min(1)])?
            .is_empty()
            && {
                let original = self.findings(self.original, &others)?;
                result
                    .findings
                    .iter()
                    .all(|finding| original.contains(&finding.kind))
            })
    }

    /// What the checked build of a text reports on these cases.
    fn findings(&self, text: &str, cases: &[Arc<Case>]) -> Result<Vec<FindingKind>> {
        let Ok(checked) = Runner::build(
            self.job,
            self.solution.with_text(text),
            BuildKind::Checked,
            self.job.problem.limits.clone(),
        )?
        else {
            return Ok(Vec::new());
        };
        let attempts = self.job.bench.cores.map(cases, |case| {
            checked.run(
                case,
                Manner::experiment(Process::Fresh),
                Variation::default(),
            )
        })?;
        Ok(attempts
            .iter()
            .flat_map(|it| &it.sightings)
            .map(|it| FindingKind::of(&it.misstep))
            .collect())
    }

    /// Shrinks and explains the failure of a text on a case.
    pub fn investigate(&self, text: &str, case: &Case) -> Result<CandidateResult> {
        let own = self.job.plan;
        let plan = Plan {
            cases: Cases::new(
                self.job.problem,
                vec![case.clone()],
                own.cases.seed,
                Quota::NONE,
            ),
            replay: None,
            search: false,
            hack: false,
            cutoffs: Cutoffs {
                cases: None,
                ..own.cutoffs
            },
            keep_going: KeepGoing::Never,
            ..own.clone()
        };
        let job = Job {
            plan: &plan,
            ..self.job
        };
        explain(engine::judge(job, self.solution.with_text(text))?)
    }
}
