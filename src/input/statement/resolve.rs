//! Finds the values that a fact's names stand for, and restates it in the few claims that a format has.

use super::fact::{Arrangement, Claim, EdgeRule, Fact};
use super::layout::{InputLayout, InputValue, ValueSort, product_of_letters};
use super::syntax::formula::Formula::{self, Apply, Named, Position, Value, Whole};
use super::syntax::formula::Operation::{
    Bars, LengthOf, Series, Subtract, Sum, SumOverTests, Tuple,
};
use super::syntax::formula::{Relation, ValueId};

pub struct NameResolver<'a> {
    layout: &'a InputLayout,
    /// Names such as `n` in `|s| = n`, which the input does not have.
    aliases: Vec<(Formula, Formula)>,
}

/// Facts about values, and whether they are only one possible meaning of what was stated.
pub struct ResolvedFact {
    pub facts: Vec<Fact>,
    pub is_doubtful: bool,
}

/// Marks the values that the facts treat as strings, though the samples have digits there.
pub fn find_strings(layout: &mut InputLayout, facts: &[Fact]) {
    let mut strings = Vec::new();
    let resolver = NameResolver {
        layout,
        aliases: Vec::new(),
    };
    for fact in facts.iter().filter(|fact| !fact.is_weak) {
        for (index, term) in fact.terms.iter().enumerate() {
            let is_long = |id: &ValueId| {
                layout.values[*id]
                    .tokens
                    .iter()
                    .any(|token| token.len() > 1)
            };
            let values = |term| resolver.candidates(term, fact.passage);
            strings.extend(match (&fact.claim, term) {
                (Claim::IsText | Claim::Letters(_) | Claim::Balanced, _) => values(term),
                (Claim::Among(options), _)
                    if options.iter().any(|option| option.parse::<i64>().is_err()) =>
                {
                    values(term)
                }
                (Claim::Among(options), _) if options.iter().all(|option| option.len() == 1) => {
                    values(term).into_iter().filter(is_long).collect()
                }
                (_, Apply(LengthOf, inner)) => values(&inner[0]),
                (Claim::Compares(signs), Apply(Bars, inner)) if index == 1 || signs[0] == '=' => {
                    values(&inner[0])
                }
                _ => Vec::new(),
            });
        }
    }
    let comparisons = facts
        .iter()
        .filter(|fact| !fact.relations().is_empty() && fact.terms.iter().any(Formula::is_fixed));
    let numbers: Vec<ValueId> = comparisons
        .flat_map(|fact| {
            fact.terms
                .iter()
                .flat_map(|term| resolver.candidates(term, fact.passage))
        })
        .collect();
    for id in strings {
        if layout.values[id].sort == ValueSort::Unknown && !numbers.contains(&id) {
            layout.values[id].sort = ValueSort::Text;
        }
    }
}

impl<'a> NameResolver<'a> {
    pub fn new(layout: &'a InputLayout, facts: &[Fact]) -> Self {
        let mut resolver = Self {
            layout,
            aliases: Vec::new(),
        };
        for fact in facts
            .iter()
            .filter(|fact| fact.claim == Claim::Compares(vec!['=']))
        {
            for (length, name) in [
                (&fact.terms[0], &fact.terms[1]),
                (&fact.terms[1], &fact.terms[0]),
            ] {
                let is_free =
                    name.base().is_some() && resolver.candidates(name, fact.passage).is_empty();
                if is_free
                    && matches!(length, Apply(Bars | LengthOf, _))
                    && !resolver.is_alias(name)
                {
                    resolver.aliases.push((name.clone(), length.clone()));
                }
            }
        }
        resolver
    }

    fn is_alias(&self, name: &Formula) -> bool {
        self.aliases.iter().any(|(alias, _)| alias == name)
    }

    /// The `i` of `a_i`: a name that no value has, or that is `i` or `j`.
    fn is_index(&self, term: &Formula) -> bool {
        let is_declared = self
            .layout
            .placed()
            .any(|(_, value)| value.name.as_ref() == Some(term));
        let is_letter = matches!(term, Named(name, inner) if name.len() == 1 && inner.is_empty());
        is_letter
            && !self.is_alias(term)
            && (!is_declared || matches!(term.base(), Some("i" | "j")))
    }

