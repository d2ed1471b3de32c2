//! Steps through the tokens of one line, and writes the errors for unexpected ones.

use crate::base::error::Flaw;
use crate::input::format::lexer::{FormatLine, FormatToken, TokenClass};
use crate::input::format::syntax::FormatPlace;

#[derive(Clone)]
pub struct Cursor<'a> {
    line: &'a FormatLine<'a>,
    next: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a FormatLine<'a>) -> Self {
        Self { line, next: 0 }
    }

    pub fn peek(&self) -> Option<FormatToken<'a>> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Option<FormatToken<'a>> {
        self.line.tokens.get(self.next + distance).copied()
    }

    pub fn advance(&mut self) {
        self.next += 1;
    }

    pub fn place(&self) -> FormatPlace {
        self.peek().map_or(self.line.end, |token| token.place)
    }

    /// Whether `name:` or `name, name:` comes next.
    pub fn at_name(&self) -> bool {
        self.after_names() == Some(":")
    }

    /// The token that follows the list of words, such as `n` or `n, m`, that starts here.
    pub fn after_names(&self) -> Option<&'a str> {
        let mut distance = 0;
        loop {
            self.ahead(distance)
                .filter(|token| token.class == TokenClass::Word)?;
            match self.ahead(distance + 1)?.text {
                "," => distance += 2,
                other => return Some(other),
            }
        }
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.text == text)
    }

    pub fn take(&mut self, text: &str) -> bool {
        let found = self.is_at(text);
        self.next += usize::from(found);
        found
    }

    /// Takes a word that could also be the name of the next field, unless it is one.
    pub fn take_keyword(&mut self, word: &str) -> bool {
        !self.at_name() && self.take(word)
    }

    /// Takes the text between a pair of quotes.
    pub fn take_quoted(&mut self) -> Option<&'a str> {
        let token = self
            .peek()
            .filter(|token| token.class == TokenClass::Quoted)?;
        self.advance();
        Some(&token.text[1..token.text.len() - 1])
    }

    /// Takes each of the space-separated `tokens`. `example` shows them in use.
    pub fn expect(&mut self, tokens: &str, example: &str) -> Result<(), Flaw> {
        match tokens.split(' ').find(|token| !self.take(token)) {
            Some(missing) => Err(self.expected(&format!("`{missing}`"), example)),
            None => Ok(()),
        }
    }

    pub fn expect_end(&self, remedy: &str) -> Result<(), Flaw> {
        match self.peek() {
            Some(token) => Err(token
                .place
                .flaw(format!("unexpected `{}`; {remedy}", token.text))),
            None => Ok(()),
        }
    }

    pub fn expected(&self, what: &str, example: &str) -> Flaw {
        let found = match self.peek() {
            Some(token) => format!("found `{}`", token.text.escape_debug()).replace("\\\"", "\""),
            None => "the line ends".to_owned(),
        };
        self.place()
            .flaw(format!("expected {what}, as in `{example}`, but {found}"))
    }

    /// Where the next token starts, for [`Cursor::spelling_since`].
    pub fn offset(&self) -> usize {
        self.peek()
            .map_or(self.line.text.len(), |token| token.offset)
    }

    pub fn spelling_since(&self, offset: usize) -> &'a str {
        let taken = self.line.tokens[..self.next].last();
        let end = taken.map_or(0, |token| token.end);
        self.line.text.get(offset..end).unwrap_or_default()
    }
}
