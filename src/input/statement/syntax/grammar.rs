//! Parses the formulas among a sentence's words: terms, and chains such as `1 ≤ l, r ≤ n`.

use super::formula::Formula::{self, Apply, Decimal, Named, Whole};
use super::formula::Operation::*;
use super::formula::Relation;
use super::lexer::{FRACTION, Lexeme, UNKNOWN, is_among};

/// Stands for dots while a sum or a chain is parsed.
const DOTS: Formula = Apply(Series, Vec::new());

#[derive(Debug, Clone, PartialEq)]
pub enum Atom {
    /// A word or a punctuation mark.
    Word(String),
    Literal(String),
    Term(Formula),
    /// All of these hold.
    Relations(Vec<Relation>),
}

impl Atom {
    pub fn word(&self) -> &str {
        match self {
            Self::Word(word) => word,
            _ => "",
        }
    }

    pub fn term(&self) -> Option<&Formula> {
        match self {
            Self::Term(term) => Some(term),
            _ => None,
        }
    }

    pub fn relations(&self) -> &[Relation] {
        match self {
            Self::Relations(relations) => relations,
            _ => &[],
        }
    }
}

pub fn atoms(lexemes: &[Lexeme]) -> Vec<Atom> {
    let (mut parser, mut atoms) = (FormulaParser { rest: lexemes }, Vec::new());
    while let [first, later @ ..] = parser.rest {
        if let Some(chain) = parser.attempt(FormulaParser::chain) {
            atoms.extend(chain);
        } else if let Some(term) = parser.attempt(FormulaParser::sum) {
            atoms.push(Atom::Term(term));
        } else {
            parser.rest = later;
            atoms.push(match first {
                Lexeme::Word(word) => Atom::Word(word.clone()),
                Lexeme::Literal(text) => Atom::Literal(text.clone()),
                Lexeme::Sign('{' | '}') => continue,
                Lexeme::Sign('-') => Atom::Word("—".to_owned()),
                Lexeme::Sign(sign) => Atom::Word(sign.to_string()),
                _ => Atom::Word(UNKNOWN.to_string()),
            });
        }
    }
    atoms
}

/// The names, series and numbers of a line that shows a layout.
pub fn row(lexemes: &[Lexeme]) -> Option<Vec<Formula>> {
    let (mut parser, mut row) = (FormulaParser { rest: lexemes }, Vec::new());
    while !parser.rest.is_empty() {
        row.push(parser.primary()?);
    }
    Some(row)
}

struct FormulaParser<'a> {
    rest: &'a [Lexeme],
}

