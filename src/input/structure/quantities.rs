//! Measures an input: its sizes, extremes, ties, order, and the shape of its graph.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::names::Structure;
use crate::input::components::Components;
use crate::model::{Property, Quantity};

/// So many of an input's single numbers, and of its lists, are combined in pairs.
const PAIRED: usize = 5;
const MOST_FACTORS: u8 = 4;
const MOST_VERTICES: usize = 1 << 20;

/// Each with its value, and with how complex it is, from 1.
pub type Quantities = BTreeMap<Quantity, (i128, u8)>;

/// The values of one input by name.
pub struct InputSurvey {
    numbers: Vec<(String, Vec<i64>)>,
    texts: Vec<(String, Vec<String>)>,
    /// The names that stand for a list, or for several values here.
    pub lists: BTreeSet<String>,
    graph: Option<(usize, Vec<(usize, usize)>)>,
}

impl Structure {
    pub fn survey(&self, text: &str) -> InputSurvey {
        let input = self.outlined(text);
        let (outline, mut parts) = (&input.outline, self.parts(&input));
        // A decimal's value is in units of its last place, which no reader would expect.
        parts.retain(|part| {
            part.numbers
                .iter()
                .all(|&number| outline.numbers[number].numeral.places == 0)
        });
        let graph = outline
            .graph
            .as_ref()
            .filter(|(vertices, _)| vertices.end.abs_diff(vertices.start) <= MOST_VERTICES as u64);
        let graph = graph.map(|(vertices, rows)| {
            let vertex = |number| (outline.value(number) - vertices.start) as usize;
            let firsts =
                (0..rows.len()).map(|row| outline.numbers_in(rows.span(row..row + 1)).start);
            (
                vertices.clone().count(),
                firsts
                    .map(|first| (vertex(first), vertex(first + 1)))
                    .collect(),
            )
        });
        let (numeric, textual): (Vec<_>, Vec<_>) =
            parts.iter().partition(|part| !part.numbers.is_empty());
        let lists = parts
            .iter()
            .filter(|part| part.is_a_list || part.numbers.len() + part.texts.len() > 1);
        InputSurvey {
            numbers: numeric
                .iter()
                .map(|it| {
                    (
                        it.name.clone(),
                        it.numbers
                            .iter()
                            .map(|&number| outline.value(number))
                            .collect(),
                    )
                })
                .collect(),
            texts: textual
                .iter()
                .map(|it| {
                    (
                        it.name.clone(),
                        it.texts
                            .iter()
                            .map(|span| text[span.clone()].to_owned())
                            .collect(),
                    )
                })
                .collect(),
            lists: lists.map(|part| part.name.clone()).collect(),
            graph,
        }
    }
}

#[derive(Default)]
struct Measures(Quantities);

impl Measures {
    fn formula(&mut self, text: String, value: impl Into<i128>, complexity: u8) {
        self.0
            .insert(Quantity::Formula(text), (value.into(), complexity));
    }

    fn property(&mut self, property: Property, holds: bool) {
        self.0
            .insert(Quantity::Property(property), (holds.into(), 2));
    }

    fn sequence<T: Ord>(&mut self, name: &str, items: &[T]) {
        let mut sorted = Vec::from_iter(items);
        sorted.sort_unstable();
        let repeats = || sorted.chunk_by(|one, other| one == other).map(<[_]>::len);
        let distinct = repeats().count();
        self.formula(format!("distinct({name})"), distinct as u64, 3);
        self.formula(
            format!("most_repeats({name})"),
            repeats().max().unwrap_or(0) as u64,
            4,
        );
        self.property(Property::Ties(name.to_owned()), distinct < items.len());
        self.property(
            Property::EqualNeighbours(name.to_owned()),
            items.windows(2).any(|pair| pair[0] == pair[1]),
        );
        self.property(Property::Sorted(name.to_owned()), items.is_sorted());
        self.property(
            Property::Palindrome(name.to_owned()),
            items.iter().eq(items.iter().rev()),
        );
    }

