//! The `[[group]]` tables of harness.toml.

use serde::Deserialize;

use super::Pattern;
use super::shapes::OneOrMany;
use crate::model::{Aggregation, Group, Member, Needs};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `name` and `points`")]
pub struct GroupTable {
    name: String,
    /// By default, the folder of the group's name.
    cases: Option<OneOrMany<String>>,
    #[serde(default)]
    points: f64,
    #[serde(default)]
    aggregation: Sharing,
    #[serde(default)]
    requires: OneOrMany<String>,
}

/// How a group's points are shared among its cases. The names are those of Kattis.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sharing {
    #[default]
    PassFail,
    Sum,
    Min,
}

impl Sharing {
    pub fn group(self, name: &str, cases: &[&str], points: f64) -> Group {
        let (aggregation, needs, worth) = match self {
            Self::PassFail => (Aggregation::Min, Needs::All, points),
            Self::Min => (Aggregation::Min, Needs::Nothing, points),
            Self::Sum => (
                Aggregation::Sum,
                Needs::Nothing,
                points / cases.len() as f64,
            ),
        };
        Group {
            name: name.to_owned(),
            members: cases.iter().map(|case| Member::case(case, worth)).collect(),
            aggregation,
            needs,
            max_score: Some(points),
            ..Group::default()
        }
    }
}

/// The group of all the `tables`, over the stored `cases`.
pub fn whole(tables: &[GroupTable], cases: &[String]) -> Result<Group, String> {
    let mut members = Vec::new();
    for (place, table) in tables.iter().enumerate() {
        let name = &table.name;
        if tables[..place].iter().any(|other| other.name == *name) {
            return Err(format!("two groups are named `{name}`"));
        } else if !(0.0..=f64::MAX).contains(&table.points) {
            return Err(format!(
                "the points of the group `{name}` must be 0 or more"
            ));
        }
        let mut patterns = Vec::new();
        for text in (table.cases.as_deref()).unwrap_or(std::slice::from_ref(name)) {
            let pattern = Pattern::new(text)?;
            if !cases.iter().any(|case| pattern.matches(case)) {
                return Err(format!(
                    "no stored case matches `{text}`, of the group `{name}`"
                ));
            }
            patterns.push(pattern);
        }
        let own = cases.iter().map(String::as_str);
        let own: Vec<&str> = own
            .filter(|case| patterns.iter().any(|pattern| pattern.matches(case)))
            .collect();
        if own.is_empty() {
            return Err(format!("the group `{name}` has no cases"));
        }
        members.push(Member::Group(Group {
            requires: table.requires.to_vec(),
            ..table.aggregation.group(name, &own, table.points)
        }));
    }
    let whole = Group {
        members,
        ..Group::default()
    };
    whole.check_requirements()?;
    Ok(whole.bounded())
}
