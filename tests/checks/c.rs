//! C and C++.

use serde_json::{Value, json};

use crate::support::{Project, assert_has, notes, repository, text};

/// The first 70 cases reach the bounds.
pub const STRESS: &str = "--reference brute.py --input-format input.format --cases 70";

pub fn problem(name: &str) -> Project {
    let project = Project::new();
    project.copy_folder(&repository("benches/faults").join(name));
    project
}

/// The verdict, and the kind, the line and the weight of each finding.
pub fn gist(result: &Value) -> Value {
    let findings = result["findings"].as_array().unwrap().iter();
    let findings = findings.map(|it| json!([it["kind"], it["line"], it["rejects"]]));
    json!([result["verdict"], findings.collect::<Value>()])
}

/// Judges one input, which has no answer unless `flags` give a reference.
pub fn on_input(project: &Project, program: &str, input: &str, flags: &str) -> Value {
    project.write("one.in", input);
    // With settings of its own, the run takes no brute force by its name.
    project.configure("");
    let line = format!(
        "shrink {program} one.in --config harness.toml --input-format input.format {flags}"
    );
    project
        .judge(&format!("{line} --no-shrink --format json"))
        .result()
}

pub fn array(count: usize, value: &str) -> String {
    format!("{count}\n{}\n", vec![value; count].join(" "))
}

#[test]
fn a_write_out_of_bounds_rejects_and_is_shrunk_replayed_and_in_every_report() {
    let project = problem("word-buffer");
    let reports = "--html page.html --junit junit.xml";
    let result = project.result(&format!("wrong.c {STRESS} {reports}"));
    assert_eq!(
        gist(&result),
        json!(["RE", [["out-of-bounds-write", 7, true]]])
    );
    assert_eq!(
        text(&result["failure"]["minimal"]["input"]).trim(),
        "a".repeat(100)
    );
    let again = project
        .judge(&format!("run wrong.c {STRESS} --no-shrink"))
        .exits(1);
    assert_has(&again.stdout, "failed before");
    for report in [
        again.stdout,
        project.read("page.html"),
        project.read("junit.xml"),
    ] {
        assert_has(report, "wrong.c, line 7: It writes outside `s`");
    }
    project.assert_accepts(&format!("wrong.c {STRESS} --no-sanitize"));
    project.configure("[cases]\nsanitize = false");
    project.assert_accepts(&format!("wrong.c {STRESS}"));
}

#[test]
fn a_write_is_named_with_its_array_its_size_and_the_index() {
    for (name, count, words) in [
        (
            "one-based-array",
            1000,
            "`a`: the index is 1000, and the size 1000",
        ),
        (
            "short-vector",
            3,
            "`prefix`: the index is 3, and the size 3",
        ),
    ] {
        let result = on_input(&problem(name), "wrong.cpp", &array(count, "1"), "");
        assert_eq!(result["verdict"], "RE", "{name}");
        assert_has(
            text(&result["message"]),
            &format!("It writes outside {words}"),
        );
    }
}

#[test]
fn a_write_that_makes_a_program_hang_is_no_time_out() {
    let project = problem("prefix-on-heap");
    project.write(
        "a.c",
        "#include <stdio.h>\nint a[4];\nint main(void) { volatile int i = 4; a[i] = 1; \
         while (i) {} printf(\"%d\", a[0]); }\n",
    );
    let result = on_input(&project, "a.c", "1\n1\n", "--time-limit 200ms");
    assert_eq!(
        gist(&result),
        json!(["RE", [["out-of-bounds-write", 3, true]]])
    );
}

/// A host that took over after the program's initialisers would have run them once, with no input.
#[test]
fn a_forked_checked_build_sees_a_write_in_an_initialiser_as_a_fresh_one_does() {
    let project = problem("prefix-on-heap");
    project.write("input.format", "n: 1..100\n");
    project.write("brute.py", "print(int(input()))\n");
    project.write(
        "a.cpp",
        "#include <cstdio>\nchar seen[100];\n\
         int start() { int n = 0; scanf(\"%d\", &n); seen[n] = 1; return n; }\n\
         int n = start();\nint main() { printf(\"%d\\n\", n); }\n",
    );
    for (engine, is_forked) in [("auto", cfg!(target_os = "linux")), ("fresh", false)] {
        let line = format!("run a.cpp {STRESS} --engine {engine} -v --format json");
        let outcome = project.judge(&line);
        let starts_a_host = |it: &str| it.contains("ASAN_OPTIONS") && it.contains("FORK_SERVER");
        assert_eq!(outcome.stderr.lines().any(starts_a_host), is_forked);
        assert_eq!(
            gist(&outcome.result()),
            json!(["RE", [["out-of-bounds-write", 3, true]]]),
            "{engine}"
        );
    }
}

