//! What the generator makes at each level, and how it meets formats that are hard to satisfy.

use crate::format_language::assert_flaw;
use crate::support::{generate, numbers, parse, rows};
use judge::base::random;

const ARRAY: &str = "n: 1..200_000\na: [n] -1e9..1e9";

/// The numbers of two hundred inputs.
fn samples(format: &str, level: u32) -> Vec<Vec<i64>> {
    let format = parse(format);
    (0..200)
        .map(|seed| numbers(&generate(&format, seed, level)))
        .collect()
}

fn largest_first_value(format: &str, level: u32) -> i64 {
    samples(format, level)
        .iter()
        .map(|sample| sample[0])
        .max()
        .unwrap()
}

#[test]
fn a_seed_always_gives_the_same_input() {
    let format = parse("n: 3..9\na: [n] -99..99\ns: string [n] of \"a-z\"\ntree on 1..n");
    assert_eq!(
        generate(&format, 1, 3),
        "5\n99 99 98 96 96\nrrrrr\n4 1\n1 5\n1 2\n4 3\n"
    );
}

#[test]
fn sizes_grow_slowly_at_first_and_then_double() {
    let sizes: Vec<i64> = (0..15)
        .map(|level| largest_first_value(ARRAY, level))
        .collect();
    assert_eq!(
        sizes,
        [2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 36, 64, 128, 256]
    );
}

#[test]
fn the_top_level_reaches_the_bounds_and_the_one_below_does_not() {
    for (format, bound) in [
        ("n: 1..1000\na: [n] 0..1", 1000),
        ("x: 1..1e18", 10_i64.pow(18)),
    ] {
        let top = parse(format).top_level();
        assert_eq!(largest_first_value(format, top), bound);
        assert!(largest_first_value(format, top - 1) < bound);
        assert_eq!(largest_first_value(format, u32::MAX), bound);
    }
}

#[test]
fn a_lone_value_grows_tenfold_so_that_a_loop_up_to_it_can_keep_up() {
    assert_eq!(largest_first_value("n: 1..1e18", 4), 10_001);
}

#[test]
fn sums_overflow_32_bits_while_sizes_are_still_tiny() {
    let weights = "n: 1..1e5\nrepeat n:\n  w: 1..1e9";
    for (format, level) in [(ARRAY, 2), (weights, 5)] {
        let mut sums = samples(format, level)
            .into_iter()
            .map(|sample| sample.iter().sum::<i64>());
        assert!(sums.any(|sum| sum > i32::MAX.into()), "{format}");
    }
}

#[test]
fn arrays_are_often_full_and_sometimes_constant_extreme_or_narrow() {
    let full: Vec<Vec<i64>> = samples(ARRAY, 8)
        .into_iter()
        .filter(|sample| sample[0] >= 12)
        .collect();
    assert!(full.len() > 100);
    let occurs = |holds: fn(&[i64]) -> bool| full.iter().any(|sample| holds(&sample[1..]));
    assert!(occurs(|a| a.iter().all(|&x| x == 1_000_000_000)));
    assert!(occurs(|a| a
        .iter()
        .all(|&x| x == a[0] && x.abs() < 1_000_000_000)));
    assert!(occurs(|a| a.iter().all(|&x| x.abs() <= 2)));
    assert!(occurs(|a| a.iter().all(|&x| x < 0)));
}

#[test]
fn trees_include_paths_and_stars() {
    let largest_degrees: Vec<usize> = samples("tree on 1..20", 0)
        .iter()
        .filter_map(|ends| {
            (1..=20)
                .map(|vertex| ends.iter().filter(|&&end| end == vertex).count())
                .max()
        })
        .collect();
    assert!(largest_degrees.contains(&2) && largest_degrees.contains(&19));
}

#[test]
fn test_cases_share_the_bound_on_their_sum_and_can_use_all_of_it() {
    let format = parse("t: 1..100\nrepeat t:\n  n: 1..1000 where sum(n) <= 1000\n  a: [n] 0..1");
    let sizes = |seed| -> Vec<i64> {
        let rows = rows(&generate(&format, seed, format.top_level()));
        rows[1..].chunks(2).map(|case| case[0][0]).collect()
    };
    let inputs: Vec<Vec<i64>> = (0..200).map(sizes).collect();
    assert_eq!(
        inputs.iter().map(|sizes| sizes.iter().sum()).max(),
        Some(1000)
    );
    assert!(inputs.iter().any(|sizes| sizes == &[1000]));
    assert!(inputs.iter().any(|sizes| sizes.len() == 100));
}

#[test]
fn thousands_of_graphs_fit_under_two_sums() {
    let format = parse(
        "t: 2000..2000\nrepeat t:\n  n: 2..1e4 where sum(n) <= 2e4  m: n-1..2e4 where sum(m) <= 2e4\n  simple connected graph on 1..n with m edges",
    );
    let lines = generate(&format, 0, format.top_level()).lines().count();
    assert!((15_000..=22_001).contains(&lines), "{lines}");
}

#[test]
fn a_format_that_needs_larger_values_than_its_level_has_still_generates() {
    for format in [
        "n: 1..1e5\nk: 500..n\na: [n] 0..1",
        "x: 1..1e9 where x > 1e6",
    ] {
        assert!(samples(format, 0).iter().all(|sample| sample[0] >= 500));
    }
}

#[test]
fn a_format_that_cannot_be_satisfied_is_a_flaw_at_its_place() {
    for (format, place, cause) in [
        (
            "n: 1..5\nk: 1..9  m: 6..n",
            (2, 10),
            "the range of `m` comes out empty",
        ),
        ("a: [5] distinct 1..4", (1, 1), "too few distinct values"),
        ("x: 1..9 where x*x == 2", (1, 1), "`x*x == 2` does not hold"),
        (
            "n: 1..3\nsimple graph on 1..n with 4 edges",
            (2, 1),
            "at most",
        ),
        ("g: grid [1e8][1e8] of \".\"", (1, 1), "too large"),
        ("repeat 1e7:\n repeat 1e7:\n  x: 1..2", (2, 2), "too large"),
        (
            "repeat 3:\n repeat 3:\n  repeat 3:\n   repeat 3:\n    repeat 3:\n     x: 9..index",
            (6, 6),
            "empty",
        ),
    ] {
        let generated = parse(format).generate(&mut random::stream("test", 0, 0), 3);
        assert_flaw(generated, place, cause);
    }
}
