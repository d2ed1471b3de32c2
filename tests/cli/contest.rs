//! `judge test` and `judge listen`

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Project, SUM_IN_C, SUM_IN_PYTHON, assert_has, notes, text};

fn names_and_verdicts(result: &Value) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    cases
        .map(|case| format!("{} {}", text(&case["name"]), text(&case["verdict"])))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn samples_are_found_wherever_tools_leave_them() {
    for (input, answer) in [
        ("test/sample-1.in", "test/sample-1.out"),
        ("tests/in1.txt", "tests/ans1.txt"),
        ("cases/1.in", "cases/1.ans"),
        ("a1.in", "a1.out"),
    ] {
        let project = Project::new();
        project.write("a.py", SUM_IN_PYTHON);
        project.write(input, "1 2\n");
        project.write(answer, "3\n");
        project
            .judge("test")
            .exits(0)
            .says("Testing a.py, the only solution here")
            .says("input.format")
            .says("guess");
        assert!(!project.path("judge-out").exists() && !project.path("input.format").exists());
    }
    let empty = Project::new();
    empty.judge("test").exits(2).says("no solution");
    empty.write("a.py", SUM_IN_PYTHON);
    empty.judge("test").exits(2).says("no samples for a.py");
}

#[test]
fn in_a_contests_folder_each_solution_gets_its_own_samples() {
    let project = Project::new();
    for (name, content) in [
        ("a.py", SUM_IN_PYTHON),
        ("a1.in", "1 2"),
        ("a1.out", "3"),
        ("b1.in", "x"),
        ("b1.out", "y"),
        ("b.py", "print('y')"),
        ("c.py", SUM_IN_PYTHON),
    ] {
        project.write(name, content);
    }
    let cph = json!({"name": "C", "timeLimit": 2500, "memoryLimit": 64, "tests": [{"id": 1, "input": "4 5\r\n", "output": "9"}, {"input": "1 1", "output": ""}]});
    project.write(".cph/.c.py_0123abcd.prob", cph.to_string());
    assert_eq!(
        names_and_verdicts(&project.judge("test a.py --format json").result()),
        "a1 AC"
    );
    let ran = project.judge("test c.py --format json").exits(0);
    assert_eq!(
        names_and_verdicts(&ran.result()),
        "sample-1 AC, sample-2 AC"
    );
    assert_eq!(
        (
            &ran.json()["time_limit_ms"],
            &ran.json()["memory_limit_bytes"]
        ),
        (&json!(2500.0), &json!(64 << 20))
    );
    project.write(".cph/.c.py_0123abcd.prob", "{");
    project
        .judge("test c.py")
        .exits(2)
        .says(".prob: not a problem with samples");
}

#[test]
fn samples_go_to_the_solution_that_they_are_named_for() {
    let project = Project::new();
    project.write("a.py", SUM_IN_PYTHON);
    project.write("b.py", "print('y')");
    for (name, content) in [("1.in", "1 2"), ("1.out", "4"), ("a.in", "5 5")] {
        project.write(name, content);
    }
    let tested = |source: &str| project.judge(&format!("test {source} --format json"));
    assert_eq!(names_and_verdicts(&tested("a.py").result()), "a AC, 1 WA");
    project.write("a.out", "10");
    assert_has(notes(&tested("a.py").exits(0).json()), "1.in");

    for (name, content) in [
        ("a1.in", "1 2"),
        ("a1.out", "3"),
        ("b1.in", "x"),
        ("b1.out", "y"),
    ] {
        project.write(format!("tests/{name}"), content);
    }
    assert_eq!(names_and_verdicts(&tested("b.py").result()), "b1 AC");
}

#[test]
fn every_sample_gets_a_line_and_then_come_diffs_outputs_and_debug_text() {
    let project = Project::new();
    project.write("a.py", "import sys\na, b = map(int, input().split())\nprint('saw', a, file=sys.stderr)\nprint(a + b + a % 2)");
    for (name, content) in [
        ("1.in", "1 2"),
        ("1.out", "3"),
        ("2.in", "2 2"),
        ("2.out", "4"),
        ("3.in", "3 500"),
        ("3.out", "503"),
        ("4.in", "700 70"),
    ] {
        project.write(format!("test/{name}"), content);
    }
    let ran = project.judge("test a.py").exits(1);
    for wanted in [
        "WA   1",
        "AC   2",
        "WA   3",
        "?    4",
        "actual    504",
        "│ 770",
        "│ saw 2",
        "Next",
    ] {
        assert_has(&ran.stdout, wanted);
    }
    assert!(!project.path("judge-out").exists());
    project
        .judge("run a.py --no-shrink")
        .exits(1)
        .says("Using 4 samples.\nWA a.py: Wrong answer on 1\n");
}

