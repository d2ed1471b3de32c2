//! Patterns over the atoms of a sentence.
//!
//! | Write | For |
//! |---|---|
//! | `line/row` | one of these words, or its plural |
//! | `[a]`, `{a}`, `(a \| b)`, `!a` | perhaps, any number of times, either, not followed by |
//! | `<rule>` | an earlier rule; the match records where it stood |
//! | `TERM` | an atom of a class, which the caller defines |

use std::ops::Range;

use super::formula::Formula;
use super::grammar::Atom;

/// Bounds the backtracking of one match, and with it the depth of the recursion.
const STEPS: usize = 1500;

pub type AtomClass = fn(&Atom) -> bool;
type Captures = Vec<(&'static str, Range<usize>)>;

#[derive(Clone)]
pub enum PhrasePattern {
    Words(Vec<&'static str>),
    Class(AtomClass),
    Rule(&'static str, Box<Self>),
    Sequence(Vec<Self>),
    Choice(Vec<Self>),
    Many(Box<Self>),
    Not(Box<Self>),
}

pub struct PhraseMatch<'a> {
    pub atoms: &'a [Atom],
    captures: Captures,
}

impl<'a> PhraseMatch<'a> {
    pub fn all(&self, rule: &str) -> Vec<&'a [Atom]> {
        let captures = self.captures.iter().filter(|(name, _)| *name == rule);
        captures
            .map(|(_, range)| &self.atoms[range.clone()])
            .collect()
    }

    pub fn has(&self, rule: &str) -> bool {
        self.captures.iter().any(|(name, _)| *name == rule)
    }

    pub fn terms(&self, rule: &str) -> Vec<Formula> {
        let atoms = self.all(rule).into_iter().flatten();
        atoms.filter_map(Atom::term).cloned().collect()
    }

    /// Whether it has one of these words, as a pattern spells them.
    pub fn says(&self, words: &str) -> bool {
        (self.atoms.iter()).any(|atom| words.split('/').any(|word| is_word(atom, word)))
    }
}

impl PhrasePattern {
    /// `known` gives the pattern of a rule or a class.
    pub fn parse(text: &'static str, known: &dyn Fn(&str) -> Option<Self>) -> Self {
        let is_bracket = |c| "[]{}()|!".contains(c);
        let pieces = text
            .split_whitespace()
            .flat_map(|piece| piece.split_inclusive(is_bracket));
        let tokens = pieces.flat_map(|piece| match piece.ends_with(is_bracket) {
            true => <[_; 2]>::from(piece.split_at(piece.len() - 1)),
            false => [piece, ""],
        });
        Self::choice(&mut tokens.filter(|token| !token.is_empty()), known)
    }

    fn choice(
        tokens: &mut dyn Iterator<Item = &'static str>,
        known: &dyn Fn(&str) -> Option<Self>,
    ) -> Self {
        let (mut choices, mut sequence, mut is_negated) = (Vec::new(), Vec::new(), false);
        while let Some(token) = tokens.next().filter(|token| !"]})".contains(token)) {
            let item = match token {
                "|" => {
                    choices.push(Self::Sequence(std::mem::take(&mut sequence)));
                    continue;
                }
                "!" => {
                    is_negated = true;
                    continue;
                }
                "(" => Self::choice(tokens, known),
                "[" => Self::Choice(vec![
                    Self::choice(tokens, known),
                    Self::Sequence(Vec::new()),
                ]),
                "{" => Self::Many(Box::new(Self::choice(tokens, known))),
                _ => known(token).unwrap_or_else(|| Self::Words(token.split('/').collect())),
            };
            let is_negated = std::mem::take(&mut is_negated);
            sequence.push(if is_negated {
                Self::Not(Box::new(item))
            } else {
                item
            });
        }
        choices.push(Self::Sequence(sequence));
        Self::Choice(choices)
    }

    /// The longest match at the start of the atoms, unless it is empty.
    pub fn longest<'a>(&self, atoms: &'a [Atom]) -> Option<PhraseMatch<'a>> {
        let mut best = (0, Captures::new());
        let mut search = PatternSearch {
            atoms,
            captures: Captures::new(),
            steps: STEPS,
        };
        search.walk(self, 0, &mut |search, end| {
            if end > best.0 {
                best = (end, search.captures.clone());
            }
        });
        (best.0 > 0).then(|| PhraseMatch {
            atoms: &atoms[..best.0],
            captures: best.1,
        })
    }
}

struct PatternSearch<'a> {
    atoms: &'a [Atom],
    captures: Captures,
    steps: usize,
}

impl PatternSearch<'_> {
    /// Calls `then` with each place at which the pattern can end.
    fn walk(&mut self, pattern: &PhrasePattern, at: usize, then: &mut dyn FnMut(&mut Self, usize)) {
        let atom = self.atoms.get(at).filter(|_| self.steps > 0);
        let fits = match pattern {
            PhrasePattern::Words(words) => {
                atom.is_some_and(|a| words.iter().any(|w| is_word(a, w)))
            }
            PhrasePattern::Class(holds) => atom.is_some_and(holds),
            PhrasePattern::Rule(name, inner) => {
                return self.walk(inner, at, &mut |search, end| {
                    search.captures.push((name, at..end));
                    then(search, end);
                    search.captures.pop();
                });
            }
            PhrasePattern::Sequence(items) => return self.sequence(items, at, then),
            PhrasePattern::Choice(choices) => {
                return choices
                    .iter()
                    .for_each(|choice| self.walk(choice, at, then));
            }
            PhrasePattern::Many(inner) => {
                self.walk(inner, at, &mut |search, end| {
                    if end > at {
                        search.walk(pattern, end, then);
                    }
                });
                return then(self, at);
            }
            PhrasePattern::Not(inner) => {
                let mut is_found = false;
                self.walk(inner, at, &mut |_, _| is_found = true);
                return if !is_found {
                    then(self, at)
                };
            }
        };
        if fits {
            self.steps -= 1;
            then(self, at + 1);
        }
    }

    fn sequence(
        &mut self,
        items: &[PhrasePattern],
        at: usize,
        then: &mut dyn FnMut(&mut Self, usize),
    ) {
        match items {
            [] => then(self, at),
            [first, rest @ ..] => self.walk(first, at, &mut |s, end| s.sequence(rest, end, then)),
        }
    }
}

/// In a pattern `LP`, `RP`, `LB` and `RB` are brackets, and a digit is that number.
fn is_word(atom: &Atom, wanted: &str) -> bool {
    match (atom, wanted.as_bytes()) {
        (Atom::Word(word), b"LP") => word == "(",
        (Atom::Word(word), b"RP") => word == ")",
        (Atom::Word(word), b"LB") => word == "[",
        (Atom::Word(word), b"RB") => word == "]",
        (Atom::Word(word), _) => matches!(word.strip_prefix(wanted), Some("" | "s")),
        (&Atom::Term(Formula::Whole(value)), &[digit @ b'0'..=b'9']) => {
            value == (digit - b'0').into()
        }
        _ => false,
    }
}
