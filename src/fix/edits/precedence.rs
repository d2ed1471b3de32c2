//! Operators, and the parentheses that an expression needs where its neighbours bind more tightly.

pub const COMPARISONS: &str = "< <= > >= == !=";
pub const LOGIC: &str = "&& || and or";

/// The loosest first. The languages disagree on the operators for bits, which so count as loose in
/// an expression and as tight beside one.
const LEVELS: [&str; 9] = [
    "? if else lambda",
    "|| or",
    "&& and",
    "not",
    "& | ^ .. ..= until",
    "== != <= >= < > in is",
    "<< >>",
    "+ -",
    "* / // % ** as",
];
const BITS: usize = 5;
/// Of a prefix such as `-` or a cast, and of a suffix such as `.size()`.
const PREFIX: usize = 10;
const SUFFIX: usize = 11;

/// The level, from 1, of the longest operator that `is_there`.
fn level(is_there: impl Fn(&str) -> bool) -> Option<usize> {
    let rows = LEVELS.iter().zip(1..);
    let all = rows.flat_map(|(row, level)| row.split(' ').map(move |it| (it, level)));
    let found = all.filter(|(operator, _)| is_there(operator));
    Some(found.max_by_key(|(operator, _)| operator.len())?.1)
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn starts(text: &str, operator: &str) -> bool {
    let rest = text.strip_prefix(operator);
    rest.is_some_and(|rest| !(operator.starts_with(is_word) && rest.starts_with(is_word)))
}

fn ends(text: &str, operator: &str) -> bool {
    let rest = text.strip_suffix(operator);
    rest.is_some_and(|rest| !(operator.starts_with(is_word) && rest.ends_with(is_word)))
}

/// The level of the loosest operator outside all brackets and quotes.
fn looseness(text: &str) -> Option<usize> {
    let (mut depth, mut quote, mut levels, mut last) = (0, None, Vec::new(), ' ');
    for (at, letter) in text.char_indices() {
        let goes_on = "&|<>*/-".contains(last) && "&|<>*/=".contains(letter);
        match (letter, quote) {
            (_, Some(open)) => quote = (letter != open || last == '\\').then_some(open),
            ('"' | '\'', _) => quote = Some(letter),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth -= 1,
            _ if depth > 0 || is_word(last) && is_word(letter) || goes_on => {}
            // Several arguments, or an assignment, stand only where nothing binds.
            (',', _) => return None,
            ('-' | '!' | '~', _) if at == 0 => levels.push(PREFIX),
            ('*' | '&', _) if at == 0 => {}
            _ if last == ')' && text.starts_with('(') && is_word(letter) => levels.push(PREFIX),
            _ if letter == ' ' || text[at..].starts_with("->") => {}
            _ => levels.extend(level(|operator| starts(&text[at..], operator))),
        }
        if letter != ' ' || last != ')' {
            last = letter;
        }
    }
    levels.into_iter().min()
}

/// `expression`, fit to stand between these two texts.
pub fn fitted(expression: &str, before: &str, after: &str) -> String {
    let Some(own) = looseness(expression) else {
        return expression.to_owned();
    };
    let (before, after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
    let tight = |level| if level == BITS { PREFIX - 1 } else { level };
    let left = match level(|operator| ends(before, operator)) {
        _ if before.ends_with(['!', '~', ')']) => PREFIX - 1,
        _ if before.ends_with("->") || before.ends_with("=>") || before.ends_with("..=") => 0,
        // It is the `in` of a loop.
        _ if ends(before, "in") && expression.contains("..") => 0,
        // Such an operator groups either way.
        Some(level) if level <= 3 || before.ends_with('+') => level - 1,
        level => level.map_or(0, tight),
    };
    let right = match level(|operator| starts(after, operator)) {
        None if after.starts_with(['.', '[']) => SUFFIX,
        _ if after.starts_with("**") => SUFFIX,
        level => level.map_or(0, tight),
    };
    let would_join = expression.starts_with('-') && before.ends_with('-');
    match own <= left || own < right || would_join {
        true => format!("({expression})"),
        false => expression.to_owned(),
    }
}

/// The other word of its pair, where spaces part the words of `pairs`.
pub fn partner(pairs: &'static str, word: &str) -> Option<&'static str> {
    let place = pairs.split(' ').position(|it| it == word)?;
    pairs.split(' ').nth(place ^ 1)
}

/// An operation on two expressions.
pub fn joined(left: &str, sign: &str, right: &str) -> String {
    let (left, right) = (fitted(left, "", sign), fitted(right, sign, ""));
    format!("{left} {sign} {right}")
}

#[cfg(test)]
mod tests {
    use super::fitted;

    #[test]
    fn only_needed_parentheses_are_added() {
        for (before, expression, after, needs_them) in [
            ("x = ", "a + b", ";", false),
            ("x - ", "a + b", "", true),
            ("x + ", "a - b", "", false),
            ("", "a + b", " % m", true),
            ("", "f(a + b)", ".size()", false),
            ("(long) ", "a * b", "", true),
            ("", "(long) a", " * b", false),
            ("if not ", "a or b", ":", true),
            ("if ", "a and b", ":", false),
            ("cout << ", "a ? b : c", ";", true),
            ("for i in ", "format", ":", false),
            ("for i in ", "1..=n", " {", false),
        ] {
            assert_eq!(
                fitted(expression, before, after) != expression,
                needs_them,
                "{before}{expression}{after}"
            );
        }
    }
}