    fn list(&mut self, name: &str, values: &[i64]) {
        let wide = || values.iter().map(|&value| i128::from(value));
        for (function, value, complexity) in [
            ("min", wide().min(), 2),
            ("max", wide().max(), 2),
            ("sum", Some(wide().sum()), 2),
            ("last", wide().next_back(), 3),
            ("len", Some(values.len() as i128), 3),
            (
                "odd",
                Some(wide().filter(|value| value % 2 != 0).count() as i128),
                4,
            ),
        ] {
            self.formula(
                format!("{function}({name})"),
                value.unwrap_or(0),
                complexity,
            );
        }
        self.formula(format!("{name}[1]"), values[0], 3);
        self.sequence(name, values);
    }

    fn pair(&mut self, (one, left): (&str, i128), (other, right): (&str, i128), is_in_order: bool) {
        if is_in_order {
            self.formula(format!("{one} + {other}"), left + right, 3);
            self.formula(format!("{one} - {other}"), left - right, 4);
        }
        left.checked_rem_euclid(right)
            .into_iter()
            .for_each(|rest| self.formula(format!("{one} mod {other}"), rest, 4));
    }

    /// Every product of `start` with up to `more` of the factors, as an overflow or a table has them.
    fn products(&mut self, start: (&str, i128), factors: &[(&str, i128)], more: u8) {
        for (place, &(name, factor)) in factors.iter().enumerate().filter(|_| more > 0) {
            let Some(product) = start
                .1
                .checked_mul(factor)
                .filter(|it| it.unsigned_abs() < 1 << 120)
            else {
                continue;
            };
            let text = format!("{} * {name}", start.0);
            self.products((&text, product), &factors[place..], more - 1);
            let is_plain = more == MOST_FACTORS - 1 && name != start.0;
            let quantity = if is_plain {
                Quantity::Formula(text)
            } else {
                Quantity::Product(text)
            };
            self.0.insert(quantity, (product, 2 + MOST_FACTORS - more));
        }
    }

    fn graph(&mut self, vertices: usize, edges: &[(usize, usize)]) {
        let (mut components, mut degrees, mut joins) =
            (Components::new(vertices), vec![0_u32; vertices], 0);
        for &(from, to) in edges {
            joins += usize::from(components.least(from) != components.least(to));
            components.join(from, to);
            [from, to].into_iter().for_each(|end| degrees[end] += 1);
        }
        self.property(
            Property::SelfLoop,
            edges.iter().any(|(from, to)| from == to),
        );
        self.property(
            Property::ParallelEdges,
            edges.iter().collect::<HashSet<_>>().len() < edges.len(),
        );
        self.property(Property::Connected, joins + 1 >= vertices);
        self.property(Property::Cycle, joins < edges.len());
        self.formula(
            "max(degree)".to_owned(),
            degrees.iter().copied().max().unwrap_or(0),
            3,
        );
        self.formula(
            "min(degree)".to_owned(),
            degrees.iter().copied().min().unwrap_or(0),
            3,
        );
        self.formula(
            "degree(first vertex)".to_owned(),
            degrees.first().copied().unwrap_or(0),
            4,
        );
        self.formula("depth".to_owned(), depth(vertices, edges), 3);
    }
}

