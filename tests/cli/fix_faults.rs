//! The folders of tests/faults/fix: fixes that would be false, and files that would be harmed.

use serde_json::Value;

use crate::support::{Project, assert_has, notes, text};

const IN_C: &str = "a.c --reference ref.c --input-format input.format --cases 100";

/// The clock allows far more than these searches take, so that a busy machine finds the same.
fn fix(project: &Project, line: &str) -> Value {
    let line = format!("fix --format json --for 10m {line}");
    project.judge(&line).exits(1).result()
}

#[test]
fn apply_changes_the_bytes_of_the_edit_and_no_others() {
    let project = Project::of_fault("fix/apply-changes-comment");
    let before = project.read("a.c");
    fix(&project, &format!("{IN_C} --apply"));
    let after = project.read("a.c");
    let place = (before.bytes().zip(after.bytes()))
        .position(|(old, new)| old != new)
        .unwrap();
    assert_eq!(after, format!("{}={}", &before[..place], &before[place..]));
}

#[cfg(unix)]
#[test]
fn apply_keeps_the_links_and_the_mode() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::of_fault("fix/apply-breaks-hard-link");
    project.tool("ln", ["a.c", "b.c"]);
    project.tool("chmod", ["640", "a.c"]);
    let before = project.read("a.c");
    fix(&project, &format!("{IN_C} --apply"));
    assert_ne!(project.read("a.c"), before);
    assert_eq!(project.read("b.c"), project.read("a.c"));
    assert_eq!(
        project.path("a.c").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn an_edit_that_writes_out_of_bounds_is_no_fix() {
    let result = fix(&Project::of_fault("fix/fix-writes-out-of-bounds"), IN_C);
    assert_has(
        text(&result["fixes"][0]["after"]).replace(' ', ""),
        "i=0;i<n;",
    );
}

#[test]
fn a_constant_that_is_copied_from_a_stored_answer_is_no_fix() {
    let project = Project::of_fault("fix/fix-fits-stored-cases");
    let before = project.read("a.c");
    fix(&project, "a.c --cases-dir cases --apply");
    project.write("unseen/1.in", "1\n-5\n");
    project.write("unseen/1.out", "-5\n");
    assert!(
        project.read("a.c") == before || project.verdict("a.c --cases-dir unseen") == "AC",
        "{}",
        project.read("a.c")
    );
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn an_overflow_is_mended_at_its_cause() {
    let project = Project::of_fault("fix/false-fix-overflow");
    fix(
        &project,
        "wrong.rs --input-format input.format --reference brute.py --cases 200 --apply",
    );
    project.write("unseen/1.in", project.read("hack.in"));
    project.write("unseen/1.out", "27105055\n");
    project.assert_accepts("wrong.rs --cases-dir unseen --cases 0");
}

#[test]
fn whole_numbers_in_a_float_get_an_integer_type_and_not_a_wider_float() {
    let result = fix(&Project::of_benchmark("collinear"), "wrong.c");
    assert_has(text(&result["fixes"][0]["after"]), "long long left");
}

#[test]
fn no_edit_is_offered_where_every_known_answer_is_the_same() {
    let project = Project::new();
    project.write("input.format", "n: 1..1e9\n");
    project.write(
        "brute.py",
        "import zlib\nprint('Yes' if zlib.crc32(input().encode()) == 7 else 'No')\n",
    );
    project.write("a.py", "print('Yes' if int(input()) % 3 == 0 else 'No')\n");
    let result = fix(&project, "a.py --cases 100");
    assert_eq!(result["fixes"], Value::Array(Vec::new()));
    assert_has(notes(&result), "has the same answer");
}
