//! Times a package's own submissions: to derive a time limit, and to see that it keeps its margins.

use std::time::Duration;

use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::engine::{self, Cases, Job, KeepGoing, Plan, Quota, Solution};
use crate::language::program::Workbench;
use crate::model::note::ProblemNote;
use crate::model::{CandidateResult, Case, Verdict};
use crate::problem::Problem;
use crate::problem::layout::{Package, Submission};
use crate::problem::limits::{Derivation, LimitRules};

const FILE: &str = "slowest";

/// The most that a submission which must be in time takes on a test that it finishes.
pub fn slowest(
    package: &Package,
    problem: &Problem,
    bench: &Workbench,
    tests: impl FnOnce() -> Result<Vec<Case>>,
) -> Result<Duration> {
    let is_timed = |one: &&Submission| {
        package
            .tests
            .iter()
            .any(|test| one.must_be_in_time_on(&test.name))
            && one.obstacle_on(&bench.toolchains).is_none()
    };
    let timed: Vec<&Submission> = package.submissions.iter().filter(is_timed).collect();
    let files = (package.files().into_iter()).chain(timed.iter().map(|one| &*one.path));
    let key = Key::new("slowest submission")
        .with_os(&package.root.real)
        .with(format!("{timed:?}"));
    let (key, cache) = (files.fold(key, Key::with_stamp), bench.toolchains.cache());
    let kept = cache.get(&key).and_then(|entry| {
        let micros = std::fs::read_to_string(entry.path().join(FILE)).ok()?;
        micros.parse().ok().map(Duration::from_micros)
    });
    if let Some(slowest) = kept {
        return Ok(slowest);
    }

    let (tests, mut times) = (tests()?, Vec::new());
    for submission in timed {
        let own = tests
            .iter()
            .filter(|it| submission.must_be_in_time_on(&it.name));
        let limits = problem.limits.while_timing();
        times.extend(time_of(
            submission,
            &judge_under(limits, problem, bench, submission, own)?,
        ));
    }
    let slowest = times.into_iter().max().ok_or_else(|| {
        let cause = "it gives no time limit, and none can be derived, since no accepted submission passes a test here. Pass --time-limit";
        Error::in_file(&package.root.path, cause)
    })?;
    let micros = slowest.as_micros().to_string();
    cache.get_or_make(&key, |folder| std::fs::write(folder.join(FILE), micros))?;
    Ok(slowest)
}

/// Says if a submission's `result` on the `tests` is nearer to the time limit than `rule` allows.
pub fn margin_not_kept(
    rule: Derivation,
    problem: &Problem,
    bench: &Workbench,
    tests: &[Case],
    (submission, result): (&Submission, &CandidateResult),
) -> Result<Option<ProblemNote>> {
    let (limit, margin) = (problem.limits.time, rule.multiplier);
    let is_near = |time: &Duration| time.as_secs_f64() * margin > limit.as_secs_f64();
    if let Some(time) = time_of(submission, result).filter(is_near) {
        return Ok(Some(ProblemNote::NearTimeLimit {
            time,
            margin,
            limit,
        }));
    }
    let timed_out = |test: &&Case| {
        let mut cases = result.cases.iter();
        submission.may_be_too_slow_on(&test.name)
            && cases.any(|it| it.name == test.name && it.verdict == Verdict::TimeLimit)
    };
    let mut slow = tests.iter().filter(timed_out).peekable();
    if slow.peek().is_none() {
        return Ok(None);
    }
    let (limits, margin) = (problem.limits.with_safety_margin(rule), rule.safety_margin);
    let cases = judge_under(limits, problem, bench, submission, slow)?.cases;
    let is_in_time = cases.iter().all(|case| case.verdict != Verdict::TimeLimit);
    Ok(is_in_time.then_some(ProblemNote::BarelyTooSlow { margin, limit }))
}

/// The most that it took on a case on which it must be in time, and was.
fn time_of(submission: &Submission, result: &CandidateResult) -> Option<Duration> {
    let cases = result.cases.iter().filter(|case| {
        case.verdict != Verdict::TimeLimit && submission.must_be_in_time_on(&case.name)
    });
    cases
        .map(|case| Duration::from_secs_f64(case.time_ms / 1000.0))
        .max()
}

/// Runs the tests up to the first time-out.
fn judge_under<'a>(
    limits: LimitRules,
    problem: &Problem,
    bench: &Workbench,
    submission: &Submission,
    tests: impl Iterator<Item = &'a Case>,
) -> Result<CandidateResult> {
    let job = Job {
        problem: &Problem {
            limits,
            ..problem.clone()
        },
        plan: &Plan {
            keep_going: KeepGoing::UntilTimeOut,
            ..Plan::of(Cases::new(
                problem,
                tests.cloned().collect(),
                0,
                Quota::NONE,
            ))
        },
        bench,
        observe: &|_| {},
    };
    Ok(engine::judge(job, Solution::at(&submission.path))?.result)
}
