//! A source file, made fit for a compiler without changing what it means or its line numbers.

use std::path::{Path, PathBuf};

use super::definition::Syntax;
use super::tokens::{self, Kind, Token, starts_with, suffixes};
use crate::error::Result;
use crate::text;
use crate::units::Bytes;

pub const LARGEST: Bytes = Bytes::mib(16);

#[derive(Debug, Clone)]
pub struct Source {
    pub path: PathBuf,
    pub syntax: Syntax,
    /// UTF-8, with `\n` for line ends.
    pub text: String,
    pub had_web_spaces: bool,
}

impl Source {
    pub fn read(path: &Path, syntax: Syntax) -> Result<Self> {
        Ok(Self::new(path, syntax, text::read(path, LARGEST)?))
    }

    pub fn new(path: &Path, syntax: Syntax, text: String) -> Self {
        let mended = mend_spaces(&text, syntax);
        let had_web_spaces = mended.is_some();
        let mut text = mended.unwrap_or(text);
        if syntax == Syntax::Python {
            text = drop_coding_line(&text);
        }
        Self {
            path: path.to_owned(),
            syntax,
            text,
            had_web_spaces,
        }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens::scan(&self.text, self.syntax)
    }

    /// Whether it could run by itself, rather than only serve another file.
    pub fn is_program(&self) -> bool {
        let tokens = self.tokens();
        let has = |pattern: &[&str]| suffixes(&tokens).any(|rest| starts_with(rest, pattern));
        match self.syntax {
            Syntax::C | Syntax::Cpp | Syntax::Java | Syntax::Rust => has(&["main", "("]),
            Syntax::Python => has_python_statements(&tokens),
            Syntax::JavaScript => {
                !has(&["exports"]) && !has(&["export"]) || has(&["console", ".", "log"])
            }
            Syntax::Other => true,
        }
    }

    /// For a `.c` file: whether its author meant C++.
    pub fn reads_as_cpp(&self) -> bool {
        let tokens = self.tokens();
        suffixes(&tokens).any(|rest| {
            let bare_header = starts_with(rest, &["include", "<"])
                && rest.get(3).is_some_and(|token| token.text == ">");
            bare_header
                || starts_with(rest, &["using", "namespace"])
                || starts_with(rest, &["std", ":", ":"])
        })
    }
}

/// Top-level lines that do more than import, define, assign and set up the interpreter.
fn has_python_statements(tokens: &[Token<'_>]) -> bool {
    tokens
        .chunk_by(|a, b| a.line == b.line)
        .filter(|line| line[0].indent == 0)
        .any(|line| {
            let defines = matches!(line[0].text, "import" | "from" | "def" | "class" | "async");
            let sets_up = matches!(line, [module, _, name, ..]
                if matches!(module.text, "sys" | "threading")
                    && matches!(name.text, "setrecursionlimit" | "set_int_max_str_digits" | "stack_size" | "path"));
            let assigns = line
                .iter()
                .take_while(|token| token.text != "(")
                .any(|token| token.text == "=");
            line[0].kind == Kind::Word && !defines && !sets_up && (line[0].text == "if" || !assigns)
        })
}

/// Replaces the non-breaking spaces of code pasted from a blog. None where there are none.
///
/// Literals keep theirs, unless the page turned every space into one: then `"%d %d"` is hit too.
fn mend_spaces(text: &str, syntax: Syntax) -> Option<String> {
    if !text.contains(text::is_web_space) {
        return None;
    }
    let tokens = tokens::scan(text, syntax);
    let gaps_in_lines = || {
        let neighbours = tokens
            .windows(2)
            .filter(|pair| pair[0].line == pair[1].line);
        neighbours.map(|pair| &text[pair[0].offset + pair[0].text.len()..pair[1].offset])
    };
    let odd_gaps = gaps_in_lines()
        .filter(|gap| gap.starts_with(text::is_web_space))
        .count();
    if odd_gaps > gaps_in_lines().filter(|gap| gap.starts_with(' ')).count() {
        return Some(text::plain_spaces(text));
    }
    let (mut mended, mut done) = (String::new(), 0);
    for literal in tokens.iter().filter(|token| token.kind == Kind::Literal) {
        mended += &text::plain_spaces(&text[done..literal.offset]);
        mended += literal.text;
        done = literal.offset + literal.text.len();
    }
    mended += &text::plain_spaces(&text[done..]);
    (mended != text).then_some(mended)
}

/// The staged copy is UTF-8, whatever `# coding: cp949` said of the original.
fn drop_coding_line(text: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| {
            if index < 2 && declares(line) {
                "\n"
            } else {
                line
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source::new(
            Path::new(name),
            Syntax::of(Path::new(name)),
            text.to_owned(),
        )
    }

    #[test]
    fn literals_keep_their_spaces_unless_every_space_was_replaced() {
        assert_eq!(
            source("a.c", "\u{a0}char *s = \"\u{a0}\";").text,
            " char *s = \"\u{a0}\";"
        );
        assert_eq!(
            source("a.c", "scanf(\"%d\u{a0}%d\",\u{a0}a,\u{a0}b);").text,
            "scanf(\"%d %d\", a, b);"
        );
    }

    #[test]
    fn a_python_module_is_told_from_a_program() {
        assert!(
            !source(
                "a.py",
                "'''Doc.'''\nimport sys\nsys.setrecursionlimit(9999)\nN = int(4)\ndef f():\n    print(1)\n"
            )
            .is_program()
        );
        assert!(source("a.py", "def f(): pass\nprint(f(), end='')\n").is_program());
        assert!(source("a.py", "path = f()\nprint(path)\n").is_program());
        assert!(source("a.py", "if __name__ == '__main__':\n    f()\n").is_program());
    }
}
