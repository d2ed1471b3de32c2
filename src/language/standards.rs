//! Online judges let a contestant choose the language standard, so a program that was written for
//! another one than the default is no compile error.

use super::definition::Template;

/// In an error, these show a program for another standard, even where it reads like a typo.
const OF_OLDER_CPP: &[&str] = &[
    "is ambiguous",
    "concept",
    "requires",
    "co_",
    "char8_t",
    "consteval",
    "constinit",
    "gets",
];
/// What a program for a newer standard lacks, and what GCC then suggests.
const OF_NEWER_CPP: &[&str] = &[
    "no member named",
    "is not a member of",
    "C++23",
    "c++23",
    "c++2b",
];
/// No older standard accepts these. They are most compile errors, which should be reported quickly.
const TYPOS: &[&str] = &[
    "error: expected ",
    "error: stray ",
    "error: missing terminating",
    "was not declared",
    "no member named",
    "use of undeclared identifier",
    "No such file",
    "file not found",
    "ld returned",
];

/// The commands that might accept what `compile` refused with this `output`, each with the flag
/// that it differs in.
pub fn others(compile: &Template, output: &str) -> Vec<(&'static str, Template)> {
    let errors = || output.lines().filter(|line| line.contains("error"));
    let has = |line: &str, signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let says = |signs: &[&str]| errors().any(|line| has(line, signs));
    let may_be_older = says(OF_OLDER_CPP) || errors().next().is_some_and(|line| !has(line, TYPOS));
    let is_unknown = says(&["unrecognized command", "invalid value 'gnu++20'"]);
    [
        ("-std=gnu++20", is_unknown, "-std=gnu++2a"),
        ("-std=gnu++20", has(output, OF_NEWER_CPP), "-std=gnu++2b"),
        ("-std=gnu++20", may_be_older && !is_unknown, "-std=gnu++17"),
        ("-std=gnu++2a", may_be_older, "-std=gnu++17"),
        ("-std=gnu++17", may_be_older, "-std=gnu++14"),
        ("-std=gnu++14", says(&["gets"]), "-std=gnu++11"),
        (
            "--edition=2021",
            says(&["Rust 2024", "edition 2024"]),
            "--edition=2024",
        ),
    ]
    .into_iter()
    .filter(|(_, might_help, _)| *might_help)
    .filter_map(|(flag, _, other)| Some((other, compile.replacing(flag, other)?)))
    .collect()
}
