//! The sort key of shrinking for an input that the user describes, taken from its text alone.

use crate::model::Size;

/// A numeral's first digits give its magnitude. The rest count as characters, like a string's.
const MAGNITUDE_DIGITS: usize = 19;

/// Compares, in this order:
///
/// 1. the tokens;
/// 2. the characters outside numbers;
/// 3. the sum of the numbers' magnitudes (two figures, since it can pass 64 bits);
/// 4. the negative numbers;
/// 5. the sum of the characters' [`rank`]s;
/// 6. how early the large things come (two figures), so that `1 2` is smaller than `2 1`.
pub fn of(input: &str) -> Size {
    let mut sums = Figures::default();
    for token in input.split_ascii_whitespace() {
        sums.add(token.as_bytes());
    }
    let halves = |wide: u128| [(wide >> 64) as u64, wide as u64];
    let mut figures = vec![sums.tokens, sums.characters];
    figures.extend(halves(sums.magnitudes));
    figures.extend([sums.negatives, sums.ranks]);
    figures.extend(halves(sums.earliness));
    Size(figures)
}

/// The tokens, and the characters outside numbers.
pub(super) fn things(input: &str) -> u64 {
    of(input).0[..2].iter().sum()
}

/// Lower is plainer: a grid's empty cell, then digits, small letters, capitals and the rest.
pub(super) fn rank(character: u8) -> u64 {
    let byte = u64::from(character);
    match character {
        b'.' => 1,
        b'0'..=b'9' => 2 + byte - u64::from(b'0'),
        b'a'..=b'z' => 12 + byte - u64::from(b'a'),
        b'A'..=b'Z' => 38 + byte - u64::from(b'A'),
        _ => 64 + byte,
    }
}

#[derive(Default)]
struct Figures {
    tokens: u64,
    characters: u64,
    magnitudes: u128,
    negatives: u64,
    ranks: u64,
    earliness: u128,
}

impl Figures {
    fn add(&mut self, token: &[u8]) {
        self.tokens += 1;
        let unsigned = token.strip_prefix(b"-").unwrap_or(token);
        if !is_numeral(unsigned) {
            return self.add_text(token);
        }
        let (leading, rest) = unsigned.split_at(unsigned.len().min(MAGNITUDE_DIGITS));
        let mut magnitude = 0;
        for &digit in leading.iter().filter(|&&byte| byte != b'.') {
            magnitude = magnitude * 10 + u64::from(digit - b'0');
        }
        self.magnitudes += u128::from(magnitude);
        self.negatives += u64::from(unsigned.len() < token.len());
        // So that `00` is larger than `0`.
        let padding = leading
            .windows(2)
            .take_while(|pair| matches!(pair, [b'0', b'0'..=b'9']));
        self.ranks += padding.count() as u64;
        self.advance();
        self.add_text(rest);
    }

    fn add_text(&mut self, text: &[u8]) {
        for &byte in text {
            let continues_character = byte & 0xC0 == 0x80;
            self.characters += u64::from(!continues_character);
            self.ranks += rank(byte);
            self.advance();
        }
    }

    /// Adding up the running totals weights each value by how early it comes.
    fn advance(&mut self) {
        let so_far = self.magnitudes + u128::from(self.ranks + self.negatives);
        self.earliness = self.earliness.saturating_add(so_far);
    }
}

/// Digits, with at most one point between them.
fn is_numeral(token: &[u8]) -> bool {
    let whole = token.iter().take_while(|b| b.is_ascii_digit()).count();
    match &token[whole..] {
        [] => whole > 0,
        [b'.', fraction @ ..] => {
            whole > 0 && !fraction.is_empty() && fraction.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
