//! The input that is being shrunk, and the ways in which a pass tries a draft of it.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use crate::base::budget;
use crate::input::fuel::Fuel;
use crate::input::mutate::InputMutator;
use crate::input::outline::edit::Input;
use crate::input::outline::{AxisKey, Outline};
use crate::input::shrink::{Search, Stop};
use crate::input::size;

const FIRST_PATIENCE: usize = 4;

/// An input longer than this many bytes gets fewer drafts, since each one is costly to write.
const SHORT_INPUT: usize = 1_000;

/// Decides which drafts are valid: a format, or a validator.
pub trait Guide {
    fn outline(&self, input: &str) -> Outline;

    fn mutator(&self) -> InputMutator<'_>;

    /// The draft if it is valid, or a valid input close to it.
    fn admit(&mut self, draft: String) -> Result<Option<String>, Stop>;
}

pub struct Reducer<'a, 'probe> {
    search: &'a mut Search<'probe>,
    guide: &'a mut dyn Guide,
    /// The search's best, except during a detour.
    input: Rc<Input>,
    /// How many misses in a row a pass puts up with. It grows each round, so that every pass has
    /// had a turn on a large input before any one of them can spend the whole budget.
    pub patience: usize,
    /// Axes that gave no valid draft. They are skipped until nothing else helps.
    pub barren: HashSet<AxisKey>,
    /// Drafts that did not help. Among equal elements, most cuts give the same one.
    missed: HashSet<blake3::Hash>,
    /// The first failing input that was short, whose values are still varied.
    pub first_short: Option<String>,
    /// How finely a sweep divides its items.
    pub most_stretches: usize,
    /// Counts the bytes of drafts.
    fuel: Fuel,
}

impl<'a, 'probe> Reducer<'a, 'probe> {
    pub fn new(search: &'a mut Search<'probe>, guide: &'a mut dyn Guide) -> Self {
        let text = search.best().to_owned();
        let outline = guide.outline(&text);
        let mut shrinker = Self {
            fuel: Fuel::new(
                budget::input::DRAFT_BYTES
                    .saturating_add(text.len().saturating_mul(budget::input::FULL_SIZE_DRAFTS)),
            ),
            input: Rc::new(Input::new(text, outline)),
            patience: FIRST_PATIENCE,
            barren: HashSet::new(),
            most_stretches: usize::MAX,
            missed: HashSet::new(),
            first_short: None,
            search,
            guide,
        };
        shrinker.remember();
        shrinker
    }

    pub fn is_long(&self) -> bool {
        self.input.text.len() > SHORT_INPUT
    }

    pub fn input(&self) -> Rc<Input> {
        Rc::clone(&self.input)
    }

    /// Whether the draft is smaller, valid and still fails. If so, it is now the input.
    pub fn attempt(&mut self, draft: String) -> Result<bool, Stop> {
        self.charge(&draft)?;
        let key = blake3::hash(draft.as_bytes());
        if self.missed.contains(&key) || size::of(&draft) >= self.input.size {
            return Ok(false);
        }
        let helped = match self.guide.admit(draft)? {
            Some(text) => self.adopt(text, true)?,
            None => false,
        };
        if !helped {
            self.missed.insert(key);
        }
        Ok(helped)
    }

    /// Attempts drafts until one helps.
    pub fn attempt_any(&mut self, drafts: impl IntoIterator<Item = String>) -> Result<bool, Stop> {
        for draft in drafts {
            if self.attempt(draft)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Costs no run of the candidate.
    pub fn is_valid(&mut self, draft: String) -> Result<bool, Stop> {
        Ok(self.admit(draft)?.is_some())
    }

    pub fn admit(&mut self, draft: String) -> Result<Option<String>, Stop> {
        self.charge(&draft)?;
        self.guide.admit(draft)
    }

    pub fn mutator(&self) -> InputMutator<'_> {
        self.guide.mutator()
    }

    pub fn runs_left(&self) -> usize {
        self.search.runs_left()
    }

    /// Like [`Reducer::attempt`] for a draft of any size. [`Reducer::end_detour`] must follow.
    pub fn detour(&mut self, draft: String) -> Result<bool, Stop> {
        self.charge(&draft)?;
        match self.guide.admit(draft)? {
            Some(text) if text != self.input.text => self.adopt(text, false),
            _ => Ok(false),
        }
    }

    /// Goes back to the smallest input known, which the detour may have found.
    pub fn end_detour(&mut self) {
        if self.input.text != self.search.best() {
            self.move_to(self.search.best().to_owned());
        }
    }

    /// Tries a change on ever shorter stretches of some items, from the last to the first.
    ///
    /// `count` tells how many items the current input has, and `change` whether it helped.
    pub fn sweep(
        &mut self,
        count: impl Fn(&Input) -> usize,
        mut change: impl FnMut(&mut Self, Range<usize>) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut width = count(&self.input);
        while width > 0 && count(&self.input) / width <= self.most_stretches {
            let (mut end, mut misses) = (count(&self.input), 0);
            while end > 0 && misses < self.patience {
                self.fuel.check()?;
                let start = end.saturating_sub(width);
                let helped = change(self, start..end)?;
                misses = if helped { 0 } else { misses + 1 };
                // Short stretches overlap, to catch a pair of brackets wherever it stands.
                let next = if helped || width > 3 || start == 0 {
                    start
                } else {
                    end - 1
                };
                end = next.min(count(&self.input));
            }
            width = if width > 4 {
                width.div_ceil(2)
            } else {
                width - 1
            };
            width = width.min(count(&self.input));
        }
        Ok(())
    }

    /// Finds about the least figure below `start` whose draft helps.
    pub fn descend(&mut self, start: u64, draft: impl Fn(u64) -> String) -> Result<(), Stop> {
        let small = if start <= 16 { start } else { 4 };
        if self.attempt_any((0..small).map(&draft))? || small == start {
            return Ok(());
        }
        // A few probes first, since most figures cannot fall at all.
        let (mut missed, mut helped) = (small - 1, start);
        for figure in [start / 2, start - 1, start - 2, start / 10] {
            if helped == start && figure > missed && self.attempt(draft(figure))? {
                helped = figure;
            }
        }
        while helped < start && helped - missed > 1 {
            // Finding the number of digits first makes a small answer cheap.
            let figure = if helped / 4 > missed {
                (u128::from(missed) * u128::from(helped)).isqrt() as u64
            } else {
                missed.midpoint(helped)
            };
            if self.attempt(draft(figure))? {
                helped = figure;
            } else {
                missed = figure;
            }
        }
        Ok(())
    }

    fn adopt(&mut self, text: String, must_be_smaller: bool) -> Result<bool, Stop> {
        let size = size::of(&text);
        let fails =
            (size < self.input.size || !must_be_smaller) && self.search.fails(&text, size)?;
        if fails {
            self.move_to(text);
        }
        Ok(fails)
    }

    fn move_to(&mut self, text: String) {
        let outline = self.guide.outline(&text);
        self.input = Rc::new(Input::new(text, outline));
        self.remember();
    }

    fn remember(&mut self) {
        if !self.is_long() && self.first_short.is_none() {
            self.first_short = Some(self.input.text.clone());
        }
    }

    pub fn charge(&self, draft: &str) -> Result<(), Stop> {
        Ok(self
            .fuel
            .spend(draft.len() + budget::input::DRAFT_OVERHEAD)?)
    }
}