    /// The values that a name can mean. Those of the fact's own passage hide the others.
    fn candidates(&self, name: &Formula, passage: usize) -> Vec<ValueId> {
        let matching = |holds: &dyn Fn(ValueId, &InputValue) -> bool| -> Vec<ValueId> {
            self.layout
                .placed()
                .filter(|&(id, value)| holds(id, value))
                .map(|(id, _)| id)
                .collect()
        };
        let mut found =
            matching(&|id, value| value.name.as_ref() == Some(name) || name.value() == Some(id));
        if found.is_empty()
            && name.base().is_some()
            && name.axes().iter().all(|axis| self.is_index(axis))
        {
            found = matching(&|_, value| value.base() == name.base());
            let has_subscripts = |id: &ValueId| {
                self.layout.values[*id]
                    .name
                    .iter()
                    .any(|n| !n.subscripts().is_empty())
            };
            if found.iter().any(has_subscripts) {
                found.retain(has_subscripts);
            }
        }
        let is_own = |id: &ValueId| self.layout.values[*id].passage == passage;
        if found.iter().any(is_own) {
            found.retain(is_own);
        }
        found
    }

    pub fn resolve(&self, fact: &Fact) -> Option<ResolvedFact> {
        let mut resolved = ResolvedFact {
            facts: Vec::new(),
            is_doubtful: false,
        };
        for mut fact in self.restated(fact) {
            for term in &mut fact.terms {
                *term = term.rewritten(&mut |part| {
                    let alias = self.aliases.iter().find(|(alias, _)| *alias == part);
                    Some(match (alias, &part) {
                        (Some((_, length)), _) => length.clone(),
                        (_, Apply(Series, _)) => Formula::element(part.base()?),
                        _ => part,
                    })
                })?;
            }
            for instance in self.instances(&fact)? {
                self.lower(instance, &mut resolved)?;
            }
        }
        Some(resolved)
    }

    /// Comparisons between the elements of one array are claims about the whole of it.
    fn restated(&self, fact: &Fact) -> Vec<Fact> {
        let with = |claim, terms| Fact {
            claim,
            terms,
            ..*fact
        };
        let mut relations = fact.relations();
        if relations.len() > 1 && relations.iter().all(|relation| relation.sign == '≠') {
            let (lefts, rights) = relations.into_iter().map(|r| (r.left, r.right)).unzip();
            relations = vec![Relation::new(
                Apply(Tuple, lefts),
                '≠',
                Apply(Tuple, rights),
            )];
        }
        let [Relation { left, sign, right }] = &relations[..] else {
            return vec![fact.clone()];
        };
        let members = |side: &Formula| match side {
            Apply(Tuple, members) => members.clone(),
            _ => vec![side.clone()],
        };
        let (lefts, rights) = (members(left), members(right));
        let are_namesakes = lefts[0].base().is_some()
            && lefts
                .iter()
                .map(Formula::base)
                .eq(rights.iter().map(Formula::base));
        if let ([before], [after], true) =
            (lefts[0].subscripts(), rights[0].subscripts(), are_namesakes)
            && let ((Some(one), from), (Some(other), to)) = (before.offset(), after.offset())
            && self.is_index(one)
            && self.is_index(other)
        {
            let element = |side: &Formula| Formula::element(side.base().unwrap_or_default());
            let distinct = with(
                Claim::Distinct,
                vec![Apply(Tuple, lefts.iter().map(element).collect())],
            );
            let term = if from < to {
                element(left)
            } else {
                Subtract.of(Whole(0), element(left))
            };
            match (
                sign,
                one == other && from.abs_diff(to) == 1 && lefts.len() == 1,
            ) {
                ('≠', _) if one != other => return vec![distinct],
                ('<', true) => return vec![with(Claim::Sorted, vec![term]), distinct],
                ('≤', true) => return vec![with(Claim::Sorted, vec![term])],
                _ => {}
            }
        }
        if *sign == '≠' && lefts.len() == rights.len() {
            let terms = lefts
                .into_iter()
                .zip(rights)
                .flat_map(<[_; 2]>::from)
                .collect::<Vec<_>>();
            return vec![with(Claim::Compares(vec!['≠'; terms.len() / 2]), terms)];
        }
        vec![fact.clone()]
    }

    /// One for each value of the name that has the most, such as `x_1` and `x_2` for `x_i`.
    fn instances(&self, fact: &Fact) -> Option<Vec<Fact>> {
        let parts: Vec<&Formula> = fact.terms.iter().flat_map(Formula::parts).collect();
        let indexes = parts
            .iter()
            .filter_map(|part| part.axes().into_iter().next());
        let indexes: Vec<Formula> = indexes.filter(|axis| self.is_index(axis)).collect();
        let is_free =
            |part: &&Formula| self.is_index(part) && self.candidates(part, fact.passage).is_empty();
        let free: Vec<&Formula> = parts.iter().copied().filter(is_free).collect();
        // `a_i < b_j` speaks of every pair, and a name that nothing declares is no index.
        if indexes
            .iter()
            .chain(free)
            .any(|index| Some(index) != indexes.first())
            && !fact.relations().is_empty()
        {
            return None;
        }
        let options = parts.iter().map(|part| self.candidates(part, fact.passage));
        let anchors = options.max_by_key(Vec::len).unwrap_or_default();
        if anchors.is_empty() {
            return Some(vec![self.instance(fact, None)?]);
        }
        anchors
            .into_iter()
            .map(|anchor| self.instance(fact, Some(anchor)))
            .collect()
    }

