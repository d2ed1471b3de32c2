//! The generated cases of a described problem: from its generators, or from its input format.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rand::RngExt;

use super::format_file::FormatFile;
use super::programs::OnDemand;
use super::reference::ReferenceProgram;
use super::validation::Validation;
use super::variety::Variety;
use crate::base::budget::cases::COMPARED;
use crate::base::error::{Error, Result};
use crate::base::random;
use crate::base::units::counted;
use crate::exec::Request;
use crate::input::schedule::{DrawError, Drawn, LARGE_CASES, Oracle, Patience};
use crate::model::note::ProblemNote;
use crate::model::{Bound, Case};
use crate::problem::{Generator, Reference};

const SEED_PLACEHOLDER: &str = "{seed}";

pub struct GeneratorProgram {
    pub program: OnDemand,
    pub args: Vec<String>,
}

pub struct Generation {
    /// They take turns. With none, the format makes the inputs.
    pub generators: Vec<GeneratorProgram>,
    pub validation: Arc<Validation>,
    pub reference: Option<Arc<ReferenceProgram>>,
    /// A checker or an interactor judges, so there may be many right answers, or none to give.
    pub has_own_judge: bool,
    /// With no reference, that program still judges.
    pub needs_no_answer: bool,
    /// The programs are those of a site's package, which the user cannot mend. So a reference that
    /// gives out leaves a case unanswered, and a generator with few inputs gets only a note.
    pub is_published: bool,
    pub variety: Variety,
    /// Why a pass on the generated cases says little. Set when a candidate has passed them all.
    pub weakness: OnceLock<ProblemNote>,
}

impl Generation {
    /// The name and the input of a case from a generator, which no validator has seen yet.
    ///
    /// Generators read their seed with `atoi`, so it stays below 2^31. Seed 0 gives 1, 2, 3, ...
    pub fn run_generator(&self, seed: u64, index: u64) -> Result<(String, String)> {
        let GeneratorProgram { program, args } =
            &self.generators[(index % self.generators.len() as u64) as usize];
        let program = program.get()?;
        let offset = if seed == 0 {
            0
        } else {
            random::stream("generator", seed, 0).random::<u32>().into()
        };
        let argument = (index.wrapping_add(offset) % i32::MAX as u64 + 1).to_string();
        let mut words: Vec<String> = args
            .iter()
            .map(|word| word.replace(SEED_PLACEHOLDER, &argument))
            .collect();
        if words == *args {
            words.push(argument.clone());
        }
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let run = program.run(
            &Request {
                args: &words,
                ..Request::default()
            },
            Patience::Generous,
        )?;
        let checked =
            program
                .output_of(run, None)
                .and_then(|input| match self.validation.format() {
                    _ if input.trim().is_empty() => {
                        Err(program.complaint("printed nothing", "", None))
                    }
                    Some(format) => format.read(&input).map_err(|error| {
                        error.into_error(|flaw| {
                            program.complaint(
                                &format!("made an input that does not fit the format: {flaw}"),
                                "",
                                Some(&input),
                            )
                        })
                    }),
                    None => Ok(input),
                });
        match checked {
            Err(Error::Judge(message)) if args.is_empty() => Err(Error::Judge(format!(
                "{message}\nIts argument, the seed: {argument}"
            ))),
            Err(Error::Judge(message)) => Err(Error::Judge(format!(
                "{message}\nIts arguments: {}",
                words.join(" ")
            ))),
            other => Ok((format!("seed-{argument}"), other?)),
        }
    }

    fn by_generator(&self, seed: u64, index: u64) -> Result<Case> {
        let (name, input) = self.run_generator(seed, index)?;
        if let Some((validator, said)) = self.validation.objection(&input)? {
            return Err(validator.complaint("rejected a generated input", &said, Some(&input)));
        }
        self.case(name, input, true)
    }

    fn by_format(
        &self,
        file: &FormatFile,
        index: u64,
        drawn: Result<Drawn, DrawError>,
    ) -> Result<Case> {
        match drawn {
            Ok(Drawn { input, answerable }) => {
                self.case(format!("generated-{index}"), input, answerable)
            }
            Err(DrawError::Format(flaw)) => Err(file.error(flaw)),
            Err(DrawError::Oracle(error)) => Err(error),
            Err(DrawError::Refused {
                draws,
                input,
                objection,
            }) => {
                let validator = self
                    .validation
                    .objection(&input)?
                    .map_or(&self.validation.validators[0].program, |(validator, _)| {
                        validator
                    });
                let what = format!(
                    "rejected a generated input, and {} in a row in its place. Say more in the format, or write a generator",
                    counted(draws, "other")
                );
                Err(validator.complaint(&what, &objection, Some(&input)))
            }
        }
    }

    fn case(&self, name: String, input: String, answerable: bool) -> Result<Case> {
        let expected = match &self.reference {
            Some(_) if !answerable => None,
            Some(reference) if self.is_published => {
                reference.answer_within(&input, Patience::Generous)?
            }
            Some(reference) => Some(reference.answer(&input)?),
            None => self.needs_no_answer.then(String::new),
        };
        let dimensions = self
            .validation
            .format()
            .map(|format| format.dimensions(&input));
        let bounds = dimensions.into_iter().flatten().map(|dimension| Bound {
            name: dimension.name,
            is_size: dimension.is_size,
            largest: dimension.bound,
            answers_checked_to: dimension.reached.filter(|_| expected.is_some()),
            limits_checked_to: dimension.reached,
        });
        Ok(Case {
            bounds: bounds.collect(),
            ..Case::new(name, input, expected)
        })
    }

