//! Builds new expressions and statements, by rules that each language adds to.
//!
//! A rule is a line: a place, a pattern, `=>`, and replacements with ` | ` between them. In the
//! pattern, `$a`, `$b` and `$c` match whole nodes. A replacement may also draw from what is at hand:
//!
//! | Hole | Stands for |
//! |---|---|
//! | `$N`, `$V`, `$T` | a number in scope; one that can be assigned to; a test |
//! | `$K`, `$A`, `$M` | 0, 1 or 2; an answer for a special case; a modulus of the program |
//! | `$P`, `$Z`, `$Y` | the answer's decimal places; its padded width; the type of `$a` |
//!
//! [`places`] says which places a node is. `length:TYPE` and `insert:TYPE` are for a variable of
//! that type, in which `*` matches any text.

use tree_sitter::Node;

use super::editor::{Editor, NEAR, Terms};
use super::precedence::fitted;
use crate::language::syntax::{Grammar, NodeRole, Variable, ancestors, below, is_word_of};

/// As C spells them. `//` divides integers, and `choose` is the conditional expression.
const COMMON: &str = "
    number    $a => $a + 1 | $a - 1 | $a + 2 | $a * 2 | $a // 2 | -$a | abs($a) | max(0, $a) | $a % $M | $K
    number    $a => $N | $a + $N | $a - $N | $N - $a | $a * $N | $a // $N | $a % $N | min($a, $N) | max($a, $N)
    literal   $a => $N | $N + $a
    number    $a % $b => ($a + $b) % $b | ($a % $b + $b) % $b
    number    $a // $b => ($a + $b - 1) // $b
    result    $a => choose
    test      $a => $T | $a && $T | $a || $T
    crashing $a => $T && $a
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
        match (words.math)(source) {
            _ if text == "choose" => Some((words.choice)("$T", "$A", "$a")),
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

fn places(editor: &Editor<'_>, node: Node<'_>) -> Vec<&'static str> {
    let (code, role, parent) = (
        editor.code,
        editor.code.role(node),
        node.parent().unwrap_or(node),
    );
    let (is_value, is_number) = (editor.is_value(node), editor.variables.is_number(node));
    let (context, is_test) = (editor.context(node), is_value && editor.is_test(node));
    let is_computed = is_value
        && !matches!(
            role,
            NodeRole::Number | NodeRole::Text | NodeRole::Truth | NodeRole::Parenthesized
        );
    let is_left_of = |operators| {
        code.operation(parent)
            .is_some_and(|(left, it, _)| left == node && is_word_of(operators, it.text))
    };
    let is_taken = is_value
        && !is_number
        && !is_test
        && role != NodeRole::Text
        && ["assigned", "argument", "bound"].contains(&context);
    let is_joined = code.role(parent) == NodeRole::Binary
        && code.text_of(parent).contains('"')
        && code.is_in_a_print(node);
    let declared = editor
        .variables
        .named_by(node)
        .filter(|it| it.declared == node);
    let all = [
        ("any", true),
        ("widening", true),
        ("number", is_computed && is_number && !is_test),
        ("literal", is_value && role == NodeRole::Number),
        (
            "result",
            is_computed && is_number && ["printed", "returned"].contains(&context),
        ),
        ("test", is_test),
        (
            "objects",
            is_test
                && code.operation(node).is_some_and(|(left, _, right)| {
                    !is_primitive(editor, left) && !is_primitive(editor, right)
                }),
        ),
        ("crashing", is_test && editor.clues.crashed),
        (
            "factor",
            is_value && is_number && role != NodeRole::Binary && is_left_of("* << + -"),
        ),
        (
            "operand",
            is_computed
                && role != NodeRole::Binary
                && (is_left_of("/") || code.dialect.words.is_duck_typed && context == "compared"),
        ),
        (
            "printed",
            is_computed && (context == "printed" || is_joined),
        ),
        ("taken", is_taken),
        (
            "copied",
            is_taken
                && code.role(parent) != NodeRole::Member
                && editor
                    .variables
                    .named_by(node)
                    .is_some_and(|it| it.written_type.ends_with(']')),
        ),
        ("returned", role == NodeRole::Call && context == "returned"),
        (
            "declared",
            declared.is_some_and(|it| {
                it.initial.is_none() && code.role(parent) != NodeRole::Other
                    || code.field(parent, "type").is_some()
            }),
        ),
        (
            "initial",
            role == NodeRole::Number
                && ancestors(node).take(4).any(|it| {
                    code.role(it) == NodeRole::Declaration && code.field(it, "type").is_none()
                }),
        ),
        (
            "effect",
            code.role(parent) == NodeRole::Statement || role == NodeRole::Assignment,
        ),
    ];
    all.into_iter()
        .filter_map(|(place, is_it)| is_it.then_some(place))
        .collect()
}

