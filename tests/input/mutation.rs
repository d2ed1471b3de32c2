//! Mutation keeps inputs valid, and reaches the coincidences that it is for.

use crate::format_properties::formats;
use crate::support::{generate, numbers, parse, rows};
use judge::base::random;
use judge::input::format::Format;
use judge::input::mutate::InputMutator;

fn mutants(format: Option<&Format>, input: &str, donor: Option<&str>, count: u64) -> Vec<String> {
    let mutate =
        |seed| InputMutator::new(format).mutate(&mut random::stream("test", seed, 0), input, donor);
    (0..count).filter_map(mutate).collect()
}

#[test]
fn mutants_differ_and_are_valid_with_a_format_and_often_without() {
    for text in formats() {
        let format = parse(text);
        let (mut exact, mut guessed) = (0, 0);
        for seed in 0..4 {
            let (input, donor) = (generate(&format, seed, 4), generate(&format, seed, 5));
            for mutant in mutants(Some(&format), &input, Some(&donor), 40) {
                assert_eq!(format.read(&mutant).as_ref(), Ok(&mutant), "{text}");
                assert_ne!(mutant, input);
                exact += 1;
            }
            let drafts = mutants(None, &input, Some(&donor), 40);
            guessed += drafts
                .iter()
                .filter(|draft| format.read(draft).is_ok())
                .count();
        }
        assert!(
            exact > 100 && guessed > 4,
            "{exact} and {guessed} of\n{text}"
        );
    }
}

#[test]
fn mutation_makes_one_part_depend_on_another_with_or_without_a_format() {
    let format = parse("n: 1..99  k: 1..1e9\na: [n] 1..1e9");
    let (input, donor) = ("5 77777\n5021 303 90017 41 7001\n", "2 5\n123456 654321\n");
    let wanted: [fn(i64, &[i64]) -> bool; 10] = [
        |k, a| k == 5021 + 303 && a.contains(&303),
        |k, a| k == a.iter().sum::<i64>(),
        |k, a| k > 7001 && k % 7001 == 0 && a.contains(&7001),
        |k, a| k == 77777 && a.contains(&k),
        |_, a| a == [41, 303, 5021, 7001, 90017],
        |_, a| a == [7001, 41, 90017, 303, 5021],
        |_, a| a.len() > 5,
        |_, a| a.len() < 5,
        |_, a| a.contains(&1_000_000_000),
        |_, a| a.windows(2).any(|pair| pair == [123_456, 654_321]),
    ];
    for known in [Some(&format), None] {
        let mut all = mutants(known, input, Some(donor), 6000);
        all.retain(|mutant| format.read(mutant).as_ref() == Ok(mutant));
        for (index, holds) in wanted.iter().enumerate() {
            let mut mutants = all.iter().map(|mutant| rows(mutant));
            assert!(
                mutants.any(|rows| holds(rows[0][1], &rows[1])),
                "{index} {}",
                known.is_some()
            );
        }
    }
}

#[test]
fn a_tree_can_gain_a_leaf() {
    let format = parse("n: 1..99\nc: [n] 1..9\ntree on 1..n  w: 1..9");
    let all = mutants(Some(&format), "3\n4 5 6\n1 2 7\n2 3 8\n", None, 200);
    assert!(all.iter().any(|mutant| mutant.starts_with("4\n")));
}

#[test]
fn a_board_of_labelled_cells_often_stays_one_by_its_guessed_outline() {
    let board = "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n";
    let is_board = |draft: &&String| {
        let cells = numbers(draft);
        let mut labels: Vec<i64> = cells.iter().copied().step_by(2).collect();
        labels.sort_unstable();
        let mut directions = cells.iter().skip(1).step_by(2);
        cells.len() == 32
            && labels == Vec::from_iter(1..=16)
            && directions.all(|d| (1..=8).contains(d))
    };
    let valid = mutants(None, board, None, 1000)
        .iter()
        .filter(is_board)
        .count();
    assert!(valid > 100, "{valid}");
}

#[test]
fn any_text_at_all_mutates_without_a_panic() {
    let texts = [
        "",
        "\n",
        "é 3\nñandú x\n",
        "2\n9223372036854775807 -9223372036854775808",
        "0\n\n0.5 01\r\n",
        "1000000000000 2\n1 2\n3 1\n",
    ];
    for (text, donor) in texts
        .iter()
        .flat_map(|text| texts.map(|donor| (text, donor)))
    {
        assert!(
            mutants(None, text, Some(donor), 300)
                .iter()
                .all(|mutant| mutant != text)
        );
    }
}
