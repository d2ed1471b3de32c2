//! A solution that comes with a package, and what the package asks of it.

use std::path::{Path, PathBuf};

use crate::language::{LanguageConfig, Toolchains};
use crate::model::note::{Cause, Note, ProblemNote, Unmet};
use crate::model::{CandidateResult, Scoring, Verdict};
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
    /// What the output validator says of some case.
    pub message: Option<String>,
    /// The time limit need not keep a margin to the times on its cases.
    pub is_untimed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScoreWanted {
    /// Accepted as a whole, and not with the best score, if there is one.
    Partial {
        best: Option<f64>,
    },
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

    pub fn is_about(&self, case: &str) -> bool {
        self.cases.iter().all(|(_, pattern)| pattern.matches(case))
    }

    fn unmet_by(&self, result: &CandidateResult, scoring: Option<&Scoring>) -> Option<Note> {
        (self.unmet_verdict(result).map(Note::from))
            .or_else(|| self.unmet_score(result, scoring))
            .or_else(|| self.unmet_message(result))
    }

    fn unmet_verdict(&self, result: &CandidateResult) -> Option<Unmet> {
        let stored = (result.cases.iter()).map(|case| (Some(&*case.name), case.verdict));
        // The failure may be on a case that is not stored, or on none.
        let failure = result.failure.as_ref().map(|it| &*it.case);
        let overall = Some((failure, result.verdict)).filter(|(_, it)| *it != Verdict::Accepted);
        let seen: Vec<_> = stored
            .chain(overall)
            .filter(|(name, _)| self.is_about(name.unwrap_or_default()))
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
        None
    }

    fn unmet_score(&self, result: &CandidateResult, scoring: Option<&Scoring>) -> Option<Note> {
        let scores: Vec<(Option<String>, f64)> = match &self.cases {
            None => vec![(None, result.score.unwrap_or(0.0))],
            Some((_, pattern)) => (result.groups.iter())
                .filter(|group| pattern.names(&group.name))
                .map(|group| (Some(group.name.clone()), group.score))
                .collect(),
        };
        let wanted = self.score?;
        scores.into_iter().find_map(|(among, score)| match wanted {
            ScoreWanted::Partial { .. } if !scoring.is_some_and(|it| it.accepts(result)) => {
                Some(ProblemNote::RejectedAsAWhole.into())
            }
            ScoreWanted::Partial { best } if Some(score) == best => {
                Some(Unmet::NotPartial { score }.into())
            }
            ScoreWanted::Between(least, most) if !(least..=most).contains(&score) => {
                let unmet = Unmet::ScoreOutside {
                    among,
                    score,
                    least,
                    most,
                };
                Some(unmet.into())
            }
            _ => None,
        })
    }

    fn unmet_message(&self, result: &CandidateResult) -> Option<Note> {
        let wanted = self.message.as_ref()?;
        let mut cases = result.cases.iter().filter(|case| self.is_about(&case.name));
        let is_said = cases.any(|case| match &case.message {
            Some(Note::Cause(Cause::Rejected { said, .. })) => said.contains(wanted),
            _ => false,
        });
        (!is_said).then(|| ProblemNote::MessageNotSeen(wanted.clone()).into())
    }
}

impl Submission {
    pub fn new(path: &Path, requirement: Requirement) -> Self {
        Self {
            path: path.to_owned(),
            requirements: vec![requirement],
            obstacle: None,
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

    fn timed_on(&self, case: &str) -> impl Iterator<Item = &Requirement> {
        let requirements = self.requirements.iter();
        requirements.filter(move |it| !it.is_untimed && it.is_about(case))
    }

    /// Whether the time limit must leave room for its time on this case.
    pub fn must_be_in_time_on(&self, case: &str) -> bool {
        let mut lists = self.timed_on(case).filter_map(|it| it.permitted.as_ref());
        lists.any(|permitted| !permitted.contains(&Verdict::TimeLimit))
    }

    /// Whether this is among the cases on one of which it must be well over the time limit.
    pub fn may_be_too_slow_on(&self, case: &str) -> bool {
        (self.timed_on(case)).any(|it| it.required.as_deref() == Some(&[Verdict::TimeLimit]))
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
    pub fn hold(&self, result: &mut CandidateResult, scoring: Option<&Scoring>) {
        if result.verdict == Verdict::Error {
            return;
        }
        let unmet = (self.requirements.iter()).filter_map(|it| it.unmet_by(result, scoring));
        let unmet: Vec<Note> = unmet.collect();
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
