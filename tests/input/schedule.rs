//! Which inputs a run gets, from a reference and a validator that are plain functions.

use std::time::Duration;

use crate::support::{numbers, parse, rows};
use judge::base::error::{Error, Result};
use judge::input::schedule::{DrawError, Drawn, Oracle, Patience, Schedule};

const ARRAY: &str = "n: 1..3000\na: [n] 1..1e9";
const OPENING: u64 = 112;

struct Programs {
    /// The reference's time in milliseconds, given the input's numbers. Brief patience ends at 1,000,
    /// and generous patience at 4,000.
    time: fn(&[i64]) -> i64,
    is_valid: fn(&str) -> bool,
}

const QUICK: Programs = Programs {
    time: |_| 1,
    is_valid: |_| true,
};

impl Oracle for Programs {
    fn objection(&self, input: &str) -> Result<Option<String>> {
        Ok((!(self.is_valid)(input)).then(|| "no".to_owned()))
    }

    fn answer_time(&self, input: &str, patience: Patience) -> Result<Option<Duration>> {
        match ((self.time)(&numbers(input)), patience) {
            (time @ ..=450, _)
            | (time @ ..=1000, Patience::Brief)
            | (time @ ..=4000, Patience::Generous) => Ok(Some(Duration::from_millis(time as u64))),
            (_, Patience::Brief | Patience::Scant) => Ok(None),
            (_, Patience::Generous) => Err(Error::Judge("the reference gave out".to_owned())),
        }
    }
}

fn run(format: &str, cases: u64, programs: &Programs) -> Vec<Drawn> {
    let schedule = Schedule::new(parse(format));
    let draw = |index| {
        let drawn = schedule.draw(0, index, programs).unwrap();
        assert_eq!(
            schedule.format().read(&drawn.input).as_ref(),
            Ok(&drawn.input)
        );
        drawn
    };
    (0..cases).map(draw).collect()
}

fn answered(cases: &[Drawn]) -> impl Iterator<Item = Vec<i64>> {
    let answered = cases.iter().filter(|case| case.answerable);
    answered.map(|case| numbers(&case.input))
}

#[test]
fn growth_stops_below_the_level_that_is_too_slow_in_any_order_of_asking() {
    let slow_from_6 = Programs {
        time: |numbers| if numbers[0] < 6 { 1 } else { 5000 },
        ..QUICK
    };
    let forward = run(ARRAY, 300, &slow_from_6);
    let backward = Schedule::new(parse(ARRAY));
    for index in (0..300).rev() {
        let drawn = backward.draw(0, index, &slow_from_6);
        assert_eq!(drawn.as_ref(), Ok(&forward[index as usize]));
    }
    assert!(numbers(&forward[0].input)[0] <= 2);
    assert_eq!(answered(&forward).map(|case| case[0]).max(), Some(5));
    assert!(backward.stopped_short());
    let for_limits = |case: &Drawn| !case.answerable && case.input.starts_with("3000\n");
    assert!(forward[..100].iter().any(for_limits));
}

#[test]
fn a_reference_that_keeps_up_gets_the_extremes_of_the_largest_inputs_early() {
    let cases = run(ARRAY, 1000, &QUICK);
    assert!(cases.iter().all(|case| case.answerable));
    let is_full = |case: &Vec<i64>| case[0] == 3000;
    let full: Vec<Vec<i64>> = answered(&cases[..100]).filter(is_full).collect();
    let occurs = |holds: fn(&[i64]) -> bool| full.iter().any(|case| holds(&case[1..]));
    assert!(occurs(|a| a.iter().all(|&x| x == 1_000_000_000)));
    assert!(occurs(|a| a.iter().all(|&x| x == 1)));
    assert!(occurs(|a| a.is_sorted_by(|x, y| x < y)));
    assert!(occurs(|a| a.is_sorted_by(|x, y| x > y)));
    assert!(occurs(|a| a[..1500] == [1; 1500] && a[1500] > 1));
    assert!(answered(&cases).filter(|case| case[0] > 1000).count() < 40);

    let schedule = Schedule::new(parse(ARRAY));
    schedule.draw(0, OPENING, &QUICK).unwrap();
    assert!(!schedule.stopped_short());
}

#[test]
fn the_extremes_of_a_lone_number_include_those_with_few_factors() {
    let cases = run("k: 2..1e12", 100, &QUICK);
    for number in [999_999_999_989_i64, 999_983 * 999_983, 999_983 * 999_979] {
        assert!(answered(&cases).any(|case| case == [number]), "{number}");
    }
}

