//! Java.

use serde_json::json;

use crate::c::{array, gist, on_input, problem};
use crate::support::{Project, assert_has, text};

#[test]
fn an_overflow_with_no_answer_is_decided_by_the_twin() {
    let project = problem("java-odd-pairs");
    let input = format!("100000\n{}\n", vec!["1 2"; 50_000].join(" "));
    let result = on_input(&project, "wrong.java", &input, "");
    assert_eq!(gist(&result), json!(["WA", [["overflow", 11, true]]]));
    assert_has(text(&result["findings"][0]["message"]), "`50000 * 50000`");
    assert_eq!(text(&result["failure"]["expected"]).trim(), "2500000000");
}

#[test]
fn widening_changes_nothing_but_the_sum_that_overflows() {
    let project = Project::new();
    project.copy("tests/checks/java/Constructs.java", "Constructs.java");
    project.write("input.format", "a: [3] 1..2e9\n");
    let input = "2000000000 2000000000 5\n";
    project.write("java.in", input);
    let printed = project.tool("sh", ["-c", "java Constructs.java < java.in"]);
    let answer = printed.replace("-294967291", "4000000005");
    project.write("brute.py", format!("print({answer:?})"));
    let result = on_input(&project, "Constructs.java", input, "--reference brute.py");
    assert_eq!(result["findings"][0]["rejects"], true, "{result:#}");
}

/// Each value fits in 64 bits, so the twin would print another one.
#[test]
fn a_wrap_around_that_may_be_meant_is_accepted_with_no_reference() {
    let project = Project::new();
    project.write("input.format", "n: 1..9\na: [n] 1..1000\n");
    project.write(
        "Main.java",
        "public class Main { public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            int n = in.nextInt(), x = in.nextInt(), y = in.nextInt(), h = 0;
            if (x == 1) for (int i = 0; i < 7; i++) h = 31 * h + y;
            if (x == 2) for (int i = 0; i < 5; i++) h = h * y + n;
            if (x == 3) { h = y << 30 ^ y; h += h * 2; }
            if (x == 4) { h = Integer.MAX_VALUE - n + y; if (h < 0) h = -1; }
            System.out.println(h);
        } }",
    );
    for (form, line) in [(1, 4), (2, 5), (3, 6), (4, 7)] {
        let result = on_input(&project, "Main.java", &format!("2\n{form} 997\n"), "");
        assert_eq!(gist(&result), json!(["AC", [["overflow", line, false]]]));
    }
    let hashes = problem("java-window-hashes");
    let result = on_input(&hashes, "right.java", &array(8, "2"), "");
    assert_eq!(result["verdict"], "AC");
    assert_eq!(result["findings"][0]["kind"], "overflow");
}
