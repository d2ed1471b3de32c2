//! A problem that the user describes: by their own programs, an input format, or cases alone.

mod described;
mod growth;
pub mod program;
mod reference;
mod variety;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;

use crate::cache::Key;
use crate::config::{FormatSource, ProblemConfig, Protocol};
use crate::error::{Error, Result};
use crate::exec::{Ending, Request};
use crate::input::{reduce, size};
use crate::language::Toolchains;
use crate::language::symptoms::{crash_in_words, lost_a_thread};
use crate::model::{Case, Size};
use crate::problem::{Problem, Scale};
use crate::shrink::Search;
use crate::shrink::Stop;
use crate::units::{Bytes, counted};
use crate::{random, text};
use described::Described;
use growth::Step;
use program::{Patience, ProblemProgram, Role};
use reference::Reference;
use variety::Variety;

pub const LARGEST_FILE: Bytes = Bytes::mib(256);
/// Where nothing says what is valid, so many further inputs are generated in search of a smaller one.
const FURTHER_DRAWS: u64 = 300;

pub struct Custom {
    name: String,
    /// Of the run, for the further draws.
    seed: u64,
    reference: Option<Reference>,
    generator: Option<ProblemProgram>,
    validator: Option<ProblemProgram>,
    format: Option<Described>,
    protocol: Protocol,
    /// A checker can judge an output with no answer to compare it to.
    has_checker: bool,
    shrank_blindly: AtomicBool,
    variety: Variety,
    /// Why a pass on the generated cases says little. Set when a candidate has passed them all.
    weakness: OnceLock<String>,
}

/// A name that changes with whatever says which inputs are valid, so that yesterday's saved
/// failures are never replayed on today's problem under the same file names.
pub fn name_of(config: &ProblemConfig) -> String {
    let content = |path: &PathBuf| text::read_bytes(path, LARGEST_FILE).unwrap_or_default();
    let format = config.input_format.as_ref().map(|source| match source {
        FormatSource::File(path) => content(path),
        FormatSource::Inline { text, .. } => text.clone().into_bytes(),
    });
    let programs = [&config.reference, &config.generator, &config.validator]
        .map(|path| path.as_ref().map(content));
    let key = programs
        .into_iter()
        .chain([format])
        .fold(Key::new("problem"), |key, part| {
            key.with(part.unwrap_or_default())
        });
    format!("custom-{}", &key.hex()[..8])
}

