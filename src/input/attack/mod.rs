//! Inputs that are built to make a standard container or algorithm slow.
//!
//! Each starts from a large valid input, and replaces the values of its arrays or its edges.

mod hashing;
mod paths;
mod sorting;

use super::format::{Extreme, Format};
use super::outline::edit::Input;
use super::outline::guess;
use crate::base::budget;
use crate::base::interrupt;
use crate::base::random;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attack {
    /// Fit to name a case.
    pub name: &'static str,
    /// Completes "an input built against ...".
    pub target: &'static str,
    pub input: String,
}

/// `count` values in `1..=largest`, or nothing if the attack needs more room.
type Sequence = fn(count: usize, largest: i64) -> Option<Vec<i64>>;

const SEQUENCES: [(&str, &str, Sequence); 7] = [
    (
        "unordered-map",
        "the hash tables of libstdc++",
        hashing::libstdcxx::<0>,
    ),
    (
        "unordered-map-2",
        "the hash tables of an older libstdc++",
        hashing::libstdcxx::<1>,
    ),
    (
        "unordered-map-3",
        "the hash tables of an older libstdc++",
        hashing::libstdcxx::<2>,
    ),
    ("python-dict", "Python's dict", hashing::python_dict),
    ("python-set", "Python's set", hashing::python_set),
    ("java-hash-map", "Java's HashMap", hashing::java_hash_map),
    ("java-sort", "Java's Arrays.sort", sorting::dual_pivot),
];

const NETWORKS: [(&str, &str, paths::Network); 3] = [
    (
        "stale-entries",
        "a Dijkstra search that does not skip stale entries",
        paths::hub,
    ),
    (
        "spfa",
        "a shortest-path search with a plain queue",
        paths::shortcuts::<true>,
    ),
    (
        "spfa-2",
        "a shortest-path search with a plain queue",
        paths::shortcuts::<false>,
    ),
];

/// The attacks that fit a format, at its bounds. All are valid, and in canonical layout.
pub fn on_format(format: &Format) -> impl Iterator<Item = Attack> + '_ {
    let random = &mut random::stream("attack", 0, 0);
    let full = format.generate_at(random, &format.plan().tops, Some(Extreme::ALL[0]));
    let text = full.unwrap_or_default();
    let outline = format.outline(&text);
    all(Input::new(text, outline), |draft| format.mend(&draft))
}

/// The attacks that seem to fit a large valid input. A validator must decide on each.
pub fn on_input(input: &str) -> impl Iterator<Item = Attack> + use<> {
    all(Input::new(input.to_owned(), guess::outline(input)), Some)
}

fn all(input: Input, admit: impl Fn(String) -> Option<String>) -> impl Iterator<Item = Attack> {
    (0..SEQUENCES.len() + NETWORKS.len()).filter_map(move |index| {
        interrupt::check().ok()?;
        let (name, target, text) = match SEQUENCES.get(index) {
            Some(&(name, target, make)) => (name, target, admit(with_sequence(&input, make)?)?),
            None => {
                let (name, target, make) = NETWORKS[index - SEQUENCES.len()];
                (name, target, paths::drafts(&input, make).find_map(&admit)?)
            }
        };
        Some(Attack {
            name,
            target,
            input: text,
        })
    })
}

fn with_sequence(input: &Input, make: Sequence) -> Option<String> {
    let mut edit = input.edit();
    let mut has_changed = false;
    for group in &input.outline.groups {
        let largest = group.iter().map(|&n| input.outline.value(n)).max();
        // The largest of this many random values is a good estimate of their bound.
        let Some(largest) =
            largest.filter(|_| group.len() >= budget::input::FEWEST_ATTACKED_VALUES)
        else {
            continue;
        };
        if let Some(sequence) = make(group.len(), largest) {
            group
                .iter()
                .zip(sequence)
                .for_each(|(&n, value)| edit.set(n, value));
            has_changed = true;
        }
    }
    has_changed.then(|| edit.draft())
}
