//! Builds new expressions and statements, by rules that each language adds to.
//!
//! A rule is a line: a place, a pattern, `=>`, and replacements with ` | ` between them. In the
//! pattern, `$a`, `$b` and `$c` match whole nodes. A replacement may also have [`holes`].
//!
//! [`places`] says which places a node is. `length:TYPE` and `insert:TYPE` are for a variable of
//! that type, in which `*` matches any text.

use tree_sitter::Node;

use super::editor::{Editor, Terms};
use super::holes;
use super::places::places;
use super::precedence::fitted;
use crate::language::syntax::{Grammar, Variable, ancestors};

/// As C spells them. `//` divides integers, and `choose TEST THEN OTHERWISE` is the conditional
/// expression.
const COMMON: &str = "
    number    $a => $a + 1 | $a - 1 | $a + 2 | $a * 2 | $a // 2 | -$a | abs($a) | max(0, $a) | $a % $M | $K
    number    $a => $N | $a + $N | $a - $N | $N - $a | $a * $N | $a // $N | $a % $N | min($a, $N) | max($a, $N)
    literal   $a => $N | $N + $a
    number    $a % $b => ($a + $b) % $b | ($a % $b + $b) % $b
    number    $a // $b => ($a + $b - 1) // $b
    number    $a => $L[$a]
    result    $a => choose $T $A $a
    truth     $a => choose $a $W $X | choose $a $X $W
    silent    () => ($S)
    test      $a => $T | $a && $T | $a || $T
    crashing $a => $T && $a
    update    $a = $b => $a = min($a, $b) | $a = max($a, $b)
    effect    $a += $b => $a = ($a + $b) % $M
    effect    $a *= $b => $a = $a * $b % $M
";

pub struct Rule {
    place: &'static str,
    pattern: String,
    /// Each as its class names it, and as the language spells it.
    replacements: Vec<(String, String)>,
}

pub fn of(grammar: &Grammar, source: &str) -> Vec<Rule> {
    let words = &grammar.dialect.words;
    let spelt = |text: &str| {
        let text = text
            .replace("&&", words.and)
            .replace("||", words.or)
            .replace("//", words.integer_division);
        if let ["choose", test, then, otherwise] = text.split(' ').collect::<Vec<_>>()[..] {
            return Some((words.choice)(test, then, otherwise));
        }
        match (words.math)(source) {
            Some(math) => Some(["min(", "max(", "abs("].iter().fold(text, |text, call| {
                text.replace(call, &format!("{math}{call}"))
            })),
            None => (!text.contains("min(") && !text.contains("max(")).then_some(text),
        }
    };
    let common = COMMON.lines().map(|line| (line, true));
    let rules = common
        .chain(grammar.idioms.rules.lines().map(|line| (line, false)))
        .filter_map(|(line, is_common)| {
            let (place, rest) = line.trim().split_once(' ')?;
            let (pattern, replacements) = rest.trim().split_once(" => ")?;
            let own = |text: &str| {
                if is_common {
                    spelt(text)
                } else {
                    Some(text.to_owned())
                }
            };
            let named =
                |text: &str| Some((format!("{pattern} => {text}").replace('/', "÷"), own(text)?));
            Some(Rule {
                place,
                pattern: own(pattern)?,
                replacements: replacements.split(" | ").filter_map(named).collect(),
            })
        });
    rules.collect()
}

/// What the rules for `verb` write for a variable of this type.
pub fn for_variable(rules: &[Rule], verb: &str, variable: &Variable<'_>) -> Vec<(String, String)> {
    let written = if variable.written_type.is_empty() && variable.dimensions > 0 {
        "list"
    } else {
        &variable.written_type
    };
    let fits = |rule: &&Rule| {
        rule.place
            .strip_prefix(verb)
            .is_some_and(|pattern| is_like(pattern, written))
    };
    let replacements = rules
        .iter()
        .filter(fits)
        .flat_map(|rule| &rule.replacements);
    replacements
        .map(|(name, text)| (name.clone(), text.replace("$a", variable.name)))
        .collect()
}

/// What a program that has recursed too deep may lack at its start.
pub fn for_script(rules: &[Rule]) -> impl Iterator<Item = &str> {
    rules
        .iter()
        .filter(|rule| rule.place == "insert:script")
        .flat_map(|rule| &rule.replacements)
        .map(|(_, text)| &**text)
}

fn is_like(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, rest)) => text.strip_prefix(start).is_some_and(|text| {
            (0..=text.len()).any(|at| text.get(at..).is_some_and(|end| is_like(rest, end)))
        }),
        None => pattern == text,
    }
}

type Filling = Vec<(char, String)>;

/// Matches the rest of a pattern from the offset `at` to the end of `whole`.
fn matched(editor: &Editor<'_>, pattern: &str, whole: Node<'_>, at: usize) -> Option<Filling> {
    let (pattern, text) = (
        pattern.trim_start(),
        editor.code.text.get(at..whole.end_byte())?.trim_start(),
    );
    let (at, mut letters) = (whole.end_byte() - text.len(), pattern.chars());
    match letters.next() {
        None => text.is_empty().then(Vec::new),
        Some('$') => {
            let hole = letters.next()?;
            let nodes = ancestors(whole.named_descendant_for_byte_range(at, at + 1)?)
                .take_while(|&it| it != whole && it.start_byte() == at);
            nodes
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .find_map(|node| {
                    let rest = matched(editor, letters.as_str(), whole, node.end_byte())?;
                    Some([vec![(hole, editor.code.text_of(node).to_owned())], rest].concat())
                })
        }
        Some(letter) => text
            .starts_with(letter)
            .then(|| matched(editor, letters.as_str(), whole, at + letter.len_utf8()))?,
    }
}

fn filled(replacement: &str, filling: &Filling) -> String {
    let mut pieces = replacement.split('$');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| {
        let text = filling
            .iter()
            .find(|(hole, _)| piece.starts_with(*hole))
            .map_or("", |(_, text)| text);
        format!("{done}{}{}", fitted(text, &done, &piece[1..]), &piece[1..])
    })
}

pub fn apply<'a>(editor: &mut Editor<'a>, rules: &[Rule], terms: &Terms<'a>, node: Node<'a>) {
    let (places, context) = (places(editor, node), editor.context(node));
    for rule in rules.iter().filter(|rule| places.contains(&rule.place)) {
        let whole =
            (rule.pattern == "$a").then(|| vec![('a', editor.code.text_of(node).to_owned())]);
        let Some(bound) = whole.or_else(|| matched(editor, &rule.pattern, node, node.start_byte()))
        else {
            continue;
        };
        let operation = if ["factor", "widening", "initial"].contains(&rule.place) {
            "type"
        } else {
            "expression"
        };
        for (name, replacement) in &rule.replacements {
            let mut fillings = vec![(bound.clone(), "")];
            for hole in holes::ALL
                .chars()
                .filter(|hole| replacement.contains(&format!("${hole}")))
            {
                let texts = holes::drawn(editor, terms, hole, node);
                let longer = fillings.iter().flat_map(|(filling, known)| {
                    texts.iter().map(move |(text, kind)| {
                        (
                            [&filling[..], &[(hole, text.clone())]].concat(),
                            if known.is_empty() { *kind } else { *known },
                        )
                    })
                });
                fillings = longer.collect();
            }
            for (filling, kind) in fillings {
                editor.replace(
                    &format!("{operation}/{}/{name}/{kind}/{context}", rule.place),
                    node,
                    &filled(replacement, &filling),
                );
            }
        }
    }
}
