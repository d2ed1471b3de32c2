//! Edits that are composed of others.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::edit::{Edit, Splice, apply_within};
use super::editor::Editor;
use super::expressions::tokens_of;
use super::insertions::LONGEST_COPY;
use super::precedence::{joined, partner};

use crate::base::interrupt;
use crate::language::syntax::{NodeRole::Number, ancestors, below, holds, is_word_of};

const OPPOSITES: &str = "+ - ++ -- += -= < > <= >= min max";
/// So many of the likeliest edits are tried in pairs: of one line, and of all.
const PAIRED_ON_A_LINE: usize = 14;
const PAIRED: usize = 30;
/// A fault that needs two edits is this much likelier than two faults.
const KINSHIP: f64 = 2.0;

impl<'a> Editor<'a> {
    /// A slip that is repeated is one edit: on its line, and everywhere.
    pub fn repeats(&self, edits: &[Edit]) {
        let mut groups = BTreeMap::<_, Vec<Splice>>::new();
        for edit in edits.iter().filter(|edit| edit.changes.len() == 1) {
            let (change, line) = (&edit.changes[0], self.code.line_at(edit.start()));
            let steps = Vec::from_iter(edit.class.split('/'));
            let texts = (change.old(self.code.text), change.text.as_str());
            let mut group = |key| groups.entry(key).or_default().push(change.clone());
            if edit.is_any(&["number", "text", "name", "token", "statement/delete/print"]) {
                group((Some(line), steps[1].to_owned(), texts));
                group((None, steps[1].to_owned(), texts));
            } else if edit.is("expression/literal/$a => $N/near") {
                group((Some(line), "literal".to_owned(), texts));
            } else if edit.is("expression") && !has_holes(steps[3]) {
                group((Some(line), steps[1..4].join("/"), (steps[5], "")));
            }
        }
        for ((line, how, (old, new)), changes) in &groups {
            let reach = line.map_or("everywhere", |_| "line");
            let mut changes = changes.clone();
            // Two names may trade places everywhere, as rows and columns do.
            let back = groups.get(&(None, how.clone(), (new, old)));
            if let Some(back) = back.filter(|_| line.is_none() && how == "name" && old < new) {
                self.add(
                    &["repeated/everywhere/traded"],
                    [&changes[..], back].concat(),
                );
            }
            changes.dedup();
            if (2..=12).contains(&changes.len()) {
                self.add(&["repeated", reach, how], changes);
            }
        }
    }

    /// Keeps the original beside what an edit would make of it: `n == 3` becomes `n == 3 || n == 4`,
    /// and `degree[a]++;` is followed by `degree[b]++;`.
    pub fn variant(&self, edit: &Edit) -> Option<()> {
        let is_near = edit.is("name") && !edit.class.contains("/far/");
        let renames = is_near || edit.is_any(&["order/throughout", "repeated/line/name"]);
        let is_a_constant = edit.is_any(&["number", "text"]);
        let is_a_step = |it: &Splice| partner("+ -", it.old(self.code.text)) == Some(&*it.text);
        let turns = edit.changes.iter().all(is_a_step);
        let is_due = renames || turns || is_a_constant || edit.is_any(&["order", "mirror"]);
        let (code, end) = (self.code, is_due.then_some(edit.changes.last()?.range.end)?);
        let changed = code
            .root()
            .named_descendant_for_byte_range(edit.start(), end)?;
        let is_a_test = |it| self.is_test(it) && self.is_value(it);
        let whole = ancestors(changed).find(|&it| is_a_test(it) || code.is_step(it))?;
        (1..LONGEST_COPY)
            .contains(&self.text(whole).len())
            .then_some(())?;
        let variant = apply_within(code.text, whole.byte_range(), &edit.changes);
        let is_trivial =
            |[left, ..]: [&str; 3]| variant == format!("{left} {} {left}", code.sign(whole));
        if is_a_test(whole) && self.is_pure(whole) && !code.operands(whole).is_some_and(is_trivial)
        {
            let kind = Vec::from_iter(edit.class.split('/').skip(1).take(2)).join("/");
            for (name, sign, of) in [("or", self.words.or, "=="), ("and", self.words.and, "!=")] {
                // `x < 3 || x < 4` is just `x < 4`, so only `==` and `!=` get a second constant.
                if !is_a_constant || code.sign(whole) == of {
                    let both = joined(self.text(whole), sign, &variant);
                    self.replace(&["variant", name, &kind], whole, &both);
                }
            }
        } else if (renames || turns) && self.kind(whole) == "simple" && self.has_room(whole) {
            let variant = self.flush_left(whole, &variant);
            self.add(
                &["statement/insert/variant"],
                [self.beside(whole, true, &variant)],
            );
        }
        Some(())
    }

