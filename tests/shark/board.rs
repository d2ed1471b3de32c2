//! Reading boards, and the trusted solver against known answers.

use judge::base::error::Error;
use judge::model::Size;
use judge::problem::{Reference, Shrinker, Validator};
use judge::shark::Shark;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SAMPLE: &str = "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n";

fn complaint(text: &str) -> String {
    match Shark::new().read_input(text) {
        Err(Error::Usage(message)) => message,
        other => panic!("expected a usage error, got {other:?}"),
    }
}

#[test]
fn the_solver_agrees_with_every_known_answer() {
    let known: Vec<&str> = include_str!("../data/boards.tsv").lines().collect();
    assert!(known.len() > 200);
    for line in known {
        let fields: Vec<&str> = line.split('\t').collect();
        let answer = Shark::new().answer(fields[2]).unwrap();
        assert_eq!(answer.trim(), fields[1], "{}", fields[0]);
    }
}

#[test]
fn any_layout_of_the_numbers_reads_as_the_same_board() {
    let layouts = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace('\n', "  \n\n"),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace(' ', "\u{3000}"),
        SAMPLE.replace(' ', "\u{200b} \u{feff} \u{2060}"),
        SAMPLE.replace('1', "１").replace('0', "０"),
        SAMPLE.trim().to_owned(),
    ];
    for text in layouts {
        assert_eq!(
            Shark::new().read_input(&text).as_deref(),
            Ok(SAMPLE),
            "{text:?}"
        );
    }
}

#[test]
fn a_bad_board_is_refused_with_the_place_and_the_cause() {
    let table = [
        (
            SAMPLE.replace("13 6", "2 6"),
            "line 3, column 5: fish 2 appears twice: it is already at row 1, column 2 of the board",
        ),
        (
            SAMPLE.replace("3 1 1 8", "3 0 1 8"),
            "line 2, column 3: a direction must be from 1 to 8, not `0`",
        ),
        (
            SAMPLE.replace("16 1", "17 1"),
            "line 4, column 1: a fish's number must be from 1 to 16, not `17`",
        ),
        (
            SAMPLE.replace("16 1", "272 1"),
            "line 4, column 1: a fish's number must be from 1 to 16, not `272`",
        ),
        (
            SAMPLE.replace("7 6", "7, 6"),
            "line 1, column 1: a fish's number must be from 1 to 16, not `7,`",
        ),
        (
            SAMPLE.replace("12 2", "12"),
            "line 4, column 16: a board has 32 numbers, but the input ends after 31",
        ),
        (
            format!("{SAMPLE}33"),
            "line 5, column 1: a board has 32 numbers, but `33` follows them",
        ),
        (
            String::new(),
            "line 1, column 1: a board has 32 numbers, but the input ends after 0",
        ),
    ];
    for (text, expected) in table {
        assert_eq!(complaint(&text), expected);
    }
}

#[test]
fn an_error_quotes_a_short_and_harmless_piece_of_a_token() {
    let message = complaint(&format!("\x1b[2J{}", "가".repeat(5000)));
    assert!(
        message.ends_with("`\\u{1b}[2J가가가가가가가가…`"),
        "{message}"
    );
}

#[test]
fn size_counts_the_longest_game_the_tree_and_the_changed_values() {
    let rest = "2 1 3 1 4 1 5 1 6 1 7 1 8 1 9 1 10 1 11 1 12 1 13 1 14 1 15 1 16 1";
    let size = |first: &str| Shark::new().size(&format!("{first} {rest}"));
    assert_eq!(size("1 1"), Size(vec![1, 1, 0]));
    assert_eq!(size("1 7"), Size(vec![2, 4, 1]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_board_is_refused_or_read_into_canonical_layout(
        place in 0..SAMPLE.len(),
        noise in prop::collection::vec(any::<char>(), 0..3),
    ) {
        let mut text = SAMPLE.to_owned();
        text.replace_range(place..=place, &String::from_iter(noise));
        match Shark::new().read_input(&text) {
            Ok(input) => prop_assert_eq!(Shark::new().read_input(&input), Ok(input)),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
