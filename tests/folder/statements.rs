//! A statement in the place of a format.

use super::*;

fn statement(more_on_input: &str, more_on_output: &str) -> String {
    format!(
        "# Largest\n\nTime limit: 3 seconds\n\nFind the largest number.\n\n## Input\n\n\
         The first line contains an integer $n$ ($1 \\le n \\le 8$).\n\n\
         The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($-9 \\le a_i \\le 9$). {more_on_input}\n\n\
         ## Output\n\nPrint the largest number. {more_on_output}\n\n\
         ## Sample Input\n\n```\n{INPUT}```\n\n## Sample Output\n\n```\n{ANSWER}```\n"
    )
}

const GUARANTEE: &str = "It is guaranteed that the last number is not the largest.";

#[test]
fn a_statement_and_a_brute_force_give_the_counterexample_and_the_fix() {
    let project = folder(&[
        ("statement.md", &statement("", "")),
        ("a.py", WRONG),
        ("brute.py", RIGHT),
    ]);
    project
        .judge("")
        .exits(1)
        .says("statement.md and 1 sample")
        .says("Minimal input")
        .says("Fix: a.py, line 4");
    project.write("a.py", RIGHT);
    let report = project
        .judge(&format!("{FEW} --format json"))
        .exits(0)
        .json();
    assert_eq!(report["time_limit_ms"], 3000.0);
    assert_eq!(report["results"][0]["unread"], serde_json::json!([]));
}

#[test]
fn an_unread_sentence_leaves_only_a_possible_counterexample() {
    let project = folder(&[
        ("page.md", &statement(GUARANTEE, "")),
        ("a.py", WRONG),
        ("brute.py", RIGHT),
    ]);
    // What the first run saves gives the second no verdict.
    for _ in 0..2 {
        let ran = project
            .judge("--statement page.md")
            .exits(3)
            .says("possible counterexample");
        let ran = ran.says("Minimal input").says(GUARANTEE);
        assert!(
            ran.stdout
                .ends_with(": judge init input.format --statement page.md\n"),
            "{}",
            ran.stdout
        );
    }
    let result = &project
        .judge("--statement page.md --format json")
        .exits(3)
        .json()["results"][0];
    assert_eq!(
        (&result["verdict"], &result["possible_verdict"]),
        (&"ERROR".into(), &"WA".into())
    );
    assert_eq!(result["unread"], serde_json::json!([GUARANTEE]));

    let reproduce = super::support::text(&result["failure"]["reproduce"]);
    project.judge(&reproduce["judge ".len()..]).exits(3);

    project
        .judge("init input.format --statement page.md")
        .exits(0);
    project.judge(FEW).exits(1);
}

#[test]
fn a_failed_sample_is_a_verdict_whatever_is_unread() {
    let project = folder(&[
        ("problem.md", &statement(GUARANTEE, "")),
        ("a.py", "input()\nprint(0)\n"),
        ("brute.py", RIGHT),
    ]);
    project
        .judge(FEW)
        .exits(1)
        .says("Wrong answer on sample-1")
        .says(INPUT);
}

#[test]
fn several_right_answers_ask_for_a_checker() {
    let text = statement("", "If there are multiple answers, print any of them.");
    let project = folder(&[
        ("statement.md", &text),
        ("a.py", RIGHT),
        ("brute.py", RIGHT),
    ]);
    project.judge(FEW).exits(2).says("judge init checker.py");
    project.judge("init checker.py").exits(0);
    project.judge(FEW).exits(0);
}

#[test]
fn a_stated_tolerance_holds_also_once_the_format_is_saved() {
    let text = statement(
        "",
        "Your answer is correct if its absolute or relative error does not exceed $10^{-3}$.",
    );
    let nearly = "input()\nprint(max(map(int, input().split())) + 0.0001)\n";
    let brute = "input()\nprint(float(max(map(int, input().split()))))\n";
    let text = text.replace(ANSWER, "7.0\n");
    let project = folder(&[
        ("statement.md", &text),
        ("a.py", nearly),
        ("brute.py", brute),
    ]);
    project.judge(FEW).exits(0);
    project.judge("init input.format").exits(0);
    project.judge(FEW).exits(0);
    std::fs::remove_file(project.path("statement.md")).unwrap();
    project.judge(FEW).exits(1);
}

#[test]
fn a_statement_that_cannot_be_read_judges_nobody() {
    let text = statement("", "").replace(" ($1 \\le n \\le 8$)", "");
    let project = folder(&[
        ("statement.md", &text),
        ("a.py", WRONG),
        ("brute.py", RIGHT),
    ]);
    project
        .judge("")
        .exits(2)
        .says("statement.md")
        .says("judge init input.format");
}
