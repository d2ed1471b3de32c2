//! A small set of tests that rejects every wrong program of a lot.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::roster::Roster;
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::engine::{AfterFailure, KeepGoing, Plan};
use crate::model::note::Note;
use crate::model::{CandidateResult, Case, Verdict};

#[derive(Default)]
pub struct Kills {
    /// Each with all the programs that it rejects.
    pub tests: Vec<(Case, Vec<PathBuf>)>,
    /// What the search made of each program that no test rejects.
    pub spared: Vec<CandidateResult>,
    pub notes: Vec<Note>,
}

/// Finds and shrinks a failure of each candidate, and keeps few enough to cover them all.
pub fn kills(roster: &Roster) -> Result<Kills> {
    let rivals = &roster.found.candidates;
    let paths: Vec<&Path> = rivals.iter().map(|one| one.path.as_path()).collect();
    let session = Session::open_for(&roster.settings, None, rivals)?;
    let judge = |plan| {
        let report = session.judge(
            &paths,
            &Plan {
                replay: None,
                save: None,
                ..plan
            },
        )?;
        interrupt::check()?;
        match report
            .results
            .iter()
            .find(|it| it.verdict == Verdict::Error)
        {
            Some(CandidateResult {
                candidate,
                message: Some(cause),
                ..
            }) => Err(Error::Judge(format!("{candidate}: {cause}"))),
            _ => Ok(report),
        }
    };
    let searched = judge(Plan {
        search: true,
        keep_going: KeepGoing::Never,
        ..session.plan()?.0
    })?;
    let mut pool: Vec<(Case, BTreeSet<usize>)> = Vec::new();
    let failures = searched.results.iter().filter_map(|it| it.failure.as_ref());
    for case in failures.flat_map(|failure| &failure.whole) {
        if pool.iter().all(|(known, _)| known.input != case.input) {
            pool.push((Case::clone(case), BTreeSet::new()));
        }
    }

    let crossed = judge(Plan {
        keep_going: KeepGoing::Always,
        after_failure: AfterFailure::Stop,
        ..session.plan_for(pool.iter().map(|(case, _)| case.clone()).collect())
    })?;
    let mut kills = Kills {
        notes: searched.notes,
        ..Kills::default()
    };
    for (place, (first, second)) in searched
        .results
        .into_iter()
        .zip(&crossed.results)
        .enumerate()
    {
        for case in second
            .cases
            .iter()
            .filter(|it| it.verdict != Verdict::Accepted)
        {
            pool[case.index as usize].1.insert(place);
        }
        kills
            .spared
            .extend(second.failure.is_none().then_some(first));
    }
    for (case, victims) in cover(&pool) {
        let victims = victims.iter().map(|&place| paths[place].to_owned());
        kills.tests.push((case.clone(), victims.collect()));
    }
    Ok(kills)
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
