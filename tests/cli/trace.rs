//! `judge trace`, and `--local`.

use crate::explain::{LARGEST, largest};
use crate::support::{Project, assert_has, fixture, text, word};

#[test]
fn every_language_shows_its_lines_and_what_they_change() {
    let project = Project::new();
    project.write("7.txt", "7\n");
    for (name, change) in [
        ("evens.c", "sum = 12"),
        ("evens.cpp", "= 12"),
        ("Evens.java", "= 12"),
        ("evens.rs", "sum[0] = 12"),
        ("evens.py", "sum = 12"),
        ("evens.js", "= 12"),
    ] {
        let program = word(fixture("fix/evens").join(name));
        let ran = project.judge(&format!("trace {program} 7.txt")).exits(0);
        ran.says("more rounds")
            .says(change)
            .says(r#"prints "12\n""#);
    }
}

#[test]
fn containers_are_shown_by_their_contents() {
    let project = Project::new();
    project.write("1.txt", "1\n");
    project.write("a.cpp", "#include <bits/stdc++.h>\nusing namespace std;\nint main() {\n  vector<int> v = {3, 1};\n  map<string, int> m;\n  m[\"a\"] = 2;\n  string s = \"\\x1b[2J\";\n  cout << v[0];\n}\n");
    let ran = project
        .judge("trace a.cpp 1.txt")
        .exits(0)
        .says("v = [3, 1]")
        .says(r#"m["a"] = 2"#);
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn the_last_failure_is_traced_with_its_marks() {
    let project = largest();
    project
        .judge("trace a.py")
        .exits(2)
        .says("no failing input of it is saved");
    project.judge("a.py --no-fix").exits(1);
    project
        .judge("trace a.py")
        .exits(0)
        .says("x = -1")
        .says("The first wrong token: 0, where -1 is right.");
    assert_eq!(project.read("a.py"), LARGEST);

    project.write(
        "a.py",
        "input()\nx = max(map(int, input().split()))\nif x == 2:\n    x = 3\nprint(x)\n",
    );
    project.judge("a.py --no-fix").exits(1);
    project
        .judge("trace a.py")
        .exits(0)
        .says("The run that passes")
        .says("goes to line 5 next");
    project.judge("trace a.py --html a.py").exits(2);
}

#[test]
fn the_first_wrong_token_is_the_first_that_the_problem_refuses() {
    let project = Project::of_one_errand("1\n");
    project.write("errand/1.out", "YES 0.333333333 5\n");
    project.write("a.py", "print('yes')\nprint(0.3333)\nprint(6)\n");
    (project
        .judge("trace a.py errand/1.in --ignore-case --tolerance 1e-3")
        .exits(0))
    .says("The first wrong token: 6,");
}

#[test]
fn an_endless_program_is_stopped_at_the_limit_of_steps() {
    let project = Project::new();
    project.write("1.txt", "1\n");
    project.write("a.py", "i = 0\nwhile i < 10**9:\n    i += 1\n");
    project
        .judge("trace a.py 1.txt")
        .exits(0)
        .says("limit of 10,000 steps");
}

#[test]
fn a_local_build_prints_its_debug_output() {
    let project = Project::of_sums();
    project.write("a.c", "#include <stdio.h>\nint main(void) {\n#if defined LOCAL && !defined ONLINE_JUDGE\n  fputs(\"at home\", stderr);\n#endif\n  puts(\"0\");\n}\n");
    let stderr = |flags: &str| project.result(&format!("a.c {flags}"))["failure"].to_string();
    assert_has(stderr("--local"), "at home");
    assert!(!stderr("").contains("at home"));
    assert_eq!(text(&project.result("a.c --local")["verdict"]), "WA");
    project.judge("run a.c --local").exits(1).says("at home");
}
