//! Folds a sentence's words into a few, and sorts its atoms into classes.

use crate::input::statement::syntax::formula::{Formula, Operation};
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::lexer::{UNKNOWN, is_among};
use crate::input::statement::syntax::pattern::AtomClass;

const NOISE: &str = "a an given single respectively correspondingly will should must do does latin \
    english themselves just also";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
/// Each word of a line stands for the first.
const SYNONYMS: [&str; 21] = [
    "is are be being",
    "contains contain containing has have having holds hold consist consists consisting comprises gives includes",
    "denotes denote denoting denoted represents represent representing represented describes describe describing \
        described indicates indicate indicating meaning means specifies specify specifying shows showing giving",
    "next following subsequent succeeding",
    "follow follows followed come comes",
    "begin begins starts start",
    "test tests case cases testcase testcases dataset datasets",
    "query queries",
    "each every",
    "can may might",
    "lowercase small",
    "uppercase capital",
    "character symbol",
    "characters symbols",
    "distinct different unique",
    "exceed exceeds exceeding",
    "increasing ascending",
    "decreasing descending",
    "nondecreasing nondescending",
    "nonincreasing nonascending",
    "equal equals",
];
/// Free text that says what a value means is passed over, unless it has one of these words.
const RESTRICTIVE: &str = "no not never none neither nor only exactly least most exceed distinct same equal \
    sorted increasing decreasing nondecreasing nonincreasing clockwise counterclockwise chronological valid correct \
    always guaranteed if otherwise either unless except polygon convex prime even odd positive negative nonnegative \
    nonzero nonempty binary leading parent parents ancestor cycle simple acyclic palindrome regular balanced divisible \
    multiple power set subset real probability encoded encrypted tree permutation permutations connected forest less \
    greater cannot without strictly exists exist once unique pairwise coprime collinear intersect \
    overlap nested lucky symmetric triangle lexicographically ordered reachable possible identical";

pub const CLASSES: [(&str, AtomClass); 13] = [
    ("ANY", |atom| atom.relations().is_empty()),
    ("SLASH", |atom| atom.word() == "/"),
    ("WORD", is_plain_word),
    ("PLAIN", |atom| {
        atom.term().is_some() || (is_plain_word(atom) && atom.word() != "and")
    }),
    ("LITERAL", |atom| matches!(atom, Atom::Literal(_))),
    ("TERM", |atom| atom.term().is_some()),
    ("CONSTANT", |atom| {
        atom.term().is_some_and(Formula::is_fixed)
    }),
    ("DIGIT", |atom| {
        matches!(atom.term().and_then(Formula::constant), Some(-9..=9))
    }),
    ("NAME", |atom| {
        atom.term()
            .is_some_and(|term| term.members().iter().all(|name| is_name(name)))
    }),
    ("SERIES", |atom| {
        matches!(atom.term(), Some(Formula::Apply(Operation::Series, _)))
    }),
    ("COUNTER", |atom| atom.term().is_some_and(is_counter)),
    ("RELATIONS", |atom| !atom.relations().is_empty()),
    ("INDEX", is_index_range),
];

fn is_name(term: &Formula) -> bool {
    match term {
        Formula::Apply(Operation::Bars, inner) => is_name(&inner[0]),
        _ => term.base().is_some(),
    }
}

/// Such as `1 ≤ i ≤ n` or `i ≠ j`.
pub fn is_index_range(atom: &Atom) -> bool {
    let is_on_counter = |parts: Vec<&Formula>| {
        parts.iter().any(|part| is_counter(part))
            && parts.iter().all(|part| part.subscripts().is_empty())
    };
    !atom.relations().is_empty()
        && atom
            .relations()
            .iter()
            .map(|relation| relation.parts())
            .all(is_on_counter)
}

/// `i` or `j`.
pub fn is_counter(term: &Formula) -> bool {
    matches!(term, Formula::Named(name, subscripts) if is_among(name, "i j") && subscripts.is_empty())
}

fn is_plain_word(atom: &Atom) -> bool {
    atom.word().starts_with(char::is_alphabetic) && !is_restrictive(atom)
}

pub fn is_restrictive(atom: &Atom) -> bool {
    is_among(atom.word(), RESTRICTIVE)
        || atom.word().starts_with([UNKNOWN, '<', '>', '≤', '≥', '≠'])
}

/// "The" is kept only where it may start to say what a value means.
pub fn folded(atoms: Vec<Atom>) -> Vec<Atom> {
    let mut folded: Vec<Atom> = Vec::new();
    for atom in atoms {
        let Atom::Word(mut word) = atom else {
            folded.push(atom);
            continue;
        };
        let last = folded.last().map_or("", Atom::word).to_owned();
        if last == "non" || (word == "case" && is_among(&last, "lower upper")) {
            folded.pop();
            word.insert_str(0, &last);
        }
        if let Some(line) = SYNONYMS.iter().find(|line| is_among(&word, line)) {
            word = line.split(' ').next().unwrap_or_default().to_owned();
        }
        if let Some(number) = NUMBERS.split(' ').position(|number| number == word) {
            folded.push(Atom::Term(Formula::Whole(number as i128)));
        } else if word == "the" && is_among(&last, "is equal to") {
            let verb = folded
                .iter()
                .rev()
                .take_while(|atom| is_among(atom.word(), "is equal to"));
            let start = folded.len() - verb.count();
            if folded[start].word() != "to"
                && !(start > 0 && is_among(folded[start - 1].word(), "you there line not"))
            {
                folded.splice(start.., [Atom::Word("denotes".to_owned())]);
            }
        } else if !(is_among(&word, NOISE)
            || (word == "the" && !is_among(&last, ", : )"))
            || (word == "test" && last == word))
        {
            folded.push(Atom::Word(word));
        }
    }
    folded
}