impl FormulaParser<'_> {
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        let parsed = parse(self);
        if parsed.is_none() {
            self.rest = start;
        }
        parsed
    }

    fn take(&mut self, signs: &str) -> Option<char> {
        match self.rest {
            [Lexeme::Sign(sign), rest @ ..] if signs.contains(*sign) => {
                self.rest = rest;
                Some(*sign)
            }
            _ => None,
        }
    }

    /// One of the signs and then an operand, or nothing.
    fn after(
        &mut self,
        signs: &str,
        operand: fn(&mut Self) -> Option<Formula>,
    ) -> Option<(char, Formula)> {
        self.attempt(|parser| Some((parser.take(signs)?, operand(parser)?)))
    }

    fn sum_or_dots(&mut self) -> Option<Formula> {
        self.take("…").map(|_| DOTS).or_else(|| self.sum())
    }

    fn list(&mut self) -> Option<Vec<Formula>> {
        let mut list = vec![self.sum()?];
        while let Some((_, next)) = self.after(",", Self::sum) {
            list.push(next);
        }
        Some(list)
    }

    fn chain(&mut self) -> Option<Vec<Atom>> {
        let mut lists = vec![self.list()?];
        let is_repeated = |(index, term)| lists[0][..index].contains(term);
        if lists[0].len() > 1
            && (lists[0].iter().any(Formula::is_fixed)
                || lists[0].iter().enumerate().any(is_repeated))
        {
            return None;
        }
        let mut signs = Vec::new();
        while let Some((sign, first)) = self.after("<≤>≥=≠", Self::sum_or_dots) {
            if lists.len() == 1 && lists[0].len() > 1 && lists[0].contains(&first) {
                return None;
            }
            signs.push(sign);
            let mut list = vec![first];
            let more = self.attempt(|parser| parser.companions(&lists, sign, &list[0]));
            list.extend(more.unwrap_or_default());
            lists.push(list);
        }
        (!signs.is_empty()).then(|| relations(lists, signs))
    }

    /// What shares a place in a chain with `first`, as `m` does in `1 ≤ n, m ≤ 9`. After any other
    /// comma a new chain starts. In doubt the terms share, which only forbids more.
    fn companions(
        &mut self,
        before: &[Vec<Formula>],
        sign: char,
        first: &Formula,
    ) -> Option<Vec<Formula>> {
        let is_new =
            |term: &Formula| !term.is_fixed() && !before.iter().flatten().any(|t| t == term);
        let is_pair = before[0][0].base().is_some() && before[0][0].base() == first.base();
        if "=≠".contains(sign)
            || first.is_fixed()
            || is_pair
            || (before.len() > 1 && first.base().is_none())
        {
            return None;
        }
        let mut more = Vec::new();
        let is_companion = |(_, term): &(char, Formula)| is_new(term) && term != first;
        while let Some((_, next)) = self.attempt(|p| p.after(",", Self::sum).filter(is_companion)) {
            more.push(next);
        }
        let mut ahead = FormulaParser { rest: self.rest };
        let goes_on = match ahead.after("<≤>≥=≠", FormulaParser::sum) {
            Some((next, last)) => {
                let is_alike = ["<≤", ">≥"]
                    .iter()
                    .any(|way| way.contains(sign) && way.contains(next));
                is_alike && (last.is_fixed() || is_new(&last)) && last != *first
            }
            None => before.len() == 1 && !matches!(self.rest, [Lexeme::Word(_), ..]),
        };
        goes_on.then_some(more)
    }

    fn sum(&mut self) -> Option<Formula> {
        let first = match self.take("-") {
            Some(_) => match self.product()? {
                Decimal(value) => Decimal(-value),
                term => Subtract.of(Whole(0), term),
            },
            None => self.product()?,
        };
        let (mut sum, mut has_dots) = (first.clone(), false);
        let operand =
            |parser: &mut Self| parser.take("…").map(|_| DOTS).or_else(|| parser.product());
        while let Some((sign, term)) = self.after("+-", operand) {
            has_dots |= term == DOTS;
            sum = if sign == '+' { Add } else { Subtract }.of(sum, term);
        }
        if !has_dots {
            return Some(sum);
        }
        let term = first.rewritten(&mut |part| match (part.base(), part.subscripts()) {
            (Some(name), [Whole(0 | 1)]) => Some(Formula::element(name)),
            (Some(_), _) => None,
            _ => Some(part),
        });
        Some(Sum.on(term.filter(|term| !term.is_fixed())?))
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.power()?;
        loop {
            let may_stand_beside = match self.rest {
                [Lexeme::Name(_) | Lexeme::Sign('(' | '⌊' | FRACTION), ..] => true,
                [Lexeme::Word(word), ..] => is_among(word, "min max"),
                _ => false,
            };
            product = match (self.after("*/%", Self::power), product) {
                (Some(('*', factor)), Decimal(value)) => {
                    let exact = value * factor.constant()? as f64;
                    Some(Whole(exact.round() as i128))
                        .filter(|_| (exact - exact.round()).abs() < 1e-3)?
                }
                (Some(('*', factor)), product) => Multiply.of(product, factor),
                (Some(('/', factor)), product) => Ratio.of(product, factor),
                (Some((_, factor)), product) => Remainder.of(product, factor),
                (None, product) => match self.attempt(|p| may_stand_beside.then(|| p.power())?) {
                    Some(factor) => Beside.of(product, factor),
                    None => return Some(product),
                },
            };
        }
    }

    fn power(&mut self) -> Option<Formula> {
        let base = self.primary()?;
        Some(match self.after("^", Self::primary) {
            Some((_, exponent)) => Power.of(base, exponent),
            None => base,
        })
    }

    fn primary(&mut self) -> Option<Formula> {
        let (first, rest) = self.rest.split_first()?;
        if matches!(first, Lexeme::Name(_) | Lexeme::Number(_)) {
            let first = self.single()?;
            return self.attempt(|parser| parser.series(&first)).or(Some(first));
        }
        self.rest = rest;
        let mut enclosed = |closing| {
            let mut list = self.list()?;
            self.take(closing)?;
            if list.len() == 1 {
                list.pop()
            } else {
                Some(Apply(Tuple, list))
            }
        };
        match first {
            Lexeme::Sign('(') => enclosed(")"),
            Lexeme::Sign('{') => enclosed("}"),
            Lexeme::Sign('|') => Some(Bars.on(enclosed("|")?)),
            Lexeme::Sign(opening @ ('⌊' | '⌈')) => {
                let Apply(Ratio, sides) = enclosed("⌋⌉")? else {
                    return None;
                };
                let [above, below] = sides.try_into().ok()?;
                let padding = if *opening == '⌈' {
                    below.constant()?.checked_sub(1)?
                } else {
                    0
                };
                Some(Divide.of(above.plus(padding), below))
            }
            Lexeme::Sign(FRACTION) => Some(Ratio.of(self.primary()?, self.primary()?)),
            Lexeme::Sign('∑') => {
                while self.take("_^").is_some() {
                    let is_end = |lexeme: &Lexeme| *lexeme == Lexeme::Sign('}');
                    let is_braced = self.take("{").is_some();
                    let last = if is_braced {
                        self.rest.iter().position(is_end)?
                    } else {
                        0
                    };
                    self.rest = self.rest.get(last + 1..)?;
                }
                Some(Sum.on(self.product()?))
            }
            Lexeme::Word(word) if is_among(word, "min max") => {
                let Apply(Tuple, all) = self.primary()? else {
                    return None;
                };
                let operation = if word == "min" { Min } else { Max };
                all.into_iter().reduce(|a, b| operation.of(a, b))
            }
            _ => None,
        }
    }

    /// A number, or a name with its subscripts.
    fn single(&mut self) -> Option<Formula> {
        let mut single = self.bare()?;
        while let Named(_, subscripts) = &mut single
            && let Some(more) = self.attempt(Self::subscripts)
        {
            subscripts.extend(more);
        }
        Some(single)
    }

    fn bare(&mut self) -> Option<Formula> {
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        match first {
            Lexeme::Name(name) => Some(Named(name.clone(), Vec::new())),
            Lexeme::Number(digits) if digits.contains(['.', 'e']) => {
                let value: f64 = digits.parse().ok()?;
                Some(if digits.contains('e') {
                    Whole(value as i128)
                } else {
                    Decimal(value)
                })
            }
            Lexeme::Number(digits) => digits.parse().ok().map(Whole),
            _ => None,
        }
    }

    fn subscripts(&mut self) -> Option<Vec<Formula>> {
        let closing = match self.take("_[")? {
            '[' => "]",
            _ if self.take("{").is_some() => "}",
            _ => return Some(vec![self.bare()?]),
        };
        let mut list = self.list()?;
        if let [Lexeme::Number(_), ..] = self.rest {
            list = vec![Beside.of(list.pop()?, self.bare()?)];
        }
        self.take(closing).map(|_| list)
    }

    /// The rest of `a_1, a_2, ..., a_n` or of `1, 2, ..., n`.
    fn series(&mut self, first: &Formula) -> Option<Formula> {
        let is_alike = |term: &Formula| term.base() == first.base();
        let next = |parser: &mut Self| {
            parser.take(",");
            parser.single().filter(is_alike)
        };
        if first.base().is_some() && first.subscripts().is_empty() {
            return None;
        }
        while self.attempt(next).is_some() {}
        self.take(",");
        self.take("…")?;
        self.take(",");
        let mut last = if first.base().is_some() {
            next(self)?
        } else {
            self.sum()?
        };
        while let Some(later) = self.attempt(|p| next(p).filter(|term| is_later(term, &last))) {
            last = later;
        }
        Some(Series.of(first.clone(), last))
    }
}

