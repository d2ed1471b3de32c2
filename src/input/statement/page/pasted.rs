//! Restores the formulas of text that was copied from a browser.
//!
//! Copying flattens `10^5` to `105` and `a_i` to `ai`, and may give each formula twice.

use crate::input::statement::syntax::lexer::{CODE, MATH, command_sign};

const LONGEST_FORMULA: usize = 100;
const RELATIONS: [char; 6] = ['≤', '≦', '≥', '<', '>', '≠'];

/// What copying has done to a statement that has no marked formulas.
#[derive(Clone, Copy, Default)]
pub struct PasteDamage {
    is_doubled: bool,
    has_lost_powers: bool,
    /// More than a number such as `105` shows that scripts were flattened.
    is_evident: bool,
    /// Formulas are written as code, as in `1 <= n <= 100`.
    has_formulas_in_code: bool,
}

impl PasteDamage {
    pub fn of(prose: &[&str]) -> Option<Self> {
        if prose.iter().any(|text| text.contains(MATH[0])) {
            return None;
        }
        let any = |holds: &dyn Fn(&str) -> bool| prose.iter().any(|text| holds(text));
        let has_relation = |text: &str| text.contains(['≤', '≦']);
        let is_doubled = any(&|text| has_relation(text) && undoubled(text).1);
        let has_flat_product = |text: &str| ["⋅10", "·10", "×10"].iter().any(|p| text.contains(p));
        Some(Self {
            is_doubled,
            has_lost_powers: any(&has_relation)
                && !any(&|text| text.contains(['^', '⁵', '⁶', '⁹'])),
            is_evident: is_doubled || any(&|text| has_flat_product(text) || lowered(text) != text),
            has_formulas_in_code: any(&|text| {
                let mut spans = text.split(CODE).skip(1).step_by(2);
                spans.any(|code| code.contains("<=") || code.contains('≤'))
            }),
        })
    }

    /// The paragraph with its formulas restored, and whether a power in it is only a guess.
    pub fn restored(self, paragraph: &str) -> (String, bool) {
        let mut text = paragraph.to_owned();
        if self.has_formulas_in_code {
            text = code_as_formulas(&text);
        }
        if self.is_doubled {
            text = undoubled(&text).0;
        }
        let text = lowered(&text);
        match self.has_lost_powers.then(|| raised(&text)) {
            Some(raised) if raised != text => (raised, !self.is_evident),
            _ => (text, false),
        }
    }
}

/// KaTeX puts each script on a line of its own, and a line of no width after a subscript.
pub fn rejoined(text: &str) -> String {
    if !text.contains("\n\u{200b}\n") && !text.contains("10 \n") {
        return text.to_owned();
    }
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut joined, mut rest) = (String::new(), &lines[..]);
    while let [line, later @ ..] = rest {
        let is_script = |script: &str| line.ends_with(' ') && !script.contains(' ');
        let (script, after) = match later {
            [low, "\u{200b}", after @ ..] if is_script(low) => (format!("_{{{low}}}"), after),
            [high, next, ..] if is_script(high) && next.starts_with(' ') && line.contains('≤') => {
                (format!("^{{{high}}}"), &later[1..])
            }
            _ => ("\n".to_owned(), later),
        };
        joined += if script == "\n" {
            line
        } else {
            line.trim_end()
        };
        joined += &script;
        rest = after;
    }
    joined
}

/// Letters of the mathematical italic alphabet as plain ones.
pub fn upright(letter: char) -> char {
    match u32::from(letter) {
        code @ 0x1d434..=0x1d44d => char::from(b'A' + (code - 0x1d434) as u8),
        code @ 0x1d44e..=0x1d467 => char::from(b'a' + (code - 0x1d44e) as u8),
        0x210e => 'h',
        _ => letter,
    }
}

fn code_as_formulas(text: &str) -> String {
    let span = |(index, part): (usize, &str)| {
        let is_name =
            part.starts_with(char::is_alphabetic) && (part.len() == 1 || part.contains('_'));
        let is_formula =
            is_name || (part.len() > 2 && part.contains(['<', '≤', '=', '^', '-', '|']));
        let [opening, closing] = if is_formula { MATH } else { CODE };
        if index % 2 == 0 {
            part.to_owned()
        } else {
            format!("{opening}{part}{closing}")
        }
    };
    text.split(CODE).enumerate().map(span).collect()
}