    fn instance(&self, fact: &Fact, anchor: Option<ValueId>) -> Option<Fact> {
        let values = &self.layout.values;
        let subscripts = |id: ValueId| values[id].name.as_ref().map(Formula::subscripts);
        let distance = |id: &ValueId| {
            anchor.map(|a| {
                (
                    values[*id].around != values[a].around,
                    subscripts(*id) != subscripts(a),
                    id.abs_diff(a),
                )
            })
        };
        let find = |name: &Formula| {
            self.candidates(name, fact.passage)
                .into_iter()
                .min_by_key(distance)
                .map(Value)
        };
        let is_text = |term: &Formula| term.value().is_some_and(|id| values[id].is_text());
        let mut found = |part: Formula| match &part {
            Value(_) => find(&part),
            Named(name, _) => find(&part)
                .or_else(|| product_of_letters(name, find))
                .or_else(|| {
                    let last = fact
                        .terms
                        .iter()
                        .flat_map(Formula::parts)
                        .filter_map(|part| find(part)?.value())
                        .max()?;
                    self.is_index(&part)
                        .then(|| Position.plus(values[last].skipped))
                }),
            Apply(Bars | LengthOf, inner) if is_text(&inner[0]) => {
                Some(LengthOf.on(inner[0].clone()))
            }
            Apply(LengthOf, inner) => values[inner[0].value()?].count().cloned(),
            _ => Some(part),
        };
        let terms = fact.terms.iter().map(|term| term.rewritten(&mut found));
        Some(Fact {
            terms: terms.collect::<Option<_>>()?,
            claim: fact.claim.clone(),
            ..*fact
        })
    }

    fn lower(&self, fact: Fact, resolved: &mut ResolvedFact) -> Option<()> {
        let (layout, passage) = (self.layout, fact.passage);
        let with = |claim, terms| Fact::new(claim, terms, passage);
        let within = |id, low: &Formula, high: &Formula| {
            [
                Fact::comparing(low.clone(), '≤', Value(id), passage),
                Fact::comparing(Value(id), '≤', high.clone(), passage),
            ]
        };
        let first = fact.terms.iter().flat_map(Formula::values).next();
        let value = first.map(|id| &layout.values[id]);
        let facts = &mut resolved.facts;
        match (&fact.claim, &fact.terms[..]) {
            (Claim::IsText, _) => value?.is_text().then_some(())?,
            (Claim::Compares(_), _) => return self.comparison(fact, resolved),
            (Claim::Distinct, [_, _, ..]) => {
                resolved.is_doubtful |= layout.depth(first?) > 0 && value?.passage != passage;
                for (index, term) in fact.terms.iter().enumerate() {
                    let differs = |earlier: &Formula| {
                        Fact::comparing(term.clone(), '≠', earlier.clone(), passage)
                    };
                    facts.extend(fact.terms[..index].iter().map(differs));
                }
            }
            (Claim::Distinct | Claim::Sorted, [term]) => {
                let depth = Some(layout.depth(first?)).filter(|&depth| depth > 0)?;
                resolved.is_doubtful |= depth > 1 && value?.passage != passage;
                facts.push(with(
                    fact.claim.clone(),
                    term.members().into_iter().cloned().collect(),
                ));
            }
            (Claim::Permutation, _) if layout.depth(first?) == 0 || (value?.count().is_none()) => {
                facts.push(with(Claim::Mentions(Arrangement::Permutation), Vec::new()));
            }
            (Claim::Permutation, [Value(id), range @ ..]) => {
                let low = i128::from(value?.numerals().all(|numeral| numeral.value != 0));
                let low = range.first().map_or(Some(low), Formula::constant)?;
                let high = value?.count()?.plus(low - 1);
                resolved.is_doubtful |= range.last().is_some_and(|stated| *stated != high);
                facts.extend(within(*id, &Whole(low), &high));
                facts.push(with(Claim::Distinct, vec![Value(*id)]));
            }
            (Claim::Among(options), &[Value(id)]) if !value?.is_text() => {
                let numbers: Vec<i128> = options
                    .iter()
                    .map(|option| option.parse().ok())
                    .collect::<Option<_>>()?;
                let (low, high) = (*numbers.iter().min()?, *numbers.iter().max()?);
                facts.extend(within(id, &Whole(low), &Whole(high)));
                if high.abs_diff(low) >= numbers.len() as u128 {
                    let terms = numbers
                        .iter()
                        .flat_map(|&number| [Value(id), Whole(number)]);
                    facts.push(with(
                        Claim::Compares(vec!['='; numbers.len()]),
                        terms.collect(),
                    ));
                }
            }
            (&Claim::Edges(rule), _) => {
                let mut lists = layout.edge_lists();
                lists.retain(|ends| rule != EdgeRule::Tree || layout.tree_size(ends[0]).is_some());
                let Some(&ends) = lists.first() else {
                    facts.push(with(Claim::Mentions(Arrangement::Tree), Vec::new()));
                    return (rule == EdgeRule::Tree).then_some(());
                };
                let follows_rival = lists
                    .get(1)
                    .is_some_and(|next| layout.values[next[0]].passage <= passage);
                let is_tree_first = layout.tree_size(ends[0]).is_some()
                    && lists[1..].iter().all(|l| layout.tree_size(l[0]).is_none());
                resolved.is_doubtful |=
                    follows_rival && !(is_tree_first && rule == EdgeRule::Connected);
                let size = layout
                    .tree_size(ends[0])
                    .filter(|_| matches!(rule, EdgeRule::Tree | EdgeRule::Connected));
                if let Some(size) = &size {
                    let low = i128::from(
                        ends.iter()
                            .flat_map(|&id| layout.values[id].numerals())
                            .all(|n| n.value != 0),
                    );
                    facts.extend(
                        ends.iter()
                            .flat_map(|&id| within(id, &Whole(low), &size.plus(low - 1))),
                    );
                }
                let rule = if size.is_some() { EdgeRule::Tree } else { rule };
                facts.push(with(Claim::Edges(rule), ends.map(Value).into()));
            }
            (Claim::Prime, [Value(_)]) => facts.push(fact),
            (_, [Value(_)]) if value?.is_text() => facts.push(fact),
            _ => return None,
        }
        Some(())
    }

