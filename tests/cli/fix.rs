//! `judge fix`: the edit, the suspects, and what is written.

use serde_json::Value;

use crate::support::{Project, assert_has, fixture, notes, repository, text, word};

/// Far more than any of these searches takes, so that a busy machine finds the same.
const AMPLE: &str = "--for 10m --cases 50";

/// The sum of the even numbers below n.
fn evens() -> Project {
    let project = Project::new();
    project.write("brute.c", "#include <stdio.h>\nint main(void) { long long n; scanf(\"%lld\", &n); n = (n + 1) / 2; printf(\"%lld\\n\", n * (n - 1)); }\n");
    project.configure("[problem]\nreference = \"brute.c\"\ninput_format = \"n: 1..40\"");
    project
}

fn fix(project: &Project, line: &str) -> Value {
    project
        .judge(&format!("fix --format json {AMPLE} {line}"))
        .exits(1)
        .result()
}

#[track_caller]
fn first_fix(result: &Value) -> (u64, &str) {
    let fix = &result["fixes"][0];
    assert!(fix.is_object(), "{result:#}");
    (fix["line"].as_u64().unwrap(), text(&fix["after"]))
}

/// The other tests have C, Java and Python.
#[test]
fn a_slip_is_mended_in_every_language() {
    let project = evens();
    for (name, right, wrong) in [
        ("evens.cpp", "REP(i, n) //", "REP(i, n - 1) //"),
        ("evens.rs", "sum[0] += i", "sum[0] -= i"),
        ("evens.js", "i < n", "i <= n"),
    ] {
        let source = std::fs::read_to_string(fixture("fix/evens").join(name)).unwrap();
        project.write(name, source.replace(right, wrong));
        let result = fix(&project, name);
        let (line, after) = first_fix(&result);
        assert_has(after, right);
        assert_has(source.lines().nth(line as usize - 1).unwrap(), right);
        assert!(result["fixes"][0]["cases_passed"].as_u64() >= Some(50));
        assert_eq!(project.read(name), source.replace(right, wrong));
    }
}

#[test]
fn the_edits_of_a_java_program_are_built_by_one_javac_that_stays() {
    let project = evens();
    let source = std::fs::read_to_string(fixture("fix/evens/Evens.java")).unwrap();
    // A comment that no earlier run has had keeps the builds out of the cache.
    let source = format!(
        "{}// {}\n",
        source.replace("continue;", "break;"),
        project.path("").display()
    );
    project.write("Evens.java", source);
    let ran = project
        .judge(&format!("fix Evens.java -v {AMPLE}"))
        .exits(1)
        .says("continue;");
    let started = |words: &[&str]| {
        ran.stderr
            .lines()
            .filter(|line| words.iter().all(|it| line.contains(it)))
            .count()
    };
    assert_eq!(started(&["CompilerHost built.zip"]), 1, "{}", ran.stderr);
    assert_eq!(started(&["javac ", "-Xmaxerrs"]), 0, "{}", ran.stderr);
}

#[test]
fn a_fish_that_waits_gets_its_line_and_no_empty_condition() {
    let result = fix(&Project::new(), &word(fixture("fix/waits.cpp")));
    assert_eq!(first_fix(&result), (12, "if(a==x&&b==y)continue;"));
    assert!(!result.to_string().contains("at least 2 meals"));
}

#[test]
fn apply_writes_the_edit_alone_and_keeps_the_old_text() {
    let project = evens();
    let saved =
        |step| format!("\u{feff}# 짝수\r\nn = int(input())\r\nprint(sum(range(0, n, {step})))");
    project.write("a.py", saved(3));
    project.write("copy/a.py", saved(3));
    let result = fix(&project, "a.py --apply");
    assert_eq!(project.read("a.py"), saved(2));
    let kept = notes(&result);
    let kept = kept
        .split_whitespace()
        .find(|word| word.contains(".orig"))
        .unwrap();
    assert_eq!(project.read(kept.trim_end_matches('.')), saved(3));

    project.write("fix.patch", text(&result["fixes"][0]["patch"]));
    project.tool("git", ["apply", "-p0", "--directory=copy", "fix.patch"]);
    assert_eq!(project.read("copy/a.py"), saved(2));
    project.judge(&format!("fix a.py --apply {AMPLE}")).exits(0);
}

#[test]
fn two_slips_are_mended_together() {
    let project = evens();
    project.write("a.py", "n = int(input())\nk = n // 2\nif n % 2:\n    print(k * (k + 2))\nelse:\n    print(k * (k - 2))\n");
    let result = fix(&project, "a.py");
    assert_eq!(
        first_fix(&result),
        (4, "print(k * (k + 1))\nprint(k * (k - 1))")
    );
}

