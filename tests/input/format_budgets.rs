//! A format that cannot be satisfied is refused at once, or else at a budget of work.

use crate::format_language::assert_flaw;
use crate::support::{generate, parse};
use judge::base::random;
use judge::input::format::{Format, FormatError};

#[test]
fn a_condition_that_the_bounds_rule_out_is_refused_when_the_format_is_parsed() {
    for (format, place, cause) in [
        (
            "n: 1..1000\ng: grid [n][n] of \".#\" where count(g == \"S\") == 1",
            (2, 1),
            "`S` is not in the alphabet \".#\"",
        ),
        (
            "s: string [1..9] of \"ab\" where count(\"c\" == s) > 0",
            (1, 1),
            "`c` is not in",
        ),
        (
            "g: grid [3][3] of \"ab\" where count(g == \"ab\") > 0",
            (1, 1),
            "one character at a time",
        ),
        (
            "w: \"up\" | \"down\" where w == \"Up\"",
            (1, 1),
            "the only words",
        ),
        (
            "x: 1..9 where x > 9",
            (1, 1),
            "always in 1..9, and its right side 9",
        ),
        (
            "n: 1..1e5\na: [n] 1..9 where sum(a) == 0",
            (2, 1),
            "always in 1..900000",
        ),
        (
            "a: [5] 1..9 where count(a > 1) == 6",
            (1, 1),
            "always in 0..5",
        ),
        (
            "repeat 1e4:\n  x: 1..9\nwhere max(x) > 9",
            (3, 1),
            "can never hold",
        ),
        (
            "repeat 3:\n  n: 5..9 where sum(n) <= 4",
            (2, 3),
            "at least 5",
        ),
    ] {
        assert_flaw(Format::parse(format), place, cause);
    }
}

#[test]
fn a_condition_that_some_input_meets_or_avoids_is_kept() {
    for text in [
        "g: grid [2][2] of \".#\" where count(g == \"S\") == 0",
        "g: grid [2][2] of \".\" with one each of \"S\" where count(g == \"S\") == 1",
        "n: 0..1\nrepeat n:\n  x: 1..9 where x > 9",
        "n: 0..1\na: [n] 5..9 where max(a) == 0",
        "a: 1e18..1e18  b: 1e18..1e18 where a*b/1e18 > 100",
        "repeat 3:\n  x: -2..-1 where sum(x) <= -1",
    ] {
        let format = parse(text);
        let input = generate(&format, 0, 2);
        assert_eq!(format.read(&input), Ok(input));
    }
}

#[test]
fn redrawing_a_huge_field_ends_at_the_budget() {
    let format = parse("g: grid [1000][1000] of \"ab\" where 2*count(g == \"a\") == 1");
    let generated = format.generate(&mut random::stream("test", 0, 0), 0);
    assert!(matches!(generated, Err(FormatError::OverBudget(_))));
    assert_flaw(generated, (1, 1), "does not hold");
}
