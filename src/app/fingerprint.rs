//! Digests by which `judge merge` tells whether shards belong to one run.

use std::ops::Range;
use std::path::PathBuf;

use super::settings::{Options, Provider, Settings};
use crate::base::cache::Key;
use crate::base::error::Result;
use crate::engine::Plan;

/// So many of the first generated inputs are compared, and so many of the last.
const INPUTS_COMPARED: u64 = 8;

/// The same on every machine that judges the same files in the same way. It holds contents and no
/// paths, since each machine has its own. Each problem comes with its id in the library.
pub fn of_run<'a>(
    problems: impl Iterator<Item = (Option<&'a str>, Option<&'a Settings>)>,
    files: Vec<PathBuf>,
) -> String {
    let key = problems.fold(Key::new("plan"), |key, (id, settings)| {
        key.with(format!("{:?}", (id, settings.map(describe))))
    });
    let contents = files
        .into_iter()
        .map(|file| std::fs::read(file).unwrap_or_default());
    contents.fold(key, Key::with).hex()
}

fn describe(settings: &Settings) -> String {
    let (config, problem) = (&settings.config, &settings.config.problem);
    let Options {
        no_stored_cases,
        no_shrink,
        keep_going,
        hack,
        vote,
        ..
    } = settings.options;
    let all = (
        (settings.limits(), config.compile_time_limit),
        (
            settings.problem_folder(),
            &settings.scoring,
            &problem.streams,
        ),
        (problem.comparison, problem.compare, problem.tolerance),
        (problem.protocol, problem.ignore_case, settings.site(), vote),
        (
            no_stored_cases,
            no_shrink,
            settings.checks(),
            keep_going,
            hack,
        ),
        (settings.quota(), settings.options.local),
    );
    format!("{} {all:?}", env!("CARGO_PKG_VERSION"))
}

/// Adds the first and the last few generated inputs of a problem to the digests `so_far`. Each
/// shard makes these same ones.
pub fn add_inputs(
    so_far: &mut Option<[String; 2]>,
    settings: &Settings,
    plan: &Plan,
) -> Result<()> {
    let count = plan.cases.quota.count.unwrap_or(INPUTS_COMPARED);
    if count == 0 || settings.provider == Provider::BuiltIn {
        return Ok(());
    }
    let stored = plan.cases.stored().len() as u64;
    let digest = |before: &str, mut indices: Range<u64>| {
        let add = |key: Key, index| Ok(key.with(&plan.cases.get(stored + index)?.input));
        let key: Result<Key> = indices.try_fold(Key::new("inputs").with(before), add);
        key.map(|key| key.hex())
    };
    let [first, last] = so_far.clone().unwrap_or_default();
    *so_far = Some([
        digest(&first, 0..count.min(INPUTS_COMPARED))?,
        digest(&last, count.saturating_sub(INPUTS_COMPARED)..count)?,
    ]);
    Ok(())
}
