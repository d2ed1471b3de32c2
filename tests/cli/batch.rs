//! Many candidates in one run, and the reports that CI reads.

use serde_json::json;

use crate::support::*;

#[test]
fn a_folder_is_searched_and_what_is_passed_over_is_said() {
    let project = Project::of_sums();
    project.write("all/a/sum.c", SUM_IN_C);
    project.write("all/b/sum.py", "import lib\nprint(lib.add(input()))");
    project.write(
        "all/b/lib.py",
        "def add(line):\n    return sum(map(int, line.split()))",
    );
    project.write("all/README.md", "");
    let ran = project
        .judge("run all")
        .exits(0)
        .says("2 programs accepted");
    ran.says("all/README.md: not a source file")
        .says("all/b/lib.py: part of all/b/sum.py")
        .says("AC       all/a/sum.c");
}

#[test]
fn the_problems_programs_and_their_modules_are_no_candidates() {
    let project = Project::of_generated_sums();
    project.write(
        "brute.c",
        "#include \"shared.c\"\nint main(void) { solve(); }",
    );
    project.write("shared.c", SUM_IN_C.replace("int main", "void solve"));
    project.assert_accepts(".");
}

#[test]
fn a_submission_can_neither_borrow_nor_excuse_another() {
    let project = Project::of_sums();
    project.write("all/right.py", SUM_IN_PYTHON);
    project.write("all/borrower.py", "import right\npass");
    let verdicts: Vec<_> = project
        .judge("run all --format json")
        .results()
        .iter()
        .map(|result| result["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["RE", "AC"]);
}

#[test]
fn two_files_of_one_name_keep_their_failures_apart() {
    let project = Project::new();
    project.copy("reference/wrong/clockwise.cpp", "all/a/Main.cpp");
    project.copy("reference/wrong/zero_when_stuck.cpp", "all/b/Main.cpp");
    let first = project.judge("run all --format json").results();
    let again = project.judge("run all --format json").results();
    assert_ne!(
        first[0]["failure"]["minimal"]["input"],
        first[1]["failure"]["minimal"]["input"]
    );
    for (first, again) in first.iter().zip(&again) {
        assert_eq!(
            json!([again["failure"]["input"], again["cases_run"]]),
            json!([first["failure"]["minimal"]["input"], 1])
        );
    }
}

#[test]
fn with_expectations_exit_zero_means_all_were_as_expected() {
    let project = Project::of_sums();
    project.write("all/wrong/a.py", "print(0)");
    project.write("all/wrong/crash.py", "1 / 0");
    project.write("all/wrong-no-more.py", SUM_IN_PYTHON);
    project.configure("[[expect]]\npath = \"all/wrong/crash.py\"\nverdict = \"RE\"\n[[expect]]\npath = \"all/wrong\"\nverdict = \"WA\"");
    project
        .judge("run all")
        .exits(0)
        .says("3 programs judged as expected");
    project.write("all/wrong/a.py", SUM_IN_PYTHON);
    project
        .judge("run all")
        .exits(1)
        .says("where WA was expected");
}

#[test]
fn a_candidates_text_stays_text_in_every_report() {
    let project = Project::of_sums();
    let hostile = r"\x1b[2J\x07\x9b<script>alert(1)</script>]]>\n::add-mask::x\n##[error]y";
    project.write(
        "all/\u{1b}[31m<img src=x>\n::warning::z.py",
        format!("import sys\nprint('{hostile}')\nprint('{hostile}', file=sys.stderr)"),
    );
    project.write("all/b.c", "#error \u{1b}[2J <script>\n::add-mask::x\n");
    for format in ["human", "json"] {
        let mut command = project.command(&format!(
            "run all --junit r/junit.xml --html r/page.html --format {format}"
        ));
        let ran = Ran::of(
            command
                .env("GITHUB_ACTIONS", "true")
                .env("GITHUB_STEP_SUMMARY", project.path("summary.md")),
        )
        .exits(1);
        let log = format!("{}{}", ran.stdout, ran.stderr);
        assert!(
            !log.contains(['\x1b', '\x07', '\u{9b}']) && !log.contains("##["),
            "{log}"
        );
        let commands: Vec<&str> = log
            .lines()
            .map(str::trim_start)
            .filter(|line| line.starts_with("::"))
            .collect();
        assert!(
            commands.len() == 2
                && commands
                    .iter()
                    .all(|line| line.starts_with("::error file=all/")),
            "{commands:?}"
        );
    }
    let page = project.read("r/page.html");
    assert!(
        page.contains("alert(1)")
            && !page.contains("<script>alert")
            && !page.contains("<img src=x")
    );
    assert_has(project.read("summary.md"), "2 of 2 programs failed");
    let junit = project.read("r/junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    assert_eq!(
        junit
            .descendants()
            .filter(|node| node.has_tag_name("failure"))
            .count(),
        2
    );
}
