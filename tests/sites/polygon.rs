//! Polygon's packages.

use crate::support::*;
use crate::{ECHO, project_of};

/// `assets` are those besides the main solution, a.py.
fn package(tests: &str, groups: &str, assets: &str) -> Project {
    let xml = format!(
        r#"<problem><judging><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%02d</input-path-pattern><answer-path-pattern>%02d.a</answer-path-pattern>
        <tests>{tests}</tests><groups>{groups}</groups></testset></judging>
        <files><executables><executable><source path="gen.py"/></executable></executables></files>
        <assets>{assets}<solutions><solution tag="main"><source path="a.py"/></solution></solutions></assets>
        </problem>"#
    );
    project_of(&[
        ("p/problem.xml", &xml),
        ("p/a.py", ECHO),
        ("p/gen.py", "import sys\nprint(*sys.argv[1:], sep='|')"),
    ])
}

#[test]
fn a_checker_is_told_its_group_and_cannot_give_more_than_a_test_is_worth() {
    let checker = r#"<checker><source path="check.py"/></checker>"#;
    let project = package(
        r#"<test cmd="gen 1" group="exact" points="10"/>"#,
        "",
        checker,
    );
    project.write(
        "p/check.py",
        "import sys\nexit(sys.argv[4:] == ['--testset', 'tests', '--group', 'exact'])",
    );
    project.judge("run p/a.py --package p").exits(1);
    project.write(
        "p/check.py",
        "import sys\nassert len(sys.argv) == 4\nprint('points 11')\nexit(7)",
    );
    project
        .judge("run p/a.py --package p")
        .exits(3)
        .says("gave 11 points");
}

#[test]
fn a_test_reaches_a_program_as_its_bytes_but_for_crlf() {
    let project = package("<test/>", "", "");
    project.write("p/01", b"\xef\xf0\xe8\xe2\xe5\xf2\r\n");
    project.write(
        "p/a.py",
        "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read()[::-1])",
    );
    project.write(
        "b.py",
        "import sys\nsys.stdout.buffer.write(b'\\xf2\\xe5\\xe2\\xe8\\xf0\\xef')",
    );
    project.judge("run b.py --package p").exits(0);
    project.write("p/01.a", b"\xf2\xe5\xe2\xe8\xf0\xef\r\n");
    project.judge("verify p --cases 0").exits(0);
}

#[test]
fn a_group_may_depend_on_a_later_one_and_a_command_is_split_by_no_shell() {
    let project = package(
        r#"<test cmd="gen 3 # it's &quot;a b&quot;" group="2" points="60"/><test cmd="gen 1" group="1" points="40"/>"#,
        r#"<group name="1"/><group name="2"><dependencies><dependency group="1"/></dependencies></group>"#,
        "",
    );
    project.write("b.py", "print(\"3|#|it's|a b\")");
    let result = project.result("b.py --package p --no-shrink");
    assert_eq!(result["cases"][0]["verdict"], "AC");
    assert_eq!(result["groups"][1]["blocked_by"], "1");
}
