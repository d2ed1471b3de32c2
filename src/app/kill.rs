//! A small set of tests that rejects every wrong program of a lot.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Plan, Session};
use crate::base::error::{Error, Result};
use crate::model::{Case, Verdict};
use crate::problem::store::Store;

#[derive(Default)]
pub struct Kills {
    /// Each with all the programs that it rejects.
    pub tests: Vec<(Case, Vec<PathBuf>)>,
    /// The programs that none rejects, and why.
    pub spared: Vec<(PathBuf, &'static str)>,
    pub notes: Vec<String>,
}

impl Plan {
    /// Finds and shrinks a failure of each candidate, and keeps few enough to cover them all.
    pub fn kills(&self) -> Result<Kills> {
        let rivals = &self.found.candidates;
        let paths: Vec<&Path> = rivals.iter().map(|one| one.path.as_path()).collect();
        let session = Session::open(&self.settings)?;
        let (cases, _) = self.cases(&session)?;
        let report = session.judge(&paths, rivals, cases.clone(), |judge| {
            (judge.mutates_stored_cases, judge.keep_going) = (true, false);
            judge.bench.store = Store::nowhere();
        })?;
        crate::base::interrupt::check()?;

        let mut pool: Vec<(Case, BTreeSet<usize>)> = Vec::new();
        for result in &report.results {
            if result.verdict == Verdict::Error {
                let cause = result.message.as_deref().unwrap_or_default();
                return Err(Error::Judge(format!("{}: {cause}", result.candidate)));
            }
            for case in result.failure.iter().flat_map(|failure| &failure.whole) {
                if pool.iter().all(|(known, _)| known.input != case.input) {
                    pool.push((case.clone(), BTreeSet::new()));
                }
            }
        }
        let judge = session.engine(rivals, cases, &|_| {});
        let mut kills = Kills::default();
        for (place, (path, result)) in paths.iter().zip(&report.results).enumerate() {
            let judge = judge.for_candidate(path);
            let mut why = "it does not compile";
            if let Ok(candidate) = judge.build(path)? {
                why = match result.failure {
                    Some(_) => "its failure did not repeat",
                    None => "no input was found on which it fails",
                };
                for (case, victims) in &mut pool {
                    victims.extend((!candidate.fresh(case, || true)?.passed()).then_some(place));
                }
            }
            if pool.iter().all(|(_, victims)| !victims.contains(&place)) {
                kills.spared.push((path.to_path_buf(), why));
            }
        }
        for (case, victims) in cover(&pool) {
            let victims = victims.iter().map(|&place| paths[place].to_owned());
            kills.tests.push((case.clone(), victims.collect()));
        }
        kills.notes = report.notes;
        Ok(kills)
    }
}

/// Greedily: the test that rejects most of those left, and of such tests the shortest.
fn cover(pool: &[(Case, BTreeSet<usize>)]) -> Vec<&(Case, BTreeSet<usize>)> {
    let mut left: BTreeSet<usize> = pool
        .iter()
        .flat_map(|(_, victims)| victims)
        .copied()
        .collect();
    let mut chosen = Vec::new();
    while !left.is_empty() {
        let best = pool.iter().min_by_key(|(case, victims)| {
            (
                Reverse(victims.intersection(&left).count()),
                case.input.len(),
            )
        });
        let Some(best) = best else { break };
        left = &left - &best.1;
        chosen.push(best);
    }
    chosen
}