    /// A loop such as `for (i = a; i < b; i++)` takes the same values from the other end.
    pub fn backwards(&self, node: Node<'a>) -> Option<()> {
        let code = self.code;
        let (counter, sign, end) = code.operation(code.condition(node)?)?;
        let start = self
            .variable(counter)?
            .initial
            .filter(|&it| holds(node, it))?;
        let update = code
            .field(node, "update")
            .or(code.field(node, "increment"))?;
        let step = tokens_of(update).find(|&it| is_word_of("++ --", self.text(it)))?;
        let (last, back) = match sign.text {
            "<" => (joined(self.text(end), "-", "1"), ">="),
            ">" => (joined(self.text(end), "+", "1"), "<="),
            other => (self.text(end).to_owned(), partner("<= >=", other)?),
        };
        let test = joined(self.text(counter), back, self.text(start));
        let changes = [
            Splice::over(start, last),
            Splice::over(code.condition(node)?, test),
            Splice::over(step, partner(OPPOSITES, self.text(step))?),
        ];
        self.add(&["order/backwards"], changes);
        Some(())
    }

    /// A count or a turn that goes the wrong way. In a statement, or in two in a row, every operator
    /// becomes its opposite, and the two ends of the range may trade places.
    pub fn mirrors(&self, step: Node<'a>) {
        let (code, is_short) = (self.code, |it: Node<'_>| it.byte_range().len() < 100);
        let next = step
            .next_named_sibling()
            .filter(|&it| code.is_step(it) && is_short(it));
        let own = if is_short(step) {
            vec![step]
        } else {
            code.head(step)
        };
        for nodes in [own.clone(), own.into_iter().chain(next).collect()] {
            let nodes = Vec::from_iter(nodes.into_iter().flat_map(below).take(60));
            let flip = |it| Some(Splice::over(it, partner(OPPOSITES, self.text(it))?));
            let flipped =
                Vec::from_iter(nodes.iter().copied().flat_map(tokens_of).filter_map(flip));
            let numbers = nodes.into_iter().filter(|&it| code.is(it, Number));
            let ends =
                Vec::from_iter(numbers.filter_map(|it| Some((it, self.text(it).parse().ok()?))));
            if flipped.is_empty() || flipped.len() > 6 || ends.len() > 4 {
                continue;
            }
            self.add(&["mirror/operators"], flipped.clone());
            for (place, &(one, first)) in ends.iter().enumerate() {
                for &(other, second) in ends[place + 1..].iter().filter(|(_, it)| *it != first) {
                    // An end that is tested may lie just outside the range.
                    for shift in [0, 1, -1] {
                        let put =
                            |at, it: i64| Splice::over(at, it.saturating_add(shift).to_string());
                        let traded = [put(one, second), put(other, first)];
                        self.add(&["mirror/ends"], [&flipped[..], &traded].concat());
                    }
                }
            }
        }
    }
}

fn has_holes(rule: &str) -> bool {
    rule.split('$')
        .skip(1)
        .any(|it| it.starts_with(char::is_uppercase))
}

/// Pairs of the likeliest `edits`, which has the likeliest first.
pub fn pairs(edits: &[Edit], line_of: impl Fn(&Edit) -> u32) -> Vec<Edit> {
    let mut groups = BTreeMap::from([(None, Vec::from_iter(edits.iter().take(PAIRED)))]);
    for edit in edits {
        let group = groups.entry(Some(line_of(edit))).or_default();
        group.extend((group.len() < PAIRED_ON_A_LINE).then_some(edit));
    }
    let pairs = groups.iter().flat_map(|(line, group)| {
        pairs_among(group, |one, other| {
            line.is_some() || line_of(one) != line_of(other)
        })
    });
    pairs.collect()
}

pub fn pairs_among(edits: &[&Edit], is_due: impl Fn(&Edit, &Edit) -> bool) -> Vec<Edit> {
    let mut pairs = Vec::new();
    for (place, one) in edits
        .iter()
        .enumerate()
        .take_while(|_| interrupt::check().is_ok())
    {
        for other in edits[place + 1..]
            .iter()
            .filter(|it| !one.overlaps(it) && is_due(one, it))
        {
            let weight =
                (one.weight * other.weight * KINSHIP).min(one.weight.min(other.weight) / 2.0);
            let pair = Edit::new("pair", [&one.changes[..], &other.changes].concat());
            pairs.push(Edit { weight, ..pair });
        }
    }
    pairs
}
