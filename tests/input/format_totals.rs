//! What a format can say of many values together, and of lines that nothing counts.

use crate::format_language::assert_flaw;
use crate::support::{Way, generate, numbers, parse, shrink};
use judge::input::format::Format;

const POINTS: &str = "n: 1..2000\nrepeat n:\n  x: 0..99  y: 0..99\nwhere distinct(x, y)";
const PAIRS: &str = "n: 2..99  m: 1..min(n*(n-1)/2, 2000)\nrepeat m:\n  u: 1..n  v: 1..n where v != u\nwhere distinct(min(u, v), max(u, v))";
const ORDERED: &str = "n: 2..2000  m: 0..min(n*(n-1)/2, 2000)\nsimple graph on 1..n with m edges as u v where u < v  w: 1..9";
const SUM: &str = "n: 1..2000  k: n..1e6\na: [n] 1..1e6 where sum(a) == k";
const SOME: &str =
    "n: 2..2000  x: 2..1e9\na: [n] 0..1e9 where count(a == x) >= 1 and min(a) == 0\nk: 1..sum(a)";
const BOARD: &str =
    "n: 2..50\ng: [n][n] 0..9 where count(g == 9) == 1 and count(g == 7 or g == 8) == 0";
const SQUARE: &str = "n: 1..50\ng: [n][n] 1..n*n where distinct(g)";
const APART: &str =
    "n: 1..2000  m: 1..2000\na: [n] sorted 1..1e4\nb: [m] 1..1e4 where distinct(a | b)";
const WORDS: &str = "n: 1..2000\nw: [n] string [1..9] of \"a-z\" where distinct(w) and sum(len(w)) <= 1e4\nd: [n] \"up\" | \"down\" where count(d == \"up\") >= 1";
const OPEN: &str = "repeat 1..2000:\n  a: 0..9  b: 0..9";
const ENDED: &str = "repeat 1..2000 until \"0 0\":\n  n: 0..3  k: 0..1\n  a: [n] 0..9\nz: 1..9";
const QUERIES: &str = "m: 1..2000  k: 1..2000\nrepeat m + k:\n  one of:\n    \"1\"  x: 1..9\n    \"2\"\nwhere count(x) == m and count(\"2\") == k";
const ROOTED: &str = "n: 1..2000  m: n-1..3000  s: 1..n\ndirected graph on 1..n with m edges reachable from s\ntree on 1..n reachable from 1 as p c where p < c";
const BRACKETS: &str =
    "s: balanced string [2..2000] of \"()[]\"\nt: balanced string [len(s)] of \"()x\"";
const TIMES: &str = "n: 1..2000\nrepeat n:\n  t: 1..1e4  x: -5..5 where abs(x) > 1 or t == 1\nwhere sorted(t) and distinct(t)";
const PARALLEL: &str = "n: 2..2000\na: permutation of 1..n where count(a == index) == 0\nb: [n] a[index]..n\ns: string [n] of \"01\" where count(s == \"1\") == n/2\nt: string [n] of \"01\" where t != s";
const MAZE: &str = "t: 1..9\nrepeat t:\n  h: 2..50\n  g: grid [h][h] of \".#o\" where count(g == \"o\") == 2\nwhere sum(h) <= 100";

const PIECES: &str = "n: 1..50\nrepeat n:\n  a: string [index-1] of \"WL\" + \"-\" + string [n-index] of \"WL\"\nw: string [0..99] of \"a-z\" + \"er\" | \"r\" where count(w == \"z\") < 9\nv: [2] string [1..3] of \"0-9\" + \".\" + string [1..3] of \"0-9\" where distinct(v)";

const PRIMES: &str =
    "p: 1e8..1e18 where prime(p)\nn: 1..200\nrepeat n:\n  q: 1..1e6 where prime(q) and q != 2";

pub const FORMATS: [&str; 19] = [
    PIECES, POINTS, PAIRS, ORDERED, SUM, SOME, BOARD, SQUARE, APART, WORDS, OPEN, ENDED, QUERIES,
    ROOTED, BRACKETS, TIMES, PARALLEL, MAZE, PRIMES,
];

/// In an input, ` / ` stands for a line break.
fn lines(input: &str) -> String {
    input.replace(" / ", "\n") + "\n"
}

