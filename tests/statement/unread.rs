//! Whatever the format does not enforce is listed.

use judge::input::format::Format;
use judge::input::statement;

use crate::support::{brief, markdown, prose};

const ARRAY: &str = r"The first line contains an integer $n$ ($1 \le n \le 100$). The second line contains $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le 100$)";

#[test]
fn a_sentence_is_listed_unless_all_of_it_is_enforced() {
    let mut missed = Vec::new();
    for ending in [
        ". At least one $a_i$ is odd.",
        ". It is guaranteed that the array is beautiful.",
        ". All $a_i$ are distinct and coprime.",
        ". Not all $a_i$ are distinct.",
        ". $a_1 = 1$.",
        r". $a_i \ne a_{i+1}$.",
        r". $\gcd(a_1, \dots, a_n) = 1$.",
        r". If $n > 1$, then $a_i \le 50$.",
        ". The sum of $a_i$ is a square.",
        ". $n$ is a Fibonacci number.",
        ". $n$ is the sum of two squares.",
        ". The array contains $1$.",
        " — the heights, no three of which are equal.",
        " — the heights, which are pairwise coprime.",
        " that form a mountain.",
        ", and their product is small.",
    ] {
        if prose(&format!("{ARRAY}{ending}"), "3 / 1 3 2").unread.len() != 1 {
            missed.push(ending);
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(
        prose(&format!("{ARRAY} — the heights."), "3 / 1 3 2")
            .unread
            .is_empty()
    );
    assert_eq!(
        prose(
            r"The only line contains a lucky number $n$ ($1 \le n \le 99$).",
            "47"
        )
        .unread
        .len(),
        1
    );
}

#[test]
fn a_restriction_in_the_legend_is_listed() {
    for legend in [
        "You may assume that the first tower is the lowest.",
        "There is a permutation of the towers.",
        "No two towers have one height.",
        r"The town has $n$ towers ($n \ge 3$) on a hill.",
    ] {
        let statement = statement::read(&markdown(legend, &format!("{ARRAY}."), "3 / 1 3 2"));
        assert_eq!(statement.unread.len(), 1, "{legend}");
    }
}

#[test]
fn a_bound_that_a_sample_breaks_is_dropped_and_listed() {
    let statement = prose(&format!("{ARRAY}. All $a_i$ are distinct."), "3 / 1 3 3");
    assert_eq!(brief(&statement), "n: 1..100 / a: [n] 1..100");
    assert_eq!(statement.unread, ["All a_i are distinct."]);
}

#[test]
fn a_missing_bound_stops_the_reading() {
    let statement = prose("The only line contains an integer $n$.", "5000");
    let unfinished = statement.format.unwrap_err();
    assert_eq!(
        unfinished.cause,
        "stopped at \"The only line contains an integer n.\": found no upper bound for `n`"
    );
    assert!(unfinished.part.starts_with("n: 1..10_000   # a guess\n"));
    assert_eq!(statement.unread.len(), 1);
}

#[test]
fn a_layout_that_does_not_fit_gives_way_to_a_draft() {
    let statement = prose(&format!("{ARRAY}."), "2 / x 1 / y 2");
    let unfinished = statement.format.unwrap_err();
    assert!(
        unfinished.cause.starts_with("stopped at \"The second line"),
        "{unfinished:?}"
    );
    assert!(unfinished.part.contains("#     n: 1..100\n"));
    assert!(
        Format::parse(&unfinished.part)
            .unwrap()
            .read("2\nx 1\ny 2\n")
            .is_ok()
    );
    assert_eq!(statement.unread.len(), 2);
}
