//! Other numbers and other strings.

use tree_sitter::Node;

use super::editor::{Editor, NEAR};
use crate::language::syntax::{NodeRole, parts};

const MODULI: [i64; 2] = [998_244_353, 1_000_000_007];

/// The value of a constant such as `5`, `-1`, `1e9`, `10**9 + 7` or `1L << 60`.
pub fn integer(editor: &Editor<'_>, node: Node<'_>) -> Option<i64> {
    let (code, text) = (editor.code, editor.code.text_of(node).trim());
    match code.role(node) {
        NodeRole::Number => {
            let digits = text.replace(['_', '\''], "");
            let digits = digits.split(['i', 'u', 'U', 'l', 'L']).next()?;
            digits.parse().ok().or_else(|| {
                digits
                    .contains('e')
                    .then(|| {
                        digits
                            .parse::<f64>()
                            .ok()
                            .filter(|it| (1.0..9e18).contains(it))
                    })?
                    .map(|it| it as i64)
            })
        }
        NodeRole::Unary if text.starts_with('-') => {
            integer(editor, *parts(node).first()?)?.checked_neg()
        }
        NodeRole::Binary => {
            let (left, operator, right) = code.operation(node)?;
            let (left, right) = (integer(editor, left)?, integer(editor, right)?);
            match operator.text {
                "+" => left.checked_add(right),
                "*" => left.checked_mul(right),
                "**" => left.checked_pow(right.try_into().ok()?),
                "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

pub fn numbers<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (code, clues, context) = (editor.code, editor.clues, editor.context(node));
    let Some(value) = integer(editor, node) else {
        return;
    };
    let (text, words) = (code.text_of(node).trim(), &code.dialect.words);
    let sums = [("+1", 1), ("-1", -1), ("+2", 2), ("-2", -2)]
        .map(|(how, step)| (how, value.checked_add(step)));
    let products = [
        ("negated", -1),
        ("doubled", 2),
        ("tenfold", 10),
        ("hundredfold", 100),
    ]
    .map(|(how, factor)| (how, value.checked_mul(factor)));
    let is_large = value.unsigned_abs() >= 100;
    let mut others: Vec<(&str, i64)> = sums
        .into_iter()
        .chain(products)
        .filter_map(|(how, other)| Some((how, other?)))
        .collect();
    others.extend([
        ("zero", 0),
        ("one", 1),
        ("minus one", -1),
        ("halved", value / 2),
    ]);
    others.extend((value >= 1_000_000).then_some(("hundredth", value / 100)));
    others.extend(
        clues
            .bounds
            .range(value.max(2)..i64::MAX)
            .filter(|_| value >= 8)
            .map(|bound| ("bound", bound + 1)),
    );
    if is_large || context == "assigned" || context == "other" {
        let signs = [1, -1]
            .into_iter()
            .filter(|sign| !is_large || *sign == value.signum());
        others.extend(signs.flat_map(|sign| {
            [
                ("infinite", sign * 2_000_000_000),
                ("infinite", sign * 10_i64.pow(18)),
                ("beyond", sign * 4 * 10_i64.pow(18)),
            ]
        }));
    }
    others.extend(
        MODULI
            .iter()
            .filter(|_| value > 100_000_000)
            .map(|&modulus| ("modulus", modulus)),
    );
    others.extend(
        (64..=122)
            .contains(&value)
            .then_some(("other case", value ^ 32)),
    );
    others.extend(
        editor
            .around(node)
            .filter_map(|it| integer(editor, it))
            .filter(|it| it.abs_diff(value) > 2)
            .take(2 * NEAR)
            .map(|it| ("nearby", it)),
    );
    others.extend(clues.numbers.iter().map(|&number| ("of the case", number)));
    // No memory limit has room for so long an array, and a compiler may refuse the size.
    let is_a_size = node
        .parent()
        .is_some_and(|it| ["dimensions_expr", "array_declarator"].contains(&it.kind()));
    others.retain(|(_, other)| !is_a_size || (0..1 << 28).contains(other));
    for (how, other) in others {
        let is_a_power = other.unsigned_abs() == 10_u64.pow(18);
        let sign = if other < 0 { "-" } else { "" };
        let written = match how {
            "+1" if code.role(node) == NodeRole::Binary || text.contains('e') => {
                format!("{text} + 1")
            }
            "beyond" if words.is_duck_typed => format!("{sign}10**30"),
            "beyond" if text.contains('e') => format!("{sign}4e18"),
            _ if is_a_power && words.is_duck_typed => format!("{sign}10**18"),
            _ if is_a_power && text.contains('e') => format!("{sign}1e18"),
            _ if i32::try_from(other).is_err() || text.ends_with('L') => {
                format!("{other}{}", words.long_suffix)
            }
            _ => other.to_string(),
        };
        // The body of a macro takes the blank before it.
        let lead = if code.text_of(node).starts_with(' ') {
            " "
        } else {
            ""
        };
        editor.replace(
            &format!(
                "number/{}/{how}/{context}",
                if is_large { "large" } else { "small" }
            ),
            node,
            &format!("{lead}{written}"),
        );
    }
    for word in clues
        .answer
        .iter()
        .take(1)
        .filter(|word| context == "printed" && word.parse::<f64>().is_err())
    {
        editor.replace("number/word", node, &format!("{word:?}"));
    }
    let is_compared_with_a_number = node.parent().is_some_and(|it| {
        parts(it)
            .into_iter()
            .all(|side| editor.variables.is_number(side))
    });
    if value >= 0 && words.is_duck_typed {
        editor.replace(
            &format!("number/quoted/{context}"),
            node,
            &format!("\"{text}\""),
        );
    } else if (0..=9).contains(&value) && context == "compared" && !is_compared_with_a_number {
        editor.replace(
            &format!("number/quoted/{context}"),
            node,
            &format!("'{text}'"),
        );
    }
}

pub fn strings<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (text, clues, context) = (
        editor.code.text_of(node),
        editor.clues,
        editor.context(node),
    );
    let Some((open, content)) = text
        .find(['"', '\''])
        .and_then(|at| Some((&text[..=at], text.get(at + 1..text.len() - 1)?)))
    else {
        return;
    };
    let mut others: Vec<(&str, String)> = vec![
        ("upper", content.to_uppercase()),
        ("lower", content.to_lowercase()),
        ("empty", String::new()),
        ("blank", " ".to_owned()),
        ("spaced", format!("{content} ")),
    ];
    // A placeholder or a line end stays where it is.
    let word = content
        .split(['%', '{', '\\'])
        .next()
        .unwrap_or_default()
        .trim();
    let is_safe = |word: &&String| !word.contains(['"', '\'', '\\', '%', '{']);
    for (how, words) in [
        ("of the answer", &clues.answer_words),
        ("of the input", &clues.input_words),
    ] {
        others.extend(
            words
                .iter()
                .filter(is_safe)
                .map(|other| (how, content.replacen(word, other, 1))),
        );
    }
    others.extend(
        editor
            .around(node)
            .filter(|&it| editor.code.role(it) == NodeRole::Text && it.byte_range().len() < 24)
            .take(2 * NEAR)
            .filter_map(|it| {
                let own = editor.code.text_of(it);
                Some(("nearby", own.get(1..own.len() - 1)?.to_owned()))
            }),
    );
    for (at, mark) in content.match_indices(['%', '{']) {
        let Some(length) = content[at..].find(|letter: char| {
            if mark == "%" {
                "dflx".contains(letter)
            } else {
                letter == '}'
            }
        }) else {
            continue;
        };
        let kept = content[at..at + length]
            .split(':')
            .next()
            .filter(|_| mark == "{")
            .map_or("%".to_owned(), |name| format!("{name}:"));
        let suffix = if mark == "{" && open.contains('f') {
            "f"
        } else {
            ""
        };
        let layouts = clues
            .padded_widths()
            .map(|width| format!("0{width}"))
            .chain(clues.places().map(|places| format!(".{places}{suffix}")));
        others.extend(layouts.map(|layout| {
            (
                "layout",
                format!(
                    "{}{kept}{layout}{}",
                    &content[..at],
                    &content[at + length..]
                ),
            )
        }));
    }
    if open == "'" && !editor.code.dialect.words.is_duck_typed {
        others.retain(|(_, other)| other.chars().count() == 1);
    }
    for (how, other) in others {
        editor.replace(
            &format!("text/{how}/{context}"),
            node,
            &format!("{open}{other}{}", &open[open.len() - 1..]),
        );
    }
    if content.parse::<i64>().is_ok() {
        editor.replace(&format!("text/unquoted/{context}"), node, content);
    }
}
