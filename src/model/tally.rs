//! The score that a result's cases earn.

use std::collections::HashMap;

use super::note::ProblemNote;
use super::{CandidateResult, CaseResult, Group, GroupResult, Member, Needs, Scoring, Verdict};

/// A share such as a third of 100 is never printed exactly.
const ROUNDING: f64 = 1e-4;

impl Scoring {
    /// Gives `result` its score and its groups, or none unless every scored case has been run.
    pub fn apply(&self, result: &mut CandidateResult) {
        let mut tally = self.tally(result);
        let outcome = tally.group(&self.whole);
        let (mut groups, impossible) = (tally.groups, tally.impossible);
        groups.pop();
        groups.retain(|_| outcome.is_some());
        result.groups = groups;
        result.score = outcome.map(|(_, score)| score);
        result.max_score = outcome.and(self.whole.max_score);
        if let Some(note) = impossible {
            (result.verdict, result.message) = (Verdict::Error, Some(note.into()));
            (result.failure, result.score) = (None, None);
            result.groups.clear();
        }
    }

    /// Whether the package's own grader accepts a result as a whole, which may be for some points.
    pub fn accepts(&self, result: &CandidateResult) -> bool {
        let outcome = self.tally(result).group(&self.whole);
        outcome.is_some_and(|(is_accepted, _)| is_accepted)
    }

    fn tally<'a>(&self, result: &'a CandidateResult) -> Tally<'a> {
        Tally {
            full_marks: self.full_marks,
            cases: (result.cases.iter().map(|case| (&*case.name, case))).collect(),
            groups: Vec::new(),
            impossible: None,
        }
    }
}

struct Tally<'a> {
    full_marks: Option<f64>,
    cases: HashMap<&'a str, &'a CaseResult>,
    /// Each after its own members.
    groups: Vec<GroupResult>,
    /// The first score that is outside the range of its group.
    impossible: Option<ProblemNote>,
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
        let [least, most] = group.range;
        let passed = (least.filter(|&least| score < least - ROUNDING))
            .or(most.filter(|&most| score > most + ROUNDING));
        if let Some(bound) = passed.filter(|_| is_accepted && !group.is_left_out) {
            self.impossible.get_or_insert(ProblemNote::ImpossibleScore {
                group: group.name.clone(),
                score,
                bound,
            });
        }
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
    use crate::model::Aggregation;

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
