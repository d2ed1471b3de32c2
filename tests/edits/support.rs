//! One program in every language, and a way to run a changed text of it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use judge::fix::edits::{Clues, Edit, edits};
use judge::fix::switch::Switchboard;
use judge::language::Syntax;
use tempfile::TempDir;

/// Each sums the even numbers below its input, and exits with 3 if that is negative.
pub const EVENS: [&str; 6] = [
    "evens.c",
    "evens.cpp",
    "Evens.java",
    "evens.rs",
    "evens.py",
    "evens.js",
];

pub fn evens(name: &str) -> (String, Syntax) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/fix/evens")
        .join(name);
    (fs::read_to_string(&path).unwrap(), Syntax::of(&path))
}

/// The edits of a source of which every line is as suspect as any other.
pub fn edits_of(text: &str, syntax: Syntax, clues: &Clues) -> Vec<Edit> {
    (syntax.parse(text)).map_or(Vec::new(), |(code, grammar)| {
        edits(&code, grammar, clues, &|_| 1.0)
    })
}

pub fn with_switchboard<T>(
    text: &str,
    syntax: Syntax,
    work: impl FnOnce(&Switchboard<'_>) -> T,
) -> Option<T> {
    let (code, grammar) = syntax.parse(text)?;
    Some(work(&Switchboard::new(&code, syntax, grammar)))
}

pub struct Program {
    folder: TempDir,
    command: Vec<String>,
}

impl Program {
    /// The error is what the compiler said.
    pub fn build(name: &str, text: &str) -> Result<Self, String> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        let native = folder.path().join("program").display().to_string();
        let (compile, run): (&[&str], &[&str]) = match name.split_once('.').unwrap() {
            (_, "c") => (&["gcc", name, "-o", "program"], &[&native]),
            (_, "cpp") => (&["g++", name, "-o", "program"], &[&native]),
            (_, "rs") => (
                &["rustc", "--edition=2021", name, "-o", "program"],
                &[&native],
            ),
            (class, "java") => (&["javac", name], &["java", "-cp", ".", class]),
            (_, "py") => (&[], &["python3", name]),
            _ => (&[], &["node", name]),
        };
        let command = run.iter().map(|&word| word.to_owned()).collect();
        let program = Self { folder, command };
        if !compile.is_empty() {
            let output = program.start(compile, "");
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into_owned());
            }
        }
        Ok(program)
    }

    pub fn put(&self, name: &str, content: &str) {
        fs::write(self.folder.path().join(name), content).unwrap();
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, input: &str) -> (Option<i32>, String, String) {
        let output = self.start(&self.command, input);
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    fn start(&self, words: &[impl AsRef<str>], input: &str) -> Output {
        let tool = words[0].as_ref();
        let mut child = Command::new(tool)
            .args(words[1..].iter().map(AsRef::as_ref))
            .current_dir(self.folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("this test needs `{tool}`: {error}"));
        // A program may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }
}
