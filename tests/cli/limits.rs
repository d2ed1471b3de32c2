//! Verdicts at and past each limit.

use serde_json::json;

use crate::support::*;

#[test]
fn each_stress_fixture_gets_its_verdict_and_says_why() {
    let results = judge_fixtures("stress");
    for (name, cause) in [
        ("RE-segfault.c", "SIGSEGV (segmentation fault"),
        ("RE-abort.c", "SIGABRT"),
        ("RE-right_answer_bad_exit.c", "exited with code 7"),
        ("TLE-sleeps.c", "asleep"),
        ("OLE-floods_stderr.c", "standard error"),
    ] {
        assert_has(text(&results[name]["message"]), cause);
    }
}

#[test]
fn a_small_programs_peak_is_its_own_and_it_need_not_read_its_input() {
    // The judge holds all of this input in memory.
    let project = Project::of_one_errand(&"1 ".repeat(20 << 20));
    project.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"done\"); }",
    );
    let result = project.result("a.c --memory-limit 8MiB");
    assert_eq!(result["verdict"], "AC", "{result:#}");
    project.assert_accepts("a.c --engine portable");
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_does_not_fill_the_judges_memory() {
    let project = Project::new();
    let measure = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    for stream in ["stdout", "stderr"] {
        project.tool(
            "gcc",
            [
                &word(fixture(&format!("stress/OLE-floods_{stream}.c"))),
                "-o",
                "flood",
            ],
        );
        assert_eq!(project.verdict("flood"), "OLE");
        let cache = format!("XDG_CACHE_HOME={}", env!("CARGO_TARGET_TMPDIR"));
        let peak = project.tool(
            "env",
            [
                &cache,
                "python3",
                "-c",
                measure,
                env!("CARGO_BIN_EXE_judge"),
                "run",
                "flood",
            ],
        );
        assert!(
            peak.trim().parse::<u64>().unwrap() < 100 * 1024,
            "{peak} KiB for a flood of 2 GiB"
        );
    }
}

#[test]
fn a_language_can_be_given_more_time() {
    let project = Project::of_one_errand("");
    project.write("a.c", "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 5) {} puts(\"done\"); }");
    assert_eq!(project.verdict("a.c --time-limit 100ms"), "TLE");
    project.configure("[languages.c]\ntime_factor = 10");
    project.assert_accepts("a.c --time-limit 100ms");
}

#[test]
fn a_time_out_in_company_is_tried_again_alone() {
    let project = Project::of_one_errand("");
    let [busy, tried] = ["busy", "tried"].map(|name| word(project.path(name)));
    // The first run overlaps the other candidate and is too slow; any later one is quick.
    let slow_once = format!(
        "[ -e {tried} ] && exec echo done\nwhile [ ! -e {busy} ]; do sleep 0.01; done\ntouch {tried}\nexec timeout 20 sh -c 'while :; do :; done'"
    );
    project.write("slow-once.sh", slow_once);
    project.write(
        "other.sh",
        format!(
            "touch {busy}\nfor i in $(seq 100); do [ -e {tried} ] || sleep 0.01; done\necho done"
        ),
    );
    project
        .judge("run slow-once.sh other.sh -j 2 --sandbox off")
        .exits(0);

    std::fs::remove_file(project.path("tried")).unwrap();
    assert_eq!(project.verdict("slow-once.sh -j 1 --sandbox off"), "TLE");
}

#[test]
fn many_jobs_fit_under_a_low_limit_on_open_files() {
    let project = Project::of_generated_sums();
    let script = "ulimit -Sn 40 && XDG_CACHE_HOME=$1 exec \"$0\" run right.c -j 8 --cases 200";
    let [judge, cache] = [env!("CARGO_BIN_EXE_judge"), env!("CARGO_TARGET_TMPDIR")];
    assert_has(
        project.tool("sh", ["-c", script, judge, cache]),
        "200 cases",
    );
}

#[test]
fn a_compilation_has_a_time_limit_of_its_own() {
    let project = Project::of_sums();
    project.configure("[limits]\ncompile_time = \"1s\"");
    project.write("a.rs", "#![allow(long_running_const_eval)]\nconst N: u64 = { let mut n = 0; while n < 100_000_000 { n += 1 } n };\nfn main() { println!(\"{N}\") }");
    let result = project.result("a.rs");
    assert_eq!(result["verdict"], "CE");
    assert_has(text(&result["message"]), "compile_time");
}

#[test]
fn the_portable_engine_judges_and_says_what_it_cannot_measure() {
    let project = Project::of_sums();
    for name in [
        "AC-lingering_child.c",
        "AC-deep_recursion.cpp",
        "TLE-spins.c",
        "TLE-sleeps.c",
        "RE-segfault.c",
        "OLE-floods_stdout.c",
        "OLE-floods_stderr.c",
        "WA-not_utf8.c",
    ] {
        let ran = project.judge(&format!(
            "run --format json --no-shrink --engine portable --time-limit 3s {}",
            word(fixture("stress").join(name))
        ));
        let result = ran.says("cannot measure or limit memory").result();
        assert_eq!(
            json!([result["verdict"], result["memory_bytes"]]),
            json!([name.split('-').next(), null]),
            "{name}"
        );
    }
    project.write("a.c", SUM_IN_C);
    project
        .judge("run a.c --engine portable --sandbox require")
        .exits(3)
        .says("has no sandbox");
}

#[test]
fn the_runner_of_other_unix_systems_measures_cpu_time_and_memory() {
    let project = Project::of_one_errand("");
    let judge = |line: &str| {
        let mut command = project.command(&format!("run --format json {line}"));
        Ran::of(command.env("JUDGE_PLAIN_UNIX", "1"))
    };
    project.write(
        "a.c",
        "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nvolatile char cells[100 << 20];
        int main(void) {
            usleep(900000);
            for (int at = 0; at < 100 << 20; at += 4096) cells[at] = 1;
            while (clock() < 200000) continue;
            puts(\"done\");
        }",
    );
    let ran = judge("a.c");
    assert_eq!(
        (ran.stdout.clone() + &ran.stderr)
            .matches("no sandbox")
            .count(),
        1,
        "{ran:?}"
    );
    let result = ran.result();
    assert_eq!(
        json!([result["verdict"], result["engine"]]),
        json!(["AC", "fresh"])
    );
    assert!(
        (200.0..900.0).contains(&result["time_ms"].as_f64().unwrap()),
        "{result:#}"
    );
    assert!(
        (100..110).contains(&(result["memory_bytes"].as_u64().unwrap() >> 20)),
        "{result:#}"
    );
    judge("a.c --sandbox require")
        .exits(3)
        .says("has no sandbox");

    let project = Project::of_sums();
    for name in [
        "AC-lingering_child.c",
        "AC-deep_recursion.cpp",
        "AC-untouched_allocation.c",
        "MLE-touches_and_exits.c",
        "MLE-children_add_up.c",
        "TLE-spins.c",
        "TLE-sleeps.c",
        "RE-segfault.c",
        "OLE-floods_stdout.c",
    ] {
        let line = format!(
            "run --format json --no-shrink {}",
            word(fixture("stress").join(name))
        );
        let result = Ran::of(project.command(&line).env("JUDGE_PLAIN_UNIX", "1")).result();
        assert_eq!(
            Some(text(&result["verdict"])),
            name.split('-').next(),
            "{result:#}"
        );
    }
}
