//! Puts text around pieces of a source, properly nested.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Wrap {
    pub range: Range<usize>,
    pub before: String,
    pub after: String,
}

impl Wrap {
    pub fn new(range: Range<usize>, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self {
            range,
            before: before.into(),
            after: after.into(),
        }
    }
}

/// Of two wraps around the same piece, the earlier is the outer.
pub fn with_wraps(text: &str, wraps: &[Wrap]) -> String {
    let mut sorted: Vec<&Wrap> = wraps.iter().collect();
    sorted.sort_by_key(|wrap| (wrap.range.start, Reverse(wrap.range.end)));
    let (mut result, mut done) = (String::new(), 0);
    let mut put = |at: usize, addition: &str| {
        result += &text[done..at.max(done)];
        result += addition;
        done = at.max(done);
    };
    let mut open: Vec<&Wrap> = Vec::new();
    for wrap in sorted {
        let is_over =
            |outer: &mut &Wrap| outer.range.end <= wrap.range.start && outer.range != wrap.range;
        while let Some(outer) = open.pop_if(is_over) {
            put(outer.range.end, &outer.after);
        }
        put(wrap.range.start, &wrap.before);
        open.push(wrap);
    }
    for outer in open.iter().rev() {
        put(outer.range.end, &outer.after);
    }
    put(text.len(), "");
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_that_share_an_end_stay_nested() {
        let wraps = [
            Wrap::new(1..2, "[", "]"),
            Wrap::new(0..2, "(", ")"),
            Wrap::new(1..2, "<", ">"),
            Wrap::new(2..3, "{", "}"),
            Wrap::new(3..3, "(", ")"),
            Wrap::new(3..3, "<", ">"),
        ];
        assert_eq!(with_wraps("abcd", &wraps), "(a[<b>]){c}(<>)d");
    }
}
