//! Both shrinkers on typical contest problems, each with a typical bug.

use std::collections::BTreeSet;

use crate::support::{assert_reaches, distances, numbers, rows};

#[test]
fn a_sum_that_overflows_32_bits() {
    let bug = |input: &str| i32::try_from(rows(input)[1].iter().sum::<i64>()).is_err();
    assert_reaches(
        "n: 1..1e5\na: [n] -1e9..1e9",
        &bug,
        "3 / 147483648 1000000000 1000000000",
    );
}

#[test]
fn a_dot_product_that_overflows_32_bits() {
    let bug = |input: &str| {
        let rows = rows(input);
        i32::try_from(
            rows[1]
                .iter()
                .zip(&rows[2])
                .map(|(a, b)| a * b)
                .sum::<i64>(),
        )
        .is_err()
    };
    assert_reaches(
        "n: 1..1e5\na: [n] 1..3e4\nb: [n] 1..3e4",
        &bug,
        "3 / 18585 30000 30000 / 18697 30000 30000",
    );
}

#[test]
fn a_maximum_that_is_not_reset_between_test_cases() {
    let bug = |input: &str| {
        let rows = rows(input);
        let maxima = rows[1..].chunks(2).map(|case| case[1].iter().max());
        !maxima.is_sorted()
    };
    let format = "t: 1..100\nrepeat t:\n  n: 1..1000 where sum(n) <= 1000\n  a: [n] 1..1e9";
    assert_reaches(format, &bug, "2 / 1 / 2 / 1 / 1");
}

#[test]
fn a_binary_search_that_finds_any_of_equal_elements() {
    let bug = |input: &str| {
        let rows = rows(input);
        rows[1]
            .iter()
            .filter(|&&element| element == rows[0][1])
            .count()
            > 1
    };
    assert_reaches(
        "n: 1..1e5  x: 1..50\na: [n] sorted 1..50",
        &bug,
        "2 1 / 1 1",
    );
}

#[test]
fn a_greedy_knapsack() {
    let bug = |input: &str| {
        let mut items = rows(input);
        let capacity = items.remove(0)[1] as usize;
        let mut best = vec![0; capacity + 1];
        for item in &items {
            for room in (item[0] as usize..=capacity).rev() {
                best[room] = best[room].max(best[room - item[0] as usize] + item[1]);
            }
        }
        items.sort_by(|a, b| (b[1] * a[0]).cmp(&(a[1] * b[0])));
        let take = |(room, worth), item: &Vec<i64>| match room - item[0] {
            ..0 => (room, worth),
            left => (left, worth + item[1]),
        };
        items.iter().fold((capacity as i64, 0), take).1 != best[capacity]
    };
    assert_reaches(
        "n: 1..100  c: 1..1000\nrepeat n:\n  w: 1..c  v: 1..1e9",
        &bug,
        "2 2 / 1 1 / 2 2",
    );
}

#[test]
fn a_sort_that_makes_only_one_pass_over_a_permutation() {
    let bug = |input: &str| {
        let mut permutation = rows(input).remove(1);
        for index in 1..permutation.len() {
            permutation[index - 1..=index].sort_unstable();
        }
        !permutation.is_sorted()
    };
    assert_reaches("n: 1..1e5\np: permutation of 1..n", &bug, "3 / 2 3 1");
}

#[test]
fn a_bracket_check_that_only_counts() {
    let bug = |input: &str| {
        let steps = input
            .lines()
            .nth(1)
            .unwrap()
            .bytes()
            .map(|b| if b == b'(' { 1 } else { -1 });
        let (depth, lowest) = steps.fold((0, 0), |(depth, lowest), step| {
            (depth + step, lowest.min(depth + step))
        });
        depth == 0 && lowest < 0
    };
    assert_reaches("n: 1..1e5\ns: string [n] of \"()\"", &bug, "2 / )(");
}

#[test]
fn a_substring_count_that_skips_overlaps() {
    let bug = |input: &str| {
        let (text, pattern) = input.trim_end().split_once('\n').unwrap();
        let overlapping = (0..text.len()).filter(|&start| text[start..].starts_with(pattern));
        overlapping.count() != text.matches(pattern).count()
    };
    assert_reaches(
        "s: string [1..1e5] of \"a-z\"\np: string [1..len(s)] of \"a-z\"",
        &bug,
        "aaa / aa",
    );
}

#[test]
fn a_subsequence_test_that_only_compares_prefixes() {
    let bug = |input: &str| {
        let (one, other) = input.trim_end().split_once('\n').unwrap();
        let mut rest = other.chars();
        one.chars().all(|letter| rest.any(|later| later == letter)) && !other.starts_with(one)
    };
    assert_reaches(
        "s: string [1..5000] of \"A-Z\"\nt: string [len(s)..5000] of \"A-Z\"",
        &bug,
        "A / BA",
    );
}

#[test]
fn a_flood_fill_that_leaks_through_corners() {
    let bug = |input: &str| {
        let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let mut squares = grid
            .windows(2)
            .flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
        squares.any(|square| square == (b"10", b"01"))
    };
    assert_reaches(
        "n: 1..1000  m: 1..1000\ng: grid [n][m] of \"01\"",
        &bug,
        "2 2 / 10 / 01",
    );
}