#[test]
fn each_rule_accepts_what_keeps_it_and_blames_what_breaks_it() {
    for (format, good, bad, place, cause) in [
        (
            PIECES,
            "2 / -W / L- / r / 1.25 12.5",
            "2 / -W / -L / r / 1.2 1.3",
            (3, 1),
            "not made of the pieces of `a`",
        ),
        (
            PIECES,
            "1 / - / erer / 1.2 1.3",
            "1 / - / ere / 1.2 1.3",
            (3, 1),
            "pieces of `w`",
        ),
        (
            PIECES,
            "1 / - / r / 1.2 1.3",
            "1 / - / r / 1.2 1234.5",
            (4, 5),
            "pieces of `v`",
        ),
        (
            POINTS,
            "3 / 1 2 / 2 1 / 1 1",
            "3 / 1 2 / 1 2 / 1 1",
            (3, 3),
            "`distinct(x, y)` does not hold",
        ),
        (
            PAIRS,
            "3 2 / 1 2 / 3 1",
            "3 2 / 1 2 / 2 1",
            (3, 3),
            "`distinct(min(u, v), max(u, v))`",
        ),
        (
            ORDERED,
            "3 1 / 1 3 5",
            "3 1 / 3 1 5",
            (2, 3),
            "`u < v` does not hold",
        ),
        (SUM, "2 7 / 3 4", "2 7 / 3 5", (2, 3), "`sum(a) == k`"),
        (
            PRIMES,
            "998244353 / 1 / 563",
            "998244353 / 1 / 561",
            (3, 1),
            "`prime(q)`",
        ),
        (
            SOME,
            "2 5 / 0 5 / 5",
            "2 5 / 0 6 / 5",
            (2, 3),
            "`count(a == x) >= 1`",
        ),
        (
            SOME,
            "2 5 / 0 5 / 5",
            "2 5 / 1 5 / 5",
            (2, 3),
            "`min(a) == 0`",
        ),
        (
            SOME,
            "2 5 / 0 5 / 5",
            "2 5 / 0 5 / 6",
            (3, 1),
            "`k` in 1..5",
        ),
        (
            BOARD,
            "2 / 0 9 / 1 1",
            "2 / 0 9 / 9 1",
            (3, 3),
            "`count(g == 9) == 1`",
        ),
        (
            BOARD,
            "2 / 0 9 / 1 1",
            "2 / 8 9 / 1 1",
            (3, 3),
            "g == 7 or g == 8",
        ),
        (
            SQUARE,
            "2 / 4 1 / 2 3",
            "2 / 4 1 / 4 3",
            (3, 1),
            "`distinct(g)`",
        ),
        (
            APART,
            "2 1 / 1 3 / 2",
            "2 1 / 1 3 / 3",
            (3, 1),
            "`distinct(a | b)`",
        ),
        (
            WORDS,
            "2 / ab a / up down",
            "2 / ab ab / up up",
            (2, 4),
            "`distinct(w)`",
        ),
        (
            WORDS,
            "1 / a / up",
            "1 / a / down",
            (3, 1),
            "`count(d == \"up\") >= 1`",
        ),
        (OPEN, "1 2 / 3 4", "1 2 / 3", (2, 2), "the input ends"),
        (OPEN, "1 2", "", (1, 1), "at least 1 repetitions"),
        (
            ENDED,
            "0 1 /  / 1 0 / 0 / 0 0 / 5",
            "0 0 / 5",
            (1, 1),
            "at least 1 repetitions",
        ),
        (
            "repeat 0..1 until \"end\":\n  x: 1..9",
            "end",
            "1 / 2 / end",
            (2, 1),
            "expected `end`",
        ),
        (
            QUERIES,
            "1 2 / 2 / 1 5 / 2",
            "1 2 / 2 / 1 5 / 1 5",
            (4, 3),
            "`count(x) == m`",
        ),
        (
            ROOTED,
            "2 1 2 / 2 1 / 1 2",
            "2 1 2 / 1 2 / 1 2",
            (2, 1),
            "do not lead from vertex 2 to 1",
        ),
        (BRACKETS, "([]) / x()x", "([)] / xxxx", (1, 3), "no partner"),
        (BRACKETS, "() / xx", "() / (x", (2, 1), "no partner"),
        (
            TIMES,
            "2 / 1 0 / 3 -2",
            "2 / 3 2 / 2 2",
            (3, 1),
            "`sorted(t)`",
        ),
        (
            TIMES,
            "1 / 1 0",
            "1 / 2 -1",
            (2, 3),
            "`abs(x) > 1 or t == 1`",
        ),
        (
            PARALLEL,
            "2 / 2 1 / 2 1 / 01 / 00",
            "2 / 2 1 / 1 1 / 01 / 00",
            (3, 1),
            "in 2..2",
        ),
        (
            PARALLEL,
            "2 / 2 1 / 2 1 / 01 / 00",
            "2 / 2 1 / 2 1 / 01 / 01",
            (5, 1),
            "`t != s`",
        ),
        (
            MAZE,
            "2 / 2 / oo / .. / 2 / o# / #o",
            "2 / 2 / oo / .. / 2 / o# / ##",
            (7, 1),
            "== 2`",
        ),
        (
            "a: [2] 1..9\ni: 0..3  x: 1..a[i]",
            "4 5 / 2 5",
            "4 5 / 3 1",
            (2, 1),
            "does not have",
        ),
    ] {
        let format = parse(format);
        assert_eq!(format.read(&lines(good)), Ok(lines(good)));
        assert_flaw(format.read(&lines(bad)), place, cause);
    }
}