/// Whether the text shows that it is no object. A primitive type starts with a small letter.
fn is_primitive(editor: &Editor<'_>, node: Node<'_>) -> bool {
    let (code, variables) = (editor.code, editor.variables);
    match code.role(node) {
        NodeRole::Name | NodeRole::Index => below(node)
            .find_map(|name| variables.named_by(name))
            .is_some_and(|it| it.written_type.starts_with(char::is_lowercase)),
        NodeRole::Text => code.text_of(node).starts_with('\''),
        _ => {
            variables.is_number(node) && code.role(node) != NodeRole::Member
                || code.text_of(node) == "null"
        }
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

/// The texts for a hole, each with its kind.
fn drawn(
    editor: &Editor<'_>,
    terms: &Terms<'_>,
    hole: char,
    node: Node<'_>,
) -> Vec<(String, &'static str)> {
    let (code, clues) = (editor.code, editor.clues);
    let plain = |texts: Vec<String>| texts.into_iter().map(|text| (text, "")).collect();
    match hole {
        'N' => {
            let others = terms
                .numbers
                .iter()
                .filter(|term| *term != code.text_of(node));
            others
                .enumerate()
                .map(|(rank, term)| (term.clone(), if rank < NEAR { "near" } else { "far" }))
                // It is where a least or a largest value starts.
                .chain(
                    terms
                        .firsts
                        .iter()
                        .filter(|_| editor.context(node) == "assigned")
                        .map(|it| (it.clone(), "first")),
                )
                .collect()
        }
        'T' => terms.tests.clone(),
        'V' => plain(terms.targets.clone()),
        'K' => plain((0..3).map(|number| number.to_string()).collect()),
        'A' => plain(["-1", "0", "1"].map(str::to_owned).into()),
        'P' => plain(clues.places().iter().map(usize::to_string).collect()),
        'Z' => plain(
            clues
                .padded_widths()
                .map(|width| width.to_string())
                .collect(),
        ),
        'Y' => plain(
            below(node)
                .find_map(|it| editor.variables.named_by(it))
                .map(|it| it.written_type.clone())
                .into_iter()
                .collect(),
        ),
        _ => {
            let divisors = editor
                .lines
                .values()
                .flatten()
                .take(20_000)
                .filter_map(|&it| code.operation(it))
                .filter(|(_, it, _)| it.text.starts_with('%'));
            let named = terms
                .variables
                .iter()
                .map(|it| it.name)
                .filter(|name| name.to_lowercase().starts_with("mod"));
            let mut moduli: Vec<String> = named
                .chain(
                    divisors
                        .filter(|(.., it)| {
                            editor.can_move(*it, node)
                                && (code.role(*it) != NodeRole::Name
                                    || editor.variables.named_by(*it).is_some())
                        })
                        .map(|(.., it)| code.text_of(it))
                        .take(3),
                )
                .map(str::to_owned)
                .collect();
            moduli.dedup();
            plain(moduli)
        }
    }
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
        let is_a_cast = |text: &str| {
            ["(long) ", "(char) "]
                .iter()
                .any(|cast| text.starts_with(cast))
        };
        let fits =
            |(_, text): &&(String, String)| !is_a_cast(text) || editor.variables.is_number(node);
        for (name, replacement) in rule.replacements.iter().filter(fits) {
            let mut fillings = vec![(bound.clone(), "")];
            for hole in "NTVKAPZYM"
                .chars()
                .filter(|hole| replacement.contains(&format!("${hole}")))
            {
                let texts = drawn(editor, terms, hole, node);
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
