//! The shape of src/, as docs/architecture.md describes it.

mod source_tree;

use std::collections::{BTreeMap, BTreeSet};

use source_tree::{ModulePath, SourceTree};

/// A folder uses only those before it.
const LAYERS: [&str; 13] = [
    "base", "model", "exec", "language", "input", "problem", "shark", "engine", "explain", "fix",
    "report", "app", "cli",
];

/// What a folder must not use, though it stands before it.
const STRANGERS: &[(&str, &[&str])] = &[
    ("input", &["exec", "language"]),
    ("engine", &["shark"]),
    ("explain", &["shark"]),
    ("fix", &["shark"]),
    (
        "report",
        &[
            "exec", "language", "input", "problem", "shark", "engine", "explain", "fix",
        ],
    ),
];

/// The edges that lie on a circle among the files and subfolders of one folder.
fn circles(tree: &SourceTree) -> Vec<String> {
    let mut folders: BTreeMap<ModulePath, BTreeSet<(String, String)>> = BTreeMap::new();
    for (user, used) in tree.uses() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        let member = |path: &ModulePath| path.get(shared).map_or("mod", |name| name).to_owned();
        let edges = folders.entry(user[..shared].to_vec()).or_default();
        edges.insert((member(&user), member(&used)));
    }
    let mut found = Vec::new();
    for (folder, edges) in &folders {
        for (from, to) in edges.iter().filter(|(from, to)| reaches(edges, to, from)) {
            found.push(format!("{}: {from} uses {to}", folder.join("/")));
        }
    }
    found
}

fn reaches(edges: &BTreeSet<(String, String)>, start: &str, goal: &str) -> bool {
    let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(node) = open.pop() {
        let next = edges.iter().filter(|(from, _)| from == node);
        open.extend(next.map(|(_, to)| &**to).filter(|to| seen.insert(*to)));
    }
    seen.contains(goal)
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_folder_uses_only_the_layers_before_it() {
    let place = |folder: &str| {
        let place = LAYERS.iter().position(|layer| *layer == folder);
        place.unwrap_or_else(|| panic!("`{folder}` has no place among the layers"))
    };
    let is_stranger = |user: &str, used: &str| {
        (STRANGERS.iter()).any(|(folder, strangers)| *folder == user && strangers.contains(&used))
    };
    let uses = SourceTree::of_the_crate().uses();
    assert!(uses.len() > 1000, "the imports were not read");
    let wrong = uses.iter().filter(|(user, used)| {
        place(&used[0]) > place(&user[0]) || is_stranger(&user[0], &used[0])
    });
    assert_none(wrong.map(|(user, used)| format!("{} uses {}", user.join("/"), used.join("/"))));
}

#[test]
fn the_files_of_a_folder_form_no_circle() {
    assert_none(circles(&SourceTree::of_the_crate()));
}

#[test]
fn a_type_name_has_one_meaning() {
    let mut homes = SourceTree::of_the_crate().type_names();
    homes.retain(|_, files| files.len() > 1);
    assert_none((homes.iter()).map(|(name, files)| format!("{name}: {}", files.join(", "))));
}

#[test]
fn a_circle_is_seen_through_groups_and_reexports() {
    let tree = SourceTree::new([
        (
            "a/mod.rs",
            "mod b; mod c; pub use b::{B, more::*}; pub use c::C;",
        ),
        ("a/b.rs", "use super::{C as D}; pub struct B(D);"),
        ("a/c.rs", "pub struct C; fn f() { crate::a::B::new() }"),
    ]);
    assert_eq!(circles(&tree), ["a: b uses c", "a: c uses b"]);
}
