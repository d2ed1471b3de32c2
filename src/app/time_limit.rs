//! The time limit of a package that gives none, from the times of its own submissions.

use std::time::Duration;

use super::Session;
use crate::base::cache::Key;
use crate::base::error::{Error, Result};
use crate::base::units::show_duration;
use crate::engine::{Cases, Quota};
use crate::model::Verdict;
use crate::problem::layout::{Derivation, Package, Submission};

/// What a submission may take while it is being timed.
const WHILE_TIMING: Duration = Duration::from_secs(30);
const FILE: &str = "slowest";

impl Session<'_> {
    /// The limit, and a sentence on where it came from.
    pub(super) fn derive_time_limit(
        &self,
        package: &Package,
        rule: Derivation,
    ) -> Result<(Duration, String)> {
        let timed = package
            .submissions
            .iter()
            .filter(|one| one.bounds_time_limit);
        let timed: Vec<&Submission> = timed
            .filter(|one| self.obstacle_to(one).is_none())
            .collect();
        let files = (package.files().into_iter()).chain(timed.iter().map(|one| &*one.path));
        let key = Key::new("slowest submission").with_os(&package.root.real);
        let key = files.fold(key, Key::with_stamp);
        let cache = self.bench.toolchains.cache();
        let kept = cache.get(&key).and_then(|entry| {
            let micros = std::fs::read_to_string(entry.path().join(FILE)).ok()?;
            micros.parse().ok().map(Duration::from_micros)
        });
        let slowest = match kept {
            Some(slowest) => slowest,
            None => self.slowest_of(&timed)?.ok_or_else(|| {
                let cause = "it gives no time limit, and none can be derived, since no accepted submission passes a test here. Pass --time-limit";
                Error::in_file(&package.root.path, cause)
            })?,
        };
        let micros = slowest.as_micros().to_string();
        cache.get_or_make(&key, |folder| std::fs::write(folder.join(FILE), micros))?;

        let steps =
            (slowest.as_secs_f64() * rule.multiplier / rule.resolution.as_secs_f64()).ceil();
        let seconds = rule.resolution.as_secs_f64() * steps.max(1.0);
        let limit = Duration::from_secs_f64(seconds.min(Package::LONGEST_TIME_LIMIT.as_secs_f64()));
        let note = format!(
            "The package gives no time limit, so it is {}: {} times what its slowest submission that must be in time takes here, rounded up.",
            show_duration(limit),
            rule.multiplier
        );
        Ok((limit, note))
    }

    fn slowest_of(&self, submissions: &[&Submission]) -> Result<Option<Duration>> {
        let cases = Cases::new(&self.problem, self.stored_cases()?.0, 0, Quota::NONE);
        let mut judge = self.engine(&[], cases, &|_| {});
        (judge.bench.options.limits.cpu, judge.bench.options.sanitize) = (WHILE_TIMING, false);
        let mut slowest = None;
        for submission in submissions {
            let Ok(candidate) = judge.build(&submission.path)? else {
                continue;
            };
            for case in judge.cases.handcrafted() {
                let attempt = candidate.fresh(case, || false)?;
                match attempt.verdict {
                    Verdict::Accepted => slowest = slowest.max(Some(attempt.run.time)),
                    Verdict::TimeLimit => break,
                    _ => {}
                }
            }
        }
        Ok(slowest)
    }
}
