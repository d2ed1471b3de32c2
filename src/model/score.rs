//! How the verdicts on stored cases become a score.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{CandidateResult, CaseResult, Verdict};

/// Every package format's rules are stated in these terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// Its score is the candidate's.
    pub whole: Group,
    /// What the checker gives for a wholly right output, where its points are only a share of
    /// what a case is worth.
    pub full_marks: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    pub needs: Needs,
    /// The members after the first that is rejected do not count.
    pub stops_at_rejection: bool,
    /// It is shown, and adds nothing to its parent: a group of samples.
    pub is_left_out: bool,
    /// Earlier groups, all of whose cases must pass for this one to score.
    pub requires: Vec<String>,
    /// None where there is no bound.
    pub max_score: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Member {
    Case {
        name: String,
        worth: f64,
        if_rejected: f64,
    },
    Group(Group),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aggregation {
    #[default]
    Sum,
    Min,
    Max,
    Average,
}

/// Which members must be accepted for a group to be, and so to score at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Needs {
    All,
    Any,
    #[default]
    Nothing,
}

/// How a candidate did on one group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    /// That of its first case that failed, or `AC`.
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: Option<f64>,
    pub cases: usize,
    pub cases_passed: usize,
    /// A group that it requires, and that failed.
    pub blocked_by: Option<String>,
}

impl Member {
    pub fn case(name: &str, worth: f64) -> Self {
        Self::Case {
            name: name.to_owned(),
            worth,
            if_rejected: 0.0,
        }
    }
}

impl Aggregation {
    pub fn of(self, scores: &[f64]) -> f64 {
        let each = scores.iter().copied();
        let score = match self {
            Self::Sum => each.reduce(|sum, score| sum + score),
            Self::Min => each.reduce(f64::min),
            Self::Max => each.reduce(f64::max),
            Self::Average => {
                (each.reduce(|sum, score| sum + score)).map(|sum| sum / scores.len() as f64)
            }
        };
        // Seven sevenths of 100 must make 100.
        (score.unwrap_or(0.0) * 1e6).round() / 1e6
    }
}

impl Group {
    /// Each case in it or below it, with what it is worth.
    pub fn cases(&self) -> Vec<(&str, f64)> {
        let each = self.members.iter().flat_map(|member| match member {
            Member::Case { name, worth, .. } => vec![(name.as_str(), *worth)],
            Member::Group(group) => group.cases(),
        });
        each.collect()
    }

    /// Takes for its bound what a candidate gets that passes every case.
    pub fn bounded(self) -> Self {
        let best = self.members.iter().filter_map(|member| match member {
            Member::Case { worth, .. } => Some(Some(*worth)),
            Member::Group(group) => (!group.is_left_out).then_some(group.max_score),
        });
        let best: Option<Vec<f64>> = best.collect();
        Self {
            max_score: best.map(|best| self.aggregation.of(&best)),
            ..self
        }
    }

    /// An error names a requirement that is not among the groups before the one that has it.
    pub fn check_requirements(&self) -> Result<(), String> {
        fn visit<'a>(group: &'a Group, earlier: &mut Vec<&'a str>) -> Result<(), String> {
            if let Some(name) = (group.requires.iter()).find(|name| !earlier.contains(&&***name)) {
                return Err(format!(
                    "the group `{}` requires `{name}`, which is no earlier group",
                    group.name
                ));
            }
            for member in &group.members {
                if let Member::Group(group) = member {
                    visit(group, earlier)?;
                }
            }
            earlier.push(&group.name);
            Ok(())
        }
        visit(self, &mut Vec::new())
    }
}

impl Scoring {
    /// Gives `result` its score and its groups, or none unless every scored case has been run.
    pub fn apply(&self, result: &mut CandidateResult) {
        let mut tally = Tally {
            full_marks: self.full_marks,
            cases: (result.cases.iter().map(|case| (&*case.name, case))).collect(),
            groups: Vec::new(),
        };
        let outcome = tally.group(&self.whole);
        let mut groups = tally.groups;
        groups.pop();
        groups.retain(|_| outcome.is_some());
        result.groups = groups;
        result.score = outcome.map(|(_, score)| score);
        result.max_score = outcome.and(self.whole.max_score);
    }
}

struct Tally<'a> {
    full_marks: Option<f64>,
    cases: HashMap<&'a str, &'a CaseResult>,
    /// Each after its own members.
    groups: Vec<GroupResult>,
}

