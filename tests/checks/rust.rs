//! Rust.

use serde_json::json;

use crate::c::{array, gist, on_input, problem};
use crate::support::{assert_has, text};

#[test]
fn a_count_that_nothing_gives_a_type_is_widened() {
    let project = problem("rust-equal-pairs");
    let result = on_input(&project, "wrong.rs", &array(70_000, "1"), "");
    assert_eq!(gist(&result), json!(["WA", [["overflow", 8, true]]]));
    assert_eq!(text(&result["failure"]["expected"]).trim(), "2449965000");
}

#[test]
fn an_overflow_inside_the_library_has_the_line_of_its_call() {
    let project = problem("rust-all-products");
    project.write("input.format", "n: 1..9\na: [n] 1..1e9\n");
    let result = on_input(&project, "right.rs", &array(3, "1000000000"), "");
    assert_eq!(gist(&result), json!(["WA", [["overflow", 6, true]]]));
}

#[test]
fn an_unchecked_write_out_of_bounds_rejects() {
    let project = problem("rust-unchecked-prefix");
    let result = on_input(&project, "wrong.rs", &array(100_000, "1"), "");
    let write = json!(["out-of-bounds-write", 10, true]);
    assert_eq!(gist(&result), json!(["RE", [write]]));
    assert_has(text(&result["findings"][0]["message"]), "`prefix`");
}

#[test]
fn a_hash_that_overflows_is_shown_and_accepted() {
    let project = problem("rust-bucket-count");
    let result = on_input(&project, "right.rs", &array(2, "1000"), "");
    assert_eq!(gist(&result), json!(["AC", [["overflow", 9, false]]]));
}
