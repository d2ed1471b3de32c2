//! Other numbers and other strings.

use tree_sitter::Node;

use super::editor::{Editor, NEAR};
use crate::language::syntax::{NodeRole::*, *};

pub const MODULI: [i64; 2] = [998_244_353, 1_000_000_007];
const INFINITY: i64 = 10_i64.pow(18);
/// No memory limit has room for a longer array, and a compiler may refuse its size.
const LONGEST_ARRAY: i64 = 1 << 28;

impl<'a> Editor<'a> {
    /// The value of a constant such as `5`, `-1`, `1e9`, `10**9 + 7` or `1L << 60`.
    pub fn integer(&self, node: Node<'_>) -> Option<i64> {
        let (code, text) = (self.code, self.text(node).trim());
        let operands = || {
            Some((
                self.integer(first_part(node)?)?,
                self.integer(last_part(node)?)?,
            ))
        };
        match code.role(node) {
            Number => {
                let digits = text.replace(['_', '\''], "");
                let digits = digits.split(['i', 'u', 'U', 'l', 'L']).next()?;
                let is_whole = |it: &f64| digits.contains('e') && (1.0..9e18).contains(it);
                let power = digits.parse().ok().filter(is_whole);
                digits.parse().ok().or(power.map(|it| it as i64))
            }
            Unary if text.starts_with('-') => self.integer(first_part(node)?)?.checked_neg(),
            Binary => match (operands()?, code.sign(node)) {
                ((left, right), "+") => left.checked_add(right),
                ((left, right), "*") => left.checked_mul(right),
                ((left, right), "**") => left.checked_pow(right.try_into().ok()?),
                ((left, by), "<<") => left.checked_mul(2_i64.checked_pow(by.try_into().ok()?)?),
                _ => None,
            },
            _ => None,
        }
    }

    /// The variable that is given a constant, as its value or for its elements.
    fn receiver(&self, node: Node<'a>) -> Option<&'a Variable<'a>> {
        let code = self.code;
        let gives = |it| code.is(it, Assignment) || code.field(it, "value").is_some();
        let mut outer = ancestors(node)
            .skip(1)
            .take_while(|&it| !code.is(it, Binary))
            .take(3);
        self.variables_in(outer.find(|&it| gives(it))?).next()
    }

    /// What may have been meant by a constant, each with its kind.
    fn other_numbers(&self, node: Node<'a>, value: i64) -> Vec<(&'static str, i64)> {
        let mut others = Vec::new();
        let mut offer = |how, other: Option<i64>| others.extend(other.map(|it| (how, it)));
        for (how, step) in [("+1", 1), ("-1", -1), ("+2", 2), ("-2", -2)] {
            offer(how, value.checked_add(step));
        }
        let is_a_divisor = self.divisors.contains(&node);
        offer("negated", value.checked_neg().filter(|_| !is_a_divisor));
        for (how, factor) in [("doubled", 2), ("tenfold", 10), ("hundredfold", 100)] {
            offer(how, value.checked_mul(factor));
        }
        offer("hundredth", (value >= 1_000_000).then_some(value / 100));
        offer(
            "other case",
            (64..=122).contains(&value).then_some(value ^ 32),
        );
        others.extend([("zero", 0), ("one", 1), ("minus one", -1)]);
        others.push(("halved", value / 2));
        let bounds = self.clues.bounds.range(value..i64::MAX);
        others.extend(bounds.filter(|_| value >= 8).map(|it| ("bound", it + 1)));
        let signs: &[i64] = match self.context(node) {
            _ if value.unsigned_abs() >= 100 => &[value.signum()],
            "assigned" | "other" => &[1, -1],
            _ => &[],
        };
        for sign in signs {
            others.extend([2_000_000_000, INFINITY].map(|it| ("infinite", sign * it)));
            others.push(("beyond", sign * 4 * INFINITY));
        }
        if value > 100_000_000 {
            others.extend(MODULI.map(|it| ("modulus", it)));
        }
        let nearby = self.around(node).filter_map(|it| self.integer(it));
        let nearby = nearby.filter(|it| it.abs_diff(value) > 2).take(2 * NEAR);
        others.extend(nearby.map(|it| ("nearby", it)));
        others.extend(self.clues.numbers.iter().map(|&it| ("of the case", it)));
        let owner = node.parent().map_or("", |it| it.kind());
        let is_a_size = is_word_of("dimensions_expr array_declarator", owner);
        others.retain(|(_, other)| !is_a_size || (0..LONGEST_ARRAY).contains(other));
        // C would cut it to some other number without a word.
        let is_narrow = self
            .receiver(node)
            .is_some_and(|it| it.element_type() == "int")
            && self.has_a_narrow_int;
        others.retain(|&(_, other)| !is_narrow || i32::try_from(other).is_ok());
        others
    }

