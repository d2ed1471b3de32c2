//! The groups of a Polygon test set, and their points.

use super::element::Element;
use crate::base::error::Result;
use crate::model::{Aggregation, Group, Member, Needs};
use crate::problem::layout::Test;

/// None where nothing has points.
pub fn of(set: Element<'_>, tests: &[Test]) -> Result<Option<Group>> {
    let described = set.all("groups/group");
    let mut whole = Group::default();
    for (test, element) in tests.iter().zip(set.all("tests/test")) {
        let case = Member::case(&test.name, element.points()?.unwrap_or(0.0));
        let Some(name) = &test.group else {
            whole.members.push(case);
            continue;
        };
        let known = whole.members.iter_mut().find_map(|member| match member {
            Member::Group(group) if group.name == *name => Some(group),
            _ => None,
        });
        match known {
            Some(group) => group.members.push(case),
            None => whole.members.push(Member::Group(Group {
                name: name.clone(),
                members: vec![case],
                ..Group::default()
            })),
        }
    }
    for member in &mut whole.members {
        let Member::Group(group) = member else {
            continue;
        };
        if let Some(own) = described
            .iter()
            .find(|own| own.get("name") == Some(&group.name))
        {
            apply_policy(*own, group)?;
        }
        // A group with no test cannot fail.
        let has_tests = |name: &String| tests.iter().any(|test| test.group.as_ref() == Some(name));
        let is_described = |name: &String| described.iter().any(|it| it.get("name") == Some(name));
        group
            .requires
            .retain(|name| has_tests(name) || !is_described(name));
        *group = std::mem::take(group).bounded();
    }
    whole.members = after_their_dependencies(whole.members);
    let whole = whole.bounded();
    Ok((whole.max_score > Some(0.0)).then_some(whole))
}

/// Tests need not come in the order of their groups. Groups in a circle stay last, to be refused.
fn after_their_dependencies(mut left: Vec<Member>) -> Vec<Member> {
    let mut ordered = Vec::new();
    loop {
        let is_left = |name: &String| {
            (left.iter()).any(|it| matches!(it, Member::Group(group) if group.name == *name))
        };
        let waits =
            |it: &Member| matches!(it, Member::Group(group) if group.requires.iter().any(is_left));
        match left.iter().position(|member| !waits(member)) {
            Some(place) => ordered.push(left.remove(place)),
            None => break,
        }
    }
    ordered.append(&mut left);
    ordered
}

fn apply_policy(described: Element<'_>, group: &mut Group) -> Result<()> {
    let required = described.all("dependencies/dependency").into_iter();
    group.requires = (required.filter_map(|it| it.get("group").map(str::to_owned))).collect();
    group.needs = match described.get("points-policy") {
        Some("complete-group") => Needs::All,
        Some("each-test") | None => Needs::Nothing,
        Some(other) => return Err(described.unsupported(&format!("the policy `{other}`"))),
    };
    // Its points may stand on the group alone.
    let has_none = group.cases().iter().all(|(_, worth)| *worth == 0.0);
    if let Some(points) = described.points()?.filter(|_| has_none) {
        let share = match group.needs {
            Needs::All => {
                group.aggregation = Aggregation::Min;
                points
            }
            _ => points / group.members.len() as f64,
        };
        let cases = group.cases().into_iter();
        group.members = cases.map(|(name, _)| Member::case(name, share)).collect();
    }
    Ok(())
}
