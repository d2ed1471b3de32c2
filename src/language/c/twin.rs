//! The same program with `long long` for each `int`.

use crate::language::build::Source;
use crate::language::syntax::Token;

/// Beside one of these, `int` is part of another type. Unsigned types wrap on purpose.
const OTHER_TYPES: [&str; 3] = ["long", "short", "unsigned"];

/// Its lines keep their numbers.
pub fn widened(source: &Source) -> String {
    let tokens = source.tokens();
    let (mut text, mut done) = (String::new(), 0);
    for (place, token) in tokens.iter().enumerate() {
        let near = |step: isize| {
            tokens
                .get(place.wrapping_add_signed(step))
                .map_or("", |it| it.text)
        };
        let is_fixed = || {
            [near(-1), near(1)]
                .iter()
                .any(|word| OTHER_TYPES.contains(word))
                || ["main", "argc"].contains(&near(1))
                || near(-1) == "#define"
                || ["++", "--"].contains(&near(-2)) && near(-3) == "operator"
        };
        let wide = match token.text {
            "int" | "int32_t" if !is_fixed() => "long long".to_owned(),
            literal if token.is_literal && is_format(&tokens[..place]) => wide_conversions(literal),
            // So that `max(x, 0)` still has one type, and `1 << i` has room.
            number if is_plain_integer(token) && ![near(-1), near(1)].contains(&".") => {
                format!("{number}LL")
            }
            _ => continue,
        };
        text += &source.text[done..token.offset];
        text += &wide;
        done = token.offset + token.text.len();
    }
    // The grammar knows `long long(x)` no better than the compiler does, so the type gets one word.
    let text = text + &source.text[done..];
    text.replace("long long(", "__INT64_TYPE__(")
}

fn is_plain_integer(token: &Token<'_>) -> bool {
    let digits = token.text.trim_start_matches(['-', '+']);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits
            .chars()
            .all(|each| each.is_ascii_digit() || each == '\'')
}

/// Whether a literal after these tokens is in a call of `printf`, `scanf` or one of their kin.
fn is_format(before: &[Token<'_>]) -> bool {
    let mut statement = before.iter().rev().take_while(|token| token.text != ";");
    statement.any(|token| token.text.contains("printf") || token.text.contains("scanf"))
}

/// `%d` and `%5i` become `%lld` and `%5lli`.
fn wide_conversions(literal: &str) -> String {
    let (mut wide, mut is_in_conversion) = (String::new(), false);
    for each in literal.chars() {
        if is_in_conversion && "di".contains(each) {
            wide += "ll";
        }
        is_in_conversion = match each {
            '%' => !is_in_conversion,
            _ => is_in_conversion && (each.is_ascii_digit() || "+- .".contains(each)),
        };
        wide.push(each);
    }
    wide
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_ints_and_what_goes_with_them_are_widened() {
        let source = "unsigned int h; long long int w; int a[5];\n\
            int main() { printf(\"%d%%d %3d %lld\", 1, a[0], w); puts(\"%d\"); return 1e9; }";
        let source = Source::new(
            "a.c".as_ref(),
            &crate::language::c::FACTS,
            source.to_owned(),
        );
        assert_eq!(
            widened(&source),
            "unsigned int h; long long int w; long long a[5LL];\n\
            int main() { printf(\"%lld%%d %3lld %lld\", 1LL, a[0LL], w); puts(\"%d\"); return 1e9; }"
        );
    }
}
