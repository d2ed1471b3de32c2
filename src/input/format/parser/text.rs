//! Parses what is written in quotes: words and alphabets.

use super::cursor::Cursor;
use crate::base::error::Flaw;
use crate::input::format::syntax::Alphabet;

pub fn words(cursor: &mut Cursor<'_>) -> Result<Vec<String>, Flaw> {
    let mut words = Vec::new();
    while words.is_empty() || cursor.take("|") {
        words.push(quoted(cursor, "turn: \"left\" | \"right\"")?.to_owned());
    }
    Ok(words)
}

pub fn alphabet(cursor: &mut Cursor<'_>, example: &str) -> Result<Alphabet, Flaw> {
    cursor.expect("of", example)?;
    let start = cursor.offset();
    let mut letters = characters(cursor, example)?;
    let mut markers = Vec::new();
    let place = cursor.place();
    if cursor.take_keyword("with") {
        let example = "of \".#\" with one each of \"ST\"";
        cursor.expect("one each of", example)?;
        markers = characters(cursor, example)?;
        letters.retain(|letter| !markers.contains(letter));
    }
    if letters.is_empty() {
        return Err(place.flaw("no character is left to fill the rest; add one to the alphabet"));
    }
    Ok(Alphabet {
        spelling: cursor.spelling_since(start).to_owned(),
        letters,
        markers,
        is_balanced: false,
    })
}

/// The distinct characters of a set such as `"a-z_"`.
fn characters(cursor: &mut Cursor<'_>, example: &str) -> Result<Vec<u8>, Flaw> {
    let place = cursor.place();
    let mut rest = quoted(cursor, example)?.as_bytes();
    let mut characters = Vec::new();
    loop {
        let (first, last, length) = match *rest {
            [] => return Ok(characters),
            [first, b'-', last, ..] => (first, last, 3),
            [only, ..] => (only, only, 1),
        };
        let alike = [
            u8::is_ascii_digit,
            u8::is_ascii_lowercase,
            u8::is_ascii_uppercase,
        ];
        if length > 1 && !(first <= last && alike.iter().any(|is| is(&first) && is(&last))) {
            return Err(place.flaw(format!(
                "`{}-{}` is not a range of letters or digits; for a plain `-`, put it last",
                char::from(first),
                char::from(last)
            )));
        }
        for character in first..=last {
            if !characters.contains(&character) {
                characters.push(character);
            }
        }
        rest = &rest[length..];
    }
}

fn quoted<'a>(cursor: &mut Cursor<'a>, example: &str) -> Result<&'a str, Flaw> {
    let place = cursor.place();
    match cursor.take_quoted() {
        None => Err(cursor.expected("quoted text", example)),
        Some(text) if !text.is_empty() && text.bytes().all(|b| b.is_ascii_graphic()) => Ok(text),
        Some(_) => {
            Err(place.flaw("put printable ASCII characters, and no space, between the quotes"))
        }
    }
}
