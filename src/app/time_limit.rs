//! Times a package's own submissions, where it states no time limit.

use std::time::Duration;

use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::engine::{self, Cases, Job, KeepGoing, Plan, Quota, Solution};
use crate::language::program::Workbench;
use crate::model::{Case, Verdict};
use crate::problem::Problem;
use crate::problem::layout::{Package, Submission};

const FILE: &str = "slowest";

/// The most that a submission which must be in time takes on a test that it passes.
pub fn slowest(
    package: &Package,
    problem: &Problem,
    bench: &Workbench,
    tests: impl FnOnce() -> Result<Vec<Case>>,
) -> Result<Duration> {
    let is_timed =
        |one: &&Submission| one.bounds_time_limit && one.obstacle_on(&bench.toolchains).is_none();
    let timed: Vec<&Submission> = package.submissions.iter().filter(is_timed).collect();
    let files = (package.files().into_iter()).chain(timed.iter().map(|one| &*one.path));
    let key = Key::new("slowest submission").with_os(&package.root.real);
    let (key, cache) = (files.fold(key, Key::with_stamp), bench.toolchains.cache());
    let kept = cache.get(&key).and_then(|entry| {
        let micros = std::fs::read_to_string(entry.path().join(FILE)).ok()?;
        micros.parse().ok().map(Duration::from_micros)
    });
    if let Some(slowest) = kept {
        return Ok(slowest);
    }

    let job = Job {
        problem: &Problem {
            limits: problem.limits.while_timing(),
            ..problem.clone()
        },
        plan: &Plan {
            keep_going: KeepGoing::UntilTimeOut,
            ..Plan::of(Cases::new(problem, tests()?, 0, Quota::NONE))
        },
        bench,
        observe: &|_| {},
    };
    let mut times = Vec::new();
    for submission in timed {
        let cases = engine::judge(job, Solution::at(&submission.path))?
            .result
            .cases;
        let passed = cases.iter().filter(|it| it.verdict == Verdict::Accepted);
        times.extend(passed.map(|case| Duration::from_secs_f64(case.time_ms / 1000.0)));
    }
    let slowest = times.into_iter().max().ok_or_else(|| {
        let cause = "it gives no time limit, and none can be derived, since no accepted submission passes a test here. Pass --time-limit";
        Error::in_file(&package.root.path, cause)
    })?;
    let micros = slowest.as_micros().to_string();
    cache.get_or_make(&key, |folder| std::fs::write(folder.join(FILE), micros))?;
    Ok(slowest)
}
