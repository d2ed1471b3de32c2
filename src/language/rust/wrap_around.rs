//! Recognises a program that may count on the width of its integers, as a hash or a random number
//! generator does. It errs towards yes, which only leaves the program without a twin.

use crate::language::syntax::{Token, Words};

/// Parts of the names of methods whose results depend on the width, and of a hash's own names.
const SIGNS: Words = &[
    "wrapping",
    "overflowing_",
    "checked_add",
    "checked_mul",
    "checked_pow",
    "saturating_",
    "leading_",
    "count_zeros",
    "reverse_bits",
    "swap_bytes",
    "e_bytes",
    "transmute",
    "size_of",
    "try_from",
    "try_into",
    "hash",
    "seed",
    "rng",
    "lcg",
    "crc",
    "checksum",
];
/// These have a sign in them. The subtractions are how a `usize` is kept from going below zero.
const INNOCENT: Words = &[
    "wrapping_sub",
    "saturating_sub",
    "HashMap",
    "HashSet",
    "Hash",
    "hash_map",
];
/// Up to here a factor is that of a formula, as in `3 * n + 1`, or the base of a numeral.
const LARGEST_PLAIN_FACTOR: u128 = 10;

pub fn counts_on_its_width(tokens: &[Token<'_>]) -> bool {
    let has_xor = tokens.iter().any(|token| token.text.starts_with('^'));
    // A literal, or a name that is declared with one.
    let value = |token: &Token<'_>| {
        integer(token).or_else(|| {
            let mut named = tokens.windows(6).filter(|it| it[0].text == token.text);
            named.find_map(|it| match std::array::from_fn(|step| it[step].text) {
                [_, "=", _, ";", _, _] => integer(&it[2]),
                [_, ":", _, "=", _, ";"] => integer(&it[4]),
                _ => None,
            })
        })
    };
    let is_multiplier = |it| value(it).is_some_and(|n| n > LARGEST_PLAIN_FACTOR && n % 2 == 1);
    let is_plain = |it| integer(it).is_some_and(|n| n <= LARGEST_PLAIN_FACTOR);
    let mixes = |it: &'_ [Token<'_>]| match it[2].text {
        // `1 << k` and `node << 1` drop no bits in a right program. `self.0` is no literal.
        "<<" | "<<=" => {
            (integer(&it[1]).is_none() || it[0].text == ".") && (has_xor || it[3].text != "1")
        }
        "rotate_left" | "rotate_right" => has_xor,
        name => ["BITS", "max_value", "min_value"].contains(&name) && it[1].text == "::",
    };
    let has_sign = |token: &Token<'_>| {
        let name = token.text.to_lowercase();
        token.is_word()
            && !INNOCENT.contains(&token.text)
            && SIGNS.iter().any(|sign| name.contains(sign))
    };
    tokens.iter().any(has_sign)
        || tokens.windows(4).any(mixes)
        || (tokens.windows(3).filter(|it| ["*", "*="].contains(&it[1].text)))
            .any(|it| is_multiplier(&it[0]) || is_multiplier(&it[2]))
        // As in `h = h * base + c`.
        || tokens.windows(6).any(|it| {
            [it[1].text, it[3].text, it[5].text] == ["=", "*", "+"]
                && [(2, 4), (4, 2)]
                    .iter()
                    .any(|&(own, other)| it[own].text == it[0].text && !is_plain(&it[other]))
        })
}

/// The value of an integer literal.
pub fn integer(token: &Token<'_>) -> Option<u128> {
    let digits = token.text.split(['i', 'u']).next()?;
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let digits = digits.replace('_', "");
    let (radix, digits) = [("0x", 16), ("0o", 8), ("0b", 2)]
        .iter()
        .find_map(|(prefix, radix)| Some((*radix, digits.strip_prefix(prefix)?)))
        .unwrap_or((10, &digits));
    u128::from_str_radix(digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::tokenize;

    #[test]
    fn hashes_and_generators_are_told_from_plain_arithmetic() {
        let counts = |body: &str| {
            let text = format!("fn main() {{ {body} }}");
            counts_on_its_width(&tokenize(&text, super::super::FACTS.dialect()))
        };
        for meant in [
            "h = h * 31 + c;",
            "h = p * h + c;",
            "const P: u32 = 0x0100_0193; h *= P;",
            "x ^= x << 13;",
            "self.0 ^= self.0 << 13;",
            "x = x.wrapping_add(y);",
            "let x = Wrapping(y);",
            "x.checked_mul(y);",
        ] {
            assert!(counts(meant), "{meant}");
        }
        for plain in [
            "x = 3 * x + 1; y = y * 10 + d; p *= a[i];",
            "let m = HashMap::new(); t[i << 1] = 1 << k; i.wrapping_sub(1);",
        ] {
            assert!(!counts(plain), "{plain}");
        }
    }
}