/// The most edges that it takes to reach a vertex from the first, whichever way they point.
fn depth(vertices: usize, edges: &[(usize, usize)]) -> u32 {
    let mut neighbours = vec![Vec::new(); vertices];
    for &(from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let (mut seen, mut level, mut depth) =
        (HashSet::from([0]), Vec::from_iter(0..vertices.min(1)), 0);
    loop {
        level = level
            .iter()
            .flat_map(|&vertex| &neighbours[vertex])
            .copied()
            .filter(|&next| seen.insert(next))
            .collect();
        if level.is_empty() {
            return depth;
        }
        depth += 1;
    }
}

impl InputSurvey {
    /// `lists` are the names that have several values in some input. Letters are counted, and words
    /// compared, as far as the `model` input has them.
    pub fn quantities(&self, lists: &BTreeSet<String>, model: &Self) -> Quantities {
        let mut all = Measures::default();
        let (several, singles): (Vec<_>, Vec<_>) = self
            .numbers
            .iter()
            .partition(|(name, _)| lists.contains(name));
        let words = self.texts.iter().filter(|(name, _)| !lists.contains(name));
        let lengths: Vec<_> = words
            .filter_map(|(name, texts)| {
                Some((format!("len({name})"), texts.first()?.len() as i128))
            })
            .collect();
        let singles = singles
            .iter()
            .filter_map(|(name, values)| Some((&**name, (*values.first()?).into())));
        let singles: Vec<(&str, i128)> = singles
            .chain(lengths.iter().map(|(name, length)| (&**name, *length)))
            .collect();
        singles
            .iter()
            .for_each(|&(name, value)| all.formula(name.to_owned(), value, 1));
        several
            .iter()
            .for_each(|(name, values)| all.list(name, values));
        for (place, &one) in singles.iter().enumerate().take(PAIRED) {
            all.products(
                one,
                &singles[place..singles.len().min(PAIRED)],
                MOST_FACTORS - 1,
            );
            for (later, &other) in singles
                .iter()
                .enumerate()
                .take(PAIRED)
                .filter(|(it, _)| *it != place)
            {
                all.pair(one, other, place < later);
            }
            for (whole, values) in several.iter().take(PAIRED) {
                let wide = || values.iter().map(|&it| i128::from(it));
                let mut prefix_sums = wide().scan(0, |sum, it| {
                    *sum += it;
                    Some(*sum)
                });
                for (whole, holds) in [
                    (whole.clone(), wide().any(|it| it == one.1)),
                    (
                        format!("prefix_sums({whole})"),
                        prefix_sums.any(|it| it == one.1),
                    ),
                ] {
                    all.property(
                        Property::Contains {
                            whole,
                            part: one.0.to_owned(),
                        },
                        holds,
                    );
                }
            }
        }
        for (place, (one, left)) in several.iter().enumerate().take(PAIRED) {
            let own: HashSet<_> = left.iter().collect();
            for (other, right) in several.iter().take(PAIRED).skip(place + 1) {
                all.property(
                    Property::ShareAValue(one.clone(), other.clone()),
                    right.iter().any(|it| own.contains(it)),
                );
                for order in [Ordering::Less, Ordering::Equal, Ordering::Greater]
                    .into_iter()
                    .filter(|_| left.len() == right.len())
                {
                    all.property(
                        Property::InSomeRow(one.clone(), order, other.clone()),
                        left.iter().zip(right).any(|(l, r)| l.cmp(r) == order),
                    );
                }
            }
        }
        for (name, texts) in &self.texts {
            let known = model
                .texts
                .iter()
                .filter(|(own, _)| own == name)
                .flat_map(|(_, texts)| texts);
            let (whole, letters) = (
                texts.concat(),
                known
                    .clone()
                    .flat_map(|text| text.chars())
                    .collect::<BTreeSet<_>>(),
            );
            for letter in letters.into_iter().take(PAIRED) {
                all.formula(
                    format!("count({name}, {letter:?})"),
                    whole.matches(letter).count() as u64,
                    3,
                );
            }
            if lists.contains(name) {
                all.sequence(name, texts);
                continue;
            }

            all.sequence(name, whole.as_bytes());
            for text in known.filter(|text| text.is_ascii() && !text.is_empty()) {
                for (place, own, theirs) in [
                    (format!("{name}[1]"), whole.get(..1), &text[..1]),
                    (
                        format!("last({name})"),
                        whole.get(whole.len().saturating_sub(1)..),
                        &text[text.len() - 1..],
                    ),
                    (name.clone(), Some(&whole), text),
                ] {
                    all.property(
                        Property::Is {
                            name: place,
                            text: theirs.to_owned(),
                        },
                        own == Some(theirs),
                    );
                }
                for piece in (2..=3).flat_map(|length| {
                    (length..=text.len().min(8)).map(move |end| &text[end - length..end])
                }) {
                    all.property(
                        Property::Contains {
                            whole: name.clone(),
                            part: format!("{piece:?}"),
                        },
                        whole.contains(piece),
                    );
                }
            }
            for (part, others) in self
                .texts
                .iter()
                .filter(|(other, _)| other != name && !lists.contains(other))
            {
                all.property(
                    Property::Contains {
                        whole: name.clone(),
                        part: part.clone(),
                    },
                    whole.contains(&others[0]),
                );
            }
        }
        self.graph
            .iter()
            .for_each(|(vertices, edges)| all.graph(*vertices, edges));
        all.0
    }
}
