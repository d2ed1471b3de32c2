//! What a rule's replacement may draw from the code and the failure at hand.
//!
//! | Hole | Stands for |
//! |---|---|
//! | `$N`, `$V`, `$T` | a number in scope; one that can be assigned to; a test |
//! | `$L`, `$S` | a list of numbers in scope; any variable |
//! | `$W`, `$X` | a word of the answers; another |
//! | `$K`, `$A`, `$M` | 0, 1 or 2; an answer for a special case; a modulus of the program, or 26 for letters |
//! | `$P`, `$Z`, `$Y` | the answer's decimal places; its padded width; the type of `$a` |
//! | `$R`, `$F`, `$G` | the record that `$a` is or holds; its fields, of `$a` and of `each` |
//! | `$H` | the fields of `$a`, with a number in scope in the place of one |

use tree_sitter::Node;

use super::editor::{Editor, NEAR, Terms};
use crate::language::syntax::{NodeRole, Variable, below};

pub const ALL: &str = "NTLSWXVKAPZYRFGHM";

/// The texts for a hole, each with its kind.
pub fn drawn(
    editor: &Editor<'_>,
    terms: &Terms<'_>,
    hole: char,
    node: Node<'_>,
) -> Vec<(String, &'static str)> {
    let (code, clues) = (editor.code, editor.clues);
    let plain = |texts: Vec<String>| texts.into_iter().map(|text| (text, "")).collect();
    let variable = below(node).find_map(|it| editor.variables.named_by(it));
    let of_variable =
        |text: &dyn Fn(&Variable<'_>) -> String| plain(Vec::from_iter(variable.map(text)));
    let fields = |variable: &Variable<'_>, of: &str| {
        let fields = editor
            .variables
            .fields_of(variable)
            .map(|it| format!("{of}.{}", it.name));
        fields.collect::<Vec<_>>()
    };
    let words = || clues.answer_words.iter().map(|word| format!("{word:?}"));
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
        'L' => {
            let lists = terms
                .variables
                .iter()
                .filter(|it| it.holds_numbers && it.dimensions == 1);
            // A longer expression is hardly ever an index that has lost its list.
            let is_plain = below(node).count() <= 3;
            plain(
                lists
                    .filter(|_| is_plain)
                    .take(3)
                    .map(|it| it.name.to_owned())
                    .collect(),
            )
        }
        'S' => plain(
            terms
                .variables
                .iter()
                .take(NEAR)
                .map(|it| it.name.to_owned())
                .collect(),
        ),
        'W' => plain(words().take(1).collect()),
        'X' => plain(words().skip(1).take(2).collect()),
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
        'Y' => of_variable(&|it| it.written_type.clone()),
        'R' => of_variable(&|it| it.element_type().to_owned()),
        'F' => of_variable(&|it| fields(it, code.text_of(node)).join(", ")),
        'G' => of_variable(&|it| fields(it, "each").join(", ")),
        'H' => {
            let own = variable
                .map(|it| fields(it, code.text_of(node)))
                .unwrap_or_default();
            let with = |(place, value): (usize, &String)| {
                let mut fields = own.clone();
                fields[place].clone_from(value);
                fields.join(", ")
            };
            plain(
                (0..own.len())
                    .flat_map(|place| terms.numbers.iter().map(move |it| (place, it)))
                    .map(with)
                    .collect(),
            )
        }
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
            // Sums of letters wrap around the alphabet.
            moduli.extend((!clues.input_words.is_empty()).then(|| "26".to_owned()));
            plain(moduli)
        }
    }
}