impl Custom {
    /// `build` makes one of the problem's programs, given its role and path.
    pub fn new(
        config: &ProblemConfig,
        seed: u64,
        input_file: Option<&Path>,
        toolchains: &Toolchains,
        build: &(dyn Fn(Role, &PathBuf) -> Result<ProblemProgram> + Sync),
    ) -> Result<Self> {
        let format = config
            .input_format
            .as_ref()
            .map(Described::read)
            .transpose()?;
        let wanted = [
            (Role::Reference, &config.reference),
            (Role::Generator, &config.generator),
            (Role::Validator, &config.validator),
        ];
        let [reference, generator, validator] = std::thread::scope(|scope| {
            let builds = wanted.map(|(role, path)| {
                scope.spawn(move || path.as_ref().map(|path| build(role, path)).transpose())
            });
            builds.map(|build| {
                build
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        Ok(Self {
            name: name_of(config),
            seed,
            reference: reference?
                .map(|program| Reference::new(program, input_file, toolchains.cache()))
                .transpose()?,
            generator: generator?,
            validator: validator?,
            format,
            protocol: config.protocol.unwrap_or_default(),
            has_checker: config.checker.is_some(),
            shrank_blindly: false.into(),
            variety: Variety::default(),
            weakness: OnceLock::new(),
        })
    }

    /// The reference, unless there is a checker: then there may be many right answers.
    fn sole_answerer(&self) -> Option<&Reference> {
        self.reference.as_ref().filter(|_| !self.has_checker)
    }

    /// What the validator has against an input, if anything.
    fn objection(&self, input: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let run = validator.run(
            &Request {
                stdin: input.as_bytes(),
                ..Request::default()
            },
            Patience::Generous,
        )?;
        match (self.protocol, run.ending) {
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Kattis, Ending::Exited(42))
                if !lost_a_thread(&run) =>
            {
                Ok(None)
            }
            // Many validators are a list of assertions, so a crash is a refusal too.
            (_, Ending::Exited(_) | Ending::Signalled(_)) => {
                let said = if run.stderr.trim().is_empty() {
                    String::from_utf8_lossy(&run.stdout).into_owned()
                } else {
                    run.stderr
                };
                Ok(Some(format!("{}\n", said.trim_end())))
            }
            (_, Ending::Exceeded(_)) => Err(validator.fault(&run, Some(input))),
        }
    }

    /// Generators read their seed with `atoi`, so it stays below 2^31. Seed 0 gives 1, 2, 3, ...
    fn run_generator(
        &self,
        generator: &ProblemProgram,
        seed: u64,
        index: u64,
    ) -> Result<(String, String)> {
        let offset = if seed == 0 {
            0
        } else {
            random::stream("generator", seed, 0).random::<u32>().into()
        };
        let argument = (index.wrapping_add(offset) % i32::MAX as u64 + 1).to_string();
        let run = generator.run(
            &Request {
                args: &[&argument],
                ..Request::default()
            },
            Patience::Generous,
        )?;
        let with_seed = |error: Error| match error {
            Error::Judge(message) => {
                Error::Judge(format!("{message}\nIts argument, the seed: {argument}"))
            }
            other => other,
        };
        let mut input = generator.output_of(run, None).map_err(with_seed)?;
        if input.trim().is_empty() {
            return Err(with_seed(generator.complaint("printed nothing", "", None)));
        } else if let Some(described) = &self.format {
            let misfit = |flaw| {
                generator.complaint(
                    &format!("made an input that does not fit the format: {flaw}"),
                    "",
                    Some(&input),
                )
            };
            input = described
                .format
                .read(&input)
                .map_err(misfit)
                .map_err(with_seed)?;
        }
        Ok((format!("seed-{argument}"), input))
    }

    /// An input that the reference has answered in good time.
    fn grow(&self, described: &Described, seed: u64, index: u64) -> Result<String> {
        let time_on = |input: &str, level: u32| {
            self.require_valid(input)?;
            let Some(reference) = &self.reference else {
                return Ok(Some(Default::default()));
            };
            let answer = reference.answer(
                input,
                if level == 0 {
                    Patience::Generous
                } else {
                    Patience::Brief
                },
            )?;
            Ok::<_, Error>(answer.output.map(|_| answer.time))
        };
        let mut level = described.growth.level_of(seed, index, |index, level| {
            let input = described.draw(seed, index, level)?;
            Ok(Step {
                time: time_on(&input, level)?,
                tokens: input.split_ascii_whitespace().count(),
            })
        })?;
        // A brute force can be quick on most inputs of a size, and hopeless on a few.
        loop {
            let input = described.draw(seed, index, level)?;
            if time_on(&input, level)?.is_some() {
                return Ok(input);
            }
            level /= 2;
        }
    }

    fn require_valid(&self, generated: &str) -> Result<()> {
        match (&self.validator, self.objection(generated)?) {
            (Some(validator), Some(said)) => {
                Err(validator.complaint("rejected a generated input", &said, Some(generated)))
            }
            _ => Ok(()),
        }
    }

    /// Tries further generated inputs, the smallest first, until one fails.
    fn shrink_blindly(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        self.shrank_blindly.store(true, Relaxed);
        let Some(generator) = &self.generator else {
            return Ok(());
        };
        // Far beyond the run's own cases, which have mostly passed.
        let draw = |turn: u64| {
            self.run_generator(generator, self.seed, (1 << 30) + turn)
                .map(|(_, input)| input)
        };
        let mut smaller = Vec::new();
        for turn in 0..FURTHER_DRAWS {
            smaller.extend(
                Some((size::of(&draw(turn)?), turn)).filter(|(size, _)| size < search.best_size()),
            );
        }
        smaller.sort();
        for (_, turn) in smaller {
            let input = draw(turn)?;
            if search.improve(&input, size::of(&input))? {
                break;
            }
        }
        // The draws are all the budget there is, and the report must not call the result minimal.
        Err(Stop::Budget)
    }
}

impl Problem for Custom {
    fn name(&self) -> &str {
        &self.name
    }

    fn scale(&self) -> Scale {
        Scale {
            largest_file: LARGEST_FILE,
            output_limit: Bytes::mib(64),
            shrink_runs: 1980,
            shrink_time: Some(Duration::from_secs(30)),
        }
    }

    fn read_input(&self, text: &str) -> Result<String> {
        let input = match &self.format {
            Some(described) => described
                .format
                .read(text)
                .map_err(|flaw| Error::Usage(flaw.to_string()))?,
            None if text.is_empty() || text.ends_with('\n') => text.to_owned(),
            None => format!("{text}\n"),
        };
        let Some(said) = self.objection(&input)? else {
            return Ok(input);
        };
        let reason = crash_in_words(&said).or(said.lines().next());
        Err(Error::Usage(format!(
            "the validator rejects it: {}",
            text::start_of(reason.unwrap_or_default(), 300)
        )))
    }

    fn answer(&self, input: &str) -> Result<String> {
        match &self.reference {
            Some(reference) => Ok(reference
                .answer(input, Patience::Generous)?
                .output
                .unwrap_or_default()),
            None if self.has_checker => Ok(String::new()),
            None => Err(Error::Usage(
                "there is no reference to give an answer: pass --reference".to_owned(),
            )),
        }
    }

    fn quick_answer(&self, input: &str) -> Result<Option<String>> {
        self.reference.as_ref().map_or(Ok(None), |reference| {
            Ok(reference.answer(input, Patience::Brief)?.output)
        })
    }

    /// A checker stands in only where inputs are made too: stored cases have answers that it may need.
    fn has_reference(&self) -> bool {
        self.reference.is_some() || (self.has_checker && self.has_generator())
    }

    fn has_generator(&self) -> bool {
        self.generator.is_some() || self.format.is_some()
    }

    fn handcrafted(&self) -> Vec<Case> {
        Vec::new()
    }

    fn generate(&self, seed: u64, index: u64) -> Result<Case> {
        let (name, input) = match (&self.generator, &self.format) {
            (Some(generator), _) => {
                let (name, input) = self.run_generator(generator, seed, index)?;
                self.require_valid(&input)?;
                (name, input)
            }
            (None, Some(described)) => (
                format!("generated-{index}"),
                self.grow(described, seed, index)?,
            ),
            (None, None) => {
                return Err(Error::Usage(
                    "nothing can make inputs: pass --generator or --input-format".to_owned(),
                ));
            }
        };
        let case = Case {
            name,
            expected: self.answer(&input)?,
            input,
        };
        self.variety.watch(index, &case);
        Ok(case)
    }

    fn recheck_answer(&self, input: &str) -> Result<()> {
        let reference = self.sole_answerer();
        reference.map_or(Ok(()), |reference| reference.recheck(input))
    }

    fn vouch_for_cases(&self) -> Result<()> {
        let Some(tally) = self.variety.tally() else {
            return Ok(());
        };
        let (cases, distinct) = (tally.cases, tally.distinct_inputs);
        let reference = self.sole_answerer();
        let weakness = match (&self.generator, reference) {
            (Some(generator), _) if tally.inputs_repeat => {
                let what = format!(
                    "ignores its seed: {cases} seeds gave {}. Seed it from its first argument, not from the clock",
                    counted(distinct, "different input")
                );
                return Err(generator.complaint(&what, "", None));
            }
            (_, Some(reference)) if tally.answers_are_blank => {
                let what = format!(
                    "printed nothing on any of {cases} inputs. Does it write to standard output?"
                );
                return Err(reference.complaint(&what, None));
            }
            (_, Some(_)) if tally.distinct_answers == 1 => {
                format!(
                    "The first {cases} generated cases all have the same answer, so a pass says little."
                )
            }
            (Some(_), _) if distinct * 10 <= cases => {
                format!("Only {distinct} of the first {cases} generated inputs differ.")
            }
            _ => return Ok(()),
        };
        self.weakness.get_or_init(|| weakness);
        Ok(())
    }

    fn size(&self, input: &str) -> Size {
        size::of(input)
    }

    fn weight(&self, input: &str) -> u64 {
        input.len() as u64
    }

    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut is_valid = |input: &str| Ok(self.objection(input)?.is_none());
        match (&self.format, &self.validator) {
            (Some(described), None) => described.format.shrink(search),
            // The validator may know of a constraint that the format cannot express.
            (Some(described), Some(_)) => {
                search.only_through(&mut is_valid, |search| described.format.shrink(search))
            }
            (None, Some(_)) => reduce::shrink(search, &mut is_valid),
            (None, None) => self.shrink_blindly(search),
        }
    }

    fn can_diagnose(&self) -> bool {
        false
    }

    fn notes(&self) -> Vec<String> {
        let stopped = self.format.as_ref().and_then(|described| described.growth.stopped_at()).map(|tokens| {
            format!(
                "Inputs stopped growing before the format's bounds: the reference was too slow on one of {}. Larger inputs were not tested; a faster reference would allow them.",
                counted(tokens, "token")
            )
        });
        let blind = self.shrank_blindly.load(Relaxed).then(|| {
            let shown = if self.generator.is_some() { "is the smallest of those generated" } else { "was not shrunk" };
            format!("Nothing says which inputs are valid, so the failing input {shown}. Pass --validator or --input-format to shrink it to a minimum.")
        });
        [stopped, blind, self.weakness.get().cloned()]
            .into_iter()
            .flatten()
            .collect()
    }
}
