//! Strings in which brackets balance. Other characters may stand anywhere.

const OPENING: &[u8] = b"([{<";
const CLOSING: &[u8] = b")]}>";

fn partner(letter: u8, own: &[u8], other: &[u8]) -> Option<u8> {
    Some(other[own.iter().position(|&bracket| bracket == letter)?])
}

fn closer(letter: u8) -> Option<u8> {
    partner(letter, OPENING, CLOSING)
}

pub fn is_bracket(letter: u8) -> bool {
    OPENING.contains(&letter) || CLOSING.contains(&letter)
}

/// Whether an alphabet has brackets, and each with its partner.
pub fn are_paired(alphabet: &[u8]) -> bool {
    let partner = |&letter: &u8| closer(letter).or(partner(letter, CLOSING, OPENING));
    let mut partners = alphabet.iter().filter_map(partner).peekable();
    partners.peek().is_some() && partners.all(|letter| alphabet.contains(&letter))
}

/// The offset of the first bracket that closes nothing, or else of the last that stays open.
pub fn unmatched(text: &[u8]) -> Option<usize> {
    let mut open = Vec::new();
    for (offset, &letter) in text.iter().enumerate() {
        if OPENING.contains(&letter) {
            open.push(offset);
        } else if CLOSING.contains(&letter)
            && open.pop().and_then(|at| closer(text[at])) != Some(letter)
        {
            return Some(offset);
        }
    }
    open.pop()
}

/// Changes brackets until the text balances. A text of odd length with only brackets stays
/// unbalanced.
pub fn balance(text: &mut [u8], alphabet: &[u8]) {
    let filler = alphabet.iter().copied().find(|&letter| !is_bracket(letter));
    let mut awaited = Vec::new();
    for (left, letter) in (1..=text.len()).rev().zip(text) {
        let may_open = awaited.len() + 2 <= left;
        let is_due = awaited.len() == left;
        let closes = CLOSING.contains(letter) || (OPENING.contains(letter) && !may_open);
        if is_due || closes {
            let opener = partner(*letter, CLOSING, OPENING).filter(|_| may_open);
            *letter = awaited.pop().or(opener).or(filler).unwrap_or(*letter);
        }
        awaited.extend(closer(*letter));
    }
}