#[test]
fn the_extremes_have_paths_stars_wide_ranges_and_both_kinds_of_many_tests() {
    let occurs = |format, holds: &dyn Fn(&[Vec<i64>]) -> bool| {
        let cases = run(format, 100, &QUICK);
        assert!(
            cases.iter().any(|case| holds(&rows(&case.input))),
            "{format}"
        );
    };
    let (parents, tree) = ("n: 1..500\np: [n-1] 1..index", "n: 1..500\ntree on 1..n");
    occurs(parents, &|rows| rows[1] == Vec::from_iter(1..500));
    occurs(parents, &|rows| rows[1] == [1; 499]);
    occurs(tree, &|rows| {
        rows[1..].iter().cloned().eq((1..500).map(|v| [v, v + 1]))
    });
    occurs(tree, &|rows| {
        rows[1..].iter().cloned().eq((2..=500).map(|v| [1, v]))
    });
    let ranges = "n: 1..500  q: 1..500\nrepeat q:\n  l: 1..n  r: l..n";
    occurs(ranges, &|rows| rows[1..] == [[1, 500]; 500]);
    let tests = "t: 1..100\nrepeat t:\n  n: 1..500 where sum(n) <= 500\n  a: [n] 0..9";
    occurs(tests, &|rows| rows[..2] == [[1], [500]]);
    occurs(tests, &|rows| rows[0] == [100]);
    occurs(
        "n: 1..999  m: 1..999 where n*m <= 5000\na: [n][m] 0..1",
        &|rows| rows[0] == [999, 5],
    );
}

#[test]
fn the_extremes_reach_the_bounds_within_every_rule() {
    for text in crate::format_totals::FORMATS {
        let schedule = Schedule::new(parse(text));
        let dimensions = |index| {
            let input = schedule.draw(0, index, &QUICK).unwrap().input;
            assert_eq!(
                schedule.format().read(&input).as_ref(),
                Ok(&input),
                "{text}"
            );
            schedule.format().dimensions(&input)
        };
        let all: Vec<_> = (40..88)
            .flat_map(dimensions)
            .filter(|size| size.is_size)
            .collect();
        for size in &all {
            let mut namesakes = all.iter().filter(|other| other.name == size.name);
            assert!(
                namesakes.any(|other| other.reached == Some(size.bound)),
                "{size:?} of\n{text}"
            );
        }
    }
}

#[test]
fn sizes_and_values_grow_apart() {
    let knapsack = "n: 1..100  W: 1..1e9\nrepeat n:\n  w: 1..W";
    let reaches = |time, wanted: fn(&[i64]) -> bool| {
        let cases = run(knapsack, OPENING, &Programs { time, ..QUICK });
        assert!(answered(&cases).any(|case| wanted(&case)));
    };
    let exponential = |numbers: &[i64]| 1 << numbers[0].min(40) >> 8;
    reaches(exponential, |case| {
        case[0] >= 13 && case[1] == 1_000_000_000
    });
    let loops_over_value = |numbers: &[i64]| numbers[1] / 1000;
    reaches(loops_over_value, |case| case[0] == 100);
    reaches(loops_over_value, |case| case[1] >= 100_000);
    let product = |numbers: &[i64]| numbers[0] * numbers[0] * numbers[1] / 1000;
    reaches(product, |case| case[0] == 100);
    reaches(product, |case| case[1] >= 10_000);
}

#[test]
fn a_reference_that_is_a_little_slow_still_answers_at_the_bounds() {
    let time = |numbers: &[i64]| numbers[0] / 6;
    let cases = run(ARRAY, OPENING, &Programs { time, ..QUICK });
    assert!(answered(&cases).any(|case| case[0] == 3000));
}

#[test]
fn a_reference_that_is_slow_on_every_input_still_gets_larger_ones() {
    let time = |numbers: &[i64]| 1200 + numbers[0] * 10;
    let cases = run(ARRAY, OPENING, &Programs { time, ..QUICK });
    assert_eq!(answered(&cases).map(|case| case[0]).max(), Some(128));
    assert!(cases.iter().any(|case| !case.answerable));
}

#[test]
fn a_reference_that_gives_out_on_the_smallest_input_is_an_error() {
    let broken = Programs {
        time: |_| 5000,
        ..QUICK
    };
    let drawn = Schedule::new(parse(ARRAY)).draw(0, 0, &broken);
    assert!(matches!(drawn, Err(DrawError::Oracle(Error::Judge(_)))));
}

#[test]
fn a_validator_filters_and_fails_only_when_it_refuses_nearly_all() {
    let filters: [fn(&str) -> bool; 3] = [
        |input| numbers(input).iter().sum::<i64>() % 10 == 0,
        |input| numbers(input)[0] >= 10,
        |input| {
            std::collections::HashSet::<i64>::from_iter(numbers(input)).len()
                > numbers(input)[0] as usize
        },
    ];
    for is_valid in filters {
        let cases = run(ARRAY, 200, &Programs { is_valid, ..QUICK });
        assert!(cases.iter().all(|case| is_valid(&case.input)));
        assert!(answered(&cases).any(|case| case[0] == 3000));
    }
    let is_valid = |_: &str| false;
    let drawn = Schedule::new(parse(ARRAY)).draw(0, 0, &Programs { is_valid, ..QUICK });
    assert!(matches!(drawn, Err(DrawError::Refused { objection, .. }) if objection == "no"));
}

