//! A constant that is raised just far enough for the inputs so far may be too low for others. So
//! where a variable or a far larger constant does as well, that is the fix.

use super::edits::Edit;

/// The most generous first.
const ROOMY: [&str; 4] = ["beyond", "infinite", "hundredfold", "tenfold"];
/// A smaller bound on a loop is a size of the problem, such as its number of directions.
pub const LEAST_CAP: u64 = 9;

/// Whether it puts another number, or a variable, in the place of one constant.
pub fn changes_a_constant(edit: &Edit) -> bool {
    let is_a_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || it == '_');
    edit.is("number") || edit.is("expression/literal/$a => $N/") && is_a_name(&edit.changes[0].text)
}

/// Those of the `others` that would leave more room than `edit`, in the order in which to try them.
pub fn roomier(source: &str, edit: &Edit, others: &[Edit]) -> Vec<Edit> {
    let ["edit", "number", size, how, context] = Vec::from_iter(edit.class.split('/'))[..] else {
        return Vec::new();
    };
    // The format's own bound is enough, and a table that was too large wants no more room.
    if how == "bound" || how == "hundredth" {
        return Vec::new();
    }
    let (own, is_a_bound) = (&edit.changes[0], context == "bound");
    let is_a_cap = is_a_bound && own.old(source).parse().is_ok_and(|it: u64| it >= LEAST_CAP);
    let others = others.iter().filter(|it| it.changes[0].range == own.range);
    let mut roomier = Vec::from_iter(
        others
            .clone()
            .filter(|it| is_a_bound && it.is("expression")),
    );
    for &larger in ROOMY
        .iter()
        .take_while(|&&it| it != how && (size == "large" || is_a_cap))
    {
        roomier.extend(
            others
                .clone()
                .filter(|it| it.class.split('/').nth(3) == Some(larger)),
        );
    }
    let weights = std::iter::successors(Some(edit.weight), |it| Some(it * 0.99));
    let weighed = |(other, weight): (&Edit, f64)| Edit {
        weight,
        ..other.clone()
    };
    roomier.into_iter().zip(weights).map(weighed).collect()
}