#[test]
fn two_edits_that_mend_nothing_alone_are_found_together() {
    let project = Project::new();
    project.write("brute.py", "input()\na = list(map(int, input().split()))\nprint(max(sum(a[i:j + 1]) for j in range(len(a)) for i in range(j + 1)))\n");
    project.configure(
        "[problem]\nreference = \"brute.py\"\ninput_format = \"n: 1..6\\na: [n] -9..9\"",
    );
    project.write("a.py", "input()\nbest = 0\nrun = 0\nfor x in map(int, input().split()):\n    run += x\n    if run < 0: run = 0\n    if run > best: best = run\nprint(best)\n");
    let result = fix(&project, "a.py");
    assert_has(first_fix(&result).1, "best = -");
}

#[test]
fn a_bound_that_is_too_low_becomes_a_variable_and_not_the_next_constant_that_passes() {
    let folder = repository("benches/faults/two-colours");
    let [program, reference] = ["wrong.cpp", "brute.py"].map(|name| word(folder.join(name)));
    let project = Project::new();
    project.write(
        "graph.format",
        "n: 1..7  m: 0..n*(n-1)/2\nsimple graph on 1..n with m edges\n",
    );
    let line = format!("{program} --reference {reference} --input-format graph.format --cases 300");
    assert_eq!(
        first_fix(&fix(&project, &line)),
        (23, "for (int u = 1; u <= n; u++)")
    );
}

/// `i <= 38` passes too, but only just.
#[test]
fn an_inclusive_bound_is_not_offered_where_a_variable_will_do() {
    let project = evens();
    project.write("a.py", "n = int(input())\ns = 0\ni = 0\nwhile i < 38:\n    if i >= n: break\n    s += i\n    i += 2\nprint(s)\n");
    let result = fix(&project, "a.py");
    assert_eq!(first_fix(&result), (4, "while i < n:"));
}

#[test]
fn a_second_fault_that_shows_only_on_a_large_input_is_mended_too() {
    let project = Project::new();
    project.write("brute.py", "print(input().count('a'))\n");
    project.configure(
        "[problem]\nreference = \"brute.py\"\ninput_format = 's: string [1..20000] of \"ab\"'",
    );
    project.write("a.py", "s = input()\ndef length(i):\n    return 1 if i == len(s) else (s[i] == 'a') + length(i + 1)\nprint(length(0))\n");
    let result = fix(&project, "a.py");
    assert_has(first_fix(&result).1, "setrecursionlimit");
}

