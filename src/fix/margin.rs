//! A constant that is raised just far enough for the inputs so far may be too low for others. So
//! where a variable or a far larger constant does as well, that is the fix.

use super::edits::{Edit, MODULI, Splice};

/// The most generous first.
const ROOMY: [&str; 4] = ["beyond", "infinite", "hundredfold", "tenfold"];
/// A smaller bound on a loop is a size of the problem, such as its number of directions.
pub const LEAST_CAP: i64 = 9;

/// Whether it puts another number, or a variable, in the place of one constant.
pub fn changes_a_constant(edit: &Edit) -> bool {
    let is_a_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || it == '_');
    edit.is("number") || edit.is("expression/literal/$a => $N/") && is_a_name(&edit.changes[0].text)
}

/// Those of the `others` that would leave more room than `edit`, in the order in which to try them.
pub fn roomier(source: &str, edit: &Edit, others: &[Edit]) -> Vec<Edit> {
    let raised = as_a_raised_bound(source, edit, others).unwrap_or(edit);
    let ["edit", "number", size, how, context] = Vec::from_iter(raised.class.split('/'))[..] else {
        return Vec::new();
    };
    let own = &raised.changes[0];
    let [old, new] = values(source, own);
    // The format's own bound is enough, a table that was too large wants no more room, and a usual
    // modulus is exact.
    if how == "bound" || how == "hundredth" || new.is_some_and(|it| MODULI.contains(&it)) {
        return Vec::new();
    }
    let is_lowered = old.zip(new).is_some_and(|(old, new)| new < old);
    let is_a_limit = context == "bound" && !is_lowered && ends_a_range(source, own);
    let larger = match size {
        "large" => &ROOMY[..],
        _ if is_a_limit && old >= Some(LEAST_CAP) => &ROOMY[..],
        // It may be where a least or a largest value starts.
        _ if context == "assigned" => &ROOMY[..2],
        _ => &[],
    };
    let others = others.iter().filter(|it| it.changes[0].range == own.range);
    let mut roomier = Vec::from_iter(
        others
            .clone()
            .filter(|it| is_a_limit && it.is("expression")),
    );
    for &kind in larger.iter().take_while(|&&it| it != how) {
        roomier.extend(
            others
                .clone()
                .filter(|it| it.class.split('/').nth(3) == Some(kind)),
        );
    }
    let weights = std::iter::successors(Some(edit.weight), |it| Some(it * 0.99));
    let weighed = |(other, weight): (&Edit, f64)| Edit {
        weight,
        ..other.clone()
    };
    roomier.into_iter().zip(weights).map(weighed).collect()
}

/// `i <= 20` for `i < 20` is the same change as `i < 21`.
fn as_a_raised_bound<'e>(source: &str, edit: &Edit, others: &'e [Edit]) -> Option<&'e Edit> {
    let is_inclusive = edit.is("token") && ["<=", "..="].contains(&&*edit.changes[0].text);
    let after = source[edit.changes[0].range.end..].trim_start();
    let raises = |it: &&Edit| {
        let [old, new] = values(source, &it.changes[0]);
        it.start() == source.len() - after.len() && new.is_some_and(|new| old == new.checked_sub(1))
    };
    others.iter().filter(|_| is_inclusive).find(raises)
}

/// Before and after the change, where they are plain numbers.
fn values(source: &str, change: &Splice) -> [Option<i64>; 2] {
    [change.old(source), &change.text].map(|it| it.parse().ok())
}

/// Of the constants in the head of a loop, those such as in `i < 3`, `0..3` and `range(3)`.
fn ends_a_range(source: &str, Splice { range, .. }: &Splice) -> bool {
    let (before, after) = (source[..range.start].trim_end(), &source[range.end..]);
    ["<", "<=", "..", "..="]
        .iter()
        .any(|it| before.ends_with(it))
        || after.starts_with(')') && !before.ends_with('=')
}
