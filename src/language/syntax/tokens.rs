//! The leaves of a syntax tree. They are right even where a macro leaves the tree full of errors.

use super::code::Dialect;

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// From 1.
    pub line: u32,
    /// A string or a character, with its quotes.
    pub is_literal: bool,
}

impl<'a> Token<'a> {
    /// What is between a literal's quotes, with escapes as they are written.
    pub fn quoted(&self) -> Option<&'a str> {
        let inner = self.text.trim_matches(['r', 'R', '#']);
        self.is_literal
            .then(|| inner.trim_matches(['"', '\'', '`']))
    }

    pub fn is_word(&self) -> bool {
        !self.is_literal
            && self
                .text
                .starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
    }
}

/// The tokens of `text`, without its comments. Without a dialect, it is only scanned.
pub fn tokenize<'a>(text: &'a str, dialect: Option<&Dialect>) -> Vec<Token<'a>> {
    let Some(dialect) = dialect else {
        return scan(text);
    };
    let Some(tree) = dialect.parse(text.as_bytes()) else {
        return Vec::new();
    };
    let (mut found, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        let (kind, offset) = (node.kind(), node.start_byte());
        let line = node.start_position().row as u32 + 1;
        let text = text.get(node.byte_range()).unwrap_or_default();
        let is_literal = node.is_named()
            && (matches!(
                kind,
                "string" | "template_string" | "char_literal" | "character_literal"
            ) || kind.ends_with("string_literal"));
        if kind == "preproc_arg" {
            // The grammar leaves a macro's body in one piece.
            found.extend(scan(text).into_iter().map(|token| Token {
                offset: offset + token.offset,
                line: line + token.line - 1,
                ..token
            }));
        } else if kind.ends_with("comment") || text.trim().is_empty() {
        } else if is_literal || node.child_count() == 0 {
            found.push(Token {
                text,
                offset,
                line,
                is_literal,
            });
        } else {
            let first = pending.len();
            pending.extend(node.children(&mut node.walk()));
            pending[first..].reverse();
        }
    }
    found
}

/// Splits a text that has no grammar into words, literals and signs. Comments are as in C.
fn scan(text: &str) -> Vec<Token<'_>> {
    let is_letter = |each: char| each.is_alphanumeric() || "_$".contains(each);
    let (mut found, mut offset, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let enclosed = |open: &str, close: &str| {
            let inner = rest.strip_prefix(open)?;
            Some(
                inner
                    .find(close)
                    .map_or(rest.len(), |end| open.len() + end + close.len()),
            )
        };
        let comment = enclosed("//", "\n").or_else(|| enclosed("/*", "*/"));
        let literal = (enclosed("\"\"\"", "\"\"\"").or_else(|| enclosed("`", "`")))
            .or_else(|| "\"'".contains(first).then(|| quoted_length(rest, first)));
        let length = comment
            .or(literal)
            .unwrap_or_else(|| match is_letter(first) {
                true => rest.find(|each| !is_letter(each)).unwrap_or(rest.len()),
                false => first.len_utf8(),
            });
        let (text, is_literal) = (&rest[..length], literal.is_some());
        if comment.is_none() && !first.is_whitespace() {
            found.push(Token {
                text,
                offset,
                line,
                is_literal,
            });
        }
        offset += length;
        line += text.matches('\n').count() as u32;
    }
    found
}

/// The length of the literal that starts `text`. One that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let end = text.find(|each| {
        let ends = !is_escaped && (each == quote || each == '\n');
        is_escaped = !is_escaped && each == '\\';
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}

/// What follows each place where the tokens have these texts.
pub fn after<'t, 'a>(
    tokens: &'t [Token<'a>],
    texts: &[&str],
) -> impl Iterator<Item = &'t [Token<'a>]> {
    (0..tokens.len()).filter_map(move |start| {
        let (head, rest) = tokens[start..].split_at_checked(texts.len())?;
        head.iter()
            .map(|token| &token.text)
            .eq(texts)
            .then_some(rest)
    })
}
