//! Just enough of a lexer to tell code from comments and strings, in every built-in language.

use super::definition::Syntax;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A string or character literal, with its quotes.
    Literal,
    /// Any other character.
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    /// From 1.
    pub line: u32,
    /// Bytes from the start of the line.
    pub indent: usize,
}

impl<'a> Token<'a> {
    /// What is between a literal's quotes, with escapes as they are written.
    pub fn quoted(&self) -> Option<&'a str> {
        let inner = self
            .text
            .trim_start_matches(['r', 'R', '#'])
            .trim_end_matches('#');
        (self.kind == Kind::Literal).then(|| inner.trim_matches(['"', '\'', '`']))
    }
}

/// The tokens of `text`, without white space and comments.
pub fn scan(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let (mut offset, mut line, mut line_start) = (0, 1, 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let (kind, length) = if first.is_whitespace() {
            (None, first.len_utf8())
        } else if let Some(length) = comment(rest, syntax) {
            (None, length)
        } else if let Some(length) = literal(rest, syntax) {
            (Some(Kind::Literal), length)
        } else if is_word(first) {
            // In C++, 1'000 is one number.
            let separator = |each| each == '\'' && first.is_ascii_digit();
            (
                Some(Kind::Word),
                rest.find(|each| !is_word(each) && !separator(each))
                    .unwrap_or(rest.len()),
            )
        } else {
            (Some(Kind::Mark), first.len_utf8())
        };
        let piece = &rest[..length];
        tokens.extend(kind.map(|kind| Token {
            kind,
            text: piece,
            offset,
            line,
            indent: offset - line_start,
        }));
        for (newline, _) in piece.match_indices('\n') {
            (line, line_start) = (line + 1, offset + newline + 1);
        }
        offset += length;
    }
    tokens
}

/// Whether the tokens start with these texts.
pub fn starts_with(tokens: &[Token<'_>], texts: &[&str]) -> bool {
    tokens.len() >= texts.len()
        && tokens
            .iter()
            .zip(texts)
            .all(|(token, text)| token.text == *text)
}

/// Every suffix of the tokens, for matching a pattern at each place.
pub fn suffixes<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    (0..tokens.len()).map(|start| &tokens[start..])
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The length up to and including the first `closer` at or after `from`, or all of it.
fn through(text: &str, from: usize, closer: &str) -> usize {
    text[from..]
        .find(closer)
        .map_or(text.len(), |found| from + found + closer.len())
}

fn comment(text: &str, syntax: Syntax) -> Option<usize> {
    if text.starts_with(if syntax == Syntax::Python { "#" } else { "//" }) {
        return Some(through(text, 0, "\n"));
    } else if syntax == Syntax::Python || !text.starts_with("/*") {
        return None;
    }
    let (bytes, mut depth, mut at) = (text.as_bytes(), 1, 2);
    while depth > 0 && at < bytes.len() {
        match &bytes[at..] {
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if syntax == Syntax::Rust => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

fn literal(text: &str, syntax: Syntax) -> Option<usize> {
    match (syntax, text.as_bytes()) {
        (Syntax::C | Syntax::Cpp, [b'R', b'"', ..]) => {
            let open = text.bytes().take(20).position(|byte| byte == b'(')?;
            Some(through(text, open, &format!("){}\"", &text[2..open])))
        }
        (Syntax::Rust, [b'r', b'"' | b'#', ..]) => {
            let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
            text[1 + hashes..]
                .starts_with('"')
                .then(|| through(text, 2 + hashes, &format!("\"{}", "#".repeat(hashes))))
        }
        // Otherwise the quote starts a lifetime.
        (Syntax::Rust, [b'\'', next, ..]) => {
            (*next == b'\\' || text.chars().nth(2) == Some('\'')).then(|| quoted(text, "'", false))
        }
        (Syntax::Python | Syntax::Java, [b'"', b'"', b'"', ..])
        | (Syntax::Python, [b'\'', b'\'', b'\'', ..]) => Some(quoted(text, &text[..3], true)),
        (Syntax::Rust, [b'"', ..]) | (Syntax::JavaScript, [b'`', ..]) => {
            Some(quoted(text, &text[..1], true))
        }
        (_, [b'"' | b'\'', ..]) => Some(quoted(text, &text[..1], false)),
        _ => None,
    }
}

/// A quote that is never closed ends with its line, so one misreading does not spread.
fn quoted(text: &str, quote: &str, spans_lines: bool) -> usize {
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while at < bytes.len() {
        match &bytes[at..] {
            [b'\\', ..] => at += 2,
            [b'\n', ..] if !spans_lines => return at,
            rest if rest.starts_with(quote.as_bytes()) => return at + quote.len(),
            _ => at += 1,
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn words(text: &str, syntax: Syntax) -> String {
        let tokens = scan(text, syntax)
            .into_iter()
            .filter(|token| token.kind == Kind::Word);
        tokens.map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_strings_hide_their_words() {
        assert_eq!(
            words(
                "a /* x */ '\"' b \"\\\" x\" // x\n\"\"\"\nx\"\"\" c",
                Syntax::Java
            ),
            "a b c"
        );
        assert_eq!(words("a R\"k(\")x)k\" 1'000 b", Syntax::Cpp), "a 1'000 b");
        assert_eq!(
            words("a /* /* x */ x */ &'b 'x' r#\"\"x\"# c", Syntax::Rust),
            "a b c"
        );
        assert_eq!(words("a // b # x\n'''\nx''' c", Syntax::Python), "a b c");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_can_be_scanned(text in "[\"'`\\\\/*#rR()a1상\n ]{0,24}") {
            for syntax in [Syntax::Cpp, Syntax::Java, Syntax::Rust, Syntax::Python, Syntax::JavaScript] {
                for token in scan(&text, syntax) {
                    prop_assert!(text[token.offset..].starts_with(token.text));
                    prop_assert_eq!(token.line as usize, 1 + text[..token.offset].matches('\n').count());
                }
            }
        }
    }
}