#[test]
fn a_maze_search_that_never_goes_up() {
    let bug = |input: &str| {
        let cells = input.split_once('\n').unwrap().1;
        let width = numbers(input)[1] as usize + 1;
        cells.find('T').unwrap() / width < cells.find('S').unwrap() / width
    };
    let format = "n: 1..100  m: 1..100\ng: grid [n][m] of \".#\" with one each of \"ST\"";
    assert_reaches(format, &bug, "2 1 / T / S");
}

#[test]
fn a_transposed_matrix() {
    let bug = |input: &str| {
        let matrix = &rows(input)[1..];
        (0..matrix.len())
            .any(|row| (0..row).any(|column| matrix[row][column] != matrix[column][row]))
    };
    assert_reaches("n: 1..500\na: [n][n] 0..1e9", &bug, "2 / 0 0 / 1 0");
}

#[test]
fn a_tree_diameter_taken_from_the_root() {
    let bug = |input: &str| {
        let rows = rows(input);
        let (vertices, edges) = (rows[0][0], &rows[1..]);
        let farthest_from = |root: i64| {
            let relabel = |&vertex: &i64| {
                if vertex == root {
                    1
                } else if vertex == 1 {
                    root
                } else {
                    vertex
                }
            };
            let edges: Vec<Vec<i64>> = edges
                .iter()
                .map(|edge| edge.iter().map(relabel).collect())
                .collect();
            distances(vertices, &edges, true, vertices)
                .into_iter()
                .max()
        };
        (2..=vertices).any(|root| farthest_from(root) > farthest_from(1))
    };
    assert_reaches("n: 1..1e5\ntree on 1..n", &bug, "3 / 1 2 / 1 3");
}

#[test]
fn shortest_paths_that_take_the_direct_edge() {
    let bug = |input: &str| {
        let rows = rows(input);
        let distance = distances(rows[0][0], &rows[1..], true, rows[0][0]);
        let from_source = rows[1..].iter().filter(|edge| edge[0].min(edge[1]) == 1);
        from_source
            .into_iter()
            .any(|edge| distance[edge[0].max(edge[1]) as usize - 1] < edge[2])
    };
    let format = "n: 2..1e5  m: n-1..2e5\nsimple connected graph on 1..n with m edges  w: 1..1e9";
    assert_reaches(format, &bug, "3 3 / 1 2 1 / 2 3 1 / 1 3 3");
}

#[test]
fn a_single_pass_over_the_edges_of_a_dag() {
    let bug = |input: &str| {
        let rows = rows(input);
        let after = |rounds| distances(rows[0][0], &rows[1..], false, rounds);
        after(1) != after(rows[0][0])
    };
    let format = "n: 1..1e5  m: 0..2e5\nsimple directed acyclic graph on 1..n with m edges";
    assert_reaches(format, &bug, "3 2 / 2 3 / 1 2");
}

#[test]
fn subtree_sizes_that_count_only_children() {
    let bug = |input: &str| rows(input)[1].iter().any(|&parent| parent > 1);
    assert_reaches("n: 2..1e5\nparent: [n-1] 1..index", &bug, "3 / 1 2");
}

#[test]
fn range_sums_that_ignore_updates() {
    let bug = |input: &str| {
        let rows = rows(input);
        let mut current = rows[1].clone();
        rows[2..].iter().any(|query| {
            let first = query[1] as usize - 1;
            if query[0] == 1 {
                current[first] = query[2];
                return false;
            }
            let sum = |elements: &[i64]| elements[first..query[2] as usize].iter().sum::<i64>();
            sum(&current) != sum(&rows[1])
        })
    };
    let format = "n: 1..2e5  q: 1..2e5\na: [n] 1..1e9\nrepeat q:\n  one of:\n    \"1\"  i: 1..n  x: 1..1e9\n    \"2\"  l: 1..n  r: l..n";
    assert_reaches(format, &bug, "1 2 / 1 / 1 1 2 / 2 1 1");
}

#[test]
fn intervals_that_touch_taken_as_apart() {
    let bug = |input: &str| {
        let intervals = &rows(input)[1..];
        let proper = || {
            intervals
                .iter()
                .filter(|interval| interval[0] < interval[1])
        };
        let ends: BTreeSet<i64> = proper().map(|interval| interval[1]).collect();
        proper().any(|interval| ends.contains(&interval[0]))
    };
    assert_reaches(
        "n: 1..1e5\nrepeat n:\n  l: 0..1e9  r: l..1e9",
        &bug,
        "2 / 0 1 / 1 2",
    );
}

#[test]
fn a_cycle_missed_in_one_of_several_graphs() {
    let bug = |input: &str| {
        let rows = rows(input);
        let mut rest = &rows[1..];
        while let [header, later @ ..] = rest {
            if header[1] >= header[0] {
                return true;
            }
            rest = &later[header[1] as usize..];
        }
        false
    };
    let format =
        "t: 1..100\nrepeat t:\n  n: 1..100  m: 0..100\n  simple graph on 1..n with m edges";
    assert_reaches(format, &bug, "1 / 3 3 / 1 2 / 1 3 / 2 3");
}

#[test]
fn a_product_of_two_values_that_overflows() {
    let bug = |input: &str| i32::try_from(numbers(input).iter().product::<i64>()).is_err();
    assert_reaches("a: 1..1e9  b: 1..1e9", &bug, "46273 46409");
}
