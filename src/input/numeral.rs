//! Whole and fixed-point numbers as an input spells them.

use std::fmt;

const MOST_PLACES: usize = 18;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numeral {
    /// In units of the last place: 1.25 is 125.
    pub value: i64,
    pub places: u8,
}

impl Numeral {
    /// Takes only the spelling that [`Numeral::write`] gives: no `+1`, `01`, `-0` or `.5`.
    pub fn parse(token: &str) -> Option<Self> {
        let unsigned = token.strip_prefix('-').unwrap_or(token).as_bytes();
        if !matches!(unsigned, [b'0'] | [b'0', b'.', ..] | [b'1'..=b'9', ..]) {
            return None;
        }
        let (mut magnitude, mut places) = (0_u64, 0);
        for (index, &byte) in unsigned.iter().enumerate() {
            let later = unsigned.len() - index - 1;
            match byte {
                b'0'..=b'9' => {
                    magnitude = magnitude
                        .checked_mul(10)?
                        .checked_add((byte - b'0').into())?
                }
                b'.' if places == 0 && (1..=MOST_PLACES).contains(&later) => places = later as u8,
                _ => return None,
            }
        }
        let value = match (unsigned.len() < token.len(), magnitude) {
            (true, 0) => return None,
            (true, _) => 0_i64.checked_sub_unsigned(magnitude)?,
            (false, _) => magnitude.try_into().ok()?,
        };
        Some(Self { value, places })
    }

    /// The value in units of a place that is no coarser than its own.
    pub fn in_places(self, places: u8) -> Option<i64> {
        let missing = places.checked_sub(self.places)?;
        self.value.checked_mul(10_i64.checked_pow(missing.into())?)
    }

    /// Appends the numeral. Inputs hold millions, so this avoids the formatting machinery.
    pub fn write(self, text: &mut String) {
        let places = usize::from(self.places);
        let mut digits = [b'0'; 20];
        let (mut rest, mut first) = (self.value.unsigned_abs(), digits.len());
        while rest > 0 {
            first -= 1;
            digits[first] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        let point = digits.len() - places;
        let digits = str::from_utf8(&digits).unwrap_or_default();
        if self.value < 0 {
            text.push('-');
        }
        text.push_str(&digits[first.min(point - 1)..point]);
        if places > 0 {
            text.push('.');
            text.push_str(&digits[point..]);
        }
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
    }
}
