//! The reader's error messages.

const LONGEST_QUOTATION: usize = 24;

pub fn wrong_word<'w>(words: impl Iterator<Item = &'w String>, token: Option<&str>) -> String {
    let words: Vec<String> = words.map(|word| quote(word)).collect();
    format!("expected {}, but {}", words.join(" or "), found(token))
}

pub fn found(token: Option<&str>) -> String {
    token.map_or("the input ends".to_owned(), |token| {
        format!("found {}", quote(token))
    })
}

/// A token for a message: shortened, and with control characters escaped.
pub fn quote(token: &str) -> String {
    let mut shown = String::new();
    for character in token.chars().take(LONGEST_QUOTATION) {
        if character.is_ascii_graphic() {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    let is_cut = token.chars().nth(LONGEST_QUOTATION).is_some();
    format!("`{shown}{}`", if is_cut { "..." } else { "" })
}
