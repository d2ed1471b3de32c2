//! Failures whose smallest input lies beyond a step that helps on its own.

use std::collections::VecDeque;

use crate::support::{Bug, Way, distances, generate, parse, rows, shrink};

/// The first line of what each of some failing inputs shrinks to.
fn shrunk_heads(way: Way, format: &str, level: u32, bug: Bug<'_>) -> Vec<String> {
    let format = parse(format);
    let inputs = (0..20_000).map(|seed| generate(&format, seed, level));
    let head = |failing: String| {
        let shrunk = shrink(way, &format, &failing, bug).input;
        shrunk.lines().next().unwrap().to_owned()
    };
    inputs
        .filter(|input| bug(input))
        .take(3)
        .map(head)
        .collect()
}

#[test]
fn a_graph_that_is_spelt_out_as_a_tree_and_further_edges_loses_its_idle_leaves() {
    let format = "\
n: 2..1e5  m: n-1..2e5
repeat n-1:
    a: 1..index  b: index+1..index+1  c: 1..1e9
repeat m-n+1:
    a: 1..n  b: 1..n  c: 1..1e9";
    let bug = |input: &str| {
        let rows = rows(input);
        let distances = distances(rows[0][0], &rows[1..], false, rows[0][0]);
        distances.iter().any(|&distance| distance > 2_000_000_000)
    };
    assert_eq!(shrunk_heads(Way::Format, format, 6, &bug), ["4 3"; 3]);
}

/// The steps of a hunter that eats the nearest smaller fish until none is left, and grows. Among
/// the nearest it takes the topmost and leftmost, or else the first that it finds.
fn hunt(mut sea: Vec<Vec<i64>>, takes_first: bool) -> i64 {
    let side = sea.len();
    let start = sea.concat().iter().position(|&cell| cell == 9).unwrap();
    let (mut here, mut size, mut eaten, mut steps) = ((start / side, start % side), 2, 0, 0);
    loop {
        sea[here.0][here.1] = 0;
        let (mut seen, mut queue, mut prey) = (vec![here], VecDeque::from([(0, here)]), Vec::new());
        while let Some((distance, (row, column))) = queue.pop_front() {
            if (1..size).contains(&sea[row][column]) {
                prey.push((distance, (row, column)));
            }
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            for next in [
                (up, column),
                (row, left),
                (row, column + 1),
                (row + 1, column),
            ] {
                if next.0.max(next.1) < side && sea[next.0][next.1] <= size && !seen.contains(&next)
                {
                    seen.push(next);
                    queue.push_back((distance + 1, next));
                }
            }
        }
        let chosen = if takes_first {
            prey.first()
        } else {
            prey.iter().min()
        };
        let Some(&(distance, cell)) = chosen else {
            return steps;
        };
        (here, steps, eaten) = (cell, steps + distance, eaten + 1);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
    }
}

#[test]
fn a_square_shrinks_where_no_row_and_column_can_go_as_they_are() {
    let format =
        "n: 2..20\ng: [n][n] 0..9 where count(g == 9) == 1 and count(g == 7 or g == 8) == 0";
    let bug = |input: &str| {
        let sea = rows(input).split_off(1);
        hunt(sea.clone(), true) != hunt(sea, false)
    };
    // Only about one square of side 3 in a thousand fails, so that one is not always found.
    let sides = shrunk_heads(Way::Format, format, 5, &bug);
    assert!(
        sides.iter().all(|side| side == "3" || side == "4"),
        "{sides:?}"
    );
    assert!(sides.contains(&"3".to_owned()), "{sides:?}");
}
