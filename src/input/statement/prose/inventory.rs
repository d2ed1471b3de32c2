//! The lines and values that the prose has declared so far.
//!
//! A phrase such as "two integers" declares values without names, and new names then fill them.

use crate::input::statement::layout::cues::{Cue, ValueRun};
use crate::input::statement::layout::{InputValue, ValueSort};
use crate::input::statement::syntax::formula::{Formula, Operation, ValueId};

/// More values of a fixed number, or more than three with one name, are an array.
const WIDEST_RECORD: i128 = 10;

#[derive(Default)]
pub struct Inventory {
    pub values: Vec<InputValue>,
    pub cues: Vec<Cue>,
    /// The passage that is being read.
    pub passage: usize,
    /// A line has been mentioned, and nothing in it yet.
    pub is_at_line: bool,
    groups: Vec<String>,
}

impl Inventory {
    pub fn latest(&self) -> Option<&ValueRun> {
        self.cues.iter().rev().find_map(|cue| match cue {
            Cue::Values(run) => Some(run),
            _ => None,
        })
    }

    fn open_run(&mut self) -> Option<&mut ValueRun> {
        match self.cues.last_mut() {
            Some(Cue::Values(run)) => Some(run),
            _ => None,
        }
    }

    pub fn has_placeholder(&self) -> bool {
        matches!(self.cues.last(), Some(Cue::Values(run)) if run.is_placeholder)
    }

    pub fn keep_placeholder(&mut self) {
        self.open_run()
            .into_iter()
            .for_each(|run| run.is_placeholder = false);
    }

    /// Unless `keeps_earlier` and it belongs to an earlier sentence.
    fn drop_placeholder(&mut self, keeps_earlier: bool) {
        let is_earlier = self
            .values
            .last()
            .is_some_and(|value| value.passage < self.passage);
        if self.has_placeholder() && !(keeps_earlier && is_earlier) {
            self.cues.pop();
        }
    }

    pub fn knows(&self, name: &Formula) -> bool {
        let is_fixed = |name: &Formula| name.subscripts().iter().any(Formula::is_fixed);
        let mut names = self.values.iter().filter_map(|value| value.name.as_ref());
        names.any(|known| {
            let is_generic = |name: &Formula| !is_fixed(name) && name.axes().iter().all(|axis| {
                axis.offset().0.and_then(Formula::base).is_some_and(|index| "ijk".contains(index))
            });
            let is_single = |name: &Formula| matches!(name, Formula::Named(_, subscripts) if subscripts.is_empty());
            let is_array_of = is_single(known) && !is_single(name) && self.is_number(known);
            known == name || (known.base() == name.base() && !is_array_of && (is_generic(known) || is_generic(name)))
        })
    }

    /// Whether a name is that of a single number.
    fn is_number(&self, name: &Formula) -> bool {
        self.cues.iter().any(|cue| matches!(cue, Cue::Values(run) if run.count.is_none() && run.ids.iter().any(|&id| {
            self.values[id].name.as_ref() == Some(name) && self.values[id].sort == ValueSort::Number
        })))
    }

    pub fn line(&mut self, is_later: bool) {
        self.drop_placeholder(is_later);
        self.is_at_line = true;
    }

    /// "Each test case", or the like, at its first mention.
    pub fn group(&mut self, noun: &str) {
        if self.groups.iter().any(|known| known == noun) || self.latest().is_none() {
            return;
        }
        self.groups.push(noun.to_owned());
        let is_counted =
            matches!(self.cues[..], [.., Cue::Repeat(..), _]) && self.has_placeholder();
        if !is_counted && !matches!(self.cues.last(), Some(Cue::Group { .. } | Cue::Repeat(..))) {
            self.cues.push(Cue::Group { is_stated: true });
        }
    }

    pub fn repeat(&mut self, count: Formula) {
        let is_restated =
            matches!(&self.cues[..], [.., Cue::Repeat(known, _), _] if *known == count);
        if !(is_restated && self.has_placeholder()) {
            self.drop_placeholder(true);
            self.cues.push(Cue::Repeat(count, self.passage));
            self.is_at_line = false;
            self.hold_place();
        }
    }

    pub fn hold_place(&mut self) {
        let run = ValueRun {
            is_placeholder: true,
            ..ValueRun::default()
        };
        self.push(run, 1, ValueSort::Unknown);
    }

    /// The first kind replaces the value that tells the kinds apart.
    pub fn kind(&mut self, word: String) {
        if !self.has_kinds() && self.open_run().is_some_and(|run| run.count.is_none()) {
            self.cues.pop();
        }
        self.is_at_line = false;
        self.cues.push(Cue::Kind(word));
    }

    pub fn has_kinds(&self) -> bool {
        let mut cues = self
            .cues
            .iter()
            .rev()
            .skip_while(|cue| matches!(cue, Cue::Values(_)));
        matches!(cues.next(), Some(Cue::Kind(_)))
    }

    pub fn has_kind(&self, word: &str) -> bool {
        self.cues
            .iter()
            .any(|cue| matches!(cue, Cue::Kind(known) if known == word))
    }

