//! Keeps a candidate's text as text, in a terminal and in a CI log.

use std::fmt::Write;

/// Spells out whatever would move the cursor, change colours or reorder text, and breaks up
/// what a CI runner would read as a command. Newlines and tabs stay.
pub fn text(raw: &str) -> String {
    let lines: Vec<String> = raw
        .split('\n')
        .map(|one| line(one.strip_suffix('\r').unwrap_or(one)))
        .collect();
    lines.join("\n")
}

/// Like [`text`], for what must stay on one line, such as a file's name.
pub fn line(raw: &str) -> String {
    let mut shown = String::with_capacity(raw.len());
    for character in raw.chars() {
        if is_active(character) {
            let _ = write!(shown, "{}", character.escape_default());
        } else {
            shown.push(character);
        }
    }
    // GitHub's runner skips leading white space before `::`, and finds `##[` anywhere in a line,
    // as Azure's does `##vso[`.
    let indent = shown.len() - shown.trim_start().len();
    if shown[indent..].starts_with("::") {
        shown.insert(indent, '\\');
    }
    shown.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
}

/// Escapes what JSON allows raw but a terminal or a CI runner would act on. The document still
/// means the same, and ends in a newline.
pub fn json(document: &str) -> String {
    let mut shown = String::with_capacity(document.len() + 1);
    for character in document.chars() {
        if is_active(character) && character != '\n' {
            let _ = write!(shown, "\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
        .replace("##[", "#\\u0023[")
        .replace("##vso[", "#\\u0023vso[")
        + "\n"
}

fn is_active(character: char) -> bool {
    let reorders_or_breaks = matches!(
        character,
        '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let not_a_character = matches!(character, '\u{fffe}' | '\u{ffff}');
    (character.is_control() && character != '\t') || reorders_or_breaks || not_a_character
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(
            text("\x1b[2Ja\rb\u{9b}\r\nc\td"),
            "\\u{1b}[2Ja\\rb\\u{9b}\nc\td"
        );
        assert_eq!(line("a\nb\u{202e}"), "a\\nb\\u{202e}");
    }

    #[test]
    fn workflow_commands_are_broken_up() {
        assert_eq!(
            text("ok\n  ::error::x\nsay ##[group]"),
            "ok\n  \\::error::x\nsay ##\\[group]"
        );
        assert_eq!(line("std::vector 상어"), "std::vector 상어");
    }
}
