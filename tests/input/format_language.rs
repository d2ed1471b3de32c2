//! What the language means: the inputs that a format takes, and the mistakes that it points out.

use crate::support::{generate, parse};

use judge::input::format::{Format, FormatError};

const SKETCH: &str = "\
n: 1..200_000   m: 0..min(n*n, 200_000)
a: [n] -1e9..1e9
repeat m:
    u: 1..n   v: u..n
";

#[track_caller]
pub fn assert_flaw<T: std::fmt::Debug>(
    result: Result<T, impl Into<FormatError>>,
    place: (usize, usize),
    cause: &str,
) {
    let (FormatError::Flaw(flaw) | FormatError::OverBudget(flaw)) =
        result.map_err(Into::into).unwrap_err()
    else {
        panic!("nothing interrupts this test")
    };
    assert_eq!((flaw.line, flaw.column), place, "{flaw}");
    assert!(flaw.cause.contains(cause), "{flaw}");
}

#[test]
fn an_input_is_read_however_it_is_spaced() {
    let read = parse(SKETCH).read("  2\r\n1 -5\t\t7\n\n1\u{a0}2");
    assert_eq!(read.unwrap(), "2 1\n-5 7\n1 2\n");
}

#[test]
fn a_format_may_have_comments_tabs_crlf_and_non_breaking_spaces() {
    let pasted = "# Sums\r\nn:\u{a0}1..5 # rows\r\n\r\nrepeat n:\r\n\tx: 0..9\r\n\u{a0}\u{a0}\u{a0}\u{a0}s: string [1] of \"#\"\r\n";
    assert_eq!(parse(pasted).read("1 3 #").unwrap(), "1\n3\n#\n");
}

