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

use super::editor::{Editor, NEAR};
use crate::language::syntax::{NodeRole::Name, below};

impl<'a> Editor<'a> {
    /// The texts for a hole, each with its kind.
    pub fn drawn(&self, hole: char, node: Node<'a>) -> Vec<(String, &'static str)> {
        let (terms, clues, own) = (&self.terms, self.clues, self.text(node));
        let lists = terms.variables.iter();
        let lists = lists.filter(|it| it.holds_numbers && it.dimensions > 0);
        let words = clues.answer_words.iter().map(|word| format!("{word:?}"));
        let record = || self.records_in(node).map(|(holder, _)| holder);
        let fields = |of: &str| -> Vec<String> {
            let fields = record()
                .into_iter()
                .flat_map(|it| self.variables.fields_of(it));
            fields.map(|it| format!("{of}.{}", it.name)).collect()
        };
        match hole {
            'N' => {
                let others = terms.numbers.iter().filter(|term| *term != own).cloned();
                let kinds = (0..).map(|rank| if rank < NEAR { "near" } else { "far" });
                // The first number of a list is where a least or a largest value starts.
                let lists = lists.take(3).filter(|_| self.context(node) == "assigned");
                let firsts = lists.map(|it| it.name.to_owned() + &"[0]".repeat(it.dimensions));
                Vec::from_iter(others.zip(kinds).chain(firsts.map(|it| (it, "first"))))
            }
            'T' => terms.tests.clone(),
            // A longer expression is hardly ever an index that has lost its list.
            'L' if below(node).count() > 3 => Vec::new(),
            'L' => plain(
                lists
                    .filter(|it| it.dimensions == 1)
                    .map(|it| it.name)
                    .take(3),
            ),
            'S' => plain(terms.variables.iter().take(NEAR).map(|it| it.name)),
            'W' => plain(words.take(1)),
            'X' => plain(words.skip(1).take(2)),
            'V' => plain(&terms.targets),
            'K' => plain(0..3),
            'A' => plain(-1..2),
            'P' => plain(clues.places()),
            'Z' => plain(clues.padded_widths()),
            'Y' => plain(self.variables_in(node).next().map(|it| &it.written_type)),
            'R' => plain(record().map(|it| it.element_type())),
            'F' => plain([fields(own).join(", ")]),
            'G' => plain([fields("each").join(", ")]),
            'H' => plain((0..fields(own).len()).flat_map(|place| {
                terms.numbers.iter().map(move |number| {
                    let mut fields = fields(own);
                    fields[place].clone_from(number);
                    fields.join(", ")
                })
            })),
            _ => plain(self.moduli(node)),
        }
    }

    fn moduli(&self, at: Node<'a>) -> Vec<&'a str> {
        let (code, names) = (self.code, self.terms.variables.iter().map(|it| it.name));
        let mut moduli = Vec::from_iter(names.filter(|it| it.to_lowercase().starts_with("mod")));
        let is_known = |it| !code.is(it, Name) || self.variable(it).is_some();
        let usable = self
            .divisors
            .iter()
            .filter(|&&it| self.can_move(it, at) && is_known(it));
        moduli.extend(usable.map(|&it| self.text(it)).take(3));
        moduli.dedup();
        // Sums of letters wrap around the alphabet.
        let has_letters = |word: &String| word.contains(char::is_alphabetic);
        moduli.extend(
            self.clues
                .input_words
                .iter()
                .any(has_letters)
                .then_some("26"),
        );
        moduli
    }
}

fn plain(texts: impl IntoIterator<Item: ToString>) -> Vec<(String, &'static str)> {
    texts.into_iter().map(|it| (it.to_string(), "")).collect()
}
