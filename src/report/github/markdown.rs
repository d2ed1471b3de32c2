//! Puts escaped text into GitHub's Markdown so that none of it is read as markup.

/// One line of running text.
pub fn prose(text: &str) -> String {
    let mut escaped = String::new();
    // Indented text would be a code block.
    for character in text.trim().chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
        // GitHub looks for addresses and mentions after it has undone the escapes.
        if character == '@' {
            escaped.push(WORD_JOINER);
        }
    }
    escaped
}

const WORD_JOINER: char = '\u{2060}';

/// One line as a code span, which may stand in a table.
pub fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    // A bar ends a table's cell even inside a span, and parsers differ on how to escape it.
    let text = text.replace('|', "\\u{7c}");
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// A fenced block that no line of `text` can close.
pub fn block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_run_of_ticks(text).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn longest_run_of_ticks(text: &str) -> usize {
    let runs = text.split(|character| character != '`');
    runs.map(str::len).max().unwrap_or(0)
}
