//! The sort key, and what shrinking by a validator promises whatever the input.

use std::collections::HashSet;

use crate::support::{Candidate, generate, parse};
use judge::base::error::Error;
use judge::input::shrink::{Search, Stop};
use judge::input::{reduce, size};

/// Shrinks with no format behind the validator.
fn reduced(
    failing: &str,
    bug: impl Fn(&str) -> bool,
    mut valid: impl FnMut(&str) -> Result<bool, Error>,
) -> Result<String, Stop> {
    let mut candidate = Candidate::new(&bug);
    let mut search = Search::new(&mut candidate, failing.to_owned(), size::of(failing));
    reduce::shrink(&mut search, &mut valid)?;
    Ok(search.best().to_owned())
}

#[test]
fn sizes_put_inputs_in_order_of_how_easy_they_are_to_follow() {
    let ascending = [
        "",
        "0",
        "00",
        "1",
        "-1",
        "2",
        "0.25",
        "9223372036854775807",
        ".",
        "a",
        "b",
        "A",
        "#",
        "aa",
        "ab",
        "ba",
        "0 0",
        "0 1",
        "1 0",
        "1 2",
        "2 1",
        "1 -2",
        "9223372036854775807 9223372036854775807",
        "0 0 0",
    ];
    for pair in ascending.windows(2) {
        assert!(size::of(pair[0]) < size::of(pair[1]), "{pair:?}");
    }
}

#[test]
fn a_string_of_digits_gets_smaller_as_it_gets_shorter() {
    let digits = "1000110100000000001011100";
    for start in 1..digits.len() {
        assert!(size::of(&digits[start..]) < size::of(&digits[start - 1..]));
    }
}

#[test]
fn a_size_is_told_by_its_tokens_and_text() {
    let tokens_and_text = |input| size::of(input).0[..2].to_vec();
    assert_eq!(tokens_and_text("-1\n"), [1, 0]);
    assert_eq!(tokens_and_text("2 2\n.#\né#\n"), [4, 4]);
}

#[test]
fn the_line_layout_is_kept() {
    let failing = "3\n\nx  10\t20 30 \nend\n";
    let has_frame = |input: &str| Ok(input.contains("\n\nx  ") && input.ends_with("\nend\n"));
    let shrunk = reduced(failing, |input| input.contains("\t2"), has_frame);
    assert_eq!(shrunk.unwrap(), "0\n\nx  0\t2 \nend\n");
}

#[test]
fn the_validator_is_never_asked_the_same_twice() {
    let format = parse("n: 2..20\na: [n] 1..99\ntree on 1..n");
    let mut asked = HashSet::new();
    let shrunk = reduced(
        &generate(&format, 0, 9),
        |_| true,
        |input| {
            assert!(asked.insert(input.to_owned()));
            Ok(format.read(input).as_deref() == Ok(input))
        },
    );
    assert_eq!(shrunk.unwrap(), "2\n1 1\n1 2\n");
}

#[test]
fn the_calls_of_a_validator_that_refuses_everything_are_bounded() {
    let failing: String = (100..200)
        .map(|row| format!("{row} 27 38 49 50\n"))
        .collect();
    let mut calls = 0;
    let ending = reduced(
        &failing,
        |_| panic!("nothing is valid"),
        |_| {
            calls += 1;
            Ok(false)
        },
    );
    assert_eq!((ending, calls), (Err(Stop::Budget), 10_000));
}

#[test]
fn a_broken_validator_stops_the_search_with_its_error() {
    let broken = Error::Judge("the validator crashed".to_owned());
    let ending = reduced("2\n5 6\n", |_| true, |_| Err(broken.clone()));
    assert_eq!(ending, Err(Stop::Failed(broken)));
}

#[test]
fn any_text_at_all_shrinks_without_a_panic() {
    let pieces = [
        "0 ",
        "1 ",
        "2 ",
        "3 ",
        "1\n",
        "2\n",
        "3\n",
        "\n",
        "\r\n",
        " ",
        "\t",
        "-1 ",
        "01",
        "0.5 ",
        "ab",
        "é",
        "\u{a0}",
        "9223372036854775807 ",
        "-9223372036854775808\n",
        "99999999999999999999 ",
    ];
    let choices = parse(&format!("n: 1..20\na: [n] 0..{}", pieces.len() - 1));
    for seed in 0..300 {
        let chosen = crate::support::numbers(&generate(&choices, seed, 8));
        let failing: String = chosen[1..]
            .iter()
            .map(|&piece| pieces[piece as usize])
            .collect();
        let luck = |input: &str, byte: usize| blake3::hash(input.as_bytes()).as_bytes()[byte];
        let bug = |input: &str| input == failing || luck(input, 0) < 20;
        match reduced(&failing, bug, |input| Ok(luck(input, 1) < 200)) {
            Ok(shrunk) => assert!(bug(&shrunk) && size::of(&shrunk) <= size::of(&failing)),
            Err(stop) => assert_eq!(stop, Stop::Budget),
        }
    }
}
