//! The leaves of a syntax tree. They are right even where a macro leaves the tree full of errors.

use super::Syntax;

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

/// Without comments. A language that has no grammar is read as JavaScript, which has every quote.
pub fn tokens(text: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let syntax = syntax.grammar().map_or(Syntax::JavaScript, |_| syntax);
    let Some(tree) = syntax.parse(text) else {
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
            found.extend(tokens(text, Syntax::Java).into_iter().map(|token| Token {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn comments_and_strings_hide_their_words() {
        for (syntax, text) in [
            (
                Syntax::Java,
                "a(/* x */ '\"', b, \"\\\" x\", // x\n\"\"\"\nx\"\"\", c);",
            ),
            (
                Syntax::Cpp,
                "a(R\"k(\")x)k\", 1'000) {\n#define b \"x\" c\n}",
            ),
            (Syntax::Rust, "a!(/* /* x */ x */ &'b 'x' r#\"\"x\"# c);"),
            (Syntax::Python, "a // b # x\n'''\nx''' + c"),
            (Syntax::Other, "a = b 'x' // x\nc"),
        ] {
            let words = tokens(text, syntax).into_iter().filter(Token::is_word);
            assert_eq!(
                words.map(|word| word.text).collect::<String>(),
                "abc",
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_can_be_scanned(text in "[\"'`\\\\/*#rR()a1상\n ]{0,24}") {
            for syntax in [Syntax::Cpp, Syntax::Java, Syntax::Rust, Syntax::Python, Syntax::JavaScript] {
                for token in tokens(&text, syntax) {
                    prop_assert!(text[token.offset..].starts_with(token.text));
                    prop_assert_eq!(token.line as usize, 1 + text[..token.offset].matches('\n').count());
                }
            }
        }
    }
}
