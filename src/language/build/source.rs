//! A source file, made fit for a compiler without changing what it means or its line numbers.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tree_sitter::{Node, Tree};

use crate::base::error::Result;
use crate::base::text;
use crate::base::units::Bytes;
use crate::language::facts::LanguageFacts;
use crate::language::syntax::{Dialect, Token, after, tokenize};

pub const LARGEST_SOURCE: Bytes = Bytes::mib(16);

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub facts: &'static LanguageFacts,
    /// The encoding that the file is saved in.
    pub encoding: &'static Encoding,
    /// UTF-8, with `\n` for line ends.
    pub text: String,
    pub had_web_spaces: bool,
    tree: OnceCell<Option<Tree>>,
}

impl Source {
    pub fn read(path: &Path, facts: &'static LanguageFacts) -> Result<Self> {
        let bytes = text::read_bytes(path, LARGEST_SOURCE)?;
        Ok(Self {
            encoding: text::encoding_of(&bytes),
            ..Self::new(path, facts, text::decode(&bytes))
        })
    }

    pub fn new(path: &Path, facts: &'static LanguageFacts, text: String) -> Self {
        let mended = mend_spaces(&text, facts.dialect());
        Self {
            path: path.to_owned(),
            facts,
            encoding: encoding_rs::UTF_8,
            had_web_spaces: mended.is_some(),
            text: (facts.recode)(mended.unwrap_or(text)),
            tree: OnceCell::new(),
        }
    }

    pub fn with_text(&self, text: String) -> Self {
        Self {
            encoding: self.encoding,
            ..Self::new(&self.path, self.facts, text)
        }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.tree
            .get_or_init(|| self.facts.dialect()?.parse(self.text.as_bytes()))
            .as_ref()
    }

    pub fn text_of(&self, node: Node<'_>) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokenize(&self.text, self.facts.dialect())
    }

    /// Whether its code has these tokens in a row.
    pub fn has(&self, texts: &[&str]) -> bool {
        after(&self.tokens(), texts).next().is_some()
    }
}

/// Replaces the non-breaking spaces of code pasted from a blog. None where there are none.
///
/// Those in literals stay, unless the page replaced every space, including that of `"%d %d"`.
fn mend_spaces(text: &str, dialect: Option<&Dialect>) -> Option<String> {
    if !text.contains(text::is_web_space) {
        return None;
    }
    // The parser does not take them for spaces, so it gets a copy with as many blanks as they have
    // bytes. One that is alone in a character literal stays.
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
    let tokens = tokenize(&blanked, dialect);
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
