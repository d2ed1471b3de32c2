//! How the verdicts on stored cases become a score.

use serde::{Deserialize, Serialize};

use super::Verdict;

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
    /// The least and the most that its package allows it. Any other score is the package's error.
    #[serde(default)]
    pub range: [Option<f64>; 2],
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
