//! The commands agree with each other, and none of them harms a file.

use crate::support::{Project, assert_has, notes, text};

fn fault(name: &str) -> Project {
    Project::of_fault(&format!("one-way/{name}"))
}

#[test]
fn a_report_replaces_only_an_earlier_report_of_its_kind() {
    let project = fault("report-over-source");
    let source = project.read("a.py");
    for flag in ["--html", "--junit"] {
        let ran = project.judge(&format!("run --cases-dir tests {flag} a.py b.py"));
        ran.exits(2).says("a.py").says("is not an earlier");
        assert_eq!(project.read("a.py"), source);
    }
    project.write("empty", "");
    for _again in 0..2 {
        let line = "run b.py --cases-dir tests --html page --junit empty";
        project.judge(line).exits(0);
    }
    project
        .judge("run b.py --cases-dir tests --junit page")
        .exits(2);
    project
        .judge("run b.py --cases-dir tests --junit new --html new")
        .exits(2);
    project
        .judge("explain --html a.py")
        .exits(2)
        .says("is not an earlier");
}

#[test]
fn gen_replaces_no_input_and_no_answer_that_differs() {
    let project = Project::new();
    for _again in 0..2 {
        project.judge("gen --count 1 --out cases").exits(0);
    }
    for file in ["cases/generated-0-0000.out", "cases/generated-0-0000.in"] {
        project.write(file, "mine\n");
        project
            .judge("gen --count 1 --out cases")
            .exits(2)
            .says(file);
        assert_eq!(project.read(file), "mine\n");
    }
}

#[test]
fn a_saved_failure_has_the_limits_that_it_had_when_it_was_generated() {
    let project = fault("replay-has-other-limit");
    // A short input would be quick, and one case at the bounds is enough.
    let input = format!("60000\n{}\n", ["9"; 60_000].join(" "));
    project.write("large.in", input);
    let flags = "--reference brute.py --input-format input.format --no-shrink";
    let first = project.judge(&format!("shrink sol.py large.in {flags} --format json"));
    assert_eq!(first.result()["verdict"], "WA");
    project.write("sol.py", project.read("sol.py").replace("a[:50_000]", "a"));
    let second = project.result(&format!("sol.py {flags} --cases 1"));
    assert_eq!(
        (text(&second["verdict"]), &second["cases_run"]),
        ("AC", &2.into())
    );
}

#[test]
fn a_silent_reference_rejects_nobody_and_gets_no_print_deleted() {
    let project = fault("silent-reference");
    let source = project.read("sol.py");
    for command in ["fix --apply", "run --cases 3"] {
        let line = format!("{command} sol.py --reference brute.py --input-format input.format");
        project.judge(&line).exits(3).says("printed nothing");
    }
    assert_eq!(project.read("sol.py"), source);
}

#[test]
fn a_generator_that_ignores_its_seed_vouches_for_no_fix() {
    let line = "fix sol.py --reference brute.py --generator gen.py --format json";
    let result = fault("constant-generator").judge(line).exits(1).result();
    assert_eq!(result["verdict"], "WA");
    assert_eq!(result["fixes"], serde_json::json!([]));
    assert_has(notes(&result), "ignores its seed");
}

#[test]
fn a_format_that_cannot_be_satisfied_is_refused_at_its_place() {
    let line = "gen --count 1 --input-format input.format --out g";
    let ran = fault("format-hang-ignores-ctrl-c").judge(line);
    ran.exits(2).says("input.format: line 2");
}