    pub fn numbers(&self, node: Node<'a>) -> Option<()> {
        let (value, words) = (self.integer(node)?, self.words);
        let (text, context) = (self.text(node).trim(), self.context(node));
        let size = if value.unsigned_abs() >= 100 {
            "large"
        } else {
            "small"
        };
        // The body of a macro takes the blank before it.
        let lead = " ".repeat(self.text(node).starts_with(' ').into());
        for (how, other) in self.other_numbers(node, value) {
            let (is_infinity, is_a_power) =
                ([INFINITY, -INFINITY].contains(&other), text.contains('e'));
            let is_long = i32::try_from(other).is_err() || text.ends_with('L');
            let sign = if other < 0 { "-" } else { "" };
            let written = match how {
                "+1" if self.code.is(node, Binary) || is_a_power => format!("{text} + 1"),
                "beyond" if words.is_duck_typed => format!("{sign}10**30"),
                "beyond" if is_a_power => format!("{sign}4e18"),
                _ if is_infinity && words.is_duck_typed => format!("{sign}10**18"),
                _ if is_infinity && is_a_power => format!("{sign}1e18"),
                _ if is_long => format!("{other}{}", words.long_suffix),
                _ => other.to_string(),
            };
            let class = ["number", size, how, context];
            self.replace(&class, node, &format!("{lead}{written}"));
        }
        let answer = self.clues.answer.first().filter(|_| context == "printed");
        if let Some(word) = answer.filter(|word| word.parse::<f64>().is_err()) {
            self.replace(&["number/word"], node, &format!("{word:?}"));
        }
        let meets_a_letter = !parts(node.parent()?).iter().all(|&it| self.is_number(it));
        let quoted = match value {
            0.. if words.is_duck_typed => format!("\"{text}\""),
            0..=9 if context == "compared" && meets_a_letter => format!("'{text}'"),
            _ => return None,
        };
        self.replace(&["number/quoted", context], node, &quoted);
        Some(())
    }

    pub fn strings(&self, node: Node<'a>) -> Option<()> {
        let (text, clues, context) = (self.text(node), self.clues, self.context(node));
        let (open, content) = quoted(text)?;
        let offer = |how, other: &str| {
            let is_a_letter = open == "'" && !self.words.is_duck_typed;
            if !is_a_letter || other.chars().count() == 1 {
                let text = format!("{open}{other}{}", &open[open.len() - 1..]);
                self.replace(&["text", how, context], node, &text);
            }
        };
        offer("upper", &content.to_uppercase());
        offer("lower", &content.to_lowercase());
        offer("empty", "");
        offer("blank", " ");
        offer("spaced", &format!("{content} "));
        for (first, last) in [('a', 'z'), ('A', 'Z')] {
            if content.starts_with(&String::from_iter((first..).take(3))) {
                offer("alphabet", &String::from_iter(first..=last));
            }
        }
        // A placeholder or a line end stays where it is.
        let word = content.split(['%', '{', '\\']).next()?.trim();
        let is_safe = |word: &&String| !word.contains(['"', '\'', '\\', '%', '{']);
        for other in clues.answer_words.iter().filter(is_safe) {
            offer("of the answer", &content.replacen(word, other, 1));
        }
        for other in clues.input_words.iter().filter(is_safe) {
            offer("of the input", &content.replacen(word, other, 1));
        }
        let is_short = |it: &Node<'_>| self.code.is(*it, Text) && it.byte_range().len() < 24;
        let nearby = self.around(node).filter(is_short).take(2 * NEAR);
        for (_, other) in nearby.filter_map(|it| quoted(self.text(it))) {
            offer("nearby", other);
        }
        for (at, mark) in content.match_indices(['%', '{']) {
            let ends = if mark == "%" { "dflx" } else { "}" };
            let (before, rest) = content.split_at(at);
            let Some(length) = rest.find(|it| ends.contains(it)) else {
                continue;
            };
            let (field, after) = rest.split_at(length);
            let (kept, suffix) = match mark {
                "%" => ("%".to_owned(), ""),
                _ => (format!("{}:", field.split(':').next()?), "f"),
            };
            let suffix = if open.contains('f') { suffix } else { "" };
            let padded = clues.padded_widths().map(|width| format!("0{width}"));
            for layout in padded.chain(clues.places().map(|it| format!(".{it}{suffix}"))) {
                offer("layout", &format!("{before}{kept}{layout}{after}"));
            }
        }
        if content.parse::<i64>().is_ok() {
            self.replace(&["text/unquoted", context], node, content);
        }
        Some(())
    }
}

/// The opening of a string, with any prefix, and what lies between its quotes.
pub fn quoted(text: &str) -> Option<(&str, &str)> {
    let start = text.find(['"', '\''])? + 1;
    Some((&text[..start], text.get(start..text.len() - 1)?))
}