#[test]
fn a_rule_that_is_out_of_place_is_shown_with_its_remedy() {
    for (format, place, cause) in [
        (
            "repeat 2:\n  x: 1..9 where distinct(x)",
            (2, 17),
            "on a `where` line after the `repeat`",
        ),
        (
            "repeat 2:\n  x: 1..9 where sum(x) == 9",
            (2, 24),
            "on a `where` line after the `repeat`",
        ),
        ("where 1 < 2", (1, 1), "must follow the lines"),
        (
            "a: [2] 1..9\nx: 1..9 where count(a == x) > 0",
            (2, 15),
            "what comes before",
        ),
        (
            "a: [2] 1..9 where count(a == max(a)) == 1",
            (1, 19),
            "what comes before",
        ),
        (
            "repeat 2:\n  x: 1..9\nrepeat 2:\n  y: 1..9\nwhere distinct(x, y)",
            (5, 7),
            "two different blocks",
        ),
        (
            "repeat 2:\n  one of:\n    \"a\" x: 1..9\n    \"b\" x: 1..9\nwhere sum(x) < 5",
            (5, 11),
            "a name of its own",
        ),
        (
            "s: string [2] of \"ab\" where s > 1",
            (1, 29),
            "only with text",
        ),
        ("repeat 1..5:\n  x: 1..9\ny: 1..9", (3, 1), "must come last"),
        (
            "repeat 2:\n  repeat 1..5:\n    x: 1..9",
            (2, 3),
            "must come last",
        ),
        (
            "repeat 5 until \"0\":\n  x: 1..9",
            (1, 10),
            "repeat 1..100 until",
        ),
        ("s: balanced string [2] of \"(]\"", (1, 24), "whole pairs"),
        (
            "w: [2] distinct string [2] of \"ab\"",
            (1, 17),
            "where distinct(w)",
        ),
    ] {
        assert_flaw(Format::parse(format), place, cause);
    }
}

#[test]
fn the_new_words_can_still_name_values() {
    let format = parse(
        "count: 1..2  abs: 1..count  balanced: 1..2  or: 1..2 where or >= abs  until: balanced..2\ntree on 1..2  as: 1..2\ntree on 1..2  reachable: 1..count  prime: 1..2 where prime > 1",
    );
    assert!(format.read("2 1 1 1 2 1 2 1 1 2 2 2").is_ok());
}

#[test]
fn what_is_steered_still_varies() {
    let distinct = |format, level, figure: fn(&[i64]) -> i64| {
        let format = parse(format);
        let figures = (0..100).map(|seed| figure(&numbers(&generate(&format, seed, level))));
        figures.collect::<std::collections::BTreeSet<i64>>().len()
    };
    let place_of_nine = |numbers: &[i64]| numbers[1..].iter().position(|&x| x == 9).unwrap() as i64;
    assert!(distinct(BOARD, 3, place_of_nine) > 12);
    assert!(distinct(SUM, 4, |numbers| numbers[2]) > 12);
}

#[test]
fn inputs_shrink_within_their_rules() {
    let many = |input: &str| input.split_ascii_whitespace().count() >= 5;
    let nested = |input: &str| input.lines().next().is_some_and(|line| line.contains("[("));
    for (format, bug, minimum) in [
        (POINTS, &many as &dyn Fn(&str) -> bool, "2 / 0 0 / 0 1"),
        (ORDERED, &many, "2 1 / 1 2 1"),
        (SUM, &many, "3 3 / 1 1 1"),
        (BOARD, &many, "2 / 0 0 / 0 9"),
        (SQUARE, &many, "2 / 1 2 / 3 4"),
        (APART, &many, "1 2 / 1 / 2 3"),
        (
            WORDS,
            &|input: &str| input.contains("down"),
            "2 / a aa / up down",
        ),
        (OPEN, &many, "0 0 / 0 0 / 0 0"),
        (QUERIES, &many, "1 1 / 1 1 / 2"),
        (BRACKETS, &nested, "[()] / xxxx"),
    ] {
        let format = parse(format);
        let inputs = (0..200).map(|seed| generate(&format, seed, 7));
        for failing in inputs.filter(|input| bug(input)).take(4) {
            let shrunk = shrink(Way::Format, &format, &failing, bug).input;
            let length = |input: &str| judge::input::size::of(input).0[..4].to_vec();
            assert!(
                length(&shrunk) <= length(&lines(minimum)),
                "{shrunk}from\n{failing}"
            );
        }
    }
}
