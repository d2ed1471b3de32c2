//! The two ways in which a Kattis package says how it is scored.

use serde::Deserialize;

use super::common::FormatVersion;
use super::data::{DataEntry, Folder};
use crate::base::error::Result;
use crate::model::{Aggregation, Group, Member, Needs, Scoring};
use crate::problem::CaseScore;
use crate::problem::config::Sharing;
use crate::problem::layout::Package;
use crate::problem::layout::submission::ScoreWanted;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[default]
    Max,
    Min,
}

/// `writes_scores` says whether the output validator may give them.
pub fn read(
    package: &mut Package,
    data: &Folder,
    version: FormatVersion,
    objective: Objective,
    writes_scores: bool,
) -> Result<()> {
    let (mut whole, best);
    if version == FormatVersion::Legacy || names_a_grader(data) {
        package.ignores_samples = has_flag(data, "ignore_sample");
        whole = by_grader(data, package, writes_scores)?;
        best = whole.range[usize::from(objective == Objective::Max)];
        let cases = whole.cases().into_iter();
        package.scores = cases
            .map(|(name, _)| (name.to_owned(), CaseScore::Any))
            .collect();
    } else {
        whole = by_max_score(data, package, writes_scores)?;
        best = whole.max_score;
    }
    if !writes_scores {
        package.scores.clear();
    }
    // "3 of 10" would read as if 10 were the best.
    whole.max_score.take_if(|_| objective == Objective::Min);
    let requirements = package
        .submissions
        .iter_mut()
        .flat_map(|it| &mut it.requirements);
    for requirement in requirements {
        if let Some(ScoreWanted::Partial { best: own }) = &mut requirement.score {
            *own = best;
        }
    }
    let full_marks = None;
    package.scoring = Some(Scoring { whole, full_marks });
    Ok(())
}

/// With no score, a candidate is accepted only if every test that counts accepts it.
pub fn read_pass_fail(package: &mut Package, folder: &Folder) -> Result<()> {
    package.ignores_samples |= folder.name.is_empty() && has_flag(folder, "ignore_sample");
    let lenient = ["always_accept", "accept_if_any_accepted"];
    if let Some(flag) = lenient.iter().find(|flag| has_flag(folder, flag)) {
        let what = format!("`{flag}` among the grader_flags of a pass-fail problem");
        return Err(package
            .root
            .unsupported(format!("data/{}", folder.name), &what));
    }
    folders(folder).try_for_each(|inner| read_pass_fail(package, inner))
}

fn has_flag(folder: &Folder, wanted: &str) -> bool {
    let mut flags = folder.settings.grader_flags.iter();
    flags.any(|flags| flags.split_whitespace().any(|flag| flag == wanted))
}

fn folders(folder: &Folder) -> impl Iterator<Item = &Folder> {
    folder.entries.iter().filter_map(|entry| match entry {
        DataEntry::Folder(folder) => Some(&**folder),
        DataEntry::Test(_) => None,
    })
}

fn names_a_grader(folder: &Folder) -> bool {
    let own = &folder.settings;
    own.grader_flags.is_some() || own.accept_score.is_some() || folders(folder).any(names_a_grader)
}

