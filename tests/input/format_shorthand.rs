//! The format takes what people type from a statement.

use crate::format_language::assert_flaw;
use crate::support::{generate, parse};
use judge::input::format::Format;

pub const FORMATS: [&str; 3] = [
    "1 <= n, q <= 100\nrepeat q:\n  one of:\n    \"1\" 0 <= l < r <= n\n    \"2\" k: 1..3\n      a: [k] 1..n\n      repeat k:\n        x, y: 0..9",
    "t: 1..100\nrepeat t:\n  s: string [2..9] of \"0-9\" where s[1] == \"1\" and s[len(s)] != s[1]",
    "repeat 5:\n  s: string [2] of \"ab\"\nwhere count(s[2] == \"a\") >= 1",
];

#[test]
fn a_shorthand_draws_the_same_inputs_as_its_long_form() {
    for (short, long) in [
        ("n, m: 1..1e5", "n: 1..1e5  m: 1..1e5"),
        ("1 <= n <= 2*10^5", "n: 1..200_000"),
        (
            "1 ≤ n, m ≤ 2×10^5, −10^9 < x < 10^9",
            "n: 1..2e5  m: 1..2e5  x: -999999999..999999999",
        ),
        (
            "n: 2..99  0 <= l < r <= n",
            "n: 2..99  l: 0..n-1  r: l+1..n",
        ),
        (
            "1 <= a, b <= c <= 9, c <= d <= 9",
            "a: 1..9  b: 1..9  c: max(a, b)..9  d: c..9",
        ),
        ("0 < p < 1.00", "p: 0.01..0.99"),
        (
            "repeat 9:\n  n, m: 1..99 where sum(n) <= 50 and m ≠ n",
            "repeat 9:\n  n: 1..99 where sum(n) <= 50  m: 1..99 where m != n",
        ),
        (
            "simple undirected graph on 1..5 with 4 edges",
            "simple graph on 1..5 with 4 edges",
        ),
        ("undirected tree on 1..5", "tree on 1..5"),
    ] {
        let (format, same) = (parse(short), parse(long));
        for (seed, level) in (0..20).zip([0, 3, 9, 12].into_iter().cycle()) {
            assert_eq!(
                generate(&format, seed, level),
                generate(&same, seed, level),
                "{short}"
            );
        }
    }
}

#[test]
fn a_character_is_compared_by_its_position() {
    let format = parse("s: string [1..3] of \"01\" where s[2] == \"1\"");
    assert_eq!(format.read("010").unwrap(), "010\n");
    assert_flaw(format.read("101"), (1, 1), "does not hold");
    assert_flaw(format.read("1"), (1, 1), "its string does not have");
}

#[test]
fn a_kind_of_query_may_span_lines() {
    let format = parse(FORMATS[0]);
    assert_eq!(
        format.read("5 2 2 1 4 7 8 1 0 5").unwrap(),
        "5 2\n2 1\n4\n7 8\n1 0 5\n"
    );
}

#[test]
fn a_near_miss_is_refused_with_the_valid_spelling() {
    for (format, place, cause) in [
        (
            "n: 1..9\nrepaet n:\n  x: 1..9",
            (2, 1),
            "did you mean `repeat`",
        ),
        ("n: 1..9\na: [N] 1..9", (2, 5), "did you mean `n`"),
        (
            "p: permutaton of 1..9",
            (1, 4),
            "did you mean `permutation`",
        ),
        (
            "simple conected graph on 1..3 with 2 edges",
            (1, 8),
            "did you mean `connected`",
        ),
        ("n <= 100", (1, 1), "a lower bound first"),
        ("1 <= a[i] <= 9", (1, 7), "a: [n] 1..1e9"),
        ("n: 1..200,000", (1, 11), "200_000"),
        ("n, n: 1..5", (1, 4), "twice"),
        ("1 < n < 2", (1, 1), "empty"),
        (
            "directed undirected graph on 1..3 with 2 edges",
            (1, 1),
            "drop one",
        ),
        (
            "s: string [3] of \"01\" where s[1] == \"2\"",
            (1, 1),
            "not in the alphabet",
        ),
    ] {
        assert_flaw(Format::parse(format), place, cause);
    }
}
