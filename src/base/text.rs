//! Text files as people really save them: the one place where bytes become text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};

use crate::base::error::{Error, Result};
use crate::base::units::Bytes;

/// Reads and decodes a file, refusing one over `limit` without reading the rest.
pub fn read(path: &Path, limit: Bytes) -> Result<String> {
    read_bytes(path, limit).map(|bytes| decode(&bytes))
}

pub fn read_bytes(path: &Path, limit: Bytes) -> Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| take(file, limit))
        .map_err(|error| Error::in_file(path, describe(&error)))
}

pub fn take(reader: impl Read, limit: Bytes) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit.0 + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit.0 {
        return Err(io::Error::other(format!(
            "larger than the limit of {limit}"
        )));
    }
    Ok(bytes)
}

/// An I/O error without its number.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "a folder, where a file is needed".to_owned(),
        _ if error.raw_os_error().is_none() => error.to_string(),
        _ => error
            .to_string()
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .to_lowercase(),
    }
}

/// Drops the BOM and a DOS end-of-file mark, and makes every line end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    plain_line_ends(&decode_with_line_ends(bytes))
}

pub fn decode_with_line_ends(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .to_owned()
}

pub fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that the BOM names, or else the library's guess.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    Encoding::for_bom(bytes).map_or_else(guess, |(encoding, _)| encoding)
}

/// The `output` of a program whose strings seem to be in the `guessed` encoding.
///
/// A few bytes are valid in several encodings, so one that gives the letters of the `answer` wins.
pub fn decode_like(output: &[u8], answer: &str, guessed: &'static Encoding) -> String {
    let letters = |text: &str| text.replace(|letter: char| letter.is_ascii(), "");
    let decode = |encoding: &'static Encoding| encoding.decode_without_bom_handling(output).0;
    let readings = [guessed, UTF_8, EUC_KR, GBK, SHIFT_JIS, BIG5, WINDOWS_1251].into_iter();
    let fitting = readings
        .map(decode)
        .find(|text| letters(text) == letters(answer));
    fitting.unwrap_or_else(|| decode(guessed)).into_owned()
}

/// Whether it is one of the unusual spaces that text copied from a web page has.
pub fn is_web_space(character: char) -> bool {
    (character.is_whitespace() && !character.is_ascii()) || is_invisible(character)
}

/// Characters of no width.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Turns such characters into plain spaces, or drops them.
pub fn plain_spaces(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible
        .map(|character| {
            if is_web_space(character) {
                ' '
            } else {
                character
            }
        })
        .collect()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).collect()
}

/// Breaks at spaces only, so that a path or a flag stays whole.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// At most the first `bytes` bytes, ending between characters.
pub fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len()))
        .rev()
        .find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// At most the last `bytes` bytes, starting between characters.
pub fn end_of(text: &str, bytes: usize) -> &str {
    let start =
        (text.len().saturating_sub(bytes)..=text.len()).find(|&start| text.is_char_boundary(start));
    &text[start.unwrap_or(text.len())..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "// 청소년 상어\nint x;\n";
        let windows = text.replace('\n', "\r\n");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        for bytes in [
            format!("\u{feff}{windows}").into_bytes(),
            utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            encoding_rs::EUC_KR.encode(&windows).0.into_owned(),
            text.replace('\n', "\r").into_bytes(),
        ] {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn output_is_read_in_the_encoding_that_gives_the_answer() {
        let output = b"1 \xc4\xe3\xba\xc3";
        assert_eq!(decode_like(output, "1 你好", EUC_KR), "1 你好");
        assert_eq!(decode_like(output, "2 콱봤", EUC_KR), "1 콱봤");
        assert_eq!(decode_like(output, "1 再见", GBK), "1 你好");
    }

    #[test]
    fn an_endless_file_is_refused_at_the_limit() {
        let error = take(io::repeat(b'1'), Bytes::kib(64)).unwrap_err();
        assert_eq!(describe(&error), "larger than the limit of 64 KiB");
    }

    #[test]
    fn cuts_fall_between_characters() {
        assert_eq!((start_of("상어", 4), end_of("상어", 4)), ("상", "어"));
    }
}
