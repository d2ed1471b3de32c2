//! Changes to strings and words.

use std::ops::Range;

use super::mutation::Mutation;
use crate::input::outline::edit::Input;

/// The most copies and parts of a pattern that a text of free length is made of.
const MOST_PIECES: usize = 8;
/// Finding a pattern's periods takes quadratic time at worst.
const LONGEST_PATTERN: usize = 64;

impl Mutation<'_> {
    fn string<'t>(&mut self, input: &'t Input) -> Option<(Range<usize>, &'t [u8])> {
        let span = self.pick(&input.outline.strings)?.clone();
        Some((span.clone(), input.text[span].as_bytes()))
    }

    fn letter(&mut self) -> Option<u8> {
        let input = self.input;
        if self.one_in(2) {
            let (_, letters) = self.string(input)?;
            return self.pick(letters).copied();
        }
        let alphabet = &input.outline.alphabet;
        alphabet.iter().nth(self.below(alphabet.len())).copied()
    }

    fn respelt(
        &self,
        strings: impl IntoIterator<Item = (Range<usize>, Vec<u8>)>,
    ) -> Option<String> {
        let mut edit = self.input.edit();
        for (span, letters) in strings {
            edit.replace(span, String::from_utf8(letters).ok()?);
        }
        Some(edit.draft())
    }
}

/// Sets a letter or a stretch of them, or exchanges two, which keeps a maze's one start.
pub fn change(mutation: &mut Mutation<'_>) -> Option<String> {
    let (span, old) = mutation.string(mutation.input)?;
    let at = mutation.below(old.len());
    let changed = match mutation.below(4) {
        0 => {
            let (other_span, other) = mutation.string(mutation.input)?;
            let other_at = other_span.start + mutation.below(other.len());
            let mut edit = mutation.input.edit();
            edit.swap(span.start + at..span.start + at + 1, other_at..other_at + 1);
            return Some(edit.draft());
        }
        1 => mutation.stretch(old.len()),
        _ => at..at + 1,
    };
    let mut new = old.to_vec();
    new.get_mut(changed)?.fill(mutation.letter()?);
    mutation.respelt([(span, new)])
}

pub fn change_word(mutation: &mut Mutation<'_>) -> Option<String> {
    let outline = &mutation.input.outline;
    let span = mutation.pick(&outline.words)?.clone();
    let mut words = outline.vocabulary.iter();
    let word = words.nth(mutation.below(outline.vocabulary.len()))?;
    mutation.respelt([(span, word.clone().into_bytes())])
}

/// Lays a piece of one string over another, or makes it the whole of the other.
pub fn copy_piece(mutation: &mut Mutation<'_>) -> Option<String> {
    let (span, old) = mutation.string(mutation.input)?;
    let (_, source) = mutation.string(mutation.source)?;
    let mut piece = source[mutation.stretch(source.len())].to_vec();
    match mutation.below(8) {
        0 => piece.reverse(),
        // A subsequence.
        1 => piece.retain(|_| !mutation.one_in(3)),
        _ => {}
    }
    if mutation.one_in(3) && !piece.is_empty() {
        return mutation.respelt([(span, piece)]);
    }
    piece.truncate(old.len());
    let room = old.len() - piece.len();
    let anywhere = mutation.below(room + 1);
    let start = *mutation.pick(&[0, room, anywhere, anywhere])?;
    let mut new = old.to_vec();
    new[start..start + piece.len()].copy_from_slice(&piece);
    mutation.respelt([(span, new)])
}

/// Makes one string of overlapping copies and false starts of another, which may first be made
/// of its own beginnings. Such strings take a matcher down its rarest paths.
pub fn build_from_pattern(mutation: &mut Mutation<'_>) -> Option<String> {
    let input = mutation.input;
    let strings = &input.outline.strings;
    let chosen = mutation.below(strings.len());
    let pattern_span = strings.get(chosen)?.clone();
    let text_span =
        strings[(chosen + 1 + mutation.below(strings.len() - 1)) % strings.len()].clone();
    let (pattern, old) = (&input.text.as_bytes()[pattern_span.clone()], &text_span);
    // A length that is too long for its place is cut to fit.
    let longer = pattern.len() + mutation.below(MOST_PIECES);
    let pattern = match mutation.below(4) {
        _ if pattern.len() > LONGEST_PATTERN => return None,
        0 if pattern_span != text_span => pattern.to_vec(),
        1 => self_similar(mutation, pattern.len())?,
        _ => self_similar(mutation, longer)?,
    };
    if pattern_span == text_span {
        return mutation.respelt([(pattern_span, pattern)]);
    }
    let is_period = |&shift: &usize| pattern.starts_with(&pattern[shift..]);
    let periods: Vec<usize> = (1..=pattern.len()).filter(is_period).collect();
    let (keeps_length, pieces) = (mutation.one_in(2), 1 + mutation.below(MOST_PIECES));
    let mut text = Vec::new();
    for made in 0.. {
        if keeps_length && text.len() >= old.len() || !keeps_length && made == pieces {
            break;
        }
        let length = match mutation.below(4) {
            0 => 1 + mutation.below(pattern.len()),
            _ => *mutation.pick(&periods)?,
        };
        text.extend(&pattern[..length]);
    }
    text.extend(&pattern);
    if keeps_length {
        text.truncate(old.len());
    }
    mutation.respelt([(pattern_span, pattern), (text_span, text)])
}

/// A string of two letters with many borders. Each new letter extends a prefix that is also a
/// suffix.
fn self_similar(mutation: &mut Mutation<'_>, length: usize) -> Option<Vec<u8>> {
    let first = mutation.letter()?;
    let mut others = mutation.input.outline.alphabet.iter();
    let second = *others.find(|&&letter| letter != first)?;
    let mut text = vec![first; 1 + mutation.below(3)];
    text.push(second);
    while text.len() < length {
        let is_border = |&border: &usize| text.ends_with(&text[..border]);
        let borders: Vec<usize> = (0..text.len()).filter(is_border).collect();
        let next = text[*mutation.pick(&borders)?];
        text.push(if mutation.one_in(8) { second } else { next });
    }
    text.truncate(length);
    Some(text)
}

/// Leaves all the strings with one, two or three of their letters.
pub fn narrow(mutation: &mut Mutation<'_>) -> Option<String> {
    let input = mutation.input;
    let kept: Vec<u8> = (0..2 + mutation.below(2))
        .filter_map(|_| mutation.letter())
        .collect();
    let mut renamed = [0; 256];
    for letter in 0..=u8::MAX {
        let stays = kept.contains(&letter) || !input.outline.alphabet.contains(&letter);
        renamed[usize::from(letter)] = if stays {
            letter
        } else {
            *mutation.pick(&kept)?
        };
    }
    mutation.respelt(input.outline.strings.iter().map(|span| {
        let letters = input.text[span.clone()].bytes();
        (
            span.clone(),
            letters.map(|old| renamed[usize::from(old)]).collect(),
        )
    }))
}
