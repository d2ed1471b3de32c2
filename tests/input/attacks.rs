//! Each attack makes a model of its target do quadratic work, counted in steps.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use crate::support::{parse, rows};
use judge::input::attack;

const ARRAY: &str = "n: 1..20_000\na: [n] 1..1e9";
/// Fifty times what a careful search needs.
const SLOW: usize = 200_000;
const GRAPHS: [&str; 3] = [
    "n: 2..2000  m: 1..4000\ndirected graph on 1..n with m edges  w: 1..1e9",
    "n: 2..2000  m: n-1..4000\nsimple connected graph on 1..n with m edges  w: 1..1e6",
    "n: 2..2000  m: n-1..4000\nrepeat n-1:\n  a: 1..index  b: index+1..index+1  c: 1..1e9\nrepeat m-n+1:\n  a: 1..n  b: 1..n  c: 1..1e9",
];

fn attack(format: &str, name: &str) -> Vec<Vec<i64>> {
    let format = parse(format);
    let found = attack::on_format(&format).find(|attack| attack.name == name);
    let input = found.unwrap_or_else(|| panic!("no {name}")).input;
    assert_eq!(format.read(&input).as_ref(), Ok(&input));
    rows(&input)
}

#[test]
fn keys_fill_one_bucket_of_the_table_that_libstdcxx_ends_with() {
    let keys = attack(ARRAY, "unordered-map").remove(1);
    let distinct: HashSet<i64> = keys.iter().copied().collect();
    let mut counts = [5_087, 10_273, 20_753].into_iter();
    let buckets = counts
        .find(|&count| count >= distinct.len() as i64)
        .unwrap();
    assert!(distinct.iter().filter(|&key| key % buckets == 0).count() > 10_000);
}

#[test]
fn the_last_key_probes_thousands_of_slots_of_a_python_dict() {
    let keys = attack(ARRAY, "python-dict").remove(1);
    let distinct: HashSet<i64> = keys.iter().copied().collect();
    let slots = (distinct.len() * 3 / 2).next_power_of_two() as i64;
    let taken: HashSet<i64> = distinct
        .iter()
        .filter(|&&key| key != 1)
        .map(|key| key % slots)
        .collect();
    let probes = std::iter::successors(keys.last().copied(), |slot| Some((slot * 5 + 1) % slots));
    assert!(probes.take(5_000).all(|slot| taken.contains(&slot)));
}

#[test]
fn a_dual_pivot_quicksort_splits_off_four_values_at_a_time() {
    let mut a = attack("n: 1..2000\na: [n] 1..1e9", "java-sort").remove(1);
    let (mut left, right) = (0, a.len() - 1);
    while a.len() - left >= 47 {
        let (length, middle) = (a.len() - left, (left + right) / 2);
        let seventh = (length >> 3) + (length >> 6) + 1;
        let samples = [0, 1, 2, 3, 4].map(|rank| middle + rank * seventh - 2 * seventh);
        assert!(samples.map(|at| a[at]).is_sorted());
        let (low, high) = (a[samples[1]], a[samples[3]]);
        (a[samples[1]], a[samples[3]]) = (a[left], a[right]);
        let (mut less, mut great, mut k) = (left + 1, right - 1, left + 1);
        while k <= great {
            while a[k] > high && great >= k && a[great] > high {
                great -= 1;
            }
            if a[k] > high && great > k {
                a.swap(k, great);
                great -= 1;
            }
            if a[k] < low {
                a.swap(k, less);
                less += 1;
            }
            k += 1;
        }
        (a[right], a[great + 1]) = (a[great + 1], high);
        assert_eq!(great + 2, left + 4);
        left = great + 2;
    }
}

fn neighbours(rows: &[Vec<i64>]) -> HashMap<i64, Vec<(i64, i64)>> {
    let mut neighbours: HashMap<_, Vec<_>> = (1..=rows[0][0]).map(|v| (v, Vec::new())).collect();
    for edge in &rows[1..] {
        neighbours
            .entry(edge[0])
            .or_default()
            .push((edge[1], edge[2]));
    }
    neighbours
}

#[test]
fn a_search_that_keeps_stale_entries_scans_a_hub_again_and_again() {
    for format in GRAPHS {
        let neighbours = neighbours(&attack(format, "stale-entries"));
        let (mut distance, mut steps) = (HashMap::from([(1, 0)]), 0);
        let mut queue = BinaryHeap::from([Reverse((0, 1))]);
        while let Some(Reverse((_, from))) = queue.pop().filter(|_| steps <= SLOW) {
            for &(to, weight) in &neighbours[&from] {
                steps += 1;
                let through = distance[&from] + weight;
                if distance.get(&to).is_none_or(|&known| through < known) {
                    distance.insert(to, through);
                    queue.push(Reverse((through, to)));
                }
            }
        }
        assert!(steps > SLOW, "{steps} on\n{format}");
    }
}

#[test]
fn a_search_with_a_plain_queue_improves_each_vertex_again_and_again() {
    for format in GRAPHS {
        let neighbours = neighbours(&attack(format, "spfa"));
        let (mut distance, mut steps) = (HashMap::from([(1, 0)]), 0);
        let (mut queue, mut queued) = (VecDeque::from([1]), HashSet::from([1]));
        while let Some(from) = queue.pop_front().filter(|_| steps <= SLOW) {
            queued.remove(&from);
            for &(to, weight) in &neighbours[&from] {
                steps += 1;
                let through = distance[&from] + weight;
                if distance.get(&to).is_none_or(|&known| through < known) {
                    distance.insert(to, through);
                    queue.extend(queued.insert(to).then_some(to));
                }
            }
        }
        assert!(steps > SLOW, "{steps} on\n{format}");
    }
}

#[test]
fn attacks_need_room_and_also_fit_an_input_with_no_format() {
    for format in [
        "n: 1..50\na: [n] 1..1e9",
        "n: 1..5000\na: [n] 0..9",
        "s: string [5000] of \"ab\"",
    ] {
        assert_eq!(attack::on_format(&parse(format)).count(), 0, "{format}");
    }
    let large = crate::support::array_input((1..=5000).map(|step| step * 200_000));
    let names: Vec<&str> = attack::on_input(&large).map(|attack| attack.name).collect();
    assert!(
        names.contains(&"unordered-map") && names.contains(&"python-set"),
        "{names:?}"
    );
}
