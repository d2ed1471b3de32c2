//! Small programs in each language, for edits that are listed and not built.

use judge::fix::edits::Clues;
use judge::language::Syntax;

pub const C: &str = "a.c";
pub const CPP: &str = "a.cpp";
pub const JAVA: &str = "a.java";
pub const JAVASCRIPT: &str = "a.js";
pub const PYTHON: &str = "a.py";
pub const RUST: &str = "a.rs";

pub fn of(name: &str) -> Syntax {
    Syntax::of(name.as_ref())
}

pub fn clues() -> Clues {
    Clues {
        answer_words: ["Takahashi".to_owned()].into(),
        crashed: true,
        ..Clues::default()
    }
}

/// A program around some statements.
pub fn program(syntax: &str, statements: &str) -> String {
    match syntax {
        C | CPP => format!(
            "#define rep(i, n) for (int i = 0; i < n; i++)\nconst int MOD = 13;\nint n, m, s, a[9], g[9][9];\nint main() {{ {statements} }}"
        ),
        JAVA => format!(
            "class A {{ static int n, m, s; static int[][] g; static void main() {{ {statements} }} }}"
        ),
        RUST => format!("fn main() {{ let (n, m) = read(); let mut s = 0; {statements} }}"),
        PYTHON => format!("n, m = read()\nMOD = 13\ns = 0\n{statements}\n"),
        _ => format!("let [n, m] = read(), s = 0\n{statements}\n"),
    }
}
