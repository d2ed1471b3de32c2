//! A problem that the user describes: by their own programs, an input format, or cases alone.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rand::RngExt;

use super::format_file::FormatFile;
use super::growth::Step;
use super::reference::ReferenceProgram;
use super::variety::Variety;
use crate::cache::Key;
use crate::config::{Compare, FormatSource, ProblemConfig};
use crate::error::{Error, Result};
use crate::exec::{Ending, Request};
use crate::input::{reduce, size};
use crate::language::symptoms::{crash_in_words, lost_a_thread};
use crate::model::{Case, Size};
use crate::problem::{
    Evaluator, Generator, Problem, Protocol, Reference, Scale, Shrinker, Validator,
};
use crate::program::{Patience, Role, TrustedProgram, Workbench, in_parallel};
use crate::shrink::{Search, Stop};
use crate::units::{Bytes, counted};
use crate::{random, text};

pub const SCALE: Scale = Scale {
    largest_file: TrustedProgram::LARGEST_OUTPUT,
    output_limit: Bytes::mib(64),
    shrink_runs: 2000,
    shrink_time: Some(Duration::from_secs(30)),
};
/// Where nothing says what is valid, so many further inputs are generated in search of a smaller one.
const FURTHER_DRAWS: u64 = 300;

struct Parts {
    /// Of the run, for the further draws.
    seed: u64,
    reference: Option<Arc<ReferenceProgram>>,
    generator: Option<TrustedProgram>,
    validator: Option<TrustedProgram>,
    format: Option<FormatFile>,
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
    let content = |path: &PathBuf| text::read_bytes(path, SCALE.largest_file).unwrap_or_default();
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

pub fn open(
    config: &ProblemConfig,
    seed: u64,
    input_file: Option<&Path>,
    bench: &Workbench,
) -> Result<Problem> {
    let format = config
        .input_format
        .as_ref()
        .map(FormatFile::read)
        .transpose()?;
    let wanted = [
        (Role::Reference, &config.reference),
        (Role::Generator, &config.generator),
        (Role::Validator, &config.validator),
    ];
    let build = |(role, path): (_, &Option<PathBuf>)| {
        path.as_ref()
            .map(|path| TrustedProgram::build(role, path, bench))
    };
    let mut built = in_parallel(wanted, build).into_iter();
    let mut next = || built.next().flatten().transpose();
    let remembering =
        |program| ReferenceProgram::new(program, input_file, bench.toolchains.cache());
    let parts = Arc::new(Parts {
        seed,
        reference: next()?.map(remembering).transpose()?.map(Arc::new),
        generator: next()?,
        validator: next()?,
        format,
        protocol: config.protocol.unwrap_or_default(),
        has_checker: config.checker.is_some(),
        shrank_blindly: false.into(),
        variety: Variety::default(),
        weakness: OnceLock::new(),
    });
    let generates = parts.generator.is_some() || parts.format.is_some();
    Ok(Problem {
        name: name_of(config),
        scale: SCALE,
        cases: Vec::new(),
        evaluator: evaluator(config, bench)?,
        validator: parts.clone(),
        shrinker: parts.clone(),
        reference: parts.reference.clone().map(|reference| reference as _),
        generator: generates.then_some(parts),
        explainer: None,
    })
}

pub fn evaluator(config: &ProblemConfig, bench: &Workbench) -> Result<Evaluator> {
    Ok(match (&config.checker, config.compare, config.tolerance) {
        (Some(path), ..) => Evaluator::Program(
            Box::new(TrustedProgram::build(Role::Checker, path, bench)?),
            config.protocol.unwrap_or_default(),
        ),
        (None, Some(Compare::Exact), _) => Evaluator::Exact,
        (None, Some(Compare::Tokens) | None, None) => Evaluator::Tokens,
        (None, _, tolerance) => Evaluator::Float(tolerance.unwrap_or_default()),
    })
}

impl Parts {
    /// The reference, unless there is a checker: then there may be many right answers.
    fn sole_answerer(&self) -> Option<&ReferenceProgram> {
        self.reference.as_deref().filter(|_| !self.has_checker)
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
        generator: &TrustedProgram,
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
    fn grow(&self, described: &FormatFile, seed: u64, index: u64) -> Result<String> {
        let time_on = |input: &str, level: u32| {
            self.require_valid(input)?;
            let Some(reference) = &self.reference else {
                return Ok(Some(Default::default()));
            };
            let answer = reference.timed_answer(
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

impl Validator for Parts {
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
}

impl Generator for Parts {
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
            expected: self
                .reference
                .as_ref()
                .map_or(Ok(String::new()), |reference| reference.answer(&input))?,
            input,
        };
        self.variety.watch(index, &case);
        Ok(case)
    }

    fn vouch(&self) -> Result<()> {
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

impl Shrinker for Parts {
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
}