/// The legacy format's default grader.
fn by_grader(folder: &Folder, package: &Package, writes_scores: bool) -> Result<Group> {
    let own = &folder.settings;
    let flaw = |cause: String| package.root.flaw(format!("data/{}", folder.name), cause);
    let mut group = Group {
        name: folder.name.clone(),
        needs: Needs::All,
        stops_at_rejection: match own.on_reject.as_deref() {
            None | Some("break") => true,
            Some("continue") => false,
            Some(other) => return Err(flaw(format!("`{other}` is no value of on_reject"))),
        },
        ..Group::default()
    };
    let mut accepts_any = false;
    for flag in own
        .grader_flags
        .iter()
        .flat_map(|flags| flags.split_whitespace())
    {
        match flag {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Average,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "worst_error" | "first_error" | "no_errors" => group.needs = Needs::All,
            "always_accept" => group.needs = Needs::Nothing,
            "accept_if_any_accepted" => accepts_any = true,
            "ignore_sample" => {}
            _ => return Err(flaw(format!("the default grader has no flag `{flag}`"))),
        }
    }
    if accepts_any && group.needs == Needs::All {
        group.needs = Needs::Any;
    }
    for entry in &folder.entries {
        group.members.push(match entry {
            DataEntry::Test(name) => Member::Case {
                name: name.clone(),
                worth: own.accept_score.unwrap_or(1.0),
                if_rejected: own.reject_score.unwrap_or(0.0),
            },
            DataEntry::Folder(inner) if package.ignores_samples && inner.name == "sample" => {
                continue;
            }
            DataEntry::Folder(inner) => Member::Group(by_grader(inner, package, writes_scores)?),
        });
    }
    if let Some(range) = &own.range {
        let ends: Result<Vec<f64>, _> = range.split_whitespace().map(str::parse).collect();
        let ends = ends.ok().and_then(|ends| <[f64; 2]>::try_from(ends).ok());
        let ends = ends.ok_or_else(|| flaw(format!("`range` is two numbers, not `{range}`")))?;
        group.range = ends.map(|end| end.is_finite().then_some(end));
    }
    if !writes_scores {
        return Ok(group.bounded());
    }
    group.max_score = group.range[1];
    Ok(group)
}

/// The score is that of `secret`, which has either tests or groups.
fn by_max_score(folder: &Folder, package: &mut Package, writes_scores: bool) -> Result<Group> {
    let (name, root) = (&folder.name, package.root.clone());
    let flaw = |cause: &str| root.flaw(format!("data/{name}"), cause);
    let own = (folder.settings.scoring.as_ref()).unwrap_or(&folder.settings.points);
    let is_top = matches!(name.as_str(), "" | "secret");
    let sharing = (own.score_aggregation).unwrap_or(if is_top {
        Sharing::Sum
    } else {
        Sharing::PassFail
    });
    let max_score = match &own.max_score {
        None if name == "sample" => Some(0.0),
        None => is_top.then_some(100.0),
        Some(value) if value == "unbounded" => None,
        Some(value) => Some(
            (value.as_f64().filter(|points| *points >= 0.0))
                .ok_or_else(|| flaw("max_score must be a number, or `unbounded`"))?,
        ),
    };
    let tests = folder.entries.iter().filter_map(|entry| match entry {
        DataEntry::Test(name) => Some(name.as_str()),
        DataEntry::Folder(_) => None,
    });
    let tests: Vec<&str> = tests.collect();
    let mut group = Group {
        requires: own.require_pass.to_vec(),
        is_left_out: name == "sample",
        max_score,
        range: [None, max_score.filter(|_| !name.is_empty())],
        ..sharing.group(name, &tests, max_score.unwrap_or(0.0))
    };
    for (test, worth) in group.cases().into_iter().filter(|_| name != "sample") {
        let rule = match (sharing, max_score) {
            (Sharing::PassFail, _) => CaseScore::PassFail,
            (_, Some(_)) => CaseScore::UpTo(worth),
            (_, None) => CaseScore::Unbounded,
        };
        package.scores.insert(test.to_owned(), rule);
    }
    for inner in folders(folder) {
        group
            .members
            .push(Member::Group(by_max_score(inner, package, writes_scores)?));
    }
    if tests.is_empty() {
        if sharing == Sharing::PassFail {
            // All or nothing of its own points, whatever its groups are worth.
            let cases: Vec<&str> = group.cases().into_iter().map(|(name, _)| name).collect();
            group.members = sharing
                .group(name, &cases, max_score.unwrap_or(0.0))
                .members;
        }
        return Ok(if name.is_empty() {
            group.bounded()
        } else {
            group
        });
    } else if group.members.len() > tests.len() {
        return Err(flaw("it holds both tests and groups"));
    } else if max_score.is_none() && (sharing == Sharing::PassFail || !writes_scores) {
        return Err(flaw("this group needs a max_score"));
    }
    Ok(group)
}