#[test]
fn a_read_rejects_only_if_the_output_depends_on_it() {
    let (input, answered) = (array(500, "1"), "--reference brute.py");
    for flags in [answered, ""] {
        let result = on_input(&problem("sum-past-the-end"), "wrong.c", &input, flags);
        assert_eq!(
            gist(&result),
            json!(["WA", [["out-of-bounds-read", 9, true]]])
        );
    }
    let project = problem("row-into-row");
    let input = format!("50\n{}", format!("{}\n", ["1"; 50].join(" ")).repeat(50));
    let result = on_input(&project, "right.c", &input, answered);
    assert_eq!(
        gist(&result),
        json!(["AC", [["out-of-bounds-read", 11, false]]])
    );
    let strict = on_input(
        &project,
        "right.c",
        &input,
        &format!("{answered} --sanitize"),
    );
    assert_eq!(
        gist(&strict),
        json!(["RE", [["out-of-bounds-read", 11, true]]])
    );
}

#[test]
fn unset_memory_rejects_with_its_line() {
    let project = problem("prefix-on-heap");
    let result = project.result(&format!("wrong.c {STRESS}"));
    assert_eq!(gist(&result), json!(["WA", [["uninitialised", 7, true]]]));
    project.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n, x, total;\nscanf(\"%d\", &n);\n\
        while (n--) { scanf(\"%d\", &x); total += x; }\nprintf(\"%d\\n\", total); }\n",
    );
    let result = on_input(&project, "a.c", "1\n100000\n", "--reference brute.py");
    assert_eq!(
        (&result["verdict"], &result["findings"][0]["kind"]),
        (&json!("WA"), &json!("uninitialised"))
    );
    assert_has(text(&result["findings"][0]["message"]), "`total`");
}

#[test]
fn an_overflow_with_no_answer_is_decided_by_the_wider_twin() {
    let result = on_input(
        &problem("odd-even-pairs"),
        "wrong.c",
        &array(100_000, "1"),
        "",
    );
    assert_eq!(gist(&result), json!(["WA", [["overflow", 11, true]]]));
    assert_eq!(result["failure"]["expected"], "4999950000\n");

    let cancelling = on_input(
        &problem("sum-that-comes-back"),
        "right.c",
        &array(9, "1000000000"),
        "",
    );
    assert_eq!(
        (
            &cancelling["verdict"],
            &cancelling["findings"][0]["rejects"]
        ),
        (&json!("AC"), &json!(false))
    );
}

#[test]
fn a_hash_may_wrap_with_a_reference_and_without() {
    let project = problem("wrapping-hash");
    project.configure("");
    for flags in [
        STRESS,
        "--config harness.toml --input-format input.format --cases 70",
    ] {
        let result = project.result(&format!("right.c {flags}"));
        assert_eq!(
            gist(&result),
            json!(["AC", [["overflow", 8, false]]]),
            "{flags}"
        );
    }
}

#[test]
fn a_compiler_with_no_sanitizer_runtime_says_so_and_still_finds_unset_memory() {
    let project = problem("prefix-on-heap");
    let script = "#!/bin/sh\ncase \"$*\" in *-fsanitize=*) exit 1;; esac\nexec gcc \"$@\"\n";
    project.write_script("bare-gcc", script);
    project.configure("[languages.c]\ncompile = \"./bare-gcc -O2 {source} -o {exe}\"");
    let flags = "--reference brute.py --sandbox off";
    let right = on_input(&project, "right.c", &array(500, "1"), flags);
    assert_eq!(notes(&right).matches("no sanitizer runtime").count(), 1);
    let wrong = on_input(&project, "wrong.c", &array(500, "1"), flags);
    assert_eq!(wrong["findings"][0]["kind"], "uninitialised");
}

#[test]
fn a_pass_with_no_answer_is_never_called_accepted() {
    let project = problem("prefix-on-heap");
    std::fs::remove_file(project.path("brute.py")).unwrap();
    let ran = project.judge("run right.c --input-format input.format --cases 5");
    let shown = ran
        .exits(0)
        .says("no answers were checked")
        .says("--reference")
        .stdout;
    assert!(
        !shown.contains("AC") && !shown.contains("Accepted"),
        "{shown}"
    );
}

#[test]
fn an_array_that_is_too_small_gets_its_fix() {
    let line = format!("fix wrong.c {STRESS} --format json");
    let result = problem("word-buffer").judge(&line).exits(1).result();
    assert_eq!(result["fixes"][0]["line"], 4);
}
