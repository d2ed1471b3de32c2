//! The pass that makes strings and words plainer without changing their length or number.

use std::collections::BTreeSet;
use std::ops::Range;

use super::shrinker::Reducer;
use crate::input::outline::edit::Input;
use crate::input::shrink::Stop;
use crate::input::size::rank;

/// How many of the plainest letters are tried in place of others.
const PLAIN_LETTERS: usize = 3;

pub fn simplify(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    rename_letters(shrinker)?;
    let mut alphabet: Vec<u8> = shrinker.input().outline.alphabet.iter().copied().collect();
    alphabet.sort_by_key(|&letter| rank(letter));
    for &plain in alphabet.iter().take(PLAIN_LETTERS) {
        shrinker.sweep(letter_count, |shrinker, stretch| {
            let input = shrinker.input();
            let draft = respell(&input, stretch, |old| {
                if rank(old) > rank(plain) { plain } else { old }
            });
            // A stretch that is already plain does not count as a miss.
            let is_plain = draft == input.text;
            if is_plain && shrinker.is_long() {
                shrinker.charge(&draft)?;
            }
            Ok((!is_plain && shrinker.attempt(draft)?)
                || (is_plain && input.text.len() < shrinker.patience))
        })?;
    }
    replace_words(shrinker)
}

/// Replaces a letter everywhere by a plainer one, or exchanges the two, which keeps the pattern.
fn rename_letters(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    let mut used: Vec<u8> = letters_used(&shrinker.input()).into_iter().collect();
    used.sort_by_key(|&letter| rank(letter));
    for old in used {
        let input = shrinker.input();
        let used = letters_used(&input);
        let mut plainer: Vec<u8> = input.outline.alphabet.iter().copied().collect();
        plainer.retain(|&new| rank(new) < rank(old));
        plainer.sort_by_key(|&new| rank(new));
        let (taken, free): (Vec<u8>, Vec<u8>) =
            plainer.into_iter().partition(|new| used.contains(new));
        let (taken, free) = (
            taken.iter().take(PLAIN_LETTERS),
            free.iter().take(PLAIN_LETTERS + 1),
        );
        let merges = taken.clone().chain(free).map(|&new| (new, new));
        let exchanges = taken.map(|&new| (new, old));
        shrinker.attempt_any(merges.chain(exchanges).map(|(new, displaced)| {
            respell(&input, 0..usize::MAX, |letter| match letter {
                _ if letter == old => new,
                _ if letter == new => displaced,
                _ => letter,
            })
        }))?;
    }
    Ok(())
}

fn replace_words(shrinker: &mut Reducer<'_, '_>) -> Result<(), Stop> {
    for index in 0..shrinker.patience {
        let input = shrinker.input();
        let Some(span) = input.outline.words.get(index) else {
            break;
        };
        shrinker.attempt_any(input.outline.vocabulary.iter().map(|word| {
            let mut edit = input.edit();
            edit.replace(span.clone(), word);
            edit.draft()
        }))?;
    }
    Ok(())
}

fn letter_count(input: &Input) -> usize {
    input.outline.strings.iter().map(Range::len).sum()
}

fn letters_used(input: &Input) -> BTreeSet<u8> {
    let mut is_used = [false; 128];
    for span in &input.outline.strings {
        input.text[span.clone()]
            .bytes()
            .for_each(|letter| is_used[usize::from(letter)] = true);
    }
    (0..128)
        .filter(|&letter| is_used[usize::from(letter)])
        .collect()
}

/// Changes a stretch of the letters, which are counted through all the strings.
fn respell(input: &Input, stretch: Range<usize>, change: impl Fn(u8) -> u8) -> String {
    let mut draft = input.text.clone().into_bytes();
    let mut passed = 0;
    for span in &input.outline.strings {
        let within = |letter: usize| span.start + letter.saturating_sub(passed).min(span.len());
        for letter in &mut draft[within(stretch.start)..within(stretch.end)] {
            *letter = change(*letter);
        }
        passed += span.len();
    }
    String::from_utf8_lossy(&draft).into_owned()
}
