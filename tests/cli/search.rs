//! Faults that need an extreme, a structure or an attack, and what a pass says that it covered.

use crate::support::{Project, assert_has, notes, text};

fn fault(name: &str) -> Project {
    Project::of_fault(&format!("search/{name}"))
}

const BY_FORMAT: &str = "--reference brute.py --input-format input.format --no-shrink";

#[test]
fn faults_at_the_extremes_and_in_coincidences_are_found_by_a_default_run() {
    for (folder, candidate, verdict) in [
        ("big-value-never-tried", "inf.cpp", "WA"),
        ("deep-path", "sol.py", "RE"),
        ("prefix-function", "sol.rs", "WA"),
    ] {
        assert_eq!(
            fault(folder).verdict(&format!("{candidate} {BY_FORMAT}")),
            verdict,
            "{folder}"
        );
    }
    let line = "o.cpp --reference ref.cpp --input-format q.format --cases 200 --no-shrink";
    assert_eq!(fault("short-of-bounds").verdict(line), "WA");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_quadratic_program_gets_a_firm_time_out_with_or_without_a_reference() {
    for reference in ["--reference ac.cpp", ""] {
        let result =
            fault("quadratic").result(&format!("slow.py {reference} --input-format input.format"));
        assert_eq!(result["verdict"], "TLE");
        assert_eq!(result["failure"]["flaky"], false);
        assert!(result["failure"]["minimal"].is_null());
        assert_has(notes(&result), "the default of 1 s applied");
    }
}

#[test]
fn a_pass_with_no_reference_says_that_no_answer_was_checked() {
    let project = fault("quadratic");
    std::fs::remove_file(project.path("slow.py")).unwrap();
    let line = "run ac.cpp --input-format input.format --cases 70";
    project
        .judge(line)
        .exits(0)
        .says("no answers were checked")
        .says("Limits checked at n = 200,000");
    project
        .judge("run ac.cpp --input-format input.format --cases 10")
        .says("Not reached: n = 200,000");
    assert_eq!(project.result(&line[4..])["answers_checked"], false);
}

#[test]
fn a_brute_force_that_gives_out_stops_the_growth() {
    let line = "run ok.cpp --reference rec.py --input-format f.format --cases 99";
    fault("brute-force-gives-out")
        .judge(line)
        .exits(0)
        .says("A faster reference would check more")
        .says("Answers checked up to n = ")
        .says("; limits checked at n = ");
}

#[test]
fn a_validator_beside_a_format_filters() {
    let line = format!("sol.cpp {BY_FORMAT} --validator val.py --compare float --cases 50");
    let result = fault("validator-as-filter").result(&line);
    assert!(result["cases_run"].as_u64() > Some(0), "{result:#}");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn attacks_are_tried_only_under_hack() {
    let line = "--reference ac.cpp --input-format input.format --cases 20 --no-shrink";
    for (folder, candidate) in [
        ("hash-collisions", "hash.cpp"),
        ("stale-queue", "nostale.cpp"),
    ] {
        let project = fault(folder);
        project.assert_accepts(&format!("{candidate} {line}"));
        let result = project.result(&format!("{candidate} {line} --hack"));
        assert_eq!(result["verdict"], "TLE", "{folder}");
        assert_has(notes(&result), "--hack built this input against");
    }
}

#[test]
fn the_shrinker_reaches_the_known_small_inputs() {
    let tokens = |input: &str| input.split_whitespace().count();
    for (folder, line) in [
        (
            "grid-not-minimal",
            "sol.cpp --reference brute.py --generator gen.py --validator val.py",
        ),
        (
            "graph-not-minimal",
            "ovf.cpp --reference brute.py --input-format input.format",
        ),
    ] {
        let project = fault(folder);
        let result = project.result(line);
        let minimal = text(&result["failure"]["minimal"]["input"]);
        assert!(
            tokens(minimal) <= tokens(&project.read("small.in")),
            "{folder}: {minimal}"
        );
    }
}

/// The fault lies behind three conditions, which no generated input meets together.
fn nested_fault() -> Project {
    let project = Project::new();
    let program = |wrong: u8| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n int a, b, c, d, r = 0;\n scanf(\"%d %d %d %d\", &a, &b, &c, &d);\n \
         if (a == b) {{ if (c == d) {{ if (a + 1 == c && a > 9) {{ r = {wrong}; }} }} }}\n printf(\"%d\\n\", r + a % 2);\n}}\n"
        )
    };
    project.write("wrong.c", program(2));
    project.write("brute.c", program(0));
    project.write("gen.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { int s = atoi(v[1]); printf(\"%d %d %d %d\\n\", s + 10, 2 * s + 3000, 3 * s + 9000, 5 * s + 20000); }");
    project.write("valid.c", "#include <stdio.h>\nint main(void) { int x, n = 0; while (scanf(\"%d\", &x) == 1) { if (x < 1 || x > 99999) return 1; n++; } return n != 4; }");
    project.configure(
        "[problem]\nreference = \"brute.c\"\ngenerator = \"gen.c\"\nvalidator = \"valid.c\"",
    );
    project
}

#[test]
fn the_search_mutates_a_generators_inputs_the_same_way_for_any_jobs_and_in_shards() {
    let project = nested_fault();
    let line = "wrong.c --no-replay --no-shrink";
    let one = project.result(&format!("{line} -j 1"));
    assert_eq!(
        (text(&one["verdict"]), text(&one["failure"]["case"])),
        ("WA", "a searched input")
    );
    assert_eq!(
        project.result(&format!("{line} -j 3"))["failure"],
        one["failure"]
    );
    for shard in 1..=2 {
        let ran = project.judge(&format!("run {line} --shard {shard}/2 --format json"));
        project.write(format!("{shard}.json"), ran.stdout);
    }
    let merged = project.judge("merge 1.json 2.json --format json").result();
    assert_eq!(
        (&merged["failure"], &merged["cases_run"]),
        (&one["failure"], &one["cases_run"])
    );
}

#[test]
fn gen_needs_no_reference_and_spreads_a_small_count() {
    let project = fault("quadratic");
    project
        .judge("gen --count 6 --out made --input-format input.format")
        .exits(0);
    let n = |index| {
        project
            .read(format!("made/generated-0-000{index}.in"))
            .lines()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    assert!(n(0) < 10 && n(5) > 100_000, "{} and {}", n(0), n(5));
    assert!(!project.path("made/generated-0-0000.out").exists());
}

#[test]
fn a_time_limit_that_nobody_set_does_not_reject_a_slower_language() {
    let project = Project::new();
    project.write("f.format", "n: 600..600\na: [n] 10..99\n");
    project.write("a.py", "import time\nwhile time.process_time() < 1.4: pass");
    let line = "a.py --input-format f.format --cases 1 --no-shrink --no-replay";
    let result = project.result(line);
    assert_eq!(result["verdict"], "AC");
    assert_has(notes(&result), "No time limit was set");
    assert_eq!(project.verdict(&format!("{line} --time-limit 1s")), "TLE");
}

#[test]
fn a_program_that_is_quadratic_on_one_pattern_alone_meets_it_at_the_bounds() {
    let project = Project::new();
    project.write("f.format", "n: 1..200000\na: [n] 1..1e9\n");
    // It takes n² / 10¹⁰ seconds where the values alternate between the bounds: 0.1 s near them.
    project.write("a.c", "#include <stdio.h>\n#include <time.h>\nint main(void) {\n  int n, x, turns = 0, last = 0;\n  scanf(\"%d\", &n);\n  \
        for (int i = 0; i < n; i++, last = x) scanf(\"%d\", &x), turns += x - last == 999999999 || last - x == 999999999;\n  \
        while (turns >= n - 1 && clock() < 1e-10 * n * n * CLOCKS_PER_SEC) {}\n  printf(\"%d\\n\", n);\n}\n");
    project.write(
        "brute.py",
        "n = int(input())\nsum(range(n * n))\nprint(n)\n",
    );
    let result = project.result(
        "a.c --reference brute.py --input-format f.format --cases 90 --no-shrink --no-sanitize",
    );
    assert_eq!(result["verdict"], "TLE");
    assert_has(text(&result["failure"]["case"]), "in-full");
}

#[test]
fn an_answer_that_an_earlier_search_kept_rejects_nothing_once_the_reference_has_changed() {
    let project = Project::new();
    project.write("f.format", "a, b: 1..1e6\n");
    for operator in ["+", "-"] {
        let program =
            format!("a, b = map(int, input().split())\nprint(a {operator} b if a < b else 0)\n");
        project.write("a.py", &program);
        project.write("brute.py", &program);
        let result =
            project.result("a.py --reference brute.py --input-format f.format --cases 100");
        assert_eq!(result["verdict"], "AC");
        assert!(result["cases_searched"].as_u64() > Some(0));
    }
}
