//! Seeded properties: a format accepts what it generates and shrinks to, and nothing panics.

use crate::support::{BOTH_WAYS, generate, parse, shrink};
use judge::base::random::{self, Random};
use judge::input::format::Format;
use judge::input::size;
use rand::Rng;

const PLAIN_FORMATS: [&str; 18] = [
    "n: 1..200_000   m: 0..min(n*n, 200_000)\na: [n] -1e9..1e9\nrepeat m:\n    u: 1..n   v: u..n",
    "t: 1..1e4\nrepeat t:\n  n: 1..2e5 where sum(n) <= 2e5  k: 1..n\n  a: [n] sorted 0..1e9",
    "n: 0..1000\na: [n] distinct -600..600\nb: [n] sorted distinct 1..2*n",
    "n: 1..1e5\np: permutation of 1..n\nq: permutation of 0..n-1",
    "s: string [1..1e5] of \"a-z\"\nt: string [len(s)] of \"01\"\nk: 0..len(s)",
    "t: 1..10\nrepeat t:\n  n: 1..500  m: 2..500 where sum(n*m) <= 1e4\n  g: grid [n][m] of \".#\" with one each of \"ST\"",
    "n: 0..50  m: 0..50\na: [n][m] 0..9\ng: grid [m][n] of \"01\"",
    "n: 1..1e5  q: 1..1e5\nrepeat q:\n  one of:\n    \"set\" i: 1..n  x: -9..9\n    \"sum\" | \"max\" l: 1..n  r: l..n\n    \"undo\"",
    "n: 1..1e5\nc: [n] 1..3\ntree on 1..n  w: 1..1e9",
    "n: 2..1e5\nparent: [n-1] 1..index",
    "n: 1..1e5  m: 0..2e5\nsimple connected graph on 1..n with m edges  w: 0..1e6\ns: 1..n",
    "n: 1..30  m: 0..n*(n-1)\nsimple directed graph on 0..n-1 with m edges",
    "n: 2..100  m: 1..300\ndirected acyclic graph on 1..n with m edges\nconnected graph on 1..n with n+1 edges",
    "n: 2..100 where n % 2 == 0\nrepeat n/2:\n  u: 1..n  v: 1..n where v != u and u+v > 2",
    "k: 0..10\na: [2^k] 0..1\nb: [2*k] 1..5  c: [k*k] 1..5",
    "n: 1..100\nrepeat n:\n  x: -10.00..10  y: 0.5..n  k: 0..3  row: [k] 0.000..1.000",
    "a: -2^63..2^63-1  b: a..2^63-1\nc: [3] distinct -2^63..2^63-1",
    "n: 1..1000\nm: 100..n\nrepeat 2:\n  repeat index:\n    side: \"L\" | \"R\"",
];

/// Between them, these use every part of the language.
pub fn formats() -> Vec<&'static str> {
    [
        &PLAIN_FORMATS[..],
        &crate::format_totals::FORMATS,
        &crate::format_shorthand::FORMATS,
    ]
    .concat()
}

fn below(random: &mut Random, count: usize) -> usize {
    (random.next_u64() % count as u64) as usize
}

/// Deletes, repeats or replaces a few pieces, taking replacements from `spares`.
fn mutate(random: &mut Random, text: &str, spares: &[&str]) -> String {
    let mut pieces: Vec<&str> = text.split_inclusive([' ', '\n', '.', '[', '(']).collect();
    for _ in 0..=below(random, 3) {
        let place = below(random, pieces.len());
        match below(random, 4) {
            0 => pieces[place] = "",
            1 => pieces.insert(place, pieces[below(random, pieces.len())]),
            2 => pieces.insert(place, spares[below(random, spares.len())]),
            _ => pieces[place] = spares[below(random, spares.len())],
        }
    }
    pieces.concat()
}

#[test]
fn a_format_accepts_what_it_generates_at_every_level() {
    for text in formats() {
        let format = parse(text);
        for level in 0..=format.top_level() {
            for seed in 0..if level < 12 { 30 } else { 1 } {
                let input = generate(&format, seed, level);
                assert_eq!(format.read(&input).as_ref(), Ok(&input), "{text}");
            }
        }
    }
}

#[test]
fn shrinking_tries_only_valid_inputs_and_ends_on_one_that_fails() {
    for (rank, text) in formats().into_iter().enumerate() {
        let (format, seeds) = (parse(text), if rank < PLAIN_FORMATS.len() { 6 } else { 2 });
        for (seed, way) in (0..seeds).flat_map(|seed| BOTH_WAYS.map(|way| (seed, way))) {
            let failing = generate(&format, seed, 4);
            // A bug with no pattern sends the passes down paths that a real one would not.
            let bug =
                |input: &str| input == failing || blake3::hash(input.as_bytes()).as_bytes()[0] < 80;
            let shrunk = shrink(way, &format, &failing, &bug);
            assert!(bug(&shrunk.input));
            assert!(size::of(&shrunk.input) <= size::of(&failing));
        }
    }
}

#[test]
fn a_damaged_format_is_refused_at_a_real_place_or_works() {
    let spares = [
        "0 ",
        "-1",
        "1e18",
        "2^63",
        "1e38",
        "n",
        "index ",
        "/0",
        "*",
        "^",
        "(",
        ")",
        "[",
        "]",
        "..",
        ":",
        "\"",
        "'",
        "\t",
        "\n",
        "\r\n",
        "\n    ",
        "\u{a0}",
        "é",
        "#",
        "repeat n:\n",
        "one of:\n",
        "where ",
        "0.5",
        "|",
    ];
    let (formats, mut working) = (formats(), 0);
    for seed in 0..20_000 {
        let random = &mut random::stream("damaged format", seed, 0);
        let text = formats[below(random, formats.len())];
        let text = mutate(random, text, &spares);
        match Format::parse(&text) {
            Ok(format) if working < 400 => {
                working += 1;
                if let Ok(input) = format.generate(random, 2) {
                    assert_eq!(format.read(&input).as_ref(), Ok(&input), "{text}");
                }
            }
            Ok(_) => {}
            Err(flaw) => {
                let line = text.lines().nth(flaw.line - 1).unwrap_or_default();
                assert!(flaw.column <= line.chars().count() + 1, "{flaw}\n{text}");
            }
        }
    }
    assert_eq!(working, 400);
}

#[test]
fn a_damaged_input_is_refused_or_read_into_a_stable_layout() {
    let spares = [
        "0 ",
        "-1 ",
        "9223372036854775807 ",
        "-9223372036854775808 ",
        "1e3 ",
        "é ",
        "\0",
        "\n",
        "\u{a0}",
    ];
    let (mut accepted, mut refused) = (0, 0);
    for format in formats().into_iter().map(parse) {
        for seed in 0..300 {
            let random = &mut random::stream("damaged input", seed, 0);
            match format.read(&mutate(random, &generate(&format, seed, 2), &spares)) {
                Ok(canonical) => {
                    accepted += 1;
                    assert_eq!(format.read(&canonical).as_ref(), Ok(&canonical));
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} and {refused}");
}
