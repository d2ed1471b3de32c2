//! The characters or words that a phrase allows.

use crate::input::statement::fact::Claim;
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::pattern::PhraseMatch;

const CLASSES: [(&str, char, char); 6] = [
    ("lowercase", 'a', 'z'),
    ("uppercase", 'A', 'Z'),
    ("digit/numeral", '0', '9'),
    ("question", '?', '?'),
    ("zeroes/zeros", '0', '1'),
    ("bracket", '(', ')'),
];

/// The literals of the phrase, with its ranges spelled out.
pub fn options(phrase: &PhraseMatch<'_>) -> Vec<String> {
    let text = |atom: &Atom| match atom {
        Atom::Literal(text) => Some(text.clone()),
        _ => Some(atom.term()?.constant()?.to_string()),
    };
    let mut options = Vec::new();
    for letter in phrase.all("<letter>") {
        let ends: Vec<String> = letter
            .iter()
            .take_while(|atom| atom.word() != "(")
            .filter_map(text)
            .collect();
        match ends.iter().map(String::as_bytes).collect::<Vec<_>>()[..] {
            [&[first], &[last]] | [&[first, b'-', last]] => {
                options.extend((first..=last).map(|b| char::from(b).into()))
            }
            _ => options.extend(ends),
        }
    }
    options
}

/// Literals narrow the class that they belong to, as in "lowercase letters a and b".
pub fn claim(phrase: &PhraseMatch<'_>) -> Option<Claim> {
    let options = options(phrase);
    let mut letters = options.concat();
    let literal = letters.len();
    for (words, first, last) in CLASSES {
        let is_said = |atom: &Atom| words.split('/').any(|word| atom.word().starts_with(word));
        let is_named = phrase.all("<class>").into_iter().flatten().any(is_said);
        if is_named && !letters[..literal].contains(|letter| (first..=last).contains(&letter)) {
            letters.extend(first..=last);
        }
    }
    match letters.len() {
        0 => None,
        all if all == literal => Some(Claim::Among(options)),
        _ => Some(Claim::Letters(letters)),
    }
}
