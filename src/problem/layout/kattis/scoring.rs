//! The two ways in which a Kattis package says how it is scored.

use super::common::FormatVersion;
use super::data::{DataEntry, Folder};
use crate::base::error::Result;
use crate::model::{Aggregation, Group, Member, Needs, Scoring};
use crate::problem::config::Sharing;
use crate::problem::layout::Package;

pub fn of(data: &Folder, version: FormatVersion, package: &Package) -> Result<Scoring> {
    let whole = if version == FormatVersion::Legacy || names_a_grader(data) {
        by_grader(data, package)?
    } else {
        by_max_score(data, package)?
    };
    Ok(Scoring {
        whole,
        full_marks: None,
    })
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
fn by_grader(folder: &Folder, package: &Package) -> Result<Group> {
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
    let (mut ignores_sample, mut accepts_any) = (false, false);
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
            "worst_error" | "first_error" => group.needs = Needs::All,
            "always_accept" => group.needs = Needs::Nothing,
            "accept_if_any_accepted" => accepts_any = true,
            "ignore_sample" => ignores_sample = true,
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
            DataEntry::Folder(inner) => Member::Group(Group {
                is_left_out: ignores_sample && inner.name == "sample",
                ..by_grader(inner, package)?
            }),
        });
    }
    if !package.writes_scores {
        return Ok(group.bounded());
    }
    let top = (own.range.as_ref()).and_then(|range| range.split_whitespace().nth(1)?.parse().ok());
    group.max_score = top.filter(|top: &f64| top.is_finite());
    Ok(group)
}

/// The score is that of `secret`, which has either tests or groups.
fn by_max_score(folder: &Folder, package: &Package) -> Result<Group> {
    let name = &folder.name;
    let flaw = |cause: &str| package.root.flaw(format!("data/{name}"), cause);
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
        ..sharing.group(name, &tests, max_score.unwrap_or(0.0))
    };
    for inner in folders(folder) {
        group
            .members
            .push(Member::Group(by_max_score(inner, package)?));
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
    } else if max_score.is_none() && (sharing == Sharing::PassFail || !package.writes_scores) {
        return Err(flaw("this group needs a max_score"));
    }
    Ok(group)
}
