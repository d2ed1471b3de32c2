//! Finds the line where a solution reads its input from a file, as it did on its author's machine.

use super::definition::Syntax;
use super::source::Source;
use super::tokens::{Token, starts_with};

/// Calls that take a file's name, in any of the built-in languages.
const OPENERS: &[&str] = &[
    "freopen",
    "freopen_s",
    "fopen",
    "fopen_s",
    "ifstream",
    "fstream",
    "open",
    "FileInputStream",
    "FileReader",
    "File",
    "Paths",
    "Path",
    "read_to_string",
    "readFileSync",
    "createReadStream",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileInput {
    pub line: u32,
    pub name: String,
    /// The line's own text.
    pub code: String,
}

/// Only a suspicion: the line may never run. The trial checks it against the program's behaviour.
pub fn find(source: &Source) -> Option<FileInput> {
    let tokens = source.tokens();
    let lines = compiled_lines(&tokens, source.syntax);
    lines.iter().find_map(|line| {
        let call = line
            .iter()
            .position(|token| OPENERS.contains(&token.text))?;
        let is_mode = |text: &&str| {
            text.len() <= 2
                || text.eq_ignore_ascii_case("utf8")
                || text.eq_ignore_ascii_case("utf-8")
        };
        let literals = || line[call..].iter().filter_map(Token::quoted);
        let writes = literals()
            .filter(is_mode)
            .any(|mode| mode.starts_with(['w', 'a']));
        let name = literals()
            .find(|text| !is_mode(text))
            .or_else(|| named_by_variable(&line[call..], &tokens))?;
        (!writes && !name.starts_with("/dev/")).then(|| FileInput {
            line: line[0].line,
            name: name.replace("\\\\", "\\"),
            code: source
                .text
                .lines()
                .nth(line[0].line as usize - 1)
                .unwrap_or_default()
                .trim()
                .to_owned(),
        })
    })
}

/// For `open(path)`, the literal in `path = "input.txt"`.
fn named_by_variable<'a>(call: &[Token<'a>], all: &[Token<'a>]) -> Option<&'a str> {
    let variable = call.iter().skip_while(|token| token.text != "(").nth(1)?;
    all.windows(3)
        .filter(|three| starts_with(three, &[variable.text, "="]))
        .find_map(|three| three[2].quoted())
}

/// The lines, without those that the preprocessor drops on an online judge.
fn compiled_lines<'t, 'a>(tokens: &'t [Token<'a>], syntax: Syntax) -> Vec<&'t [Token<'a>]> {
    let mut defined = vec!["ONLINE_JUDGE"];
    let mut branches: Vec<bool> = Vec::new();
    let mut lines = Vec::new();
    for line in tokens.chunk_by(|a, b| a.line == b.line) {
        let words: Vec<&str> = line.iter().take(3).map(|token| token.text).collect();
        match words[..] {
            _ if !matches!(syntax, Syntax::C | Syntax::Cpp) => lines.push(line),
            ["#", "define", name] => defined.push(name),
            ["#", "ifdef", name] => branches.push(defined.contains(&name)),
            ["#", "ifndef", name] => branches.push(!defined.contains(&name)),
            ["#", "if", condition] => branches.push(condition != "0"),
            ["#", "else", ..] => branches
                .last_mut()
                .into_iter()
                .for_each(|taken| *taken = !*taken),
            ["#", "endif", ..] => drop(branches.pop()),
            _ if branches.iter().all(|&taken| taken) => lines.push(line),
            _ => {}
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn found(file: &str, text: &str) -> Option<(u32, String)> {
        let path = Path::new(file);
        find(&Source::new(path, Syntax::of(path), text.to_owned()))
            .map(|input| (input.line, input.name))
    }

    #[test]
    fn the_usual_ways_are_found() {
        for (file, text) in [
            ("a.cpp", "\nfreopen(\"in.txt\", \"r\", stdin);"),
            ("a.py", "\nsys.stdin = open('in.txt')"),
            ("A.java", "\nSystem.setIn(new FileInputStream(\"in.txt\"));"),
            (
                "a.js",
                "const path = 'in.txt';\nfs.readFileSync(path, 'utf8')",
            ),
        ] {
            assert_eq!(found(file, text), Some((2, "in.txt".to_owned())), "{text}");
        }
    }

    #[test]
    fn lines_that_do_no_harm_are_not() {
        for (file, text) in [
            (
                "a.cpp",
                "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif",
            ),
            (
                "a.cpp",
                "// freopen(\"in.txt\", \"r\", stdin);\nfopen(\"log.txt\", \"w\");",
            ),
            ("a.py", "data = open(0).read()\nopen('/dev/stdin')"),
        ] {
            assert_eq!(found(file, text), None, "{text}");
        }
    }
}