    /// How many arrays and repeated lines there are, test cases aside.
    pub fn arrays(&self) -> usize {
        let is_many = |pair: &&[Cue]| match pair {
            [Cue::Group { .. }, Cue::Repeat(..)] => false,
            [_, Cue::Values(run)] => run.count.is_some(),
            _ => matches!(pair, [_, Cue::Repeat(count, _)] if !count.is_fixed()),
        };
        self.cues.windows(2).filter(is_many).count()
    }

    /// Whether the values of a repeated line are being declared.
    pub fn is_in_repeat(&self) -> bool {
        matches!(self.cues[..], [.., Cue::Repeat(..), Cue::Values(_)]) || self.has_kinds()
    }

    /// So many times `width` values. They replace those that an earlier sentence left unnamed.
    pub fn declare(
        &mut self,
        count: Option<Formula>,
        width: usize,
        sort: ValueSort,
        is_plural: bool,
    ) {
        let is_restated = |id: &ValueId| {
            self.values[*id].name.is_none() && self.values[*id].passage < self.passage
        };
        let is_restated = matches!(&self.cues[..], [.., Cue::Repeat(..), Cue::Values(run)] if run.ids.iter().all(is_restated));
        if self.has_placeholder() || (is_restated && !self.is_at_line) {
            self.cues.pop();
        }
        let (count, width) = match count.as_ref().and_then(Formula::constant) {
            Some(1) => (None, width),
            Some(few @ 2..=WIDEST_RECORD) if sort != ValueSort::Character => {
                (None, width * few as usize)
            }
            _ => (count, width),
        };
        self.push(
            ValueRun {
                count,
                is_plural,
                ..ValueRun::default()
            },
            width,
            sort,
        );
    }

    fn push(&mut self, run: ValueRun, width: usize, sort: ValueSort) {
        if std::mem::take(&mut self.is_at_line) && !matches!(self.cues.last(), Some(Cue::Line)) {
            self.cues.push(Cue::Line);
        }
        let first = self.values.len();
        let value = InputValue {
            sort,
            passage: self.passage,
            ..InputValue::default()
        };
        self.values.resize(first + width, value);
        self.cues.push(Cue::Values(ValueRun {
            ids: (first..first + width).collect(),
            ..run
        }));
    }

    /// Gives the name to the first value that has none.
    pub fn name(&mut self, name: &Formula) -> Option<ValueId> {
        let Some(Cue::Values(run)) = self.cues.last_mut() else {
            return None;
        };
        let id = *run.ids.iter().find(|&&id| self.values[id].name.is_none())?;
        let value = &mut self.values[id];
        value.name = Some(name.clone());
        run.is_placeholder = false;
        if let Formula::Apply(Operation::Series, ends) = name {
            value.name = name.base().map(Formula::element);
            let extent = ends[0].extent_to(&ends[1], false);
            value.skipped = extent.as_ref().map_or(0, |(first, _)| first - 1);
            if run.count.is_none() && run.ids[0] == id {
                run.ids.truncate(1);
                run.count = extent.map(|(_, count)| count);
                if value.sort == ValueSort::Text && !run.is_plural {
                    value.sort = ValueSort::Character;
                }
            }
        }
        Some(id)
    }

    /// One more value, after those of the sentence so far.
    pub fn add(&mut self, name: &Formula, is_doubtful: bool) -> Option<ValueId> {
        let sort = self
            .latest()
            .map_or(ValueSort::Unknown, |run| self.values[run.ids[0]].sort);
        self.open_run()
            .into_iter()
            .for_each(|run| run.is_plural = false);
        let sort = if is_doubtful || self.has_kinds() {
            ValueSort::Unknown
        } else {
            sort
        };
        self.push(
            ValueRun {
                is_doubtful,
                ..ValueRun::default()
            },
            1,
            sort,
        );
        self.name(name)
    }

    /// "An array of length n". Tells whether the latest value was such an array.
    pub fn count_latest(&mut self, count: &Formula) -> bool {
        let run = self
            .open_run()
            .filter(|run| run.is_plural && run.ids.len() == 1);
        run.is_some_and(|run| *run.count.get_or_insert(count.clone()) == *count)
    }

    /// "Six integers `a_i`" are an array.
    pub fn end_sentence(&mut self) {
        self.is_at_line = false;
        if let Some(Cue::Values(run)) = self.cues.last_mut()
            && let [first, second, _, ..] = run.ids[..]
            && self.values[first]
                .name
                .as_ref()
                .is_some_and(|name| !name.subscripts().is_empty())
            && self.values[second].name.is_none()
        {
            run.count = Some(Formula::Whole(run.ids.len() as i128));
            run.ids.truncate(1);
        }
    }

    /// Test cases may go unmentioned.
    pub fn finish(&mut self) {
        if !self.cues.iter().any(|cue| matches!(cue, Cue::Group { .. }))
            && let Some(first) = self
                .cues
                .iter()
                .position(|cue| matches!(cue, Cue::Values(_)))
            && matches!(self.cues.get(first + 1), Some(Cue::Line))
        {
            self.cues.insert(first + 1, Cue::Group { is_stated: false });
        }
    }
}
