//! Splits a format's text into indented lines of tokens.

use super::syntax::FormatPlace;
use crate::base::error::Flaw;

const LARGEST_FORMAT: usize = 64 * 1024;
/// Also bounds how deep an expression can be, and with it every recursion over one.
const MOST_TOKENS_ON_A_LINE: usize = 200;
const MOST_PLACES: u8 = 18;
const TAB_STOP: usize = 4;
/// Longer ones first, so that `<=` is not taken for `<`.
const SYMBOLS: [&str; 20] = [
    "..", "<=", ">=", "==", "!=", "<", ">", ":", "[", "]", "(", ")", ",", "+", "-", "*", "/", "%",
    "^", "|",
];

/// Signs that come with text pasted from a statement, each with the symbol that it means.
const TYPESET: [(&str, &str); 8] = [
    ("≤", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenClass {
    Word,
    Symbol,
    Quoted,
    /// `value` is in units of the last of its decimal `places`.
    Number {
        value: i128,
        places: u8,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct FormatToken<'a> {
    pub class: TokenClass,
    /// As written, with any quotes. A typeset sign is replaced by its symbol.
    pub text: &'a str,
    /// In bytes, from the start of the line.
    pub offset: usize,
    pub end: usize,
    pub place: FormatPlace,
}

/// A line that is neither blank nor only a comment.
#[derive(Debug)]
pub struct FormatLine<'a> {
    pub text: &'a str,
    pub indent: usize,
    pub tokens: Vec<FormatToken<'a>>,
    /// Just after the last token.
    pub end: FormatPlace,
}

pub fn lines(text: &str) -> Result<Vec<FormatLine<'_>>, Flaw> {
    if text.len() > LARGEST_FORMAT {
        let cause = "a format may have at most 64 KiB; is this an input, not its description?";
        return Err(Flaw::at(text, 0, cause));
    }
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let line = line(number, text)?;
        if !line.tokens.is_empty() {
            lines.push(line);
        }
    }
    Ok(lines)
}

fn line(number: usize, text: &str) -> Result<FormatLine<'_>, Flaw> {
    let place = |offset: usize| FormatPlace {
        line: number,
        column: text[..offset].chars().count() + 1,
    };
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = text[end..].trim_start();
        if rest.is_empty() || rest.starts_with('#') {
            break;
        }
        let offset = text.len() - rest.len();
        let place = place(offset);
        if tokens.len() == MOST_TOKENS_ON_A_LINE {
            return Err(place.flaw(format!(
                "a line may have at most {MOST_TOKENS_ON_A_LINE} tokens; use an array for many values"
            )));
        }
        let typeset = TYPESET.iter().find(|(sign, _)| rest.starts_with(sign));
        let (class, length) = match typeset {
            Some((sign, _)) => (TokenClass::Symbol, sign.len()),
            None => token(rest).map_err(|cause| place.flaw(cause))?,
        };
        end = offset + length;
        tokens.push(FormatToken {
            class,
            text: typeset.map_or(&rest[..length], |(_, symbol)| symbol),
            offset,
            end,
            place,
        });
    }
    let margin = text.chars().take_while(|c| c.is_whitespace());
    let indent = margin.fold(0, |width, space| match space {
        '\t' => (width / TAB_STOP + 1) * TAB_STOP,
        _ => width + 1,
    });
    Ok(FormatLine {
        text,
        indent,
        tokens,
        end: place(end),
    })
}

/// The class and length in bytes of the token that `text` starts with.
fn token(text: &str) -> Result<(TokenClass, usize), String> {
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
        return Ok((TokenClass::Symbol, symbol.len()));
    }
    match text.chars().next().unwrap_or_default() {
        '0'..='9' => number(text),
        first if first.is_alphabetic() || first == '_' => Ok((TokenClass::Word, word_length(text))),
        quote @ ('"' | '\'') => match text[1..].find(quote) {
            Some(length) => Ok((TokenClass::Quoted, length + 2)),
            None => Err(format!("this quote is not closed; end it with {quote}")),
        },
        other => {
            let remedy = match other {
                '.' | '…' => "; write a range as `1..n`",
                '–' => "; write a minus as `-`",

                '“' | '”' | '‘' | '’' => "; use straight quotes",
                '=' => "; name a value with `:`, and compare with `==`",
                _ => "",
            };
            Err(format!("unexpected `{}`{remedy}", other.escape_debug()))
        }
    }
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len())
}

/// Reads `200_000`, `2e5`, `2.5e5` or `0.25`.
fn number(text: &str) -> Result<(TokenClass, usize), String> {
    let mut length = word_length(text);
    if let [b'.', b'0'..=b'9', ..] = text.as_bytes()[length..] {
        length += 1 + word_length(&text[length + 1..]);
    }
    let written = &text[..length];
    let plain = written.replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    if !is_digits(&digits) || !is_digits(exponent) {
        return Err(format!(
            "`{written}` is not a number; write it like 200_000, 2e5, 0.25 or 2*n"
        ));
    }
    let scaled = || {
        let (exponent, places) = (exponent.parse::<u32>().ok()?, fraction.len() as u32);
        let scale = 10_i128.checked_pow(exponent.saturating_sub(places))?;
        let value = digits.parse::<i128>().ok()?.checked_mul(scale)?;
        let places = u8::try_from(places.saturating_sub(exponent)).ok()?;
        (places <= MOST_PLACES).then_some(TokenClass::Number { value, places })
    };
    let class = scaled().ok_or_else(|| {
        format!("`{written}` has too many digits; describe a long number as a string of \"0-9\"")
    })?;
    Ok((class, length))
}
