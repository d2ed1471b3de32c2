//! A folder to run the judge in, and what came of running it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const SAMPLE: &str =
    "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n";
pub const SUM_IN_C: &str = "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }\n";
pub const PAIRS_IN_C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { int seed = atoi(words[1]); printf(\"%d %d\\n\", 99 - seed % 97, seed * 7 % 89); }";
pub const SUM_IN_PYTHON: &str = "print(sum(map(int, input().split())))\n";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> PathBuf {
    repository("tests/fixtures").join(path)
}

pub struct Project {
    _folder: TempDir,
    root: PathBuf,
}

impl Project {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            root: folder.path().canonicalize().unwrap(),
            _folder: folder,
        }
    }

    /// With the fixtures' problem, and no checked build, which would double each compilation.
    pub fn of_sums() -> Self {
        let project = Self::of_checked_sums();
        project.configure("sanitize = false");
        project
    }

    /// Seven cases, of which case N is `N 10N`.
    pub fn of_checked_sums() -> Self {
        let project = Self::new();
        for case in 1..=7 {
            project.write(format!("sums/{case}.in"), format!("{case} {}\n", case * 10));
            project.write(format!("sums/{case}.out"), format!("{}\n", case * 11));
        }
        project.write("harness.toml", "[cases]\ndir = \"sums\"\n");
        project
    }

    /// The same problem, with a generator, a reference and the solution `right.c`.
    pub fn of_generated_sums() -> Self {
        let project = Self::new();
        project.write("gen.c", PAIRS_IN_C);
        project.write("brute.c", SUM_IN_C);
        project.write("right.c", SUM_IN_C);
        project.configure(
            "[cases]\ngenerated = 20\n[problem]\nreference = \"brute.c\"\ngenerator = \"gen.c\"",
        );
        project
    }

    /// With one case, in which the program should print "done".
    pub fn of_one_errand(input: &str) -> Self {
        let project = Self::new();
        project.write("errand/1.in", input);
        project.write("errand/1.out", "done\n");
        project.write("harness.toml", "[cases]\ndir = \"errand\"\n");
        project
    }

    /// A copy of a folder of tests/faults.
    pub fn of_fault(folder: &str) -> Self {
        let project = Self::new();
        project.copy_folder(&repository("tests/faults").join(folder));
        project
    }

    /// With the files of a folder of benches/faults.
    pub fn of_benchmark(folder: &str) -> Self {
        let project = Self::new();
        project.copy_folder(&repository("benches/faults").join(folder));
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn write_script(&self, name: &str, content: &str) {
        self.write(name, content);
        self.tool("chmod", ["+x", name]);
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn configure(&self, more: &str) {
        let so_far = fs::read_to_string(self.path("harness.toml")).unwrap_or_default();
        self.write("harness.toml", so_far + more + "\n");
    }

    /// Copies a file of the repository to a new name.
    pub fn copy(&self, from: &str, to: &str) {
        self.write(to, fs::read(repository(from)).unwrap());
    }

    /// Copies all that is in a folder.
    pub fn copy_folder(&self, folder: &Path) {
        for entry in walkdir::WalkDir::new(folder)
            .into_iter()
            .map(Result::unwrap)
        {
            if entry.file_type().is_file() {
                self.write(
                    entry.path().strip_prefix(folder).unwrap(),
                    fs::read(entry.path()).unwrap(),
                );
            }
        }
    }

    /// Runs a program that the test needs, such as a compiler.
    #[track_caller]
    pub fn tool<S: AsRef<OsStr>>(&self, name: &str, args: impl IntoIterator<Item = S>) -> String {
        let output = Command::new(name)
            .args(args)
            .current_dir(&self.root)
            .output();
        let output = output.unwrap_or_else(|error| panic!("this test needs `{name}`: {error}"));
        assert!(
            output.status.success(),
            "{name}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// `line` is split as a shell would. The tests share one build cache, as a user's runs do.
    pub fn command(&self, line: &str) -> Command {
        self.command_of(Path::new(env!("CARGO_BIN_EXE_judge")), line)
    }

    pub fn command_of(&self, judge: &Path, line: &str) -> Command {
        let mut command = Command::new(judge);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(&self.root);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        for ambient in [
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(ambient);
        }
        command
    }

    pub fn judge(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// The only result of `judge run`, which must have been able to judge.
    #[track_caller]
    pub fn result(&self, line: &str) -> Value {
        self.judge(&format!("run --format json {line}")).result()
    }

    #[track_caller]
    pub fn verdict(&self, line: &str) -> String {
        // A verdict needs no minimal input and no explanation.
        let more = if line.contains("--no-shrink") {
            ""
        } else {
            "--no-shrink"
        };
        text(&self.result(&format!("{more} {line}"))["verdict"]).to_owned()
    }

    #[track_caller]
    pub fn assert_accepts(&self, line: &str) {
        let result = self.result(line);
        assert_eq!(result["verdict"], "AC", "{line}: {result:#}");
    }
}

/// A path as one word of a command line.
pub fn word(path: impl AsRef<Path>) -> String {
    shlex::try_quote(path.as_ref().to_str().unwrap())
        .unwrap()
        .into_owned()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("not a string: {value}"))
}

pub fn notes(result: &Value) -> String {
    result["notes"]
        .as_array()
        .unwrap()
        .iter()
        .map(text)
        .collect::<Vec<_>>()
        .join("\n")
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, wanted: &str) {
    assert!(
        text.as_ref().contains(wanted),
        "no {wanted:?} in:\n{}",
        text.as_ref()
    );
}

/// Waits for what another process will bring about. The bound only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output {
            status,
            stdout,
            stderr,
        } = command.output().unwrap();
        Self {
            code: status.code(),
            stdout: String::from_utf8(stdout).unwrap(),
            stderr: String::from_utf8(stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, wanted: &str) -> Self {
        assert_has(format!("{}{}", self.stdout, self.stderr), wanted);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }

    /// A missing toolchain shows here, by name.
    #[track_caller]
    pub fn results(&self) -> Vec<Value> {
        let results = self.json()["results"].as_array().unwrap().clone();
        for result in &results {
            assert_ne!(
                result["verdict"], "ERROR",
                "{}: {} {}",
                result["candidate"], result["message"], result["details"]
            );
        }
        results
    }

    #[track_caller]
    pub fn result(&self) -> Value {
        let [result] = <[Value; 1]>::try_from(self.results()).unwrap();
        result
    }
}

/// Judges a folder of fixtures under both engines, holds each to the verdict in its name, and
/// returns the results of `auto` by file name.
#[track_caller]
pub fn judge_fixtures(folder: &str) -> Value {
    let project = Project::of_checked_sums();
    // The checked build is the same under either engine.
    let [auto, _fresh] = ["auto", "fresh --no-sanitize"].map(|engine| {
        let mut command = project.command(&format!(
            "run --format json --no-shrink --engine {engine} {}",
            word(fixture(folder))
        ));
        let results = Ran::of(command.env("LC_ALL", "C").env("LANG", "C")).results();
        assert_eq!(
            results.len(),
            fs::read_dir(fixture(folder)).unwrap().count()
        );
        let by_name = results.into_iter().map(|result| {
            let name = text(&result["candidate"])
                .rsplit('/')
                .next()
                .unwrap()
                .to_owned();
            assert_eq!(
                result["verdict"],
                name.split('-').next().unwrap(),
                "--engine {engine}: {result:#}"
            );
            (name, result)
        });
        by_name.collect::<Value>()
    });
    auto
}
