//! Edits of strings and characters.

use tree_sitter::Node;

use super::literals::{Literals, MOST_BORROWED, quoted};
use super::proposals::Proposals;
use crate::language::syntax::EditKind;

pub fn propose(proposals: &mut Proposals<'_>, literals: &Literals<'_>, node: Node<'_>) {
    let Some((open, content, close)) = quoted(proposals.code.text_of(node)) else {
        return;
    };
    if content == "__main__" {
        return;
    }
    let mut others: Vec<(String, f64)> = Vec::new();
    if content.contains(['%', '{']) && content.len() > 1 {
        others.extend([
            (content.replace("%d", "%lld"), proposals.clues.overflow()),
            (content.replace("%f", "%.12f"), 0.5),
        ]);
        let places = format!(".{}f", proposals.clues.places().unwrap_or(12));
        others.push((content.replace("%f", &format!("%{places}")), 0.5));
        for precision in (0..10).flat_map(|digits| [format!(".{digits}f"), format!(".0{digits}f")])
        {
            others.extend([".12f", &places].map(|new| (content.replace(&precision, new), 0.5)));
        }
        for width in proposals.clues.padded_widths() {
            let padded = format!("%0{width}d");
            others.extend([
                (content.replace("%d", &padded), 0.5),
                (content.replace(&format!("%{width}d"), &padded), 0.5),
                (content.replace("{}", &format!("{{:0{width}}}")), 0.5),
            ]);
        }
    } else {
        let is_plain = |word: &&String| {
            !word.contains(['"', '\'', '\\', '%', '{']) && !word.contains(char::is_control)
        };
        for word in proposals.clues.answer_words.iter().filter(is_plain) {
            others.push((word.clone(), 0.15 + 1.2 * likeness(content, word).powi(2)));
        }
        for word in proposals.clues.input_words.iter().filter(is_plain) {
            others.push((word.clone(), 0.03 + likeness(content, word).powi(4)));
        }
        let is_alike = |other: &&&str| {
            (other.len() == 1) == (content.len() == 1) && !other.contains(['%', '{'])
        };
        others.extend(
            literals
                .strings
                .iter()
                .filter(is_alike)
                .take(MOST_BORROWED)
                .map(|&other| (other.to_owned(), 0.25)),
        );
        if !content.contains('\\') {
            let spaced: Vec<String> = content.chars().map(String::from).collect();
            others.extend([(spaced.join(" "), 0.1), (content.trim().to_owned(), 0.3)]);
            others.extend([(content.to_lowercase(), 0.3), (content.to_uppercase(), 0.3)]);
        }
        others.extend([(String::new(), 0.1), (" ".to_owned(), 0.1)]);
        if let &[letter] = content.as_bytes() {
            let neighbours = [letter.wrapping_sub(1), letter + 1]
                .into_iter()
                .filter(u8::is_ascii_alphanumeric);
            others.extend(neighbours.map(|other| (char::from(other).to_string(), 0.25)));
        }
        others.extend(alphabet(content).map(|whole| (whole, 1.0)));
    }
    let is_character = node.kind().starts_with("char");
    for (other, plausibility) in others
        .into_iter()
        .filter(|(other, _)| !is_character || other.len() == 1)
    {
        proposals.replace(
            EditKind::Text,
            plausibility,
            node,
            format!("{open}{other}{close}"),
        );
    }
}

pub fn likeness(one: &str, other: &str) -> f64 {
    let ratio = similar::TextDiff::from_chars(one.to_lowercase(), other.to_lowercase()).ratio();
    ratio.into()
}

/// The alphabet or the digits, for a string that is nearly that.
fn alphabet(content: &str) -> Option<String> {
    let wholes = ['a'..='z', 'A'..='Z', '0'..='9'].map(String::from_iter);
    wholes
        .into_iter()
        .find(|whole| similar::TextDiff::from_chars(content, whole).ratio() > 0.8)
}
