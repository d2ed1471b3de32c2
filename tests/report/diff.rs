//! The line diff that the reports share.

use crate::support::{HOSTILE, assert_no_control_characters};
use judge::report::diff::{self, Kind};
use proptest::prelude::*;

fn shown(expected: &str, actual: &str, most: usize) -> Vec<String> {
    let lines = diff::lines(expected, actual, most);
    lines.iter().map(ToString::to_string).collect()
}

fn numbers(range: std::ops::Range<u32>) -> String {
    range.map(|number| format!("{number}\n")).collect()
}

#[test]
fn equal_outputs_have_no_diff() {
    assert!(shown("1\n2\n", "1\n2\n", 10).is_empty());
    assert!(shown("", "", 10).is_empty());
}

#[test]
fn differences_far_apart_get_a_line_of_context_each() {
    let actual = numbers(1..100)
        .replace("\n20\n", "\nx\n")
        .replace("\n70\n", "\n");
    assert_eq!(
        shown(&numbers(1..100), &actual, 10),
        ["  19", "- 20", "+ x", "  21", "  …", "  69", "- 70", "  71"]
    );
}

#[test]
fn white_space_is_ignored_where_something_else_differs() {
    let lines = diff::lines("1 2\n3\n4\n5\n", "1  2 \r\n\n3\r\n4\n6", 10);
    let facts: Vec<_> = (lines.iter())
        .map(|line| (line.kind, line.number, line.text.as_str()))
        .collect();
    assert_eq!(
        facts,
        [
            (Kind::Same, Some(3), "4"),
            (Kind::Expected, Some(4), "5"),
            (Kind::Actual, Some(5), "6")
        ]
    );
}

#[test]
fn white_space_is_spelt_out_where_nothing_else_differs() {
    assert_eq!(shown("1 2\n", "1\t2 \r\n", 10), ["- 1·2↵", "+ 1\\t2·\\r↵"]);
    assert_eq!(shown("9\n", "9", 10), ["- 9↵", "+ 9"]);
}

#[test]
fn a_long_diff_shows_both_sides_and_counts_the_rest() {
    assert_eq!(
        shown(&numbers(0..1000), &numbers(1000..2000), 4),
        [
            "- 0",
            "- 1",
            "+ 1000",
            "+ 1001",
            "  … 1,996 differing lines not shown"
        ]
    );
}

#[test]
fn a_long_line_is_cut_round_its_first_difference() {
    let line = |middle: &str| format!("{0}{middle} {0}", "상어 ".repeat(5000));
    let lines = shown(&line("right"), &line("wrong"), 10);
    assert_eq!(lines.len(), 2);
    for (line, word) in lines.iter().zip(["right", "wrong"]) {
        assert!(line.contains(word) && line.ends_with('…'), "{line}");
        assert!(line.chars().count() <= 72, "{line}");
    }
}

#[test]
fn hostile_output_is_inert() {
    let lines = diff::lines("9\n", HOSTILE, 50);
    assert!(lines.len() > 5);
    for line in lines {
        assert_no_control_characters(&line.text);
        assert!(!line.text.starts_with("::") && !line.text.contains("##["));
    }
}

proptest! {
    #[test]
    fn any_difference_shows_within_the_bound(
        expected in "[ab \n\r]{0,30}",
        actual in "[ab \n\r]{0,30}",
        most in 0..8usize,
    ) {
        let lines = diff::lines(&expected, &actual, most);
        prop_assert_eq!(lines.is_empty(), expected == actual);
        prop_assert!(lines.iter().filter(|line| line.kind != Kind::Gap).count() <= most);
    }
}
