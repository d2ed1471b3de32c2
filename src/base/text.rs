//! Text files as people really save them: the one place where bytes become text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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

/// For a file with no BOM; `Encoding::decode` lets a BOM overrule it.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of ASCII text is zero.
    let start = &bytes[..bytes.len().min(256)];
    let zeros_from = |first| {
        start
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    if zeros_from(1) > start.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > start.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A short comment fits many encodings, and the built-in problem's contestants write Korean.
        detector.guess(Some(b"kr"), Utf8Detection::Deny)
    }
}

/// What stands for a space, or for nothing, in text copied from a web page.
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
            utf16(text, u16::to_le_bytes),
            encoding_rs::EUC_KR.encode(&windows).0.into_owned(),
            text.replace('\n', "\r").into_bytes(),
        ] {
            assert_eq!(decode(&bytes), text);
        }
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