/// Keeps the last copy of each repeated formula, which may be its TeX. Also tells whether one of
/// them was an inequality.
fn undoubled(text: &str) -> (String, bool) {
    let (mut single, mut rest, mut has_inequality) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let starts_word = !single.ends_with(char::is_alphanumeric) && first != ' ';
        let ends = rest
            .char_indices()
            .skip(1)
            .take(if starts_word { LONGEST_FORMULA } else { 0 });
        let mut copies = ends.filter(|&(_, next)| next == first || next == '\\' || next == '-');
        let found = copies.find_map(|(end, _)| {
            let shown = Some(&rest[..end]).filter(|shown| !shown.ends_with(' '))?;
            let length = copy_length(shown, &rest[end..])?;
            let third = copy_length(shown, &rest[end + length..]).unwrap_or(0);
            let after = &rest[end + length + third..];
            let is_word =
                shown.len() > 2 && shown.chars().all(char::is_alphabetic) && length == end;
            (!is_word && !after.starts_with(char::is_alphanumeric))
                .then(|| (shown, &rest[end..end + length], after))
        });
        if let Some((shown, copy, after)) = found {
            has_inequality |= shown.contains(RELATIONS);
            single += &format!("{}{copy}{}", MATH[0], MATH[1]);
            rest = after;
        } else {
            single.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    (single, has_inequality)
}

/// How many bytes at the start of `text` spell `shown` again, plainly or in TeX.
fn copy_length(shown: &str, text: &str) -> Option<usize> {
    let alike = |sign| match sign {
        '−' => '-',
        '⋅' | '·' | '×' => '*',
        '⋯' => '…',
        other => other,
    };
    let mut rest = text;
    for wanted in shown.chars().filter(|&c| c != ' ') {
        let found = loop {
            let first = rest.chars().next()?;
            rest = &rest[first.len_utf8()..];
            if first == '\\' {
                let name = rest
                    .find(|c: char| !c.is_ascii_alphabetic())
                    .unwrap_or(rest.len());
                if let Some(sign) = command_sign(&rest[..name]) {
                    rest = &rest[name..];
                    break sign;
                }
                rest = rest.strip_prefix(',').unwrap_or(rest);
            } else if !" _^{}".contains(first) {
                break first;
            }
        };
        if alike(found) != alike(wanted) {
            return None;
        }
    }
    Some(text.len() - rest.trim_start_matches('}').len())
}

/// Rewrites each run of letters and digits. `rewrite` also sees the text before and after it.
fn with_words(text: &str, rewrite: impl Fn(&str, &str, &str) -> Option<(String, usize)>) -> String {
    let (mut written, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphanumeric()) {
        written += &rest[..start];
        rest = &rest[start..];
        let end = rest
            .find(|c: char| !c.is_ascii_alphanumeric())
            .unwrap_or(rest.len());
        let (word, after) = rest.split_at(end);
        let is_free =
            !written.ends_with(['\\', '_', '{', '\'', '"', CODE[0]]) && !after.starts_with('_');
        let rewritten = rewrite(written.trim_end(), word, after).filter(|_| is_free);
        let (word, taken) = rewritten.unwrap_or((word.to_owned(), 0));
        written += &word;
        rest = &after[taken..];
    }
    written + rest
}

/// `a1`, `ai`, `aij`, and `an` after dots, with their subscripts.
fn lowered(text: &str) -> String {
    with_words(text, |before, word, after| {
        let (base, script) = word.split_at(1);
        let follows_dots = before.trim_end_matches(',').ends_with(['…', '⋯'])
            || before.trim_end_matches(',').ends_with("...");
        let is_script = script.parse::<u8>().is_ok()
            || ["i", "j", "ij"].contains(&script)
            || (follows_dots && (1..=2).contains(&script.len()));
        let endings = [",j", ", j", "−1", "-1", "+1", " - 1"];
        let endings = if follows_dots {
            &endings[2..]
        } else {
            &endings[..1]
        };
        let ending = endings
            .iter()
            .find(|e| after.starts_with(**e))
            .unwrap_or(&"");
        (is_script && base.starts_with(char::is_alphabetic))
            .then(|| (format!("{base}_{{{script}{ending}}}"), ending.len()))
    })
}

/// `105` as `10^5`, and `10−6` as `10^{-6}`.
fn raised(text: &str) -> String {
    with_words(text, |_, word, after| {
        let exponent = word.strip_prefix("10")?;
        if let ("", Some(small)) = (exponent, after.strip_prefix('−')) {
            let digits = small.bytes().take_while(u8::is_ascii_digit).count();
            let taken = '−'.len_utf8() + digits;
            return (digits > 0).then(|| (format!("10^{{-{}}}", &small[..digits]), taken));
        }
        let is_exponent = !exponent.starts_with('0') && matches!(exponent.parse(), Ok(3..=18));
        is_exponent.then(|| (format!("10^{{{exponent}}}"), 0))
    })
}
