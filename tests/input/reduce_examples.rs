//! The wrong solutions under `examples/`, modelled as functions, shrink to their known minima from
//! many failing inputs. The tests of the command line run the real programs.

use std::collections::{BTreeSet, BinaryHeap};
use std::path::Path;

use crate::support::{Bug, assert_reaches, distances, rows};

fn assert_example_reaches(example: &str, bug: Bug<'_>, minimum: &str) {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let read = |path: &Path| std::fs::read_to_string(examples.join(path)).unwrap();
    let harness: toml::Table = read(&Path::new(example).join("harness.toml"))
        .parse()
        .unwrap();
    let format = match harness["problem"]["input_format"].as_str().unwrap() {
        text if text.contains('\n') => text.to_owned(),
        file => read(&Path::new(example).join(file)),
    };
    assert_reaches(&format, bug, minimum);
    assert!(read(Path::new("README.md")).contains(&format!("`{minimum}`")));
}

fn best_subarray(input: &str, start: i64, wrap: fn(i64) -> i64) -> i64 {
    let ending_here = rows(input).remove(1).into_iter().scan(0, |sum, element| {
        *sum = wrap(element + (*sum).max(0));
        Some(*sum)
    });
    ending_here.fold(start, i64::max)
}

#[test]
fn a_maximum_subarray_that_starts_from_zero_needs_one_negative_element() {
    let bug = |input: &str| {
        best_subarray(input, 0, |sum| sum) != best_subarray(input, i64::MIN, |sum| sum)
    };
    assert_example_reaches("max-subarray", &bug, "1 / -1");
}

#[test]
fn a_maximum_subarray_in_32_bits_needs_three_elements() {
    let bug = |input: &str| {
        best_subarray(input, i64::MIN, |sum| (sum as i32).into())
            != best_subarray(input, i64::MIN, |sum| sum)
    };
    assert_example_reaches("max-subarray", &bug, "3 / 147483648 1000000000 1000000000");
}

#[test]
fn a_set_that_is_never_cleared_needs_two_test_cases() {
    let bug = |input: &str| {
        let mut seen = BTreeSet::new();
        rows(input)[1..].chunks(2).any(|case| {
            seen.extend(case[1].iter().copied());
            seen.len() != BTreeSet::from_iter(&case[1]).len()
        })
    };
    assert_example_reaches("distinct-values", &bug, "2 / 1 / 1 / 1 / 2");
}

#[test]
fn a_fill_that_goes_only_down_and_right_needs_three_cells_of_land() {
    let islands = |input: &str, steps: &[(i32, i32)]| {
        let mut land = BTreeSet::new();
        for (row, line) in (0..).zip(input.lines().skip(1)) {
            land.extend(
                (0..)
                    .zip(line.chars())
                    .filter(|cell| cell.1 == '#')
                    .map(|cell| (row, cell.0)),
            );
        }
        let mut count = 0;
        while let Some(start) = land.pop_first() {
            count += 1;
            let mut pending = vec![start];
            while let Some((row, column)) = pending.pop() {
                let near = steps.iter().map(|step| (row + step.0, column + step.1));
                pending.extend(near.filter(|cell| land.remove(cell)));
            }
        }
        count
    };
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let bug = |input: &str| islands(input, &steps[..2]) != islands(input, &steps);
    assert_example_reaches("islands", &bug, "2 2 / .# / ##");
}

#[test]
fn a_vertex_settled_too_early_needs_a_triangle() {
    let bug = |input: &str| {
        let rows = rows(input);
        let (vertices, edges) = (rows[0][0], &rows[1..]);
        let mut settled = vec![-1; vertices as usize];
        settled[0] = 0;
        let mut queue = BinaryHeap::from([(0, 1)]);
        while let Some((negated, from)) = queue.pop() {
            for edge in edges.iter().filter(|edge| edge[..2].contains(&from)) {
                let to = edge[0] + edge[1] - from;
                if settled[to as usize - 1] < 0 {
                    settled[to as usize - 1] = edge[2] - negated;
                    queue.push((negated - edge[2], to));
                }
            }
        }
        settled != distances(vertices, edges, true, vertices)
    };
    assert_example_reaches("shortest-path", &bug, "3 3 / 1 2 1 / 2 3 1 / 1 3 3");
}

#[test]
fn an_element_paired_with_itself_needs_no_other() {
    let bug = |input: &str| {
        let rows = rows(input);
        let (target, elements) = (rows[0][1], &rows[1]);
        let mut prefixes = (0..elements.len()).map(|last| (&elements[..=last], elements[last]));
        let first_found = prefixes.find(|(seen, last)| seen.contains(&(target - last)));
        first_found.is_some_and(|(_, last)| 2 * last == target)
    };
    assert_example_reaches("pair-sum", &bug, "1 2 / 1");
}