    fn own_format(&self) -> Option<&FormatFile> {
        self.validation
            .format
            .as_ref()
            .filter(|_| self.generators.is_empty())
    }

    /// An error where the cases watched so far prove nothing, and a remark where they prove little.
    fn weakness(&self) -> Result<Option<ProblemNote>> {
        let Some(tally) = self.variety.tally(self.generators.len().max(1)) else {
            return Ok(None);
        };
        let (cases, distinct) = (tally.cases, tally.distinct_inputs);
        let reference = self.reference.as_ref().filter(|_| !self.has_own_judge);
        match (self.generators.first(), reference) {
            (Some(generator), _) if tally.inputs_repeat && !self.is_published => {
                let place = if generator.args.is_empty() {
                    "its first argument"
                } else {
                    "its arguments"
                };
                let what = format!(
                    "ignores its seed: {cases} seeds gave {}. Seed it from {place}, not from the clock",
                    counted(distinct, "different input")
                );
                Err(generator.program.get()?.complaint(&what, "", None))
            }

            (_, Some(_)) if tally.distinct_answers == 1 => {
                Ok(Some(ProblemNote::AnswersAllAlike { cases }))
            }
            (Some(_), _) if distinct * 10 <= cases => {
                Ok(Some(ProblemNote::FewDistinctInputs { distinct, cases }))
            }
            _ => Ok(None),
        }
    }

    /// Makes those of the first `count` cases that other shards had.
    fn watch_up_to(&self, seed: u64, count: u64) -> Result<()> {
        let mut missing = (0..count).filter(|&index| !self.variety.has(index));
        missing.try_for_each(|index| self.generate(seed, index).map(drop))
    }
}

impl Oracle for Generation {
    fn objection(&self, input: &str) -> Result<Option<String>> {
        Ok(self.validation.objection(input)?.map(|(_, said)| said))
    }

    fn answer_time(&self, input: &str, patience: Patience) -> Result<Option<Duration>> {
        let Some(reference) = &self.reference else {
            return Ok(Some(Duration::ZERO));
        };
        let answer = reference.timed_answer(input, patience)?;
        Ok(answer.output.map(|_| answer.time))
    }
}

impl Generator for Generation {
    fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let case = match self.own_format() {
            Some(file) => self.by_format(file, index, file.schedule.draw(seed, index, self))?,
            None => self.by_generator(seed, index)?,
        };
        self.variety.watch(index, &case);
        Ok(case)
    }

    fn spread(&self, seed: u64, index: u64, count: u64) -> Result<Case> {
        match self.own_format() {
            Some(file) => {
                self.by_format(file, index, file.schedule.spread(seed, index, count, self))
            }
            None => self.by_generator(seed, index),
        }
    }

    fn in_full(&self, seed: u64, index: u64, room: f64) -> Result<Option<Case>> {
        let Some(file) = self.own_format() else {
            return Ok(None);
        };
        let drawn = file
            .schedule
            .in_full(seed, index, room.sqrt(), self)
            .transpose();
        let case = drawn
            .map(|drawn| self.by_format(file, index, drawn))
            .transpose()?;
        Ok(case.map(|case| Case {
            name: format!("{}-in-full", case.name),
            ..case
        }))
    }

    fn large_cases(&self) -> Range<u64> {
        self.own_format().map_or(0..0, |_| LARGE_CASES)
    }

    /// A shard looks at the first few cases of the whole run, and at all only if those look bad.
    fn vouch(&self, seed: u64, count: Option<u64>) -> Result<()> {
        self.check_reference(seed, count)?;
        let count = count.unwrap_or(*COMPARED.start());
        self.watch_up_to(seed, count.min(*COMPARED.start()))?;
        if self.weakness() != Ok(None) {
            self.watch_up_to(seed, count.min(*COMPARED.end()))?;
        }
        if let Some(weakness) = self.weakness()? {
            self.weakness.get_or_init(|| weakness);
        }
        Ok(())
    }

    fn check_reference(&self, seed: u64, count: Option<u64>) -> Result<()> {
        let Some(reference) = self.reference.as_ref().filter(|_| !self.has_own_judge) else {
            return Ok(());
        };
        let count = count
            .unwrap_or(u64::MAX)
            .clamp(*COMPARED.start(), *COMPARED.end());
        for index in 0..count {
            if !self.generate(seed, index)?.answer().trim().is_empty() {
                return Ok(());
            }
        }
        reference.blame_for_silence(count)
    }

    fn notes(&self) -> Vec<ProblemNote> {
        let stopped = self
            .own_format()
            .filter(|file| file.schedule.stopped_short());
        let stopped = stopped.map(|_| ProblemNote::ReferenceStoppedShort);
        stopped
            .into_iter()
            .chain(self.weakness.get().cloned())
            .collect()
    }
}