#[test]
fn a_type_that_is_too_narrow_is_widened() {
    let project = Project::new();
    project.write("brute.py", "print(int(input()) * 3)\n");
    project.configure("[problem]\nreference = \"brute.py\"\ninput_format = \"n: 1..1e15\"");
    project.write("a.c", "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%lld\\n\", 3LL * n);\n}\n");
    assert_eq!(
        first_fix(&fix(&project, "a.c")),
        (3, "long long n;\nscanf(\"%lld\", &n);")
    );
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_wrong_algorithm_gets_no_fix() {
    for program in ["coins/greedy.py", "knapsack/greedy.py", "rising/greedy.py"] {
        let path = fixture("fix/greedy").join(program);
        let config = word(path.with_file_name("harness.toml"));
        let result = fix(
            &Project::new(),
            &format!("{} --config {config} --cases 1000", word(&path)),
        );
        assert_eq!(result["fixes"], Value::Array(Vec::new()), "{program}");
        assert_has(notes(&result), "small edits makes it pass");
    }
}

#[test]
fn a_few_stored_cases_are_too_little_evidence() {
    let project = Project::of_sums();
    project.write("a.py", "a, b = map(int, input().split())\nprint(a - b)\n");
    let result = fix(&project, "a.py");
    assert_eq!(result["fixes"], Value::Array(Vec::new()));
    assert_has(notes(&result), "with 7 known answers to check it against");
    for case in 8..=20 {
        project.write(format!("sums/{case}.in"), format!("{case} 3\n"));
        project.write(format!("sums/{case}.out"), format!("{}\n", case + 3));
    }
    assert_eq!(first_fix(&fix(&project, "a.py")), (2, "print(a + b)"));
}

#[test]
fn a_crash_gets_its_line_from_a_sanitized_build() {
    let project = Project::of_checked_sums();
    project.write("a.c", "#include <stdio.h>\nint table[4];\nint main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  table[b * 10000000] = a;\n  printf(\"%d\\n\", table[0]);\n}\n");
    let suspect = &fix(&project, "a.c")["suspects"][0];
    assert_eq!(suspect["line"], 6);
    assert_has(text(&suspect["reason"]), "writes outside `table`");
}

#[test]
fn a_time_out_gets_its_hottest_loop_and_the_growth() {
    let project = Project::new();
    for size in [10, 30, 100, 300, 60_000] {
        project.write(format!("tests/{size}.in"), "1 ".repeat(size));
        project.write(format!("tests/{size}.out"), format!("{}\n", size * size));
    }
    project.write("a.py", "a = input().split()\npairs = 0\nfor x in a:\n    for y in a:\n        pairs += x == y\nprint(pairs)\n");
    let growth = &fix(&project, "a.py --cases-dir tests")["findings"][0];
    assert_eq!(growth["line"], 4);
    assert_has(text(&growth["message"]), "^2");
}

#[test]
fn debug_output_is_looked_through() {
    let project = evens();
    let program = |end| {
        format!(
            "n = int(input())\nprint('n is', n)\ntotal = 0\nfor i in range(0, {end}, 2):\n    print(i, total)\n    total += i\nprint(total)\n"
        )
    };
    project.write("only.py", program("n"));
    let result = fix(&project, "only.py");
    assert_has(
        notes(&result),
        "The only fault found is the debug output on lines 2, 5.",
    );
    assert_eq!(first_fix(&result), (2, ""));

    project.write("behind.py", program("n + 1"));
    let result = fix(&project, "behind.py");
    assert_eq!(result["failure"]["minimal"]["input"], "2\n");
    assert_eq!(first_fix(&result), (2, "for i in range(0, n, 2):"));
}

#[test]
fn a_loop_that_prints_without_end_gets_its_step() {
    let flood = repository("reference/wrong/debug_flood.c");
    let result = fix(&Project::new(), &word(flood));
    assert_eq!(result["verdict"], "OLE");
    let (line, after) = first_fix(&result);
    assert_eq!((line, after.trim()), (74, "k++;"));
}

#[test]
fn a_redirected_input_is_looked_through() {
    let project = evens();
    project.write(
        "a.py",
        "import sys\nsys.stdin = open('input.txt')\nn = int(input())\nprint(sum(range(0, n, 3)))\n",
    );
    let result = fix(&project, "a.py");
    assert_has(
        notes(&result),
        "Without the use of files on line 2 it still fails",
    );
    assert_eq!(first_fix(&result), (2, "print(sum(range(0, n, 2)))"));
}

#[test]
fn run_searches_only_when_asked_or_at_a_terminal() {
    let project = evens();
    project.write("a.py", "print(sum(range(1, int(input()), 2)))\n");
    assert_eq!(project.result("a.py")["fixes"], Value::Array(Vec::new()));
    let asked = project.result("a.py --fix --cases 50");
    assert_eq!(
        first_fix(&asked),
        (1, "print(sum(range(0, int(input()), 2)))")
    );
    project.judge("fix a.py brute.c").exits(2);
    project.judge("fix .").exits(2).says("one source file");
}

#[test]
fn the_time_asked_for_ends_even_the_run_that_looks_for_a_failure() {
    let project = evens();
    project.write(
        "a.py",
        "import time\ntime.sleep(0.5)\nn = (int(input()) + 1) // 2\nprint(n * (n - 1))\n",
    );
    let ran = project.judge("fix a.py --for 1s --cases 100000").exits(3);
    ran.says("The time of --for ran out before the program had a verdict");
}

#[test]
fn a_cap_on_a_loop_is_lifted_and_not_raised() {
    let project = Project::of_benchmark("euclid-steps");
    let result = project.judge("fix wrong.c --format json").exits(1).result();
    assert_eq!(first_fix(&result), (5, "for (int step = 0; b; step++) {"));
}

#[test]
fn a_rule_that_is_too_strict_is_not_mended_by_dropping_it() {
    let project = Project::new();
    let week = |end: &str| {
        format!(
            "m = int(input())\nd = list(map(int, input().split()))\nok = True\nfor j in range(m):\n    if j > 0 and d[j] != d[j - 1] + 1:\n        ok = False\n    if d[j] % 7 == 0{end}:\n        ok = False\nprint('Yes' if ok else 'No')\n"
        )
    };
    project.write("brute.py", week(" and j + 1 < m"));
    project.write("a.py", week(""));
    project.write("input.format", "m: 1..7\nd: [m] 1..1e9");
    project
        .judge("fix a.py --apply")
        .exits(1)
        .says("was written");
    project.write("cases/across.in", "2\n7 8\n");
    project.write("cases/across.out", "No\n");
    project.judge("test a.py --cases-dir cases").exits(0);
}
