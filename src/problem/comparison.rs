//! Holding an output against the answer, with no program to ask.

use std::fmt;
use std::str::FromStr;

/// How much the white space matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Tokens,
    /// Blanks at the end of a line, and empty lines at the end, do not.
    Lines,
    /// As `Lines`, and a line break counts as one space. Baekjoon compares so.
    Spaces,
    Exact,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    /// Only that of `A` to `Z`, as Kattis does.
    pub ignore_ascii_case: bool,
    /// Numbers are equal within this error, or within the next. With neither they are text.
    pub absolute_error: Option<Tolerance>,
    pub relative_error: Option<Tolerance>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance(pub f64);

impl Default for Tolerance {
    fn default() -> Self {
        Self(1e-6)
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(tolerance @ 0.0..=f64::MAX) => Ok(Self(tolerance)),
            _ => Err(format!(
                "a tolerance is a number that is not negative, such as 1e-6, not `{text}`"
            )),
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:e}", self.0)
    }
}

impl Comparison {
    pub const TOKENS: Self = Self {
        layout: Layout::Tokens,
        ignore_case: false,
        ignore_ascii_case: false,
        absolute_error: None,
        relative_error: None,
    };

    pub fn within(self, tolerance: Tolerance) -> Self {
        Self {
            absolute_error: Some(tolerance),
            relative_error: Some(tolerance),
            ..self
        }
    }

    pub fn is_tolerant(&self) -> bool {
        self.absolute_error.or(self.relative_error).is_some()
    }

    pub fn accepts(&self, expected: &[u8], output: &[u8]) -> bool {
        let same_token = |expected, actual| self.same_token(expected, actual);
        let same_spacing = |expected, actual| all_equal(runs(expected), runs(actual), same_token);
        expected == output
            || match self.layout {
                Layout::Tokens => all_equal(tokens(expected), tokens(output), same_token),
                Layout::Lines => all_equal(lines(expected), lines(output), same_spacing),
                Layout::Spaces => {
                    let [expected, output] =
                        [expected, output].map(|text| lines(text).collect::<Vec<_>>().join(&b' '));
                    all_equal(runs(&expected), runs(&output), |a, b| self.same_token(a, b))
                }
                Layout::Exact => same_spacing(expected, output),
            }
    }

    /// An integer of the answer that an accepted output only came near, and what it printed.
    pub fn inexact_integer<'a>(
        &self,
        expected: &'a [u8],
        output: &'a [u8],
    ) -> Option<[&'a [u8]; 2]> {
        let is_integer = |token: &[u8]| {
            token
                .iter()
                .all(|&byte| byte.is_ascii_digit() || byte == b'-')
        };
        if !self.is_tolerant() {
            return None;
        }
        let mut pairs = tokens(expected).zip(tokens(output)).map(<[_; 2]>::from);
        pairs.find(|&[expected, actual]| {
            let is_off = number(expected)
                .zip(number(actual))
                .is_some_and(|(a, b)| (a - b).abs() >= 1.0);
            is_integer(expected)
                && (is_off || is_integer(actual) && expected.len() > 15 && expected != actual)
        })
    }

    fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        let lower = |token| str::from_utf8(token).map(str::to_lowercase).ok();
        expected == actual
            || self.ignore_ascii_case && expected.eq_ignore_ascii_case(actual)
            || self.ignore_case && lower(expected).is_some_and(|word| Some(word) == lower(actual))
            || self.is_tolerant() && self.is_close(expected, actual)
    }

    fn is_close(&self, expected: &[u8], actual: &[u8]) -> bool {
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        let [absolute, relative] = [self.absolute_error, self.relative_error]
            .map(|error| error.map_or(0.0, |error| error.0));
        let allowed = absolute.max(relative * expected.abs());
        // An error of exactly the tolerance must pass, though neither decimal is exact in binary.
        let rounding = f64::EPSILON * expected.abs().max(actual.abs());
        (expected - actual).abs() <= allowed + rounding.min(allowed)
    }
}

fn all_equal<T>(
    mut one: impl Iterator<Item = T>,
    mut other: impl Iterator<Item = T>,
    same: impl Fn(T, T) -> bool,
) -> bool {
    one.all(|item| {
        other
            .next()
            .is_some_and(|counterpart| same(item, counterpart))
    }) && other.next().is_none()
}

/// The vertical tab is white space to C, though not to Rust.
fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(is_blank).filter(|token| !token.is_empty())
}

/// The tokens, and the white space between them.
fn runs(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.chunk_by(|a, b| is_blank(a) == is_blank(b))
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

/// With no blanks at the end of a line, and no line end after the last.
pub(super) fn trimmed(output: &[u8]) -> Vec<u8> {
    lines(output).collect::<Vec<_>>().join(&b'\n')
}

fn number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(comparison: &Comparison, expected: &str, output: &str) -> bool {
        comparison.accepts(expected.as_bytes(), output.as_bytes())
    }

    fn by(layout: Layout) -> Comparison {
        Comparison {
            layout,
            ..Comparison::default()
        }
    }

    #[test]
    fn lines_forgive_only_what_cannot_be_seen() {
        assert!(accepts(&by(Layout::Lines), "1 2\n3\n", "1 2 \r\n3\n\n"));
        for output in ["1\n2 3\n", "1 2\n\n3\n", " 1 2\n3\n", "1  2\n3\n", "1 2\n"] {
            assert!(
                !accepts(&by(Layout::Lines), "1 2\n3\n", output),
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_line_break_may_stand_for_one_space_but_an_indent_counts() {
        assert!(accepts(&by(Layout::Spaces), "1 2\n3\n", "1\n2 \r\n3"));
        assert!(!accepts(&by(Layout::Spaces), " *\n**\n", "*\n**\n"));
    }

    #[test]
    fn letter_case_can_be_ignored_in_any_layout() {
        for layout in [Layout::Tokens, Layout::Lines, Layout::Exact] {
            let lenient = Comparison {
                ignore_case: true,
                ..by(layout)
            };
            assert!(
                accepts(&lenient, "YES Да\n", "yEs да\n") && !accepts(&lenient, "YES\n", "no\n")
            );
            assert!(!accepts(&by(layout), "YES\n", "yes\n"));
        }
    }

    #[test]
    fn tokens_ignore_white_space_and_nothing_else() {
        for output in ["33", "33 \r\n", "\n\t33\n\n"] {
            assert!(accepts(&by(Layout::Tokens), "33\n", output), "{output:?}");
        }
        for output in ["", "3 3", "033", "33 33", "33.0", "33\0"] {
            assert!(!accepts(&by(Layout::Tokens), "33\n", output), "{output:?}");
        }
        assert!(!accepts(&by(Layout::Exact), "33\n", "33"));
    }

    #[test]
    fn floats_pass_on_absolute_or_relative_error() {
        let checker = by(Layout::Tokens).within(Tolerance(1e-3));
        for (expected, output) in [
            ("0", "0.0009"),
            ("1000000", "1000900"),
            ("0.5", "0.501"),
            ("x 1", "x 1e0"),
        ] {
            assert!(accepts(&checker, expected, output), "{output}");
        }
        for (expected, output) in [
            ("0", "0.002"),
            ("1", "nan"),
            ("1e308", "inf"),
            ("1 2", "1"),
            ("x", "y"),
        ] {
            assert!(!accepts(&checker, expected, output), "{output}");
        }
    }
}