struct Listener {
    process: Child,
    port: u16,
}

impl Listener {
    fn start(project: &Project) -> Self {
        let mut command = project.command("listen --port 0");
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let port = line
            .split_once("127.0.0.1:")
            .unwrap()
            .1
            .split('.')
            .next()
            .unwrap();
        Self {
            port: port.parse().unwrap(),
            process,
        }
    }

    /// The status of the answer. `headers` come first, and so count in place of the usual ones.
    fn post(&self, headers: &str, body: &Value) -> u16 {
        let (mut stream, body) = (
            TcpStream::connect(("127.0.0.1", self.port)).unwrap(),
            body.to_string(),
        );
        let usual = format!(
            "Host: localhost:{}\r\nContent-Type: application/json\r\nContent-Length: {}",
            self.port,
            body.len()
        );
        stream
            .write_all(format!("POST / HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes())
            .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split(' ').nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn problem(name: &str) -> Value {
    json!({
        "name": name, "url": "https://example.com/1", "timeLimit": 1500, "memoryLimit": 256,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 2},
    })
}

fn entries(project: &Project) -> Vec<String> {
    let entries = std::fs::read_dir(project.path("")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn from_an_empty_folder_to_a_line_for_each_sample() {
    let project = Project::new();
    let listener = Listener::start(&project);
    assert_eq!(
        listener.post("Origin: chrome-extension://abc\r\n", &problem("A. Sum")),
        200
    );
    let mut with_files = problem("B. 합");
    with_files["input"] = json!({"type": "file", "fileName": "sum.in"});
    with_files["output"] = json!({"type": "file", "fileName": "sum.out"});
    assert_eq!(listener.post("", &with_files), 200);
    assert_eq!(entries(&project), ["A-Sum", "B-합"]);

    project.write("A-Sum/a.c", SUM_IN_C);
    let ran = project.judge("test A-Sum/a.c --format json").exits(0);
    assert_eq!(
        names_and_verdicts(&ran.result()),
        "sample-1 AC, sample-2 AC"
    );
    assert_eq!(
        (&ran.json()["problem"], &ran.json()["time_limit_ms"]),
        (&json!("A. Sum"), &json!(1500.0))
    );
    project.write(
        "B-합/b.py",
        "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))",
    );
    project.judge("test B-합/b.py").exits(0);
}

#[test]
fn a_web_page_plants_nothing() {
    let project = Project::new();
    let listener = Listener::start(&project);
    for (headers, status) in [
        ("Origin: https://example.com\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Host: example.com\r\n", 403),
        ("Content-Type: text/plain\r\n", 415),
        ("Content-Length: 999999999999999\r\n", 413),
    ] {
        assert_eq!(listener.post(headers, &problem("A")), status, "{headers}");
    }
    assert_eq!(listener.post("", &json!([1])), 400);
    assert!(entries(&project).is_empty());
}

#[test]
fn a_name_stays_a_name_and_nothing_is_overwritten() {
    let project = Project::new();
    let listener = Listener::start(&project);
    let name = "../../x\"\n[languages.c]\nrun = \"y\"";
    let mut hostile = problem(name);
    hostile["output"] = json!({"type": "file", "fileName": "../../z"});
    assert_eq!(listener.post("", &hostile), 200);
    let settings: toml::Table = project
        .read("x-languages-c-run-y/harness.toml")
        .parse()
        .unwrap();
    assert_eq!(settings["problem"]["name"].as_str(), Some(name));
    assert!(
        !settings.contains_key("languages") && settings["problem"].get("output_file").is_none()
    );

    project.write("A/harness.toml", "mine");
    for _ in 0..2 {
        assert_eq!(listener.post("", &problem("A")), 200);
    }
    assert_eq!(project.read("A/harness.toml"), "mine");
    assert_eq!(entries(&project), ["A", "A-2", "x-languages-c-run-y"]);
}

#[test]
fn a_new_folder_gets_the_template() {
    let project = Project::new();
    project.write("template.cpp", "// mine\r\n");
    let listener = Listener::start(&project);
    assert_eq!(listener.post("", &problem("A. Sum")), 200);
    assert_eq!(project.read("A-Sum/main.cpp"), "// mine\r\n");
}
