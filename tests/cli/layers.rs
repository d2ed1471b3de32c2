//! The shape of src/, as docs/architecture.md describes it.

use std::collections::BTreeSet;
use std::fs;

use walkdir::WalkDir;

use crate::support::repository;

/// A module uses only those before it, so there can be no circle.
const LAYERS: &str = "units error text files random interrupt model report cache exec language \
    store shard shrink rewrite input program problem config contest shark package search engine fix app cli";
const WIRING: [&str; 2] = ["app", "cli"];

/// Each top-level module that a file names after `crate::`.
fn modules_named(source: &str) -> BTreeSet<&str> {
    let word = |text: &'_ str| text.find(|each: char| !each.is_alphanumeric() && each != '_');
    let paths = source
        .split("crate::")
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    let names = paths
        .map(str::trim)
        .map(|path| &path[..word(path).unwrap_or(path.len())]);
    names
        .filter(|name| LAYERS.split(' ').any(|layer| layer == *name))
        .collect()
}

/// Every file, its top-level module, and a module that it uses.
fn uses() -> Vec<(String, String, String)> {
    let root = repository("src");
    let mut uses = Vec::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let top = path
                .iter()
                .next()
                .unwrap()
                .to_str()
                .unwrap()
                .trim_end_matches(".rs");
            for used in modules_named(&fs::read_to_string(entry.path()).unwrap()) {
                uses.push((path.display().to_string(), top.to_owned(), used.to_owned()));
            }
        }
    }
    uses
}

fn place(module: &str) -> usize {
    let place = LAYERS.split(' ').position(|layer| layer == module);
    place.unwrap_or_else(|| panic!("`{module}` has no place among the layers"))
}

#[test]
fn every_module_has_a_layer_and_uses_only_those_before_it() {
    let library = fs::read_to_string(repository("src/lib.rs")).unwrap();
    let modules = library
        .lines()
        .filter_map(|line| line.strip_prefix("pub mod "));
    let places: BTreeSet<_> = modules
        .map(|name| place(name.trim_end_matches(';')))
        .collect();
    assert!(places.len() > 20);
    for (file, module, used) in uses() {
        assert!(place(&used) <= place(&module), "{file} uses `{used}`");
    }
}

#[test]
fn only_the_wiring_names_the_shark_or_a_report() {
    for (file, module, used) in uses() {
        let is_allowed = module == used || WIRING.contains(&&*module);
        assert!(
            is_allowed || !["shark", "report"].contains(&&*used),
            "{file} uses `{used}`"
        );
    }
}

#[test]
fn grouped_imports_are_seen() {
    let source = "use crate::{shark, text::wrap};\nlet x = crate::cli::main();";
    assert_eq!(modules_named(source), ["cli", "shark", "text"].into());
}