    fn comparison(&self, fact: Fact, resolved: &mut ResolvedFact) -> Option<()> {
        let values = &self.layout.values;
        let text = |term: &Formula| term.value().filter(|&id| values[id].is_text());
        if let [Relation { left, sign, right }] = &fact.relations()[..] {
            if (left.is_fixed() && right.is_fixed()) || (left == right && *sign == '=') {
                return Some(());
            }
            // A bound on the characters of a string of digits.
            let digits = match (
                text(left),
                left.constant(),
                right.constant(),
                text(right),
                *sign == '<',
            ) {
                (Some(id), _, Some(high @ 0..=10), _, is_strict) => {
                    Some((id, 0..=(high - i128::from(is_strict)).min(9)))
                }
                (_, Some(low @ 0..=9), _, Some(id), is_strict) => {
                    Some((id, low + i128::from(is_strict)..=9))
                }
                _ => None,
            };
            if let Some((id, digits)) =
                digits.filter(|(id, _)| values[*id].length.is_some() && "<≤".contains(*sign))
            {
                let letters = digits.map(|digit| digit.to_string()).collect();
                resolved.facts.push(Fact::new(
                    Claim::Letters(letters),
                    vec![Value(id)],
                    fact.passage,
                ));
                return Some(());
            }
            let is_on_both_sides = left.values().iter().any(|id| right.values().contains(id));
            let is_unscoped = |part: &&Formula| {
                matches!(part, Apply(Sum, inner) if right.is_fixed() && *sign != '='
                && self.layout.has_tests && inner[0].values().iter().any(|&id| values[id].in_array))
            };
            resolved.is_doubtful |= left.parts().iter().any(is_unscoped);
            let is_total = left
                .parts()
                .iter()
                .any(|part| matches!(part, Apply(Sum | SumOverTests, _)));
            (!is_on_both_sides || is_total).then_some(())?;
        }
        // A string may only be measured, or be told from another.
        let parts = || fact.terms.iter().flat_map(Formula::parts);
        let measured = parts()
            .filter(|part| matches!(part, Apply(LengthOf, _)))
            .count();
        let is_between_strings = fact.claim == Claim::Compares(vec!['≠'])
            && fact.terms.iter().all(|t| text(t).is_some());
        (is_between_strings || parts().filter_map(text).count() == measured)
            .then(|| resolved.facts.push(fact.clone()))
    }
}
