//! The facts that a phrase states about its subject.

use super::letters;
use super::phrases::Sense;
use crate::input::statement::fact::{Claim, EdgeRule, Fact};
use crate::input::statement::syntax::formula::Formula::{self, Whole};
use crate::input::statement::syntax::formula::Operation;
use crate::input::statement::syntax::grammar::Atom;
use crate::input::statement::syntax::lexer::is_among;
use crate::input::statement::syntax::pattern::PhraseMatch;

/// `None` if the phrase cannot be meant so. `next` is the word after it.
pub fn facts(
    sense: Sense,
    phrase: &PhraseMatch<'_>,
    subject: &[Formula],
    next: &str,
) -> Option<Vec<Fact>> {
    let limits = phrase.terms("<limit>");
    let counts_letters = is_among(
        next.trim_end_matches('s'),
        "character letter digit lowercase uppercase",
    );
    let measured = |term: &Formula| match term {
        _ if phrase.has("<absolute>") => Operation::Bars.on(term.clone()),
        Formula::Apply(Operation::LengthOf | Operation::Sum, _) => term.clone(),
        _ if counts_letters || sense == Sense::OfLength => Operation::LengthOf.on(term.clone()),
        _ => term.clone(),
    };
    let compared = |sign, limit: &Formula| -> Vec<Fact> {
        subject
            .iter()
            .map(|term| Fact::comparing(measured(term), sign, limit.clone(), 0))
            .collect()
    };
    let edges = |rules: &[(bool, EdgeRule)]| {
        let stated = rules.iter().filter(|(is_stated, _)| *is_stated);
        Some(
            stated
                .map(|&(_, rule)| Fact::new(Claim::Edges(rule), Vec::new(), 0))
                .collect(),
        )
    };
    Some(match sense {
        Sense::Relations => {
            let relations = phrase.atoms[0].relations().iter().cloned();
            relations
                .map(|r| Fact::comparing(r.left, r.sign, r.right, 0))
                .collect()
        }
        Sense::Either => {
            let [first] = phrase.atoms[0].relations() else {
                return None;
            };
            let (sign, left, right) = match (phrase.atoms[2].relations(), phrase.atoms[2].term()) {
                ([second], _) => (second.sign, &second.left, &second.right),
                (_, Some(other)) if first.sign == '=' => ('=', &first.left, other),
                _ => return None,
            };
            let terms = [&first.left, &first.right, left, right].map(Formula::clone);
            vec![Fact::new(
                Claim::Compares(vec![first.sign, sign]),
                terms.into(),
                0,
            )]
        }
        Sense::Edges(rule) => return edges(&[(true, rule)]),
        Sense::Simple => {
            let is = |fault| phrase.has(fault) || !phrase.has("<faults>");
            return edges(&[
                (is("<loops>"), EdgeRule::NoLoops),
                (is("<repeats>"), EdgeRule::NoRepeats),
            ]);
        }
        _ if subject.is_empty() => return None,
        Sense::Compares(sign) => compared(sign, &limits[0]),
        Sense::OfLength => compared('=', &limits[0]),
        Sense::Between => [compared('≥', &limits[0]), compared('≤', &limits[1])].concat(),
        Sense::Quality | Sense::NoTwo => {
            let mut facts = qualities(phrase.atoms, subject);
            facts.extend(each(Claim::IsText, subject).filter(|_| phrase.says("string")));
            facts.extend(
                (sense == Sense::NoTwo).then(|| Fact::new(Claim::Distinct, subject.to_vec(), 0)),
            );
            facts
        }
        Sense::Multiple => subject
            .iter()
            .map(|term| remainder(term, limits[0].clone(), 0))
            .collect(),
        Sense::Order => {
            let is_strict = phrase.says("increasing/decreasing");
            let falls = phrase.says("decreasing/nonincreasing");
            let [term] = subject else { return None };
            let mut facts = vec![Fact::new(Claim::Sorted, vec![signed(term, falls)], 0)];
            facts.extend(each(Claim::Distinct, subject).filter(|_| is_strict));
            facts
        }
        Sense::Permutation => {
            let range = match phrase.atoms.last()?.term() {
                Some(Formula::Apply(Operation::Series, ends)) if ends[0].is_fixed() => ends.clone(),
                _ => limits,
            };
            let fact = |term: &Formula| {
                Fact::new(
                    Claim::Permutation,
                    [vec![term.clone()], range.clone()].concat(),
                    0,
                )
            };
            subject.iter().map(fact).collect()
        }
        Sense::Letters => {
            let mut facts: Vec<Fact> = letters::claim(phrase)
                .into_iter()
                .flat_map(|c| each(c, subject))
                .collect();
            for (count, term) in phrase
                .terms("<count>")
                .iter()
                .flat_map(|c| subject.iter().map(move |t| (c, t)))
            {
                facts.push(Fact::comparing(
                    Operation::LengthOf.on(term.clone()),
                    '=',
                    count.clone(),
                    0,
                ));
            }
            facts
        }
        _ => return None,
    })
}

/// What adjectives such as "distinct" and "positive" say.
pub fn qualities(atoms: &[Atom], subject: &[Formula]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for word in atoms.iter().map(Atom::word) {
        let all = |fact: &dyn Fn(&Formula) -> Fact| subject.iter().map(fact).collect();
        let compared =
            |sign, limit| all(&|term| Fact::comparing(term.clone(), sign, Whole(limit), 0));
        facts.extend(match word {
            "positive" => compared('>', 0),
            "nonnegative" => compared('≥', 0),
            "negative" => compared('<', 0),
            "nonzero" => compared('≠', 0),
            "even" | "odd" => all(&|term| remainder(term, Whole(2), (word == "odd").into())),
            "prime" => each(Claim::Prime, subject).collect(),
            "nonempty" => each(Claim::IsText, subject).collect(),
            "binary" => each(Claim::Letters("01".to_owned()), subject).collect(),
            "bracket" => each(Claim::Balanced, subject).collect(),
            "permutation" => each(Claim::Permutation, subject).collect(),
            "distinct" => vec![Fact::new(Claim::Distinct, subject.to_vec(), 0)],
            _ => Vec::new(),
        });
    }
    facts
}

fn each(claim: Claim, subject: &[Formula]) -> impl Iterator<Item = Fact> {
    subject
        .iter()
        .map(move |term| Fact::new(claim.clone(), vec![term.clone()], 0))
}

fn remainder(term: &Formula, divisor: Formula, left: i128) -> Fact {
    Fact::comparing(
        Operation::Remainder.of(term.clone(), divisor),
        '=',
        Whole(left),
        0,
    )
}

fn signed(term: &Formula, is_negated: bool) -> Formula {
    if is_negated {
        Operation::Subtract.of(Whole(0), term.clone())
    } else {
        term.clone()
    }
}
