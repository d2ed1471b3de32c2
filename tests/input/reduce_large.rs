//! Both shrinkers on inputs of 100,000 numbers, within the budget of candidate runs.

use crate::support::{BOTH_WAYS, Bug, Shrunk, array_input, numbers, parse, shrink};

const ARRAY: &str = "n: 1..1e5\na: [n] -1e9..1e9";
const LENGTH: i64 = 100_000;

/// Distinct values of `1..=1_000_003`, in no order.
fn scattered(index: i64) -> i64 {
    index * 7_919 % 1_000_003 + 1
}

fn shrink_both_ways(format: &str, failing: &str, bug: Bug<'_>) -> [Shrunk; 2] {
    BOTH_WAYS.map(|way| shrink(way, &parse(format), failing, bug))
}

fn assert_shrinks_to(format: &str, failing: &str, bug: Bug<'_>, minimum: &str) {
    for shrunk in shrink_both_ways(format, failing, bug) {
        assert_eq!((shrunk.input.as_str(), shrunk.ending), (minimum, Ok(())));
    }
}

#[test]
fn negative_elements_come_down_to_one() {
    let failing = array_input((0..LENGTH).map(|index| -scattered(index)));
    let bug = |input: &str| numbers(input)[1..].iter().all(|&element| element < 0);
    assert_shrinks_to(ARRAY, &failing, &bug, "1\n-1\n");
}

#[test]
fn two_equal_elements_are_found_far_apart() {
    let failing =
        array_input((0..LENGTH).map(|index| scattered(if index == 91_234 { 777 } else { index })));
    let bug = |input: &str| {
        let mut elements = numbers(input).split_off(1);
        elements.sort_unstable();
        elements.windows(2).any(|pair| pair[0] == pair[1])
    };
    assert_shrinks_to(ARRAY, &failing, &bug, "2\n0 0\n");
}

#[test]
fn an_overflow_of_many_small_elements_becomes_one_of_three_large_ones() {
    let failing = array_input((0..LENGTH).map(|index| scattered(index) % 50_000));
    let bug = |input: &str| numbers(input)[1..].iter().sum::<i64>() > i32::MAX.into();
    assert_shrinks_to(
        ARRAY,
        &failing,
        &bug,
        "3\n147483648 1000000000 1000000000\n",
    );
}

#[test]
fn an_overflow_that_needs_thousands_of_elements_keeps_no_more_than_it_needs() {
    let failing = array_input((0..LENGTH).map(|index| scattered(index) % 1_000_000));
    let bug = |input: &str| numbers(input)[1..].iter().sum::<i64>() > i32::MAX.into();
    for shrunk in shrink_both_ways("n: 1..1e5\na: [n] 0..1e6", &failing, &bug) {
        assert_eq!(numbers(&shrunk.input)[0], 2_148);
    }
}

#[test]
fn a_buffer_overrun_keeps_just_enough_zeros() {
    let failing = array_input((0..LENGTH).map(scattered));
    let bug = |input: &str| input.split_ascii_whitespace().count() - 1 > 4_096;
    for shrunk in shrink_both_ways(ARRAY, &failing, &bug) {
        assert!(shrunk.input == array_input(vec![0; 4_097]));
    }
}

#[test]
fn a_large_tree_comes_down_to_its_one_fork() {
    let edges = (2..=LENGTH / 2).map(|child| {
        format!(
            "{} {child}\n",
            if child == 40_000 { 123 } else { child - 1 }
        )
    });
    let failing = format!("{}\n{}", LENGTH / 2, edges.collect::<String>());
    let bug = |input: &str| {
        let mut ends = numbers(input).split_off(1);
        ends.sort_unstable();
        ends.windows(3).any(|three| three[0] == three[2])
    };
    assert_shrinks_to(
        "n: 1..1e5\ntree on 1..n",
        &failing,
        &bug,
        "4\n1 2\n1 3\n1 4\n",
    );
}

#[test]
fn one_test_case_is_found_among_thousands() {
    let case = |index: i64| {
        array_input(
            (0..1 + index % 19)
                .map(|offset| scattered(index + offset) * if index == 4_321 { -1 } else { 1 }),
        )
    };
    let failing = format!("10000\n{}", (0..10_000).map(case).collect::<String>());
    let format = "t: 1..1e4\nrepeat t:\n  n: 1..100\n  a: [n] -1e9..1e9";
    assert_shrinks_to(format, &failing, &|input| input.contains('-'), "1\n1\n-1\n");
}
