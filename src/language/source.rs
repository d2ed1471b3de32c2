//! A source file, made fit for a compiler without changing what it means or its line numbers.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use tree_sitter::{Node, Tree};

use super::interface::{Language, Syntax};
use super::tokens::{self, Token};
use crate::base::error::Result;
use crate::base::text;
use crate::base::units::Bytes;

pub const LARGEST: Bytes = Bytes::mib(16);

#[derive(Debug, Clone)]
pub struct Source {
    pub path: PathBuf,
    pub syntax: Syntax,
    /// UTF-8, with `\n` for line ends.
    pub text: String,
    pub had_web_spaces: bool,
    tree: OnceCell<Option<Tree>>,
}

impl Source {
    pub fn read(path: &Path, syntax: Syntax) -> Result<Self> {
        Ok(Self::in_syntax(path, syntax, text::read(path, LARGEST)?))
    }

    pub fn new(path: &Path, text: String) -> Self {
        Self::in_syntax(path, Syntax::of(path), text)
    }

    pub fn in_syntax(path: &Path, syntax: Syntax, text: String) -> Self {
        let mended = mend_spaces(&text, syntax);
        Self {
            path: path.to_owned(),
            syntax,
            had_web_spaces: mended.is_some(),
            text: syntax.language().recode(mended.unwrap_or(text)),
            tree: OnceCell::new(),
        }
    }

    pub fn language(&self) -> &'static dyn Language {
        self.syntax.language()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.tree
            .get_or_init(|| self.syntax.parse(&self.text))
            .as_ref()
    }

    pub fn text_of(&self, node: Node<'_>) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens::tokens(&self.text, self.syntax)
    }

    /// Whether its code has these tokens in a row.
    pub fn has(&self, texts: &[&str]) -> bool {
        tokens::after(&self.tokens(), texts).next().is_some()
    }
}

/// Replaces the non-breaking spaces of code pasted from a blog. None where there are none.
///
/// Literals keep theirs, unless the page turned every space into one: then `"%d %d"` is hit too.
fn mend_spaces(text: &str, syntax: Syntax) -> Option<String> {
    if !text.contains(text::is_web_space) {
        return None;
    }
    // No grammar takes them for spaces, but a character literal may hold one. Every byte keeps
    // its place.
    let is_quoted = |at: usize, each: char| {
        text[..at].ends_with('\'') && text[at + each.len_utf8()..].starts_with('\'')
    };
    let blanked = text.char_indices().map(|(at, each)| {
        match text::is_web_space(each) && !is_quoted(at, each) {
            true => " ".repeat(each.len_utf8()),
            false => each.to_string(),
        }
    });
    let blanked: String = blanked.collect();
    let tokens = tokens::tokens(&blanked, syntax);
    let end = |token: &Token<'_>| token.offset + token.text.len();
    let gaps_in_lines = || {
        let neighbours = tokens
            .windows(2)
            .filter(|pair| pair[0].line == pair[1].line);
        neighbours.filter_map(|pair| text.get(end(&pair[0])..pair[1].offset))
    };
    let odd_gaps = gaps_in_lines()
        .filter(|gap| gap.starts_with(text::is_web_space))
        .count();
    if odd_gaps > gaps_in_lines().filter(|gap| gap.starts_with(' ')).count() {
        return Some(text::plain_spaces(text));
    }
    let is_whole_literal =
        |token: &&Token<'_>| token.is_literal && text.get(token.offset..end(token)).is_some();
    let (mut mended, mut done) = (String::new(), 0);
    for literal in tokens.iter().filter(is_whole_literal) {
        mended += &text::plain_spaces(&text[done..literal.offset]);
        mended += &text[literal.offset..end(literal)];
        done = end(literal);
    }
    mended += &text::plain_spaces(&text[done..]);
    (mended != text).then_some(mended)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source::new(Path::new(name), text.to_owned())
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
    fn a_character_literal_keeps_its_wide_space() {
        let text = "fn main() { let wide = '\u{3000}'; }";
        assert_eq!(source("a.rs", text).text, text);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn mending_changes_nothing_but_spaces(text in "[\"'\\\\/*a\u{a0}\u{3000}\n ]{0,24}") {
            for name in ["a.cpp", "a.java", "a.rs", "a.py", "a.js"] {
                prop_assert_eq!(text::plain_spaces(&source(name, &text).text), text::plain_spaces(&text));
            }
        }
    }

    #[test]
    fn a_python_module_is_told_from_a_program() {
        let is_program = |text| Syntax::Python.language().is_program(&source("a.py", text));
        assert!(!is_program(
            "'''Doc.'''\nimport sys\nsys.setrecursionlimit(9999)\nN = int(4)\ndef f():\n    print(1)\n"
        ));
        assert!(is_program("def f(): pass\nprint(f(), end='')\n"));
        assert!(is_program("path = f()\nprint(path)\n"));
        assert!(is_program("if __name__ == '__main__':\n    f()\n"));
    }
}
