//! Suggests the nearest valid spelling of a word on a line that cannot be parsed.

use std::collections::BTreeSet;

use crate::base::error::Flaw;
use crate::input::format::lexer::{self, TokenClass};

const KEYWORDS: &str = "abs acyclic and as balanced connected count directed distinct each edges \
    from graph grid index len max min of on one or permutation prime reachable repeat simple \
    sorted string sum tree undirected until where with";
const LEAST_SIMILARITY: f32 = 0.6;
/// The words that are tried, from the flaw backwards, and the spellings that are tried for each.
const MOST_WORDS: usize = 4;
const MOST_SPELLINGS: usize = 3;
const LONGEST_WORD: usize = 40;

/// A spelling is suggested only if it makes the line valid. `first_flaw` runs the parser.
pub fn with_suggestion(
    text: &str,
    mut flaw: Flaw,
    first_flaw: impl Fn(&str) -> Option<Flaw>,
) -> Flaw {
    let lines = lexer::lines(text).unwrap_or_default();
    let tokens = lines.iter().flat_map(|line| &line.tokens);
    let words: Vec<_> = tokens
        .filter(|token| token.class == TokenClass::Word && token.text.len() <= LONGEST_WORD)
        .filter(|token| (token.place.line, token.place.column) <= (flaw.line, flaw.column))
        .collect();
    let suspects = words.iter().enumerate().rev().take(MOST_WORDS);
    for (rank, word) in suspects.filter(|(_, word)| word.place.line == flaw.line) {
        let earlier: BTreeSet<&str> = words[..rank].iter().map(|word| word.text).collect();
        if earlier.contains(word.text) || KEYWORDS.split(' ').any(|known| known == word.text) {
            continue;
        }
        let known: Vec<&str> = KEYWORDS.split(' ').chain(earlier).collect();
        let lowered = word.text.to_lowercase();
        for spelling in
            similar::get_close_matches(lowered.as_str(), &known, MOST_SPELLINGS, LEAST_SIMILARITY)
        {
            let mut corrected: Vec<String> = text.lines().map(str::to_owned).collect();
            corrected[flaw.line - 1].replace_range(word.offset..word.end, spelling);
            if first_flaw(&corrected.join("\n")).is_none_or(|next| next.line > flaw.line) {
                flaw.cause += &format!("; did you mean `{spelling}` for `{}`?", word.text);
                return flaw;
            }
        }
    }
    flaw
}
