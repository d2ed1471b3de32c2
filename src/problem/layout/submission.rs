//! A solution that comes with a package, and what the package asks of it.

use std::path::{Path, PathBuf};

use crate::language::{LanguageConfig, Toolchains};
use crate::model::note::{Note, Unmet};
use crate::model::{CandidateResult, Verdict};
use crate::problem::config::Pattern;

const REJECTIONS: [Verdict; 5] = [
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
];

#[derive(Debug, Clone)]
pub struct Submission {
    pub path: PathBuf,
    /// It must meet them all.
    pub requirements: Vec<Requirement>,
    /// Why it cannot be judged.
    pub obstacle: Option<String>,
    /// A time limit that is derived must leave room for it.
    pub bounds_time_limit: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Requirement {
    /// The cases or the group that it speaks of, as written and as read. By default, all.
    pub cases: Option<(String, Pattern)>,
    /// Every case gets one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some case gets one of these.
    pub required: Option<Vec<Verdict>>,
    pub score: Option<ScoreWanted>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScoreWanted {
    /// More than nothing, and less than all.
    Partial,
    Between(f64, f64),
}

impl Requirement {
    pub fn right() -> Self {
        Self::permitting(&[Verdict::Accepted])
    }

    pub fn wrong() -> Self {
        Self::failing_by(&REJECTIONS)
    }

    pub fn permitting(verdicts: &[Verdict]) -> Self {
        Self {
            permitted: Some(verdicts.into()),
            ..Self::default()
        }
    }

    /// In one of these ways, and in no other.
    pub fn failing_by(verdicts: &[Verdict]) -> Self {
        Self {
            required: Some(verdicts.into()),
            ..Self::permitting(&[&[Verdict::Accepted], verdicts].concat())
        }
    }

    fn unmet_by(&self, result: &CandidateResult) -> Option<Unmet> {
        let stored = (result.cases.iter()).map(|case| (Some(&*case.name), case.verdict));
        // The failure may be on a case that is not stored, or on none.
        let failure = result.failure.as_ref().map(|it| &*it.case);
        let overall = Some((failure, result.verdict)).filter(|(_, it)| *it != Verdict::Accepted);
        let is_meant = |name: Option<&str>| {
            (self.cases.iter()).all(|(_, pattern)| pattern.matches(name.unwrap_or_default()))
        };
        let seen: Vec<_> = stored
            .chain(overall)
            .filter(|(name, _)| is_meant(*name))
            .collect();
        let among = self.cases.as_ref().map(|(name, _)| name.clone());
        if let Some(permitted) = self.permitted.clone()
            && let Some(&(name, verdict)) = seen.iter().find(|(_, it)| !permitted.contains(it))
        {
            let case = name.map(str::to_owned);
            return Some(Unmet::NotPermitted {
                verdict,
                case,
                among,
                permitted,
            });
        } else if let Some(required) = self.required.clone()
            && !seen.iter().any(|(_, verdict)| required.contains(verdict))
        {
            return Some(Unmet::NeverGets { among, required });
        }
        let group = (self.cases.as_ref())
            .and_then(|(name, _)| result.groups.iter().find(|group| group.name == *name));
        let (score, most) = match group {
            Some(group) => (group.score, group.max_score),
            None => (result.score.unwrap_or(0.0), result.max_score),
        };
        match self.score? {
            ScoreWanted::Partial if score == 0.0 || Some(score) == most => {
                Some(Unmet::NotPartial { score })
            }
            ScoreWanted::Between(least, most) if !(least..=most).contains(&score) => {
                Some(Unmet::ScoreOutside {
                    among,
                    score,
                    least,
                    most,
                })
            }
            _ => None,
        }
    }
}

impl Submission {
    pub fn new(path: &Path, requirement: Requirement) -> Self {
        Self {
            path: path.to_owned(),
            requirements: vec![requirement],
            obstacle: None,
            bounds_time_limit: false,
        }
    }

    /// As an `[[expect]]` entry asks, if there is one.
    pub fn expecting(path: &Path, verdicts: &[Verdict]) -> Self {
        let requirement = match verdicts {
            [] => Requirement::right(),
            _ if verdicts.contains(&Verdict::Accepted) => Requirement::permitting(verdicts),
            _ => Requirement {
                required: Some(verdicts.into()),
                ..Requirement::default()
            },
        };
        Self::new(path, requirement)
    }

    /// Why it cannot be judged on this machine.
    pub fn obstacle_on(&self, toolchains: &Toolchains) -> Option<String> {
        self.obstacle.clone().or_else(|| {
            let mut files = walkdir::WalkDir::new(&self.path).into_iter().flatten();
            let language =
                files.find_map(|it| LanguageConfig::of(it.path(), toolchains.languages()))?;
            let missing = toolchains.version(language).err();
            missing.map(|_| format!("this machine has no toolchain for {}", language.name))
        })
    }

    fn is_held_to(&self, holds: impl Fn(&[Verdict]) -> bool) -> bool {
        let whole = self.requirements.iter().filter(|it| it.cases.is_none());
        whole.filter_map(|it| it.permitted.as_deref()).any(holds)
    }

    pub fn is_right(&self) -> bool {
        self.is_held_to(|permitted| permitted == [Verdict::Accepted])
    }

    pub fn must_be_in_time(&self) -> bool {
        self.is_held_to(|permitted| !permitted.contains(&Verdict::TimeLimit))
    }

    /// The verdicts of which some case must give it one.
    pub fn required(&self) -> &[Verdict] {
        let mut lists = self
            .requirements
            .iter()
            .filter_map(|it| it.required.as_deref());
        lists.next().unwrap_or_default()
    }

    /// Makes `result` say what was expected, and what of it was not done.
    pub fn hold(&self, result: &mut CandidateResult) {
        if result.verdict == Verdict::Error {
            return;
        }
        let unmet = (self.requirements.iter()).filter_map(|it| it.unmet_by(result));
        let unmet: Vec<Note> = unmet.map(Note::from).collect();
        result.expected_verdicts = match self.required() {
            _ if self.is_right() => Vec::new(),
            required if unmet.is_empty() || required.is_empty() => vec![result.verdict],
            required => required.to_vec(),
        };
        // The failure of a submission that should be right says it all.
        if !self.is_right() || result.verdict == Verdict::Accepted {
            result.unmet = unmet;
        }
    }
}
