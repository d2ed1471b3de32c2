//! A list of names, cut to a length that can be read.

use std::fmt::Display;

const MOST_NAMED: usize = 12;

pub(super) fn some_of(names: impl ExactSizeIterator<Item = impl Display>) -> String {
    let more = names.len().saturating_sub(MOST_NAMED);
    let named = names.take(MOST_NAMED).map(|name| name.to_string());
    let rest = (more > 0).then(|| format!("and {more} more"));
    named.chain(rest).collect::<Vec<_>>().join(", ")
}