/// Whether `a_n` follows `a_{n-1}`.
fn is_later(term: &Formula, earlier: &Formula) -> bool {
    let ends = term.subscripts().last().zip(earlier.subscripts().last());
    ends.is_some_and(|(later, earlier)| earlier.plus(1) == *later)
}

/// The relations between neighbours. In `1 ≤ a_1 < ... < a_n ≤ m` they hold of each element.
fn relations(mut lists: Vec<Vec<Formula>>, mut signs: Vec<char>) -> Vec<Atom> {
    let (mut relations, mut is_whole) = (Vec::new(), true);
    if lists.iter().any(|list| list[0] == DOTS) {
        let is_member = |list: &Vec<Formula>| !list[0].subscripts().is_empty();
        let ends = lists
            .iter()
            .position(is_member)
            .zip(lists.iter().rposition(is_member));
        let is_inside = |&(first, last): &(usize, usize)| {
            lists
                .iter()
                .enumerate()
                .all(|(at, list)| list[0] != DOTS || (first < at && at < last))
        };
        let Some((first, last)) = ends.filter(is_inside) else {
            return vec![Atom::Word(UNKNOWN.to_string())];
        };
        let mut names: Vec<&str> = lists[first..=last]
            .iter()
            .filter_map(|l| l[0].base())
            .collect();
        names.sort_unstable();
        names.dedup();
        let elements: Vec<Formula> = names.iter().map(|name| Formula::element(name)).collect();
        let inner: Vec<char> = signs.drain(first..last).collect();
        is_whole =
            names.len() == 1 && inner.iter().all(|&sign| sign == inner[0]) && !signs.contains(&'=');
        if let ([Named(name, index)], true) = (&elements[..], is_whole) {
            let next = Named(name.clone(), vec![index[0].plus(1)]);
            relations.push(Relation::new(elements[0].clone(), inner[0], next));
        }
        let loose = if "<≤".contains(inner[0]) {
            '≤'
        } else {
            '≥'
        };
        signs = signs
            .iter()
            .map(|&sign| if sign == '=' { loose } else { sign })
            .collect();
        lists.splice(first..=last, [elements]);
    }
    for (pair, &sign) in lists.windows(2).zip(&signs) {
        for left in &pair[0] {
            let related = |right: &Formula| Relation::new(left.clone(), sign, right.clone());
            relations.extend(pair[1].iter().map(related));
        }
    }
    let unknown = (!is_whole).then(|| Atom::Word(UNKNOWN.to_string()));
    [Atom::Relations(relations)]
        .into_iter()
        .chain(unknown)
        .collect()
}
