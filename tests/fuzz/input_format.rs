//! No text makes the format's parser panic, and a format reads back what it generates.

use judge::base::error::Flaw;
use judge::base::random;
use judge::input::format::{Format, FormatError};

use crate::support::{self, fuzz};

const TOKENS: &str = "n~m~s~: ~, ~..~0~1~9~1e18~2^63~0.5~ ~ ~\n~\n  ~\t~[~]~(~)~+~-~*~/~%~^~|~<=~<~≤~==~\
    !=~\"a\"~\"~é~#~n: 1..5\n~repeat ~until ~one of:~ where ~ and ~ or ~sum~count~min~abs~len~index~\
    prime~distinct ~sorted ~string ~grid ~ of ~tree on ~graph on ~ with ~ edges~ as ~undirected ";

/// Capitals are markers. Sizes stay small, so that no format spends the generator's whole budget.
const GRAMMAR: [(char, &[&str]); 6] = [
    (
        'S',
        &[
            "x: D",
            "x: D where C",
            "x, y: D",
            "E <= x < y <= E",
            "x: [E][E] R",
            "x: grid [E][E] of A",
            "x: grid [E][E] of A where count(x == \"a\") == E",
            "repeat E:\n  x: D\nwhere C",
            "repeat E:\n  x: R where sum(x) <= E",
            "repeat R until \"0\":\n  x: D",
            "repeat R:\n  x: D",
            "repeat E:\n  one of:\n    \"1\" x: D\n    \"2\"\n      y: D",
            "tree on R  x: D",
            "simple connected graph on R with E edges",
            "directed acyclic graph on R with E edges",
            "directed graph on R with E edges reachable from E as x y where C",
        ],
    ),
    (
        'D',
        &[
            "R",
            "R",
            "[E] R",
            "[E] distinct R",
            "[E] sorted R",
            "permutation of R",
            "0.00..E",
            "string [E] of A",
            "string [R] of A",
            "balanced string [E] of \"()a\"",
            "\"a\" | \"b\"",
            "[E] string [E] of A",
            "string [R] of A + \"b\"",
            "-2^63..2^63-1",
        ],
    ),
    (
        'C',
        &[
            "x != E",
            "x < E",
            "prime(x)",
            "sum(x) == E",
            "max(x) >= E",
            "distinct(x)",
            "sorted(x)",
            "count(x == E) == E",
            "count(x == \"a\") >= E",
            "x[E] == \"a\"",
            "x == s",
            "C and C",
            "C or C",
        ],
    ),
    ('R', &["1..n", "0..E", "1..E", "E..E", "-3..3"]),
    (
        'E',
        &[
            "n",
            "n",
            "0",
            "1",
            "3",
            "a[1]",
            "len(s)",
            "sum(a)",
            "index",
            "(E-E)",
            "E+E",
            "E/E",
            "min(E, E)",
        ],
    ),
    ('A', &["\"ab\"", "\"a-z\"", "\"b\" with one each of \"a\""]),
];
const PROGRAM: &str = "n: 1..4\na: [n] 0..2\ns: string [1..3] of \"ab\"\nS\n";

#[test]
fn arbitrary_text() {
    fuzz!(2_000, |bytes: &[u8]| {
        check(&String::from_utf8_lossy(bytes));
    });
}

#[test]
fn token_soup() {
    fuzz!(10_000, |bytes: &[u8]| {
        check(&support::tokens(&Vec::from_iter(TOKENS.split('~')), bytes));
    });
}

#[test]
fn grammatical_text() {
    fuzz!(4_000, |bytes: &[u8]| {
        check(&grammatical(bytes));
    });
}

#[test]
fn the_grammar_mostly_gives_formats_that_parse() {
    let formats = support::seeded(200).map(|bytes| Format::parse(&grammatical(&bytes)));
    assert!(formats.filter(Result::is_ok).count() > 100);
}

fn grammatical(bytes: &[u8]) -> String {
    support::expand(PROGRAM, &GRAMMAR, &mut bytes.iter().copied())
}

fn check(text: &str) {
    let format = match Format::parse(text) {
        Ok(format) => format,
        Err(flaw) => return assert_is_clear(&flaw, text),
    };
    if let Err(flaw) = format.reading_code(&[]) {
        assert_is_clear(&flaw, text);
    }
    for level in [0, 3] {
        match format.generate(&mut random::stream("fuzz", 0, 0), level) {
            Ok(input) => assert_eq!(format.read(&input).as_ref(), Ok(&input), "{text}"),
            Err(FormatError::Flaw(flaw) | FormatError::OverBudget(flaw)) => {
                return assert_is_clear(&flaw, text);
            }
            Err(FormatError::Interrupted) => panic!("nothing interrupts this test"),
        }
    }
}

/// It names a place that the text has, and a cause.
fn assert_is_clear(flaw: &Flaw, text: &str) {
    let line = text.lines().nth(flaw.line - 1).unwrap_or_default();
    assert!(flaw.column <= line.chars().count() + 1, "{flaw}\n{text}");
    assert!(!flaw.cause.is_empty(), "{text}");
}
