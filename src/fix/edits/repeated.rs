//! The same slip, made several times on one line.

use std::collections::BTreeMap;

use super::edit::Edit;
use crate::language::syntax::{Code, Splice};

/// A slip that is less plausible is not made twice.
const LEAST_PLAUSIBLE: f64 = 0.1;
const DISCOUNT: f64 = 0.4;

/// For each line, its edits that add and remove the same tokens, as one.
pub fn combined(code: &Code<'_>, edits: &[Edit]) -> Vec<Edit> {
    let mut alike: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        if let [change] = &edit.changes[..]
            && edit.plausibility >= LEAST_PLAUSIBLE
            && !change.range.is_empty()
        {
            let key = (code.line_at(edit.start()), difference(code, change));
            alike.entry(key).or_default().push(edit);
        }
    }
    let together = alike.into_values().map(|same| {
        let changes = same.iter().map(|edit| edit.changes[0].clone()).collect();
        Edit::new(same[0].kind, same[0].plausibility * DISCOUNT, changes)
    });
    together.filter(|edit| edit.changes.len() > 1).collect()
}

/// How many more of each token a change leaves.
fn difference<'a>(code: &Code<'a>, change: &'a Splice) -> BTreeMap<&'a [u8], i32> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut counts = BTreeMap::new();
    for (text, sign) in [(&code.text[change.range.clone()], -1), (&change.text, 1)] {
        for token in (text.as_bytes()).chunk_by(|one, next| is_letter(one) && is_letter(next)) {
            *counts.entry(token).or_default() += sign;
        }
    }
    counts.retain(|token, count| *count != 0 && !b" ()".contains(&token[0]));
    counts
}
