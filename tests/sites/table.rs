//! What a site defines, allows and takes for granted.

use std::time::Duration;

use judge::base::units::Bytes;
use judge::problem::contest::Delivery;
use judge::problem::site::{self, SiteRules};
use serde_json::json;

use crate::support::*;
use crate::{ECHO, project_of, settings_of};

fn problem_at(url: &str, answer: &str) -> Project {
    let project = project_of(&[("1.in", "3000000000\n"), ("1.out", answer)]);
    project.configure(&format!(
        "[cases]\nsanitize = false\n[problem]\nurl = {url:?}"
    ));
    project
}

#[test]
fn the_host_of_an_address_chooses_the_row() {
    for (url, site) in [
        ("https://www.acmicpc.net/problem/1000", &site::BAEKJOON),
        ("https://mirror.codeforces.com/gym/1", &site::CODEFORCES),
        ("atcoder.jp/contests/abc300", &site::ATCODER),
        ("https://notatcoder.jp/atcoder.jp", &site::UNKNOWN),
    ] {
        assert_eq!(SiteRules::of_address(Some(url)), site, "{url}");
    }
}

#[test]
fn a_sites_names_reach_the_compiler_the_jvm_and_the_environment() {
    let project = problem_at("https://atcoder.jp/contests/a/tasks/a", "true 1");
    project.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { printf(\"true %d\", ATCODER); }",
    );
    project.write(
        "a.py",
        "from os import environ as e\nprint('ONLINE_JUDGE' in e and 'true', e['ATCODER'])",
    );
    project.write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.println(System.getProperty(\"ONLINE_JUDGE\") + \" \" + System.getProperty(\"ATCODER\")); } }",
    );
    for source in ["a.c", "a.py", "Main.java"] {
        project.judge(&format!("test {source}")).exits(0);
    }
}

#[test]
fn a_windows_format_works_unless_the_site_runs_linux() {
    let source = "#include <stdio.h>\nint main(void) { long long n = 0; scanf(\"%I64d\", &n); printf(\"%I64d\", 2 * n); }";
    for (url, exit) in [
        ("https://codeforces.com/contest/1/problem/A", 0),
        ("https://boj.kr/1", 1),
    ] {
        let project = problem_at(url, "6000000000");
        project.write("a.c", source);
        project.judge("test a.c").exits(exit).says("%lld");
    }
}

#[test]
fn a_relative_dev_stdin_is_standard_input() {
    let project = problem_at("", "3000000000");
    project.write("a.py", "print(open('./dev/stdin').read())");
    project.write(
        "a.js",
        "console.log(require('fs').readFileSync('dev/stdin', 'utf8'))",
    );
    for line in ["a.py", "a.js", "a.py --input-file dev/stdin"] {
        project.judge(&format!("test {line}")).exits(0);
    }
}

#[test]
fn testcase_ac_has_its_runners_limits_and_trims_what_a_checker_gets() {
    let project = project_of(&[
        ("a.py", "print(input(), '')"),
        ("boj/1/metadata.yaml", "timeLimitMs: 0"),
        ("boj/1/sample_1.in", "7\n"),
        ("boj/1/sample_1.out", "7\n\n"),
        ("strict.sh", "printf 7 | cmp -s - $2 && cmp -s $2 $3"),
    ]);
    let limits = settings_of(&project, "boj/1").unwrap().limits();
    assert_eq!(
        (limits.time, limits.output),
        (Duration::from_secs(2), Bytes::mib(80))
    );
    project.assert_accepts("a.py --package boj/1 --checker strict.sh");
}

#[test]
fn what_the_extension_sends_is_judged_as_its_site_judges() {
    let project = Project::new();
    let sent = json!({
        "name": "Cup", "url": "", "memoryLimit": 1, "tests": [{"input": "1\n", "output": "1\n"}],
        "input": {"type": "regex", "pattern": "cup_.*input[.]txt"},
        "output": {"type": "file", "fileName": "cup_output.txt"},
    });
    Delivery::parse(&sent.to_string())
        .unwrap()
        .write(&project.path(""), &[])
        .unwrap();
    project.write("Cup/a.py", ECHO);
    project
        .judge("test Cup/a.py")
        .exits(0)
        .says("raised to 16 MiB");
    let settings = project.read("Cup/harness.toml");
    assert!(!settings.contains("output_file"));
    let stored = settings.replace("[problem]", "[problem]\noutput_file = \"cup_output.txt\"");
    project.write("Cup/harness.toml", stored);
    project.judge("test Cup/a.py").exits(0);
}

#[test]
fn the_checker_of_cph_is_called_as_cph_calls_it() {
    let kept =
        json!({"tests": [{"input": "2\n", "output": ""}], "customCheckerPath": "C:\\my\\check.py"});
    let project = project_of(&[("a.py", ECHO), (".cph/.a.py_01.prob", &kept.to_string())]);
    project
        .judge("test a.py")
        .exits(2)
        .says("check.py, is no file");
    project.write(
        "check.py",
        "import sys\n_, _, output = sys.argv\nsys.exit(9 * (int(open(output).read()) != 2))",
    );
    project.judge("test a.py").exits(0);
    project.write("a.py", "print(3)");
    project.judge("test a.py").exits(1);
}

#[test]
fn a_validator_that_was_built_for_windows_gets_its_line_ends() {
    let project = project_of(&[
        ("1.in", "1\r\n"),
        ("2.in", "2\n"),
        ("3.in", "x\n"),
        (
            "v.py",
            "import re, sys\nsys.exit(not re.fullmatch(rb'\\d\\r\\n', sys.stdin.buffer.read()))",
        ),
    ]);
    (project
        .judge("validate 3.in 1.in 2.in --validator v.py")
        .exits(2))
    .says("2 of 3 inputs valid");
}