impl Tally<'_> {
    /// Whether it is accepted, and its score.
    fn group(&mut self, group: &Group) -> Option<(bool, f64)> {
        let has_failed = |name: &&String| {
            self.groups.iter().any(|earlier| {
                earlier.name == **name
                    && (earlier.verdict != Verdict::Accepted || earlier.blocked_by.is_some())
            })
        };
        let blocked_by = group.requires.iter().find(has_failed).cloned();
        let mut outcomes: Vec<(bool, f64)> = Vec::new();
        for member in &group.members {
            let outcome = self.member(member)?;
            let has_stopped =
                group.stops_at_rejection && outcomes.last().is_some_and(|(accepted, _)| !accepted);
            if !has_stopped && !matches!(member, Member::Group(group) if group.is_left_out) {
                outcomes.push(outcome);
            }
        }
        let (accepted, scores): (Vec<bool>, Vec<f64>) = outcomes.into_iter().unzip();
        let is_accepted = blocked_by.is_none()
            && match group.needs {
                Needs::All => !accepted.contains(&false),
                Needs::Any => accepted.contains(&true) || accepted.is_empty(),
                Needs::Nothing => true,
            };
        let score = if is_accepted {
            group.aggregation.of(&scores)
        } else {
            0.0
        };
        let cases = group.cases();
        let verdicts = cases.iter().map(|(name, _)| self.cases[name].verdict);
        let failures: Vec<_> = verdicts.filter(|&it| it != Verdict::Accepted).collect();
        self.groups.push(GroupResult {
            name: group.name.clone(),
            verdict: failures.first().copied().unwrap_or(Verdict::Accepted),
            score,
            max_score: group.max_score,
            cases: cases.len(),
            cases_passed: cases.len() - failures.len(),
            blocked_by,
        });
        Some((is_accepted, score))
    }

    fn member(&mut self, member: &Member) -> Option<(bool, f64)> {
        let (case, worth, if_rejected) = match member {
            Member::Group(group) => return self.group(group),
            Member::Case {
                name,
                worth,
                if_rejected,
            } => (self.cases.get(name.as_str())?, *worth, *if_rejected),
        };
        let is_accepted = case.verdict == Verdict::Accepted;
        let score = match (case.points, self.full_marks) {
            (Some(points), Some(full_marks)) => (points / full_marks).min(1.0) * worth,
            (Some(points), None) => points,
            (None, _) if is_accepted => worth,
            (None, _) => if_rejected,
        };
        Some((is_accepted, score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Case `a` passes, `b` fails, and `c` passes.
    fn score(whole: Group) -> CandidateResult {
        let case = |(name, verdict): (&str, Verdict)| CaseResult {
            name: name.to_owned(),
            group: None,
            verdict,
            time_ms: 0.0,
            memory_bytes: None,
            index: 0,
            answer_checked: true,
            points: None,
            message: None,
            example: None,
        };
        let verdicts = [Verdict::Accepted, Verdict::TimeLimit, Verdict::Accepted];
        let mut result = CandidateResult::new(String::new(), Verdict::TimeLimit);
        result.cases = ["a", "b", "c"]
            .into_iter()
            .zip(verdicts)
            .map(case)
            .collect();
        let full_marks = None;
        Scoring { whole, full_marks }.apply(&mut result);
        result
    }

    fn group(name: &str, cases: &str) -> Group {
        Group {
            name: name.to_owned(),
            members: (cases.split(' ').map(|case| Member::case(case, 10.0))).collect(),
            ..Group::default()
        }
    }

    #[test]
    fn each_rule_gives_its_own_score() {
        use {Aggregation::*, Needs::*};
        for (aggregation, needs, stops_at_rejection, wanted) in [
            (Sum, Nothing, false, 20.0),
            (Sum, Nothing, true, 10.0),
            (Sum, All, false, 0.0),
            (Sum, Any, false, 20.0),
            (Min, Nothing, false, 0.0),
            (Max, Nothing, false, 10.0),
            (Average, Nothing, true, 5.0),
        ] {
            let whole = Group {
                aggregation,
                needs,
                stops_at_rejection,
                ..group("", "a b c")
            };
            assert_eq!(score(whole.clone()).score, Some(wanted), "{whole:?}");
        }
    }

    #[test]
    fn a_failure_blocks_the_groups_that_require_it_and_those_that_require_them() {
        let requiring = |name, cases, earlier: &str| Group {
            requires: vec![earlier.to_owned()],
            ..group(name, cases)
        };
        let groups = [
            group("1", "b"),
            requiring("2", "a", "1"),
            requiring("3", "c", "2"),
        ];
        let result = score(Group {
            members: groups.map(Member::Group).into(),
            ..Group::default()
        });
        assert_eq!(result.score, Some(0.0));
        assert_eq!(result.groups[2].blocked_by.as_deref(), Some("2"));
    }

    #[test]
    fn there_is_no_score_while_a_case_is_missing() {
        assert_eq!(score(group("", "a d")).score, None);
    }
}
