//! Warm hosts give the verdicts that fresh processes give.

use serde_json::json;

use crate::support::*;

/// Tells a warm run from a fresh one, as no honest program does: its parent is the fork server.
fn program_that(acts: &str) -> String {
    format!(
        "#include <signal.h>\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nint main(void) {{
            char link[64], parent[4096] = \"\", self[4096] = \"\";
            int a, b;
            sprintf(link, \"/proc/%d/exe\", getppid());
            int warm = readlink(link, parent, 4095) > 0 && readlink(\"/proc/self/exe\", self, 4095) > 0 && !strcmp(parent, self);
            if (scanf(\"%d %d\", &a, &b) != 2) return 1;
            {acts}
            printf(\"%d\\n\", a + b);
        }}"
    )
}

#[test]
fn each_warm_fixture_gets_its_verdict_without_falling_back() {
    for (name, result) in judge_fixtures("warm").as_object().unwrap() {
        assert!(!notes(result).contains("disagreed"), "{result:#}");
        // It changes the JVM's own state, so the host declines it.
        let engine = if name.contains("state_would_hide_it") {
            "fresh"
        } else {
            "warm"
        };
        assert_eq!(result["engine"], engine, "{name}");
        assert_eq!(
            result["cases_run"],
            if name.contains("-late_") { 6 } else { 7 },
            "{name}"
        );
    }
}

#[test]
fn a_failure_only_when_warm_does_not_reject() {
    let project = Project::of_sums();
    project.write("a.c", program_that("a += warm;"));
    let result = project.result("a.c");
    assert_eq!(
        json!([result["verdict"], result["engine"], result["cases_run"]]),
        json!(["AC", "fresh", 7])
    );
    assert_has(notes(&result), "disagreed");
}

#[test]
fn a_failure_only_when_fresh_is_found_from_the_start() {
    let project = Project::of_sums();
    project.write("a.c", program_that("a += !warm && a >= 4;"));
    let result = project.result("a.c");
    assert_eq!(
        json!([result["verdict"], result["failure"]["case"]]),
        json!(["WA", "4"])
    );
    assert_has(notes(&result), "disagreed");
}

#[test]
fn a_read_of_an_unset_local_is_not_hidden_by_a_warm_run() {
    let project = Project::new();
    let sum_up_to = |last: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n, a[1001]; long s = 0; scanf(\"%d\", &n);
            for (int i = 0; i < n; i++) scanf(\"%d\", a + i);
            for (int i = 0; i <= {last}; i++) s += a[i];
            printf(\"%ld\\n\", s); }}"
        )
    };
    project.write("unset.c", sum_up_to("n"));
    project.write("right.c", sum_up_to("n - 1"));
    project.write("f.format", "n: 1..1000\na: [n] 1..1000\n");
    for _ in 0..3 {
        let line = "unset.c --reference right.c --input-format f.format --cases 165 --no-replay";
        assert_eq!(project.verdict(line), "WA");
    }
}

#[test]
fn a_host_that_dies_or_hangs_is_replaced() {
    for signal in ["SIGKILL", "SIGSTOP"] {
        let project = Project::of_sums();
        project.write(
            "a.c",
            program_that(&format!("if (warm && a == 2) kill(getppid(), {signal});")),
        );
        let result = project.result("a.c -j 1");
        assert_eq!(
            json!([result["verdict"], result["engine"], result["notes"]]),
            json!(["AC", "warm", []])
        );
    }
}

#[test]
fn the_time_shown_is_that_of_the_heaviest_case_in_a_fresh_process() {
    let project = Project::of_sums();
    let spin = "long clock(void); while (clock() < (a == 6 ? 150000 : 10000)) {}";
    project.write("a.c", program_that(spin));
    assert!(project.result("a.c")["time_ms"].as_f64() >= Some(150.0));
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn the_standard_header_is_precompiled_once_it_pays() {
    let project = Project::of_sums();
    let precompiled = || {
        project
            .tool("find", ["cache", "-name", "*.gch"])
            .lines()
            .count()
    };
    let counts = [0, 1, 2].map(|edit| {
        project.write("a.cpp", format!("#include <bits/stdc++.h>\nint main() {{ int a, b; std::cin >> a >> b; std::cout << a + b + {edit}; }}"));
        Ran::of(project.command("run a.cpp --no-shrink --no-sanitize").env("XDG_CACHE_HOME", project.path("cache"))).exits(i32::from(edit > 0)).says("case");
        precompiled()
    });
    assert_eq!(counts, [0, 1, 1]);

    project.write(
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { std::sort(1, 2); }",
    );
    let mut command = project.command("run a.cpp");
    Ran::of(command.env("XDG_CACHE_HOME", project.path("cache")))
        .exits(1)
        .says("from a.cpp:1");
}

#[test]
fn the_whole_standard_header_decides_what_compiles() {
    let project = Project::of_sums();
    let program = |head: &str, sum: &str| {
        format!(
            "#include <bits/stdc++.h>\nusing namespace std;\n{head}\nint main() {{ int a, b; cin >> a >> b; cout << {sum}; }}"
        )
    };
    project.write("rare.cpp", program("", "valarray<int>{a, b}.sum()"));
    project.assert_accepts("rare.cpp");
    let sum = "int(floor(abs(a + 0.25) - abs(a + 0.25) + *multiset<int>{a}.begin() + b))";
    project.write("common.cpp", program("priority_queue<int> unused;", sum));
    project.assert_accepts("common.cpp");
    project.write("clash.cpp", program("int visit[2];", "a + b + visit[0]"));
    // `std::visit` makes the name ambiguous, so it needs an older standard.
    assert_has(notes(&project.result("clash.cpp")), "gnu++14");
}

#[test]
fn judges_can_share_an_empty_cache() {
    let project = Project::of_sums();
    project.write("a.c", SUM_IN_C);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                Ran::of(
                    project
                        .command("run a.c")
                        .env("XDG_CACHE_HOME", project.path("cache")),
                )
                .exits(0)
            });
        }
    });
}