#[test]
fn arithmetic_has_the_usual_precedence_and_rounds_down() {
    for (expression, value) in [
        ("2+3*4", "14"),
        ("10-3-2", "5"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("(0-7)/2", "-4"),
        ("-7%3", "2"),
        ("2.5e5+1_000", "251000"),
        ("max(1, min(9, 4), 3)", "4"),
        ("2^63-1", "9223372036854775807"),
    ] {
        let format = parse(&format!("x: {expression}..{expression}"));
        assert_eq!(generate(&format, 0, 0).trim_end(), value, "{expression}");
    }
}

#[test]
fn decimals_are_padded_to_the_places_of_their_bounds() {
    let format = parse("a: [3] -1.00..10");
    assert_eq!(format.read("-0.5 10 0.07").unwrap(), "-0.50 10.00 0.07\n");
    assert_flaw(format.read("0.125 0 0"), (1, 1), "in -1.00..10.00");
}

#[test]
fn an_empty_array_is_an_empty_line() {
    let format = parse("n: 0..5\na: [n] 1..9\nk: 1..9");
    assert_eq!(format.read("0 4").unwrap(), "0\n\n4\n");
}

#[test]
fn the_words_that_open_statements_can_still_name_values() {
    let format = parse("repeat: 1..2  where: 1..2\ntree: 1..2\nrepeat tree:\n  edges: 1..where");
    assert_eq!(format.read("1 2 1 2").unwrap(), "1 2\n1\n2\n");
}

#[test]
fn a_bad_input_is_refused_at_its_place() {
    let simple = "n: 1..9  m: 0..9\nsimple connected graph on 1..n with m edges";
    let dag = "directed acyclic graph on 1..3 with 3 edges";
    let maze = "g: grid [2][2] of \".#\" with one each of \"S\"";
    let queries = "repeat 2:\n  one of:\n    \"add\"  x: 1..9\n    \"pop\"";
    let cases = "repeat 3:\n  n: 1..9 where sum(n) <= 10";
    for (format, input, place, cause) in [
        (
            SKETCH,
            "2 1\n5 6\n2 1\n",
            (3, 3),
            "expected `v` in 2..2, but found `1`",
        ),
        (
            SKETCH,
            "3 0\n5 6\n",
            (2, 4),
            "the input ends (element 3 of 3)",
        ),
        (
            SKETCH,
            "1 0\n5 6\n",
            (2, 3),
            "expected the end of the input",
        ),
        (SKETCH, "1 0\n05\n", (2, 1), "found `05`"),
        (SKETCH, "1 0\n99999999999999999999999999\n", (2, 1), "9...`"),
        (SKETCH, "\u{1b}[2J", (1, 1), "found `\\u{1b}[2J`"),
        ("a: [3] sorted 1..9", "1 3 2", (1, 5), "must be sorted"),
        ("p: permutation of 1..3", "1 3 1", (1, 5), "has 1 again"),
        ("p: [3] 1..index", "1 3 1", (1, 3), "in 1..2"),
        ("s: string [2..3] of \"a-c\"", "abé", (1, 3), "but has `é`"),
        (
            "s: string [2..3] of \"a-c\"",
            "abca",
            (1, 1),
            "length of 2..3",
        ),
        (
            "u: 1..9  v: 1..9 where v != u",
            "4 4",
            (1, 3),
            "`v != u` does not hold",
        ),
        (cases, "5\n5\n1\n", (3, 1), "`sum(n) <= 10` does not hold"),
        (maze, "S.\n.S\n", (2, 1), "exactly one `S`, but has 2"),
        (queries, "pop\npush 1\n", (2, 1), "expected `add` or `pop`"),
        (simple, "3 2\n1 2\n2 1\n", (3, 1), "already joins 2 and 1"),
        (
            simple,
            "3 2\n1 2\n3 3\n",
            (3, 1),
            "joins vertex 3 to itself",
        ),
        (
            simple,
            "4 3\n1 2\n2 3\n1 3\n",
            (2, 1),
            "do not connect vertex 4",
        ),
        (simple, "4 2\n1 2\n2 3\n", (1, 3), "at least 3 edges"),
        (
            "tree on 0..3",
            "0 1\n1 2\n2 0\n",
            (1, 1),
            "do not connect vertex 3",
        ),
        (dag, "1 2\n2 3\n3 1\n", (1, 1), "form a cycle"),
        ("n: 0..9  k: 1..9/n", "0 1", (1, 1), "divides by zero"),
        (
            "n: 1..1e18\na: [n] 1..9",
            "1000000000000 1",
            (1, 1),
            "is outside 0..100000000",
        ),
        (
            "repeat 1e8:\n  repeat 1e8:\n    a: [0] 1..9",
            "",
            (1, 1),
            "hold no value",
        ),
    ] {
        assert_flaw(parse(format).read(input), place, cause);
    }
}

#[test]
fn a_mistake_in_a_format_is_shown_with_its_place_and_remedy() {
    for (format, place, cause) in [
        ("# nothing\n", (1, 1), "the format is empty"),
        ("n 1..5", (1, 1), "a name and a colon"),
        ("n: 5", (1, 5), "expected `..`"),
        ("n: 1..", (1, 7), "the line ends"),
        ("n: 5..1", (1, 4), "put the lower bound first"),
        ("n: 1..2n", (1, 7), "2*n"),
        ("n: 1..1e19", (1, 4), "64 signed bits"),
        ("n: 1..1/0", (1, 7), "divides by zero"),
        ("n: 1 ≤ 5", (1, 6), "as in `1..n`"),
        ("é: 1..m", (1, 7), "`m` is not known here"),
        ("n: 1..5  n: 1..5", (1, 10), "choose another name"),
        ("max: 1..5", (1, 1), "a word of the language"),
        ("a: [3] 1..5\nk: 1..a", (2, 7), "not a single whole number"),
        ("s: string [3] of \"a\"\nk: 1..s", (2, 7), "`len(s)`"),
        (
            "repeat 2:\n  x: 1..5\ny: 1..x",
            (3, 7),
            "`x` is not known here",
        ),
        ("x: 1..index", (1, 7), "only in an array or a `repeat`"),
        ("repeat 2:\nx: 1..5", (1, 10), "indent its lines"),
        ("repeat 2: x: 1..5", (1, 11), "on the lines below"),
        ("x: 1..5\n  y: 1..5", (2, 3), "out of step"),
        ("repeat 2:\n    x: 1..5\n  y: 1..5", (3, 3), "out of step"),
        ("one of:\n  x: 1..5", (2, 3), "open with a quoted word"),
        (
            "one of:\n  \"1\"\n  \"1\" x: 1..5",
            (3, 3),
            "give each its own word",
        ),
        ("s: string [3] of \"z-a\"", (1, 18), "put it last"),
        ("s: string [3] of \"ab", (1, 18), "not closed"),
        (
            "s: string [0..3] of \"ab\"",
            (1, 12),
            "start its length at 1",
        ),
        (
            "n: 1..5  g: grid [n][n] of \".\"",
            (1, 13),
            "a line of its own",
        ),
        (
            "a: [3] 1..5 where a > 1",
            (1, 13),
            "a whole number or a string",
        ),
        ("simple graph on 1..5", (1, 21), "with m edges"),
    ] {
        assert_flaw(Format::parse(format), place, cause);
    }
}

#[test]
fn nesting_and_size_have_limits() {
    let nested = |depth: usize| {
        let openings = (0..depth).map(|indent| format!("{:indent$}repeat 1:\n", ""));
        format!("{}{:depth$}x: 1..2", openings.collect::<String>(), "")
    };
    assert_eq!(parse(&nested(8)).read("2").unwrap(), "2\n");
    assert_flaw(Format::parse(&nested(9)), (9, 9), "at most 8 deep");
    let brackets = format!("x: 1..{}", "(".repeat(10_000));
    assert_flaw(Format::parse(&brackets), (1, 203), "at most 200 tokens");
    assert_flaw(Format::parse(&"#\n".repeat(40_000)), (1, 1), "64 KiB");
}

#[test]
fn every_format_in_the_reference_generates_inputs_that_it_accepts() {
    let reference = include_str!("../../docs/input-format.md");
    let blocks = reference.split("```format\n").skip(1);
    let formats: Vec<&str> = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    assert!(formats.len() >= 8);
    for format in formats.into_iter().map(parse) {
        let input = generate(&format, 0, 5);
        assert_eq!(format.read(&input), Ok(input));
    }
}