#[test]
fn a_format_that_cannot_be_satisfied_is_a_flaw() {
    let drawn = Schedule::new(parse("x: 1..9 where x*x == 2")).draw(0, 70, &QUICK);
    assert!(matches!(drawn, Err(DrawError::Format(flaw)) if flaw.line == 1));
}

#[test]
fn a_few_cases_spread_from_tiny_to_the_bounds() {
    let schedule = Schedule::new(parse(ARRAY));
    let size = |index| numbers(&schedule.spread(0, index, 30, &QUICK).unwrap().input)[0];
    let sizes: Vec<i64> = (0..30).map(size).collect();
    assert!(sizes[0] <= 2 && sizes[29] == 3000, "{sizes:?}");
    for range in [3..10, 10..100, 100..1000] {
        assert!(sizes.iter().any(|size| range.contains(size)), "{sizes:?}");
    }
}

#[test]
fn spread_cases_reach_the_largest_value() {
    let schedule = Schedule::new(parse("k: 1..1e9"));
    let inputs = (0..10).map(|index| schedule.spread(0, index, 10, &QUICK).unwrap().input);
    assert_eq!(
        inputs.map(|input| numbers(&input)[0]).max(),
        Some(1_000_000_000)
    );
}

#[test]
fn dimensions_give_each_size_and_stated_bound() {
    let format = parse(
        "n: 1..2e5  m: 0..min(n*n, 1e6/n)  k: 1..n\na: [m] -5..1e9\ns: string [1..50] of \"a\"",
    );
    let dimensions = format.dimensions("3 0 2\n\naaaa\n").into_iter();
    let found: Vec<_> = dimensions
        .map(|d| (d.name, d.is_size, d.reached, d.bound))
        .collect();
    let wanted = [
        ("n", false, Some(3), 200_000),
        ("m", true, Some(0), 1_000_000),
        ("a", false, None, 1_000_000_000),
        ("len(s)", true, Some(4), 50),
    ];
    assert_eq!(
        found,
        wanted.map(|(name, a, b, c)| (name.to_owned(), a, b, c))
    );
}

#[test]
fn a_default_run_has_texts_that_are_built_from_their_pattern() {
    // A matcher whose table of borders falls back to zero, instead of to the next border.
    let careless = |text: &[u8], pattern: &[u8]| {
        let (mut borders, mut matched, mut count) = (vec![0; pattern.len()], 0, 0);
        for end in 1..pattern.len() {
            matched = if pattern[end] == pattern[matched] {
                matched + 1
            } else {
                usize::from(pattern[end] == pattern[0])
            };
            borders[end] = matched;
        }
        matched = 0;
        for &letter in text {
            while matched > 0 && letter != pattern[matched] {
                matched = borders[matched - 1];
            }
            matched += usize::from(letter == pattern[matched]);
            if matched == pattern.len() {
                (count, matched) = (count + 1, borders[matched - 1]);
            }
        }
        count
    };
    let schedule = Schedule::new(parse(
        "s: string [1..2000] of \"a-z\"\np: string [1..2000] of \"a-z\"",
    ));
    for seed in 0..5 {
        let shows = |index| {
            let input = schedule.draw(seed, index, &QUICK).unwrap().input;
            let (text, pattern) = input.trim_end().split_once('\n').unwrap();
            let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
            careless(text, pattern)
                != text
                    .windows(pattern.len())
                    .filter(|&w| w == pattern)
                    .count()
        };
        assert!((0..1000).any(shows), "seed {seed}");
    }
}

#[test]
fn the_later_extremes_of_a_long_input_are_smaller_unless_the_bounds_are_asked_for() {
    let schedule = Schedule::new(parse("n: 1..200000\na: [n] 1..1e9"));
    let slow = Programs {
        time: |numbers| numbers[0],
        ..QUICK
    };
    let size = |drawn: Drawn| numbers(drawn.input.lines().next().unwrap())[0];
    let (first, later) = (64, 64 + 17);
    assert_eq!(size(schedule.draw(0, first, &slow).unwrap()), 200_000);
    assert_eq!(size(schedule.draw(0, later, &slow).unwrap()), 32_768);
    let in_full = |index, factor| schedule.in_full(0, index, factor, &slow).unwrap().map(size);
    assert_eq!(in_full(later, 6.0), Some(200_000));
    assert_eq!([in_full(later, 7.0), in_full(first, 0.5)], [None, None]);
}
