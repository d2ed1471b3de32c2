//! Splits a run among machines, and joins their reports into the report of the whole.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::model::Verdict;
use crate::model::note::RunNote;
use crate::model::{Bound, CandidateResult, CaseResult, Report, ShardStamp};

const MOST_SHARDS: u64 = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

/// Every `step`th case, from `first`: a shard's part of them.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    pub first: u64,
    pub step: u64,
}

impl Share {
    pub const ALL: Self = Self { first: 0, step: 1 };
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) && count <= MOST_SHARDS => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "a shard is I/N, with I from 1 to N and N at most {MOST_SHARDS}, such as 2/3"
            )),
        }
    }
}

impl Shard {
    /// With enough candidates each shard takes some, and nothing is compiled twice. With fewer,
    /// each takes some of every candidate's cases.
    fn splits_candidates(self, candidates: usize) -> bool {
        candidates as u64 >= self.count
    }

    pub fn has_candidate(self, place: usize, candidates: usize) -> bool {
        !self.splits_candidates(candidates) || place as u64 % self.count == self.index - 1
    }

    pub fn share_of_cases(self, candidates: usize) -> Share {
        if self.splits_candidates(candidates) {
            Share::ALL
        } else {
            Share {
                first: self.index - 1,
                step: self.count,
            }
        }
    }
}

/// Refuses anything but each shard of one run, once.
pub fn merge(mut parts: Vec<(PathBuf, Report)>) -> Result<Report> {
    parts.sort_by_key(|(_, report)| report.shard.as_ref().map(|stamp| stamp.index));
    let Some((first_path, first)) = parts.first() else {
        return Err(Error::Usage("no report to merge".to_owned()));
    };
    let Some(whole) = first.shard.clone() else {
        // One whole report is taken as it is, to write other reports from it.
        let alone = (parts.len() == 1).then(|| first.clone());
        return alone.ok_or_else(|| {
            Error::in_file(
                first_path,
                "not a shard's report: it was made without --shard",
            )
        });
    };

    let mut previous: Option<(u64, &Path)> = None;
    for (path, report) in &parts {
        let Some(stamp) = &report.shard else { continue };
        let differences = [
            (report.seed != first.seed, "seed"),
            (stamp.count != whole.count, "number of shards"),
            (stamp.candidates != whole.candidates, "list of candidates"),
            (
                stamp.plan != whole.plan,
                "problem, cases, limits or source files",
            ),
            (
                inputs_differ(stamp, &whole, 0),
                "generated inputs; a generator must make the same input from the same seed",
            ),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            return Err(Error::in_file(
                path,
                format!(
                    "from another run than {}: it differs in its {what}",
                    first_path.display()
                ),
            ));
        } else if let Some((_, twin)) = previous.filter(|(index, _)| *index == stamp.index) {
            return Err(Error::in_file(
                path,
                format!(
                    "shard {}/{} is repeated: it is also in {}",
                    stamp.index,
                    stamp.count,
                    twin.display()
                ),
            ));
        }
        let shard: Shard = format!("{}/{}", stamp.index, stamp.count)
            .parse()
            .map_err(|cause| Error::in_file(path, cause))?;
        let due = (0..)
            .zip(&whole.candidates)
            .filter(|(place, _)| shard.has_candidate(*place, whole.candidates.len()));
        if !due
            .map(|(_, name)| name)
            .eq(report.results.iter().map(|result| &result.candidate))
        {
            return Err(Error::in_file(
                path,
                "its results are not those of its shard's candidates",
            ));
        }
        previous = Some((stamp.index, path));
    }
    let has = |index: u64| {
        parts
            .get(index as usize - 1)
            .and_then(|(_, report)| report.shard.as_ref())
            .is_some_and(|stamp| stamp.index == index)
    };
    if let Some(missing) = (1..=whole.count).find(|&index| !has(index)) {
        return Err(Error::Usage(format!(
            "shard {missing}/{} is missing",
            whole.count
        )));
    }

    let mut merged = Report {
        shard: None,
        results: Vec::new(),
        ..first.clone()
    };
    if parts
        .iter()
        .filter_map(|(_, report)| report.shard.as_ref())
        .any(|stamp| inputs_differ(stamp, &whole, 1))
    {
        merged.notes.push(RunNote::ShardsMadeDifferentCases.into());
    }
    let mut shards: Vec<_> = parts
        .into_iter()
        .map(|(_, report)| (report.notes, report.results.into_iter()))
        .collect();
    for note in shards.iter().flat_map(|(notes, _)| notes) {
        if !merged.notes.contains(note) {
            merged.notes.push(note.clone());
        }
    }
    for place in 0..whole.candidates.len() {
        let holders = (1..).zip(&mut shards).filter(|(index, _)| {
            Shard {
                index: *index,
                count: whole.count,
            }
            .has_candidate(place, whole.candidates.len())
        });
        let parts = holders.filter_map(|(_, (_, results))| results.next());
        merged
            .results
            .extend(join(parts.collect()).map(|mut result| {
                let scoring = whole.scoring.get(&result.candidate);
                scoring.inspect(|scoring| scoring.apply(&mut result));
                result
            }));
    }
    Ok(merged)
}

/// In their digest of the first inputs (0), or of the last (1).
fn inputs_differ(one: &ShardStamp, other: &ShardStamp, part: usize) -> bool {
    one.inputs
        .as_ref()
        .zip(other.inputs.as_ref())
        .is_some_and(|(one, other)| one[part] != other[part])
}

/// One candidate's results on disjoint cases.
fn join(mut parts: Vec<CandidateResult>) -> Option<CandidateResult> {
    if parts.len() == 1 {
        return parts.pop();
    }
    let cases_run = parts
        .iter()
        .fold(0u64, |sum, part| sum.saturating_add(part.cases_run));
    let time_ms = parts
        .iter()
        .filter_map(|part| part.time_ms)
        .reduce(f64::max);
    let memory_bytes = parts.iter().filter_map(|part| part.memory_bytes).max();
    let cases_fresh = parts
        .iter()
        .fold(0u64, |sum, part| sum.saturating_add(part.cases_fresh));
    let answered: Option<u64> = (parts.iter()).try_fold(0u64, |sum, part| {
        Some(sum.saturating_add(part.cases_answered?))
    });
    let answers_checked = parts.iter().any(|part| part.answers_checked);
    let mut bounds = Vec::new();
    parts
        .iter()
        .for_each(|part| Bound::widen(&mut bounds, &part.bounds));
    let mut cases: Vec<_> = parts.iter().flat_map(|part| part.cases.clone()).collect();
    cases.sort_by_key(|case| case.index);
    // A shard that could not judge may have held the first failure, so it outranks the rest.
    let decisive = parts.into_iter().min_by_key(|part| {
        let index = part.failure.as_ref().map(|failure| failure.index);
        (
            part.verdict != Verdict::Error || part.possible_verdict.is_some(),
            part.verdict == Verdict::Accepted,
            index,
        )
    })?;
    let cases_run = decisive
        .failure
        .as_ref()
        .map_or(cases_run, |failure| failure.index.saturating_add(1));
    if !decisive.kept_going {
        cases.retain(|case| case.index < cases_run);
    }
    let passed = decisive.verdict == Verdict::Accepted;
    Some(CandidateResult {
        cases_run: cases_run.max(cases.len() as u64),
        cases_fresh: if passed { cases_fresh } else { 0 },
        bounds: if passed { bounds } else { Vec::new() },
        answers_checked,
        cases_answered: answered.filter(|_| passed),
        score: CaseResult::total_points(&cases),
        cases,
        time_ms,
        memory_bytes,
        ..decisive
    })
}
